//! The rulebook, a file for each of its headings. The terminal and the plans both run on it.
//!
//! The [`Referee`] says what is legal, and [`Play`] carries it out. Each file has both halves of its
//! rules.

mod access;
mod clock;
mod commands;
mod secrets;
mod timing;
mod trace;

use coldroll_game::{
    Seat,
    authoring::{Rolled, require},
};
use dice::Roller;

use crate::{
    Action, Event, Illegal, State,
    illegal::Ruling,
    roster::{Roster, find_shown},
};

pub(crate) use self::timing::{Hack, Price, TRAP_ROLL, Timed};
pub use self::{clock::Clock, trace::Milestone};

/// Says whether an action is legal, and changes nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Referee<'a> {
    pub roster: &'a Roster,
    pub state: &'a State,
}

impl Referee<'_> {
    /// SH-19: only the game master gives a hardline or writes in a log, and they may also type any
    /// of the hacker's commands.
    pub fn check(self, seat: Seat, action: &Action) -> Ruling {
        let master = seat == Seat::GameMaster;
        require(master || seat == Seat::FIRST, Illegal::NoSuchSeat(seat))?;
        let target = self.target_of(action)?;
        match action {
            Action::Hardline { .. } | Action::Record { .. } => {
                require(master, Illegal::GameMasterOnly)
            }
            Action::Switch { .. } => Ok(()),
            Action::Infect { .. } => self.may_infect(target),
            Action::Prepare { software } => self.may_prepare(software),
            Action::Open { roll, .. } => self.may_open(seat, target, *roll),
            _ => self.may_send(target, action),
        }
    }

    /// The target that an action names, or else the current one.
    pub fn target_of(self, action: &Action) -> Ruling<usize> {
        let named = action
            .target()
            .map(|it| find_shown(&self.roster.targets, it));
        named
            .unwrap_or(Ok(self.state.current))
            .map_err(Illegal::UnknownTarget)
    }
}

/// One step: the state, the dice and the events.
struct Play<'a, R: ?Sized, E> {
    roster: &'a Roster,
    state: &'a mut State,
    dice: &'a mut R,
    events: &'a mut E,
}

impl Roster {
    /// Carries out an action that the [`Referee`] has passed.
    pub fn play<R: Roller + ?Sized>(
        &self,
        state: &mut State,
        action: &Action,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Rolled<R> {
        let roster = self;
        let target = Referee { roster, state }.target_of(action);
        let target = target.unwrap_or(state.current);
        Play {
            roster,
            state,
            dice,
            events,
        }
        .apply(action, target)
    }

    pub fn id_of(&self, target: usize) -> String {
        self.targets[target].id.clone()
    }
}

impl<R: Roller + ?Sized, E: FnMut(Event)> Play<'_, R, E> {
    fn apply(&mut self, action: &Action, target: usize) -> Rolled<R> {
        match (action, Hack::of(action, &self.state.prepared)) {
            (_, Some(hack)) => self.send(target, action, hack)?,
            (Action::Infect { .. }, _) => self.infect(target),
            (Action::Prepare { software }, _) => self.prepare(software.clone()),
            (Action::Hardline { connected, .. }, _) => self.set_hardline(target, *connected),
            (Action::Record { text, .. }, _) => self.record(target, text.clone()),
            _ => self.switch(target),
        }
        Ok(())
    }

    fn emit(&mut self, event: Event) {
        (self.events)(event);
    }
}
