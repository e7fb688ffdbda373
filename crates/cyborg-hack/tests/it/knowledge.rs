//! What the hacker knows, and what is kept from them (CH-24).

use cyborg_hack::{
    AnySession, Ask, Hacker, Illegal, Lang, Message, Scenario, Seat, Seeded, Session, Source,
};

use crate::day::{Day, day, day_with};

/// A lobby, and a locked door with this behind it.
fn site(behind: &str) -> Hacker {
    let lobby = r#"
        hacker = { hp = 60, slots = 9, glitches = 1, apps = [
            "Blackout", "Buzzkill", "CTechAttak", "Black Mirror", "Vibe-Check", "Domino", "SigilTag",
        ] }
        [[creatures]]
        name = "guard"
        hp = 30
        damage = "d4"
        cybertech = [{ name = "eye" }]
        [[devices]]
        name = "door"
        kind = "door"
        locked = true
        networked = false
        leads_to = "vault"
    "#;
    Hacker::from_text(&format!("{lobby}{behind}")).unwrap()
}

const FULL_VAULT: &str = r#"
    [[devices]]
    name = "turret"
    kind = "defence"
    damage = "d6"
    place = "vault"
    [[devices]]
    name = "hatch"
    kind = "door"
    place = "vault"
    leads_to = "cellar"
    [[creatures]]
    name = "warden"
    place = "cellar"
    apps = ["Knockout"]
"#;

/// What a prying player might send.
const PROBES: [&str; 10] = [
    r#"{"say": "attack turret"}"#,
    r#"{"say": "attack turet"}"#,
    r#"{"say": "use Buzzkill on warden"}"#,
    r#"{"say": "use Blackout at cellar"}"#,
    r#"{"say": "go cellar"}"#,
    r#"{"say": "go celar"}"#,
    r#"{"say": "harm turret 1"}"#,
    r#"{"act": {"type": "attack", "target": "turret"}}"#,
    r#"{"act": {"type": "go", "place": "cellar"}}"#,
    r#"{"act": {"type": "use", "app": "Domino", "targets": ["guard", "hatch"]}}"#,
];

/// Every byte that the hacker's seat gets in a game of random choices.
fn heard(game: Hacker, seed: u64) -> Vec<String> {
    let mut session = Session::start(game, Source::Seed(seed)).unwrap();
    let (mut heard, mut dice) = (Vec::new(), Seeded::new(seed));
    let json = |reply| serde_json::to_string(&reply).unwrap();
    for command in ["jack in", "use Blackout", "accept"] {
        heard.push(json(session.send(&Message::say(command).by(Seat::FIRST))));
    }
    for _ in 0..8 {
        for probe in PROBES {
            let probe: Message = serde_json::from_str(probe).unwrap();
            heard.push(json(session.send(&probe.by(Seat::FIRST))));
        }
        heard.push(
            AnySession::completions(&session, Seat::FIRST, coldroll_game::Lang::En).join(" "),
        );
        heard.push(json(session.send(&Message::ask(Ask::Hint).by(Seat::FIRST))));
        let mut choices = session.choices(Seat::FIRST, Lang::En);
        choices.retain(|it| it.command != "end game");
        if let Some(choice) = choices.get(dice.next_word() as usize % choices.len().max(1)) {
            let message = Message::say(&choice.command).by(Seat::FIRST);
            heard.push(json(session.send(&message)));
        }
    }
    heard.push(json(session.send(&Message::ask(Ask::Log).by(Seat::FIRST))));
    heard
}

#[test]
fn ch24_what_is_behind_a_locked_door_changes_no_byte_that_the_hacker_gets() {
    for seed in 0..4 {
        let (empty, full) = (heard(site(""), seed), heard(site(FULL_VAULT), seed));
        assert_eq!(empty.len(), full.len());
        for (empty, full) in empty.iter().zip(&full) {
            assert_eq!(empty, full, "seed {seed}");
        }
    }
}

#[cfg(feature = "schema")]
#[test]
fn ch24_the_conformance_kit_cannot_tell_the_vaults_apart() {
    let (full, empty) = (site(FULL_VAULT), site(""));
    let commands = ["attack turret", "attack turet", "go cellar", "use Blackout"];
    let kit = coldroll_odds::conformance::Kit::new(&full)
        .games(2)
        .actions(12);
    let is_inside = |game: &Hacker, state: &cyborg_hack::State| {
        cyborg_hack::Game::view(game, state, Seat::GameMaster)
            .hacker
            .place
            == "vault"
    };
    let kit = kit.commands(commands);
    kit.secrets(&empty, Seat::FIRST, is_inside).unwrap();
}

#[test]
fn ch24_what_the_game_master_does_out_of_sight_is_not_told() {
    let mut session = Session::start(site(FULL_VAULT), Source::Seed(1)).unwrap();
    let orders = "harm turret 2; heal turret 1; strike turret on hatch; backlash warden";
    assert_eq!(session.enter(Seat::GameMaster, orders).refusal, None);
    assert_eq!(session.told(0, Seat::FIRST, Lang::En), []);
    assert!(!session.view(Seat::FIRST).unwrap().fight);
    let told = session.told(0, Seat::GameMaster, Lang::En);
    assert_eq!(told[0].to_string(), "turret takes 2 damage: 4 HP left.\n");
    let mut rolls = session.log().iter().flat_map(|step| step.rolls());
    assert!(rolls.all(|throw| throw.request.secret));
}

fn knows(day: &Day, name: &str) -> bool {
    day.view().others.iter().any(|it| it.name == name)
}

#[test]
fn ch24_a_place_is_known_once_it_is_entered_and_stays_known() {
    let mut day = day();
    assert!(!knows(&day, "camera"));
    assert!(knows(day.say("go roof", &[]), "camera"));
    assert!(knows(day.say("go lobby", &[]), "camera"));
}

/// The scene with the rival out of sight, on the roof.
fn rival_away() -> Day {
    day_with(|it| it.creatures[1].place = Some("roof".into()))
}

#[test]
fn ap09_finds_devices_and_ap32_finds_users_too() {
    let mut day = rival_away();
    day.say("use PathMapper", &[20]);
    assert_eq!((knows(&day, "camera"), knows(&day, "rival")), (true, false));
    day.say("use NetPeep", &[20]);
    assert!(knows(&day, "rival"));
    assert_eq!(day.figure("rival").place, "roof");
    let out_of_reach = Illegal::OutOfReach("rival".into());
    assert_eq!(day.refusal("use Knockout on rival"), out_of_reach);
    assert_eq!(
        day.say("use Blood Snoot on rival", &[20, 3, 12])
            .hp("rival"),
        97
    );
}

#[test]
fn ap08_locates_a_hacker_in_another_place() {
    let mut day = rival_away();
    assert_eq!(day.say("use Blood Snoot", &[20, 4, 12]).hp("rival"), 96);
    assert_eq!((knows(&day, "rival"), knows(&day, "camera")), (true, false));

    let mut day = rival_away();
    day.say("gm hack rival with Blood Snoot on me", &[12]);
    assert!(knows(&day, "rival"));

    let mut day = day_with(|it| it.creatures[1].apps.clear());
    day.say("use Blood Snoot", &[20]).tells("has no effect");
}

#[test]
fn ch21_a_door_in_an_unseen_place_is_no_way_in() {
    let mut setup = site(FULL_VAULT).setup().clone();
    setup.hacker.apps = vec!["NetPeep".into(), "Nok_Nok".into()];
    let mut day = Day::new(setup, cyborg_hack::Content::built_in());
    day.say("use NetPeep", &[20]);
    assert_eq!(day.refusal("go cellar"), Illegal::NoWay("cellar".into()));
    day.say("use Nok_Nok", &[20]).say("go vault", &[]);
    assert_eq!(day.say("go cellar", &[]).view().hacker.place, "cellar");
}

#[test]
fn bl12_only_the_game_master_learns_of_the_data() {
    let mut session = Session::start(site(""), Source::RealDice).unwrap();
    session.say(Seat::FIRST, "jack in").unwrap();
    for (command, faces) in [("use Blackout", &[2, 12, 1][..]), ("use SigilTag", &[20])] {
        session.say(Seat::FIRST, command).unwrap();
        session.give(&faces[..1]).unwrap();
        for &face in &faces[1..] {
            while session.wanted().is_none() {
                session.say(Seat::FIRST, "accept").unwrap();
            }
            session.give(&[face]).unwrap();
        }
        while session.say(Seat::FIRST, "accept").is_ok() {}
        let mut mentions = |seat| {
            let reply = session.send(&Message::ask(Ask::Log).by(seat));
            serde_json::to_string(&reply).unwrap().contains("hunte")
        };
        assert!(!mentions(Seat::FIRST) && mentions(Seat::GameMaster));
    }
}

#[test]
fn a_save_of_version_1_opens_though_it_waits_for_the_dice_of_a_long_wait() {
    let save = include_str!("../fixtures/save-long-wait.json");
    let mut session = Session::<Hacker>::resume(save).unwrap();
    assert!(session.view(Seat::FIRST).unwrap().fight);
    session.say(Seat::FIRST, "wait").unwrap();
    assert_eq!(session.wanted().unwrap().roll.who, "guard");
}

#[test]
fn every_roll_says_whose_it_is_and_why() {
    for seed in 0..6 {
        let game = Hacker::from_text("hacker.hp = 200").unwrap();
        let mut session = Session::start(game, Source::Seed(seed)).unwrap();
        let commands = "jack in; shop; use Buzzkill on guard; use CTechAttak; accept; wait; wait";
        for command in commands.split(';') {
            session.enter(Seat::FIRST, command);
            session.enter(Seat::GameMaster, "backlash me");
        }
        for throw in session.log().iter().flat_map(|step| step.rolls()) {
            let owned = ["hacker", "guard", "rival", "partner"].contains(&&*throw.request.who);
            assert!(owned && !throw.request.why.is_empty(), "{throw}");
        }
    }
}
