//! Cuts a trail into meshes, of which a step rebuilds only the newest.

use std::collections::BTreeMap;
use std::ops::Range;

use bevy::prelude::*;

use super::skin;
use super::trail::Trail;
use crate::rules::Segment;

/// Places along the trail in one mesh.
const CHUNK: u64 = 512;

#[derive(Component, Default)]
pub struct Chunks {
    /// By the first place in each.
    chunks: BTreeMap<u64, Chunk>,
    /// The newest place, the coming move and the gap, as of the last change to the meshes.
    built: Option<(u64, Option<Segment>, Range<u64>)>,
    fresh_starts: u32,
}

struct Chunk {
    mesh: Handle<Mesh>,
    entities: [Entity; 2],
}

fn start_of(place: u64) -> u64 {
    place - place % CHUNK
}

/// The places in the chunks that neither end of the snake is near.
pub fn middle(trail: &Trail) -> Range<u64> {
    start_of(trail.oldest()) + CHUNK..start_of(trail.newest()).saturating_sub(CHUNK)
}

impl Chunks {
    /// The places that were left without meshes, if any were.
    pub fn gap(&self) -> Option<Range<u64>> {
        self.built.as_ref().map(|(.., gap)| gap.clone()).filter(|gap| !gap.is_empty())
    }

    /// Drops the chunks that the tail has left or that lie in `gap`, and builds those that the
    /// head has added to. `spawn` makes the entities that show a new one.
    pub fn update(
        &mut self,
        trail: &Trail,
        gap: Range<u64>,
        meshes: &mut Assets<Mesh>,
        commands: &mut Commands,
        spawn: impl Fn(&Handle<Mesh>, &mut Commands) -> [Entity; 2],
    ) {
        if std::mem::replace(&mut self.fresh_starts, trail.fresh_starts()) != trail.fresh_starts() {
            self.built = None;
        }
        let now = Some((trail.newest(), trail.coming(), gap.clone()));
        if self.built == now {
            return;
        }
        let changed_from =
            std::mem::replace(&mut self.built, now).map_or(0, |(newest, ..)| start_of(newest));
        let starts =
            start_of(trail.oldest())..=trail.newest() + u64::from(trail.coming().is_some());
        for (_, chunk) in
            self.chunks.extract_if(.., |start, _| !starts.contains(start) || gap.contains(start))
        {
            chunk.entities.into_iter().for_each(|layer| commands.entity(layer).despawn());
        }
        for start in starts.step_by(CHUNK as usize).filter(|start| !gap.contains(start)) {
            let build = || skin::mesh(&trail.runs(start..=start + CHUNK - 1));
            match self.chunks.get(&start) {
                Some(_) if start < changed_from => {}
                Some(chunk) => meshes.insert(&chunk.mesh, build()).expect("it holds the handle"),
                None => {
                    let mesh = meshes.add(build());
                    self.chunks.insert(start, Chunk { entities: spawn(&mesh, commands), mesh });
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::ai::PlayerKind;
    use crate::grid::Size;
    use crate::map::Map;
    use crate::rules::{Round, Rules, Seat, SeededFood};

    #[test]
    fn chunks_and_the_gap_cover_a_long_snake_and_nothing_is_left_behind() {
        let (map, mut food) =
            (Arc::new(Map::empty(Size::new(80, 80).unwrap())), SeededFood::new(1));
        let rules = Rules { length: 3000, ..Rules::usual(&map, 1) };
        let mut round = Round::new(map, rules, 1, &mut food).unwrap();
        let mut player = PlayerKind::Zigzag.create(1, Seat::FIRST);
        let (mut world, mut meshes, mut chunks) =
            (World::new(), Assets::default(), Chunks::default());
        let spawn = |_: &Handle<Mesh>, commands: &mut Commands| {
            [(); 2].map(|()| commands.spawn(Name::new("layer")).id())
        };
        while round.steps() < 6000 {
            (0..97).for_each(|_| round.step(&[player.steer(&round, Seat::FIRST)], &mut food));
            let trail = Trail::new(&round, Seat::FIRST, None);
            chunks.update(&trail, middle(&trail), &mut meshes, &mut world.commands(), spawn);
            world.flush();
            for place in trail.oldest()..=trail.newest() {
                assert_ne!(
                    chunks.chunks.contains_key(&start_of(place)),
                    middle(&trail).contains(&place)
                );
            }
            assert!(chunks.chunks.len() <= 3);
            assert_eq!(world.query::<&Name>().iter(&world).count(), 2 * chunks.chunks.len());
        }
        assert!(chunks.gap().is_some());
    }
}
