//! Events as sentences.

use coldroll_game::{Lang, authoring::counted};

use super::{listed, roughly, time_of};
use crate::{Cybertech, Dossier, Event, Glitch, roster::Roster};

impl Roster {
    pub fn tell(&self, event: &Event, lang: Lang) -> String {
        use Event::*;
        let name = |who| self.translate(who, lang);
        let names = |all: &[String]| listed(all.iter().map(|who| self.translate(who, lang)), "and");
        let title = |id| self.pack.name_of(id, lang);
        match event {
            JackedIn { who } => format!("{} jacks in.", name(who)),
            JackedOut => "You jack out.".into(),
            Loaded { app } => format!("{} is loaded.", title(app)),
            Unloaded { app } => format!("{} is unloaded.", title(app)),
            Moved { place } => format!("You are now in {place}."),
            Waited { clock } => format!("It is {}.", time_of(*clock)),
            NewDay { day } => format!("Day {day}: risk is reset, and burned Apps are back."),
            FightBegan => "A fight begins.".into(),
            FightEnded => "The fight is over.".into(),
            Uses { who, app, targets } => match &targets[..] {
                [] => format!("{} runs {}.", name(who), title(app)),
                _ => format!("{} runs {} on {}.", name(who), title(app), names(targets)),
            },
            Attacks { who, target } => format!("{} attacks {}.", name(who), name(target)),
            Tested {
                who,
                ability,
                test,
                face,
                verdict,
            } => {
                let (who, sum) = (name(who), test.describe(Some((*face).into())));
                match test.risk {
                    0 | 1 => format!("{who} tests {ability}: {sum}, a {verdict}."),
                    risk => format!("{who} tests {ability}: {sum}, risk {risk}, a {verdict}."),
                }
            }
            Burned { who, app } => format!("{} is burned for the day ({}).", title(app), name(who)),
            Backlash { who, card: id } => {
                let about = self.pack.backlash(id).map(|it| it.description.get(lang));
                let told = format!("Backlash on {}: {} ({id}). ", name(who), title(id));
                (told + about.unwrap_or_default()).trim_end().into()
            }
            Stopped { app } => format!("{} is stopped.", title(app)),
            Affected { who, card, effect } => format!(
                "{} ({}): {}.",
                name(who),
                title(card),
                effect.describe(lang)
            ),
            NoEffect { card } => format!("{} has no effect.", title(card)),
            Damaged {
                who,
                amount,
                absorbed,
                hp,
            } => match (name(who), absorbed) {
                (who, 0) => format!("{who} takes {amount} damage: {hp} HP left."),
                (who, kept) => {
                    format!("{who} takes {amount} damage ({kept} absorbed): {hp} HP left.")
                }
            },
            Healed { who, hp } => format!("{} has {hp} HP.", name(who)),
            Down { who } => format!("{} is down.", name(who)),
            ConditionEnded { who, card } => format!("{} wears off {}.", title(card), name(who)),
            CopyLost { who, left } => format!("{} dispels a copy: {left} left.", name(who)),
            DeckLost { who, app, slots } => {
                let slots = (*slots > 0).then(|| counted(slots, "slots"));
                let lost = app.iter().map(|app| title(app).into()).chain(slots);
                format!("{} loses {} for good.", name(who), listed(lost, "and"))
            }
            DeckRestored => "The deck is put right.".into(),
            Credits { change, total } => format!("{change:+}¤: you have {total}¤."),
            Scanned { who, dossier } => format!("{}: {}.", name(who), dossier.describe()),
            Network { devices, users } => {
                format!("Devices: {}. Users: {}.", names(devices), names(users))
            }
            Delayed { who, card, rounds } => {
                let time = roughly(*rounds);
                format!("{} ({}): more in {time}.", name(who), title(card))
            }
            Prompt { who, prompt } => {
                format!("Game master ({}): {}", name(who), prompt.describe(lang))
            }
            Glitched { on, left } => format!("A Glitch, to {}: {left} left.", on.about()),
            Run { event } => event.to_string(),
            RunBrokenOff => "With no link to the deck, the Run is lost.".into(),
            Offered { offer } => {
                format!("A seller offers {} for {}.", title(&offer.app), offer.price)
            }
            Acquired { app, trade } => match trade {
                Some(given) => format!("{} is yours, for {}.", title(app), title(given)),
                None => format!("{} is yours.", title(app)),
            },
            Own { who, event } => format!("{}: {}", name(who), self.tell(event, lang)),
            Unseen { event } => self.tell(event, lang),
            Ended => "You call it a day.".into(),
        }
    }
}

impl Glitch {
    pub(super) fn about(self) -> &'static str {
        match self {
            Self::Reroll => "roll the die again",
            Self::Cancel => "cancel the fumble",
            Self::Soak => "take d6 off the damage",
            Self::Ease => "take 4 off the next DR",
            Self::Maximise => "maximise the next damage dealt",
        }
    }
}

impl Dossier {
    fn describe(&self) -> String {
        let piece = |it: &Cybertech| format!("{}{}", it.name, if it.head { " (head)" } else { "" });
        let cybertech = listed(self.cybertech.iter().map(piece), "and");
        let (weapons, payment) = (listed(&self.weapons, "and"), listed(&self.payment, "and"));
        format!("cybertech: {cybertech}; weapons: {weapons}; payment: {payment}")
    }
}
