//! The JSON that a bot exchanges with a session of any game.

use std::fmt;

use dice::Throw;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Wanted;
use crate::{Cast, Improvisation, Lang, Remark, Seat};

pub(super) fn to_text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a playable game's types are JSON")
}

/// Goes by way of text, so that each of a game's types is compiled for one serialiser only.
pub(crate) fn to_json(value: &impl Serialize) -> Value {
    parse_own(&to_text(value))
}

fn parse_own(text: &str) -> Value {
    let mut json: Value = text.parse().expect("serde_json reads what it writes");
    // Otherwise the order of the keys would depend on the features of `serde_json`.
    json.sort_all_objects();
    json
}

/// A request to a session: `{"say": "push"}`, or `{"do": "undo", "seat": {"player": 1}}`.
///
/// It has at most one of `say`, `enter`, `act`, `improvise`, `faces` and `do`. With none, it only looks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Message {
    /// Who speaks, and whose view comes back. By default, the player whose turn it is, or else
    /// the first; but where players keep secrets from each other, it must be given. A player who
    /// is named can undo, and roll for, only their own actions, and cannot make a secret roll.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    /// The language of content in the reply. By default, English.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lang: Option<Lang>,
    /// One command, as a person would type it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub say: Option<String>,
    /// A typed line of commands. They are taken in order, until one is refused or waits for real
    /// dice, and those before it stand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enter: Option<String>,
    /// One of the game's actions, as in the choices of a reply.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub act: Option<Value>,
    /// A change of the game master's, or any seat's roll or note.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub improvise: Option<Improvisation>,
    /// The faces of real dice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faces: Option<Vec<u32>>,
    /// Something asked of the session rather than of the game.
    #[serde(rename = "do", skip_serializing_if = "Option::is_none")]
    pub ask: Option<Ask>,
}

impl Message {
    /// One typed command.
    pub fn say(command: impl Into<String>) -> Self {
        let say = Some(command.into());
        Self {
            say,
            ..Self::default()
        }
    }

    /// A typed line of commands.
    pub fn enter(line: impl Into<String>) -> Self {
        let enter = Some(line.into());
        Self {
            enter,
            ..Self::default()
        }
    }

    /// The faces of real dice.
    pub fn faces(faces: impl Into<Vec<u32>>) -> Self {
        let faces = Some(faces.into());
        Self {
            faces,
            ..Self::default()
        }
    }

    /// Something asked of the session.
    pub fn ask(ask: Ask) -> Self {
        let ask = Some(ask);
        Self {
            ask,
            ..Self::default()
        }
    }

    /// The same message, from this seat.
    pub fn by(self, seat: Seat) -> Self {
        let seat = Some(seat);
        Self { seat, ..self }
    }
}

/// Something asked of the session rather than of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ask {
    /// Changes nothing.
    Look,
    /// Takes back the last action.
    Undo,
    /// Adds hints to the reply.
    Hint,
    /// Tells every step so far.
    Log,
    /// Adds the cast to the reply.
    Cast,
}

/// A session's answer, with only what its seat may see.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Reply {
    /// Why the message was refused, or null. A refusal changes nothing.
    pub error: Option<Refusal>,
    /// The seat that this reply is for.
    pub seat: Seat,
    /// What the message set off.
    pub steps: Vec<ToldStep>,
    /// What the game now waits for.
    pub status: Standing,
    /// The game's view for this seat; null while the start waits for real dice.
    pub view: Value,
    /// The same view as plain text.
    pub picture: String,
    /// What this seat may do now.
    pub choices: Vec<Offered>,
    /// Odds, a line each, if a hint was asked for.
    pub hints: Vec<String>,
    /// What an undo took back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub undone: Option<Undone>,
    /// The commands of an entered line that were not tried.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub untried: Vec<String>,
    /// Who and what is in the game, and what may be added and set, if that was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cast: Option<Cast>,
}

/// An action that was taken back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Undone {
    /// Who had taken it.
    pub seat: Seat,
    /// What it was, if the reader took it or is the game master.
    pub command: Option<String>,
}

/// What a session waits for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Standing {
    /// This seat's choice, or its dice. The game master stands in for whatever is hidden.
    Turn(Seat),
    /// A real die.
    Dice(Wanted),
    /// Nothing: the game has this ending.
    Over(String),
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Turn(seat) => write!(f, "it is the turn of {seat}"),
            Self::Dice(wanted) => wanted.fmt(f),
            Self::Over(ending) => write!(f, "the game is over: {ending}"),
        }
    }
}

/// One step, as a seat saw it. It prints what happened, ending each line with a line break.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ToldStep {
    /// Who acted; null if the step was automatic, or a rival's.
    pub seat: Option<Seat>,
    /// What they did, if that was this seat or this seat is the game master.
    pub command: Option<String>,
    /// The rolls and events, in order.
    pub happened: Vec<Told>,
}

impl fmt::Display for ToldStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self.happened.iter().flat_map(|told| told.text.lines());
        lines.try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// A roll, an event or a remark, as data and in words.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Told {
    /// In words; empty if it goes without saying.
    pub text: String,
    /// The roll, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub roll: Option<Throw>,
    /// The game's event, if it is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<Value>,
    /// What came of an improvisation, if it is that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remark: Option<Remark>,
}

/// An action on offer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Offered<A = Value> {
    /// What to send as `say`.
    pub command: String,
    /// What to send as `act`.
    pub action: A,
    /// What it would do or need.
    pub note: String,
    /// Its value with best play afterwards, if a hint was asked of a host that solves the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<f64>,
}

impl<A> fmt::Display for Offered<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.note.as_str() {
            "" => f.write_str(&self.command),
            note => write!(f, "{}: {note}", self.command),
        }
    }
}

/// Why a message was refused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    /// The kind of cause.
    pub kind: ErrorKind,
    /// The cause, in words.
    pub message: String,
}

/// The kind of cause for a [`Refusal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The message, or the command or action in it, could not be read.
    NotUnderstood,
    /// The rules do not allow it now.
    Illegal,
    /// The faces are wrong, or are wanted first.
    Dice,
    /// The action could not be taken back.
    Undo,
    /// A roll failed, or the game did not stop.
    Fault,
}
