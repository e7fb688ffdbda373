//! Files as users stored them. What is under `fixtures/` is never rewritten.

use coldroll_odds::{Fraction, solve_exact};
use coldroll_script::{Lang, RulesFile, Seat, Session, Source, Value};

use crate::{compile, results};

const DICE: &str = include_str!("../fixtures/v1/dice.roll");

fn outcome(session: &Session<RulesFile>) -> Option<Value> {
    session.view(Seat::FIRST).unwrap().shown().result
}

/// The expected lines are what Python prints for the same text.
#[test]
fn a_file_means_what_it_does_in_python() {
    let file = compile(include_str!("../fixtures/v1/python.roll"));
    let lines = include_str!("../fixtures/v1/python.txt").lines();
    let expected = Value::List(lines.map(|line| Value::Word(line.into())).collect());
    let played = Session::start(file.clone(), Source::RealDice).unwrap();
    assert_eq!(outcome(&played).unwrap(), expected);
    assert!(results::<f64>(&file).into_keys().eq([expected]));
}

#[test]
fn a_file_of_dice_keeps_its_odds() {
    let file = compile(DICE);
    let crit = &results::<Fraction>(&file)[&Value::Word("crit".into())];
    assert_eq!(crit.to_string(), "11/144");
    assert_eq!(solve_exact(&file).unwrap().value().to_string(), "2527/432");
}

#[test]
fn a_file_of_dice_keeps_the_order_of_its_rolls() {
    let seeded = Session::start(compile(DICE), Source::Seed(1)).unwrap();
    assert_eq!(outcome(&seeded), Some(Value::Word("crit".into())));

    let mut session = Session::start(compile(DICE), Source::RealDice).unwrap();
    let [cards, pool, pools, dice] = [&[3, 1, 2][..], &[5, 4], &[2, 2, 1, 1, 4], &[2, 1, 3]];
    session.give(&[cards, pool, pools, dice].concat()).unwrap();
    assert_eq!(outcome(&session), Some(Value::Number(9)));
    let tallies = session.view(Seat::FIRST).unwrap().shown().tallies;
    let totals = ["left", "subsets", "edge", "fours"].map(|name| tallies[name]);
    assert_eq!(totals, [3, 8, 3, 1]);
}

#[test]
fn a_file_of_choices_keeps_its_value() {
    let file = compile(include_str!("../fixtures/v1/choices.roll"));
    assert_eq!(solve_exact(&file).unwrap().value().to_string(), "641/162");
}

#[test]
fn a_save_keeps_its_setting_its_asides_and_the_roll_that_it_waits_for() {
    let save = include_str!("../fixtures/v1/choices.json");
    let mut session = Session::<RulesFile>::resume(save).unwrap();
    session.replay().unwrap();
    let told = format!("{:?}", session.told(0, Seat::FIRST, Lang::En));
    assert!(told.contains("Second thoughts.") && told.contains("d4 = 4"));

    session.give(&[4]).unwrap();
    session.say(Seat::FIRST, "take 5").unwrap();
    session.give(&[2]).unwrap();
    assert_eq!(outcome(&session), Some(Value::Number(4 + 5)));
}
