//! The cyberdeck: its slots, its Apps, and the risk of the day.

use std::fmt;

use coldroll_game::{Violations, authoring::require};
use serde::{Deserialize, Serialize};

use crate::{App, Illegal, Pack};

/// The model of a deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DeckKind {
    /// A Cyberdeck.
    #[default]
    Basic,
    /// A Cyberdeck+.
    Plus,
}

impl DeckKind {
    /// CH-13: the ICE limit is 3 on a Cyberdeck, and 4 on a Cyberdeck+.
    pub fn ice_limit(self) -> u32 {
        match self {
            Self::Basic => 3,
            Self::Plus => 4,
        }
    }

    /// CH-02: a Cyberdeck has Knowledge + 1 slots, and at least 1. A Cyberdeck+ has Knowledge + 4.
    pub fn slots(self, knowledge: i32) -> u32 {
        let more = match self {
            Self::Basic => 1,
            Self::Plus => 4,
        };
        knowledge.saturating_add(more).max(1).unsigned_abs()
    }
}

impl fmt::Display for DeckKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Basic => "Cyberdeck",
            Self::Plus => "Cyberdeck+",
        })
    }
}

/// A hacker's deck and Apps. It needs no scene, so a tool with its own characters can keep one.
///
/// Apps are held by id. Check a deck that was read from a file with [`validate`](Self::validate).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Deck {
    /// The model.
    pub(crate) kind: DeckKind,
    /// The slots that have not been destroyed.
    pub(crate) slots: u32,
    /// The Apps in slots.
    pub(crate) loaded: Vec<String>,
    /// The Apps that the hacker owns, but has not loaded.
    pub(crate) spare: Vec<String>,
    /// The Apps that are burned for the day.
    pub(crate) burned: Vec<String>,
    /// The highest face on which an App fumbles, before any condition.
    pub(crate) risk: Risk,
    /// Whether the hacker is jacked in.
    pub(crate) jacked_in: bool,
    /// The DR to repair it, if it is dead.
    pub(crate) repair_dr: Option<i32>,
    /// The fine to pay, if it is frozen.
    pub(crate) fine: Option<u32>,
    /// Whether it has exploded.
    pub(crate) exploded: bool,
}

/// The highest face of the d20 on which an App fumbles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub(crate) struct Risk(pub(crate) u32);

impl Risk {
    /// The risk at the start of a day.
    pub const FRESH: Self = Self(1);
}

fn remove(apps: &mut Vec<String>, id: &str) -> bool {
    let before = apps.len();
    apps.retain(|app| app != id);
    apps.len() < before
}

impl Deck {
    /// An empty deck at the start of a day, for a hacker with this Knowledge who is not jacked in.
    pub fn new(kind: DeckKind, knowledge: i32) -> Self {
        Self::with_slots(kind, kind.slots(knowledge))
    }

    /// The same, with any number of slots.
    pub fn with_slots(kind: DeckKind, slots: u32) -> Self {
        Self {
            kind,
            slots,
            loaded: Vec::new(),
            spare: Vec::new(),
            burned: Vec::new(),
            risk: Risk::FRESH,
            jacked_in: false,
            repair_dr: None,
            fine: None,
            exploded: false,
        }
    }

    /// The model.
    pub fn kind(&self) -> DeckKind {
        self.kind
    }

    /// The slots that have not been destroyed.
    pub fn slots(&self) -> u32 {
        self.slots
    }

    /// The slots that hold no App.
    pub fn empty_slots(&self) -> u32 {
        self.slots.saturating_sub(self.loaded.len() as u32)
    }

    /// The ids of the Apps in slots.
    pub fn loaded(&self) -> &[String] {
        &self.loaded
    }

    /// The ids of the Apps that are owned but not loaded.
    pub fn spare(&self) -> &[String] {
        &self.spare
    }

    /// The ids of the Apps that are burned for the day.
    pub fn burned(&self) -> &[String] {
        &self.burned
    }

    /// Whether the App is loaded or spare.
    pub fn owns(&self, app: &App) -> bool {
        self.loaded.contains(&app.id) || self.spare.contains(&app.id)
    }

    /// The highest face on which an App fumbles, before any condition (CH-05).
    pub fn risk(&self) -> u32 {
        self.risk.0
    }

    /// Whether the hacker is jacked in, and so at +2 DR on every test but an App's (CH-03).
    pub fn is_jacked_in(&self) -> bool {
        self.jacked_in
    }

    /// The DR to repair it, if it is dead.
    pub fn repair_dr(&self) -> Option<i32> {
        self.repair_dr
    }

    /// The fine to pay, if it is frozen.
    pub fn fine(&self) -> Option<u32> {
        self.fine
    }

    /// Whether it has exploded.
    pub fn has_exploded(&self) -> bool {
        self.exploded
    }

    /// Succeeds if the deck can be used.
    ///
    /// # Errors
    ///
    /// [`Illegal::NoDeck`] if it has exploded, or else [`Illegal::DeckDead`] or
    /// [`Illegal::DeckFrozen`].
    pub fn check_working(&self) -> Result<(), Illegal> {
        match (self.exploded, self.repair_dr, self.fine) {
            (true, ..) => Err(Illegal::NoDeck),
            (_, Some(_), _) => Err(Illegal::DeckDead),
            (.., Some(_)) => Err(Illegal::DeckFrozen),
            _ => Ok(()),
        }
    }

    /// Jacks in, if the deck works.
    ///
    /// # Errors
    ///
    /// Those of [`check_working`](Self::check_working).
    pub fn jack_in(&mut self) -> Result<(), Illegal> {
        self.check_working()?;
        self.jacked_in = true;
        Ok(())
    }

    /// Jacks out.
    pub fn jack_out(&mut self) {
        self.jacked_in = false;
    }

    /// Adds an App to the spare ones, unless it is owned already.
    pub fn acquire(&mut self, app: &App) {
        if !self.owns(app) {
            self.spare.push(app.id.clone());
        }
    }

    /// Gives up an App, loaded or spare.
    pub fn discard(&mut self, app: &App) {
        self.forget(&app.id);
    }

    pub(crate) fn forget(&mut self, id: &str) {
        for apps in [&mut self.loaded, &mut self.spare, &mut self.burned] {
            remove(apps, id);
        }
    }

    /// Puts an App in an empty slot, acquiring it if need be (CH-02).
    ///
    /// # Errors
    ///
    /// If the deck has exploded, the App is loaded already, or no slot is empty.
    pub fn load(&mut self, app: &App) -> Result<(), Illegal> {
        require(!self.exploded, Illegal::NoDeck)?;
        let unloaded = !self.loaded.contains(&app.id);
        require(unloaded, Illegal::AlreadyLoaded(app.title()))?;
        require(self.empty_slots() > 0, Illegal::NoEmptySlot(app.title()))?;
        remove(&mut self.spare, &app.id);
        self.loaded.push(app.id.clone());
        Ok(())
    }

    /// Takes an App out of its slot. If it was burned, it still is.
    pub fn unload(&mut self, app: &App) -> Result<(), Illegal> {
        if !remove(&mut self.loaded, &app.id) {
            return Err(Illegal::NotLoaded(app.title()));
        }
        self.spare.push(app.id.clone());
        Ok(())
    }

    /// Brings a dead deck back.
    pub fn repair(&mut self) {
        self.repair_dr = None;
    }

    /// Thaws a frozen deck, whose fine has been paid.
    pub fn unfreeze(&mut self) {
        self.fine = None;
    }

    /// Moves to a new deck with this many slots. The Apps are kept, unloaded, and so is the risk.
    pub fn replace(&mut self, kind: DeckKind, slots: u32) {
        self.spare.append(&mut self.loaded);
        *self = Self {
            spare: std::mem::take(&mut self.spare),
            burned: std::mem::take(&mut self.burned),
            risk: self.risk,
            ..Self::with_slots(kind, slots)
        };
    }

    /// Reports what play could not have led to, such as an unknown App or an overfilled deck.
    ///
    /// # Example: store a deck with your own character
    ///
    /// ```
    /// use cyborg_hack::{Content, Deck, DeckKind, Pack};
    ///
    /// let (pack, mut deck) = (Pack::built_in(), Deck::new(DeckKind::Basic, 2));
    /// deck.load(pack.app("Nok_Nok")?)?;
    /// let stored = serde_json::to_string(&deck)?;
    ///
    /// let opened: Deck = serde_json::from_str(&stored)?;
    /// opened.validate(pack)?;
    /// assert_eq!(opened.loaded(), deck.loaded());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn validate(&self, pack: &Pack) -> Result<(), Violations> {
        let mut broken = Violations::default();
        let fits = self.loaded.len() <= self.slots as usize;
        broken.require(fits, "loaded", "there are more Apps than slots");
        broken.range("risk", self.risk.0, 1..=u32::MAX);
        let can_be_in = !self.jacked_in || self.check_working().is_ok();
        broken.require(can_be_in, "jacked_in", "the deck does not work");
        let mut owned = std::collections::HashSet::new();
        for (key, apps) in [("loaded", &self.loaded), ("spare", &self.spare)] {
            for id in apps {
                let known = pack.app(id).is_ok_and(|app| app.id == *id);
                broken.require(known, key, format_args!("no App has the id `{id}`"));
                broken.require(owned.insert(id), key, format_args!("`{id}` is there twice"));
            }
        }
        for id in &self.burned {
            let message = format_args!("`{id}` is not owned");
            broken.require(owned.contains(id), "burned", message);
        }
        broken.into_result()
    }
}
