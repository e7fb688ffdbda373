//! Sums of many like rolls.

use dashu_int::UBig;

use super::{
    arithmetic::{add, exact_sum, unary},
    grid::{Grid, times},
    kernels::{convolve_steps, fair_sum, power, power_steps},
    limits::Budget,
    odds::Odds,
    series::Series,
};
use crate::{
    Fault,
    distribution::Moments,
    notation::{Ratio, tree::Unary},
};

/// Whether the outcomes are equally likely.
pub(super) fn is_fair(die: &Odds) -> bool {
    let ways = &die.weights.ways;
    !die.is_open() && ways.iter().all(|other| *other == ways[0])
}

/// The sum of `count` independent rolls with these odds.
pub(super) fn repeated(die: &Odds, count: usize, budget: &mut Budget) -> Result<Odds, Fault> {
    if count <= 1 {
        budget.copy(die.size(), die.bits())?;
        let none = || Odds::certain(Ratio::ZERO);
        return Ok(if count == 0 { none() } else { die.clone() });
    }
    if budget.rounding().is_some() && (die.is_open() || die.bits() * count as f64 > 512.0) {
        return doubling(die, count, add, budget);
    }
    if let Some(tail) = die.tail_span() {
        return match (die.is_exact() && die.size() > 0.0, tail.low, tail.high) {
            (true, Some(_), None) => repeated_rising(die, count, budget),
            (true, None, Some(_)) => {
                let mirror = unary(Unary::Negate, die, budget)?;
                let sum = repeated_rising(&mirror, count, budget)?;
                unary(Unary::Negate, &sum, budget)
            }
            _ => {
                budget.hold(die.size() * count as f64, die.bits() * count as f64)?;
                doubling(die, count, add, budget)
            }
        };
    }
    let Some(grid) = Grid::of(&[&die.outcomes]) else {
        return doubling(die, count, add, budget);
    };
    let origin = times(die.outcomes[0], count)?;
    if is_fair(die) && grid.len(die) == die.outcomes.len() {
        return grid.complete_odds(origin, fair_sum(count, die.outcomes.len(), budget)?);
    }

    let (dice, bits) = (count as f64, die.bits() * count as f64);
    let len = (grid.len(die) - 1) as f64 * dice + 1.0;
    let half = (len / 2.0, bits / 2.0);
    // Few faces, far apart, have far fewer sums than the grid has points.
    let sums = (1..die.outcomes.len().min(64)).map(|face| (dice + face as f64) / face as f64);
    let is_sparse = sums.product::<f64>() * 16.0 < len;
    if is_sparse {
        return (1..count).try_fold(die.clone(), |sum, _| add(&sum, die, budget));
    }
    budget.hold(len, bits)?;
    let steps = power_steps(die.size(), die.bits(), dice, len);
    if steps > 2.0 * convolve_steps(half, half) {
        budget.foresee(convolve_steps(half, half))?;
        return doubling(die, count, add, budget);
    }
    budget.spend(steps)?;
    let total = die.total().pow(count);
    let row = power(&grid.row(die), count, len as usize, &total);
    grid.complete_odds(origin, (row, total))
}

/// The sum of rolls that are open above, as far as its odds are exact.
fn repeated_rising(die: &Odds, count: usize, budget: &mut Budget) -> Result<Odds, Fault> {
    let len = die
        .tail_least()
        .map(|&cut| Grid::WHOLE.steps(die.outcomes[0], cut));
    let len = len.unwrap_or(0) as f64;
    let size = (die.size(), die.bits());
    let doubling_steps = 2.0 * f64::from(count.ilog2()) * convolve_steps(size, size);
    let series = Series::of(die, budget)?;
    let Some(series) = series.filter(|series| series.steps(count, len) < doubling_steps) else {
        return doubling(die, count, exact_sum, budget);
    };
    let origin = times(die.outcomes[0], count)?;
    let sum = series.odds(count, (Grid::WHOLE, origin), len, budget)?;
    let sum = sum.with_moments(|| {
        let each = die.whole_moments()?;
        Some(Moments::new(
            &each.mean * UBig::from(count),
            each.variance() * UBig::from(count),
        ))
    });
    Ok(sum.with_recurrence(|| die.recurrence()?.repeated(count)))
}

type Adder = fn(&Odds, &Odds, &mut Budget) -> Result<Odds, Fault>;

fn doubling(die: &Odds, count: usize, add: Adder, budget: &mut Budget) -> Result<Odds, Fault> {
    let mut sum = die.clone();
    for bit in (0..count.ilog2()).rev() {
        let before = budget.spent();
        sum = add(&sum, &sum, budget)?;
        // No later doubling is cheaper than this one.
        budget.foresee((budget.spent() - before) * f64::from(bit))?;
        if count >> bit & 1 == 1 {
            sum = add(&sum, die, budget)?;
        }
    }
    Ok(sum)
}
