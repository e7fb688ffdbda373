use crate::{Drawn, Link, Table, Text, former::Former};

/// A row's cells, one for each column of results.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The cells.
    pub cells: Vec<Text>,
    /// The line of its file on which the row begins, from 1.
    pub line: Option<usize>,
}

impl Entry {
    /// A row with these cells.
    pub fn new(cells: impl IntoIterator<Item = impl Into<Text>>) -> Self {
        Self {
            cells: cells.into_iter().map(Into::into).collect(),
            line: None,
        }
    }

    /// Every cell [as written](Text::as_written), on one line.
    pub fn as_written(&self) -> String {
        join_cells(self.cells.iter().map(Text::as_written), " | ")
    }

    /// The links in one column, or in all.
    pub(crate) fn links(&self, column: Option<usize>) -> impl Iterator<Item = &Link> {
        self.column(column).flat_map(Text::links)
    }

    /// One cell, or all.
    pub(crate) fn column(&self, column: Option<usize>) -> impl Iterator<Item = &Text> {
        let (first, count) = column.map_or((0, usize::MAX), |column| (column, 1));
        self.cells.iter().skip(first).take(count)
    }
}

pub(crate) fn join_cells<S: AsRef<str>>(cells: impl IntoIterator<Item = S>, gap: &str) -> String {
    let mut line = String::new();
    for cell in cells.into_iter().filter(|cell| !cell.as_ref().is_empty()) {
        line.extend([if line.is_empty() { "" } else { gap }, cell.as_ref()]);
    }
    line
}

/// A named table of text, as a game master keeps it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextTable {
    /// Its name, which links may use.
    pub name: String,
    /// Its permanent id, which links may use.
    pub id: Option<String>,
    /// What it is for.
    pub description: String,
    /// The headings of the columns of results; may be empty.
    pub columns: Vec<String>,
    /// The dice and the rows.
    pub table: Table<Entry>,
    /// Whether a row that has come up can come up again.
    pub replacement: bool,
    /// The rows that its file marks as drawn. Rolling never changes it: see [`Draws`](crate::Draws).
    pub drawn: Drawn,
    /// Whether the file named no dice, so that they were worked out from the keys.
    pub inferred: bool,
    /// The name of the file that it was read from.
    pub source: String,
    /// The line of that file on which it begins, from 1.
    pub line: Option<usize>,
    pub(crate) former: Former,
}

impl TextTable {
    /// A table with this name, drawn with replacement.
    pub fn new(name: impl Into<String>, table: Table<Entry>) -> Self {
        Self {
            name: name.into(),
            id: None,
            description: String::new(),
            columns: Vec::new(),
            table,
            replacement: true,
            drawn: Drawn::new(),
            inferred: false,
            source: String::new(),
            line: None,
            former: Former::default(),
        }
    }

    /// The number of columns of results.
    pub fn width(&self) -> usize {
        let widths = self.table.values().map(|entry| entry.cells.len());
        widths.fold(self.columns.len(), usize::max)
    }

    /// The index of the column with this heading, or this number from 1.
    pub fn column(&self, name: &str) -> Option<usize> {
        let wanted = name.to_lowercase();
        let named = self.columns.iter().position(|c| c.to_lowercase() == wanted);
        named.or_else(|| {
            let index = name.parse::<usize>().ok()?.checked_sub(1)?;
            let holds = |entry: &Entry| index < entry.cells.len();
            self.table.values().any(holds).then_some(index)
        })
    }

    /// The indexes of the rows, by their keys. A row that cannot be rolled stays after its neighbour.
    pub(crate) fn key_order(&self) -> Vec<usize> {
        let mut bounds = (i64::MIN, i64::MIN);
        let rows = self.table.rows().iter().enumerate().map(|(index, row)| {
            bounds = row.key.bounds().unwrap_or(bounds);
            (bounds.0, index)
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_unstable();
        rows.into_iter().map(|(_, index)| index).collect()
    }
}
