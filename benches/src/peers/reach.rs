//! A survey of random table-sized rolls, which should have odds within the default limits.

#[path = "../../../crates/dice/tests/it/table_sized.rs"]
mod table_sized;

use std::time::{Duration, Instant};

use dice::Roll;

use self::table_sized::{Sample, table_sized};
use crate::{Outcome, timing::time};

const ROLLS: usize = 2000;
const SEED: u64 = 2031;

/// What came of some rolls.
#[derive(Default)]
struct Survey {
    times: Vec<(Duration, String)>,
    refused: Vec<String>,
    bounded: usize,
}

/// The rolls that explode on over half of the faces have a row of their own. It fails if any is refused.
pub fn run() -> Outcome {
    let (mut usual, mut wild) = (Survey::default(), Survey::default());
    for Sample { roll, exploding } in table_sized(SEED).take(ROLLS) {
        let survey = if exploding > 0.5 {
            &mut wild
        } else {
            &mut usual
        };
        let start = Instant::now();
        match roll.distribution() {
            Ok(odds) => survey.bounded += usize::from(!odds.is_exact()),
            Err(_) => survey.refused.push(format!("`{roll}`")),
        }
        survey.times.push((start.elapsed(), roll.to_string()));
    }
    println!(
        "| faces that explode | rolls | refused | with lower bounds | median | 99th percentile | slowest |"
    );
    println!("| --- |{}", " ---: |".repeat(6));
    usual.print("none to half");
    wild.print("over half");
    let refused = [usual.refused, wild.refused].concat();
    if refused.is_empty() {
        Ok(())
    } else {
        Err(format!("refused: {}", refused.join(", ")).into())
    }
}

impl Survey {
    fn print(&mut self, name: &str) {
        self.times.sort();
        let (rolls, refused, bounded) = (self.times.len(), self.refused.len(), self.bounded);
        let ranks = [rolls / 2, rolls * 99 / 100, rolls - 1];
        let [median, nearly_all, slowest] =
            ranks.map(|rank| time(self.times[rank].0.as_secs_f64()));
        let roll = &self.times[rolls - 1].1;
        println!(
            "| {name} | {rolls} | {refused} | {bounded} | {median} | {nearly_all} | `{roll}`, {slowest} |"
        );
    }
}
