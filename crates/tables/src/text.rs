//! The text of a cell: words, inline dice and links.

use std::fmt;

use dice::Expr;

/// The text of a cell, with its inline dice and links.
///
/// It reads from and prints as markup, in which whatever is rolled stands in double brackets:
///
/// | markup | meaning |
/// | --- | --- |
/// | `[[2d6]] rats` | inline dice |
/// | `a chest of [[Gems]]` | the result of a roll on the table Gems |
/// | `[[Gems; times=3; duplicates=reroll]]` | three different rows of it: see [`Link`] |
/// | `Roll twice [[then]] [[this; times=2]]` | a row that keeps its words and adds to them |
/// | `\[[1d6]]` | plain brackets |
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    parts: Vec<Part>,
}

/// A piece of a [`Text`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// Plain words.
    Words(String),
    /// Dice, which give way to their total.
    Dice(Box<Expr>),
    /// A link, which gives way to the result of a roll on its table.
    Link(Box<Link>),
    /// Ends the cell as its author wrote it. What follows is added when the row is rolled.
    Then,
}

/// A roll on a table, from inside a cell.
///
/// Its markup is `[[TABLE|LABEL; times=N; duplicates=reroll; dice=DICE; column=NAME; optional]]`,
/// of which only the table is needed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The table's id or name; `None`, written `this`, for the table that holds the link.
    pub table: Option<String>,
    /// What to show if the table is missing.
    pub label: Option<String>,
    /// How many rolls to make.
    pub times: u32,
    /// What to do when a row comes up again.
    pub duplicates: Duplicates,
    /// Dice to roll in place of the table's own.
    pub dice: Option<Expr>,
    /// The one column to take, by name or by number from 1.
    pub column: Option<String>,
    /// Whether the link may well point at something other than a table, so that a missing table is
    /// no fault.
    pub optional: bool,
    /// Whether its markup also spells dice, as `[[K9]]` does. They are rolled if there is no such table.
    pub(crate) may_be_dice: bool,
}

/// What a [`Link`] does when a row comes up again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Duplicates {
    /// Keeps it.
    #[default]
    Keep,
    /// Rolls again, and also on the row that holds the link.
    Reroll,
    /// Keeps it, and says that it is the worse for coming up again.
    MakeItWorse,
}

impl Link {
    /// One roll on the table with this id or name.
    pub fn to(table: impl Into<String>) -> Self {
        Self {
            table: Some(table.into()),
            ..Self::to_this_table()
        }
    }

    /// One more roll on the table that holds the link.
    pub(crate) fn to_this_table() -> Self {
        Self {
            table: None,
            label: None,
            times: 1,
            duplicates: Duplicates::Keep,
            dice: None,
            column: None,
            optional: false,
            may_be_dice: false,
        }
    }

    /// The label, or else the table.
    pub fn caption(&self) -> &str {
        let caption = self.label.as_deref().or(self.table.as_deref());
        caption.unwrap_or("this table")
    }

    /// The dice to roll if the table is missing.
    pub(crate) fn as_dice(&self) -> Option<Expr> {
        let name = self.table.as_deref()?;
        self.may_be_dice.then(|| crate::markup::dice(name))?
    }

    /// What to say if the table is missing.
    pub(crate) fn why_missing(&self) -> String {
        let named = self.table.as_deref().and_then(crate::markup::named_dialect);
        let missing = format!("the table {:?} is missing", self.caption());
        match named.map(|(dialect, text)| Expr::parse_in(text, dialect)) {
            Some(Err(error)) => format!("{missing}, and as dice it cannot be read: {error}"),
            _ => missing,
        }
    }
}

impl Text {
    /// Text with no dice or links, whatever brackets it has.
    pub fn plain(words: impl Into<String>) -> Self {
        Self::from_iter([Part::Words(words.into())])
    }

    /// The pieces, in order.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The links, in order.
    pub fn links(&self) -> impl Iterator<Item = &Link> {
        self.parts.iter().filter_map(|part| match part {
            Part::Link(link) => Some(&**link),
            _ => None,
        })
    }

    /// The cell for a person to read, with nothing rolled: dice in brackets, links as their labels.
    pub fn as_written(&self) -> String {
        let parts = self.parts.iter().map_while(|part| match part {
            Part::Words(words) => Some(words.clone()),
            Part::Dice(dice) => Some(format!("[[{dice}]]")),
            Part::Link(link) => Some(link.caption().into()),
            Part::Then => None,
        });
        parts.collect()
    }

    /// Adds a piece at the end.
    pub fn push(&mut self, part: Part) {
        match (self.parts.last_mut(), part) {
            (_, Part::Words(words)) if words.is_empty() => {}
            (Some(Part::Words(last)), Part::Words(words)) => last.push_str(&words),
            (None, part) => self.parts = vec![part],
            (_, part) => self.parts.push(part),
        }
    }
}

impl From<Link> for Part {
    fn from(link: Link) -> Self {
        Self::Link(Box::new(link))
    }
}

impl Extend<Part> for Text {
    fn extend<I: IntoIterator<Item = Part>>(&mut self, parts: I) {
        parts.into_iter().for_each(|part| self.push(part));
    }
}

impl FromIterator<Part> for Text {
    fn from_iter<I: IntoIterator<Item = Part>>(parts: I) -> Self {
        let mut text = Self::default();
        text.extend(parts);
        text
    }
}

/// Reads markup. Brackets that hold neither dice nor a link stay as they are.
impl From<&str> for Text {
    fn from(markup: &str) -> Self {
        crate::markup::parse(markup)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&crate::markup::print(self))
    }
}
