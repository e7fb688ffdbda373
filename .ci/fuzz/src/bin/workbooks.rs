//! `.xlsx` and `.ods` workbooks. Most changes are made to the XML inside, past the checksums.

#![no_main]

use std::io::{Cursor, Read, Write};

use dice::Seeded;
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use tables::{Book, Format, Limits};
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

fuzz_target!(|bytes: &[u8]| {
    let mut book = Book::new();
    if book.read_as(Format::Workbook, "file", bytes).is_ok() {
        let mut limits = Limits::default();
        limits.steps = 2_000;
        book.check(&limits);
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let edited = edit(&data[..size], &mut Seeded::new(seed.into()));
    match edited.filter(|archive| archive.len() <= max_size) {
        Some(archive) => {
            data[..archive.len()].copy_from_slice(&archive);
            archive.len()
        }
        None => fuzzer_mutate(data, size, max_size),
    }
});

fn edit(bytes: &[u8], dice: &mut Seeded) -> Option<Vec<u8>> {
    if dice.next_word().is_multiple_of(20) {
        return None;
    }
    let mut old = ZipArchive::new(Cursor::new(bytes)).ok()?;
    let mut new = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for index in 0..old.len() {
        let (mut file, mut xml) = (old.by_index(index).ok()?, Vec::new());
        file.read_to_end(&mut xml).ok()?;
        let name = String::from_utf8_lossy(file.name_raw());
        let has_cells = name.contains("sheets/") || name == "content.xml";
        let one_in = if has_cells { 1 } else { 12 };
        if dice.next_word().is_multiple_of(one_in) {
            change(&mut xml, dice);
        }
        new.start_file(name, stored).ok()?;
        new.write_all(&xml).ok()?;
    }
    Some(new.finish().ok()?.into_inner())
}

/// Changes a value or some text, and now and then the markup round it.
fn change(xml: &mut Vec<u8>, dice: &mut Seeded) {
    let is_edge = |byte: &u8| b"\"<>".contains(byte);
    let at = dice.next_word() as usize % (xml.len() + 1);
    let end = at + xml[at..].iter().position(is_edge).unwrap_or(0);
    let (start, end) = match (dice.next_word() % 4, xml.get(end)) {
        (0, _) => (at.saturating_sub(60), at),
        // What ends at a quotation mark is as often an attribute's name, so take the value after it.
        (_, Some(b'"')) if xml[..end].ends_with(b"=") => {
            let length = xml[end + 1..].iter().position(is_edge).unwrap_or(0);
            (end + 1, end + 1 + length)
        }
        _ => (
            xml[..at]
                .iter()
                .rposition(is_edge)
                .map_or(0, |edge| edge + 1),
            end,
        ),
    };
    let (mut piece, room) = (xml[start..end].to_vec(), end - start + 60);
    piece.resize(room, b'9');
    let size = fuzzer_mutate(&mut piece, (end - start).max(1), room);
    xml.splice(start..end, piece.drain(..size));
}
