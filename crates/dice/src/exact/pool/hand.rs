//! Pools as counts of members, which are left unseen for as long as no step needs their values.

use std::rc::Rc;

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::plan::Draw;
use crate::{
    Distribution, Fault,
    exact::{
        limits::{Budget, ENTRY_STEPS},
        odds::Odds,
        ranked::Window,
        reach::Reach,
        sweep::Kind,
    },
    notation::Ratio,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Member {
    Shown(Ratio),
    /// Independent of every other member, with the odds at this index of [`Tray::laws`].
    Unseen(usize),
    /// One of a group that is left of more unseen members, when so many were dropped at each end.
    /// Its members depend on one another, but not on any outside it.
    Ranked {
        law: usize,
        below: usize,
        above: usize,
    },
}

impl Member {
    /// The ranks that so many of this member have, among those that they were rolled with.
    pub fn window(self, kept: usize) -> Window {
        match self {
            Self::Ranked { below, above, .. } => Window { below, kept, above },
            _ => Window::all(kept),
        }
    }

    /// The member as it was before any were dropped.
    pub fn unranked(self) -> Self {
        match self {
            Self::Ranked { law, .. } => Self::Unseen(law),
            member => member,
        }
    }
}

/// How many there are of each member, in ascending order and never 0. Ranked groups stay apart.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Hand(Vec<(Member, usize)>);

impl Hand {
    pub fn of(member: Member, count: usize) -> Self {
        Self::default().with(member, count)
    }

    pub fn with(mut self, member: Member, count: usize) -> Self {
        let index = self.0.partition_point(|&group| group < (member, count));
        let is_ranked = member != member.unranked();
        let mut near = self
            .0
            .iter_mut()
            .take(index + 1)
            .skip(index.saturating_sub(1));
        match near.find(|group| group.0 == member) {
            Some((_, known)) if !is_ranked => *known = known.saturating_add(count),
            _ if count > 0 => self.0.insert(index, (member, count)),
            _ => {}
        }
        self
    }

    /// The hand with those of some like members that are in a window.
    pub fn within(self, member: Member, Window { below, kept, above }: Window) -> Self {
        match member.unranked() {
            Member::Unseen(law) if below + above > 0 => {
                self.with(Member::Ranked { law, below, above }, kept)
            }
            member => self.with(member, kept),
        }
    }

    pub fn joined(&self, other: &Self) -> Self {
        let groups = other.0.iter();
        groups.fold(self.clone(), |hand, &(member, count)| {
            hand.with(member, count)
        })
    }

    /// The hand less some of its shown members.
    pub fn without(&self, gone: &Self) -> Self {
        let groups = self.0.iter().map(|&(member, count)| {
            let gone = gone.0.iter().find(|group| group.0 == member);
            (member, count - gone.map_or(0, |group| group.1))
        });
        Self(groups.filter(|&(_, count)| count > 0).collect())
    }

    /// The hand less one whole group.
    pub fn without_group(&self, member: Member, count: usize) -> Self {
        let mut others = self.clone();
        if let Ok(index) = self.0.binary_search(&(member, count)) {
            others.0.remove(index);
        }
        others
    }

    pub fn members(&self) -> impl Iterator<Item = Member> {
        self.0.iter().map(|&(member, _)| member)
    }

    pub fn has_ranks(&self) -> bool {
        self.members().any(|member| member != member.unranked())
    }

    pub fn groups(&self) -> &[(Member, usize)] {
        &self.0
    }

    pub fn len(&self) -> usize {
        self.0
            .iter()
            .fold(0, |sum, &(_, count)| sum.saturating_add(count))
    }
}

/// The words that a hand of this many groups keeps on the heap.
pub(super) fn bulk(groups: usize) -> usize {
    5 * groups + 4
}

pub(super) type Hands = Distribution<Hand>;

/// What the hands of one pool share.
pub(super) struct Tray<'a> {
    pub budget: &'a mut Budget,
    pub reach: Reach,
    /// A member with this value stands for every value from it up. Nothing in the pool tells
    /// those apart but their sum, so an open-ended member can be ranked and counted exactly.
    pub horizon: Option<Ratio>,
    /// Each is closed by the horizon, or else simply lacks the ways of its tail.
    pub laws: Vec<Rc<Odds>>,
    /// How many extra dice of a plain explosion are followed, if that has been settled beforehand.
    pub longest_run: Option<usize>,
    /// What one member's explosion adds, for each step that has been asked.
    pub chains: FxHashMap<*const Draw, Rc<Odds>>,
}

impl AsMut<Budget> for Tray<'_> {
    fn as_mut(&mut self) -> &mut Budget {
        self.budget
    }
}

impl Tray<'_> {
    /// A member with these odds.
    pub fn member(&mut self, law: Odds) -> Result<Member, Fault> {
        self.budget
            .spend(20.0 * (self.laws.len() as f64 + law.size()))?;
        let law = self.closed(law);
        if let (&[value], false) = (&law.outcomes[..], law.is_open()) {
            return Ok(Member::Shown(value));
        }
        let index = self.laws.iter().position(|known| **known == law);
        Ok(Member::Unseen(index.unwrap_or_else(|| {
            self.laws.push(Rc::new(law));
            self.laws.len() - 1
        })))
    }

    pub fn law(&self, member: Member) -> Rc<Odds> {
        match member {
            Member::Shown(value) => Rc::new(Odds::certain(value)),
            Member::Unseen(law) | Member::Ranked { law, .. } => self.laws[law].clone(),
        }
    }

    /// The odds with everything from the horizon up moved onto it.
    pub fn closed(&self, mut law: Odds) -> Odds {
        if let Some(horizon) = self.horizon {
            let is_beyond = law.tail_least().is_some_and(|&least| least >= horizon);
            let tail = is_beyond.then(|| (horizon, law.weights.rest.clone()));
            let listed = law
                .entries()
                .map(|(&x, ways)| (x.min(horizon), ways.clone()));
            law = Odds::from_ways(listed.chain(tail).collect(), law.total().clone());
        }
        law.beyond = None;
        law.reduced()
    }

    /// Every value that any of these members can have, in ascending order.
    pub fn faces(&mut self, members: impl Iterator<Item = Member>) -> Result<Vec<Ratio>, Fault> {
        let mut faces = Vec::new();
        for member in members {
            let law = self.law(member);
            self.budget.spend(30.0 * law.size())?;
            faces.extend_from_slice(&law.outcomes);
        }
        faces.sort_unstable();
        faces.dedup();
        Ok(faces)
    }

    /// A hand with no ranked members as a sweep over these faces sees it, and its ways in all.
    pub fn kinds(&mut self, hand: &Hand, faces: &[Ratio]) -> Result<(Vec<Kind>, UBig), Fault> {
        let groups = hand.groups().iter();
        let laws: Vec<_> = groups
            .map(|&(member, count)| (self.law(member), count))
            .collect();
        let bits = laws.iter().map(|(law, count)| law.bits() * *count as f64);
        self.budget.tabulate(4.0, bits.sum())?;
        self.budget
            .tabulate((faces.len() * laws.len()) as f64, 1.0)?;
        let kind = |(law, count): &(Rc<Odds>, usize)| {
            let found = faces.iter().map(|face| law.outcomes.binary_search(face));
            let ways = found.map(|found| found.map_or(UBig::ZERO, |i| law.weights.ways[i].clone()));
            Kind {
                pool: 0,
                count: *count,
                ways: ways.collect(),
            }
        };
        let total = laws.iter().map(|(law, count)| law.total().pow(*count));
        Ok((laws.iter().map(kind).collect(), total.product()))
    }

    /// The odds of what `next` gives for each outcome. Each outcome keeps about `bulk` words.
    pub fn each<T, U: Ord>(
        &mut self,
        odds: &Distribution<T>,
        bulk: usize,
        mut next: impl FnMut(&mut Self, &T) -> Result<Distribution<U>, Fault>,
    ) -> Result<Distribution<U>, Fault> {
        let outcome_steps = 6.0 * ENTRY_STEPS + 10.0 * bulk as f64;
        self.budget.foresee(2.0 * odds.size() * outcome_steps)?;
        let (mut parts, mut held) = (Vec::new(), 0.0);
        for (outcome, ways) in odds.entries() {
            let part = next(self, outcome)?;
            held += part.size() + 1.0;
            self.budget.spend((part.size() + 1.0) * outcome_steps)?;
            self.budget
                .hold(held, odds.bits() + part.bits() + 64.0 * bulk as f64)?;
            parts.push((ways.clone(), part));
        }
        Distribution::mixed_within(parts, odds.total(), self.budget)?.rounded_within(self.budget)
    }
}

/// The [`bulk`] of the largest of some hands.
pub(super) fn bulk_of(hands: &Hands) -> usize {
    let groups = hands.outcomes.iter().map(|hand| hand.groups().len());
    bulk(groups.max().unwrap_or(0))
}
