//! Tables for the seats of a game to roll on.

use coldroll_game::{NotUnderstood, StepError, Tables};
use dice::{Roller, ScriptError};

use super::{
    TableRequest,
    roll::text_of,
    shelf::{Shelf, find},
};
use crate::problem::{Failure, Problem};

/// A table goes by its name, by its number, or by that of a file which has no other.
impl Tables for TableRequest {
    fn names(&self) -> Vec<String> {
        let Ok(Shelf { book, .. }) = Shelf::open(self) else {
            return Vec::new();
        };
        (0..book.tables().len())
            .map(|it| book.handle(it).into())
            .collect()
    }

    fn roll(
        &self,
        name: &str,
        dice: &mut dyn Roller<Error = ScriptError>,
    ) -> Result<String, StepError<NotUnderstood, ScriptError>> {
        let shelf = Shelf::open(self).map_err(refuse)?;
        let all = shelf.book.tables();
        let in_file: Vec<usize> = (0..all.len())
            .filter(|&it| all[it].source == name)
            .collect();
        let table = match in_file[..] {
            [] => find(&shelf.book, name).map_err(refuse)?,
            [only] => only,
            _ => {
                let names: Vec<&str> = in_file.iter().map(|&it| shelf.book.handle(it)).collect();
                let several = Problem::new(format!("{name} has several tables"));
                return Err(refuse(
                    several.help(format!("name one of: {}", names.join(", "))),
                ));
            }
        };
        let query = shelf.query(table).map_err(refuse)?;
        let mut open = shelf.draws(table, &mut Vec::new()).map_err(refuse)?;
        let rolled = shelf.book.roll(&query, &mut open.draws, dice)?;
        Ok(text_of(&rolled, &all[table].columns))
    }
}

fn refuse(failure: impl Into<Failure>) -> StepError<NotUnderstood, ScriptError> {
    let problems = failure.into().problems.into_iter();
    let parts: Vec<String> = problems
        .flat_map(|it| [Some(it.message), it.help])
        .flatten()
        .collect();
    StepError::Illegal(NotUnderstood::new(parts.join("; ")))
}
