//! Exact odds for the syntax tree.

mod arithmetic;
mod chain;
mod closed;
mod fold;
mod grid;
mod kernels;
mod limits;
mod odds;
mod pool;
#[cfg(test)]
mod properties;
mod ranked;
mod reach;
mod rounding;
mod series;
mod spectrum;
mod sum;
mod sums;
mod sweep;
mod walk;

pub use fold::{FaceOrder, Fold, Mechanic, Sorted};
pub(crate) use kernels::fair_sum;
pub(crate) use limits::Budget;
pub use limits::OddsLimits;

use std::rc::Rc;

use dashu_int::UBig;
use dashu_ratio::RBig;

use crate::{
    Dialect, Distribution, Fault, Pool,
    distribution::{Beyond, Stretch},
    notation::{
        Span, Survey,
        tree::{End, Node, Step, Tree, Unary},
    },
};
use odds::{Block, Odds};

/// What is cut off or rounded away aims to be this many bits under the tail that is allowed.
const MARGIN_BITS: f64 = 6.0;

/// The odds of the tree's total. If it explodes and they are out of reach, they are rounded down.
pub(crate) fn distribution(tree: &Tree, limits: &OddsLimits) -> Result<Distribution, Fault> {
    let mut budget = Budget::new(limits);
    match unrounded(tree, limits, &mut budget) {
        Err(refusal @ Fault::OutOfReach(_)) if explodes(&tree.root) => {
            match rounded(tree, limits, &mut budget) {
                Ok(None) | Err(Fault::OutOfReach(_)) => Err(refusal),
                Ok(Some(odds)) => Ok(odds),
                Err(fault) => Err(fault),
            }
        }
        odds => odds,
    }
}

fn explodes(node: &Node) -> bool {
    let mut steps = node.as_pool().into_iter().flat_map(|pool| &pool.steps);
    let mut explodes_somewhere = steps.any(|step| matches!(step, Step::Explode { .. }));
    node.each_child(&mut |child| explodes_somewhere = explodes_somewhere || explodes(child));
    explodes_somewhere
}

/// Lower bounds for the odds of the tree's total, unless they fall short by more than the tail.
fn rounded(
    tree: &Tree,
    limits: &OddsLimits,
    budget: &mut Budget,
) -> Result<Option<Distribution>, Fault> {
    let goal = Goal::of(limits)?;
    budget.begin_rounding(goal.bits as usize, limits.work());
    let odds = totals(tree, goal.bits, budget)?;
    let allowed = goal.ways(&odds);
    if !odds.is_open() {
        return Ok(Some(integers(odds)));
    }
    Ok((odds.weights.rest < allowed).then(|| integers(shortened(odds, &allowed))))
}

/// The tail that is allowed.
struct Goal {
    chance: RBig,
    /// What is cut off should have a probability of about 2 to the minus this.
    bits: f64,
}

impl Goal {
    fn of(limits: &OddsLimits) -> Result<Self, Fault> {
        let goal = limits.tail();
        let (Ok(chance), true) = (RBig::try_from(goal), goal > 0.0 && goal < 1.0) else {
            let why = format!("the tail must be above 0 and below 1, not {goal}");
            return Err(Fault::other(why));
        };
        let bits = MARGIN_BITS - goal.log2().floor();
        Ok(Self { chance, bits })
    }

    /// A tail of these odds is small enough when it has fewer ways than this.
    fn ways(&self, odds: &Odds) -> UBig {
        (&self.chance * odds.total()).ceil().into_parts().1
    }
}

/// The odds of the tree's total, in fractions that are never rounded.
///
/// An open-ended roll is followed deeper and deeper until the outcomes whose odds are exact leave
/// a small enough tail. If they never do, or only at great cost, lower bounds are listed instead.
pub(crate) fn unrounded(
    tree: &Tree,
    limits: &OddsLimits,
    budget: &mut Budget,
) -> Result<Distribution, Fault> {
    const MOST_ROUNDS: usize = 6;
    /// The most steps that a round may have taken for another to be worth trying.
    const CHEAP: f64 = 3e7;
    /// The same, when some outcomes are exact already, so that more will be.
    const PROMISING: f64 = 1.2e9;

    let goal = Goal::of(limits)?;
    let mut bits = goal.bits;
    let (mut bounds, mut last_tail) = (None, None);
    for _ in 0..MOST_ROUNDS {
        let before = budget.spent();
        let odds = match totals(tree, bits, budget) {
            Err(Fault::OutOfReach(_) | Fault::Overflow) if bounds.is_some() => break,
            odds => odds?,
        };
        if !odds.is_open() {
            return Ok(integers(odds));
        }
        let allowed = goal.ways(&odds);
        if odds.weights.rest < allowed {
            if odds.is_exact() {
                return Ok(integers(shortened(odds, &allowed)));
            }
            let exact = odds.clone().exact_part();
            if exact.weights.rest < allowed {
                return Ok(integers(shortened(exact, &allowed)));
            }
            let tail: Vec<Span> = odds.blocks().into_iter().map(|(_, span)| span).collect();
            let is_stuck = last_tail.replace(tail.clone()) == Some(tail);
            let worth = if exact.outcomes.is_empty() {
                CHEAP
            } else {
                PROMISING
            };
            bounds.get_or_insert_with(|| shortened(odds, &allowed));
            if is_stuck || budget.spent() - before > worth {
                break;
            }
        }
        bits *= 2.0;
    }
    bounds.map(integers).ok_or_else(|| {
        let goal = limits.tail();
        Fault::OutOfReach(format!("the tail stays over {goal:e}; simulate instead").into())
    })
}

fn totals(tree: &Tree, bits: f64, budget: &mut Budget) -> Result<Odds, Fault> {
    let mut odds = walk::Walker::new(budget, bits).odds(&tree.root)?;
    let rounding = match tree.dialect {
        Dialect::Avrae => Unary::Trunc,
        _ => Unary::Floor,
    };
    let collapses = |(_, span): &Block| span.unary(rounding).point().is_some();
    if odds.outcomes.iter().any(|x| x.whole().is_none()) || odds.blocks().iter().any(collapses) {
        odds = arithmetic::unary(rounding, &odds, budget)?;
    }
    if !odds.is_open() {
        return Ok(odds);
    }
    // The tree's own bounds hold for a tail that was lost track of.
    let bounds = Survey::of(tree).value.unary(rounding);
    let blocks = odds.blocks().into_iter().map(|(ways, span)| {
        let span = span.unary(rounding);
        let high = span.high.into_iter().chain(bounds.high).min();
        (ways, Span::new(span.low.max(bounds.low), high))
    });
    Ok(odds.with_blocks(blocks.collect()))
}

/// The odds of the sum of a pool's dice, or of so many from one end.
pub(crate) fn kept_total(dice: &Pool, kept: Option<(End, usize)>) -> Result<Distribution, Fault> {
    let mut budget = Budget::new(&OddsLimits::default());
    let mut members = Vec::new();
    for set in &dice.sets {
        let odds = Rc::new(converted(set.odds(&mut budget)?, |&face| face.into()));
        members.extend(std::iter::repeat_n(odds, set.count.into()));
    }
    pool::kept_total(members, kept, &mut budget).map(integers)
}

/// Lists no more of an open end than keeps the tail under the `allowed` ways.
fn shortened(odds: Odds, allowed: &UBig) -> Odds {
    /// Longer numbers take more time to reduce than they took to find.
    const REDUCED_BITS: f64 = 4096.0;
    let tail = odds.tail_span().unwrap_or(Span::ANY);
    let (ways, mut rest) = (&odds.weights.ways, odds.weights.rest.clone());
    let mut keep = 0..ways.len();
    let falls = tail
        .low
        .is_none_or(|least| odds.outcomes.first().is_some_and(|&x| least < x));
    let rises = tail
        .high
        .is_none_or(|most| odds.outcomes.last().is_some_and(|&x| most > x));
    while keep.len() > 1 && (falls || rises) {
        let from_top = rises && (!falls || ways[keep.end - 1] <= ways[keep.start]);
        rest += &ways[if from_top { keep.end - 1 } else { keep.start }];
        if rest >= *allowed {
            break;
        }
        keep = if from_top {
            keep.start..keep.end - 1
        } else {
            keep.start + 1..keep.end
        };
    }
    let odds = odds.listing(keep);
    if odds.bits() > REDUCED_BITS {
        return odds;
    }
    odds.reduced()
}

/// The odds must be of whole numbers.
fn integers(odds: Odds) -> Distribution {
    converted(odds, |value| value.floor())
}

/// The same odds in another type. The conversion must keep the order of the outcomes.
fn converted<T, U>(odds: Distribution<T>, convert: impl Fn(&T) -> U) -> Distribution<U> {
    let stretch = |stretch: Stretch<T>| Stretch {
        ways: stretch.ways,
        least: stretch.least.as_ref().map(&convert),
        most: stretch.most.as_ref().map(&convert),
    };
    let beyond = odds.beyond.map(|beyond| {
        let stretches = beyond.stretches.into_iter().map(stretch);
        Beyond::new(stretches.collect(), beyond.moments)
    });
    Distribution {
        outcomes: odds.outcomes.iter().map(&convert).collect(),
        weights: odds.weights,
        beyond,
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/odds.md")]
struct Manual;
