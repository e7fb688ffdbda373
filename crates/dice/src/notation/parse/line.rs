//! What surrounds an expression: a chat command and repeats before it, and a comment or other words after it.

use super::{Parsed, Reader, reader::END};
use crate::{
    Fault,
    notation::{
        Dialect, ParseError,
        tree::{Node, Tree},
    },
};

/// The chat commands that roll the formula after them.
fn commands(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::Native => "/r /roll",
        Dialect::Roll20 => "/r /roll /gr /gmroll /sr /ssr",
        Dialect::Foundry => {
            "/r /roll /pr /publicroll /gmr /gmroll /br /broll /blindroll /sr /selfroll"
        }
        Dialect::Avrae => "/r /roll !r !roll",
    }
}

fn height(node: &Node) -> usize {
    let mut below = 0;
    node.each_child(&mut |child| below = below.max(height(child)));
    below + 1
}

impl Reader<'_> {
    pub fn tree(&mut self) -> Parsed<Tree> {
        let root = self.expression()?;
        // Operators of several precedences make the tree deeper than its brackets are.
        let deepest = self
            .settings
            .max_nesting
            .saturating_add(2)
            .saturating_mul(2);
        if self.at > deepest && height(&root) > deepest {
            self.at = 0;
            return Err(self.too_deep());
        }
        Ok(Tree {
            comment: self.comment(&root)?,
            root,
            dialect: self.dialect,
            has_open_target: self.has_open_target,
        })
    }

    /// Reads `6x 4d6kh3`, or an expression alone as one repeat.
    pub fn repeated(&mut self) -> Parsed<(u64, Tree)> {
        let start = self.skip_command();
        let times = self.repeats();
        let head = start..self.at;
        let tree = self.tree()?;
        let limit = self.settings.max_dice;
        match times {
            None => Ok((1, tree)),
            Some(0) => Err(self.error(head, "a roll must be made at least once")),
            Some(times) if times.saturating_mul(self.dice.max(1)) > limit => {
                Err(self.error(head, Fault::TooManyDice(limit)))
            }
            Some(times) => Ok((times, tree)),
        }
    }

    pub fn refuse_repeats(&mut self) -> Parsed<()> {
        let start = self.skip_command();
        match self.repeats() {
            Some(_) => Err(self
                .error_from(
                    start,
                    "repeats give several results, and one is wanted here",
                )
                .suggest("leave them out, or multiply with `*`")),
            None => Ok(()),
        }
    }

    /// Takes a pasted `/roll`, and the brackets of Foundry's `[[/roll 2d6]]`. Gives the place after.
    fn skip_command(&mut self) -> usize {
        self.skip_space();
        if self.dialect == Dialect::Foundry
            && !self.has_rest
            && let Some(inside) = self.text.trim_end().strip_suffix("]]")
            && self.eat_all("[[")
        {
            self.text = inside;
            self.skip_space();
        }
        if matches!(self.peek(), '/' | '!')
            && (self.is_current() || self.dialect != Dialect::Native)
        {
            let word = self.rest().split_whitespace().next().unwrap_or_default();
            if commands(self.dialect)
                .split(' ')
                .any(|command| command.eq_ignore_ascii_case(word))
            {
                self.at += word.len();
                self.skip_space();
            }
        }
        self.at
    }

    /// Takes the `6x` or the `6#` before an expression.
    fn repeats(&mut self) -> Option<u64> {
        self.attempt(|reader| {
            let times = reader.integer().ok()??;
            let takes_hash = reader.dialect == Dialect::Native && reader.is_current();
            let found =
                reader.eat_spaced('x') || takes_hash && reader.eat_spaced('#') && reader.at_roll();
            found.then_some(times.unsigned_abs())
        })
    }

    /// Whether the text goes on with an expression that has dice in it, or with a broken one.
    fn at_roll(&self) -> bool {
        let mut probe = Reader::new(self.rest(), self.dialect, self.settings);
        if let Ok(node) = probe.expression() {
            return node.rolls();
        }
        probe.text[..probe.at].char_indices().any(|(place, _)| {
            probe.at = place;
            probe.at_die()
        })
    }

    /// Reads the comment after the expression `root`, if it has one.
    fn comment(&mut self, root: &Node) -> Parsed<Option<Box<str>>> {
        let marked = self.eat_spaced('#');
        if !marked && !self.eat_space_before_words() {
            return Ok(None);
        }
        if matches!(root, Node::Number(_)) && self.is_current() && self.at_roll() {
            let error = self.error_from(0, "the dice after this number would be only a comment");
            return Err(error.suggest("to roll them several times, write `3x 1d20`"));
        }
        let start = self.at;
        let line = self.rest().lines().next().unwrap_or_default();
        self.at += line.len();
        let is_advantage = |word| matches!(word, "adv" | "dis");
        if self.dialect == Dialect::Avrae && !marked && line.split_whitespace().any(is_advantage) {
            let error = self.error_from(
                start,
                "Avrae's bot would change the roll for `adv` or `dis`",
            );
            return Err(error.suggest("write `2d20kh1` or `2d20kl1`"));
        }
        let comment = self.printable(start, line.replace('\t', " ").trim())?;
        Ok((!comment.is_empty()).then_some(comment))
    }

    /// Takes the space before words that are a comment with no `#`, as in Roll20 and Avrae.
    fn eat_space_before_words(&mut self) -> bool {
        if self.has_rest
            || !self.is_current()
            || !matches!(self.dialect, Dialect::Roll20 | Dialect::Avrae)
        {
            return false;
        }
        self.eat_if(|reader| {
            let spaced = reader.peek().is_whitespace();
            reader.skip_space();
            spaced && reader.at_words()
        })
    }

    /// Whether the text goes on with words, rather than with more notation.
    fn at_words(&self) -> bool {
        let first = self.rest().chars().find(|c| c.is_alphanumeric());
        match self.peek() {
            // Roll20's way to end a formula before any text.
            '\\' => true,
            sign if "^<>=≤≥≠!?@{}[])".contains(sign) => false,
            _ => first.is_some_and(char::is_alphabetic) && !self.at_loose_notation(),
        }
    }

    /// Checks a user's words, which will be shown in terminals.
    pub(super) fn printable(&self, start: usize, words: &str) -> Parsed<Box<str>> {
        if words.contains(char::is_control) {
            return Err(self.error_from(start, "a label or comment cannot hold control characters"));
        }
        Ok(words.into())
    }

    pub fn expect_end(&mut self) -> Parsed<()> {
        self.skip_space();
        if self.at == self.text.len() {
            Ok(())
        } else {
            Err(self.stray())
        }
    }

    pub fn allow_rest(&mut self) {
        self.has_rest = true;
    }

    /// Finds where the words after the expression begin, unless they look like part of it.
    pub fn start_of_rest(&mut self) -> Parsed<usize> {
        let next = self.peek();
        let apart = next.is_whitespace() || matches!(next, END | ',' | ';' | ':' | '.' | '?');
        self.skip_space();
        if apart && !self.at_loose_notation() {
            Ok(self.at)
        } else {
            Err(self.stray())
        }
    }

    /// Whether the next word is notation that a space has cut off, as in `4d6 kh3`.
    fn at_loose_notation(&self) -> bool {
        const NOTATION: [&str; 18] = [
            "d", "dh", "dl", "k", "kh", "kl", "r", "ro", "rr", "min", "max", "mi", "ma", "cs",
            "cf", "ph", "pl", "e",
        ];
        let word = self.word();
        let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
        let has_condition = self.rest()[word.len()..].starts_with(['<', '>', '=']);
        let numbered =
            letters.len() < word.len() || has_condition || matches!(letters, "kh" | "kl");
        numbered
            && NOTATION
                .iter()
                .any(|known| known.eq_ignore_ascii_case(letters))
    }

    /// The error for text that follows a whole expression.
    #[cold]
    pub(super) fn stray(&self) -> ParseError {
        let error = self.error_here(format!("{} does not belong here", self.quoted_piece()));
        let spaced = self.text[..self.at].ends_with(char::is_whitespace);
        let native = self.dialect == Dialect::Native;
        error.suggest(match self.peek() {
            ')' | '}' | ']' => "it closes no bracket",
            _ if spaced && self.at_loose_notation() => "remove the space before it",
            '!' if spaced => "remove the space before it",
            'x' if native => "multiply with `*`, or explode with `!`",
            '(' => "multiply with `*`",
            '^' if self.dialect != Dialect::Avrae => "write a power with `**`",
            '<' | '>' | '=' | '≤' | '≥' => match self.dialect {
                Dialect::Roll20 => "attach it to dice, as in `3d6>3`, or to a group, as in `{1d20+5}>15`",
                Dialect::Foundry => "count dice with `cs`, as in `3d6cs>3`",
                _ => "compare with `<`, `<=`, `==`, `!=`, `>=` or `>`",
            },
            c if c.is_ascii_digit() => "put an operator such as `+` before it",
            _ if spaced => "put an operator such as `+` before it, or `#` to begin a comment",
            _ => match self.dialect {
                Dialect::Native => "dice take kh, kl, dh, dl, !, !o, !!, !p, r, ro, min, max, u, sa, sd, cs and cf",
                Dialect::Roll20 => "dice take kh, kl, dh, dl, !, !!, !p, r, ro, sa, sd, cs and cf",
                Dialect::Foundry => "dice take kh, kl, dh, dl, x, xo, r, rr, min, max, cs, cf, df, sf, ms, even and odd",
                Dialect::Avrae => "dice take k, p, rr, ro, ra, e, mi and ma",
            },
        })
    }
}
