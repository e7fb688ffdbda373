//! A sheet's cells as text, whichever format they came from.

use std::collections::{BTreeMap, HashSet};

use calamine::{Data, Dimensions};

use super::{MOST_MEGABYTES, Outcome};
use crate::read::number;

#[derive(Default)]
pub struct Sheet {
    pub name: String,
    /// The cells of each row that has any, by its index.
    pub rows: BTreeMap<u32, Vec<String>>,
    /// The first row with a formula that was never worked out, as a script leaves it.
    pub unsaved: Option<u32>,
}

/// A value as a spreadsheet would save it in a CSV.
pub fn text(value: &Data) -> String {
    match value {
        Data::Float(number) => figures(*number),
        Data::Bool(flag) => flag.to_string().to_uppercase(),
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            let seconds = (time.as_f64() * 86_400.0).round() as u64;
            clock(&format!(
                "{:02}:{:02}:{:02}",
                seconds / 3600,
                seconds / 60 % 60,
                seconds % 60
            ))
        }
        Data::DurationIso(time) => {
            clock(&time.trim_matches(['P', 'T', 'S']).replace(['H', 'M'], ":"))
        }
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        Data::DateTimeIso(date) => date.trim_end_matches("T00:00:00").into(),
        other => other.to_string().trim().replace("\r\n", "\n"),
    }
}

/// Spreadsheets show 15 digits, and so hide the noise in 0.1 + 0.2.
fn figures(number: f64) -> String {
    let rounded = format!("{number:.14e}").parse();
    rounded.unwrap_or(number).to_string()
}

/// A time such as `06:30:00`, without seconds if it has none.
fn clock(time: &str) -> String {
    time.strip_suffix(":00").unwrap_or(time).into()
}

impl Sheet {
    pub fn set(&mut self, (row, column): (u32, u32), text: String, room: &mut Room) -> Outcome<()> {
        if text.is_empty() {
            return Ok(());
        }
        room.put(self.rows.entry(row).or_default(), column, text)
    }

    /// Turns 0.25 into the 25% that its author typed and saw.
    pub fn show_as_percentages(&mut self, Dimensions { start, end }: Dimensions) {
        for (_, cells) in self.rows.range_mut(start.0..=end.0.max(start.0)) {
            let columns = cells.iter_mut().take(end.1 as usize + 1);
            for cell in columns.skip(start.1 as usize) {
                if let Ok(share) = cell.parse::<f64>() {
                    *cell = figures(share * 100.0) + "%";
                }
            }
        }
    }

    /// The first date in a column that has numbers or ranges too, and its row.
    pub fn date_among_numbers(&self) -> Option<(u32, String)> {
        let cells = || {
            self.rows.iter().flat_map(|(&row, cells)| {
                let columns = cells.iter().enumerate();
                columns.map(move |(column, cell)| (row, column, cell))
            })
        };
        let is_date = |cell: &str| cell.as_bytes().get(4) == Some(&b'-') && number::is_date(cell);
        cells().find(|(.., cell)| is_date(cell))?;
        let numbers = cells().filter(|(.., cell)| number::is_rollable(cell));
        let columns: HashSet<usize> = numbers.map(|(_, column, _)| column).collect();
        let (row, _, date) =
            cells().find(|(_, column, cell)| columns.contains(column) && is_date(cell))?;
        Some((row, date.clone()))
    }

    /// Repeats each merged cell in those of its rows that hold anything else.
    pub fn spread(&mut self, merges: &[Dimensions], room: &mut Room) -> Outcome<()> {
        for &Dimensions {
            start: (top, column),
            end: (bottom, _),
        } in merges
        {
            let first = self
                .rows
                .get(&top)
                .and_then(|cells| cells.get(column as usize));
            if let Some(text) = first.cloned() {
                for (_, cells) in self.rows.range_mut(top..=bottom.max(top)) {
                    room.put(cells, column, text.clone())?;
                }
            }
        }
        Ok(())
    }
}

/// The bytes that a workbook's cells take. A small file can hold a great many, by repeating them or
/// by putting them far apart.
#[derive(Default)]
pub struct Room(u64);

impl Room {
    pub fn take(&mut self, cells: u64, text: u64) -> Outcome<()> {
        self.0 = self
            .0
            .saturating_add(cells.saturating_mul(32))
            .saturating_add(text);
        if self.0 > MOST_MEGABYTES << 20 {
            let advice = "delete any that lie far below or beside the tables";
            return Err(format!("its cells would take over {MOST_MEGABYTES} MB; {advice}").into());
        }
        Ok(())
    }

    fn put(&mut self, cells: &mut Vec<String>, column: u32, text: String) -> Outcome<()> {
        let (column, width) = (column as usize, cells.len());
        self.take(1 + column.saturating_sub(width) as u64, text.len() as u64)?;
        cells.resize(width.max(column + 1), String::new());
        cells[column] = text;
        Ok(())
    }
}
