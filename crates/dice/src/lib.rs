#![doc = include_str!("../README.md")]

mod adapters;
mod die;
mod distribution;
mod exact;
mod expr;
mod fault;
mod fraction;
mod label;
mod notation;
mod pool;
mod precomputed;
mod roll;
mod roller;
mod rollers;
mod rolling;
#[cfg(feature = "sampler")]
mod sampler;
mod seed;
#[cfg(feature = "serde")]
mod textual;
mod weights;

pub use adapters::{Cached, Mapped, Pair};
pub use die::{Dice, Sides};
pub use distribution::{Contest, Distribution, Enumerator, Weighted};
pub use exact::{FaceOrder, Fold, Mechanic, OddsLimits, Sorted};
pub use expr::{Bounds, ConvertError, Expr};
pub use fault::{Fault, RollError};
pub use fraction::{Count, Fraction, ParseFractionError};
pub use label::{Label, Request};
pub use notation::{Dialect, ParseDialectError, ParseError, Parser, Repeated, Warning};
pub use pool::Pool;
pub use precomputed::{FaceCounts, OpposedOdds, pick};
pub use roll::Roll;
pub use roller::{Offer, Purpose, Roller};
#[cfg(feature = "rand-0_10")]
pub use rollers::FromRng;
pub use rollers::{Face, FromFn, ImpossibleFace, Recorder, ScriptError, Scripted, Seeded, Throw};
pub use rolling::{Record, RolledDie, RolledPool};
#[cfg(feature = "sampler")]
pub use sampler::{SampleTable, Sampler, Tally};
pub use seed::{ParseSeedError, Seed};
pub use weights::Weights;

/// The text of this crate's JSON Schemas, each of which is named by its `title`.
pub const SCHEMAS: &[&str] = &[
    include_str!("../schemas/expression.schema.json"),
    include_str!("../schemas/roll.schema.json"),
];

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct ProjectReadme;
