//! The daily challenge, over years of days.

use std::collections::HashSet;
use std::time::Duration;

use jiff::ToSpan;
use jiff::civil::{Date, date};
use rayon::prelude::*;

use crate::ai::PlayerKind;
use crate::arena::Arena;
use crate::level::{Finish, Level, daily};
use crate::rules::TwistKind;

fn days(years: i16) -> Vec<Date> {
    date(2027, 1, 1).series(1.day()).take_while(|day| day.year() < 2027 + years).collect()
}

/// The days on which `rival` earned no star, and the share on which it earned three.
fn rival_on(days: &[Date]) -> (Vec<Date>, f64) {
    let stars = |&day: &Date| {
        let level = daily::level(day);
        let round =
            Arena::for_level(&level, PlayerKind::Rival, level.seed.unwrap()).unwrap().play(0);
        level.finish(&round).map_or(0, |finish| finish.stars)
    };
    let stars: Vec<_> = days.par_iter().map(stars).collect();
    let lost = days.iter().zip(&stars).filter(|(_, stars)| **stars == 0).map(|(&day, _)| day);
    (lost.collect(), stars.iter().filter(|&&stars| stars == 3).count() as f64 / days.len() as f64)
}

#[test]
fn rival_wins_every_day_of_four_years() {
    let (lost, three_stars) = rival_on(&days(4));
    assert!(lost.is_empty() && three_stars > 0.9, "{lost:?} {three_stars}");
}

#[test]
#[ignore = "the test of four years stands in for it"]
fn rival_wins_every_day_of_thirty_years() {
    let (lost, three_stars) = rival_on(&days(30));
    println!("three stars on {:.1}% of the days", 100.0 * three_stars);
    assert_eq!(lost, []);
}

#[test]
fn each_day_has_a_sound_map_of_its_own_a_goal_and_one_to_three_twists() {
    let days = [days(4), vec![Date::MIN, Date::MAX]].concat();
    let (mut maps, mut seeds, mut yesterday) = (HashSet::new(), HashSet::new(), None);
    for &day in &days {
        let level = daily::level(day);
        let twists = level.rules.twists.without(TwistKind::GOAL).count();
        assert!(level.rules.twists.has(TwistKind::GOAL) && (1..=3).contains(&twists), "{day}");
        assert_eq!((level.map.trap(), level.map.barren()), (None, Vec::new()), "{day}");
        let tiles = level.map.sketch().tiles.clone();
        assert_ne!(yesterday.replace(tiles.clone()), Some(tiles.clone()), "{day}");
        maps.insert(tiles);
        seeds.insert(level.seed);
        assert_eq!(Level::parse(&level.to_string()), Ok(level), "{day}");
    }
    assert!(seeds.len() == days.len() && maps.len() * 100 > days.len() * 98, "{}", maps.len());
}

/// People compare their results across versions and machines.
#[test]
fn the_days_never_change() {
    let year: String = days(1).into_iter().map(|day| daily::level(day).to_string()).collect();
    assert_eq!(xxhash_rust::xxh3::xxh3_64(year.as_bytes()), 2198582787470355641);
}

#[test]
fn a_result_is_one_line() {
    let finish = Finish { stars: 2, time: Duration::from_millis(42_250), score: 25 };
    let line = |streak| daily::share_line(date(2027, 1, 8), finish, streak);
    assert_eq!(line(1), "Coil daily 2027-01-08 (walls + closing): ★★☆ in 0:42.25");
    assert_eq!(line(3), format!("{}, 3-day streak", line(1)));
}
