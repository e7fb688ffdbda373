//! Text tables: inline dice, links, and the odds through them.

use expect_test::expect;
use proptest::prelude::*;
use tables::{
    Book, Draws, Entry, Limits, Link, Part, Query, Rolled, Table, Text, TextTable,
    dice::{Scripted, Seeded},
};

use crate::model::{seeded, texts};

/// Tables whose rows are equally likely.
fn book(tables: &[(&str, &[&str])]) -> Book {
    tables
        .iter()
        .map(|&(name, rows)| even(name, rows))
        .collect()
}

fn even(name: &str, rows: &[&str]) -> TextTable {
    TextTable::new(
        name,
        Table::weighted(rows.iter().map(|&row| (1, Entry::new([row])))).unwrap(),
    )
}

/// A roll on the first table, which must use exactly these faces.
pub fn roll(book: &Book, faces: &[u32]) -> Rolled {
    let mut dice = Scripted::new(faces.iter().copied());
    let rolled = book
        .roll(&Query::new(0), &mut Draws::new(), &mut dice)
        .unwrap();
    assert_eq!(dice.remaining(), [0; 0]);
    rolled
}

fn finals(book: &Book) -> Result<Vec<String>, String> {
    let odds = book
        .final_odds(&Query::new(0), &Draws::new())
        .map_err(|fault| fault.to_string())?;
    let text = |table: usize, row: usize| book.tables()[table].table.rows()[row].value.as_written();
    Ok(odds
        .iter()
        .map(|item| format!("{} {}", text(item.table, item.row), item.odds))
        .collect())
}

#[test]
fn a_result_keeps_its_inline_dice_and_the_path_to_it() {
    let book = book(&[
        ("Chest", &["[[2d6]] coins, [[Gems]] and [[gems]]"]),
        ("Gems", &["opal", "jet"]),
    ]);
    let rolled = roll(&book, &[1, 3, 4, 2, 1]);
    assert_eq!(rolled.text, "7 coins, jet and opal");
    assert_eq!(rolled.rows[0].cells, ["[[2d6]] coins, Gems and gems"]);
    assert_eq!(rolled.inline[0].total, 7);
    assert_eq!(
        texts(rolled.nested.iter().map(|nested| nested.total)),
        ["2", "1"]
    );
}

#[test]
fn rolling_twice_follows_its_rule_for_duplicates() {
    let twice = |rule: &str, faces| {
        let row = format!("Twice [[then]] [[this; times=2; duplicates={rule}]]");
        roll(&book(&[("Woe", &["fire", "flood", &row])]), faces).text
    };
    assert_eq!(twice("keep", &[3, 1, 1]), "Twice → fire; fire");
    assert_eq!(twice("reroll", &[3, 3, 1, 1, 2]), "Twice → fire; flood");
    assert_eq!(
        twice("make-it-worse", &[3, 1, 1]),
        "Twice → fire; fire (again: make it worse)"
    );
}

#[test]
fn a_missing_link_gives_its_label_and_a_warning() {
    let rolled = roll(&book(&[("Chest", &["a [[g1|gem]]"])]), &[1]);
    assert_eq!(rolled.text, "a gem");
    assert_eq!(rolled.warnings, ["the table \"gem\" is missing"]);
}

#[test]
fn a_spelling_that_version_1_lacks_is_dice_only_where_no_table_has_the_name() {
    let cell = r"[[2k6]] [[K9]] [[K9 Units]] [[Roll20: 100 names]] [[\K4]]";
    let book = book(&[
        ("Chest", &[cell]),
        ("K9", &["dog"]),
        ("K9 Units (d1)", &["pack"]),
        ("Roll20: 100 names", &["Ada"]),
    ]);
    assert_eq!(roll(&book, &[1, 3, 4, 1, 1, 1]).text, "7 dog pack Ada K4");
    assert_eq!(
        texts(book.check(&Limits::default())),
        ["Chest: the table \"K4\" is missing"]
    );
    assert_eq!(Text::from(cell).to_string(), cell);
}

#[test]
fn broken_dice_that_name_their_dialect_are_reported_as_dice() {
    let book = book(&[
        ("Chest", &["[[foundry: 1d6+ # Gems]]"]),
        ("Gems", &["opal"]),
    ]);
    let problems = texts(book.check(&Limits::default()));
    for said in [problems, roll(&book, &[1]).warnings] {
        assert!(
            said[0].contains("as dice it cannot be read: expected"),
            "{said:?}"
        );
    }
}

#[test]
fn brackets_that_are_both_dice_and_a_name_get_a_warning() {
    let rows = ["[[T1]]", r"[[\T1]]", "[[d6]]"];
    let book = book(&[("Chest", &rows), ("T1", &["gold"]), ("d6", &["a"])]);
    assert_eq!(
        texts(book.check(&Limits::default())),
        [r"Chest: [[T1]] is rolled as dice; for that table, write [[\T1]]"]
    );
    assert_eq!(roll(&book, &[2, 1]).text, "gold");
}

#[test]
fn a_runaway_stops_at_a_limit_and_leaves_the_draws_alone() {
    for (row, limit) in [
        ("[[this]]", "255 nested links"),
        ("[[Leaf; times=4000000000]]", "10000 rolls"),
    ] {
        let book = book(&[
            ("Loop", &["[[Inner]]"]),
            ("Inner", &[row]),
            ("Leaf", &["a"]),
        ]);
        let (mut query, mut draws) = (Query::new(0), Draws::new());
        (query.no_repeats, query.limits.depth) = (true, u8::MAX);
        let error = book
            .roll(&query, &mut draws, &mut Seeded::new(1))
            .unwrap_err();
        assert!(error.to_string().contains(limit), "{error}");
        assert!(draws.get("Loop").is_empty());
    }
}

#[test]
fn a_deck_keeps_its_state_apart_from_the_book() {
    let mut deck = even("Deck", &["sun", "moon"]);
    deck.replacement = false;
    let book = Book::from_iter([even("Draw", &["[[Deck|a card]]"]), deck]);
    let (mut draws, mut dice) = (Draws::new(), Scripted::new([1, 1, 1, 1, 2, 1]));
    let cards = [(); 3].map(|()| book.roll(&Query::new(0), &mut draws, &mut dice).unwrap());
    assert_eq!(
        texts(cards.iter().map(|card| &card.text)),
        ["sun", "moon", "a card"]
    );
    assert_eq!(cards[2].warnings, ["the table \"Deck\" has no rows left"]);
    assert_eq!(roll(&book, &[1, 1]).text, "sun");
}

#[test]
fn odds_pass_through_links_and_loops() {
    let nested = book(&[
        ("Chest", &["dust", "[[Gems]]"]),
        ("Gems", &["opal", "jet", "[[Chest]]"]),
    ]);
    assert_eq!(
        finals(&nested).unwrap(),
        ["dust 3/5", "opal 1/5", "jet 1/5"]
    );
    let twice = book(&[(
        "Woe",
        &["a", "b", "c", "[[this; times=2; duplicates=reroll]]"],
    )]);
    assert_eq!(finals(&twice).unwrap(), ["a 5/12", "b 5/12", "c 5/12"]);
    let endless = book(&[("Hydra", &["head", "[[this; times=2]]"])]);
    assert_eq!(
        finals(&endless).unwrap_err(),
        "the links of \"Hydra\" loop without end"
    );
}

#[test]
fn odds_are_refused_where_one_draw_would_change_another() {
    let mut deck = even("Deck", &["sun", "moon", "star"]);
    deck.replacement = false;
    let with = |row| finals(&Book::from_iter([even("Spread", &[row]), deck.clone()]));
    assert_eq!(
        with("[[Deck; times=2]]").unwrap(),
        ["sun 2/3", "moon 2/3", "star 2/3"]
    );
    assert!(
        with("[[Deck]] [[Deck]]")
            .unwrap_err()
            .contains("more than once")
    );
}

#[test]
fn a_deck_is_followed_back_through_the_tables_above_it() {
    let mut deck = even("Deck", &["sun", "moon"]);
    deck.replacement = false;
    let with = |rows: &[&str]| {
        let (left, right) = (
            even("Left", &["[[Deck]]"]),
            even("Right", &["[[Deck]]", "[[Left]]"]),
        );
        finals(&Book::from_iter([
            even("Top", rows),
            left,
            right,
            deck.clone(),
        ]))
    };
    assert_eq!(
        with(&["[[Left]]", "[[Right]]"]).unwrap(),
        ["sun 1/2", "moon 1/2"]
    );
    for row in [
        "[[Left]] [[Right]]",
        "[[Right; times=2]]",
        "[[Deck]] [[Top]]",
    ] {
        assert!(
            with(&[row, "none"]).unwrap_err().contains("more than once"),
            "{row}"
        );
    }
}

#[test]
fn thousands_of_decks_are_within_reach() {
    let links: Vec<String> = (0..5_000).map(|n| format!("[[Deck {n}]]")).collect();
    let mut book = book(&[("Top", &links.iter().map(String::as_str).collect::<Vec<_>>())]);
    for n in 0..links.len() {
        let mut deck = even(&format!("Deck {n}"), &["card"]);
        deck.replacement = false;
        book.push(deck);
    }
    assert_eq!(finals(&book).unwrap(), vec!["card 1/5000"; 5_000]);
}

#[test]
fn checking_finds_missing_links_and_endless_loops_together() {
    let book = book(&[
        ("Ping", &["[[Pong]]"]),
        ("Pong", &["[[Ping]]"]),
        ("Ends", &["a", "[[this]]"]),
        (
            "Lost",
            &["[[Nowhere]]", "[[Ends; column=7]]", "[[Ends; tims=2]]"],
        ),
    ]);
    expect![[r#"
        Ping: its links loop without end
        Lost: the table "Nowhere" is missing
        Lost: the table "Ends" has no column "7"
        Lost: the table "Ends; tims=2" is missing"#]]
    .assert_eq(&texts(book.check(&Limits::default())).join("\n"));
}

pub fn text() -> impl Strategy<Value = Text> {
    let words = r"[a-c1 \[\]\\|;*_<>&`=@'#(){}-]{1,6}";
    let part = prop_oneof![
        4 => words.prop_map(Part::Words),
        1 => Just(Part::Dice(Box::new("2d6*10".parse().unwrap()))),
        1 => (r"[a-d6|;\[\]\\]{1,4}", 1..3_u32).prop_map(|(name, times)| {
            let mut link = Link::to(name);
            link.times = times;
            link.into()
        }),
    ];
    prop::collection::vec(part, 0..4).prop_map(Text::from_iter)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn markup_reads_back_as_it_prints(text in text()) {
        prop_assert_eq!(Text::from(text.to_string().as_str()), text);
    }
}

#[test]
fn final_odds_are_what_rolling_gives() {
    let twice = "[[this; times=2; duplicates=reroll]]";
    let book = book(&[
        ("A", &["a", "x", "y", "[[B]] [[B]]", twice, twice]),
        ("B", &["b", "c", "d", "e", "f", "g", "h", "[[A]]"]),
    ]);
    fn count(rolled: &Rolled) -> u32 {
        u32::from(rolled.rows[0].cells == ["a"]) + rolled.nested.iter().map(count).sum::<u32>()
    }
    let mut dice = Seeded::new(7);
    let rolls = (0..3000).map(|_| {
        count(
            &book
                .roll(&Query::new(0), &mut Draws::new(), &mut dice)
                .unwrap(),
        )
    });
    let mean = f64::from(rolls.sum::<u32>()) / 3000.0;
    let exact = book.final_odds(&Query::new(0), &Draws::new()).unwrap()[0]
        .odds
        .to_f64();
    assert!((mean / exact - 1.0).abs() < 0.1, "{mean} against {exact}");
}

/// A long table whose first row has nearly all the weight, and then rows of weight 1 and 3 in turn.
fn top_heavy() -> Book {
    let weights = [1_000_000_000].into_iter().chain([1, 3].repeat(1000));
    let rows = weights.map(|weight| (weight, Entry::new([weight.to_string().as_str()])));
    Book::from_iter([TextTable::new("Deck", Table::weighted(rows).unwrap())])
}

#[test]
fn a_long_table_is_drawn_whole_and_by_its_weights() {
    let (book, mut query) = (top_heavy(), Query::new(0));
    query.no_repeats = true;
    let (mut draws, mut dice) = (Draws::new(), Seeded::new(1));
    let all: Vec<Rolled> = book
        .rolls(&query, &mut draws, &mut dice)
        .map_while(Result::ok)
        .collect();
    assert_eq!((all.len(), draws.get("Deck").rows().len()), (2001, 2001));
    // About three in four of the first 200: 148, with a standard deviation of 6.
    let heavy = all[1..=200]
        .iter()
        .filter(|rolled| rolled.text == "3")
        .count();
    assert!((128..=168).contains(&heavy), "{heavy}");

    let (mut draws, mut dice) = (Draws::new(), Seeded::new(1));
    for rolled in &all[..50] {
        assert_eq!(&book.roll(&query, &mut draws, &mut dice).unwrap(), rolled);
    }
}
