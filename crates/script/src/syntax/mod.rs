//! Text into a tree.

mod expression;
mod lexer;
mod statement;
mod tree;

pub(crate) use self::{
    lexer::{is_break, is_in_name},
    statement::{parse, parse_expression},
    tree::*,
};
