//! Reads any type from a tree, and says at which key it failed.
//!
//! Every type of every game is compiled once for each deserialiser that reads it. So there is only
//! this one, and it offers a type only the shapes that the type asks for.

use std::fmt;

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, Error as _, Expected, Unexpected,
    Visitor,
};
use serde_json::Value;

use super::{ReadError, node::Node};

pub(super) fn read_tree<T: DeserializeOwned>(tree: &Node) -> Result<T, ReadError> {
    T::deserialize(Reader::Value(tree)).map_err(|Misread(error)| *error)
}

/// An error on its way up the tree, which gathers its key as it goes.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Misread(Box<ReadError>);

impl Misread {
    fn under(mut self, part: &dyn fmt::Display) -> Self {
        self.0.key = match self.0.key.as_str() {
            "" => part.to_string(),
            rest => format!("{part}.{rest}"),
        };
        self
    }
}

impl de::Error for Misread {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(Box::new(ReadError::from_serde(&message.to_string())))
    }
}

#[derive(Clone, Copy)]
enum Reader<'a> {
    Value(&'a Node),
    /// A key is always text in a file, but a map may want it as a number.
    Key(&'a str),
}

/// A whole number as serde takes it.
enum Whole {
    Positive(u64),
    Negative(i64),
}

impl<'a> Reader<'a> {
    fn found(self) -> Unexpected<'a> {
        match self {
            Self::Key(text) => Unexpected::Str(text),
            Self::Value(Node::Single(Value::String(text))) => Unexpected::Str(text),
            Self::Value(Node::Single(Value::Bool(flag))) => Unexpected::Bool(*flag),
            Self::Value(Node::Single(Value::Number(number))) => {
                let whole = number.as_u64().map(Unexpected::Unsigned);
                let whole = whole.or(number.as_i64().map(Unexpected::Signed));
                whole.unwrap_or(Unexpected::Float(number.as_f64().unwrap_or(f64::NAN)))
            }
            Self::Value(Node::Single(_)) => Unexpected::Other("null"),
            Self::Value(Node::List(_)) => Unexpected::Seq,
            Self::Value(Node::Table(_)) => Unexpected::Map,
        }
    }

    fn is_not(self, expected: &dyn Expected) -> Misread {
        Misread::invalid_type(self.found(), expected)
    }

    fn text(self, expected: &dyn Expected) -> Result<&'a str, Misread> {
        match self.found() {
            Unexpected::Str(text) => Ok(text),
            _ => Err(self.is_not(expected)),
        }
    }

    fn whole(self, expected: &dyn Expected) -> Result<Whole, Misread> {
        let whole = match (self, self.found()) {
            (_, Unexpected::Unsigned(number)) => Some(Whole::Positive(number)),
            (_, Unexpected::Signed(number)) => Some(Whole::Negative(number)),
            (Self::Key(text), _) => {
                let positive = text.parse().map(Whole::Positive);
                positive.or(text.parse().map(Whole::Negative)).ok()
            }
            _ => None,
        };
        whole.ok_or_else(|| self.is_not(expected))
    }

    /// The items of a list. A table is a list of one: its author wrote `[key]` for `[[key]]`.
    fn items(self, expected: &dyn Expected) -> Result<Items<'a>, Misread> {
        let (list, is_lone_table) = match self {
            Self::Value(Node::List(list)) => (list.as_slice(), false),
            Self::Value(node @ Node::Table(table)) if !table.is_empty() => {
                (std::slice::from_ref(node), true)
            }
            _ => return Err(self.is_not(expected)),
        };
        Ok(Items {
            list,
            taken: 0,
            is_lone_table,
        })
    }

    /// The keys of a table, which may be alone in a list: its author wrote `[[key]]` for `[key]`.
    fn entries(self, expected: &dyn Expected) -> Result<Entries<'a>, Misread> {
        match self {
            Self::Value(Node::Table(table)) => Ok(Entries {
                rest: table.iter(),
                current: None,
            }),
            Self::Value(Node::List(list)) => match list.as_slice() {
                [table @ Node::Table(_)] => Self::Value(table).entries(expected),
                [Node::Table(_), ..] => Err(Misread::custom(format!(
                    "found a list of {} tables, but there can be only one, under single brackets",
                    list.len()
                ))),
                _ => Err(self.is_not(expected)),
            },
            _ => Err(self.is_not(expected)),
        }
    }
}

/// Makes several of a deserialiser's methods the same as one.
macro_rules! same_as {
    ($target:ident: $($method:ident $(($($ignored:ty),*))?),*) => {$(
        fn $method<V: Visitor<'de>>(
            self,
            $($(_: $ignored,)*)?
            visitor: V,
        ) -> Result<V::Value, Misread> {
            self.$target(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'de> {
    type Error = Misread;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        match self.found() {
            Unexpected::Str(text) => visitor.visit_str(text),
            Unexpected::Bool(flag) => visitor.visit_bool(flag),
            Unexpected::Unsigned(number) => visitor.visit_u64(number),
            Unexpected::Signed(number) => visitor.visit_i64(number),
            Unexpected::Float(number) => visitor.visit_f64(number),
            Unexpected::Seq => self.deserialize_seq(visitor),
            Unexpected::Map => self.deserialize_map(visitor),
            _ => visitor.visit_unit(),
        }
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        match self.whole(&visitor)? {
            Whole::Positive(number) => visitor.visit_u64(number),
            Whole::Negative(number) => visitor.visit_i64(number),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        let text = self.text(&visitor)?;
        visitor.visit_str(text)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        let mut items = self.items(&visitor)?;
        let value = visitor.visit_seq(&mut items)?;
        items.end().map(|()| value)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        let entries = self.entries(&visitor)?;
        visitor.visit_map(entries)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        match self {
            Self::Value(Node::Single(Value::Null)) => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Misread> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misread> {
        visitor.visit_enum(Variant::of(self)?)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        visitor.visit_unit()
    }

    same_as!(deserialize_i64: deserialize_i8, deserialize_i16, deserialize_i32, deserialize_i128,
        deserialize_u8, deserialize_u16, deserialize_u32, deserialize_u64, deserialize_u128);
    same_as!(deserialize_str: deserialize_char, deserialize_string, deserialize_identifier);
    same_as!(deserialize_seq: deserialize_tuple(usize), deserialize_tuple_struct(&'static str, usize));
    same_as!(deserialize_map: deserialize_struct(&'static str, &'static [&'static str]));
    same_as!(deserialize_any: deserialize_bool, deserialize_f32, deserialize_f64, deserialize_bytes,
        deserialize_byte_buf, deserialize_unit, deserialize_unit_struct(&'static str));
}

struct Items<'a> {
    list: &'a [Node],
    taken: usize,
    is_lone_table: bool,
}

impl Items<'_> {
    fn blame(&self, mut error: Misread) -> Misread {
        if !self.is_lone_table {
            return error.under(&(self.taken - 1));
        }
        // `[creatures.guard]` names an item as if the list were a table of them.
        let is_named_item = matches!(&self.list[0], Node::Table(table)
            if matches!(table.get(&error.0.key), Some(Node::Table(_))));
        if error.0.key.is_empty() || is_named_item && error.0.message.starts_with("unknown key") {
            error.0.message += "; this is a list, so put each item under double brackets";
        }
        error
    }

    /// Refuses a list that is longer than its type.
    fn end(&self) -> Result<(), Misread> {
        if self.taken == self.list.len() {
            return Ok(());
        }
        let (found, wanted) = (self.list.len(), self.taken);
        let message = format!("found a list of {found}, expected a list of {wanted}");
        Err(Misread::custom(message))
    }
}

impl<'de> de::SeqAccess<'de> for Items<'de> {
    type Error = Misread;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Misread> {
        let Some(item) = self.list.get(self.taken) else {
            return Ok(None);
        };
        self.taken += 1;
        match seed.deserialize(Reader::Value(item)) {
            Ok(value) => Ok(Some(value)),
            Err(error) => Err(self.blame(error)),
        }
    }
}

struct Entries<'a> {
    rest: indexmap::map::Iter<'a, String, Node>,
    current: Option<(&'a String, &'a Node)>,
}

/// Reads a part of the entry that has this key.
fn read_at<'de, S: DeserializeSeed<'de>>(
    key: &str,
    seed: S,
    part: Reader<'de>,
) -> Result<S::Value, Misread> {
    match seed.deserialize(part) {
        Ok(value) => Ok(value),
        Err(error) => Err(error.under(&key)),
    }
}

impl<'de> de::MapAccess<'de> for Entries<'de> {
    type Error = Misread;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Misread> {
        self.current = self.rest.next();
        match self.current {
            Some((key, _)) => Ok(Some(read_at(key, seed, Reader::Key(key))?)),
            None => Ok(None),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Misread> {
        let (key, node) = self.current.expect("serde reads a key before its value");
        read_at(key, seed, Reader::Value(node))
    }
}

/// A value of an enum: its name alone, or a table whose one key is the name.
struct Variant<'a> {
    name: &'a str,
    fields: Option<&'a Node>,
}

impl<'a> Variant<'a> {
    fn of(reader: Reader<'a>) -> Result<Self, Misread> {
        let (name, fields) = match reader {
            Reader::Value(Node::Table(table)) => match table.first() {
                Some((name, fields)) if table.len() == 1 => (name.as_str(), Some(fields)),
                _ => return Err(reader.is_not(&"a table of one key")),
            },
            _ => (reader.text(&"a name in quotes")?, None),
        };
        Ok(Self { name, fields })
    }

    fn fields(&self) -> Result<Reader<'a>, Misread> {
        let missing = || Misread::custom(format!("write {{ {} = … }}, with a value", self.name));
        self.fields.map(Reader::Value).ok_or_else(missing)
    }
}

impl<'de> de::EnumAccess<'de> for Variant<'de> {
    type Error = Misread;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Misread> {
        Ok((seed.deserialize(Reader::Key(self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'de> {
    type Error = Misread;

    fn unit_variant(self) -> Result<(), Misread> {
        match self.fields {
            None | Some(Node::Single(Value::Null)) => Ok(()),
            Some(node) => Err(Reader::Value(node).is_not(&"no value").under(&self.name)),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Misread> {
        read_at(self.name, seed, self.fields()?)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Misread> {
        let value = self.fields()?.deserialize_seq(visitor);
        value.map_err(|error| error.under(&self.name))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misread> {
        let value = self.fields()?.deserialize_map(visitor);
        value.map_err(|error| error.under(&self.name))
    }
}
