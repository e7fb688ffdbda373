//! The reading of typed commands that every game shares.

use coldroll_game::{
    Lang, NotUnderstood,
    authoring::{Commands, wrapped},
    say,
};

use crate::CATALOGUE;

static COMMANDS: Commands = Commands::new(&CATALOGUE, "command-");

fn read(text: &str) -> String {
    let read = COMMANDS.read(text.split_whitespace(), |words| match words.verb() {
        "restock" => Ok(format!("restock {}", words.number::<u8>("a count")?)),
        verb => Ok(verb.to_owned()),
    });
    read.unwrap_or_else(|error: NotUnderstood| error.to_string())
}

#[test]
fn a_verb_may_be_cut_short_or_spelt_loosely() {
    for (typed, meant) in [
        ("JACK-OUT", "jack out"),
        ("jack o", "jack out"),
        ("jack", "jack in"),
        ("rest", "rest"),
        ("resto 2", "restock 2"),
        ("ref 2", "restock 2"),
        ("new deck", "new-deck"),
        ("n", "new-deck"),
        ("ПОДКЛ", "jack in"),
        ("новая дека", "new-deck"),
        ("зарядить 2", "restock 2"),
    ] {
        assert_eq!(read(typed), meant);
    }
}

#[test]
fn a_mistake_is_named() {
    let typed = [
        "",
        "res",
        "rset",
        "jakc out",
        "deck",
        "rest now",
        "restock",
        "restock 300",
    ];
    expect_test::expect![[r#"
        type a command
        `res` could be `rest` or `restock`
        there is no command `rset`; did you mean `rest`?
        there is no command `jakc out`; did you mean `jack out`?
        there is no command `deck`; did you mean `new-deck`?
        `now` is one word too many; the form is `rest`
        `restock` needs a count; the form is `restock COUNT`
        `300` will not do as a count"#]]
    .assert_eq(&typed.map(read).join("\n"));
}

#[test]
fn commands_and_their_mistakes_are_written_in_the_readers_language() {
    let spelt = COMMANDS.spell(Lang::Ru, "restock {} with {}", &[&2, &"rest"]);
    assert_eq!(spelt, "пополнить 2 с rest");
    assert!(COMMANDS.is("СО", "with"));
    let error = COMMANDS.read(["restock"], |words| words.number::<u8>("a count"));
    assert_eq!(
        error.unwrap_err().in_words(&CATALOGUE, Lang::Ru),
        "в команде `пополнить` укажите величину; образец: `пополнить ЧИСЛО`"
    );
}

#[test]
fn a_sentence_agrees_with_its_number_and_falls_back_to_english() {
    let said = [1, 3, 11, 21].map(|count| say!(Lang::Ru, "shots", count));
    assert_eq!(
        said,
        ["1 выстрел", "3 выстрела", "11 выстрелов", "21 выстрел"]
    );
    assert_eq!(say!(Lang::En, "shots", count = "007"), "007 shots");
    assert_eq!(say!(Lang::Ru, "only-english"), "left in English");
}

#[test]
fn a_stored_label_is_translated_part_by_part() {
    let name = |english: &str| CATALOGUE.term(english, Lang::Ru).into();
    let phrase = |english| CATALOGUE.phrase(english, Lang::Ru, &name);
    assert_eq!(
        phrase("Luck, to dodge guard"),
        "Luck, уклонение от охранника"
    );
    assert_eq!(phrase("anything else"), "anything else");
}

#[test]
fn a_long_list_wraps_under_its_first_item() {
    let x = "x".repeat(30);
    let lines = format!("on: {x}, {x},\n    {x}");
    assert_eq!(wrapped("on: ", vec![x; 3], ", "), Some(lines));
    assert_eq!(wrapped("on: ", [], ", "), None);
}
