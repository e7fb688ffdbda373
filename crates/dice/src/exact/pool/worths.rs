//! What each value is worth to a member that is kept, after steps that are all local.

use std::ops::RangeInclusive;

use dashu_int::UBig;

use super::{
    hand::Tray,
    plan::{Op, Scoring},
};
use crate::{
    Fault,
    exact::{
        arithmetic::{binary, exact_sum},
        grid::{Grid, times},
        limits::Budget,
        odds::Odds,
        ranked::{Owed, Worth},
        spectrum::{Chances, Fixed},
    },
    notation::{Ratio, Span, tree::Operator},
};

/// A value is worth a score, and perhaps one more roll: a reroll, or the dice of an explosion. Those
/// rolls are independent of the ranks, so they are only counted, and added at the end.
pub(super) struct Worths {
    /// The values, in ascending order.
    values: Vec<Ratio>,
    pub each: Vec<Worth<Ratio>>,
    /// The rolls that can be owed, the least of whose listed outcomes is 0. One that fails is a
    /// fault only if it is in fact owed.
    rolls: Vec<Result<Odds, Fault>>,
    /// The score of the horizon, if a member there may be worth more than that.
    open_score: Option<Ratio>,
}

/// The odds of the scores, in the `share` of all the ways in which these rolls are owed.
pub(super) struct Part {
    pub owed: Owed,
    pub share: UBig,
    pub odds: Odds,
}

impl Tray<'_> {
    pub fn worths(
        &mut self,
        values: Vec<Ratio>,
        ops: &[Op],
        scoring: &Scoring,
    ) -> Result<Worths, Fault> {
        let is_certain = ops.iter().all(Op::is_certain);
        let (mut each, mut rolls, mut open_score) = (Vec::new(), Vec::new(), None);
        for &value in &values {
            let (score, roll) = if is_certain {
                let (score, is_own) = scoring.worth(ops, value)?;
                if is_own && Some(value) == self.horizon {
                    open_score = Some(score);
                }
                (score, None)
            } else {
                match self.worth(&Odds::certain(value), ops, scoring) {
                    Err(Fault::Endless) => (Ratio::ZERO, Some(Err(Fault::Endless))),
                    worth => self.score_and_roll(worth?, &mut open_score)?,
                }
            };
            let owes = roll.map(|roll| {
                let known = rolls.iter().position(|known| is_same(known, &roll));
                known.unwrap_or_else(|| {
                    rolls.push(roll);
                    rolls.len() - 1
                })
            });
            each.push(Worth { score, owes });
        }
        Ok(Worths {
            values,
            each,
            rolls,
            open_score,
        })
    }

    fn score_and_roll(
        &mut self,
        worth: Odds,
        open_score: &mut Option<Ratio>,
    ) -> Result<(Ratio, Option<Result<Odds, Fault>>), Fault> {
        match (worth.outcomes.first(), worth.span()) {
            (Some(&score), span) if span.point().is_some() => Ok((score, None)),
            (Some(&score), _) => {
                let roll = binary(
                    &worth,
                    Operator::Subtract,
                    &Odds::certain(score),
                    self.budget,
                )?;
                Ok((score, Some(Ok(roll))))
            }
            (None, Span { low: Some(low), .. }) => {
                *open_score = Some(open_score.map_or(low, |score| score.min(low)));
                Ok((low, None))
            }
            (None, _) => Ok((Ratio::ZERO, Some(Ok(worth)))),
        }
    }
}

fn is_same(a: &Result<Odds, Fault>, b: &Result<Odds, Fault>) -> bool {
    match (a, b) {
        (Ok(a), Ok(b)) => a == b && a.tail_span() == b.tail_span() && a.has_moments_of(b),
        (a, b) => a.is_err() && b.is_err(),
    }
}

impl Worths {
    pub fn index_of(&self, value: Ratio) -> usize {
        self.values.partition_point(|&other| other < value)
    }

    pub fn none_owed(&self) -> Owed {
        Owed::from_elem(0, self.rolls.len())
    }

    /// Whether no roll that is owed can take anything away.
    pub fn are_bounded_below(&self) -> bool {
        self.rolls.iter().flatten().all(|it| it.span().is_natural())
    }

    /// Each worth, and the chances of each roll, if they are all of whole numbers.
    pub fn whole(&self) -> Option<(Vec<Worth<i64>>, Vec<Chances>)> {
        let worth = |&Worth { score, owes }: &Worth<Ratio>| {
            score.whole().map(|score| Worth { score, owes })
        };
        let chances = |roll: &Result<Odds, Fault>| {
            let roll = roll.as_ref().ok()?;
            let entry =
                |(x, ways): (&Ratio, _)| Some((x.whole()?, Fixed::chance(ways, roll.total())));
            roll.entries().map(entry).collect()
        };
        let each = self.each.iter().map(worth).collect::<Option<_>>();
        each.zip(self.rolls.iter().map(chances).collect())
    }

    fn scores(&self) -> impl Iterator<Item = Ratio> {
        self.each.iter().map(|worth| worth.score)
    }

    /// The least total of a hand that keeps a member at the horizon, and so many members in all.
    pub fn spoilt_from(&self, kept: RangeInclusive<usize>) -> Result<Option<Ratio>, Fault> {
        let (Some(score), Some(least)) = (self.open_score, self.scores().min()) else {
            return Ok(None);
        };
        let kept = if least < Ratio::ZERO {
            kept.end()
        } else {
            kept.start()
        };
        score.plus(times(least, kept.saturating_sub(1))?).map(Some)
    }

    /// A grid through 0 that has every score, if the totals of so many members lie close on it.
    pub fn grid(&self, kept: RangeInclusive<usize>) -> Option<Grid> {
        const WIDEST_GAP: usize = 64;
        const FURTHEST: f64 = 1e17;
        let (mut least, mut most) = (self.scores().min()?, self.scores().max()?);
        let scores: Vec<Ratio> = [Ratio::ZERO].into_iter().chain(self.scores()).collect();
        let grid = Grid::of(&[&scores])?;
        let furthest = grid
            .index(least)
            .unsigned_abs()
            .max(grid.index(most).unsigned_abs());
        if kept.start() != kept.end() {
            (least, most) = (least.min(Ratio::ZERO), most.max(Ratio::ZERO));
        }
        let is_close = grid.steps(least, most) / self.each.len() <= WIDEST_GAP;
        (is_close && furthest as f64 * (*kept.end() as f64 + 1.0) < FURTHEST).then_some(grid)
    }

    /// The odds of the scores and the rolls together. The ways that the parts lack lie in `tail`.
    pub fn total(
        &self,
        mut parts: Vec<Part>,
        total: &UBig,
        tail: Span,
        budget: &mut Budget,
    ) -> Result<Odds, Fault> {
        // Horner's rule takes the most sums of the first roll, so that should be the shortest.
        let mut kinds: Vec<usize> = (0..self.rolls.len()).collect();
        kinds.sort_unstable_by_key(|&kind| {
            let outcomes = self.rolls[kind].as_ref().map(|roll| roll.outcomes.len());
            (outcomes.unwrap_or(0), kind)
        });
        for kind in kinds {
            parts = self.paid(parts, kind, budget)?;
        }
        let Some(Part { share, odds, .. }) = parts.pop() else {
            return Ok(Odds::within(tail));
        };
        if odds.total() == &share && !odds.is_open() {
            let odds = Odds::from_sorted(odds.outcomes, odds.weights.ways, total.clone());
            return Ok(odds.with_tail(tail));
        }
        let lost = (total - &share, Odds::within(tail));
        Odds::mix(vec![(share, odds), lost], total, budget)
    }

    /// The parts once the rolls of one kind have been added, which merges many of them.
    fn paid(&self, parts: Vec<Part>, kind: usize, budget: &mut Budget) -> Result<Vec<Part>, Fault> {
        let take_count = |mut part: Part| (std::mem::take(&mut part.owed[kind]), part);
        let mut parts: Vec<(u32, Part)> = parts.into_iter().map(take_count).collect();
        parts.sort_unstable_by(|(a, this), (b, that)| (&this.owed, b).cmp(&(&that.owed, a)));
        let (mut parts, mut paid) = (parts.into_iter().peekable(), Vec::new());
        while let Some((most, mut sum)) = parts.next() {
            for count in (0..most).rev() {
                let roll = self.rolls[kind].as_ref().map_err(Fault::clone)?;
                let before = budget.spent();
                sum.odds = exact_sum(&sum.odds, roll, budget)?;
                // The sums to come are of odds at least as long.
                budget.foresee((budget.spent() - before) * f64::from(count) / 2.0)?;
                if let Some((_, part)) = parts.next_if(|it| it.0 == count && it.1.owed == sum.owed)
                {
                    let share = &sum.share + &part.share;
                    let both = vec![(sum.share, sum.odds), (part.share, part.odds)];
                    sum.odds = Odds::mix(both, &share, budget)?.reduced_within(budget)?;
                    sum.share = share;
                }
            }
            paid.push(sum);
        }
        Ok(paid)
    }
}
