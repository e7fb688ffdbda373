//! The crate's tests, in one binary.

mod activation;
mod commands;
mod equipment;
mod fight;
mod files;
mod improvising;
mod loadout;
mod overheating;
mod properties;
#[cfg(feature = "schema")]
mod schemas;
mod table;
mod worked;
