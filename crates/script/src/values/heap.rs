//! Where lists and words are kept.

use std::{cmp::Ordering, ops::Range, sync::Arc};

use rustc_hash::FxHashMap;

use super::{
    Val,
    val::{LIST, LONGEST, TABLE, WIDE},
};
use crate::{
    Limits, Value,
    error::{Problem, Result},
};

/// The longest word, in bytes.
const LONGEST_WORD: usize = 10_000;

/// How many times the limit on a list all values together may be.
const SLACK: usize = 16;

/// Lists and words. It only grows, until it is cleared of all but the file's constants.
#[derive(Clone, Debug)]
pub(crate) struct Heap {
    pub(super) items: Vec<Val>,
    /// Each is here once, so words are equal if their handles are.
    words: Vec<Arc<str>>,
    ids: FxHashMap<Arc<str>, usize>,
    fixed_items: usize,
    pub(super) fixed_words: usize,
    /// The room that the other words take, in items.
    word_room: usize,
    most_items: usize,
    /// The chance at which an open-ended die is cut off.
    pub(super) tail: f64,
}

impl Heap {
    pub fn new(limits: Limits) -> Self {
        let mut heap = Self {
            items: Vec::new(),
            words: Vec::new(),
            ids: FxHashMap::default(),
            fixed_items: 0,
            fixed_words: 0,
            word_room: 0,
            most_items: limits.items.min(LONGEST) as usize,
            tail: 1.0 / 10_f64.powi(limits.digits.max(1).into()),
        };
        heap.intern("");
        heap.intern("(another word)");
        heap
    }

    /// Makes constants of all that it holds.
    pub fn fix(&mut self) {
        (self.fixed_items, self.fixed_words) = (self.items.len(), self.words.len());
        self.word_room = 0;
    }

    pub fn clear(&mut self) {
        self.items.truncate(self.fixed_items);
        for word in self.words.drain(self.fixed_words..) {
            self.ids.remove(&word);
        }
        self.word_room = 0;
    }

    /// The room that all but the constants take, in items.
    #[inline]
    pub fn used(&self) -> usize {
        self.items.len() - self.fixed_items + self.word_room
    }

    /// The most that all values may come to, by their [`size`](Self::size).
    pub fn capacity(&self) -> usize {
        self.most_items * SLACK
    }

    #[inline]
    pub fn number(&mut self, number: i64) -> Val {
        Val::of_small(number).unwrap_or_else(|| {
            self.items.push(Val(number));
            Val::of_items(WIDE, self.items.len() - 1, 1, 0)
        })
    }

    #[inline]
    pub fn as_number(&self, value: Val) -> Option<i64> {
        let wide = || (value.kind() == WIDE).then(|| self.items[value.start()].0);
        value.small().or_else(wide)
    }

    pub fn expect_number(&self, value: Val, what: &str) -> Result<i64> {
        let wrong = || Problem::new(format!("{what} must be a number, not {}", self.name(value)));
        self.as_number(value).ok_or_else(wrong)
    }

    pub fn word(&mut self, text: &str) -> Result<Val> {
        if text.len() > LONGEST_WORD {
            return Err(Problem::new(format!("a word is over {LONGEST_WORD} bytes")));
        }
        Ok(self.intern(text))
    }

    pub(super) fn intern(&mut self, text: &str) -> Val {
        let id = self.ids.get(text).copied().unwrap_or_else(|| {
            let text: Arc<str> = text.into();
            self.word_room += 8 + text.len() / 8;
            self.ids.insert(text.clone(), self.words.len());
            self.words.push(text);
            self.words.len() - 1
        });
        Val::of_word(id)
    }

    pub fn as_word(&self, value: Val) -> Option<&str> {
        Some(&self.words[value.word_id()?])
    }

    #[inline]
    pub(super) fn range(value: Val) -> Range<usize> {
        value.start()..value.start() + value.len()
    }

    /// The items of a list, or the keys and values of a table in turn.
    #[inline]
    pub fn items(&self, list: Val) -> &[Val] {
        &self.items[Self::range(list)]
    }

    pub fn list(&mut self, items: &[Val]) -> Result<Val> {
        self.items.extend_from_slice(items);
        self.seal(self.items.len() - items.len())
    }

    /// The list of the items from `start` on.
    pub(super) fn seal(&self, start: usize) -> Result<Val> {
        let list = self.handle(LIST, start);
        self.admit(self.items.len() - start, list.bulk())
            .map(|()| list)
    }

    #[inline]
    pub(super) fn handle(&self, kind: i64, start: usize) -> Val {
        let items = &self.items[start..];
        let bulk = items
            .iter()
            .fold(0, |most, &item| most.max(self.bulk_of(item)));
        Val::of_items(kind, start, items.len(), bulk)
    }

    /// Checks the size of a list. Each level of nesting adds to its bulk, so this limits depth too.
    #[inline]
    pub(super) fn admit(&self, len: usize, bulk: u32) -> Result<()> {
        if len > self.most_items || (len as u64) << bulk > self.capacity() as u64 {
            return Err(self.too_large());
        }
        Ok(())
    }

    #[cold]
    pub fn too_large(&self) -> Problem {
        let most = self.most_items;
        Problem::new(format!(
            "lists come to over {most} items, or are nested too deeply"
        ))
        .help("keep a count in place of a list")
    }

    /// At least the number of values within this one, at any depth.
    #[inline]
    pub fn size(&self, value: Val) -> usize {
        match value.word_id() {
            Some(id) => self.words[id].len() / 16,
            None if value.is_list() || value.is_table() => value.len() << value.bulk(),
            None => 0,
        }
    }

    #[inline]
    pub(super) fn bulk_of(&self, item: Val) -> u32 {
        usize::BITS - self.size(item).leading_zeros()
    }

    #[inline]
    pub fn equal(&self, a: Val, b: Val) -> bool {
        match (a.small(), b.small()) {
            (Some(a), Some(b)) => a == b,
            _ if a.is_word() || b.is_word() => a == b,
            _ => self.order(a, b).is_eq(),
        }
    }

    /// An order on all values: numbers, then words, then lists, then tables.
    #[inline]
    pub fn order(&self, a: Val, b: Val) -> Ordering {
        match (a.small(), b.small()) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ if a == b => Ordering::Equal,
            _ => self.order_slowly(a, b),
        }
    }

    fn order_slowly(&self, a: Val, b: Val) -> Ordering {
        let by_items = |a: &[Val], b: &[Val]| {
            let mut pairs = a.iter().zip(b).map(|(&a, &b)| self.order(a, b));
            pairs
                .find(|order| order.is_ne())
                .unwrap_or(a.len().cmp(&b.len()))
        };
        if a.is_list() && b.is_list() {
            by_items(self.items(a), self.items(b))
        } else if a.is_table() && b.is_table() {
            let sorted = |table| {
                let mut entries: Vec<&[Val]> = self.items(table).chunks(2).collect();
                entries.sort_by(|a, b| self.order(a[0], b[0]));
                entries.concat()
            };
            by_items(&sorted(a), &sorted(b))
        } else {
            let rank = |v: Val| {
                (
                    v.is_table(),
                    v.is_list(),
                    self.as_word(v),
                    self.as_number(v),
                )
            };
            rank(a).cmp(&rank(b))
        }
    }

    /// Python's order, in which only values of one sort compare.
    pub fn compare(&self, a: Val, b: Val) -> Result<Ordering> {
        if a.is_list() && b.is_list() {
            let mut pairs = self.items(a).iter().zip(self.items(b));
            return match pairs.find(|&(&a, &b)| !self.equal(a, b)) {
                Some((&a, &b)) => self.compare(a, b),
                None => Ok(a.len().cmp(&b.len())),
            };
        } else if (a.is_number() && b.is_number()) || (a.is_word() && b.is_word()) {
            return Ok(self.order(a, b));
        }
        if (a.is_list() && b.is_number()) || (a.is_number() && b.is_list()) {
            return Err(Problem::new("a list and a number cannot be put in order")
                .help("to count dice, write `sum(die >= 5 for die in dice)`"));
        }
        let (a, b) = (self.name(a), self.name(b));
        Err(Problem::new(format!("{a} and {b} cannot be put in order"))
            .help("numbers compare with numbers, words with words, and lists with lists"))
    }

    /// The value in a message: `the word 'hit'`.
    pub fn name(&self, value: Val) -> String {
        const SHOWN: usize = 60;
        let spelled = (self.size(value) <= SHOWN).then(|| self.export(value).spelled());
        match (value.sort().strip_prefix("a "), spelled) {
            (Some(sort), Some(spelled)) => format!("the {sort} {}", spelled),
            _ => value.sort().into(),
        }
    }

    pub fn export(&self, value: Val) -> Value {
        if value.is_list() {
            Value::List(self.items(value).iter().map(|&v| self.export(v)).collect())
        } else if value.is_table() {
            let entry = |entry: &[Val]| (self.export(entry[0]), self.export(entry[1]));
            let table = self.items(value).chunks(2).map(entry).collect();
            Value::Table { table }
        } else if value.is_truth() {
            Value::Truth(value.is_true())
        } else if let Some(number) = self.as_number(value) {
            Value::Number(number)
        } else {
            Value::Word(self.as_word(value).unwrap_or_default().into())
        }
    }

    pub fn import(&mut self, value: &Value) -> Result<Val> {
        let mut all = |items: &mut dyn Iterator<Item = &Value>| {
            let items: Result<Vec<Val>> = items.map(|item| self.import(item)).collect();
            self.list(&items?)
        };
        match value {
            Value::List(items) => all(&mut items.iter()),
            Value::Table { table } => {
                let parts = all(&mut table.iter().flat_map(|(key, value)| [key, value]))?;
                self.table(parts)
            }
            Value::Number(number) => Ok(self.number(*number)),
            Value::Truth(truth) => Ok(Val::of_truth(*truth)),
            Value::Word(word) => self.word(word),
        }
    }

    /// The table of the keys and values that alternate in a list. A later key overrides an earlier.
    pub(super) fn table(&mut self, parts: Val) -> Result<Val> {
        let mut entries: Vec<[Val; 2]> = Vec::new();
        let mut places = std::collections::BTreeMap::new();
        for entry in self.items(parts).chunks(2) {
            let key = self.export(entry[0]).numeric();
            let place = *places.entry(key).or_insert(entries.len());
            match entries.get_mut(place) {
                Some([_, value]) => *value = entry[1],
                None => entries.push([entry[0], entry[1]]),
            }
        }
        let list = self.list(entries.as_flattened())?;
        Ok(Val::of_items(TABLE, list.start(), list.len(), list.bulk()))
    }
}
