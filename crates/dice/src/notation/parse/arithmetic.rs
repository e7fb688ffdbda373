//! Operators, signs, brackets and labels.

use super::{Parsed, Reader};
use crate::{
    Fault,
    notation::{
        Dialect, Inverse, ParseError, Ratio,
        tree::{Comparison, Node, Operator, Precedence, Unary},
    },
};

impl Reader<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Node> {
        self.tighter_than(Precedence::Open)
    }

    /// Reads operands joined by operators that bind more tightly than `floor`.
    fn tighter_than(&mut self, floor: Precedence) -> Parsed<Node> {
        self.skip_space();
        let start = self.at;
        let mut left = self.signed()?;
        while let Some(operator) = self.operator(|level| level > floor) {
            left = self.chain(start, left, operator)?;
        }
        Ok(left)
    }

    /// Reads the rest of a run of operators with one precedence, the first of which has been taken.
    fn chain(&mut self, start: usize, first: Node, mut operator: Operator) -> Parsed<Node> {
        let level = operator.precedence();
        let count = self.open_count.as_ref();
        self.has_open_target |= count.is_some_and(|count| count.pool.start == start);
        let mut rest = Vec::with_capacity(2);
        loop {
            rest.push((operator, self.tighter_than(level)?));
            match self.operator(|next| next == level) {
                Some(next) => operator = next,
                None => break,
            }
        }
        self.check_chain(start, &first, &rest)?;
        Ok(Node::Chain(Box::new(first), rest))
    }

    fn check_chain(&self, start: usize, first: &Node, rest: &[(Operator, Node)]) -> Parsed<()> {
        let native = self.dialect == Dialect::Native;
        let is_count = |node: &Node| node.as_pool().is_some_and(|pool| !pool.scores().is_empty());
        match rest[0].0.precedence() {
            Precedence::Comparison if native && rest.len() > 1 => Err(self
                .error_from(start, "comparisons cannot be chained")
                .suggest("for a range, write `let t = 2d6; (t >= 5) * (t <= 9)`")),
            Precedence::Sum if self.open_count.is_some() => {
                let others = rest[..rest.len() - 1].iter().map(|(_, node)| node);
                match self.ambiguous_count(start) {
                    Some(error) if !others.chain([first]).all(is_count) => Err(error),
                    _ => Ok(()),
                }
            }
            Precedence::Product => {
                let by_zero = |(operator, node): &(Operator, Node)| {
                    *operator != Operator::Multiply && node.as_number() == Some(Ratio::ZERO)
                };
                // A name that is 0 may well be guarded by an `if`.
                if rest.iter().any(by_zero) && !self.text[start..self.at].contains('@') {
                    return Err(self.error_from(start, Fault::DivisionByZero));
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// The error for a sum from `start` to here, if it ends in a count that reads two ways.
    fn ambiguous_count(&self, start: usize) -> Option<ParseError> {
        let count = self
            .open_count
            .as_ref()
            .filter(|count| count.pool.end == self.at)?;
        let (text, sign) = (self.text, count.comparison.clone());
        let (total, target) = (&text[start..sign.start], &text[sign.end..self.at]);
        let (others, pool) = (&text[start..count.pool.start], &text[count.pool.clone()]);
        let error = self.error(
            sign.start..self.at,
            "this could count dice or compare the total",
        );
        let sign = &text[sign];
        Some(error.suggest(format!(
            "write `{total} {sign} {target}` to compare the total, or `{others}({pool})` to count dice"
        )))
    }

    /// Takes the next operator, if its precedence is wanted.
    #[inline]
    fn operator(&mut self, wanted: impl Fn(Precedence) -> bool) -> Option<Operator> {
        if self.at == self.text.len() {
            return None;
        }
        self.attempt(|reader| {
            reader.skip_space();
            reader
                .any_operator()
                .filter(|operator| wanted(operator.precedence()))
        })
    }

    fn any_operator(&mut self) -> Option<Operator> {
        let compares = matches!(self.dialect, Dialect::Native | Dialect::Avrae);
        let sign = self.peek();
        if !matches!(sign, '+' | '-' | '*' | '/' | '%') {
            if !compares {
                return None;
            }
            let unequal = self.eat_all("!=").then_some(Comparison::Unequal);
            return unequal.or_else(|| self.comparison()).map(Operator::Compare);
        }
        self.advance();
        Some(match sign {
            '+' => Operator::Add,
            '-' if self.has_rest && self.dash_leads_to_words() => return None,
            '-' => Operator::Subtract,
            '*' => Operator::Multiply,
            '/' if self.dialect == Dialect::Avrae && self.eat('/') => Operator::FloorDivide,
            '/' => Operator::Divide,
            _ if compares => Operator::Modulo,
            _ => Operator::Remainder,
        })
    }

    /// Whether the dash just taken is punctuation, as in `1d20+5 - stealth`.
    fn dash_leads_to_words(&mut self) -> bool {
        self.peek().is_whitespace()
            && self.ahead(|reader| {
                reader.skip_space();
                reader.peek().is_alphabetic() && !reader.at_known_word()
            })
    }

    /// Reads an operand with its signs and its exponent.
    fn signed(&mut self) -> Parsed<Node> {
        self.skip_space();
        if matches!(self.peek(), '-' | '+') {
            return self.sign();
        }
        let start = self.at;
        let base = self.atom()?;
        if self.at == self.text.len() {
            return Ok(base);
        }
        self.suffixes(start, base)
    }

    fn sign(&mut self) -> Parsed<Node> {
        let negative = self.peek() == '-';
        self.advance();
        // The lowest integer is the one number that does not fit without its sign.
        if negative && self.word() == "9223372036854775808" {
            self.at += self.word().len();
            return Ok(i64::MIN.into());
        }
        let operand = self.nested(Self::signed)?;
        Ok(if negative { negated(operand) } else { operand })
    }

    fn suffixes(&mut self, start: usize, base: Node) -> Parsed<Node> {
        let base = self.labels(base)?;
        let raised = self.eat_if(|reader| {
            reader.skip_space();
            match reader.dialect {
                Dialect::Native => reader.eat('^') || reader.eat_all("**"),
                Dialect::Avrae => false,
                _ => reader.eat_all("**"),
            }
        });
        if !raised {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        self.power(start, base, exponent)
    }

    pub(super) fn power(&self, start: usize, base: Node, exponent: Node) -> Parsed<Node> {
        if self.dialect == Dialect::Roll20 && exponent.as_number() == Ratio::new(1, 2).ok() {
            return Ok(inverse(Inverse::SquareRoot, base));
        }
        if let (Some(base), Some(exponent)) = (base.as_number(), exponent.as_number())
            && let Err(fault) = base.power(exponent)
            && !self.text[start..self.at].contains('@')
        {
            return Err(self.error_from(start, fault));
        }
        Ok(binary(base, Operator::Power, exponent))
    }

    /// Reads the labels after an operand. Several in a row become one.
    fn labels(&mut self, node: Node) -> Parsed<Node> {
        let mut labels = Vec::new();
        let operand_end = self.at;
        while self.eat_spaced('[') {
            let start = self.at - 1;
            let Some((label, _)) = self.rest().split_once(']') else {
                let error = self.error_from(start, "this label is never closed");
                return Err(error.suggest("add `]`"));
            };
            self.at += label.len() + 1;
            labels.push(self.printable(start, label.trim())?);
        }
        if labels.is_empty() {
            return Ok(node);
        }
        if let Some(count) = self
            .open_count
            .as_mut()
            .filter(|count| count.pool.end == operand_end)
        {
            count.pool.end = self.at;
        }
        let node = match node {
            Node::Labelled(inner, label) => {
                labels.insert(0, label);
                inner
            }
            node => Box::new(node),
        };
        Ok(Node::Labelled(node, labels.join(", ").trim().into()))
    }

    fn atom(&mut self) -> Parsed<Node> {
        let start = self.at;
        let value = match self.peek() {
            '(' if self.dialect == Dialect::Avrae => return self.avrae_set(),
            '{' if self.dialect != Dialect::Avrae => return self.group(),
            '[' if self.at_inline_roll() => self.inline_roll(),
            '(' | '@' | '.' | '0'..='9' => self.required_argument("a number or dice"),
            _ => return self.named(),
        }?;
        if self.at_die_after_count(start) {
            self.dice(start, value)
        } else {
            Ok(value)
        }
    }

    pub(super) fn at_inline_roll(&self) -> bool {
        self.dialect == Dialect::Roll20 && self.rest().starts_with("[[")
    }

    fn inline_roll(&mut self) -> Parsed<Node> {
        let start = self.at;
        self.at += "[[".len();
        let inner = self.inner(false)?;
        self.close(']', start)?;
        self.close(']', start)?;
        Ok(inner)
    }

    /// Reads a number, an `@name` or an expression in brackets, if one comes next.
    #[inline]
    pub(super) fn argument(&mut self) -> Parsed<Option<Node>> {
        match self.peek() {
            '(' | '@' if self.dialect == Dialect::Avrae => Ok(None),
            '(' => self.bracketed().map(Some),
            '[' if self.at_inline_roll() => self.inline_roll().map(Some),
            '@' => self.variable().map(Some),
            _ => Ok(self.number()?.map(Node::Number)),
        }
    }

    #[inline]
    pub(super) fn required_argument(&mut self, what: &str) -> Parsed<Node> {
        self.argument()?.ok_or_else(|| self.expected(what))
    }

    fn bracketed(&mut self) -> Parsed<Node> {
        let start = self.at;
        self.advance();
        let inner = self.inner(false)?;
        self.close(')', start)?;
        Ok(inner)
    }

    /// Reads what lies between the bracket that comes next and `close`, and says whether that had a
    /// comma. Unless `several` items are expected, a comma in a number marks its thousands.
    pub(super) fn list(&mut self, close: char, several: bool) -> Parsed<(Vec<Node>, bool)> {
        let start = self.at;
        self.advance();
        let (mut items, mut comma) = (Vec::new(), false);
        loop {
            items.push(self.inner(several)?);
            if !self.eat_spaced(',') {
                self.close(close, start)?;
                return Ok((items, comma));
            }
            comma = true;
            if self.eat_spaced(close) {
                return Ok((items, comma));
            }
        }
    }
}

pub(super) fn binary(left: Node, operator: Operator, right: Node) -> Node {
    Node::Chain(Box::new(left), vec![(operator, right)])
}

pub(super) fn inverse(function: Inverse, operand: Node) -> Node {
    let rounded = false;
    Node::Unary(Unary::Inverse { function, rounded }, Box::new(operand))
}

/// Applies a function. A root or a logarithm directly inside a rounding need not be whole.
pub(super) fn unary(function: Unary, mut operand: Node) -> Node {
    if let Unary::Floor | Unary::Ceil | Unary::Round | Unary::Trunc = function
        && let Node::Unary(Unary::Inverse { rounded, .. }, _) = &mut operand
    {
        *rounded = true;
    }
    Node::Unary(function, Box::new(operand))
}

pub(super) fn negated(node: Node) -> Node {
    if let Node::Number(number) = node
        && let Ok(negative) = Unary::Negate.apply(number)
    {
        return Node::Number(negative);
    }
    Node::Unary(Unary::Negate, Box::new(node))
}
