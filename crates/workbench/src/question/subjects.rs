//! Reading a question's subjects, and giving each the settings that are meant for it.

use coldroll_game::Setting;
use coldroll_odds::{Axis, Sweep};
use dice::Dialect;

use super::{
    Layout, Method, Question, Strategy, View,
    game::GameStudy,
    roll::RollStudy,
    study::{Asked, Study},
};
use crate::{
    bench::{Workbench, needs_scenarios},
    column::Reading,
    problem::{Failure, Outcome, Problem},
    subject::{Subject, read_settings},
    trials::Trials,
};

/// The most distributions in one answer, all of which are held at once.
const MOST_DISTRIBUTIONS: usize = 1000;

/// A subject, ready to be asked.
pub(super) struct Entry {
    pub name: Option<String>,
    pub study: Box<dyn Study>,
    /// The swept keys that it takes.
    pub keys: Vec<String>,
    is_game: bool,
}

pub(super) fn open(
    bench: &Workbench,
    asked: &Asked,
    sweep: &Sweep,
    warnings: &mut Vec<Problem>,
) -> Outcome<Vec<Entry>> {
    let Question {
        subjects, notation, ..
    } = asked.question;
    let set = read_settings(&asked.question.set)?;
    let points: Vec<Vec<Setting>> = sweep.points().collect();
    let keeps_all = asked.method == Method::Odds && asked.question.tune.is_none();
    if keeps_all && points.len() * subjects.len() > MOST_DISTRIBUTIONS {
        let message = format!("one answer compares at most {MOST_DISTRIBUTIONS} distributions");
        return Err(Failure::new(message));
    }
    let mut entries = Vec::new();
    for mut subject in subjects.iter().cloned() {
        let is_dice = |subject: &Subject| subject.file.is_none() && notation.reads(&subject.text);
        if subject.file.is_none()
            && !is_dice(&subject)
            && let Some((name, rest)) = Subject::split_name(&subject.text)
        {
            (subject.name, subject.text) = (Some(name.into()), rest.into());
        }
        let is_game = !is_dice(&subject) && bench.may_be_game(&subject);
        let study: Box<dyn Study> = if is_game {
            needs_scenarios()?;
            let title = subject.file.as_ref().unwrap_or(&subject.text);
            Box::new(GameStudy::new(title, bench.builder(&subject)?))
        } else {
            let roll = RollStudy::open(&subject.text, notation, &set, &points)?;
            warnings.extend(roll.warnings.iter().cloned());
            Box::new(roll)
        };
        let file = if subjects.len() > 1 {
            subject.file
        } else {
            None
        };
        let (name, keys) = (subject.name.or(file), Vec::new());
        entries.push(Entry {
            name,
            study,
            keys,
            is_game,
        });
    }
    let is_taken = |set: &&Setting| {
        entries
            .iter()
            .any(|entry| entry.is_game || entry.study.has_key(set.key()))
    };
    let idle = set.iter().filter(|set| !is_taken(set));
    warnings.extend(idle.map(|set| Problem::new(format!("there is no @{} to set", set.key()))));
    Ok(entries)
}

/// Gives a key to the subjects that have it. One that none is known to have goes to every game,
/// whose error can then say what it does have.
pub(super) fn share_out(question: &Question, sweep: &Sweep, entries: &mut [Entry]) -> Outcome {
    let set = read_settings(&question.set)?;
    let swept = || sweep.axes().iter().map(Axis::key);
    let mut strays: Vec<&str> = set.iter().map(Setting::key).chain(swept()).collect();
    strays.retain(|key| !entries.iter().any(|entry| entry.study.has_key(key)));
    if entries.iter().all(|entry| !entry.is_game)
        && let Some(key) = swept().find(|key| strays.contains(key))
    {
        let help = format!("write it in the dice, as in 1d20+@{key} or (@{key})d6");
        return Err(Problem::new(format!("there is no @{key} to sweep"))
            .help(help)
            .into());
    }
    for entry in entries {
        let takes = |key: &str| entry.study.has_key(key) || entry.is_game && strays.contains(&key);
        let keys = swept().filter(|key| takes(key)).map(Into::into).collect();
        let own = set.iter().filter(|set| takes(set.key())).cloned().collect();
        entry.study.set(own);
        entry.keys = keys;
    }
    Ok(())
}

/// Refuses an option that nothing would heed, rather than ignoring it.
pub(super) fn refuse_idle_options(
    question: &Question,
    method: Method,
    entries: &[Entry],
) -> Outcome {
    let Question {
        subjects,
        notation,
        view,
        trials,
        sweep,
        ..
    } = question;
    let has_game = entries.iter().any(|entry| entry.is_game);
    let has_dice = entries.iter().any(|entry| !entry.is_game);
    let is_single = subjects.len() == 1 && sweep.is_empty();
    let is_for_dice = notation.dialect != Dialect::Native
        || notation.max_dice.or(notation.max_work).is_some()
        || notation.tail.is_some();
    let is_one_figure = matches!(view.layout, Some(Layout::Summary | Layout::Versus));

    let message = if subjects.is_empty() {
        "there is nothing to ask about: give dice, a scenario or a file"
    } else if !has_game && question.strategy != Strategy::default() {
        "a policy, a goal or a solver's limit is for a game, not for dice"
    } else if !has_game && (question.parts.are_named() || view.of.is_some()) {
        "a choice of parts or of a measure is for a game, not for dice"
    } else if !has_game && subjects.iter().any(|subject| !subject.packs.is_empty()) {
        "a pack is for a game, not for dice"
    } else if is_for_dice && !has_dice {
        "a dialect, a tail and the limits on dice and their work are for dice, not for a game"
    } else if view.stat.is_some() && (view.layout.is_some() || view.reading != Reading::Exactly) {
        "a statistic is a view of its own: give it or another, not both"
    } else if is_one_figure && view.reading != Reading::Exactly {
        "a summary or a contest has no chance of at least or at most a total"
    } else if view.layout == Some(Layout::Versus) && !question.expect.is_empty() {
        "a trend is of one roll's value: to expect one of a contest, write it as a test, `A > B`"
    } else if method != Method::Odds && *view != View::default() {
        "a view or a statistic is of exact odds, and not of a solution or of trials"
    } else if method == Method::Odds && question.parts.are_named() {
        "parts are for `solve` and `simulate`"
    } else if method != Method::Simulate && *trials != Trials::default() {
        "trials are for `simulate`"
    } else if method == Method::Simulate && question.exact {
        "a simulation has no fractions"
    } else if trials.part.is_some() && (has_dice || !is_single) {
        "a part of the trials is for one game under one setting"
    } else if !question.expect.is_empty() && sweep.is_empty() {
        "a trend is expected along a sweep, and there is none"
    } else if question.tune.is_some() && !is_single {
        "tuning takes one subject, and no sweep"
    } else {
        return Ok(());
    };
    Err(Failure::new(message))
}
