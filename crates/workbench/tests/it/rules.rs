//! Rules files, in every question.

use serde_json::{Value, json};

use crate::{ask, refusal, results, text};

fn file(text: &str) -> Value {
    json!({ "file": "test.roll", "text": text })
}

fn first(method: &str, rules: &str) -> Value {
    results(&ask(json!({ method: { "subjects": [file(rules)] } })))[0].take()
}

#[test]
fn a_file_under_the_wrong_name_or_in_a_fence_is_told_so() {
    let help = |text: &str| {
        let request = json!({ "solve": { "subjects": [{ "file": "a.txt", "text": text }] } });
        crate::try_ask(request).unwrap_err().problems[0]
            .help
            .clone()
            .unwrap()
    };
    assert!(help("return roll('d6')").ends_with("end its name in .roll"));
    assert!(help("```toml\nscenario = 'run'\n```").starts_with("remove the lines of ```"));
}

#[test]
fn odds_have_fractions_unless_play_recurs_or_is_cut_off() {
    let plain = first("odds", "return roll('d4') > 1");
    assert_eq!(
        (&plain["mean_exact"], &plain["outcomes"][0]["value"]),
        (&json!("3/4"), &json!(0))
    );

    let recurring = first(
        "odds",
        "while True:\n  die = roll('d3')\n  if die > 1:\n    return die",
    );
    assert_eq!(
        (&recurring["mean"], &recurring["mean_exact"]),
        (&json!(2.5), &Value::Null)
    );

    let open = first("odds", "n = 0\nwhile roll('d2') == 2:\n  n += 1\nreturn n");
    assert!(
        open["mean_exact"].is_null() && (1e-30..1e-12).contains(&open["tail"].as_f64().unwrap())
    );
}

#[test]
fn outcomes_may_be_words_and_lists() {
    let odds = first(
        "odds",
        "if roll('d2') == 1:\n  return 'miss'\nreturn [1, True]",
    );
    let values = [0, 1].map(|place| &odds["outcomes"][place]["value"]);
    assert_eq!(
        (values, &odds["mean"]),
        ([&json!([1, 1]), &json!("miss")], &Value::Null)
    );
}

#[test]
fn play_that_never_ends_is_worth_0_whatever_its_total_was() {
    let rules = "total = 5\ntotal += roll('d3')\nif roll('d2') == 1:\n  while True:\n    roll('d6')\nreturn total";
    let (solved, odds) = (first("solve", rules), first("odds", rules));
    assert_eq!([&solved["value"], &odds["mean"]], [&json!(3.5); 2]);
    assert_eq!([&solved["endless"], &odds["endless"]], [&json!(0.5); 2]);
}

#[test]
fn a_file_is_swept_beside_dice() {
    let subjects = json!([file("N = 1\nreturn sum(pool(N, 'd6'))"), "(@N)d6"]);
    let found = results(&ask(
        json!({ "odds": { "subjects": subjects, "sweep": ["N=2,3"] } }),
    ));
    assert_eq!(found[1]["outcomes"], found[3]["outcomes"]);
    assert_eq!(found[1]["mean_exact"], "21/2");
}

#[test]
fn a_file_is_rolled_unless_it_comes_to_a_choice() {
    let roll = |rules| json!({ "roll": { "file": "test.roll", "dice": rules, "source": { "faces": [3, 5] } } });
    let rolled = ask(roll(
        "tally('dice', 2)\nreturn max(pool(2, 'd6', why='to hit'))",
    ));
    assert_eq!(text(&rolled), "2d6 to hit: 3 5\nResult: 5\ndice: 2\n");
    assert!(refusal(roll("return choose(pool(2, 'd6'))")).contains("comes to a choice"));
}

#[test]
fn faults_have_their_place() {
    let refused = |rules| refusal(json!({ "odds": { "subjects": [file(rules)] } }));
    assert!(refused("\nreturn 1 / 2").starts_with("test.roll:2: there is no `/`"));
    assert!(refused("\ngiven(roll('d6') > 6)").starts_with("test.roll:2: no play gets past"));
    let unset = refused("if roll('d2') > 1:\n    урон = 1\nreturn урон");
    assert!(unset.starts_with("test.roll:3: `урон` is read before it is set; set it on"));

    let checked =
        ask(json!({ "check": { "subject": file("if roll('d2') == 1:\n  a = 1\nreturn a") } }));
    assert_eq!(
        results(&checked)[0]["warnings"],
        json!(["test.roll:3: `a` may have no value here"])
    );
}

#[test]
fn a_rare_condition_has_its_odds_as_closely_as_any_other() {
    for least in [80, 420] {
        let rules = format!("x = roll('d6!')\ngiven(x > {least})\nreturn x > {least} + 6");
        let (odds, solved) = (first("odds", &rules), first("solve", &rules));
        assert!(odds["tail"].as_f64().unwrap() < 1e-12, "{odds}");
        for mean in [&odds["mean"], &solved["value"]] {
            assert!((mean.as_f64().unwrap() - 1.0 / 6.0).abs() < 1e-11, "{mean}");
        }
    }
}

#[test]
fn an_ending_that_the_file_does_not_name_is_listed_only_if_it_happens() {
    let endings = |rules: &str| {
        let solved = first("solve", rules);
        let endings = solved["endings"].as_array().unwrap().iter();
        Value::from_iter(endings.map(|ending| ending["name"].clone()))
    };
    assert_eq!(endings("return 'ab'[roll('d2') - 1]"), json!(["a", "b"]));
    let built = "die = roll('d6')\nreturn 'miss' if die < SIDES else f'{die} hits'";
    assert_eq!(endings(&built.replace("SIDES", "7")), json!(["miss"]));
    assert_eq!(
        endings(&built.replace("SIDES", "6")),
        json!(["miss", "other"])
    );
}

#[test]
fn rules_files_belong_to_no_one_system() {
    let shown = ask(json!({ "show": { "name": "rules" } }));
    assert_eq!(results(&shown)[0]["system"], "any");
}

const ATTACK: &str = "AC = 11\nmaximise('hit')\nreturn 'hit' if roll('d20') >= AC else 'miss'";

#[test]
fn a_trend_of_words_is_that_of_the_objective() {
    let unmet = |trend| {
        let question =
            json!({ "subjects": [file(ATTACK)], "sweep": ["AC=5,15"], "expect": [trend] });
        ask(json!({ "odds": question })).unmet
    };
    assert!(unmet("strictly-decreasing").is_empty());
    assert!(
        unmet("increasing")[0]
            .message
            .contains("80.000% at AC=5, then 30.000%")
    );
}

#[test]
fn one_sweep_sets_a_files_capitals_and_the_dices_name() {
    let subjects = json!([file("AC = 1\nreturn roll('d20') >= AC"), "1d20 >= @ac"]);
    let response = ask(json!({ "odds": { "subjects": subjects, "sweep": ["ac=11,16"] } }));
    let means = results(&response);
    assert_eq!(
        [0, 1, 2, 3].map(|place| &means[place]["mean"]),
        [0.5, 0.25, 0.5, 0.25]
    );
}

#[test]
fn a_chance_is_taken_of_several_words_or_of_the_numbers_among_them() {
    let rules = "die = roll('d6')\nreturn 'miss' if die == 1 else 'graze' if die == 2 else die";
    let asked = |view| json!({ "odds": { "subjects": [file(rules)], "view": view } });
    for (stat, chance) in [
        ("exactly=miss, graze", "1/3"),
        ("at-least=1", "2/3"),
        ("at-most=3", "1/6"),
    ] {
        let response = ask(asked(json!({ "stat": stat })));
        assert_eq!(
            results(&response)[0]["statistic"]["exact"],
            chance,
            "{stat}"
        );
    }
    assert!(refusal(asked(json!({ "stat": "exactly=miss,grase" }))).contains("`graze`"));
    assert!(refusal(asked(json!({ "reading": "at-least" }))).contains("in no order"));

    let of = |subject, stat| json!({ "odds": { "subjects": [subject], "view": { "stat": stat } } });
    let words = file("return roll(['hit', 'hit, twice', 'hit, twice'])");
    let twice = results(&ask(of(words.clone(), "exactly=hit, twice")));
    assert_eq!(twice[0]["statistic"]["exact"], "2/3");
    assert!(refusal(of(words, "at-least=1")).contains("not numbers"));
    assert!(refusal(of(json!("1d6*500"), "exactly=1,000")).contains("not a total"));
}

#[test]
fn a_tally_counts_in_the_round_in_which_it_is_made() {
    let timeline = |method: &str, wound: &str| {
        let rules =
            format!("for n in range(3):\n  tally('rounds')\n  if {wound}:\n    tally('wounds')");
        let question = json!({ "subjects": [file(&rules)], "parts": { "timeline": ["wounds"] } });
        let chart = ask(json!({ method: question })).chart.unwrap();
        let points = chart.series[0].points.iter();
        points.map(|point| (point.x, point.y)).collect::<Vec<_>>()
    };
    assert_eq!(
        timeline("solve", "roll('d2') == 1"),
        [(1.0, 0.5), (2.0, 0.75), (3.0, 0.875)]
    );
    for method in ["solve", "simulate"] {
        for wound in ["n == 1", "n + roll('d2') // 3 == 1"] {
            assert_eq!(
                timeline(method, wound),
                [(1.0, 0.0), (2.0, 1.0), (3.0, 1.0)],
                "{method}"
            );
        }
    }
}

#[test]
fn a_card_counts_other_dice_even_where_there_are_none() {
    let rules = "dice = pool(2, 'd6')\nif choose('keep', 'push') == 'push':\n  return roll('d2') - 1\nreturn dice.count(6)";
    let response = ask(json!({ "solve": { "subjects": [file(rules)] } }));
    assert!(!text(&response).contains("dice any"));
    assert!(text(&response).contains("count of"));
}

#[test]
fn a_measure_occurs_if_its_total_ends_above_zero() {
    let falling = "left = 10\nfor _ in range(3):\n  left -= roll('d6')\nreturn left";
    let spent = "tally('gold', roll('d8'))\nunused = roll('d6')\ntally('gold', -5)";
    let repaid = "tally('rounds')\ntally('gold')\ntally('rounds')\ntally('gold', -1)";
    assert_eq!(first("solve", repaid)["measures"][1]["ever"]["value"], 0.0);
    for (rules, name) in [(falling, "result"), (spent, "gold")] {
        for (method, margin) in [("solve", 1e-12), ("simulate", 0.01)] {
            let measure = &first(method, rules)["measures"][0];
            assert_eq!(measure["name"], name);
            let ever = measure["ever"]["value"].as_f64().unwrap();
            assert!((ever - 0.375).abs() < margin, "{method} {name}: {ever}");
        }
        let question = json!({ "subjects": [file(rules)], "parts": { "timeline": [name] } });
        assert!(refusal(json!({ "solve": question })).contains("no timeline"));
    }
}

#[test]
fn a_card_tells_apart_the_calls_of_one_function() {
    let rules = "def test(need):
  die = roll('d6')
  if choose('keep', 'again') == 'again':
    die = roll('d6')
  return die in need
return test([2, 5]) + 2 * test([6])";
    let question = json!({ "subjects": [file(rules)], "parts": { "show": ["card"] } });
    expect_test::expect![[r#"
        test.roll: expected result with best play is 1.1667
        Solved over 13 states.
        The file names no objective, so it is played for the highest expected result.

        Best play: follow the first line that fits
        do     when
        again  choice on line 3 (use 2), die not 6
        again  choice on line 3 (use 1), die not 2 or 5
        keep   otherwise
    "#]]
    .assert_eq(&text(&ask(json!({ "solve": question }))));
}

#[test]
fn rules_typed_as_dice_are_told_so() {
    let refusal = refusal(json!({ "odds": { "subjects": ["return roll('d6')"] } }));
    assert!(refusal.ends_with("save it as a .roll file"), "{refusal}");
}

#[test]
fn a_file_with_one_ending_is_told_by_its_result() {
    let question = json!({ "subjects": [file("return roll('2d2') - 3")] });
    let solved = ask(json!({ "solve": question }));
    expect_test::expect![[r#"
        test.roll: expected result is 0
        Solved over 3 states.

        result   chance  at least
        -1      25.000%      100%  ███████████████
        0       50.000%   75.000%  ██████████████████████████████
        1       25.000%   25.000%  ███████████████
    "#]]
    .assert_eq(&text(&solved));
    let simulated = ask(json!({ "simulate": question }));
    assert!(text(&simulated).contains("at least"));
    assert_eq!(simulated.chart.unwrap().title, "test.roll: result");
}

#[test]
fn a_fault_before_the_first_roll_has_its_place_in_every_request() {
    let rules = "xs = [1]\nreturn xs[3]";
    let subject = file(rules);
    for request in [
        json!({ "check": { "subject": subject } }),
        json!({ "play": { "subject": subject } }),
        json!({ "roll": { "dice": rules, "file": "test.roll", "source": { "seed": "1" } } }),
        json!({ "odds": { "subjects": [subject] } }),
    ] {
        let problem = crate::try_ask(request).unwrap_err().problems.remove(0);
        assert_eq!(problem.message, "the list [1] has no item 3");
        assert_eq!(problem.place.unwrap().meant, "xs[3]");
    }
}

#[test]
fn a_simulation_allows_for_a_jackpot_that_it_has_not_seen() {
    let simulate = |subject: Value, trials: Value| {
        let question = json!({ "subjects": [subject], "trials": trials });
        results(&ask(json!({ "simulate": question })))[0].take()
    };
    let covers = |result: &Value, mean: f64| {
        let [low, high] = [0, 1].map(|end| result["interval"][end].as_f64().unwrap());
        assert!((low..=high).contains(&mean), "{result}");
    };
    let dice = simulate(json!("5 + 1000 * (8d6 >= 48)"), json!({ "count": 1000 }));
    assert_eq!(dice["max"], 5);
    covers(&dice, 5.0 + 1000.0 / 6_f64.powi(8));

    let open = simulate(json!("1000 * (8d6 >= 48) * d6!"), json!({ "count": 1000 }));
    assert!(
        open["notes"][0]
            .as_str()
            .unwrap()
            .starts_with("Every trial")
    );

    let jackpot = file("return 10000 if roll('5d6') == 30 else 0");
    let unseen = simulate(jackpot.clone(), json!({ "count": 10 }));
    assert!(
        unseen["notes"][0]
            .as_str()
            .unwrap()
            .starts_with("Every trial")
    );
    let trials = json!({ "count": 50_000, "precision": 0.1, "seed": "1" });
    covers(&simulate(jackpot, trials), 10000.0 / 7776.0);
}

#[test]
fn an_endless_trial_is_given_its_line() {
    let question = json!({
        "subjects": [file("hp = 10\nwhile hp > 0:\n  tally('rounds', roll('d2'))")],
        "strategy": { "limit": { "trial_steps": 100 } },
    });
    assert!(refusal(json!({ "simulate": question })).ends_with("[line 3]"));
}
