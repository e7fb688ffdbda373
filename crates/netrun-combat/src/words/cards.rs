//! Cards in words: what `show` prints, and the notes on choices.

use std::fmt;

use coldroll_game::{
    Cards, Lang, Listing,
    authoring::{joined, key_of},
    say,
};

use super::{signed, term};
use crate::{Class, Demon, Difficulty, Effect, Grant, Hardware, Ice, Order, Pack, Program};

impl Program {
    pub(crate) fn listing(&self, _: &Pack, lang: Lang) -> Listing {
        let listing = Listing::new(self.class.name(), self, self.description.get(lang));
        let listing = if self.class == Class::Attacker {
            listing
                .with("ATK", self.attack)
                .with("Effect", effects(&self.effects, lang))
        } else {
            let listing = listing.with("DEF", self.defence).with("REZ", self.rez);
            listing.with("Effect", grants(&self.grants, lang))
        };
        let limits = [(self.one_copy, "one-copy"), (self.once_a_run, "once-a-run")];
        let limits = joined(
            limits.iter().filter(|it| it.0).map(|it| say!(lang, it.1)),
            ", ",
        );
        listing.with_some("Limit", (!limits.is_empty()).then_some(limits))
    }
}

impl Ice {
    pub(crate) fn listing(&self, _: &Pack, lang: Lang) -> Listing {
        Listing::new(self.class.name(), self, self.description.get(lang))
            .with("PER", self.perception)
            .with("SPD", self.speed)
            .with("ATK", self.attack)
            .with("DEF", self.defence)
            .with("REZ", self.rez)
            .with("Effect", effects(&self.effects, lang))
    }
}

impl Demon {
    pub(crate) fn listing(&self, _: &Pack, lang: Lang) -> Listing {
        let order = |order: &Order| {
            let deed = say!(lang, &key_of("deed", &order.then));
            let when = order.when.iter().map(|it| say!(lang, &key_of("when", it)));
            match joined(when, &format!(" {} ", say!(lang, "and"))) {
                when if when.is_empty() => deed,
                when => say!(lang, "order", when, deed),
            }
        };
        let otherwise = format!("; {} ", say!(lang, "order-else"));
        Listing::new("Demon", self, self.description.get(lang))
            .with("REZ", self.rez)
            .with("Interface", self.interface)
            .with("NET actions", self.actions)
            .with("Combat Number", self.combat_number)
            .with("Orders", joined(self.orders.iter().map(order), &otherwise))
    }
}

impl Hardware {
    pub(crate) fn listing(&self, _: &Pack, lang: Lang) -> Listing {
        Listing::new("Hardware", self, self.description.get(lang))
            .with("Slots", self.slots)
            .with("Effect", grants(&self.grants, lang))
    }
}

impl Difficulty {
    pub(crate) fn listing(&self, pack: &Pack, lang: Lang) -> Listing {
        let ice = self.all_floors().flat_map(|floor| &floor.ice);
        let name = |id| match pack.ice.named(id) {
            Ok(card) if lang != Lang::En => card.name.get(lang),
            _ => id,
        };
        let mut ice: Vec<&str> = ice.map(String::as_str).map(name).collect();
        ice.sort();
        ice.dedup();
        Listing::new("Difficulty", self, self.description.get(lang))
            .with("DV", self.dv)
            .with("ICE", joined(ice, ", "))
    }
}

pub(super) fn effects(effects: &[Effect], lang: Lang) -> String {
    joined(effects.iter().map(|it| it.describe(lang)), "; ")
}

pub(super) fn grants(grants: &[Grant], lang: Lang) -> String {
    joined(grants.iter().map(|it| it.describe(lang)), "; ")
}

impl Effect {
    /// What it does, in this language.
    pub fn describe(&self, lang: Lang) -> String {
        let key = &key_of("effect", self);
        match self {
            Self::Brain(dice) | Self::Hold(dice) => say!(lang, key, dice),
            Self::Damage {
                dice,
                ice: None,
                destroy,
            } => say!(lang, key, dice, destroy),
            Self::Damage {
                dice,
                ice: Some(ice),
                destroy,
            } => say!(lang, "effect-damage-ice", dice, ice, destroy),
            Self::Wipe(scope) => say!(lang, &key_of(key, scope)),
            Self::Derez | Self::Eject => say!(lang, key),
            Self::Burn(damage) => say!(lang, key, damage),
            Self::Slow { by, least } => say!(lang, key, by, least),
            Self::Drain { stats, by } => {
                say!(
                    lang,
                    key,
                    by,
                    stats = joined(stats.iter().map(|it| term(it, lang)), ", ")
                )
            }
            Self::Mark { check, by } => say!(lang, key, by = signed(by), check = term(check, lang)),
        }
    }
}

impl Grant {
    /// What it does, in this language.
    pub fn describe(&self, lang: Lang) -> String {
        let key = &key_of("grant", self);
        match *self {
            Self::Bonus { check, by } => {
                say!(lang, key, by = signed(by), check = term(check, lang))
            }
            Self::Armour(points) => say!(lang, key, points),
            Self::Shield { from, brain_only } => {
                say!(lang, key, brain_only, any = from.covers(true))
            }
            Self::Jam => say!(lang, key),
            Self::Immune(kind) => say!(lang, key, kind = term(kind, lang)),
        }
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Lang::En))
    }
}

impl fmt::Display for Grant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Lang::En))
    }
}
