//! What the language means, where the random programs do not go. The values are Python's.

use coldroll_odds::{Detail, Fraction, Solver, solve_exact};
use coldroll_script::{RulesFile, Scenario, Setup, Solvable, Value, game::Game};

use crate::{compile, results};

/// The results of a file, as `result: chance`.
fn odds(text: &str) -> String {
    let results = results::<Fraction>(&compile(text)).into_iter();
    results
        .map(|(value, chance)| format!("{value}: {chance}"))
        .collect::<Vec<_>>()
        .join("; ")
}

#[test]
fn expressions_have_their_values_as_constants_and_in_play() {
    let table = r#"
        [-7 // TWO, -7 % TWO, 7 // -TWO, 7 % -TWO, -TWO ** 2, TWO ** 3 ** 2] => [-4, 1, -4, -1, -4, 512]
        [TWO ** 62 + (TWO ** 62 - 1), -TWO ** 62 * 2, 70000 * TWO] => [9223372036854775807, -9223372036854775808, 140000]
        [1 < TWO < 3, 3 > TWO > 2, TWO not in [1], TWO or 5, 0 and TWO, True + TWO] => [1, 0, 1, 2, 0, 3]
        [list(range(9))[TWO::3], [1, 2, 3][::-TWO], [1, 2, 3][-TWO:9], "dice"[TWO:]] => [[2, 5, 8], [3, 1], [2, 3], 'ce']
        [list(range(5, -1, -TWO)), [0] * TWO, TWO * "ab", (TWO,), ()] => [[5, 3, 1], [0, 0], 'abab', [2], []]
        list(zip("ab", enumerate([7, 8, 9], TWO))) => [['a', [2, 7]], ['b', [3, 8]]]
        [sorted(["b", "B", "é", "a"] * (TWO - 1)), sorted([[2], [1, TWO], [1]])] => [['B', 'a', 'b', 'é'], [[1], [1, 2], [2]]]
        [max([[1, 1], [TWO]], key=len), min(3, -TWO, key=abs), max([], default=TWO)] => [[1, 1], -2, 2]
        [subsets([TWO, 1, 1]), subsets([1, 2, 3], TWO)] => [[[], [1], [1, 1], [1, 1, 2], [1, 2], [2]], [[1, 2], [1, 3], [2, 3]]]
        [{1: "a", TWO: "b", 1: "c"}.items(), [k for k in {"x": TWO}], "x" in {"x": TWO}] => [[[1, 'c'], [2, 'b']], ['x'], 1]
        [f"{TWO:+} {{{TWO > 1}}} {[TWO, 'a']}" " more", int("-3") * TWO, "ic" in "dice"] => ["+2 {True} [2, 'a'] more", -6, 1]
        [[x * y for x in range(3) if x for y in (1, TWO)], sum([[1], [TWO]], []), [5, TWO].index(2)] => [[1, 2, 2, 4], [1, 2], 1]
    "#;
    for (expr, expected) in table
        .lines()
        .filter_map(|line| line.trim().split_once(" => "))
    {
        for two in ["2", "roll([2])"] {
            assert_eq!(
                odds(&format!("TWO = {two}\nreturn {expr}")),
                format!("{expected}: 1"),
                "{expr}"
            );
        }
    }
}

#[test]
fn lists_are_values() {
    let text = "
        def without_lowest(dice):
            dice.remove(min(dice))
            return dice
        grid = [[0, 0]] * 2
        spare = grid
        grid[1][0] += 5; grid[0].append(grid[1].pop()); grid[0][1] = 3
        dice = [3, 1, 2]
        best = without_lowest(dice)
        dice.extend(best); dice.sort(reverse=True)
        a = b = len(dice) + 1
        a, (b, c) = b, (a + 1, 0)
        return grid, spare, dice, best, a, b
    ";
    assert_eq!(
        odds(text),
        "[[[0, 3, 0], [5]], [[0, 0], [0, 0]], [3, 3, 2, 2, 1], [3, 2], 6, 7]: 1"
    );
}

#[test]
fn dice_are_notation_lists_or_tables() {
    assert_eq!(
        odds("n = roll('d2')\nroll = roll('(@n)d1 + @n')\nreturn roll"),
        "2: 1/2; 4: 1/2"
    );
    assert_eq!(
        odds("return pool(2, {'hit': 1, 'miss': 2, 'never': 0})"),
        "['hit', 'hit']: 1/9; ['hit', 'miss']: 4/9; ['miss', 'miss']: 4/9"
    );
    assert_eq!(
        odds("return faces((1, 'd2'), (1, [3]))"),
        "[[3, 0, 1], [2, 0, 0], [1, 1, 0]]: 1/2; [[3, 0, 1], [2, 1, 0], [1, 0, 0]]: 1/2"
    );
    assert_eq!(
        odds("deck = ['b', 'a', 'a']\nreturn draw(deck, 2), deck"),
        "[['a', 'a'], ['b']]: 1/3; [['a', 'b'], ['a']]: 2/3"
    );
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let clean = "# Даже так\nif roll(\"d4\") - 1 >= 2:\n    return 'high'\n\nreturn \"low\"\n";
    for text in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace('\n', "\u{b}"),
        clean.replace('\n', "\u{2028}"),
        format!("```python\n{clean}```\n"),
        format!("```{}```", clean.trim_end()),
        clean.replace("if ", "\u{200e}if ").replace('-', "—"),
        clean.replace(" >= ", " \\ \n >= "),
        clean.replace("    ", "\t").trim_end().into(),
        clean.replace(' ', "\u{a0}").replace('-', "–"),
        clean
            .replace("(\"", "(“")
            .replace("\")", "”)")
            .replace("'h", "‘h")
            .replace("h'", "h’"),
    ] {
        assert_eq!(odds(&text), "high: 1/2; low: 1/2", "{text:?}");
    }
}

#[test]
fn given_conditions_tallies_too() {
    let file =
        compile("tally('dice')\nif roll('d2') == 2:\n  tally('dice')\n  given(roll('d2') == 2)");
    let outcomes = Solver::new(&file)
        .outcomes::<Fraction>(Detail::Means)
        .unwrap();
    assert_eq!(
        outcomes.measure("dice").unwrap().mean.value.to_string(),
        "4/3"
    );
}

#[test]
fn play_that_never_ends_has_the_result_0() {
    let file = compile("if roll('d3') == 1:\n  while True:\n    roll('d6')\nreturn 6");
    assert_eq!(solve_exact(&file).unwrap().value().to_string(), "4");
    let file = compile("while choose('wait', 'go') == 'wait':\n  pass\nreturn roll([0, 0])");
    assert_eq!(Solver::new(&file).ends::<f64>().unwrap().endless, 0.0);
}

#[test]
fn endings_and_the_objective_come_from_the_text() {
    for (text, endings, goal) in [
        (
            "def f():\n  end('early')\nif roll('d2') == 1:\n  f()\nreturn 'late'",
            "late early",
            "chance of \"late\"",
        ),
        (
            "return {1: 'a', 2: 'b'}[roll('d2')]",
            "a b",
            "chance of \"a\"",
        ),
        (
            "return roll({'hit': 1, 'miss': 2})",
            "hit miss",
            "chance of \"hit\"",
        ),
        (
            "maximise('2 hits')\nreturn f'{roll(\"d3\")} hits'",
            "2 hits other",
            "chance of \"2 hits\"",
        ),
        (
            "return 'miss' if roll('d2') == 1 else 3",
            "miss finished",
            "expected result",
        ),
        ("tally('x')", "finished", "chance of \"finished\""),
    ] {
        let file = compile(text);
        let names: Vec<&str> = file
            .endings()
            .into_iter()
            .map(|ending| file.ending_name(ending))
            .collect();
        assert_eq!(
            (&*names.join(" "), &*file.objective().goal().describe(&file)),
            (endings, goal)
        );
    }
}

#[test]
fn a_choice_with_no_thumb_is_played_best() {
    let file = compile("return choose(1, 2, thumb=1) + choose(10, 20)");
    let value = Solver::new(&file)
        .policy(&file.tactics()[0])
        .solve::<f64>()
        .unwrap()
        .value();
    assert_eq!(value, 21.0);
}

#[test]
fn a_setting_keeps_its_type() {
    let text = "N = 2  # how many\nM = N * 2\nON, DIE = False, 'd6'\nXS = [1]\nHP = 3\nHP -= 1\nreturn M, ON, DIE, XS";
    let setup = Setup::new("test.roll", text)
        .set("N", 5)
        .set("ON", "True")
        .set("DIE", 8)
        .set("XS", "('a', -1)");
    let file = RulesFile::new(setup).unwrap();
    let settings: Vec<String> = file
        .settings()
        .iter()
        .map(|s| format!("{}={} {}", s.name, s.value, s.about))
        .collect();
    assert_eq!(
        settings,
        [
            "N=5 how many",
            "M=10 ",
            "ON=True ",
            "DIE=8 ",
            "XS=['a', -1] "
        ]
    );
    assert_eq!(file.settings()[3].value, Value::Word("8".into()));

    let refusal = |name, value: &str| {
        RulesFile::compile(Setup::new("t", text).set(name, value))
            .unwrap_err()
            .message
    };
    assert_eq!(
        refusal("N", "many"),
        "`N` is a whole number, so it cannot be set to \"many\""
    );
    assert_eq!(refusal("HP", "1"), "the file has no setting `HP`");
}

#[test]
fn only_words_that_can_be_returned_are_endings() {
    use coldroll_script::{Game, Solvable};

    for (result, expected) in [
        ("'ab'[roll('d2') - 1]", "a b"),
        ("roll(['ab', 'cd'])[0]", ""),
        ("roll(['ab', 'cd']) * 2", ""),
        ("roll(['ab', 'cd'])[1:]", ""),
        ("roll([('a', ['b']), ('c', ['d'])])[0]", "a c"),
        ("choose_some(['a', 'b'], least=1)[0][0]", "a b"),
        ("max(zip(pool(1, ['a']), ['b']))[roll('d2') - 1]", "a b"),
    ] {
        let file = compile(&format!("return {result}"));
        let names = file
            .endings()
            .into_iter()
            .map(|ending| file.ending_name(ending));
        let is_word = |name: &&str| !["other", "finished"].contains(name);
        let words: Vec<&str> = names.filter(is_word).collect();
        assert_eq!(words.join(" "), expected, "{result}");
    }
}
