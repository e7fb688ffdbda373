use std::{fmt, ops::Range, sync::Mutex};

use coldroll_game::{Goal, Objective, Policy, Seat, Solvable, Tactic, dice::Fault};

use super::{Schedule, Tally, tally::Counts, trial::Trials};
use crate::{
    Detail, Limits, Number, OddsError, Solution, Solver, Watch, ledger::Ledger, solve::Solved,
    threads::lock,
};

/// The precision is looked at after this many trials, or after one in this many of those played if
/// that is more. Seeded results depend on both.
const LOOKS: (u64, u64) = (4096, 8);

/// How many trials with the same total are played, in wait for a rare one, before any precision counts.
const PATIENCE: u64 = 100_000;

/// Plays a game many times by a policy. [`Simulator`] has the options.
///
/// # Example: estimate how often a rule of thumb wins
///
/// ```
/// use coldroll_odds::{simulate, game::Scenario};
/// use cyborg_hack::run::{Run, never_save};
///
/// let run = Run::from_text("")?;
/// let [low, high] = simulate(&run, &never_save, 10_000, 1)?.estimate().interval;
/// assert!(0.72 < low && high < 0.76);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Those of [`Simulator::run`].
pub fn simulate<G, P>(game: &G, policy: &P, trials: u64, seed: u64) -> Result<Tally, OddsError>
where
    G: Solvable<State: Sync> + Sync,
    P: Policy<G> + Sync + ?Sized,
{
    Simulator::new(game).trials(trials).seed(seed).run(policy)
}

/// A question about a game, to be answered by playing it many times.
///
/// Trial `n` is played on `Seeded::stream(seed, n)`, so a seed gives the same result on any number
/// of threads, and any one trial can be played again.
///
/// # Example: play until the answer is good to one point in a hundred
///
/// ```
/// use coldroll_odds::{Simulator, game::Scenario};
/// use cyborg_hack::run::{Run, never_save};
///
/// let run = Run::from_text("")?;
/// let tally = Simulator::new(&run).seed(7).precision(0.01).run(&never_save)?;
/// assert!(tally.estimate().margin() <= 0.01 && tally.trials() < 100_000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Simulator<'a, G: Solvable> {
    game: &'a G,
    objective: Objective,
    from: Option<G::State>,
    limits: Limits,
    detail: Detail,
    job: Job<'a>,
}

impl<'a, G: Solvable<State: Sync> + Sync> Simulator<'a, G> {
    /// Asks about the game's own objective, over 100,000 trials from the seed 0.
    pub fn new(game: &'a G) -> Self {
        Self {
            game,
            objective: game.objective(),
            from: None,
            limits: Limits::default(),
            detail: Detail::default(),
            job: Job {
                seed: 0,
                trials: 0..100_000,
                precision: None,
                threads: 0,
                watch: None,
            },
        }
    }

    /// Sets the seed.
    pub fn seed(mut self, seed: u64) -> Self {
        self.job.seed = seed;
        self
    }

    /// Plays this many trials.
    pub fn trials(self, trials: u64) -> Self {
        self.range(0..trials)
    }

    /// Plays the trials with these numbers, as one part of a larger job: see [`Tally::merge`].
    pub fn range(mut self, trials: Range<u64>) -> Self {
        self.job.trials = trials;
        self
    }

    /// Stops early, once the 95% interval is within this much of the objective's mean. The number
    /// of trials is then the most that are played, so check the result's
    /// [`margin`](crate::Estimate::margin).
    pub fn precision(mut self, margin: f64) -> Self {
        self.job.precision = Some(margin);
        self
    }

    /// Plays on this many threads, or with 0, on those of the current rayon pool. Without the
    /// `threads` feature there is always one.
    pub fn threads(mut self, threads: usize) -> Self {
        self.job.threads = threads;
        self
    }

    /// Sets how much is counted, which is [`Detail::Means`] at first, and at least that if the
    /// objective is a total.
    pub fn detail(mut self, detail: Detail) -> Self {
        self.detail = detail;
        self
    }

    /// Estimates another objective.
    pub fn objective(mut self, objective: Objective) -> Self {
        self.objective = objective;
        self
    }

    /// Begins each trial at this state. Totals then count only what is still to come.
    pub fn from(mut self, state: G::State) -> Self {
        self.from = Some(state);
        self
    }

    /// Sets the limits, of which a simulation has only [`Limits::trial_steps`].
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Reports progress to a function that can cancel the work.
    pub fn watch(mut self, watch: Watch<'a>) -> Self {
        self.job.watch = Some(watch);
        self
    }

    /// Plays the trials, with every seat playing by this policy.
    ///
    /// # Errors
    ///
    /// - [`OddsError::Simulation`] if there are no trials, or the precision is not above 0.
    /// - [`OddsError::Unknown`] if the objective names something that the game does not have.
    /// - [`OddsError::Refused`] if the policy chooses an action that is not legal.
    /// - [`OddsError::Endless`] if a trial passes [`Limits::trial_steps`].
    /// - [`OddsError::Broken`] or [`OddsError::Fault`] if the rules or a roll are at fault.
    /// - [`OddsError::Unanswerable`] if every play is discarded.
    /// - [`OddsError::Cancelled`] if the watch says so.
    pub fn run<P: Policy<G> + Sync + ?Sized>(&self, policy: &P) -> Result<Tally, OddsError> {
        let game = self.game;
        let play = move |state: &_, seat| Some(policy.choose(&game.view(state, seat)));
        // A loop for each level of detail: in a short game, asking at each event costs a quarter more.
        match self.detail_needed() {
            Detail::Endings => self.run_with(|| Detail::Endings, play),
            Detail::Means => self.run_with(|| Detail::Means, play),
            Detail::Distributions => self.run_with(|| Detail::Distributions, play),
        }
    }

    /// Plays the trials, with every seat playing as in this solution.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run), and [`OddsError::Unsolved`] at a state that the solution lacks.
    pub fn run_best<N: Number>(&self, solution: &Solution<G, N>) -> Result<Tally, OddsError>
    where
        G::Action: Sync,
    {
        self.run_by(Player::Best(&solution.solved))
    }

    /// Plays the trials, with every seat playing by one of the game's tactics. If that is
    /// [partial](Tactic::partial), the game is solved first, for the choices that it leaves.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run), and for a partial tactic those of [`Solver::solve`].
    pub fn run_tactic(&self, tactic: &Tactic<G>) -> Result<Tally, OddsError>
    where
        G::Action: Sync,
    {
        if !tactic.is_partial() {
            return self.run_by(Player::Tactic(*tactic));
        }
        let mut solver = Solver::new(self.game).objective(self.objective.clone());
        if let Some(state) = &self.from {
            solver = solver.from(state.clone());
        }
        if let Some(watch) = self.job.watch {
            solver = solver.watch(watch);
        }
        self.run_best(&solver.limits(self.limits).policy(tactic).solve::<f64>()?)
    }

    /// Plays the trials, always taking the first action listed: for a game with nothing to decide.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run).
    pub fn run_first(&self) -> Result<Tally, OddsError>
    where
        G::Action: Sync,
    {
        self.run_by(Player::First)
    }

    /// All kinds of player and levels of detail share one copy of the loop, and so of the rules.
    fn run_by(&self, player: Player<'_, G>) -> Result<Tally, OddsError>
    where
        G::Action: Sync,
    {
        let (game, detail) = (self.game, self.detail_needed());
        self.run_with(
            move || detail,
            move |state, seat| match &player {
                Player::Tactic(tactic) => Some(tactic.choose(&game.view(state, seat))),
                Player::Best(solved) => solved.best_action(state).cloned(),
                Player::First => {
                    let mut first = None;
                    game.actions(state, |action| {
                        first.get_or_insert(action);
                    });
                    first
                }
            },
        )
    }

    fn detail_needed(&self) -> Detail {
        match self.objective.goal() {
            Goal::Total(_) => self.detail.max(Detail::Means),
            _ => self.detail,
        }
    }

    fn run_with(
        &self,
        detail: impl Fn() -> Detail + Copy + Sync,
        play: impl Fn(&G::State, Seat) -> Option<G::Action> + Sync,
    ) -> Result<Tally, OddsError> {
        let ledger = Ledger::new(self.game, &self.objective)?;
        let trials = Trials {
            game: self.game,
            from: self.from.as_ref(),
            seed: self.job.seed,
            most_steps: self.limits.trial_steps,
            detail,
            play,
        };
        self.job.run(&ledger, detail(), &|batch, ledger, counts| {
            trials.count(batch, ledger, counts)
        })
    }
}

impl<G: Solvable> fmt::Debug for Simulator<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulator")
            .field("objective", &self.objective)
            .field("seed", &self.job.seed)
            .field("trials", &self.job.trials)
            .finish_non_exhaustive()
    }
}

enum Player<'a, G: Solvable> {
    Tactic(Tactic<G>),
    Best(&'a Solved<G>),
    First,
}

/// Plays a batch of trials into some counts.
type Count<'a> = &'a (dyn Fn(Range<u64>, &mut Ledger, &mut Counts) -> Result<(), OddsError> + Sync);

/// The part of a simulation that is the same for every game.
struct Job<'a> {
    seed: u64,
    trials: Range<u64>,
    precision: Option<f64>,
    threads: usize,
    watch: Option<Watch<'a>>,
}

impl Job<'_> {
    fn run(&self, ledger: &Ledger, detail: Detail, count: Count<'_>) -> Result<Tally, OddsError> {
        let refuse = |why: &str| Err(OddsError::Simulation(why.into()));
        if self.trials.is_empty() {
            return refuse("there must be at least one trial");
        }
        if self.precision.is_some_and(|m| m.is_nan() || m <= 0.0) {
            return refuse("the precision must be above 0");
        }
        let blank = Counts::new(self.seed, ledger, detail);
        // Each batch borrows one of these, so that threads share nothing while they count.
        let parts = Mutex::new(Vec::<(Ledger, Counts)>::new());
        let total = || {
            let mut total = blank.clone();
            for (_, part) in lock(&parts).iter() {
                total.absorb(part)?;
            }
            Some(total)
        };
        let is_precise = || {
            let Some(total) = total() else { return true };
            if total.is_unvaried() && total.trials() < PATIENCE {
                return false;
            }
            let margin = total.estimate().map(|estimate| estimate.margin());
            margin <= self.precision
        };

        let mut schedule = Schedule::new(self.trials.clone()).threads(self.threads);
        if let Some(watch) = self.watch {
            schedule = schedule.watch(watch);
        }
        if self.precision.is_some() {
            schedule = schedule.until(LOOKS.0, LOOKS.1, &is_precise);
        }
        let played = schedule.run(&|batch| {
            let spare = lock(&parts).pop();
            let (mut ledger, mut part) = spare.unwrap_or_else(|| (ledger.clone(), blank.clone()));
            count(batch, &mut ledger, &mut part)?;
            lock(&parts).push((ledger, part));
            Ok(())
        })?;

        let mut counts = total().ok_or(Fault::Overflow)?;
        counts.ranges.push(played);
        if let Some(discarded) = ledger.discarded {
            counts.endings.remove(discarded);
        }
        Ok(Tally(counts))
    }
}
