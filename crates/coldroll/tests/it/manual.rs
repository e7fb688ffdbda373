//! The manual's commands and pictures are what the program prints.
//!
//! `UPDATE_EXPECT=1 cargo test` rewrites them.

use std::path::{Path, PathBuf};

use expect_test::expect_file;

use crate::run::{Desk, coldroll};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Runs the commands of a `console` block, and gives the block with what they print.
fn rerun(desk: &Desk, block: &str) -> String {
    let mut fresh = String::new();
    for line in block.lines().filter(|line| line.starts_with("$ ")) {
        let words = shlex::split(&line[2..]).unwrap();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let (args, file) = match &words[..] {
            ["coldroll", args @ .., ">", file] => (args, Some(file)),
            ["coldroll", args @ ..] | ["cargo", "run", "--release", "--", args @ ..] => {
                (args, None)
            }
            _ => panic!("the manual's test cannot run `{line}`"),
        };
        let ran = desk.run(args);
        fresh += &format!("{line}\n");
        match file {
            Some(file) => desk.write(file, &ran.out),
            None => fresh += &ran.out,
        }
        fresh += &ran.err;
        if ran.status != 0 {
            fresh += &format!("[exit {}]\n", ran.status);
        }
    }
    fresh
}

/// A block that opens with ```` ```toml NAME ```` is a file for the commands after it.
fn check_page(page: &str) {
    let (path, desk) = (root().join(page), Desk::new());
    let text = std::fs::read_to_string(&path).unwrap();
    let parts = text.split("```").enumerate().map(|(index, part)| {
        let (info, block) = part.split_once('\n').unwrap_or_default();
        match (index % 2, info.split_once(' ')) {
            (1, None) if info == "console" => return format!("console\n{}", rerun(&desk, block)),
            (1, Some((_, file))) => desk.write(file, block),
            _ => {}
        }
        part.to_owned()
    });
    let fresh = parts.collect::<Vec<_>>().join("```");
    if fresh != text {
        expect_file![path].assert_eq(&fresh);
    }
}

#[test]
fn the_readme_shows_real_output() {
    check_page("README.md");
}

#[test]
fn every_page_of_the_manual_shows_real_output() {
    for page in std::fs::read_dir(root().join("docs")).unwrap() {
        let name = page.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".md") {
            check_page(&format!("docs/{name}"));
        }
    }
}

#[test]
fn each_picture_is_the_chart_of_its_command() {
    let page = std::fs::read_to_string(root().join("docs/analysis.md")).unwrap();
    let commands = page
        .lines()
        .filter_map(|line| line.strip_prefix("coldroll "));
    let mut drawn = 0;
    for (command, picture) in commands.filter_map(|line| line.rsplit_once(" > ")) {
        let words = shlex::split(command).unwrap();
        let svg = coldroll(&words.iter().map(String::as_str).collect::<Vec<_>>()).text();
        expect_file![root().join("docs").join(picture)].assert_eq(&svg);
        drawn += 1;
    }
    assert_eq!(
        drawn,
        root().join("docs/images").read_dir().unwrap().count()
    );
}
