use std::str::FromStr;

use coldroll_game::Setting;

/// The most values on one axis, and the most points in a sweep, unless the caller says otherwise.
pub(super) const MOST_POINTS: usize = 10_000;

/// A key of a setup and the values to try for it.
///
/// It is written `KEY=A,B,C`, where each item is a value or a range of whole numbers with both ends
/// included: `1..10`, `10..1` or `0..100:5`. A comma inside brackets or quotes is part of its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    settings: Vec<Setting>,
}

/// Why an [`Axis`] or a [`Sweep`](crate::Sweep) could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AxisError {
    /// The text is not of an axis's form.
    #[error("expected KEY=A,B,C or KEY=LOW..HIGH, not `{0}`")]
    Form(String),
    /// A range is not of whole numbers, or its step is not above 0.
    #[error("`{0}` is not a range of whole numbers, such as 1..10 or 0..100:5")]
    Range(String),
    /// Two axes have one key.
    #[error("`{0}` is swept twice")]
    Repeated(String),
    /// There are more points than the limit.
    #[error("that is over the limit of {0} points: take fewer values, or a step as in 0..100:5")]
    TooMany(usize),
}

impl Axis {
    /// The axis that gives `key` each of these values, which are read as a [`Setting`]'s are.
    ///
    /// # Errors
    ///
    /// [`AxisError::Form`] if the key is blank, or there is no value.
    pub fn new(
        key: &str,
        values: impl IntoIterator<Item = impl ToString>,
    ) -> Result<Self, AxisError> {
        let settings: Vec<Setting> = (values.into_iter())
            .map(|value| Setting::new(key, &value.to_string()))
            .collect();
        if key.trim().is_empty() || settings.is_empty() {
            return Err(AxisError::Form(format!("{key}=")));
        }
        Ok(Self { settings })
    }

    /// Reads an axis of at most `most` values. `parse` allows 10,000.
    ///
    /// # Errors
    ///
    /// [`AxisError::Form`] if the text is not `KEY=A,B,C`, [`AxisError::Range`] for a bad range,
    /// and [`AxisError::TooMany`] past `most`.
    pub fn parse_within(text: &str, most: usize) -> Result<Self, AxisError> {
        let malformed = || AxisError::Form(text.into());
        let (key, list) = text.split_once('=').ok_or_else(malformed)?;
        let mut values = Vec::new();
        for item in items(list) {
            let room = most.saturating_add(1) - values.len();
            match range(item)? {
                _ if item.is_empty() => return Err(malformed()),
                Some(range) => values.extend(range.take(room).map(|value| value.to_string())),
                None => values.push(item.to_owned()),
            }
            if values.len() > most {
                return Err(AxisError::TooMany(most));
            }
        }
        Self::new(key, values)
    }

    /// The key.
    pub fn key(&self) -> &str {
        self.settings[0].key()
    }

    /// The key with each of its values, of which there is at least one.
    pub fn settings(&self) -> &[Setting] {
        &self.settings
    }
}

impl FromStr for Axis {
    type Err = AxisError;

    fn from_str(text: &str) -> Result<Self, AxisError> {
        Self::parse_within(text, MOST_POINTS)
    }
}

/// Splits at the commas that are outside brackets and quotes.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut quote, mut last) = (0_usize, None, ',');
    let is_separator = move |c: char| {
        match (quote, c) {
            (Some(open), _) if c == open => quote = None,
            (Some(_), _) => {}
            // An apostrophe inside a word opens nothing.
            (None, '"' | '\'') if !last.is_alphanumeric() => quote = Some(c),
            (None, '[' | '{' | '(') => depth += 1,
            (None, ']' | '}' | ')') => depth = depth.saturating_sub(1),
            (None, _) => {}
        }
        last = c;
        c == ',' && depth == 0 && quote.is_none()
    };
    list.split(is_separator).map(str::trim)
}

/// The numbers of an item that starts as a range does.
fn range(item: &str) -> Result<Option<impl Iterator<Item = i128>>, AxisError> {
    let Some((first, rest)) = item.split_once("..") else {
        return Ok(None);
    };
    if first.trim().parse::<f64>().is_err() {
        return Ok(None);
    }
    let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let numbers = [first, last.trim_start_matches('='), step];
    let [Ok(first), Ok(last), Ok(step @ 1..)] = numbers.map(|n| n.trim().parse::<i64>()) else {
        return Err(AxisError::Range(item.into()));
    };
    let [first, last, step] = [first, last, step].map(i128::from);
    let steps = 0..=(last - first).abs() / step;
    Ok(Some(
        steps.map(move |n| first + n * step * (last - first).signum()),
    ))
}
