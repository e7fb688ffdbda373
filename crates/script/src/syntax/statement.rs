//! The parser, and its statements.

use super::{
    Expr, ExprKind, Function, Stmt, StmtKind,
    expression::KEYWORDS,
    lexer::{Token, tokens},
};
use crate::{
    code::Op,
    error::{Problem, Result, Span, refuse},
};

/// The deepest that blocks and brackets may be nested.
const DEEPEST: u32 = 40;

/// The longest file, in bytes.
const LONGEST: usize = 1 << 20;

const UPDATES: [(&str, Op); 6] = [
    ("+=", Op::Add),
    ("-=", Op::Subtract),
    ("*=", Op::Multiply),
    ("//=", Op::Divide),
    ("%=", Op::Remainder),
    ("**=", Op::Power),
];

pub(crate) fn parse(text: &str) -> Result<Vec<Stmt>> {
    let mut parser = Parser::of_all(text, true)?;
    let mut statements = Vec::new();
    while *parser.peek() != Token::End {
        parser.line(&mut statements)?;
    }
    if statements.is_empty() {
        let help = "begin with a line such as `return roll(\"2d6\")`";
        return Err(Problem::new("the file has no rules in it").help(help));
    }
    Ok(statements)
}

/// Reads a text that is one expression.
pub(crate) fn parse_expression(text: &str) -> Result<Expr> {
    let mut parser = Parser::of_all(text, false)?;
    let expr = parser.tuple()?;
    match parser.peek() {
        Token::End => Ok(expr),
        _ => Err(parser.expected("the end")),
    }
}

pub(super) struct Parser<'a> {
    pub text: &'a str,
    tokens: Vec<(Token<'a>, Span)>,
    at: usize,
    pub depth: u32,
}

impl<'a> Parser<'a> {
    fn of_all(text: &'a str, blocks: bool) -> Result<Self> {
        if text.len() > LONGEST {
            return Err(Problem::new(format!("the file is over {LONGEST} bytes")));
        }
        Self::new(text, Span::new(0, text.len()), blocks, 0)
    }

    pub fn new(text: &'a str, part: Span, blocks: bool, depth: u32) -> Result<Self> {
        Ok(Self {
            text,
            tokens: tokens(text, part, blocks)?,
            at: 0,
            depth,
        })
    }

    pub fn peek(&self) -> &Token<'a> {
        &self.tokens[self.at].0
    }

    pub fn span(&self) -> Span {
        self.tokens[self.at].1
    }

    /// From `start` to the last token that was taken.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.at.saturating_sub(1)].1)
    }

    pub fn skip(&mut self) {
        self.at = (self.at + 1).min(self.tokens.len() - 1);
    }

    /// Whether this symbol or keyword is `ahead` tokens on.
    pub fn sees_at(&self, ahead: usize, text: &str) -> bool {
        let token = self.tokens.get(self.at + ahead);
        matches!(token, Some((Token::Symbol(own) | Token::Name(own), _)) if *own == text)
    }

    pub fn sees(&self, text: &str) -> bool {
        self.sees_at(0, text)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let is_there = self.sees(text);
        self.at += usize::from(is_there);
        is_there
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) {
            return Ok(());
        }
        Err(self.expected(&format!("`{text}`")))
    }

    pub fn expected(&self, what: &str) -> Problem {
        let found = match self.peek() {
            Token::Newline => "the end of the line".into(),
            Token::Indent => "an indented line".into(),
            Token::Dedent | Token::End => "the end".into(),
            Token::Quoted(_) => "a quotation".into(),
            _ => format!("`{}`", &self.text[self.span().range()]),
        };
        let problem = Problem::new(format!("expected {what}, but found {found}")).at(self.span());
        if let Some((typed, keyword)) = self.miscased_keyword() {
            return problem.help(format!("write `{keyword}`, not `{typed}`"));
        }
        match self.peek() {
            Token::Symbol("=") => problem.help("write `==` to compare"),
            Token::Symbol("&") => problem.help("write `and`"),
            Token::Symbol("|") => problem.help("write `or`"),
            Token::Symbol("//") => problem.help("a comment begins with `#`"),
            Token::Symbol("@") => problem.help("`@name` is for dice in quotes: \"d6 + @bonus\""),
            Token::Symbol("*") => problem.help("pass the list as it is, with no `*`"),
            Token::Name("is") => problem.help("write `==` or `!=`"),
            Token::Indent => problem.help("indent only after a line that ends in `:`"),
            _ => problem,
        }
    }

    /// The last word of this line so far that is a keyword but for its capitals, and that keyword.
    fn miscased_keyword(&self) -> Option<(&str, &str)> {
        let tokens = self.tokens[..=self.at].iter().map(|(token, _)| token).rev();
        let mut line = tokens
            .enumerate()
            .take_while(|&(back, token)| back == 0 || *token != Token::Newline);
        line.find_map(|(_, token)| {
            let &Token::Name(typed) = token else {
                return None;
            };
            let is_meant =
                |keyword: &&str| *keyword != typed && keyword.eq_ignore_ascii_case(typed);
            Some((typed, KEYWORDS.into_iter().find(is_meant)?))
        })
    }

    /// Parses something that can hold more of its own kind.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == DEEPEST {
            let message = format!("this is nested over {DEEPEST} deep");
            return refuse(self.span(), message, "give a part of it a name of its own");
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn line(&mut self, into: &mut Vec<Stmt>) -> Result<()> {
        let start = self.span();
        let kind = if self.eat("if") {
            self.conditional()?
        } else if self.eat("while") {
            StmtKind::While(self.expression()?, self.loop_body()?)
        } else if self.eat("for") {
            let target = self.loop_target()?;
            StmtKind::For(target, self.tuple()?, self.loop_body()?)
        } else if self.eat("def") {
            StmtKind::Def(self.function()?)
        } else {
            return self.simple_line(into);
        };
        let span = self.since(start);
        into.push(Stmt { kind, span });
        Ok(())
    }

    fn simple_line(&mut self, into: &mut Vec<Stmt>) -> Result<()> {
        loop {
            let (start, kind) = (self.span(), self.simple()?);
            let span = self.since(start);
            into.push(Stmt { kind, span });
            let more = self.eat(";");
            if *self.peek() == Token::Newline {
                self.skip();
                return Ok(());
            } else if !more {
                return Err(self.expected("the end of the line"));
            }
        }
    }

    fn simple(&mut self) -> Result<StmtKind> {
        if self.eat("pass") {
            return Ok(StmtKind::Pass);
        } else if self.eat("break") {
            return Ok(StmtKind::Break);
        } else if self.eat("continue") {
            return Ok(StmtKind::Continue);
        } else if self.eat("return") {
            let is_bare = *self.peek() == Token::Newline || self.sees(";");
            let value = (!is_bare).then(|| self.tuple()).transpose()?;
            return Ok(StmtKind::Return(value));
        }
        let mut value = self.tuple()?;
        if let Some((_, op)) = UPDATES.into_iter().find(|(symbol, _)| self.eat(symbol)) {
            if value.root().is_none() {
                let message = "only a name or an item of a list can be changed like this";
                return refuse(value.span, message, "write `name += 1` or `xs[i] += 1`");
            }
            return Ok(StmtKind::Update(value, op, self.tuple()?));
        }
        let mut targets = Vec::new();
        while self.eat("=") {
            check_target(&value)?;
            targets.push(std::mem::replace(&mut value, self.tuple()?));
        }
        if targets.is_empty() {
            return Ok(StmtKind::Expr(value));
        }
        Ok(StmtKind::Assign(targets, value))
    }

    fn block(&mut self) -> Result<Vec<Stmt>> {
        self.expect(":")?;
        let mut body = Vec::new();
        if *self.peek() != Token::Newline {
            return self.simple_line(&mut body).map(|()| body);
        }
        self.skip();
        if *self.peek() != Token::Indent {
            let help = "indent what belongs to the line above, or write an indented `pass`";
            return Err(self.expected("an indented line").help(help));
        }
        self.skip();
        while !matches!(self.peek(), Token::Dedent | Token::End) {
            self.nested(|parser| parser.line(&mut body))?;
        }
        self.skip();
        Ok(body)
    }

    fn loop_body(&mut self) -> Result<Vec<Stmt>> {
        let body = self.block()?;
        if self.sees("else") {
            let help = "set a name before the `break`, and test it after the loop";
            return refuse(self.span(), "a loop has no `else`", help);
        }
        Ok(body)
    }

    fn conditional(&mut self) -> Result<StmtKind> {
        let mut arms = vec![(self.expression()?, self.block()?)];
        while self.eat("elif") {
            arms.push((self.expression()?, self.block()?));
        }
        if !self.eat("else") {
            return Ok(StmtKind::If(arms, Vec::new()));
        }
        if self.sees("if") {
            return refuse(self.span(), "there is no `else if`", "write `elif`");
        }
        Ok(StmtKind::If(arms, self.block()?))
    }

    fn function(&mut self) -> Result<Function> {
        let (span, name) = (self.span(), self.name()?);
        self.expect("(")?;
        let mut parameters: Vec<(String, Option<Expr>)> = Vec::new();
        while !self.sees(")") {
            let (span, parameter) = (self.span(), self.name()?);
            if parameters.iter().any(|(other, _)| *other == parameter) {
                return refuse(span, format!("`{parameter}` is named twice"), "rename one");
            }
            if self.sees(":") {
                return refuse(self.span(), "names have no declared types", "leave it out");
            }
            let default = self.eat("=").then(|| self.expression()).transpose()?;
            parameters.push((parameter, default));
            if !self.eat(",") {
                break;
            }
        }
        self.expect(")")?;
        Ok(Function {
            name,
            parameters,
            body: self.block()?,
            span,
        })
    }
}

/// Checks that something can stand to the left of `=`.
pub(super) fn check_target(target: &Expr) -> Result<()> {
    match &target.kind {
        ExprKind::List(targets) => targets.iter().try_for_each(check_target),
        _ if target.root().is_some() => Ok(()),
        ExprKind::Apply(Op::Slice, _) => {
            let help = "join slices instead: `xs = xs[:1] + ys + xs[3:]`";
            refuse(target.span, "a slice cannot be set", help)
        }
        _ => {
            let message = "only a name or an item of a list can be set";
            refuse(target.span, message, "write `==` to compare")
        }
    }
}
