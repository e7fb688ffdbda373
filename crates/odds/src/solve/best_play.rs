//! Finding the best choice at every node, in either kind of number.
//!
//! In a loop, policy iteration starts from play that gets out, and changes a choice only for a
//! strictly better one. Stalling never is, so every policy on the way ends the game, unless going
//! round the loop is itself a gain. With two sides, theirs answers fully before ours changes
//! (Hoffman and Karp), since changing both at once can cycle.
//!
//! Where endless play is allowed, a side that has no better choice left looks for nodes among which
//! it can stay for ever, and does so if 0 is better than what it has.

use std::cmp::Ordering;

use super::{
    cells::Cells,
    components::{Component, Components},
    equations::Failure,
    graph::{Graph, Mover},
    loops::{Loop, Sources},
};
use crate::{Limit, OddsError, number::Field, progress::Meter};

/// Most loops settle within a few dozen rounds, but a change creeps along a corridor. A tentative
/// solution is given up after this many, once the loop has had its share of the limit on work.
const SLOW_ROUNDS: u64 = 100;
/// Each round through one node of the loop counts as this much work towards that share.
const WORK_FOR_A_VISIT: u64 = 10_000;

/// Each node's value, in one kind of number. Those of the endings are there from the start.
pub(super) trait Values {
    /// Its default is 0.
    type Worth: Default;
    /// The numbers of a loop's equations.
    type Field: Field;

    /// A choice's value, from the values of where it leads.
    fn worth(&mut self, choice: usize, meter: &mut Meter<'_>) -> Result<Self::Worth, OddsError>;

    /// The value of repeating a choice until it leads away from its node, whose value is still 0.
    /// `staying` is the place among its edges of the one that leads back, and there must be another.
    fn worth_repeated(
        &mut self,
        choice: usize,
        staying: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Self::Worth, OddsError>;

    /// Whether a choice is expected to add nothing to the goal.
    fn is_free(&self, choice: usize) -> bool;

    /// Compares two values, as equal if the difference could be rounding.
    fn compare(&self, a: &Self::Worth, b: &Self::Worth) -> Ordering;

    fn get(&self, node: usize) -> Self::Worth;

    fn set(
        &mut self,
        node: usize,
        worth: Self::Worth,
        meter: &mut Meter<'_>,
    ) -> Result<(), OddsError>;

    /// Gives the nodes of a loop their values under a policy. A failure names a place in the loop.
    fn evaluate(
        &mut self,
        within: &Loop<'_>,
        policy: &Cells<u32>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Failure>;

    /// Is called when a loop has its final values.
    fn leave(&mut self) {}
}

/// Which way each side wants the value to go.
#[derive(Clone, Copy)]
pub(super) struct Aims {
    pub ours: Ordering,
    pub theirs: Ordering,
}

impl Aims {
    fn of(self, mover: Mover) -> Ordering {
        match mover {
            Mover::Them => self.theirs,
            _ => self.ours,
        }
    }
}

/// A choice for each node, and for each choice whether it is as good as that one.
pub(super) struct BestPlay<'g> {
    pub graph: &'g Graph,
    aims: Aims,
    pub policy: Cells<u32>,
    pub best: Cells<bool>,
    /// Whether the policy has been found once, and so is sound to start from.
    pub is_proposed: bool,
    /// Where endless play is allowed, the nodes from which the policy reaches no ending.
    doomed: Option<Cells<bool>>,
}

impl<'g> BestPlay<'g> {
    pub fn new(graph: &'g Graph, aims: Aims, may_stall: bool) -> Self {
        Self {
            graph,
            aims,
            policy: graph.first_choices().iter().copied().collect(),
            best: Cells::filled(true, graph.lottery_of.len()),
            is_proposed: false,
            doomed: may_stall.then(|| Cells::filled(false, graph.len())),
        }
    }
}

/// One thread's search for best play.
pub(super) struct Search<'a, V> {
    play: &'a BestPlay<'a>,
    graph: &'a Graph,
    pub values: V,
    sources: Sources,
}

impl<'a, V: Values> Search<'a, V> {
    pub fn new(play: &'a BestPlay<'a>, values: V) -> Self {
        Self {
            graph: play.graph,
            sources: Sources::default(),
            play,
            values,
        }
    }

    pub fn solve_all(
        &mut self,
        components: &Components,
        meter: &mut Meter<'_>,
    ) -> Result<(), Failure> {
        components
            .iter()
            .try_for_each(|component| self.solve(component, meter))
    }

    /// Solves a component, once all that it leads to have been solved.
    #[inline]
    pub fn solve(
        &mut self,
        component: Component<'_>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Failure> {
        meter.progress.done += component.nodes.len() as u64;
        if let &[node] = component.nodes {
            return self.settle(node as usize, meter);
        }
        let mut within = Loop::new(self.graph, component);
        let bytes = within.bytes::<V::Field>();
        meter.hold(bytes)?;
        self.iterate(&mut within, meter)?;
        self.values.leave();
        meter.held -= bytes as u64;
        Ok(())
    }

    /// Solves a node that is in no loop with another.
    fn settle(&mut self, node: usize, meter: &mut Meter<'_>) -> Result<(), Failure> {
        let (graph, play) = (self.graph, self.play);
        let (choices, aim) = (graph.choices(node), play.aims.of(graph.movers[node]));
        if choices.is_empty() {
            return Ok(());
        }
        let (mut found, mut can_stall) = (None::<(usize, V::Worth)>, false);
        for choice in choices.clone() {
            let targets = graph.targets(choice);
            let worth = match targets.iter().position(|&to| to as usize == node) {
                None => self.values.worth(choice, meter)?,
                Some(staying) if targets.len() > 1 => {
                    self.values.worth_repeated(choice, staying, meter)?
                }
                Some(_) => {
                    can_stall = true;
                    if play.doomed.is_none() || !self.values.is_free(choice) {
                        continue;
                    }
                    V::Worth::default()
                }
            };
            let order = found
                .as_ref()
                .map_or(aim, |(_, best)| self.values.compare(&worth, best));
            play.best.set(choice, order != aim.reverse());
            if order == aim
                && let Some((beaten, _)) = found.replace((choice, worth))
            {
                (beaten..choice).for_each(|earlier| play.best.set(earlier, false));
            }
        }
        let (mut chosen, value) = found.ok_or(Failure::Trapped(node))?;
        if can_stall {
            self.weigh_stalls(node, aim, meter)?;
        }
        if let Some(doomed) = &play.doomed {
            doomed.set(node, true);
            let ends = |choice: usize| {
                graph
                    .targets(choice)
                    .iter()
                    .any(|&to| !doomed.get(to as usize))
            };
            let first = choices
                .clone()
                .find(|&choice| play.best.get(choice) && ends(choice));
            doomed.set(node, first.is_none());
            chosen = first.unwrap_or(chosen);
        }
        play.policy.set(node, chosen as u32);
        Ok(self.values.set(node, value, meter)?)
    }

    /// Marks which of the choices that surely stay at a node lose nothing, and fails if one gains.
    fn weigh_stalls(
        &mut self,
        node: usize,
        aim: Ordering,
        meter: &mut Meter<'_>,
    ) -> Result<(), Failure> {
        let graph = self.graph;
        for stall in graph
            .choices(node)
            .filter(|&c| graph.targets(c) == [node as u32])
        {
            let gain = self.values.worth(stall, meter)?;
            let order = self.values.compare(&gain, &V::Worth::default());
            if order == aim {
                return Err(Failure::Unbounded(node));
            }
            self.play.best.set(stall, order == Ordering::Equal);
        }
        Ok(())
    }

    /// Solves a loop.
    #[inline(never)]
    fn iterate(&mut self, within: &mut Loop<'_>, meter: &mut Meter<'_>) -> Result<(), Failure> {
        let (graph, play) = (self.graph, self.play);
        let choosing = within
            .iter()
            .any(|node| graph.movers[node] != Mover::Nobody);
        if choosing || play.doomed.is_some() {
            self.sources.find(within);
        }
        let mut can_stall = false;
        if let Some(doomed) = &play.doomed {
            let stays =
                |node, inside: &[bool]| graph.choices(node).any(|c| self.stalls(within, c, inside));
            can_stall = within.largest_set(&stays, meter)?.contains(&true);
            let is_free = |node| {
                graph
                    .choices(node)
                    .all(|choice| self.values.is_free(choice))
            };
            if within.component.is_closed && within.iter().all(is_free) {
                within.iter().for_each(|node| doomed.set(node, true));
                return Ok(());
            }
        }
        if choosing && !play.is_proposed {
            self.sources
                .head_out(within, |_| true, &play.policy)
                .map_err(Failure::Trapped)?;
        }
        let mut improved = false;
        for round in 0_u64.. {
            let (visits, work) = (round * within.len() as u64, meter.limits.work);
            if meter.is_tentative && round > SLOW_ROUNDS && visits > work / WORK_FOR_A_VISIT {
                return Err(Limit::Work.passed(work).into());
            }
            if can_stall {
                let stays = |node, inside: &[bool]| {
                    self.stalls(within, play.policy.get(node) as usize, inside)
                };
                within.stalled = within.largest_set(&stays, meter)?;
            }
            match self.values.evaluate(within, &play.policy, meter) {
                Err(Failure::Trapped(place)) if improved => {
                    return Err(Failure::Unbounded(within.node(place)));
                }
                Err(Failure::Trapped(place)) => return Err(Failure::Trapped(within.node(place))),
                other => other?,
            }
            improved = false;
            for side in [Mover::Them, Mover::Us] {
                improved = improved
                    || (choosing && self.improve(within, side, meter)?)
                    || (can_stall && self.stall(within, side, meter)?);
            }
            if !improved {
                break;
            }
        }
        let is_tied = |node| graph.choices(node).filter(|&c| play.best.get(c)).count() > 1;
        if let Some(doomed) = &play.doomed {
            self.sources
                .take_first_that_ends(within, &play.best, &play.policy, doomed);
        } else if within.iter().any(is_tied) {
            self.sources
                .head_out(within, |c| play.best.get(c), &play.policy)
                .map_err(Failure::Trapped)?;
        }
        Ok(())
    }

    /// Lets one side change to better choices, and says whether it did.
    fn improve(
        &mut self,
        within: &Loop<'_>,
        side: Mover,
        meter: &mut Meter<'_>,
    ) -> Result<bool, OddsError> {
        let (play, aim) = (self.play, self.play.aims.of(side));
        let mut changed = false;
        for node in within.iter() {
            let mover = self.graph.movers[node];
            if mover != side && !(changed && mover == Mover::Nobody) {
                continue;
            }
            // Once values have begun to move, each node passes the change on within this sweep.
            let held = play.policy.get(node) as usize;
            let mut value = if changed {
                self.values.worth(held, meter)?
            } else {
                self.values.get(node)
            };
            play.best.set(held, true);
            for choice in self.graph.choices(node).filter(|&choice| choice != held) {
                let worth = self.values.worth(choice, meter)?;
                let order = self.values.compare(&worth, &value);
                play.best.set(choice, order != aim.reverse());
                if order == aim {
                    play.policy.set(node, choice as u32);
                    (value, changed) = (worth, true);
                }
            }
            if changed {
                self.values.set(node, value, meter)?;
            }
        }
        Ok(changed)
    }

    /// Whether a choice gains nothing, and surely stays among the places that are `inside`.
    fn stalls(&self, within: &Loop<'_>, choice: usize, inside: &[bool]) -> bool {
        self.values.is_free(choice) && within.stays(choice, inside)
    }

    /// Lets one side stall for ever where that is better than what it has, and says whether it did.
    fn stall(
        &self,
        within: &Loop<'_>,
        side: Mover,
        meter: &mut Meter<'_>,
    ) -> Result<bool, OddsError> {
        let (graph, play) = (self.graph, self.play);
        let best = |node| graph.choices(node).filter(|&choice| play.best.get(choice));
        let stall = |node, inside: &[bool]| best(node).find(|&c| self.stalls(within, c, inside));
        let is_held = |node: usize, inside: &[bool]| {
            let order = self
                .values
                .compare(&V::Worth::default(), &self.values.get(node));
            order == play.aims.of(side)
                && match graph.movers[node] {
                    mover if mover == side => stall(node, inside).is_some(),
                    Mover::Them => best(node).all(|choice| self.stalls(within, choice, inside)),
                    _ => self.stalls(within, play.policy.get(node) as usize, inside),
                }
        };
        let inside = within.largest_set(&is_held, meter)?;
        let mut changed = false;
        for (node, _) in within
            .iter()
            .zip(&inside)
            .filter(|(_, is_inside)| **is_inside)
        {
            if let Some(choice) = stall(node, &inside)
                && graph.movers[node] == side
            {
                changed |= play.policy.get(node) != choice as u32;
                play.policy.set(node, choice as u32);
            }
        }
        Ok(changed)
    }
}
