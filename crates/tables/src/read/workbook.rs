//! `.xlsx` and `.ods` workbooks, whose sheets are each read as a CSV would be.

use std::{
    collections::{BTreeMap, HashSet},
    error::Error,
    io::{BufReader, Cursor, Read},
};

use calamine::{Data, DataRef, Dimensions, Ods, Reader, SheetType, Xlsx};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::{
    Found, Remark,
    document::{self, Block},
    grid::{Grid, Line, Origin},
    number, stack,
};
use crate::ProblemKind;

/// The most that a workbook may unpack to.
const MOST_MEGABYTES: u128 = 512;

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Default)]
struct Sheet {
    name: String,
    /// The cells of each row that has any, by its index.
    rows: BTreeMap<u32, Vec<String>>,
    /// The first row with a formula that was never worked out, as a script leaves it.
    unsaved: Option<u32>,
}

/// What calamine does not report of a sheet in an `.ods` file.
#[derive(Default)]
struct Layout {
    /// The cells that span rows.
    merges: Vec<Dimensions>,
    percentages: Vec<Dimensions>,
}

pub fn read(bytes: &[u8], found: &mut Found<'_>) -> Result<(), Remark> {
    let mut sheets = sheets(bytes).map_err(|error| {
        Remark::anywhere(format!("this cannot be read as .xlsx or .ods: {error}"))
    })?;
    sheets.retain(|sheet| !sheet.rows.is_empty());
    let is_alone = sheets.len() == 1;
    for sheet in sheets {
        let date = sheet.date_among_numbers();
        let Sheet {
            name,
            rows,
            unsaved,
        } = sheet;
        if let Some(row) = unsaved {
            let why = "a formula has no saved value; open the file in a spreadsheet and save it";
            found.note(
                ProblemKind::Unread,
                Remark::at(row as usize + 1, format!("{name}: {why}")),
            );
        }
        // A name such as `Sheet1` says less than the file's.
        let is_unnamed = is_alone && (name.ends_with('1') || name == "Sheet");
        let mut blocks = Vec::from_iter((!is_unnamed).then(|| Block::Heading(name.clone())));
        let lines = rows
            .into_iter()
            .map(|(row, cells)| Line::new(row as usize + 1, cells));
        let grids = stack::grids(Origin::Sheet, lines.collect()).into_iter();
        blocks.extend(grids.map(|grid| {
            Block::Grid(Grid {
                decimal_mark: Some('.'),
                ..grid
            })
        }));
        if let Err(why) = document::read(blocks, found) {
            let why = Remark::at(why.line, format!("{name}: {}", why.message));
            found.note(ProblemKind::Unread, why);
        } else if let Some((row, date)) = date {
            let advice = "if it was a range, format the column as text and type it again";
            let message = format!("{name}: {date} is a date among numbers; {advice}");
            found.note(ProblemKind::Assumed, Remark::at(row as usize + 1, message));
        }
    }
    Ok(())
}

fn sheets(bytes: &[u8]) -> Outcome<Vec<Sheet>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let has = |name| archive.index_for_name(name).is_some();
    if archive.decompressed_size() > Some(MOST_MEGABYTES << 20) {
        Err(format!("it unpacks to over {MOST_MEGABYTES} MB").into())
    } else if has("word/document.xml") {
        Err("it seems to be a Word document; save it as HTML".into())
    } else if has("xl/workbook.bin") || has("Index/Document.iwa") {
        Err("it seems to be an .xlsb or Numbers file; save it as .xlsx".into())
    } else if has("content.xml") {
        ods(bytes, ods_layouts(archive.by_name("content.xml")?)?)
    } else if has("[Content_Types].xml") {
        xlsx(bytes)
    } else {
        Err("it seems to be an archive; unpack it first".into())
    }
}

fn xlsx(bytes: &[u8]) -> Outcome<Vec<Sheet>> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let mut listed = workbook.sheets_metadata().to_vec();
    listed.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    let sheets = listed.into_iter().map(|listed| {
        let mut sheet = Sheet {
            name: listed.name,
            ..Sheet::default()
        };
        let merges = workbook.merge_cells_by_sheet_name(&sheet.name)?;
        // Cell by cell, since a stray one far away would make a whole range enormous.
        let mut cells = workbook.worksheet_cells_reader(&sheet.name)?;
        while let Some((cell, style)) = cells.next_cell_with_style_id()? {
            let place = cell.get_position();
            sheet.set(place, text(&cell.get_value().clone().into()));
            let format = cells
                .styles()
                .get(style)
                .and_then(|style| style.number_format.as_ref());
            if format.is_some_and(|format| format.format_code.ends_with("0%")) {
                sheet.show_as_percentages(Dimensions::new(place, place));
            }
        }
        drop(cells);
        let mut cells = workbook.worksheet_cells_reader(&sheet.name)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata()? {
            if cell.formula.is_some() && cell.value == DataRef::Empty {
                sheet.unsaved.get_or_insert(cell.pos.0);
            }
        }
        sheet.spread(&merges);
        Ok(sheet)
    });
    sheets.collect()
}

fn ods(bytes: &[u8], layouts: Vec<Layout>) -> Outcome<Vec<Sheet>> {
    let mut workbook = Ods::new(Cursor::new(bytes))?;
    let sheets = workbook
        .sheet_names()
        .into_iter()
        .zip(layouts)
        .map(|(name, layout)| {
            let range = workbook.worksheet_range(&name)?;
            let (top, left) = range.start().unwrap_or_default();
            let mut sheet = Sheet {
                name,
                ..Sheet::default()
            };
            for (row, column, value) in range.used_cells() {
                sheet.set((top + row as u32, left + column as u32), text(value));
            }
            for cells in layout.percentages {
                sheet.show_as_percentages(cells);
            }
            sheet.spread(&layout.merges);
            Ok(sheet)
        });
    sheets.collect()
}

fn ods_layouts(content: impl Read) -> Outcome<Vec<Layout>> {
    let count = |tag: &BytesStart<'_>, name: &str| -> u32 {
        let attribute = tag.try_get_attribute(name).ok().flatten();
        attribute
            .and_then(|count| count.value.parse().ok())
            .unwrap_or(1)
    };
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    let (mut sheets, mut buffer) = (Vec::<Layout>::new(), Vec::new());
    let (mut row, mut next_row, mut column) = (0_u32, 0_u32, 0_u32);
    loop {
        buffer.clear();
        let tag = match xml.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Ok(sheets),
            _ => continue,
        };
        match tag.name().as_ref() {
            "table:table" => {
                sheets.push(Layout::default());
                next_row = 0;
            }
            "table:table-row" => {
                (row, column) = (next_row, 0);
                next_row = row.saturating_add(count(&tag, "table:number-rows-repeated"));
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let Some(layout) = sheets.last_mut() else {
                    continue;
                };
                let start = (row, column);
                if let rows @ 2.. = count(&tag, "table:number-rows-spanned") {
                    let end = (row.saturating_add(rows - 1), column);
                    layout.merges.push(Dimensions::new(start, end));
                }
                column = column.saturating_add(count(&tag, "table:number-columns-repeated"));
                let kind = tag.try_get_attribute("office:value-type").ok().flatten();
                if kind.is_some_and(|kind| kind.value == "percentage") {
                    let end = (next_row.saturating_sub(1), column.saturating_sub(1));
                    layout.percentages.push(Dimensions::new(start, end));
                }
            }
            _ => {}
        }
    }
}

/// A value as a spreadsheet would save it in a CSV.
fn text(value: &Data) -> String {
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
    fn set(&mut self, (row, column): (u32, u32), text: String) {
        if !text.is_empty() {
            *cell(self.rows.entry(row).or_default(), column) = text;
        }
    }

    /// Turns 0.25 into the 25% that its author typed and saw.
    fn show_as_percentages(&mut self, Dimensions { start, end }: Dimensions) {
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
    fn date_among_numbers(&self) -> Option<(u32, String)> {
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
    fn spread(&mut self, merges: &[Dimensions]) {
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
                    cell(cells, column).clone_from(&text);
                }
            }
        }
    }
}

fn cell(cells: &mut Vec<String>, column: u32) -> &mut String {
    cells.resize(cells.len().max(column as usize + 1), String::new());
    &mut cells[column as usize]
}
