//! An example once it has been played.

use std::fmt;

use serde::Serialize;

use crate::{Lang, say};

/// An [`Example`](super::Example) as it was played. It prints as its setup and a transcript.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Worked {
    /// What to notice in it.
    pub about: String,
    /// The scenario's name.
    pub scenario: String,
    /// The keys that differ from the scenario's defaults, in TOML.
    pub setup: String,
    /// Why the setup was refused, if that is what the example shows. There are then no steps.
    pub refusal: Option<String>,
    /// What was typed and seen, in order.
    pub steps: Vec<WorkedStep>,
}

/// One command of a [`Worked`] example, and what came of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WorkedStep {
    /// Who typed it and read the answer: a player's name, or `gm`.
    pub seat: String,
    /// What they typed; null for the start of the game.
    pub command: Option<String>,
    /// The faces of the dice that it called for, in order.
    pub dice: Vec<u32>,
    /// What that seat saw, a line each.
    pub lines: Vec<String>,
    /// Why the command was refused, if it was.
    pub refusal: Option<String>,
}

impl Worked {
    /// Its setup and transcript, with the mark of a refusal in this language.
    pub fn in_words(&self, lang: Lang) -> String {
        let setup: String = self.setup.lines().flat_map(|line| [line, "\n"]).collect();
        let steps: String = self.steps.iter().map(|step| step.in_words(lang)).collect();
        let refusal = refused(self.refusal.as_deref(), lang);
        format!(
            "scenario = \"{}\"\n{setup}\n{refusal}{steps}",
            self.scenario
        )
    }
}

impl WorkedStep {
    fn in_words(&self, lang: Lang) -> String {
        let command = self
            .command
            .iter()
            .map(|it| format!("{}> {it}\n", self.seat));
        let lines = self.lines.iter().map(|line| format!("  {line}\n"));
        command
            .chain(lines)
            .chain([refused(self.refusal.as_deref(), lang)])
            .collect()
    }
}

fn refused(refusal: Option<&str>, lang: Lang) -> String {
    let lines = refusal.unwrap_or_default().lines();
    lines
        .map(|reason| format!("  {}\n", say!(lang, "refused", reason)))
        .collect()
}

impl fmt::Display for Worked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Lang::En))
    }
}

impl fmt::Display for WorkedStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Lang::En))
    }
}
