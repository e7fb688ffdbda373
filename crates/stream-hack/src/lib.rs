#![doc = include_str!("../README.md")]

mod action;
mod cards;
mod cast;
mod event;
mod illegal;
mod pack;
pub mod plan;
mod readings;
mod roster;
mod rules;
mod scenario;
mod setup;
mod snapshot;
mod software;
mod state;
mod target;
mod units;
mod view;
mod words;

pub use action::{Action, Command};
pub use cards::{Effect, Grade, GradeStep, Operation};
pub use coldroll_game::{self as game, prelude::*};
pub use event::Event;
pub use illegal::Illegal;
pub use pack::Pack;
pub use readings::{Costs, Readings, SuccessLevels};
pub use rules::{Clock, Milestone};
pub use scenario::Terminal;
pub use setup::{Character, Objective, Penalties, Setup};
pub use snapshot::Snapshot;
pub use software::Software;
pub use state::State;
pub use target::{Entry, Installed, Secret, Target};
pub use units::Cycles;
pub use view::{IceView, Secrets, StreamView, TargetView, View};
pub use words::parse_commands;

/// The text of this crate's JSON Schemas, each of which is named by its `title`.
pub const SCHEMAS: &[&str] = &[
    include_str!("../schemas/stream-action.schema.json"),
    include_str!("../schemas/stream-event.schema.json"),
    include_str!("../schemas/stream-hack-pack.schema.json"),
    include_str!("../schemas/stream-save.schema.json"),
    include_str!("../schemas/stream-scenario.schema.json"),
    include_str!("../schemas/stream-view.schema.json"),
];

coldroll_game::catalogue!();
