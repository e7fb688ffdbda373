//! Taking an action: what refuses it, and what it puts on the agenda.
//!
//! No dice are rolled here, so an action is checked by taking it on a copy of the state. That is
//! also why these functions may refuse after they have changed something.

use coldroll_game::{Seat, Status, authoring::require};

use super::{Play, rounds::LONGEST_WAIT};
use crate::{
    Action, Effect, Event, Illegal, Role, Scope, Side, Span, Use,
    ability::DR,
    ids::Who,
    illegal::{Ruling, within},
    roster::HP,
    run_model::Phase,
    task::{Stake, Task, Trial},
    units::HOUR,
};

fn check_dr(dr: i32) -> Ruling {
    within("a DR", dr.into(), (*DR.start()).into(), (*DR.end()).into())
}

impl<R: ?Sized> Play<'_, R> {
    pub fn take(&mut self, seat: Seat, action: &Action) -> Ruling {
        let me = self.me();
        let waits = self.referee().status() == Status::Turn(me.seat());
        require(waits, Illegal::NotNow)?;
        match (action.is_masters(), seat) {
            (true, Seat::GameMaster) => {}
            (false, _) if seat == me.seat() => {}
            (true, _) => return Err(Illegal::NotTheGameMaster),
            (false, Seat::Player(index)) if self.state.is_hacker(Who(index.into())) => {
                return Err(Illegal::NotYourTurn(self.name(me)));
            }
            (false, _) => return Err(Illegal::NotTheHacker),
        }
        self.own = seat == me.seat();
        match action {
            Action::End => {
                self.state.ended = true;
                self.emit(Event::Ended);
                Ok(())
            }
            Action::Glitch { on } => self.glitch(*on),
            _ if self.state.paused => self.answer(action),
            _ if action.is_masters() => self.rule(action),
            Action::Accept | Action::Divide { .. } => Err(Illegal::NotAsked),
            _ if self.mine().run.is_some() && self.referee().can_act(me) => {
                self.go_on_with_run(action)
            }
            Action::Wait { time } => self.wait(*time),
            Action::Rest if self.state.fight => Err(Illegal::InAFight),
            Action::Rest => self.wait(Span::Today),
            _ => self.referee().may_act(me).and_then(|()| self.act(action)),
        }
    }

    fn wait(&mut self, time: Span) -> Ruling {
        let rest_of_day = self.referee().tomorrow() - self.state.clock;
        let rounds = match time {
            Span::Today => rest_of_day,
            _ => time.rounds().ok_or(Illegal::EndlessWait)?,
        };
        if self.state.fight && rounds > 1 && self.referee().can_act(self.me()) {
            return Err(Illegal::LongWait);
        }
        // In a fight every round is played out, so the wait is kept short.
        let most = if self.state.fight { HOUR } else { LONGEST_WAIT };
        let asked = i64::try_from(rounds).unwrap_or(i64::MAX);
        within("the rounds of a wait", asked, 1, most as i64)?;
        self.pass(rounds);
        Ok(())
    }

    fn go_on_with_run(&mut self, action: &Action) -> Ruling {
        let choosing = self.mine().run.map(|run| run.phase) == Some(Phase::Choosing);
        match action {
            Action::Push => self.do_next(Task::RunRoll),
            Action::Save if choosing => {
                self.in_run(|run_rules, state, mut events| run_rules.save(state, &mut events));
            }
            Action::Save => return Err(Illegal::NoRoll),
            _ => return Err(Illegal::RunUnderWay),
        }
        Ok(())
    }

    /// The hacker's actions on a free turn.
    fn act(&mut self, action: &Action) -> Ruling {
        let me = self.me();
        match action {
            Action::Run => self.begin_run(),
            Action::Push | Action::Save => Err(Illegal::NoRoll),
            Action::Downtime { dr } => {
                dr.map_or(Ok(()), check_dr)?;
                self.referee().deck(me)?;
                self.spend_downtime(Task::Test(Trial::downtime(me, *dr)))
            }
            Action::Repair => {
                let trial = Trial::repair(me, self.own_deck()?)?;
                require(self.roster.setup.workshop, Illegal::NoWorkshop)?;
                self.spend_downtime(Task::Test(trial))
            }
            Action::Pay => self.pay_fine(),
            Action::Shop { list } => self.shop(list),
            Action::Buy { trade } => self.buy(trade.as_deref()),
            _ => {
                self.end_turn(me);
                self.pay_for_acting(me);
                self.spend_round(action)
            }
        }
    }

    /// CH-02: jacking in or out takes a round, and so does loading, unloading or swapping an App. The
    /// other acts that fill a turn are here too.
    fn spend_round(&mut self, action: &Action) -> Ruling {
        let (pack, me) = (&self.roster.pack, self.me());
        match action {
            Action::JackIn => self.jack_in(me)?,
            Action::JackOut => {
                require(self.own_deck()?.is_jacked_in(), Illegal::NotJackedIn)?;
                self.own_deck()?.jack_out();
                self.emit_own(me, Event::JackedOut);
            }
            Action::Load { app, replacing } => {
                let app = pack.app(app)?;
                require(self.own_deck()?.owns(app), Illegal::NotOwned(app.title()))?;
                replacing.iter().try_for_each(|old| self.unload(old))?;
                self.own_deck()?.load(app)?;
                let app = app.id.clone();
                self.emit_own(me, Event::Loaded { app });
            }
            Action::Unload { app } => self.unload(app)?,
            Action::Use(using) => self.hack(me, using)?,
            Action::Attack { target } => {
                self.strike(me, self.referee().find(me.seat(), target)?)?
            }
            Action::Test { ability, dr, kinds } => {
                check_dr(*dr)?;
                let marked = |kind: &Scope| matches!(kind, Scope::Sight | Scope::Tech);
                require(kinds.iter().all(marked), Illegal::BadKind)?;
                let stake = Stake::Other(kinds.clone());
                self.do_next(Task::Test(Trial::new(me, *ability, *dr, stake)));
            }
            Action::Go { place } => self.go(self.referee().find_place(me.seat(), place)?)?,
            _ => return Err(Illegal::NotNow),
        }
        Ok(())
    }

    pub fn jack_in(&mut self, who: Who) -> Ruling {
        let jacked_in = self.referee().deck(who)?.is_jacked_in();
        require(!jacked_in, Illegal::AlreadyJackedIn)?;
        let deck = self.state[who].deck.as_mut();
        deck.ok_or(Illegal::NoDeck)?.jack_in()?;
        self.emit_about(who, |who| Event::JackedIn { who });
        Ok(())
    }

    fn unload(&mut self, name: &str) -> Ruling {
        let app = self.roster.pack.app(name)?;
        self.own_deck()?.unload(app)?;
        let app = app.id.clone();
        self.emit_own(self.me(), Event::Unloaded { app });
        Ok(())
    }

    fn strike(&mut self, attacker: Who, target: Who) -> Ruling {
        self.referee().may_strike(attacker, target)?;
        if self.referee().strays(attacker, target) {
            self.do_next(Task::RandomAttack(attacker, None))
        } else {
            self.begin_strike(attacker, target)
        }
        Ok(())
    }

    fn hack(&mut self, by: Who, using: &Use) -> Ruling {
        let app = self.roster.pack.app(&using.app)?;
        let hack = self.referee().aim(by, using, None)?;
        match hack.targets[..] {
            [target] if app.role == Role::Attack && self.referee().strays(by, target) => {
                self.do_next(Task::RandomAttack(by, Some(hack)));
            }
            _ => self.begin_hack(app, hack),
        }
        Ok(())
    }

    /// CH-21: the hacker moves, with any friends who can follow.
    fn go(&mut self, place: usize) -> Ruling {
        let (referee, roster, me) = (self.referee(), &self.roster, self.me());
        let name = roster.place_name(place).to_owned();
        require(place != referee.here(), Illegal::AlreadyThere(name.clone()))?;
        referee.may_go(place)?;
        let is_friend = |who: Who| referee[who].side == Side::Friend && !referee.is_hacker(who);
        let follows = |&who: &Who| who == me || (is_friend(who) && referee.can_act(who));
        let party: Vec<Who> = referee.present(referee.here()).filter(follows).collect();
        self.state.note_visit(me);
        for who in party {
            self.state[who].place = place;
            if who != me {
                self.pay_for_acting(who);
            }
        }
        self.emit_own(me, Event::Moved { place: name });
        Ok(())
    }

    /// The hacker's answer to the task that waits for one.
    fn answer(&mut self, action: &Action) -> Ruling {
        let (me, question) = (self.me(), self.state.question().cloned());
        self.state.paused = false;
        match (action, question) {
            (Action::Accept, _) => {}
            (Action::Use(using), Some(Task::Fire(shot))) => {
                let hack = self.referee().aim(me, using, Some(&shot.hack))?;
                self.begin_hack(self.roster.pack.app(&using.app)?, hack);
            }
            (Action::Divide { shares }, Some(Task::Share(outcome, whom, cause))) => {
                let total = match outcome.effect {
                    Effect::Damage { amount, .. } => amount.max(0),
                    _ => 0,
                };
                let given: i64 = shares.iter().copied().map(i64::from).sum();
                if shares.len() != whom.len() || given != i64::from(total) {
                    let targets = whom.len();
                    return Err(Illegal::BadShares { total, targets });
                }
                self.state.agenda.pop();
                self.share(&outcome, &whom, Some(shares), &cause);
            }
            _ => return Err(Illegal::Unanswered),
        }
        Ok(())
    }

    /// The game master's actions.
    fn rule(&mut self, action: &Action) -> Ruling {
        let (pack, roster) = (&self.roster.pack, self.roster);
        let points = |&n: &u32| within("HP", n.into(), 1, (*HP.end()).into()).map(|()| n as i32);
        let find = |name: &str| self.referee().find(Seat::GameMaster, name);
        let up = |name: &str| match find(name)? {
            who if self.state[who].is_up() => Ok(who),
            who => Err(Illegal::Down(self.name(who))),
        };
        match action {
            Action::Harm { target, amount } => self.wound_next(up(target)?, points(amount)?, 0),
            Action::Backlash { target } => self.do_next(Task::Backlash(up(target)?, None)),
            Action::Heal { target, amount } => {
                let who = find(target)?;
                let (hp, most) = (self.state[who].hp, roster.bodies[who.0].hp);
                let hp = hp.saturating_add(points(amount)?).min(most).max(hp);
                self.state[who].hp = hp;
                self.emit_about(who, |who| Event::Healed { who, hp });
            }
            Action::Fight if self.state.fight => return Err(Illegal::AlreadyFighting),
            Action::Fight if !self.referee().is_threatened() => return Err(Illegal::NoEnemy),
            Action::Fight => self.provoke(self.me(), &[]),
            Action::Peace if !self.state.fight => return Err(Illegal::NoFight),
            Action::Peace => self.end_fight(),
            Action::Strike { attacker, target } => {
                let target = find(target)?;
                let attacker = self.other(attacker)?;
                self.strike(attacker, target)?;
            }
            Action::Hack { hacker, using } => {
                let by = self.other(hacker)?;
                self.hack(by, using)?;
            }
            Action::Grant { app } => {
                let app = pack.app(app)?;
                let owned = self.own_deck()?.owns(app);
                require(!owned, Illegal::AlreadyOwned(app.title()))?;
                self.own_deck()?.acquire(app);
                let app = app.id.clone();
                self.emit_own(self.me(), Event::Acquired { app, trade: None });
            }
            Action::NewDeck => {
                let hacker = &roster.setup.hacker.all()[self.me().0];
                self.restore_deck(self.me(), |deck| deck.replace(hacker.deck, hacker.slots()));
            }
            _ => return Err(Illegal::NotTheHacker),
        }
        Ok(())
    }

    /// Someone whom the game master makes act.
    fn other(&mut self, name: &str) -> Result<Who, Illegal> {
        let who = self.referee().find(Seat::GameMaster, name)?;
        require(!self.state.is_hacker(who), Illegal::NotTheHacker)?;
        self.referee().may_act(who)?;
        self.pay_for_acting(who);
        Ok(who)
    }
}
