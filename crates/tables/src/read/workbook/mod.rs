//! `.xlsx` and `.ods` workbooks, whose sheets are each read as a CSV would be.

mod ods;
mod sheet;

use std::{error::Error, io::Cursor};

use calamine::{DataRef, Dimensions, Reader, SheetType, Xlsx};
use zip::ZipArchive;

use self::sheet::{Room, Sheet, text};
use super::{
    Found, Remark,
    document::{self, Block},
    grid::{Grid, Line, Origin},
    stack,
};
use crate::ProblemKind;

/// The most that a workbook may unpack to, and that its cells may take.
const MOST_MEGABYTES: u64 = 512;

type Outcome<T> = Result<T, Box<dyn Error>>;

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
    let mut unpacked = 0_u64;
    for index in 0..archive.len() {
        unpacked = unpacked.saturating_add(archive.by_index_raw(index)?.size());
    }
    let has = |name| archive.index_for_name(name).is_some();
    if unpacked > MOST_MEGABYTES << 20 {
        Err(format!("it unpacks to over {MOST_MEGABYTES} MB").into())
    } else if has("word/document.xml") {
        Err("it seems to be a Word document; save it as HTML".into())
    } else if has("xl/workbook.bin") || has("Index/Document.iwa") {
        Err("it seems to be an .xlsb or Numbers file; save it as .xlsx".into())
    } else if has("content.xml") {
        ods::sheets(bytes, archive.by_name("content.xml")?)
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
    let mut room = Room::default();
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
            sheet.set(place, text(&cell.get_value().clone().into()), &mut room)?;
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
        sheet.spread(&merges, &mut room)?;
        Ok(sheet)
    });
    sheets.collect()
}
