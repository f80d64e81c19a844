//! Union-find over numbered items.

pub struct UnionFind(Vec<u32>);

impl UnionFind {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    pub fn find(&mut self, mut item: usize) -> usize {
        while self.0[item] as usize != item {
            self.0[item] = self.0[self.0[item] as usize];
            item = self.0[item] as usize;
        }
        item
    }

    pub fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.find(one), self.find(other));
        self.0[one.max(other)] = one.min(other) as u32;
    }

    /// Each item's group, numbered from 0, and how many groups there are.
    pub fn numbered(mut self) -> (Vec<u32>, usize) {
        let (mut numbers, mut count) = (Vec::new(), 0);
        for item in 0..self.0.len() {
            let first = self.find(item);
            numbers.push(if first == item { count } else { numbers[first] });
            count += u32::from(first == item);
        }
        (numbers, count as usize)
    }
}
