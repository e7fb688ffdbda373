//! Validating a scenario, a pack or a saved game.

use coldroll_game::{FileKind, Lang, Source};
use serde::{Deserialize, Serialize};

use crate::{
    bench::Workbench,
    file::File,
    problem::{Cause, Failure, Outcome, Problem},
    response::Response,
    results::{Checked, Output},
    subject::{Subject, read_settings},
    text::counted,
};

/// A file to validate.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Check {
    /// A scenario, a pack or a saved game. A pack is checked on top of the subject's `packs`.
    pub subject: Subject,
    /// Changes to a scenario, each as `KEY=VALUE`.
    pub set: Vec<String>,
}

pub(crate) fn check(bench: &Workbench, request: &Check) -> Outcome<Response> {
    let file = request.subject.as_file();
    let file = file.ok_or_else(|| Failure::new("only a file can be checked"))?;
    let (kind, name, checked) = match file.kind()? {
        FileKind::Pack(name) => ("pack", name.clone(), pack(bench, &name, request, &file)),
        FileKind::Save(name) => ("save", name, bench.resume(&file).map(|save| save.warnings)),
        FileKind::Scenario(name) => ("scenario", name, scenario(bench, request)),
        _ => return Err(Failure::new(format!("{} cannot be checked", file.name))),
    };
    let mut response = Response::default();
    match checked {
        Ok(warnings) => response.warnings = warnings,
        Err(Failure {
            cause: Cause::BreaksRules,
            problems,
        }) => response.unmet = problems,
        Err(unreadable) => return Err(unreadable),
    }
    let messages = |problems: &[Problem]| problems.iter().map(|p| p.message.clone()).collect();
    let (file, broken) = (file.name, response.unmet.len());
    response.results.push(Output::Check(Checked {
        file: file.clone(),
        kind: kind.into(),
        name: name.clone(),
        valid: broken == 0,
        errors: messages(&response.unmet),
        warnings: messages(&response.warnings),
    }));
    if broken == 0 {
        response.line(format!("{file} is a valid {name} {kind}."));
    } else {
        let verdict = format!("{file} breaks {}.", counted(broken, "rule"));
        response.unmet.push(Problem::new(verdict));
    }
    Ok(response)
}

fn scenario(bench: &Workbench, Check { subject, set }: &Check) -> Outcome<Vec<Problem>> {
    let (system, loaded) = bench.load(subject)?;
    #[cfg(feature = "script")]
    if system.name == <coldroll_script::RulesFile as coldroll_game::Scenario>::NAME {
        return crate::rules::check(&loaded, &read_settings(set)?);
    }
    let is_played = system.table.is_some();
    let mut warnings = Vec::new();
    if is_played {
        warnings = bench.start(subject, set, Source::RealDice)?.warnings;
    }
    let Some(builder) = &system.builder else {
        return Ok(warnings);
    };
    match (builder(loaded)?.build)(&read_settings(set)?) {
        Ok(_) => {}
        Err(Failure {
            cause: Cause::BreaksRules,
            problems,
        }) if is_played => {
            let unsolvable = |p: Problem| format!("it plays, but cannot be solved: {}", p.message);
            warnings.extend(problems.into_iter().map(unsolvable).map(Problem::new));
        }
        Err(other) => return Err(other),
    }
    Ok(warnings)
}

fn pack(bench: &Workbench, system: &str, request: &Check, file: &File) -> Outcome<Vec<Problem>> {
    let packs = [&request.subject.packs[..], std::slice::from_ref(file)].concat();
    (bench.library(system)?.listings)(&packs, Lang::En)?;
    Ok(Vec::new())
}
