//! The usual actions of a position, and advice on it.

use std::fmt;

use coldroll_game::{Choice, Lang, Seat, Text, say};

use super::when;
use crate::{
    Action, Attack, Capacity, Heat, Sending, Use, Who,
    cards::{DilemmaOption, Flow, Mode, Reach, Sent},
    rules::Referee,
};

/// The Leak that is on offer as a choice. Any other is typed.
const USUAL_LEAK: Heat = Heat(2);

/// A card's name, to begin a note. In other languages than English the command already has it.
fn title(name: &Text, lang: Lang) -> String {
    when(lang == Lang::En, format!("{}: ", name.get(lang)))
}

impl Capacity {
    /// The sum, such as `6 base + 3 implants and Cores = 9`.
    fn in_words(&self, lang: Lang) -> String {
        let terms = [
            (self.bonuses, "capacity-bonuses"),
            (self.implants, "capacity-implants"),
            (self.covering, "capacity-covering"),
            (-self.settings, "capacity-settings"),
        ];
        let mut sum = say!(lang, "capacity-base", amount = self.base);
        for (amount, key) in terms.into_iter().filter(|&(amount, _)| amount != 0) {
            sum += if amount < 0 { " - " } else { " + " };
            sum += &say!(lang, key, amount = amount.abs());
        }
        format!("{sum} = {}", self.total)
    }
}

impl fmt::Display for Capacity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Lang::En))
    }
}

impl Referee<'_> {
    /// The legal choices of the one whom a bare command is about and their devices, then the clock's.
    pub fn choices(self, seat: Seat, lang: Lang) -> Vec<Choice<Action>> {
        let (subject, mut all) = (self.subject(seat), Vec::new());
        let mut offer = |action, note: &str| {
            if self.check(seat, &action).is_ok() {
                all.push(Choice::new(action, note));
            }
        };
        for who in self.roster.everyone() {
            self.offer_answers(who, lang, &mut offer);
        }
        for (who, member) in self.roster.everyone().zip(&self.roster.members) {
            if who == subject || member.operator == subject {
                self.offer_uses(who, lang, &mut offer);
            }
        }
        self.offer_sends(subject, lang, &mut offer);
        self.offer_others(subject, lang, &mut offer);
        all
    }

    fn offer_answers(self, who: Who, lang: Lang, offer: &mut impl FnMut(Action, &str)) {
        offer(Action::Dump { who }, &say!(lang, "note-dump"));
        for card @ &DilemmaOption { id: option, .. } in &self.roster.options {
            let note = title(&card.name, lang) + &card.describe(lang);
            offer(Action::Choose { who, option }, &note);
        }
    }

    fn offer_uses(self, who: Who, lang: Lang, offer: &mut impl FnMut(Action, &str)) {
        for card in self.loadout(who).cards() {
            for mode in &card.modes {
                let targets = match mode.transfer {
                    Some(_) => self.roster.everyone().map(Some).collect(),
                    None => vec![None],
                };
                for target in targets {
                    let mut using = Use::new(who, card.id);
                    (using.mode, using.target) =
                        ((card.modes.len() > 1).then_some(mode.id), target);
                    let warning = self.warning(who, self.peak(&using, mode), lang);
                    offer(
                        Action::Use(using),
                        &(warning + &mode.describe(&self.roster.pack, lang)),
                    );
                }
            }
            if let Some(weapon) = card.describe_weapon(lang) {
                let warning = self.warning(who, self.after(who, card.weapon_heat), lang);
                let attack = Action::Attack(Attack::new(who, Some(card.id)));
                offer(attack, &(warning + &weapon));
            }
        }
    }

    /// The Heat after a price, or `None` if nothing is paid and so nothing is checked.
    fn after(self, who: Who, price: Heat) -> Option<Heat> {
        (!price.is_zero()).then(|| self.counter(who).heat + price)
    }

    /// The user's Heat when overheating is checked, if the use works.
    fn peak(self, using: &Use, mode: &Mode) -> Option<Heat> {
        let (Some(transfer), Some(target)) = (mode.transfer, using.target) else {
            return Some(self.after(using.who, mode.heat)? - mode.cools);
        };
        let paid = self.counter(using.who).heat + mode.heat;
        Some(match transfer.flow {
            Flow::Give => paid - transfer.heat,
            Flow::Take => paid + transfer.heat.min(self.counter(target).heat),
        })
    }

    fn warning(self, who: Who, heat: Option<Heat>, lang: Lang) -> String {
        let capacity = self.loadout(who).capacity().total;
        when(
            heat.is_some_and(|it| it.exceeds(capacity)),
            say!(lang, "note-overheats") + " ",
        )
    }

    fn offer_sends(self, who: Who, lang: Lang, offer: &mut impl FnMut(Action, &str)) {
        for script in &self.roster.pack.scripts {
            let warning = self.warning(who, self.after(who, script.heat), lang);
            let note = warning + &title(&script.name, lang) + &script.describe(lang);
            offer(Action::Send(Sending::new(who, script.id)), &note);
        }
        for send @ &Sent { ticket, .. } in &self.state.kept {
            let note = say!(
                lang,
                "note-release",
                send = self.roster.send_name(send, lang)
            );
            offer(Action::Release { who, ticket }, &note);
        }
    }

    fn offer_others(self, who: Who, lang: Lang, offer: &mut impl FnMut(Action, &str)) {
        let mut offer = |action, key| offer(action, &say!(lang, key));
        for reach in [Reach::Melee, Reach::Ranged] {
            let mut attack = Attack::new(who, None);
            attack.reach = reach;
            if self.has_boost(who, Some(reach)) {
                offer(Action::Attack(attack), "note-attack");
            }
        }
        if self.has_boost(who, None) {
            offer(Action::Check { who }, "note-check");
        }
        if !self.counter(who).running.is_empty() {
            offer(Action::Finish { who }, "note-finish");
        }
        let (order, hold, heat) = (Vec::new(), false, USUAL_LEAK);
        let minutes = self.roster.setup.numbers.cooling_minutes.into();
        let breather = Action::Breather { who: None };
        offer(Action::NextTurn, "note-next");
        offer(Action::StartConflict { order, hold }, "note-start");
        offer(Action::Leak { who, heat }, "note-leak");
        offer(Action::Wait { minutes }, "note-wait");
        offer(breather, "note-breather");
        offer(Action::EndConflict, "note-stop");
    }

    pub fn hints(self, lang: Lang) -> Vec<String> {
        let period = u64::from(self.roster.setup.numbers.cooling_minutes);
        let hint = |who: Who| {
            self.roster.heated(who).ok()?;
            let name = self.roster.name(who, lang);
            let (counter, capacity) = (self.counter(who), self.loadout(who).capacity());
            let room = match capacity.total.max(0) - i64::from(counter.heat.0) {
                room @ ..0 => say!(lang, "hint-over", name, heat = -room),
                room => say!(lang, "hint-room", name, heat = room),
            };
            let rest =
                match (u64::from(counter.heat.0) * period).saturating_sub(counter.idle.into()) {
                    0 => String::new(),
                    minutes => say!(lang, "hint-rest", minutes),
                };
            Some(say!(
                lang,
                "hint",
                room = room + &rest,
                capacity = capacity.in_words(lang)
            ))
        };
        self.roster.everyone().filter_map(hint).collect()
    }
}
