//! Reading and writing.

mod damage;
mod documents;
mod habits;
mod lists;
mod round_trips;
mod saved;
#[cfg(feature = "schema")]
mod schemas;
mod sheets;
mod stored;
mod tabletops;
mod unread;
mod weights;
#[cfg(feature = "workbook")]
mod workbooks;

use tables::{Book, Query};

use crate::model::texts;

fn book(name: &str, content: impl AsRef<[u8]>) -> Book {
    let mut book = Book::new();
    book.read(name, content).unwrap();
    book
}

/// The chance of each row of the first table.
fn odds(name: &str, content: &str) -> Vec<String> {
    let book = book(name, content);
    let odds = book.odds(&Query::new(0), &book.draws()).unwrap();
    texts(odds.iter().map(|row| &row.odds))
}

/// What a file is read as: a line for each table and each note, or the error.
fn read(name: &str, content: impl AsRef<[u8]>) -> String {
    let mut book = Book::new();
    let notes = match book.read(name, content) {
        Ok(import) => import.notes,
        Err(error) => return format!("error: {error}\n"),
    };
    let tables = book.tables().iter().map(|table| {
        let rows = table.table.rows().iter().map(|row| {
            let cells = texts(&row.value.cells);
            format!("{} = {}", row.key, cells.join(" | ").replace('\n', "⏎"))
        });
        format!(
            "{} <{}> {}\n",
            table.name,
            table.table,
            rows.collect::<Vec<_>>().join("; ")
        )
    });
    tables
        .chain(notes.iter().map(|note| format!("  {note}\n")))
        .collect()
}

/// [`read`] for each of several files of one name.
fn read_each(name: &str, files: &[&str]) -> String {
    files.iter().map(|content| read(name, content)).collect()
}
