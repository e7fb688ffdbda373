//! Using a card: what it costs, and what it does.

use coldroll_game::{
    Lang,
    authoring::{Rolled, require},
};
use dice::Roller;

use super::{Play, Referee};
use crate::{
    CoolingSource, Event, Heat, HeatSource, Id, Illegal, Running, Use, Who,
    cards::{Card, Cost, Flow, Kind, Lasts, Mode},
    illegal::Ruling,
};

impl Referee<'_> {
    /// IH-01: an implant can be switched on at any moment, on anyone's turn. It takes an Action or
    /// a Reaction only if its mode says so.
    #[inline]
    pub(super) fn may_use(&self, using: &Use) -> Ruling {
        let (who, id) = (using.who, using.card);
        let card = self.loadout(who).card(id)?;
        let mode = card.mode(using.mode).ok_or(match using.mode {
            Some(name) => Illegal::NoSuchMode { card: id, name },
            None => Illegal::Passive { card: id },
        })?;
        for &name in &using.linked {
            let known = mode.linked.iter().any(|linked| linked.id == name);
            require(known, Illegal::NoSuchMode { card: id, name })?;
        }
        if card.kind.is_implant() || card.kind == Kind::Device {
            self.unlocked(who)?;
        }
        if self.state.conflict.is_some() {
            let used_up = self.is_used_up(who, card);
            require(!used_up, Illegal::UsedThisRound { card: id })?;
            require(mode.minutes == 0, Illegal::TakesTime { card: id })?;
        }
        self.may_spend(who, mode.cost)?;
        self.may_consume(who, card, mode.supplies)?;
        if let Some(script) = mode.releases {
            let kept = self.state.oldest_kept(who, script).is_some();
            require(kept, Illegal::NeedsRelease { script })?;
        }
        self.may_aim(using, mode)
    }

    fn may_aim(&self, using: &Use, mode: &Mode) -> Ruling {
        let (card, transfers) = (using.card, mode.transfer.is_some());
        match using.target {
            Some(target) if transfers || !mode.cools.is_zero() => _ = self.roster.heated(target)?,
            Some(target) => _ = self.roster.member(target)?,
            None => {}
        }
        let apart = using.target.is_some_and(|target| target != using.who);
        require(apart || !transfers, Illegal::NeedsTarget { card })?;
        let most = mode.transfer.map_or(Heat::ZERO, |transfer| transfer.heat);
        require(using.amount <= Some(most), Illegal::WrongAmount { most })
    }

    /// IH-02: an implant is used at most once a round, and switching it off gives no use back.
    pub fn is_used_up(&self, who: Who, card: &Card) -> bool {
        self.counter(who).uses(card.id) >= self.loadout(who).uses(card)
    }

    /// In a conflict, an Action takes its user's own turn, and a Reaction can come at any moment.
    pub(super) fn may_spend(&self, who: Who, cost: Cost) -> Ruling {
        let (counter, numbers) = (self.counter(who), &self.roster.setup.numbers);
        let own_turn = self.state.turn() == Some(self.roster.member(who)?.turn);
        match cost {
            _ if self.state.conflict.is_none() => Ok(()),
            Cost::Action if !own_turn => Err(Illegal::OffTurn),
            Cost::Action if counter.actions_spent >= numbers.actions => Err(Illegal::NoActionLeft),
            Cost::Reaction if counter.reactions_spent >= numbers.reactions => {
                Err(Illegal::NoReactionLeft)
            }
            _ => Ok(()),
        }
    }

    pub fn stock_left(&self, who: Who, card: &Card) -> u32 {
        let stock = self.loadout(who).stock(card);
        stock.saturating_sub(self.counter(who).consumed(card.id))
    }

    pub(super) fn may_consume(&self, who: Who, card: &Card, supplies: u16) -> Ruling {
        let enough = supplies == 0 || self.stock_left(who, card) >= supplies.into();
        require(enough, Illegal::OutOfStock { card: card.id })
    }

    pub(super) fn may_switch_off(&self, who: Who, card: Id) -> Ruling {
        let on = self.counter(who).running.iter().any(|it| it.card == card);
        require(on, Illegal::NotRunning { card })
    }
}

impl<R: Roller + ?Sized, E: FnMut(Event)> Play<'_, R, E> {
    /// IH-05, IH-17: the price is paid, a strike or a check is resolved as part of the use, the
    /// effects follow if it worked, and only then is overheating checked.
    pub(super) fn use_card(&mut self, using: &Use) -> Rolled<R> {
        let Use { who, target, .. } = *using;
        let card = self.loadouts[who.index()].card(using.card).ok();
        let Some((card, mode)) = card.and_then(|card| Some((card, card.mode(using.mode)?))) else {
            return Ok(());
        };
        self.emit(Event::Used {
            who,
            card: card.id,
            mode: mode.id,
            target,
        });
        self.in_use = card.name.get(Lang::En);
        let price = self.pay(using, card, mode);

        let worked = match &mode.strike {
            Some(blow) => {
                let extra = mode.linked_among(&using.linked);
                let extra = extra.filter_map(|linked| linked.damage.as_ref());
                self.strike(who, blow, extra, using.outcome)?
            }
            None => self.check(who, mode.check.as_ref(), using.outcome)?,
        };
        self.end_attempts_by(who, mode);
        let mut moved = false;
        if worked {
            self.cool(target.unwrap_or(who), mode.cools, CoolingSource::Coolant);
            moved = self.transfer(using, mode);
            self.switch_on(who, card, mode);
        }
        if moved || !price.is_zero() {
            self.check_overheating(who);
        }
        if moved && let Some(target) = target {
            self.check_overheating(target);
        }
        Ok(())
    }

    /// Ends the attempts that a use completes or outlasts (IH-07). A check that switches a mode on
    /// only prepares for one.
    fn end_attempts_by(&mut self, who: Who, mode: &Mode) {
        let completes = mode.check.is_some() && mode.duration() == Lasts::Instant;
        if mode.minutes > 0 {
            self.end_every_attempt();
        } else if mode.strike.is_some() || completes {
            self.end_attempt(who);
        }
    }

    /// IH-03, IH-30, IH-32: the owner, and never the target, takes the Heat, even if the use then
    /// fails. It replaces no other cost: the Action, the time and the supplies are spent too. Gives
    /// that Heat.
    fn pay(&mut self, using: &Use, card: &Card, mode: &Mode) -> Heat {
        let who = using.who;
        for linked in mode.linked_among(&using.linked) {
            let (effect, heat) = (linked.id, linked.heat);
            self.emit(Event::Linked { who, effect, heat });
        }
        let price = mode.price(&using.linked);
        // Items are held back by the Action that they take, not by the round.
        if self.state.conflict.is_some() && card.kind != Kind::Item {
            let used = &mut self.counter(who).used;
            used.insert(used.partition_point(|&other| other < card.id), card.id);
        }
        self.spend(who, mode.cost);
        if mode.minutes > 0 {
            self.pass_time(mode.minutes.into(), (!price.is_zero()).then_some(who));
        }
        if let Some(script) = mode.releases
            && let Some(ticket) = self.state.oldest_kept(who, script)
        {
            self.release(ticket);
        }
        self.consume(who, card.id, mode.supplies);
        self.heat(who, price, HeatSource::Work);
        price
    }

    /// IH-19: a transfer moves its Heat in one step with the price, with no check for overheating
    /// between them. Says whether any moved.
    fn transfer(&mut self, using: &Use, mode: &Mode) -> bool {
        let (Some(transfer), Some(target)) = (mode.transfer, using.target) else {
            return false;
        };
        let (from, to) = match transfer.flow {
            Flow::Give => (using.who, target),
            Flow::Take => (target, using.who),
        };
        let asked = using.amount.unwrap_or(transfer.heat);
        let amount = asked.min(self.counter(from).heat);
        self.cool(from, amount, CoolingSource::Transfer);
        self.heat(to, amount, HeatSource::Transfer);
        !amount.is_zero()
    }

    /// Starts a mode that lasts. It takes the place of the oldest if every copy is running one.
    fn switch_on(&mut self, who: Who, card: &Card, mode: &Mode) {
        let turns = match mode.duration() {
            Lasts::Instant => return,
            Lasts::Turns(turns) => Some(turns),
            Lasts::UntilOff => None,
        };
        self.keep_newest_modes(who, card.id, self.loadouts[who.index()].uses(card) - 1);
        let running = &mut self.counter(who).running;
        let place = running.partition_point(|other| other.card <= card.id);
        let (card, mode, boost) = (card.id, mode.id, mode.boost.is_some());
        let started = Running {
            card,
            mode,
            turns,
            boost,
        };
        running.insert(place, started);
    }

    pub(super) fn keep_newest_modes(&mut self, who: Who, card: Id, kept: usize) {
        let running = self.counter(who).running.iter();
        let mut left = running.filter(|mode| mode.card == card).count();
        self.end_modes(who, |mode| {
            let ends = mode.card == card && left > kept;
            left -= usize::from(ends);
            ends
        });
    }

    /// IH-08: a boost that is not spent ends with its mode. This ends the modes that `ends` picks.
    pub(super) fn end_modes(&mut self, who: Who, ends: impl FnMut(&mut Running) -> bool) {
        let running = &mut self.state.counters[who.index()].running;
        for Running { card, .. } in running.extract_if(.., ends) {
            (self.events)(Event::ModeEnded { who, card });
        }
    }

    pub(super) fn spend(&mut self, who: Who, cost: Cost) {
        match cost {
            _ if self.state.conflict.is_none() => return,
            Cost::Free => return,
            Cost::Action => self.counter(who).actions_spent += 1,
            Cost::Reaction => self.counter(who).reactions_spent += 1,
        }
        self.emit(Event::Spent { who, cost });
    }

    pub(super) fn consume(&mut self, who: Who, card: Id, supplies: u16) {
        if supplies > 0 {
            let consumed = self.counter(who).consumed(card) + u32::from(supplies);
            self.set_consumed(who, card, consumed);
        }
    }

    pub(super) fn set_consumed(&mut self, who: Who, card: Id, consumed: u32) {
        self.counter(who).set_consumed(card, consumed);
        let loadout = &self.loadouts[who.index()];
        let stock = loadout.card(card).map_or(0, |card| loadout.stock(card));
        let left = stock.saturating_sub(consumed);
        self.emit(Event::Stock { who, card, left });
    }
}
