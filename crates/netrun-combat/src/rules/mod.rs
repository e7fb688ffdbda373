//! The rulebook, a file for each of its headings. The netrun and the duel both run on it.
//!
//! The [`Referee`] says what is legal, and [`Play`] carries it out. Each file has both halves of its
//! rules. A solver runs a strike again for each total of its damage, so that path is always inlined.

mod abilities;
mod checks;
mod demons;
mod effects;
mod generation;
mod hosted;
mod ice;
mod options;
mod programs;
mod reach;
mod recasting;
mod secrets;
mod turns;

use coldroll_game::{
    Seat, Status,
    authoring::{Rolled, require},
};
use dice::Roller;

use crate::{
    Action, Event, FloorId, Illegal, Slot, State, Who,
    action::Cost,
    illegal::Ruling,
    roster::Roster,
    state::{Actor, Body, CopyState, Phase, Progress, Site, Storage},
};

pub(crate) use self::checks::{CRITICAL_FAILURE, CRITICAL_SUCCESS, Score};
pub use self::{
    hosted::Hit,
    turns::{EJECTED, FLATLINED, GOT_FILE, RETREATED, WON},
};
pub(crate) use self::{programs::RANDOM_PROGRAM, recasting::Moves};

/// Says whether an action is legal, and changes nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Referee<'a, S: Storage> {
    pub roster: &'a Roster,
    pub state: &'a State<S>,
}

impl<'a, S: Storage> Referee<'a, S> {
    pub fn check(self, seat: Seat, action: &Action) -> Ruling {
        use Action::*;
        let (status, turn) = (self.status(), self.state.turn);
        require(!matches!(status, Status::Over(_)), Illegal::Over)?;
        let fights = matches!(action, Zap { .. } | Activate { .. } | Deactivate { .. });
        let in_duel = fights || matches!(action, EndTurn | Extinguish);
        require(in_duel || !S::DUEL, Illegal::NotInDuel)?;
        if action.cost() == Cost::GameMaster {
            require(seat == Seat::GameMaster, Illegal::GameMasterOnly)?;
            return self.may_rule(action);
        }
        require(status == Status::Turn(seat), Illegal::OutOfTurn)?;
        let Some(runner) = turn.acting.as_runner() else {
            return self.may_play_ice(turn.acting, action);
        };
        self.may_act(runner, action)?;
        self.may_spend(action.cost())
    }

    fn may_act(self, runner: usize, action: &Action) -> Ruling {
        let body = self.body(runner);
        match *action {
            Action::EndTurn | Action::Scanner => Ok(()),
            Action::Proceed => Err(Illegal::GameMasterOnly),
            Action::Extinguish => require(body.burning > 0, Illegal::NotBurning),
            Action::WalkAway | Action::JackIn if body.is_in() => Err(Illegal::JackedIn),
            Action::WalkAway => Ok(()),
            Action::JackIn => require(self.progress(runner).has_access, Illegal::NoAccess),
            _ if !body.is_in() => Err(Illegal::NotJackedIn),
            Action::Zap { target } => self.target(Actor::runner(runner), target).map(drop),
            Action::Activate { program, target } => self.may_activate(runner, program, target),
            Action::Deactivate { program } => self.may_deactivate(runner, program),
            _ if S::DUEL => Err(Illegal::NotInDuel),
            _ => self.may_use_ability(runner, action),
        }
    }

    pub fn body(self, runner: usize) -> Body {
        self.state.bodies.as_ref()[runner]
    }

    /// A duel keeps none.
    pub fn progress(self, runner: usize) -> Progress {
        let all = self.state.progress.as_ref();
        all.get(runner).copied().unwrap_or_default()
    }

    pub fn copy(self, program: usize) -> CopyState {
        self.state.copies.as_ref()[program]
    }

    pub fn site(self, floor: usize) -> Site {
        self.state.sites.as_ref()[floor]
    }

    pub fn runners(self) -> std::ops::Range<usize> {
        0..self.state.bodies.as_ref().len()
    }

    pub fn floor(self, runner: usize) -> usize {
        self.body(runner).floor.into()
    }

    pub fn side(self, runner: usize) -> u8 {
        self.roster.members[runner].side
    }
}

/// One step: the state, the dice and the events.
pub(crate) struct Play<'a, S: Storage, R: ?Sized, E> {
    pub roster: &'a Roster,
    pub state: &'a mut State<S>,
    pub dice: &'a mut R,
    pub events: &'a mut E,
}

impl<'a, S: Storage, R: Roller + ?Sized, E: FnMut(Event)> Play<'a, S, R, E> {
    /// Carries out an action that the [`Referee`] has passed.
    pub fn apply(&mut self, action: Action) -> Rolled<R> {
        self.spend(action.cost());
        let me = self.state.turn.acting;
        match (action, me.as_runner()) {
            (Action::EndTurn, _) => self.end_turn(),
            (Action::Zap { target }, _) => self.zap(me, self.find(target))?,
            (Action::Activate { program, target }, Some(runner)) => {
                self.activate(runner, self.slot(program), target.map(|it| self.find(it)))?;
            }
            (Action::Deactivate { program }, _) => self.deactivate(self.slot(program)),
            (Action::Extinguish, Some(runner)) => self.extinguish(runner),
            _ if S::DUEL => {}
            _ => self.apply_in_netrun(me, action)?,
        }
        self.settle();
        Ok(())
    }

    /// The actions that a duel lacks.
    fn apply_in_netrun(&mut self, me: Actor, action: Action) -> Rolled<R> {
        match (action, me.as_runner()) {
            (Action::Proceed, _) => self.proceed()?,
            (Action::Control { floor }, _) => self.control(me, self.level(floor))?,
            (Action::Operate { floor }, _) => self.operate(me, self.level(floor))?,
            (Action::TakeOver { ice }, _) => self.take_over(ice, true),
            (Action::HandBack { ice }, _) => self.take_over(ice, false),
            (Action::Disconnect { runner }, _) => {
                self.exit_unsafely(runner.into(), Actor::NOBODY)?
            }
            (Action::CallIn { runner }, _) => self.progress(runner.into()).wait = 0,
            (Action::Alarm, _) => self.raise_alarm(),
            (_, Some(runner)) => self.use_ability(runner, action)?,
            (_, None) => {}
        }
        Ok(())
    }

    /// Makes one automatic step.
    pub fn advance(&mut self) -> Rolled<R> {
        match self.state.turn.phase {
            Phase::Meeting => {
                if let Some((ice, prey)) = self.referee().meeting() {
                    self.meet(ice, prey, true)?;
                }
            }
            Phase::Automatic => self.proceed()?,
            _ => return Ok(()),
        }
        self.settle();
        Ok(())
    }

    fn emit(&mut self, event: Event) {
        (self.events)(event);
    }

    fn referee(&self) -> Referee<'_, S> {
        let (roster, state) = (self.roster, &*self.state);
        Referee { roster, state }
    }

    /// Whom a checked action names.
    fn find(&self, who: Who) -> Actor {
        self.referee().find(who).unwrap_or(Actor::NOBODY)
    }

    /// The floor that a checked action names.
    fn level(&self, id: FloorId) -> usize {
        self.roster.map.index(id).unwrap_or(0)
    }

    fn slot(&self, slot: Slot) -> usize {
        self.roster.members[usize::from(slot.runner)].deck.start + usize::from(slot.place)
    }

    fn who(&self, actor: Actor) -> Who {
        self.roster.who(actor).unwrap_or(Who::Runner(0))
    }

    fn body(&mut self, runner: usize) -> &mut Body {
        &mut self.state.bodies.as_mut()[runner]
    }

    /// Only a netrun keeps it.
    fn progress(&mut self, runner: usize) -> &mut Progress {
        &mut self.state.progress.as_mut()[runner]
    }

    fn copy(&mut self, program: usize) -> &mut CopyState {
        &mut self.state.copies.as_mut()[program]
    }

    fn site(&mut self, floor: usize) -> &mut Site {
        &mut self.state.sites.as_mut()[floor]
    }
}
