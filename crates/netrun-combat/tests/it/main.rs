//! The crate, used as a caller uses it.

mod abilities;
mod demons;
mod effects;
mod files;
mod ice;
mod improvising;
mod odds;
mod programs;
mod properties;
mod real_dice;
mod seats;
mod secrets;
mod table;
mod turns;
mod words;
mod worked;
