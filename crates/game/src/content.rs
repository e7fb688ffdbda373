//! Content as data: packs, and the cards in them.

use std::collections::{HashMap, HashSet};

use serde::{Serialize, de::DeserializeOwned};

use crate::{
    CATALOGUE, Catalogue, Lang, Rule, Text, Validate, Violations, say,
    suggest::{closest, fold},
};

/// A pack: the content of one rules system. Its `Default` is the empty pack.
///
/// A pack file has `pack = "SYSTEM"` at its top, and [`read_pack`](crate::read_pack) reads it.
pub trait Content: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// The system's name, such as `cyborg-hack`.
    const SYSTEM: &'static str;

    /// The content that comes with the system.
    fn built_in() -> &'static Self;

    /// Adds a later pack, whose cards replace those with the same id: see [`merge_cards`].
    fn extend(&mut self, later: Self);

    /// Reports every card that breaks a rule, or names another that is missing.
    fn validate(&self) -> Result<(), Violations>;

    /// Every card, for showing to a person.
    fn listings(&self, lang: Lang) -> Vec<Listing>;

    /// The system's numbered rules.
    fn rules() -> &'static [Rule];

    /// The system's sentences, terms and rule texts in each language.
    fn catalogue() -> &'static Catalogue {
        &CATALOGUE
    }
}

/// The pack of a game with no content.
impl Content for () {
    const SYSTEM: &'static str = "none";

    fn built_in() -> &'static Self {
        &()
    }

    fn extend(&mut self, (): Self) {}

    fn validate(&self) -> Result<(), Violations> {
        Ok(())
    }

    fn listings(&self, _: Lang) -> Vec<Listing> {
        Vec::new()
    }

    fn rules() -> &'static [Rule] {
        &[]
    }
}

/// A piece of content, which is found by its id or by any of its names.
pub trait Card {
    /// What an error calls such a card, such as `App`.
    fn noun() -> &'static str
    where
        Self: Sized,
    {
        "card"
    }

    /// Its permanent id.
    fn id(&self) -> &str;

    /// Its name.
    fn name(&self) -> &Text;

    /// Other names that it goes by.
    fn aliases(&self) -> &[Text] {
        &[]
    }
}

impl<C: Card> Card for &C {
    fn noun() -> &'static str {
        C::noun()
    }

    fn id(&self) -> &str {
        C::id(self)
    }

    fn name(&self) -> &Text {
        C::name(self)
    }

    fn aliases(&self) -> &[Text] {
        C::aliases(self)
    }
}

fn names(card: &impl Card) -> impl Iterator<Item = &str> {
    card.name()
        .all()
        .chain(card.aliases().iter().flat_map(Text::all))
}

/// A name that no card has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.in_words(&CATALOGUE, Lang::En))]
pub struct UnknownName {
    kind: String,
    name: String,
    suggestion: Option<String>,
}

impl UnknownName {
    pub(crate) fn new(kind: &str, name: &str, suggestion: Option<&str>) -> Self {
        Self {
            kind: kind.into(),
            name: name.into(),
            suggestion: suggestion.map(Into::into),
        }
    }

    /// Its message in this language, by the catalogue that has its kind of card as a term.
    pub fn in_words(&self, catalogue: &Catalogue, lang: Lang) -> String {
        self.say("nothing-is-called", catalogue, lang)
    }

    pub(crate) fn say(&self, key: &str, catalogue: &Catalogue, lang: Lang) -> String {
        let kind = catalogue.term(&self.kind, lang);
        let fault = catalogue.say(lang, key, &[("kind", &kind), ("name", &self.name)]);
        match &self.suggestion {
            Some(meant) => say!(lang, "did-you-mean", fault, meant),
            None => fault,
        }
    }
}

/// The index of the card with this id, or else this name in any language, whatever its case,
/// spaces and hyphens. `kind` is what the error calls such a card.
pub fn find_card<C: Card>(cards: &[C], kind: &str, name: &str) -> Result<usize, UnknownName> {
    let wanted = fold(name);
    let by_id = || cards.iter().position(|card| fold(card.id()) == wanted);
    let by_name = || {
        cards
            .iter()
            .rposition(|card| names(card).any(|n| fold(n) == wanted))
    };
    let unknown = || UnknownName::new(kind, name, closest(name, cards.iter().flat_map(names)));
    by_id().or_else(by_name).ok_or_else(unknown)
}

/// Finding a card in a list.
///
/// Names are matched whatever their letter case, spaces and hyphens.
pub trait Cards<C> {
    /// The place of the card with this id, or else with this name in any language.
    fn index_of(&self, name: &str) -> Result<usize, UnknownName>;

    /// The card with this id, or else with this name in any language.
    fn named(&self, name: &str) -> Result<&C, UnknownName>;

    /// The name of the card with this id, or else the id itself, which may be from a damaged file.
    fn name_of<'a>(&'a self, id: &'a str, lang: Lang) -> &'a str;

    /// The name in this language of the card that has exactly this id or this English name.
    fn translate(&self, english: &str, lang: Lang) -> Option<&str>;
}

impl<C: Card> Cards<C> for [C] {
    fn index_of(&self, name: &str) -> Result<usize, UnknownName> {
        // An exact id is the usual case, and needs none of the folding of names.
        let exact = self.iter().position(|card| card.id() == name);
        exact.map_or_else(|| find_card(self, C::noun(), name), Ok)
    }

    fn named(&self, name: &str) -> Result<&C, UnknownName> {
        Ok(&self[self.index_of(name)?])
    }

    fn name_of<'a>(&'a self, id: &'a str, lang: Lang) -> &'a str {
        let card = self.iter().find(|card| card.id() == id);
        card.map_or(id, |card| card.name().get(lang))
    }

    fn translate(&self, english: &str, lang: Lang) -> Option<&str> {
        let is_it = |card: &&C| card.id() == english || card.name().get(Lang::En) == english;
        self.iter().find(is_it).map(|card| card.name().get(lang))
    }
}

/// Adds the cards of a later pack. One with a known id takes that card's place.
///
/// An id that `later` itself repeats stays repeated, for [`check_cards`] to report.
pub fn merge_cards<C: Card>(cards: &mut Vec<C>, later: Vec<C>) {
    let ids = cards.iter().map(|card| fold(card.id()));
    let mut places: HashMap<String, usize> = ids.zip(0..).collect();
    for card in later {
        match places.remove(&fold(card.id())) {
            Some(place) => cards[place] = card,
            None => cards.push(card),
        }
    }
}

/// Reports cards with no id or no name, and ids that are used twice. Each key is the card's id.
pub fn check_cards<C: Card>(cards: &[C]) -> Result<(), Violations> {
    let mut broken = Violations::default();
    let mut seen = HashSet::new();
    for card in cards {
        let (id, name) = (card.id(), card.name().get(Lang::En));
        broken.require(!fold(id).is_empty(), name, "a card needs an id");
        broken.require(!name.trim().is_empty(), id, "a card needs a name");
        broken.require(seen.insert(fold(id)), id, "two cards have this id");
    }
    broken.into_result()
}

impl Violations {
    /// Notes what is wrong with a list of cards, each under the list's key and its own id.
    pub fn cards<C: Card + Validate>(&mut self, key: &str, cards: &[C]) {
        self.nest(key, check_cards(cards));
        for card in cards {
            self.check(format_args!("{key}.{}", card.id()), card);
        }
    }

    /// Notes what is wrong with a game's pack. The built-in one is left to the system's tests, so
    /// that a game starts quickly.
    pub fn pack<P: Content>(&mut self, pack: &P) {
        if !std::ptr::eq(pack, P::built_in()) {
            self.nest("pack", pack.validate());
        }
    }
}

/// A card of any system, laid out for a person.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Listing {
    /// The card's id.
    pub id: String,
    /// What sort of card it is, such as `App`.
    pub kind: String,
    /// Its name.
    pub name: Text,
    /// Other names that it goes by.
    pub aliases: Vec<Text>,
    /// What it does.
    pub description: String,
    /// Its numbers and effects, each with a heading.
    pub details: Vec<(String, String)>,
}

impl Listing {
    /// The listing of a card, with no details yet.
    pub fn new(kind: &str, card: &impl Card, description: &str) -> Self {
        Self {
            id: card.id().into(),
            kind: kind.into(),
            name: card.name().clone(),
            aliases: card.aliases().into(),
            description: description.into(),
            details: Vec::new(),
        }
    }

    /// Adds a detail, such as `DR` and `14`.
    pub fn with(mut self, heading: &str, value: impl ToString) -> Self {
        self.details.push((heading.into(), value.to_string()));
        self
    }

    /// Adds a detail, if there is a value for it.
    pub fn with_some(self, heading: &str, value: Option<impl ToString>) -> Self {
        value
            .into_iter()
            .fold(self, |listing, value| listing.with(heading, value))
    }
}

impl Card for Listing {
    fn id(&self) -> &str {
        &self.id
    }

    fn name(&self) -> &Text {
        &self.name
    }

    fn aliases(&self) -> &[Text] {
        &self.aliases
    }
}
