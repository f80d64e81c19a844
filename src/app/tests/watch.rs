//! Watch mode's choice of player, and the overlay's legend.

use bevy::input::keyboard::KeyCode::*;

use super::panel::Window;
use super::screens::SIZES;
use super::*;
use crate::ai::PlayerKind;
use crate::app::play::RoundInfo;
use crate::app::settings::Occupant;
use crate::app::text::capitalised;
use crate::app::view::BoardArea;

fn watching(size: [f32; 2]) -> Window {
    let launch = Launch { mode: Some(Mode::Watch), ..default() };
    let mut window = Window::sized(Machine::new().run(launch), size);
    window.click("Play");
    window.press([KeyR, Space]);
    window
}

fn legend(window: &Window) -> Vec<&'static str> {
    let all = ["Its path", "Closed route", "Virtual snake", "First to reach"];
    all.into_iter().filter(|entry| window.says(entry)).collect()
}

#[test]
fn every_player_is_in_plain_view_with_its_explanation_and_the_board_stays_still() {
    for size in SIZES {
        let mut window = watching(size);
        let (whole, board) = (window.context().viewport_rect(), window.game().get::<BoardArea>().0);
        assert_eq!(window.out_of_reach(), []);
        for kind in PlayerKind::ALL {
            let title = capitalised(kind.name());
            assert!(whole.contains_rect(window.place_of(&title)), "{kind} at {size:?}");
            window.click(&title);
            if window.game().dialog() != Dialog::None {
                window.click("Restart now");
            }
            assert_eq!(window.game().get::<RoundInfo>().seats, [Occupant::Computer(kind)]);
            assert!(window.says(kind.explanation()));
            assert_eq!(window.game().get::<BoardArea>().0, board);
        }
    }
}

#[test]
fn the_legend_has_only_the_marks_that_the_players_draw() {
    for (computer, entries) in [
        (PlayerKind::Greedy, &["Its path"][..]),
        (PlayerKind::Zigzag, &["Its path", "Closed route"]),
        (PlayerKind::Pathfinder, &["Its path", "Virtual snake"]),
        (PlayerKind::Rival, &["Its path", "First to reach"]),
    ] {
        for mode in [Mode::Watch, Mode::Versus] {
            let (mode, map, computers) = (Some(mode), Some("40x40".into()), vec![computer]);
            let launch = Launch { mode, map, computers, start: true, ..default() };
            let mut window = Window::sized(Machine::new().run(launch), SIZES[0]);
            window.press([KeyO]);
            window.game().steps(4);
            window.settle();
            assert_eq!(legend(&window), entries, "{computer} in {mode:?}");
            window.press([KeyO]);
            assert_eq!(legend(&window), [""; 0]);
        }
    }
}
