//! Writing tables to files.

#[cfg(feature = "foundry")]
mod foundry;
#[cfg(any(feature = "markdown", feature = "csv"))]
mod grid;
#[cfg(any(feature = "json", feature = "toml"))]
mod own;
#[cfg(feature = "roll20")]
mod roll20;
mod tabletop;

#[cfg(feature = "csv")]
pub(crate) use grid::needs_guard;

use crate::{Book, Format, Problem, ProblemKind};

/// A file that [`Book::write`] made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export {
    /// The file's content.
    pub text: String,
    /// What the format could not hold.
    pub warnings: Vec<Problem>,
}

/// Why [`Book::write`] made no file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format is only read, or its feature is off.
    #[error(
        "tables cannot be written as {0}; they can as markdown, csv, foundry, roll20, json or toml"
    )]
    Unsupported(Format),
    /// A table cannot be put in the format at all.
    #[error("{0}")]
    Unwritable(String),
}

impl Book {
    /// Writes every table, with a warning for whatever the format cannot hold.
    ///
    /// # Example: turn a list into Markdown
    ///
    /// ```
    /// # #[cfg(all(feature = "list", feature = "markdown"))] {
    /// let mut book = tables::Book::new();
    /// book.read("weather.txt", "1-3 fog\n4 hail")?;
    /// let export = book.write(tables::Format::Markdown)?;
    /// assert!(export.text.contains("| hail"));
    /// assert!(export.warnings.is_empty());
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`WriteError::Unsupported`] if the format is only read or its feature is off, and
    /// [`WriteError::Unwritable`] if a table cannot be put in it at all.
    pub fn write(&self, format: Format) -> Result<Export, WriteError> {
        let mut losses = Losses(vec![Vec::new(); self.tables().len()]);
        let text = losses.write(self, format)?;
        let tables = self.tables().iter().enumerate().zip(losses.0);
        let warnings = tables
            .filter(|(_, lost)| !lost.is_empty())
            .map(|(table, lost)| {
                let message = format!("{format} cannot hold {}", lost.join("; "));
                Problem::in_table(ProblemKind::Lost, table, None, message)
            });
        let warnings = warnings.collect();
        Ok(Export { text, warnings })
    }
}

/// What each table loses.
struct Losses(Vec<Vec<&'static str>>);

impl Losses {
    fn write(&mut self, book: &Book, format: Format) -> Result<String, WriteError> {
        match format {
            #[cfg(feature = "markdown")]
            Format::Markdown => Ok(grid::markdown(book, self)),
            #[cfg(feature = "csv")]
            Format::Csv => grid::csv(book, self),
            #[cfg(feature = "foundry")]
            Format::Foundry => foundry::write(book, self),
            #[cfg(feature = "roll20")]
            Format::Roll20 => roll20::write(book, self),
            #[cfg(feature = "json")]
            Format::Json => own::json(book),
            #[cfg(feature = "toml")]
            Format::Toml => own::toml(book),
            _ => Err(WriteError::Unsupported(format)),
        }
    }

    fn add(&mut self, table: usize, lost: bool, what: &'static str) {
        if lost && !self.0[table].contains(&what) {
            self.0[table].push(what);
        }
    }
}

fn unwritable(why: impl ToString) -> WriteError {
    WriteError::Unwritable(why.to_string())
}
