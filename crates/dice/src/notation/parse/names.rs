//! Words: `@names`, `let` and `if`.

use super::{Parsed, Reader, functions::functions};
use crate::notation::{
    Dialect, ParseError,
    tree::{If, Let, Node},
};

const KEYWORDS: [&str; 4] = ["let", "if", "then", "else"];

impl<'a> Reader<'a> {
    /// Reads an operand that begins with a letter.
    pub(super) fn named(&mut self) -> Parsed<Node> {
        let start = self.at;
        if let Some(index) = self.local() {
            return Ok(Node::Local(index));
        }
        if self.at_die() {
            return self.dice(start, 1.into());
        }
        if let Some(function) = self.function() {
            return self.call(function);
        }
        if self.keyword("let") {
            return self.nested(Self::binding);
        }
        if self.keyword("if") {
            return self.nested(Self::choice);
        }
        Err(self.unknown_word())
    }

    /// Whether the next word begins an operand.
    pub(super) fn at_known_word(&mut self) -> bool {
        self.at_die()
            || self.ahead(|reader| reader.local().is_some())
            || self.ahead(|reader| reader.function().is_some() && reader.eat_spaced('('))
    }

    fn local(&mut self) -> Option<usize> {
        if self.locals.is_empty() {
            return None;
        }
        let word = self.word();
        let index = self.locals.iter().rev().position(|&name| name == word)?;
        self.attempt(|reader| {
            reader.at += word.len();
            // A name such as `d` does not hide the die `d(6)`.
            (!matches!(reader.peek(), '(' | '{' | '@')).then_some(index)
        })
    }

    fn keyword(&mut self, keyword: &str) -> bool {
        self.dialect == Dialect::Native
            && self.word().len() == keyword.len()
            && self.eat_all(keyword)
    }

    #[cold]
    fn unknown_word(&self) -> ParseError {
        let error = self.expected("a number or dice");
        let word = self.word().to_lowercase();
        if word.is_empty() || word.len() > 24 || KEYWORDS.contains(&&*word) {
            return error.suggest("write a roll such as `2d6+1`");
        }
        if self.dialect == Dialect::Foundry && self.rest()[self.word().len()..].starts_with('(') {
            let names: Vec<_> = functions(self.dialect).map(|(name, _)| name).collect();
            return error.suggest(format!(
                "the functions that have exact values are {}",
                names.join(", ")
            ));
        }
        let names = functions(self.dialect).map(|(name, _)| name);
        let near = |name: &&str| {
            name.len() > 2
                && strsim::osa_distance(name, &word)
                    <= name.len() / 4 + usize::from(name.len() == 3)
        };
        match names.chain(self.locals.iter().copied()).find(near) {
            Some(name) => error.suggest(format!("did you mean `{name}`?")),
            None if word == "d" => error.suggest("a die needs its sides, as in `d6`"),
            None if self.dialect == Dialect::Avrae => error,
            None => error.suggest(match self.word().rsplit_once('d') {
                Some((count, sides))
                    if self.dialect == Dialect::Native && sides.parse::<u32>().is_ok() =>
                {
                    format!("a number of dice from outside is written `(@{count})d{sides}`")
                }
                _ => format!("a value from outside is written `@{}`", self.word()),
            }),
        }
    }

    fn binding(&mut self) -> Parsed<Node> {
        let name = self.new_name()?;
        let value = self.expression()?;
        self.require(';')?;
        self.locals.push(name);
        let body = self.expression()?;
        self.locals.pop();
        let name = name.into();
        Ok(Node::Let(Box::new(Let { name, value, body })))
    }

    fn new_name(&mut self) -> Parsed<&'a str> {
        self.skip_space();
        let name = self.word();
        let mut reserved = functions(Dialect::Native)
            .map(|(name, _)| name)
            .chain(KEYWORDS);
        // A name such as `k2` may hide a die, since that can be written `d2`.
        let is_die = self.peek() != 'k'
            && self.at_die()
            && (name.eq_ignore_ascii_case("df") || name.contains(char::is_numeric));
        if !name.starts_with(char::is_alphabetic)
            || is_die
            || reserved.any(|word| word.eq_ignore_ascii_case(name))
        {
            return Err(self
                .expected("a new name")
                .suggest("write `let a = d6; a + a`"));
        }
        self.at += name.len();
        self.require('=')?;
        Ok(name)
    }

    fn require(&mut self, sign: char) -> Parsed<()> {
        self.skip_space();
        if self.eat(sign) {
            return Ok(());
        }
        Err(self
            .expected(&format!("`{sign}`"))
            .suggest("write `let a = d6; a + a`"))
    }

    fn choice(&mut self) -> Parsed<Node> {
        let test = self.expression()?;
        let then = self.branch("then")?;
        let otherwise = self.branch("else")?;
        Ok(Node::If(Box::new(If {
            test,
            then,
            otherwise,
        })))
    }

    fn branch(&mut self, keyword: &str) -> Parsed<Node> {
        self.skip_space();
        if !self.keyword(keyword) {
            let error = self.expected(&format!("`{keyword}`"));
            return Err(error.suggest("write `if d20 >= 10 then 2d6 else 0`"));
        }
        self.expression()
    }

    /// Reads `@name` or `@{name}`.
    pub(super) fn variable(&mut self) -> Parsed<Node> {
        self.advance();
        let opened = self.at;
        let name = if self.eat('{') {
            let name = self.rest().split('}').next().unwrap_or_default();
            self.at += name.len();
            self.printable(opened, name)?;
            self.close('}', opened)?;
            name
        } else {
            self.bare_name()
        };
        if name.is_empty() {
            return Err(self.expected("a name after `@`"));
        }
        Ok(match self.settings.variables.get(name) {
            Some(&value) => value.into(),
            None => Node::Variable(name.into()),
        })
    }

    /// Takes a name, which may have dots in it. In `@nd6` that is `n`, if only `n` has a value.
    fn bare_name(&mut self) -> &'a str {
        let start = self.at;
        self.at += self.word().len();
        while self.ahead(|reader| reader.eat('.') && !reader.word().is_empty()) {
            self.advance();
            self.at += self.word().len();
        }
        let (whole, known) = (&self.text[start..self.at], &self.settings.variables);
        if known.contains_key(whole) {
            return whole;
        }
        let leading = known
            .keys()
            .rev()
            .filter(|name| !name.is_empty() && whole.starts_with(&***name));
        for name in leading {
            self.at = start + name.len();
            if self.at_die()
                || self.ahead(|reader| reader.eat('f') && reader.peek().is_ascii_digit())
            {
                return &whole[..name.len()];
            }
        }
        self.at = start + whole.len();
        whole
    }
}
