//! What can be asked of random tables.

use serde::{Deserialize, Serialize};

use crate::{ceiling::Ceiling, file::File, problem::Outcome, roll::Faces};

/// A request about the random tables in some files.
///
/// # Example: roll on a list
///
/// ```
/// use coldroll_workbench::{File, Faces, Format, Request, TableAction, TableRequest, Workbench};
///
/// let file = File::new("weather.txt", "fog\nrain\nsleet");
/// let roll = TableAction::Roll(Faces::Faces(vec![2]).into());
/// let response = Workbench::new().answer(&Request::Table(TableRequest::new([file], roll)))?;
/// assert!(response.render(Format::Text)?.starts_with("rain"));
/// # Ok::<(), coldroll_workbench::Failure>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TableRequest {
    /// The files, in any format that is read.
    pub files: Vec<TableFile>,
    /// What to do.
    pub action: TableAction,
    /// The table, by its number in the list or by any part of its name.
    pub table: Option<String>,
    /// The files' format, whatever they look like.
    pub from: Option<String>,
    /// Whether the first row of a sheet or a list is a result, whatever it looks like.
    pub no_header: bool,
    /// The encoding of files that come as bytes with no byte-order mark, if it is not UTF-8.
    pub encoding: Option<String>,
    /// How the table is rolled, for a roll or its odds.
    pub throw: Throw,
    /// How deep links may nest: 100 unless it is given.
    pub max_depth: Option<u8>,
    /// The most rolls that may make up one result: 10,000 unless it is given.
    pub max_rolls: Option<usize>,
    /// The most steps of arithmetic to spend on following links: 2,000,000 unless it is given.
    pub max_steps: Option<usize>,
}

impl TableRequest {
    /// A request to do this with these files.
    pub fn new(files: impl IntoIterator<Item = impl Into<TableFile>>, action: TableAction) -> Self {
        Self {
            files: files.into_iter().map(Into::into).collect(),
            action,
            ..Self::default()
        }
    }

    /// Brings its limits under the host's.
    pub(crate) fn fit(&mut self, ceiling: &Ceiling) -> Outcome {
        ceiling.fit("max_depth", &mut self.max_depth)?;
        ceiling.fit("max_rolls", &mut self.max_rolls)?;
        ceiling.fit("max_steps", &mut self.max_steps)
    }
}

/// A file of tables, as text or as bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TableFile {
    /// Its name, for messages and for a table that has no title.
    pub name: String,
    /// Its text.
    pub text: Option<String>,
    /// Or else its bytes, as for a workbook.
    pub bytes: Vec<u8>,
    /// The name by which saved draws know it, if `name` depends on where it is reached from.
    pub lasting_name: Option<String>,
}

impl From<File> for TableFile {
    fn from(File { name, text }: File) -> Self {
        Self {
            name,
            text: Some(text),
            ..Self::default()
        }
    }
}

/// What to do with some tables.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TableAction {
    /// List the tables, or the rows of the chosen one.
    #[default]
    List,
    /// Roll on a table, and on those that it links to.
    Roll(TableRoll),
    /// Give the exact odds of each row.
    Odds,
    /// Follow links, and give the odds of the rows at which they end.
    NestedOdds,
    /// Find gaps, overlaps, rows that cannot come up, missing links and endless loops.
    Check,
    /// Write them in this format: `markdown`, `csv`, `foundry`, `roll20`, `json` or `toml`.
    Convert(String),
}

/// Rolls on a table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TableRoll {
    /// Where the faces come from.
    pub source: Option<Faces>,
    /// How many rolls to make: one unless it is given.
    pub times: Option<u64>,
    /// Whether no row may come twice.
    pub no_repeats: bool,
}

impl From<Faces> for TableRoll {
    fn from(source: Faces) -> Self {
        Self {
            source: Some(source),
            ..Self::default()
        }
    }
}

/// How the chosen table is rolled.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Throw {
    /// A total to use, so that no dice are rolled.
    pub total: Option<i64>,
    /// What to add to the total.
    pub modifier: i64,
    /// Dice to roll in place of the table's.
    pub dice: Option<String>,
    /// The one column to take, by its heading or its number.
    pub column: Option<String>,
    /// The rows drawn so far. A roll then draws without replacement, and its response's file is the
    /// new state, which should be stored before the results are shown.
    pub state: Option<TableState>,
    /// Whether this table's drawn rows are put back first.
    pub reset: bool,
}

/// The rows that have been drawn from some tables.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TableState {
    /// The file of an earlier roll's response. It is empty at first.
    pub file: File,
    /// The lasting names in it whose files are no longer there, so that their tables may have moved.
    pub gone: Vec<String>,
}
