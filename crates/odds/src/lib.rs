#![doc = include_str!("../README.md")]

mod card;
#[cfg(feature = "conformance")]
pub mod conformance;
mod error;
mod ledger;
mod limits;
mod number;
mod outcomes;
mod progress;
mod simulate;
mod solve;
mod tactics;
mod threads;
mod what_if;

pub use card::{CardLine, Condition, PolicyCard};
pub use coldroll_game::{self as game, dice::Fraction};
pub use error::{Endless, OddsError};
pub use limits::{Limit, Limits};
pub use number::Number;
pub use outcomes::{Detail, EndingOdds, Ends, Figure, MeasureOdds, Outcomes, Point, Spread};
pub use progress::{Progress, Stage, Watch};
pub use simulate::{Estimate, MergeError, Schedule, Simulator, Tally, simulate};
pub use solve::{
    ActionValue, Decision, Halt, Process, ProcessDice, Solution, Solver, solve, solve_exact,
};
pub use tactics::TacticValue;
pub use what_if::{
    Axis, AxisError, Reversal, Sweep, SweepPoint, Swept, Trend, Tuned, WhatIfError, sweep, tune,
    vary,
};

/// The text of this crate's JSON Schemas, each of which is named by its `title`.
pub const SCHEMAS: &[&str] = &[
    include_str!("../schemas/exact-outcomes.schema.json"),
    include_str!("../schemas/outcomes.schema.json"),
    include_str!("../schemas/tally.schema.json"),
];

/// The schemas of this crate's results: `tally`, `outcomes` and `exact-outcomes`.
#[cfg(feature = "schema")]
pub fn schemas() -> Vec<game::schema::Schema> {
    use game::schema::Schema;
    vec![
        Schema::of::<Tally>("tally"),
        Schema::of::<Outcomes>("outcomes"),
        Schema::of::<Outcomes<Fraction>>("exact-outcomes"),
    ]
}

/// The manual's guides, whose code runs as tests.
#[cfg(all(doctest, feature = "conformance"))]
mod guides {
    #[doc = include_str!("../../../docs/balance-a-rule.md")]
    struct BalanceARule;

    #[doc = include_str!("../../../docs/write-your-own-game.md")]
    struct WriteYourOwnGame;
}
