//! Reading tables from files.
//!
//! Documents and spreadsheets are cut into [blocks](document::Block), whose grids are given a
//! [shape](shape) and then their [dice](draft). The other formats say what they mean, and go
//! straight to tables.

#[cfg(feature = "csv")]
mod csv;
#[cfg(feature = "datasworn")]
mod datasworn;
mod detect;
mod die;
mod document;
mod draft;
mod foreign;
#[cfg(feature = "foundry")]
mod foundry;
mod grid;
mod heading;
#[cfg(feature = "html")]
mod html;
#[cfg(any(feature = "json", feature = "foundry", feature = "datasworn"))]
mod json;
mod list;
#[cfg(feature = "markdown")]
mod markdown;
mod matrix;
mod number;
#[cfg(any(feature = "json", feature = "toml"))]
mod own;
mod page;
#[cfg(feature = "roll20")]
mod roll20;
mod shape;
mod split;
mod stack;
mod tabletop;
mod weights;
#[cfg(feature = "workbook")]
mod workbook;

pub(crate) use die::ranges_from_edges;
pub(crate) use heading::{NO_REPEATS, OVERLAPS, REROLL_ENDS};

use crate::{Book, Encoding, Format, Problem, ProblemKind, TextTable};

/// What [`Book::read`] found in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Import {
    /// The file's format.
    pub format: Format,
    /// The indexes in the book of its tables.
    pub tables: std::ops::Range<usize>,
    /// What had to be assumed, and what could not be read.
    pub notes: Vec<Problem>,
}

/// What is known of some files, for [`Book::read_all`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Its format. By default, that is told from its content.
    pub format: Option<Format>,
    /// Its encoding, if it has no byte-order mark. By default, UTF-8.
    pub encoding: Encoding,
    /// Whether the first row of a sheet or a list is a result, even if it looks like a header.
    pub no_header: bool,
}

impl Book {
    /// Adds the tables in a file, telling its format from its content.
    ///
    /// `source` is the file's name. It goes into messages, and names a table that has no title.
    /// Text is UTF-8, or UTF-16 with its byte-order mark.
    ///
    /// # Example: read a file, and find a table in it
    ///
    /// ```
    /// # #[cfg(feature = "markdown")] {
    /// let mut book = tables::Book::new();
    /// let text = "| d4 | Weather |\n| - | - |\n| 1-3 | fog |\n| 4 | hail |";
    /// let import = book.read("road.md", text)?;
    /// assert_eq!((import.format, import.tables), (tables::Format::Markdown, 0..1));
    /// assert_eq!(book.find("weather"), [0]);
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file holds no table or cannot be read without guessing. Nothing is then added.
    pub fn read(&mut self, source: &str, content: impl AsRef<[u8]>) -> Result<Import, Problem> {
        let files = [(source, content.as_ref())];
        self.read_all(ReadOptions::default(), &files).remove(0)
    }

    /// [`read`](Self::read), for a file whose format is known.
    ///
    /// # Errors
    ///
    /// Those of [`read`](Self::read).
    pub fn read_as(
        &mut self,
        format: Format,
        source: &str,
        content: impl AsRef<[u8]>,
    ) -> Result<Import, Problem> {
        let options = ReadOptions {
            format: Some(format),
            ..ReadOptions::default()
        };
        self.read_all(options, &[(source, content.as_ref())])
            .remove(0)
    }

    /// [`read`](Self::read) for each of several files, by name and content. They may belong together,
    /// as in an unpacked Foundry compendium, which keeps each row in a file of its own.
    pub fn read_all(
        &mut self,
        options: ReadOptions,
        files: &[(&str, &[u8])],
    ) -> Vec<Result<Import, Problem>> {
        let contents: Vec<_> = files
            .iter()
            .map(|&(source, bytes)| Content::of(source, bytes, options))
            .collect();
        #[cfg(feature = "foundry")]
        let compendium = foundry::Compendium::of(contents.iter().flatten().map(|file| &*file.text));
        let files = files.iter().zip(contents);
        let imports = files.map(|(&(source, _), content)| {
            let mut found = Found {
                source,
                no_header: options.no_header,
                #[cfg(feature = "foundry")]
                compendium: &compendium,
                is_part: false,
                first: self.tables().len(),
                tables: Vec::new(),
                notes: Vec::new(),
            };
            let content = content.map_err(|(kind, remark)| found.problem(kind, remark))?;
            parse(&content, &mut found).map_err(|why| found.problem(ProblemKind::Unread, why))?;
            found.add_to(self, content.format)
        });
        imports.collect()
    }
}

/// A file whose format is known. A workbook has no text.
struct Content<'a> {
    format: Format,
    bytes: &'a [u8],
    text: String,
}

impl<'a> Content<'a> {
    fn of(source: &str, bytes: &'a [u8], options: ReadOptions) -> Result<Self, Note> {
        let refuse = |why: String| Err((ProblemKind::Unread, Remark::anywhere(why)));
        if bytes.starts_with(b"PK\x03\x04") {
            let (format, text) = (Format::Workbook, String::new());
            return Ok(Self {
                format,
                bytes,
                text,
            });
        }
        if let Some(why) = foreign::binary(bytes) {
            return refuse(why);
        }
        let text = options.encoding.decode(bytes);
        let text =
            text.map_err(|error| (ProblemKind::Encoding, Remark::at(error.line(), error)))?;
        let text = detect::unwrapped(text);
        if text.trim().is_empty() {
            return refuse("the file is empty".into());
        }
        let format = options
            .format
            .unwrap_or_else(|| detect::format(&text, source));
        let is_loose = matches!(format, Format::List | Format::Markdown | Format::Csv);
        if options.format.is_none()
            && is_loose
            && let Some(why) = foreign::text(&text, source)
        {
            return refuse(why);
        }
        Ok(Self {
            format,
            bytes,
            text,
        })
    }
}

fn parse(content: &Content<'_>, found: &mut Found<'_>) -> Result<(), Remark> {
    let (format, text) = (content.format, content.text.as_str());
    match format {
        #[cfg(feature = "workbook")]
        Format::Workbook => workbook::read(content.bytes, found),
        Format::List => document::read(page::blocks(text, &page::Plain), found),
        #[cfg(feature = "markdown")]
        Format::Markdown => document::read(page::blocks(text, &markdown::Markdown), found),
        #[cfg(feature = "html")]
        Format::Html => document::read(html::blocks(text, 1), found),
        #[cfg(feature = "csv")]
        Format::Csv => document::read(csv::blocks(text)?, found),
        #[cfg(feature = "foundry")]
        Format::Foundry => foundry::read(text, found),
        #[cfg(feature = "roll20")]
        Format::Roll20 => roll20::read(text, found),
        #[cfg(feature = "datasworn")]
        Format::Datasworn => datasworn::read(text, found),
        #[cfg(feature = "json")]
        Format::Json => own::read_json(text, found),
        #[cfg(feature = "toml")]
        Format::Toml => own::read_toml(text, found),
        #[allow(unreachable_patterns, reason = "every feature may be on")]
        _ => Err(Remark::anywhere(format!(
            "reading this file needs the `{format}` feature"
        ))),
    }
}

/// A message about a line of the file that is being read.
#[derive(Clone, Debug)]
struct Remark {
    line: Option<usize>,
    message: String,
}

impl Remark {
    fn at(line: impl Into<Option<usize>>, message: impl ToString) -> Self {
        Self {
            line: line.into(),
            message: message.to_string(),
        }
    }

    fn anywhere(message: impl ToString) -> Self {
        Self::at(None, message)
    }
}

type Note = (ProblemKind, Remark);
type Notes = Vec<Note>;

/// The tables and notes of one file, so far.
struct Found<'a> {
    source: &'a str,
    no_header: bool,
    #[cfg(feature = "foundry")]
    compendium: &'a foundry::Compendium,
    /// Whether the file only holds a part of another file's table.
    is_part: bool,
    /// The index that the file's first table will have in the book.
    first: usize,
    tables: Vec<TextTable>,
    notes: Vec<Problem>,
}

impl Found<'_> {
    fn add_to(self, book: &mut Book, format: Format) -> Result<Import, Problem> {
        if self.tables.is_empty() && !self.is_part {
            let unread = self
                .notes
                .iter()
                .find(|note| note.kind == ProblemKind::Unread);
            let mut message = format!("no random table was found, read as {format}");
            message.extend(self.notes.last().map(|note| format!(": {}", note.message)));
            let none = self.problem(ProblemKind::Unread, Remark::anywhere(message));
            return Err(unread.cloned().unwrap_or(none));
        }
        for table in self.tables {
            book.push(table);
        }
        Ok(Import {
            format,
            tables: self.first..book.tables().len(),
            notes: self.notes,
        })
    }

    fn problem(&self, kind: ProblemKind, remark: Remark) -> Problem {
        Problem {
            kind,
            source: self.source.into(),
            line: remark.line,
            table: None,
            message: remark.message,
        }
    }

    fn note(&mut self, kind: ProblemKind, remark: Remark) {
        self.notes.push(self.problem(kind, remark));
    }

    fn push(&mut self, mut table: TextTable, notes: Notes) {
        table.source = self.source.into();
        if table.name.is_empty() {
            table.name = crate::book::stem(self.source).into();
        }
        for (kind, remark) in notes {
            let index = self.first + self.tables.len();
            let mut note = Problem::in_table(kind, (index, &table), None, remark.message);
            note.line = remark.line.or(note.line);
            self.notes.push(note);
        }
        self.tables.push(table);
    }
}

/// Where each line of a text begins.
struct LineStarts(Vec<usize>);

impl LineStarts {
    fn new(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(at, _)| at + 1).collect())
    }

    /// The line, from 1, that holds this byte.
    fn line(&self, byte: usize) -> usize {
        self.0.partition_point(|&start| start <= byte) + 1
    }
}

/// Names a character that a word processor put in place of a quote or a space, if there is one at
/// this byte or on its line.
fn lookalike(text: &str, at: usize) -> Option<String> {
    let (before, after) = text.split_at_checked(at)?;
    let start = before.rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next()?;
    after.chars().take(1).chain(line.chars()).find_map(|c| {
        let (name, cure) = match c {
            '“' | '”' | '„' | '«' | '»' | '‘' | '’' => {
                ("a smart quote", "a straight one")
            }
            '\u{a0}' | '\u{2007}' | '\u{202f}' => ("a no-break space", "a plain one"),
            '\u{2000}'..='\u{200b}' | '\u{3000}' => ("a special space", "a plain one"),
            _ => return None,
        };
        let code = u32::from(c);
        Some(format!(
            "; this line has {name} ({c}, U+{code:04X}): type {cure}"
        ))
    })
}
