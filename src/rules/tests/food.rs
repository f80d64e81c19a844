//! Where food grows, and how much.

use super::*;
use crate::grid::Size;

/// The board, with `+` wherever food grows when there is no end of it, and `S` on a fertile start.
fn fertile(rows: &str) -> String {
    let game = Game::new(Rules { food: usize::MAX, ..pass(1) }, rows);
    let mut cells = game.round.map().size().cells();
    let mark = |tile: char| match (tile != ' ').then(|| cells.next().unwrap()) {
        Some(cell) if game.round.has_food(cell) => '+',
        Some(cell) if game.round.fertile().contains(cell) => 'S',
        _ => tile,
    };
    rows.chars().map(mark).collect()
}

#[test]
fn no_food_grows_in_a_sealed_room_or_a_dead_end() {
    assert_eq!(fertile(">.#.. ..#.. .#### ....."), "S+#.. ++#.. .#### .....");
}

#[test]
fn food_grows_on_the_way_from_one_loop_to_another() {
    assert_eq!(fertile(">..... ..##.."), "S+++++ ++##++");
    assert_eq!(fertile(">..A#a... ..#####.."), "S++A#++++ ++#####++");
}

#[test]
fn a_start_in_a_dead_end_feeds_the_room_beyond() {
    assert_eq!(fertile("<... ##.."), "<.++ ##++");
}

#[test]
fn every_exit_of_a_portal_counts() {
    assert_eq!(fertile(">.A#a.#a.#a ..##..#..##"), "S+A#++#++#a ++##++#++##");
}

#[test]
fn only_starts_in_use_count() {
    let map = Arc::new(Map::parse("edges = solid\n>.#>.\n..#..").unwrap());
    let fertile = |seats| {
        Round::new(map.clone(), pass(1), seats, &mut SeededFood::new(0)).unwrap().fertile().len()
    };
    assert_eq!((fertile(1), fertile(2)), (4, 8));
}

#[test]
fn food_that_did_not_fit_grows_once_there_is_room() {
    let game = Game::new(Rules { food: 9, ..pass(1) }, ">.. ..#");
    assert_eq!(game.food().len(), 3);
    // A meal makes it two long, and the step into the dead end frees a cell.
    let game = game.play("RR");
    assert_eq!(game.food().len(), 3);
    assert!(game.round.has_food(game.cell((0, 0))));
}

#[test]
fn no_food_grows_once_deaths_have_ended_the_round() {
    assert_eq!(Game::new(pass(1), ">+. ... >..").play("R D").food(), []);
}

#[test]
fn food_never_grows_on_a_snake_however_much_it_covers() {
    let map = Arc::new(Map::parse(&"..........\n".repeat(10)).unwrap());
    let mut source = SeededFood::new(1);
    let mut round = Round::new(map, pass(6), 1, &mut source).unwrap();
    // On a wrapping board, nine steps right and one down is a route through every cell.
    let mut route = [Direction::Right; 9].into_iter().chain([Direction::Down]).cycle();
    while round.outcome().is_none() {
        let &[food] = round.food() else { panic!("there is always one food") };
        assert!(round.snake(seat(0)).body().all(|cell| cell != food));
        round.step(&[route.next().unwrap()], &mut source);
    }
    assert_eq!(round.outcome().unwrap().ending, Ending::Cleared);
    assert_eq!(round.snake(seat(0)).body().len(), 100);
}

#[test]
fn food_falls_evenly_on_the_free_cells() {
    let mut free = CellSet::new(Size::new(20, 20).unwrap());
    let cells = [0, 1, 63, 64, 200, 399].map(Cell::from_index);
    cells.iter().for_each(|&cell| assert!(free.insert(cell)));
    let mut source = SeededFood::new(1);
    let picks: Vec<_> = (0..6000).map(|_| source.pick(&free).unwrap()).collect();
    for cell in cells {
        let hits = picks.iter().filter(|&&pick| pick == cell).count();
        assert!((900..1100).contains(&hits), "{cell:?} was picked {hits} times");
    }
}

/// Seeds mean the same on every machine and in every release.
#[test]
fn a_seeded_round_is_pinned() {
    let map = Arc::new(Map::empty(Size::new(10, 10).unwrap()));
    let mut source = SeededFood::new(7);
    let mut round = Round::new(map.clone(), pass(3), 1, &mut source).unwrap();
    let mut foods = Vec::new();
    while round.outcome().is_none() {
        let food = map.size().xy(round.food()[0]);
        let snake = round.snake(seat(0));
        let distance = |&turn: &Direction| {
            let (x, y) = map.size().xy(map.size().wrapped(snake.head(), turn));
            (round.is_fatal(seat(0), turn), (x - food.0).abs() + (y - food.1).abs())
        };
        round.step(&[snake.turns().min_by_key(distance).unwrap()], &mut source);
        foods.push(food);
    }
    foods.dedup();
    assert_eq!(foods[..4], [(0, 6), (0, 2), (8, 6), (0, 7)]);
    assert_eq!((round.steps(), round.snake(seat(0)).score()), (324, 35));
}
