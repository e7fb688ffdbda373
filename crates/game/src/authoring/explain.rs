//! Enum values as sentences of a catalogue.

use std::{
    any::Any,
    fmt::{Debug, Display},
};

use crate::{Catalogue, Lang, Seat, UnknownName};

/// The key of the message for a variant of an enum: `group-locked-door`, for the prefix `group` and
/// `Group::LockedDoor`. What the variant holds plays no part.
pub fn key_of(prefix: &str, variant: &dyn Debug) -> String {
    let mut key = prefix.to_owned();
    for letter in format!("{variant:?}")
        .chars()
        .take_while(char::is_ascii_alphanumeric)
    {
        key.extend(letter.is_ascii_uppercase().then_some('-'));
        key.push(letter.to_ascii_lowercase());
    }
    key
}

/// What a refusal may hold.
#[doc(hidden)]
pub trait Field: Any + Display {}

impl<T: Any + Display> Field for T {}

/// A refusal in words, with `name` applied to what it holds.
#[doc(hidden)]
pub fn explain(
    catalogue: &Catalogue,
    lang: Lang,
    key: &str,
    fields: &[(&str, &dyn Field)],
    name: &dyn Fn(&str) -> String,
) -> String {
    let in_words = |&(_, field): &(&str, &dyn Field)| {
        let any: &dyn Any = field;
        match (
            any.downcast_ref::<UnknownName>(),
            any.downcast_ref::<Seat>(),
        ) {
            (Some(unknown), _) => unknown.in_words(catalogue, lang),
            (_, Some(seat)) => seat.in_words(lang),
            _ => name(&field.to_string()),
        }
    };
    let texts: Vec<String> = fields.iter().map(in_words).collect();
    let values = fields.iter().zip(&texts);
    let values: Vec<_> = values.map(|(field, text)| (field.0, text as _)).collect();
    catalogue.say(lang, key, &values)
}
