//! Turns facts and commands into numbers, and rules over those numbers back into words.

use std::collections::{HashMap, HashSet};

use coldroll_game::{Fact, FactValue};

use super::{
    CardLine, Condition,
    cover::{ABSENT, Kind, LOWEST, Row, Rule},
};

/// Gives each new word the next number.
#[derive(Default)]
struct Words {
    list: Vec<String>,
    codes: HashMap<String, usize>,
    bytes: usize,
}

impl Words {
    fn code(&mut self, word: String) -> usize {
        *self.codes.entry(word).or_insert_with_key(|word| {
            self.bytes += 2 * word.len() + 128;
            self.list.push(word.clone());
            self.list.len() - 1
        })
    }
}

/// One fact, as a number or as a word. A fact that is now one and now the other has two columns.
struct Column {
    name: String,
    kind: Kind,
    least: i64,
    most: i64,
}

#[derive(Default)]
pub(super) struct Table {
    columns: Vec<Column>,
    words: Words,
    actions: Words,
    rows: Vec<Row>,
}

impl Table {
    pub(super) fn add(&mut self, facts: Vec<Fact>, action: String, weight: f64) {
        let mut codes = vec![ABSENT; self.columns.len()];
        for Fact {
            name,
            value,
            is_place,
            ..
        } in facts
        {
            let (kind, code) = match value {
                FactValue::Number(number) => (Kind::Number, number.max(LOWEST)),
                FactValue::Word(word) if is_place => (Kind::Place, self.words.code(word) as i64),
                FactValue::Word(word) => (Kind::Word, self.words.code(word) as i64),
            };
            let mut columns = self.columns.iter().zip(&codes);
            let index = columns.position(|(column, &code)| {
                code == ABSENT && column.kind == kind && column.name == name
            });
            let Some(index) = index else {
                let (least, most) = (code, code);
                self.columns.push(Column {
                    name,
                    kind,
                    least,
                    most,
                });
                codes.push(code);
                continue;
            };
            let column = &mut self.columns[index];
            (column.least, column.most) = (column.least.min(code), column.most.max(code));
            codes[index] = code;
        }
        self.rows.push(Row {
            facts: codes,
            action: self.actions.code(action),
            weight: weight.max(f64::MIN_POSITIVE),
        });
    }

    /// About what it holds, with the room to sort its rows.
    pub(super) fn bytes(&self) -> usize {
        let row = 2 * size_of::<Row>() + 16 + self.columns.len() * size_of::<i64>();
        self.rows.len() * row + self.words.bytes + self.actions.bytes
    }

    /// The rows, heaviest first, each with every column.
    pub(super) fn take_rows(&mut self) -> Vec<Row> {
        let mut rows = std::mem::take(&mut self.rows);
        rows.iter_mut()
            .for_each(|row| row.facts.resize(self.columns.len(), ABSENT));
        rows.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        rows
    }

    pub(super) fn kinds(&self) -> Vec<Kind> {
        self.columns.iter().map(|column| column.kind).collect()
    }

    pub(super) fn line(&self, rule: &Rule) -> CardLine {
        let ranges = self.columns.iter().zip(&rule.ranges);
        let conditions = ranges.filter_map(|(column, range)| {
            let (low, high) = range.clone()?.into_inner();
            let word = (column.kind != Kind::Number).then(|| self.words.list[low as usize].clone());
            // "3 or more" reads as "3" where there is never more.
            let only = low.max(column.least) == high.min(column.most);
            Some(Condition {
                fact: column.name.clone(),
                min: (word.is_none() && (only || low > column.least))
                    .then_some(low.max(column.least)),
                max: (word.is_none() && (only || high < column.most))
                    .then_some(high.min(column.most)),
                word,
            })
        });
        CardLine {
            conditions: conditions.collect(),
            action: self.actions.list[rule.action].clone(),
            share: 0.0,
        }
    }
}

/// The first `most` rows, less those whose facts cannot be told from a heavier row's.
pub(super) fn distinct(rows: &[Row], most: usize) -> Vec<Row> {
    let mut seen = HashSet::new();
    let distinct = rows.iter().filter(|row| seen.insert(&row.facts));
    distinct.take(most).cloned().collect()
}
