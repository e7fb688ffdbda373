//! The odds of one part of an expression, whose values may be fractions and may have a tail.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::{
    kernels::log2,
    limits::{Budget, entry_steps},
};
use crate::{
    Distribution, Fault, Weights,
    distribution::{Beyond, Moments, Recurrence, Stretch},
    notation::{Ratio, Span},
};

/// Moments are kept beside a tail only while every value, the tail's too, is whole. They are then
/// still right after the total is rounded.
pub(super) type Odds = Distribution<Ratio>;

/// Unlisted ways, and where their values lie.
pub(super) type Block = (UBig, Span);

impl<T> Distribution<T> {
    pub(super) fn total(&self) -> &UBig {
        &self.weights.total
    }

    pub(super) fn is_open(&self) -> bool {
        !self.weights.is_complete()
    }

    /// The number of outcomes, for estimates.
    pub(super) fn size(&self) -> f64 {
        self.outcomes.len() as f64
    }

    pub(super) fn bits(&self) -> f64 {
        log2(self.total())
    }

    /// [`reduced`](Self::reduced), paid for.
    pub(super) fn reduced_within(self, budget: &mut Budget) -> Result<Self, Fault> {
        budget.spend(2.0 * self.size() * entry_steps(self.bits()))?;
        Ok(self.reduced())
    }
}

impl<T: Ord> Distribution<T> {
    /// [`mixed`](Self::mixed), paid for. Nothing is known of the result's tail.
    pub(super) fn mixed_within(
        parts: Vec<(UBig, Self)>,
        total: &UBig,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        let widest = parts
            .iter()
            .map(|(_, part)| part.bits())
            .fold(0.0, f64::max);
        budget.spend(parts.len() as f64 * 3.0 * entry_steps(2.0 * widest))?;
        let common = Self::mixing_scale(&parts);
        let entries = parts.iter().map(|(_, part)| part.size()).sum();
        budget.tabulate(entries, log2(&common) + log2(total))?;
        Ok(Self::mixed(parts, common, total))
    }
}

impl Odds {
    /// A value of which only the span is known.
    pub(super) fn within(span: Span) -> Self {
        match span.point() {
            Some(value) => Self::certain(value),
            None => Self::from_sorted(Vec::new(), Vec::new(), UBig::ONE).with_tail(span),
        }
    }

    /// Every value, listed or not.
    pub(super) fn span(&self) -> Span {
        Span::new(self.min().copied(), self.max().copied())
    }

    /// The listed values, if there are any.
    pub(super) fn listed_span(&self) -> Option<Span> {
        Some(Span::between(
            *self.outcomes.first()?,
            *self.outcomes.last()?,
        ))
    }

    /// The values in the tail, if there is one.
    pub(super) fn tail_span(&self) -> Option<Span> {
        let span = Span::new(self.tail_least().copied(), self.tail_most().copied());
        self.is_open().then_some(span)
    }

    /// The tail, in two blocks if it lies on both sides of a gap.
    pub(super) fn blocks(&self) -> Vec<Block> {
        if self.is_open() && self.beyond.is_none() {
            return vec![(self.weights.rest.clone(), Span::ANY)];
        }
        let block = |it: &Stretch<Ratio>| (it.ways.clone(), Span::new(it.least, it.most));
        self.stretches().iter().map(block).collect()
    }

    /// Says where the tail lies, if there is one.
    pub(super) fn with_tail(self, span: Span) -> Self {
        let block = (self.weights.rest.clone(), span);
        self.with_blocks(vec![block])
    }

    /// Says where each part of the tail lies. The blocks have all its ways between them.
    pub(super) fn with_blocks(mut self, blocks: Vec<Block>) -> Self {
        if !self.is_open() {
            self.beyond = None;
            return self;
        }
        let stretch = |(ways, span): Block| Stretch {
            ways,
            least: span.low,
            most: span.high,
        };
        let stretches = gathered(blocks).into_iter().map(stretch).collect();
        match &mut self.beyond {
            Some(beyond) => beyond.stretches = stretches,
            None => self.beyond = Some(Beyond::new(stretches, None)),
        }
        self
    }

    /// Sets the moments of the whole, which are worked out only if there is a tail.
    pub(super) fn with_moments(mut self, moments: impl FnOnce() -> Option<Moments>) -> Self {
        if let Some(beyond) = &mut self.beyond {
            beyond.moments = moments();
        }
        self
    }

    pub(super) fn recurrence(&self) -> Option<&Recurrence> {
        self.beyond.as_ref()?.recurrence.as_ref()
    }

    /// Sets the recurrence, which is worked out only if there is a tail.
    pub(super) fn with_recurrence(mut self, find: impl FnOnce() -> Option<Recurrence>) -> Self {
        if let Some(beyond) = &mut self.beyond {
            beyond.recurrence = find();
        }
        self
    }

    /// Whether the two agree in what is known of their moments.
    pub(super) fn has_moments_of(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|it| it.beyond.as_ref()?.moments.as_ref());
        ours == theirs
    }

    /// The moments, if they are known and every value is whole.
    pub(super) fn whole_moments(&self) -> Option<Moments> {
        if self.is_open() {
            self.beyond.as_ref()?.moments.clone()
        } else {
            self.listed_whole_moments()
        }
    }

    /// The moments of the tail by itself.
    pub(super) fn tail_moments(&self) -> Option<Moments> {
        let (all, listed) = (self.whole_moments()?, self.listed_whole_moments()?);
        let tail = Some(self.tail().0).filter(|tail| !tail.is_zero())?;
        let rest = |all: RBig, listed: RBig| (all - listed * (RBig::ONE - &tail)) / &tail;
        Some(Moments {
            mean: rest(all.mean, listed.mean),
            square: rest(all.square, listed.square),
        })
    }

    fn listed_whole_moments(&self) -> Option<Moments> {
        let whole = self.outcomes.iter().all(|value| value.whole().is_some());
        let entries = self
            .entries()
            .map(|(x, ways)| (IBig::from(x.floor()), ways));
        whole.then(|| Moments::of(entries))
    }

    /// Moves to the tail every listed value outside `keep`, which is a range of indices.
    pub(super) fn listing(mut self, keep: std::ops::Range<usize>) -> Self {
        let mut blocks = self.blocks();
        for cut in [0..keep.start, keep.end..self.outcomes.len()] {
            if !cut.is_empty() {
                let span = Span::between(self.outcomes[cut.start], self.outcomes[cut.end - 1]);
                blocks.push((self.weights.ways[cut].iter().sum(), span));
            }
        }
        let outcomes = self.outcomes.drain(keep.clone()).collect();
        let ways = self.weights.ways.drain(keep).collect();
        let rest = blocks.iter().map(|(ways, _)| ways).sum();
        let weights = Weights::with_rest(ways, self.weights.total, rest);
        Self {
            beyond: self.beyond,
            ..Self::from_parts(outcomes, weights)
        }
        .with_blocks(blocks)
    }

    /// Moves to the tail every listed value that the tail may also hold, leaving exact odds.
    pub(super) fn exact_part(self) -> Self {
        let start_of = |span: Span| {
            let is_before = |&x: &Ratio| span.low.is_some_and(|low| x < low);
            self.outcomes.partition_point(is_before)
        };
        let end_of = |span: Span| {
            let is_not_past = |&x: &Ratio| span.high.is_none_or(|high| x <= high);
            self.outcomes.partition_point(is_not_past)
        };
        let len = self.outcomes.len();
        let keep = match self.blocks()[..] {
            [(_, lower), (_, upper)] => end_of(lower)..start_of(upper),
            [(_, tail)] if start_of(tail) >= len - end_of(tail) => 0..start_of(tail),
            [(_, tail)] => end_of(tail)..len,
            _ => return self,
        };
        self.listing(keep)
    }

    /// Each part in as many of the `total` ways as it is paired with. Any ways left over could
    /// have any value.
    pub(super) fn mix(
        mut parts: Vec<(UBig, Self)>,
        total: &UBig,
        budget: &mut Budget,
    ) -> Result<Self, Fault> {
        parts.retain(|(ways, _)| !ways.is_zero());
        if matches!(&parts[..], [(ways, _)] if ways == total) {
            return Ok(parts.swap_remove(0).1);
        }
        let lost = total - parts.iter().map(|(ways, _)| ways).sum::<UBig>();
        if lost.is_zero() && !parts.iter().any(|(_, part)| part.is_open()) {
            return Self::mixed_within(parts, total, budget)?.rounded_within(budget);
        }
        let is_known = |part: &Self| !part.is_open() || part.whole_moments().is_some();
        let known = lost.is_zero() && parts.iter().all(|(_, part)| is_known(part));
        let moments = known.then(|| mixed_moments(&parts, total)).flatten();

        let recurrence = Recurrence::of_mixture(parts.iter().map(|(_, part)| part));
        let recurrence = if lost.is_zero() { recurrence } else { None };

        // Each block of a part's tail, with what its ways are out of.
        let mut shares = vec![(lost, Span::ANY, UBig::ONE)];
        for (share, part) in &parts {
            let blocks = part.blocks().into_iter();
            shares.extend(blocks.map(|(ways, span)| (ways * share, span, part.total().clone())));
        }
        let mixed = Self::mixed_within(parts, total, budget)?;
        let scale = mixed.total() / total;
        let blocks = shares.into_iter();
        let blocks = blocks.map(|(ways, span, out_of)| (ways * &scale / out_of, span));
        let mixed = mixed.with_blocks(blocks.collect());
        mixed
            .with_moments(|| moments)
            .with_recurrence(|| recurrence)
            .rounded_within(budget)
    }

    /// The odds of what `next` gives for each listed value, and for each block of the tail.
    pub(super) fn branching<C: AsMut<Budget>>(
        &self,
        context: &mut C,
        mut next: impl FnMut(&mut C, Span) -> Result<Self, Fault>,
    ) -> Result<Self, Fault> {
        let mut parts = Parts::default();
        let (mut cheapest, mut left) = (f64::INFINITY, self.size());
        for (&value, ways) in self.entries() {
            let before = context.as_mut().spent();
            let part = next(context, Span::from(value))?;
            let budget = context.as_mut();
            (cheapest, left) = (cheapest.min(budget.spent() - before), left - 1.0);
            // The first few may pay for parts that the others find already known.
            if self.size() - left > 8.0 {
                budget.foresee(cheapest * left / 2.0)?;
            }
            parts.push(ways, part, budget)?;
        }
        for (ways, span) in self.blocks() {
            let part = match next(context, span) {
                Err(Fault::Cancelled) => return Err(Fault::Cancelled),
                // A fault here may belong to a value that the tail does not in fact hold.
                part => part.unwrap_or_else(|_| Self::within(Span::ANY)),
            };
            parts.push(&ways, part, context.as_mut())?;
        }
        parts.mix(self.total(), context.as_mut())
    }
}

/// The blocks as one, or as two if some fall away, some rise, and a gap is left between them.
fn gathered(mut blocks: Vec<Block>) -> Vec<Block> {
    blocks.retain(|(ways, _)| !ways.is_zero());
    let join = |a: Block, b: Block| (a.0 + b.0, a.1.or(b.1));
    let spans = || blocks.iter().map(|(_, span)| span);
    let falling = spans().filter(|span| span.low.is_none());
    let rising = spans().filter(|span| span.high.is_none());
    let gap_start = falling.filter_map(|span| span.high).max();
    let gap_end = rising.filter_map(|span| span.low).min();
    if let Some((start, end)) = gap_start.zip(gap_end) {
        let sum = |a: Ratio, b: Ratio| i128::from(a.floor()) + i128::from(b.floor());
        let is_lower = |(_, span): &Block| match (span.low, span.high) {
            (Some(low), Some(high)) => sum(low, high) < sum(start, end),
            (low, _) => low.is_none(),
        };
        let (lower, upper): (Vec<_>, Vec<_>) = blocks.into_iter().partition(is_lower);
        let sides = [lower, upper].map(|side| side.into_iter().reduce(join));
        blocks = sides.into_iter().flatten().collect();
        if let [(_, lower), (_, upper)] = &blocks[..]
            && lower.high.is_some()
            && lower.high < upper.low
        {
            return blocks;
        }
    }
    blocks.into_iter().reduce(join).into_iter().collect()
}

/// The parts of a mixture, merged as they come so that many alike take little room.
#[derive(Default)]
pub(super) struct Parts {
    parts: Vec<(UBig, Odds)>,
    entries: f64,
    merged: f64,
}

impl Parts {
    pub(super) fn push(
        &mut self,
        ways: &UBig,
        part: Odds,
        budget: &mut Budget,
    ) -> Result<(), Fault> {
        const BATCH: f64 = 50_000.0;
        self.entries += part.size() + 4.0;
        self.parts.push((ways.clone(), part));
        if self.entries > BATCH + 2.0 * self.merged {
            let ways = self.parts.iter().map(|(ways, _)| ways).sum();
            let merged = Odds::mix(std::mem::take(&mut self.parts), &ways, budget)?;
            let merged = merged.reduced_within(budget)?;
            (self.entries, self.merged) = (merged.size(), merged.size());
            self.parts.push((ways, merged));
        }
        Ok(())
    }

    pub(super) fn mix(self, total: &UBig, budget: &mut Budget) -> Result<Odds, Fault> {
        Odds::mix(self.parts, total, budget)
    }
}

fn mixed_moments(parts: &[(UBig, Odds)], total: &UBig) -> Option<Moments> {
    let (mut mean, mut square) = (RBig::ZERO, RBig::ZERO);
    for (ways, part) in parts {
        let moments = part.whole_moments()?;
        mean += moments.mean * ways;
        square += moments.square * ways;
    }
    Some(Moments {
        mean: mean / total,
        square: square / total,
    })
}
