//! What changes in play.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::{
    Character, Offer,
    body::Body,
    ids::Who,
    roster::{Roster, START},
    run_model,
    task::{Landing, Task},
};

/// Everything that changes in a hacker's day. Read it through a [`View`](crate::View).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct State {
    /// The rounds since the first day began.
    pub(crate) clock: u64,
    /// Whose turn it is; nobody's between rounds.
    pub(crate) turn: Option<Who>,

    pub(crate) fight: bool,
    pub(crate) ended: bool,
    /// One for each member of the roster.
    pub(crate) bodies: Vec<Body>,
    /// One for each hacker, who are the first of them.
    pub(crate) players: Vec<Player>,
    /// The places that are marked, oldest first.
    pub(crate) marks: Vec<usize>,
    /// The places that the hackers have been in and left, but for the first.
    pub(crate) visited: Vec<usize>,
    /// The rounds by which today's false alarms delay a response.
    pub(crate) delay: u64,

    /// The effects that have yet to land.
    pub(crate) coming: Vec<Coming>,
    /// What the rules have yet to do, with the next thing last.
    pub(crate) agenda: Vec<Task>,
    /// Whether that next thing waits for a hacker's answer.
    pub(crate) paused: bool,
    /// The hacker who was last asked for one.
    pub(crate) asked: Who,
    /// The number of conditions that have begun, which gives each its serial number.
    pub(crate) serials: u64,
}

/// What a player's hacker has, and a creature lacks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Player {
    /// The round until which they let turns pass.
    pub wait_until: u64,
    pub credits: u32,
    pub glitches: u32,
    /// Whether a Glitch lowers the DR of their next test.
    pub dr_lowered: bool,
    /// Whether a Glitch maximises the next damage that they deal.
    pub maximised: bool,
    pub run: Option<run_model::State>,
    pub offer: Option<Offer>,
}

/// An effect that has yet to land.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(rename = "Delayed"))]
#[serde(deny_unknown_fields)]
pub(crate) struct Coming {
    /// The round at whose start it lands.
    pub(crate) due: u64,
    /// The effect.
    pub(crate) landing: Landing,
}

impl State {
    pub(crate) fn new(roster: &Roster) -> Self {
        let player = |hacker: &Character| Player {
            credits: hacker.credits,
            glitches: hacker.glitches,
            ..Player::default()
        };
        Self {
            turn: Some(Who::FIRST),
            bodies: roster.bodies.clone(),
            players: roster.setup.hacker.all().iter().map(player).collect(),
            ..Self::default()
        }
    }

    /// The players' hackers.
    pub(crate) fn hackers(&self) -> impl Iterator<Item = Who> + Clone + use<> {
        (0..self.players.len()).map(Who)
    }

    /// What this one has as a player's hacker, if they are one.
    pub(crate) fn player(&self, who: Who) -> Option<&Player> {
        self.players.get(who.0)
    }

    pub(crate) fn is_hacker(&self, who: Who) -> bool {
        who.0 < self.players.len()
    }

    /// The hacker who chooses next: the one who is asked a question, or whose turn it is.
    pub(crate) fn chooser(&self) -> Who {
        match self.turn {
            Some(who) if !self.paused && self.is_hacker(who) => who,
            _ => self.asked,
        }
    }

    /// Remembers the place that this hacker is about to leave.
    pub(crate) fn note_visit(&mut self, hacker: Who) {
        let place = self[hacker].place;
        if place != START && !self.visited.contains(&place) {
            self.visited.push(place);
        }
    }

    /// Whether a hacker is in this place.
    pub(crate) fn is_occupied(&self, place: usize) -> bool {
        self.hackers().any(|who| self[who].place == place)
    }

    /// The task that waits for a hacker's answer.
    pub(crate) fn question(&self) -> Option<&Task> {
        if self.paused {
            self.agenda.last()
        } else {
            None
        }
    }
}

impl Index<Who> for State {
    type Output = Body;

    fn index(&self, who: Who) -> &Body {
        &self.bodies[who.0]
    }
}

impl IndexMut<Who> for State {
    fn index_mut(&mut self, who: Who) -> &mut Body {
        &mut self.bodies[who.0]
    }
}
