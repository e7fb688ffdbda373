//! The game master's changes to a game in play.

#[path = "../../../game/tests/support/improvising.rs"]
mod support;

use expect_test::expect_file;
use implant_heat::Tracker;

use self::support::{is_like_any_action, keeps_secrets, start, transcript};

const SCENARIO: &str = r#"
[[others]]
name = "Mira"
lifter = true
implants = ["neural-core", "conversion-port"]
[[devices]]
card = "field-terminal"
operator = "Mira"
"#;

#[test]
fn the_game_master_follows_players_who_do_the_unexpected() {
    let script = r#"
        gm> start; use arc-lance hit
        gm> add character Guard count=2 implants=combat-core, blade heat=3
        gm> add character Sniper hidden like=Guard 1
        gm> add device field-terminal operator=Sniper name=Scope
        gm> next; next
        gm> leak 20
        gm> set Guard 1 heat=2
        gm> set Owner heat=30
        gm> remove Guard 1
        gm> set Owner bonus=25
        gm> next; reveal Sniper
        gm> set Mira implants+=combat-core name=Mirra
        gm> hide Guard 2; next; reveal Guard 2
        gm> remove Mirra
        gm> set Field Terminal operator=Owner; remove Mirra
        gm> Owner: remove sonic-pulse
        gm> set game numbers.base_capacity=1
        gm> hide Owner
        0> set Owner heat=0
        0> roll d20 + 2
    "#;
    let told = transcript(&mut start::<Tracker>(SCENARIO), script);
    expect_file!["../golden/improvised.txt"].assert_eq(&told);
}

#[test]
fn a_change_is_undone_saved_and_replayed_like_any_action() {
    is_like_any_action::<Tracker>(SCENARIO);
}

#[test]
fn nothing_that_is_hidden_reaches_a_player() {
    let secrets = |_: &_| {
        "add character Sniper hidden heat=40; add device field-terminal name=Scope hidden; \
         set Sniper body=5; add character Spotter hidden; remove Spotter; note wait for it"
            .into()
    };
    let probes = [
        "Sniper: check",
        "Snipr: check",
        "turn Scope",
        "reveal Sniper",
    ];
    keeps_secrets::<Tracker>(SCENARIO, secrets, true, &probes);
}
