use std::fmt;

use crate::{Book, Flaw, Limits, Part, Text, TextTable};

/// Something to tell a person about a file or a table, and where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Problem {
    /// What sort of thing it is.
    pub kind: ProblemKind,
    /// The file's name; empty if the table did not come from one.
    pub source: String,
    /// The line of that file, from 1.
    pub line: Option<usize>,
    /// The index in the book of the table concerned, from 0.
    pub table: Option<usize>,
    /// What is the matter.
    pub message: String,
}

/// The sorts of [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum ProblemKind {
    /// The dice give totals that no row holds.
    Gap,
    /// Rows hold the same total, and the table does not say that they should.
    Overlap,
    /// A row cannot come up.
    Unreachable,
    /// A link's table or column is not in the book.
    MissingLink,
    /// Links loop, and cannot be relied on to end.
    Loop,
    /// A check took more work than the limits allow.
    Unchecked,
    /// Part of a file could not be read.
    Unread,
    /// The file is not text in the encoding that was tried.
    Encoding,
    /// A reader had to assume something. It is no fault of the table.
    Assumed,
    /// A format cannot hold something that a table has.
    Lost,
}

impl Problem {
    pub(crate) fn in_table(
        kind: ProblemKind,
        (index, table): (usize, &TextTable),
        row: Option<usize>,
        message: impl fmt::Display,
    ) -> Self {
        let line = row.and_then(|row| table.table.rows()[row].value.line);
        Self {
            kind,
            source: table.source.clone(),
            line: line.or(table.line),
            table: Some(index),
            message: format!("{}: {message}", table.name),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.source.as_str(), self.line) {
            ("", None) => {}
            ("", Some(line)) => write!(f, "line {line}: ")?,
            (source, None) => write!(f, "{source}: ")?,
            (source, Some(line)) => write!(f, "{source}:{line}: ")?,
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

impl Book {
    /// Every gap, overlap, row that cannot come up, missing link and endless loop, by table and line.
    ///
    /// # Example: find a gap
    ///
    /// ```
    /// # #[cfg(feature = "markdown")] {
    /// let mut book = tables::Book::new();
    /// book.read("road.md", "| d6 | Weather |\n| - | - |\n| 1-3 | fog |\n| 5-6 | hail |")?;
    /// let problems = book.check(&tables::Limits::default());
    /// assert_eq!(problems[0].message, "Weather: no row holds 4, which is rolled again");
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self, limits: &Limits) -> Vec<Problem> {
        let mut problems = Vec::new();
        for table in 0..self.tables().len() {
            problems.extend(self.check_table(table));
        }
        match self.runaways(limits.steps) {
            Ok(loops) => problems.extend(loops.into_iter().map(|(table, row)| {
                let table = (table, &self.tables()[table]);
                Problem::in_table(ProblemKind::Loop, table, row, "its links loop without end")
            })),
            Err(fault) => problems.push(Problem {
                kind: ProblemKind::Unchecked,
                source: String::new(),
                line: None,
                table: None,
                message: format!("loops were not checked: {fault}"),
            }),
        }
        problems.sort_by_key(|problem| (problem.table, problem.line));
        problems
    }

    /// The problems of one table's keys and links, without the search for loops.
    pub fn check_table(&self, index: usize) -> Vec<Problem> {
        let Some(table) = self.tables().get(index) else {
            return Vec::new();
        };
        let flaws = table.table.check().into_iter().map(|flaw| {
            let kind = match flaw {
                Flaw::Gap { .. } | Flaw::PastEnd { .. } => ProblemKind::Gap,
                Flaw::Overlap { .. } => ProblemKind::Overlap,
                Flaw::Unreachable { .. } => ProblemKind::Unreachable,
                Flaw::Dice(_) => ProblemKind::Unchecked,
            };
            Problem::in_table(kind, (index, table), flaw.row(), flaw)
        });
        let mut problems: Vec<_> = flaws.collect();
        for (row, entry) in table.table.values().enumerate() {
            for link in entry.links(None) {
                let message = match (self.follow(index, link), &link.column) {
                    (None, _) if !link.optional && !link.may_be_dice => link.why_missing(),
                    (Some(to), Some(column)) if self.tables()[to].column(column).is_none() => {
                        format!("the table {:?} has no column {column:?}", self.handle(to))
                    }
                    _ => continue,
                };
                let kind = ProblemKind::MissingLink;
                problems.push(Problem::in_table(kind, (index, table), Some(row), message));
            }
            for part in entry.cells.iter().flat_map(Text::parts) {
                if let Part::Dice(dice) = part
                    && let Some(name) = self.name_like(dice)
                {
                    let message =
                        format!("[[{name}]] is rolled as dice; for that table, write [[\\{name}]]");
                    let kind = ProblemKind::Assumed;
                    problems.push(Problem::in_table(kind, (index, table), Some(row), message));
                }
            }
        }
        problems
    }
}
