//! Applying effects to creatures and devices.

use coldroll_game::authoring::Rolled;
use dice::Roller;

use super::Play;
use crate::{
    App, Condition, DeckHarm, Effect, Event, Group, Loss, Modifier, Outcome, Prompt, Role, Span,
    State, Whom,
    ability::ABILITY,
    body::{ActiveCondition, Expiry},
    cards::MOST_BACKLASHES,
    ids::Who,
    state::Coming,
    task::{Cause, Landing, Stake, Task},
};

/// Whether a false alarm puts it off (AP-04).
fn is_response(effect: &Effect) -> bool {
    matches!(
        effect,
        Effect::Prompt(Prompt::Arrival { .. } | Prompt::Response)
    )
}

impl Cause {
    /// CH-23: Backlash damage goes past the armour of its victim, and always past a player's.
    fn passes_armour_of(&self, who: Who, state: &State) -> bool {
        self.backlash && (who == self.by || state.is_hacker(who))
    }
}

fn rounds(span: Option<Span>) -> u64 {
    span.and_then(|span| span.rounds()).unwrap_or(0)
}

impl<R: ?Sized> Play<'_, R> {
    /// AP-06, AP-33, BL-16, BL-18: what only a game master can decide is put to them as a question:
    /// a recording, valuables, who comes hunting, or who is watching.
    pub fn prompt(&mut self, who: Who, prompt: Prompt) {
        self.emit_about(who, |who| Event::Prompt { who, prompt });
    }

    pub fn emit_affected(&mut self, who: Who, effect: &Effect, cause: &Cause) {
        let (card, effect) = (cause.card.clone(), effect.clone());
        self.emit_about(who, |who| Event::Affected { who, card, effect });
    }

    pub fn spread(&mut self, outcome: Outcome, target: Who, cause: Cause) {
        let whom = self.referee().recipients(&outcome.to, target, &cause);
        // To say that the network has nobody to affect would tell of places that are unseen.
        let local = !matches!(outcome.to, Whom::Network(_));
        if whom.is_empty() && !cause.backlash && local {
            self.emit_of(cause.by, Event::NoEffect { card: cause.card });
        } else if matches!(outcome.effect, Effect::Damage { divided: true, .. }) {
            let known = whom.iter().all(|&who| self.referee().knows(who));
            let by = cause.by;
            let chosen = self.state.is_hacker(by) && !cause.backlash && whom.len() > 1 && known;
            self.do_next(Task::Share(outcome, whom, cause));
            if chosen {
                self.ask(by);
            }
        } else {
            let effects = vec![outcome.effect.clone(); whom.len()];
            self.send(&outcome, whom, effects, &cause);
        }
    }

    /// AP-10: divided damage goes by the hacker's shares, or else evenly with the odd points to the
    /// nearest.
    pub fn share(
        &mut self,
        outcome: &Outcome,
        whom: &[Who],
        shares: Option<&[u32]>,
        cause: &Cause,
    ) {
        let Effect::Damage {
            amount,
            ignores_armour,
            ..
        } = outcome.effect
        else {
            return;
        };
        let (total, count) = (amount.max(0), whom.len() as i32);
        let effects = (0..count).map(|index| Effect::Damage {
            amount: match shares {
                Some(shares) => shares[index as usize] as i32,
                None => total / count + i32::from(index < total % count),
            },
            ignores_armour,
            divided: false,
        });
        self.send(outcome, whom.into(), effects.collect(), cause);
    }

    /// AP-01: an outcome that goes from each to the next reaches them that far apart, nearest
    /// first. This sends each its effect, now or later.
    fn send(
        &mut self,
        outcome: &Outcome,
        mut whom: Vec<Who>,
        mut effects: Vec<Effect>,
        cause: &Cause,
    ) {
        // An App that is aimed has been spread over its links already, when it was launched.
        let at_large = !cause.backlash && outcome.to.is_at_large();
        if at_large && let Some((first, linked)) = self.referee().dominoes(cause.by, &whom) {
            let (referee, groups) = (self.referee(), outcome.to.groups());
            let fits = |&who: &Who| referee.is_open_to(who, groups);
            whom.extend(linked.into_iter().filter(fits));
            effects.resize(whom.len(), effects[first].clone());
        }
        let is_attack = |app: &App| app.role == Role::Attack;
        if !cause.backlash && self.app(&cause.card).is_ok_and(is_attack) {
            self.provoke(cause.by, &whom);
        }
        let mut at_once = Vec::new();
        for (index, (who, effect)) in (0..).zip(whom.into_iter().zip(effects)) {
            let landing = Landing {
                who,
                effect,
                resist: outcome.resist.clone(),
                cause: cause.clone(),
            };
            let apart = rounds(outcome.apart).saturating_mul(index);
            at_once.extend(self.schedule(landing, rounds(outcome.after).saturating_add(apart)));
        }
        self.do_all_next(at_once);
    }

    /// BL-04, BL-10: an effect with a delay is filed, and lands when its round comes. This returns
    /// the task that lands one with none.
    pub fn schedule(&mut self, landing: Landing, mut rounds: u64) -> Option<Task> {
        if is_response(&landing.effect) {
            rounds = rounds.saturating_add(self.state.delay);
        }
        if rounds == 0 {
            return Some(Task::Land(landing));
        }
        let event = Event::Delayed {
            who: self.name(landing.who),
            card: landing.cause.card.clone(),
            rounds,
        };
        let due = self.referee().after_turns(landing.who, rounds);
        if landing.effect.is_unnoticed() {
            let event = Box::new(event);
            self.emit(Event::Unseen { event });
        } else {
            self.emit_of(landing.who, event);
        }
        self.state.coming.push(Coming { due, landing });
        None
    }

    /// AP-11, CH-20: a condition stays on its bearer for its rounds, for the fight, for the day or
    /// for good. Conditions add up.
    fn hold(&mut self, who: Who, condition: &Condition, cause: &Cause) {
        let ends = match (condition.lasts.rounds(), condition.lasts) {
            (Some(0), _) => return,
            (Some(rounds), _) => Expiry::At(self.referee().after_turns(who, rounds)),
            (None, Span::Fight) => Expiry::Fight,
            (None, Span::Today) => Expiry::At(self.referee().tomorrow()),
            (None, _) => Expiry::Never,
        };
        let mut modifiers = condition.modifiers.clone();
        for modifier in &mut modifiers {
            if let Modifier::EachRound { ignores_armour, .. }
            | Modifier::EachAct { ignores_armour, .. } = modifier
            {
                *ignores_armour |= cause.passes_armour_of(who, self.state);
            }
        }
        self.state.serials += 1;
        let held = ActiveCondition {
            serial: self.state.serials,
            card: cause.card.clone(),
            by: cause.by,
            subject: cause.subject,
            modifiers,
            ends,
            until: condition.until.clone(),
        };
        self.state[who].conditions.push(held);
    }

    /// AP-05: a mark lets Apps reach a place from afar. Past the most at once, it replaces the
    /// oldest.
    fn mark(&mut self, place: usize, most: i32) {
        let marks = &mut self.state.marks;
        marks.retain(|&marked| marked != place);
        marks.push(place);
        marks.drain(..marks.len().saturating_sub(most.try_into().unwrap_or(0)));
    }

    /// AP-04: a false alarm delays any response, whether it is on its way or is sent later that
    /// day.
    fn raise_false_alarm(&mut self, rounds: u64) {
        self.state.delay = self.state.delay.saturating_add(rounds);
        for coming in &mut self.state.coming {
            if is_response(&coming.landing.effect) {
                coming.due = coming.due.saturating_add(rounds);
            }
        }
    }

    /// AP-22: a scan shows the target's cybertech, high-tech weapons and payment data.
    fn scan(&mut self, who: Who) {
        self.state[who].scanned = true;
        let dossier = self.referee().dossier(who);
        self.emit_about(who, |who| Event::Scanned { who, dossier });
    }
}

impl<R: Roller + ?Sized> Play<'_, R> {
    pub fn land(&mut self, mut landing: Landing) -> Rolled<R> {
        let who = landing.who;
        if !self.state[who].is_up() && !matches!(landing.effect, Effect::Prompt(_)) {
            return Ok(());
        }
        if let Some(resistance) = landing.resist.take() {
            let stake = Stake::Resist(Box::new(landing));
            self.do_next(Task::Test(self.referee().resisting(
                who,
                &resistance,
                stake,
            )));
            return Ok(());
        }
        let Landing { effect, cause, .. } = landing;
        let ours = self.state.is_hacker(cause.by);
        let device = self.referee().is_in(who, &[Group::Device]);
        match effect {
            Effect::Damage {
                amount,
                ignores_armour,
                ..
            } => {
                self.hurt(
                    who,
                    amount,
                    ignores_armour || cause.passes_armour_of(who, self.state),
                )?;
            }
            Effect::Prompt(prompt) => {
                if let Prompt::Map { metres } = prompt
                    && ours
                {
                    self.map(metres);
                }
                self.prompt(who, prompt);
            }
            Effect::Reflect => self.reflect(who, &cause)?,
            Effect::Misfire => self.misfire(&cause)?,
            Effect::Survey if ours => self.survey(),
            Effect::Scan if ours => self.scan(who),
            Effect::Mark { .. } | Effect::FalseAlarm(_) if !ours => {}
            Effect::Trigger | Effect::Unlock if !device => {}
            Effect::Trigger if !self.referee().is_working(who) => {}
            Effect::Deck(_) if !self.referee().is_in(who, &[Group::Hacker]) => {}
            _ => {
                self.emit_affected(who, &effect, &cause);
                self.affect(who, &effect, &cause)?;
            }
        }
        Ok(())
    }

    /// AP-03, AP-15, AP-19, AP-30, BL-19: the effects that change their target at once: a door is
    /// unlocked, a creature killed, HP added, Backlash results rolled, or an ability changed for
    /// good.
    fn affect(&mut self, who: Who, effect: &Effect, cause: &Cause) -> Rolled<R> {
        let body = &mut self.state[who];
        match *effect {
            Effect::Hp(change) => {
                let hp = body.hp.saturating_add(change);
                self.set_hp(who, hp);
            }
            Effect::Destroy => self.set_hp(who, 0),
            Effect::Ability { ability, amount } => {
                let value = &mut body.abilities[ability as usize];
                let (least, most) = ABILITY.into_inner();
                *value = value.saturating_add(amount).clamp(least, most);
            }
            Effect::Condition(ref condition) => self.hold(who, condition, cause),
            Effect::Trigger => body.going = true,
            Effect::Unlock => body.locked = false,
            Effect::Mark { most } => self.mark(cause.place, most),
            Effect::FalseAlarm(span) => self.raise_false_alarm(rounds(Some(span))),
            Effect::Backlash(count) => {
                (0..count.min(MOST_BACKLASHES))
                    .for_each(|_| self.do_next(Task::Backlash(who, None)));
            }
            Effect::Deck(ref harm) => self.harm_deck(who, harm, cause)?,
            Effect::Damage { .. } | Effect::Prompt(_) | Effect::Misfire => {}
            Effect::Scan | Effect::Survey | Effect::Reflect => {}
        }
        Ok(())
    }

    fn harm_deck(&mut self, who: Who, harm: &DeckHarm, cause: &Cause) -> Rolled<R> {
        let failed = cause.about.as_ref().filter(|hack| hack.by == who);
        let in_use = failed.map(|hack| self.app(&hack.app)).transpose()?;
        let owner = self.owner(who);
        let Some(deck) = &mut self.state[who].deck else {
            return Ok(());
        };
        let loss = deck.suffer_for(owner, harm, in_use, self.dice)?;
        if loss != Loss::default() {
            let Loss { app, slots } = loss;
            self.emit_about(who, |who| Event::DeckLost { who, app, slots });
        }
        Ok(())
    }
}
