use std::{fmt, marker::PhantomData};

use serde::{Deserialize, Deserializer, de};

/// Reads a value that a file gives either as a bare name or as a table `T` of its keys.
///
/// Unlike an untagged enum, it keeps the error of a table with a wrong key.
pub fn name_or_table<'de, D: Deserializer<'de>, T: Deserialize<'de>, V>(
    deserializer: D,
    expecting: &'static str,
    from_name: fn(String) -> V,
    from_table: fn(T) -> V,
) -> Result<V, D::Error> {
    Ok(
        match deserializer.deserialize_any(Visitor(expecting, PhantomData))? {
            Written::Name(name) => from_name(name),
            Written::Table(table) => from_table(table),
        },
    )
}

enum Written<T> {
    Name(String),
    Table(T),
}

struct Visitor<T>(&'static str, PhantomData<T>);

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Visitor<T> {
    type Value = Written<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Written<T>, E> {
        Ok(Written::Name(name.into()))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, table: A) -> Result<Written<T>, A::Error> {
        T::deserialize(de::value::MapAccessDeserializer::new(table)).map(Written::Table)
    }
}
