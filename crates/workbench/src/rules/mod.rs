//! Rules files: opening them, and the questions that they answer in their own way.

mod examples;
mod roll;
mod solvable;

use coldroll_game::{Scenario, Session, Setting, Source};
use coldroll_script::{RulesFile, Setup};

pub(crate) use self::{examples::new, roll::roll, solvable::Rules};
use crate::{
    games::Loaded,
    problem::{Failure, Outcome, Problem},
};

/// Compiles a `.roll` file, or a scenario that holds the text of one.
pub(crate) fn compile(loaded: &Loaded, settings: &[Setting]) -> Outcome<RulesFile> {
    if let Some(pack) = loaded.packs.first() {
        return Err(Failure::new(format!(
            "a rules file takes no pack, such as {}",
            pack.name
        )));
    } else if let Some((whole, _)) = settings.iter().find_map(|set| set.key().split_once('.')) {
        return Err(Failure::new(format!(
            "a list or a table is set whole: write {whole}=…"
        )));
    }
    let setup = if loaded.file.is_rules() {
        let setup = Setup::new(&loaded.file.name, &loaded.file.text);
        Setting::apply_all(settings, &setup).map_err(Failure::new)?
    } else {
        loaded.setup::<RulesFile>(settings)?
    };
    let text = setup.text.clone();
    RulesFile::compile(setup).map_err(|error| {
        let mut problem = match error.place {
            Some(place) => Problem::new(error.message).at(Some(&error.file), &text, place.span),
            None => Problem::new(format!("{}: {}", error.file, error.message)),
        };
        problem.help = error.help;
        problem.into()
    })
}

/// Compiles a file and runs it up to its first roll or choice. Gives all that may be wrong with it.
pub(crate) fn check(loaded: &Loaded, settings: &[Setting]) -> Outcome<Vec<Problem>> {
    let file = compile(loaded, settings)?;
    let warnings = [file.warnings(), file.doubts()].concat();
    Session::start(file, Source::RealDice).map_err(Problem::of_fault)?;
    Ok(warnings.iter().map(Problem::new).collect())
}
