//! The place in the text, and its smallest pieces.

use std::ops::Range;

use super::Parsed;
use crate::notation::{
    Dialect, ParseError, Parser, Ratio,
    tree::{Comparison, Node},
};

/// What [`Reader::peek`] gives at the end of the text.
pub(super) const END: char = '\0';

pub(in crate::notation) struct Reader<'a> {
    pub(super) text: &'a str,
    /// The end of the last thing read. Spaces are skipped only on the way to the next.
    pub(super) at: usize,
    pub(super) dialect: Dialect,
    pub(super) settings: &'a Parser,
    /// The names of the enclosing `let`s, outermost first.
    pub(super) locals: Vec<&'a str>,
    /// Whether other words may follow the expression.
    pub(super) has_rest: bool,
    /// Whether a comma here parts the items of a list, rather than a number's thousands.
    pub(super) in_list: bool,
    /// The dice that the text is seen to roll.
    pub(super) dice: u64,
    /// The last native count that could also be read as a comparison of totals.
    pub(super) open_count: Option<OpenCount>,
    /// Whether arithmetic has followed such a count, with no bracket between them.
    pub(super) has_open_target: bool,
    /// How deeply the place is nested.
    pub(super) depth: usize,
}

/// Where a pool with one attached condition lies in the text.
#[derive(Clone)]
pub(super) struct OpenCount {
    pub pool: Range<usize>,
    pub comparison: Range<usize>,
}

/// A character as the grammar sees it: in lower case, with typographic signs made plain.
#[inline]
fn plain(typed: char) -> char {
    match typed {
        _ if typed.is_ascii() => typed.to_ascii_lowercase(),
        '−' | '–' => '-',
        '×' => '*',
        '÷' => '/',
        'К' | 'д' | 'Д' => 'к',
        _ => typed,
    }
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, dialect: Dialect, settings: &'a Parser) -> Self {
        Self {
            text,
            at: 0,
            dialect,
            settings,
            locals: Vec::new(),
            has_rest: false,
            in_list: false,
            dice: 0,
            open_count: None,
            has_open_target: false,
            depth: 0,
        }
    }

    /// Whether the spellings and the refusals that [version 1](Parser::version_1) lacks apply.
    #[inline]
    pub(super) fn is_current(&self) -> bool {
        !self.settings.is_version_1
    }

    #[inline]
    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    #[inline]
    pub(super) fn peek(&self) -> char {
        match self.text.as_bytes().get(self.at) {
            None => END,
            Some(byte) if byte.is_ascii() => byte.to_ascii_lowercase().into(),
            Some(_) => self.rest().chars().next().map_or(END, plain),
        }
    }

    #[inline]
    pub(super) fn advance(&mut self) {
        match self.text.as_bytes().get(self.at) {
            Some(byte) if byte.is_ascii() => self.at += 1,
            _ => self.at += self.rest().chars().next().map_or(0, char::len_utf8),
        }
    }

    #[inline]
    pub(super) fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == wanted;
        if found {
            self.advance();
        }
        found
    }

    /// Takes these ASCII characters, in either case.
    #[inline]
    pub(super) fn eat_all(&mut self, wanted: &str) -> bool {
        let next = self.text.as_bytes().get(self.at..self.at + wanted.len());
        let found = next.is_some_and(|next| next.eq_ignore_ascii_case(wanted.as_bytes()));
        if found {
            self.at += wanted.len();
        }
        found
    }

    /// Takes the first of these spellings that comes next, and gives its meaning.
    pub(super) fn eat_any<T, const N: usize>(&mut self, meanings: [(&str, T); N]) -> Option<T> {
        let mut meanings = meanings.into_iter();
        let (_, meaning) = meanings.find(|(spelling, _)| self.eat_all(spelling))?;
        Some(meaning)
    }

    #[inline]
    pub(super) fn skip_space(&mut self) {
        while self.peek().is_whitespace() {
            self.advance();
        }
    }

    /// Takes spaces and then `wanted`, or else nothing.
    #[inline]
    pub(super) fn eat_spaced(&mut self, wanted: char) -> bool {
        self.eat_if(|reader| {
            reader.skip_space();
            reader.eat(wanted)
        })
    }

    /// Runs `read`, and goes back unless it says that it found what it wanted.
    #[inline]
    pub(super) fn eat_if(&mut self, read: impl FnOnce(&mut Self) -> bool) -> bool {
        self.attempt(|reader| read(reader).then_some(())).is_some()
    }

    /// Runs `read`, and goes back if it finds nothing.
    #[inline]
    pub(super) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let found = read(self);
        if found.is_none() {
            self.at = start;
        }
        found
    }

    /// Runs `read`, and goes back.
    #[inline]
    pub(super) fn ahead<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.at;
        let found = read(self);
        self.at = start;
        found
    }

    /// Runs `read` one level deeper.
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth >= self.settings.max_nesting {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let found = read(self);
        self.depth -= 1;
        found
    }

    /// Reads an expression inside brackets, which may be those of a list.
    pub(super) fn inner(&mut self, in_list: bool) -> Parsed<Node> {
        let outer = std::mem::replace(&mut self.in_list, in_list);
        let node = self.nested(Self::expression);
        self.in_list = outer;
        node
    }

    pub(super) fn too_deep(&self) -> ParseError {
        let limit = self.settings.max_nesting;
        self.error_here(format!("the nesting is over the limit of {limit} levels"))
    }

    /// The letters, digits and underscores that come next, which are not taken.
    pub(super) fn word(&self) -> &'a str {
        let rest = self.rest();
        let end = rest.find(|c: char| !c.is_alphanumeric() && c != '_');
        &rest[..end.unwrap_or(rest.len())]
    }

    /// Takes the digits that come next, if there are any.
    #[inline]
    pub(super) fn integer(&mut self) -> Parsed<Option<i64>> {
        let start = self.at;
        let mut value = Some(0_i64);
        while let Some(digit @ b'0'..=b'9') = self.text.as_bytes().get(self.at) {
            value =
                value.and_then(|value| value.checked_mul(10)?.checked_add((digit - b'0').into()));
            self.at += 1;
        }
        match value {
            Some(value) => Ok((self.at > start).then_some(value)),
            None => Err(self.too_large(start)),
        }
    }

    /// Takes an integer or a decimal, if one comes next.
    #[inline]
    pub(super) fn number(&mut self) -> Parsed<Option<Ratio>> {
        let start = self.at;
        let mut whole = self.integer()?;
        if self.peek() == ','
            && self.dialect == Dialect::Native
            && !self.in_list
            && self.is_current()
        {
            whole = self.thousands(start, whole)?;
        }
        match self.text.as_bytes().get(self.at..self.at + 2) {
            Some([b'.', b'0'..=b'9']) => self.decimal(start, whole.unwrap_or(0)).map(Some),
            _ => Ok(whole.map(Ratio::from)),
        }
    }

    /// Takes the groups of three digits that follow the `first` digits of `12,000`.
    fn thousands(&mut self, start: usize, first: Option<i64>) -> Parsed<Option<i64>> {
        let Some(mut value @ 1..1000) = first else {
            return Ok(first);
        };
        while let Some(group) = self.attempt(Self::digit_group) {
            value = i64::try_from(i128::from(value) * 1000 + i128::from(group))
                .map_err(|_| self.too_large(start))?;
        }
        Ok(Some(value))
    }

    fn digit_group(&mut self) -> Option<i64> {
        let end = self.at + ",000".len();
        if !self.eat(',') {
            return None;
        }
        let group = self.integer().ok()??;
        (self.at == end).then_some(group)
    }

    fn too_large(&self, start: usize) -> ParseError {
        self.error_from(start, "this number does not fit in 64 bits")
    }

    fn decimal(&mut self, start: usize, whole: i64) -> Parsed<Ratio> {
        self.advance();
        let point = self.at;
        let part = self.integer()?.unwrap_or(0);
        let too_long = || self.error_from(start, "this number has too many digits");
        let places = self.at - point;
        if places > 18 {
            return Err(too_long());
        }
        let scale = 10_i128.pow(places as u32);
        Ratio::new(i128::from(whole) * scale + i128::from(part), scale).map_err(|_| too_long())
    }

    /// Takes a sign of comparison, as it is meant outside Roll20.
    #[inline]
    pub(super) fn comparison(&mut self) -> Option<Comparison> {
        let first = self.peek();
        if !matches!(first, '<' | '>' | '=' | '≤' | '≥' | '≠') {
            return None;
        }
        self.advance();
        Some(match first {
            '<' if self.eat('=') => Comparison::AtMost,
            '<' if self.dialect == Dialect::Native && self.eat('>') => Comparison::Unequal,
            '<' => Comparison::Less,
            '>' if self.eat('=') => Comparison::AtLeast,
            '>' => Comparison::Greater,
            '≤' => Comparison::AtMost,
            '≥' => Comparison::AtLeast,
            '≠' => Comparison::Unequal,
            _ => {
                self.eat('=');
                Comparison::Equal
            }
        })
    }

    /// Takes the bracket that closes the one at `opened`.
    pub(super) fn close(&mut self, bracket: char, opened: usize) -> Parsed<()> {
        if self.eat_spaced(bracket) {
            return Ok(());
        }
        self.skip_space();
        Err(match self.rest() {
            "" => self
                .error(opened..opened + 1, "this bracket is never closed")
                .suggest(format!("add `{bracket}`")),
            _ => self.stray(),
        })
    }

    #[cold]
    pub(super) fn error(&self, span: Range<usize>, message: impl ToString) -> ParseError {
        ParseError::new(self.text, span, message.to_string())
    }

    /// An error about what has been read since `start`.
    #[cold]
    pub(super) fn error_from(&self, start: usize, message: impl ToString) -> ParseError {
        self.error(start..self.at, message)
    }

    /// An error about what comes next.
    #[cold]
    pub(super) fn error_here(&self, message: impl ToString) -> ParseError {
        self.error(self.at..self.at + self.next_piece().len(), message)
    }

    #[cold]
    pub(super) fn expected(&self, what: &str) -> ParseError {
        self.error_here(match self.next_piece() {
            "" => format!("expected {what}, but the text ends"),
            _ => format!("expected {what}, not {}", self.quoted_piece()),
        })
    }

    pub(super) fn quoted_piece(&self) -> String {
        format!("`{}`", self.next_piece().escape_debug())
    }

    /// The next word, cut short if it is long, or else the next character.
    fn next_piece(&self) -> &'a str {
        let length = self.word().chars().count().clamp(1, 24);
        let end = self.rest().char_indices().nth(length);
        &self.rest()[..end.map_or(self.rest().len(), |(end, _)| end)]
    }
}
