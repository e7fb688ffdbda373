//! The list of choices, in as much detail as there is room for.

use coldroll_game::Offered;
use coldroll_workbench::clean_line;

use super::flow::{columns, flow};

/// A choice, apart from the verb that it is listed under.
struct Entry {
    number: usize,
    object: String,
    note: String,
}

/// The choices that share a verb.
struct Group {
    verb: String,
    entries: Vec<Entry>,
}

/// Which notes a list by verb has room for.
#[derive(Clone, Copy, PartialEq)]
enum Notes {
    All,
    /// Those of verbs with several choices, since it is the notes that tell them apart.
    Grouped,
    None,
}

/// The most detailed layout that fits: a row for each choice, or else the choices by verb.
pub fn lay_out(offered: &[Offered], width: usize, height: usize) -> Vec<String> {
    let groups = group(offered);
    let grouped = |notes| by_verb(&groups, notes, width);
    let layouts = [
        in_rows(offered, width),
        grouped(Notes::All),
        grouped(Notes::Grouped),
    ];
    let fitting = layouts.into_iter().find(|lines| lines.len() <= height);
    fitting.unwrap_or_else(|| grouped(Notes::None))
}

fn in_rows(offered: &[Offered], width: usize) -> Vec<String> {
    let digits = offered.len().to_string().len();
    let row = |(number, choice): (usize, &Offered)| {
        [
            &format!("{number:digits$}  {}", choice.command),
            &choice.note,
        ]
        .map(|it| clean_line(it))
    };
    let rows: Vec<[String; 2]> = (1..).zip(offered).map(row).collect();
    columns(&rows, width / 2, width)
}

/// A command's first word is its verb, or its first after a name such as `Ada:`.
fn split_verb(command: &str) -> (&str, &str) {
    let start = command.find(": ").map_or(0, |colon| colon + 2);
    let end = command[start..]
        .find(' ')
        .map_or(command.len(), |it| start + it);
    (&command[..end], command[end..].trim_start())
}

fn group(offered: &[Offered]) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for (number, choice) in (1..).zip(offered) {
        let (verb, object) = split_verb(&choice.command);
        let [verb, object, note] = [verb, object, &choice.note].map(clean_line);
        let entry = Entry {
            number,
            object,
            note,
        };
        match groups.iter_mut().find(|group| group.verb == verb) {
            Some(group) => group.entries.push(entry),
            None => groups.push(Group {
                verb,
                entries: vec![entry],
            }),
        }
    }
    groups
}

/// A paragraph for each verb with several choices. The others share one, between those.
fn by_verb(groups: &[Group], notes: Notes, width: usize) -> Vec<String> {
    let is_lone = |group: &Group| group.entries.len() == 1;
    let paragraph = |groups: &[Group]| {
        let pieces: Vec<String> = groups.iter().flat_map(|it| it.pieces(notes)).collect();
        let indent = if is_lone(&groups[0]) { 0 } else { 2 };
        flow("", pieces.iter().map(String::as_str), indent, width)
    };
    let shares = |a: &Group, b: &Group| is_lone(a) && is_lone(b);
    groups.chunk_by(shares).flat_map(paragraph).collect()
}

impl Group {
    /// `use:`, `1 Buzzkill on guard`, `2 …rival`, `(DR12)`. Neighbours with one note share it.
    fn pieces(&self, notes: Notes) -> Vec<String> {
        let noted = |entry: &Entry, is_shown: bool| match entry.note.as_str() {
            note if is_shown && !note.is_empty() => format!(" ({note}) "),
            _ => " ".into(),
        };
        if let [entry @ Entry { number, object, .. }] = &self.entries[..] {
            let command = format!("{number} {} {object}", self.verb);
            return vec![command.trim_end().to_owned() + &noted(entry, notes == Notes::All)];
        }
        let mut pieces = vec![format!("{}:", self.verb)];
        let mut earlier = None;
        for (place, entry) in self.entries.iter().enumerate() {
            let (start, last) = entry.object.rsplit_once(' ').unzip();
            let object = match (std::mem::replace(&mut earlier, start) == start, last) {
                (true, Some(last)) => format!("…{last}"),
                _ if entry.object.is_empty() => self.verb.clone(),
                _ => entry.object.clone(),
            };
            let ends_run = self
                .entries
                .get(place + 1)
                .is_none_or(|next| next.note != entry.note);
            pieces.push(format!(
                "{} {object}{}",
                entry.number,
                noted(entry, ends_run && notes != Notes::None)
            ));
        }
        pieces
    }
}
