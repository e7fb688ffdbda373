//! Exact answers, simulation and the conformance kit.

use coldroll_odds::{simulate, solve};
use netrun_combat::{duel::Duel, *};

use crate::table::{Table, load};

fn value(text: &str) -> f64 {
    solve(&load::<Duel>(text).unwrap()).unwrap().value()
}

#[test]
fn duels_have_the_values_that_were_worked_out_independently() {
    for (text, expected) in [
        ("", 0.9218009969417326),
        ("preset = 'core-book'", 0.8387120686230756),
        (
            "runner.deck = ['Pickaxe', 'Gauze']\nice = { attack = 8, rez = 30 }",
            0.9104712136606192,
        ),
        (
            "preset = 'core-book'
             runner = { interface = 7, hp = 13, deck = ['Pickaxe', 'Gauze', 'Pickaxe', 'Gauze'] }
             ice = { speed = 6, attack = 9, defence = 8, rez = 20, damage = '3d6' }",
            0.5480713062852853,
        ),
        (
            "readings.criticals = 'runners'
             runner = { interface = 2, hp = 11, deck = ['Pickaxe', 'Pickaxe', 'Pickaxe', 'Gauze'] }
             ice = { speed = 2, attack = 5, defence = 4, rez = 18 }",
            0.5749671708287275,
        ),
    ] {
        assert!((value(text) - expected).abs() < 1e-12, "{text}");
    }
}

#[test]
fn slowing_gives_the_value_of_a_separate_model() {
    let text =
        "preset = 'core-book'\nice.card = 'Sandman'\nrunner = { hp = 6, deck = ['Pickaxe'] }";
    assert!((value(text) - 0.808_067).abs() < 1e-6);
}

#[test]
fn no_tactic_jacks_in_once_an_ally_has_got_the_file_out() {
    let text = "architecture.floors = [{ holds = 'file' }]\nrunners = [{}, { name = 'Bo' }]";
    let mut table = Table::new(text, &[9, 2]);
    table.free("jack-in; copy; jack-out");
    for tactic in table.game.tactics() {
        let view = table.game.view(&table.state, table.seat());
        assert_eq!(tactic.choose(&view), Action::WalkAway);
    }
}

#[test]
fn a_duels_state_is_small_and_spare_copies_add_none() {
    assert!(size_of::<duel::State>() <= 64);
    let states = |deck: &[&str]| {
        let game: Duel = load(&format!("runner = {{ hp = 6, deck = {deck:?} }}")).unwrap();
        solve(&game).unwrap().states()
    };
    assert_eq!(states(&["pickaxe"; 3]), states(&["pickaxe"; 7]));
    assert_eq!(states(&[]), states(&["lantern", "soap", "espresso"]));
}

#[test]
fn a_duel_is_a_netrun_of_one_floor() {
    let duel: Duel = load("ice.card = 'Bailiff'\nrunner.hp = 8").unwrap();
    let netrun: Netrun = load(
        "architecture.floors = [{ holds = 'file' }, { ice = ['Bailiff'] }]\nrunners = [{ hp = 8, deck = [] }]",
    )
    .unwrap();
    let fight = |view: &View<'_>| {
        let (runner, ice) = (view.runners().next().unwrap(), view.programs().next());
        match (runner.presence, ice) {
            (Presence::Outside, None) => Action::JackIn,
            (Presence::Outside, _) => Action::WalkAway,
            (_, None) if view.actions_left() == 3 => Action::Move {
                to: "2".parse().unwrap(),
            },
            (_, Some(ice)) if ice.rez == 0 => Action::Unplug,
            (_, Some(ice)) if view.actions_left() > 0 => Action::Zap { target: ice.who },
            _ => Action::EndTurn,
        }
    };
    let survives = game::Objective::chance_of(RETREATED);
    let simulator = coldroll_odds::Simulator::new(&netrun).objective(survives);
    let estimate = simulator
        .trials(4000)
        .seed(1)
        .run(&fight)
        .unwrap()
        .estimate();
    assert!((estimate.mean - solve(&duel).unwrap().value()).abs() < 2.0 * estimate.margin());
}

#[test]
fn careful_play_costs_rounds_and_saves_lives() {
    let game = Netrun::new(Setup::default()).unwrap();
    let [careful, bold] =
        [0, 1].map(|index| simulate(&game, &game.tactics()[index], 300, 1).unwrap());
    assert!(careful.estimate().mean > bold.estimate().mean + 0.1);
}

#[test]
fn a_careful_run_is_told_as_before() {
    let game: Netrun = load(include_str!("../fixtures/scenario.toml")).unwrap();
    let mut session = Session::start(game.clone(), Source::Seed(3)).unwrap();
    let mut story = String::new();
    while let Status::Turn(seat) = session.status() {
        let action = game.tactics()[0].choose(&session.view(seat).unwrap());
        story += &format!("> {}\n", game.command(&action));
        for event in session
            .act(seat, action)
            .unwrap()
            .iter()
            .flat_map(|step| step.events())
        {
            story += &format!("  {}\n", game.tell(event, Lang::En));
        }
    }
    expect_test::expect_file!["../golden/careful.txt"].assert_eq(&story);
}

#[test]
fn no_step_view_or_tactic_allocates() {
    let game: Netrun = load(include_str!("../fixtures/scenario.toml")).unwrap();
    let mut steps = 0;
    let tactics = game.tactics();
    let games = (0..40).zip(tactics.iter().cycle());
    // Each game is played twice, since the first to need a shared table of odds fills it.
    for ((seed, tactic), is_repeat) in games.flat_map(|game| [(game, false), (game, true)]) {
        let mut dice = Seeded::new(seed);
        let mut state = game.start(&mut dice, &mut |_| {}).unwrap();
        let counted = allocation_counter::measure(|| {
            loop {
                match game.status(&state) {
                    Status::Turn(seat) => {
                        let action = tactic.choose(&game.view(&state, seat));
                        game.step(&mut state, seat, &action, &mut dice, &mut |_| {})
                            .unwrap();
                    }
                    Status::Automatic => game.advance(&mut state, &mut dice, &mut |_| {}).unwrap(),
                    Status::Over(_) => break,
                }
                steps += 1;
            }
        });
        assert!(!is_repeat || counted.count_total == 0, "{counted:?}");
    }
    assert!(steps > 2000);
}

#[cfg(feature = "schema")]
mod conformance {
    use coldroll_odds::conformance::Kit;
    use expect_test::expect_file;

    use super::*;

    #[test]
    fn the_duel_conforms() {
        let game: Duel =
            load("runner = { hp = 9, deck = ['Pickaxe', 'Gauze'] }\nice.rez = 12").unwrap();
        expect_file!["../golden/duel.txt"].assert_eq(&Kit::new(&game).trials(500).both().unwrap());
        let text = "preset = 'core-book'\nrunner = { hp = 5, deck = ['gnawer', 'wall'] }\nice.card = 'combo'";
        Kit::new(&load::<Duel>(text).unwrap())
            .games(3)
            .trials(300)
            .both()
            .unwrap();
    }

    #[test]
    fn the_netrun_conforms() {
        let game: Netrun = load(include_str!("../fixtures/scenario.toml")).unwrap();
        let kit = Kit::new(&game).games(2).actions(25).states(500).trials(50);
        expect_file!["../golden/netrun.txt"].assert_eq(&kit.both().unwrap());
        let small =
            "architecture.floors = [{ holds = 'password', ice = ['biter'] }, { holds = 'file' }]
                     runners = [{ hp = 6, interface = 2, deck = [] }]";
        Kit::new(&load::<Netrun>(small).unwrap())
            .games(2)
            .trials(300)
            .both()
            .unwrap();
    }
}
