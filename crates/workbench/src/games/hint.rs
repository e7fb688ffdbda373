//! The solver's advice at the table.

use std::ops::ControlFlow;

use coldroll_engines::{Plan, Solve};
use coldroll_game::{Advice, Goal, Solvable};
use coldroll_odds::Limits;

use crate::text::{number, percent};

/// The most that is spent on a hint, or on a part of an answer that nobody named: a second or two.
pub(crate) fn quick(mut limits: Limits) -> Limits {
    limits.states = limits.states.min(300_000);
    limits.work = limits.work.min(200_000_000);
    limits
}

/// Each choice's value with best play afterwards, unless that would give something away.
pub(super) fn advise<G: Solvable>(
    engine: &dyn Solve<G, f64>,
    game: &G,
    state: &G::State,
) -> Advice<G::Action> {
    if game.hides_information() {
        return Advice::default();
    }
    let plan = Plan {
        objective: game.objective(),
        tactic: None,
        limits: quick(Limits::default()),
        threads: 1,
        watch: &|_| ControlFlow::Continue(()),
    };
    let Ok(solution) = engine.solve(game, &plan, Some(state)) else {
        let line = "Best play from here is too large to work out at the table.";
        return Advice::new(vec![line.into()], Vec::new());
    };
    let (mut choices, mut values) = (Vec::new(), Vec::new());
    for valued in solution.action_values(state) {
        let is_best = solution.best_action(state) == Some(&valued.action);
        choices.push((
            game.command_in(state, &valued.action),
            valued.value,
            is_best,
        ));
        values.push((valued.action, valued.value));
    }
    let goal = solution.objective().goal();
    Advice::new(lines(goal, &goal.describe(game), &choices), values)
}

fn lines(goal: &Goal, in_words: &str, choices: &[(String, f64, bool)]) -> Vec<String> {
    let show = if let Goal::Chance(_) = goal {
        percent
    } else {
        number
    };
    let widths = choices.iter().map(|(command, ..)| command.chars().count());
    let width = widths.max().unwrap_or(0);
    let mut lines = vec![format!("The {in_words}, with best play afterwards:")];
    for (command, value, is_best) in choices {
        let mark = if *is_best { "  best" } else { "" };
        lines.push(format!("  {command:width$}  {:>8}{mark}", show(*value)));
    }
    lines
}
