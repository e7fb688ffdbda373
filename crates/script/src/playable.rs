//! A rules file at the table: what a player sees, types and is told.

use std::collections::BTreeMap;

use coldroll_game::{Choice, Game, Lang, NotUnderstood, Playable, Seat, Violations, say};
use dice::{Roller, Seeded, Sides, Throw};
use serde::{Serialize, Serializer};

use crate::{
    Action, CATALOGUE, Event, Illegal, RulesFile, Snapshot, State, Value,
    code::Op,
    lower::{FINISHED, Role},
    machine::{Machine, Phase},
    values::Val,
};

/// What every seat sees of a game. Nothing is hidden.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub(crate) file: &'a RulesFile,
    pub(crate) state: &'a State,
}

/// A [`View`] as data.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Shown {
    /// At a choice, the variables that the file goes on to read.
    pub variables: BTreeMap<String, Value>,
    /// Each tally so far.
    pub tallies: BTreeMap<String, i64>,
    /// What the choice is for; empty if the file does not say.
    pub why: String,
    /// The ending or the result, once the game is over.
    pub result: Option<Value>,
}

impl View<'_> {
    /// The variables, tallies and result.
    pub fn shown(&self) -> Shown {
        let (program, state) = (&*self.file.program, self.state);
        let mut shown = Shown {
            result: self.file.result(state),
            ..Shown::default()
        };
        Machine::with(program, |machine| {
            let choice = machine
                .open(program, state)
                .filter(|instr| instr.op.is_choice());
            let (heap, value) = (&machine.frame.heap, |reg| machine.frame.get(reg));
            // Only play keeps their totals.
            let tallies = if state.story.is_some() {
                &program.outline.tallies[..]
            } else {
                &[]
            };
            for &reg in tallies {
                shown
                    .tallies
                    .insert(program.name(reg), heap.as_number(value(reg)).unwrap_or(0));
            }
            let Some(choice) = choice else { return };
            shown.why = machine.why(choice);
            for &reg in program
                .site(state.at.into())
                .state
                .regs
                .iter()
                .chain(&program.carried)
            {
                let role = &program.registers[usize::from(reg)].role;
                let value = match value(reg) {
                    Val::UNSET => continue,
                    menu if reg == choice.args[0] && choice.op == Op::ChooseSome => {
                        menu.part(2, menu.len() - 2)
                    }
                    value if matches!(role, Role::Variable(_) | Role::Carried) => value,
                    _ => continue,
                };
                shown
                    .variables
                    .insert(program.name(reg), heap.export(value));
            }
        });
        shown
    }
}

impl Serialize for View<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.shown().serialize(serializer)
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for View<'_> {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "View".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Shown::json_schema(generator)
    }
}

/// The verb of an option that is a number, or a list of them. It may be left out.
const TAKE: &str = "take";

/// An option as a player types it.
pub(crate) fn command(option: &Value) -> String {
    let command = match option {
        Value::List(items) => items
            .iter()
            .map(ToString::to_string)
            .collect::<Vec<_>>()
            .join(" "),
        other => other.to_string(),
    };
    let plain = |c: char| if c == ';' || c.is_control() { ' ' } else { c };
    match command.chars().map(plain).collect::<String>().trim() {
        "" => "none".into(),
        // A bare number at a prompt is a place in the list of choices.
        command if command.starts_with(|c: char| c.is_ascii_digit()) => format!("{TAKE} {command}"),
        command => command.into(),
    }
}

/// The words of a command, without what people do not mean by it: case, commas and brackets.
pub(crate) fn words(command: &str) -> Vec<String> {
    let words = command.split(|c: char| c.is_whitespace() || ",()[]'\"".contains(c));
    let mut words: Vec<String> = words
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect();
    if matches!(&words[..], [verb, next, ..] if is_word(verb, TAKE) && next.starts_with(char::is_numeric))
    {
        words.remove(0);
    }
    words
}

/// Whether a word is this English one, in any language.
fn is_word(typed: &str, english: &str) -> bool {
    Lang::all().any(|lang| CATALOGUE.term(english, lang) == typed)
}

impl RulesFile {
    /// The number of seats. Where `by=` is worked out in play, some games are played to see.
    pub(crate) fn seats(&self) -> u8 {
        const GAMES: u64 = 32;
        const STEPS: usize = 200;
        let program = &*self.program;
        let last_seat = |machine: &mut Machine, seed| {
            let (mut dice, mut state, mut last) = (Seeded::new(seed), State::START, 1);
            for _ in 0..STEPS {
                let options = Sides::new(state.options.into());
                let Ok(option) = options.map_or(Ok(1), |options| dice.die(options));
                machine.frame.begin(program);
                let step = machine.step(
                    program,
                    &mut state,
                    option as usize - 1,
                    &mut dice,
                    &mut |_| {},
                );
                if step.is_err() || state.phase == Phase::Over {
                    break;
                }
                last = last.max(state.seat);
            }
            last
        };
        let seen = || {
            Machine::with(program, |machine| {
                (0..GAMES).map(|seed| last_seat(machine, seed)).max()
            })
        };
        program
            .outline
            .seats
            .unwrap_or_else(|| *self.seats.get_or_init(|| seen().unwrap_or(1) + 1))
    }
}

impl Playable for RulesFile {
    type Snapshot = Snapshot;

    /// A state that a solver or a simulation made has no history, and is saved as the start.
    fn snapshot(&self, state: &State) -> Snapshot {
        state.snapshot()
    }

    fn restore(&self, snapshot: Snapshot) -> Result<State, Violations> {
        let state = Machine::with(&self.program, |machine| {
            machine.restore(&self.program, &snapshot)
        });
        state.map_err(|problem| Violations::one("history", self.program.explain(problem)))
    }

    fn players(&self) -> Vec<String> {
        match self.seats() {
            1 => vec!["player".into()],
            seats => (0..seats)
                .map(|seat| Seat::Player(seat).to_string())
                .collect(),
        }
    }

    fn knows_more(&self, _: Seat, _: Seat) -> bool {
        false
    }

    fn choices(&self, state: &State, seat: Seat, lang: Lang) -> Vec<Choice<Action>> {
        if self.status(state).require_turn(seat).is_err() {
            return Vec::new();
        }
        let options = Machine::with(&self.program, |machine| {
            machine.options(&self.program, state)
        });
        let choice = |(place, option)| {
            let command = Some(Box::new(command(option)));
            let note = if state.thumb == place + 1 {
                say!(lang, "rule-of-thumb")
            } else {
                String::new()
            };
            Choice::new(
                Action {
                    command,
                    ..Action::at(place)
                },
                note,
            )
        };
        (0..).zip(&options).map(choice).collect()
    }

    /// Takes an option in full, its items in any order, a beginning that fits only one word, or
    /// `option 2`.
    fn parse(&self, state: &State, seat: Seat, text: &str) -> Result<Action, NotUnderstood> {
        self.status(state)
            .require_turn(seat)
            .map_err(|error| NotUnderstood::in_each_language(&|lang| error.in_words(lang)))?;
        let mut actions: Vec<Action> = self
            .choices(state, seat, Lang::En)
            .into_iter()
            .map(|choice| choice.action)
            .collect();
        let commands: Vec<String> = actions.iter().map(|action| self.command(action)).collect();
        let sorted = |mut words: Vec<String>| {
            words.sort();
            words
        };
        let typed = words(text);
        let is_begun = text.contains(char::is_alphabetic) && !text.contains(char::is_numeric);
        let readings: [&dyn Fn(usize) -> bool; 5] = [
            &|place| commands[place] == text.trim(),
            &|place| words(&commands[place]) == typed,
            &|place| sorted(words(&commands[place])) == sorted(typed.clone()),
            &|place| matches!(&typed[..], [word, number] if is_word(word, "option") && *number == (place + 1).to_string()),
            &|place| {
                is_begun
                    && words(&commands[place])
                        .join(" ")
                        .starts_with(&typed.join(" "))
            },
        ];
        for fits in readings {
            if let [place] = (0..commands.len())
                .filter(|&place| fits(place))
                .collect::<Vec<_>>()[..]
            {
                return Ok(actions.swap_remove(place));
            }
        }
        Err(NotUnderstood::unknown(
            "option",
            text,
            commands.iter().map(String::as_str),
        ))
    }

    fn spell(&self, action: &Action, lang: Lang) -> Option<String> {
        let command = action
            .command
            .as_deref()
            .filter(|it| it.starts_with(&format!("{TAKE} ")))?;
        Some(self.translate(command, lang))
    }

    fn explain(&self, illegal: &Illegal, lang: Lang) -> String {
        illegal.in_words(lang)
    }

    /// The file's own words stay as its author wrote them.
    fn translate(&self, english: &str, lang: Lang) -> String {
        match english.split_once(' ') {
            Some((TAKE, number)) if number.starts_with(char::is_numeric) => {
                format!("{} {number}", CATALOGUE.term(TAKE, lang))
            }
            _ => CATALOGUE.term(english, lang).into(),
        }
    }

    fn draw(&self, view: &View<'_>, lang: Lang) -> String {
        let Shown {
            variables,
            tallies,
            why,
            ..
        } = view.shown();
        let variables = variables
            .iter()
            .map(|(name, value)| format!("{name} = {}", brief(value)));
        let tallies = tallies
            .iter()
            .map(|(name, total)| format!("{name}: {total}"));
        let mut lines: Vec<String> = Vec::new();
        for part in variables.chain(tallies) {
            match lines.last_mut() {
                Some(line) if line.chars().count() + part.chars().count() < 77 => {
                    *line += &format!("   {part}")
                }
                _ => lines.push(part),
            }
        }
        lines.extend((!why.is_empty()).then(|| say!(lang, "choose", why)));
        printable(&lines.join("\n"))
    }

    fn tell(&self, event: &Event, lang: Lang) -> String {
        printable(&match event {
            Event::Rolled { value } => say!(lang, "outcome", value),
            Event::Chose { seat, value } if self.seats() > 1 => {
                say!(
                    lang,
                    "chose",
                    number = u16::from(*seat) + 1,
                    command = self.translate(&command(value), lang)
                )
            }
            Event::Chose { value, .. } if command(value).starts_with(&format!("{TAKE} ")) => {
                say!(
                    lang,
                    "took",
                    what = command(value)[TAKE.len()..].trim_start()
                )
            }
            Event::Said { text } => text.clone(),
            Event::Restarted => say!(lang, "restarted"),
            Event::Ended { value } if !matches!(value, Value::Word(word) if word == FINISHED) => {
                say!(lang, "result", value)
            }
            _ => String::new(),
        })
    }

    /// An outcome goes without saying if it is just the faces that were shown.
    fn tell_with_dice(&self, event: &Event, rolls: &[Throw], lang: Lang) -> String {
        let faces = rolls.last().map_or(&[][..], |throw| &throw.faces);
        let mut faces: Vec<Value> = faces
            .iter()
            .map(|die| Value::Number(die.face.into()))
            .collect();
        faces.sort();
        match event {
            Event::Rolled {
                value: Value::List(items),
            } if *items == faces => String::new(),
            Event::Rolled { value } if faces == [value.clone()] => String::new(),
            _ => self.tell(event, lang),
        }
    }
}

/// A value, with a long list such as a deck given as counts.
fn brief(value: &Value) -> String {
    match value {
        Value::List(items) if items.len() > 12 => {
            let run = |run: &[Value]| match run.len() {
                1 => run[0].spelled(),
                count => format!("{} ×{count}", run[0].spelled()),
            };
            format!(
                "[{}]",
                items
                    .chunk_by(|a, b| a == b)
                    .map(run)
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        }
        _ => value.spelled(),
    }
}

/// Text with nothing in it that a terminal would obey.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}
