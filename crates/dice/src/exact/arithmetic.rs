//! Operators and functions on independent odds.

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::{
    closed::{remainders, two_sided_sum},
    grid::Grid,
    kernels::{convolve, convolve_steps},
    limits::{Budget, ENTRY_STEPS, entry_steps, product_steps, words},
    odds::{Block, Odds},
};
use crate::{
    Fault,
    distribution::{Moments, Recurrence},
    notation::{
        Ratio, Span,
        tree::{Comparison, End, Operator, Unary},
    },
};

pub(super) fn add(a: &Odds, b: &Odds, budget: &mut Budget) -> Result<Odds, Fault> {
    binary(a, Operator::Add, b, budget)
}

pub(super) fn binary(
    a: &Odds,
    operator: Operator,
    b: &Odds,
    budget: &mut Budget,
) -> Result<Odds, Fault> {
    if operator == Operator::Subtract {
        match unary(Unary::Negate, b, budget) {
            Err(Fault::Overflow) => {}
            negated => return add(a, &negated?, budget),
        }
    }
    if let Some(odds) = closed_form(a, operator, b, budget)? {
        return Ok(odds.with_moments(|| moments(a, operator, b)));
    }
    let listed = match operator {
        Operator::Add => listed_sum(a, b, None, budget)?,
        Operator::Compare(comparison) => compared(a, comparison, b, budget)?,
        _ => pairs(a, operator, b, budget)?,
    };
    let odds = with_tails(listed, a, b, |a, b| a.apply(operator, b));
    let odds = odds.with_moments(|| moments(a, operator, b));
    odds.with_recurrence(|| recurrence(a, operator, b))
        .rounded_within(budget)
}

/// The exact result, where the tails' spans alone would leave only lower bounds.
fn closed_form(
    a: &Odds,
    operator: Operator,
    b: &Odds,
    budget: &mut Budget,
) -> Result<Option<Odds>, Fault> {
    if a.recurrence().is_none() {
        return Ok(None);
    }
    let is_modulo =
        operator == Operator::Modulo || operator == Operator::Remainder && a.span().is_natural();
    match (operator, whole_point(b)) {
        (Operator::Add, _) => two_sided_sum(a, b, budget),
        (Operator::Compare(_), _) if b.recurrence().is_some() => {
            let gap = two_sided_sum(a, &unary(Unary::Negate, b, budget)?, budget)?;
            let zero = Odds::certain(Ratio::ZERO);
            gap.map(|gap| binary(&gap, operator, &zero, budget))
                .transpose()
        }
        (_, Some(divisor)) if is_modulo => {
            let left = remainders(a, divisor.unsigned_abs(), budget)?;
            left.map(|left| pairs(&left, operator, b, budget))
                .transpose()
        }
        _ => Ok(None),
    }
}

fn whole_point(odds: &Odds) -> Option<i64> {
    odds.span().point()?.whole()
}

fn recurrence(a: &Odds, operator: Operator, b: &Odds) -> Option<Recurrence> {
    let scaled = |odds: &Odds, by: &Odds| odds.recurrence()?.scaled(whole_point(by)?);
    match operator {
        Operator::Add => Recurrence::of_sum(a, b),
        Operator::Multiply => scaled(a, b).or_else(|| scaled(b, a)),
        _ => None,
    }
}

/// The sum of two rolls. If its tail has a lower bound, only what lies under that is listed.
pub(super) fn exact_sum(a: &Odds, b: &Odds, budget: &mut Budget) -> Result<Odds, Fault> {
    let tails = [(a, b), (b, a)].into_iter();
    let tails = tails.filter_map(|(a, b)| Some(a.tail_span()?.apply(Operator::Add, b.span())));
    let cut = tails.reduce(Span::or).and_then(|tail| tail.low);
    let (Some(cut), None) = (cut, budget.rounding()) else {
        return add(a, b, budget);
    };
    let sum = listed_sum(a, b, Some(cut), budget)?.with_tail(Span::at_least(cut));
    let sum = sum.with_moments(|| moments(a, Operator::Add, b));
    let sum = sum.with_recurrence(|| Recurrence::of_sum(a, b));
    sum.exact_part().reduced_within(budget)
}

pub(super) fn unary(unary: Unary, odds: &Odds, budget: &mut Budget) -> Result<Odds, Fault> {
    budget.copy(odds.size(), odds.bits())?;
    let entries = odds.entries();
    let entries = entries.map(|(&value, ways)| Ok((unary.apply(value)?, ways.clone())));
    let listed = Odds::from_ways(entries.collect::<Result<_, Fault>>()?, odds.total().clone());
    let moments = || match (unary, odds.whole_moments()?) {
        (Unary::Abs, _) if !odds.span().is_natural() => None,
        (Unary::Sign | Unary::Inverse { .. }, _) => None,
        (Unary::Negate, Moments { mean, square }) => Some(Moments {
            mean: -mean,
            square,
        }),
        (_, moments) => Some(moments),
    };
    let blocks = odds.blocks().into_iter();
    let blocks = blocks.map(|(ways, span)| (ways, span.unary(unary)));
    let recurrence = || match unary {
        Unary::Negate => odds.recurrence()?.scaled(-1),
        _ => None,
    };
    let odds = with_blocks(listed, blocks).with_moments(moments);
    Ok(odds.with_recurrence(recurrence))
}

/// The greater of two rolls, or the lesser, in one pass from the other end.
pub(super) fn extreme(end: End, a: &Odds, b: &Odds, budget: &mut Budget) -> Result<Odds, Fault> {
    budget.tabulate(a.size() + b.size(), a.bits() + b.bits())?;
    let tagged = |side: usize, odds| Odds::entries(odds).map(move |(&x, ways)| (x, side, ways));
    let mut both: Vec<_> = tagged(0, a).chain(tagged(1, b)).collect();
    both.sort_unstable_by_key(|&(value, ..)| value);
    if end == End::Low {
        both.reverse();
    }
    let mut passed = [UBig::ZERO, UBig::ZERO];
    let entries = both.into_iter().map(|(value, side, ways)| {
        passed[side] += ways;
        (value, ways * &passed[1 - side])
    });
    let listed = Odds::from_ways(entries.collect(), a.total() * b.total());
    let mut blocks = Vec::new();
    for (open, other) in [(a, b), (b, a)] {
        for (unlisted, tail) in open.blocks() {
            let against = |(&x, ways)| (ways * &unlisted, tail.extreme(end, Span::from(x)));
            blocks.extend(other.entries().map(against));
        }
    }
    blocks.extend(crossed(&a.blocks(), &b.blocks(), |a, b| a.extreme(end, b)));
    Ok(with_blocks(listed, blocks))
}

/// Accounts for the pairs in which either value is in a tail.
fn with_tails(listed: Odds, a: &Odds, b: &Odds, apply: impl Fn(Span, Span) -> Span) -> Odds {
    if !a.is_open() && !b.is_open() {
        return listed;
    }
    let as_block = |odds: &Odds| {
        let ways = odds.total() - &odds.weights.rest;
        Vec::from_iter(odds.listed_span().map(|span| (ways, span)))
    };
    let (a_tail, b_tail) = (a.blocks(), b.blocks());
    let blocks = [
        crossed(&as_block(a), &b_tail, &apply),
        crossed(&a_tail, &as_block(b), &apply),
        crossed(&a_tail, &b_tail, &apply),
    ];
    with_blocks(listed, blocks.into_iter().flatten())
}

/// Each of these blocks with each of those.
fn crossed(these: &[Block], those: &[Block], apply: impl Fn(Span, Span) -> Span) -> Vec<Block> {
    let pairs = these.iter().flat_map(|a| those.iter().map(move |b| (a, b)));
    pairs.map(|(a, b)| (&a.0 * &b.0, apply(a.1, b.1))).collect()
}

/// Accounts for unlisted ways, listing those whose span has narrowed to one value.
fn with_blocks(listed: Odds, blocks: impl IntoIterator<Item = Block>) -> Odds {
    let (mut points, mut tail) = (Vec::new(), Vec::new());
    for (ways, span) in blocks {
        match span.point() {
            Some(value) => points.push((value, ways)),
            None => tail.push((ways, span)),
        }
    }
    if points.is_empty() {
        return listed.with_blocks(tail);
    }
    points.extend(listed.outcomes.into_iter().zip(listed.weights.ways));
    Odds::from_ways(points, listed.weights.total).with_blocks(tail)
}

fn moments(a: &Odds, operator: Operator, b: &Odds) -> Option<Moments> {
    if !matches!(
        operator,
        Operator::Add | Operator::Subtract | Operator::Multiply
    ) {
        return None;
    }
    let (a, b) = (a.whole_moments()?, b.whole_moments()?);
    Some(match operator {
        Operator::Add => Moments::new(&a.mean + &b.mean, a.variance() + b.variance()),
        Operator::Subtract => Moments::new(&a.mean - &b.mean, a.variance() + b.variance()),
        _ => Moments {
            mean: a.mean * b.mean,
            square: a.square * b.square,
        },
    })
}

/// The sums of listed values that are under `cut`. Nothing is known of the rest.
pub(super) fn sum_under(
    a: &Odds,
    b: &Odds,
    cut: Ratio,
    budget: &mut Budget,
) -> Result<Odds, Fault> {
    let sum = listed_sum(a, b, Some(cut), budget)?;
    let len = sum.outcomes.partition_point(|&total| total < cut);
    sum.listing(0..len).reduced_within(budget)
}

/// The sums of listed values. It may leave out those from `cut` up.
fn listed_sum(a: &Odds, b: &Odds, cut: Option<Ratio>, budget: &mut Budget) -> Result<Odds, Fault> {
    let bits = a.bits() + b.bits();
    if a.size().min(b.size()) <= 1.0 {
        return pairs(a, Operator::Add, b, budget);
    }
    let Some(grid) = Grid::of(&[&a.outcomes, &b.outcomes]) else {
        return pairs(a, Operator::Add, b, budget);
    };
    let origin = a.outcomes[0].plus(b.outcomes[0])?;
    let len = grid.len(a) + grid.len(b) - 1;
    let len = cut.map_or(len, |cut| len.min(grid.steps(origin, cut)));
    if len == 0 {
        return Ok(Odds::from_sorted(Vec::new(), Vec::new(), UBig::ONE));
    }
    let size = |odds: &Odds| (grid.len(odds) as f64, odds.bits());
    let steps = convolve_steps(size(a), size(b));
    if steps > a.size() * b.size() * entry_steps(bits) {
        return pairs(a, Operator::Add, b, budget);
    }
    budget.hold(size(a).0 + size(b).0, bits)?;
    budget.spend(steps)?;
    let total = a.total() * b.total();
    let row = convolve(&grid.row(a), &grid.row(b), len, &total);
    grid.odds(origin, row, total)
}

/// A comparison of listed values, in one pass over each list.
fn compared(
    a: &Odds,
    comparison: Comparison,
    b: &Odds,
    budget: &mut Budget,
) -> Result<Odds, Fault> {
    budget.spend((a.size() + b.size()) * entry_steps(a.bits() + b.bits()))?;
    let signs = [-1, 0, 1].into_iter().zip(a.listed_ways_against(b));
    let entries = signs.map(|(sign, ways)| (i64::from(comparison.holds(sign, 0)).into(), ways));
    Ok(Odds::from_ways(entries.collect(), a.total() * b.total()))
}

/// Any operator on listed values, pair by pair.
fn pairs(a: &Odds, operator: Operator, b: &Odds, budget: &mut Budget) -> Result<Odds, Fault> {
    let bits = a.bits() + b.bits();
    let total = a.total() * b.total();
    if a.size().min(b.size()) <= 1.0 {
        budget.hold(a.size() * b.size(), bits)?;
        budget.spend(
            a.size() * b.size() * (ENTRY_STEPS + product_steps(words(a.bits()), words(b.bits()))),
        )?;
        let pairs = a.entries().flat_map(|a| b.entries().map(move |b| (a, b)));
        let entries = pairs.map(|((&a, x), (&b, y))| Ok((operator.apply(a, b)?, x * y)));
        return Ok(Odds::from_ways(
            entries.collect::<Result<_, Fault>>()?,
            total,
        ));
    }
    budget.spend(2.0 * a.size() * b.size() * entry_steps(bits))?;
    let mut merged = FxHashMap::<Ratio, UBig>::default();
    for (&a, a_ways) in a.entries() {
        for (&b, b_ways) in b.entries() {
            *merged.entry(operator.apply(a, b)?).or_default() += a_ways * b_ways;
        }
        budget.hold(2.0 * merged.len() as f64, bits)?;
    }
    Ok(Odds::from_ways(merged.into_iter().collect(), total))
}
