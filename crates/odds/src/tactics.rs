//! What each rule of thumb loses against best play.

use coldroll_game::{Objective, Solvable, Tactic};

use crate::{Limits, Number, OddsError, Solution, Solver, number::Amount};

/// One of a game's rules of thumb, beside best play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TacticValue<N = f64> {
    /// The tactic's name.
    pub name: &'static str,
    /// What it does.
    pub about: &'static str,
    /// The objective's value when every seat plays by it.
    pub value: N,
    /// How much worse that is for our side than best play. With two sides it can be negative, since
    /// the other side plays by the tactic too.
    pub loss: f64,
}

impl<G: Solvable, N: Number> Solution<G, N> {
    /// The value of each of the game's [`tactics`](Solvable::tactics) from its start, beside this
    /// solution's.
    ///
    /// # Example: find what each rule of thumb loses
    ///
    /// ```
    /// use coldroll_odds::{Limits, solve, game::Scenario};
    /// use cyborg_hack::run::Run;
    ///
    /// let run = Run::from_text("")?;
    /// for tactic in solve(&run)?.against_tactics(&run, Limits::default())? {
    ///     println!("{} loses {:.1} points", tactic.name, 100.0 * tactic.loss);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Solver::solve`].
    pub fn against_tactics(
        &self,
        game: &G,
        limits: Limits,
    ) -> Result<Vec<TacticValue<N>>, OddsError> {
        let mut values = Vec::new();
        for tactic in game.tactics() {
            let value = value_of(&tactic, game, self.objective(), limits, N::EXACT)?;
            let value = N::from_amount(value);
            values.push(TacticValue {
                name: tactic.name(),
                about: tactic.about(),
                loss: loss(self.objective(), self.value().to_f64(), value.to_f64()),
                value,
            });
        }
        Ok(values)
    }
}

fn value_of<G: Solvable>(
    tactic: &Tactic<G>,
    game: &G,
    objective: &Objective,
    limits: Limits,
    exact: bool,
) -> Result<Amount, OddsError> {
    let solver = Solver::new(game).objective(objective.clone());
    Ok(solver.limits(limits).policy(tactic).solved(exact)?.value())
}

fn loss(objective: &Objective, best: f64, value: f64) -> f64 {
    // Equal play, summed in another order, differs in the last digits.
    if (value - best).abs() <= 1e-12 * best.abs() {
        0.0
    } else if objective.is_minimised() {
        value - best
    } else {
        best - value
    }
}
