use expect_test::expect;
use implant_heat::{
    Action, Content, Kind, Lang, Pack, Scenario, Session, Setup, Source, Tracker, read_pack,
};
use serde_json::{Value, json};

use crate::table::{GM, Table, setup, sheet};

pub const SAVE: &str = include_str!("../fixtures/save.json");

fn with_pack(text: &str) -> Pack {
    let mut pack = Pack::built_in().clone();
    pack.extend(read_pack(text).unwrap());
    pack
}

#[test]
fn the_template_is_the_default_setup() {
    assert_eq!(setup(Tracker::TEMPLATE), Setup::default());
}

#[test]
fn the_house_pack_is_whole_and_in_both_languages() {
    let pack = Pack::built_in();
    assert_eq!(pack.validate(), Ok(()));
    let usable = pack
        .cards
        .iter()
        .filter(|card| matches!(card.kind, Kind::Implant | Kind::Item));
    assert!(usable.count() >= 15);
    for name in [
        "Клинок",
        "БадаШот",
        "ПневмоПанч",
        "Порт Конвертации",
        "Овердрайв",
    ] {
        assert!(Table::new("").tracker.card(name).is_ok(), "{name}");
    }
    for (en, ru) in pack.listings(Lang::En).iter().zip(pack.listings(Lang::Ru)) {
        assert!(
            en.description != ru.description && en.name.all().count() == 2,
            "{}",
            en.id
        );
    }
}

#[test]
fn a_pack_of_version_1_adds_and_replaces_cards() {
    let pack = with_pack(include_str!("../fixtures/pack.toml"));
    let keys = "lifter = true\nimplants = ['combat-core', 'arc-lance', 'Hot Claws']";
    let mut table = Table::of(Tracker::with_pack(setup(keys), &pack).unwrap());
    assert!(
        table
            .say("start; use arc-lance")
            .ends_with("now 1. Owner deals 4 damage.")
    );
    table.say("use hot-claws; next");
    assert!(
        table
            .roll("attack with hot-claws", &[1])
            .ends_with("4 damage.")
    );
    assert!(
        table
            .roll("attack with hot-claws reaction", &[1])
            .ends_with("1 damage.")
    );
    assert!(
        table
            .say("leak 9; flush")
            .ends_with("now 0. Owner's Dilemma is over.")
    );
    // With its sender locked out, the Script runs but cannot be kept up.
    assert!(
        table
            .say("send sleeper; leak 10; dump; next")
            .contains("Sleeper #1 runs. Round 3.")
    );
}

#[test]
fn a_save_of_version_1_opens_and_goes_on() {
    let mut session = Session::<Tracker>::resume(SAVE).unwrap();
    session.replay().unwrap();
    assert!(session.view(GM).unwrap().gauges[0].choosing);
    session.say(GM, "dump").unwrap();
    assert_eq!(session.view(GM).unwrap().conflict.unwrap().round, 2);
}

#[test]
fn a_game_on_real_dice_is_saved_in_mid_roll() {
    let mut session = Session::start(Tracker::from_text("").unwrap(), Source::RealDice).unwrap();
    session.say(GM, "use arc-lance").unwrap();
    let mut session = Session::<Tracker>::resume(&session.save()).unwrap();
    assert_eq!(
        session.wanted().unwrap().to_string(),
        "roll 2d6 for damage (Owner)"
    );
    assert_eq!(session.give(&[6, 6]).unwrap().len(), 1);
}

#[test]
fn a_damaged_save_is_refused_with_its_cause() {
    let damage = [
        ("/members/0/cards/0/card", json!("blade")),
        ("/members/0/heat", json!(1)),
        ("/members/0/idle_minutes", json!(10)),
        ("/members/0/running/0/mode", json!("off")),
        ("/members/0/consumed", json!({ "coolant-shot": 2 })),
        ("/members/1/lock", json!("this-turn")),
        ("/members/2/cards", json!([])),
        ("/members/3/heat", json!(1)),
        ("/members", json!([])),
        ("/conflict/turn", json!(9)),
        ("/conflict/order", json!([1, 1, 0])),
        ("/conflict/next", json!(200)),
        ("/conflict", Value::Null),
        ("/kept/0/via", json!(77)),
        ("/tickets", json!(2)),
    ];
    let errors = damage.map(|(path, value)| {
        let mut save: Value = serde_json::from_str(SAVE).unwrap();
        *save["state"].pointer_mut(path).unwrap() = value;
        format!(
            "{}\n",
            Session::<Tracker>::resume(&save.to_string()).unwrap_err()
        )
    });
    expect![[r#"
        state.members.0.cards: `blade` needs the Core `combat-core` (IH-26)
        state.members.0.choosing: Heat is not over capacity (IH-24)
        state.members.0.idle_minutes: 10 is not between 0 and 9
        state.members.0.running: `blade` cannot be running mode `off` like this
        state.members.0.consumed.coolant-shot: 2 is not between 0 and 1
        state.members.1.lock: their turn is not under way
        state.members.2.cards: devices are listed in the scenario, and do not change in play (IH-14)
        state.members.3.heat: a device with no thermal rating neither takes nor holds Heat (IH-31)
        state.members: there must be 6, not 0
        state.then: only a Dilemma holds up the end of a round
        state.conflict.turn: no character or device has place 9 (IH-09)
        state.conflict.order: nobody is in the order of turns twice (IH-07)
        state.conflict.next: 200 is not between 0 and 3
        state.then: only a Dilemma holds up the end of a round
        state.kept.0: no character or device has place 77 (IH-09)
        state.queue.0.ticket: 3 is not between 1 and 2
    "#]]
    .assert_eq(&errors.concat());
}

#[test]
fn a_setup_reports_every_rule_that_it_breaks() {
    let (_, broken) = sheet(
        "rounds = 0
         leak = { chance = 5 }
         health = 0
         dilemma = ['redlin']
         implants = ['blad', 'hawk-eye', 'relay']
         settings = ['sentry-daemon', 'sentry-daemon', 'sentry-daemon']
         numbers = { cooling_minutes = 0, install = [] }
         others = [{ name = 'owner' }, { body = 2 }, { name = 'A: B', items = ['blade'] }]
         devices = [{ card = 'relay', operator = 'Nobody' }, { card = 'relay' }]",
    );
    expect![[r#"
        rounds: 0 is not between 1 and 10000
        leak.chance: 5 is not between 0 and 4
        health: 0 is not between 1 and 65535
        numbers.cooling_minutes: 0 is not between 1 and 65535
        numbers.install: the bands must begin at a price of 0, and rise (IH-25)
        dilemma.0: no Dilemma option is called `redlin`; did you mean `Redline`?
        implants.0: no card is called `blad`; did you mean `Blade`?
        implants.2: `relay` belongs under `devices`
        implants.1: `hawk-eye` needs the Core `neural-core` (IH-26)
        settings: Settings would leave capacity at -2, and it cannot go below 1 (IH-12)
        others.0.name: `owner` is taken: give another `name`
        others.1.name: a name needs a letter or a digit
        others.2.items.0: `blade` belongs under `implants`
        others.2.name: a name cannot have `:`, `;` or `,`, which divide commands
        devices.0.operator: no character is called `Nobody`
        devices.1.name: `Relay` is taken: give another `name`"#]]
    .assert_eq(&broken);
}

#[test]
fn a_pack_reports_every_rule_that_it_breaks() {
    let pack = with_pack(
        "pack = 'implant-heat'
         dilemma = [{ id = 'dump', name = 'Dump', damage = '@body' }]
         scripts = [{ id = 'sun', name = 'Sun', leak = 10001, check = { roll = 'd20+@wit', needs = 9 } }]
         cards = [
           { id = 'gun', kind = 'item', name = 'Gun', thermal = 3, modes = [{ supplies = 1 }] },
           { id = 'ink', kind = 'style-implant', name = 'Ink', capacity = 1, core = 'blade' },
           { id = 'jaw', kind = 'implant', name = 'Jaw', weapon = { damage = '1d6+@body' } },
           { id = 'fan', kind = 'device', name = 'Fan', modes = [{ releases = 'ping' }] },
           { id = 'arm', kind = 'implant', name = 'Arm', modes = [{}, { deploys = true, lasts = 'instant' }] },
           { id = 'eye', kind = 'implant', name = 'Eye', modes = [{ boost = { on = 'check', damage = 1 } }] },
           { id = 'ray', kind = 'implant', name = 'Ray', weapon = {}, weapon_heat = 1 },
         ]",
    );
    expect![[r#"
        cards.gun.thermal: this item cannot have `thermal` (IH-31)
        cards.gun.modes.0.supplies: this is more than the card's `stock`
        cards.gun.modes.0.cost: a carried item takes an Action, a Reaction or minutes (IH-06)
        cards.ink.capacity: this style implant cannot have `capacity` (IH-11)
        cards.jaw.weapon.damage: `body` has no value here: write a number
        cards.fan.thermal: a device with no thermal rating only passes a signal: make this an item (IH-31)
        cards.arm.modes.1.lasts: a mode that deploys or boosts must last
        cards.arm.modes.1.id: two modes have this id
        cards.arm.modes.1.deploys: the card has no `weapon`
        cards.eye.modes.0.boost.damage: a check deals no damage: boost an attack instead (IH-08)
        cards.ray.weapon_heat: a passive implant makes no Heat: give it a mode that deploys or strikes (IH-03)
        scripts.sun.leak: 10001 is not between 0 and 10000
        scripts.sun.check.roll: `wit` has no value here: write a number
        dilemma.dump.damage: `body` has no value here: write a number
        dilemma.dump.id: Dump is a rule, and cannot be replaced (IH-21)
        cards.ink.core: no Core has the id `blade` (IH-26)
        cards.fan.modes.0.releases: no Script that is kept up has the id `ping` (IH-23)"#]].assert_eq(&pack.validate().unwrap_err().to_string());
}

#[test]
fn an_action_refuses_a_stray_field() {
    for kind in [
        "next-turn",
        "end-turn",
        "next-round",
        "end-conflict",
        "breather",
    ] {
        let action: Action = serde_json::from_value(json!({ "type": kind })).unwrap();
        assert_eq!(json!(action)["type"], kind);
        let error = serde_json::from_value::<Action>(json!({ "type": kind, "whom": 1 }));
        assert!(error.unwrap_err().to_string().contains("`whom`"), "{kind}");
    }
    let using = json!({ "type": "use", "who": 0, "card": "blade", "mod": "on" });
    assert!(serde_json::from_value::<Action>(using).is_err());
}

#[test]
fn a_stored_counter_keeps_its_heat_rest_dilemma_and_lockout() {
    use implant_heat::{Counter, Heat, HeatSource};

    let mut counter = Counter::default();
    counter.dump();
    counter.add(Heat(9), HeatSource::Leak);
    counter.check_overheating(6);
    let stored = r#"{"heat":9,"idle_minutes":0,"choosing":true,"lock":"next-turn"}"#;
    assert_eq!(serde_json::to_string(&counter).unwrap(), stored);

    counter.rest(25, 10);
    let stored = serde_json::to_string(&counter).unwrap();
    assert_eq!(serde_json::from_str::<Counter>(&stored).unwrap(), counter);
}
