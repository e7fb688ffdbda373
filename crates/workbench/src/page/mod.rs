//! An answer as a person reads it: headings, lines and grids.

mod cell;
mod grid;

pub use cell::Cell;
pub use grid::Grid;
use serde::{Deserialize, Serialize};

use crate::{
    problem::Advice,
    text::{clean, clean_line, markdown},
};

/// One part of a page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Block {
    /// A heading.
    Heading(String),
    /// A line of text.
    Line(String),
    /// A line that has emphasis, such as a roll with its dropped dice struck out.
    #[non_exhaustive]
    Marked {
        /// The line as plain text.
        text: String,
        /// The line in Markdown.
        markdown: String,
    },
    /// A result from a random table.
    #[non_exhaustive]
    Drawn {
        /// The result.
        text: String,
        /// Each roll that led to it, indented by its depth.
        rolls: Vec<String>,
    },
    /// Lines that keep their spacing, such as a game as it was played.
    Verbatim(String),
    /// A table.
    Grid(Grid),
    /// Something else that could be asked.
    Advice(Advice),
}

impl Block {
    /// The length of its text, if it is a roll.
    pub(crate) fn bytes_rolled(&self) -> usize {
        match self {
            Self::Marked { text, .. } => text.len(),
            Self::Drawn { text, rolls } => rolls.iter().chain([text]).map(String::len).sum(),
            _ => 0,
        }
    }
}

/// How a piece of text stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// A heading.
    Strong,
    /// The names of a grid's columns.
    Faint,
    /// A bar.
    Accent,
}

pub(crate) type Painter<'a> = &'a dyn Fn(Ink, &str) -> String;

pub(crate) fn to_text(page: &[Block], paint: Painter<'_>) -> String {
    let mut text = String::new();
    let mut last: Option<&Block> = None;
    for block in page {
        let stands_apart = match (last, block) {
            (None, _) => false,
            (Some(Block::Grid(_)), _) | (_, Block::Heading(_)) => true,
            (Some(Block::Heading(_)), _) => false,
            (_, block) => matches!(block, Block::Grid(_)),
        };
        if stands_apart {
            text.push('\n');
        }
        text += &match block {
            Block::Heading(heading) => paint(Ink::Strong, &clean(heading)) + "\n",
            Block::Line(line) | Block::Marked { text: line, .. } => clean(line) + "\n",
            Block::Verbatim(lines) => clean(lines),
            Block::Drawn { text, rolls } => {
                let rolls = rolls
                    .iter()
                    .map(|roll| paint(Ink::Faint, &clean_line(roll)) + "\n");
                paint(Ink::Strong, &clean(text)) + "\n" + &rolls.collect::<String>()
            }
            Block::Grid(grid) => grid.to_text(paint),
            Block::Advice(advice) => clean(&format!("{advice}.\n")),
        };
        last = Some(block);
    }
    text
}

pub(crate) fn to_markdown(page: &[Block]) -> String {
    let blocks = page.iter().map(|block| match block {
        Block::Heading(heading) => format!("### {}\n", markdown(heading)),
        Block::Line(line) | Block::Drawn { text: line, .. } => markdown(line) + "\n",
        Block::Marked { markdown, .. } => clean(markdown) + "\n",
        Block::Verbatim(lines) => clean(lines)
            .lines()
            .map(|it| format!("    {it}\n"))
            .collect(),
        Block::Grid(grid) => grid.to_markdown(true),
        Block::Advice(advice) => markdown(&format!("{advice}.")) + "\n",
    });
    blocks.collect::<Vec<_>>().join("\n")
}
