//! Finds a short list of rules that agrees with a table of decisions.
//!
//! The shortest list is out of reach (it is a set cover), so this is the usual greedy search: widen
//! a box round one decision until it would take in a wrong one, keep the best box, and go on with
//! the decisions that it leaves.

use std::ops::RangeInclusive;

/// The decisions from which each round's boxes are grown.
const SEEDS: usize = 12;

/// The code of a fact that a state does not have. No condition holds for it.
pub(super) const ABSENT: i64 = i64::MIN;

/// The start of a range that is open below.
pub(super) const LOWEST: i64 = ABSENT + 1;

/// One situation, with its facts and actions as codes.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) facts: Vec<i64>,
    pub(super) action: usize,
    pub(super) weight: f64,
}

/// How the condition on a fact can be widened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// To a range, or dropped.
    Number,
    /// Only dropped.
    Word,
    /// Not at all.
    Place,
}

/// An action, and the range that each fact must be in for it; `None` for any value.
#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub(super) ranges: Vec<Option<RangeInclusive<i64>>>,
    pub(super) action: usize,
}

impl Rule {
    pub(super) fn fits(&self, row: &Row) -> bool {
        self.fits_but_for(usize::MAX, row)
    }

    fn fits_but_for(&self, skipped: usize, row: &Row) -> bool {
        let mut facts = self.ranges.iter().zip(&row.facts).enumerate();
        facts.all(|(fact, (range, value))| {
            fact == skipped || range.as_ref().is_none_or(|range| range.contains(value))
        })
    }

    /// Drops the condition on a fact if no wrong row lies that way, and otherwise widens a number's
    /// range up to the nearest.
    fn widen(&mut self, fact: usize, kind: Kind, rows: &[&Row]) {
        let Some(range) = self.ranges[fact].clone() else {
            return;
        };
        if kind == Kind::Place {
            return;
        }
        let near = rows.iter().filter(|row| self.fits_but_for(fact, row));
        let wrong = near.filter(|row| row.action != self.action);
        let (mut low, mut high, mut is_needed) = (LOWEST, i64::MAX, false);
        for value in wrong.map(|row| row.facts[fact]) {
            is_needed = true;
            if value < *range.start() {
                low = low.max(value + 1);
            } else if value > *range.end() {
                high = high.min(value - 1);
            }
        }
        self.ranges[fact] = is_needed.then_some(if kind == Kind::Number {
            low..=high
        } else {
            range
        });
    }

    /// Pulls each closed end in to the rows that the rule takes, so that it claims no more than
    /// was seen.
    fn tighten(&mut self, rows: &[&Row]) {
        let taken: Vec<&&Row> = rows.iter().filter(|row| self.fits(row)).collect();
        for (fact, range) in self.ranges.iter_mut().enumerate() {
            let values = || taken.iter().map(|row| row.facts[fact]);
            if let (Some(range), Some(least), Some(most)) = (range, values().min(), values().max())
            {
                let low = if *range.start() == LOWEST {
                    LOWEST
                } else {
                    least
                };
                *range = low..=if *range.end() == i64::MAX {
                    i64::MAX
                } else {
                    most
                };
            }
        }
    }
}

/// At most `most` rules, of which the first that fits is followed and the last fits everything.
/// The rows are heaviest first, and no two have the same facts.
pub(super) fn rules(rows: &[Row], kinds: &[Kind], most: usize) -> Vec<Rule> {
    let all: Vec<&Row> = rows.iter().collect();
    let mut fallbacks = popular(&all)
        .into_iter()
        .take(2)
        .map(Some)
        .collect::<Vec<_>>();
    fallbacks.push(None);
    let lists = fallbacks
        .into_iter()
        .map(|last| list(all.clone(), kinds, most, last));
    let scored = lists.map(|rules| (missed(&rules, rows), rules));
    let best = scored.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.len().cmp(&b.1.len())));
    best.map(|(_, rules)| rules).unwrap_or_default()
}

/// The weight of the rows for which the rules give a wrong action.
pub(super) fn missed(rules: &[Rule], rows: &[Row]) -> f64 {
    let is_wrong = |row: &&Row| {
        let followed = rules.iter().find(|rule| rule.fits(row));
        followed.is_none_or(|rule| row.action != rule.action)
    };
    rows.iter()
        .filter(is_wrong)
        .fold(0.0, |sum, row| sum + row.weight)
}

/// The actions, by the weight of the rows that take each.
fn popular(rows: &[&Row]) -> Vec<usize> {
    let mut weights = std::collections::BTreeMap::<usize, f64>::new();
    for row in rows {
        *weights.entry(row.action).or_default() += row.weight;
    }
    let mut actions: Vec<usize> = weights.keys().copied().collect();
    actions.sort_by(|a, b| weights[b].total_cmp(&weights[a]));
    actions
}

/// One list. If its `last` action is fixed, the other rules are only the exceptions to it.
fn list(mut rows: Vec<&Row>, kinds: &[Kind], most: usize, last: Option<usize>) -> Vec<Rule> {
    let mut rules = Vec::new();
    while let Some(&fallback) = last.as_ref().or(popular(&rows).first()) {
        let is_open = |row: &Row| row.action != fallback;
        if rules.len() + 1 >= most || !rows.iter().any(|row| is_open(row)) {
            let ranges = vec![None; kinds.len()];
            rules.push(Rule {
                ranges,
                action: fallback,
            });
            break;
        }
        let open = rows
            .iter()
            .copied()
            .filter(|row| last.is_none() || is_open(row));
        let Some(mut rule) = best_rule(&open.collect::<Vec<_>>(), &rows, kinds) else {
            break;
        };
        rule.tighten(&rows);
        rows.retain(|row| !rule.fits(row));
        rules.push(rule);
    }
    rules
}

/// The rule that takes the most of the `open` rows, by weight and by number, and no wrong row.
fn best_rule(open: &[&Row], rows: &[&Row], kinds: &[Kind]) -> Option<Rule> {
    let weight: f64 = open.iter().map(|row| row.weight).sum();
    let share = |row: &&Row| row.weight / weight + 0.5 / open.len() as f64;
    let spread = open.iter().step_by(open.len().div_ceil(SEEDS).max(1));
    let grown = open.iter().take(SEEDS).chain(spread).flat_map(|seed| {
        [false, true].map(|backwards| {
            let exactly = |&value: &i64| (value != ABSENT).then_some(value..=value);
            let ranges = seed.facts.iter().map(exactly).collect();
            let mut rule = Rule {
                ranges,
                action: seed.action,
            };
            for step in 0..kinds.len() {
                let fact = if backwards {
                    kinds.len() - 1 - step
                } else {
                    step
                };
                rule.widen(fact, kinds[fact], rows);
            }
            let score: f64 = open.iter().filter(|row| rule.fits(row)).map(share).sum();
            (score, rule)
        })
    });
    let conditions = |rule: &Rule| rule.ranges.iter().flatten().count();
    let best = grown.min_by(|a, b| {
        b.0.total_cmp(&a.0)
            .then(conditions(&a.1).cmp(&conditions(&b.1)))
    });
    best.map(|(_, rule)| rule)
}
