//! What dice and games have in common: each gives a finding under any settings.

use std::sync::Arc;

use coldroll_game::Setting;
use coldroll_odds::{Swept, Trend};
use dice::Dialect;

use super::{Method, Parts, Question, statistic::Statistic};
use crate::{
    ceiling::Ceiling,
    column::Column,
    problem::{Outcome, Problem},
    progress::Watcher,
    results::{Answer, Output, Sampled, Settings},
};

/// A question, with what it leaves open settled.
#[derive(Debug)]
pub(super) struct Asked<'a> {
    /// The question, with its limits under the ceiling.
    pub question: &'a Question,
    pub ceiling: &'a Ceiling,
    pub method: Method,
    pub parts: Parts,
    pub statistic: Option<Statistic>,
}

/// One subject of a question.
pub(super) trait Study {
    fn has_key(&self, key: &str) -> bool;

    /// Takes the settings that hold at every point.
    fn set(&mut self, settings: Vec<Setting>);

    fn find(&self, asked: &Asked, settings: &[Setting], watcher: &Watcher) -> Outcome<Finding>;
}

/// What was found of one subject under one setting.
#[derive(Clone, Debug, Default)]
pub(super) struct Finding {
    /// The one value that is listed, tuned and expected, with what qualifies it.
    pub answer: Answer,
    /// The dice with every value in them, or else the game.
    pub expression: String,
    pub dialect: Dialect,
    /// The distribution, for `odds`.
    pub column: Option<Arc<Column>>,
    /// The totals that came up, for dice that were simulated.
    pub sampled: Option<Sampled>,
}

impl Finding {
    /// Keeps a distribution, and takes the value from it.
    pub fn sum_up(&mut self, column: Column, asked: &Asked, is_test: bool) -> Outcome {
        let question = asked.question;
        let usual = Statistic::usual(is_test);
        let statistic = asked.statistic.as_ref().unwrap_or(&usual);
        // Outcomes that are not numbers have no mean, and so keep the value of their game's goal.
        if asked.statistic.is_some() || column.words.is_none() {
            let amount = statistic.of(&column)?;
            self.answer.value = amount.value;
            self.answer.exact = if question.exact { amount.exact } else { None };
            self.answer.goal = match &question.view.of {
                Some(measure) => format!("{statistic} ({measure})"),
                None => statistic.to_string(),
            };
            self.answer.is_chance = statistic.is_chance();
        }
        let cut_off = column
            .cut_off()
            .map(|rest| format!("{} {rest}", self.expression));
        self.answer.notes.extend(cut_off);
        self.column = Some(Arc::new(column));
        Ok(())
    }

    /// The result of `solve` or `simulate`.
    pub fn output(&self) -> Output {
        let answer = self.answer.clone();
        match self.sampled.clone() {
            Some(sampled) => Output::Sampled(Box::new(Sampled {
                name: answer.name,
                settings: answer.settings,
                notes: answer.notes,
                ..sampled
            })),
            None => Output::Answer(Box::new(answer)),
        }
    }
}

/// What was found of one subject. A point that only differs in keys that it lacks is asked once.
pub(super) struct Findings {
    pub distinct: Vec<Finding>,
    /// For each point of the sweep, its place in `distinct`.
    pub places: Swept<usize>,
}

impl Findings {
    /// The finding at each point of the sweep, with that point's settings.
    pub fn at_points(&self) -> impl Iterator<Item = (Settings, &Finding)> {
        let points = self.places.points().iter();
        points.map(|point| {
            (
                Settings(point.settings.clone()),
                &self.distinct[point.value],
            )
        })
    }

    /// For each subject, its answer at each point.
    pub fn answers(all: &[Self]) -> Vec<Vec<Answer>> {
        let answer = |(settings, finding): (Settings, &Finding)| Answer {
            settings,
            ..finding.answer.clone()
        };
        all.iter()
            .map(|one| one.at_points().map(answer).collect())
            .collect()
    }

    /// The neighbours that go against a trend, after the subject's name if that is needed.
    pub fn reversals(&self, key: &str, trend: Trend, is_named: bool) -> Vec<Problem> {
        let answer = |&place: &usize| &self.distinct[place].answer;
        let name = if is_named {
            format!("{}: ", answer(&0).label())
        } else {
            String::new()
        };
        let reversals = self
            .places
            .against(trend, Some(key), |place| answer(place).known());
        let problems = reversals.iter().map(|reversal| {
            let [from, to] = [reversal.from, reversal.to].map(|point| {
                let answer = answer(&point.value);
                format!(
                    "{} at {}",
                    answer.cell(answer.value).for_person(),
                    answer.settings
                )
            });
            let goal = &answer(&0).goal;
            Problem::new(format!(
                "{name}{goal} is not {trend} along {key}: {from}, then {to}"
            ))
        });
        problems.collect()
    }
}
