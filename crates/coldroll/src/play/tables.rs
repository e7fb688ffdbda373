//! The table files that a game's seats may roll on.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::Mutex,
};

use coldroll_game::{
    Audience, NotUnderstood, StepError, Tables,
    dice::{Roller, ScriptError},
    not_understood,
};
use coldroll_workbench::{
    Block, Problem, Request, TableAction, TableFile, TableRequest, Workbench,
};

use crate::{failure::Outcome, files, terminal};

/// The files that were given at the start, and for people at the terminal any that they name.
#[derive(Debug)]
pub struct TableFiles {
    given: TableRequest,
    /// A bot passes on what strangers type, so it must not open what they name.
    opens_any: bool,
    /// What has been named in play and checked, so that each warning comes once.
    checked: Mutex<HashSet<String>>,
}

impl TableFiles {
    pub fn open(paths: &[PathBuf], audience: Audience) -> Outcome<Self> {
        let files: Outcome<Vec<TableFile>> = paths.iter().map(|path| read(path)).collect();
        let given = TableRequest::new(files?, TableAction::Check);
        if !paths.is_empty() {
            warn_of_flaws(given.clone())?;
        }
        Ok(Self {
            given,
            opens_any: audience != Audience::Bot,
            checked: Mutex::default(),
        })
    }
}

/// Says what `table check` would, as warnings.
fn warn_of_flaws(check: TableRequest) -> Outcome {
    let response = Workbench::new().answer(&Request::Table(check))?;
    response.warnings.iter().for_each(terminal::warn);
    // With no flaws, the page only says so.
    if !response.unmet.is_empty() {
        for block in &response.page {
            if let Block::Line(flaw) = block {
                terminal::warn(&Problem::new(flaw));
            }
        }
    }
    Ok(())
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
            let request = TableRequest::new([file], TableAction::Check);
            if self
                .checked
                .lock()
                .is_ok_and(|mut checked| checked.insert(name.into()))
            {
                let mut check = request.clone();
                check.table = (table != path).then(|| table.trim().into());
                // The roll gives the same refusal.
                let _ = warn_of_flaws(check);
            }
            return request.roll(table.trim(), dice);
        }
        match (self.given.files.is_empty(), self.opens_any) {
            (true, true) => Err(refuse(not_understood!("no-table-file", path))),
            (true, false) => Err(refuse(not_understood!("no-tables-given"))),
            (false, _) => self.given.roll(name, dice),
        }
    }
}
