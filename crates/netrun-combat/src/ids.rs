//! How actions and events name runners, Programs and floors.

use std::{fmt, str::FromStr};

use coldroll_game::{NotUnderstood, not_understood};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A place in a runner's deck.
///
/// Copies of one card stand side by side. Those of an ordinary Program are interchangeable, and
/// change places so as to stay sorted by their state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Slot {
    /// The runner, counted from 0.
    pub runner: u8,
    /// The place among their Programs and ICE, counted from 0.
    pub place: u8,
}

impl Slot {
    /// This place in this runner's deck.
    pub const fn new(runner: u8, place: u8) -> Self {
        Self { runner, place }
    }
}

/// Anyone or anything that can act or be hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Who {
    /// A runner, counted from 0.
    Runner(u8),
    /// A Program or ICE of a runner's.
    Program(Slot),
    /// The architecture's ICE, known by where it starts.
    Ice {
        /// The floor that it guards.
        floor: FloorId,
        /// Its place among that floor's ICE, counted from 0.
        place: u8,
    },
    /// A Demon, counted from 0.
    Demon(u8),
    /// An enemy's Program or ICE, as a runner knows it who cannot tell where it came from: which
    /// place in a rival's deck, or which unseen floor (NC-38).
    Sighted {
        /// The runner whose it is; none if it is the architecture's.
        runner: Option<u8>,
        /// A number that stands for its card.
        card: u16,
        /// Which of the copies in sight it is, counted from 0. An event always says 0.
        copy: u8,
    },
}

impl Who {
    /// The runner whose Program or ICE it is.
    pub(crate) fn owner(self) -> Option<u8> {
        match self {
            Self::Program(slot) => Some(slot.runner),
            Self::Sighted { runner, .. } => runner,
            _ => None,
        }
    }

    pub(crate) fn as_runner(self) -> Option<u8> {
        match self {
            Self::Runner(runner) => Some(runner),
            _ => None,
        }
    }

    pub(crate) const fn runner(index: usize) -> Self {
        Self::Runner(index as u8)
    }
}

/// The name of a floor: its depth, with a letter if it is on a branch, such as `4` or `4b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FloorId {
    pub(crate) line: u8,
    pub(crate) depth: u8,
}

impl FloorId {
    /// The floor on which a runner jacks in.
    pub const TOP: Self = Self { line: 0, depth: 1 };

    /// How far down it is. The top floor is at 1.
    pub const fn depth(self) -> u8 {
        self.depth
    }
}

impl fmt::Display for FloorId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => write!(f, "{}", self.depth),
            line => write!(f, "{}{}", self.depth, char::from(b'a' + line)),
        }
    }
}

impl FromStr for FloorId {
    type Err = NotUnderstood;

    fn from_str(text: &str) -> Result<Self, NotUnderstood> {
        let (depth, line) = match text.bytes().last().map(|last| last.to_ascii_lowercase()) {
            Some(letter @ b'a'..=b'z') => (&text[..text.len() - 1], letter - b'a'),
            _ => (text, 0),
        };
        match depth.parse() {
            Ok(depth @ 1..) => Ok(Self { line, depth }),
            _ => Err(not_understood!("not-a-floor", text)),
        }
    }
}

impl Serialize for FloorId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for FloorId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "a floor is a depth, such as 4 or \"4b\"")]
        enum Written {
            Depth(i64),
            Name(String),
        }
        let name = match Written::deserialize(deserializer)? {
            Written::Depth(depth) => depth.to_string(),
            Written::Name(name) => name,
        };
        name.parse().map_err(de::Error::custom)
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for FloorId {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "FloorId".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "A floor: its depth, with a letter if it is on a branch, such as 4b.",
            "type": ["string", "integer"],
            "pattern": "^[0-9]+[a-zA-Z]?$",
            "minimum": 1,
        })
    }
}
