//! Text into tokens, with indentation made into brackets.

use crate::error::{Problem, Result, Span, refuse};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Name(&'a str),
    Number(i64),
    /// Text in quotes. Only an f-string has pieces of code.
    Quoted(Vec<Piece>),
    Symbol(&'static str),
    Newline,
    Indent,
    Dedent,
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Piece {
    Text(String),
    Code(Span),
}

/// The longest come first.
const SYMBOLS: [&str; 33] = [
    "**=", "//=", "**", "//", "==", "!=", "<=", ">=", "+=", "-=", "*=", "%=", "->", "+", "-", "*",
    "%", "<", ">", "=", "(", ")", "[", "]", "{", "}", ",", ":", ".", ";", "@", "|", "&",
];

/// What people bring from other languages and from word processors, and what to write for it.
const FOREIGN: [(&str, &str); 13] = [
    (
        "/",
        "write `//`, which rounds down; `(a + b - 1) // b` rounds up",
    ),
    ("&&", "write `and`"),
    ("||", "write `or`"),
    (":=", "set the name on a line of its own, with `=`"),
    ("!", "write `not`"),
    ("^", "write `**` for a power"),
    ("?", "write `a if condition else b`"),
    ("≤", "write `<=`"),
    ("≥", "write `>=`"),
    ("≠", "write `!=`"),
    ("×", "write `*`"),
    ("÷", "write `//`"),
    ("`", "put words in quotes, as in \"d6\""),
];

/// The marks that can close the quotation that this one opens. Word processors curl them.
fn closers(opener: char) -> Option<&'static [char]> {
    match opener {
        '"' => Some(&['"']),
        '\'' => Some(&['\'']),
        '“' | '”' | '„' => Some(&['”', '“', '"']),
        '‘' | '’' | '‚' => Some(&['’', '‘', '\'']),
        '«' => Some(&['»']),
        _ => None,
    }
}

/// Whether this ends a line. Word processors have marks of their own for a break within a paragraph.
pub(crate) fn is_break(c: char) -> bool {
    matches!(
        c,
        '\n' | '\r' | '\u{b}' | '\u{85}' | '\u{2028}' | '\u{2029}'
    )
}

fn is_blank(c: char) -> bool {
    (c.is_whitespace() && !is_break(c)) || is_invisible(c)
}

/// The marks of width, direction and hyphenation that come along with pasted text.
fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}'
    )
}

/// Whether a name can go on with this character. Beyond ASCII, marks join letters in many scripts.
pub(crate) fn is_in_name(c: char) -> bool {
    let is_mark = matches!(c, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{e7f}');
    c.is_alphanumeric() || c == '_' || is_mark
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    tokens: Vec<(Token<'a>, Span)>,
    /// The indentation of each block that is open.
    blocks: Vec<String>,
    brackets: Vec<Span>,
}

/// The tokens of a part of the text. Unless it is in `blocks`, its lines and indentation are ignored.
pub(super) fn tokens(text: &str, part: Span, blocks: bool) -> Result<Vec<(Token<'_>, Span)>> {
    let mut lexer = Lexer {
        text: &text[..part.end as usize],
        at: part.start as usize,
        tokens: Vec::new(),
        blocks: Vec::new(),
        brackets: Vec::new(),
    };
    let mut starts_line = blocks;
    loop {
        let indentation = lexer.take_while(is_blank);
        let start = lexer.at;
        match lexer.peek() {
            None => break,
            Some('#') => drop(lexer.take_while(|c| !is_break(c))),
            Some('`') if lexer.eat_fence() => {}
            Some('\\')
                if lexer.rest()[1..]
                    .trim_start_matches(is_blank)
                    .starts_with(is_break) =>
            {
                lexer.at += 1;
                lexer.take_while(is_blank);
                lexer.take_while(is_break);
            }
            Some(c) if is_break(c) => {
                if blocks && !starts_line && lexer.brackets.is_empty() {
                    lexer.push(Token::Newline, start);
                    starts_line = true;
                }
                lexer.at += c.len_utf8();
            }
            Some(c) => {
                if std::mem::take(&mut starts_line) {
                    lexer.indent(indentation)?;
                }
                let token = lexer.token(c)?;
                lexer.push(token, start);
            }
        }
    }
    if let Some(&open) = lexer.brackets.last() {
        return refuse(open, "this bracket is never closed", "close it");
    }
    // What is missing at the end is missed just after the last token.
    lexer.at = lexer
        .tokens
        .last()
        .map_or(lexer.at, |(_, span)| span.end as usize);
    if blocks && !starts_line {
        lexer.push(Token::Newline, lexer.at);
    }
    for _ in 1..lexer.blocks.len() {
        lexer.push(Token::Dedent, lexer.at);
    }
    lexer.push(Token::End, lexer.at);
    Ok(lexer.tokens)
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn next(&mut self) -> Option<char> {
        self.peek().inspect(|c| self.at += c.len_utf8())
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_there = self.rest().starts_with(text);
        self.at += if is_there { text.len() } else { 0 };
        is_there
    }

    /// Passes the fence, and the name of a language, that a chat or a Markdown page puts round code.
    fn eat_fence(&mut self) -> bool {
        let is_there = self.eat("```");
        let after = self.rest().trim_start_matches(char::is_alphabetic);
        if is_there && after.trim_start_matches(is_blank).starts_with(is_break) {
            self.take_while(char::is_alphabetic);
        }
        is_there
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !test(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    fn since(&self, start: usize) -> Span {
        Span::new(start, self.at)
    }

    fn push(&mut self, token: Token<'a>, start: usize) {
        self.tokens.push((token, self.since(start)));
    }

    /// Opens or closes blocks at the first token of a line.
    fn indent(&mut self, blanks: &str) -> Result<()> {
        let plain = |c: char| c.is_whitespace().then_some(if c == '\t' { c } else { ' ' });
        let own: String = blanks.chars().filter_map(plain).collect();
        let Some(current) = self.blocks.last() else {
            self.blocks.push(own);
            return Ok(());
        };
        if own.len() > current.len() && own.starts_with(current) {
            self.blocks.push(own);
            self.push(Token::Indent, self.at);
            return Ok(());
        }
        let Some(level) = self.blocks.iter().position(|block| *block == own) else {
            let span = self.since(self.at - blanks.len());
            if !current.starts_with(&own) {
                let message = "this line and its block mix tabs and spaces in different ways";
                return refuse(span, message, "indent with spaces alone");
            }
            let help = "indent it as far as the line above, or as far as a line that opens a block";
            return refuse(span, "this line lines up with no block", help);
        };
        for _ in self.blocks.split_off(level + 1) {
            self.push(Token::Dedent, self.at);
        }
        Ok(())
    }

    fn token(&mut self, first: char) -> Result<Token<'a>> {
        let start = self.at;
        let is_digit = |c: char| c.is_ascii_digit();
        if is_digit(first) || (first == '.' && self.rest()[1..].starts_with(is_digit)) {
            return self.number();
        }
        if closers(first).is_some() {
            return self.quoted(false);
        }
        if is_in_name(first) {
            let name = self.take_while(is_in_name);
            if self.peek().is_some_and(is_invisible)
                && self
                    .rest()
                    .trim_start_matches(is_invisible)
                    .starts_with(is_in_name)
            {
                let message = format!("an invisible character follows `{name}`");
                return refuse(self.since(start), message, "type the name again");
            }
            if matches!(name, "f" | "F") && self.peek().and_then(closers).is_some() {
                return self.quoted(true);
            }
            return Ok(Token::Name(name));
        }
        if ["−", "–", "—", "‐", "‑"].iter().any(|dash| self.eat(dash)) {
            return Ok(Token::Symbol(if self.eat("=") { "-=" } else { "-" }));
        }
        let rest = self.rest();
        let symbol = SYMBOLS.into_iter().find(|symbol| rest.starts_with(symbol));
        let length = symbol.map_or(0, str::len);
        let mut foreign = FOREIGN.into_iter();
        if let Some((text, help)) = foreign.find(|(s, _)| s.len() > length && self.eat(s)) {
            return refuse(self.since(start), format!("there is no `{text}`"), help);
        }
        let Some(symbol) = symbol else {
            self.next();
            let message = format!("`{}` has no meaning here", first.escape_debug());
            let help = "put text in quotes, and begin a comment with `#`";
            return refuse(self.since(start), message, help);
        };
        self.at += length;
        match symbol {
            "(" | "[" | "{" => self.brackets.push(self.since(start)),
            ")" | "]" | "}" => drop(self.brackets.pop()),
            _ => {}
        }
        Ok(Token::Symbol(symbol))
    }

    fn number(&mut self) -> Result<Token<'a>> {
        let start = self.at;
        let text = self.take_while(|c| is_in_name(c) || c == '.');
        let (span, digits) = (self.since(start), text.replace('_', ""));
        if let Ok(number) = digits.parse() {
            Ok(Token::Number(number))
        } else if digits.bytes().all(|byte| byte.is_ascii_digit()) {
            Err(Problem::new(dice::Fault::Overflow).at(span))
        } else if digits.parse::<f64>().is_ok() {
            let help = "multiply and then divide: `x * 3 // 2` is one and a half times `x`";
            refuse(span, "there are only whole numbers", help)
        } else if text.parse::<dice::Expr>().is_ok() {
            refuse(
                span,
                "dice go in quotes",
                format!("write `roll(\"{text}\")`"),
            )
        } else {
            let help = "a name cannot begin with a digit, and a product needs its `*`";
            refuse(span, format!("`{text}` is not a number"), help)
        }
    }

    fn quoted(&mut self, is_format: bool) -> Result<Token<'a>> {
        let start = self.at;
        let ends = self.next().and_then(closers).unwrap_or_default();
        let pair_follows = |lexer: &Self| {
            let two = lexer.rest().chars().take(2);
            two.filter(|c| ends.contains(c)).count() == 2
        };
        let is_long = pair_follows(self);
        if is_long {
            self.next().and(self.next());
        }
        let (opening, mut pieces, mut text) = (self.since(start), Vec::new(), String::new());
        loop {
            let here = self.at;
            let Some(c) = self.next().filter(|&c| is_long || !is_break(c)) else {
                let is_curled = self.text[start..here].contains(['”', '’']);
                let help = if is_curled {
                    "close it with a straight mark, not a curly one"
                } else {
                    "close it"
                };
                return refuse(opening, "this quotation is never closed", help);
            };
            match c {
                _ if ends.contains(&c) && !is_long => break,
                _ if ends.contains(&c) && pair_follows(self) => {
                    self.next().and(self.next());
                    break;
                }
                '\r' if self.peek() == Some('\n') => {}
                '\u{a0}' | '\u{202f}' => text.push(' '),
                '\\' => match self.next() {
                    Some('n') => text.push('\n'),
                    Some('t') => text.push('\t'),
                    Some(c @ ('\\' | '"' | '\'')) => text.push(c),
                    _ => {
                        let help = "write `\\\\` for a backslash, and any other character as it is";
                        return refuse(self.since(here), "there is no such escape", help);
                    }
                },
                '{' | '}' if is_format && self.peek() == Some(c) => text.extend(self.next()),
                '{' if is_format => {
                    pieces.push(Piece::Text(std::mem::take(&mut text)));
                    pieces.push(Piece::Code(self.code(here)?));
                }
                _ => text.push(c),
            }
        }
        pieces.push(Piece::Text(text));
        Ok(Token::Quoted(pieces))
    }

    /// Passes the code in an f-string, and its closing brace.
    fn code(&mut self, brace: usize) -> Result<Span> {
        let mut depth = 0;
        while let Some(c) = self.next().filter(|&c| !is_break(c)) {
            match c {
                '}' if depth == 0 => return Ok(Span::new(brace + 1, self.at - 1)),
                '}' => depth -= 1,
                '{' => depth += 1,
                _ => {}
            }
        }
        let help = "close it with `}`, or write `{{` for the brace itself";
        refuse(
            Span::new(brace, brace + 1),
            "this brace is never closed",
            help,
        )
    }
}
