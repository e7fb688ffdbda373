//! Scenarios, packs, saves and their schemas.

use cyborg_hack::{
    Content, Game, Hacker, Illegal, Lang, Pack, Playable, Question, Scenario, Seat, Session,
    Snapshot, Status,
    apps::Apps,
    read_pack,
    run::{self, Run},
};
use expect_test::expect_file;
use serde_json::{Value, json};

use crate::day::{Day, day, setup};

const PACK: &str = include_str!("../fixtures/pack.toml");
const SAVE: &str = include_str!("../fixtures/save.json");

fn extended(text: &str) -> Pack {
    let mut pack = Pack::built_in().clone();
    pack.extend(read_pack(text).unwrap());
    pack
}

#[test]
fn the_built_in_pack_is_valid_and_in_both_languages() {
    let pack = Pack::built_in();
    pack.validate().unwrap();
    assert_eq!((pack.apps.len(), pack.backlashes.len()), (33, 20));
    for (en, ru) in pack.listings(Lang::En).iter().zip(pack.listings(Lang::Ru)) {
        assert_ne!(en.description, ru.description, "{}", en.id);
        assert_eq!(en.name.all().count(), 2, "{}", en.id);
    }
}

#[test]
fn a_pack_adds_an_app_and_swaps_the_backlash_table() {
    let mut setup = setup();
    setup.hacker.apps.push("Икота".into());
    let mut day = Day::new(setup, &extended(PACK));
    assert_eq!(
        day.say("use Hiccup on Demand on thug", &[8, 4, 2])
            .hp("thug"),
        93
    );
    assert_eq!(day.say("attack thug", &[2]).drs(), [13]);
    assert_eq!(day.say("use Scavenger", &[5, 5]).hp("hacker"), 99);
}

#[test]
fn armour_is_no_help_against_a_backlash_that_lingers() {
    let pack = r#"
        [[backlashes]]
        id = "BL-01"
        name = "Fever"
        effects = [{ do.condition = { modifiers = [{ each-round.dice = 3 }], lasts.rounds = 1 } }]"#;
    let mut setup = setup();
    setup.hacker.armour = 5.into();
    let mut day = Day::new(setup, &extended(pack));
    assert_eq!(day.say("use Scavenger", &[2, 1]).hp("hacker"), 97);
}

#[test]
fn a_save_of_version_1_opens_in_the_middle_of_a_hack() {
    let mut session = Session::<Hacker>::resume(SAVE).unwrap();
    let question = session.view(Seat::FIRST).unwrap().question;
    assert!(matches!(question, Some(Question::Hack { .. })));
    session.say(Seat::FIRST, "use Black Mirror").unwrap();
}

#[test]
fn a_save_of_version_1_goes_on_in_a_place_that_was_hidden() {
    let save = include_str!("../fixtures/save-in-the-vault.json");
    let mut session = Session::<Hacker>::resume(save).unwrap();
    let wanted = session.wanted().unwrap().to_string();
    assert_eq!(wanted, "roll 1d6 for the rounds of De-fenc/der (hacker)");
    session.undo().unwrap();
    session.replay().unwrap();
    let view = session.view(Seat::FIRST).unwrap();
    assert_eq!((view.others.len(), view.hacker.conditions.len()), (7, 0));
    let masters = session.view(Seat::GameMaster).unwrap();
    assert_eq!(masters.hacker.conditions[0].card, "BL-12");
    session.say(Seat::FIRST, "go lobby").unwrap();
    assert_eq!(session.view(Seat::FIRST).unwrap().others.len(), 7);
}

#[test]
fn a_save_of_version_1_remembers_a_place_that_the_hacker_has_left() {
    let save = include_str!("../fixtures/save-back-from-the-vault.json");
    let session = Session::<Hacker>::resume(save).unwrap();
    session.replay().unwrap();
    let view = session.view(Seat::FIRST).unwrap();
    assert_eq!(
        view.others.len(),
        7,
        "the turret and the terminal are known"
    );
}

#[test]
fn a_save_of_version_1_opens_before_the_backlash_of_a_run() {
    let save = include_str!("../fixtures/save-run-booted.json");
    let mut session = Session::<Run>::resume(save).unwrap();
    session.give(&[8]).unwrap();
    session.replay().unwrap();
    assert_eq!(session.status(), Status::Over(run::BOOTED));
}

#[test]
fn a_snapshot_with_a_bad_index_is_refused() {
    let mut day = day();
    day.say("gm hack rival with Knockout on me", &[14]);
    let good = serde_json::to_value(day.game.snapshot(&day.state)).unwrap();
    for (path, value) in [
        ("/turn", json!(99)),
        ("/marks", json!([9])),
        ("/bodies/1/place", json!(9)),
        ("/bodies/0/deck", Value::Null),
        ("/bodies/0/deck/slots", json!(1)),
        ("/bodies/0/deck/loaded/0", json!("AP-99")),
        ("/agenda", json!([])),
        ("/agenda/0/fire/hack/by", json!(99)),
        ("/wait_until", json!(u64::MAX)),
    ] {
        let mut bad = good.clone();
        *bad.pointer_mut(path).unwrap() = value;
        let snapshot: Snapshot = serde_json::from_value(bad).unwrap();
        assert!(day.game.restore(snapshot).is_err(), "{path}");
    }
}

#[test]
fn an_action_is_refused_if_part_of_it_would_be_ignored() {
    fn refuses_a_stray_key<G: Playable>(kinds: &str) {
        for kind in kinds.split(' ') {
            let read = serde_json::from_value::<G::Action>;
            assert!(read(json!({ "type": kind })).is_ok(), "{kind}");
            let error = read(json!({ "type": kind, "dr": 9 })).err().unwrap();
            assert!(error.to_string().contains("`dr`"), "{error}");
        }
    }
    refuses_a_stray_key::<Hacker>("jack-in jack-out run push save rest repair pay accept end");
    refuses_a_stray_key::<Hacker>("fight peace new-deck");
    refuses_a_stray_key::<Run>("push save");
    refuses_a_stray_key::<Apps>("use");

    let day = day();
    let test = json!({ "type": "test", "ability": "agility", "dr": 9, "kinds": ["apps"] });
    let test = serde_json::from_value(test).unwrap();
    assert_eq!(
        day.game.check(&day.state, Seat::FIRST, &test),
        Err(Illegal::BadKind)
    );
}

#[test]
fn bad_files_name_every_fault() {
    let pack = r#"
        backlash_table = { dice = "d6", rows = [{ roll = "1-4", result = "Burnot" }] }
        [[apps]]
        id = "x"
        name = "X"
        dr = 500
        effects = [
            { on = 1, do.damage.amount = "d6 + @luck" },
            { do = "reflect", after = "fight" },
            { do.backlash = "d1000" },
            { to.nearby = [], do.condition = { modifiers = [{ dr = { tests = [], amount = 1 } }], lasts = "fight" } },
            { do.condition = { modifiers = [{ each-round.dice = "@head" }], lasts.days = "d(@knowledge)" } },
        ]
        [[backlashes]]
        id = "loop"
        name = "Loop"
        effects = [{ do.backlash = 2 }]"#;
    let scene = r#"
        sellers = ["elite"]
        run.pool = 0
        hacker = { hp = 0, knowledge = 9, apps = ["Buzkill", "Scan", "Скан"] }
        creatures = [{ wealth = 5 }]
        devices = [{ name = "lamp", locked = true }]"#;
    let errors = [
        extended(pack).validate().unwrap_err().to_string(),
        Hacker::from_text(scene).unwrap_err().to_string(),
        Hacker::from_text("creatures = [{ name = 'Door' }]")
            .unwrap_err()
            .to_string(),
        Run::from_text("ice_limt = 3").unwrap_err().to_string(),
        Run::from_text("nodes_needed = 0\nice_limit = 999\nnode_from = 2")
            .unwrap_err()
            .to_string(),
        Apps::from_text("knowledge = 7\nuses = 5000")
            .unwrap_err()
            .to_string(),
    ];
    expect_file!["../golden/violations.txt"].assert_eq(&(errors.join("\n\n") + "\n"));
}

#[cfg(feature = "schema")]
#[test]
fn the_schemas_are_current_and_describe_real_files() {
    use cyborg_hack::game::schema;

    let games = [
        schema::game::<Hacker>(),
        schema::game::<Run>(),
        schema::game::<Apps>(),
    ];
    let schemas = [games.concat(), vec![schema::pack::<Pack>()]].concat();
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("schemas");
    for schema in &schemas {
        expect_file![folder.join(schema.file_name())].assert_eq(&schema.text());
    }
    let files = [
        ("hacker-save", serde_json::from_str(SAVE).unwrap()),
        (
            "hacker-scenario",
            toml::from_str(crate::day::SCENARIO).unwrap(),
        ),
        ("cyborg-hack-pack", toml::from_str(PACK).unwrap()),
        (
            "cyborg-hack-pack",
            toml::from_str(include_str!("../../data/pack.toml")).unwrap(),
        ),
    ];
    for (name, file) in &files {
        let schema = schemas.iter().find(|schema| schema.name == *name).unwrap();
        jsonschema::validate(&schema.json, file).unwrap();
    }
}
