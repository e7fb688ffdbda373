//! The sum of as many dice as a chain of explosions brings.

use dashu_int::{UBig, ops::Gcd};
use dashu_ratio::RBig;

use super::{
    arithmetic::{add, exact_sum, sum_under, unary},
    grid::Grid,
    kernels::log2,
    limits::{Budget, entry_steps},
    odds::{Odds, Parts},
    reach::{Reach, float},
    rounding::rounded_run,
    series::{Factor, Runs, Series},
};
use crate::{
    Fault,
    distribution::{Moments, Recurrence},
    notation::{
        Ratio, Span,
        tree::{Operator, Unary},
    },
    weights::share,
};

/// The sum of a chain of dice, each of which adds `going` in `ways` of `total` and brings
/// another, or else adds `last` and ends the chain. Some of the ways must end it.
pub(super) fn chain(
    (ways, total): (&UBig, &UBig),
    going: &Odds,
    last: &Odds,
    reach: Reach,
    budget: &mut Budget,
) -> Result<Odds, Fault> {
    if ways.is_zero() || going.span().point() == Some(Ratio::ZERO) {
        return Ok(last.clone());
    }
    let span = going.span();
    if !span.is_natural() && span.unary(Unary::Negate).is_natural() {
        let going = unary(Unary::Negate, going, budget)?;
        let last = unary(Unary::Negate, last, budget)?;
        let mirror = chain((ways, total), &going, &last, reach, budget)?;
        return unary(Unary::Negate, &mirror, budget);
    }

    let run_moments = || {
        let (each, ending) = (going.whole_moments()?, total - ways);
        let count = RBig::from_parts(ways.clone().into(), ending.clone());
        let spread = &count * total / ending;
        let variance = &count * each.variance() + spread * &each.mean * &each.mean;
        Some(Moments::new(count * each.mean, variance))
    };
    if budget.rounding().is_some() {
        let run = rounded_run((ways, total), going, budget)?.with_tail(Span::ANY);
        return add(&run.with_moments(run_moments), last, budget);
    }
    let steps = [&[Ratio::ZERO], &going.outcomes[..]].concat();
    let rises = going.outcomes.last().is_some_and(|&x| x > Ratio::ZERO);
    let is_rising = rises && span.is_natural() && going.is_exact();
    let (Some(grid), true) = (Grid::of(&[&steps]), is_rising) else {
        let run = any_run((ways, total), going, reach, budget)?;
        return add(&run.with_moments(run_moments), last, budget);
    };

    let run = Run::new(
        (ways, total),
        going,
        reach.rise(share(ways, total), going, last),
    );
    if let Some(&cut) = going.tail_least() {
        let run = run.by_doubling(cut, budget)?;
        return exact_sum(&run.with_moments(run_moments), last, budget);
    }
    // The last die goes into the series too, unless that would leave most of its terms empty.
    let is_dense = |grid: &Grid| {
        let widest = grid
            .steps(Ratio::ZERO, steps[steps.len() - 1])
            .max(grid.len(last));
        !last.is_open() && widest as f64 <= 4.0 * (going.size() + last.size())
    };
    if let Some(grid) = Grid::of(&[&steps, &last.outcomes]).filter(is_dense) {
        return Ok(run.ending_with(last, grid, budget)?.with_moments(|| {
            let (run, last) = (run_moments()?, last.whole_moments()?);
            Some(Moments::new(
                &run.mean + &last.mean,
                run.variance() + last.variance(),
            ))
        }));
    }
    let run = run.ending_with(&Odds::certain(Ratio::ZERO), grid, budget)?;
    exact_sum(&run.with_moments(run_moments), last, budget)
}

/// The dice of a chain before its last, when none takes anything away.
struct Run {
    /// What a die adds if it goes on with the chain. The ways left over end it, or are in its tail.
    going: Odds,
    /// The ways to end the chain, out of the same total.
    ending: UBig,
    /// How far the chain is followed.
    rise: f64,
}

impl Run {
    fn new((ways, total): (&UBig, &UBig), going: &Odds, rise: f64) -> Self {
        let mut entries: Vec<_> = going.entries().map(|(&x, w)| (x, w * ways)).collect();
        let (mut whole, ending) = (total * going.total(), (total - ways) * going.total());
        // A die that adds nothing might as well not have been rolled.
        if entries[0].0 == Ratio::ZERO {
            whole -= entries.remove(0).1;
        }
        let divisor = entries
            .iter()
            .fold((&whole).gcd(&ending), |divisor, (_, ways)| {
                divisor.gcd(ways)
            });
        entries.iter_mut().for_each(|(_, ways)| *ways /= &divisor);
        Self {
            going: Odds::from_ways(entries, whole / &divisor),
            ending: ending / divisor,
            rise,
        }
    }

    /// The sum of the run and a last die, which has no tail and lies on the grid.
    fn ending_with(&self, last: &Odds, grid: Grid, budget: &mut Budget) -> Result<Odds, Fault> {
        let (origin, whole) = (last.outcomes[0], self.going.total());
        let terms = |odds: &Odds, origin: Ratio, by: &UBig| {
            let entries = odds.entries();
            Runs::new(entries.map(|(&x, ways)| (grid.steps(origin, x), (ways * by).into())))
        };
        let divisor = (&self.ending).gcd(last.total());
        let series = Series {
            numerator: terms(last, origin, &(&self.ending / &divisor)),
            scale: last.total() / divisor * whole,
            factors: vec![Factor {
                going: terms(&self.going, Ratio::ZERO, &UBig::ONE),
                whole: whole.clone(),
                times: 1,
            }],
        };
        let len = (self.rise / float(grid.value(1)?)).ceil() + 1.0;
        let len = len.max(grid.len(last) as f64);
        let odds = series.odds(1, (grid, origin), len, budget)?;
        Ok(odds.with_recurrence(|| Recurrence::of_chain(&self.going, last)))
    }

    /// The run when each die may itself bring a chain, and is listed only up to `cut`. Runs of under
    /// twice so many dice are those of under so many, with or without just so many more.
    fn by_doubling(&self, cut: Ratio, budget: &mut Budget) -> Result<Odds, Fault> {
        let none = vec![(Ratio::ZERO, self.ending.clone())];
        let mut runs = Odds::from_ways(none, self.going.total().clone());
        let mut more = self.going.clone();
        while !more.outcomes.is_empty() {
            let longer = sum_under(&runs, &more, cut, budget)?;
            let both = vec![(UBig::ONE, runs), (UBig::ONE, longer)];
            runs = Odds::mixed_within(both, &UBig::ONE, budget)?;
            more = sum_under(&more, &more, cut, budget)?;
        }
        Ok(runs.reduced_within(budget)?.with_tail(Span::at_least(cut)))
    }
}

/// The dice of a chain before its last, by the number of them.
fn any_run(
    (ways, total): (&UBig, &UBig),
    going: &Odds,
    reach: Reach,
    budget: &mut Budget,
) -> Result<Odds, Fault> {
    let bits = reach.bits + reach.dice.log2();
    let depth = Reach { bits, ..reach }.explosions(1.0, share(ways, total));
    let bits = depth * (log2(total) + going.bits());
    budget.foresee(depth * depth * going.size() * entry_steps(bits) / 2.0)?;
    let depth = depth as usize;

    let mut parts = Parts::default();
    let mut sum = Odds::certain(Ratio::ZERO);
    for count in 0..=depth {
        let chance = (total - ways) * ways.pow(count) * total.pow(depth - count);
        let longer = add(&sum, going, budget)?;
        parts.push(&chance, std::mem::replace(&mut sum, longer), budget)?;
    }
    let more = Span::at_least((depth as i64 + 1).into()).apply(Operator::Multiply, going.span());
    parts.push(&ways.pow(depth + 1), Odds::within(more), budget)?;
    parts.mix(&total.pow(depth + 1), budget)
}
