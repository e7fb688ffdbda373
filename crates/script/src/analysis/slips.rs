//! Code that runs, but cannot be what its author meant.

use std::collections::{BTreeMap, BTreeSet};

use super::{Depths, Kind, Kinds, Words};
use crate::{
    code::{Instr, Op, Reg},
    error::{Result, Span, refuse},
    lower::Lowered,
    values::Val,
};

/// The most words that are looked for.
const MOST_SEARCHES: usize = 200;

/// Refuses a file that takes what `choose_some` gives for the list of what was picked.
pub(crate) fn check_picks(file: &Lowered, words: &Words<'_>) -> Result<()> {
    let reads_items = |instr: &&Instr| {
        let reads = [
            Op::Items,
            Op::Len,
            Op::Sum,
            Op::Count,
            Op::Contains,
            Op::Max,
            Op::Min,
        ];
        reads.contains(&instr.op)
    };
    for instr in file.code.iter().filter(reads_items) {
        let writers = words.writers[usize::from(instr.args[0])].iter();
        let mut writers = writers
            .filter(|writer| writer.reads().next().is_some())
            .peekable();
        if writers.peek().is_some() && writers.all(|writer| writer.op == Op::ChooseSome) {
            let message = "`choose_some` gives two lists: what is picked, and what is left";
            return refuse(
                instr.span,
                message,
                "write `picked, left = choose_some(…)`, and read `picked`",
            );
        }
    }
    Ok(())
}

/// Refuses `set(a) <= set(b)`, which in Python tests for a subset, and would here order two lists.
pub(crate) fn check_sets(file: &Lowered, kinds: &Kinds, words: &Words<'_>) -> Result<()> {
    let is_set = |&reg: &Reg| {
        let (mut open, mut seen) = (vec![reg], BTreeSet::new());
        while let Some(reg) = open.pop() {
            for writer in &words.writers[usize::from(reg)] {
                match writer.op {
                    Op::Distinct => return true,
                    Op::Move if seen.insert(writer.args[0]) => open.push(writer.args[0]),
                    _ => {}
                }
            }
        }
        false
    };
    for instr in &file.code {
        if let Op::Compare(test) | Op::Branch(test) = instr.op
            && !test.is_equality()
            && instr.args[..2].iter().all(|&reg| kinds.get(reg).is_list())
            && instr.args[..2].iter().any(is_set)
        {
            let help = "to test for a subset, write `all(x in b for x in a)`";
            return refuse(instr.span, "sets cannot be compared by order", help);
        }
    }
    Ok(())
}

/// Warns of each test of whether a list equals a number.
pub(crate) fn unlike_sides(file: &Lowered, kinds: &Kinds) -> Vec<(Span, String)> {
    // A function is written out at each call, and its test need only make sense in one of them.
    let mut tests = BTreeMap::new();
    for instr in &file.code {
        if matches!(instr.op, Op::Compare(test) | Op::Branch(test) if test.is_equality()) {
            let [a, b, ..] = instr.args.map(|reg| kinds.get(reg));
            let is_number = |kind: Kind| kind.is_number() && kind.may_be(Kind::NUMBER);
            let are_unlike = a.is_list() && is_number(b) || b.is_list() && is_number(a);
            *tests.entry(instr.span).or_insert(true) &= are_unlike;
        }
    }
    let warning = "a list never equals a number: use `in`, `count`, `sum` or `max`";
    let slips = tests.into_iter().filter(|&(_, are_unlike)| are_unlike);
    slips.map(|(span, _)| (span, warning.into())).collect()
}

/// Warns of each word that is looked for where it can never be.
pub(crate) fn stray_words(file: &Lowered, kinds: &Kinds, words: &Words<'_>) -> Vec<(Span, String)> {
    let (heap, constant) = (&file.heap, |reg: Reg| {
        file.registers[usize::from(reg)].constant()
    });
    let mut searches = Vec::new();
    for instr in &file.code {
        let [a, b, c, _] = instr.args;
        let (itself, items) = (Depths::ITSELF, Depths::ITEMS);
        // A constant and how deep its words lie, and the same for where they are looked for.
        let pairs = match instr.op {
            Op::Compare(test) | Op::Branch(test) if test.is_equality() => {
                vec![(a, itself, b, itself), (b, itself, a, itself)]
            }
            Op::Contains if kinds.get(a).is_list() => {
                vec![(b, itself, a, items), (a, items, b, itself)]
            }
            Op::Count | Op::Find | Op::Remove => vec![(b, itself, a, items)],
            Op::Choose => vec![(c, itself, a, items)],
            _ => continue,
        };
        for (sought, depth, among, at) in pairs {
            let is_written = constant(sought).is_some() || instr.op == Op::Choose;
            let kind = if at == items {
                kinds.get(among).item()
            } else {
                kinds.get(among)
            };
            if is_written && kinds.get(sought).may_hold_words() && searches.len() < MOST_SEARCHES {
                let known = (!kind.may_be(Kind::BUILT)).then(|| words.within(among, at));
                searches.push((instr.span, words.within(sought, depth), known));
            }
        }
    }

    // A function is written out at each call, and its word need only turn up in one of them.
    let mut found = BTreeMap::<(Span, Val), Option<&[Val]>>::new();
    for (span, sought, known) in &searches {
        for &word in sought {
            let others = known
                .as_deref()
                .filter(|known| known.binary_search(&word).is_err());
            let so_far = found.entry((*span, word)).or_insert(others);
            *so_far = so_far.and(others);
        }
    }
    let text = |word: Val| heap.as_word(word).unwrap_or_default();
    let warning = |((span, word), others): ((Span, Val), Option<&[Val]>)| {
        let (word, others) = (text(word), others?.iter().map(|&other| text(other)));
        let meant =
            coldroll_game::closest(word, others).map(|meant| format!("; did you mean {meant:?}?"));
        Some((
            span,
            format!(
                "{word:?} can never turn up here{}",
                meant.unwrap_or_default()
            ),
        ))
    };
    found.into_iter().filter_map(warning).collect()
}
