#![doc = include_str!("../README.md")]

mod action;
mod architecture;
mod cards;
mod cast;
pub mod duel;
mod event;
mod ids;
mod illegal;
mod layout;
mod netrun;
mod pack;
mod readings;
mod roster;
mod rules;
mod scenario;
mod setup;
mod snapshot;
mod state;
mod tactics;
mod units;
mod view;
mod words;

pub use action::Action;
pub use architecture::{Architecture, Branch, Floor, Holds, Weapon};
pub use cards::{
    Check, Class, Condition, Deed, Demon, Difficulty, Effect, EffectKind, Grant, Hardware, Ice,
    Order, Program, Scope, Stat,
};
pub use coldroll_game::{self as game, prelude::*};
pub use event::Event;
pub use ids::{FloorId, Slot, Who};
pub use illegal::Illegal;
pub use netrun::Netrun;
pub use pack::Pack;
pub use readings::{Criticals, DemonChecks, Readings, Rules};
pub use rules::{FLATLINED, GOT_FILE, Hit, RETREATED};
pub use scenario::{FLATLINES, HP_LOST, ICE_DEREZZED, Net, PROGRAMS_DESTROYED, ROUNDS};
pub use setup::{Runner, Setup};
pub use snapshot::Snapshot;
pub use state::{Mode, Presence, State};
pub use units::Amount;
pub use view::{FloorView, ProgramView, RunnerView, View};

/// The text of this crate's JSON Schemas, each of which is named by its `title`.
pub const SCHEMAS: &[&str] = &[
    include_str!("../schemas/duel-action.schema.json"),
    include_str!("../schemas/duel-event.schema.json"),
    include_str!("../schemas/duel-save.schema.json"),
    include_str!("../schemas/duel-scenario.schema.json"),
    include_str!("../schemas/duel-view.schema.json"),
    include_str!("../schemas/netrun-action.schema.json"),
    include_str!("../schemas/netrun-combat-pack.schema.json"),
    include_str!("../schemas/netrun-event.schema.json"),
    include_str!("../schemas/netrun-save.schema.json"),
    include_str!("../schemas/netrun-scenario.schema.json"),
    include_str!("../schemas/netrun-view.schema.json"),
];

coldroll_game::catalogue!();
