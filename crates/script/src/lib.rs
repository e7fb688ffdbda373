#![doc = include_str!("../README.md")]

mod analysis;
mod code;
mod error;
mod examples;
mod file;
mod limits;
mod lower;
mod machine;
mod outline;
mod playable;
mod program;
mod setup;
mod sites;
mod solvable;
mod syntax;
mod value;
mod values;

pub use coldroll_game::{self as game, prelude::*};
pub use error::{Error, Place};
pub use examples::{EXAMPLES, Example};
pub use file::{Action, Illegal, RulesFile};
pub use limits::Limits;
pub use machine::{Event, Moment, Snapshot, State};
pub use playable::{Shown, View};
pub use setup::{Setting, Setup};
pub use value::Value;

/// The text of this crate's JSON Schemas, each of which is named by its `title`.
pub const SCHEMAS: &[&str] = &[
    include_str!("../schemas/rules-action.schema.json"),
    include_str!("../schemas/rules-event.schema.json"),
    include_str!("../schemas/rules-save.schema.json"),
    include_str!("../schemas/rules-scenario.schema.json"),
    include_str!("../schemas/rules-view.schema.json"),
];

coldroll_game::catalogue!();
