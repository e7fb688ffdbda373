//! Habits of people that are easy to misread.

use expect_test::expect;
use tables::{Book, ReadOptions};

use super::*;
use crate::links::roll;

#[test]
fn a_cell_past_the_last_column_costs_no_row() {
    let files = [
        "| | | | |\n|-|-|-|-|\n| 1 | punt | 4 | ketch |\n| 2 | skiff | 5 | barge | old |\n| 3 | raft | 6 | dory |",
        "d4,Boat,d4,Boat\n1,punt,3,ketch,old\n2,skiff,4,barge",
        "| d2 | Boat |\n|-|-|\n| 1 | punt | slow |\n| 2 | skiff | fast |",
    ];
    expect![[r#"
        a <1d6> 1 = punt; 2 = skiff; 3 = raft; 4 = ketch; 5 = barge; 6 = dory
          a:4: "old" is past the last column, and was left out
          a:3: a: no dice are named, so 1d6 was inferred
        a <1d4> 1 = punt; 2 = skiff; 3 = ketch | old; 4 = barge | 
        Boat <1d2> 1 = punt | slow; 2 = skiff | fast
    "#]]
    .assert_eq(&read_each("a", &files));
}

#[test]
fn stacked_tables_are_parted_and_a_repeated_header_is_not() {
    let files = [
        "| d2 | Habit |\n|-|-|\n| 1 | hums |\n| 2 | paces |\n| **d2** | **Fear** |\n| 1 | heights |\n| 2 | geese |",
        "| d2 | Habit |\n|-|-|\n| 1 | hums |\n| 2 | paces |\n| **Fear (d3)** | |\n| 1 | heights |\n| 2-3 | geese |",
        "<table><tr><th>d2<th>Habit<tr><td>1-2<td>hums<tr><th>2d6<th>Fear<tr><td>2-12<td>geese</table>",
        "| Weight | Habit |\n|-|-|\n| 3 | hums |\n| Weight | Fear |\n| 2 | geese |",
        "d2,Habit\n1,hums\n2,paces\nFears,\n1,heights\n2,geese",
        "| d4 | Habit |\n|-|-|\n| 1-2 | hums |\n| d4 | More habits |\n| 3-4 | paces |",
    ];
    expect![[r#"
        Habit <1d2> 1 = hums; 2 = paces
        Fear <1d2> 1 = heights; 2 = geese
        Habit <1d2> 1 = hums; 2 = paces
        Fear (d3) <1d3> 1 = heights; 2-3 = geese
        Habit <1d2> 1-2 = hums
        Fear <2d6> 2-12 = geese
        Habit <1d3> 1-3 = hums
        Fear <1d2> 1-2 = geese
        a <1d2> 1 = hums; 2 = paces
        Fears <1d2> 1 = heights; 2 = geese
          a:4: Fears: no dice are named, so 1d2 was inferred
        Habit <1d4> 1-2 = hums; 3-4 = paces
    "#]]
    .assert_eq(&read_each("a", &files));
}

#[test]
fn of_a_choice_of_dice_the_one_that_fits_is_taken() {
    let table = |top: &str| {
        format!("{top} | Trouble |\n|-|-|\n| 1-2 | ale |\n| 3-4 | boot |\n| 5-8 | jail |")
    };
    for top in [
        "| d4/d8",
        "| d4 or d8",
        "| 1d4, 1d8, 1d12",
        "## Roll d4 or d8\n| #",
    ] {
        assert_eq!(odds("a.md", &table(top)), ["1/4", "1/4", "1/2"], "{top}");
    }
}

#[test]
fn keys_may_give_one_edge_of_each_range() {
    for keys in [
        ["d100", "50", "90", "100"],
        ["d%", "50", "90", "00"],
        ["Roll", "50", "90", "100"],
        ["d100", "≤50", "≤90", "≤100"],
        ["d100", "1", "51", "91"],
        ["d100", "1+", "51+", "91+"],
        ["d10", "5", "9", "10"],
    ] {
        let [die, rat, wolf, dragon] = keys;
        let file = format!("{die},Beast\n{rat},rat\n{wolf},wolf\n{dragon},dragon");
        assert_eq!(odds("a.csv", &file), ["1/2", "2/5", "1/10"], "{file}");
    }
    let one_left_out = "d6,Beast\n1,a\n2,b\n3,c\n5,d\n6,e";
    assert_eq!(odds("a.csv", one_left_out), ["1/5"; 5]);
}

#[test]
fn chances_that_rise_to_all_are_running_totals() {
    for file in [
        "%,Beast\n60,rat\n90,wolf\n100,dragon",
        "Beast,Chance\nrat,60%\nwolf,90%\ndragon,100%",
        "Beast,Cumulative %\nrat,0.6\nwolf,0.9\ndragon,1",
        "Beast,%\nrat,60\nwolf,30\ndragon,10\n,100",
    ] {
        assert_eq!(odds("a.csv", file), ["3/5", "3/10", "1/10"], "{file}");
    }
    let counts = "Weight,Beast\n20,dragon\n80,wolf\n100,rat";
    assert_eq!(odds("a.csv", counts), ["1/10", "2/5", "1/2"]);
}

#[test]
fn what_a_sheet_leaves_unclear_is_read_with_a_note() {
    let files = [
        "d2,Find,Value\n1,sword,10\n2,nails,2.5\nTotal,,12.5",
        "d2,Find,Value\n1,sword,10\n2,nails,2.5\n,,12.5",
        "d2,Find\n1,sword\n2,Total",
        "Name\nAsh\nBirch",
        "\"Result\"\n\"Ash, old\"\nBirch",
        "Weight;Beast\n1.000;rat\n500;wolf",
        "Weight,Beast\n1.000,rat\n500,wolf",
        "Item,Cost,Weight\ndagger,2 gp,1\nplate,1500 gp,65",
        "d3,Beast\n1,rat\n2,\n3,",
    ];
    expect![[r#"
        a <1d2> 1 = sword | 10; 2 = nails | 2.5
          a.csv:4: a: this row was taken for a total
        a <1d2> 1 = sword | 10; 2 = nails | 2.5
          a.csv:4: a: this row was taken for a total
        a <1d2> 1 = sword; 2 = Total
        a <1d2> 1 = Ash; 2 = Birch
          a.csv:1: a: the first row was taken for a header
          a.csv:1: a: no dice are named, so 1d2 was inferred
        a <1d2> 1 = Ash, old; 2 = Birch
          a.csv:1: a: the first row was taken for a header
          a.csv:1: a: no dice are named, so 1d2 was inferred
        a <1d1500> 1-1000 = rat; 1001-1500 = wolf
          a.csv:2: a: the weight 1.000 was read as thousands
        a <1d1500> 1-1000 = rat; 1001-1500 = wolf
          a.csv:2: a: the weight 1.000 was read as thousands
        a <1d(66)> 1 = dagger | 2 gp; 2-66 = plate | 1500 gp
          a.csv:1: a: the weights were read as chances; if they are pounds, head them `Weight (lb)`
        a <1d3> 1 = rat; 2 = ; 3 = 
          a.csv:3: a: this row and 1 more have no result, and were left empty; for a merged cell, repeat its text in each row
    "#]].assert_eq(&read_each("a.csv", &files));
}

#[test]
fn with_no_header_the_first_row_is_a_result() {
    let mut options = ReadOptions::default();
    options.no_header = true;
    for file in ["Name\nRank", "Ada,smith\nBram,cook", "Ada,\nBram,cook"] {
        let mut book = Book::new();
        book.read_all(options, &[("a.csv", file.as_bytes())])
            .remove(0)
            .unwrap();
        assert_eq!(book.tables()[0].table.rows().len(), 2, "{file}");
    }
}

#[test]
fn a_star_between_numbers_multiplies() {
    let file = "| d3 | A |\n|-|-|\n| 1 | 2d6*10 gp and 1d4*100 sp |\n| 2 | *level*5 or (1+2)*3*, **2d6** |\n| 3 | 1~2 or 3~4, `2*3` |";
    expect![[r#"
        A <1d3> 1 = 2d6*10 gp and 1d4*100 sp; 2 = level*5 or (1+2)*3, 2d6; 3 = 1~2 or 3~4, 2*3
    "#]]
    .assert_eq(&read("a.md", file));
}

#[test]
fn a_dice_link_rolls_on_whatever_has_its_block_id() {
    for (link, block) in [
        (
            "[[a^gem]]",
            "| dice: 1d1 | Gem |\n|-|-|\n| 1 | opal |\n^gem",
        ),
        (
            "[[a#^gem]]\\|Gem",
            "| Colour | Gem |\n|-|-|\n| red | opal |\n\n^gem",
        ),
        ("[[#^gem]]", "- opal\n^gem"),
        ("[[^gem]]", "1. opal\n\n^gem"),
    ] {
        let file = format!("| dice: 1d1 | Find |\n|-|-|\n| 1 | `dice: {link}` |\n^top\n\n{block}");
        assert_eq!(roll(&book("a.md", &file), &[1, 1]).text, "opal", "{file}");
    }
}

#[test]
fn a_link_to_a_file_goes_by_its_folder_and_stays_in_that_file() {
    let mut book = book(
        "top.md",
        "| d1 | A | B |\n|-|-|-|\n| 1 | [[b/deck]] | [[a/deck#Ores]] |",
    );
    book.read("a/deck.md", "## Gems\n- opal").unwrap();
    book.read("b/deck.md", "## Ores\n- tin").unwrap();
    assert_eq!(roll(&book, &[1, 1]).text, "tin | a/deck#Ores");
}

#[test]
fn the_ends_of_ranges_may_have_columns_of_their_own() {
    for file in [
        "d6,,Beast\n1,2,rat\n3,5,wolf\n6,6,bear",
        "d6,,,Beast\n1,-,2,rat\n3,-,5,wolf\n6,,,bear",
        "<table><tr><th colspan=2>d6<th>Beast<tr><td>1<td>2<td>rat<tr><td>3<td>5<td>wolf<tr><td>6<td><td>bear</table>",
    ] {
        let table = read("a", file);
        assert!(
            table.ends_with(" <1d6> 1-2 = rat; 3-5 = wolf; 6 = bear\n"),
            "{table}"
        );
    }
    let counts = read("a", "d2,,Beast\n1,4,rats\n2,3,wolves");
    assert_eq!(counts, "a <1d2> 1 = 4 | rats; 2 = 3 | wolves\n");
}

#[test]
fn zeros_and_chat_commands_are_read_as_dice() {
    for (header, die) in [
        ("d00", "<1d100>"),
        ("Roll d00", "<1d100>"),
        ("Roll D000", "<1d1000>"),
    ] {
        assert!(
            read("a.csv", format!("{header},A\n1-2,a")).contains(die),
            "{header}"
        );
    }
    let foundry = r#"{"formula": "/roll 1d2", "results": [{"text": "[[/gmr 1d4 # rats]]", "range": [1, 2]}]}"#;
    assert_eq!(read("a", foundry), "a <1d2> 1-2 = [[1d4]]\n");
}
