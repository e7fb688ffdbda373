//! The rulebook, a file for each of its headings. The tracker and the fight both run on it.
//!
//! The [`Referee`] says what is legal, and [`Play`] carries it out. Each file has both halves of its
//! rules.

mod activation;
mod attack;
mod clock;
mod counter;
mod installation;
mod lifting;
mod overheating;
mod recasting;

use coldroll_game::{
    Seat,
    authoring::{Rolled, require},
};
use dice::{Expr, Label, Roll, Roller};

use crate::{
    Action, CoolingSource, Counter, Event, Heat, HeatSource, Illegal, State, Who, illegal::Ruling,
    loadout::Loadout, roster::Roster, units::MOST_AT_ONCE,
};

/// Says whether an action is legal, and changes nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Referee<'a> {
    pub roster: &'a Roster,
    pub state: &'a State,
}

impl<'a> Referee<'a> {
    pub fn counter(&self, who: Who) -> &'a Counter {
        &self.state.counters[who.index()]
    }

    pub fn loadouts(&self) -> &'a [Loadout] {
        self.state
            .refitted
            .as_deref()
            .unwrap_or(&self.roster.loadouts)
    }

    pub fn loadout(&self, who: Who) -> &'a Loadout {
        &self.loadouts()[who.index()]
    }

    /// IH-17: while a Dilemma waits, nothing else may be done.
    #[inline]
    pub fn check(&self, seat: Seat, action: &Action) -> Ruling {
        if let Some(who) = action.actor() {
            let member = self.roster.heated(who)?;
            let theirs = seat == Seat::GameMaster || seat == member.seat();
            require(theirs, Illegal::NotYours { who })?;
        }
        let answers = matches!(action, Action::Dump { .. } | Action::Choose { .. });
        if !answers && let Some(who) = self.state.choosing() {
            return Err(Illegal::DilemmaWaits { who });
        }
        match *action {
            Action::Use(ref using) => self.may_use(using),
            Action::SwitchOff { who, card } => self.may_switch_off(who, card),
            Action::Attack(ref attack) => self.may_attack(attack),
            Action::Check { .. } => Ok(()),
            Action::Send(ref sending) => self.may_send(sending),
            Action::Release { who, ticket } => self.may_release(who, ticket),
            Action::Dump { who } => self.may_choose(who),
            Action::Choose { who, option } => {
                self.may_choose(who)?;
                self.roster.option(option).map(drop)
            }
            Action::Work { who, heat }
            | Action::Leak { who, heat }
            | Action::Cool { who, heat } => {
                self.roster.heated(who)?;
                within_limit(heat)
            }
            Action::Fit { who, card, edition } => self.may_fit(who, card, edition),
            Action::Remove { who, card } => self.may_remove(who, card),
            Action::Restock { who, card } => self.may_restock(who, card),
            Action::StartConflict { ref order, .. } => self.may_start_conflict(order),
            Action::StartTurn { who } => self.in_conflict().and(self.has_turn(who)),
            Action::NextTurn | Action::NextRound | Action::EndConflict => self.in_conflict(),
            Action::EndTurn => {
                self.in_conflict()?;
                require(self.state.turn().is_some(), Illegal::NoTurn)
            }
            Action::Finish { .. } | Action::Breather { who: None } => self.at_rest(),
            Action::Breather { who: Some(who) } => {
                self.at_rest().and(self.roster.heated(who).map(drop))
            }
            Action::Wait { minutes } => self.at_rest().and(require(minutes > 0, Illegal::NoTime)),
        }
    }
}

fn within_limit(heat: Heat) -> Ruling {
    require(heat <= MOST_AT_ONCE, Illegal::TooMuchHeat)
}

/// One step: the state, the dice and the events.
struct Play<'a, R: ?Sized, E> {
    roster: &'a Roster,
    /// They are held apart from the state, so that a card can be read while the state changes.
    loadouts: &'a [Loadout],
    state: &'a mut State,
    /// The name of the card or Script in use, for whoever is asked to roll its check.
    in_use: &'a str,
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
        self.refit(state, action);
        let refitted = state.refitted.clone();
        let loadouts = refitted.as_deref().unwrap_or(&self.loadouts);
        Play {
            roster: self,
            loadouts,
            state,
            in_use: "the check",
            dice,
            events,
        }
        .apply(action)
    }
}

impl<'a, R: Roller + ?Sized, E: FnMut(Event)> Play<'a, R, E> {
    fn apply(&mut self, action: &Action) -> Rolled<R> {
        match *action {
            Action::Use(ref using) => self.use_card(using)?,
            Action::SwitchOff { who, card } => self.end_modes(who, |mode| mode.card == card),
            Action::Attack(ref attack) => self.attack(attack)?,
            Action::Check { who } => self.open_check(who),
            Action::Finish { who } => self.end_attempt(who),
            Action::Send(ref sending) => self.send(sending)?,
            Action::Release { ticket, .. } => self.release(ticket),
            Action::Dump { who } => self.dump(who),
            Action::Choose { who, option } => self.choose(who, option)?,
            Action::Work { who, heat } => self.heat_and_check(who, heat, HeatSource::Work),
            Action::Leak { who, heat } => self.heat_and_check(who, heat, HeatSource::Leak),
            Action::Cool { who, heat } => self.cool(who, heat, CoolingSource::Coolant),
            Action::Fit { who, .. } => self.fitted(who)?,
            Action::Remove { who, card } => self.removed(who, card),
            Action::Restock { who, card } => self.set_consumed(who, card, 0),
            Action::StartConflict { ref order, hold } => self.start_conflict(order, hold)?,
            Action::NextTurn => self.next_turn()?,
            Action::StartTurn { who } => self.start_turn(who)?,
            Action::EndTurn => self.end_turn(),
            Action::NextRound => self.next_round(),
            Action::EndConflict => self.end_conflict(),
            Action::Wait { minutes } => self.wait(minutes),
            Action::Breather { who } => self.breather(who),
        }
        self.carry_on()
    }

    fn counter(&mut self, who: Who) -> &mut Counter {
        &mut self.state.counters[who.index()]
    }

    fn emit(&mut self, event: Event) {
        (self.events)(event);
    }

    /// Says whose roll it is, and what it is for.
    fn label(&self, who: Who, why: &'a str) -> Label<'a> {
        Label::new(why).by(self.roster.members[who.index()].name())
    }

    /// Rolls damage, which is never below 0.
    fn roll_damage(&mut self, who: Who, dice: &Expr, why: &'a str) -> Rolled<R, u32> {
        let total = dice.roll_for(self.label(who, why), self.dice)?;
        Ok(u32::try_from(total.max(0)).map_err(|_| damage_overflow())?)
    }
}

#[cold]
fn damage_overflow() -> dice::Fault {
    dice::Fault::other("the damage is past the limit of 4,294,967,295")
}
