//! Lists whose lines begin with keys, where a wrapped line may begin with a number too.

use super::{
    Remark, die,
    document::{Block, NEAREST, is_title},
    grid::{Grid, Line, Origin},
    number,
    shape::is_whole_die,
    weights::{is_all, percentage},
};
use crate::Key;

/// How far ahead to look for the key that should come next.
const LOOKAHEAD: usize = 12;

/// The most lines in a list of percentages.
const MOST_PERCENTAGES: usize = 200;

/// The words after which a key goes on, as in `2 or less`.
const JOINERS: [&str; 13] = [
    "or", "Or", "to", "and", "или", "и", "до", "oder", "bis", "ou", "et", "o", "à",
];

/// A line of a page, without its marks.
pub struct PageLine {
    pub number: usize,
    pub indent: usize,
    pub text: String,
    pub bullet: bool,
    /// Whether a blank line comes before it.
    pub spaced: bool,
}

/// One way to read the start of a line as a key.
struct Item<'a> {
    key: &'a str,
    low: i64,
    high: i64,
    text: &'a str,
    /// Whether a full stop, a bracket, a tab or the like follows the key.
    marked: bool,
}

/// Adds `lines` to `blocks`, as lists and prose.
pub fn sort_out(mut lines: &[PageLine], blocks: &mut Vec<Block>) {
    while let Some(first) = lines.first() {
        if let Some(rows) = percentages(lines, blocks) {
            lines = &lines[rows.len()..];
            blocks.push(Block::Grid(Grid::new(Origin::List, rows)));
            continue;
        }
        let above = blocks
            .iter()
            .rev()
            .take(4)
            .filter(|block| !matches!(block, Block::Description(_)));
        let above = above.map_while(|block| match block {
            Block::Heading(text) | Block::Caption(text) | Block::Prose(text) => Some(text.as_str()),
            _ => None,
        });
        let title = above
            .enumerate()
            .find(|(_, text)| is_title(text) && !die::in_text(text).is_empty());
        let adjoining = title
            .filter(|&(distance, _)| distance == 0)
            .map(|(_, title)| title);
        let title_text = title.map_or("", |(_, title)| title);
        let (found, used) = match keyed(lines, title_text, blocks) {
            Ok(run) if run.top.is_none_or(|top| run.high >= top) || first.bullet => run.finish(),
            // Rows such as `2 ropes` look keyed, but they stop short of the die.
            Ok(run) => keyless(lines, adjoining).unwrap_or_else(|| run.finish()),
            Err(used) => keyless(lines, adjoining).unwrap_or_else(|| {
                let prose = lines[..used]
                    .iter()
                    .map(|line| Block::Prose(line.text.clone()));
                (prose.collect(), used)
            }),
        };
        blocks.extend(found);
        lines = &lines[used..];
    }
}

/// The paragraph with which `lines` begin, if its lines start with percentages that add up to 100.
/// Those would otherwise be taken for keys.
fn percentages(lines: &[PageLine], blocks: &[Block]) -> Option<Vec<Line>> {
    let leading = |text| {
        percentage(text)
            .map(|[share, _]| share)
            .filter(|share| text.starts_with(share))
    };
    let first = &lines[0];
    if !first.spaced
        && matches!(blocks.last(), Some(Block::Prose(above)) if leading(above).is_some())
    {
        return None;
    }
    let rest = lines[1..]
        .iter()
        .take(MOST_PERCENTAGES)
        .take_while(|line| !line.spaced);
    let paragraph = || std::iter::once(first).chain(rest.clone());
    let shares =
        paragraph().map(|line| leading(&line.text).filter(|_| line.indent == first.indent));
    let shares: Vec<&str> = shares.collect::<Option<_>>()?;
    (shares.len() > 1 && is_all(shares.into_iter())).then(|| {
        paragraph()
            .map(|line| Line::new(line.number, [&line.text]))
            .collect()
    })
}

/// The list with bare keys that `key` carries on, if no more than a page's header has followed it.
fn broken_list(blocks: &[Block], key: i64) -> Option<&Grid> {
    let mut recent = blocks.iter().rev().take(NEAREST);
    let Block::Grid(grid) = recent.find(|block| !matches!(block, Block::Prose(_)))? else {
        return None;
    };
    let last = grid.body.last()?.cell(0);
    let is_bare = grid.origin == Origin::List && last.ends_with(|c: char| c.is_ascii_digit());
    let (_, high) = number::key(last)?.bounds()?;
    (is_bare && high.checked_add(1) == Some(key)).then_some(grid)
}

pub fn is_item(line: &str) -> bool {
    items(line).iter().any(|item| !item.text.is_empty())
}

/// The ways to read a line as a key and a text, the shortest key first.
fn items(line: &str) -> Vec<Item<'_>> {
    let mut found = Vec::new();
    if line.starts_with(char::is_alphabetic) {
        return found;
    }
    let mut chars = line
        .char_indices()
        .take(48)
        .chain([(line.len(), ' ')])
        .peekable();
    let mut ended = false;
    while !ended && let Some((at, c)) = chars.next() {
        let before_word = chars.peek().is_some_and(|(_, next)| next.is_alphabetic());
        let glued = before_word
            && ".):-–—|".contains(c)
            && line[..at].ends_with(|c: char| c.is_ascii_digit());
        if !(c.is_whitespace() || glued) || line[..at].ends_with(char::is_whitespace) {
            continue;
        }
        let (key, rest) = line.split_at(at);
        let word = key.rsplit(char::is_whitespace).next().unwrap_or(key);
        ended = word.starts_with(char::is_alphabetic) && !JOINERS.contains(&word);
        let dashed = key.ends_with(['-', '–', '—']) && key.contains(' ');
        let bounds = number::key(key.trim_end_matches(['-', '–'])).and_then(|key| key.bounds());
        let (Some((low, high)), false) = (bounds, dashed) else {
            continue;
        };
        let rest = if glued {
            &rest[c.len_utf8()..]
        } else {
            rest.trim_start()
        };
        let text = ["- ", "– ", "— ", ": ", "| ", "= "]
            .iter()
            .find_map(|mark| rest.strip_prefix(mark));
        let marked = c == '\t'
            || text.is_some()
            || key.ends_with(['.', ')', ':', ']', '-', '–'])
            || glued && c != '-';
        let text = text.unwrap_or(rest).trim_start();
        found.push(Item {
            key,
            low,
            high,
            text,
            marked,
        });
    }
    found
}

/// The key and text of a line such as `3. Rope`.
pub fn marked_item(line: &str) -> Option<(Key, &str)> {
    let item = items(line)
        .into_iter()
        .find(|item| item.marked && !item.text.is_empty())?;
    Some((number::key(item.key)?, item.text))
}

/// Whether a line is a title with dice, such as `Inns (d6)` or `d6 Inns`.
fn names_table(text: &str) -> bool {
    let words = die::die_length(text).map_or(text, |length| text[length..].trim_start());
    is_title(text) && die::titles_dice(text) && words.starts_with(char::is_uppercase)
}

/// Whether a line reads as the title of the list below it.
fn starts_table(lines: &[PageLine]) -> bool {
    let restarts = |line: &PageLine| {
        items(&line.text)
            .iter()
            .any(|item| item.low <= 1 || line.spaced)
    };
    let text = &lines[0].text;
    let named = !die::in_text(text).is_empty();
    let next = lines
        .get(1)
        .and_then(|next| items(&next.text).first().map(|item| item.low));
    is_title(text)
        && (named || !text.starts_with(char::is_lowercase))
        && lines.get(1).is_some_and(restarts)
        && (next <= Some(1) || named && next <= Some(3))
}

struct Run {
    rows: Vec<Line>,
    notes: Vec<Block>,
    /// How many lines it has taken.
    used: usize,
    low: i64,
    high: i64,
    marked: bool,
    indent: usize,
    /// The highest total of the dice that the title names.
    top: Option<i64>,
    /// Whether a line that draws of version 1 count as a row was taken for a wrapped one.
    has_jump: bool,
}

/// The keyed list with which `lines` begin, or else how many of them begin none.
fn keyed(lines: &[PageLine], title: &str, above: &[Block]) -> Result<Run, usize> {
    let first = choose(lines, None).ok_or(1_usize)?;
    let carried_on = broken_list(above, first.low).filter(|_| !first.text.is_empty());
    // Sentences that happen to begin with numbers do not count up from the bottom of a die.
    if !(first.marked
        || carried_on.is_some()
        || first.low <= 4
        || matches!(first.low, 11 | 100 | 111))
    {
        return Err(1);
    }
    let dice = die::in_text(title).into_iter().next();
    let mut run = Run {
        rows: vec![Line::new(lines[0].number, [first.key, first.text])],
        notes: Vec::new(),
        used: 1,
        low: first.low,
        high: first.high,
        marked: first.marked,
        indent: lines[0].indent,
        top: dice.and_then(|dice| die::bounds(&dice)).map(|(_, top)| top),
        has_jump: false,
    };
    while run.used < lines.len() && run.take(&lines[run.used..]) {
        run.used += 1;
    }
    // In a list with no keys, a few lines may still begin with numbers.
    let capitals = lines[..run.used]
        .iter()
        .filter(|line| line.text.starts_with(char::is_uppercase));
    let stray =
        run.top.is_none() && !first.text.is_empty() && capitals.count() > 2 * run.rows.len();
    let is_last_row = || carried_on.is_some_and(|list| !is_whole_die(&list.keys(0)));
    if !run.marked && (run.rows.len() < 2 && !is_last_row() || stray) {
        return Err(run.used);
    }
    Ok(run)
}

/// The reading of the first line that best leads on to the lines below it.
fn choose(lines: &[PageLine], after: Option<i64>) -> Option<Item<'_>> {
    let mut found = items(&lines[0].text);
    if found.len() > 1 {
        let below = lines
            .iter()
            .skip(1)
            .take(LOOKAHEAD)
            .map(|line| items(&line.text));
        let next = below
            .into_iter()
            .find(|items| !items.is_empty())
            .unwrap_or_default();
        found.sort_by_key(|item| {
            let leads_on = next
                .iter()
                .any(|next| item.high.checked_add(1) == Some(next.low));
            let follows = after.is_some_and(|after| after.checked_add(1) == Some(item.low));
            (leads_on, follows, !item.text.is_empty())
        });
    }
    found.pop()
}

impl Run {
    fn finish(mut self) -> (Vec<Block>, usize) {
        // Markdown numbers a list by itself, and `1- a`, `2- b` are not open ranges.
        let all_ones = (self.low, self.high) == (1, 1);
        let dashed = self
            .rows
            .iter()
            .skip(1)
            .any(|row| row.cell(0).ends_with(['-', '–']));
        for (number, row) in (1..).zip(&mut self.rows) {
            if all_ones {
                row.cells[0] = format!("{number}");
            } else if dashed {
                row.cells[0] = row.cell(0).trim_end_matches(['-', '–']).into();
            }
        }
        split_columns(&mut self.rows);
        let mut grid = Grid::new(Origin::List, self.rows);
        grid.former.is_unmatched = self.has_jump;
        self.notes.push(Block::Grid(grid));
        (self.notes, self.used)
    }

    /// Takes the first of `lines` as a row or as more of the last, or else says that the list has ended.
    fn take(&mut self, lines: &[PageLine]) -> bool {
        let line = &lines[0];
        let nested = self.marked && line.indent > self.indent + 1;
        let item = if nested {
            None
        } else {
            choose(lines, Some(self.high))
        };
        match item {
            Some(item) if self.is_row(&item, lines) => {
                self.rows
                    .push(Line::new(line.number, [item.key, item.text]));
                (self.low, self.high) = (item.low, item.high);
                return true;
            }
            Some(item) if line.spaced || item.marked && item.low <= 1 => return false,
            Some(item)
                if item.marked && self.marked || !self.marked && !self.is_expected(&lines[1..]) =>
            {
                self.has_jump |= item.marked && self.marked && item.low > self.low;
                let message = format!(
                    "{} was read as part of the row above, not as a key",
                    item.key
                );
                self.notes
                    .push(Block::Note(Remark::at(line.number, message)));
            }
            Some(_) => {}
            None if nested => {}
            None if line.spaced && !self.rows[self.rows.len() - 1].cell(1).is_empty() => {
                return false;
            }
            None if names_table(&line.text) && !self.is_expected(&lines[1..]) => return false,
            None if starts_table(lines) && !self.is_expected(&lines[1..2]) => return false,
            None => {}
        }
        if let Some(text) = self.rows.last_mut().and_then(|row| row.cells.last_mut()) {
            text.extend([if text.is_empty() { "" } else { " " }, &line.text]);
        }
        true
    }

    /// Whether the key after the last row's is on one of the next lines.
    fn is_expected(&self, lines: &[PageLine]) -> bool {
        let below = lines
            .iter()
            .take(LOOKAHEAD)
            .flat_map(|line| items(&line.text));
        let mut below = below.take_while(|item| item.low > 1 || self.high < 1);
        below
            .any(|item| self.high.checked_add(1) == Some(item.low) && (item.marked || !self.marked))
    }

    fn is_row(&self, item: &Item<'_>, lines: &[PageLine]) -> bool {
        let lower = item.text.starts_with(char::is_lowercase);
        let last_face = item.low == 0 && item.high == 0 && self.high == 9;
        if self.marked && item.marked {
            let all_ones = (item.low, item.high, self.high) == (1, 1, 1);
            // A line that is wrapped after `see page` jumps ahead of the key that then follows.
            let below = lines[1..].iter().take(LOOKAHEAD);
            let own = below.take_while(|line| !line.spaced && !names_table(&line.text));
            let jumps =
                item.low > self.high.saturating_add(1) && self.is_expected(&lines[1..=own.count()]);
            return item.low > self.low && !jumps
                || all_ones
                || last_face
                || self.high == 100 && item.low == 1 && self.rows.len() == 1;
        }
        if self.high.checked_add(1) == Some(item.low)
            || item.low == i64::MIN && item.high > self.high
        {
            // Of two lines that claim the same key, the one in mid-sentence is the wrapped one.
            let next = lines
                .iter()
                .skip(1)
                .take(LOOKAHEAD)
                .find_map(|line| items(&line.text).into_iter().next());
            return !((lower || self.marked) && next.is_some_and(|next| next.low == item.low));
        }
        if self.marked || self.is_expected(&lines[1..]) {
            return false;
        }
        let in_reach = match self.top {
            Some(top) => item.low <= top,
            None => {
                item.low <= self.high.saturating_add(10)
                    || item.low < item.high
                    || item.low % 100 == 11
            }
        };
        let after_zeros = self.rows.len() == 1 && self.low == 100 && item.low == 1;
        last_face
            || after_zeros
            || in_reach && item.low > self.low && (item.high > self.high || item.low < item.high)
    }
}

/// Parts the rows of a list that was printed in two columns and pasted across them.
fn split_columns(rows: &mut Vec<Line>) {
    let high = |key: &str| number::key(key).as_ref().and_then(Key::bounds);
    let Some((_, mut last)) = rows.last().and_then(|row| high(row.cell(0))) else {
        return;
    };
    let (mut cuts, mut added) = (Vec::new(), Vec::new());
    for row in rows.iter() {
        let text = row.cell(1);
        let starts = text
            .match_indices(char::is_whitespace)
            .take(60)
            .map(|(at, gap)| at + gap.len());
        let mut found = starts.filter_map(|at| Some((at, items(&text[at..]).into_iter().next()?)));
        let Some((at, item)) =
            found.find(|(_, item)| last.checked_add(1) == Some(item.low) && !item.text.is_empty())
        else {
            break;
        };
        last = item.high;
        cuts.push(text[..at].trim_end().len());
        added.push(Line::new(row.number, [item.key, item.text]));
    }
    if added.len() > 1 && added.len() + 1 >= rows.len() {
        rows.iter_mut()
            .zip(cuts)
            .for_each(|(row, cut)| row.cells[1].truncate(cut));
        rows.extend(added);
    }
}

/// The bullets with which `lines` begin, or the bare lines under a title that names dice.
fn keyless(lines: &[PageLine], title: Option<&str>) -> Option<(Vec<Block>, usize)> {
    let first = &lines[0];
    let (mut rows, mut used) = (Vec::<Line>::new(), 0);
    if !first.bullet && title.is_none() {
        return None;
    }
    let doubled = lines.iter().skip(1).take(LOOKAHEAD).all(|line| line.spaced);
    for line in lines {
        let nested = first.bullet
            && (line.indent > first.indent + 1
                || !line.bullet && !line.spaced && !names_table(&line.text));
        match rows.last_mut() {
            Some(row) if nested => row.cells[0].extend([" ", &line.text]),
            Some(_) if line.bullet != first.bullet || !first.bullet && line.spaced && !doubled => {
                break;
            }
            _ => rows.push(Line::new(line.number, [&line.text])),
        }
        used += 1;
    }
    if !first.bullet {
        let title = title?;
        let count = die::totals(die::in_text(title).first()?).len();
        let next_title = rows
            .get(count)
            .is_some_and(|row| die::die_length(row.cell(0)).is_some());
        used = if next_title { count } else { used };
        rows.truncate(used);
        let keyed = rows.iter().filter(|row| is_item(row.cell(0))).count();
        let near = die::die_length(title).is_some() && used > 2 && used * 2 > count;
        if keyed * 2 > used || used != count && !near {
            return None;
        }
    }
    Some((vec![Block::Grid(Grid::new(Origin::List, rows))], used))
}
