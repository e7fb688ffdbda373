//! Rolling a rules file that has no choices.

use coldroll_game::{Lang, Scenario, Seat, Session, Source};
use coldroll_script::RulesFile;
use dice::{Seed, Seeded};

use super::{compile, solvable::to_json};
use crate::{
    file::File,
    games::Loaded,
    page::{Block, Cell},
    problem::{Advice, Failure, Outcome, Problem},
    response::{Response, Sheet, Sink},
    results::{Output, RolledFile},
    roll::{Faces, Roll},
    subject::read_settings,
};

/// Gives a part for each roll.
pub(crate) fn roll(request: &Roll, name: &str, each: Sink) -> Outcome {
    let (file, packs) = (File::new(name, &request.dice), Vec::new());
    let file = compile(&Loaded { file, packs }, &read_settings(&request.set)?)?;
    let mut warnings: Vec<Problem> = file.warnings().iter().map(Problem::new).collect();
    let times = request.times.unwrap_or(1);
    for number in 1..=times {
        let (session, seed) = play(&file, request, number)?;
        let shown = session
            .view(Seat::FIRST)
            .map(|view| view.shown())
            .unwrap_or_default();
        let Some(result) = shown.result else {
            let problem = Problem::new(format!(
                "{name} comes to a choice, so it cannot just be rolled"
            ));
            return Err(problem
                .advise(Advice::request(format!("play {name}"), "plays it"))
                .into());
        };
        let steps = session.told(0, Seat::FIRST, Lang::En).into_iter();
        let mut told: Vec<String> = steps
            .flat_map(|step| step.happened)
            .map(|told| told.text)
            .collect();
        told.retain(|line| !line.is_empty());
        told.extend(
            shown
                .tallies
                .iter()
                .map(|(name, total)| format!("{name}: {total}")),
        );
        let lines = if times == 1 {
            told.clone()
        } else {
            vec![told.join("; ")]
        };
        let row = [
            Cell::whole(number),
            result
                .as_number()
                .map_or_else(|| Cell::text(result.to_string()), Cell::whole),
        ];
        each(Response {
            page: lines.into_iter().map(Block::Line).collect(),
            sheet: Sheet::of_roll(number, ["roll", "result"], row),
            results: vec![Output::RolledFile(Box::new(RolledFile {
                file: name.into(),
                total: result.as_number(),
                value: to_json(result),
                tallies: shown.tallies,
                rolls: session
                    .log()
                    .iter()
                    .flat_map(|step| step.rolls())
                    .cloned()
                    .collect(),
                told,
                seed,
            }))],
            warnings: std::mem::take(&mut warnings),
            ..Response::default()
        })?;
    }
    Ok(())
}

/// Plays as far as the dice take it. The first roll of a seed is the game that `play` gives for it.
fn play(
    file: &RulesFile,
    request: &Roll,
    number: u64,
) -> Outcome<(Session<RulesFile>, Option<Seed>)> {
    let start = |source| Session::start(file.clone(), source).map_err(Problem::of_fault);
    match &request.source {
        Some(Faces::Seed(seed)) => {
            let own = if number == 1 {
                seed.0
            } else {
                Seeded::stream(seed.0, number).next_word()
            };
            Ok((start(Source::Seed(own))?, Some(*seed)))
        }
        Some(Faces::Faces(_)) if request.times > Some(1) => {
            Err(Failure::new("faces are for one roll of a rules file"))
        }
        Some(Faces::Faces(faces)) => {
            let mut session = start(Source::RealDice)?;
            session.give(faces).map_err(Problem::of_fault)?;
            match session.wanted() {
                Some(wanted) => Err(Failure::new(format!(
                    "the faces ran out before this: {wanted}"
                ))),
                None => Ok((session, None)),
            }
        }
        None => Err(Failure::new("a roll needs a source: a seed, or faces")),
    }
}
