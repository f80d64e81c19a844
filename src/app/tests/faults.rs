//! Faults that could freeze the game or bring it down.

use bevy::input::keyboard::KeyCode::*;

use super::*;
use crate::ai::{Player, PlayerKind};
use crate::app::play::{Computer, Recording};
use crate::rules::{self};

struct Broken;

impl Player for Broken {
    fn steer(&mut self, _: &rules::Round, _: Seat) -> Direction {
        panic!("this player is broken on purpose")
    }

    fn may_think_long(&self, round: &rules::Round, _: Seat) -> bool {
        round.map().size().width() == 100
    }
}

#[test]
fn a_player_that_panics_is_replaced_whichever_thread_it_thinks_on() {
    for map in ["12x12", "100x100"] {
        let launch = Launch { mode: Some(Mode::Watch), map: Some(map.into()), ..default() };
        let mut game = Machine::new().run(launch);
        let world = game.app.world_mut();
        *world.query::<&mut Computer>().single_mut(world).unwrap() =
            Computer::with_player(PlayerKind::Solver, Box::new(Broken));
        game.press([Enter]);
        game.steps(20);
        assert!(game.snake(0).is_alive() && game.notices()[0].contains("`solver` has failed"));
        assert_eq!(game.get::<Recording>().lock().so_far().player_at(Seat::FIRST, 1), "cautious");
    }
}

#[cfg(unix)]
#[test]
fn a_named_pipe_is_refused_unread_whether_it_is_dropped_or_remembered() {
    let machine = Machine::new();
    let pipes = ["pipe.map", "pipe.json"].map(|name| machine.0.path().join(name));
    assert!(std::process::Command::new("mkfifo").args(&pipes).status().unwrap().success());
    machine.write(machine.folders().settings(), format!("single.map = {:?}", pipes[0]));
    let mut game = machine.run(default());
    for path_buf in pipes {
        game.send(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf });
        game.finish_disk_work();
    }
    std::assert_matches!(game.notices(), both @ [_, _] if both.iter().all(|it| it.contains("a pipe")));
}

#[test]
fn a_job_that_panics_on_the_disk_thread_costs_no_later_work() {
    let mut game = Machine::new().run(default());
    game.get::<disk::Disk>().run(|| panic!("this job is broken on purpose"), |(), _| {});
    game.press([KeyM]);
    assert!(game.quit().run(default()).settings().muted);
}
