//! The view's entities and assets, with no renderer behind them.

use bevy::input::keyboard::KeyCode::*;

use super::*;
use crate::app::editor::EditMap;
use crate::app::play::SetPace;
use crate::app::settings::Pace;
use crate::app::view::Cue;
use crate::rules::Event;

impl Game {
    /// The names of the entities, sorted.
    pub fn names(&mut self) -> Vec<String> {
        let world = self.app.world_mut();
        let mut names: Vec<_> = world.query::<&Name>().iter(world).map(Name::to_string).collect();
        names.sort();
        names
    }

    /// How many entities, meshes and images there are, once dropped handles have been noticed.
    pub fn counts(&mut self) -> [usize; 3] {
        (0..3).for_each(|_| self.frame(Duration::ZERO));
        let entities = self.app.world().entities().count_spawned() as usize;
        [entities, self.get::<Assets<Mesh>>().len(), self.get::<Assets<Image>>().len()]
    }
}

#[test]
fn each_screen_has_only_its_own_entities() {
    let mut game = Machine::new().run(default());
    let always = ["Camera", "Seat 1"];
    let board = ["Floor", "Links", "Portals", "Walls"];
    let round = [
        "Bodies chunk",
        "Effects",
        "Items",
        "Markings chunk",
        "Overlay",
        "Ring",
        "Signs",
        "Snake 1",
    ];
    let sorted = |groups: &[&[&'static str]]| {
        let mut names = groups.concat();
        names.sort();
        names
    };
    assert_eq!(game.names(), always);
    game.press([Enter]);
    assert_eq!(game.names(), sorted(&[&always, &board, &round]));
    game.trigger(EditMap::blank());
    assert_eq!(game.names(), sorted(&[&always, &board]));
    game.press([Escape]);
    assert_eq!(game.names(), sorted(&[&always, &board, &round]));
}

#[test]
fn entities_and_assets_do_not_pile_up_over_rounds_and_screens() {
    let mut game = Machine::new().run(Launch {
        mode: Some(Mode::Watch),
        computers: vec![crate::ai::PlayerKind::Zigzag],
        map: Some("60x60".into()),
        rules: RuleChoices { length: Some(1800), ..default() },
        start: true,
        ..default()
    });
    let mut counts_after = |rounds| {
        for _ in 0..rounds {
            game.trigger(SetPace(Pace::FLAT_OUT));
            game.press([KeyR]);
            // By then the snake has several meshes, and a texture for its middle.
            game.until(|game| game.round().steps() > 1800);
            assert!(game.names().contains(&"Body texture".into()));
            game.trigger(EditMap::blank());
            game.press([Enter]);
            game.press([Escape]);
        }
        game.counts()
    };
    assert_eq!(counts_after(1), counts_after(5));
}

#[test]
fn no_cue_outlives_its_round() {
    let mut game = started(Mode::TwoPlayer);
    game.settings().mode = Mode::Single;
    game.app.world_mut().write_message(Cue(Event::Died { seat: Seat::new(1).unwrap() }));
    game.app.world_mut().trigger(crate::app::play::RestartRound);
    game.app.world_mut().flush();
    assert_eq!((game.round().snakes().len(), game.get::<Messages<Cue>>().len()), (1, 0));
}
