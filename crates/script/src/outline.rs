//! What can be said of a file before it is run: its endings, measures, objective and seats.

use coldroll_game::{Ending, Goal, Measure, Objective, Seat};

use crate::{
    Setting,
    analysis::{Depths, Kind, Kinds, Words, check_picks, check_sets, stray_words, unlike_sides},
    code::{NONE, Op, Reg},
    error::{Problem, Result, Span, refuse},
    lower::{CHOICES, FINISHED, Lowered, RESULT, Role},
    values::Val,
};

/// The ending of a word that is put together in play, and so cannot be listed beforehand.
const OTHER: &str = "other";
const ENDLESS: &str = "endless";
const DISCARDED: &str = "(not given)";

pub(crate) const MOST_SEATS: u8 = 16;
const MOST_ENDINGS: usize = 1_000;

#[derive(Debug)]
pub(crate) struct Outline {
    /// The names of the endings, each of which is numbered by its place.
    pub endings: Vec<String>,
    /// The same as words of the heap.
    words: Vec<Val>,
    finished: u16,
    other: u16,
    pub endless: Option<Ending>,
    pub discarded: Option<Ending>,
    /// The first `given`, if there is one.
    pub given: Span,
    /// The tallies in the order written, then the result, and then the choices.
    pub measures: Vec<Measure>,
    /// The register of each tally.
    pub tallies: Vec<Reg>,
    /// The places of these two among the measures.
    pub result: Option<usize>,
    pub choices: Option<usize>,
    pub length: Measure,
    pub objective: Objective,
    pub is_objective_stated: bool,
    /// The number of seats, unless only play can show it.
    pub seats: Option<u8>,
    /// Whether any choice has a rule of thumb, and whether all do.
    pub thumbs: (bool, bool),
    pub settings: Vec<Setting>,
    pub warnings: Vec<(Span, String)>,
}

impl Outline {
    pub fn of(file: &mut Lowered, kinds: &Kinds) -> Result<Self> {
        let returns = kinds.get(file.result);
        let mut endings = Endings(Vec::new());
        file.notes.endings.sort();
        for (.., word) in &file.notes.endings {
            endings.add(word);
        }
        let words = Words::of(file, kinds);
        check_picks(file, &words)?;
        check_sets(file, kinds, &words)?;
        let slips = [stray_words(file, kinds, &words), unlike_sides(file, kinds)];
        let returned = words.within(file.result, Depths::ITSELF);
        file.notes.warnings.extend(slips.concat());
        for word in returned.into_iter().take(MOST_ENDINGS) {
            endings.add(file.heap.as_word(word).unwrap_or_default());
        }
        let has_others = returns.may_be(Kind::BUILT) || endings.0.len() >= MOST_ENDINGS;
        check_names(file, &endings, has_others)?;

        let mut tallies: Vec<(Span, Reg, String)> = Vec::new();
        for (reg, register) in (0..).zip(&file.registers) {
            if let Role::Tally(name) = &register.role {
                tallies.push((register.span, reg, name.clone()));
            }
        }
        tallies.sort();
        let mut measures: Vec<Measure> = tallies
            .iter()
            .map(|(.., name)| name.clone().into())
            .collect();
        let stated = file.notes.objective.take();
        let is_named = |name: &str| stated.as_ref().is_some_and(|(own, ..)| own == name);
        let mut add = |name| {
            measures.push(Measure::new(name));
            measures.len() - 1
        };
        let result = (returns.may_be(Kind::NUMBER) || is_named(RESULT)).then(|| add(RESULT));
        let mut lengths = tallies.iter().map(|(.., name)| name);
        let length = lengths.find(|name| ["rounds", "turns"].contains(&name.as_str()));
        let choices = length.is_none().then(|| add(CHOICES));

        let has_results = returns.may_be(!(Kind::WORD | Kind::BUILT))
            || (endings.0.is_empty() && !returns.may_be(Kind::BUILT));
        let finished = if has_results {
            endings.add(FINISHED)
        } else {
            0
        };
        let goal = match &stated {
            Some((name, _, span)) if measures.iter().any(|measure| measure.name() == name) => {
                if endings.0.contains(name) {
                    let message = format!("\"{name}\" is both an ending and a measure");
                    return refuse(*span, message, "rename one of them");
                }
                Goal::Total(name.clone().into())
            }
            Some((name, ..)) if endings.0.contains(name) || returns.may_be(Kind::BUILT) => {
                Goal::Chance(Ending::numbered(endings.add(name).into()))
            }
            Some((name, _, span)) => {
                let known = endings
                    .0
                    .iter()
                    .map(|name| &**name)
                    .chain(measures.iter().map(Measure::name));
                let known: Vec<&str> = known.collect();
                let problem = Problem::new(format!("the file has no ending or tally \"{name}\""));
                let problem = problem.help(format!("name one of these: {}", known.join(", ")));
                return Err(problem.suggest(name, known).at(*span));
            }
            None if result.is_some() => Goal::Total(Measure::new(RESULT)),
            None => Goal::Chance(Ending::numbered(0)),
        };
        let other = if has_others { endings.add(OTHER) } else { 0 };
        let words = endings
            .0
            .iter()
            .map(|name| file.heap.word(name))
            .collect::<Result<_>>()?;
        let mut numbered = |name| Ending::numbered(endings.add(name).into());
        let endless = file
            .code
            .iter()
            .any(|instr| instr.op == Op::Repeat)
            .then(|| numbered(ENDLESS));
        let discarded = file.notes.given.map(|_| numbered(DISCARDED));

        let seats = seats(file)?;
        let mut objective = (1..seats.unwrap_or(MOST_SEATS))
            .map(Seat::Player)
            .fold(Objective::new(goal), Objective::against);
        if matches!(stated, Some((_, true, _))) {
            objective = objective.minimised();
        }
        let thumbs = || {
            file.code
                .iter()
                .filter(|instr| instr.op.is_choice())
                .map(|choice| choice.args[2] != NONE)
        };
        file.notes.warnings.sort();
        file.notes.warnings.dedup();
        Ok(Self {
            endings: endings.0,
            words,
            finished,
            other,
            endless,
            discarded,
            given: file.notes.given.unwrap_or_default(),
            length: length.map_or(Measure::new(CHOICES), |name| name.clone().into()),
            tallies: tallies.iter().map(|&(_, reg, _)| reg).collect(),
            measures,
            result,
            choices,
            objective,
            is_objective_stated: stated.is_some(),
            seats,
            thumbs: (thumbs().any(|has| has), thumbs().all(|has| has)),
            settings: std::mem::take(&mut file.notes.settings),
            warnings: std::mem::take(&mut file.notes.warnings),
        })
    }

    /// The number of the ending that goes with a result.
    #[inline]
    pub fn ending_of(&self, result: Val) -> u16 {
        if result.is_word() {
            let place = self.words.iter().position(|&word| word == result);
            return place.map_or(self.other, |place| place as u16);
        }
        match self.discarded.and_then(Ending::number) {
            Some(number) if result == Val::UNSET => number as u16,
            _ => self.finished,
        }
    }
}

/// Refuses an ending that would be counted with one that the file does not write.
fn check_names(file: &Lowered, endings: &Endings, has_others: bool) -> Result<()> {
    for name in &endings.0 {
        let meaning = match name.as_str() {
            ENDLESS => "play that never ends",
            DISCARDED => "play that `given` leaves out",
            OTHER if has_others => "the endings that are put together in play",
            _ => continue,
        };
        let problem = Problem::new(format!("the ending \"{name}\" stands for {meaning}"));
        let problem = problem.help("give this ending another name");
        let written = file.notes.endings.iter().find(|(.., word)| word == name);
        return Err(match written {
            Some(&(_, span, _)) => problem.at(span),
            None => problem,
        });
    }
    Ok(())
}

struct Endings(Vec<String>);

impl Endings {
    fn add(&mut self, name: &str) -> u16 {
        let place = self
            .0
            .iter()
            .position(|own| own == name)
            .unwrap_or_else(|| {
                self.0.push(name.into());
                self.0.len() - 1
            });
        place as u16
    }
}

/// The seat that a value names.
#[inline]
pub(crate) fn seat(by: Val) -> Option<u8> {
    u8::try_from(by.small()?)
        .ok()
        .filter(|&seat| seat < MOST_SEATS)
}

#[cold]
pub(crate) fn no_such_seat<T>(span: Span) -> Result<T> {
    let message = format!("`by` must be a number from 0 to {}", MOST_SEATS - 1);
    refuse(
        span,
        message,
        "seat 0 wants the objective, and all others oppose it",
    )
}

fn seats(file: &Lowered) -> Result<Option<u8>> {
    let mut seats = Some(1);
    for choice in file.code.iter().filter(|instr| instr.op.is_choice()) {
        let by = file.registers[usize::from(choice.args[1])].constant();
        let by = by
            .map(|by| seat(by).map_or_else(|| no_such_seat(choice.span), Ok))
            .transpose()?;
        seats = seats.zip(by).map(|(seats, by)| seats.max(by + 1));
    }
    Ok(seats)
}
