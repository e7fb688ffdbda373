//! Values in `f64`, found on one thread or several.

use std::{
    cmp::Ordering,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use super::{
    best_play::{BestPlay, Search, Values},
    cells::Cells,
    components::Components,
    equations::{Equations, Failure, Rows},
    graph::Graph,
    loops::Loop,
};
use crate::{
    Limit, OddsError,
    progress::Meter,
    threads::{Threads, lock},
};

/// Values that differ by less than this share of their size are taken to tie.
pub(super) const ROUNDING: f64 = 1e-13;

/// The fewest nodes in a graph, and in its components of one height, that are worth sharing out.
const SHARED_GRAPH: usize = 1 << 15;
const SHARED_HEIGHT: usize = 512;

/// What play is worth in a graph.
#[derive(Clone, Copy)]
pub(super) struct Stakes<'a> {
    /// The nodes with no choices that are worth more than 0, and what each is worth.
    pub prizes: (&'a [u32], f64),
    /// Each choice's reward, if not the graph's own.
    pub rewards: Option<&'a [f64]>,
    /// What rounding is measured against besides the values, since gains and losses can cancel.
    pub scale: f64,
}

impl Stakes<'_> {
    /// Finds best play, with every node's value and the error that iteration left in them.
    pub fn solve<'g>(
        self,
        blank: &dyn Fn() -> BestPlay<'g>,
        components: &Components,
        threads: &Threads,
        meter: &mut Meter<'_>,
    ) -> Result<(BestPlay<'g>, Vec<f64>, f64), Failure> {
        let mut play = blank();
        if play.graph.len() >= SHARED_GRAPH && threads.count() > 1 {
            let before = meter.clone();
            match self.value(&play, components, Some(threads), meter) {
                Ok((values, error)) => return Ok((play, values, error)),
                Err(Failure::Stopped(error)) if !error.is_limit(Limit::Memory) => {
                    return Err(error.into());
                }
                // One thread finds the first failure, and has all of the memory to itself.
                Err(_) => (*meter, play) = (before, blank()),
            }
        }
        let (values, error) = self.value(&play, components, None, meter)?;
        Ok((play, values, error))
    }

    fn value(
        self,
        play: &BestPlay<'_>,
        components: &Components,
        threads: Option<&Threads>,
        meter: &mut Meter<'_>,
    ) -> Result<(Vec<f64>, f64), Failure> {
        let values = Cells::filled(0.0, play.graph.len());
        let (prizes, prize) = self.prizes;
        prizes
            .iter()
            .for_each(|&node| values.set(node as usize, prize));
        let search = || {
            let floats = Floats {
                graph: play.graph,
                stakes: self,
                values: &values,
                loop_error: 0.0,
                errors: Vec::new(),
                equations: Equations::new(),
                paid: Vec::new(),
            };
            Search::new(play, floats)
        };
        let mut errors = if let Some(threads) = threads {
            solve_apart(components, &search, threads, meter)?
        } else {
            let mut search = search();
            search.solve_all(components, meter)?;
            search.values.errors
        };
        // Summed in order, they come to the same on any number of threads.
        errors.sort_by(f64::total_cmp);
        Ok((
            values.into_vec(),
            errors.iter().fold(0.0, |sum, error| sum + error),
        ))
    }
}

/// Solves the components of each height together, and returns the errors of the loops.
fn solve_apart<'a>(
    components: &Components,
    search: &dyn Fn() -> Search<'a, Floats<'a>>,
    threads: &Threads,
    meter: &mut Meter<'_>,
) -> Result<Vec<f64>, Failure> {
    let heights = components.heights().last().map_or(0, |(root, _)| root + 1);
    let mut by_height = Rows::default();
    by_height.group(heights, components.heights());
    let count = threads.count();
    let worker = |_| Mutex::new((search(), meter.share(count), Ok(())));
    let workers: Vec<_> = (0..count).map(worker).collect();
    for level in (0..heights).map(|height| by_height.row(height)) {
        let component = |&index: &u32| components.get(index as usize);
        let nodes: usize = level.iter().map(|at| component(at).nodes.len()).sum();
        if level.len() == 1 || nodes < SHARED_HEIGHT {
            let (search, ..) = &mut *lock(&workers[0]);
            level
                .iter()
                .try_for_each(|at| search.solve(component(at), meter))?;
            continue;
        }
        let (next, batch) = (AtomicUsize::new(0), level.len().div_ceil(64 * count));
        threads.run(&|thread| {
            let (search, meter, result) = &mut *lock(&workers[thread]);
            while result.is_ok()
                && let Some(taken) = level.chunks(batch).nth(next.fetch_add(1, Relaxed))
            {
                *result = taken
                    .iter()
                    .try_for_each(|at| search.solve(component(at), meter));
            }
        });
        meter.progress.done += nodes as u64;
        for worker in &workers {
            let (_, share, result) = &mut *lock(worker);
            std::mem::replace(result, Ok(()))?;
            meter.collect(share)?;
        }
    }
    Ok(workers
        .iter()
        .flat_map(|worker| lock(worker).0.values.errors.clone())
        .collect())
}

struct Floats<'a> {
    graph: &'a Graph,
    stakes: Stakes<'a>,
    values: &'a Cells<f64>,
    /// The error that iteration left in the current loop, and in each of those before it.
    loop_error: f64,
    errors: Vec<f64>,
    equations: Equations<f64>,
    paid: Vec<f64>,
}

impl Floats<'_> {
    #[inline]
    fn reward(&self, choice: usize) -> f64 {
        match self.stakes.rewards {
            Some(rewards) => rewards[choice],
            None => self.graph.lottery(choice).reward,
        }
    }
}

impl Values for Floats<'_> {
    type Worth = f64;
    type Field = f64;

    #[inline(always)]
    fn worth(&mut self, choice: usize, meter: &mut Meter<'_>) -> Result<f64, OddsError> {
        meter.spend(self.graph.edges(choice).len())?;
        Ok(self.reward(choice) + self.graph.expect(choice, |node| self.values.get(node)))
    }

    fn worth_repeated(
        &mut self,
        choice: usize,
        staying: usize,
        meter: &mut Meter<'_>,
    ) -> Result<f64, OddsError> {
        let chances = &self.graph.lotteries.chances[self.graph.lottery(choice).edges()];
        let leaving: f64 = chances[..staying]
            .iter()
            .chain(&chances[staying + 1..])
            .sum();
        Ok(self.worth(choice, meter)? / leaving.max(f64::MIN_POSITIVE))
    }

    fn is_free(&self, choice: usize) -> bool {
        self.reward(choice).abs() <= ROUNDING * self.stakes.scale
    }

    #[inline]
    fn compare(&self, a: &f64, b: &f64) -> Ordering {
        let slack = ROUNDING * a.abs().max(self.stakes.scale) + 2.0 * self.loop_error;
        if (a - b).abs() <= slack + f64::MIN_POSITIVE {
            return Ordering::Equal;
        }
        a.total_cmp(b)
    }

    #[inline]
    fn get(&self, node: usize) -> f64 {
        self.values.get(node)
    }

    #[inline]
    fn set(&mut self, node: usize, worth: f64, _: &mut Meter<'_>) -> Result<(), OddsError> {
        self.values.set(node, worth);
        Ok(())
    }

    fn evaluate(
        &mut self,
        within: &Loop<'_>,
        policy: &Cells<u32>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Failure> {
        within.write(policy, &mut self.equations);
        self.equations.prepare(meter)?;
        // With the loop's own values at 0, a choice is worth what it pays on the way out.
        within.iter().for_each(|node| self.values.set(node, 0.0));
        self.paid.clear();
        for node in within.iter() {
            let paid = self.worth(policy.get(node) as usize, meter)?;
            self.paid.push(paid);
        }
        self.loop_error = self.equations.values(&mut self.paid, meter)?;
        for (node, &value) in within.iter().zip(&self.paid) {
            self.values.set(node, value);
        }
        Ok(())
    }

    fn leave(&mut self) {
        if self.loop_error > 0.0 {
            self.errors.push(std::mem::take(&mut self.loop_error));
        }
        self.equations.iterating = false;
    }
}
