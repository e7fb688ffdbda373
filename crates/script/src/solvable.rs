//! A rules file as a question for the solver, and its states in the file's own words.

use std::collections::BTreeMap;

use coldroll_game::{Conventions, Ending, Fact, Measure, Objective, Solvable, Tactic};

use crate::{
    Action, Event, RulesFile, State, Value, View,
    code::{Op, Reg},
    lower::{RESULT, Role},
    machine::{Machine, NO_THUMB, Phase, blame},
    program::Program,
    values::{Blur, Heap, Items, Val},
};

impl Solvable for RulesFile {
    #[inline]
    fn actions(&self, state: &State, each: impl FnMut(Action)) {
        (0..state.options).map(Action::at).for_each(each);
    }

    fn objective(&self) -> Objective {
        self.program.outline.objective.clone()
    }

    fn endings(&self) -> Vec<Ending> {
        (0..self.program.outline.endings.len() as u32)
            .map(Ending::numbered)
            .collect()
    }

    fn measures(&self) -> Vec<Measure> {
        self.program.outline.measures.clone()
    }

    #[inline(always)]
    fn measure(&self, event: &Event, mut each: impl FnMut(&Measure, i64)) {
        let gain = match *event {
            Event::Counted { measure, amount } => Some((measure, amount)),
            _ => self.gain_in_play(event),
        };
        if let Some((place, amount)) = gain
            && let Some(measure) = self.program.outline.measures.get(place)
        {
            each(measure, amount);
        }
    }

    fn length(&self) -> Option<Measure> {
        Some(self.program.outline.length.clone())
    }

    fn facts(&self, state: &State) -> Vec<Fact> {
        let (program, at) = (&*self.program, usize::from(state.at));
        if state.phase != Phase::Choosing {
            return Vec::new();
        }
        let (choice, slots) = (&program.lean[at], &program.site(at).state);
        let mut facts = Vec::new();
        if program.choices.len() > 1 {
            facts.push(Fact::place("choice on line", place_of(program, at)));
        }
        Machine::with(program, |machine| {
            machine.frame.load(&slots.regs, &state.cells);
            for (place, &reg) in slots.regs.iter().enumerate() {
                let blur = slots
                    .blurs
                    .iter()
                    .find(|(own, _)| *own == place)
                    .map(|(_, blur)| blur);
                let (heap, value) = (&machine.frame.heap, machine.frame.get(reg));
                match &program.registers[usize::from(reg)].role {
                    _ if reg == choice.args[0] && choice.op == Op::Choose => {
                        facts.push(Fact::word("options", heap.export(value).to_string()));
                    }
                    _ if reg == choice.args[0] => {
                        let items = value.part(2, value.len() - 2);
                        facts.push(Fact::word(
                            program.name(reg),
                            heap.export(items).to_string(),
                        ));
                    }
                    Role::Counter => {}
                    _ => {
                        let name = distinct_name(program, reg, &slots.regs);
                        describe(heap, name, value, blur, &mut facts);
                    }
                }
            }
        });
        facts
    }

    fn tactics(&self) -> Vec<Tactic<Self>> {
        let choose = |view: &View<'_>| Action::at(view.state.thumb.saturating_sub(1));
        let thumb = Tactic::<Self>::new("thumb", "take each choice's `thumb=`", choose);
        match self.program.outline.thumbs {
            (false, _) => Vec::new(),
            (true, true) => vec![thumb],
            (true, false) => vec![thumb.partial(|view| view.state.thumb != NO_THUMB)],
        }
    }

    fn conventions(&self) -> Conventions {
        let mut conventions = Conventions::default();
        conventions.endless = self.program.outline.endless;
        conventions.open_ended = conventions.endless.is_some();
        conventions.net_totals = true;
        conventions.discarded = self.program.outline.discarded;
        conventions
    }

    #[inline]
    fn heap_bytes(&self, state: &State) -> usize {
        state.cells.heap_bytes()
    }

    fn whereabouts(&self, state: &State) -> Option<String> {
        if !matches!(state.phase, Phase::Rolling | Phase::Choosing) {
            return None;
        }
        let span = self.program.lean[usize::from(state.at)].span;
        Some(format!("line {}", self.program.line(span)))
    }

    fn blame(&self, states: &[State]) -> Option<String> {
        blame(&self.program, states)
    }
}

impl RulesFile {
    /// The place of the measure that an event of play adds to, and the amount.
    fn gain_in_play(&self, event: &Event) -> Option<(usize, i64)> {
        let outline = &self.program.outline;
        let named = |name: &str| outline.measures.iter().position(|own| own.name() == name);
        match event {
            Event::Tallied { name, amount } => Some((named(name)?, *amount)),
            Event::Chose { .. } => Some((outline.choices?, 1)),
            Event::Ended { value } => Some((named(RESULT)?, value.as_number().unwrap_or(0))),
            _ => None,
        }
    }
}

/// The line of a choice, and which use of it this is, if a function or the line has several.
fn place_of(program: &Program, at: usize) -> String {
    let line_of = |at: usize| program.line(program.lean[at].span);
    let line = line_of(at);
    let mut uses = program.choices.clone();
    uses.retain(|&other| line_of(other) == line);
    match uses.iter().position(|&other| other == at) {
        Some(place) if uses.len() > 1 => format!("{line} (use {})", place + 1),
        _ => line.to_string(),
    }
}

/// A register's name, with the line that first sets it if another of those held has that name too.
fn distinct_name(program: &Program, reg: Reg, held: &[Reg]) -> String {
    let name = program.name(reg);
    if held
        .iter()
        .any(|&other| other != reg && program.name(other) == name)
    {
        let line = program.line(program.registers[usize::from(reg)].span);
        format!("{name} (of line {line})")
    } else {
        name
    }
}

/// Says as much of a value as the file goes on to read.
fn describe(heap: &Heap, name: String, value: Val, blur: Option<&Blur>, facts: &mut Vec<Fact>) {
    /// The longest list of numbers that is described an item at a time.
    const SHORT: usize = 4;
    if !value.is_list() {
        let classes = blur.and_then(|blur| blur.itself.as_ref());
        return facts.push(match (classes, heap.export(value)) {
            _ if value == Val::UNSET => Fact::word(name, "unset"),
            (Some(classes), _) => Fact::word(name, classes.describe_alone(heap, value)),
            (_, Value::Number(number)) => Fact::number(name, number),
            (_, other) => Fact::word(name, other.to_string()),
        });
    }
    let items = heap.items(value);
    let numbers: Option<Vec<i64>> = items.iter().map(|item| item.small()).collect();
    let (read, keeps_order) =
        blur.map_or((&Items::All, true), |blur| (&blur.items, blur.keeps_order));
    let summary = match (read, numbers) {
        (Items::Classes(classes), _) if !keeps_order => {
            let all = classes
                .examples()
                .map(|example| (classes.describe(heap, example), 0));
            let mut counts: BTreeMap<String, i64> = all.collect();
            for &item in items {
                *counts.entry(classes.describe(heap, item)).or_default() += 1;
            }
            let count = |(class, count)| Fact::number(format!("count of {class} in {name}"), count);
            // A card drops the earliest facts that it can, and this one says least.
            let others = counts.remove("other").unwrap_or(0);
            facts.push(count(("other".into(), others)));
            return facts.extend(counts.into_iter().map(count));
        }
        (Items::Classes(classes), _) => {
            let items: Vec<String> = items
                .iter()
                .map(|&item| classes.describe(heap, item))
                .collect();
            return facts.push(Fact::word(name, format!("[{}]", items.join(", "))));
        }
        (Items::All, Some(numbers)) if keeps_order && (1..=SHORT).contains(&numbers.len()) => {
            let item = |(place, number)| Fact::number(format!("{name}[{place}]"), number);
            return facts.extend(numbers.into_iter().enumerate().map(item));
        }
        (Items::Sum, Some(numbers)) => ("sum", numbers.last().copied()),
        (Items::Max, Some(numbers)) => ("max", numbers.last().copied()),
        (Items::Min, Some(numbers)) => ("min", numbers.last().copied()),
        _ => return facts.push(Fact::word(name, heap.export(value).to_string())),
    };
    facts.push(Fact::number(format!("len({name})"), items.len() as i64));
    facts.push(Fact::number(
        format!("{}({name})", summary.0),
        summary.1.unwrap_or(0),
    ));
}
