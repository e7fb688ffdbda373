#![doc = include_str!("../README.md")]

pub mod authoring;
mod catalogue;
mod console;
mod content;
mod files;
mod game;
mod heap;
mod improvise;
mod language;
mod objective;
mod playable;
mod policy;
mod rule;
mod scenario;
#[cfg(feature = "schema")]
pub mod schema;
mod session;
mod solvable;
mod status;
mod suggest;
mod violations;

use catalogue::CATALOGUE;
pub use catalogue::{Catalogue, Values};
pub use console::{Audience, Console, Cue};
pub use content::{
    Card, Cards, Content, Listing, UnknownName, check_cards, find_card, merge_cards,
};
pub use dice;
pub use files::{
    FORMAT_VERSION, FileKind, Place, ReadError, ScenarioFile, Setting, locate, no_fields,
    read_pack, read_value,
};
pub use game::{Checked, Game, Legal, StepError};
pub use heap::heap_bytes;
pub use improvise::{
    Cast, Edit, Improvisation, Key, KeyChange, KeyType, Remark, Remarked, Tables, Thing,
};
pub use language::{Lang, Text};
pub use objective::{Goal, Measure, Objective};
pub use playable::{Choice, NotUnderstood, Playable, Usage};
pub use policy::{Policy, Tactic};
pub use rule::{Code, Example, ExampleError, Rule, Worked, WorkedStep};
pub use scenario::{LoadError, Preset, Scenario};
pub use session::{
    Advice, AnySession, Ask, Divergence, Entered, ErrorKind, Happening, IllegalAction, Message,
    Move, Offered, Refusal, Reply, Session, SessionError, Source, Standing, Step, Told, ToldStep,
    Undone, Wanted,
};
pub use solvable::{Conventions, Fact, FactValue, Solvable};
pub use status::{Ending, OutOfTurn, Seat, Status};
pub use suggest::closest;
pub use violations::{Validate, Violation, Violations};

/// The text of this crate's JSON Schemas, each of which is named by its `title`.
pub const SCHEMAS: &[&str] = &[
    include_str!("../schemas/session-message.schema.json"),
    include_str!("../schemas/session-reply.schema.json"),
];

/// What it takes to play a game. Each rules crate re-exports it, so that one dependency is enough.
pub mod prelude {
    pub use dice::{self, Roll, Roller, Scripted, Seeded};

    pub use crate::{
        AnySession, Ask, Choice, Content, Ending, Entered, Game, Lang, LoadError, Message,
        Playable, Policy, Preset, ReadError, Reply, Scenario, Seat, Session, SessionError,
        Solvable, Source, Standing, Status, StepError, Text, ToldStep, UnknownName, Usage,
        Violations, read_pack,
    };
}
