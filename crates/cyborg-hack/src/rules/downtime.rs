//! What a hacker does between fights: hacking for information, repairs and shopping.

use coldroll_game::{
    Lang,
    authoring::{Rolled, require},
};
use dice::Roller;

use super::{Play, cards::missing_card};
use crate::{
    Ability, Deck, Effect, Event, Illegal, Offer, Price, Prompt, Verdict,
    ids::Who,
    illegal::Ruling,
    task::{Cause, Landing, Stake, Task, Trial},
    units::HOUR,
};

/// The DR of a downtime hack that is given none (CH-09).
const USUAL_DR: i32 = 12;

impl Trial {
    pub fn downtime(me: Who, dr: Option<i32>) -> Self {
        Self::new(
            me,
            Ability::Knowledge,
            dr.unwrap_or(USUAL_DR),
            Stake::Downtime,
        )
    }

    /// CH-23: a dead deck is repaired by a Knowledge test, in a workshop. An exploded one cannot
    /// be.
    pub fn repair(me: Who, deck: &Deck) -> Result<Self, Illegal> {
        match deck.repair_dr() {
            Some(dr) => Ok(Self::new(me, Ability::Knowledge, dr, Stake::Repair)),
            None if deck.has_exploded() => Err(Illegal::BeyondRepair),
            None if deck.fine().is_some() => Err(Illegal::DeckFrozen),
            None => Err(Illegal::NothingToRepair),
        }
    }
}

impl<R: ?Sized> Play<'_, R> {
    pub fn own_deck(&mut self) -> Result<&mut Deck, Illegal> {
        let me = self.me();
        self.state[me].deck.as_mut().ok_or(Illegal::NoDeck)
    }

    pub fn restore_deck(&mut self, hacker: Who, mend: impl FnOnce(&mut Deck)) {
        if self.state[hacker].deck.as_mut().map(mend).is_some() {
            self.emit_own(hacker, Event::DeckRestored);
        }
    }

    /// Does a task, and then lets the hours that it takes pass.
    pub fn spend_downtime(&mut self, task: Task) -> Ruling {
        require(!self.state.fight, Illegal::InAFight)?;
        self.pass(u64::from(self.roster.setup.downtime_hours) * HOUR);
        self.do_next(task);
        Ok(())
    }

    /// CH-09: a downtime hack that succeeds finds the data. One that fails is discovered: the
    /// owners respond, and Backlash follows.
    pub fn settle_downtime(&mut self, who: Who, verdict: Verdict) {
        if verdict.passed() {
            return self.prompt(who, Prompt::Data);
        }
        if self.roster.backlash_on().follows(verdict) {
            self.do_next(Task::Backlash(who, None));
        }
        let response = Landing {
            who,
            effect: Effect::Prompt(Prompt::Response),
            resist: None,
            cause: Cause {
                card: "CH-09".into(),
                backlash: false,
                by: who,
                subject: who,
                place: self.state[who].place,
                about: None,
            },
        };
        let at_once = self.schedule(response, 0);
        self.do_all_next(Vec::from_iter(at_once));
    }

    fn pay(&mut self, sum: u32) -> Ruling {
        require(self.mine().credits >= sum, Illegal::CannotAfford(sum))?;
        self.add_credits(self.me(), -i64::from(sum));
        Ok(())
    }

    pub fn pay_fine(&mut self) -> Ruling {
        let fine = self.own_deck()?.fine().ok_or(Illegal::NoFine)?;
        self.pay(fine)?;
        self.restore_deck(self.me(), Deck::unfreeze);
        Ok(())
    }

    pub fn shop(&mut self, list: &str) -> Ruling {
        let (pack, sellers) = (&self.roster.pack, &self.roster.setup.sellers);
        let list = pack.list(list)?;
        let sells = |name: &String| pack.list(name).is_ok_and(|it| it.id == list.id);
        if !sellers.iter().any(sells) {
            return Err(Illegal::NoSeller(list.name.get(Lang::En).into()));
        }
        self.spend_downtime(Task::Shop(list.id.clone()))
    }

    /// CH-08: the price is paid in credits or with an App. A favour or a removal is owed, and the
    /// game master says what it is.
    pub fn buy(&mut self, trade: Option<&str>) -> Ruling {
        let (pack, offer) = (&self.roster.pack, self.mine().offer.take());
        let Offer { app, price } = offer.ok_or(Illegal::NoOffer)?;
        let (app, trade) = (pack.app(&app)?, trade.map(|it| pack.app(it)).transpose()?);
        require(!self.state.fight, Illegal::InAFight)?;
        let owned = self.own_deck()?.owns(app);
        require(!owned, Illegal::AlreadyOwned(app.title()))?;
        match (price, trade) {
            (Price::Favour, None) => self.prompt(self.me(), Prompt::Favour),
            (Price::Creditor, None) => self.prompt(self.me(), Prompt::Creditor),
            (Price::Credits(sum), None) => self.pay(sum.max(0).unsigned_abs())?,
            (Price::Trade, Some(given)) => {
                let owned = self.own_deck()?.owns(given);
                require(owned, Illegal::NotOwned(given.title()))?;
                self.own_deck()?.discard(given);
            }
            _ => return Err(Illegal::WrongPayment),
        }
        self.own_deck()?.acquire(app);
        self.emit_own(
            self.me(),
            Event::Acquired {
                app: app.id.clone(),
                trade: trade.map(|given| given.id.clone()),
            },
        );
        Ok(())
    }
}

impl<R: Roller + ?Sized> Play<'_, R> {
    pub fn find_seller(&mut self, list: &str) -> Rolled<R> {
        let pack = &self.roster.pack;
        let list = pack.list(list).map_err(missing_card)?;
        let owner = self.owner(self.me());
        let offer = Offer {
            app: pack.roll_app_for(owner, list, self.dice)?.id.clone(),
            price: pack.roll_price_for(owner, self.dice)?,
        };
        self.mine().offer = Some(offer.clone());
        self.emit_own(self.me(), Event::Offered { offer });
        Ok(())
    }
}
