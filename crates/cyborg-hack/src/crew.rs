//! The players' hackers in a setup.

use std::{
    fmt,
    ops::{Deref, DerefMut},
};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, value},
};

use crate::Character;

/// The players' hackers, a seat each: one table `[hacker]`, or several `[[hacker]]`.
///
/// It reads as the first of them, who is often the only one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crew(pub(crate) Vec<Character>);

impl Crew {
    /// All of them, in the order of their seats and their turns.
    pub fn all(&self) -> &[Character] {
        &self.0
    }

    /// Adds a hacker, who takes the next seat.
    pub fn push(&mut self, hacker: Character) {
        self.0.push(hacker);
    }
}

impl From<Character> for Crew {
    fn from(hacker: Character) -> Self {
        Self(vec![hacker])
    }
}

impl Deref for Crew {
    type Target = Character;

    fn deref(&self) -> &Character {
        &self.0[0]
    }
}

impl DerefMut for Crew {
    fn deref_mut(&mut self) -> &mut Character {
        &mut self.0[0]
    }
}

impl Serialize for Crew {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.all() {
            [only] => only.serialize(serializer),
            all => all.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Crew {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct OneOrSeveral;

        impl<'de> de::Visitor<'de> for OneOrSeveral {
            type Value = Crew;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a table of a hacker's keys, or a list of one or more")
            }

            fn visit_map<A: de::MapAccess<'de>>(self, table: A) -> Result<Crew, A::Error> {
                Character::deserialize(value::MapAccessDeserializer::new(table)).map(Crew::from)
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Crew, A::Error> {
                let all = Vec::deserialize(value::SeqAccessDeserializer::new(list))?;
                if all.is_empty() {
                    return Err(de::Error::custom("there must be at least one hacker"));
                }
                Ok(Crew(all))
            }
        }

        deserializer.deserialize_any(OneOrSeveral)
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Crew {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Crew".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let one = generator.subschema_for::<Character>();
        schemars::json_schema!({
            "description": "The players' hackers, a seat each: one, or a list.",
            "anyOf": [one, { "type": "array", "items": one, "minItems": 1 }],
        })
    }
}
