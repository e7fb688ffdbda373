//! The ways to reach each state of a sweep.
//!
//! Most of a sweep's time goes on finding states in small tables. A plain linear probe does that in
//! half the instructions that `HashMap` takes.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::sweep::Ways;

pub(super) struct Sums<S, W> {
    /// Their number is 0 or a power of two, and at least half are empty.
    slots: Vec<(Option<S>, W)>,
    len: usize,
}

impl<S: Eq + Hash, W: Ways> Sums<S, W> {
    pub fn new() -> Self {
        let slots = Vec::new();
        Self { slots, len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Adds the product to the state's ways, and says whether the state is new.
    #[inline]
    pub fn add(&mut self, state: S, ways: &W, factor: &W) -> bool {
        let mask = self.slots.len().wrapping_sub(1);
        let mut index = FxBuildHasher.hash_one(&state) as usize;
        while let Some((Some(known), sum)) = self.slots.get_mut(index & mask) {
            if *known == state {
                sum.add_product(ways, factor);
                return false;
            }
            index = index.wrapping_add(1);
        }
        self.insert(state, ways.times(factor));
        true
    }

    /// Most moves find their state there already, and this is kept out of their way.
    #[cold]
    #[inline(never)]
    pub fn insert(&mut self, state: S, ways: W) {
        if 2 * self.len >= self.slots.len() {
            let slots = (0..(4 * self.len).max(8)).map(|_| (None, W::default()));
            let slots = slots.collect();
            for (state, ways) in std::mem::replace(self, Self { slots, len: 0 }).into_entries() {
                self.insert(state, ways);
            }
        }
        let mask = self.slots.len() - 1;
        let mut index = FxBuildHasher.hash_one(&state) as usize;
        while self.slots[index & mask].0.is_some() {
            index = index.wrapping_add(1);
        }
        self.slots[index & mask] = (Some(state), ways);
        self.len += 1;
    }

    pub fn into_entries(self) -> impl Iterator<Item = (S, W)> {
        let slots = self.slots.into_iter();
        slots.filter_map(|(state, ways)| Some((state?, ways)))
    }
}
