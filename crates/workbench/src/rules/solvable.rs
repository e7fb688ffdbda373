//! A rules file as the subject of `odds`, `solve` and `simulate`.

use std::{cell::OnceCell, collections::BTreeMap};

use coldroll_engines::{Batch, Plan, RULES, Solve};
use coldroll_game::{Game, Goal, Measure, Solvable};
use coldroll_odds::{Number, OddsError, Tally};
use coldroll_script::{RulesFile, Value};
use dice::{Fault, Fraction};
use serde_json::Value as Json;

use crate::{
    column::Column,
    games::{AnySolution, AnySolvable, Driven, Outline},
    question::NO_POLICY,
    results::Answer,
    text::percent,
};

/// The most work that is spent on fractions which nobody asked for: a second or two.
const UNASKED_WORK: u64 = 1_000_000_000;

/// The chance that may be cut off.
const NEGLIGIBLE: f64 = 1e-12;

pub(crate) struct Rules {
    whole: Driven<RulesFile>,
    /// The same with its open-ended rolls followed far enough for its `given`.
    followed: OnceCell<Driven<RulesFile>>,
    /// The same game with its running total counted and not held, if it has one.
    for_means: OnceCell<Option<Driven<RulesFile>>>,
}

/// Outcomes with their chances, in floats or in fractions too.
struct Found {
    outcomes: Vec<(Json, f64, Option<Fraction>)>,
    endless: Option<f64>,
    tail: f64,
    has_loops: bool,
}

/// A value as results give it, with 1 and 0 for truth values.
pub(super) fn to_json(value: Value) -> Json {
    serde_json::to_value(value.numeric()).unwrap_or_default()
}

fn driven(game: RulesFile) -> Driven<RulesFile> {
    Driven {
        game,
        engine: RULES,
    }
}

impl Rules {
    pub fn new(file: RulesFile) -> Self {
        Self {
            whole: driven(file),
            followed: OnceCell::new(),
            for_means: OnceCell::new(),
        }
    }

    fn file(&self) -> &RulesFile {
        &self.whole.game
    }

    /// The game to solve. The rarer its `given`, the further its open-ended rolls are followed.
    fn followed(&self, plan: &Plan) -> &Driven<RulesFile> {
        let engine: &dyn Solve<RulesFile, f64> = RULES;
        let tail = |file: &RulesFile| match engine.ends(file, plan) {
            Ok(ends) => Some(ends.tail),
            Err(OddsError::Unanswerable(_)) => Some(1.0),
            Err(_) => None,
        };
        self.followed.get_or_init(|| {
            let mut file = self.file().clone();
            let mut cut_off = file.conventions().discarded.and_then(|_| tail(&file));
            while cut_off.is_some_and(|chance| chance > NEGLIGIBLE)
                && let Some(finer) = file.finer()
            {
                cut_off = tail(&finer);
                if cut_off.is_some() {
                    file = finer;
                }
            }
            driven(file)
        })
    }

    fn find<N: Number>(
        &self,
        engine: &dyn Solve<RulesFile, N>,
        plan: &Plan,
        of: Option<&str>,
    ) -> Result<Found, OddsError> {
        let file = &self.followed(plan).game;
        let ends = engine.ends(file, plan)?;
        let mut found = Found {
            outcomes: Vec::new(),
            endless: Some(ends.endless.to_f64()),
            tail: ends.tail,
            has_loops: ends.has_loops,
        };
        if let Some(name) = of {
            let totals = engine.totals(file, plan, &Measure::from(name.to_owned()))?;
            let points = totals.points.iter();
            found
                .outcomes
                .extend(points.map(|at| (at.value.into(), at.p.to_f64(), at.p.to_fraction())));
            found.tail = found.tail.max(totals.tail.to_f64());
            return Ok(found);
        }

        let result = |(state, chance)| Some((file.result(&state)?.numeric(), chance));
        let mut results: Vec<(Value, N)> = ends.outcomes.into_iter().filter_map(result).collect();
        if ends.endless.to_f64() > 0.0 {
            let are_numbers = results.iter().all(|(value, _)| value.as_number().is_some());
            let stand_in = if are_numbers && !results.is_empty() {
                Value::Number(0)
            } else {
                Value::Word("endless".into())
            };
            results.push((stand_in, ends.endless));
        }
        // Numbers and lists come in order, and then the endings as the file has them.
        let endings: Vec<&str> = file
            .endings()
            .into_iter()
            .map(|ending| file.ending_name(ending))
            .collect();
        let mut merged = BTreeMap::new();
        for (value, chance) in results {
            let rank = endings
                .iter()
                .position(|name| matches!(&value, Value::Word(word) if word == name));
            let (float, exact) = merged
                .entry((rank, value))
                .or_insert((0.0, Some(Fraction::ZERO)));
            *float += chance.to_f64();
            *exact = exact
                .take()
                .zip(chance.to_fraction())
                .map(|(sum, more)| sum + more);
        }
        found.outcomes.extend(
            merged
                .into_iter()
                .map(|((_, value), (p, exact))| (to_json(value), p, exact)),
        );
        Ok(found)
    }

    /// Floats, and then fractions if nothing was cut off and they are asked for or come cheaply.
    fn column(
        &self,
        plan: &Plan,
        of: Option<&str>,
        exact: bool,
        answer: &mut Answer,
    ) -> Result<Column, OddsError> {
        let mut found = self.find::<f64>(RULES, plan, of)?;
        if found.tail == 0.0 && exact {
            found = self.find::<Fraction>(RULES, plan, of)?;
        } else if found.tail == 0.0 && !found.has_loops {
            let mut plan = plan.clone();
            plan.limits.work = plan.limits.work.min(UNASKED_WORK);
            match self.find::<Fraction>(RULES, &plan, of) {
                Err(OddsError::TooLarge { .. }) => {}
                fractions => found = fractions?,
            }
        }
        answer.endless = found.endless;
        Ok(Column::of_game(found.outcomes, found.tail)?)
    }

    /// Gives a `given` that never holds its place in the file.
    fn explain(&self, error: OddsError) -> OddsError {
        let solved = self.followed.get().unwrap_or(&self.whole);
        match (error, solved.game.never_given()) {
            (OddsError::Unanswerable(_), Some(error)) => Fault::other(error.to_string()).into(),
            (error, _) => error,
        }
    }
}

impl AnySolvable for Rules {
    fn outline(&self) -> Outline {
        let (mut outline, conventions) = (self.whole.outline(), self.file().conventions());
        let unplayable =
            [conventions.endless, conventions.discarded].map(|ending| ending.map(Goal::Chance));
        outline
            .goals
            .retain(|(_, goal, _)| !unplayable.contains(&Some(goal.clone())));
        outline
    }

    fn identity(&self) -> Json {
        self.whole.identity()
    }

    fn solve(&self, plan: &Plan, exact: bool) -> Result<Box<dyn AnySolution + '_>, OddsError> {
        let whole = self.followed(plan);
        // The leaner game has the same means unless play can go on for ever.
        if let Some(leaner) = self
            .for_means
            .get_or_init(|| whole.game.for_means().map(driven))
        {
            match leaner.solve(plan, exact) {
                Ok(solution) if solution.can_stall() => {}
                Err(OddsError::Endless { .. }) => {}
                solved => return solved.map_err(|error| self.explain(error)),
            }
        }
        whole
            .solve(plan, exact)
            .map_err(|error| self.explain(error))
    }

    fn simulate(&self, plan: &Plan, mut batch: Batch) -> Result<Tally, OddsError> {
        batch.is_choiceless = !self.file().has_choices();
        let tally = self.whole.simulate(plan, batch);
        tally.map_err(|error| self.explain(error))
    }

    fn distribution(
        &self,
        plan: &Plan,
        of: Option<&str>,
        exact: bool,
        answer: &mut Answer,
    ) -> Option<Result<Column, OddsError>> {
        Some(
            self.column(plan, of, exact, answer)
                .map_err(|error| self.explain(error)),
        )
    }

    fn qualify(&self, is_own_goal: bool, answer: &mut Answer) {
        if let Some(endless) = answer
            .endings
            .iter()
            .find(|ending| ending.name == "endless")
        {
            answer.endless = Some(endless.chance.value);
        }
        // The file does not name these: the compiler only could not rule them out.
        let is_unnamed = |name: &str| ["endless", "other"].contains(&name);
        answer
            .endings
            .retain(|ending| ending.chance.value > 0.0 || !is_unnamed(&ending.name));
        if let Some(chance) = answer.endless.filter(|&chance| chance > 0.0) {
            let chance = percent(chance);
            answer.notes.push(format!(
                "Play is endless with chance {chance}, and its result is then 0."
            ));
        }
        // A result comes at the end, though the solver may have counted it as it grew.
        for result in answer.measures.iter_mut().filter(|it| it.name == "result") {
            result.timeline.clear();
        }
        if !self.file().has_choices() {
            answer.policy = NO_POLICY.into();
            answer.measures.retain(|measure| measure.name != "choices");
            answer.length.take_if(|length| length.name == "choices");
        } else if is_own_goal && !self.file().states_objective() {
            let goal = self.file().objective().goal().describe(self.file());
            answer.notes.push(format!(
                "The file names no objective, so it is played for the highest {goal}."
            ));
        }
    }
}
