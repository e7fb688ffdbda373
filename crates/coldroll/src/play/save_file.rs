//! The file that a game is saved to after every step.

use std::path::{Path, PathBuf};

use coldroll_game::{AnySession, say};
use coldroll_workbench::Problem;

use crate::{
    failure::{Failure, Outcome},
    files::{Busy, EncodingArg, Stored},
    terminal::lang,
};

/// A save of up to this many bytes is written whole at every step, and so is always plain JSON.
const SMALL: usize = 256 * 1024;

/// A save, locked for as long as its game is played.
///
/// A long game's changes are appended to it. It is written whole again once they outgrow it, and at
/// the end, so the average cost of a step does not grow with the game.
pub struct SaveFile {
    path: PathBuf,
    file: Stored,
    /// The length of the whole save, or 0 if this run has not written one.
    written: usize,
    appended: usize,
    /// Whether a write failed, so that the file lacks a change.
    is_behind: bool,
}

impl SaveFile {
    /// Saves a game to a new file.
    pub fn create(path: &Path, force: bool, session: &mut dyn AnySession) -> Outcome<Self> {
        if !force
            && path
                .metadata()
                .is_ok_and(|file| file.is_file() && file.len() > 0)
        {
            let problem = Problem::new(say!(lang(), "save-exists", file = path.display()));
            let help = say!(lang(), "save-exists-help");
            return Err(problem.help(help).into());
        }
        let mut save = Self::new(path, Stored::create(path, force)?);
        session.save_changes();
        save.write_whole(session)?;
        Ok(save)
    }

    /// Locks a save, and reads it.
    pub fn open(path: &Path, encoding: EncodingArg) -> Outcome<(Self, String)> {
        if let Err(error) = path.metadata() {
            return Err(Failure::new(format!(
                "cannot read {}: {error}",
                path.display()
            )));
        }
        let mut file = Stored::open(path, Busy::Refuse)?;
        let text = file.read(encoding)?;
        Ok((Self::new(path, file), text))
    }

    fn new(path: &Path, file: Stored) -> Self {
        Self {
            path: path.into(),
            file,
            written: 0,
            appended: 0,
            is_behind: false,
        }
    }

    pub fn is_at(&self, path: &Path) -> bool {
        self.path == path
    }

    /// Stores whatever has changed.
    pub fn update(&mut self, session: &mut dyn AnySession) -> Outcome {
        let may_append = !self.is_behind && self.written > SMALL && self.appended < self.written;
        let stored = match session.save_changes() {
            Some(line) if may_append => {
                self.appended += line.len();
                self.file.append(&line)
            }
            None if !self.is_behind => Ok(()),
            _ => self.write_whole(session),
        };
        self.is_behind = stored.is_err();
        stored
    }

    /// Leaves the file as one JSON object.
    pub fn close(mut self, session: &dyn AnySession) -> Outcome {
        if self.is_behind || self.appended > 0 {
            self.write_whole(session)?;
        }
        Ok(())
    }

    fn write_whole(&mut self, session: &dyn AnySession) -> Outcome {
        let text = session.save() + "\n";
        self.file.write(&text)?;
        (self.written, self.appended) = (text.len(), 0);
        Ok(())
    }
}
