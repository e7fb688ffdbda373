//! Scenarios, packs, rules and cards: starting, checking and showing them.

#[cfg(feature = "netrun-combat")]
pub(crate) mod architecture;
pub(crate) mod check;
pub(crate) mod describe;
pub(crate) mod new;
pub(crate) mod outline;
mod pack_template;
pub(crate) mod schema;
#[cfg(feature = "implant-heat")]
pub(crate) mod sheet;
pub(crate) mod show;
