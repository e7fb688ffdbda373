//! The table files that a game's seats may roll on.

use std::path::{Path, PathBuf};

use coldroll_game::{
    Audience, NotUnderstood, StepError, Tables,
    dice::{Roller, ScriptError},
    not_understood,
};
use coldroll_workbench::{TableAction, TableFile, TableRequest};

use crate::{failure::Outcome, files};

/// The files that were given at the start, and for people at the terminal any that they name.
#[derive(Debug)]
pub struct TableFiles {
    given: TableRequest,
    /// A bot passes on what strangers type, so it must not open what they name.
    opens_any: bool,
}

impl TableFiles {
    pub fn open(paths: &[PathBuf], audience: Audience) -> Outcome<Self> {
        let files: Outcome<Vec<TableFile>> = paths.iter().map(|path| read(path)).collect();
        Ok(Self {
            given: TableRequest::new(files?, TableAction::List),
            opens_any: audience != Audience::Bot,
        })
    }
}

fn read(path: &Path) -> Outcome<TableFile> {
    let mut file = TableFile::default();
    (file.name, file.bytes) = (path.display().to_string(), files::read_bytes(path)?);
    Ok(file)
}

impl Tables for TableFiles {
    fn names(&self) -> Vec<String> {
        self.given.names()
    }

    /// Besides a given table, `name` may be `FILE`, or `FILE: TABLE`.
    fn roll(
        &self,
        name: &str,
        dice: &mut dyn Roller<Error = ScriptError>,
    ) -> Result<String, StepError<NotUnderstood, ScriptError>> {
        let refuse = StepError::Illegal;
        let (path, table) = name.split_once(": ").unwrap_or((name, name));
        if self.opens_any && Path::new(path).is_file() {
            let file = read(Path::new(path))
                .map_err(|_| refuse(not_understood!("table-unreadable", path)))?;
            return TableRequest::new([file], TableAction::List).roll(table.trim(), dice);
        }
        match (self.given.files.is_empty(), self.opens_any) {
            (true, true) => Err(refuse(not_understood!("no-table-file", path))),
            (true, false) => Err(refuse(not_understood!("no-tables-given"))),
            (false, _) => self.given.roll(name, dice),
        }
    }
}
