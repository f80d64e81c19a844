//! Strokes, and the history of edits.

use proptest::prelude::*;

use super::*;
use crate::grid::Direction;
use crate::map::samples::{rows, seeded, sizes, tiles};

fn size(width: usize, height: usize) -> Size {
    Size::new(width, height).unwrap()
}

fn blank(width: usize, height: usize) -> Draft {
    Draft::new(Sketch::blank("New", size(width, height), Edges::Solid))
}

fn walls(shape: Shape) -> Brush {
    Brush { tile: Tile::Wall, shape, mirror: Mirror::None }
}

/// Begins and drags, and leaves the stroke in progress.
fn stroke(draft: &mut Draft, brush: Brush, points: &[(i32, i32)]) {
    let size = draft.sketch().tiles.size();
    let mut cells = points.iter().map(|&(x, y)| size.cell(x, y).unwrap());
    draft.begin(brush, cells.next().unwrap());
    cells.for_each(|cell| draft.drag(cell));
}

#[test]
fn only_a_free_stroke_keeps_the_cells_that_it_passed() {
    for (shape, expected) in [
        (Shape::Free, "##### ....# ....# ...##"),
        (Shape::Line, "#.... ##... .##.. ..##."),
        (Shape::Frame, "####. #..#. #..#. ####."),
        (Shape::Block, "####. ####. ####. ####."),
    ] {
        let mut draft = blank(5, 4);
        stroke(&mut draft, walls(shape), &[(0, 0), (4, 0), (4, 3), (3, 3)]);
        assert_eq!(rows(draft.sketch()), expected, "{shape:?}");
    }
}

#[test]
fn mirrors_turn_starts_round() {
    for (heading, mirror, expected) in [
        (Direction::Right, Mirror::LeftRight, ">.< ... ..."),
        (Direction::Right, Mirror::TopBottom, ">.. ... >.."),
        (Direction::Down, Mirror::Both, "v.v ... ^.^"),
    ] {
        let mut draft = blank(3, 3);
        stroke(
            &mut draft,
            Brush { tile: Tile::Start(heading), shape: Shape::Free, mirror },
            &[(0, 0)],
        );
        assert_eq!(rows(draft.sketch()), expected);
    }
}

#[test]
fn a_start_on_the_mirror_keeps_its_heading() {
    let mut draft = blank(3, 1);
    let tile = Tile::Start(Direction::Right);
    stroke(&mut draft, Brush { tile, shape: Shape::Free, mirror: Mirror::Both }, &[(1, 0)]);
    assert_eq!(rows(draft.sketch()), ".>.");
}

#[test]
fn a_stroke_is_one_step_even_before_it_ends() {
    let mut draft = blank(4, 1);
    stroke(&mut draft, walls(Shape::Free), &[(0, 0), (1, 0), (2, 0)]);
    assert!(draft.can_undo());
    draft.undo();
    draft.drag(Cell::from_index(3));
    assert_eq!((rows(draft.sketch()).as_str(), draft.can_undo()), ("....", false));
    draft.redo();
    assert_eq!((rows(draft.sketch()).as_str(), draft.can_redo()), ("###.", false));
}

#[test]
fn only_a_stroke_that_changes_something_drops_what_was_undone() {
    let mut draft = blank(2, 1);
    stroke(&mut draft, walls(Shape::Free), &[(0, 0)]);
    draft.undo();
    stroke(&mut draft, Brush { tile: Tile::Floor, ..walls(Shape::Free) }, &[(1, 0)]);
    draft.end();
    assert!(draft.can_redo() && !draft.can_undo());
    stroke(&mut draft, walls(Shape::Free), &[(1, 0)]);
    assert!(!draft.can_redo());
}

#[test]
fn typing_is_one_step_for_each_field() {
    let mut draft = blank(1, 1);
    ["M", "My", "My "].into_iter().for_each(|name| draft.set_name(name));
    ["M", "Me"].into_iter().for_each(|author| draft.set_author(author));
    draft.undo();
    assert_eq!((draft.sketch().name.as_str(), draft.sketch().author.as_str()), ("My ", ""));
    draft.undo();
    assert_eq!((draft.sketch().name.as_str(), draft.can_undo()), ("New", false));
}

#[test]
fn resizing_through_a_small_size_loses_nothing() {
    let mut draft = blank(3, 2);
    stroke(&mut draft, walls(Shape::Free), &[(2, 1)]);
    draft.resize(size(1, 2));
    assert_eq!(rows(draft.sketch()), ". .");
    draft.resize(size(4, 3));
    assert_eq!(rows(draft.sketch()), ".... ..#. ....");
    draft.undo();
    assert_eq!(rows(draft.sketch()), "... ..#");
}

#[test]
fn undoing_to_the_saved_state_counts_as_saved() {
    let mut draft = blank(2, 2);
    assert!(draft.is_saved());
    draft.set_name("A");
    draft.mark_saved();
    draft.set_name("AB");
    assert!(!draft.is_saved());
    draft.undo();
    assert!(draft.is_saved());
    draft.undo();
    assert!(!draft.is_saved());
}

#[test]
fn the_oldest_steps_are_forgotten() {
    let mut draft = blank(UNDO_STEPS + 2, 1);
    for x in 0..UNDO_STEPS + 2 {
        stroke(&mut draft, walls(Shape::Free), &[(x as i32, 0)]);
    }
    while draft.can_undo() {
        draft.undo();
    }
    assert_eq!(rows(draft.sketch()).trim_end_matches('.'), "##");
}

#[derive(Clone, Debug)]
enum Call {
    Begin(Brush, Cell),
    Drag(Cell),
    End,
    Resize(Size),
    Edges(Edges),
    Name(String),
    Undo,
    Redo,
}

fn calls() -> impl Strategy<Value = Call> {
    use prop::sample::select;
    let cells = || (0..40_usize).prop_map(Cell::from_index);
    let shapes = select(&[Shape::Free, Shape::Line, Shape::Frame, Shape::Block]);
    let mirrors = select(&[Mirror::None, Mirror::LeftRight, Mirror::TopBottom, Mirror::Both]);
    let brushes = (tiles(30), shapes, mirrors).prop_map(|(tile, shape, mirror)| Brush {
        tile,
        shape,
        mirror,
    });
    prop_oneof![
        3 => (brushes, cells()).prop_map(|(brush, cell)| Call::Begin(brush, cell)),
        5 => cells().prop_map(Call::Drag),
        1 => Just(Call::End),
        1 => sizes(7).prop_map(Call::Resize),
        1 => select(&[Edges::Wrap, Edges::Solid]).prop_map(Call::Edges),
        1 => "[ab]?".prop_map(Call::Name),
        2 => Just(Call::Undo),
        1 => Just(Call::Redo),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_calls_can_be_undone_and_redone(calls in prop::collection::vec(calls(), 0..40)) {
        let mut draft = blank(6, 5);
        for call in calls {
            let (before, revision) = (draft.sketch().clone(), draft.revision());
            match call {
                Call::Begin(brush, cell) => draft.begin(brush, cell),
                Call::Drag(cell) => draft.drag(cell),
                Call::End => draft.end(),
                Call::Resize(size) => draft.resize(size),
                Call::Edges(edges) => draft.set_edges(edges),
                Call::Name(name) => draft.set_name(&name),
                Call::Undo => draft.undo(),
                Call::Redo => draft.redo(),
            }
            prop_assert_eq!(draft.revision() == revision, *draft.sketch() == before);
        }
        let (last, mut steps) = (draft.sketch().clone(), 0);
        while draft.can_undo() {
            draft.undo();
            steps += 1;
        }
        prop_assert!(draft.is_saved());
        (0..steps).for_each(|_| draft.redo());
        prop_assert_eq!(draft.sketch(), &last);
    }

    #[test]
    fn a_line_has_no_gaps(from in (0..12, 0..12), to in (0..12, 0..12)) {
        let mut draft = blank(12, 12);
        stroke(&mut draft, walls(Shape::Line), &[from, to]);
        let tiles = &draft.sketch().tiles;
        let painted = tiles.iter().filter(|&(_, &tile)| tile == Tile::Wall);
        let mut points: Vec<_> = painted.map(|(cell, _)| tiles.size().xy(cell)).collect();
        let apart = |a: (i32, i32), b: (i32, i32)| (a.0 - b.0).abs() + (a.1 - b.1).abs();
        points.sort_by_key(|&point| apart(point, from));
        prop_assert_eq!((points[0], points[points.len() - 1]), (from, to));
        prop_assert!(points.windows(2).all(|pair| apart(pair[0], pair[1]) == 1));
    }
}
