//! What a game counts, and the count so far.

use std::mem;

use coldroll_game::{Conventions, Ending, Goal, Measure, Objective, Solvable};

use crate::OddsError;

/// The name of a game's length when it has no measure for that.
pub(crate) const STEPS: &str = "steps";

/// A goal, as a place among a [`Ledger`]'s endings or measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Ending(usize),
    Measure(usize),
}

/// One measure over a stretch of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Entry {
    pub total: i64,
    /// Whether an event has added more than 0.
    pub occurred: bool,
    /// The length of the stretch just after the first such event.
    pub first_at: i64,
}

impl Entry {
    #[inline(always)]
    fn add(&mut self, amount: i64, overflowed: &mut bool) {
        let (total, has_wrapped) = self.total.overflowing_add(amount);
        self.total = total;
        self.occurred |= amount > 0;
        if has_wrapped {
            *overflowed = true;
        }
    }
}

/// A game's endings and measures, with each measure's count over a step or a trial.
#[derive(Clone, Debug)]
pub(crate) struct Ledger {
    pub endings: Vec<Ending>,
    pub ending_names: Vec<String>,
    pub measures: Vec<Measure>,
    pub target: Target,
    /// The game's [`Conventions`], with each ending as a place in `endings`.
    pub open_ended: bool,
    pub net_totals: bool,
    pub endless: Option<usize>,
    pub discarded: Option<usize>,
    /// One for each measure, and then one for steps if no measure is the length.
    pub entries: Vec<Entry>,
    /// Which entry is the length.
    pub length: usize,
    pub overflowed: bool,
    /// The entries that first occurred in the event being noted.
    fresh: Vec<usize>,
    /// The first measure whose key falls in each slot.
    slots: [Slot; SLOTS],
    /// The slot of each entry that has one.
    homes: Vec<Option<u8>>,
    /// Each copy of an ending's name that has been met, with the ending's place.
    spellings: Vec<(&'static str, usize)>,
}

const SLOTS: usize = 64;

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    key: u64,
    entry: usize,
    /// Takes the entry's counts while events are not timed. A constant measure has a constant slot,
    /// so adding to this needs no lookup.
    untimed: Entry,
}

/// The FNV-1a hash of a name. For a constant measure the compiler works it out, so that counting
/// an event takes one comparison instead of a search.
#[inline(always)]
fn key(name: &str) -> u64 {
    let (mut key, mut rest) = (0xcbf2_9ce4_8422_2325_u64, name.as_bytes());
    while let [byte, later @ ..] = rest {
        (key, rest) = (
            (key ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3),
            later,
        );
    }
    key
}

#[inline(always)]
fn slot(key: u64) -> usize {
    (key >> 32) as usize % SLOTS
}

/// What a game says that it counts.
#[derive(Default)]
pub(crate) struct Declared {
    pub endings: Vec<Ending>,
    pub ending_names: Vec<String>,
    pub measures: Vec<Measure>,
    pub length: Option<Measure>,
    pub conventions: Conventions,
}

impl Ledger {
    pub fn new<G: Solvable>(game: &G, objective: &Objective) -> Result<Self, OddsError> {
        let name = |&ending: &Ending| game.ending_name(ending).to_owned();
        let endings = game.endings();
        let declared = Declared {
            ending_names: endings.iter().map(name).collect(),
            endings,
            measures: game.measures(),
            length: game.length(),
            conventions: game.conventions(),
        };
        Self::of(declared, game.objective().goal(), objective.goal(), &name)
    }

    /// The game's `own` goal counts as declared. `goal` is the one that is asked about.
    pub fn of(
        declared: Declared,
        own: &Goal,
        goal: &Goal,
        name: &dyn Fn(&Ending) -> String,
    ) -> Result<Self, OddsError> {
        let Declared {
            endings,
            ending_names,
            mut measures,
            length,
            conventions,
        } = declared;
        let own = match own {
            Goal::Total(measure) => Some(measure),
            _ => None,
        };
        for measure in own.into_iter().chain(&length) {
            if !measures.contains(measure) {
                measures.push(measure.clone());
            }
        }
        let place = |ending: &Ending| find("ending", &ending_names, &name(ending));
        let endless = conventions.endless.as_ref().map(place).transpose()?;
        let discarded = conventions.discarded.as_ref().map(place).transpose()?;
        let target = match goal {
            Goal::Chance(ending) => Target::Ending(place(ending)?),
            Goal::Total(measure) => Target::Measure(find("measure", &measures, measure)?),
            goal => return Err(OddsError::Broken(format!("the {goal} is not supported"))),
        };
        if let Target::Ending(ending) = target
            && [endless, discarded].contains(&Some(ending))
        {
            let name = &ending_names[ending];
            let why = format!("`{name}` is not an ending that can be played for");
            return Err(OddsError::Unanswerable(why));
        }
        let length = measures
            .iter()
            .position(|m| Some(m) == length.as_ref())
            .unwrap_or(measures.len());
        let entries = vec![Entry::default(); measures.len().max(length + 1)];
        let (mut slots, mut homes) = ([Slot::default(); SLOTS], vec![None; entries.len()]);
        for (entry, measure) in measures.iter().enumerate() {
            let key = key(measure.name());
            let home = &mut slots[slot(key)];
            if home.key == 0 {
                (home.key, home.entry, homes[entry]) = (key, entry, Some(slot(key) as u8));
            }
        }
        Ok(Self {
            slots,
            homes,
            spellings: Vec::new(),
            entries,
            fresh: Vec::with_capacity(measures.len()),
            overflowed: false,
            endings,
            ending_names,
            measures,
            target,
            open_ended: conventions.open_ended,
            net_totals: conventions.net_totals,
            endless,
            discarded,
            length,
        })
    }

    /// The entry with this name.
    pub fn entry(&self, name: &str) -> Result<usize, OddsError> {
        let names: Vec<&str> = (0..self.entries.len()).map(|at| self.name(at)).collect();
        find("measure", &names, &name)
    }

    /// The name of an entry.
    pub fn name(&self, entry: usize) -> &str {
        self.measures.get(entry).map_or(STEPS, Measure::name)
    }

    /// An ending's place. A constant's name is known by its address, which takes no call to compare,
    /// and a numbered ending is usually listed at its number.
    #[inline]
    pub fn ending(&mut self, ending: Ending) -> Result<usize, OddsError> {
        if let Some(number) = ending.number() {
            if self.endings.get(number as usize) == Some(&ending) {
                return Ok(number as usize);
            }
            return self.ending_by_name(ending);
        }
        let mut spellings = self.spellings.iter();
        match spellings.find(|(name, _)| std::ptr::eq(*name, ending.name())) {
            Some(&(_, place)) => Ok(place),
            None => self.ending_by_name(ending),
        }
    }

    #[cold]
    fn ending_by_name(&mut self, ending: Ending) -> Result<usize, OddsError> {
        let place = self
            .endings
            .iter()
            .position(|&known| known == ending)
            .ok_or_else(|| OddsError::Broken(format!("`{ending}` is not among its endings")))?;
        if ending.number().is_none() && self.spellings.len() < SLOTS {
            self.spellings.push((ending.name(), place));
        }
        Ok(place)
    }

    #[cold]
    fn search(&self, name: &str) -> usize {
        self.measures
            .iter()
            .position(|m| m.name() == name)
            .unwrap_or(usize::MAX)
    }

    /// Takes each entry's count over a play, and leaves none. `timed` is as it was for [`note`](Self::note).
    #[inline]
    pub fn drain(&mut self, timed: bool) -> impl Iterator<Item = Entry> {
        let entries = self.entries.iter_mut().zip(&self.homes);
        let (slots, is_net) = (&mut self.slots, self.net_totals);
        entries.map(move |(entry, home)| {
            let mut taken = mem::take(match *home {
                Some(home) if !timed => &mut slots[usize::from(home) % SLOTS].untimed,
                _ => entry,
            });
            if is_net {
                taken.occurred = taken.total > 0;
            }
            taken
        })
    }

    /// Forgets the events that were timed.
    #[inline]
    pub fn clear(&mut self) {
        self.entries.fill(Entry::default());
    }

    /// Counts a step that is about to be made.
    #[inline]
    pub fn step(&mut self) {
        self.add_steps(1);
    }

    #[inline]
    pub fn add_steps(&mut self, count: i64) {
        if let Some(steps) = self.entries.get_mut(self.measures.len()) {
            steps.total += count;
            (steps.occurred, steps.first_at) = (count > 0, 1);
        }
    }

    /// Counts an event, and if `timed`, keeps the length at which each measure first occurs.
    #[inline(always)]
    pub fn note<G: Solvable>(&mut self, game: &G, event: &G::Event, timed: bool) {
        game.measure(
            event,
            #[inline(always)]
            |measure, amount| {
                let key = key(measure.name());
                let home = &mut self.slots[slot(key)];
                if home.key == key && !timed {
                    return home.untimed.add(amount, &mut self.overflowed);
                }
                let index = if home.key == key {
                    home.entry
                } else {
                    self.search(measure.name())
                };
                let Some(entry) = self.entries.get_mut(index) else {
                    return;
                };
                if timed && amount > 0 && !entry.occurred {
                    self.fresh.push(index);
                }
                entry.add(amount, &mut self.overflowed);
            },
        );
        if timed {
            while let Some(index) = self.fresh.pop() {
                self.entries[index].first_at = self.entries[self.length].total;
            }
        }
    }
}

fn find<T: PartialEq + ToString>(
    kind: &'static str,
    known: &[T],
    wanted: &T,
) -> Result<usize, OddsError> {
    let place = known.iter().position(|item| item == wanted);
    place.ok_or_else(|| OddsError::Unknown {
        kind,
        name: wanted.to_string(),
        known: known.iter().map(T::to_string).collect(),
    })
}
