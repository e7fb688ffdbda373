//! Scenarios, packs, saves and schemas.

use expect_test::expect;
use serde_json::{Value, json};
use stream_hack::{
    Content, Cycles, Lang, Pack, Scenario, Seat, Session, Setup, Solvable, Terminal, game::Measure,
    plan::Plan, read_pack,
};

const SAVE: &str = include_str!("../fixtures/save.json");

#[test]
fn the_template_is_the_default_setup_and_its_comments_are_valid_keys() {
    let game = Terminal::from_text(Terminal::TEMPLATE).unwrap();
    assert_eq!(game.setup(), &Setup::default());
    assert!(game.warnings().is_empty());

    let keys = [
        "objectives =",
        "    {",
        "]",
        "target =",
        "trace_wins_ties",
        "secret_roll",
    ];
    let uncomment = |text: String, key| text.replace(&format!("\n# {key}"), &format!("\n{key}"));
    let plan = Plan::from_text(&keys.iter().fold(Terminal::TEMPLATE.into(), uncomment)).unwrap();
    assert_eq!(plan.setup().objectives.len(), 3);
    assert_eq!(plan.setup().readings.secret_roll, Some(true));
}

#[test]
fn built_in_content_is_valid_and_in_both_languages() {
    let pack = Pack::built_in();
    pack.validate().unwrap();
    for (en, ru) in pack.listings(Lang::En).iter().zip(pack.listings(Lang::Ru)) {
        assert_eq!(en.name.all().count(), 2, "{}", en.id);
        assert_ne!(en.description, ru.description);
    }
}

#[test]
fn files_of_format_1_open() {
    let plan = Plan::from_text(include_str!("../fixtures/scenario.toml")).unwrap();
    assert!(
        plan.measures()
            .contains(&Measure::new("ice: counter-infect"))
    );

    let mut pack = Pack::built_in().clone();
    pack.extend(read_pack(include_str!("../fixtures/pack.toml")).unwrap());
    let mut setup = Setup::default();
    setup.ice = "Банковский".into();
    let plan = Plan::with_pack(setup, &pack).unwrap();
    assert_eq!(plan.measures().last(), Some(&Measure::new("ice: invoice")));

    let mut session = Session::<Terminal>::resume(SAVE).unwrap();
    session.replay().unwrap();
    let view = session.view(Seat::FIRST).unwrap();
    assert!(view.targets[0].stream.as_ref().unwrap().trap > Some(Cycles(0)));
    session.say(Seat::FIRST, "strm_close").unwrap();
}

#[test]
fn a_damaged_save_is_refused() {
    for (place, value) in [
        ("/current", json!("leg")),
        ("/targets", json!([])),
        ("/streams_opened", json!(0)),
        ("/streams_opened", json!(u32::MAX)),
        ("/prepared/0", json!(" ")),
        ("/targets/0/infected", json!(false)),
        ("/targets/0/stream/number", json!(9)),
        ("/targets/0/stream/roll", json!(0)),
        ("/targets/0/stream/clock", json!(u32::MAX)),
        ("/targets/0/stream/trap", json!(0)),
        ("/targets/0/stream/operations", json!(6)),
        ("/targets/0/stream/due", json!(0)),
        ("/targets/0/stream/due", json!(900)),
    ] {
        let mut save: Value = serde_json::from_str(SAVE).unwrap();
        *save["state"].pointer_mut(place).unwrap() = value;
        let error = Session::<Terminal>::resume(&save.to_string()).expect_err(place);
        assert!(error.to_string().contains("state"), "{error}");
    }
}

#[test]
fn every_broken_rule_of_a_setup_is_reported() {
    let setups = [
        r#"
        hacking_roll = "d10 + @luck"
        trap_roll = 99999999999
        ice = "corprate"
        target = "ear"
        hacker = { hacking = 1001, computers = 0 }
        costs = { open = 0, word = 4000000000 }
        success_levels.thresholds = [9, 9]
        targets = [{ id = "left eye" }, { ice = "blak" }]
        "#,
        "targets = []",
        "targets = [{ id = 'eye' }, { id = 'EYE' }]",
        "prepared = ['()']",
        r#"
        objectives = [{ command = "trap" }, { command = "log_dump" }, { command = "LOG_DUMP()" }, {}]
        penalties.operations.fry-brian = 1
        target = "lobby"
        "#,
    ];
    let errors = setups.map(|setup| Plan::from_text(setup).unwrap_err().to_string());
    expect![[r#"
        costs.open: 0 is not between 1 and 10000
        costs.word: 4000000000 is not between 1 and 10000
        success_levels.thresholds: each must be higher than the last
        trap_roll: 99999999999 cycles is over the limit of 1000000000
        hacking_roll: @luck is no skill: use @hacking, @programming or @computers
        hacker.hacking: 1001 is not between 0 and 1000
        prepared: preparing software takes Computer Programming and Computers (SH-02)
        ice: no grade of ICE is called `corprate`; did you mean `Corporate`?
        targets.0.id: a target needs an id of one word, with no brackets, quotes or commas
        targets.1.id: a target needs an id of one word, with no brackets, quotes or commas
        targets.1.ice: no grade of ICE is called `blak`; did you mean `Black`?
        target: no target is called `ear`
        --
        targets: a scenario has 1 to 1000 targets, not 0
        --
        targets.EYE: two cards have this id
        --
        line 1: prepared.0: software needs at least one word, such as `open lens` (SH-08)
        --
        objectives.0.command: an objective is a `log_dump`, `log_kill` or `strm_inject` (SH-21)
        objectives.2.command: an earlier objective has this command
        objectives.3.command: type a command
        penalties.operations.fry-brian: no operation is called `fry-brian`
        objectives: `lobby` is not infected: get a hardline to it, and `infect lobby` (SH-01)"#]]
    .assert_eq(&errors.join("\n--\n"));
}

#[test]
fn every_broken_rule_of_a_pack_is_reported() {
    let mut pack = Pack::built_in().clone();
    let grades = r#"
        pack = "stream-hack"
        grades = [
            { id = "idle", name = "Idle", steps = [] },
            { id = "rash", name = "Rash", steps = [{ operation = "feedback", cycles = 0 }] },
            { id = "odd", name = "Odd", steps = [{ operation = "captur", cycles = 1 }] },
        ]
    "#;
    pack.extend(read_pack(grades).unwrap());
    expect![[r#"
        grades.idle.steps: a grade has 1 to 100 steps, not 0
        grades.rash.steps.0.cycles: 0 is not between 1 and 10000
        grades.rash.steps.0.operation: a grade begins by capturing the stream (SH-13)
        grades.odd.steps.0.operation: no operation is called `captur`; did you mean `Capture the stream`?"#]].assert_eq(&pack.validate().unwrap_err().to_string());
}

#[test]
fn a_roll_beyond_the_clocks_limit_is_a_fault_that_changes_nothing() {
    let game = Terminal::from_text("costs.dump = 600000000").unwrap();
    let mut session = Session::start(game, stream_hack::Source::Seed(1)).unwrap();
    let response = session.enter(Seat::FIRST, "strm_open; log_dump; log_dump");
    assert_eq!(response.accepted, 2);
    assert!(
        response
            .refusal
            .unwrap()
            .to_string()
            .contains("over the limit")
    );
}

#[cfg(feature = "schema")]
#[test]
fn the_schemas_are_current_and_describe_real_files() {
    use stream_hack::game::schema;

    let mut schemas = schema::game::<Terminal>();
    schemas.push(schema::pack::<Pack>());
    for schema in &schemas {
        let path = format!(
            "{}/schemas/{}",
            env!("CARGO_MANIFEST_DIR"),
            schema.file_name()
        );
        expect_test::expect_file![path].assert_eq(&schema.text());
    }
    let toml = |text| toml::from_str::<Value>(text).unwrap();
    for (name, file) in [
        ("stream-save", serde_json::from_str(SAVE).unwrap()),
        ("stream-scenario", toml(Terminal::TEMPLATE)),
        (
            "stream-scenario",
            toml(include_str!("../fixtures/scenario.toml")),
        ),
        (
            "stream-hack-pack",
            toml(include_str!("../../data/pack.toml")),
        ),
        (
            "stream-hack-pack",
            toml(include_str!("../fixtures/pack.toml")),
        ),
    ] {
        let schema = schemas.iter().find(|schema| schema.name == name).unwrap();
        jsonschema::validate(&schema.json, &file).unwrap();
    }
}

#[test]
fn a_scenario_takes_the_texts_of_its_packs_and_misses_none() {
    let pack =
        "grades = [{ id = 'nap', name = 'Nap', steps = [{ operation = 'capture', cycles = 9 }] }]";
    let load = |packs: &[&str]| {
        let game = Terminal::from_text_with("packs = ['nap.toml']\nice = 'nap'", packs);
        game.map(drop).map_err(|error| error.to_string())
    };
    assert_eq!(load(&[pack]), Ok(()));
    assert!(load(&[]).unwrap_err().contains("read `nap.toml`"));
    let mistyped = load(&[pack, "grade = []"]).unwrap_err();
    assert!(
        mistyped.starts_with("pack 2: line 1: grade: unknown key"),
        "{mistyped}"
    );
}

#[test]
fn a_stored_clock_runs_on_as_it_would_have() {
    use stream_hack::{Clock, Command, Content, Cycles, Pack, Readings};

    let stored = concat!(
        r#"{"grade":"consumer","steps":[[0,1],[1,4],[2,8]],"elapsed":7,"due":2,"operations":1,"#,
        r#""trapped":true,"trace_wins_ties":false}"#,
    );
    let mut clock =
        Clock::new(Cycles(2), Pack::built_in(), "consumer", Readings::default()).unwrap();
    clock.run_trap(Cycles(1), Cycles(2));
    clock.run(Command::Dump, Cycles(6));
    assert_eq!(serde_json::to_string(&clock).unwrap(), stored);

    let mut opened: Clock = serde_json::from_str(stored).unwrap();
    let close = |clock: &mut Clock| clock.run(Command::Close, Cycles(20));
    assert_eq!(close(&mut opened), close(&mut clock));

    let past_the_end = stored.replace(r#""operations":1"#, r#""operations":4"#);
    let error = serde_json::from_str::<Clock>(&past_the_end).unwrap_err();
    assert!(error.to_string().starts_with("operations: "), "{error}");
}
