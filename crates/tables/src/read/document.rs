//! A document as a run of blocks, in which what comes before a table names it and its dice.

use dice::Expr;

use super::{
    Found, Remark, die,
    draft::Doubt,
    grid::{Grid, Origin, WIDEST, says_continued},
    shape, weights,
};
use crate::{ProblemKind, book::stem};

/// The most characters of a line that can be a title.
const LONGEST_TITLE: usize = 90;

/// How many paragraphs above a table are searched for its dice.
pub const NEAREST: usize = 4;

pub enum Block {
    Heading(String),
    /// The title of the next table.
    Caption(String),
    Prose(String),
    /// Text about the next table.
    Description(String),
    Grid(Grid),
    /// A doubt about how the page was cut up.
    Note(Remark),
}

/// What has come since the last table.
#[derive(Default)]
pub struct Context {
    file: String,
    heading: Option<String>,
    /// Whether a table has already stood under the heading.
    shared: bool,
    caption: Option<String>,
    prose: Vec<String>,
    /// The lines of the tables that were not random.
    passed: Vec<usize>,
    pub description: Vec<String>,
}

pub fn is_title(line: &str) -> bool {
    let ends_sentence = line.ends_with(['.', ',', ';', '!']) && !line.ends_with("...");
    let leads_with_dice = die::die_length(line).is_some();
    line.chars().count() <= LONGEST_TITLE
        && (leads_with_dice || !ends_sentence && !line.contains(". "))
}

impl Context {
    /// Lines that may be the table's title, the likeliest first.
    fn titles(&self) -> impl Iterator<Item = &String> {
        let lines = self
            .prose
            .iter()
            .rev()
            .take(NEAREST)
            .filter(|line| is_title(line));
        let fresh = if self.shared { &None } else { &self.heading };
        let with_dice = lines.filter(|line| die::titles_dice(line));
        let last = self.prose.last().filter(|line| is_title(line));
        self.caption
            .iter()
            .chain(with_dice)
            .chain(fresh)
            .chain(last)
    }

    pub fn title(&self, columns: &[String], origin: Origin) -> String {
        if let Some(title) = self.titles().next() {
            return title.trim_end_matches(':').trim().into();
        }
        let names_table =
            |column: &&String| origin != Origin::Sheet && !column.eq_ignore_ascii_case("result");
        let column = columns.first().filter(names_table);
        crate::text_table::join_cells(self.heading.iter().chain(column), ": ")
    }

    /// The dice that the table's titles name.
    pub fn title_dice(&self) -> impl Iterator<Item = Expr> {
        self.titles().flat_map(|title| die::in_text(title))
    }

    /// The first dice, of those `said` in a header and those named nearby, with a total for each row.
    pub fn dice_for(&self, said: Option<Expr>, rows: usize) -> Option<Expr> {
        let mut named = said
            .into_iter()
            .chain(self.title_dice())
            .chain(self.prose_dice());
        named.find(|dice| die::totals(dice).len() == rows)
    }

    /// The dice with which the table's title begins.
    pub fn leading_dice(&self) -> Option<Expr> {
        let title = self
            .titles()
            .next()
            .filter(|title| die::die_length(title).is_some())?;
        die::in_text(title).into_iter().next()
    }

    /// The dice that are named anywhere near, which may well be for something else.
    pub fn prose_dice(&self) -> impl Iterator<Item = Expr> {
        let prose = self
            .prose
            .iter()
            .rev()
            .take(NEAREST)
            .chain(&self.description);
        let near = prose.chain(&self.heading).chain([&self.file]);
        near.flat_map(|text| die::in_text(text).into_iter().rev().take(8))
    }
}

pub fn read(mut blocks: Vec<Block>, found: &mut Found<'_>) -> Result<(), Remark> {
    for block in &mut blocks {
        if let Block::Grid(grid) = block
            && found.no_header
        {
            grid.demote_header();
        }
    }
    let blocks = join_continued(blocks);
    let (tables, notes) = (found.tables.len(), found.notes.len());
    for doubt in [Doubt::Strict, Doubt::AnyKeys, Doubt::AnyRows] {
        found.notes.truncate(notes);
        read_with(&blocks, doubt, found)?;
        if found.tables.len() > tables {
            break;
        }
    }
    Ok(())
}

/// Joins the parts of a table that was broken for a page or a column.
fn join_continued(blocks: Vec<Block>) -> Vec<Block> {
    let mut joined = Vec::new();
    for block in blocks {
        let carries_on = |block: &Block| match block {
            Block::Heading(title) | Block::Caption(title) => says_continued(title),
            Block::Grid(_) => false,
            _ => true,
        };
        let last = joined
            .iter_mut()
            .rev()
            .take(NEAREST)
            .find(|block| !carries_on(block));
        match (last, block) {
            (Some(Block::Grid(last)), Block::Grid(next)) => {
                let apart = last.extend(next);
                joined.extend(apart.map(Block::Grid));
            }
            (_, block) => joined.push(block),
        }
    }
    joined
}

fn read_with(blocks: &[Block], doubt: Doubt, found: &mut Found<'_>) -> Result<(), Remark> {
    let mut context = Context {
        file: stem(found.source).into(),
        ..Context::default()
    };
    let is_table =
        |block: &&Block| matches!(block, Block::Grid(grid) if grid.origin != Origin::List);
    let several = blocks.iter().filter(is_table).count() > 1;
    for block in blocks {
        match block {
            Block::Heading(heading) => {
                (context.heading, context.shared) = (Some(heading.clone()), false);
                context.forget();
            }
            Block::Caption(caption) => context.caption = Some(caption.clone()),
            Block::Prose(prose) => context.prose.push(prose.clone()),
            Block::Description(text) => context.description.push(text.clone()),
            Block::Note(remark) => found.note(ProblemKind::Assumed, remark.clone()),
            Block::Grid(grid) => {
                // Of several tables with neither dice nor keys, none is likely to be random.
                let cap = if several {
                    Doubt::AnyKeys
                } else {
                    Doubt::AnyRows
                };
                // A block id is there for links, which roll on whatever it marks.
                let doubt = match grid.anchor {
                    Some(_) => Doubt::AnyRows,
                    None => doubt.min(cap),
                };
                let taken = read_grid(grid, &mut context, doubt, found)?;
                if taken || grid.origin != Origin::List {
                    context.shared |= taken || context.caption.is_some();
                    context.forget();
                }
            }
        }
    }
    if let Some(&first) = context.passed.first() {
        let others = context.passed.iter().skip(1).take(20).map(usize::to_string);
        let others = match crate::text_table::join_cells(others, ", ") {
            lines if lines.is_empty() => lines,
            lines => format!(" (and others, at {lines})"),
        };
        let message = format!(
            "passed over a table that names no dice{others}; to roll on one, put them in its header"
        );
        found.note(ProblemKind::Assumed, Remark::at(first, message));
    }
    Ok(())
}

impl Context {
    fn forget(&mut self) {
        self.caption = None;
        self.prose.clear();
        self.description.clear();
    }
}

/// Says whether the grid held a random table.
fn read_grid(
    grid: &Grid,
    context: &mut Context,
    doubt: Doubt,
    found: &mut Found<'_>,
) -> Result<bool, Remark> {
    if let Some((title, rest)) = grid.titles.split_first() {
        context.caption = Some(title.first().trim_start_matches("# ").into());
        context
            .description
            .extend(rest.iter().map(|line| line.first().into()));
    }
    let before = found.tables.len();
    let has_no_dice = |_: &Grid| {
        let said = die::in_header(grid.heading(0));
        context.dice_for(said, grid.body.len()).is_none()
    };
    let drafts = match grid.width {
        0..=WIDEST => match weights::from_percentages(grid).filter(has_no_dice) {
            Some(listed) => weights::assumed(&listed, 0).map(|draft| vec![draft]),
            None => shape::drafts(grid),
        },
        _ => Err(Remark::at(
            grid.line,
            format!("a table has over {WIDEST} columns"),
        )),
    };
    let read = drafts.and_then(|drafts| {
        for draft in drafts {
            if let Some((table, notes)) = draft.finish(context, doubt)? {
                found.push(table, notes);
            }
        }
        Ok(())
    });
    let taken = found.tables.len() > before;
    match read {
        Err(remark) if grid.origin == Origin::Sheet => return Err(remark),
        Err(remark) => found.note(ProblemKind::Unread, remark),
        Ok(()) if !taken && grid.origin != Origin::List => context.passed.push(grid.line),
        Ok(()) => {}
    }
    Ok(taken)
}
