//! Rolling an expression die by die, for its total or for a full record.

mod erased;
mod evaluator;
mod member;
mod record;
mod shortcut;
mod shortcut_record;
mod steps;
mod telling;

pub(crate) use erased::with_erased;
pub(crate) use evaluator::evaluate;
pub use record::{Record, RolledDie, RolledPool};
pub(crate) use shortcut::Shortcut;
