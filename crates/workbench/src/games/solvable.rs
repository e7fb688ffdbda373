//! A solvable game with its type erased.

use coldroll_engines::{Batch, Engine, Plan, Solve, Threaded};
use coldroll_game::{Goal, Measure, Objective};
use coldroll_odds::{Detail, Limits, Number, OddsError, PolicyCard, Solution, Tally};
use dice::Fraction;
use serde_json::{Value, json};

use crate::{
    column::Column,
    results::{Amount, Answer, Compared, Solved},
};

/// What a game says of itself.
#[derive(Debug)]
pub(crate) struct Outline {
    pub name: String,
    pub objective: Objective,
    /// All that can be played for: each ending and measure, with its name and its goal in words.
    pub goals: Vec<(String, Goal, String)>,
    pub measures: Vec<Measure>,
    pub has_length: bool,
    pub tactics: Vec<String>,
    pub hides_information: bool,
    pub warnings: Vec<String>,
}

pub(crate) trait AnySolvable {
    fn outline(&self) -> Outline;

    /// The setup and the cards, which tell this game from any other.
    fn identity(&self) -> Value;

    fn solve(&self, plan: &Plan, exact: bool) -> Result<Box<dyn AnySolution + '_>, OddsError>;

    fn simulate(&self, plan: &Plan, batch: Batch) -> Result<Tally, OddsError>;

    /// The odds of its result or `of` a measure, if it has its own way to find them.
    fn distribution(
        &self,
        _: &Plan,
        _of: Option<&str>,
        _exact: bool,
        _: &mut Answer,
    ) -> Option<Result<Column, OddsError>> {
        None
    }

    /// Adds what only this kind of game knows to a finished answer.
    fn qualify(&self, _is_own_goal: bool, _: &mut Answer) {}
}

pub(crate) trait AnySolution {
    fn value(&self) -> (Amount, Solved);

    /// Fills in the answer's endings, length and measures.
    fn follow(&self, plan: &Plan, detail: Detail, answer: &mut Answer) -> Result<(), OddsError>;

    /// Whether some way of playing never ends.
    #[cfg(feature = "script")]
    fn can_stall(&self) -> bool;

    fn card(&self, lines: usize) -> Result<PolicyCard, OddsError>;

    fn against_tactics(&self, limits: Limits) -> Result<Vec<Compared>, OddsError>;
}

/// A game, with the engine that was compiled for its type.
pub(crate) struct Driven<G: Threaded> {
    pub game: G,
    pub engine: &'static dyn Engine<G>,
}

/// A game's solution, with what is needed to ask more of it.
struct Found<'a, G: Threaded, N> {
    game: &'a G,
    engine: &'a dyn Solve<G, N>,
    solution: Solution<G, N>,
}

fn solve<'a, G: Threaded, N: Number>(
    game: &'a G,
    engine: &'a dyn Solve<G, N>,
    plan: &Plan,
) -> Result<Box<dyn AnySolution + 'a>, OddsError> {
    let solution = engine.solve(game, plan, None)?;
    Ok(Box::new(Found {
        game,
        engine,
        solution,
    }))
}

impl<G: Threaded> AnySolvable for Driven<G> {
    fn outline(&self) -> Outline {
        let game = &self.game;
        let mut goals = Vec::new();
        let mut add =
            |name: String, goal: Goal| goals.push((name, goal.clone(), goal.describe(game)));
        for ending in game.endings() {
            add(game.ending_name(ending).into(), Goal::Chance(ending));
        }
        for measure in game.measures() {
            add(measure.to_string(), Goal::Total(measure));
        }
        let tactics = game.tactics();
        Outline {
            name: game.title().into(),
            objective: game.objective(),
            goals,
            measures: game.measures(),
            has_length: game.length().is_some(),
            tactics: tactics.iter().map(|tactic| tactic.name().into()).collect(),
            hides_information: game.hides_information(),
            warnings: game.warnings(),
        }
    }

    fn identity(&self) -> Value {
        json!({ "setup": self.game.setup(), "pack": self.game.pack() })
    }

    fn solve(&self, plan: &Plan, exact: bool) -> Result<Box<dyn AnySolution + '_>, OddsError> {
        if exact {
            solve::<G, Fraction>(&self.game, self.engine, plan)
        } else {
            solve::<G, f64>(&self.game, self.engine, plan)
        }
    }

    fn simulate(&self, plan: &Plan, batch: Batch) -> Result<Tally, OddsError> {
        self.engine.simulate(&self.game, plan, batch)
    }
}

impl<G: Threaded, N: Number> AnySolution for Found<'_, G, N> {
    fn value(&self) -> (Amount, Solved) {
        let (states, bound) = (self.solution.states(), self.solution.bound());
        (
            Amount::solved(&self.solution.value()),
            Solved { states, bound },
        )
    }

    fn follow(&self, plan: &Plan, detail: Detail, answer: &mut Answer) -> Result<(), OddsError> {
        let outcomes = self
            .engine
            .outcomes(self.game, plan, &self.solution, detail)?;
        answer.set_outcomes(&outcomes);
        Ok(())
    }

    #[cfg(feature = "script")]
    fn can_stall(&self) -> bool {
        self.solution.can_stall()
    }

    fn card(&self, lines: usize) -> Result<PolicyCard, OddsError> {
        self.solution.card(self.game, lines)
    }

    fn against_tactics(&self, limits: Limits) -> Result<Vec<Compared>, OddsError> {
        let tactics = self
            .engine
            .against_tactics(self.game, &self.solution, limits)?;
        Ok(tactics.into_iter().map(Compared::of).collect())
    }
}
