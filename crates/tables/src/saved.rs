//! Draws that are kept between runs, and that survive the editing of their tables.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::{
    Book, Drawn, Draws, Entry, Problem, ProblemKind, TextTable, former::FormerTable,
    stored::is_default,
};

const VERSION: u32 = 2;

/// Drawn rows in a form to keep: a table is known by its file and name, and a row by its text.
///
/// So rows and tables may be added, removed and put in another order between runs, and one
/// `SavedDraws` serves any number of books. It also reads a stored [`Draws`].
///
/// ```
/// # #[cfg(feature = "list")] {
/// use tables::{Book, Query, SavedDraws, dice::Scripted};
///
/// let mut book = Book::new();
/// book.read("deck.txt", "sun\nmoon")?;
/// let mut open = SavedDraws::default().open(&book, &());
/// let mut query = Query::new(0);
/// query.no_repeats = true;
/// assert_eq!(book.roll(&query, &mut open.draws, &mut Scripted::new([1]))?.text, "sun");
/// let saved = open.save();
///
/// let mut edited = Book::new();
/// edited.read("deck.txt", "star\nsun\nmoon")?;
/// assert!(saved.open(&edited, &()).draws.get("deck").contains(1));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "schema",
    derive(schemars::JsonSchema),
    schemars(description = "The rows that have been drawn from some tables, by their text.")
)]
#[serde(deny_unknown_fields, expecting = "a version and the tables drawn from")]
pub struct SavedDraws {
    /// The version of the format.
    #[serde(deserialize_with = "known_version")]
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = VERSION)))]
    version: Version,
    /// The tables that have been drawn from.
    #[serde(default)]
    tables: Vec<SavedTable>,
    /// Version 1's rows, by the name of their table. Each moves to `tables` when it is next read.
    #[serde(default, skip_serializing_if = "is_default")]
    drawn: BTreeMap<String, Drawn>,
}

/// The version of the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
struct Version(u32);

impl Default for Version {
    fn default() -> Self {
        Self(VERSION)
    }
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Version, D::Error> {
    match u32::deserialize(deserializer)? {
        version @ 1..=VERSION => Ok(Version(version)),
        other => Err(de::Error::custom(format_args!(
            "it is of version {other}, and this release reads versions up to {VERSION}"
        ))),
    }
}

/// A table that has been drawn from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct SavedTable {
    /// Its file.
    file: String,
    /// Its name.
    name: String,
    /// How many tables of that name come before it in the file.
    #[serde(default, skip_serializing_if = "is_default")]
    copy: usize,
    /// A digest of its rows, by which it is found again after it is moved or renamed.
    digest: String,
    /// The rows that have been drawn.
    drawn: Vec<SavedRow>,
}

/// A row that has been drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct SavedRow {
    /// Its cells, as written.
    text: String,
    /// How many rows with that text come before it in the table.
    #[serde(default, skip_serializing_if = "is_default")]
    copy: usize,
}

/// What a host knows about the files of a book's tables. `()` knows only their names.
pub trait Sources {
    /// A name for this [source](TextTable::source) that is the same however the file is reached.
    fn lasting_name(&self, source: &str) -> String {
        source.into()
    }

    /// Whether the file of this lasting name is no longer there, so that its tables may have moved.
    fn is_gone(&self, _name: &str) -> bool {
        false
    }
}

impl Sources for () {}

/// [`SavedDraws`] that have been matched to the tables of a book.
#[derive(Debug)]
pub struct OpenDraws<'a> {
    /// The rows drawn so far, to roll with.
    pub draws: Draws,
    book: &'a Book,
    /// Each table's file, and how many tables of its name come before it there.
    places: Vec<(String, usize)>,
    /// The tables that had saved draws, each with those of its drawn rows that it has since lost.
    matched: BTreeMap<usize, Vec<SavedRow>>,
    /// The tables that may have draws of version 1 which match no rows, with the name of those draws.
    unplaced: BTreeMap<usize, String>,
    /// What belongs to tables that are not in the book.
    others: SavedDraws,
}

impl SavedDraws {
    /// Finds the saved rows in a book. A table that has none starts with those that its file marks.
    pub fn open<'a>(mut self, book: &'a Book, sources: &impl Sources) -> OpenDraws<'a> {
        let mut files = HashMap::new();
        let mut namesakes = HashMap::<(String, String), Vec<usize>>::new();
        let mut places = Vec::new();
        for (index, table) in book.tables().iter().enumerate() {
            let file: &String = files
                .entry(&table.source)
                .or_insert_with(|| sources.lasting_name(&table.source));
            let earlier = namesakes
                .entry((file.clone(), table.name.clone()))
                .or_default();
            places.push((file.clone(), earlier.len()));
            earlier.push(index);
        }
        let mut open = OpenDraws {
            // Version 1 took in the files' marks when it was first written.
            draws: if self.version.0 == 1 {
                Draws::new()
            } else {
                book.draws()
            },
            book,
            places,
            matched: BTreeMap::new(),
            unplaced: BTreeMap::new(),
            others: Self::default(),
        };
        let named = |saved: &SavedTable| {
            let named = namesakes.get(&(saved.file.clone(), saved.name.clone()));
            named.into_iter().flatten().copied()
        };
        // Unchanged tables go first, so that none is taken for a namesake that has been deleted.
        self.tables.sort_by_cached_key(|saved| {
            named(saved).all(|index| digest(&book.tables()[index]) != saved.digest)
        });
        let mut strays = Vec::new();
        for saved in self.tables {
            match open.likeliest(&saved, named(&saved)) {
                Some(index) => open.restore(index, &saved),
                None => strays.push(saved),
            }
        }
        let given: HashSet<&String> = files.values().collect();
        for saved in strays {
            let may_have_moved = given.contains(&saved.file) || sources.is_gone(&saved.file);
            match may_have_moved.then(|| open.moved(&saved)).flatten() {
                Some(index) => open.restore(index, &saved),
                None => open.others.tables.push(saved),
            }
        }
        if !self.drawn.is_empty() {
            open.restore_by_position(self.drawn);
        }
        open
    }
}

impl OpenDraws<'_> {
    /// Puts back every row of one table.
    ///
    /// # Panics
    ///
    /// If there is no table with this index.
    pub fn reset(&mut self, table: usize) {
        let handle = self.book.handle(table);
        *self.draws.get_mut(handle) = Drawn::new();
        self.matched.insert(table, Vec::new());
        if let Some(former) = self.unplaced.remove(&table) {
            self.others.drawn.remove(&former);
        }
    }

    /// A warning for each table that no longer has some row that was drawn from it.
    pub fn warnings(&self) -> Vec<Problem> {
        let tables = self.book.tables();
        let lost = self.matched.iter().filter_map(|(&index, lost)| {
            let first = &lost.first()?.text;
            let message = match lost.len() - 1 {
                0 => format!("the drawn row {first:?} has since been changed or removed"),
                more => format!(
                    "the drawn row {first:?}, and {more} more, have since been changed or removed"
                ),
            };
            Some((index, message))
        });
        let unplaced = self.unplaced.keys().map(|&index| {
            let message = "some draws were saved by position, and cannot be matched to its rows";
            (index, message.into())
        });
        lost.chain(unplaced)
            .map(|(index, message)| {
                Problem::in_table(ProblemKind::Assumed, (index, &tables[index]), None, message)
            })
            .collect()
    }

    /// The draws as they now stand, with those of tables that are not in the book.
    pub fn save(&self) -> SavedDraws {
        let (mut saved, mut untouched) = (self.others.clone(), Vec::new());
        for (index, table) in self.book.tables().iter().enumerate() {
            let drawn = self.draws.get(self.book.handle(index));
            let lost = self.matched.get(&index).map_or(&[][..], Vec::as_slice);
            let mut copies = HashMap::<String, usize>::new();
            let mut rows = lost.to_vec();
            for (row, text) in table.table.values().map(Entry::as_written).enumerate() {
                let seen = copies.entry(text.clone()).or_default();
                rows.extend(
                    drawn
                        .contains(row)
                        .then_some(SavedRow { text, copy: *seen }),
                );
                *seen += 1;
            }
            let (file, copy) = self.places[index].clone();
            let list = if rows.is_empty() && table.drawn.is_empty() {
                &mut untouched
            } else {
                &mut saved.tables
            };
            list.push(SavedTable {
                file,
                name: table.name.clone(),
                copy,
                digest: digest(table),
                drawn: rows,
            });
        }
        // A twin or a namesake is saved too, or it would inherit the draws of a table that is deleted.
        let used = saved.tables.iter().filter(|table| !table.drawn.is_empty());
        let (names, digests): (HashSet<_>, HashSet<_>) =
            used.map(|table| (&table.name, &table.digest)).unzip();
        untouched.retain(|table| names.contains(&table.name) || digests.contains(&table.digest));
        saved.tables.extend(untouched);
        saved
    }

    /// Of the tables with the saved one's file and name, the one that is most like it.
    fn likeliest(&self, saved: &SavedTable, named: impl Iterator<Item = usize>) -> Option<usize> {
        let free = named.filter(|index| !self.matched.contains_key(index));
        free.min_by_key(|&index| {
            let table = &self.book.tables()[index];
            let distance = self.places[index].1.abs_diff(saved.copy);
            (
                digest(table) != saved.digest,
                saved.find_in(table).1.len(),
                distance,
            )
        })
    }

    /// The table that the saved one has become: it has the same rows, or the same name and every
    /// drawn row.
    fn moved(&self, saved: &SavedTable) -> Option<usize> {
        let tables = self.book.tables().iter().enumerate();
        let free = tables.filter(|(index, _)| !self.matched.contains_key(index));
        let found = free
            .clone()
            .find(|(_, table)| digest(table) == saved.digest);
        let edited = || {
            free.clone()
                .find(|(_, table)| table.name == saved.name && saved.find_in(table).1.is_empty())
        };
        found.or_else(edited).map(|(index, _)| index)
    }

    fn restore(&mut self, index: usize, saved: &SavedTable) {
        let (drawn, lost) = saved.find_in(&self.book.tables()[index]);
        *self.draws.get_mut(self.book.handle(index)) = drawn;
        self.matched.insert(index, lost);
    }

    fn restore_by_position(&mut self, mut by_handle: BTreeMap<String, Drawn>) {
        for FormerTable {
            handle,
            tables,
            rows,
        } in self.book.former_tables()
        {
            let is_free = tables
                .clone()
                .all(|index| !self.matched.contains_key(&index));
            let is_unmatched = self.book.tables()[tables.start].former.is_unmatched;
            match by_handle.get(&handle) {
                Some(drawn)
                    if is_free && !is_unmatched && drawn.rows().all(|at| at < rows.len()) =>
                {
                    for index in tables {
                        *self.draws.get_mut(self.book.handle(index)) = Drawn::new();
                    }
                    for (index, row) in drawn.rows().filter_map(|at| rows[at]) {
                        self.draws.get_mut(self.book.handle(index)).insert(row);
                    }
                    by_handle.remove(&handle);
                }
                None if !(is_free && is_unmatched) => {}
                _ => self
                    .unplaced
                    .extend(tables.map(|index| (index, handle.clone()))),
            }
        }
        self.others.drawn = by_handle;
    }
}

impl SavedTable {
    /// The drawn rows that a table has, and those that it lacks.
    fn find_in(&self, table: &TextTable) -> (Drawn, Vec<SavedRow>) {
        let mut by_text = HashMap::<String, Vec<usize>>::new();
        for (row, entry) in table.table.values().enumerate() {
            by_text.entry(entry.as_written()).or_default().push(row);
        }
        let (mut drawn, mut lost) = (Drawn::new(), Vec::new());
        for saved in &self.drawn {
            let copies = by_text.get(&saved.text).map_or(&[][..], Vec::as_slice);
            // If some copies of the row have been removed, any that is left stands for this one.
            let mut candidates = copies.get(saved.copy).into_iter().chain(copies);
            if !candidates.any(|&row| drawn.insert(row)) {
                lost.push(saved.clone());
            }
        }
        (drawn, lost)
    }
}

/// A digest of a table's rows, in any order.
fn digest(table: &TextTable) -> String {
    let rows = table
        .table
        .values()
        .map(|entry| crate::book::stable_hash(&entry.as_written()));
    format!("{:016x}", rows.fold(0, u64::wrapping_add))
}
