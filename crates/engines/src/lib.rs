#![doc = include_str!("../README.md")]

use std::ops::Range;

use coldroll_game::{Measure, Objective, Scenario, Solvable};
use coldroll_odds::{
    Detail, Ends, Fraction, Limits, Number, OddsError, Outcomes, Simulator, Solution, Solver,
    Spread, TacticValue, Tally, Watch,
};

/// The Run.
#[cfg(feature = "cyborg-hack")]
pub static RUN: &dyn Engine<cyborg_hack::run::Run> = engine();
/// One App, used several times.
#[cfg(feature = "cyborg-hack")]
pub static APPS: &dyn Engine<cyborg_hack::apps::Apps> = engine();
/// A whole netrun.
#[cfg(feature = "netrun-combat")]
pub static NETRUN: &dyn Engine<netrun_combat::Netrun> = engine();
/// A runner against one ICE.
#[cfg(feature = "netrun-combat")]
pub static DUEL: &dyn Engine<netrun_combat::duel::Duel> = engine();
/// A fight on hot implants.
#[cfg(feature = "implant-heat")]
pub static FIGHT: &dyn Engine<implant_heat::fight::Fight> = engine();
/// A stream's plan.
#[cfg(feature = "stream-hack")]
pub static STREAM: &dyn Engine<stream_hack::plan::Plan> = engine();
/// Every rules file.
#[cfg(feature = "script")]
pub static RULES: &dyn Engine<coldroll_script::RulesFile> = engine();

/// A game that can be solved and simulated on several threads.
pub trait Threaded: Scenario + Solvable<State: Send + Sync, Action: Send + Sync> {}

impl<G: Scenario + Solvable<State: Send + Sync, Action: Send + Sync>> Threaded for G {}

/// The engine of any game, which is compiled in the crate that calls this.
pub const fn engine<G: Threaded>() -> &'static dyn Engine<G> {
    &Loops
}

/// Who plays, for what, and within which limits.
#[derive(Clone)]
#[expect(missing_debug_implementations, reason = "a watcher is a closure")]
pub struct Plan<'a> {
    /// What is played for.
    pub objective: Objective,
    /// A place in the game's list of tactics; none for best play.
    pub tactic: Option<usize>,
    /// When to give up.
    pub limits: Limits,
    /// The number of threads, or 0 for one on each core.
    pub threads: usize,
    /// Who is told of progress.
    pub watch: Watch<'a>,
}

/// Which trials a simulation makes, and what it counts.
#[derive(Clone, Debug)]
pub struct Batch {
    /// The seed of their dice.
    pub seed: u64,
    /// Their numbers.
    pub range: Range<u64>,
    /// The margin at which to stop early.
    pub precision: Option<f64>,
    /// How much of each trial is counted.
    pub detail: Detail,
    /// Whether the game has no choices, so that it needs no solving first.
    pub is_choiceless: bool,
}

/// Solves a game in floats or fractions, and simulates it.
pub trait Engine<G: Solvable>: Solve<G, f64> + Solve<G, Fraction> + Sync {
    /// Plays the plan's tactic, or else best play.
    fn simulate(&self, game: &G, plan: &Plan, batch: Batch) -> Result<Tally, OddsError>;
}

/// The questions of a [`Solver`], in one kind of number.
pub trait Solve<G: Solvable, N: Number> {
    /// Solves the game from its start, or from a state.
    fn solve(
        &self,
        game: &G,
        plan: &Plan,
        from: Option<&G::State>,
    ) -> Result<Solution<G, N>, OddsError>;

    /// What happens when a solution is followed.
    fn outcomes(
        &self,
        game: &G,
        plan: &Plan,
        solution: &Solution<G, N>,
        detail: Detail,
    ) -> Result<Outcomes<N>, OddsError>;

    /// See [`Solver::ends`].
    fn ends(&self, game: &G, plan: &Plan) -> Result<Ends<G::State, N>, OddsError>;

    /// See [`Solver::totals`].
    fn totals(&self, game: &G, plan: &Plan, measure: &Measure) -> Result<Spread<N>, OddsError>;

    /// See [`Solution::against_tactics`].
    fn against_tactics(
        &self,
        game: &G,
        solution: &Solution<G, N>,
        limits: Limits,
    ) -> Result<Vec<TacticValue<N>>, OddsError>;
}

struct Loops;

/// Asks a question of a solver that keeps to the plan.
fn ask<G: Threaded, T>(game: &G, plan: &Plan, question: impl FnOnce(Solver<G>) -> T) -> T {
    let tactics = game.tactics();
    let solver = Solver::new(game)
        .objective(plan.objective.clone())
        .limits(plan.limits)
        .threads(plan.threads)
        .watch(plan.watch);
    question(match plan.tactic {
        Some(index) => solver.policy(&tactics[index]),
        None => solver,
    })
}

impl<G: Threaded, N: Number> Solve<G, N> for Loops {
    fn solve(
        &self,
        game: &G,
        plan: &Plan,
        from: Option<&G::State>,
    ) -> Result<Solution<G, N>, OddsError> {
        ask(game, plan, |solver| match from {
            Some(state) => solver.from(state.clone()).solve(),
            None => solver.solve(),
        })
    }

    fn outcomes(
        &self,
        game: &G,
        plan: &Plan,
        solution: &Solution<G, N>,
        detail: Detail,
    ) -> Result<Outcomes<N>, OddsError> {
        ask(game, plan, |solver| {
            solver.following(solution).outcomes(detail)
        })
    }

    fn ends(&self, game: &G, plan: &Plan) -> Result<Ends<G::State, N>, OddsError> {
        ask(game, plan, |solver| solver.ends())
    }

    fn totals(&self, game: &G, plan: &Plan, measure: &Measure) -> Result<Spread<N>, OddsError> {
        ask(game, plan, |solver| solver.totals(measure))
    }

    fn against_tactics(
        &self,
        game: &G,
        solution: &Solution<G, N>,
        limits: Limits,
    ) -> Result<Vec<TacticValue<N>>, OddsError> {
        solution.against_tactics(game, limits)
    }
}

impl<G: Threaded> Engine<G> for Loops {
    fn simulate(&self, game: &G, plan: &Plan, batch: Batch) -> Result<Tally, OddsError> {
        let mut simulator = Simulator::new(game)
            .objective(plan.objective.clone())
            .limits(plan.limits)
            .threads(plan.threads)
            .watch(plan.watch)
            .detail(batch.detail)
            .seed(batch.seed)
            .range(batch.range);
        if let Some(margin) = batch.precision {
            simulator = simulator.precision(margin);
        }
        match plan.tactic {
            _ if batch.is_choiceless => simulator.run_first(),
            Some(index) => simulator.run_tactic(&game.tactics()[index]),
            None => simulator.run_best::<f64>(&self.solve(game, plan, None)?),
        }
    }
}
