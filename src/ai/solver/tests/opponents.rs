//! Among other snakes.

use super::*;
use crate::ai::PlayerKind;
use crate::arena::Arena;

fn arena(contact: Contact, other: PlayerKind) -> Arena {
    let map = rectangle(16, 16, false);
    let rules = Rules { contact, clock: Some(400), ..Rules::usual(&map, 2) };
    Arena::new(map, rules, [PlayerKind::Solver, other], 0).unwrap()
}

#[test]
fn it_keeps_off_a_solid_snake_and_still_eats() {
    let arena = arena(Contact::Solid, PlayerKind::Cautious);
    let rounds: Vec<_> = (0..20).map(|game| arena.play(game)).collect();
    let wins = rounds.iter().filter(|round| round.outcome().unwrap().winner == Some(seat()));
    assert!(wins.count() >= 17);
}

#[test]
fn two_that_pass_through_each_other_both_live_and_part() {
    let arena = arena(Contact::Pass, PlayerKind::Solver);
    for game in 0..10 {
        let mut together = 0;
        let round = arena.watch(game, |round| {
            together += usize::from(round.snakes()[0].head() == round.snakes()[1].head());
        });
        assert_eq!(round.outcome().unwrap().ending, Ending::Time);
        assert!(together < 100, "{together}");
        assert!(round.snakes().iter().all(|snake| snake.score() > 3));
    }
}

#[test]
fn eight_that_take_turns_to_search_all_eat() {
    let map = rectangle(24, 24, false);
    let rules = Rules { contact: Contact::Pass, clock: Some(200), ..Rules::usual(&map, Seat::MAX) };
    let players = [PlayerKind::Solver; Seat::MAX];
    let round = Arena::new(map, rules, players, 0).unwrap().play(0);
    assert!(round.snakes().iter().all(|snake| snake.is_alive() && snake.score() > 2));
}
