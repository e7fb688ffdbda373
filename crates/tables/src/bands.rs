//! The index from a total to the rows that hold it.

use std::{collections::BTreeSet, ops::Range};

use crate::Key;

/// The most entries that the guide has for each band, or in all for a small table.
const GUIDE_PER_BAND: u64 = 4;
const SMALL_GUIDE: u64 = 1024;

/// A run of totals that the same rows hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Band {
    /// The first row that holds it, or 0 in a gap.
    pub first: u32,
    /// How many rows hold it.
    pub rows: u32,
}

/// Every total, cut into bands wherever a key begins or ends.
#[derive(Clone, Debug)]
pub(crate) struct Bands {
    /// The lowest total of each band. The first is `i64::MIN`.
    starts: Vec<i64>,
    bands: Vec<Band>,
    /// The band of every `1 << shift`th total from `base` on, which spares most of a search.
    guide: Vec<u32>,
    base: i64,
    shift: u32,
    /// The lowest and the highest total that a row holds.
    pub ends: (i64, i64),
}

impl Bands {
    /// Returns `None` if no key holds a total.
    pub fn new(keys: &mut dyn Iterator<Item = &Key>) -> Option<Self> {
        let mut edges = Vec::new();
        let mut ends = (i64::MAX, i64::MIN);
        for (row, key) in (0_u32..).zip(keys) {
            for (low, high) in key.ranges().map(|range| range.into_inner()) {
                ends = (ends.0.min(low), ends.1.max(high));
                edges.push((low, true, row));
                edges.extend(high.checked_add(1).map(|after| (after, false, row)));
            }
        }
        edges.sort_by_key(|&(total, ..)| total);
        let mut index = Self {
            starts: Vec::new(),
            bands: Vec::new(),
            guide: Vec::new(),
            base: 0,
            shift: 0,
            ends,
        };
        if edges.first()?.0 > i64::MIN {
            index.starts.push(i64::MIN);
            index.bands.push(Band { first: 0, rows: 0 });
        }
        let mut open = BTreeSet::new();
        for cut in edges.chunk_by(|a, b| a.0 == b.0) {
            for &(_, opens, row) in cut {
                if opens {
                    open.insert(row);
                } else {
                    open.remove(&row);
                }
            }
            index.starts.push(cut[0].0);
            index.bands.push(Band {
                first: open.first().copied().unwrap_or(0),
                rows: open.len() as u32,
            });
        }
        index.build_guide();
        Some(index)
    }

    fn build_guide(&mut self) {
        let [_, base, ..] = self.starts[..] else {
            return;
        };
        let span = self.starts[self.len() - 1].abs_diff(base);
        let room = SMALL_GUIDE.max(GUIDE_PER_BAND * self.len() as u64);
        let shift = (0..64).find(|shift| span >> shift < room).unwrap_or(63);
        let mut band = 0;
        let guide = (0..=span >> shift).map(|slot| {
            let total = base.saturating_add_unsigned(slot << shift);
            while self.starts.get(band + 1).is_some_and(|&next| next <= total) {
                band += 1;
            }
            band as u32
        });
        (self.guide, self.base, self.shift) = (guide.collect(), base, shift);
    }

    /// The number of the band that has this total.
    #[inline]
    pub fn find(&self, total: i64) -> usize {
        if total < self.base {
            return 0;
        }
        let slot = usize::try_from(total.abs_diff(self.base) >> self.shift).unwrap_or(usize::MAX);
        match self.guide.get(slot) {
            None => self.len() - 1,
            Some(&band) if self.shift == 0 => band as usize,
            Some(&band) => self.search(total, band as usize, slot),
        }
    }

    fn search(&self, total: i64, first: usize, slot: usize) -> usize {
        let last = self
            .guide
            .get(slot + 1)
            .map_or(self.len() - 1, |&band| band as usize);
        first + self.starts[first + 1..=last].partition_point(|&start| start <= total)
    }

    #[inline]
    pub fn get(&self, band: usize) -> Band {
        self.bands[band]
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.bands.len()
    }

    /// The lowest and highest totals of a band.
    pub fn totals(&self, band: usize) -> (i64, i64) {
        let high = self.starts.get(band + 1).map_or(i64::MAX, |next| next - 1);
        (self.starts[band], high)
    }

    /// The runs of bands that make up a row's key.
    pub fn of(&self, key: &Key) -> impl Iterator<Item = Range<usize>> {
        key.ranges()
            .map(|range| self.find(*range.start())..self.find(*range.end()) + 1)
    }
}
