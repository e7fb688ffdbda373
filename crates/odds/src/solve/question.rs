//! The course of a question, whatever the game: how far to explore, and on how many threads.

use std::{cmp::Ordering, ops::Range};

use coldroll_game::{
    Seat,
    dice::{Fault, Seeded},
};

use super::{
    answer::{self, Answer},
    builder::{Builder, Keep},
    equations::Failure,
    graph::{Graph, ROOT},
    measures::Played,
};
use crate::{
    Detail, Endless, Ends, Limit, Limits, OddsError, Outcomes, Spread, Stage, Watch,
    ledger::Ledger, number::Amount, progress::Meter, threads::Threads,
};

/// The fewest nodes that are worth sharing out, and the most that a thread takes at a time.
const SHARED_NODES: usize = 1024;
const PART_NODES: usize = 4096;

/// The nodes at which an open-ended game is first cut.
const FIRST_CUT: usize = 32;

/// A game that closes within this much work, about 100,000 steps, is never cut. With fractions it
/// is ten times as much.
const WHOLE_WORK: u64 = 4_000_000;

/// A game's rules with their types erased, and the states that they have led to.
pub(super) trait Rules {
    /// Adds the root to the graph.
    fn start(&mut self, builder: &mut Builder<'_>) -> Result<(), OddsError>;

    /// Adds nodes until the graph has this many, or has all.
    fn explore(&mut self, until: usize, builder: &mut Builder<'_>) -> Result<(), OddsError>;

    /// Adds the next nodes, a part on each thread. Returns `false`, having done nothing, if the
    /// rules cannot be shared or a part fails: one thread then finds the first error.
    fn explore_apart(
        &mut self,
        _: &[Range<usize>],
        _: &mut Builder<'_>,
        _: &Threads,
    ) -> Result<bool, OddsError> {
        Ok(false)
    }

    /// How many states have been found.
    fn states(&self) -> usize;

    /// Forgets the states that have been found. With an answer for them, play follows it from now on,
    /// and leaves no choice. Rules that have no choices are never asked.
    fn restart(&mut self, _following: Option<Answer>) {}

    /// Frees what only exploring needs.
    fn finish(&mut self) {}

    /// What is kept for each choice.
    fn action_bytes(&self) -> usize {
        0
    }

    /// The state at a node, in words.
    fn describe(&self, node: usize) -> String;

    fn blame(&self) -> Option<String> {
        None
    }
}

pub(super) struct Question<'a> {
    pub ledger: Ledger,
    /// Which way our side wants the goal to go.
    pub aim: Ordering,
    pub opponents: &'a [Seat],
    pub exact: bool,
    /// What it is called when play never ends.
    pub endless: Endless,
    pub limits: Limits,
    /// The bytes that are in use already.
    pub held: u64,
    pub watch: Option<Watch<'a>>,
    pub threads: Threads,
}

impl<'a> Question<'a> {
    /// Finds best play, and the value of every state.
    pub fn solve(&self, rules: &mut dyn Rules) -> Result<Answer, OddsError> {
        // To discard a play takes away what it has gained, which only its edges can say.
        let mut builder = self.builder(rules, self.ledger.discarded.is_some());
        let answer = self
            .explore(rules, &mut builder)
            .and_then(|()| Answer::find(builder, self.aim, self.exact, &self.threads));
        answer.map_err(|failure| self.explain(failure, rules))
    }

    /// Finds how play ends, and as much about its measures as is asked for.
    pub fn outcomes(
        self,
        rules: &mut dyn Rules,
        detail: Detail,
    ) -> Result<Outcomes<Amount>, OddsError> {
        self.follow(rules, detail >= Detail::Means, |played| {
            played.outcomes(detail)
        })
    }

    /// Finds the distribution of one measure's total.
    pub fn totals(self, rules: &mut dyn Rules, measure: &str) -> Result<Spread<Amount>, OddsError> {
        let entry = self.ledger.entry(measure)?;
        self.follow(rules, true, |played| played.totals(entry))
    }

    /// Finds the chance of each node at which the game is over.
    pub fn ends(self, rules: &mut dyn Rules) -> Result<Ends<usize, Amount>, OddsError> {
        self.follow(rules, false, Played::ends)
    }

    /// Asks something of the play that is followed. If that leaves any choice, it is solved first.
    fn follow<T>(
        mut self,
        rules: &mut dyn Rules,
        measured: bool,
        ask: impl FnOnce(Played<'a>) -> Result<T, Failure>,
    ) -> Result<T, OddsError> {
        loop {
            let mut builder = self.builder(rules, measured);
            builder.stops_at_choice = true;
            let explored = self.explore(rules, &mut builder);
            if !builder.has_met_choice {
                let answer = explored.and_then(|()| ask(Played::new(builder, self.exact)));
                return answer.map_err(|failure| self.explain(failure, rules));
            }
            drop(builder);
            rules.restart(None);
            let answer = self.solve(rules)?;
            self.held = answer.bytes;
            rules.restart(Some(answer));
        }
    }

    fn explain(&self, failure: Failure, rules: &dyn Rules) -> OddsError {
        let (cause, node) = match failure {
            Failure::Stopped(OddsError::TooLarge { limit, allowed, .. }) => {
                let blame = rules.blame();
                return OddsError::TooLarge {
                    limit,
                    allowed,
                    blame,
                };
            }
            Failure::Stopped(error) => return error,
            Failure::Unbounded(node) => (Endless::Gain, node),
            Failure::Trapped(node) => (self.endless, node),
        };
        let state = rules.describe(node);
        OddsError::Endless { cause, state }
    }

    fn builder(&self, rules: &dyn Rules, gains: bool) -> Builder<'a> {
        let keep = Keep {
            fractions: self.exact,
            gains,
        };
        let meter = Meter::new(self.limits, self.watch, self.held);
        Builder::new(
            self.ledger.clone(),
            self.opponents,
            keep,
            rules.action_bytes(),
            meter,
        )
    }

    fn explore(&self, rules: &mut dyn Rules, builder: &mut Builder<'_>) -> Result<(), Failure> {
        rules.start(builder)?;
        if self.ledger.open_ended {
            self.explore_far_enough(rules, builder)?;
        } else {
            self.extend(usize::MAX, rules, builder)?;
        }
        rules.finish();
        Ok(())
    }

    /// Adds nodes until there are this many. Returns `true` if the graph is then whole.
    fn extend(
        &self,
        until: usize,
        rules: &mut dyn Rules,
        builder: &mut Builder<'_>,
    ) -> Result<bool, OddsError> {
        loop {
            let waiting = builder.graph.len()..until.min(rules.states() + 1);
            if waiting.is_empty() {
                return Ok(builder.graph.len() > rules.states());
            }
            let is_shared =
                waiting.len() >= SHARED_NODES && builder.can_be_split() && self.threads.count() > 1;
            if !is_shared {
                rules.explore(until.min(waiting.start + SHARED_NODES), builder)?;
                continue;
            }
            let parts = split(waiting.clone(), 2 * self.threads.count());
            if !rules.explore_apart(&parts, builder, &self.threads)? {
                rules.explore(waiting.end, builder)?;
            }
        }
    }

    /// Explores until the graph is whole, or until its first nodes are enough for an answer.
    ///
    /// It always looks some way past a cut, so that a game which is nearly whole becomes so.
    fn explore_far_enough(
        &self,
        rules: &mut dyn Rules,
        builder: &mut Builder<'_>,
    ) -> Result<(), Failure> {
        let whole_work = WHOLE_WORK * if self.exact { 10 } else { 1 };
        let (mut cut, mut limit) = (FIRST_CUT, None);
        loop {
            let ahead = if self.exact { 2 * cut } else { cut + cut / 8 };
            while limit.is_none()
                && (builder.graph.len() < ahead || builder.meter.spent() < whole_work)
            {
                let nodes = builder.graph.len();
                match self.extend(ahead.max(nodes + nodes / 8 + 1), rules, builder) {
                    Ok(true) => return Ok(()),
                    Ok(false) => {}
                    Err(
                        error @ (OddsError::TooLarge { .. }
                        | OddsError::Fault(Fault::OutOfReach(_))),
                    ) => {
                        limit = Some(error);
                    }
                    Err(error) => return Err(error.into()),
                }
            }
            cut = cut.min(builder.graph.len());
            if !is_soon_passed(&builder.graph, cut) {
                let meter = &mut builder.meter;
                let held = meter.held;
                meter.hold(builder.graph.bytes())?;
                let graph = builder.graph.cut(cut);
                meter.is_tentative = true;
                let is_enough =
                    answer::is_far_enough(&graph, &self.ledger, self.aim, &self.threads, meter);
                (meter.held, meter.is_tentative) = (held, false);
                match is_enough {
                    // A later cut would be slower still, so the game has to close.
                    Err(Failure::Stopped(error)) if error.is_limit(Limit::Work) => {
                        drop(graph);
                        meter.begin(Stage::Exploring, None);
                        limit.map_or_else(|| self.extend(usize::MAX, rules, builder), Err)?;
                        return Ok(());
                    }
                    Err(failure) => return Err(failure),
                    Ok(true) => {
                        builder.graph = graph;
                        return Ok(());
                    }
                    Ok(false) => {}
                }
                meter.begin(Stage::Exploring, None);
            }
            if let Some(error) = limit.take_if(|_| cut == builder.graph.len()) {
                return Err(error.into());
            }
            cut += cut / 2;
        }
    }
}

/// The first of these nodes, in at most this many parts of about one size.
fn split(nodes: Range<usize>, parts: usize) -> Vec<Range<usize>> {
    let size = nodes
        .len()
        .div_ceil(parts)
        .clamp(SHARED_NODES / 4, PART_NODES);
    let starts = nodes.clone().step_by(size).take(parts);
    starts
        .map(|start| start..nodes.end.min(start + size))
        .collect()
}

/// Whether one of a few random plays gets past the first `cut` nodes. If so, it is not worth a
/// solution to learn whether they are enough.
fn is_soon_passed(graph: &Graph, cut: usize) -> bool {
    const PLAYS: usize = 32;
    const MOST_STEPS: usize = 10_000;
    let mut dice = Seeded::new(0);
    let mut step = |&node: &usize| {
        if node >= cut || graph.choices(node).is_empty() {
            return None;
        }
        let choices = graph.choices(node);
        let choice = choices.start + (dice.next_word() % choices.len() as u64) as usize;
        let mut left = dice.next_word() as f64 / u64::MAX as f64;
        graph.links(choice).find_map(|(to, link)| {
            left -= graph.chance::<f64>(choice, link);
            (left <= 0.0).then_some(to)
        })
    };
    (0..PLAYS).any(|_| {
        let play = std::iter::successors(Some(ROOT), &mut step);
        play.take(MOST_STEPS).any(|node| node >= cut)
    })
}
