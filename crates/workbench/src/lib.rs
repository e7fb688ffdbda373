#![doc = include_str!("../README.md")]

mod bench;
mod ceiling;
mod chart;
mod column;
mod content;
mod file;
mod games;
mod json;
mod notation;
mod page;
mod play;
mod problem;
mod progress;
mod question;
mod request;
mod response;
pub mod results;
mod roll;
#[cfg(feature = "script")]
mod rules;
#[cfg(feature = "schema")]
mod schemas;
mod subject;
#[cfg(feature = "tables")]
mod tables;
mod text;
mod trials;

pub use bench::Workbench;
pub use chart::{Chart, Look, Mark, Point, Series};
pub use coldroll_engines::Threaded;
pub use coldroll_game as game;
pub use column::Reading;
#[cfg(feature = "netrun-combat")]
pub use content::architecture::Architecture;
#[cfg(feature = "implant-heat")]
pub use content::sheet::Loadout;
pub use content::{
    check::Check, describe::Describe, new::New, outline::Draft, schema::Schema, show::Show,
};
pub use dice;
pub use file::File;
pub use games::System;
pub use notation::Notation;
pub use page::{Block, Cell, Grid, Ink};
pub use play::{Opened, Play};
pub use problem::{Advice, Cause, Failure, Place, Problem};
pub use progress::Progress;
pub use question::{Layout, Merge, Parts, Question, Section, Strategy, Tuning, View};
pub use request::Request;
pub use response::{Format, Response};
pub use roll::{Faces, Roll};
#[cfg(feature = "schema")]
pub use schemas::schemas;
pub use subject::Subject;
pub use text::{clean, clean_line, is_hazard};
pub use trials::Trials;

#[cfg(feature = "tables")]
pub use self::tables::{TableAction, TableFile, TableRequest, TableRoll, TableState, Throw};

coldroll_game::catalogue!();
