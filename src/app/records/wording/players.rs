//! What the players of a stored round are called.

use super::listed;
use crate::ai::PlayerKind;
use crate::app::settings::Occupant;
use crate::map::one_line;
use crate::replay::{HUMAN, LONGEST_NAME};
use crate::store::RoundNames;

/// The opponents that a player knows by their difficulty. Others share those words, so they go by
/// name.
const KNOWN_BY_DIFFICULTY: [PlayerKind; 3] =
    [PlayerKind::Rookie, PlayerKind::Regular, PlayerKind::Rival];

/// The name in the round's `index`th human seat.
pub fn human_name(names: &RoundNames, index: usize) -> String {
    let known = names.humans.get(index).filter(|name| !name.is_empty());
    known.cloned().unwrap_or_else(|| format!("Player {}", index + 1))
}

/// What the panel called the player in each seat. Computers of one kind are numbered.
pub(super) fn seat_names(players: &[String], names: &RoundNames) -> Vec<String> {
    let name = |(seat, player): (usize, &String)| {
        let earlier = count(&players[..seat], player);
        match count(players, player) {
            _ if player == HUMAN => human_name(names, earlier),
            1 => title(player),
            _ => format!("{} {}", title(player), earlier + 1),
        }
    };
    players.iter().enumerate().map(name).collect()
}

/// Such as "one player against 3 Hard computers".
pub fn line_up(players: &[String]) -> String {
    let humans = match count(players, HUMAN) {
        0 => None,
        1 => Some("one player".into()),
        humans => Some(format!("{humans} players")),
    };
    let group = |player: &&String| match count(players, player) {
        1 => format!("one {} computer", kind_of_computer(player)),
        alike => format!("{alike} {} computers", kind_of_computer(player)),
    };
    let computers = listed(&Vec::from_iter(computer_kinds(players).iter().map(group)));
    match humans {
        Some(humans) if computers.is_empty() => humans,
        Some(humans) => format!("{humans} against {computers}"),
        None => computers,
    }
}

/// The order of the seats, unless it is the one in which [`line_up`] names them.
pub fn unusual_seating(players: &[String]) -> Option<String> {
    let kinds = computer_kinds(players);
    let word = |it: &String| if it == HUMAN { "player".into() } else { kind_of_computer(it) };
    let is_usual = players.is_sorted_by_key(|player| kinds.iter().position(|&it| it == player));
    (!is_usual).then(|| format!("seated {}", Vec::from_iter(players.iter().map(word)).join(", ")))
}

/// Each once, in the order of their first seats.
fn computer_kinds(players: &[String]) -> Vec<&String> {
    let is_first = |&(seat, it): &(usize, &String)| it != HUMAN && !players[..seat].contains(it);
    players.iter().enumerate().filter(is_first).map(|(_, player)| player).collect()
}

fn count(players: &[String], player: &str) -> usize {
    players.iter().filter(|&other| other == player).count()
}

fn kind_of_computer(player: &str) -> String {
    let kind = KNOWN_BY_DIFFICULTY.into_iter().find(|kind| kind.name() == player);
    kind.map_or_else(|| title(player), |kind| kind.difficulty().into())
}

/// A player that this version does not know keeps the name that the file gives it.
fn title(player: &str) -> String {
    Occupant::named(player).map_or_else(|| one_line(player, LONGEST_NAME), Occupant::title)
}
