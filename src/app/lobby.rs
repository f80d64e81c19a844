//! Getting ready: people join the next game, and try their keys on a small snake of their own.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::prelude::*;

use super::actions::{Action, HumanId, ScreenAction};
use super::play::{LeaveRound, NewRound, RestartRound};
use super::settings::{Settings, Steering};
use super::state::{Destination, PendingState, Screen};
use crate::grid::Direction;

pub fn plugin(app: &mut App) {
    app.init_resource::<Lobby>()
        .add_systems(Update, note_way_back.run_if(state_changed::<Screen>))
        .add_observer(handle_action);
}

#[derive(Resource, Default)]
pub struct Lobby {
    snakes: [PracticeSnake; HumanId::MAX],
    /// Whether Back leads to the board, and not to the welcome screen.
    came_from_board: bool,
}

impl Lobby {
    pub fn snake(&self, human: HumanId) -> &PracticeSnake {
        &self.snakes[human.0]
    }
}

/// A snake on a small board that wraps. It moves a cell at each press, and cannot die.
pub struct PracticeSnake {
    /// From the head, as columns and rows.
    pub body: VecDeque<IVec2>,
    pub heading: Direction,
    /// When its person last pressed something.
    pub pressed_at: Option<Duration>,
}

impl PracticeSnake {
    pub const BOARD: IVec2 = ivec2(9, 4);

    fn press(&mut self, steering: Steering, key: Direction) {
        let way = steering.direction(self.heading, key);
        if way == self.heading.opposite() {
            // Every key must get an answer, so this one swaps head and tail.
            self.body.make_contiguous().reverse();
        }
        let head = (self.body[0] + IVec2::from(way.offset())).rem_euclid(Self::BOARD);
        self.heading = way;
        if head != self.body[1] {
            self.body.pop_back();
            self.body.push_front(head);
        }
    }
}

impl Default for PracticeSnake {
    fn default() -> Self {
        let body = (2..6).rev().map(|x| ivec2(x, 2)).collect();
        Self { body, heading: Direction::Right, pressed_at: None }
    }
}

fn note_way_back(screen: Res<State<Screen>>, mut lobby: ResMut<Lobby>) {
    if **screen != Screen::Lobby {
        *lobby = Lobby { came_from_board: !screen.is_menu(), ..default() };
    }
}

fn handle_action(
    action: On<ScreenAction>,
    (mut lobby, mut settings, time): (ResMut<Lobby>, ResMut<Settings>, Res<Time<Real>>),
    mut screen: PendingState<Screen>,
    mut commands: Commands,
) {
    match action.on(Screen::Lobby) {
        Some(action @ (Action::Join(human) | Action::Steer(human, _))) => {
            join(&mut settings, human);
            let snake = &mut lobby.snakes[human.0];
            match action {
                Action::Steer(_, key) => snake.press(settings.person(human).steering, key),
                _ => snake.press(Steering::FourKeys, snake.heading),
            }
            snake.pressed_at = Some(time.elapsed());
        }
        Some(Action::Leave(human)) => {
            let setup = settings.setup_mut();
            let was_contest = setup.seats.len() > 1;
            setup.leave(human);
            if was_contest && setup.seats.len() == 1 {
                setup.toggle_opponents();
            }
        }
        Some(action) if action.confirms() => {
            screen.set(Screen::Play);
            commands.trigger(RestartRound);
        }
        Some(Action::Back) if lobby.came_from_board => {
            screen.set(Screen::Play);
            commands.trigger(NewRound);
        }
        Some(Action::Back) => commands.trigger(LeaveRound(Destination::Menu(Screen::Welcome))),
        _ => {}
    }
}

/// Whoever comes later gives way, if their colour has been taken meanwhile.
fn join(settings: &mut Settings, human: HumanId) {
    let people = settings.setup().people();
    if people.contains(&human) {
        return;
    }
    settings.setup_mut().join(human);
    if people.iter().any(|&other| settings.person(other).colour == settings.person(human).colour) {
        settings.cycle_colour(human);
    }
}
