//! Exploding and then dropping, when the drop cannot reach the dice that go on with a chain. They are
//! then a plain sum, however many there are, and only the others are ranked.

use dashu_int::UBig;

use super::{
    hand::{Hand, Hands, Tray, bulk, bulk_of},
    plan::{Cut, Op, Plan, Scoring},
    total::extra_die,
};
use crate::{
    Fault,
    exact::{arithmetic::add, chain::chain, odds::Odds, sum::repeated},
    notation::{Ratio, tree::End},
};

impl Tray<'_> {
    /// The total after `shared` steps that end in such an explosion and such a drop.
    pub fn total_with_runs_apart(
        &mut self,
        plan: &Plan,
        (shared, local): (&[Op], &[Op]),
        scoring: &Scoring,
    ) -> Result<Option<Odds>, Fault> {
        let [
            before @ ..,
            op @ Op::Explode { draw, style },
            window @ Op::Window(cuts),
        ] = shared
        else {
            return Ok(None);
        };
        let &[Cut { keep, end, count }] = &cuts[..] else {
            return Ok(None);
        };
        let [(go, going), (ending, last)] = draw.choice.checks.split(&draw.die, self.budget)?;
        let (going, last) = (extra_die(going, *style)?, extra_die(last, *style)?);
        let is_simple = op.is_endless() && op.is_local() && plan.ordered_steps() == 0;
        if keep || !is_simple || go.is_zero() || ending.is_zero() {
            return Ok(None);
        }
        let (reached, last) = (self.member(going.clone())?, self.member(last)?);
        let (least, most) = self.range_of(reached);
        let shields = |tray: &Self, member| match end {
            End::Low => tray.range_of(member).1 <= least,
            End::High => tray.range_of(member).0 >= most,
        };
        if !shields(self, last) {
            return Ok(None);
        }

        let hands = self.hands(plan, before.len())?;
        let hands = self.separated(hands, &draw.choice.checks)?;
        let ended = self.each(&hands, bulk_of(&hands) + bulk(2), |tray, hand| {
            Ok(tray.select(hand, &draw.choice)?.map(|(chosen, others)| {
                (chosen.len(), chosen.joined(others).with(last, chosen.len()))
            }))
        })?;
        let is_out_of_reach = |(chains, hand): &(usize, Hand)| {
            let shielding = hand.groups().iter().filter(|it| shields(self, it.0));
            *chains == 0 || shielding.map(|it| it.1).sum::<usize>() >= count
        };
        if !ended.outcomes.iter().all(is_out_of_reach) {
            return Ok(None);
        }

        let (going, none) = (
            self.worth(&going, local, scoring)?,
            Odds::certain(Ratio::ZERO),
        );
        let run = chain(
            (&go, draw.die.total()),
            &going,
            &none,
            self.reach,
            self.budget,
        )?;
        let (entries, mut parts) = (ended.entries().collect::<Vec<_>>(), Vec::new());
        for alike in entries.chunk_by(|(a, _), (b, _)| a.0 == b.0) {
            let share: UBig = alike.iter().map(|(_, ways)| *ways).sum();
            let hands = alike
                .iter()
                .map(|&((_, hand), ways)| (hand.clone(), ways.clone()));
            let hands = Hands::from_ways(hands.collect(), share.clone());
            let ranked = self.kept_total(&hands, Some(window), (local, scoring), None)?;
            let runs = repeated(&run, alike[0].0.0, self.budget)?;
            parts.push((share, add(&ranked, &runs, self.budget)?));
        }
        Odds::mix(parts, ended.total(), self.budget).map(Some)
    }
}
