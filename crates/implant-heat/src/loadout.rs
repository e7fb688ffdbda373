//! What one character or device has, and the capacity that it gives.

use std::{
    collections::HashSet,
    hash::{Hash, Hasher},
    sync::Arc,
};

use coldroll_game::{Violations, authoring::require};
use serde::Serialize;

use crate::{
    Character, Id, Illegal, Implant, Numbers, Pack,
    cards::{Card, Edition, Kind},
    illegal::{MOST_CARDS, Ruling},
};

/// Capacity, and where it comes from (IH-10).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Capacity {
    /// That of a bare body, or a device's thermal rating.
    pub base: i64,
    /// The character's own bonus, and those of clothing, abilities and other cards.
    pub bonuses: i64,
    /// 1 for each functional implant and Core.
    pub implants: i64,
    /// That of a full-body covering.
    pub covering: i64,
    /// The cost of Settings, which is taken off.
    pub settings: i64,
    /// The most Heat that is safe.
    pub total: i64,
}

/// The sum in words: `6 base + 3 implants and Cores = 9`.
/// One copy of a card in a loadout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fitted {
    pub card: Arc<Card>,
    pub edition: Edition,
}

impl Fitted {
    pub fn new(card: &Card, edition: Edition) -> Self {
        let card = Arc::new(card.clone());
        Self { card, edition }
    }
}

/// Cards in the order of their installation, with the capacity that they give kept current.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Loadout {
    parts: Vec<Fitted>,
    bonus: i64,
    full_covering: i64,
    capacity: Capacity,
}

/// Loadouts that are equal have the same cards.
impl Hash for Loadout {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.parts.iter().for_each(|part| part.card.id.hash(hasher));
    }
}

impl Loadout {
    /// Builds as much of a character's loadout as can be, and notes every rule that it breaks.
    pub fn of_character(
        character: &Character,
        pack: &Pack,
        numbers: &Numbers,
        broken: &mut Violations,
    ) -> Self {
        let mut loadout = Self::default();
        loadout.capacity.base = numbers.base_capacity.into();
        (loadout.bonus, loadout.full_covering) =
            (character.bonus.into(), numbers.full_covering.into());
        let (keys, parts): (Vec<_>, _) = listed(character, pack, broken).into_iter().unzip();
        let loadout = loadout.holding(parts);
        for (key, part) in keys.iter().zip(&loadout.parts) {
            broken.ok(key, loadout.require_core(&part.card));
        }
        if loadout.capacity.settings > 0 {
            broken.ok("settings", loadout.may_reserve(0));
        }
        loadout
    }

    /// IH-14, IH-31: a device has a counter of its own, whose capacity is its thermal rating.
    pub fn of_device(card: &Card) -> Self {
        let mut loadout = Self::default();
        loadout.add(Fitted::new(card, Edition::Release));
        let rating = card.thermal.unwrap_or(0).into();
        (loadout.capacity.base, loadout.capacity.total) = (rating, rating);
        loadout
    }

    /// IH-12: Settings that are installed at rest cannot take capacity below 1.
    pub fn may_reserve(&self, reserves: u16) -> Ruling {
        let capacity = self.capacity.total - i64::from(reserves);
        require(capacity >= 1, Illegal::CapacityTooLow { capacity })
    }

    /// The same body with these cards instead.
    pub fn holding(&self, parts: Vec<Fitted>) -> Self {
        let mut loadout = Self { parts, ..*self };
        loadout.recalculate();
        loadout
    }

    /// IH-10, IH-11: capacity is the base, bonuses, and 1 for each functional implant and Core,
    /// less the cost of Settings. Full-body coverings add theirs once, and other coverings and
    /// style implants add nothing.
    fn recalculate(&mut self) {
        let sum = |of: fn(&Card) -> i64| self.parts.iter().map(|part| of(&part.card)).sum::<i64>();
        let base = self.capacity.base;
        let bonuses = self.bonus + sum(|card| card.capacity.into());
        let implants = sum(|card| card.kind.is_functional().into());
        let covered = sum(|card| (card.kind == Kind::FullCovering).into()) > 0;
        let covering = if covered { self.full_covering } else { 0 };
        let settings = sum(|card| card.reserves.into());
        self.capacity = Capacity {
            base,
            bonuses,
            implants,
            covering,
            settings,
            total: base + bonuses + implants + covering - settings,
        };
    }

    pub fn capacity(&self) -> &Capacity {
        &self.capacity
    }

    pub fn parts(&self) -> &[Fitted] {
        &self.parts
    }

    /// Each card once, however many copies there are.
    pub fn cards(&self) -> impl Iterator<Item = &Card> {
        let mut seen = HashSet::new();
        let cards = self.parts.iter().map(|part| &*part.card);
        cards.filter(move |card| seen.insert(card.id))
    }

    #[inline]
    pub fn card(&self, card: Id) -> Ruling<&Card> {
        let part = self.parts.iter().find(|part| part.card.id == card);
        Ok(&part.ok_or(Illegal::NotFitted { card })?.card)
    }

    pub fn copies(&self, card: Id) -> usize {
        self.parts.iter().filter(|it| it.card.id == card).count()
    }

    /// IH-02: copies of a card share one use a round, unless the card says that they stack.
    pub fn uses(&self, card: &Card) -> usize {
        if card.stacks { self.copies(card.id) } else { 1 }
    }

    /// The stock of all the copies of a card, when full.
    pub fn stock(&self, card: &Card) -> u32 {
        let copies = self.parts.iter().filter(|part| part.card.id == card.id);
        copies.map(|part| u32::from(part.card.stock)).sum()
    }

    /// IH-26: an implant needs the Core that its card names.
    pub fn require_core(&self, card: &Card) -> Ruling {
        match card.core {
            Some(core) if self.copies(core) == 0 => Err(Illegal::NeedsCore {
                card: card.id,
                core,
            }),
            _ => Ok(()),
        }
    }

    pub fn require_cores(&self) -> Ruling {
        self.cards().try_for_each(|card| self.require_core(card))
    }

    pub fn add(&mut self, part: Fitted) {
        self.parts.push(part);
        self.recalculate();
    }

    /// Takes out the newest copy of a card.
    pub fn remove(&mut self, card: Id) -> Option<Fitted> {
        let index = self.parts.iter().rposition(|part| part.card.id == card)?;
        let part = self.parts.remove(index);
        self.recalculate();
        Some(part)
    }
}

/// The cards that a character lists, each with its key.
fn listed(character: &Character, pack: &Pack, broken: &mut Violations) -> Vec<(String, Fitted)> {
    let releases = |names: &[String]| names.iter().map(|name| Implant::from(&**name)).collect();
    let (mut found, mut count) = (Vec::new(), 0);
    for (list, entries) in [
        ("implants", character.implants.clone()),
        ("settings", releases(&character.settings)),
        ("clothing", releases(&character.clothing)),
        ("abilities", releases(&character.abilities)),
        ("items", releases(&character.items)),
    ] {
        for (index, entry) in entries.iter().enumerate() {
            let key = format!("{list}.{index}");
            count += 1;
            if count > MOST_CARDS {
                broken.add(key, Illegal::TooManyCards);
                return found;
            }
            let card = broken.under(&key, |broken| pack.card_for(list, &entry.card, broken));
            found.extend(card.map(|card| (key, Fitted::new(card, entry.edition))));
        }
    }
    found
}
