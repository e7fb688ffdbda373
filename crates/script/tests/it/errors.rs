//! Every refusal gives its place and what to write.

use coldroll_odds::{Limits, Solver};
use coldroll_script::{RulesFile, Scenario, Setup};
use expect_test::expect_file;

use crate::compile;

fn refusal(text: &str) -> String {
    let mut limits = coldroll_script::Limits::default();
    (limits.steps, limits.items, limits.outcomes) = (10_000, 10_000, 10_000);
    let file = match RulesFile::compile_within(Setup::new("bad.roll", text), limits) {
        Ok(file) => file,
        Err(error) => return error.to_string(),
    };
    let mut limits = Limits::default();
    limits.states = 2_000;
    Solver::new(&file)
        .limits(limits)
        .solve::<f64>()
        .expect_err(text)
        .to_string()
}

#[test]
fn mistakes_are_explained() {
    let mistakes = include_str!("../data/mistakes.txt").split("\n\n");
    let explained: Vec<String> = mistakes.map(|text| refusal(text) + "\n").collect();
    expect_file!["../golden/mistakes.txt"].assert_eq(&explained.join("\n"));
}

#[test]
fn a_loop_may_change_its_list_on_the_way_out() {
    let file = compile(
        "xs = pool(2, 'd2')\nfor x in xs:\n  if x == 1:\n    xs.remove(x)\n    break\nreturn len(xs)",
    );
    assert_eq!(Solver::new(&file).solve::<f64>().unwrap().value(), 1.25);
}

#[test]
fn what_is_deep_or_long_is_refused() {
    let deep =
        |open: &str, close: &str| format!("return {}1{}", open.repeat(5_000), close.repeat(5_000));
    let chain = |body: &str| {
        (1..200).fold("def f0():\n  return roll('d2')\n".to_owned(), |text, n| {
            format!(
                "{text}def f{n}():\n  return {}\n",
                body.replace('#', &(n - 1).to_string())
            )
        })
    };
    let blocks: String = (0..500)
        .map(|depth| format!("{}if 1:\n", " ".repeat(depth)))
        .collect();
    for text in [
        deep("(", ")"),
        deep("[", "]"),
        deep("-", ""),
        deep("not ", ""),
        deep("1 + ", ""),
        deep("2 ** ", ""),
        deep("", "[0]"),
        deep("1 if 1 else ", ""),
        deep("f'{", "}'"),
        format!("return [1 {}]", "for x in [1] ".repeat(5_000)),
        blocks,
        chain("f#()") + "return f199()",
        chain("sum(max([x], key=lambda y: f#()) for x in [1])") + "return f199()",
        chain("f#() + f#()") + "return f30()",
        "x = []\nfor _ in range(9999):\n  x = [x]\nreturn x".into(),
        "x = [1]\nfor _ in range(99):\n  x = [x, x]\nreturn x".into(),
        "x = 'a'\nwhile True:\n  x += x\n  if x == 'b':\n    break".into(),
    ] {
        assert!(refusal(&text).starts_with("bad.roll:"));
    }
}

#[test]
fn a_fault_that_no_play_reaches_is_none() {
    let file = compile("die = roll('d6')\nif die == 7:\n  return [][0] + 1 // 0\nreturn 1");
    assert_eq!(coldroll_odds::solve(&file).unwrap().value(), 1.0);
}

#[test]
fn what_a_word_processor_did_is_named() {
    for (text, cause) in [
        ("x = 1\u{2028}If x > 0:\n  return 1", "bad.roll:2:4"),
        ("x = 1\nIf x > 0:\n  return 1", "write `if`, not `If`"),
        ("if 1 AND 2:\n  return 1", "write `and`, not `AND`"),
        ("return roll(\"d6”)", "a straight mark"),
        ("dam\u{ad}age = 1", "an invisible character follows `dam`"),
        ("# Only a title\n", "no rules"),
    ] {
        assert!(refusal(text).contains(cause), "{}", refusal(text));
    }
    assert_eq!(
        compile("hp = 1\nHp = 2\nreturn hp").warnings(),
        ["test.roll:2: `Hp` is never read; did you mean `hp`?"]
    );
    let pasted = compile("```\n# A\u{b}# duel\u{b}return 'a\u{a0}b' == 'a b'\n```");
    assert_eq!(pasted.about(), "A duel");
    assert_eq!(coldroll_odds::solve(&pasted).unwrap().value(), 1.0);
}

#[test]
fn what_does_nothing_is_warned_of() {
    let warnings = compile("def f():\n  'Unused.'\nroll('d6')").warnings();
    assert_eq!(
        warnings,
        [
            "test.roll:1: `f` is never called",
            "test.roll:3: this value is not used: give it a name, or `return` it"
        ]
    );
}

#[test]
fn a_bare_value_after_or_is_warned_of() {
    assert_eq!(
        compile("if roll('d6') == 5 or 6:\n  return 1").warnings(),
        ["test.roll:1: this is not compared with anything: write `x in (a, b)`"]
    );
}

#[test]
fn a_name_that_once_held_a_set_may_be_compared() {
    let file = compile("xs = set(pool(2, 'd2'))\nxs = len(xs)\nreturn xs >= 2");
    assert_eq!(Solver::new(&file).solve::<f64>().unwrap().value(), 0.5);
}

#[test]
fn a_list_that_is_compared_with_a_number_is_warned_of() {
    let warnings = compile("dice = pool(3, 'd6')\nreturn dice == 6").warnings();
    assert!(warnings[0].starts_with("test.roll:2: a list never equals a number"));
    let either = "def six(x):\n  return x == 6\nreturn six(pool(2, 'd6')) + six(roll('d6'))";
    assert!(compile(either).warnings().is_empty());
}

#[test]
fn a_word_that_can_never_turn_up_is_warned_of() {
    for test in [
        "choose('push', 'save') == 'Push'",
        "'Push' != choose(['push', 'save'])",
        "roll(['push', 'save']) in ('save', 'Push')",
        "pool(2, {'push': 2, 'save': 1}).count('Push')",
        "'Push' in [choose('push', 'save')]",
        "choose('push', 'save', thumb='save' if roll('d2') == 1 else 'Push')",
    ] {
        assert_eq!(
            compile(&format!("return {test}")).warnings(),
            [r#"test.roll:1: "Push" can never turn up here; did you mean "push"?"#],
            "{test}"
        );
    }
    for text in [
        "return f'{roll(\"d2\")} hits' == '2 hits'",
        "def is_hit(face):\n  return face == 'hit'\nreturn is_hit(roll(['a', 'b'])) + is_hit(roll(['hit', 'b']))",
        "kind, _ = roll([('hit', 1), ('miss', 0)])\nreturn kind == 'hit'",
    ] {
        assert_eq!(compile(text).warnings(), [""; 0], "{text}");
    }
}
