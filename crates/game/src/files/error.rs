use std::fmt;

use super::Place;
use crate::suggest::{closest, did_you_mean};

/// The first error of syntax or shape in a file or a setting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    pub(super) message: String,
    pub(super) key: String,
    pub(super) place: Option<Place>,
}

impl ReadError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            key: String::new(),
            place: None,
        }
    }

    /// Rewords an error of serde's for someone who is writing a file.
    pub(super) fn from_serde(message: &str) -> Self {
        let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
        let unknown = [("unknown field", "key"), ("unknown variant", "value")];
        let unknown = unknown.iter().find(|(start, _)| message.starts_with(start));
        let (Some((_, kind)), [typed, known @ ..]) = (unknown, quoted.as_slice()) else {
            return Self::new(plain(message));
        };
        let help = match closest(typed, known.iter().copied()) {
            None if !known.is_empty() => format!("; the {kind}s here are {}", known.join(", ")),
            suggestion => did_you_mean(suggestion),
        };
        Self::new(format!("unknown {kind} `{typed}`{help}"))
    }

    /// Names a character that a word processor put in place of a quote or a space, if this error of
    /// syntax is at one or on a line with one.
    pub(super) fn naming_lookalike(mut self, text: &str) -> Self {
        let Some(Place { span, .. }) = &self.place else {
            return self;
        };
        let line_start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let line = text[line_start..].lines().next().unwrap_or_default();
        let mut suspects = text[span.clone()].chars().chain(line.chars());
        let advice = suspects.find_map(|c| {
            let (name, cure) = match c {
                '“' | '”' | '„' | '«' | '»' | '‘' | '’' => {
                    ("a smart quote", "a straight one")
                }
                '\u{a0}' | '\u{2007}' | '\u{202f}' => ("a no-break space", "a plain one"),
                '\u{2000}'..='\u{200b}' | '\u{3000}' => ("a special space", "a plain one"),
                '–' | '—' | '−' => ("a dash", "a hyphen"),
                _ => return None,
            };
            let code = u32::from(c);
            Some(format!(
                "; this line has {name} ({c}, U+{code:04X}): type {cure}"
            ))
        });
        self.message.extend(advice);
        self
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The key at fault, such as `runner.deck.2`; empty for an error of syntax.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Where the error is in the text, if it is in a text.
    pub fn place(&self) -> Option<&Place> {
        self.place.as_ref()
    }
}

/// Puts words in place of the Rust types that serde names.
fn plain(message: &str) -> String {
    let message = message.replace("missing field", "missing key");
    let Some((found, expected)) = message.rsplit_once(", expected ") else {
        return message;
    };
    let whole = |low: i128, high: i128| format!("a whole number from {low} to {high}");
    let expected = match expected {
        "u8" => whole(0, u8::MAX.into()),
        "i8" => whole(i8::MIN.into(), i8::MAX.into()),
        "u16" => whole(0, u16::MAX.into()),
        "i16" => whole(i16::MIN.into(), i16::MAX.into()),
        "u32" => whole(0, u32::MAX.into()),
        "i32" => whole(i32::MIN.into(), i32::MAX.into()),
        "u64" | "usize" => "a whole number, 0 or more".into(),
        "i64" => "a whole number".into(),
        "a boolean" => "true or false".into(),
        "a sequence" => "a list in square brackets".into(),
        other if other.starts_with("struct ") => "a table of keys".into(),
        other => other.into(),
    };
    let found = found
        .replace("invalid type: ", "found ")
        .replace("invalid value: ", "found ");
    let found = found
        .replace("found sequence", "found a list")
        .replace("found map", "found a table");
    format!("{found}, expected {expected}")
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "line {}: ", place.line)?;
        }
        if !self.key.is_empty() {
            write!(f, "{}: ", self.key)?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for ReadError {}
