//! Tests of rules files, through the public API.

mod analyses;
mod errors;
mod examples;
mod language;
mod oracle;
mod playing;
mod stored;

use std::{collections::BTreeMap, ops::AddAssign};

use coldroll_odds::{Number, Solver};
use coldroll_script::{EXAMPLES, RulesFile, Setup, Value, game::Setting};

fn compile(text: &str) -> RulesFile {
    RulesFile::compile(Setup::new("test.roll", text)).unwrap_or_else(|error| panic!("{error}"))
}

/// An example, under settings such as `GOAL=20 HOLD_AT=10`.
fn example(name: &str, settings: &str) -> RulesFile {
    let example = EXAMPLES
        .iter()
        .find(|example| example.name == name)
        .unwrap();
    let settings: Vec<Setting> = settings
        .split_whitespace()
        .map(|text| text.parse().unwrap())
        .collect();
    let setup = Setting::apply_all(&settings, &Setup::new(format!("{name}.roll"), example.text));
    RulesFile::compile(setup.unwrap()).unwrap_or_else(|error| panic!("{error}"))
}

/// The chance of each thing that a file returns, under best play.
fn results<N: Number + Default + AddAssign>(file: &RulesFile) -> BTreeMap<Value, N> {
    let ends = Solver::new(file)
        .ends::<N>()
        .unwrap_or_else(|error| panic!("{error}"));
    let mut results = BTreeMap::<Value, N>::new();
    for (state, chance) in ends.outcomes {
        *results
            .entry(file.result(&state).unwrap().numeric())
            .or_default() += chance;
    }
    results
}
