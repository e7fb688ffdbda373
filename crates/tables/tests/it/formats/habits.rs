//! Habits of people and of other programs that are easy to misread.

use expect_test::expect;
use tables::{Book, Format, Query, ReadOptions};

use super::*;
use crate::{links::roll, model::texts};

fn odds(name: &str, content: &str) -> Vec<String> {
    let book = book(name, content);
    let odds = book.odds(&Query::new(0), &book.draws()).unwrap();
    texts(odds.iter().map(|row| &row.odds))
}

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
fn a_format_that_is_not_read_is_named() {
    for (file, what) in [
        ("name: Moods\nrows:\n  - calm\n  - tense", "YAML"),
        (
            "- text: calm\n  weight: 3\n- text: tense\n  weight: 1",
            "YAML",
        ),
        ("moods: [calm, tense]\ngems: [opal, jet]", "YAML"),
        (
            "datasworn_version: 0.1.0\nrows:\n  - roll: { min: 1, max: 70 }\n    text: calm",
            "Datasworn's YAML",
        ),
        (
            "name: Moods\nformula: 1d2\nresults:\n  - text: calm",
            "Foundry's YAML",
        ),
        (
            "output\n  a [mood] rat\n\nmood\n  calm^3\n  tense",
            "Perchance",
        ),
        ("Table: Vermin\n3:Rats\nBats", "Inspiration Pad"),
        (":Start\n1,Rats\n2,Bats", "TableSmith"),
        (
            "==  ====\nd2  Mood\n==  ====\n1   calm\n2   wary\n==  ====",
            "reStructuredText",
        ),
        (
            ".. list-table:: Moods\n\n   * - 1\n     - calm",
            "reStructuredText",
        ),
        ("|===\n|d2 |Mood\n\n|1\n|calm\n|===", "AsciiDoc"),
        (
            "{| class=\"wikitable\"\n! d2 !! Mood\n|-\n| 1 || calm\n|}",
            "MediaWiki",
        ),
        (
            "\\begin{tabular}{ll}\n1 & calm \\\\\n\\end{tabular}",
            "LaTeX",
        ),
        (
            "[table]\n[tr][td]1[/td][td]calm[/td][/tr]\n[/table]",
            "BBCode",
        ),
        ("{\\rtf1\\ansi calm\\par}", "RTF"),
        (
            "<?xml version=\"1.0\"?>\n<root><row>calm</row></root>",
            "XML",
        ),
        ("[moods]\ncalm = 3\ntense = 1", "TOML or INI"),
        ("%PDF-1.7", "PDF"),
    ] {
        let refusal = read("a.txt", file);
        assert!(
            refusal.starts_with("error") && refusal.contains(what),
            "{file}\n{refusal}"
        );
    }
}

#[test]
fn lists_that_only_resemble_those_formats_are_read() {
    let files = [
        "Loot:\n- Sword: sharp\n- Axe: heavy",
        "---\ntags:\n  - loot\n---\nsword\naxe",
        "Loot\n  sword\n  axe",
        "Table: Loot\nsword\naxe\n\nTable: Gems\nopal",
    ];
    expect![[r#"
        Loot <1d2> 1 = Sword: sharp; 2 = Axe: heavy
          a.txt:2: Loot: no dice are named, so 1d2 was inferred
        a <1d2> 1 = sword; 2 = axe
          a.txt:5: a: no dice are named, so 1d2 was inferred
        Loot <1d2> 1 = sword; 2 = axe
          a.txt:2: Loot: no dice are named, so 1d2 was inferred
        Loot <1d2> 1 = sword; 2 = axe
        Gems <1d1> 1 = opal
          a.txt:2: Loot: no dice are named, so 1d2 was inferred
          a.txt:6: Gems: no dice are named, so 1d1 was inferred
    "#]]
    .assert_eq(&read_each("a.txt", &files));
}

#[test]
fn an_unpacked_compendium_is_read_only_with_its_rows() {
    let table = r#"{"_id": "t", "_key": "!tables!t", "name": "Doors", "formula": "1d4", "results": ["r0", "r1"]}"#;
    let stuck = r#"{"_key": "!tables.results!t.r0", "text": "stuck", "range": [1, 3]}"#;
    let locked = r#"{"_key": "!tables.results!t.r1", "text": "locked", "range": [4, 4]}"#;
    let folder = r#"{"_key": "!folders!f", "name": "Dungeon"}"#;
    expect![[r#"
        error: a.json:1: Doors: its row r0 is in another file of an unpacked compendium; give all its files together
        error: a.json:1: this is one row of an unpacked compendium; give all its files together
    "#]].assert_eq(&read_each("a.json", &[table, stuck]));
    let mut book = Book::new();
    let files = [locked, table, folder, stuck].map(|file| ("a.json", file.as_bytes()));
    assert!(
        book.read_all(ReadOptions::default(), &files)
            .iter()
            .all(Result::is_ok)
    );
    assert_eq!(
        [3, 4].map(|face| roll(&book, &[face]).text),
        ["stuck", "locked"]
    );
}

#[test]
fn foundry_goes_by_weights_with_no_formula_and_does_not_round() {
    let rows = r#""results": [{"weight": 3, "range": [1, 1]}, {"weight": 1, "range": [2, 2]}]"#;
    for formula in [r#""formula": null,"#, r#""formula": "","#, ""] {
        assert_eq!(
            odds("a.json", &format!(r#"{{"name": "A", {formula} {rows}}}"#)),
            ["3/4", "1/4"]
        );
    }
    let table = |formula: &str, ranges: &[[u8; 2]]| {
        let rows = texts(
            ranges
                .iter()
                .map(|range| format!(r#"{{"range": {range:?}}}"#)),
        )
        .join(",");
        odds(
            "a.json",
            &format!(r#"{{"formula": "{formula}", "results": [{rows}]}}"#),
        )
    };
    assert_eq!(table("1d6/2", &[[1, 1], [2, 2], [3, 3]]), ["1/3"; 3]);
    assert_eq!(table("1d6/2", &[[1, 2], [3, 3]]), ["3/4", "1/4"]);
    assert_eq!(
        table("floor(1d6/2)", &[[1, 1], [2, 2], [3, 3]]),
        ["2/5", "2/5", "1/5"]
    );
}

#[test]
fn a_delve_theme_holds_only_its_part_of_the_die() {
    let file = r#"{"datasworn_version": "0.1.0", "name": "Damp", "features": [
        {"roll": {"min": 1, "max": 10}, "text": "moss"}, {"roll": {"min": 11, "max": 20}, "text": "drips"}]}"#;
    assert_eq!(odds("a.json", file), ["1/2", "1/2"]);
}

#[test]
fn roll20_is_read_and_written_as_table_export_does_it() {
    let file = "!import-table-item --Keys --iron[TABLEEXPORT:ESCAPE] bent --2.9 --\n!import-table-item --Keys --brass --1,000 --";
    assert_eq!(
        read("a", file),
        "Keys <1d3> 1-2 = iron -- bent; 3 = brass\n"
    );
    let odd = book("a.csv", "Weight,Key\n1,\"<b>{a}</b> [b] -- c\nd @{e}\"");
    let export = odd.write(Format::Roll20).unwrap();
    expect![[r#"
        !import-table --a --show
        !import-table-item --a --<b>{a}</b> <%%91%%>b<%%93%%> <%%-%%> c d @ {e} --1 --
        a.csv:1: a: roll20 cannot hold line breaks, which became spaces; text that looks like a macro, which got a space in it"#]].assert_eq(&(export.text + &texts(export.warnings).concat()));
}

#[test]
fn a_character_that_only_looks_right_is_named() {
    let files = [
        "version = 1\n[[tables]]\nname = “Gems”",
        "version = 1\n[[tables]]\nname\u{a0}= 'Gems'",
        "version\u{a0}= 1\n[[tables]]",
        "{“version”: 1, \"tables\": []}",
    ];
    expect![[r#"
        error: a:3: string values must be quoted, expected literal string; this line has a smart quote (“, U+201C): type a straight one
        error: a:3: invalid unquoted key, expected letters, numbers, `-`, `_`; this line has a no-break space ( , U+00A0): type a plain one
        error: a:1: invalid unquoted key, expected letters, numbers, `-`, `_`; this line has a no-break space ( , U+00A0): type a plain one
        error: a:1: this is not valid JSON: key must be a string; this line has a smart quote (“, U+201C): type a straight one
    "#]].assert_eq(&read_each("a", &files));
}

#[cfg(feature = "workbook")]
#[test]
fn each_sheet_of_a_workbook_is_read_with_its_merged_cells() {
    let xlsx = include_bytes!("../../fixtures/sheets.xlsx");
    expect![[r#"
        Beasts <1d4> 1-2 = Rat | 0.3; 3 = Rat | 2; 4 = Wolf [[Gems]] | 1
        Gems <1d100> 1-75 = opal; 76-100 = jet
          a:2: Dated: the key "2031-01-02" is a date, which a spreadsheet made of a range; format the column as text and type the range again
    "#]].assert_eq(&read("a", xlsx));
    assert_eq!(
        read("a", include_bytes!("../../fixtures/sheets.ods")),
        read("a", xlsx)
    );
    assert!(read("a", &xlsx[..999]).starts_with("error: a: this cannot be read as .xlsx or .ods"));
}

#[cfg(feature = "workbook")]
#[test]
fn a_workbook_is_read_as_its_author_saw_it() {
    expect![[r#"
        Lairs <1d6> 1-2 = Rat | 7% | 06:30 | 2031-01-04; 3-6 = Wolf | 50% | 22:00 | 3
        Gems <1d100> 1-75 = opal; 76-100 = jet; — = pearl
          a:2: Lairs: 2031-01-04 is a date among numbers; if it was a range, format the column as text and type it again
    "#]].assert_eq(&read("a", include_bytes!("../../fixtures/shown.ods")));
    expect![[r#"
        Lairs <1d6> 1-2 = Rat | 7% | 06:30 | 2031-01-04; 3-6 = Wolf | 50% | 22:00 | 3
        Gems <1d100> 1-75 = opal; 76-100 = jet; — = pearl
          a:2: Lairs: 2031-01-04 is a date among numbers; if it was a range, format the column as text and type it again
          a:4: Gems: a formula has no saved value; open the file in a spreadsheet and save it
          a:4: Gems: "" is not a weight of 0 or more, so its row cannot be rolled
    "#]].assert_eq(&read("a", include_bytes!("../../fixtures/shown.xlsx")));
}

#[cfg(feature = "workbook")]
#[test]
fn a_small_workbook_cannot_take_all_memory() {
    use std::io::{Cursor, Write};

    for (columns, text) in [(90, "a".to_owned()), (1, "a".repeat(30_000))] {
        let mut file = zip::ZipWriter::new(Cursor::new(Vec::new()));
        file.start_file("content.xml", zip::write::SimpleFileOptions::default())
            .unwrap();
        write!(
            file,
            r#"<table:table><table:table-row table:number-rows-repeated="1000000">
            <table:table-cell office:value-type="string" table:number-columns-repeated="{columns}">{text}"#
        ).unwrap();
        let refusal = read("a", file.finish().unwrap().into_inner());
        assert!(
            refusal.contains("its cells would take over 512 MB"),
            "{refusal}"
        );
    }

    // A streamed archive gives its sizes only in the directory at its end.
    let mut file = zip::ZipWriter::new_stream(Vec::new());
    file.start_file("content.xml", zip::write::SimpleFileOptions::default())
        .unwrap();
    let mut bytes = file.finish().unwrap().into_inner();
    let size = 24 + bytes.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    bytes[size..size + 4].copy_from_slice(&(600_u32 << 20).to_le_bytes());
    assert!(read("a", bytes).contains("unpacks to over 512 MB"));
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
