//! The compiler and all its analyses, against a plain interpreter on random programs.

mod plain;
mod random;

use std::{collections::BTreeMap, convert::Infallible};

use coldroll_odds::{Detail, Fraction, Simulator, Solver, solve_exact};
use coldroll_script::{
    Game, Lang, Playable, Roller, RulesFile, Seeded, Session, Solvable, Source, Status, Value,
    dice::{Purpose, Sides},
};

use self::plain::{Program, Run, Stop};
use crate::{compile, results};

/// The chance of each result with each tally. What `given` discards is left out.
type Odds = BTreeMap<(Value, i64), Fraction>;

enum NoOdds {
    Fault,
    TooLong,
}

fn mean(odds: &Odds, read: impl Fn(&(Value, i64)) -> i64) -> Fraction {
    odds.iter()
        .map(|(outcome, chance)| chance * &read(outcome).into())
        .sum()
}

fn result((value, _): &(Value, i64)) -> i64 {
    value.as_number().unwrap_or(0)
}

/// Tries every way on from a path, and at a choice takes the first of the best.
fn odds(program: &Program, path: &mut Vec<usize>, runs: &mut u32) -> Result<Odds, NoOdds> {
    *runs = runs.checked_sub(1).ok_or(NoOdds::TooLong)?;
    let (run, stop) = Run::along(program, path);
    let count = match stop {
        Stop::Over(value) => return Ok([((value.numeric(), run.tally), Fraction::ONE)].into()),
        Stop::Discarded => return Ok(Odds::new()),
        Stop::Chance(count) | Stop::Choice(count, _) => count,
        _ => return Err(NoOdds::Fault),
    };
    let mut branches = Vec::new();
    for taken in 0..count {
        path.push(taken);
        branches.push(odds(program, path, runs)?);
        path.pop();
    }
    if let Stop::Choice(_, seat) = stop {
        let loss = |odds: &Odds| {
            mean(odds, |outcome| {
                result(outcome) * if seat == 0 { -1 } else { 1 }
            })
        };
        return Ok(branches.into_iter().min_by_key(loss).unwrap());
    }
    let (mut all, share) = (Odds::new(), Fraction::new(1, count as u64).unwrap());
    for (outcome, chance) in branches.into_iter().flatten() {
        *all.entry(outcome).or_default() += &chance * &share;
    }
    Ok(all)
}

fn compare(file: &RulesFile, mut expected: Odds, seed: u64) {
    let kept: Fraction = expected.values().cloned().sum();
    expected
        .values_mut()
        .for_each(|chance| *chance /= kept.clone());
    let mut by_result = BTreeMap::<Value, Fraction>::new();
    for ((value, _), chance) in &expected {
        *by_result.entry(value.clone()).or_default() += chance.clone();
    }
    assert_eq!(results::<Fraction>(file), by_result);
    let outcomes = Solver::new(file)
        .outcomes::<Fraction>(Detail::Means)
        .unwrap();
    assert_eq!(
        outcomes.measure("t").unwrap().mean.value,
        mean(&expected, |&(_, tally)| tally)
    );
    if let Some(leaner) = file.for_means() {
        assert_eq!(
            solve_exact(&leaner).unwrap().value(),
            mean(&expected, result)
        );
    }

    // A simulation and a session reach only states that the solver knows, and results that can be.
    let solution = coldroll_odds::solve(file).unwrap();
    let tally = Simulator::new(file)
        .trials(200)
        .seed(seed)
        .threads(1)
        .run_best(&solution)
        .unwrap();
    let (estimate, value) = (tally.estimate(), solution.value());
    let spread = expected
        .keys()
        .map(|outcome| (result(outcome) as f64 - value).abs())
        .fold(0.0, f64::max);
    assert!(
        (estimate.mean - value).abs() <= 0.4 * spread + 1e-9,
        "{estimate:?} against {value}"
    );

    let mut session = Session::start(file.clone(), Source::Seed(seed)).unwrap();
    while let Status::Turn(seat) = session.status() {
        session = Session::resume(&session.save()).unwrap();
        let (file, state) = (session.game(), session.state().unwrap());
        let best = solution.best_action(state).unwrap();
        let choice = file
            .choices(state, seat, Lang::En)
            .into_iter()
            .find(|choice| choice.action == *best);
        session.act(seat, choice.unwrap().action).unwrap();
    }
    session.replay().unwrap();
    assert!(by_result.contains_key(&file.result(session.state().unwrap()).unwrap().numeric()));
}

/// A trial's dice.
struct Unwatched(Seeded);

impl Roller for Unwatched {
    type Error = Infallible;

    fn die(&mut self, sides: Sides) -> Result<u32, Infallible> {
        self.0.die(sides)
    }

    fn purpose(&self) -> Purpose {
        Purpose::Simulation
    }
}

/// The result and the tally of a game in which the last option is always taken.
fn play(file: &RulesFile, dice: &mut impl Roller<Error = Infallible>) -> (Option<Value>, i64) {
    let mut tally = 0;
    let events = &mut |event| {
        file.measure(&event, |measure, amount| {
            tally += amount * i64::from(measure.name() == "t")
        });
    };
    let mut state = file.start(dice, events).unwrap();
    loop {
        match file.status(&state) {
            Status::Over(_) => break,
            Status::Automatic => file.advance(&mut state, dice, events).unwrap(),
            Status::Turn(seat) => {
                let mut last = None;
                file.actions(&state, |action| last = Some(action));
                file.step(&mut state, seat, &last.unwrap(), dice, events)
                    .unwrap();
            }
        }
    }
    (file.result(&state), tally)
}

/// What a simulation remembers changes nothing: on the same dice, it goes as play does.
fn compare_trials(file: &RulesFile) {
    for seed in 0..12 {
        let simulated = play(file, &mut Unwatched(Seeded::new(seed)));
        assert_eq!(simulated, play(file, &mut Seeded::new(seed)));
    }
}

/// `SEEDS=100000` in the environment tries more.
#[test]
fn random_programs_mean_what_a_plain_interpreter_says() {
    let seeds = std::env::var("SEEDS").map_or(500, |seeds| seeds.parse().unwrap());
    let (mut compared, mut faulty) = (0, 0);
    for seed in 0..seeds {
        let program = random::Maker::program(seed);
        let text = random::text(&program);
        let check = || match odds(&program, &mut Vec::new(), &mut 1_500) {
            Err(NoOdds::TooLong) => (0, 0),
            Ok(expected) if !expected.is_empty() => {
                let file = compile(&text);
                compare(&file, expected, seed);
                // Play starts again by itself, and a state may hold other cards that serve as well.
                if !text.contains("given") && (!file.has_choices() || !text.contains("draw")) {
                    compare_trials(&file);
                }
                (1, 0)
            }
            _ => {
                solve_exact(&compile(&text)).expect_err("a fault was missed");
                (0, 1)
            }
        };
        let counted =
            std::panic::catch_unwind(check).unwrap_or_else(|_| panic!("seed {seed}:\n{text}"));
        (compared, faulty) = (compared + counted.0, faulty + counted.1);
    }
    assert!(
        compared > seeds / 2 && faulty > seeds / 50,
        "{compared} compared, and {faulty} faulty"
    );
}
