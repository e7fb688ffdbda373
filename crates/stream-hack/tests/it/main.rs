//! The crate's tests, in one binary.

#[cfg(feature = "schema")]
mod conformance;
mod files;
mod improvising;
mod odds;
mod properties;
mod rules;
mod secrets;
mod table;
mod typing;
mod worked;
