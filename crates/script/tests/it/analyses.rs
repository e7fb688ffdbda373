//! The natural way to write a rule is the fast way: each of these would have far more states, or
//! never finish, if it were taken at its word.

use std::collections::BTreeMap;

use coldroll_odds::{Fraction, Solver, solve, solve_exact};
use coldroll_script::{RulesFile, Value};

use crate::{compile, example, results};

#[track_caller]
fn has_at_most(states: usize, file: &RulesFile) -> f64 {
    let solution = solve(file).unwrap_or_else(|error| panic!("{error}"));
    assert!(solution.states() <= states, "{} states", solution.states());
    solution.value()
}

#[test]
fn the_examples_have_few_states() {
    has_at_most(4_900, &example("pig", ""));
    has_at_most(500, &example("risk", ""));
    has_at_most(150, &example("run", ""));
    has_at_most(400, &example("year_zero", ""));
    has_at_most(15, &example("volley", "SHOTS=40"));
}

#[test]
fn what_only_narration_reads_is_not_held() {
    let text = "
        rounds, log = 0, []
        while roll('d6') != 6:
            rounds += 1
            log.append(rounds)
            if rounds % 2 == 0:
                say(f'Round {rounds}, after {log}')
        return 1
    ";
    assert_eq!(has_at_most(2, &compile(text)), 1.0);
}

#[test]
fn dice_rolled_in_comprehensions_are_one_die() {
    let text = "
        a, d = 30, 30
        while a > 0 and d > 0:
            red = sorted([roll('d6') for _ in range(min(a, 3))], reverse=True)
            white = sorted([roll('d6') for _ in range(min(d, 2))], reverse=True)
            for i in range(min(len(red), len(white))):
                if red[i] > white[i]:
                    d -= 1
                else:
                    a -= 1
        return d == 0
    ";
    assert!((has_at_most(500, &compile(text)) - 0.6761136326317075).abs() < 1e-12);
}

#[test]
fn a_large_pool_is_listed_only_as_far_as_it_is_read() {
    for (text, mean) in [
        ("return sum(die >= 8 for die in pool(100, 'd10'))", "30"),
        (
            "rolls = [roll('d20') for _ in range(40)]\nreturn rolls.count(20) - rolls.count(1)",
            "0",
        ),
        ("return sum(pool(40, 'd20'))", "420"),
        ("return max(pool(30, 'd20')) * 0", "0"),
        (
            "deck = list(range(52))\nreturn len([card for card in draw(deck, 13) if card < 4])",
            "1",
        ),
    ] {
        assert_eq!(
            solve_exact(&compile(text)).unwrap().value().to_string(),
            mean,
            "{text}"
        );
    }
}

#[test]
fn a_list_whose_order_is_not_read_is_kept_sorted() {
    let text = "
        hand = []
        while len(hand) < 6 and choose('more', 'stop') == 'more':
            hand.append(roll('d6'))
        return len(set(hand)) * 2 - len(hand)
    ";
    has_at_most(480, &compile(text));
}

#[test]
fn a_total_that_is_only_returned_is_carried() {
    let file = example("threes", "");
    let (held, carried) = (
        solve_exact(&file).unwrap(),
        solve_exact(&file.for_means().unwrap()).unwrap(),
    );
    assert_eq!(held.value(), carried.value());
    assert!((carried.value().to_f64() - 6.253978525).abs() < 1e-8);
    assert!(carried.states() <= 470 && held.states() > 2_000);
    assert!(example("farkle", "").for_means().is_none());
}

#[test]
fn a_loop_of_rolls_with_no_end_is_cut_off_and_one_that_recurs_is_exact() {
    let ends = Solver::new(&example("savage_worlds", ""))
        .ends::<f64>()
        .unwrap();
    assert!(0.0 < ends.tail && ends.tail < 1e-12 && ends.outcomes.len() < 60);

    let text = "
        def fair():
            while True:
                die = roll('d4')
                if die > 1:
                    return die
        return fair() + fair()
    ";
    let chances: Vec<String> = results::<Fraction>(&compile(text))
        .values()
        .map(ToString::to_string)
        .collect();
    assert_eq!(chances, ["1/9", "2/9", "1/3", "2/9", "1/9"]);
}

#[test]
fn a_list_that_is_read_only_for_narration_is_not_held() {
    for narration in [
        "hits = sum(die >= 4 for die in log)\nsay(hits)",
        "for die in log:\n  say(die)",
        "best = [die * 2 for die in sorted(log)[-2:] if die > 1]\nsay(best)",
        "seen = [len(log), sum(log), max(log, default=0), log.count(1), 2 in log]\nsay(seen)",
    ] {
        let text = format!(
            "log = []\nwhile choose('more', 'stop') == 'more':\n  log.append(roll('d6'))\n{narration}\nreturn 1"
        );
        assert_eq!(has_at_most(3, &compile(&text)), 1.0, "{narration}");
    }
}

#[test]
fn what_is_added_to_a_list_keeps_its_place_however_little_is_read_of_it() {
    for (read, mean) in [
        ("max(net)", "6"),
        ("min(net)", "1"),
        ("sorted(net)[1]", "6"),
        ("net.count(6)", "1/2"),
        ("sum(net)", "7"),
    ] {
        let text = format!(
            "net = [choose(5, 5 + roll([0])), 0]\nfor _ in range(2):\n  net[roll('d2') - 1] += 1\nreturn {read}"
        );
        assert_eq!(
            solve_exact(&compile(&text)).unwrap().value().to_string(),
            mean,
            "{read}"
        );
    }
}

/// A loop's totals are held apart from its other values, unless they are too large or too many.
#[test]
fn totals_are_the_same_at_any_size() {
    for (start, step, others) in [
        (0, 1, 0),
        (-32_760, -3, 0),
        (5, 9_000, 1),
        (1_i64 << 40, 2, 0),
        (0, 1, 9),
    ] {
        let text = format!(
            "
            total, spare, streak = {start}, [0] * {others} + [0], 0
            for _ in range(6):
                die = roll('d3')
                total += die * {step}
                spare[-1] += die == 1
                streak = streak + 1 if die == 3 else 0
                if streak == 2:
                    break
            return (total, spare[-1])
            "
        );
        let mut expected = BTreeMap::<Value, Fraction>::new();
        for way in 0..729 {
            let dice = [1, 3, 9, 27, 81, 243].map(|place| way / place % 3 + 1);
            let pair = dice.windows(2).position(|pair| pair == [3, 3]);
            let dice = &dice[..pair.map_or(6, |first| first + 2)];
            let ones = dice.iter().filter(|&&die| die == 1).count() as i64;
            let result = [start + step * dice.iter().sum::<i64>(), ones].map(Value::Number);
            *expected.entry(Value::List(result.into())).or_default() +=
                Fraction::new(1, 729).unwrap();
        }
        assert_eq!(results::<Fraction>(&compile(&text)), expected, "{text}");
    }
}

#[test]
fn a_rare_condition_is_met_by_following_rolls_further() {
    let explodes = "def explode():\n  x = 0\n  while roll('d6') == 6:\n    x += 6\n  return x + 1\nextra = roll('d2')";
    for roll in [
        "x = roll('d6!')".to_owned(),
        format!("{explodes}\nx = explode() + extra"),
    ] {
        let file = compile(&format!("{roll}\ngiven(x > 420)\nreturn x > 426"));
        let mut files = std::iter::successors(Some(file), RulesFile::finer);
        let solution = files.find_map(|file| {
            solve(&file)
                .ok()
                .filter(|solution| solution.bound() < 1e-11)
        });
        assert!(
            (solution.unwrap().value() - 1.0 / 6.0).abs() < 1e-11,
            "{roll}"
        );
    }
    assert!(compile("return roll('d6!')").finer().is_none());
}

#[test]
fn a_walk_that_best_play_follows_without_end_is_refused_for_its_states_and_not_after_all_the_work()
{
    let walk = compile(
        "t = 0\nwhile choose('again', 'stop') == 'again':\n    t += 2 if roll('d6') == 6 else -1\nreturn t",
    );
    let mut limits = coldroll_odds::Limits::default();
    (limits.states, limits.work) = (10_000, 100_000_000);
    let error = Solver::new(&walk)
        .limits(limits)
        .solve::<f64>()
        .unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("the game has over 10000 states"),
        "{error}"
    );
}
