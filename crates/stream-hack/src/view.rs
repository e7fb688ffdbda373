//! What each seat sees.

use coldroll_game::{Seat, Text};
use serde::Serialize;

use crate::{Cycles, Entry, Installed, Secret, Software, rules::Referee, state::Stream};

/// What one seat sees of the terminal (SH-15, SH-18).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct View {
    /// Every target that the seat knows of, in the scenario's order.
    pub targets: Vec<TargetView>,
    /// The index of the target that commands go to.
    pub current: usize,
    /// The hacker's prepared software.
    pub prepared: Vec<Software>,
    /// Whether ICE has infected the hacker's cyberware; null for the hacker.
    pub hacker_infected: Option<bool>,
}

/// A target, as one seat sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TargetView {
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: Text,
    /// What the hacker knows of it.
    pub description: Text,
    /// Whether it can be hacked.
    pub infected: bool,
    /// Whether the hacker has a hardline to it.
    pub hardline: bool,
    /// Whether it keeps its owner alive, as far as the seat knows.
    pub vital: bool,
    /// The stream that is open to it.
    pub stream: Option<StreamView>,
    /// What only the game master sees; null for the hacker.
    pub secrets: Option<Secrets>,
}

/// An open stream, as one seat sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct StreamView {
    /// Its number, counted from 1 over the whole game.
    pub number: u32,
    /// The cycles that it has been open.
    pub clock: Cycles,
    /// The hacking roll, unless it is hidden from this seat.
    pub roll: Option<Cycles>,
    /// The delay that its trap earned, if one is laid.
    pub trap: Option<Cycles>,
    /// The ICE's progress; null for a hacker with no trap.
    pub ice: Option<IceView>,
}

/// How far the ICE has got.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct IceView {
    /// The cycles to the trace; null once it has happened.
    pub trace_in: Option<Cycles>,
    /// The ids of the operations that it has been through.
    pub operations: Vec<String>,
}

/// What the game master alone sees of a target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Secrets {
    /// Whether the hacker does not know of it.
    pub hidden: bool,
    /// The id of its grade of ICE.
    pub grade: String,
    /// Whether something takes over while it reboots.
    pub backup: bool,
    /// Its log, oldest first.
    pub log: Vec<Entry>,
    /// Its feeds.
    pub feeds: Vec<Text>,
    /// Its software.
    pub software: Vec<Installed>,
}

impl Referee<'_> {
    pub fn view(self, seat: Seat) -> View {
        let Self { roster, state } = self;
        let master = seat == Seat::GameMaster;
        let stream_view = |index: usize, stream: Stream| StreamView {
            number: stream.number,
            clock: stream.clock,
            roll: roster.shows_roll_to(seat).then_some(stream.roll),
            trap: stream.trace.trapped.then_some(stream.delay),
            ice: (master || stream.trace.trapped).then(|| IceView {
                trace_in: stream.trace.trace_in(),
                operations: roster.operations_done(index, stream.trace),
            }),
        };
        let targets = roster.targets.iter().zip(&state.systems).enumerate();
        let targets = targets.filter(|(_, (target, _))| master || !target.hidden);
        let before = roster.targets[..state.current].iter();
        let targets = targets.map(|(index, (target, system))| TargetView {
            id: target.id.clone(),
            name: target.name.clone(),
            description: if master || !target.secrets.contains(&Secret::Description) {
                target.description.clone()
            } else {
                Text::default()
            },
            infected: system.infected,
            hardline: system.hardline,
            vital: if master {
                target.vital
            } else {
                target.is_known_vital()
            },
            stream: system.stream.map(|stream| stream_view(index, stream)),
            secrets: master.then(|| Secrets {
                hidden: target.hidden,
                grade: roster.ice[index].grade.clone(),
                backup: target.backup,
                log: system.log.clone(),
                feeds: target.feeds.clone(),
                software: system.software.clone(),
            }),
        });
        View {
            targets: targets.collect(),
            current: before.filter(|it| master || !it.hidden).count(),
            prepared: state.prepared.clone(),
            hacker_infected: master.then_some(state.hacker_infected),
        }
    }
}
