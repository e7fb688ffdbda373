//! How far a pool's open-ended members are followed, and what is known of the rest.

use super::{
    hand::Tray,
    layers::Overflow,
    plan::{Check, Checks, Draw, Op, Origin, Plan, Scoring, clamp},
    total::extra_die,
    windows::window_of,
};
use crate::{
    Fault,
    exact::{
        grid::times,
        kernels::log2,
        limits::Budget,
        odds::Odds,
        reach::{Reach, float},
    },
    notation::{
        Ratio,
        tree::{Comparison, End, Explosion, Score},
    },
    weights::share,
};

/// A larger pool that is out of reach is refused at once, with no try at lower bounds.
const MOST_ROUNDED_DICE: f64 = 100.0;

/// What a plan and the plans merged into it hold.
#[derive(Default)]
struct Survey<'a> {
    dice: f64,
    totals: Vec<&'a Odds>,
    compounding: Vec<(&'a Draw, Explosion)>,
    checks: Vec<Check>,
    /// Whether some step asks if two members are equal, or follows their order.
    compares_members: bool,
    /// Whether some step can put a higher value in the place of a lower one.
    lifts: bool,
}

impl<'a> Survey<'a> {
    fn add(&mut self, plan: &'a Plan) {
        match &plan.origin {
            Origin::Dice { count, .. } => self.dice += *count as f64,
            Origin::Totals(totals) => self.totals.extend(totals.iter().map(|odds| &**odds)),
            Origin::Merged(parts) => parts.iter().for_each(|part| self.add(part)),
        }
        self.compares_members |= plan.ordered_steps() > 0;
        for op in &plan.ops {
            self.lifts |= matches!(op, Op::Reroll { .. } | Op::Clamp(End::Low, _));
            let mut test = |Checks(checks): &Checks| self.checks.extend(checks);
            match op {
                Op::Filter { checks, .. } => test(checks),
                Op::Union { choice, .. } => test(&choice.checks),
                Op::Reroll { draw, .. } => test(&draw.choice.checks),
                Op::Explode { draw, style } => {
                    test(&draw.choice.checks);
                    self.compounding
                        .extend(style.compounds().then_some((draw, *style)));
                }
                Op::Clamp(_, limit) => self.checks.push(Check::Is(Comparison::Equal, *limit)),
                Op::Unique(_) => self.compares_members = true,
                Op::Window(_) | Op::Sort(_) => {}
            }
        }
    }
}

impl<'a> Tray<'a> {
    /// A tray for this plan, whose `scoring` is `None` unless it adds up its members.
    pub(super) fn new(
        plan: &Plan,
        scoring: Option<&Scoring>,
        bits: f64,
        budget: &'a mut Budget,
    ) -> Result<Self, Fault> {
        let mut survey = Survey::default();
        survey.add(plan);
        let is_exact = budget.rounding().is_none();
        if !is_exact && survey.dice > MOST_ROUNDED_DICE {
            return Err(Fault::OutOfReach("the pool has too many dice".into()));
        }
        let counts = scoring.is_none_or(|it| it.scores.iter().any(|(score, _)| score.counts()));
        // A count looks at one compounded member at a time.
        let summed = if counts && !survey.compounding.is_empty() {
            1
        } else {
            plan.chains_kept(survey.dice as usize)
        };
        let reach = Reach {
            bits,
            dice: survey.dice.max(1.0),
            summed: summed.max(1) as f64,
            is_lifted: survey.lifts,
        };
        let mut tray = Self {
            budget,
            reach,
            horizon: None,
            laws: Vec::new(),
            longest_run: None,
            chains: Default::default(),
        };
        if let (Some(scoring), false, true) = (scoring, survey.compares_members, is_exact) {
            tray.horizon = tray.horizon_for(&survey, scoring)?;
        }
        Ok(tray)
    }

    fn horizon_for(
        &mut self,
        survey: &Survey<'_>,
        scoring: &Scoring,
    ) -> Result<Option<Ratio>, Fault> {
        let mut ends: Vec<Option<Ratio>> = Vec::new();
        let open = survey.totals.iter().filter_map(|odds| odds.tail_span());
        ends.extend(open.map(|tail| tail.low));
        for &(draw, style) in &survey.compounding {
            match self.compounded(draw, style) {
                Ok(extra) if !extra.span().is_natural() => return Ok(None),
                Ok(extra) => ends.extend(extra.tail_span().map(|tail| tail.low)),
                // It is a fault only if some member does explode.
                Err(Fault::Endless) => {}
                Err(fault) => return Err(fault),
            }
        }
        let Some(horizon) = ends.into_iter().min().flatten() else {
            return Ok(None);
        };
        let scored = horizon.plus(scoring.bonus)?;
        let is_settled = survey
            .checks
            .iter()
            .all(|check| check.is_settled_at(horizon))
            && scoring
                .scores
                .iter()
                .all(|&(score, check)| score != Score::Invert && check.is_settled_at(scored));
        let is_rare =
            |odds: &&Odds| odds.at_least(&horizon).to_f64() < (-self.reach.bits / 2.0).exp2();
        Ok((is_settled && survey.totals.iter().all(is_rare)).then_some(horizon))
    }

    /// Settles how far the one plain explosion among the first `shared` steps is followed, and bounds
    /// the total of a hand with more extra dice than that. There is such a bound if nothing is
    /// worth under 0, and the later steps can take away only so many of those dice.
    pub(super) fn overflow(
        &mut self,
        plan: &Plan,
        shared: usize,
        scoring: &Scoring,
    ) -> Result<Option<Overflow>, Fault> {
        /// A longer run is followed only if its ways have at most this many bits.
        const LONGEST_BITS: f64 = 1600.0;
        let (shared, local) = plan.ops.split_at(shared);
        let mut explosions = (0..shared.len()).filter(|&index| shared[index].is_endless());
        let (Some(index), None, None) =
            (explosions.next(), explosions.next(), self.budget.rounding())
        else {
            return Ok(None);
        };
        let (Op::Explode { draw, style }, true) = (&shared[index], plan.is_natural(scoring)) else {
            return Ok(None);
        };
        let [(go, going), (end, last)] = draw.choice.checks.split(&draw.die, self.budget)?;
        if go.is_zero() || end.is_zero() || draw.most.is_some() {
            return Ok(None);
        }
        let (mut going, mut last) = (extra_die(going, *style)?, extra_die(last, *style)?);
        let mut dropped: usize = 0;
        for op in &shared[index + 1..] {
            match op {
                Op::Window(cuts) if cuts.iter().all(|cut| !cut.keep) => {
                    dropped = cuts
                        .iter()
                        .fold(dropped, |sum, cut| sum.saturating_add(cut.count));
                }
                &Op::Clamp(end, limit) => {
                    [going, last] = [going, last].map(|it| it.map(|&x| clamp(x, end, limit)));
                }
                Op::Reroll { draw, .. }
                    if op.is_local() && !draw.choice.checks.touch(&going.outcomes) => {}
                Op::Sort(_) => {}
                _ => return Ok(None),
            }
        }
        let edge = going.outcomes[0];
        let worths = [&going, &last].map(|law| self.worth(law, local, scoring));
        let (going, last) = match worths {
            [Ok(going), Ok(last)] => (going, last),
            [Err(Fault::Endless), _] | [_, Err(Fault::Endless)] => return Ok(None),
            [Err(fault), _] | [_, Err(fault)] => return Err(fault),
        };
        let Some(&each) = going.min().filter(|&&least| least > Ratio::ZERO) else {
            return Ok(None);
        };

        let chance = share(&go, draw.die.total());
        let least = self.reach.dice * last.min().map_or(0.0, |&least| float(least));
        let kept = ((least + self.reach.rise(chance, &going, &last)) / float(each)).ceil();
        let likely = self.reach.explosions(self.reach.dice, chance);
        let run = kept + dropped as f64;
        if run > (3.0 * likely).max(LONGEST_BITS / log2(draw.die.total())) {
            return Ok(None);
        }
        self.longest_run = Some(run as usize);
        let cut = times(each, kept as usize + 1)?;
        Ok(Some(Overflow { cut, edge, each }))
    }
}

impl Op {
    /// Whether it can bring any number of new members.
    pub(super) fn is_endless(&self) -> bool {
        matches!(self, Self::Explode { style, .. } if !style.compounds() && *style != Explosion::Once)
    }
}

impl Plan {
    /// The most chains of explosions that the total can take in, of one for each die.
    fn chains_kept(&self, dice: usize) -> usize {
        let is_beside = |op: &Op| matches!(op, Op::Explode { style, .. } if !style.compounds());
        let ops = self.ops.iter().take_while(|op| !is_beside(op));
        ops.fold(dice, |kept, op| match op {
            Op::Window(cuts) => window_of(cuts, kept).kept,
            _ => kept,
        })
    }

    /// Whether it is sure that no member is worth under 0.
    fn is_natural(&self, scoring: &Scoring) -> bool {
        let Origin::Dice { die, .. } = &self.origin else {
            return false;
        };
        let least = die.outcomes[0];
        let is_natural = |op: &Op| match op {
            Op::Explode { style, .. } if style.penetrates() => least >= 1.into(),
            Op::Clamp(End::High, limit) => *limit >= Ratio::ZERO,
            Op::Reroll { draw, .. } => draw.most.is_none(),
            _ => true,
        };
        let mut scores = scoring.scores.iter();
        least >= Ratio::ZERO
            && self.ops.iter().all(is_natural)
            && self.ordered_steps() == 0
            && scores.all(|(score, _)| matches!(score, Score::Success | Score::CountedFailure))
    }
}
