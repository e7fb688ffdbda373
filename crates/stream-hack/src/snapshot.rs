//! The state as a save holds it.

use std::collections::HashSet;

use coldroll_game::Violations;
use serde::{Deserialize, Serialize};

use crate::{
    Cycles, Entry, Installed, Software, State,
    roster::{Ice, Roster},
    rules::Referee,
    state::{Stream, System, Trace},
};

/// The terminal's state as a save holds it, with nothing hidden.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    /// One for each target of the scenario, in order.
    targets: Vec<SavedTarget>,
    /// The id of the target that commands go to.
    current: String,
    /// The hacker's prepared software.
    prepared: Vec<Software>,
    /// How many streams have been opened.
    streams_opened: u32,
    /// Whether ICE has infected the hacker's cyberware.
    hacker_infected: bool,
}

/// A target as it is now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct SavedTarget {
    /// Its id.
    id: String,
    /// Whether it can be hacked.
    infected: bool,
    /// Whether the hacker has a hardline to it.
    hardline: bool,
    /// Its log, oldest first.
    log: Vec<Entry>,
    /// Its software.
    software: Vec<Installed>,
    /// The stream that is open to it.
    stream: Option<SavedStream>,
}

/// An open stream.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct SavedStream {
    /// Its number, counted from 1.
    number: u32,
    /// The hacking roll.
    roll: Cycles,
    /// The cycles that it has been open.
    clock: Cycles,
    /// The delay that its trap earned, if one is laid.
    trap: Option<Cycles>,
    /// How many operations the ICE has been through; null before the trace.
    operations: Option<u8>,
    /// The cycles to the trace, or else to the end of the next operation; 0 if none is left.
    due: Cycles,
}

impl Referee<'_> {
    pub fn snapshot(self) -> Snapshot {
        let Self { roster, state } = self;
        let targets = roster.targets.iter().zip(&state.systems);
        let targets = targets.map(|(target, system)| SavedTarget {
            id: target.id.clone(),
            infected: system.infected,
            hardline: system.hardline,
            log: system.log.clone(),
            software: system.software.clone(),
            stream: system.stream.map(|stream| SavedStream {
                number: stream.number,
                roll: stream.roll,
                clock: stream.clock,
                trap: stream.trace.trapped.then_some(stream.delay),
                operations: stream.trace.operations,
                due: stream.trace.due,
            }),
        });
        Snapshot {
            targets: targets.collect(),
            current: roster.id_of(state.current),
            prepared: state.prepared.clone(),
            streams_opened: state.streams_opened,
            hacker_infected: state.hacker_infected,
        }
    }
}

impl Snapshot {
    pub(crate) fn restore(self, roster: &Roster) -> Result<State, Violations> {
        let ids = || roster.targets.iter().map(|target| &target.id);
        if !ids().eq(self.targets.iter().map(|target| &target.id)) {
            let message = "these are not the scenario's targets, in its order";
            return Err(Violations::one("targets", message));
        }
        let mut broken = Violations::default();
        let current = roster
            .targets
            .iter()
            .position(|it| it.id == self.current && !it.hidden);
        broken.require(current.is_some(), "current", "no target has this id");
        let opened = self.streams_opened;
        broken.range("streams_opened", opened, 0..=1_000_000_000);
        let mut numbers = HashSet::new();
        let mut open = self.targets.iter().filter_map(|target| target.stream);
        let distinct = open.all(|stream| numbers.insert(stream.number));
        broken.require(distinct, "targets", "two streams have the same number");
        let mut known = self.targets.iter().zip(&roster.targets);
        let is_sound = known.all(|(saved, target)| saved.stream.is_none() || !target.hidden);
        broken.require(is_sound, "targets", "a hidden target has no stream");
        let targets = self.targets.into_iter().zip(&roster.ice);
        let systems = broken.each("targets", targets, |(it, ice), broken| {
            it.restore(ice, opened, broken)
        });
        broken.into_result().map(|()| State {
            systems,
            current: current.unwrap_or(0),
            prepared: self.prepared,
            streams_opened: opened,
            hacker_infected: self.hacker_infected,
        })
    }
}

impl SavedTarget {
    fn restore(self, ice: &Ice, opened: u32, broken: &mut Violations) -> System {
        let entries = self.log.iter().map(|entry| ("log", entry.stream));
        let software = self.software.iter().map(|one| ("software", one.stream));
        let open = ("stream.number", self.stream.map(|stream| stream.number));
        for (key, number) in entries.chain(software).chain([open]) {
            let known = number.is_none_or(|number| (1..=opened).contains(&number));
            broken.require(known, key, "it names a stream that was never opened");
        }
        let message = "only an infected target can have a stream (SH-01)";
        broken.require(self.infected || self.stream.is_none(), "stream", message);
        let restore = |it: SavedStream| broken.under("stream", |broken| it.restore(ice, broken));
        System {
            infected: self.infected,
            hardline: self.hardline,
            log: self.log,
            software: self.software,
            stream: self.stream.map(restore),
        }
    }
}

impl SavedStream {
    fn restore(self, ice: &Ice, broken: &mut Violations) -> Stream {
        let trace = Trace {
            due: self.due,
            operations: self.operations,
            trapped: self.trap.is_some(),
        };
        let most = Cycles::MOST.0;
        broken.range("roll", self.roll.0, 1..=most);
        broken.range("clock", self.clock.0, 1..=most);
        broken.range("trap", self.trap.map_or(1, |delay| delay.0), 1..=most);
        let done = usize::from(self.operations.unwrap_or(0));
        broken.range("operations", done, 0..=ice.steps.len());
        let working = u32::from(!trace.is_spent(ice));
        broken.range("due", self.due.0, working..=working * 2 * most);
        let delay = self.trap.unwrap_or_default();
        let adds_up = trace.is_traced() || self.clock + self.due == self.roll + delay;
        let message = "the trace must come at the roll plus the trap's delay (SH-12)";
        broken.require(adds_up, "due", message);
        Stream {
            number: self.number,
            roll: self.roll,
            clock: self.clock,
            delay,
            trace,
        }
    }
}
