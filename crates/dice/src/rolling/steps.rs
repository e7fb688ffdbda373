//! What each modifier does to a pool. New dice join the end of it, in the order rolled.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::{
    evaluator::{Evaluator, HELD, Open, Rolled},
    member::Member,
};
use crate::{
    Fault,
    notation::{
        Ratio,
        faces::Check,
        tree::{End, Explosion, Node, Pick, Step, Test},
    },
};

type Checks = SmallVec<[Check; 4]>;

/// The rerolls that each extra die of an explosion goes through.
#[derive(Default)]
pub(super) struct Rerolls {
    checks: Checks,
    once: bool,
}

/// What a step does with the members that it picks.
#[derive(Clone, Copy)]
enum Renewal<'a> {
    Reroll,
    Explode(Explosion, &'a Rerolls),
}

impl<const RECORD: bool> Evaluator<'_, RECORD> {
    pub(super) fn step(&mut self, open: Open<'_>, step: &Step) -> Rolled<()> {
        match step {
            Step::Keep(picks) => self.discard(open, picks, false),
            Step::Drop(picks) => self.discard(open, picks, true),
            Step::Reroll {
                picks,
                once,
                most,
                lasting,
            } => self.reroll(open, picks, *once, *most, *lasting),
            Step::Explode { picks, style, most } => self.explode(open, picks, *style, *most),
            Step::AtLeast(least) => self.clamp(open, least, Ord::max),
            Step::AtMost(most) => self.clamp(open, most, Ord::min),
            Step::Unique => self.unique(open),
            Step::Sort(end) => {
                self.look_over(open)?
                    .sort_by(|a, b| from_end(*end, a.value, b.value));
                Ok(())
            }
            Step::Mark(end, test) => self.mark(open, *end, test),
        }
    }

    /// Marks the members that the picks select, and gives the tests among those.
    fn pick(&mut self, open: Open<'_>, picks: &[Pick]) -> Rolled<Checks> {
        let mut checks = Checks::new();
        for pick in picks {
            match pick {
                Pick::Rank(end, count) => {
                    let count = self.value(count)?.count()?;
                    pick_by_rank(self.look_over(open)?, *end, count);
                }
                Pick::Passing(test) => {
                    let check = self.check(open, test)?;
                    mark_passing(self.look_over(open)?, check, Member::PICKED);
                    checks.push(check);
                }
            }
        }
        Ok(checks)
    }

    /// Drops the members in play that are picked, or those that are not.
    fn discard(&mut self, open: Open<'_>, picks: &[Pick], picked: bool) -> Rolled<()> {
        self.pick(open, picks)?;
        for member in &mut self.members[open.base..] {
            if member.take_pick() == picked && member.in_play() {
                member.marks |= Member::DROPPED;
            }
        }
        Ok(())
    }

    fn reroll(
        &mut self,
        open: Open<'_>,
        picks: &[Pick],
        once: bool,
        most: Option<u32>,
        lasting: bool,
    ) -> Rolled<()> {
        let checks = self.pick(open, picks)?;
        let again = if once { &[] } else { &checks[..] };
        self.refuse_endless(open, again, most)?;
        self.renew(open, Renewal::Reroll, again, most)?;
        self.lasting = lasting.then_some(Rerolls { checks, once });
        Ok(())
    }

    fn explode(
        &mut self,
        open: Open<'_>,
        picks: &[Pick],
        style: Explosion,
        most: Option<u32>,
    ) -> Rolled<()> {
        let rerolls = self.lasting.take().unwrap_or_default();
        let checks = self.pick(open, picks)?;
        let again = if style == Explosion::Once {
            &[]
        } else {
            &checks[..]
        };
        let never_stand = if rerolls.once {
            &[]
        } else {
            &rerolls.checks[..]
        };
        let go_on: Checks = again.iter().chain(never_stand).copied().collect();
        self.refuse_endless(open, &go_on, most)?;
        self.renew(open, Renewal::Explode(style, &rerolls), again, most)
    }

    /// Fails if a picked member would begin a chain in which every face passes one of the checks.
    fn refuse_endless(
        &self,
        open: Open<'_>,
        checks: &[Check],
        most: Option<u32>,
    ) -> Result<(), Fault> {
        let picked = |member: &Member| member.has(Member::PICKED);
        if most.is_none()
            && self.members[open.base..].iter().any(picked)
            && open.faces()?.all_pass(checks)
        {
            return Err(Fault::Endless);
        }
        Ok(())
    }

    /// Rolls a chain of new dice for each picked member, and at `most` so many dice in all.
    fn renew(
        &mut self,
        open: Open<'_>,
        renewal: Renewal<'_>,
        checks: &[Check],
        most: Option<u32>,
    ) -> Rolled<()> {
        let mut left = most.map_or(u64::MAX, u64::from);
        for index in open.base..self.members.len() {
            if self.members[index].take_pick() && left > 0 {
                self.chain_from(open, index, renewal, checks, &mut left)?;
            }
        }
        Ok(())
    }

    /// Rolls new dice for one member, for as long as they pass a check and some are `left`.
    fn chain_from(
        &mut self,
        open: Open<'_>,
        index: usize,
        renewal: Renewal<'_>,
        checks: &[Check],
        left: &mut u64,
    ) -> Rolled<()> {
        let mark = match renewal {
            Renewal::Reroll => Member::REROLLED,
            Renewal::Explode(..) => Member::EXPLODED,
        };
        self.members[index].marks |= mark;
        loop {
            let mut die = match renewal {
                Renewal::Reroll => self.extra(open)?,
                Renewal::Explode(_, rerolls) => self.standing_extra(open, rerolls)?,
            };
            *left -= 1;
            let again = *left > 0 && passes_any(checks, die.value);
            if again {
                die.marks |= mark;
            }
            if let Renewal::Explode(style, _) = renewal {
                if style.penetrates() {
                    die.value = die.value.minus(1.into())?;
                }
                if style.compounds() {
                    let first = &mut self.members[index];
                    first.value = first.value.plus(die.value)?;
                    die.marks |= Member::COMPOUNDED;
                }
            }
            self.hold(die);
            if !again {
                return Ok(());
            }
        }
    }

    /// Rolls an extra die, and gives the one that stands after these rerolls.
    fn standing_extra(&mut self, open: Open<'_>, rerolls: &Rerolls) -> Rolled<Member> {
        let mut die = self.extra(open)?;
        while passes_any(&rerolls.checks, die.value) {
            die.marks |= Member::REROLLED;
            self.hold(die);
            die = self.extra(open)?;
            if rerolls.once {
                break;
            }
        }
        Ok(die)
    }

    /// Adds a new die to the pool, unless it is out of play and no record wants it.
    fn hold(&mut self, die: Member) {
        if RECORD || die.in_play() {
            self.members.push(die);
        }
    }

    fn clamp(
        &mut self,
        open: Open<'_>,
        limit: &Node,
        clamp: fn(Ratio, Ratio) -> Ratio,
    ) -> Rolled<()> {
        let limit = self.value(limit)?;
        for member in self
            .look_over(open)?
            .iter_mut()
            .filter(|member| member.in_play())
        {
            member.value = clamp(member.value, limit);
        }
        Ok(())
    }

    fn mark(&mut self, open: Open<'_>, end: End, test: &Test) -> Rolled<()> {
        let check = self.check(open, test)?;
        let mark = if end == End::High {
            Member::CRITICAL
        } else {
            Member::FUMBLE
        };
        mark_passing(self.look_over(open)?, check, mark);
        Ok(())
    }

    fn unique(&mut self, open: Open<'_>) -> Rolled<()> {
        let in_play = self
            .look_over(open)?
            .iter()
            .filter(|member| member.in_play())
            .count();
        if in_play as i64 > open.faces()?.different() {
            return Err(Fault::Endless.into());
        }
        let mut seen = Seen::default();
        for index in open.base..self.members.len() {
            let member = &mut self.members[index];
            if !member.in_play() || seen.insert(member.value) {
                continue;
            }
            member.marks |= Member::REROLLED;
            let mut die = self.extra(open)?;
            while !seen.insert(die.value) {
                die.marks |= Member::REROLLED;
                self.hold(die);
                die = self.extra(open)?;
            }
            self.hold(die);
        }
        Ok(())
    }
}

/// A set of values that needs the heap only when it is large.
#[derive(Default)]
struct Seen {
    first: SmallVec<[Ratio; HELD]>,
    more: BTreeSet<Ratio>,
}

impl Seen {
    /// Adds a value, and says whether it is new.
    fn insert(&mut self, value: Ratio) -> bool {
        if self.first.contains(&value) {
            return false;
        }
        if self.first.len() == HELD {
            return self.more.insert(value);
        }
        self.first.push(value);
        true
    }
}

fn passes_any(checks: &[Check], value: Ratio) -> bool {
    checks.iter().any(|check| check.passes(value))
}

fn from_end(end: End, a: Ratio, b: Ratio) -> std::cmp::Ordering {
    match end {
        End::Low => a.cmp(&b),
        End::High => b.cmp(&a),
    }
}

fn mark_passing(members: &mut [Member], check: Check, mark: u16) {
    for member in members {
        member.marks |= mark * u16::from(member.in_play() && check.passes(member.value));
    }
}

fn pick_by_rank(members: &mut [Member], end: End, count: u64) {
    let mut order: SmallVec<[usize; HELD]> = (0..members.len())
        .filter(|&index| members[index].in_play())
        .collect();
    if count < order.len() as u64 {
        order.select_nth_unstable_by(count as usize, |&a, &b| {
            from_end(end, members[a].value, members[b].value).then(a.cmp(&b))
        });
        order.truncate(count as usize);
    }
    for index in order {
        members[index].marks |= Member::PICKED;
    }
}
