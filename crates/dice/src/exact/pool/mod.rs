//! The odds of a pool, by the cheapest method that fits its steps.
//!
//! The local steps at its end act on each member apart, so they only change what one member is
//! worth. The steps before them run on hands, which are counts of members.

mod capped;
mod distinct;
mod draws;
mod families;
mod hand;
mod horizon;
mod kept;
mod layers;
mod order;
mod plan;
mod ranks;
mod runs;
mod sets;
mod steps;
mod total;
mod windows;
mod worths;

use std::rc::Rc;

use dashu_int::UBig;

use super::{
    arithmetic::{add, unary},
    limits::{Budget, ENTRY_STEPS},
    odds::{Odds, Parts},
    ranked::Window,
    sum::is_fair,
    walk::Walker,
};
use crate::{
    Fault,
    distribution::Moments,
    notation::{
        Ratio, Span,
        tree::{End, Explosion, Node, Operator, Pool, Reading, Source, Unary},
    },
};
use hand::{Hand, Hands, Tray};
use plan::{Cut, Inputs, Op, Origin, Plan, Scoring, Values};
use ranks::Rule;

pub(super) fn odds(walker: &mut Walker<'_>, pool: &Pool) -> Result<Odds, Fault> {
    let mut inputs = Inputs::default();
    inputs.gather(pool);
    let mut values = Values::default();
    for node in inputs.totals {
        values.totals.insert(node, Rc::new(walker.odds(node)?));
    }
    let mut arguments = Vec::new();
    for node in inputs.arguments {
        arguments.push((node, walker.odds(node)?));
    }
    over_arguments(pool, &arguments, values, walker.bits, walker.budget)
}

/// The sum of these independent members, or of so many from one end.
pub(super) fn kept_total(
    members: Vec<Rc<Odds>>,
    kept: Option<(End, usize)>,
    budget: &mut Budget,
) -> Result<Odds, Fault> {
    let keep = true;
    let window = kept.map(|(end, count)| Op::Window(vec![Cut { keep, end, count }]));
    let plan = Plan {
        origin: Origin::Totals(members),
        ops: window.into_iter().collect(),
    };
    total(plan, &Scoring::default(), 0.0, budget)
}

/// The mixture over every value of the pool's arguments.
fn over_arguments(
    pool: &Pool,
    arguments: &[(&Node, Odds)],
    mut values: Values,
    bits: f64,
    budget: &mut Budget,
) -> Result<Odds, Fault> {
    let cases: f64 = arguments.iter().map(|(_, odds)| odds.size()).product();
    budget.foresee(cases * 20.0 * ENTRY_STEPS)?;
    let mut parts = Parts::default();
    for case in 0..cases as u64 {
        let (mut rest, mut ways) = (case, UBig::ONE);
        for (node, odds) in arguments {
            let index = (rest % odds.outcomes.len() as u64) as usize;
            rest /= odds.outcomes.len() as u64;
            values.arguments.insert(*node, odds.outcomes[index]);
            ways *= &odds.weights.ways[index];
        }
        let before = budget.spent();
        let part = read(pool, &values, bits, budget)?;
        // Neighbouring arguments cost about the same, so this case tells of those to come.
        budget.foresee((budget.spent() - before) * (cases - case as f64 - 1.0) / 4.0)?;
        parts.push(&ways, part, budget)?;
    }
    if let ([(node, count)], Source::Dice { count: own, .. }) = (arguments, &pool.source)
        && count.is_open()
        && !pool.signed
        && std::ptr::eq(*node, own)
    {
        values.arguments.insert(*node, 1.into());
        if values.plan(pool, budget)?.is_local() && is_additive(&pool.reading) {
            let tail = uncounted(count, &read(pool, &values, bits, budget)?);
            parts.push(&count.weights.rest, tail, budget)?;
        }
    }
    let total = arguments.iter().map(|(_, odds)| odds.total()).product();
    parts.mix(&total, budget)
}

/// What is known of a sum of like rolls when their number is in the tail of `count`.
fn uncounted(count: &Odds, each: &Odds) -> Odds {
    let span = count.tail_span().unwrap_or(Span::ANY);
    Odds::within(span.apply(Operator::Multiply, each.span())).with_moments(|| {
        let (count, each) = (count.tail_moments()?, each.whole_moments()?);
        let variance = &count.mean * each.variance() + count.variance() * &each.mean * &each.mean;
        Some(Moments::new(count.mean * each.mean, variance))
    })
}

fn is_additive(reading: &Reading) -> bool {
    matches!(reading, Reading::Sum | Reading::Scores(_))
}

fn read(pool: &Pool, values: &Values, bits: f64, budget: &mut Budget) -> Result<Odds, Fault> {
    let plan = values.plan(pool, budget)?;
    let bonus = match &pool.source {
        Source::Merged { bonus, .. } => bonus.as_ref().map(|node| values.of(node)),
        _ => None,
    };
    let (each, once) = match pool.reading {
        Reading::Scores(_) => (bonus, None),
        _ => (None, bonus),
    };
    let odds = if is_additive(&pool.reading) {
        let scoring = Scoring {
            scores: values.scores(&pool.reading, &plan),
            bonus: each.unwrap_or(Ratio::ZERO),
        };
        total(plan, &scoring, bits, budget)?
    } else {
        let mut tray = Tray::new(&plan, None, bits, budget)?;
        let hands = tray.hands(&plan, plan.ops.len())?;
        let hands = tray.unranked(hands, |_| true)?;
        let odds = tray.over_hands(&hands, |tray, hand| match pool.reading {
            Reading::Matches => tray.matches(hand),
            _ => tray.straight(hand),
        })?;
        odds.with_tail(Span::at_least(Ratio::ZERO))
    };
    if let Source::Dice { count, .. } = &pool.source
        && let (_, true) = pool.dice_for(values.of(count))?
    {
        return unary(Unary::Negate, &odds, budget);
    }
    match once {
        Some(bonus) => add(&odds, &Odds::certain(bonus), budget),
        None => Ok(odds),
    }
}

/// The total worth of the members that a plan leaves in play.
fn total(mut plan: Plan, scoring: &Scoring, bits: f64, budget: &mut Budget) -> Result<Odds, Fault> {
    if let (Origin::Merged(parts), true) = (&mut plan.origin, plan.ops.iter().all(Op::is_certain)) {
        let mut sum = Odds::certain(Ratio::ZERO);
        for mut part in std::mem::take(parts) {
            part.ops.extend_from_slice(&plan.ops);
            sum = add(&sum, &total(part, scoring, bits, budget)?, budget)?;
        }
        return Ok(sum);
    }
    if let Origin::Dice { count, .. } = plan.origin {
        // A keep of all the members does nothing.
        let mut size = Some(count);
        plan.ops.retain(|op| {
            let before = size;
            size = size.and_then(|size| op.size_after(size));
            !(matches!(op, Op::Window(_)) && size.is_some() && size == before)
        });
    }
    while let Some(Op::Sort(_)) = plan.ops.last() {
        plan.ops.pop();
    }
    // A plain sum cannot tell whether extra dice were added to a member or set beside it.
    if let Some(Op::Explode { style, .. }) = plan.ops.last_mut()
        && style.compounds()
        && scoring.scores.is_empty()
    {
        *style = if style.penetrates() {
            Explosion::Penetrating
        } else {
            Explosion::Plain
        };
    }
    Tray::new(&plan, Some(scoring), bits, budget)?.plan_total(&plan, scoring)
}

impl Plan {
    fn is_local(&self) -> bool {
        self.ops.iter().all(Op::is_local)
    }
}

impl Op {
    /// How many members it leaves of so many, if that is the same in every roll.
    fn size_after(&self, size: usize) -> Option<usize> {
        match self {
            Self::Window(cuts) => Some(windows::window_of(cuts, size).kept),
            Self::Explode { style, .. } if !style.compounds() => None,
            Self::Filter { .. } | Self::Union { .. } => None,
            _ => Some(size),
        }
    }
}

impl Tray<'_> {
    fn plan_total(&mut self, plan: &Plan, scoring: &Scoring) -> Result<Odds, Fault> {
        let shared = plan.ops.iter().rposition(|op| !op.is_local());
        let (shared, local) = plan.ops.split_at(shared.map_or(0, |last| last + 1));
        let is_certain = local.iter().all(Op::is_certain);
        let ranking = shared.last();
        let ranking = ranking.filter(|op| matches!(op, Op::Window(_) | Op::Union { .. }));
        let before = &shared[..shared.len() - usize::from(ranking.is_some())];

        if let (Origin::Dice { count, die }, [Op::Unique(_)]) = (&plan.origin, before)
            && is_certain
            && is_fair(die)
        {
            let rule = ranking.map_or(Rule::window(Window::all(*count)), |op| Rule::of(op, *count));
            return self.distinct_total((*count, die), &rule, local, scoring);
        }
        if let Some(bits) = self.budget.rounding()
            && plan.ops.iter().any(|op| matches!(op, Op::Explode { .. }))
        {
            match self.spectral_total(plan, (shared, local), scoring, bits as u32) {
                Ok(None) | Err(Fault::OutOfReach(_)) => {}
                Ok(Some(total)) => return Ok(total),
                Err(fault) => return Err(fault),
            }
            if let Some(total) = self.total_with_runs_apart(plan, (shared, local), scoring)? {
                return Ok(total);
            }
        }
        let overflow = self.overflow(plan, shared.len(), scoring)?;
        let hands = self.hands(plan, before.len())?;
        if ranking.is_some() || hands.outcomes.iter().any(Hand::has_ranks) {
            let overflow = if hands.is_open() { overflow } else { None };
            return self.kept_total(&hands, ranking, (local, scoring), overflow);
        }
        let mut known = total::GroupTotals::default();
        self.over_hands(&hands, |tray, hand| {
            tray.hand_total(hand, local, scoring, &mut known)
        })
    }

    /// The mixture of a reading over hands.
    fn over_hands(
        &mut self,
        hands: &Hands,
        mut read: impl FnMut(&mut Self, &Hand) -> Result<Odds, Fault>,
    ) -> Result<Odds, Fault> {
        self.budget.foresee(hands.size() * 10.0 * ENTRY_STEPS)?;
        let mut parts = Parts::default();
        for (hand, ways) in hands.entries() {
            self.budget
                .spend(5.0 * ENTRY_STEPS * (hand.groups().len() + 1) as f64)?;
            parts.push(ways, read(self, hand)?, self.budget)?;
        }
        parts.mix(hands.total(), self.budget)
    }
}
