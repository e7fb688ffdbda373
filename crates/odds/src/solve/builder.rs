//! Writing a graph, as the rules are run for one way after another.

use std::sync::{Mutex, mpsc};

use coldroll_game::{Seat, dice::Fault};
use dashu_int::{IBig, UBig, ops::Gcd};

use super::{
    graph::{Graph, Mover},
    index::{Index, SPREAD, hash},
    lotteries::Whole,
    paths::Paths,
};
use crate::{
    Limit, OddsError,
    ledger::{Entry, Ledger, Target},
    progress::Meter,
    threads::{Threads, lock},
};

/// Nodes, choices and edges are numbered in 31 bits, whatever the limits say.
const MOST_ITEMS: u64 = u32::MAX as u64 / 2 - 1;

/// The work that one run of a step is reckoned to be.
const RUN_COST: usize = 32;

/// What a node takes while it is solved: its value, its choice, and its place among the
/// components. It is counted from the start, so that a refusal comes early.
const SOLVING_BYTES: usize = 28;

/// What is kept of a game besides its `f64` chances.
#[derive(Clone, Copy)]
pub(super) struct Keep {
    pub fractions: bool,
    /// What each edge adds to each measure.
    pub gains: bool,
}

/// Each distinct thing that a step can add to the measures: an entry for each of them.
#[derive(Default)]
pub(super) struct Gains {
    pub kinds: Vec<Box<[Entry]>>,
    index: Index,
}

pub(super) struct Builder<'a> {
    pub graph: Graph,
    pub gains: Gains,
    pub paths: Paths,
    pub ledger: Ledger,
    pub meter: Meter<'a>,
    /// Whether the ledger must be told of events.
    pub is_counting: bool,
    /// Whether exploring stops at the first node at which a seat has something to decide.
    pub stops_at_choice: bool,
    pub has_met_choice: bool,
    keep: Keep,
    opponents: &'a [Seat],
    action_bytes: usize,
    open: OpenChoice,
    /// A hash table of the open choice's edges, each as its number plus 1. Those of earlier choices
    /// have lower numbers, and count as empty slots.
    recent: Vec<u32>,
}

/// The choice whose edges are being found.
struct OpenChoice {
    first_edge: usize,
    /// Where its edges begin in the lists of the lotteries.
    first_link: usize,
    reward: f64,
    whole: Whole,
}

/// Counts a new state, which has this node and takes this many bytes.
#[inline]
pub(super) fn count_state(
    meter: &mut Meter<'_>,
    node: usize,
    bytes: usize,
) -> Result<(), OddsError> {
    meter.progress.done = node as u64;
    Limit::States.check(node as u64, meter.limits.states.min(MOST_ITEMS))?;
    meter.hold(bytes + Index::ITEM_BYTES + Graph::NODE_BYTES + SOLVING_BYTES)
}

impl<'a> Builder<'a> {
    pub fn new(
        ledger: Ledger,
        opponents: &'a [Seat],
        keep: Keep,
        action_bytes: usize,
        meter: Meter<'a>,
    ) -> Self {
        Self {
            graph: Graph::new(),
            gains: Gains::default(),
            paths: Paths::new(keep.fractions, meter.limits),
            is_counting: keep.gains || matches!(ledger.target, Target::Measure(_)),
            stops_at_choice: false,
            has_met_choice: false,
            open: OpenChoice {
                first_edge: 0,
                first_link: 0,
                reward: 0.0,
                whole: Whole {
                    reward: IBig::ZERO,
                    total: UBig::ONE,
                },
            },
            recent: vec![0; 512],
            ledger,
            meter,
            keep,
            opponents,
            action_bytes,
        }
    }

    /// Whether other threads can explore parts of this graph.
    pub fn can_be_split(&self) -> bool {
        !self.keep.gains && !self.stops_at_choice
    }

    /// A builder for one of several parts, to be [appended](Self::append) to this one.
    pub fn part(&self, parts: usize) -> Self {
        let (ledger, meter) = (self.ledger.clone(), self.meter.share(parts));
        Self::new(ledger, self.opponents, self.keep, self.action_bytes, meter)
    }

    /// Adds the nodes of some parts. For each in turn, `number` gives the nodes of its targets after
    /// the first `known` states, while another thread copies in the part before.
    pub fn append(
        &mut self,
        mut parts: Vec<Self>,
        known: usize,
        number: &mut dyn FnMut(&mut Meter<'_>) -> Result<Vec<u32>, OddsError>,
        threads: &Threads,
    ) -> Result<(), OddsError> {
        let mut edges = self.graph.targets.len();
        for Self { graph, meter, .. } in &mut parts {
            edges += graph.targets.len();
            self.check_edges(edges)?;
            self.hold(
                graph.lottery_of.len(),
                graph.targets.len(),
                size_of_val(&graph.endings[..]),
            )?;
            self.meter.collect(meter)?;
        }
        let (count, lotteries) = (parts.len(), self.graph.lotteries.bytes);
        let (sender, numbered) = mpsc::channel::<Vec<u32>>();
        let copier = Mutex::new(Some((&mut self.graph, parts, numbered)));
        let copy = |_| {
            let Some((graph, parts, numbered)) = lock(&copier).take() else {
                return;
            };
            for (part, nodes) in parts.into_iter().zip(numbered) {
                graph.append(&part.graph, |to| {
                    (to as usize)
                        .checked_sub(known + 1)
                        .map_or(to, |new| nodes[new])
                });
            }
        };
        let (mut sender, mut result) = (Some(sender), Ok(()));
        let mut send = || {
            // The copier stops waiting when the sender is dropped, after an error or a panic too.
            if let Some(sender) = sender.take() {
                result = (0..count)
                    .try_for_each(|_| number(&mut self.meter).map(|nodes| _ = sender.send(nodes)));
            }
            copy(0);
        };
        threads.run_beside(&mut send, &copy);
        result?;
        self.open_choice();
        self.meter.hold(self.graph.lotteries.bytes - lotteries)
    }

    #[inline]
    fn check_edges(&self, edges: usize) -> Result<(), OddsError> {
        Limit::Transitions.check(edges as u64, self.meter.limits.transitions.min(MOST_ITEMS))
    }

    #[inline]
    fn hold(&mut self, choices: usize, edges: usize, other_bytes: usize) -> Result<(), OddsError> {
        let choice_bytes = Graph::CHOICE_BYTES + self.action_bytes + size_of::<bool>();
        self.meter
            .hold(choices * choice_bytes + edges * size_of::<u32>() + other_bytes)
    }

    /// Who chooses when a seat has this many options.
    #[inline]
    pub fn mover(&mut self, seat: Seat, options: usize) -> Result<Mover, OddsError> {
        if options == 1 {
            return Ok(Mover::Nobody);
        }
        self.has_met_choice = true;
        if self.stops_at_choice || self.ledger.discarded.is_some() {
            let why = "a game that discards plays cannot leave a choice to best play";
            return Err(OddsError::Unanswerable(why.into()));
        }
        Ok(if self.opponents.contains(&seat) {
            Mover::Them
        } else {
            Mover::Us
        })
    }

    /// Ends a node, whose choices have been added.
    #[inline]
    pub fn close_node(&mut self, mover: Mover) {
        self.graph.movers.push(mover);
        self.graph
            .first_choice
            .push(self.graph.lottery_of.len() as u32);
    }

    /// Adds a node at which the game is over.
    pub fn add_ending(&mut self, ending: usize) -> Result<(), OddsError> {
        self.graph
            .endings
            .push((self.graph.len() as u32, ending as u32));
        self.close_node(Mover::Over);
        self.meter.hold(size_of::<(u32, u32)>())
    }

    /// Makes ready for one run of a step. The start of the game is not counted as a step.
    #[inline]
    pub fn begin_run(&mut self, is_step: bool) {
        if self.is_counting {
            self.ledger.clear();
            self.ledger.add_steps(is_step.into());
        }
    }

    /// Whether a way counts by its chance alone, and so may be added after the dice have turned on.
    #[inline]
    pub fn needs_only_chances(&self) -> bool {
        !self.is_counting && !self.keep.fractions
    }

    /// Takes in a run that led to a node with this chance.
    #[inline(always)]
    pub fn add_way(&mut self, node: usize, chance: f64) -> Result<(), OddsError> {
        if !self.needs_only_chances() {
            return self.add_in_full(node);
        }
        self.link(node as u32, None, chance);
        Ok(())
    }

    /// Adds the current way with its gains, its reward and its exact chance, as far as they count.
    #[inline(never)]
    fn add_in_full(&mut self, node: usize) -> Result<(), OddsError> {
        let gain = if self.keep.gains {
            Some(self.gain()?)
        } else {
            None
        };
        let chance = self.paths.chance();
        let link = self.link(node as u32, gain, chance);
        let reward = match self.ledger.target {
            Target::Measure(index) => self.ledger.entries[index].total,
            Target::Ending(_) => 0,
        };
        if reward != 0 {
            self.open.reward += chance * reward as f64;
            self.graph.has_losses |= reward < 0;
            self.graph.largest_reward = self.graph.largest_reward.max((reward as f64).abs());
        }
        if self.keep.fractions {
            self.add_exactly(link, reward);
        }
        Ok(())
    }

    /// Turns the dice to the next way. After the last it returns `false`, and the choice must be closed.
    #[inline(always)]
    pub fn next_way(&mut self) -> Result<bool, OddsError> {
        self.meter.spend(RUN_COST + self.paths.depth())?;
        self.paths.turn()
    }

    /// The kind of gain that the ledger holds.
    #[inline(never)]
    fn gain(&mut self) -> Result<u32, OddsError> {
        let (Gains { kinds, index }, entries) = (&mut self.gains, &self.ledger.entries[..]);
        let hash = hash(entries);
        if let Some(known) = index.find(hash, |kind| *kinds[kind] == *entries) {
            return Ok(known as u32);
        }
        self.meter
            .hold(size_of_val(entries) + 3 * Index::ITEM_BYTES)?;
        kinds.push(entries.into());
        Ok(index.push(hash) as u32)
    }

    /// Adds a chance to the open choice's edge with this target and kind of gain, which may be new.
    #[inline(always)]
    fn link(&mut self, target: u32, gain: Option<u32>, chance: f64) -> usize {
        let (slot, known) = self.slot(target, gain);
        let OpenChoice {
            first_edge,
            first_link,
            ..
        } = self.open;
        if let Some(place) = known {
            self.graph.lotteries.chances[first_link + place] += chance;
            return first_link + place;
        }
        let place = self.graph.targets.len() - first_edge;
        self.graph.targets.push(target);
        self.graph.lotteries.chances.push(chance);
        if let Some(gain) = gain {
            self.graph.lotteries.gains.push(gain);
        }
        self.recent[slot] = self.graph.targets.len() as u32;
        if 4 * place > self.recent.len() {
            self.grow_recent();
        }
        first_link + place
    }

    /// The slot of `recent` where this edge belongs, and its place in the choice if it is there.
    #[inline(always)]
    fn slot(&self, target: u32, gain: Option<u32>) -> (usize, Option<usize>) {
        let OpenChoice {
            first_edge,
            first_link,
            ..
        } = self.open;
        let mask = self.recent.len() - 1;
        let key = u64::from(target) + (u64::from(gain.unwrap_or(0)) << 20);
        let mut slot = (key.wrapping_mul(SPREAD) >> 32) as usize & mask;
        while let Some(place) = (self.recent[slot] as usize).checked_sub(first_edge + 1) {
            if self.graph.targets[first_edge + place] == target
                && gain.is_none_or(|gain| self.graph.lotteries.gains[first_link + place] == gain)
            {
                return (slot, Some(place));
            }
            slot = (slot + 1) & mask;
        }
        (slot, None)
    }

    #[cold]
    fn grow_recent(&mut self) {
        self.recent = vec![0; 4 * self.recent.len()];
        let edges = self.open.first_edge..self.graph.targets.len();
        for (edge, link) in edges.zip(self.open.first_link..) {
            let gain = self.graph.lotteries.gains.get(link).copied();
            let (slot, _) = self.slot(self.graph.targets[edge], gain);
            self.recent[slot] = edge as u32 + 1;
        }
    }

    #[inline(never)]
    fn add_exactly(&mut self, link: usize, reward: i64) {
        let (ways, out_of) = self.paths.exact_chance();
        let (all, whole) = (&mut self.graph.lotteries.ways, &mut self.open.whole);
        if all.len() == self.open.first_link {
            whole.total = out_of.clone();
        }
        let ways = if *out_of == whole.total {
            ways.clone()
        } else {
            if !(&whole.total % out_of).is_zero() {
                let scale = out_of / (&whole.total).gcd(out_of);
                all[self.open.first_link..]
                    .iter_mut()
                    .for_each(|w| *w *= &scale);
                whole.reward *= &scale;
                whole.total *= scale;
            }
            &whole.total / out_of * ways
        };
        if reward != 0 {
            whole.reward += IBig::from(reward) * &ways;
        }
        match all.get_mut(link) {
            Some(known) => *known += ways,
            None => all.push(ways),
        }
    }

    /// Ends a choice, all of whose ways have been added.
    pub fn close_choice(&mut self) -> Result<(), OddsError> {
        if self.ledger.overflowed {
            return Err(Fault::Overflow.into());
        }
        let (tail, mut reward) = (self.paths.tail, std::mem::take(&mut self.open.reward));
        let chances = &mut self.graph.lotteries.chances[self.open.first_link..];
        let edges = chances.len();
        match chances {
            [] => return Err(Fault::OutOfReach("every way was cut off".into()).into()),
            // A step that surely stays where it is must not seem to gain or lose by rounding.
            [only] if tail == 0.0 => *only = 1.0,
            _ => {}
        }
        if tail > 0.0 {
            let kept: f64 = chances.iter().sum();
            chances.iter_mut().for_each(|chance| *chance /= kept);
            reward /= kept;
        }
        let whole = self.keep.fractions.then(|| self.reduce());
        let (before, graph) = (self.graph.lotteries.bytes, &mut self.graph);
        graph
            .lottery_of
            .push(graph.lotteries.close(reward, tail, whole));
        graph.first_edge.push(graph.targets.len() as u32);
        self.open_choice();
        self.check_edges(self.graph.targets.len())?;
        self.hold(1, edges, self.graph.lotteries.bytes - before)?;
        self.paths.begin(self.meter.spare());
        Ok(())
    }

    /// Makes ready for a choice at the end of the graph.
    fn open_choice(&mut self) {
        self.open.first_edge = self.graph.targets.len();
        self.open.first_link = self.graph.lotteries.open();
    }

    /// Brings the open choice's ways, its reward and their total to lowest terms.
    fn reduce(&mut self) -> Whole {
        let ways = &mut self.graph.lotteries.ways[self.open.first_link..];
        let mut whole = Whole {
            reward: std::mem::take(&mut self.open.whole.reward),
            total: ways.iter().sum(),
        };
        let mut shared = (&whole.total).gcd(&whole.reward);
        for way in ways.iter() {
            if shared.is_one() {
                break;
            }
            shared = shared.gcd(way);
        }
        if !shared.is_one() {
            ways.iter_mut().for_each(|way| *way /= &shared);
            whole.total /= &shared;
            whole.reward /= shared;
        }
        whole
    }
}
