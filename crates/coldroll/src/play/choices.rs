//! The list of choices, in as much detail as there is room for.

use std::collections::HashMap;

use coldroll_game::Offered;
use coldroll_workbench::clean_line;

use super::flow::{columns, flow};

/// The choices that share a verb, and a note if one is shown.
struct Group {
    verb: String,
    note: String,
    /// Each one's number, and what follows the verb.
    objects: Vec<(usize, String)>,
}

/// The most detailed layout that fits: a row for each choice, or else the choices by verb, with all
/// their notes, with only those of verbs that have several choices, or with none. Failing
/// that, all the verbs run on in one paragraph.
pub fn lay_out(offered: &[Offered], width: usize, height: usize) -> Vec<String> {
    let by_verb = |is_noted: &dyn Fn(&str) -> bool| paragraphs(&group(offered, is_noted), width);
    let count = |verb: &str| {
        offered
            .iter()
            .filter(|it| split_verb(&it.command).0 == verb)
            .count()
    };
    let layouts: [&dyn Fn() -> Vec<String>; 4] = [
        &|| in_rows(offered, width),
        &|| by_verb(&|_| true),
        &|| by_verb(&|verb| count(verb) > 1),
        &|| by_verb(&|_| false),
    ];
    // Each line holds fewer choices than it has columns, so a huge list need not be tried.
    let hopeful = layouts.iter().filter(|_| offered.len() < width * height);
    let fitting = hopeful
        .map(|layout| layout())
        .find(|lines| lines.len() <= height);
    fitting.unwrap_or_else(|| paragraph(&group(offered, &|_| false), 0, width))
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
    columns(&rows, width * 5 / 8, width)
}

/// A command's first word is its verb, or its first after a name such as `Ada:`.
fn split_verb(command: &str) -> (&str, &str) {
    let start = command.find(": ").map_or(0, |colon| colon + 2);
    let end = command[start..]
        .find(' ')
        .map_or(command.len(), |it| start + it);
    (&command[..end], command[end..].trim_start())
}

fn group(offered: &[Offered], is_noted: &dyn Fn(&str) -> bool) -> Vec<Group> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for (number, choice) in (1..).zip(offered) {
        let (verb, object) = split_verb(&choice.command);
        let note = if is_noted(verb) { &choice.note } else { "" };
        let place = *places.entry((verb, note)).or_insert_with(|| {
            let (verb, note, objects) = (clean_line(verb), clean_line(note), Vec::new());
            groups.push(Group {
                verb,
                note,
                objects,
            });
            groups.len() - 1
        });
        groups[place].objects.push((number, clean_line(object)));
    }
    groups
}

/// A paragraph for each group. Lone choices that follow each other share one.
fn paragraphs(groups: &[Group], width: usize) -> Vec<String> {
    let is_lone = |group: &Group| group.objects.len() == 1;
    let shares = |a: &Group, b: &Group| is_lone(a) && is_lone(b);
    let indented = |run: &[Group]| paragraph(run, if is_lone(&run[0]) { 0 } else { 2 }, width);
    groups.chunk_by(shares).flat_map(indented).collect()
}

fn paragraph(groups: &[Group], indent: usize, width: usize) -> Vec<String> {
    let pieces: Vec<String> = groups.iter().flat_map(Group::pieces).collect();
    flow("", pieces.iter().map(String::as_str), indent, width)
}

impl Group {
    /// `use (DR12):`, `1) Buzzkill on guard`, `2) …rival`; or only `3) rest (until tomorrow)`.
    fn pieces(&self) -> Vec<String> {
        let verb = &self.verb;
        let note = match self.note.as_str() {
            "" => String::new(),
            note => format!(" ({note})"),
        };
        if let [(number, object)] = &self.objects[..] {
            return vec![format!(
                "{number}) {}{note} ",
                format!("{verb} {object}").trim_end()
            )];
        }
        let (mut pieces, mut earlier) = (vec![format!("{verb}{note}:")], None);
        for (number, object) in &self.objects {
            let (start, last) = object.rsplit_once(' ').unzip();
            pieces.push(match last {
                Some(last) if start == earlier && !last.starts_with(char::is_numeric) => {
                    format!("{number}) …{last} ")
                }
                _ if object.is_empty() => format!("{number}) {verb} "),
                _ => format!("{number}) {object} "),
            });
            earlier = start;
        }
        pieces
    }
}
