//! Events as sentences.

use coldroll_game::{
    Lang,
    authoring::{key_of, listed},
    say,
};

use super::{roughly, signed, term, time_of};
use crate::{Cybertech, Dossier, Event, Glitch, roster::Roster};

impl Roster {
    pub fn tell(&self, event: &Event, lang: Lang) -> String {
        use Event::*;
        let name = |who| self.translate(who, lang);
        let names =
            |all: &[String]| listed(all.iter().map(|who| self.translate(who, lang)), "and", lang);
        let title = |id| self.pack.name_of(id, lang);
        let key = &key_of("event", event);
        match event {
            JackedOut | FightBegan | FightEnded | DeckRestored | RunBrokenOff | Ended => {
                say!(lang, key)
            }
            JackedIn { who } | Down { who } => say!(lang, key, who = name(who)),
            Loaded { app: card }
            | Unloaded { app: card }
            | Stopped { app: card }
            | NoEffect { card }
            | Acquired {
                app: card,
                trade: None,
            } => say!(lang, key, card = title(card)),
            Burned { who, app: card } | ConditionEnded { who, card } => {
                say!(lang, key, who = name(who), card = title(card))
            }
            Moved { place } => say!(lang, key, place = term(place, lang)),
            Waited { clock } => say!(lang, key, time = time_of(*clock, lang)),
            NewDay { day } => say!(lang, key, day),
            Uses { who, app, targets } => match &targets[..] {
                [] => say!(lang, key, who = name(who), app = title(app)),
                _ => say!(
                    lang,
                    "event-uses-on",
                    who = name(who),
                    app = title(app),
                    targets = names(targets),
                    count = targets.len()
                ),
            },
            Attacks { who, target } => say!(lang, key, who = name(who), target = name(target)),
            Tested {
                who,
                ability,
                test,
                face,
                verdict,
            } => {
                let (ability, verdict) = (term(ability, lang), term(verdict, lang));
                let (sum, risk) = (test.describe(Some((*face).into()), lang), test.risk.max(1));
                say!(lang, key, who = name(who), ability, sum, risk, verdict)
            }
            Backlash { who, card: id } => {
                let about = self
                    .pack
                    .backlash(id)
                    .map_or("", |it| it.description.get(lang));
                say!(lang, key, who = name(who), card = title(id), id, about)
                    .trim_end()
                    .into()
            }
            Affected { who, card, effect } => {
                format!(
                    "{} ({}): {}.",
                    name(who),
                    title(card),
                    effect.describe(lang)
                )
            }
            Damaged {
                who,
                amount,
                absorbed,
                hp,
            } => say!(lang, key, who = name(who), amount, absorbed, hp),
            Healed { who, hp } => say!(lang, key, who = name(who), hp),
            CopyLost { who, left } => say!(lang, key, who = name(who), left),
            DeckLost { who, app, slots } => {
                let slots = (*slots > 0).then(|| say!(lang, "lost-slots", slots));
                let app = app
                    .iter()
                    .map(|app| say!(lang, "lost-app", app = title(app)));
                say!(
                    lang,
                    key,
                    who = name(who),
                    lost = listed(app.chain(slots), "and", lang)
                )
            }
            Credits { change, total } => say!(lang, key, change = signed(change), total),
            Scanned { who, dossier } => format!("{}: {}.", name(who), dossier.describe(lang)),
            Network { devices, users } => {
                say!(lang, key, devices = names(devices), users = names(users))
            }
            Delayed { who, card, rounds } => {
                say!(
                    lang,
                    key,
                    who = name(who),
                    card = title(card),
                    time = roughly(*rounds, lang)
                )
            }
            Prompt { who, prompt } => {
                say!(lang, key, who = name(who), question = prompt.describe(lang))
            }
            Glitched { on, left } => say!(lang, key, purpose = on.about(lang), left),
            Run { event } => event.tell(&[], lang),
            Offered { offer } => say!(
                lang,
                key,
                app = title(&offer.app),
                price = offer.price.describe(lang)
            ),
            Acquired {
                app,
                trade: Some(given),
            } => say!(
                lang,
                "event-traded",
                card = title(app),
                given = title(given)
            ),
            Own { who, event } => format!("{}: {}", name(who), self.tell(event, lang)),
            Unseen { event } => self.tell(event, lang),
        }
    }
}

impl Glitch {
    pub(super) fn about(self, lang: Lang) -> String {
        say!(lang, &key_of("glitch", &self))
    }
}

impl Dossier {
    fn describe(&self, lang: Lang) -> String {
        let piece = |it: &Cybertech| {
            say!(
                lang,
                "cybertech",
                name = term(&it.name, lang),
                head = it.head
            )
        };
        let cybertech = listed(self.cybertech.iter().map(piece), "and", lang);
        let weapons = listed(self.weapons.iter().map(|it| term(it, lang)), "and", lang);
        let payment = listed(self.payment.iter().map(|it| term(it, lang)), "and", lang);
        say!(lang, "dossier", cybertech, weapons, payment)
    }
}
