//! Entries of a setup that stand for several: `count = 3`.

use std::collections::HashSet;

use crate::{Violations, suggest::fold};

/// An entry of a setup that has a `count`.
pub trait Counted: Clone {
    /// How many it stands for.
    fn count(&self) -> u32;

    /// What commands call it.
    fn handle(&self) -> &str;

    /// One of them, with this number after its name and a count of 1.
    fn copy(&self, number: u32) -> Self;
}

impl Violations {
    /// Checks each entry of a list under `KEY.INDEX`, once for each of its copies, and gives the
    /// copies. They are numbered from 1, past any name that is taken, and are `most` at the most.
    pub fn each_copy<T: Counted>(
        &mut self,
        key: &str,
        entries: &[T],
        most: usize,
        mut check: impl FnMut(&T, &mut Self),
    ) -> Vec<T> {
        let mut taken: HashSet<String> = entries.iter().map(|it| fold(it.handle())).collect();
        let total: u64 = entries.iter().map(|it| u64::from(it.count())).sum();
        let message = format_args!("there may be {most} at the most, not {total}");
        self.require(total <= most as u64, key, message);

        let mut all = Vec::new();
        self.each(key, entries, |entry, broken| {
            broken.require(entry.count() > 0, "count", "give 1 or more");
            let (first, count) = (all.len(), entry.count() as usize);
            if count == 1 || entry.handle().is_empty() {
                all.push(entry.clone());
            } else {
                let copies = (1..).map(|number| entry.copy(number));
                let free = copies.filter(|copy| taken.insert(fold(copy.handle())));
                all.extend(free.take(count.min(most - first)));
            }
            all.truncate(most);
            // What is wrong with one copy is wrong with all, and is said once.
            let mut copies = all[first..].iter();
            let checked = copies.try_for_each(|copy| Self::gather(|broken| check(copy, broken)));
            broken.nest("", checked);
        });
        all
    }
}
