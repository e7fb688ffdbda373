//! Draws that are kept while their tables are edited.

use tables::{Book, Query, SavedDraws, dice::Scripted};

use super::book;
use crate::model::texts;

/// Draws these rows of one table, and goes through the stored form.
fn draw(saved: SavedDraws, book: &Book, table: usize, faces: &[u32]) -> SavedDraws {
    let (mut open, mut query) = (saved.open(book, &()), Query::new(table));
    query.no_repeats = true;
    for &face in faces {
        book.roll(&query, &mut open.draws, &mut Scripted::new([face]))
            .unwrap();
    }
    serde_json::from_str(&serde_json::to_string(&open.save()).unwrap()).unwrap()
}

/// The drawn rows of each table.
fn drawn(saved: &SavedDraws, book: &Book) -> Vec<Vec<usize>> {
    let draws = saved.clone().open(book, &()).draws;
    let tables = 0..book.tables().len();
    tables
        .map(|table| draws.get(book.handle(table)).rows().collect())
        .collect()
}

#[test]
fn a_row_is_known_by_its_text_and_copies_are_counted() {
    let saved = draw(
        SavedDraws::default(),
        &book("a", "fool\nsun\nfool\nmoon"),
        0,
        &[3, 4],
    );
    assert_eq!(
        drawn(&saved, &book("a", "moon\nstar\nfool\nsun\nfool")),
        [[0, 4]]
    );
    assert_eq!(drawn(&saved, &book("a", "fool\nmoon")), [[0, 1]]);
}

#[test]
fn a_drawn_row_that_is_gone_is_reported_and_remembered() {
    let (whole, cut) = (book("a", "sun\nmoon\nstar"), book("a", "sun\nstar"));
    let saved = draw(SavedDraws::default(), &whole, 0, &[2]);
    let warnings = texts(saved.clone().open(&cut, &()).warnings());
    assert_eq!(
        warnings,
        ["a:1: a: the drawn row \"moon\" has since been changed or removed"]
    );
    assert_eq!(drawn(&draw(saved, &cut, 0, &[1]), &whole), [[0, 1]]);
}

#[test]
fn a_table_is_followed_when_it_is_renamed_or_gains_a_namesake() {
    let saved = draw(
        SavedDraws::default(),
        &book("a.md", "# Deck\n- sun\n- moon"),
        0,
        &[2],
    );
    for file in [
        "# Deck\n- ace\n- moon\n# Deck\n- sun\n- moon",
        "# Suits\n- ace\n- moon\n# Omens\n- sun\n- moon",
    ] {
        assert_eq!(drawn(&saved, &book("a.md", file)), [vec![], vec![1]]);
    }
    assert_eq!(
        drawn(&saved, &book("b.md", "# Deck\n- sun\n- moon")),
        [[0; 0]]
    );
}

#[test]
fn a_files_own_marks_hold_until_its_table_is_reset() {
    let marked = book("b.toml", include_str!("../../fixtures/tables.toml"));
    let saved = draw(SavedDraws::default(), &book("a", "sun\nmoon"), 0, &[1]);
    assert_eq!(drawn(&saved, &marked), [vec![], vec![2]]);
    let mut open = saved.open(&marked, &());
    open.reset(1);
    assert_eq!(drawn(&open.save(), &marked), [[0; 0]; 2]);
}

#[test]
fn draws_of_version_1_are_carried_over() {
    let old: SavedDraws = serde_json::from_str(include_str!("../../fixtures/draws.json")).unwrap();
    let saved = draw(old, &book("a", "sun\nmoon"), 0, &[1]);
    let saved = draw(saved, &book("Gems", "opal\njet\nglass"), 0, &[]);
    assert_eq!(
        drawn(&saved, &book("Gems", "ruby\nopal\njet\nglass")),
        [[1, 3]]
    );
}

#[test]
fn positions_of_version_1_count_the_headings_and_totals_that_were_rows() {
    // Each state is as it was written for the rows beside it. `Total` is no longer one.
    #[rustfmt::skip]
    let files = [
        ("a.csv", "Name\nsun\nmoon\nstar", r#""a":[1]"#, "sun"),
        ("b.txt", "Omens\n  sun\n  moon\n  star", r#""b":[2]"#, "moon"),
        ("c.txt", "Table: Sky\nsun\nmoon\nTable: Sea\nfish\nwave", r#""c":[4]"#, "fish"),
        ("d.csv", "d4,Loot,Gp\n1,sun,1\n2,moon,2\nSubtotal,,3\n3,star,3\n4,sky,4", r#""d":[3]"#, "star | 3"),
        ("e.md", "| d2 | Sky |\n|-|-|\n| 1 | sun |\n| 2 | moon |\n| d3 | Sea |\n| 1 | fish |\n| 2-3 | wave |", r#""Sky":[1,4]"#, "moon; wave"),
        ("f.csv", "d2,Sky\n1,sun\n2,moon\nSea,\n1,fish\n2,wave", r#""f":[0,2]"#, "sun; fish"),
        ("g.csv", "1,sun\n2,moon\nSea,\n1,fish\n2,wave", r#""g":[3]"#, "fish"),
        ("h.csv", "Item,Cost\nsun,1\nmoon,2\nTotal,3", r#""h":[2]"#, ""),
        ("i.md", "---\ntags: x\n---\nsun\nmoon", r#""i":[3]"#, "sun"),
        ("j.csv", "Sky;Weight\nsun;1\nSubtotal;1\nmoon;2\nstar;1", r#""j":[2]"#, "moon"),
        ("k.md", "| Place | d2 | Sky |\n|-|-|-|\n| Up | 1 | sun |\n| | 2 | moon |\n| Down | 1 | fish |\n| | 2 | wave |", r#""Place":[1,2]"#, "moon; fish"),
        ("l.csv", "Sky,Weight,Sea,Weight\nsun,1,fish,2\nmoon,2,wave,1", r#""l":[1]"#, "moon"),
        ("m.csv", "Sky;Day %;Night %\nsun;90;10\nmoon;10;90", r#""m":[1]"#, "moon"),
    ];
    for (name, file, state, rows) in files {
        let (book, saved) = (book(name, file), version_1(state));
        assert_eq!(saved.clone().open(&book, &()).warnings(), [], "{name}");
        let drawn = drawn(&draw(saved, &book, 0, &[]), &book);
        let found = book.tables().iter().zip(drawn).flat_map(|(table, rows)| {
            rows.into_iter()
                .map(|row| table.table.rows()[row].value.as_written())
        });
        assert_eq!(found.collect::<Vec<_>>().join("; "), rows, "{name}");
    }
}

#[test]
fn positions_in_a_list_that_had_a_wrapped_line_for_a_row_are_not_guessed() {
    let book = book(
        "a.txt",
        "1. sun, see page\n4. It is hot.\n2. moon\n3. star\n4. sky",
    );
    let saved = version_1(r#""a":[1]"#);
    assert_eq!(drawn(&saved, &book), [[0; 0]]);
    assert_eq!(saved.open(&book, &()).warnings().len(), 1);
}

#[test]
fn positions_that_cannot_be_matched_get_a_warning_and_mark_nothing() {
    for (file, state) in [
        ("Name\nsun\nmoon", r#""a":[1,3]"#),
        ("d4,A,d4,A,\n1,a,3,c,rare\n2,b,4,d,", r#""A":[0]"#),
    ] {
        let (book, saved) = (book("a.csv", file), version_1(state));
        assert_eq!(drawn(&saved, &book), [[0; 0]]);
        assert_eq!(
            texts(saved.open(&book, &()).warnings()),
            ["a.csv:1: a: some draws were saved by position, and cannot be matched to its rows"]
        );
    }
}

fn version_1(drawn: &str) -> SavedDraws {
    serde_json::from_str(&format!(r#"{{"version":1,"drawn":{{{drawn}}}}}"#)).unwrap()
}

#[test]
fn a_deleted_table_leaves_its_draws_to_no_twin_or_namesake() {
    for other in ["# Blue\n- sun\n- moon", "# Red\n- ace\n- moon"] {
        let both = book("a.md", format!("# Red\n- sun\n- moon\n{other}"));
        let left = book("a.md", other);
        let saved = draw(SavedDraws::default(), &both, 0, &[2]);
        assert_eq!(drawn(&saved, &left), [[0; 0]]);
        let saved = draw(saved, &left, 0, &[]);
        assert_eq!(drawn(&saved, &left), [[0; 0]]);
        assert_eq!(drawn(&saved, &both), [vec![1], vec![]]);
    }
}
