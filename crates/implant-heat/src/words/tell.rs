//! Events as sentences.

use coldroll_game::{
    Lang,
    authoring::{key_of, last_total},
    say,
};
use dice::Throw;

use super::when;
use crate::{
    CATALOGUE, Event, HarmSource, Id, Who,
    cards::{Cost, Edition},
    roster::Roster,
};

impl Roster {
    pub fn tell(&self, event: &Event, rolls: &[Throw], lang: Lang) -> String {
        use Event::*;
        let name = |who: Who| self.name(who, lang);
        let title = |card: Id| self.card_name(card, lang);
        let label = |send| self.send_name(&send, lang);
        let about = |key, who: Option<Who>| {
            who.map_or_else(String::new, |it| say!(lang, key, who = name(it)))
        };
        let key = &key_of("event", event);
        match *event {
            TurnEnded { .. }
            | Hit { damage: 0, .. }
            | Spent {
                cost: Cost::Free, ..
            } => String::new(),
            ConflictStarted | ConflictEnded => say!(lang, key),
            TurnStarted { who }
            | Dumped { who }
            | Recovered { who }
            | Unlocked { who }
            | Rested { who: Some(who) } => {
                say!(lang, key, who = name(who))
            }
            Rested { who: None } => say!(lang, "event-rested-all"),
            RoundStarted { round } => say!(lang, key, round),
            TimePassed { minutes } => say!(lang, key, minutes),
            Used {
                who,
                card,
                mode,
                target,
            } => {
                let card = title(card) + &self.mode_name(card, mode, lang).unwrap_or_default();
                say!(
                    lang,
                    key,
                    who = name(who),
                    card,
                    on = about("on-target", target)
                )
            }
            Linked { who, effect, heat } => {
                say!(
                    lang,
                    key,
                    who = name(who),
                    effect = self.effect_name(effect, lang),
                    heat
                )
            }
            Spent { who, cost } => say!(lang, &key_of(key, &cost), who = name(who)),
            Stock { card, left, .. } => say!(lang, key, card = title(card), left),
            Heated {
                who,
                by,
                heat,
                cause,
            } => say!(
                lang,
                key,
                who = name(who),
                by,
                heat,
                cause = format!("{cause:?}")
            ),
            Cooled {
                who,
                by,
                heat,
                cause,
            } => say!(
                lang,
                key,
                who = name(who),
                by,
                heat,
                cause = format!("{cause:?}")
            ),
            Attacked { who, with: None } => say!(lang, key, who = name(who)),
            Attacked {
                who,
                with: Some(card),
            } => say!(
                lang,
                "event-attacked-with",
                who = name(who),
                card = title(card)
            ),
            BoostSpent { card, .. } => say!(lang, key, card = title(card)),
            Checked {
                who,
                bonus,
                needs,
                passed,
            } => {
                let sum = match last_total(rolls) {
                    Some(sum) if bonus == 0 => say!(lang, "check-sum", sum),
                    Some(total) => {
                        let sum = format!("{total}{bonus:+} = {}", total.saturating_add(bonus));
                        say!(lang, "check-sum", sum)
                    }
                    None => when(
                        bonus != 0,
                        say!(lang, "check-bonus", bonus = format!("{bonus:+}")),
                    ),
                };
                let needs =
                    needs.map_or_else(String::new, |needs| say!(lang, "check-needs", needs));
                let passed = passed.map_or(String::new(), |passed| passed.to_string());
                say!(lang, key, who = name(who), passed, numbers = sum + &needs)
            }
            Hit { who, damage } => say!(lang, key, who = name(who), damage),
            ModeEnded { who, card } | Removed { who, card } => {
                say!(lang, key, who = name(who), card = title(card))
            }
            Sent { send } => {
                let route = about("via-device", send.via) + &about("at-target", send.target);
                say!(lang, key, who = name(send.who), send = label(send), route)
            }
            Queued { send } | ScriptRan { send, holds: None } => {
                say!(lang, key, send = label(send))
            }
            ScriptRan {
                send,
                holds: Some(hold),
            } => say!(lang, &key_of(key, &hold), send = label(send)),
            ScriptStopped { send, cause } => say!(lang, &key_of(key, &cause), send = label(send)),
            Overheated {
                who,
                heat,
                capacity,
            } => say!(lang, key, who = name(who), heat, capacity),
            Chose { who, option } => say!(
                lang,
                key,
                who = name(who),
                option = self.option_name(option, lang)
            ),
            Hurt { who, damage, cause } => {
                say!(
                    lang,
                    key,
                    who = name(who),
                    damage,
                    source = CATALOGUE.term(cause.phrase(), lang)
                )
            }
            Fitted {
                who,
                card,
                edition,
                price,
            } => {
                let sort = CATALOGUE.term(&edition.to_string(), lang).to_owned();
                let terms = when(
                    edition != Edition::Release,
                    say!(lang, "fitted-edition", sort),
                ) + &when(price > 0, say!(lang, "fitted-price", price));
                say!(lang, key, who = name(who), card = title(card), terms)
            }
            Recalculated {
                who,
                capacity,
                load,
            } => say!(lang, key, who = name(who), capacity, load),
        }
    }

    /// A mode's name in brackets, if its card has several.
    fn mode_name(&self, card: Id, id: Id, lang: Lang) -> Option<String> {
        let card = self.pack.card_with_id(card).ok()?;
        let name = card.mode(Some(id))?.name.as_ref();
        let name = name.map_or(id.as_str(), |name| name.get(lang));
        (card.modes.len() > 1).then(|| format!(" ({name})"))
    }
}

impl HarmSource {
    /// What the damage is from, in words.
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Self::Installation => "the installation",
            Self::Dilemma => "overheating",
        }
    }
}
