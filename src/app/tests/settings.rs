//! The settings file: what comes back, and what a person may do to it.

use std::{assert_matches, fs};

use bevy::input::keyboard::KeyCode::*;

use super::*;
use crate::ai::PlayerKind;
use crate::app::settings::{Control, Key};
use crate::app::settings::{FirstTo, Occupant, Pace, Steering};
use crate::app::theme::SnakeColour;

fn run_with(file: impl AsRef<[u8]>) -> Game {
    let machine = Machine::new();
    machine.write(machine.folders().settings(), file);
    machine.run(default())
}

fn stored(machine: &Machine) -> String {
    fs::read_to_string(machine.folders().settings()).unwrap()
}

/// A change to each kind of setting.
fn customise(settings: &mut Settings) {
    (settings.mode, settings.theme) = (Mode::Versus, "light".into());
    settings.person_mut(HumanId::FIRST).name = "Zoë".into();
    (settings.step_ms, settings.watch_step_ms, settings.frame_cap) = (95, Pace::FLAT_OUT, 60);
    (settings.volume, settings.muted, settings.reduced_motion, settings.overlay) =
        (25, true, true, true);
    (settings.window.width, settings.window.height, settings.window.full_screen) = (900, 600, true);
    settings.keys.rebind(Key(KeyR), Key(Backspace));
    let setup = settings.setup_mut();
    setup.map = "pond".into();
    let rules = &mut setup.rules;
    (rules.seconds, rules.length, rules.food, rules.contact) =
        (Some(0), Some(3), Some(4), Some(crate::rules::Contact::Solid));
    setup.seats = vec![Occupant::Human, Occupant::Computer(PlayerKind::Rival), Occupant::Human];
}

#[test]
fn settings_come_back_at_the_next_start() {
    let mut game = Machine::new().run(default());
    customise(&mut game.settings());
    game.settings().setup_mut().rules.twists = vec!["goal=7".parse().unwrap()];
    let chosen = game.settings().clone();
    let mut game = game.quit().run(default());
    assert_eq!(*game.settings(), chosen);
    assert_eq!((game.round().map().name(), game.round().snakes().len()), ("Pond", 3));
}

#[test]
fn a_file_of_format_1_reads_whole() {
    let mut expected = Settings::unstated();
    customise(&mut expected);
    let mut game = run_with(include_str!("../../../tests/fixtures/settings-1.toml"));
    assert_eq!(game.notices(), [""; 0]);
    assert_eq!(*game.settings(), expected);
}

#[test]
fn options_apply_to_one_run_only() {
    let launch = Launch {
        computers: vec![PlayerKind::Greedy],
        map: Some("8x8".into()),
        step_ms: Some(40),
        rules: RuleChoices { seconds: Some(9), ..Default::default() },
        ..default()
    };
    let mut game = Machine::new().run(launch);
    game.press([KeyM]);
    let mut expected = Settings::default();
    expected.muted = true;
    assert_eq!(*game.quit().run(default()).settings(), expected);
}

#[test]
fn a_file_as_a_person_types_it_is_understood_and_keeps_its_comments() {
    let text = "# Mine\r\n\r\n  Theme = \"High Contrast\"\r\nMuted = false # shh\r\nvolume = \"9\"\r\n[Keys]\r\nstep = 0\r\nRestart = \"f5\"\r\n[two-player]\r\nSEATS = [\"Human\", \"RIVAL\"]\r\n";
    let utf_16: Vec<u8> =
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), format!("\u{feff}{text}").into(), utf_16] {
        let mut game = run_with(bytes);
        assert_eq!(game.notices(), [""; 0]);
        assert_eq!(game.settings().theme, "high-contrast");
        assert_eq!(game.settings().volume, 9);
        assert_eq!(game.settings().keys.keys(Control::Step), [Key(Digit0)]);
        assert_eq!(game.settings().keys.keys(Control::Restart), [Key(F5)]);
        game.press([KeyM]);
        let text = stored(&game.quit());
        assert!(text.contains("# Mine") && text.contains("Muted = true # shh"), "{text}");
    }
}

#[test]
fn windows_line_ends_survive_a_save() {
    let mut game = run_with("# Mine\r\nvolume = 9\r\n");
    game.press([KeyM]);
    assert_eq!(stored(&game.quit()), "# Mine\r\nvolume = 9\r\nformat = 1\r\nmuted = true\r\n");
}

#[test]
fn a_file_in_another_encoding_is_used_as_far_as_it_can_be_and_never_rewritten() {
    let bytes = b"volume = 30\nname = \"Zo\xeb\" # tr\xe8s bien\n";
    let mut game = run_with(bytes);
    game.press([KeyM]);
    game.finish_disk_work();
    assert_eq!(
        (game.settings().volume, &*game.settings().name_of(HumanId::FIRST)),
        (30, "Player 1")
    );
    assert_matches!(game.notices(), [notice] if notice.contains("line 2 is not UTF-8"));
    assert_eq!(fs::read(game.quit().folders().settings()).unwrap(), bytes);
}

#[test]
fn people_and_matches_are_read_as_they_are_typed() {
    let mut game = run_with(
        "Colour = 'Gray'\r\nmode = 'Two Player'\r\n[Player-3]\r\nname = 'Bo'\r\n\
         steering = 'Two Keys'\r\n[two-player]\r\nfirst-to = '5'\r\nplayers = [3, 3]\r\n",
    );
    assert_eq!(game.notices(), [""; 0]);
    let (settings, bo) = (game.settings(), HumanId(2));
    assert_eq!(settings.person(HumanId::FIRST).colour, SnakeColour::Grey);
    assert_eq!((&*settings.name_of(bo), settings.person(bo).steering), ("Bo", Steering::TwoKeys));
    assert_eq!(settings.setup().people(), [HumanId::FIRST, bo]);
    assert_eq!(settings.setup().first_to, FirstTo::Five);
}

#[test]
fn one_bad_setting_spoils_no_other() {
    for bad in [
        "step_ms = 0",
        "step_ms = \"fast\"",
        "theme = \"plaid\"",
        "colour = 1",
        "player_3.steering = \"wheel\"",
        "player_2.name = \"A name that is much too long\"",
        "versus.first_to = 2",
        "versus.players = [5]",
        "single.seats = []",
        "window.width = -4",
        "keys.quit = \"Enter\"",
        "keys = 3",
        "single.contact = \"soft\"",
        "single.twists = [\"gaol\"]",
        "single.twists = [\"trails\", \"bonus\"]",
        "single.twists = [\"goal=2\", \"goal=3\"]",
    ] {
        let mut game = run_with(format!("volume = 7\n{bad}\n"));
        let mut expected = Settings::unstated();
        expected.volume = 7;
        assert_eq!(*game.settings(), expected, "{bad}");
        assert_eq!(game.notices().len(), 1, "{bad}");
    }
}

#[test]
fn a_damaged_or_newer_file_is_left_alone_and_named_once() {
    for text in ["volume = = 7", "format = 2\nvolume = 7", "format = \"2\"", &"#".repeat(70_000)] {
        let mut game = run_with(text);
        for _ in 0..2 {
            game.press([KeyM]);
            game.wait(Duration::from_millis(500));
            game.finish_disk_work();
        }
        assert_matches!(game.notices(), [notice] if notice.contains("settings.toml"));
        assert_eq!(stored(&game.quit()), text);
    }
}

#[test]
fn two_copies_keep_each_others_changes() {
    let machine = Machine::new();
    let [mut first, mut second] = [(); 2].map(|()| machine.run(default()));
    first.press([KeyM]);
    second.press([KeyO]);
    first.quit();
    let settings = second.quit().run(default()).settings().clone();
    assert!(settings.muted && settings.overlay);
}

#[test]
fn no_damage_to_the_file_panics() {
    use rand::{RngExt, SeedableRng};
    let (machine, mut rng) = (Machine::new(), rand::rngs::Xoshiro256PlusPlus::seed_from_u64(7));
    for _ in 0..40 {
        let mut bytes = include_bytes!("../../../tests/fixtures/settings-1.toml").to_vec();
        for _ in 0..2 {
            let at = rng.random_range(0..bytes.len());
            bytes[at] = b"09-x\"[=\n\xff"[rng.random_range(0..9)];
        }
        machine.write(machine.folders().settings(), &bytes);
        let mut game = machine.run(Launch { start: true, ..default() });
        game.steps(1);
        assert_eq!(game.round().steps(), 1);
    }
}
