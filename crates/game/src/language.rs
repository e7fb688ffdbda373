//! Languages, and text that comes in several.

use std::{fmt, str::FromStr, sync::LazyLock};

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::NotUnderstood;

/// This crate's catalogue. There is a language for each of its folders.
pub(crate) static LOCALES: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/locales");

/// The code of each language, English first.
static CODES: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let mut codes: Vec<&str> = LOCALES.dirs().filter_map(|it| it.path().to_str()).collect();
    codes.sort_by_key(|&code| code != "en");
    codes
});

/// A language in which a game is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Russian.
    Ru,
    /// Any other that has a catalogue. Parse its code to get it.
    #[non_exhaustive]
    Other(&'static str),
}

impl Lang {
    /// Every language that has a catalogue, English first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        CODES.iter().map(|&code| match code {
            "en" => Self::En,
            "ru" => Self::Ru,
            code => Self::Other(code),
        })
    }

    /// Its code, such as `ru`.
    pub const fn code(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Ru => "ru",
            Self::Other(code) => code,
        }
    }

    fn with_code(code: &str) -> Option<Self> {
        Self::all().find(|lang| lang.code() == code)
    }
}

impl fmt::Display for Lang {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

impl FromStr for Lang {
    type Err = NotUnderstood;

    fn from_str(code: &str) -> Result<Self, NotUnderstood> {
        let found = Self::all().find(|lang| lang.code().eq_ignore_ascii_case(code));
        found.ok_or_else(|| NotUnderstood::new(format!("the languages are {}", CODES.join(", "))))
    }
}

impl Serialize for Lang {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}

impl<'de> Deserialize<'de> for Lang {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let code = String::deserialize(deserializer)?;
        Self::with_code(&code).ok_or_else(|| de::Error::unknown_variant(&code, &CODES))
    }
}

/// A name or a description, in English and perhaps in other languages.
///
/// A file gives it as `{ en = "Gauze", ru = "Марля" }`, or as one string for every language.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Text {
    en: String,
    /// In the order of their codes.
    others: Vec<(Lang, String)>,
}

impl Text {
    /// The text in English and in Russian.
    pub fn new(en: impl Into<String>, ru: impl Into<String>) -> Self {
        Self {
            en: en.into(),
            others: vec![(Lang::Ru, ru.into())],
        }
    }

    /// The text that a function gives for each language.
    pub fn in_each_language(text: &dyn Fn(Lang) -> String) -> Self {
        Self {
            en: text(Lang::En),
            others: Lang::all().skip(1).map(|it| (it, text(it))).collect(),
        }
    }

    /// The text in this language, or else in English.
    #[inline]
    pub fn get(&self, lang: Lang) -> &str {
        if lang == Lang::En {
            return &self.en;
        }
        let found = self.others.iter().find(|(other, _)| *other == lang);
        found.map_or(&self.en, |(_, text)| text)
    }

    /// The same with a number after it, such as `guard 2`.
    pub fn numbered(&self, number: u32) -> Self {
        let numbered = |text: &String| format!("{text} {number}");
        Self {
            en: numbered(&self.en),
            others: self
                .others
                .iter()
                .map(|(lang, text)| (*lang, numbered(text)))
                .collect(),
        }
    }

    /// The text in each language that it has, English first.
    pub fn all(&self) -> impl Iterator<Item = &str> {
        let others = self.others.iter().map(|(_, text)| text.as_str());
        std::iter::once(self.en.as_str()).chain(others)
    }
}

impl From<&str> for Text {
    fn from(en: &str) -> Self {
        Self {
            en: en.into(),
            others: Vec::new(),
        }
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let others = self.others.iter().map(|(lang, text)| (*lang, text));
        serializer.collect_map(std::iter::once((Lang::En, &self.en)).chain(others))
    }
}

/// A language as the key of a table.
struct Key(Lang);

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let code = String::deserialize(deserializer)?;
        let lang = Lang::with_code(&code).ok_or_else(|| de::Error::unknown_field(&code, &CODES));
        lang.map(Self)
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Text;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("text, or a table with `en` and `ru`")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Text, E> {
                Ok(text.into())
            }

            fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Text, A::Error> {
                let (mut en, mut others) = (None, Vec::new());
                while let Some(Key(lang)) = map.next_key()? {
                    match lang {
                        Lang::En => en = Some(map.next_value()?),
                        _ => {
                            others.extend(map.next_value::<Option<String>>()?.map(|it| (lang, it)))
                        }
                    }
                }
                others.sort_by_key(|(lang, _)| lang.code());
                let en = en.ok_or_else(|| de::Error::missing_field("en"))?;
                Ok(Text { en, others })
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}

#[cfg(feature = "schema")]
mod schema {
    use std::borrow::Cow;

    use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
    use serde_json::{Map, json};

    use super::{Lang, Text};

    fn name(lang: Lang) -> &'static str {
        match lang {
            Lang::En => "English",
            Lang::Ru => "Russian",
            Lang::Other(code) => code,
        }
    }

    impl JsonSchema for Lang {
        fn schema_name() -> Cow<'static, str> {
            "Lang".into()
        }

        fn json_schema(_: &mut SchemaGenerator) -> Schema {
            let each = Self::all().map(|lang| {
                json!({ "description": format!("{}.", name(lang)), "type": "string", "const": lang })
            });
            json_schema!({
                "description": "A language in which content can be shown.",
                "oneOf": each.collect::<Vec<_>>(),
            })
        }
    }

    impl JsonSchema for Text {
        fn schema_name() -> Cow<'static, str> {
            "Text".into()
        }

        fn json_schema(_: &mut SchemaGenerator) -> Schema {
            let property = |lang: Lang| match lang {
                Lang::En => json!({
                    "description": "In English, which also stands in for a missing language.",
                    "type": "string",
                }),
                _ => {
                    json!({ "description": format!("In {}.", name(lang)), "type": ["string", "null"] })
                }
            };
            let properties: Map<_, _> = Lang::all()
                .map(|it| (it.to_string(), property(it)))
                .collect();
            json_schema!({
                "description": "A name or description: one string, or one for each language.",
                "anyOf": [{ "type": "string" }, {
                    "description": "A text by language.",
                    "type": "object",
                    "properties": properties,
                    "additionalProperties": false,
                    "required": ["en"],
                }],
            })
        }
    }
}
