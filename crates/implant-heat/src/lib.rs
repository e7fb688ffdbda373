#![doc = include_str!("../README.md")]

mod action;
mod cards;
mod cast;
mod event;
pub mod fight;
mod hidden;
mod ids;
mod illegal;
mod loadout;
mod pack;
mod readings;
mod roster;
mod rules;
mod scenario;
mod setup;
mod sheet;
mod snapshot;
mod state;
mod units;
mod view;
mod words;

pub use action::{Action, Attack, Outcome, Sending, Use};
pub use cards::*;
pub use coldroll_game::{self as game, prelude::*};
pub use event::{CoolingSource, Event, HarmSource, HeatSource, StopReason};
pub use ids::{Id, ParseIdError, Who};
pub use illegal::Illegal;
pub use loadout::Capacity;
pub use pack::Pack;
pub use readings::{InstallBand, InstallPrice, Numbers, Readings};
pub use scenario::Tracker;
pub use setup::{Character, Device, Implant, Leak, Setup};
pub use sheet::{Sheet, SheetLine};
pub use snapshot::Snapshot;
pub use state::{Conflict, Counter, Lock, Running, State};
pub use units::Heat;
pub use view::{Gauge, Held, View};

/// The text of this crate's JSON Schemas, each of which is named by its `title`.
pub const SCHEMAS: &[&str] = &[
    include_str!("../schemas/heat-action.schema.json"),
    include_str!("../schemas/heat-event.schema.json"),
    include_str!("../schemas/heat-save.schema.json"),
    include_str!("../schemas/heat-scenario.schema.json"),
    include_str!("../schemas/heat-sheet.schema.json"),
    include_str!("../schemas/heat-view.schema.json"),
    include_str!("../schemas/implant-heat-pack.schema.json"),
];

coldroll_game::catalogue!();
