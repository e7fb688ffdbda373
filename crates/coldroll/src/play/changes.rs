//! What has changed from one drawing of the table to the next.

use std::collections::HashSet;

/// For each line, the place of the nearest one above it that is less indented.
fn parents(lines: &[String]) -> Vec<Option<usize>> {
    let depth = |line: &str| line.chars().take_while(|c| " │>".contains(*c)).count();
    let mut open: Vec<(usize, usize)> = Vec::new();
    let parent = |(place, line): (usize, &String)| {
        open.retain(|&(_, above)| above < depth(line));
        let parent = open.last().map(|&(place, _)| place);
        // A banner is only the frame of the table.
        if !line.starts_with("==") {
            open.push((place, depth(line)));
        }
        parent
    };
    lines.iter().enumerate().map(parent).collect()
}

/// Each line with the first word of its parent, which tells the same condition on two creatures apart.
fn identities(lines: &[String]) -> Vec<(Option<&str>, &str)> {
    let owner = |parent: Option<usize>| lines[parent?].split_whitespace().next();
    let owners = parents(lines).into_iter().map(owner);
    owners.zip(lines.iter().map(String::as_str)).collect()
}

/// The lines that are new, or that ask a question if it `may_be_new`, with those that they are indented under. If that
/// is most of the table, it is the whole table.
pub fn changed<'a>(before: &[String], now: &'a [String], may_be_new: bool) -> Vec<&'a str> {
    let known: HashSet<_> = identities(before).into_iter().collect();
    let is_new =
        |it: &(Option<&str>, &str)| !known.contains(it) || may_be_new && it.1.ends_with('?');
    let mut shown: Vec<bool> = identities(now).iter().map(is_new).collect();
    for (place, parent) in parents(now).into_iter().enumerate().rev() {
        if let Some(parent) = parent {
            shown[parent] |= shown[place];
        }
    }
    let is_most = 3 * shown.iter().filter(|&&shown| shown).count() >= 2 * now.len();
    let lines = now.iter().zip(shown).filter(|&(_, shown)| shown || is_most);
    lines.map(|(line, _)| line.as_str()).collect()
}
