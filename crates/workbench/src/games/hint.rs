//! The solver's advice at the table.

use std::ops::ControlFlow;

use coldroll_engines::{Plan, Solve};
use coldroll_game::{Advice, Goal, Lang, Playable, Solvable, say};
use coldroll_odds::Limits;

use crate::text::{number, percent};

/// The most that is spent on a hint, or on a part of an answer that nobody named: a second or two.
pub(crate) fn quick(mut limits: Limits) -> Limits {
    limits.states = limits.states.min(300_000);
    limits.work = limits.work.min(200_000_000);
    limits
}

/// Each choice's value with best play afterwards, unless that would give something away.
pub(super) fn advise<G: Playable + Solvable>(
    engine: &dyn Solve<G, f64>,
    game: &G,
    state: &G::State,
    lang: Lang,
    limits: Limits,
) -> Advice<G::Action> {
    if game.hides_information() {
        return Advice::default();
    }
    let plan = Plan {
        objective: game.objective(),
        tactic: None,
        limits: quick(limits),
        threads: 1,
        watch: &|_| ControlFlow::Continue(()),
    };
    let Ok(solution) = engine.solve(game, &plan, Some(state)) else {
        return Advice::new(vec![say!(lang, "hint-too-large")], Vec::new());
    };
    let (mut choices, mut values) = (Vec::new(), Vec::new());
    for valued in solution.action_values(state) {
        let is_best = solution.best_action(state) == Some(&valued.action);
        let mut command = game.command_in(state, &valued.action);
        if lang != Lang::En {
            command = game
                .spell(&valued.action, lang)
                .unwrap_or_else(|| game.translate(&command, lang));
        }
        choices.push((command, valued.value, is_best));
        values.push((valued.action, valued.value));
    }
    let goal = solution.objective().goal();
    let heading = match goal {
        Goal::Chance(ending) => say!(
            lang,
            "hint-chance",
            ending = game.translate(game.ending_name(*ending), lang)
        ),
        Goal::Total(measure) => say!(
            lang,
            "hint-total",
            measure = game.translate(measure.name(), lang)
        ),
        _ => goal.describe(game),
    };
    Advice::new(lines(goal, heading, &choices, lang), values)
}

fn lines(goal: &Goal, heading: String, choices: &[(String, f64, bool)], lang: Lang) -> Vec<String> {
    let show = if let Goal::Chance(_) = goal {
        percent
    } else {
        number
    };
    let widths = choices.iter().map(|(command, ..)| command.chars().count());
    let width = widths.max().unwrap_or(0);
    let mut lines = vec![heading];
    for (command, value, is_best) in choices {
        let mark = if *is_best {
            format!("  {}", say!(lang, "hint-best"))
        } else {
            String::new()
        };
        lines.push(format!("  {command:width$}  {:>8}{mark}", show(*value)));
    }
    lines
}
