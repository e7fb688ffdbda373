//! Rules files at the table: sessions, real dice, saves and cards.

use coldroll_odds::{Simulator, conformance::Kit, solve};
use coldroll_script::{Game, Lang, RulesFile, Seat, Session, Source, Status};
use expect_test::{expect, expect_file};

use crate::{compile, example};

fn told(session: &Session<RulesFile>) -> String {
    let steps = session.told(0, Seat::FIRST, Lang::En).into_iter();
    let lines = steps.flat_map(|step| {
        step.command
            .map(|command| format!("> {command}"))
            .into_iter()
            .chain(step.happened.into_iter().map(|told| told.text))
    });
    lines
        .filter(|line| !line.is_empty())
        .map(|line| line + "\n")
        .collect()
}

#[test]
fn examples_keep_the_promises_of_a_game() {
    for (name, settings) in [
        ("starter", ""),
        ("pig_for_two", "GOAL=12"),
        ("run", ""),
        ("yahtzee", "DICE=3"),
        ("craps", ""),
    ] {
        let checked = Kit::new(&example(name, settings))
            .games(2)
            .actions(12)
            .trials(500)
            .both();
        checked.unwrap_or_else(|failure| panic!("{name}: {failure}"));
    }
}

#[test]
fn real_dice_are_asked_for_by_what_they_are_for() {
    let text = "
        total = roll('2d6+1', why='for damage')
        say(f'{total} so far')
        kept, _ = choose_some(pool(3, {'hit': 1, 'miss': 2}, why='to hit'), why='to keep')
        return total * kept.count('hit')
    ";
    let mut session = Session::start(compile(text), Source::RealDice).unwrap();
    assert_eq!(
        session.wanted().unwrap().to_string(),
        "roll 2d6+1 for damage"
    );
    session.give(&[3, 4, 3, 1, 1]).unwrap();
    session.say(Seat::FIRST, "[Miss, hit]").unwrap();
    session.undo().unwrap();
    expect![[r#"
        items = ['hit', 'hit', 'miss']   total = 8
        Choose: to keep"#]]
    .assert_eq(&session.draw(Seat::FIRST, Lang::En));
    assert!(session.say(Seat::FIRST, "miss miss").is_err());
    session.say(Seat::FIRST, "hit hit").unwrap();
    expect![[r#"
        2d6+1 for damage: 3 4
        That is 8.
        8 so far
        3d3 (1=hit, 2-3=miss) to hit: 3 1 1
        That is ['hit', 'hit', 'miss'].
        > hit hit
        Result: 16
    "#]]
    .assert_eq(&told(&session));
}

#[test]
fn a_save_of_the_first_version_opens_replays_and_plays_on() {
    let mut session =
        Session::<RulesFile>::resume(include_str!("../fixtures/v1/farkle.json")).unwrap();
    session.replay().unwrap();
    expect!["in_hand = 1   points = 550"].assert_eq(&session.draw(Seat::FIRST, Lang::En));
    session.say(Seat::FIRST, "bank").unwrap();
    assert!(matches!(session.status(), Status::Over(_)));
}

#[test]
fn a_history_that_the_dice_could_not_give_is_refused() {
    let save =
        include_str!("../fixtures/v1/farkle.json").replace(r#"{"rolled":[1,"#, r#"{"rolled":[0,"#);
    let refusal = Session::<RulesFile>::resume(&save).unwrap_err().to_string();
    assert!(
        refusal.contains("the history does not fit the file"),
        "{refusal}"
    );
}

#[test]
fn cards_are_in_the_words_of_the_file() {
    let card = |name| {
        let file = example(name, "");
        format!(
            "{name}\n{}\n",
            solve(&file).unwrap().card(&file, 6).unwrap()
        )
    };
    expect_file!["../golden/cards.txt"]
        .assert_eq(&["starter", "run", "year_zero"].map(card).concat());
}

#[test]
fn seats_are_found_where_the_text_does_not_say() {
    let file = compile("for seat in range(3):\n  choose(1, 2, by=seat)");
    assert!(file.has_seat(Seat::Player(2)) && !file.has_seat(Seat::Player(3)));
}

#[test]
fn a_simulation_is_the_same_whatever_its_machine_remembers() {
    let file = example("risk", "ATTACKERS=6 DEFENDERS=5");
    let solution = solve(&file).unwrap();
    let tally = |threads| {
        Simulator::new(&file)
            .trials(6_000)
            .seed(3)
            .threads(threads)
            .run_best(&solution)
            .unwrap()
    };
    let cold = tally(1);
    assert!((cold.estimate().mean - solution.value()).abs() < 0.03);
    assert!(cold == tally(1) && cold == tally(2));
}

#[test]
fn the_stored_schemas_are_current() {
    for schema in coldroll_script::game::schema::game::<RulesFile>() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/schemas");
        expect_file![format!("{folder}/{}", schema.file_name())].assert_eq(&schema.text());
    }
}

#[test]
fn seventy_tallies_that_rise_and_fall_are_counted_alike_at_each_level_of_detail() {
    use coldroll_odds::{Detail, Simulator};

    let tallies = (0..70).map(|n| format!("    tally('t{n}', roll('d6') - 4)\n"));
    let file = crate::compile(&format!(
        "for _ in range(2):\n{}return 'done'",
        tallies.collect::<String>()
    ));
    let counted = |detail| {
        let tally = Simulator::new(&file).trials(200).detail(detail).run_first();
        let measures = tally.unwrap().outcomes().measures.into_iter();
        measures
            .map(|it| (it.mean.value, it.ever.value))
            .collect::<Vec<_>>()
    };
    let means = counted(Detail::Means);
    assert_eq!(means, counted(Detail::Distributions));
    // 2d6 is over 8 in 10 of 36 ways.
    let above_0 = means[..70].iter().map(|(_, ever)| ever).sum::<f64>() / 70.0;
    assert!((above_0 - 10.0 / 36.0).abs() < 0.02, "{above_0}");
}
