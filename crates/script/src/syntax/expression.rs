//! The parser's expressions, from the loosest binding to the tightest.

use super::{
    Call, Clause, Comprehension, Expr, ExprKind, Relation,
    lexer::{Piece, Token},
    statement::{Parser, check_target},
};
use crate::{
    code::{Comparison, Op},
    error::{Result, Span, refuse},
};

/// The most operators that one value may pass through.
const HIGHEST: u32 = 100;

pub(super) const KEYWORDS: [&str; 19] = [
    "and", "as", "break", "continue", "def", "elif", "else", "False", "for", "if", "in", "is",
    "lambda", "not", "or", "pass", "return", "True", "while",
];

/// What to write for each of Python's keywords that rules files lack.
fn missing_keyword(name: &str) -> Option<&'static str> {
    Some(match name {
        "None" => "use a value that stands for nothing, such as 0, [] or \"none\"",
        "import" | "from" => "a rules file stands alone: `roll`, `pool` and `draw` are its dice",
        "global" | "nonlocal" => "return the new value, and set the name where the call is made",
        "del" => "write `xs.pop(i)` or `xs.remove(item)`",
        "assert" => "write `given(condition)` to keep only the plays in which it holds",
        "try" | "except" | "finally" | "raise" | "with" => "test with `if` beforehand",
        "class" => "keep the parts in a list, or in names of their own",
        "yield" | "async" | "await" => "build a list, and return it",
        _ => return None,
    })
}

/// The arithmetic operators, by how loosely they bind.
const ARITHMETIC: [&[(&str, Op)]; 2] = [
    &[("+", Op::Add), ("-", Op::Subtract)],
    &[
        ("*", Op::Multiply),
        ("//", Op::Divide),
        ("%", Op::Remainder),
    ],
];

const COMPARISONS: [(&str, Comparison); 6] = [
    ("==", Comparison::EQUAL),
    ("!=", Comparison::UNEQUAL),
    ("<", Comparison::LESS),
    ("<=", Comparison::AT_MOST),
    (">", Comparison::MORE),
    (">=", Comparison::AT_LEAST),
];

impl Parser<'_> {
    fn node(&self, start: Span, kind: ExprKind) -> Result<Expr> {
        let span = self.since(start);
        let heights = kind.children().into_iter().map(|child| child.height);
        let height = 1 + heights.max().unwrap_or(0);
        if height > HIGHEST {
            let message = format!("this expression is over {HIGHEST} operators long");
            return refuse(span, message, "give a part of it a name of its own");
        }
        Ok(Expr { kind, span, height })
    }

    pub(super) fn name(&mut self) -> Result<String> {
        let &Token::Name(name) = self.peek() else {
            return Err(self.expected("a name"));
        };
        if let Some(help) = missing_keyword(name) {
            return refuse(self.span(), format!("there is no `{name}`"), help);
        } else if KEYWORDS.contains(&name) {
            return Err(self.expected("a name or a value"));
        }
        self.skip();
        Ok(name.into())
    }

    /// An expression, or several with commas between them.
    pub(super) fn tuple(&mut self) -> Result<Expr> {
        self.one_or_list(Self::expression)
    }

    /// What follows `for`, with its `in`.
    pub(super) fn loop_target(&mut self) -> Result<Expr> {
        let target = self.one_or_list(Self::postfix)?;
        check_target(&target)?;
        self.expect("in").map(|()| target)
    }

    fn one_or_list(&mut self, item: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let (start, first) = (self.span(), item(self)?);
        if !self.sees(",") {
            return Ok(first);
        }
        let mut items = vec![first];
        while self.eat(",") {
            let closes = ["=", ":", ";", "in"].iter().any(|text| self.sees(text));
            if closes || matches!(self.peek(), Token::Newline | Token::End) {
                break;
            }
            items.push(item(self)?);
        }
        self.node(start, ExprKind::List(items))
    }

    pub(super) fn expression(&mut self) -> Result<Expr> {
        self.nested(|parser| {
            let start = parser.span();
            if parser.eat("lambda") {
                let parameter = parser.name()?;
                parser.expect(":")?;
                let body = Box::new(parser.expression()?);
                return parser.node(start, ExprKind::Lambda(parameter, body));
            }
            let value = parser.logic(true)?;
            if !parser.eat("if") {
                return Ok(value);
            }
            let condition = parser.logic(true)?;
            parser.expect("else")?;
            let parts = Box::new([condition, value, parser.expression()?]);
            parser.node(start, ExprKind::Conditional(parts))
        })
    }

    fn logic(&mut self, is_or: bool) -> Result<Expr> {
        let operand = |parser: &mut Self| {
            if is_or {
                parser.logic(false)
            } else {
                parser.comparison()
            }
        };
        let (start, mut left) = (self.span(), operand(self)?);
        while self.eat(if is_or { "or" } else { "and" }) {
            let both = Box::new([left, operand(self)?]);
            left = self.node(start, ExprKind::Logic(is_or, both))?;
        }
        Ok(left)
    }

    fn comparison(&mut self) -> Result<Expr> {
        let start = self.span();
        if self.eat("not") {
            let inner = Box::new(self.nested(Self::comparison)?);
            return self.node(start, ExprKind::Not(inner));
        }
        let (first, mut rest) = (self.arithmetic(0)?, Vec::new());
        while let Some(relation) = self.relation() {
            rest.push((relation, self.arithmetic(0)?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        self.node(start, ExprKind::Compare(Box::new(first), rest))
    }

    fn relation(&mut self) -> Option<Relation> {
        let is_negated = self.sees_at(1, "in") && self.eat("not");
        if self.eat("in") {
            return Some(Relation::In(!is_negated));
        }
        let found = COMPARISONS.into_iter().find(|(symbol, _)| self.eat(symbol));
        found.map(|(_, comparison)| Relation::Order(comparison))
    }

    fn arithmetic(&mut self, level: usize) -> Result<Expr> {
        let Some(operators) = ARITHMETIC.get(level) else {
            return self.signed();
        };
        let (start, mut left) = (self.span(), self.arithmetic(level + 1)?);
        while let Some(&(_, op)) = operators.iter().find(|(symbol, _)| self.eat(symbol)) {
            let operands = vec![left, self.arithmetic(level + 1)?];
            left = self.node(start, ExprKind::Apply(op, operands))?;
        }
        Ok(left)
    }

    fn signed(&mut self) -> Result<Expr> {
        let start = self.span();
        let mut signs = ARITHMETIC[0].iter();
        let (op, left) = if let Some(&(_, op)) = signs.find(|(symbol, _)| self.eat(symbol)) {
            (op, self.node(start, ExprKind::Number(0))?)
        } else {
            let base = self.postfix()?;
            if !self.eat("**") {
                return Ok(base);
            }
            (Op::Power, base)
        };
        let operands = vec![left, self.nested(Self::signed)?];
        self.node(start, ExprKind::Apply(op, operands))
    }

    fn postfix(&mut self) -> Result<Expr> {
        let (start, mut value) = (self.span(), self.atom()?);
        loop {
            let kind = if self.eat("[") {
                self.subscript(value)?
            } else if self.eat(".") {
                let (start, name) = (self.span(), self.name()?);
                ExprKind::Method(Box::new(value), self.call(start, name)?)
            } else {
                return Ok(value);
            };
            value = self.node(start, kind)?;
        }
    }

    fn subscript(&mut self, of: Expr) -> Result<ExprKind> {
        let mut operands = vec![of];
        loop {
            let is_omitted = self.sees(":") || (self.sees("]") && operands.len() > 1);
            operands.push(if is_omitted {
                self.node(operands[0].span, ExprKind::Omitted)?
            } else {
                self.tuple()?
            });
            if operands.len() == 4 || !self.eat(":") {
                break;
            }
        }
        self.expect("]")?;
        let op = if operands.len() == 2 {
            Op::Index
        } else {
            Op::Slice
        };
        Ok(ExprKind::Apply(op, operands))
    }

    fn call(&mut self, start: Span, name: String) -> Result<Call> {
        self.expect("(")?;
        let (mut arguments, mut keywords) = (Vec::new(), Vec::<(String, Expr)>::new());
        while !self.sees(")") {
            let span = self.span();
            if self.sees_at(1, "=") {
                let keyword = self.name()?;
                if keywords.iter().any(|(other, _)| *other == keyword) {
                    return refuse(span, format!("`{keyword}` is given twice"), "remove one");
                }
                self.skip();
                keywords.push((keyword, self.expression()?));
            } else if keywords.is_empty() {
                let mut argument = self.expression()?;
                if self.sees("for") {
                    let generator = self.comprehension(argument, true)?;
                    argument = self.node(span, generator)?;
                }
                arguments.push(argument);
            } else {
                let message = "a value with no name follows one with a name";
                return refuse(span, message, "put those with names last");
            }
            if !self.eat(",") {
                break;
            }
        }
        self.expect(")")?;
        Ok(Call {
            name,
            arguments,
            keywords,
            span: self.since(start),
        })
    }

    fn comprehension(&mut self, item: Expr, is_lazy: bool) -> Result<ExprKind> {
        let mut clauses = Vec::new();
        loop {
            clauses.push(if self.eat("for") {
                let target = self.nested(Self::loop_target)?;
                Clause::For(target, self.nested(|parser| parser.logic(true))?)
            } else if self.eat("if") {
                Clause::If(self.nested(|parser| parser.logic(true))?)
            } else {
                break;
            });
        }
        Ok(ExprKind::Comprehension(Box::new(Comprehension {
            item,
            clauses,
            is_lazy,
        })))
    }

    fn atom(&mut self) -> Result<Expr> {
        let start = self.span();
        let kind = match *self.peek() {
            Token::Number(number) => {
                self.skip();
                ExprKind::Number(number)
            }
            Token::Name(name @ ("True" | "False")) => {
                self.skip();
                ExprKind::Truth(name == "True")
            }
            Token::Name(_) => match self.name()? {
                name if self.sees("(") => ExprKind::Call(self.call(start, name)?),
                name => ExprKind::Name(name),
            },
            Token::Quoted(_) => self.quotations()?,
            Token::Symbol("(") => self.bracketed(")")?,
            Token::Symbol("[") => self.bracketed("]")?,
            Token::Symbol("{") => self.table()?,
            _ => return Err(self.expected("a value")),
        };
        self.node(start, kind)
    }

    fn bracketed(&mut self, closer: &str) -> Result<ExprKind> {
        self.skip();
        let mut items = Vec::new();
        while !self.sees(closer) {
            let item = self.expression()?;
            if items.is_empty() && self.sees("for") {
                let comprehension = self.comprehension(item, closer == ")")?;
                return self.expect(closer).map(|()| comprehension);
            } else if items.is_empty() && closer == ")" && self.eat(")") {
                return Ok(item.kind);
            }
            items.push(item);
            if !self.eat(",") {
                break;
            }
        }
        self.expect(closer).map(|()| ExprKind::List(items))
    }

    fn table(&mut self) -> Result<ExprKind> {
        self.skip();
        let mut parts = Vec::new();
        while !self.sees("}") {
            parts.push(self.expression()?);
            let help = "a table is `{key: value}`, and a list is in square brackets";
            self.expect(":").map_err(|problem| problem.help(help))?;
            parts.push(self.expression()?);
            if self.sees("for") {
                let help = "write it out, or build a list: `[value for key in keys]`";
                return refuse(self.span(), "a table has no comprehension", help);
            } else if !self.eat(",") {
                break;
            }
        }
        self.expect("}").map(|()| ExprKind::Table(parts))
    }

    /// Quotations that stand side by side, which are one.
    fn quotations(&mut self) -> Result<ExprKind> {
        let mut parts = Vec::new();
        while let Token::Quoted(pieces) = self.peek().clone() {
            let start = self.span();
            self.skip();
            for piece in pieces {
                match piece {
                    Piece::Text(text) if text.is_empty() => {}
                    Piece::Text(text) => parts.push(self.node(start, ExprKind::Word(text))?),
                    Piece::Code(span) => parts.push(self.in_braces(span)?),
                }
            }
        }
        Ok(match &parts[..] {
            [
                Expr {
                    kind: ExprKind::Word(text),
                    ..
                },
            ] => ExprKind::Word(text.clone()),
            _ => ExprKind::Format(parts),
        })
    }

    /// The code between the braces of an f-string.
    fn in_braces(&self, span: Span) -> Result<Expr> {
        let mut parser = Parser::new(self.text, span, false, self.depth)?;
        let value = parser.tuple()?;
        let has_format = parser.eat(":");
        let is_signed = has_format && parser.eat("+");
        if has_format {
            parser.eat("d");
        }
        if *parser.peek() != Token::End {
            let help = "write `{value}`, or `{value:+}` for a number with its sign";
            return Err(parser.expected("`}`").help(help));
        }
        let op = if is_signed { Op::SignedText } else { Op::Text };
        parser.node(span, ExprKind::Apply(op, vec![value]))
    }
}
