//! Scenarios, packs, saves and schemas.

use expect_test::expect;
use netrun_combat::{duel::Duel, *};
use serde_json::{Value, json};

use crate::table::{PACK, load};

const SCENARIO: &str = include_str!("../fixtures/scenario.toml");
const SAVE: &str = include_str!("../fixtures/save.json");

#[test]
fn the_templates_are_the_default_setups_and_their_comments_are_valid_keys() {
    fn uncommented(template: &str) -> String {
        let is_key = |line: &str| {
            line.split_once(" = ")
                .is_some_and(|(key, _)| !key.contains(' ') && key != "seed")
        };
        let lines = template.lines().map(|line| match line.strip_prefix("# ") {
            Some(rest) if is_key(rest) || rest.starts_with([' ', ']']) => rest,
            _ => line,
        });
        lines.collect::<Vec<_>>().join("\n")
    }
    let game = Netrun::from_text(Netrun::TEMPLATE).unwrap();
    assert_eq!((game.setup(), game.warnings()), (&Setup::default(), vec![]));
    assert_eq!(
        Duel::from_text(Duel::TEMPLATE).unwrap().setup(),
        &duel::Setup::default()
    );
    let game = Netrun::from_text(&uncommented(Netrun::TEMPLATE)).unwrap();
    assert_eq!(game.architecture().floors.len(), 4);
    let game = Duel::from_text(&uncommented(Duel::TEMPLATE)).unwrap();
    assert_eq!(game.setup().ice.rez, Some(15));
}

#[test]
fn built_in_content_is_valid_ample_and_in_both_languages() {
    let pack = Pack::built_in();
    pack.validate().unwrap();
    assert!(pack.programs.len() >= 12 && pack.ice.len() >= 12 && pack.demons.len() >= 3);
    for (en, ru) in pack.listings(Lang::En).iter().zip(pack.listings(Lang::Ru)) {
        assert_eq!(en.name.all().count(), 2, "{}", en.id);
        assert_ne!(en.description, ru.description);
    }
    assert_eq!(Pack::rules().len(), 38);
}

#[test]
fn the_guides_cards_are_a_valid_pack() {
    let guide = include_str!("../../../../docs/netrun-combat.md");
    let blocks = guide
        .split("```toml\n")
        .skip(1)
        .filter_map(|rest| rest.split("```").next());
    let mut pack = Pack::built_in().clone();
    pack.extend(read_pack(&blocks.collect::<String>()).unwrap());
    pack.validate().unwrap();
    assert!(pack.difficulties.len() > Pack::built_in().difficulties.len());
}

#[test]
fn a_seed_always_gives_the_same_architecture() {
    let game = Netrun::from_text("architecture.seed = 12").unwrap();
    let state = game.start(&mut Seeded::new(0), &mut |_| {}).unwrap();
    let drawn = game.draw(&game.view(&state, Seat::GameMaster), Lang::En);
    expect![[r#"
        1   ICE: Tick@1
        2   Password, DV 8, closed
        3   ICE: Flypaper@3
        4   ICE: Bailiff@4
        5   ICE: Bailiff@5
        6   ICE: Flypaper@6
        7   ICE: Gnat@7, Gnat@7.2
        8   Password, DV 8, closed
        9   Password, DV 8, closed
        10  ICE: Bailiff@10
        11  ICE: Termite@11
        12  Control Node: Doors, DV 8
        13  Control Node: Doors, DV 8
        14  Control Node: Doors, DV 8
        15  THE FILE, DV 8, the bottom

        Runner: HP 30/30, Interface 4, not jacked in
          Deck: Pickaxe, Pickaxe, Gauze, Airbag, Skeleton Key, Espresso, Lantern
        Initiative: [Runner: 3 actions left]"#]]
    .assert_eq(&drawn);
}

#[test]
fn files_of_format_1_open() {
    assert_eq!(
        Netrun::from_text(SCENARIO).unwrap().players(),
        ["Ada", "Bo", "Sysop"]
    );
    PACK.validate().unwrap();
    let mut session = Session::<Netrun>::resume(SAVE).unwrap();
    session.replay().unwrap();
    session.say(Seat::FIRST, "zap bailiff").unwrap();
}

#[test]
fn a_damaged_save_is_refused() {
    for (place, value) in [
        ("/runners", json!([])),
        ("/runners/0/hp", json!(0)),
        ("/runners/0/hp", json!(31)),
        ("/runners/0/floor", json!("9")),
        ("/runners/0/slowed", json!(9)),
        ("/runners/0/virus", json!(3)),
        ("/runners/0/presence", json!("outside")),
        ("/runners/0/met", json!([{ "runner": 0 }])),
        ("/programs/0/rez", json!(1024)),
        ("/programs/0/card", json!("gnat")),
        ("/programs/0/target", json!(null)),
        ("/programs/0/target", json!({ "runner": 7 })),
        ("/programs/0/mark", json!(200)),
        ("/programs/0/floor", json!("1")),
        ("/runners/1/floor", json!("4")),
        ("/floors/0/dv", json!(1)),
        ("/floors/0/seen_by", json!([8])),
        ("/floors/0/holder", json!({ "runner": 0 })),
        ("/floors/0/virus", json!([9, 9])),
        ("/initiative/0", json!({ "runner": 0 })),
        ("/next", json!(255)),
        ("/acting", json!(null)),
        ("/actions", json!(6)),
    ] {
        let mut save: Value = serde_json::from_str(SAVE).unwrap();
        *save["state"].pointer_mut(place).unwrap() = value;
        let error = Session::<Netrun>::resume(&save.to_string()).expect_err(place);
        assert!(error.to_string().starts_with("state"), "{error}");
    }
}

#[test]
fn a_stray_key_is_refused() {
    let plain = "jack-in jack-out unplug walk-away backdoor unlock eye-dee copy pathfinder scanner \
                 cloak virus purge extinguish end-turn proceed alarm";
    for name in plain.split(' ') {
        serde_json::from_value::<Action>(json!({ "type": name })).unwrap();
        serde_json::from_value::<Action>(json!({ "type": name, "floor": 3 })).expect_err(name);
    }
    serde_json::from_value::<Event>(json!({ "type": "round-began", "round": 3 })).unwrap_err();
    for effect in [
        json!({ "eject": { "by": 1 } }),
        json!({ "damage": { "dice": 1, "destory": true } }),
    ] {
        serde_json::from_value::<Effect>(effect).unwrap_err();
    }
    serde_json::from_value::<Grant>(json!({ "shield": { "form": "any" } })).unwrap_err();
}

#[test]
fn every_broken_rule_of_a_setup_is_reported() {
    let netruns = [
        "runners = []\nvirus_actions = 0\nzap_damage = '1d6*1000'",
        "architecture.difficulty = 'advansed'",
        "architecture = { seed = '3', floors = [{ holds = 'file' }] }",
        "architecture = { demons = ['Portr'], floors = [{ dv = 8 }, { holds = 'file', ice = ['Gauze'], weapon = { dv = 99, damage = 1 } }], branches = [{ from = '5b', floors = [] }] }",
        "runners = [{ side = 'architecture', interface = 0, hp = 0 }, { passwords = [63], hp = 9, max_hp = 8, joins_in_round = 0 }]",
        "architecture.demons = ['Porter']\nrunners = [{ name = 'Porter' }]",
    ];
    let duels = [
        "runner.deck = ['Pikaxe']\nice = { rez = 0, attack = 99, damage = '-1' }",
        "ice.card = 'Termite'",
    ];
    let errors = netruns
        .iter()
        .map(|text| load::<Netrun>(text).unwrap_err())
        .chain(duels.iter().map(|text| load::<Duel>(text).unwrap_err()));
    let errors: String = errors.map(|broken| format!("{broken}\n\n")).collect();
    expect![[r#"
        zap_damage: 1d6*1000 can give 6000, and the most allowed is 1000
        virus_actions: 0 is not between 1 and 100
        runners: there must be from 1 to 6

        architecture.difficulty: no difficulty is called `advansed`; did you mean `Advanced`?

        architecture.seed: a seed generates floors, so give either it or `floors`

        architecture.demons.0: no Demon is called `Portr`; did you mean `Porter`?
        architecture.floors.0.ice: name some ICE, or say what else the floor `holds` (NC-37)
        architecture.floors.0.dv: only a Password, File or node has a DV: say which the floor `holds`
        architecture.floors.1.weapon: only a node has one
        architecture.floors.1.weapon.dv: 99 is not between 0 and 50
        architecture.floors.1.ice.0: no ICE is called `Gauze`
        architecture.branches.0.from: no floor 5b comes before this branch
        architecture.branches.0.floors: there must be at least one

        runners.0.interface: 0 is not between 1 and 10
        runners.0.hp: 0 is not between 1 and 1000
        runners.0.side: the first runner must be an intruder, since the ending is that side's
        runners.1.max_hp: 8 is not between 9 and 1000
        runners.1.joins_in_round: 0 is not between 1 and 100
        runners.1.name: another runner has this name
        runners.1.passwords.0: floor 63 is no Password

        runners.0.name: a command could not tell this runner from the ICE or Demon of that name

        ice.attack: 99 is not between 0 and 30
        ice.rez: 0 is not between 1 and 1000
        ice.damage: -1 is always below 0
        runner.deck.0: no Program is called `Pikaxe`; did you mean `Pickaxe`?

        ice.card: anti-program ICE cannot harm a runner (NC-16): try it in a `netrun`

    "#]].assert_eq(&errors);
}

#[test]
fn every_broken_card_is_reported() {
    let pack: Pack = read_pack(
        "programs = [{ id = 'a', name = 'A', class = 'booster', attack = 2, effects = [{ burn = 0 }] },
                     { id = 'b', name = 'B', class = 'attacker', attack = 31, grants = ['jam'] }]
         ice = [{ id = 'a', name = 'C', class = 'anti-program', perception = 1, speed = 1, attack = 1, defence = 1, rez = 1, effects = ['eject', { damage = { dice = '1/(1d2-1)' } }] }]
         hardware = [{ id = 'd', name = 'D', slots = 0, grants = [{ shield = {} }] }]
         difficulties = [{ id = 'e', name = 'E', dv = 8, floors = { dice = '1d6', rows = [{ roll = 1, result = { ice = ['Z'] } }, { roll = 6, result = { holds = 'file' } }] } }]",
    )
    .unwrap();
    expect![[r#"
        programs.a.effects: only an Attacker has `effects`: a running Program has `grants` (NC-11)
        programs.a.attack: only an Attacker has ATK: grant a `bonus` to the `attack` check instead
        programs.a.rez: 0 is not between 1 and 1000
        programs.a.effects.0.burn: 0 is not between 1 and 100
        programs.b.attack: 31 is not between 0 and 30
        programs.b.effects: an Attacker needs one
        programs.b.grants: an Attacker never stays active, so it has only `effects` (NC-12)
        ice.a.effects.0: anti-program ICE has only `damage` (NC-16)
        ice.a.effects.1.damage.dice: division by zero
        hardware.d.slots: 0 is not between 1 and 12
        hardware.d.grants.0: hardware cannot drop, so it is no shield
        a: two cards have this id
        difficulties.e.floors: no row holds 2-5, which is rolled again
        difficulties.e.floors.rows.0.result.ice.0: no ICE is called `Z`"#]]
    .assert_eq(&pack.validate().unwrap_err().to_string());
}

#[cfg(feature = "schema")]
#[test]
fn schemas_are_current_and_fit_real_files() {
    use expect_test::expect_file;
    use game::schema;

    let all = [
        schema::game::<Netrun>(),
        schema::game::<Duel>(),
        vec![schema::pack::<Pack>()],
    ]
    .concat();
    for schema in &all {
        expect_file![format!("../../schemas/{}", schema.file_name())].assert_eq(&schema.text());
    }
    let fits = |name: &str, file: Value| {
        let schema = all.iter().find(|schema| schema.name == name).unwrap();
        jsonschema::validate(&schema.json, &file).unwrap();
    };
    fits("netrun-combat-pack", json!(*PACK));
    fits(
        "netrun-scenario",
        json!(Netrun::from_text(SCENARIO).unwrap().setup()),
    );
    fits("netrun-save", serde_json::from_str(SAVE).unwrap());
}
