use serde::{Deserialize, Serialize, Serializer};
use unicode_width::UnicodeWidthStr;

use super::{Cell, Ink, Painter};
use crate::text::{clean_line, inert, markdown};

/// A cell wider than this runs on, rather than pushing its whole column out.
const WIDEST_COLUMN: usize = 60;

/// Rows under a header.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(with = "WrittenGrid"))]
#[non_exhaustive]
pub struct Grid {
    /// The name of each column, which may be empty.
    pub header: Vec<String>,
    /// The rows, each as long as the header.
    pub rows: Vec<Vec<Cell>>,
}

/// Rows under a header.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
struct WrittenGrid<'a> {
    /// The name of each column, which may be empty.
    header: &'a [String],
    /// The rows, each as long as the header.
    rows: &'a [Vec<Cell>],
    /// The same cells as a person is shown them, so that a host need not round any.
    shown: Vec<Vec<String>>,
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let show = |row: &Vec<Cell>| row.iter().map(Cell::for_person).collect();
        let written = WrittenGrid {
            header: &self.header,
            rows: &self.rows,
            shown: self.rows.iter().map(show).collect(),
        };
        written.serialize(serializer)
    }
}

impl Grid {
    pub(crate) fn new(header: impl IntoIterator<Item = impl ToString>) -> Self {
        Self {
            header: header.into_iter().map(|name| name.to_string()).collect(),
            rows: Vec::new(),
        }
    }

    /// Adds a row, which is cut or filled to the length of the header.
    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let mut cells = Vec::from_iter(cells);
        cells.resize(self.header.len(), Cell::Empty);
        self.rows.push(cells);
    }

    /// Adds a column, with a cell for each row that there is.
    pub(crate) fn column(&mut self, name: &str, cells: impl IntoIterator<Item = Cell>) {
        self.header.push(name.into());
        for (row, cell) in self.rows.iter_mut().zip(cells) {
            row.push(cell);
        }
    }

    /// Adds a last column with these notes in its first row, if there are any.
    pub(crate) fn noted(mut self, notes: &[String]) -> Self {
        if !notes.is_empty() {
            let blanks = std::iter::repeat(Cell::Empty);
            self.column(
                "notes",
                [Cell::Text(notes.join(" "))].into_iter().chain(blanks),
            );
        }
        self
    }

    fn any_in(&self, column: usize, test: fn(&Cell) -> bool) -> bool {
        self.rows.iter().any(|row| test(&row[column]))
    }

    /// The columns that have a name or a value, each with its heading and cells as text.
    fn shown(&self) -> Vec<(usize, Vec<String>)> {
        let mut columns = Vec::new();
        for (index, name) in self.header.iter().enumerate() {
            let mut cells = vec![clean_line(name)];
            cells.extend(self.rows.iter().map(|row| row[index].for_person()));
            if cells.iter().any(|cell| !cell.is_empty()) {
                columns.push((index, cells));
            }
        }
        columns
    }

    pub(super) fn to_text(&self, paint: Painter<'_>) -> String {
        let mut lines = vec![String::new(); self.rows.len() + 1];
        for (index, mut cells) in self.shown() {
            if self.any_in(index, |cell| matches!(cell, Cell::Prose(_))) {
                cells.iter_mut().for_each(shorten);
            }
            let is_numeric = self.any_in(index, Cell::is_numeric);
            let is_bars = self.any_in(index, |cell| matches!(cell, Cell::Bar(_)));
            let widest = cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
            for (row, (line, cell)) in lines.iter_mut().zip(&cells).enumerate() {
                let gap = " ".repeat(widest.min(WIDEST_COLUMN).saturating_sub(cell.width()));
                let painted = match row {
                    _ if cell.is_empty() => String::new(),
                    0 => paint(Ink::Faint, cell),
                    _ if is_bars => paint(Ink::Accent, cell),
                    _ => cell.clone(),
                };
                let [left, right] = if is_numeric {
                    [gap, painted]
                } else {
                    [painted, gap]
                };
                *line += &format!("{left}{right}  ");
            }
        }
        let has_no_header = lines[0].trim().is_empty();
        let shown = lines.iter().skip(has_no_header.into());
        shown.flat_map(|line| [line.trim_end(), "\n"]).collect()
    }

    pub(crate) fn to_markdown(&self, with_header: bool) -> String {
        let mut lines = vec![String::from("|"); self.rows.len() + 2];
        for (index, cells) in self.shown() {
            let is_numeric = self.any_in(index, Cell::is_numeric);
            let mut cells: Vec<String> = cells.iter().map(|cell| markdown(cell)).collect();
            cells.insert(1, if is_numeric { "---:" } else { "---" }.into());
            for (line, cell) in lines.iter_mut().zip(cells) {
                *line += &format!(" {cell} |");
            }
        }
        lines[if with_header { 0 } else { 2 }..].join("\n") + "\n"
    }

    pub(crate) fn to_csv(&self, with_header: bool) -> String {
        let is_kept = |&column: &usize| !self.any_in(column, |cell| matches!(cell, Cell::Bar(_)));
        let kept: Vec<usize> = (0..self.header.len()).filter(is_kept).collect();
        let header = kept.iter().map(|&at| inert(&self.header[at])).collect();
        let record = |row: &Vec<Cell>| kept.iter().map(|&at| row[at].for_spreadsheet()).collect();
        let header: Option<Vec<String>> = with_header.then_some(header);
        let mut csv = csv::Writer::from_writer(Vec::new());
        for record in header.into_iter().chain(self.rows.iter().map(record)) {
            csv.write_record(record)
                .expect("the rows are of one length");
        }
        String::from_utf8_lossy(&csv.into_inner().unwrap_or_default()).into()
    }
}

fn shorten(text: &mut String) {
    if let Some((end, _)) = text.char_indices().nth(WIDEST_COLUMN - 2) {
        *text = format!("{}…", text[..end].trim_end());
    }
}
