//! What is wrong with a file, and where.

use std::{fmt, ops::Range};

use unicode_width::UnicodeWidthStr;

use crate::syntax::is_break;

/// A stretch of the file's text, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        let (start, end) = (start as u32, end as u32);
        Self { start, end }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self {
            end: last.end,
            ..self
        }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn contains(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    /// The line on which it starts, from 1.
    pub fn line(self, text: &str) -> usize {
        let before = &text[..self.start as usize];
        1 + before.matches(is_break).count() - before.matches("\r\n").count()
    }
}

/// An [`Error`] before it meets the file's text. It is boxed to keep the machine's results small.
#[derive(Clone, Debug)]
pub(crate) struct Problem(Box<Details>);

#[derive(Clone, Debug, Default)]
struct Details {
    message: String,
    help: Option<String>,
    span: Option<Span>,
    is_out_of_reach: bool,
}

pub(crate) type Result<T, E = Problem> = std::result::Result<T, E>;

impl Problem {
    #[cold]
    pub fn new(message: impl ToString) -> Self {
        Self(Box::new(Details {
            message: message.to_string(),
            ..Details::default()
        }))
    }

    /// The file is sound, but its exact odds here are too much work. A solver may cut them off.
    pub fn out_of_reach(message: impl ToString) -> Self {
        let mut problem = Self::new(message);
        problem.0.is_out_of_reach = true;
        problem
    }

    pub fn is_out_of_reach(&self) -> bool {
        self.0.is_out_of_reach
    }

    /// Adds what to write instead.
    pub fn help(mut self, help: impl ToString) -> Self {
        self.0.help = Some(help.to_string());
        self
    }

    /// Suggests the name that `typed` was most likely meant to be.
    pub fn suggest<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match coldroll_game::closest(typed, known) {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    /// Gives it a place, unless it has one.
    pub fn at(mut self, span: Span) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    pub fn in_file(self, file: &str, text: &str) -> Error {
        let Details {
            message,
            help,
            span,
            ..
        } = *self.0;
        let place = span.map(|span| {
            let (before, after) = text.split_at(span.start as usize);
            let before = before.rsplit(|c| is_break(c) || c == '\u{feff}').next();
            let before = before.unwrap_or_default();
            let after = after.split(is_break).next().unwrap_or_default();
            Box::new(Place {
                line: span.line(text),
                column: before.chars().count() + 1,
                span: span.range(),
                text: [before, after].concat(),
            })
        });
        Error {
            file: file.into(),
            message,
            help,
            place,
        }
    }
}

/// Fails with a message, a place and what to write instead.
pub(crate) fn refuse<T>(span: Span, message: impl ToString, help: impl ToString) -> Result<T> {
    Err(Problem::new(message).help(help).at(span))
}

/// Why a rules file is refused. It prints as `FILE:LINE:COLUMN: message`, then that line, and then
/// what to write instead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The file's name.
    pub file: String,
    /// What is wrong.
    pub message: String,
    /// What to write instead.
    pub help: Option<String>,
    /// Where it is wrong, if that is in the text.
    pub place: Option<Box<Place>>,
}

/// A place in a rules file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The bytes of the file that are at fault.
    pub span: Range<usize>,
    /// The text of the line.
    pub text: String,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => {
                let Place { line, column, .. } = **place;
                write!(f, "{}:{line}:{column}: {}", self.file, self.message)?;
                place.underline(f)?;
            }
            None => write!(f, "{}: {}", self.file, self.message)?,
        }
        match &self.help {
            Some(help) => write!(f, "\nhelp: {help}"),
            None => Ok(()),
        }
    }
}

impl Place {
    /// Shows the line, or the part of a long one that is near the fault, with a mark beneath.
    fn underline(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NEAR: usize = 100;
        let skipped = self.column.saturating_sub(NEAR);
        let visible = |c: char| if c.is_control() { ' ' } else { c };
        let mut line = self.text.chars().skip(skipped).map(visible);
        let before: String = line.by_ref().take(self.column - 1 - skipped).collect();
        let after: String = line.take(NEAR).collect();
        let marked = after.get(..self.span.len()).unwrap_or(&after);
        let (gap, mark) = (
            " ".repeat(before.width()),
            "^".repeat(marked.width().max(1)),
        );
        let margin = " ".repeat(self.line.to_string().len());
        write!(
            f,
            "\n{} | {before}{after}\n{margin} | {gap}{mark}",
            self.line
        )
    }
}

impl std::error::Error for Error {}
