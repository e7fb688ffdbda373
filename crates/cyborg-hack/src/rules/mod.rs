//! The rulebook, a file for each of its headings.
//!
//! The [`Referee`] says what is legal, and [`Play`] carries it out. Each file has both halves of its
//! rules. An action puts tasks on an agenda, which `Play` works through, so that a defence or a
//! Glitch can fall between any two.

mod actions;
mod apps;
mod cards;
mod checks;
mod combat;
mod deck;
mod downtime;
mod effects;
mod glitches;
mod intrusion;
mod knowledge;
mod recasting;
mod rounds;
mod run;
mod targets;

pub use self::deck::{Activation, Loss};
pub(crate) use self::rounds::LONGEST_WAIT;

/// The player called it a day.
pub const DONE: Ending = Ending::new("done");

/// Every hacker fell to 0 HP.
pub const DOWN: Ending = Ending::new("down");

/// Says whether an action is legal, and changes nothing. It reads as its state does.
#[derive(Clone, Copy)]
pub(crate) struct Referee<'a> {
    pub roster: &'a Roster,
    pub state: &'a State,
    /// The hacker whose choices and view are meant.
    pub me: Who,
}

impl Deref for Referee<'_> {
    type Target = State;

    fn deref(&self) -> &State {
        self.state
    }
}

impl Roster {
    pub fn referee<'a>(&'a self, state: &'a State) -> Referee<'a> {
        let (roster, me) = (self, state.chooser());
        Referee { roster, state, me }
    }
}

impl<'a> Referee<'a> {
    /// The same, for this seat's hacker. The game master looks over the shoulder of whoever chooses.
    pub fn seated(self, seat: Seat) -> Self {
        match seat {
            Seat::Player(index) if self.is_hacker(Who(index.into())) => Self {
                me: Who(index.into()),
                ..self
            },
            _ => self,
        }
    }

    /// What the hacker who is meant has.
    pub fn mine(self) -> &'a Player {
        &self.state.players[self.me.0]
    }

    /// Their place.
    pub fn here(self) -> usize {
        self[self.me].place
    }

    /// The numbers of their Run.
    pub fn run_rules(self) -> &'a RunRules {
        &self.roster.run_rules[self.me.0]
    }

    pub fn status(self) -> Status {
        if !self.hackers().any(|who| self[who].is_up()) {
            Status::Over(DOWN)
        } else if self.ended {
            Status::Over(DONE)
        } else if self.paused || self.agenda.is_empty() {
            Status::Turn(self.chooser().seat())
        } else {
            Status::Automatic
        }
    }

    /// Taking an action rolls no dice, so it is checked by taking it on a copy of the state.
    pub fn check(self, seat: Seat, action: &Action) -> Ruling {
        Play::new(self.roster, &mut self.state.clone(), &mut (), &mut drop).take(seat, action)
    }
}

use std::ops::Deref;

use coldroll_game::{Ending, Seat, Status, authoring::Rolled};
use dice::{Expr, Fault, Roller};

use self::cards::{missing_card, roll_amount};
use crate::{
    Action, App, Event, State,
    body::{ActiveCondition, Expiry},
    ids::Who,
    illegal::Ruling,
    roster::Roster,
    run_model::RunRules,
    state::Player,
    task::Task,
};

/// One step: the state, the dice and the events. What needs no dice is written for any `R`.
pub(crate) struct Play<'a, R: ?Sized> {
    roster: &'a Roster,
    pub state: &'a mut State,
    dice: &'a mut R,
    events: &'a mut dyn FnMut(Event),
    /// Whether the step is an action of the hacker's.
    own: bool,
    /// Whether an event has ended the step.
    told: bool,
}

impl<'a, R: ?Sized> Play<'a, R> {
    pub fn new(
        roster: &'a Roster,
        state: &'a mut State,
        dice: &'a mut R,
        events: &'a mut dyn FnMut(Event),
    ) -> Self {
        Self {
            roster,
            state,
            dice,
            events,
            own: false,
            told: false,
        }
    }

    pub fn referee(&self) -> Referee<'_> {
        self.roster.referee(self.state)
    }

    /// The hacker who is asked a question, or whose turn it is.
    pub fn me(&self) -> Who {
        self.state.chooser()
    }

    /// What that hacker has.
    pub fn mine(&mut self) -> &mut Player {
        let me = self.me();
        &mut self.state.players[me.0]
    }

    pub fn name(&self, who: Who) -> String {
        self.referee().name(who)
    }

    pub fn app(&self, id: &str) -> Result<&'a App, Fault> {
        self.roster.pack.app(id).map_err(missing_card)
    }

    pub fn emit(&mut self, event: Event) {
        // An event ends the step. If a secret one ended the hacker's own, that would give it away.
        self.told |= !(self.own && self.roster.is_secret(&event));
        (self.events)(event);
    }

    /// Tells of something that happens to a hacker, and says to which if there are several.
    pub fn emit_own(&mut self, hacker: Who, event: Event) {
        if self.state.players.len() == 1 {
            return self.emit(event);
        }
        let (who, event) = (self.name(hacker), Box::new(event));
        self.emit(Event::Own { who, event });
    }

    /// Holds the next task for this hacker's answer.
    pub fn ask(&mut self, hacker: Who) {
        (self.state.paused, self.state.asked) = (true, hacker);
    }

    /// Puts a task ahead of all others.
    pub fn do_next(&mut self, task: Task) {
        self.state.agenda.push(task);
    }

    /// Puts tasks ahead of all others, to be done in the order given.
    pub fn do_all_next(&mut self, tasks: Vec<Task>) {
        self.state.agenda.extend(tasks.into_iter().rev());
    }

    /// Holds the next task for a Glitch, if it is a hacker's and one is left.
    pub fn offer_glitch(&mut self, who: Who) {
        if self.state.player(who).is_some_and(|it| it.glitches > 0) {
            self.ask(who);
        }
    }

    pub fn end_conditions(&mut self, who: Who, ends: impl Fn(&ActiveCondition) -> bool) {
        let ended = self.state[who].conditions.extract_if(.., |held| ends(held));
        for card in ended.map(|held| held.card).collect::<Vec<_>>() {
            self.emit_about(who, |who| Event::ConditionEnded { who, card });
        }
    }

    /// CH-20: a condition that lasts for the fight ends with it.
    pub fn end_fight(&mut self) {
        if std::mem::take(&mut self.state.fight) {
            self.emit(Event::FightEnded);
        }
        for who in self.roster.everyone() {
            self.end_conditions(who, |held| held.ends == Expiry::Fight);
        }
    }

    /// Draws the consequences that any task may have.
    pub fn tidy(&mut self) {
        if matches!(self.referee().status(), Status::Over(_)) {
            self.state.agenda.clear();
            self.state.paused = false;
            return;
        }
        for who in self.state.hackers() {
            let linked = self.state[who].is_up() && self.referee().is_online(who);
            if !linked && self.state.players[who.0].run.take().is_some() {
                self.emit_own(who, Event::RunBrokenOff);
            }
        }
        self.state.paused &= self.state[self.state.asked].is_up();
        if self.state.agenda.is_empty() && !self.state[self.me()].is_up() {
            self.end_turn(self.me());
        }
        if self.state.fight && !self.referee().is_threatened() {
            self.end_fight();
        }
    }
}

impl<R: Roller + ?Sized> Play<'_, R> {
    /// Does tasks until there is something to tell, so that real dice are asked for in context.
    pub fn proceed(&mut self) -> Rolled<R> {
        self.tidy();
        while !self.told
            && !self.state.paused
            && let Some(task) = self.state.agenda.pop()
        {
            self.perform(task)?;
            self.tidy();
        }
        Ok(())
    }

    fn perform(&mut self, task: Task) -> Rolled<R> {
        match task {
            Task::NextRound => self.next_round(),
            Task::Turn(who) => self.begin_turn(who),
            Task::Act(who) if self.state.is_hacker(who) => self.hacker_acts(who),
            Task::Act(who) => self.other_acts(who)?,
            Task::RandomAttack(who, hack) => self.attack_at_random(who, hack)?,
            Task::Test(trial) => self.roll_test(trial)?,
            Task::Reroll(trial, test) => self.reroll_test(trial, test)?,
            Task::Settle(trial, test, face) => self.settle(trial, test.read(face))?,
            Task::Deliver(shot) => self.deliver(shot)?,
            Task::Fire(shot) => self.fire(shot)?,
            Task::Spread(outcome, target, cause) => self.spread(outcome, target, cause),
            Task::Share(outcome, whom, cause) => self.share(&outcome, &whom, None, &cause),
            Task::Land(landing) => self.land(landing)?,
            Task::Backlash(victim, hack) => self.roll_backlash(victim, hack)?,
            Task::Suffer(victim, hack, card) => self.suffer(victim, hack, card)?,
            Task::ConditionDamage(who, dice, past) => self.condition_damage(who, &dice, past)?,
            Task::Wound(who, damage) => self.wound(who, damage)?,
            Task::Soak(damage) => self.soak(damage)?,
            Task::RunRoll => self.roll_in_run()?,
            Task::RerollIce(shown) => self.reroll_ice(shown)?,
            Task::Tally(shown) => self.tally(shown),
            Task::Shop(list) => self.find_seller(&list)?,
        }
        Ok(())
    }

    pub fn roll(&mut self, amount: &Expr, why: &str, who: Who) -> Rolled<R, i32> {
        roll_amount(amount, self.owner(who).label(why), false, self.dice)
    }
}
