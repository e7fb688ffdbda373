//! Several tables in one sheet or one grid, each below the last.

use super::{
    die,
    grid::{Grid, Line, Origin},
    heading, number,
    shape::is_range,
};

/// Cuts lines into grids, each of which begins at its titles or its header.
pub fn grids(mut origin: Origin, lines: Vec<Line>) -> Vec<Grid> {
    let (mut grids, mut part) = (Vec::new(), Part::default());
    let mut continues = false;
    let lines = lines
        .into_iter()
        .filter(|line| line.filled().next().is_some());
    let mut lines = lines.peekable();
    while let Some(line) = lines.next() {
        if part.ends_at(&line, lines.peek(), origin) {
            let titles = part.lines.iter().rev().take_while(|line| is_title(line));
            let below = part.lines.split_off(part.lines.len() - titles.count());
            let grid = Grid::new(origin, std::mem::take(&mut part).lines);
            push(&mut grids, grid, continues);
            continues = origin != Origin::Sheet || is_title(&line);
            part.lines = below;
            // Only the first header of a document's table can be marked as one.
            if origin == Origin::Headed {
                origin = Origin::Bare;
            }
        }
        part.push(line);
    }
    push(&mut grids, Grid::new(origin, part.lines), continues);
    // A row such as `Fears (d6)` is both the header and the title.
    for grid in grids
        .iter_mut()
        .skip(1)
        .filter(|grid| grid.titles.is_empty())
    {
        grid.titles.extend(grid.header.clone().filter(is_title));
    }
    grids
}

/// Adds a grid. If, for draws of version 1, it `continues` the last, what heads it may count as rows.
fn push(grids: &mut Vec<Grid>, mut grid: Grid, continues: bool) {
    if continues && let Some(top) = grids.iter().rfind(|grid| !grid.former.continues) {
        let has_ranges = |grid: &Grid| grid.keys(0).iter().any(is_range);
        let is_bare_sheet = top.origin == Origin::Sheet && top.header.is_none();
        let had_weights = heading::heads_weights(top.heading(0))
            || is_bare_sheet && !has_ranges(top) && !has_ranges(&grid);
        let above = grid.titles.iter().chain(&grid.header);
        let rows =
            above.filter(|line| line.first() != top.heading(0) && (had_weights || !is_title(line)));
        grid.former.dropped = vec![0; rows.count()];
        grid.former.continues = true;
    }
    grids.push(grid);
}

/// The lines of one table, so far.
#[derive(Default)]
struct Part {
    lines: Vec<Line>,
    header: Option<Line>,
    has_rows: bool,
    /// Where its first key begins and its last key ends.
    keys: Option<(i64, i64)>,
}

impl Part {
    fn push(&mut self, line: Line) {
        if !self.has_rows && is_header(&line) {
            self.header = Some(line.clone());
        }
        if let Some((low, high)) = bounds(&line) {
            self.keys = Some((self.keys.map_or(low, |(first, _)| first), high));
        }
        self.has_rows =
            self.has_rows || self.keys.is_some() || number::weight(line.first()).is_some();
        self.lines.push(line);
    }

    /// Whether `line` is the header or the title of another table.
    fn ends_at(&self, line: &Line, next: Option<&Line>, origin: Origin) -> bool {
        let is_last_sum = next.is_none() && heading::is_summary(line.first());
        if !self.has_rows || is_last_sum || !is_header(line) && !is_title(line) {
            return false;
        }
        let start = next.and_then(bounds).map(|(low, _)| low);
        let mut headers = self.header.iter().chain([line]);
        let is_weighted = headers.any(|header| heading::heads_weights(header.first()));
        if is_title(line) {
            let restarts = self
                .keys
                .is_some_and(|(low, high)| low < high && start == Some(low));
            return restarts && !is_weighted && !line.first().starts_with(char::is_lowercase);
        }
        // A document may repeat a long table's header, for the reader's sake.
        if origin == Origin::Sheet {
            true
        } else if is_weighted {
            self.header
                .as_ref()
                .is_none_or(|header| header.cells != line.cells)
        } else {
            let least = die::in_header(line.first()).and_then(|dice| dice.bounds().min);
            let goes_back = |start| self.keys.is_some_and(|(_, high)| start <= high);
            start.is_some_and(|start| Some(start) == least || goes_back(start))
        }
    }
}

fn bounds(line: &Line) -> Option<(i64, i64)> {
    number::key(line.first())?.bounds()
}

fn is_title(line: &Line) -> bool {
    line.filled().count() == 1 && number::key(line.first()).is_none()
}

fn is_header(line: &Line) -> bool {
    line.filled().count() > 1
        && !line.filled().any(|cell| number::is_rollable(cell))
        && heading::heads_keys(line.first())
        // `Total` may head the keys, but not with sums beside it.
        && !(heading::is_summary(line.first()) && line.filled().any(|cell| number::is_figure(cell)))
}
