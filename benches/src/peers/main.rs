//! Runs Coldroll beside other libraries, checks that the answers agree, and prints the ratios.
//!
//! Name some sections to run only those.

mod drn;
mod exact;
mod growth;
mod python;
mod reach;
mod rolling;
mod rules_files;
mod simulating;
mod solving;
mod timing;

use std::{error::Error, process::ExitCode};

/// A section fails if a peer cannot be run, or gives another answer.
type Outcome<T = ()> = Result<T, Box<dyn Error>>;

type Section = (&'static str, fn() -> Outcome);

const SECTIONS: &[Section] = &[
    // Each prints Markdown tables.
    ("rolling", rolling::run),
    ("exact", exact::run),
    ("reach", reach::run),
    ("process", rolling::whole_process),
    ("solving", solving::run),
    ("simulating", simulating::run),
    ("rules", rules_files::run),
    ("growth", growth::run),
    ("threads", growth::threads),
    ("folds", growth::folds),
    ("refusals", growth::refusals),
];

fn main() -> ExitCode {
    let asked: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<&str> = SECTIONS.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = asked.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("no section `{unknown}`: they are {}", names.join(", "));
        return ExitCode::from(2);
    }
    let mut status = ExitCode::SUCCESS;
    for (name, run) in SECTIONS {
        if asked.is_empty() || asked.iter().any(|asked| asked == name) {
            println!("\n## {name}\n");
            if let Err(error) = run() {
                eprintln!("{name}: {error}");
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}
