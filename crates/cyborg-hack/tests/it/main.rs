//! The tests of cyborg-hack, in one binary.

mod backlash;
mod catalogue;
mod day;
mod files;
mod improvising;
mod knowledge;
mod odds;
mod properties;
mod rules;
mod run;
mod worked;
