//! Fights: the turns of others, attacks, and damage.

use coldroll_game::{Lang, authoring::Rolled};
use dice::{Expr, Roller, pick};

use super::{Play, Referee, cards::roll_amount};
use crate::{
    Ability, App, Event, Group, Illegal, Modifier, Role, Side, Verdict,
    cards::DAMAGE,
    ids::Who,
    illegal::Ruling,
    task::{Damage, Hack, Stake, Task, Trial},
};

impl<'a> Referee<'a> {
    /// CH-19: an attack is a Strength test in melee, and a Presence test at range. Enemies roll
    /// only against each other: their target on the hacker's side defends with Agility instead.
    pub fn striking(self, attacker: Who, target: Who) -> Trial {
        let hostile = |who| self.side(who) == Side::Hostile;
        let dodges =
            hostile(attacker) && !hostile(target) && self.is_in(target, &[Group::Creature]);
        let (who, ability, stake) = match (dodges, self.member(attacker).sheet.melee) {
            (true, _) => (target, Ability::Agility, Stake::Defend(attacker)),
            (false, true) => (attacker, Ability::Strength, Stake::Attack(target)),
            (false, false) => (attacker, Ability::Presence, Stake::Attack(target)),
        };
        Trial::new(who, ability, self.roster.setup.combat_dr, stake)
    }

    pub fn may_strike(self, attacker: Who, target: Who) -> Ruling {
        if self.member(attacker).sheet.damage.is_none() {
            Err(Illegal::Unarmed(self.name(attacker)))
        } else if attacker == target {
            Err(Illegal::OwnTarget)
        } else if self.roster.is_hidden(target) {
            Err(Illegal::Hidden(self.name(target)))
        } else if self[attacker].place != self[target].place {
            Err(Illegal::OutOfReach(self.name(target)))
        } else if !self[target].is_up() {
            Err(Illegal::Down(self.name(target)))
        } else if self.overlooks(attacker, target) && self.prey(attacker).is_empty() {
            Err(Illegal::Overlooked(self.name(target)))
        } else {
            Ok(())
        }
    }

    /// AP-12: whether this one is a defence that fires at others rather than at this target.
    pub fn overlooks(self, who: Who, target: Who) -> bool {
        self.is_in(who, &[Group::Defence]) && self[target].is(&Modifier::Overlooked)
    }

    /// Those among whom this one picks its target, when nobody picks for it.
    fn prey(self, who: Who) -> Vec<Who> {
        let fights = |other| other != who && self.is_in(other, &[Group::Creature, Group::Defence]);
        let here = self.present(self[who].place);
        let seen = here.filter(|&other| fights(other) && !self.overlooks(who, other));
        if self[who].is(&Modifier::RandomTargets) {
            return seen.collect();
        }
        let enemy = match self.side(who) {
            Side::Friend => Side::Hostile,
            Side::Hostile => Side::Friend,
            Side::Neutral => return Vec::new(),
        };
        let enemies = seen.filter(|&other| self.side(other) == enemy);
        let (awake, out): (Vec<Who>, _) = enemies.partition(|&other| self[other].is_awake());
        if awake.is_empty() { out } else { awake }
    }

    /// AP-27: whoever picks its targets at random does so whatever it is ordered to attack, as does
    /// a defence that overlooks its target (AP-12).
    pub fn strays(self, who: Who, target: Who) -> bool {
        let blurred = self[who].is(&Modifier::RandomTargets) && self.prey(who).contains(&target);
        blurred || self.overlooks(who, target)
    }

    /// The cards whose conditions hurt this one with these dice, by name.
    fn sources_of(self, who: Who, damage: &Expr) -> Vec<&'a str> {
        let deals_it = |modifier: &Modifier| match modifier {
            Modifier::EachRound { dice, .. } | Modifier::EachAct { dice, .. } => dice == damage,
            _ => false,
        };
        let conditions = self.state[who].conditions.iter();
        let sources = conditions.filter(|held| held.modifiers.iter().any(deals_it));
        let pack = &self.roster.pack;
        let mut names = Vec::from_iter(sources.map(|it| pack.name_of(&it.card, Lang::En)));
        names.dedup();
        names
    }
}

impl<R: ?Sized> Play<'_, R> {
    /// Turns the neutral creatures that the hacker attacks hostile, and starts a fight if it can.
    pub fn provoke(&mut self, by: Who, targets: &[Who]) {
        for &target in targets {
            let creature = self.referee().is_in(target, &[Group::Creature]);
            if self.state.is_hacker(by) && creature && self.state[target].side == Side::Neutral {
                self.state[target].side = Side::Hostile;
            }
        }
        if !self.state.fight && self.referee().knows(by) && self.referee().is_threatened() {
            self.state.fight = true;
            self.emit(Event::FightBegan);
        }
    }

    pub fn begin_strike(&mut self, attacker: Who, target: Who) {
        let unknown = self.referee().least_known(attacker, &[target]);
        let who = self.name(attacker);
        let event = Event::Attacks {
            who,
            target: self.name(target),
        };
        self.emit_of(unknown, event);
        self.provoke(attacker, &[target]);
        self.do_next(Task::Test(self.referee().striking(attacker, target)));
    }

    /// AP-28: a miss removes one of the copies that the attacker sees, and a hit all of them.
    fn dispel_copies(&mut self, attacker: Who, target: Who, hit: bool) {
        let mut spent = Vec::new();
        let mut left = None;
        for held in &mut self.state[attacker].conditions {
            for modifier in &mut held.modifiers {
                if let Modifier::Copies(count) = modifier
                    && held.subject == target
                    && left.is_none()
                {
                    *count = if hit { 0 } else { count.saturating_sub(1) };
                    left = (!hit).then_some(*count);
                    spent.extend((*count <= 0).then_some(held.serial));
                }
            }
        }
        if let Some(left) = left {
            self.emit_about(attacker, |who| Event::CopyLost { who, left });
        }
        self.end_conditions(attacker, |held| spent.contains(&held.serial));
    }

    pub fn set_hp(&mut self, who: Who, hp: i32) {
        let body = &mut self.state[who];
        body.hp = hp.max(0);
        if !body.is_up() {
            body.conditions.clear();
            self.emit_about(who, |who| Event::Down { who });
        }
    }

    /// Damage that armour has had its say on, and that a Glitch may yet reduce.
    pub fn wound_next(&mut self, who: Who, amount: i32, absorbed: i32) {
        let amount = amount.max(0);
        self.do_next(Task::Wound(who, Damage { amount, absorbed }));
        if amount > 0 {
            self.offer_glitch(who);
        }
    }

    pub fn add_credits(&mut self, hacker: Who, change: i64) {
        let credits = &mut self.state.players[hacker.0].credits;
        let total = (i64::from(*credits) + change).clamp(0, u32::MAX.into()) as u32;
        *credits = total;
        self.emit_own(hacker, Event::Credits { change, total });
    }

    /// Spends a Glitch's promise of the most damage, and says whether this one had it.
    pub fn spend_maximum(&mut self, who: Who) -> bool {
        let player = self.state.players.get_mut(who.0);
        player.is_some_and(|it| std::mem::take(&mut it.maximised))
    }
}

impl<R: Roller + ?Sized> Play<'_, R> {
    /// CH-19: in a fight, each of the others uses a random attack App, on a hacker if it can, or
    /// else attacks a random opponent.
    pub fn other_acts(&mut self, who: Who) -> Rolled<R> {
        self.end_turn(who);
        let roster = self.roster;
        let referee = roster.referee(self.state);
        let fights =
            referee.fight && roster.setup.others_act && referee.is_occupied(referee[who].place);
        let mut prey = if fights && referee.can_act(who) {
            referee.prey(who)
        } else {
            return Ok(());
        };
        let fits =
            |app: &App, it: Who| app.targets.is_empty() || referee.may_target(app, it).is_ok();
        let mut apps = referee.ready_apps(who, Role::Attack);
        apps.retain(|app| prey.iter().any(|&target| fits(app, target)));
        let owner = self.owner(who);
        let app = pick(apps, owner.label("an App"), self.dice)?;
        if let Some(app) = app {
            prey.retain(|&target| fits(app, target));
            let is_hacker = |it: &Who| referee.is_hacker(*it);
            if prey.iter().any(is_hacker) && !referee[who].is(&Modifier::RandomTargets) {
                prey.retain(is_hacker);
            }
        } else if !prey.is_empty() && referee.deck(who).is_ok_and(|deck| !deck.is_jacked_in()) {
            self.pay_for_acting(who);
            self.jack_in(who).ok();
            return Ok(());
        } else if referee.member(who).sheet.damage.is_none() {
            return Ok(());
        }
        let Some(&target) = pick(&prey, owner.label("a target"), self.dice)? else {
            return Ok(());
        };
        let hack = app.map(|app| Hack::between(referee, app, who, target));
        self.pay_for_acting(who);
        match hack {
            Some(hack) => self.begin_hack(self.app(&hack.app)?, hack),
            None => self.begin_strike(who, target),
        }
        Ok(())
    }

    pub fn attack_at_random(&mut self, who: Who, hack: Option<Hack>) -> Rolled<R> {
        let referee = self.roster.referee(self.state);
        let app = hack.as_ref().map(|hack| self.app(&hack.app)).transpose()?;
        let mut prey = referee.prey(who);
        prey.retain(|&it| app.is_none_or(|app| referee.may_target(app, it).is_ok()));
        let label = self.owner(who).label("a target");
        match (pick(&prey, label, self.dice)?, app.zip(hack)) {
            (Some(&target), Some((app, hack))) => {
                let targets = vec![target];
                self.begin_hack(app, Hack { targets, ..hack });
            }
            (Some(&target), None) => self.begin_strike(who, target),
            (None, _) => {}
        }
        Ok(())
    }

    /// CH-01: a hit deals the weapon's damage, which a crit doubles.
    pub fn settle_blow(
        &mut self,
        attacker: Who,
        target: Who,
        hit: bool,
        how: Verdict,
    ) -> Rolled<R> {
        self.dispel_copies(attacker, target, hit);
        if !hit {
            return Ok(());
        }
        let sheet = &self.roster.members[attacker.0].sheet;
        let Some(damage) = &sheet.damage else {
            return Ok(());
        };
        let maximised = self.spend_maximum(attacker);
        let referee = self.roster.referee(self.state);
        let label = self.owner(attacker).label(DAMAGE);
        let bonus = referee.boost(attacker, |modifier| match modifier {
            Modifier::MeleeDamage(amount) => sheet.melee.then_some(*amount),
            _ => None,
        });
        let amount = roll_amount(damage, label, maximised, self.dice)?.saturating_add(bonus);
        let times = if how == Verdict::Crit { 2 } else { 1 };
        self.hurt(target, amount.saturating_mul(times), false)
    }

    pub fn condition_damage(&mut self, who: Who, dice: &Expr, ignores_armour: bool) -> Rolled<R> {
        if !self.state[who].is_up() {
            return Ok(());
        }
        let why = match &self.referee().sources_of(who, dice)[..] {
            [] => "the damage of a condition".into(),
            cards => format!("the damage of {}", cards.join(" or ")),
        };
        let amount = self.roll(dice, &why, who)?;
        self.hurt(who, amount, ignores_armour)
    }

    /// AP-18, CH-01: armour takes its dice off damage, unless the damage ignores it.
    pub fn hurt(&mut self, who: Who, amount: i32, ignores_armour: bool) -> Rolled<R> {
        let (armour, amount) = (&self.roster.members[who.0].sheet.armour, amount.max(0));
        let absorbed = if ignores_armour || amount == 0 {
            0
        } else {
            self.roll(armour, "armour", who)?.clamp(0, amount)
        };
        self.wound_next(who, amount - absorbed, absorbed);
        Ok(())
    }

    /// AP-17: damage comes off HP, and each of the hackers' payouts on the victim pays if it is enough.
    pub fn wound(&mut self, who: Who, Damage { amount, absorbed }: Damage) -> Rolled<R> {
        let body = &self.state[who];
        let hp = body.hp.saturating_sub(amount).max(0);
        let mut payouts = Vec::new();
        for held in body
            .conditions
            .iter()
            .filter(|held| self.state.is_hacker(held.by))
        {
            payouts.extend(held.modifiers.iter().filter_map(|it| match it {
                Modifier::Payout { dice, over } if amount > *over => Some((held.by, dice.clone())),
                _ => None,
            }));
        }
        self.emit_about(who, |who| Event::Damaged {
            who,
            amount,
            absorbed,
            hp,
        });
        for (hacker, dice) in payouts {
            let sum = self.roll(&dice, "the payout", hacker)?;
            self.add_credits(hacker, sum.into());
        }
        self.set_hp(who, hp);
        Ok(())
    }
}
