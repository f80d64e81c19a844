//! Races: the way in and out, the controls, the result, and the boards' entities.

use bevy::input::keyboard::KeyCode::*;
use bevy_egui::egui;
use egui_kittest::kittest::Queryable;

use super::journeys::{Hands, Press};
use super::panel::Window;
use super::screens::SIZES;
use super::*;
use crate::ai::PlayerKind::{self, *};
use crate::app::race::LiveRace;
use crate::app::settings::Pace;
use crate::app::state::{Destination, Question, RacePhase};
use crate::app::text::{capitalised, grouped};
use crate::app::view::LaneAreas;
use crate::app::waking::KeepAwake;
use crate::race::{Racer, Rank, ranking};

fn race(map: &str, racers: &[PlayerKind]) -> Game {
    let (map, computers) = (Some(map.into()), racers.to_vec());
    let mut game = Machine::new().run(Launch { race: true, map, computers, ..default() });
    game.finish_disk_work();
    game
}

impl Game {
    fn race(&self) -> &LiveRace {
        self.get()
    }

    fn race_phase(&self) -> Phase {
        self.get::<State<RacePhase>>().get().0
    }

    fn racers(&self) -> Vec<PlayerKind> {
        self.race().racers().iter().map(Racer::kind).collect()
    }

    /// Plays the race flat out, and gives each racer's steps and length.
    fn finish_race(&mut self) -> Vec<(u64, usize)> {
        self.settings().race.step_ms = Pace::FLAT_OUT;
        self.until(|game| game.race_phase() == Phase::Over);
        self.race().racers().iter().map(|racer| (racer.steps(), racer.length())).collect()
    }

    /// Waits for whatever steps a task still has.
    fn settle_race(&mut self) -> u64 {
        self.frame(FRAME);
        self.until(|game| !game.race().is_thinking());
        self.race().steps()
    }
}

#[test]
fn the_battery_saver_shows_a_whole_step_of_a_race_in_each_frame() {
    let mut game = race("10x10", &[Zigzag, Greedy]);
    (game.settings().battery_saver, game.settings().race.step_ms) = (true, Pace(200));
    game.press([Enter]);
    for step in 1..6 {
        game.until(|game| game.race().steps() == step && !game.race().is_thinking());
        assert_eq!(game.race().fraction(&game.race().racers()[0]), 1.0);
        let sleep = game.app.world_mut().resource_mut::<KeepAwake>().take_next_step().unwrap();
        game.frame(sleep + Duration::from_millis(2));
        assert!(game.race().is_thinking() || game.race().steps() == step + 1);
    }
}

#[test]
fn a_new_player_is_two_clicks_from_a_ranking_beside_the_published_record() {
    let mut window = Window::sized(Machine::new().run(default()), [800.0, 600.0]);
    window.click("AI race");
    window.click("Start");
    window.game().finish_race();
    window.settle();
    assert!(window.says("Solver wins!") && window.says("967.4") && window.says("muhandalsaiari"));
    let racers = window.game().race().racers().to_vec();
    assert!(window.says(&format!("Cleared in {} steps", grouped(racers[0].steps()))));
    assert!(window.says(&format!("at step {}", grouped(racers[3].steps()))), "greedy has died");
    let ranks = ranking(&racers);
    let row = |rank: &Rank| {
        let name = capitalised(racers[rank.lane].kind().name());
        window.0.get_all_by_label(&name).next().unwrap().rect().top()
    };
    assert!(ranks.iter().map(row).is_sorted_by(|above, below| above < below));
    assert_eq!(ranks[3].lane, 3);

    window.click("30x30");
    assert!(window.says("46,415") && window.game().race_phase() == Phase::Ready);
    window.game().settings().race.map = "pond".into();
    window.settle();
    assert!(window.says("no record") && window.game().race().map().name() == "Pond");
}

#[test]
fn the_same_seed_gives_the_same_race_at_any_speed_and_a_new_seed_another() {
    let mut window = Window::sized(race("6x6", &[Solver, Greedy, Zigzag]), SIZES[0]);
    window.press([Enter]);
    window.game().until(|game| game.race().steps() > 30);
    let first = window.game().finish_race();
    window.click("Same seed");
    assert_eq!((window.game().finish_race(), window.game().race().seed()), (first, 1));
    window.press([KeyR]);
    assert_ne!(window.game().race().seed(), 1);
}

#[test]
fn a_race_keeps_its_pace_and_a_paused_one_moves_only_by_the_step_key() {
    let mut game = race("100x100", &[Zigzag, Greedy]);
    game.settings().race.step_ms = Pace(1000);
    game.press([Enter]);
    game.until(|game| game.race().steps() == 1);
    game.wait(Duration::from_millis(800));
    assert_eq!(game.race().steps(), 1);
    game.until(|game| game.race().steps() == 2);
    game.press([Space]);
    game.wait(Duration::from_secs(2));
    assert_eq!((game.race_phase(), game.settle_race()), (Phase::Paused, 2));
    game.press([KeyN, KeyN, KeyN]);
    game.until(|game| game.race().steps() == 5);
    game.wait(Duration::from_secs(2));
    assert_eq!((game.settle_race(), game.round().steps()), (5, 0));
}

#[test]
fn leaving_asks_in_mid_race_and_leads_back_to_where_the_player_was() {
    let mut window = Window::sized(started(Mode::Watch), [1280.0, 720.0]);
    window.click("AI race…");
    assert!(window.says("Leave the round?"));
    window.click("Leave");
    window.click("Start");
    window.press([Escape]);
    assert_eq!(window.game().dialog(), Dialog::Ask(Question::Leave(Destination::FreePlay)));
    assert!(window.says("This race will end here") && window.game().race_phase() == Phase::Paused);
    window.press([Escape]);
    assert_eq!(window.game().screen(), Screen::Race);
    window.press([Escape, Enter]);
    assert_eq!((window.game().screen(), window.game().phase()), (Screen::Play, Phase::Ready));

    for button in ["Home", "AI race", "Back"] {
        window.click(button);
    }
    assert_eq!(window.game().screen(), Screen::Welcome);
}

#[test]
fn a_pad_chooses_racers_who_change_at_once_or_after_a_question_and_are_remembered() {
    let window = &mut Window::sized(Machine::new().run_with_no_options(), SIZES[2]);
    let hands = Hands::pad(window);
    for choice in ["AI race", "Greedy", "Empty", "Zigzag", "Solver", "8x8"] {
        hands.pick(window, choice);
    }
    assert_eq!(window.game().racers(), [Zigzag, Pathfinder, Solver]);
    for choice in ["Start", "Empty", "Rival"] {
        hands.pick(window, choice);
    }
    assert_eq!(window.game().dialog(), Dialog::Ask(Question::ApplySetup));
    hands.press(window, Press::Back);
    assert_eq!((window.game().dialog(), window.game().racers().len()), (Dialog::None, 3));
    hands.pick(window, "Restart to apply");
    let chosen = [Zigzag, Pathfinder, Solver, Rival];
    assert_eq!(window.game().racers(), chosen);

    window.game().send(WindowCloseRequested { window: Entity::PLACEHOLDER });
    let game = window.game().machine.run(Launch { race: true, ..default() });
    let mut window = Window::sized(game, SIZES[0]);
    assert!(window.says("468.5") && window.game().racers() == chosen);
}

#[test]
fn wrong_racers_and_a_missing_map_in_the_settings_are_reported_and_a_race_still_runs() {
    let machine = Machine::new();
    machine.write(machine.folders().settings(), "race = { racers = ['solver'], map = 'nowhere' }");
    let mut game = machine.run(Launch { race: true, start: true, ..default() });
    game.until(|game| game.notices().len() == 2 && game.race().steps() > 0);
    assert!(game.notices()[0].contains("nowhere") && game.notices()[1].contains("2 to 4"));
    assert_eq!((game.racers().len(), game.race().map().name()), (4, "10x10"));
}

#[test]
fn a_dropped_map_is_raced_on_and_one_with_no_room_for_food_has_no_winner() {
    let mut window = Window::sized(race("8x8", &[Solver, Greedy]), SIZES[0]);
    let machine = window.game().machine.clone();
    let path_buf = machine.write(machine.0.path().join("maze.map"), "edges = solid\n>....\n#.#.#");
    window.game().send(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf });
    window.until(|window| window.says("No room for food"));
    assert!(!window.says("wins") && window.game().screen() == Screen::Race);
}

#[test]
fn at_every_size_the_keys_reach_every_widget_and_no_text_lies_on_a_board() {
    for size in SIZES {
        let mut window = Window::sized(race("7x7", &[Solver, Zigzag, Rival, Greedy]), size);
        window.press([KeyO, KeyN]);
        window.until(|window| window.says("plays as cautious") && window.says("Its path"));
        assert!(!window.says("First to reach"), "a lone rival has no ground to show");
        assert_eq!(window.out_of_reach(), [], "{size:?}");
        let scale = window.context().pixels_per_point();
        for area in window.game().get::<LaneAreas>().0.clone() {
            let [min, max] = [area.min, area.max].map(|corner| corner.to_array().into());
            let board = (egui::Rect::from_min_max(min, max) / scale).shrink(1.0);
            assert!(board.width() > 95.0, "{board:?} at {size:?}");
            assert!(window.texts().iter().all(|text| !text.intersects(board)), "{size:?}");
        }
        for side in [300.0, 40.0, 1.0] {
            window.0.set_size(egui::vec2(side, side));
            window.settle();
        }
    }
}

#[test]
fn entities_and_assets_do_not_pile_up_over_races_and_none_stays_behind() {
    let mut game = race("60x60", &[Zigzag, Greedy]);
    let counts_after = |game: &mut Game, races| {
        for _ in 0..races {
            game.press([KeyR, KeyO]);
            game.until(|game| game.race().steps() > 3);
        }
        game.trigger(crate::app::race::NewRace::Ready);
        game.settle_race();
        game.counts()
    };
    assert_eq!(counts_after(&mut game, 2), counts_after(&mut game, 6));
    assert_eq!(game.names().iter().filter(|name| *name == "Bodies chunk").count(), 2);
    game.press([Escape]);
    assert_eq!(game.names(), ["Camera", "Seat 1"]);
}
