//! What went wrong, where, and what to do about it.

use std::{fmt, ops::Range};

use coldroll_game::closest;
use serde::{Deserialize, Serialize};

use crate::text::clean_line;

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

const RAISES: &str = "raises the limit";

/// Why a request has no answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Failure {
    /// What sort of failure it is.
    pub cause: Cause,
    /// All that is wrong: at least one thing.
    pub problems: Vec<Problem>,
}

/// The sorts of [`Failure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Cause {
    /// The input cannot be read, or is past a limit.
    Refused,
    /// The input reads well, but breaks the game's rules.
    BreaksRules,
    /// The watcher stopped the work.
    Cancelled,
}

/// An error or a warning.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Problem {
    /// What is wrong.
    pub message: String,
    /// The text that caused it.
    pub place: Option<Box<Place>>,
    /// What to write instead.
    pub help: Option<String>,
    /// Other requests and options that would help.
    pub advice: Vec<Advice>,
}

/// The line that a problem is on, split round the part that is meant.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Place {
    /// The file's name; null if the text was typed.
    pub file: Option<String>,
    /// The line's number, from 1.
    pub line: usize,
    /// The line up to the part that is meant.
    pub before: String,
    /// The part that is meant.
    pub meant: String,
    /// The rest of the line.
    pub after: String,
}

/// A way out, which each front end spells in its own manner: as a flag, a command or a button.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Advice {
    /// Another request to make, and perhaps its subject: `simulate run`.
    pub request: Option<String>,
    /// An option to give, and perhaps its value: `max_dice`, or `dialect roll20`.
    pub option: Option<String>,
    /// What that does, as the rest of a sentence: `raises the limit`.
    pub effect: String,
}

impl Failure {
    /// A refusal with this message.
    pub fn new(message: impl fmt::Display) -> Self {
        Problem::new(message).into()
    }

    pub(crate) fn cancelled() -> Self {
        Self {
            cause: Cause::Cancelled,
            ..Self::new("cancelled")
        }
    }

    pub(crate) fn breaks_rules(problems: Vec<Problem>) -> Self {
        let cause = Cause::BreaksRules;
        Self { cause, problems }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self {
            cause: Cause::Refused,
            problems: vec![problem],
        }
    }
}

impl Problem {
    /// A problem with this message, and no place.
    pub fn new(message: impl fmt::Display) -> Self {
        Self {
            message: message.to_string(),
            ..Self::default()
        }
    }

    /// A fault of a game or a roll. One that a rules file meets as it runs comes through the solver
    /// as printed text, and gets its place and its help back here.
    pub(crate) fn of_fault(fault: impl fmt::Display) -> Self {
        let printed = fault.to_string();
        Self::read_placed(&printed).unwrap_or_else(|| Self::new(&printed))
    }

    /// Reads `FILE:LINE:COLUMN: message`, then `LINE | text`, a row of marks, and perhaps `help: …`.
    fn read_placed(printed: &str) -> Option<Self> {
        let mut lines = printed.lines();
        let (head, (line, text)) = (lines.next()?, lines.next()?.split_once(" | ")?);
        let (file, rest) = head.split_once(&format!(":{line}:"))?;
        let (column, message) = rest.split_once(": ")?;
        let (gap, marks) = lines.next()?.split_once("| ")?.1.split_once('^')?;
        let mut text = text.chars();
        let place = Place {
            file: Some(clean_line(file)),
            line: line.parse().ok()?,
            before: text.by_ref().take(gap.len()).collect(),
            meant: text.by_ref().take(marks.len() + 1).collect(),
            after: text.collect(),
        };
        // A long line is printed only in part, and a wide character has two marks.
        let is_whole = column.parse() == Ok(gap.len() + 1);
        let help = lines.next().and_then(|help| help.strip_prefix("help: "));
        is_whole.then(|| Self {
            place: Some(Box::new(place)),
            help: help.map(Into::into),
            ..Self::new(message)
        })
    }

    /// Says that a name is not one of a short list.
    pub(crate) fn no_such(kind: &str, name: &str, known: &[impl AsRef<str>]) -> Self {
        let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
        let instead = match closest(name, known.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if known.is_empty() => "there are none".into(),
            None => format!("there are {}", known.join(", ")),
        };
        Self::new(format!("there is no {kind} `{name}`; {instead}"))
    }

    /// Points at these bytes of a text, which is a file's or else was typed.
    pub(crate) fn at(mut self, file: Option<&str>, text: &str, span: Range<usize>) -> Self {
        let Some((before, rest)) = text.split_at_checked(span.start.min(text.len())) else {
            return self;
        };
        let rest = rest.lines().next().unwrap_or_default();
        let (meant, after) = rest.split_at_checked(span.len()).unwrap_or((rest, ""));
        self.place = Some(Box::new(Place {
            file: file.map(clean_line),
            line: before.matches('\n').count() + 1,
            before: clean_line(before.rsplit('\n').next().unwrap_or_default()),
            meant: clean_line(meant),
            after: clean_line(after),
        }));
        self
    }

    /// Says what to do instead.
    pub fn help(mut self, help: impl fmt::Display) -> Self {
        self.help = Some(help.to_string());
        self
    }

    /// Adds the ways out for bytes that are not text in the encoding that was tried.
    pub fn about_encoding(self) -> Self {
        let name_it = Advice::option("encoding LABEL", "names its encoding, such as windows-1252");
        self.help("save the file as UTF-8").advise(name_it)
    }

    pub(crate) fn advise(mut self, advice: Advice) -> Self {
        self.advice.push(advice);
        self
    }
}

impl Advice {
    pub(crate) fn option(option: impl Into<String>, effect: &str) -> Self {
        Self {
            request: None,
            option: Some(option.into()),
            effect: effect.into(),
        }
    }

    pub(crate) fn request(request: impl Into<String>, effect: &str) -> Self {
        Self {
            request: Some(request.into()),
            option: None,
            effect: effect.into(),
        }
    }

    /// The option that raises a limit.
    pub(crate) fn raise(option: impl Into<String>) -> Self {
        Self::option(option, RAISES)
    }

    /// The name of the limit that it raises, if it does.
    pub(crate) fn raises(&self) -> Option<&str> {
        let option = self.option.as_ref().filter(|_| self.effect == RAISES)?;
        option.trim_start_matches("limit ").split('=').next()
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let way = self.request.iter().chain(&self.option);
        let way: Vec<String> = way.map(|words| format!("`{words}`")).collect();
        write!(f, "{} {}", way.join(" with "), self.effect)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place
            && let Some(file) = &place.file
        {
            write!(f, "{file}:{}: ", place.line)?;
        }
        f.write_str(&self.message)?;
        let advice = self.advice.iter().map(ToString::to_string);
        let mut ways_out = self.help.iter().cloned().chain(advice);
        ways_out.try_for_each(|way| write!(f, "; {way}"))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.problems.iter().map(ToString::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Failure {}
