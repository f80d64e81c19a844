//! Matches, and getting ready for one.

use bevy::input::gamepad::{GamepadConnection, GamepadConnectionEvent};
use bevy::input::keyboard::KeyCode::*;

use super::controls::push;
use super::panel::Window;
use super::*;
use crate::ai::PlayerKind;
use crate::app::lobby::Lobby;
use crate::app::matches::Match;
use crate::app::play::RoundInfo;
use crate::app::settings::{FirstTo, Occupant, Steering};
use crate::app::theme::{SnakeColour, Theme};
use crate::grid::Direction::{Down, Left, Right, Up};
use crate::map::Start;

/// With nobody steering, the snake on the first start outlives the other.
const LANES: &str = "edges = solid\n>.......\n........\n....>...";

fn first_to_three(machine: &Machine) -> Game {
    machine.write(machine.folders().map("lanes.map"), LANES);
    let game = crate::games::Game::named("classic").cloned();
    let (map, first_to) = (Some("lanes".into()), Some(FirstTo::Three));
    machine.run(Launch { mode: Some(Mode::TwoPlayer), game, map, first_to, ..default() })
}

fn lobby(machine: &Machine, mode: Mode) -> Game {
    let game = machine.run(Launch { mode: Some(mode), ..default() });
    assert_eq!(game.screen(), Screen::Lobby);
    game
}

impl Game {
    fn wins(&self) -> [u8; 2] {
        [0, 1].map(|seat| self.get::<Match>().wins(Seat::new(seat).unwrap()))
    }

    fn starts(&self) -> Vec<Start> {
        self.round().snakes().iter().map(Snake::start).collect()
    }

    fn people(&self) -> Vec<usize> {
        self.get::<Settings>().setup().people().into_iter().map(usize::from).collect()
    }

    fn new_pad(&mut self) -> Entity {
        let pad = self.app.world_mut().spawn_empty().id();
        let (name, vendor_id, product_id) = ("Pad".into(), None, None);
        let connection = GamepadConnection::Connected { name, vendor_id, product_id };
        self.send(GamepadConnectionEvent::new(pad, connection));
        pad
    }
}

#[test]
fn starts_rotate_one_key_goes_on_and_the_first_to_three_is_the_champion() {
    let mut game = first_to_three(&Machine::new());
    let first = game.starts();
    for (round, wins) in [[1, 0], [1, 1], [2, 1], [2, 2], [3, 2]].into_iter().enumerate() {
        assert_eq!(game.get::<Match>().champion(), None);
        game.press([Enter]);
        assert_eq!((game.phase(), game.starts()[round % 2]), (Phase::Countdown, first[0]));
        game.finish_round();
        assert_eq!(game.wins(), wins);
    }
    assert_eq!(game.get::<Match>().champion(), Some(Seat::FIRST));
    assert!(crate::store::ReplayFolder::new(&game.machine.folders()).list().len() == 5);
    game.press([Enter]);
    assert_eq!((game.wins(), game.starts(), game.phase()), ([0, 0], first, Phase::Countdown));
}

#[test]
fn a_restart_and_a_draw_win_nothing_and_a_new_line_up_begins_a_new_match() {
    let mut game = first_to_three(&Machine::new());
    let first = game.starts();
    game.press([Enter]);
    game.finish_round();
    game.press([Enter]);
    game.steps(1);
    game.press([KeyR, Enter]);
    assert_eq!((game.wins(), game.starts()[1]), ([1, 0], first[0]));
    // Each is on the edge that it turns to.
    game.press([ArrowDown, KeyW]);
    game.finish_round();
    assert_eq!((game.wins(), game.get::<Match>().rounds_played()), ([1, 0], 2));
    game.press([Enter]);
    game.finish_round();

    game.settings().setup_mut().first_to = FirstTo::Five;
    game.wait(2 * FRAME);
    assert_eq!((game.wins(), game.starts(), game.phase()), ([0, 0], first, Phase::Ready));
}

#[test]
fn maps_rotate_through_those_of_a_like_size_and_a_rematch_begins_on_the_chosen_one() {
    let launch = Launch { first_to: Some(FirstTo::Three), ..default() };
    let mut game = Machine::new().run(launch);
    game.settings().setup_mut().rotate_maps = true;
    game.settings().set_clock_seconds(20);
    game.finish_disk_work();
    let mut maps = Vec::new();
    while game.get::<Match>().champion().is_none() {
        game.press([Enter]);
        maps.push(game.round().map().clone());
        // The second snake turns into itself or into a wall sooner or later.
        game.until(|game| {
            game.press([KeyW, KeyA, KeyS, KeyD]);
            game.phase() == Phase::Over
        });
    }
    let names: Vec<_> = maps.iter().map(|map| map.name()).collect();
    assert!(names[0] == "Courtyard" && names[1] != names[0] && names[2] != names[1], "{names:?}");
    assert!(maps.iter().all(|map| map.floor() <= 3 * maps[0].floor()));
    game.press([Enter]);
    assert_eq!(game.round().map().name(), "Courtyard");

    game.finish_round();
    game.trigger(crate::app::maps::ChooseMap("pond".into()));
    game.finish_disk_work();
    game.finish_disk_work();
    assert_eq!((game.round().map().name(), game.get::<Match>().rounds_played()), ("Pond", 1));
}

#[test]
fn a_match_needs_several_snakes() {
    let launch = Launch { mode: Some(Mode::Single), first_to: Some(FirstTo::Five), ..default() };
    assert!(launch.prepare(&mut App::new()).unwrap_err().to_string().contains("several snakes"));
}

#[test]
fn people_join_with_their_keys_and_come_back_with_their_names_and_colours() {
    let mut game = lobby(&Machine::new(), Mode::Versus);
    game.press([KeyI]);
    assert_eq!((game.people(), game.get::<Lobby>().snake(HumanId(2)).heading), (vec![1, 3], Up));
    let mut window = Window::sized(game, [800.0, 500.0]);
    window.click("Player 3");
    window.type_text("Mary");
    window.click("Blue");

    let mut game = lobby(&window.into_game().quit(), Mode::Versus);
    game.press([Enter, KeyI, KeyS]);
    let (info, mary) = (game.get::<RoundInfo>(), Seat::new(1).unwrap());
    let regular = Occupant::Computer(PlayerKind::Regular);
    assert_eq!(info.seats, [Occupant::Human, Occupant::Human, regular]);
    assert_eq!(info.name(mary, game.get()), "Mary");
    assert_eq!(game.get::<Theme>().seat_colours.of(mary), SnakeColour::Pink);
    game.steps(1);
    assert_eq!(game.snake(1).heading(), Up);
}

#[test]
fn a_pad_joins_without_starting_and_is_another_person_than_the_arrows() {
    let mut game = lobby(&Machine::new(), Mode::Versus);
    let pads = [game.new_pad(), game.new_pad()];
    game.press([ArrowUp]);
    for pad in pads {
        push(&mut game, pad, GamepadButton::South);
    }
    assert_eq!((game.people(), game.screen()), (vec![1, 2, 3], Screen::Lobby));
    push(&mut game, pads[0], GamepadButton::East);
    assert_eq!(game.people(), [1, 3]);
    push(&mut game, pads[1], GamepadButton::South);
    push(&mut game, pads[1], GamepadButton::DPadUp);
    game.press([ArrowDown]);
    game.steps(1);
    assert_eq!([0, 1].map(|seat| game.snake(seat).heading()), [Down, Up]);
}

#[test]
fn pads_that_are_there_at_launch_are_seated_in_order_whichever_is_touched_first() {
    let mut game = started(Mode::TwoPlayer);
    let pads = [game.new_pad(), game.new_pad()];
    push(&mut game, pads[1], GamepadButton::DPadDown);
    push(&mut game, pads[0], GamepadButton::DPadUp);
    game.steps(1);
    assert_eq!([0, 1].map(|seat| game.snake(seat).heading()), [Up, Down]);
}

#[test]
fn two_keys_turn_the_snake_to_its_own_left_and_right() {
    let mut game = started(Mode::Single);
    game.settings().person_mut(HumanId::FIRST).steering = Steering::TwoKeys;
    game.steps(6);
    game.press([ArrowUp, ArrowLeft, ArrowLeft]);
    assert_eq!(game.steps(3), [Up, Left, Left]);
    let pad = game.new_pad();
    push(&mut game, pad, GamepadButton::RightTrigger);
    game.press([ArrowRight]);
    assert_eq!(game.steps(2), [Up, Right]);
}
