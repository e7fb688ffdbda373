use std::{cmp::Ordering, fmt, marker::PhantomData};

use coldroll_game::{Measure, Objective, Policy, Solvable, dice::Fraction};

use super::{
    Solution,
    explore::{ExploreParts, Explorer, Play, explore_parts},
    found::{Found, Pick, Solved},
    question::Question,
};
use crate::{
    Detail, Endless, Ends, Limits, Number, OddsError, Outcomes, Spread, Watch, ledger::Ledger,
    threads::Threads,
};

/// Finds best play for the game's own objective, in `f64`. [`Solver`] has the options.
///
/// # Example: find how often best play wins
///
/// ```
/// use coldroll_odds::{solve, game::Scenario};
/// use cyborg_hack::run::Run;
///
/// let run = Run::from_text("")?;
/// assert_eq!(format!("{:.4}", solve(&run)?.value()), "0.9164");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Those of [`Solver::solve`].
pub fn solve<G: Solvable>(game: &G) -> Result<Solution<G>, OddsError> {
    Solver::new(game).solve()
}

/// Finds best play for the game's own objective, in fractions. [`Solver`] has the options.
///
/// # Example: get a chance as a fraction
///
/// ```
/// use coldroll_odds::{solve_exact, game::Scenario};
/// use cyborg_hack::run::Run;
///
/// let run = Run::from_text("")?;
/// let chance = solve_exact(&run)?.value();
/// assert_eq!(chance.to_string(), "1264375323454921558595479987/1379736292971616863649769907");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Those of [`Solver::solve`].
pub fn solve_exact<G: Solvable>(game: &G) -> Result<Solution<G, Fraction>, OddsError> {
    Solver::new(game).solve()
}

/// A question about a game, to be answered by going through all of its states.
///
/// Best play is the best of the ways to play that end the game: a side that could stall for ever
/// does not. Where each of two sides would rather wait for the other, ours is the one that moves.
/// A game's [`conventions`](Solvable::conventions) can allow endless play.
///
/// # Example: find what a rule of thumb is worth, within 100 MB
///
/// ```
/// use coldroll_odds::{Limits, Solver, game::Scenario};
/// use cyborg_hack::run::{Run, never_save};
///
/// let run = Run::from_text("")?;
/// let mut limits = Limits::default();
/// limits.memory = 100_000_000;
/// let solver = Solver::new(&run).limits(limits).policy(&never_save);
/// let chance: f64 = solver.solve()?.value();
/// assert_eq!(format!("{chance:.2}"), "0.74");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver<'a, G: Solvable> {
    game: &'a G,
    objective: Objective,
    from: Option<G::State>,
    play: Option<Box<Play<'a, G>>>,
    limits: Limits,
    /// The bytes of the solution that is being followed.
    held: u64,
    watch: Option<Watch<'a>>,
    threads: usize,
    explore_parts: Option<ExploreParts<G>>,
}

impl<'a, G: Solvable> Solver<'a, G> {
    /// Asks about best play for the game's own objective, from its start.
    pub fn new(game: &'a G) -> Self {
        Self {
            game,
            objective: game.objective(),
            from: None,
            play: None,
            limits: Limits::default(),
            held: 0,
            watch: None,
            threads: 1,
            explore_parts: None,
        }
    }

    /// Judges play by another objective.
    pub fn objective(mut self, objective: Objective) -> Self {
        self.objective = objective;
        self
    }

    /// Begins at this state. Totals then count only what is still to come.
    pub fn from(mut self, state: G::State) -> Self {
        self.from = Some(state);
        self
    }

    /// Has every seat play by this policy, and play best where it [prefers](Policy::prefers) nothing.
    pub fn policy<P: Policy<G> + ?Sized>(mut self, policy: &'a P) -> Self {
        let game = self.game;
        self.play = Some(Box::new(move |state, seat| {
            policy
                .prefers(&game.view(state, seat))
                .map_or(Pick::Any, Pick::Action)
        }));
        self
    }

    /// Has every seat play as in this solution, which may be for another objective.
    pub fn following<N: Number>(mut self, solution: &'a Solution<G, N>) -> Self {
        self.play = Some(Box::new(|state, _| solution.solved.pick(state)));
        self.held = solution.solved.answer.bytes;
        self
    }

    /// Sets the limits.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Reports progress to a function that can cancel the work.
    pub fn watch(mut self, watch: Watch<'a>) -> Self {
        self.watch = Some(watch);
        self
    }

    /// Solves on this many threads, or with 0, on those of the current rayon pool. It is 1 at
    /// first, and always without the `threads` feature. The result is the same on any number.
    pub fn threads(mut self, threads: usize) -> Self
    where
        G: Sync,
        G::State: Send + Sync,
        G::Action: Send,
    {
        self.threads = threads;
        self.explore_parts = Some(explore_parts);
        self
    }

    /// Finds the objective's value in every state, in `f64` or [`Fraction`]s.
    ///
    /// # Errors
    ///
    /// - [`OddsError::TooLarge`] past one of the [`Limits`].
    /// - [`OddsError::Endless`] if play cannot end, or a side gains by never ending it.
    /// - [`OddsError::Unknown`] if the objective names something that the game does not have.
    /// - [`OddsError::Refused`] or [`OddsError::Unsolved`] if the policy has no legal action.
    /// - [`OddsError::Broken`] or [`OddsError::Fault`] if the rules or a roll are at fault.
    /// - [`OddsError::Unanswerable`] if the game's conventions leave no answer.
    /// - [`OddsError::Cancelled`] if the watch says so.
    pub fn solve<N: Number>(&self) -> Result<Solution<G, N>, OddsError> {
        Ok(Solution {
            solved: self.solved(N::EXACT)?,
            objective: self.objective.clone(),
            number: PhantomData,
        })
    }

    /// Finds what happens, in `f64` or [`Fraction`]s: the chance of each ending, and as much
    /// about the length and the measures as is asked for.
    ///
    /// For best play it solves the game first. To use a solution that is at hand, see
    /// [`following`](Self::following).
    ///
    /// # Example: find how a game ends, and how long it takes
    ///
    /// ```
    /// use coldroll_odds::{Detail, Solver, game::Scenario};
    /// use cyborg_hack::run::Run;
    ///
    /// let run = Run::from_text("")?;
    /// let outcomes = Solver::new(&run).outcomes::<f64>(Detail::Means)?;
    /// assert!(outcomes.chance("booted").is_some_and(|&chance| chance < 0.1));
    /// println!("{:.1} rolls on average", outcomes.measure("rolls").unwrap().mean.value);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`solve`](Self::solve).
    pub fn outcomes<N: Number>(&self, detail: Detail) -> Result<Outcomes<N>, OddsError> {
        let outcomes = self
            .question(N::EXACT)?
            .outcomes(&mut self.explorer(), detail)?;
        Ok(outcomes.map(N::from_amount))
    }

    /// Finds the distribution of one measure's total, which is quicker than all the
    /// [`outcomes`](Self::outcomes). A game with no length of its own has the measure `steps`.
    ///
    /// # Errors
    ///
    /// Those of [`solve`](Self::solve), and [`OddsError::Unknown`] if there is no such measure.
    pub fn totals<N: Number>(&self, measure: &Measure) -> Result<Spread<N>, OddsError> {
        let totals = self
            .question(N::EXACT)?
            .totals(&mut self.explorer(), measure.name())?;
        Ok(totals.map(N::from_amount))
    }

    /// Finds every state in which the game can be over, with its chance.
    ///
    /// # Errors
    ///
    /// Those of [`solve`](Self::solve).
    pub fn ends<N: Number>(&self) -> Result<Ends<G::State, N>, OddsError> {
        let mut explorer = self.explorer();
        let ends = self.question(N::EXACT)?.ends(&mut explorer)?;
        let states = &explorer.found.states.list;
        Ok(ends.map(|node| states[node - 1].clone(), N::from_amount))
    }

    fn question(&self, exact: bool) -> Result<Question<'_>, OddsError> {
        Ok(Question {
            ledger: Ledger::new(self.game, &self.objective)?,
            aim: if self.objective.is_minimised() {
                Ordering::Less
            } else {
                Ordering::Greater
            },
            opponents: self.objective.opponents(),
            endless: if self.play.is_some() {
                Endless::Policy
            } else {
                Endless::NoEnding
            },
            limits: self.limits,
            held: self.held,
            watch: self.watch,
            threads: Threads::new(self.threads, None),
            exact,
        })
    }

    fn explorer(&self) -> Explorer<'_, G> {
        Explorer {
            game: self.game,
            from: self.from.as_ref(),
            explore_parts: self.explore_parts,
            found: Found::default(),
            play: self.play.as_deref(),
            following: None,
        }
    }

    pub(crate) fn solved(&self, exact: bool) -> Result<Solved<G>, OddsError> {
        let mut explorer = self.explorer();
        let answer = self.question(exact)?.solve(&mut explorer)?;
        Ok(Solved {
            found: explorer.found,
            answer,
        })
    }
}

impl<G: Solvable> fmt::Debug for Solver<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("objective", &self.objective)
            .field("from", &self.from)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
