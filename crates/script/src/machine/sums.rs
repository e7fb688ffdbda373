//! The totals that a loop only adds to, held apart from its other values.
//!
//! Plays that differ only in these take the same course through the loop. So it is run once for all
//! of them, and what it adds is added to each.

use std::borrow::Cow;

use dashu_int::UBig;
use smallvec::SmallVec;

use super::Frame;
use crate::{code::Reg, values::Val};

/// Up to eight small numbers in one, 16 bits apart, so that one addition adds them all.
pub(super) type Sums = i128;

/// The furthest that any of them may be from 0.
pub(super) const FURTHEST: u32 = i16::MAX as u32;

/// Some sums, and the ways to have them.
pub(super) type Term<'a> = (Sums, Cow<'a, UBig>);

/// `UBig`'s own product takes memory even where it fits two words, as most of these do.
#[inline]
pub(super) fn product<'a>(ways: &'a UBig, weight: &UBig) -> Cow<'a, UBig> {
    let small = || {
        u128::try_from(ways)
            .ok()?
            .checked_mul(weight.try_into().ok()?)
    };
    if weight.is_one() {
        return Cow::Borrowed(ways);
    }
    Cow::Owned(small().map_or_else(|| ways * weight, UBig::from))
}

/// The ways to have each of some sums.
#[derive(Default)]
pub(super) struct Terms {
    pub list: SmallVec<[(Sums, UBig); 1]>,
    /// The terms up to here are in order, and distinct.
    sorted: usize,
    /// No number in any term is further than this from 0.
    pub reach: u32,
}

impl Terms {
    /// Adds terms that are in order.
    #[inline]
    pub fn add<'a>(&mut self, reach: u32, terms: impl ExactSizeIterator<Item = Term<'a>>) {
        self.reach = self.reach.max(reach);
        if self.list.is_empty() {
            self.list.reserve(terms.len());
            self.list
                .extend(terms.map(|(sums, ways)| (sums, ways.into_owned())));
            self.sorted = self.list.len();
            return;
        }
        let mut next = 0;
        for (sums, ways) in terms {
            let known = &mut self.list[..self.sorted];
            if known.get(next).is_some_and(|term| term.0 < sums) {
                next += known[next..].partition_point(|term| term.0 < sums);
            }
            match known.get_mut(next) {
                Some(term) if term.0 == sums => {
                    term.1 += &*ways;
                    next += 1;
                }
                _ => self.list.push((sums, ways.into_owned())),
            }
        }
        if 4 * self.list.len() > 5 * self.sorted {
            self.sort();
        }
    }

    /// Puts all the terms in order, and merges those that are the same.
    pub fn sort(&mut self) {
        if self.sorted == self.list.len() {
            return;
        }
        self.list.sort_by_key(|term| term.0);
        self.list.dedup_by(|next, kept| {
            let is_same = next.0 == kept.0;
            if is_same {
                kept.1 += &next.1;
            }
            is_same
        });
        self.sorted = self.list.len();
    }

    pub fn into_terms(self) -> impl ExactSizeIterator<Item = Term<'static>> {
        self.list
            .into_iter()
            .map(|(sums, ways)| (sums, Cow::Owned(ways)))
    }

    pub fn ways(&self) -> impl Iterator<Item = &UBig> {
        self.list.iter().map(|(_, ways)| ways)
    }

    pub fn ways_mut(&mut self) -> impl Iterator<Item = &mut UBig> {
        self.list.iter_mut().map(|(_, ways)| ways)
    }
}

impl Frame {
    /// Takes the numbers out of these registers, and leaves noughts. Gives them with their reach,
    /// or does nothing if they are too many, or reach further than there is `room`.
    #[inline]
    pub(super) fn take_sums(&mut self, regs: &[Reg], room: u32) -> Option<(Sums, u32)> {
        let (mut sums, mut reach, mut shifts) = (0, 0, (0..Sums::BITS).step_by(16));
        for &reg in regs {
            let value = self.get(reg);
            let numbers = if value.is_list() {
                self.heap.items(value)
            } else {
                &[value][..]
            };
            for number in numbers {
                let number = i16::try_from(number.small().filter(|_| number.is_plain())?).ok()?;
                reach = reach.max(number.unsigned_abs().into());
                sums = (Sums::from(number) << shifts.next()?).wrapping_add(sums);
            }
        }
        if reach > room {
            return None;
        }
        self.set_sums(regs, 0);
        Some((sums, reach))
    }

    /// Puts numbers back where they were taken from.
    #[inline]
    pub(super) fn set_sums(&mut self, regs: &[Reg], mut sums: Sums) {
        let mut next = || {
            let number = sums as i16;
            sums = (sums - Sums::from(number)) >> 16;
            Val::of_small(number.into()).unwrap_or(Val::ZERO)
        };
        for &reg in regs {
            let mut value = self.get(reg);
            value = if value.is_list() {
                self.heap
                    .mapped(value, |_, _, _| Ok(next()))
                    .unwrap_or(value)
            } else {
                next()
            };
            self.set(reg, value);
        }
    }
}
