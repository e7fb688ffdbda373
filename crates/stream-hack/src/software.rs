//! Software, and the words that typed text is made of.

use std::{fmt, str::FromStr};

use coldroll_game::{NotUnderstood, not_understood};
use serde::{Deserialize, Serialize};

const MOST_WORDS: usize = 1000;
pub(crate) const OPENING: [char; 3] = ['(', '[', '{'];
pub(crate) const CLOSING: [char; 3] = [')', ']', '}'];
/// Quotes that can hold a semicolon. A single quote cannot, as it may be an apostrophe.
pub(crate) const DOUBLE_QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];

/// A piece of software: from 1 to 1,000 one-word instructions, in order (SH-08).
///
/// Letter case, spacing, commas, brackets and quotes make no difference to it.
///
/// ```
/// let typed: stream_hack::Software = r#"("Open", "LENS")"#.parse()?;
/// assert_eq!(typed.to_string(), "open lens");
/// # Ok::<(), stream_hack::game::NotUnderstood>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(
    feature = "schema",
    schemars(description = "Software: one-word instructions, separated by spaces.")
)]
#[serde(try_from = "String")]
pub struct Software(String);

impl Software {
    /// Its instructions, in lower case.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.0.split(' ')
    }
}

impl FromStr for Software {
    type Err = NotUnderstood;

    fn from_str(text: &str) -> Result<Self, NotUnderstood> {
        let words: Vec<&str> = words(text).collect();
        match words.len() {
            0 => Err(not_understood!("software-empty")),
            1..=MOST_WORDS => Ok(Self(words.join(" ").to_lowercase())),
            count => Err(not_understood!(
                "software-too-long",
                most = MOST_WORDS,
                count
            )),
        }
    }
}

impl TryFrom<String> for Software {
    type Error = NotUnderstood;

    fn try_from(text: String) -> Result<Self, NotUnderstood> {
        text.parse()
    }
}

impl fmt::Display for Software {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

pub(crate) fn is_quote(c: char) -> bool {
    DOUBLE_QUOTES.contains(&c) || ['\'', '`', '‘', '’'].contains(&c)
}

pub(crate) fn is_gap(c: char) -> bool {
    let marks = [&[',', ';'][..], &OPENING, &CLOSING, &DOUBLE_QUOTES];
    c.is_whitespace() || c.is_control() || marks.iter().any(|marks| marks.contains(&c))
}

/// The words of a text, without the punctuation around them.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(is_gap).map(|word| word.trim_matches(is_quote));
    words.filter(|word| !word.is_empty())
}
