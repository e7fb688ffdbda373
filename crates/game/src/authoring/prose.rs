//! Lists and numbers in sentences.

use std::fmt::Display;

use crate::{Lang, say};

/// The width of a terminal, in characters.
const WIDTH: usize = 80;

/// The items with `between` between them.
pub fn joined(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(between)
}

/// `a`, `a or b`, `a, b or c`, or `none`. `word` is `and` or `or`.
pub fn listed(items: impl IntoIterator<Item = impl Display>, word: &str, lang: Lang) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} {} {last}", rest.join(", "), say!(lang, word)),
        None => say!(lang, "none"),
    }
}

/// A number with its noun, which loses its `s` after 1: `1 turn`, `2 turns`.
pub fn counted(count: impl Display, plural: &str) -> String {
    match count.to_string().as_str() {
        "1" => format!("1 {}", plural.strip_suffix('s').unwrap_or(plural)),
        count => format!("{count} {plural}"),
    }
}

/// A heading and its items, wrapped under the first of them at 80 columns. It is `None` if there
/// are no items.
pub fn wrapped(
    heading: &str,
    items: impl IntoIterator<Item = String>,
    between: &str,
) -> Option<String> {
    let mut items = items.into_iter();
    let (mut text, mut line) = (String::new(), format!("{heading}{}", items.next()?));
    for item in items {
        line += between;
        if line.chars().count() + item.chars().count() + between.trim_end().len().max(1) > WIDTH {
            text.extend([line.trim_end(), "\n"]);
            line = " ".repeat(heading.chars().count());
        }
        line += &item;
    }
    Some(text + &line)
}
