//! Foundry, Roll20, Datasworn and our own formats.

use expect_test::expect;
use tables::{Format, ReadOptions};

use super::*;
use crate::links::roll;

#[test]
fn foundry_tables_of_every_version_are_read() {
    let files = [
        r#"{"name": "Nine", "formula": "1d4", "results": [
  {"type": 0, "text": "[[/r 1d6]] rats &amp;lt;3", "weight": 9, "range": [1, 3]},
  {"type": 1, "text": "Gems", "collection": "RollTable", "resultId": "g1", "range": [4, 4]}]}"#,
        r#"{"name": "Eleven", "formula": "1d2", "results": [
  {"type": 2, "text": "Rope", "documentCollection": "core.items", "documentId": "r1", "range": [1, 1]},
  {"type": 1, "text": "Ogre", "documentCollection": "Actor", "documentId": "o1", "range": [2, 2]}]}"#,
        r#"{"name": "Twelve", "formula": "1d66", "results": [
  {"type": "text", "text": "@UUID[RollTable.g1]{gems} and @UUID[Item.i1]{rope}", "range": [1, 66]}]}"#,
        r#"{"name": "Thirteen", "formula": "1d2 + @luck", "results": [
  {"type": "text", "name": "Rats", "description": "<p>[[1d4]] of them</p>", "range": [1, 1]},
  {"type": "document", "name": "Gems", "documentUuid": "Compendium.a.b.RollTable.g1", "range": [2, 2]}]}"#,
        r#"{"name": "Weights", "formula": "", "results": [{"text": "a", "weight": 3, "range": [1, 1]}, {"text": "b"}]}"#,
        r#"{"_id": "t", "name": "Old", "results": ["a"]}
{"_id": "t", "name": "New", "results": ["a", "b"]}"#,
        r#"{"name": "Bad", "formula": "1d", "results": [{"text": "a", "range": [1, 1]}]}"#,
        "// From the cellar\n{\"name\": \"Noted\", \"results\": [\"a\"]}",
        r#"{"name": "Cut", "results": ["#,
    ];
    expect![[r#"
        Nine <1d4> 1-3 = [[1d6]] rats &lt;3; 4 = [[g1|Gems]]
        Eleven <1d2> 1 = [[r1|Rope; optional]]; 2 = Ogre
        Twelve <1d(66)> 1-66 = [[g1|gems]] and rope
        Thirteen <1d2+0> 1 = Rats | [[1d4]] of them; 2 = [[g1|Gems]]
          a.json:1: Thirteen: @luck was taken as 0; give a modifier in its place
        Weights <1d4> 1-3 = a; 4 = b
        New <1d2> 1 = a; 2 = b
        error: a.json:1: Bad: its formula "1d" cannot be read: expected the die's number of sides, but the text ends (at character 3)
        Noted <1d1> 1 = a
        error: a.json:1: this is not valid JSON: EOF while parsing a list
    "#]].assert_eq(&read_each("a.json", &files));
}

#[test]
fn roll20_exports_are_read() {
    let files = ["!import-table --Cellar --hide
!import-table-item --Cellar --<%%91%%><%%91%%>1d6<%%93%%><%%93%%> rats <%%-%%> big --3 --https://a.example/r.png
!import-table-item --Cellar --[[2t[Gems]]] --0 --
!import-table-item --Cellar --<%%60%%>%%91%%>"];
    expect![[r#"
        Cellar <1d5> 1-3 = [[1d6]] rats -- big; 4 = [[Gems; times=2]]; 5 = <%%91%%>
    "#]]
    .assert_eq(&read_each("a.txt", &files));
}

#[test]
fn datasworn_oracles_are_read() {
    let files = [
        r#"{"datasworn_version": "0.0.10", "oracles": {"town": {"name": "Town", "contents": {"woe": {
  "_id": "x/woe", "name": "Woe", "dice": "1d6", "rows": [
    {"min": 1, "max": 4, "text": "__Flood__ in [town](id:x/town)"},
    {"min": null, "max": null, "text": "Peace"},
    {"min": 5, "max": 5, "text": "Name", "template": {"text": "{{text:x/a}}{{text:x/b}}"}},
    {"min": 6, "max": 6, "text": "Twice", "oracle_rolls": [
      {"oracle": null, "dice": "1d4", "auto": true, "duplicates": "make_it_worse", "number_of_rolls": 2},
      {"oracle": "x/a", "auto": false}]}]}}}}}"#,
        r#"{"datasworn_version": "0.1.0", "oracles": {"woe": {"name": "Woe", "dice": "1d2", "rows": [
  {"roll": {"min": 1, "max": 2}, "text": "Name", "text2": "More", "template": {"text": "Old {{text2>oracle_rollable:x/a}}"}},
  {"roll": null, "text": "Peace"}]}}}"#,
    ];
    expect![[r#"
        Woe <1d6> 1-4 = Flood in town; — = Peace; 5 = Name [[then]] [[x/a; column=1]][[x/b; column=1]]; 6 = Twice [[then]] [[this; times=2; duplicates=make-it-worse; dice=1d4]]
        Woe <1d2> 1-2 = Name [[then]] Old [[oracle_rollable:x/a; column=2]] | More; — = Peace | 
    "#]].assert_eq(&read_each("a.json", &files));
}

#[test]
fn our_own_format_reports_its_faults_with_their_lines() {
    let files = [
        "version = 1\n[[tables]]\nname = 'A'\nrows = [{ result = 'a' }, { weight = 2, result = ['b', 'c'] }]",
        "version = 2\ntables = []",
        "version = 1\n[[tables]]\nname = 'A'\nrows = [\n{ rol = 1, result = 'a' }]",
        "version = 1\n[[tables]]\nname = 'A'\ndrawn = [1]\nrows = [{ result = 'a' }]",
        r#"{"version": 1, "tables": [
{"name": "A", "dice": "d2", "rows": [
{"roll": "2-1", "result": "a"}]}]}"#,
        r#"{"title": "Not tables"}"#,
    ];
    expect![[r#"
        A <1d3> 1 = a; 2-3 = b | c
        error: a:1: the file is of version 2, and this release reads version 1
        error: a:5: unknown field `rol`, expected one of `roll`, `weight`, `result`
        error: a:2: A: the row at index 1 is marked as drawn, but the table's last is at 0
        error: a:3: the range "2-1" runs backwards
        error: a: this JSON has no `tables` of ours, `results` of Foundry's or `oracles` of Datasworn's
    "#]].assert_eq(&read_each("a", &files));
}

#[test]
fn foundry_rolls_again_on_gaps_and_drawn_rows_and_keeps_overlaps() {
    let file = r#"{"name": "A", "formula": "1d8", "replacement": false, "results": [
        {"text": "a", "range": [1, 3]}, {"text": "b", "range": [3, 4]}, {"text": "c", "range": [6, 6], "drawn": true}]}"#;
    let book = book("a.json", file);
    let odds = book.odds(&tables::Query::new(0), &book.draws()).unwrap();
    assert_eq!(
        crate::model::texts(odds.iter().map(|row| &row.odds)),
        ["3/4", "1/2", "0"]
    );
    assert!(!book.tables()[0].replacement);
}

#[test]
fn links_resolve_across_files_by_id_or_else_by_name() {
    let row = |id| {
        format!(
            r#"{{"type": 1, "text": "Gems", "collection": "RollTable", "resultId": "{id}", "range": [1, 1]}}"#
        )
    };
    let parent = format!(
        r#"{{"name": "Chest", "formula": "1d1", "results": [{}, {}]}}"#,
        row("lost"),
        row("o1")
    );
    let mut book = book("chest.json", parent);
    book.read("gems.txt", "opal").unwrap();
    book.read(
        "b.json",
        r#"{"_id": "o1", "name": "Ores", "results": ["tin"]}"#,
    )
    .unwrap();
    assert_eq!(crate::links::roll(&book, &[1, 1, 1]).text, "opal; tin");
}

#[test]
fn a_hyperlink_to_a_table_is_rolled_and_any_other_is_only_its_label() {
    let page =
        "| d1 | A | B |\n|-|-|-|\n| 1 | [Gems](#gems) | [Ogre](ogre.md) |\n## Gems (d1)\n1. opal";
    let rolled = crate::links::roll(&book("a.md", page), &[1, 1]);
    assert_eq!(
        (rolled.text.as_str(), rolled.warnings.len()),
        ("Gems → opal | Ogre", 0)
    );
}

#[test]
fn oracles_keep_the_order_of_their_file() {
    let oracle = |name| format!(r#""{name}":{{"name":"{name}","rows":[{{"min":1,"max":100}}]}}"#);
    let oracles = ["omen", "wind", "beast"].map(oracle).join(",");
    let file = format!(r#"{{"datasworn_version":"0.1.0","oracles":{{{oracles}}}}}"#);
    let book = super::book("a.json", file);
    let names: Vec<_> = book.tables().iter().map(|table| &table.name).collect();
    assert_eq!(names, ["omen", "wind", "beast"]);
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
