//! Ways by score, rounded down to 128 bits with one exponent for the whole row.

use std::ops::Range;

use dashu_int::{UBig, ops::BitTest};

use super::row::Row;

/// The bits that the sum of a row's slots is kept within, and those to which it is brought back.
const SUM_BITS: Range<i64> = 104..127;
const USUAL_BITS: i64 = 118;

#[derive(Debug, Default)]
pub(super) struct RoundedRow {
    /// The score of the first slot.
    first: i64,
    slots: Vec<u128>,
    /// A slot counts ways in units of 2 to the power of this.
    exponent: i64,
    /// No less than the sum of the slots.
    sum: u128,
}

impl RoundedRow {
    fn span(&self, scores: &Range<i64>) -> Range<usize> {
        (scores.start - self.first) as usize..(scores.end - self.first) as usize
    }

    fn cover(&mut self, scores: &Range<i64>) {
        if scores.start < self.first {
            let room = (self.first - scores.start) as usize;
            self.slots.splice(..0, std::iter::repeat_n(0, room));
            self.first = scores.start;
        }
        let len = self.slots.len().max(self.span(scores).end);
        self.slots.resize(len, 0);
    }

    fn times(&self, factor: &UBig) -> Self {
        let mut row = Self::default();
        row.add(self, self.live(), 0, factor);
        row
    }

    fn set_exponent(&mut self, exponent: i64) {
        let by = exponent - std::mem::replace(&mut self.exponent, exponent);
        for slot in self.slots.iter_mut().chain([&mut self.sum]) {
            *slot = shifted(*slot, -by);
        }
    }
}

/// The number times 2 to the power of `by`, rounded down.
fn shifted(number: u128, by: i64) -> u128 {
    let places = by.unsigned_abs().min(u128::BITS.into()) as u32;
    if by < 0 {
        number.unbounded_shr(places)
    } else {
        number.unbounded_shl(places)
    }
}

/// The number times `fraction` over 2^64, rounded down.
fn part_of(number: u128, fraction: u64) -> u128 {
    let (high, low) = (number >> 64, u128::from(number as u64));
    high * u128::from(fraction) + ((low * u128::from(fraction)) >> 64)
}

/// A number's highest 64 bits, as a fraction of 2 to the power of its length, and that length.
fn leading(number: &UBig) -> (u64, i64) {
    let length = number.bit_len();
    let top = match length.checked_sub(64) {
        Some(rest) => number >> rest,
        None => number << (64 - length),
    };
    (top.try_into().unwrap_or(0), length as i64)
}

/// The logarithm to a few places, or very low for 0. Unlike a float's, it is the same everywhere.
pub(super) fn close_log2(number: &UBig) -> f64 {
    if number.is_zero() {
        return -1e6;
    }
    let (fraction, length) = leading(number);
    let mut rest = fraction as f64 / (1_u64 << 63) as f64;
    let (mut log, mut place) = (length as f64 - 1.0, 1.0);
    for _ in 0..12 {
        (rest, place) = (rest * rest, place / 2.0);
        if rest >= 2.0 {
            (rest, log) = (rest / 2.0, log + place);
        }
    }
    log
}

impl Row for RoundedRow {
    fn one(_: &UBig, _: bool) -> Self {
        Self {
            first: 0,
            slots: vec![1 << USUAL_BITS],
            exponent: -USUAL_BITS,
            sum: 1 << USUAL_BITS,
        }
    }

    fn slot_words(_: f64) -> f64 {
        2.0
    }

    fn slot_steps(_: f64, _: &UBig) -> f64 {
        2.0
    }

    fn live(&self) -> Range<i64> {
        self.first..self.first + self.slots.len() as i64
    }

    fn significant(&self, bits: impl FnOnce() -> f64) -> Range<i64> {
        let places = (bits() as i64).saturating_sub(self.exponent).clamp(0, 127);
        let counts = |&slot: &u128| slot >= 1 << places;
        let slots = if counts(&self.sum) {
            &self.slots[..]
        } else {
            &[]
        };
        let end = slots.iter().rposition(counts).map_or(0, |last| last + 1);
        let start = slots[..end].iter().position(counts).unwrap_or(0);
        self.first + start as i64..self.first + end as i64
    }

    fn slots(&self) -> usize {
        self.slots.len()
    }

    fn retain(&mut self, scores: Range<i64>) {
        let Range { start, end } = self.span(&scores);
        self.slots.truncate(end);
        self.slots.drain(..start);
        self.first = scores.start;
    }

    fn add(&mut self, other: &Self, scores: Range<i64>, shift: i64, factor: &UBig) {
        let moved = scores.start + shift..scores.end + shift;
        let (fraction, length) = leading(factor);
        let exponent = other.exponent + length;
        if self.slots.is_empty() {
            (self.first, self.exponent) = (moved.start, exponent);
        } else if self.exponent < exponent {
            self.set_exponent(exponent + 4);
        }
        self.cover(&moved);
        let (span, places) = (
            self.span(&moved),
            (self.exponent - exponent).min(127) as u32,
        );
        let terms = &other.slots[other.span(&scores)];
        for (sum, &term) in self.slots[span].iter_mut().zip(terms) {
            *sum += part_of(term, fraction) >> places;
        }
        self.sum += part_of(other.sum, fraction) >> places;
        let bits = i64::from(u128::BITS - self.sum.leading_zeros());
        if !SUM_BITS.contains(&bits) {
            self.set_exponent(self.exponent + bits - USUAL_BITS);
        }
    }

    fn scale(&mut self, factor: &UBig, _: &UBig) {
        *self = self.times(factor);
    }

    fn out_of(_: &UBig) -> UBig {
        UBig::ONE << USUAL_BITS as usize
    }

    fn ways(&self, total: &UBig) -> Vec<UBig> {
        let bits = total.bit_len() + 64;
        let mut row = self.times(&((UBig::ONE << bits) / total));
        row.set_exponent(bits as i64 - USUAL_BITS);
        row.slots.into_iter().map(UBig::from).collect()
    }
}
