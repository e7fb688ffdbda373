//! What the rules crates share, for anyone who writes another: typed commands, refusals, packs and
//! prose.

mod commands;
mod copies;
mod explain;
mod macros;
mod name_or_table;
mod prose;
mod small_set;

use std::{fmt::Debug, str::FromStr};

use dice::{Expr, Roll, RollError, Roller, Scripted, Throw};
use serde::de::DeserializeOwned;

#[doc(hidden)]
pub use include_dir;

pub use self::{
    commands::{Commands, Parsed, Words},
    copies::Counted,
    explain::{Field, explain, key_of},
    name_or_table::name_or_table,
    prose::{counted, joined, listed, wrapped},
    small_set::SmallSet,
};
use crate::files::Document;

/// The result of something that rolls dice on the roller `R`.
pub type Rolled<R, T = ()> = Result<T, RollError<<R as Roller>::Error>>;

/// Refuses an action unless the condition holds.
#[inline]
pub fn require<I>(holds: bool, otherwise: I) -> Result<(), I> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// The total of the last of the rolls that [`tell_with_dice`](crate::Playable::tell_with_dice) is
/// given, if it is dice notation.
pub fn last_total(rolls: &[Throw]) -> Option<i64> {
    let roll = rolls.last()?;
    let mut faces = Scripted::new(roll.faces.iter().map(|die| die.face));
    roll.request
        .dice
        .parse::<Expr>()
        .ok()?
        .roll(&mut faces)
        .ok()
}

/// Parses a value that is written in the source, such as the dice of a default.
///
/// # Panics
///
/// If the text is not valid.
pub fn literal<T: FromStr<Err: Debug>>(text: &str) -> T {
    text.parse().expect("a literal is valid")
}

/// Reads TOML that a crate includes in itself, such as the sample scene of its template.
///
/// # Panics
///
/// If the text is not valid.
pub fn read_built_in<T: DeserializeOwned>(text: &str) -> T {
    let read = Document::parse(text).and_then(|document| document.read());
    read.expect("built-in data is valid")
}
