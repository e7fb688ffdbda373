//! Cards in words: what `show` prints, and the notes on choices.

use coldroll_game::{
    Cards, Lang, Listing,
    authoring::{joined, key_of},
    say,
};
use dice::Expr;

use crate::{
    Heat, Id, Pack,
    cards::{Blow, Boost, Card, Check, Cost, DilemmaOption, Lasts, Mode, Script},
};

/// An id in English, where it is what is typed, and otherwise the name of its card.
fn id_or_name(cards: &[impl coldroll_game::Card], id: Id, lang: Lang) -> String {
    match lang {
        Lang::En => id.to_string(),
        _ => cards.name_of(id.as_str(), lang).into(),
    }
}

impl Card {
    pub(crate) fn listing(&self, pack: &Pack, lang: Lang) -> Listing {
        let signed = |number: i16| (number != 0).then(|| format!("{number:+}"));
        let positive = |number: u32| (number > 0).then_some(number);
        let listing = Listing::new(&self.kind.to_string(), self, self.description.get(lang))
            .with_some("Price", positive(self.price))
            .with_some("Style", signed(self.style))
            .with_some(
                "Core",
                self.core.map(|id| id_or_name(&pack.cards, id, lang)),
            )
            .with_some("Limit", self.exempt.then(|| say!(lang, "card-exempt")))
            .with_some("Limit on implants", signed(self.limit))
            .with_some("Load", self.load)
            .with_some("Capacity", signed(self.capacity))
            .with_some("Costs capacity", positive(self.reserves.into()))
            .with_some("Thermal rating", self.thermal)
            .with_some("Copies", self.stacks.then(|| say!(lang, "card-stacks")))
            .with_some("Stock", positive(self.stock.into()))
            .with_some("Weapon", self.describe_weapon(lang));
        let with_mode = |listing: Listing, mode: &Mode| {
            let heading = match self.modes.len() {
                1 => "Use".into(),
                _ => say!(lang, "card-mode", mode = mode.called(lang)),
            };
            listing.with(&heading, mode.describe(pack, lang))
        };
        self.modes.iter().fold(listing, with_mode)
    }

    pub(super) fn describe_weapon(&self, lang: Lang) -> Option<String> {
        let (weapon, heat) = (blow(self.weapon.as_ref()?, lang), self.weapon_heat);
        let heat = (!heat.is_zero()).then(|| say!(lang, "card-heat", heat));
        Some(join([
            Some(weapon),
            heat,
            supplies(self.weapon_supplies, lang),
        ]))
    }
}

impl Mode {
    /// Its id in English, and otherwise its name if it has one.
    pub(super) fn called(&self, lang: Lang) -> &str {
        match &self.name {
            Some(name) if lang != Lang::En => name.get(lang),
            _ => self.id.as_str(),
        }
    }

    pub(super) fn describe(&self, pack: &Pack, lang: Lang) -> String {
        let lasts = match self.duration() {
            Lasts::Instant => None,
            Lasts::Turns(1) => Some(say!(lang, "card-until-next-turn")),
            Lasts::Turns(turns) => Some(say!(lang, "card-for-turns", turns)),
            Lasts::UntilOff => Some(say!(lang, "card-until-off")),
        };
        let linked = self.linked.iter().map(|linked| {
            let damage = linked.damage.as_ref().map(|dice| format!(", +{dice}"));
            let (effect, damage) = (
                id_or_name(&self.linked, linked.id, lang),
                damage.unwrap_or_default(),
            );
            Some(say!(
                lang,
                "card-linked",
                effect,
                heat = linked.heat,
                damage
            ))
        });
        let script = |id| id_or_name(&pack.scripts, id, lang);
        let parts = [
            Some(say!(lang, "card-heat", heat = self.heat)),
            cost(self.cost, lang),
            (self.minutes > 0).then(|| say!(lang, "card-minutes", minutes = self.minutes)),
            self.releases
                .map(|id| say!(lang, "card-releases", script = script(id))),
            supplies(self.supplies, lang),
            self.check.as_ref().map(|it| check(it, lang)),
            self.strike.as_ref().map(|it| blow(it, lang)),
            cools(self.cools, lang),
            self.transfer
                .map(|it| say!(lang, &key_of("card", &it.flow), heat = it.heat)),
            self.deploys.then(|| say!(lang, "card-deploys")),
            self.boost.as_ref().map(|it| boost(it, lang)),
            lasts,
        ];
        join(parts.into_iter().chain(linked))
    }
}

impl Script {
    pub(crate) fn listing(&self, _: &Pack, lang: Lang) -> Listing {
        Listing::new("Script", self, self.description.get(lang)).with("Send", self.describe(lang))
    }

    pub(super) fn describe(&self, lang: Lang) -> String {
        join([
            Some(say!(lang, "card-heat", heat = self.heat)),
            cost(self.cost, lang),
            self.check.as_ref().map(|it| check(it, lang)),
            Some(say!(lang, "card-delay", delay = self.delay)),
            self.independent.then(|| say!(lang, "card-independent")),
            (!self.leak.is_zero()).then(|| say!(lang, "card-leak", heat = self.leak)),
            self.holds.map(|hold| say!(lang, &key_of("card", &hold))),
        ])
    }
}

impl DilemmaOption {
    pub(crate) fn listing(&self, _: &Pack, lang: Lang) -> Listing {
        let listing = Listing::new("Dilemma option", self, self.description.get(lang));
        listing.with("Effect", self.describe(lang))
    }

    pub(super) fn describe(&self, lang: Lang) -> String {
        let (damage, each_turn) = (self.damage.as_ref(), self.turn_damage.as_ref());
        join([
            damage.map(|dice| say!(lang, "card-damage", dice)),
            cools(self.cools, lang),
            each_turn.map(|dice| say!(lang, "card-turn-damage", dice)),
            (self.penalty > 0).then(|| say!(lang, "card-penalty", penalty = self.penalty)),
        ])
    }
}

fn blow(blow: &Blow, lang: Lang) -> String {
    let dice = blow
        .damage
        .as_ref()
        .map_or_else(|| say!(lang, "card-no-dice"), Expr::to_string);
    let damage = say!(lang, &key_of("card", &blow.reach), dice);
    join([Some(damage), blow.check.as_ref().map(|it| check(it, lang))])
}

fn boost(boost: &Boost, lang: Lang) -> String {
    let bonus = format!("{:+}", boost.bonus);
    let gain = match &boost.damage {
        Some(dice) if boost.bonus == 0 => say!(lang, "card-damage", dice = format!("+{dice}")),
        Some(dice) => say!(lang, "boost-both", bonus, dice),
        None => bonus,
    };
    say!(lang, &key_of("boost", &boost.on), gain)
}

fn check(check: &Check, lang: Lang) -> String {
    say!(lang, "card-check", needs = check.needs, roll = check.roll)
}

fn cost(cost: Cost, lang: Lang) -> Option<String> {
    (cost != Cost::Free).then(|| say!(lang, &key_of("card", &cost)))
}

fn supplies(used: u16, lang: Lang) -> Option<String> {
    (used > 0).then(|| say!(lang, "card-supplies", used))
}

fn cools(heat: Heat, lang: Lang) -> Option<String> {
    (!heat.is_zero()).then(|| say!(lang, "card-cools", heat))
}

fn join(parts: impl IntoIterator<Item = Option<String>>) -> String {
    joined(parts.into_iter().flatten(), ", ")
}
