//! Table files, in every format.

#![no_main]

use dice::{OddsLimits, Seeded};
use tables::{Book, Format, Limits, Problem, Query, TextTable};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A second reading, in a format that need not fit, reaches what detection would turn away.
    let forced = Format::ALL[bytes.len() % Format::ALL.len()];
    let _ = Book::new().read_as(forced, "file", bytes);

    let mut book = Book::new();
    let read = book.read("file", bytes);
    assert_eq!(read.is_ok(), !book.tables().is_empty());
    if read.is_ok() && book.tables().iter().all(has_cheap_dice) {
        use_tables(&book);
        for &format in Format::ALL {
            write_and_read(&book, format);
        }
    }
});

/// A table works out its dice under the default limits, which allow seconds of work.
fn has_cheap_dice(table: &TextTable) -> bool {
    let limits = OddsLimits::default().with_work(1_000_000);
    let odds = table.table.dice().distribution_within(&limits);
    !matches!(odds, Err(dice::Fault::OutOfReach(_)))
}

fn use_tables(book: &Book) {
    let mut limits = Limits::default();
    (limits.rolls, limits.text, limits.steps) = (50, 10_000, 2_000);
    book.check(&limits);
    for table in 0..book.tables().len().min(3) {
        let mut query = Query::new(table);
        query.limits = limits;
        let (mut draws, mut dice) = (book.draws(), Seeded::new(1));
        for modifier in [0, 1, i64::MIN] {
            query.modifier = modifier;
            let _ = book.roll(&query, &mut draws, &mut dice);
        }
        query.modifier = 0;
        let _ = (book.odds(&query, &draws), book.final_odds(&query, &draws));
    }
}

fn write_and_read(book: &Book, format: Format) {
    let Ok(export) = book.write(format) else {
        return;
    };
    let (text, mut copy) = (&export.text, Book::new());
    let is_misread = |warning: &Problem| warning.message.contains("a different table");
    if let Err(problem) = copy.read_as(format, "copy", text)
        && !export.warnings.iter().any(is_misread)
    {
        panic!("{format} does not read back: {problem}\n{text}");
    }
    if matches!(format, Format::Json | Format::Toml) {
        let again = copy.write(format).map(|export| export.text);
        assert_eq!(again.as_ref(), Ok(text), "{format} loses nothing");
    }
    if export.warnings.is_empty() {
        assert_eq!(odds(&copy), odds(book), "{format} keeps the odds\n{text}");
    }
}

/// The chances of the rows that can come up, table by table. A writer may put rows in another order.
fn odds(book: &Book) -> Vec<Vec<dice::Fraction>> {
    let of_table = |table: &TextTable| {
        let mut odds = table.table.odds().unwrap_or_default();
        odds.retain(|chance| !chance.is_zero());
        odds.sort();
        odds
    };
    book.tables().iter().map(of_table).collect()
}
