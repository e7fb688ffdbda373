#![doc = include_str!("../README.md")]

mod ability;
mod action;
pub mod apps;
mod body;
mod cards;
mod cast;
mod crew;
mod deck;
mod event;
mod ids;
mod illegal;
mod pack;
mod readings;
mod roster;
mod rules;
pub mod run;
mod run_model;
mod scenario;
mod setup;
mod snapshot;
mod state;
mod task;
mod units;
mod view;
mod words;

pub use ability::{Ability, Test, Verdict};
pub use action::{Action, Glitch, Use};
pub use cards::{
    App, AppList, Backlash, Circumstances, Clause, Condition, DeckHarm, Effect, Group, Modifier,
    Offer, Outcome, Price, Prompt, Resistance, Role, Scaling, Scope, Whom,
};
pub use coldroll_game::{self as game, prelude::*};
pub use crew::Crew;
pub use deck::{Deck, DeckKind};
pub use event::{Dossier, Event};
pub use illegal::Illegal;
pub use pack::Pack;
pub use readings::{BacklashOn, BootedWhen, Readings, SecurityLimits};
pub use rules::{Activation, DONE, DOWN, Loss};
pub use scenario::Hacker;
pub use setup::{Character, Creature, Cybertech, Device, DeviceKind, Setup, Side, Site};
pub use snapshot::Snapshot;
pub use state::State;
pub use tables;
pub use units::Span;
pub use view::{Affliction, Figure, KnownPlace, Question, Upcoming, View};

/// The text of this crate's JSON Schemas, each of which is named by its `title`.
pub const SCHEMAS: &[&str] = &[
    include_str!("../schemas/apps-action.schema.json"),
    include_str!("../schemas/apps-event.schema.json"),
    include_str!("../schemas/apps-save.schema.json"),
    include_str!("../schemas/apps-scenario.schema.json"),
    include_str!("../schemas/apps-view.schema.json"),
    include_str!("../schemas/cyborg-hack-pack.schema.json"),
    include_str!("../schemas/hacker-action.schema.json"),
    include_str!("../schemas/hacker-event.schema.json"),
    include_str!("../schemas/hacker-save.schema.json"),
    include_str!("../schemas/hacker-scenario.schema.json"),
    include_str!("../schemas/hacker-view.schema.json"),
    include_str!("../schemas/run-action.schema.json"),
    include_str!("../schemas/run-event.schema.json"),
    include_str!("../schemas/run-save.schema.json"),
    include_str!("../schemas/run-scenario.schema.json"),
    include_str!("../schemas/run-view.schema.json"),
];

coldroll_game::catalogue!();
