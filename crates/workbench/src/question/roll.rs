//! A dice expression as the subject of a question.

use coldroll_game::Setting;
use dice::{Repeated, Warning};

use super::{
    Method, sampling,
    statistic::Statistic,
    study::{Asked, Finding, Study},
    wording::NO_POLICY,
};
use crate::{
    notation::Notation,
    problem::{Outcome, Problem},
    progress::Watcher,
};

pub(super) struct RollStudy {
    text: String,
    /// The expression with the values that are set, and the swept names still in it.
    order: Repeated,
    set: Vec<Setting>,
    /// Its names, whether set or swept.
    names: Vec<String>,
    is_test: bool,
    pub warnings: Vec<Problem>,
}

impl RollStudy {
    /// Reads the expression at every point, so that a slip is reported before any long work.
    pub fn open(
        text: &str,
        notation: &Notation,
        set: &[Setting],
        points: &[Vec<Setting>],
    ) -> Outcome<Self> {
        let bare = notation.parse(text, &[])?;
        let names = bare.expr.variables();
        let own = |settings: &[Setting]| -> Vec<Setting> {
            let own = settings.iter().filter(|set| names.contains(&set.key()));
            own.cloned().collect()
        };
        let mut set = own(set);
        set.retain(|set| points[0].iter().all(|swept| swept.key() != set.key()));
        let order = notation.parse(text, &set)?;

        let (mut is_test, mut settled_counts) = (true, Vec::new());
        for point in points {
            let expr = notation
                .bind(text, &[set.clone(), own(point)].concat())?
                .expr;
            expr.check_counts().map_err(Problem::from)?;
            settled_counts.extend(expr.warnings().into_iter().find(Warning::is_of_count));
            let bounds = expr.bounds();
            is_test &= bounds.min >= Some(0) && matches!(bounds.max, Some(0 | 1));
        }
        // A sweep may well pass through values that settle a test, so those are not warned of. One
        // through a die's faces settles a count at its end, but a count that is settled at more
        // points than that was likely meant as a total.
        let mut warnings = order.expr.warnings();
        settled_counts.dedup();
        if warnings.is_empty() && settled_counts.len() > 1 {
            warnings.extend(settled_counts.pop());
        }
        Ok(Self {
            text: text.into(),
            warnings: warnings.into_iter().map(Problem::from).collect(),
            names: names.into_iter().map(Into::into).collect(),
            order,
            set: Vec::new(),
            is_test,
        })
    }

    /// The expression, and that it is one roll of several if it has repeats.
    fn label(&self) -> String {
        let expr = &self.order.expr;
        match self.order.times {
            1 => expr.to_string(),
            times => format!("{expr} (one roll of {times})"),
        }
    }
}

impl Study for RollStudy {
    fn set(&mut self, settings: Vec<Setting>) {
        self.set = settings;
    }

    fn has_key(&self, key: &str) -> bool {
        self.names.iter().any(|name| name == key)
    }

    fn find(&self, asked: &Asked, settings: &[Setting], watcher: &Watcher) -> Outcome<Finding> {
        let notation = &asked.question.notation;
        let settings = [&self.set, settings].concat();
        let expr = notation.bind(&self.text, &settings)?.expr;
        let mut finding = Finding {
            expression: expr.to_string(),
            dialect: expr.dialect(),
            ..Finding::default()
        };
        let answer = &mut finding.answer;
        answer.scenario = self.label();
        answer.policy = NO_POLICY.into();
        answer
            .warnings
            .extend(self.warnings.iter().map(|warning| warning.message.clone()));
        if let times @ (0 | 2..) = self.order.times {
            let note = format!("These are the odds of one roll of the {times}, not of their sum.");
            answer.notes.push(note);
        }
        if asked.method == Method::Simulate {
            let statistic = Statistic::usual(self.is_test);
            (answer.goal, answer.is_chance) = (statistic.to_string(), self.is_test);
            finding.sampled = Some(sampling::simulate(&expr, asked.question, watcher, answer)?);
        } else {
            let watcher = watcher.clone();
            let watch = move |steps| watcher.tell("steps", steps, None);
            let odds = expr.distribution_within(&notation.limits().with_watcher(watch))?;
            finding.sum_up(odds.into(), asked, self.is_test)?;
        }
        Ok(finding)
    }
}
