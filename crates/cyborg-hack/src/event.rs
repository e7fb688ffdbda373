//! What happens in a hacker's day.

use serde::{Deserialize, Serialize};

use crate::{Ability, Cybertech, Effect, Glitch, Offer, Prompt, Test, Verdict, run_model};

/// Something that happened. Cards go by id; creatures, devices and places by their English names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Event {
    /// A hacker jacks in.
    #[non_exhaustive]
    JackedIn {
        /// Who.
        who: String,
    },
    /// The hacker jacks out.
    JackedOut,
    /// An App goes into a slot.
    #[non_exhaustive]
    Loaded {
        /// The App.
        app: String,
    },
    /// An App leaves its slot.
    #[non_exhaustive]
    Unloaded {
        /// The App.
        app: String,
    },
    /// The hacker goes to another place.
    #[non_exhaustive]
    Moved {
        /// The place.
        place: String,
    },
    /// The hacker has waited, rested, or spent downtime.
    #[non_exhaustive]
    Waited {
        /// The rounds since the first day began.
        clock: u64,
    },
    /// A day begins (CH-07).
    #[non_exhaustive]
    NewDay {
        /// Which, from 1.
        day: u64,
    },
    /// A fight begins.
    FightBegan,
    /// The fight is over.
    FightEnded,
    /// A hacker tries an App.
    #[non_exhaustive]
    Uses {
        /// Who.
        who: String,
        /// The App.
        app: String,
        /// Whom it is aimed at.
        targets: Vec<String>,
    },
    /// Someone attacks with a weapon.
    #[non_exhaustive]
    Attacks {
        /// Who.
        who: String,
        /// Whom.
        target: String,
    },
    /// A test is rolled, or is read again after a Glitch.
    #[non_exhaustive]
    Tested {
        /// Who tests.
        who: String,
        /// With what.
        ability: Ability,
        /// The test, with every modifier in it.
        test: Test,
        /// The face of the d20 that counts.
        face: u32,
        /// How it came out.
        verdict: Verdict,
    },
    /// An App is burned for the day (CH-06).
    #[non_exhaustive]
    Burned {
        /// Whose.
        who: String,
        /// The App.
        app: String,
    },
    /// The Backlash table is rolled. Its effects follow, unless a Glitch rerolls it.
    #[non_exhaustive]
    Backlash {
        /// For whom.
        who: String,
        /// The result.
        card: String,
    },
    /// A defence stops an incoming hack.
    #[non_exhaustive]
    Stopped {
        /// The App that is stopped.
        app: String,
    },
    /// An effect lands, other than one that has an event of its own.
    #[non_exhaustive]
    Affected {
        /// On whom.
        who: String,
        /// From which App or Backlash.
        card: String,
        /// What it does.
        effect: Effect,
    },
    /// An App works, but its dice or the lack of a target bring nothing about.
    #[non_exhaustive]
    NoEffect {
        /// The App.
        card: String,
    },
    /// Damage is taken.
    #[non_exhaustive]
    Damaged {
        /// By whom.
        who: String,
        /// The HP that it takes off.
        amount: i32,
        /// What armour and Glitches kept off.
        absorbed: i32,
        /// The HP left.
        hp: i32,
    },
    /// The game master gives back HP.
    #[non_exhaustive]
    Healed {
        /// To whom.
        who: String,
        /// Its HP now.
        hp: i32,
    },
    /// A creature or device is at 0 HP.
    #[non_exhaustive]
    Down {
        /// Who.
        who: String,
    },
    /// A condition ends.
    #[non_exhaustive]
    ConditionEnded {
        /// On whom.
        who: String,
        /// The App or Backlash that it came from.
        card: String,
    },
    /// A miss removes a false copy.
    #[non_exhaustive]
    CopyLost {
        /// Who missed.
        who: String,
        /// The copies left.
        left: i32,
    },
    /// A deck loses an App, slots, or both, for good.
    #[non_exhaustive]
    DeckLost {
        /// Whose.
        who: String,
        /// The App.
        app: Option<String>,
        /// The slots.
        slots: u32,
    },
    /// The hacker's deck is repaired, thawed or replaced.
    DeckRestored,
    /// The hacker is paid, or pays.
    #[non_exhaustive]
    Credits {
        /// What is added.
        change: i64,
        /// What the hacker now has.
        total: u32,
    },
    /// A scan shows what a creature carries.
    #[non_exhaustive]
    Scanned {
        /// Who is scanned.
        who: String,
        /// What it shows.
        dossier: Dossier,
    },
    /// The local network is shown.
    #[non_exhaustive]
    Network {
        /// Its devices.
        devices: Vec<String>,
        /// Its users: those with a deck or cybertech.
        users: Vec<String>,
    },
    /// An effect will land later.
    #[non_exhaustive]
    Delayed {
        /// On whom.
        who: String,
        /// From which App or Backlash.
        card: String,
        /// In how many rounds.
        rounds: u64,
    },
    /// Something is the game master's to decide. Play does not wait for the answer.
    #[non_exhaustive]
    Prompt {
        /// Whom it concerns.
        who: String,
        /// The question.
        prompt: Prompt,
    },
    /// A Glitch is spent.
    #[non_exhaustive]
    Glitched {
        /// On what.
        on: Glitch,
        /// The Glitches left.
        left: u32,
    },
    /// Something happens in the Run.
    #[non_exhaustive]
    Run {
        /// What.
        event: run_model::Event,
    },
    /// The Run is lost, since the deck no longer works.
    RunBrokenOff,
    /// A seller offers an App.
    #[non_exhaustive]
    Offered {
        /// The offer.
        offer: Offer,
    },
    /// The hacker gets an App.
    #[non_exhaustive]
    Acquired {
        /// The App.
        app: String,
        /// The App given for it.
        trade: Option<String>,
    },
    /// Something happens that the hacker does not know of (CH-24). Only the log holds this: the
    /// game master is told the event itself, and the player nothing.
    #[non_exhaustive]
    Unseen {
        /// What happens.
        event: Box<Event>,
    },
    /// Where there are several hackers, something happens to one of them that does not name them.
    #[non_exhaustive]
    Own {
        /// Which hacker.
        who: String,
        /// What happens.
        event: Box<Event>,
    },
    /// A player ends the game.
    Ended,
}

/// What a scan shows of a creature (AP-22).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Dossier {
    /// What is installed in it.
    pub cybertech: Vec<Cybertech>,
    /// Its high-tech weapons.
    pub weapons: Vec<String>,
    /// Its payment data.
    pub payment: Option<String>,
}
