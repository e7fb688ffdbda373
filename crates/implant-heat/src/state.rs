//! What changes in play.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    Heat, Id, Who,
    cards::{Mode, Sent},
    hidden::Hidden,
    loadout::Loadout,
    roster::{Member, Roster},
};

/// Everything that changes in play. Read it through a [`View`](crate::View).
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// Everyone's loadouts, if any differs from the roster's.
    pub(crate) refitted: Option<Arc<[Loadout]>>,
    /// One for each member of the roster.
    pub(crate) counters: Vec<Counter>,
    pub(crate) conflict: Option<Conflict>,
    /// What is to follow the Scripts that are due, and any Dilemma that they open.
    pub(crate) then: Option<Then>,
    /// Sends that have not run, oldest first.
    pub(crate) queue: Vec<Sent>,
    /// Captures and maintained Scripts, oldest first.
    pub(crate) kept: Vec<Sent>,
    /// The number of the last Send.
    pub(crate) tickets: u32,
    /// Whether the Dilemma that waits was opened by the last Send, which is in the queue.
    pub(crate) sending: bool,
    /// What belongs to those who are hidden. With none, they are as the setup has them.
    pub(crate) hidden: Option<Arc<Hidden>>,
}

impl State {
    pub(crate) fn new(roster: &Roster) -> Self {
        let counter = |member: &Member| Counter {
            heat: member.heat,
            ..Counter::default()
        };
        Self {
            counters: roster.members.iter().map(counter).collect(),
            ..Self::default()
        }
    }

    /// The Heat of a character or device; 0 if there is none such.
    pub fn heat(&self, who: Who) -> Heat {
        self.counters
            .get(who.index())
            .map_or(Heat::ZERO, |it| it.heat)
    }

    pub(crate) fn set_loadouts(&mut self, loadouts: Vec<Loadout>, roster: &Roster) {
        self.refitted = (loadouts != roster.loadouts).then(|| loadouts.into());
    }

    pub(crate) fn sends(&self) -> impl Iterator<Item = &Sent> {
        self.kept.iter().chain(&self.queue)
    }

    /// The first of those whose Dilemma waits for its choice.
    #[inline]
    pub(crate) fn choosing(&self) -> Option<Who> {
        let mut places = self.counters.iter().zip(0..=u8::MAX);
        places.find_map(|(counter, place)| counter.choosing.then_some(Who(place)))
    }

    /// Whether a Dilemma waits while the last Send is in the queue.
    pub(crate) fn holds_up_last_send(&self) -> bool {
        let last = self.queue.last();
        self.choosing().is_some() && last.is_some_and(|send| send.ticket == self.tickets)
    }

    pub(crate) fn turn(&self) -> Option<Who> {
        self.conflict.as_ref()?.turn
    }

    /// The round, from 1; 0 outside a conflict.
    pub(crate) fn round(&self) -> u32 {
        self.conflict.as_ref().map_or(0, |conflict| conflict.round)
    }
}

/// The rest of the end of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Then {
    /// A new round starts.
    Round,
    /// A new round starts, and its first turn.
    Turn,
}

/// Where a conflict has got to.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Conflict {
    /// The round, from 1.
    pub round: u32,
    /// Whose turn is under way.
    pub turn: Option<Who>,
    /// The order of turns; empty if it is that of the setup.
    pub order: Vec<Who>,
    /// The place in the order of the next turn this round.
    pub next: u8,
}

impl Conflict {
    pub(crate) fn order<'a>(&'a self, roster: &'a Roster) -> &'a [Who] {
        if self.order.is_empty() {
            &roster.order
        } else {
            &self.order
        }
    }
}

/// The Heat of one character or device, and all that hangs on it. It needs no tracker, so a tool
/// with its own characters and turn order can keep one for each, and store it with serde.
///
/// # Example: keep one character's Heat
///
/// ```
/// use implant_heat::{Counter, Heat, HeatSource};
///
/// let (mut vera, capacity) = (Counter::default(), 9);
/// vera.add(Heat(9), HeatSource::Work);
/// assert!(!vera.check_overheating(capacity));
/// vera.add(Heat(2), HeatSource::Leak);
/// assert!(vera.check_overheating(capacity));
///
/// // A Dump takes all the Heat, and locks her implants until her next turn is over.
/// assert_eq!(vera.dump(), Heat(11));
/// vera.start_turn();
/// assert!(vera.is_locked());
/// vera.end_turn();
/// assert!(!vera.is_locked());
///
/// // At rest, Heat falls by 1 every 10 minutes.
/// vera.add(Heat(4), HeatSource::Work);
/// vera.rest(25, 10);
/// assert_eq!(vera.heat(), Heat(2));
/// ```
// Its lists are sorted, so that a solver sees one state whatever the order of activations.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Counter {
    pub(crate) heat: Heat,
    /// Minutes towards the next point of cooling.
    #[serde(rename = "idle_minutes")]
    pub(crate) idle: u16,
    /// Whether the Dilemma waits for its choice.
    pub(crate) choosing: bool,
    pub(crate) lock: Option<Lock>,
    // Only a tracker uses the rest, and its snapshot stores them.
    #[serde(skip)]
    pub(crate) actions_spent: u8,
    #[serde(skip)]
    pub(crate) reactions_spent: u8,
    /// The options of the Dilemma that are in force.
    #[serde(skip)]
    pub(crate) options: Vec<Id>,
    /// The cards used this round, once for each use.
    #[serde(skip)]
    pub(crate) used: Vec<Id>,
    #[serde(skip)]
    pub(crate) running: Vec<Running>,
    /// The stock that is gone, by card.
    #[serde(skip)]
    pub(crate) consumed: Vec<(Id, u32)>,
}

impl Counter {
    pub(crate) fn uses(&self, card: Id) -> usize {
        self.used.iter().filter(|&&used| used == card).count()
    }

    pub(crate) fn consumed(&self, card: Id) -> u32 {
        let entry = self.consumed.iter().find(|entry| entry.0 == card);
        entry.map_or(0, |entry| entry.1)
    }

    pub(crate) fn set_consumed(&mut self, card: Id, amount: u32) {
        self.consumed.retain(|entry| entry.0 != card);
        if amount > 0 {
            self.consumed.push((card, amount));
            self.consumed.sort_unstable();
        }
    }
}

/// The lockout that follows a Dump (IH-22).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Lock {
    /// It ends with a turn that has not begun.
    NextTurn,
    /// It ends with the turn under way.
    ThisTurn,
}

/// A mode that is switched on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Running {
    /// The card.
    pub card: Id,
    /// The mode.
    pub mode: Id,
    /// It ends when this many more of its owner's turns have begun; null for no such end.
    pub turns: Option<u8>,
    /// Whether it has a boost that is not yet spent.
    pub boost: bool,
}

impl Running {
    pub(crate) fn mode_in<'a>(&self, loadout: &'a Loadout) -> Option<&'a Mode> {
        loadout.card(self.card).ok()?.mode(Some(self.mode))
    }
}
