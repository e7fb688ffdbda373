//! The game master's changes to a game in play.

#[path = "../../../game/tests/support/improvising.rs"]
mod support;

use expect_test::expect_file;
use netrun_combat::{Netrun, Seat, Session};

use self::support::{GM, is_like_any_action, keeps_secrets, start, tell, transcript};

const SCENARIO: &str = r#"
[architecture]
floors = [{ holds = "password", dv = 2 }, { ice = ["Gnat"] }, { holds = "node" }, { holds = "file", name = "Ledger" }]
branches = [{ from = 2, floors = [{ holds = "file" }] }]
[[runners]]
name = "Ada"
[[runners]]
name = "Bo"
side = "rivals"
joins_in_round = 2
"#;

#[test]
fn unknown_ice_above_other_ice_is_refused() {
    let mut session = start::<Netrun>("");
    let told = tell(&mut session, GM, "add ice Gnatt count=9 floor=1", GM);
    assert!(told.starts_with('!') && told.contains("Gnatt"), "{told}");

    let file = "runners = [{ deck = [] }]\narchitecture.floors = [{ ice = ['Gnatt'] }, { ice = ['Gnat'] }]";
    let refusal = <Netrun as netrun_combat::Scenario>::from_text(file).unwrap_err();
    assert!(refusal.to_string().contains("Gnatt"), "{refusal}");
}

#[test]
fn the_game_master_follows_players_who_do_the_unexpected() {
    let script = r#"
        0> jack-in
        gm> set 1 closed=no
        gm> harm Ada 12; heal Ada 99
        gm> add ice Bailiff floor=3; add floor below=3 holds=password dv=10
        gm> add ice Gnat
        gm> harm gnat@1 99; remove gnat@1
        gm> reveal 3; reveal 5; reveal 5 name
        gm> add floor below=1 holds=node name=Lights
        gm> hide 4
        gm> set Ada floor=3 deck-=Lantern interface=7
        gm> add demon Porter
        gm> add runner Cy deck=Pickaxe, Gauze
        gm> remove floor 3
        gm> set Bo side=intruders
        gm> remove Porter; remove Cy; remove Bo
        gm> harm Ada 99
        gm> heal Ada 5
        gm> add ice Baliff
        gm> set Ada hp=99
        gm> hide Ada
        gm> set Ada floor=9
    "#;
    let told = transcript(&mut start::<Netrun>(SCENARIO), script);
    expect_file!["../golden/improvised.txt"].assert_eq(&told);
}

#[test]
fn a_change_is_undone_saved_and_replayed_like_any_action() {
    is_like_any_action::<Netrun>(SCENARIO);
}

#[test]
fn nothing_that_is_hidden_reaches_a_player() {
    // Whatever is on a floor that nobody has seen is a secret.
    let secrets = |cast: &netrun_combat::game::Cast| {
        let is_unseen = |it: &&netrun_combat::game::Thing| {
            it.value("seen_by")
                .is_some_and(|it| *it == serde_json::json!([]))
        };
        cast.things
            .iter()
            .rfind(is_unseen)
            .map_or(String::new(), |floor| {
                let id = &floor.name;
                format!(
                    "add ice Termite floor={id}; set floor {id} ice+=Bailiff; note mind the Termite"
                )
            })
    };
    let probes = ["zap termite", "zap termite@4", "slide bailiff", "reveal 4"];
    keeps_secrets::<Netrun>(SCENARIO, secrets, false, &probes);
}

#[test]
fn a_released_save_takes_ice_that_it_did_not_hold() {
    let mut session = Session::<Netrun>::resume(include_str!("../fixtures/save.json")).unwrap();
    let told = tell(&mut session, GM, "add ice Flypaper floor=4", GM);
    assert!(told.contains("New: Flypaper@4."), "{told}");
    assert_eq!(
        Session::<Netrun>::resume(&session.save()).unwrap().replay(),
        Ok(())
    );
}

#[test]
fn no_seat_passes_to_a_rival_and_a_new_one_hears_nothing_from_before() {
    let (mut session, second) = (start::<Netrun>(SCENARIO), Seat::Player(1));
    tell(&mut session, second, "note Bo's plan", GM);
    tell(&mut session, GM, "remove Bo; add runner Cy side=others", GM);
    assert_eq!(session.told(0, second, Default::default()), []);
    tell(&mut session, GM, "add runner Di; remove Cy", GM);
    assert_eq!(session.seats().len(), 4);
}

#[test]
fn a_save_whose_earlier_setup_is_damaged_is_refused() {
    let mut session = start::<Netrun>(SCENARIO);
    tell(&mut session, GM, "add runner Cy", GM);
    let damaged = session.save().replace(r#""part":[2,3]"#, r#""part":[2,9]"#);
    let refusal = Session::<Netrun>::resume(&damaged).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "log.1.setup_was: the setup has no such part"
    );
}

#[test]
fn ice_that_has_left_a_floor_outlasts_it() {
    let mut session = start::<Netrun>(SCENARIO);
    tell(&mut session, Seat::FIRST, "jack-in", GM);
    tell(&mut session, GM, "add ice Bailiff; set Ada floor=3", GM);
    let told = tell(&mut session, GM, "remove floor 1; add floor file", GM);
    assert!(
        told.contains("Bailiff@1 is now Bailiff@2") && !told.contains("Gone: Bailiff"),
        "{told}"
    );
    assert!(session.draw(GM, Default::default()).contains("Bailiff@2"));
}
