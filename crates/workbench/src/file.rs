//! A file that a request carries, and the errors that point into it.

use std::{ops::Range, path::Path};

use coldroll_game::{
    Content, FileKind, LoadError, ReadError, ScenarioFile, Setting, Violations, locate, read_pack,
};
use serde::{Deserialize, Serialize};

use crate::problem::{Failure, Outcome, Problem};

/// The most broken rules whose places are looked for, since each search reads the file again.
const MOST_PLACES: usize = 50;

/// The text of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct File {
    /// The name by which messages know it. Nothing is opened.
    pub name: String,
    /// What it holds.
    pub text: String,
}

impl File {
    /// A file with this name and text.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            text: text.into(),
        }
    }

    /// The names of the packs that a scenario file asks for, taken from its own folder. The host
    /// reads them, and sends them along.
    pub fn packs_wanted(&self) -> Vec<String> {
        let folder = Path::new(&self.name).parent().unwrap_or(Path::new(""));
        let scenario = ScenarioFile::parse(&self.text);
        let packs = scenario.iter().flat_map(ScenarioFile::packs);
        packs
            .map(|pack| folder.join(pack).display().to_string())
            .collect()
    }

    /// Whether it is a rules file, by its name. Some editors add `.txt` to that.
    pub(crate) fn is_rules(&self) -> bool {
        self.name
            .to_lowercase()
            .trim_end_matches(".txt")
            .ends_with(".roll")
    }

    pub(crate) fn kind(&self) -> Outcome<FileKind> {
        if self.is_rules() {
            return Ok(FileKind::Scenario("rules".into()));
        }
        FileKind::of(&self.text).map_err(|error| {
            let mut failure = self.unreadable(&error);
            failure.problems[0].help = self.likely_slip().map(Into::into);
            failure
        })
    }

    /// Why a file might not be the TOML or JSON that its name suggests.
    fn likely_slip(&self) -> Option<&'static str> {
        if looks_like_rules(&self.text) {
            Some("if this is a rules file, end its name in .roll")
        } else if self.text.trim_start().starts_with("```") {
            Some("remove the lines of ``` that a chat or a Markdown page puts round a file")
        } else {
            None
        }
    }

    pub(crate) fn unreadable(&self, error: &ReadError) -> Failure {
        let message = match error.key() {
            "" => error.message().into(),
            key => format!("{key}: {}", error.message()),
        };
        let span = error.place().map(|place| place.span.clone());
        self.problem(message, span).into()
    }

    pub(crate) fn failure(&self, error: &LoadError) -> Failure {
        match error {
            LoadError::Read(error) => self.unreadable(error),
            LoadError::Invalid(broken) => self.invalid(broken, &[]),
            other => Failure::new(other),
        }
    }

    /// Points at each broken rule's key, unless it was a setting that gave it its value.
    pub(crate) fn invalid(&self, broken: &Violations, settings: &[Setting]) -> Failure {
        let problems = broken.iter().enumerate().map(|(index, violation)| {
            let is_set = |setting: &Setting| violation.key.starts_with(setting.key());
            if settings.iter().any(is_set) {
                return Problem::new(violation);
            }
            let place = (index < MOST_PLACES).then(|| locate(&self.text, &violation.key));
            let span = place.flatten().map(|place| place.span);
            self.problem(violation.to_string(), span)
        });
        Failure::breaks_rules(problems.collect())
    }

    pub(crate) fn problem(&self, message: String, span: Option<Range<usize>>) -> Problem {
        match span {
            Some(span) => Problem::new(message).at(Some(&self.name), &self.text, span),
            None if self.name.is_empty() => Problem::new(message),
            None => Problem::new(format!("{}: {message}", self.name)),
        }
    }
}

/// Whether a text that could not be read as anything else rolls dice as a rules file does.
pub(crate) fn looks_like_rules(text: &str) -> bool {
    text.contains("roll(") || text.contains("pool(")
}

/// The built-in pack with these added in order, validated as a whole.
pub(crate) fn merge_packs<P: Content>(files: &[File]) -> Outcome<P> {
    let mut pack = P::built_in().clone();
    for file in files {
        pack.extend(read_pack(&file.text).map_err(|error| file.unreadable(&error))?);
    }
    pack.validate().map_err(|broken| {
        let names: Vec<&str> = files.iter().map(|file| file.name.as_str()).collect();
        File::new(names.join(", "), "").invalid(&broken, &[])
    })?;
    Ok(pack)
}
