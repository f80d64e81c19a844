//! Levels, from the welcome screen to their stars.

use std::fs;

use bevy::input::keyboard::KeyCode::*;

use super::journeys::Hands;
use super::panel::Window;
use super::*;
use crate::app::campaign::{Calendar, LevelResult, PlayerProgress, ShowMe, ShownPack};
use crate::app::editor::EditMap;
use crate::app::open_file::OpenFile;
use crate::app::play::RoundInfo;
use crate::app::state::{Destination, Question};
use crate::app::theme::Theme;
use crate::app::viewer::{PlayFromHere, WatchFinishedRound};
use crate::app::welcome::WelcomeChoice;
use crate::games;
use crate::level::{Level, Look};
use crate::store::Progress;
use crate::store::packs::{Pack, Place};

const PROGRESS: &str = include_str!("../../../tests/fixtures/progress-1.json");

/// Going straight on for three steps finishes it with three stars, and going up loses it.
fn lane(name: &str) -> String {
    let map = "map = '''\nedges = solid\n>.....\n......'''";
    format!("name = '{name}'\nlook = 'reef'\n{map}\nrules.twists = ['trails', 'goal=3']")
}

/// The game on the first level of a pack of four, whose second is broken.
fn in_pack(machine: &Machine) -> Game {
    for (file, text) in
        [("1", lane("One")), ("2", "map = 5".into()), ("3", lane("Three")), ("4", lane("Four"))]
    {
        machine.write(machine.folders().levels().join(format!("set/{file}.toml")), text);
    }
    machine.run(Launch { level: Some("set/1".into()), ..default() })
}

impl Game {
    fn level_name(&self) -> Option<&str> {
        self.get::<RoundInfo>().level().map(|level| level.name.as_str())
    }

    fn stored_stars(&mut self) -> usize {
        self.finish_disk_work();
        Progress::load(&self.machine.folders()).0.stars_in("levels/set")
    }
}

#[test]
fn enter_continues_the_campaign_unless_the_options_ask_for_a_round() {
    let machine = Machine::new();
    machine.write(machine.folders().progress(), PROGRESS);
    let mut game = machine.run_with_no_options();
    game.press([Enter]);
    assert_eq!((game.screen(), game.dialog()), (Screen::Play, Dialog::LevelCard));
    assert_eq!(game.level_name(), Some(Pack::campaign().entries[2].key.name.as_str()));
    assert_eq!(game.get::<Theme>().look, Some(Look::Meadow));

    game.press([Escape]);
    assert_eq!((game.screen(), game.get::<ShownPack>().selected), (Screen::Pack, 2));
    let mut window = Window::sized(game, [1280.0, 720.0]);
    window.press([ArrowDown, Enter]);
    assert_eq!(window.game().get::<ShownPack>().selected, 10);
    assert_eq!(window.game().screen(), Screen::Pack, "that level is not open yet");
    window.press([Escape]);
    Hands::Keyboard.pick(&mut window, "Play");
    let game = window.game();
    assert_eq!((game.level_name(), game.round().map().name()), (None, "Garden"));
    assert_eq!((game.screen(), game.get::<Theme>().look), (Screen::Play, None));
}

#[test]
fn one_key_retries_and_one_goes_on_past_a_broken_level() {
    let mut game = in_pack(&Machine::new());
    game.press([Enter]);
    assert_eq!((game.dialog(), game.phase()), (Dialog::None, Phase::Ready), "the card only goes");
    game.press([ArrowUp]);
    game.finish_round();
    assert_eq!(game.stored_stars(), 0);
    game.press([Enter, ArrowRight]);
    game.steps(1);
    game.press([KeyR]);
    assert_eq!(
        (game.dialog(), game.phase(), game.round().steps()),
        (Dialog::None, Phase::Ready, 0)
    );
    game.press([ArrowRight]);
    game.finish_round();
    assert_eq!(game.stored_stars(), 3);
    assert_eq!(game.get::<LevelResult>().best().map(|best| best.stars), Some(3));
    game.press([Enter]);
    game.finish_disk_work();
    assert_eq!((game.level_name(), game.dialog()), (Some("Three"), Dialog::LevelCard));
}

#[test]
fn show_me_the_autopilot_and_play_from_here_earn_no_stars() {
    let mut game = in_pack(&Machine::new());
    let play_out = |game: &mut Game| {
        game.finish_round();
        assert_eq!((game.snake(0).score(), game.stored_stars()), (3, 0));
        assert!(game.get::<LevelResult>().earned.is_none());
    };
    game.trigger(ShowMe);
    play_out(&mut game);
    game.press([Enter]);
    assert!(game.get::<RoundInfo>().earns_stars);
    game.press([ArrowRight, Digit1]);
    play_out(&mut game);
    game.trigger(WatchFinishedRound);
    game.finish_disk_work();
    game.trigger(PlayFromHere);
    game.press([ArrowRight]);
    play_out(&mut game);
    game.press([Enter]);
    assert_eq!(game.level_name(), Some("One"));
}

#[test]
fn a_contest_ends_as_soon_as_the_player_is_out() {
    let machine = Machine::new();
    let level = "opponents = ['regular', 'regular']\nmap = '20x20'";
    machine.write(machine.folders().levels().join("crowd.toml"), level);
    let mut game = machine.run(Launch { level: Some("crowd".into()), start: true, ..default() });
    game.until(|game| !game.snake(0).is_alive());
    game.frame(FRAME);
    assert_eq!((game.phase(), game.round().living().count()), (Phase::Over, 2));
}

#[test]
fn stars_that_could_not_be_saved_still_count_and_are_saved_later() {
    let machine = Machine::new();
    let newer = machine.write(machine.folders().progress(), r#"{"format": 9}"#);
    let mut game = in_pack(&machine);
    game.press([Enter, ArrowRight]);
    game.finish_round();
    game.press([Escape]);
    game.finish_disk_work();
    assert_eq!((game.get::<PlayerProgress>().stars_in("levels/set"), game.notices().len()), (3, 1));
    assert_eq!(fs::read_to_string(&newer).unwrap(), r#"{"format": 9}"#);
    fs::remove_file(newer).unwrap();
    game.press([Enter]);
    game.finish_disk_work();
    game.press([Enter, ArrowRight]);
    game.finish_round();
    assert_eq!(game.stored_stars(), 6);
}

#[test]
fn a_map_that_is_edited_one_day_and_renamed_the_next_keeps_its_stars() {
    let machine = Machine::new();
    let file = |name| machine.folders().levels().join("set").join(name);
    let stars = || {
        let mut game = machine.run(Launch { level: Some("set".into()), ..default() });
        game.finish_disk_work();
        let progress = game.get::<PlayerProgress>().of(&game.get::<ShownPack>().pack);
        [0, 1].map(|index| progress.stars(index))
    };
    machine.write(machine.folders().progress(), PROGRESS.replace("Yard", "a"));
    machine.write(file("a.map"), ">....\n.....");
    machine.write(file("b.map"), ">...\n....");
    assert_eq!(stars(), [2, 0]);
    fs::rename(file("a.map"), file("c.map")).unwrap();
    assert_eq!(stars(), [0, 2]);
}

#[test]
fn a_dropped_folder_asks_first_shows_its_mistakes_and_stays_listed() {
    let machine = Machine::new();
    let folder = machine.0.path().join("elsewhere");
    machine.write(folder.join("a.map"), ">...\n....");
    machine.write(folder.join("b.toml"), "\nmap = 5");
    let mut game = machine.run(Launch { start: true, ..default() });
    game.steps(1);
    game.trigger(OpenFile(folder));
    game.finish_disk_work();
    assert_eq!(game.dialog(), Dialog::Ask(Question::Leave(Destination::Menu(Screen::Pack))));
    game.press([Enter]);
    let window = Window::sized(game, [1280.0, 720.0]);
    assert!(window.says("b.toml:2: `map` takes text"));

    drop(window);
    let mut window = Window::sized(machine.run_with_no_options(), [800.0, 500.0]);
    window.click("Your levels");
    window.click("elsewhere");
    window.click("a");
    assert!(window.says("Each snake has 3 lives"));
}

#[test]
fn the_daily_challenge_is_played_with_its_own_seed_from_the_calendar() {
    let mut window = Window::sized(Machine::new().run_with_no_options(), [1280.0, 720.0]);
    [ArrowRight, ArrowRight, Enter].into_iter().for_each(|key| window.press([key]));
    let today = window.game().get::<Calendar>().selected;
    Hands::Keyboard.pick(&mut window, "Earlier");
    let first = today.first_of_month().yesterday().unwrap().first_of_month();
    Hands::Keyboard.pick(&mut window, &first.to_string());
    let info = window.game().get::<RoundInfo>();
    let level = info.level().unwrap();
    assert!(matches!(level.place, Place::Day(day) if day == first));
    assert_eq!((Some(info.seed), info.earns_stars), (level.seed, true));

    let other =
        Machine::new().run(Launch { level: Some("daily".into()), seed: Some(1), ..default() });
    assert!(!other.get::<RoundInfo>().earns_stars);
}

#[test]
fn every_screen_of_a_level_survives_a_window_of_any_size() {
    for size in [[1.0, 1.0], [30.0, 700.0], [1200.0, 9.0]] {
        let mut window = Window::sized(in_pack(&Machine::new()), size);
        let mut screens = Vec::new();
        for key in [Enter, ArrowRight, Escape, Escape, Escape] {
            window.game().press([key]);
            window.game().until(|game| game.phase() != Phase::Running);
            window.settle();
            screens.push(window.game().screen());
        }
        window.game().trigger(WelcomeChoice::Daily);
        window.settle();
        screens.push(window.game().screen());
        screens.dedup();
        use Screen::*;
        assert_eq!(screens, [Play, Pack, PackList, Welcome, Calendar]);
    }
}

#[test]
fn the_editor_saves_its_map_as_a_level_with_the_chosen_rules() {
    let launch = Launch { game: games::Game::named("duel").cloned(), ..default() };
    let mut window = Window::sized(Machine::new().run(launch), [1280.0, 720.0]);
    window.click("Your levels");
    window.game().trigger(EditMap::blank());
    window.settle();
    window.click("Make a level of it…");
    window.click("Save");
    let file = window.game().machine.folders().levels().join("my-map.toml");
    let level = Level::parse(&fs::read_to_string(file).unwrap()).unwrap();
    assert_eq!((level.goal(), level.rules.food), ("Have the top score after 1:30".into(), 3));
    assert!(window.says("In Your levels as my-map.toml"));
}
