//! The command line, run as a user runs it.

mod analysis;
mod architecture;
mod languages;
mod manual;
mod odds;
mod play;
mod roll;
mod run;
mod sampling;
mod scenarios;
mod schemas;
mod seeded;
mod sheet;
mod table;
