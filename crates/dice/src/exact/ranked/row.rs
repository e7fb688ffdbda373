//! Ways by score, as one long number.
//!
//! Every count fits its slot, so no carry passes from one slot to the next, and a multiple of one
//! row is added to another in a single pass over their words.

use std::ops::Range;

use dashu_int::{UBig, Word};

use crate::exact::{
    kernels::{add_multiple, add_product, log2, multiply, width_of},
    limits::words,
};

/// The longest factor, in words, for which whole passes beat a product for each slot.
const SHORT_FACTOR: usize = 3;

/// The ways for each score of one state of a sweep.
pub(super) trait Row: Default {
    /// One way to score 0, in a sweep with this many ways in all. A dry row need keep no numbers.
    fn one(total: &UBig, is_dry: bool) -> Self;

    /// The words in a slot, when the total has so many.
    fn slot_words(total_words: f64) -> f64;

    /// The steps that [`add`](Self::add) takes for each slot.
    fn slot_steps(total_words: f64, factor: &UBig) -> f64;

    /// The scores whose ways may be other than 0.
    fn live(&self) -> Range<i64>;

    /// The live scores, less any at the ends that may be left out for having under 2 to the
    /// power of `bits` ways.
    fn significant(&self, _bits: impl FnOnce() -> f64) -> Range<i64> {
        self.live()
    }

    /// The slots that it takes up.
    fn slots(&self) -> usize;

    /// Forgets all but these of its live scores. None above them may be added again.
    fn retain(&mut self, scores: Range<i64>);

    /// Adds the ways that `other` has for these scores, moved up by `shift` and times `factor`.
    fn add(&mut self, other: &Self, scores: Range<i64>, shift: i64, factor: &UBig);

    /// Multiplies the ways by `factor`, in a sweep that now has this many in all.
    fn scale(&mut self, factor: &UBig, total: &UBig);

    /// What [`ways`](Self::ways) are out of.
    fn out_of(total: &UBig) -> UBig;

    /// The ways for each live score.
    fn ways(&self, total: &UBig) -> Vec<UBig>;
}

#[derive(Debug, Default)]
pub(super) struct ExactRow {
    /// The score of the first slot.
    first: i64,
    /// The scores whose ways may be other than 0.
    live: Range<i64>,
    /// The words in a slot, which are none in a dry row.
    width: usize,
    words: Vec<Word>,
}

impl ExactRow {
    fn span(&self, scores: &Range<i64>) -> Range<usize> {
        let at = |score: i64| (score - self.first) as usize * self.width;
        at(scores.start)..at(scores.end)
    }

    /// Makes these scores live.
    fn cover(&mut self, scores: Range<i64>, width: usize) {
        if self.live.is_empty() {
            self.words.clear();
            (self.first, self.live, self.width) = (scores.start, scores.clone(), width);
        }
        self.live = self.live.start.min(scores.start)..self.live.end.max(scores.end);
        if self.live.start < self.first {
            // A row that grows downwards will do so again, so it takes some room to spare.
            let first = self.live.start - (self.live.end - self.live.start) / 8;
            let room = (self.first - first) as usize * width;
            self.words.splice(..0, std::iter::repeat_n(0, room));
            self.first = first;
        }
        let end = self.span(&self.live).end;
        if end > self.words.len() {
            self.words.resize(end, 0);
        }
    }

    fn live_slots(&self) -> impl Iterator<Item = &[Word]> {
        self.words[self.span(&self.live)].chunks_exact(self.width.max(1))
    }
}

impl Row for ExactRow {
    fn one(total: &UBig, is_dry: bool) -> Self {
        let mut row = Self::default();
        if is_dry {
            row.cover(0..1, 0);
        } else {
            row.cover(0..1, width_of(total));
            row.words[0] = 1;
        }
        row
    }

    fn slot_words(total_words: f64) -> f64 {
        total_words
    }

    fn slot_steps(total_words: f64, factor: &UBig) -> f64 {
        // The product fits the total, so a long factor meets short terms.
        let factor_words = words(log2(factor)).min(total_words);
        factor_words * (total_words - factor_words + 1.0).max(total_words.min(4.0))
    }

    fn live(&self) -> Range<i64> {
        self.live.clone()
    }

    fn slots(&self) -> usize {
        (self.live.end - self.first) as usize
    }

    fn retain(&mut self, scores: Range<i64>) {
        if scores.end < self.live.end {
            self.live.end = scores.end;
            self.words.truncate(self.span(&self.live).end);
        }
    }

    fn add(&mut self, other: &Self, scores: Range<i64>, shift: i64, factor: &UBig) {
        let moved = scores.start + shift..scores.end + shift;
        self.cover(moved.clone(), other.width);
        if self.width == 0 {
            return;
        }
        let span = self.span(&moved);
        let (sums, terms) = (&mut self.words[span], &other.words[other.span(&scores)]);
        let factor = factor.as_words();
        if factor.len() <= SHORT_FACTOR {
            for (offset, &by) in factor.iter().enumerate() {
                add_multiple(&mut sums[offset..], terms, by);
            }
        } else {
            let terms = terms.chunks_exact(self.width);
            for (sum, term) in sums.chunks_exact_mut(self.width).zip(terms) {
                add_product(sum, term, factor);
            }
        }
    }

    fn scale(&mut self, factor: &UBig, total: &UBig) {
        let width = width_of(total);
        if let (&[factor], true) = (factor.as_words(), width == self.width) {
            if factor > 1 {
                multiply(&mut self.words, factor);
            }
            return;
        }
        let mut row = Self::default();
        row.cover(self.live(), width);
        for (sum, term) in row.words.chunks_exact_mut(width).zip(self.live_slots()) {
            add_product(sum, term, factor.as_words());
        }
        *self = row;
    }

    fn out_of(total: &UBig) -> UBig {
        total.clone()
    }

    fn ways(&self, _: &UBig) -> Vec<UBig> {
        self.live_slots().map(UBig::from_words).collect()
    }
}
