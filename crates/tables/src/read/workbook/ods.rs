//! The sheets of an `.ods` file.

use std::io::{BufReader, Cursor, Read};

use calamine::{Dimensions, Ods, Reader};
use quick_xml::events::{BytesStart, Event};

use super::{Outcome, Room, Sheet, text};

/// What calamine does not report of a sheet in an `.ods` file.
#[derive(Default)]
struct Layout {
    /// The cells that span rows.
    merges: Vec<Dimensions>,
    percentages: Vec<Dimensions>,
    /// The rows and columns up to the last that hold anything.
    extent: (u64, u64),
}

pub fn sheets(bytes: &[u8], content: impl Read) -> Outcome<Vec<Sheet>> {
    let layouts = layouts(content)?;
    let (mut workbook, mut room) = (Ods::new(Cursor::new(bytes))?, Room::default());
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
                sheet.set(
                    (top + row as u32, left + column as u32),
                    text(value),
                    &mut room,
                )?;
            }
            for cells in layout.percentages {
                sheet.show_as_percentages(cells);
            }
            sheet.spread(&layout.merges, &mut room)?;
            Ok(sheet)
        });
    sheets.collect()
}

/// Also refuses sheets that would not fit, since calamine lays out every cell up to the furthest.
fn layouts(content: impl Read) -> Outcome<Vec<Layout>> {
    let count = |tag: &BytesStart<'_>, name: &str| -> u32 {
        let attribute = tag.try_get_attribute(name).ok().flatten();
        attribute
            .and_then(|count| count.value.parse().ok())
            .unwrap_or(1)
    };
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    let (mut sheets, mut buffer) = (Vec::<Layout>::new(), Vec::new());
    let (mut row, mut next_row, mut column) = (0_u32, 0_u32, 0_u32);
    // How many more times the cell that is being read is repeated.
    let (mut room, mut copies) = (Room::default(), 0_u64);
    loop {
        room.take(0, copies.saturating_mul(buffer.len() as u64))?;
        buffer.clear();
        let tag = match xml.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::End(tag) if tag.name().as_ref().ends_with("table-cell") => {
                copies = 0;
                continue;
            }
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
                let has = |name| matches!(tag.try_get_attribute(name), Ok(Some(_)));
                copies = 0;
                if [
                    "office:value-type",
                    "office:value",
                    "office:string-value",
                    "table:formula",
                ]
                .into_iter()
                .any(has)
                {
                    let (rows, columns) = layout.extent;
                    layout.extent = (rows.max(next_row.into()), columns.max(column.into()));
                    room.take(layout.extent.0 * layout.extent.1 - rows * columns, 0)?;
                    copies =
                        (u64::from(next_row - row) * u64::from(column - start.1)).saturating_sub(1);
                }
            }
            "text:s" => room.take(
                0,
                copies
                    .saturating_add(1)
                    .saturating_mul(count(&tag, "text:c").into()),
            )?,
            _ => {}
        }
    }
}
