//! The layouts in which a grid holds one table or several.

use std::ops::Range;

use super::{
    Remark, die,
    draft::{Draft, Keys},
    grid::{Grid, Line, Origin, holds_numbers, partition},
    heading,
    matrix::{digit_square, keys_across, numbered_cells, ranges_by_column, ranges_by_row},
    number, split,
    weights::weighted,
};
use crate::{Key, ProblemKind, book::loose, text_table::join_cells};

/// The tables in a grid, which may yet turn out not to be random.
pub fn drafts(grid: &Grid) -> Result<Vec<Draft>, Remark> {
    if grid.body.is_empty() && grid.origin == Origin::Sheet {
        return Err(Remark::at(
            grid.line,
            "the table has no rows under its header",
        ));
    }
    let is_number = |line: &Line| number::weight(line.cell(0)).is_some();
    if grid.width == 1 && heading::heads_weights(grid.heading(0)) && grid.body.iter().all(is_number)
    {
        return Err(Remark::at(
            grid.line,
            "the table has weights, but no results beside them",
        ));
    }
    if let Some(joined) = join_bounds(grid) {
        return drafts(&joined);
    }
    let numeric: Vec<usize> = (0..grid.width)
        .filter(|&column| grid.width > 1 && holds_numbers(&grid.body, column))
        .collect();
    let rolls = numeric
        .iter()
        .copied()
        .find(|&column| holds_rolls(grid, column));
    let weights = numeric
        .iter()
        .copied()
        .find(|&column| heading::heads_weights(grid.heading(column)));
    if let Some(drafts) = split::groups(grid, &numeric)? {
        return Ok(drafts);
    }
    if let Some(draft) = digit_square(grid).or_else(|| numbered_cells(grid)) {
        return Ok(vec![draft]);
    }
    if rolls.is_none()
        && weights.is_none()
        && let Some(drafts) = split::shares(grid, &numeric)?
    {
        return Ok(drafts);
    }
    if rolls.is_none()
        && let Some(drafts) = keys_across(grid).or_else(|| ranges_by_row(grid))
    {
        return Ok(drafts);
    }
    if let Some(drafts) = ranges_by_column(grid, &numeric)? {
        return Ok(drafts);
    }
    let first = numeric.first().copied().filter(|&column| column == 0);
    let numbered =
        first.is_none_or(|_| heading::heads_numbers(grid.heading(0)) || weights == first);
    let ranged = || {
        numeric
            .iter()
            .copied()
            .find(|&column| is_whole_die(&grid.keys(column)))
    };
    match (rolls, weights) {
        (Some(column), _) => keyed(grid, column, &numeric),
        (None, Some(column)) if numbered && !holds_ranges(grid, column) => {
            match split::weighted_runs(grid, column)? {
                Some(drafts) => Ok(drafts),
                None => Ok(vec![weighted(grid, column)?]),
            }
        }
        (None, Some(column)) if numbered => keyed(grid, column, &numeric),
        _ => match first.or_else(ranged) {
            Some(column) if !repeats_numbers(grid, column) => keyed(grid, column, &numeric),
            _ => match numeric[..] {
                [column] if grid.header.is_none() && grid.origin == Origin::Sheet => {
                    let mut draft = weighted(grid, column)?;
                    let message =
                        "the numbers have no header and are not keys, so they were read as weights";
                    draft.note(ProblemKind::Assumed, grid.line, message);
                    Ok(vec![draft])
                }
                _ => Ok(vec![keyless(grid)]),
            },
        },
    }
}

/// Whether a column's heading and numbers say that it is rolled. Past the first column, a heading
/// such as `Range` or `Damage (d6)` is not enough.
fn holds_rolls(grid: &Grid, column: usize) -> bool {
    let heading = grid.heading(column);
    let fits = || {
        let mut keys = grid.keys(column);
        keys.sort();
        let distinct = keys
            .windows(2)
            .all(|pair| pair[0] != pair[1] || pair[0] == Key::NEVER);
        let suits = |dice| die::Extent::of(&keys).is_some_and(|extent| extent.suits(&dice));
        let has_dates = grid
            .body
            .iter()
            .any(|line| number::is_date(line.cell(column)));
        let counts = partition(&keys).is_some()
            || die::digit_dice(&keys).is_some()
            || keys.iter().any(is_range);
        has_dates || distinct && die::in_header(heading).map_or(counts, suits)
    };
    heading::heads_rolls(heading) && (column == 0 || fits())
}

/// Whether keys cover dice that people own, exactly.
pub fn is_whole_die(keys: &[Key]) -> bool {
    partition(keys).is_some() && die::infer(keys).is_some_and(|(_, usual)| usual)
}

pub fn is_range(key: &Key) -> bool {
    key.bounds().is_some_and(|(low, high)| low < high)
}

/// Whether a column headed `%` or `Chance` holds percentile keys and not weights.
fn holds_ranges(grid: &Grid, column: usize) -> bool {
    let cells = grid.body.iter().map(|line| line.cell(column));
    let ranges = cells.filter(|cell| {
        number::weight(cell).is_none() && number::key(cell).is_some_and(|key| is_range(&key))
    });
    // A few cells such as `<1%` are vague chances.
    let (vague, plain): (Vec<_>, Vec<_>) = ranges.partition(|cell| cell.starts_with('<'));
    !plain.is_empty()
        || vague.len() * 2 > grid.body.len()
        || partition(&grid.keys(column)) == Some((1, 100))
}

/// Whether a sheet's unnamed column has the same plain number twice, as weights do and keys do not.
fn repeats_numbers(grid: &Grid, column: usize) -> bool {
    if grid.origin != Origin::Sheet || grid.header.is_some() {
        return false;
    }
    let mut keys = grid.keys(column);
    keys.sort();
    !keys.iter().any(is_range) && keys.windows(2).any(|pair| pair[0] == pair[1])
}

/// Turns columns such as `Min` and `Max` into one of ranges. They may have a column of dashes
/// between them, and one heading such as `d20` that was merged across them.
fn join_bounds(grid: &Grid) -> Option<Grid> {
    let pairs = [
        ("min", "max"),
        ("from", "to"),
        ("low", "high"),
        ("start", "end"),
        ("floor", "ceiling"),
        ("от", "до"),
    ];
    let low = (0..grid.width).find(|&column| holds_numbers(&grid.body, column))?;
    let is_dash = |line: &Line| matches!(line.cell(low + 1), "" | "-" | "–" | "—" | "to");
    let high = if grid.body.iter().all(is_dash) {
        low + 2
    } else {
        low + 1
    };
    let (first, second) = (grid.heading(low), grid.heading(high));
    let is_named = pairs
        .iter()
        .any(|(a, b)| loose(first).contains(a) && loose(second).contains(b));
    let is_merged = heading::heads_rolls(first) && second.is_empty() && high + 1 < grid.width;
    if !(is_named || is_merged) || !holds_numbers(&grid.body, high) {
        return None;
    }
    let mut joined = grid.clone();
    for line in &mut joined.body {
        line.cells
            .resize(line.cells.len().max(high + 1), String::new());
        let top = line.cells.drain(low + 1..=high).next_back()?;
        if !top.is_empty() {
            line.cells[low] += &format!(" to {top}");
        }
    }
    let keys = joined.keys(low);
    partition(&keys)?;
    if !is_named && !keys.iter().any(is_range) {
        return None;
    }
    let heading = if is_named { "Roll" } else { first };
    let header = &mut joined.header.as_mut()?.cells;
    header.resize(header.len().max(high + 1), String::new());
    header.splice(low..=high, [heading.into()]);
    joined.width -= high - low;
    Some(joined)
}

/// The rows of `lines` by their keys in one column, with results from others.
pub fn column_draft(
    grid: &Grid,
    lines: &[Line],
    key: usize,
    results: &[usize],
) -> Result<Draft, Remark> {
    let mut draft = Draft::new(grid, grid.heading(key), results);
    let mut keys = Vec::new();
    let digits = pairs_of_digits(grid, key);
    let highest = die::in_header(grid.heading(key)).and_then(|dice| dice.bounds().max);
    for line in lines {
        let cell = line.cell(key);
        let cells: Vec<String> = results
            .iter()
            .map(|&column| line.cell(column).into())
            .collect();
        let blank = cells.iter().all(String::is_empty);
        let read = if digits {
            number::key(&cell.replace(|c: char| !c.is_ascii_digit(), ""))
        } else {
            number::key(cell)
        };
        let serial = |key: &Key| {
            key.bounds().is_some_and(|(low, high)| {
                low == high && (36_526..60_000).contains(&low) && highest < Some(low)
            })
        };
        let is_serial =
            grid.origin == Origin::Sheet && lines.len() < 1000 && read.as_ref().is_some_and(serial);
        match read {
            _ if is_serial || grid.origin == Origin::Sheet && number::is_date(cell) => {
                let advice = "format the column as text and type the range again";
                let message = format!(
                    "the key {cell:?} is a date, which a spreadsheet made of a range; {advice}"
                );
                return Err(Remark::at(line.number, message));
            }
            Some(read)
                if read == Key::NEVER
                    && cells
                        .iter()
                        .all(|cell| cell.is_empty() || number::key(cell) == Some(Key::NEVER)) => {}
            Some(read) => {
                keys.push(read);
                draft.rows.push(Line::new(line.number, cells));
            }
            None if cell == grid.heading(key) && !cell.is_empty() || blank && cell.is_empty() => {}
            None if is_total(grid, line, key) => {
                if !cell.is_empty() && !blank {
                    draft.drop_row(draft.rows.len());
                }
                draft.note(
                    ProblemKind::Assumed,
                    line.number,
                    "this row was taken for a total",
                );
            }
            None if cell.is_empty() && draft.rows.is_empty() => {
                draft.note(
                    ProblemKind::Assumed,
                    line.number,
                    "a line with no key was taken for more of the header",
                );
                for (column, cell) in draft.columns.iter_mut().zip(&cells) {
                    *column = join_cells([&*column, cell], " ");
                }
            }
            None if cell.is_empty() => draft.wrap(line.number, &cells),
            None if blank
                && grid.origin == Origin::Sheet
                && line.cells.len() == 1
                && !cell.starts_with(char::is_uppercase)
                && !cell.starts_with('#') =>
            {
                draft.wrap(line.number, &[cell.into()]);
            }
            None if blank => draft.note(
                ProblemKind::Assumed,
                line.number,
                format!("{cell:?} was taken for a note, not a row"),
            ),
            None => {
                let why = cell
                    .parse::<Key>()
                    .err()
                    .map_or("the key is unclear".into(), |error| error.to_string());
                draft.note(
                    ProblemKind::Unread,
                    line.number,
                    format!("{why}, so its row cannot be rolled"),
                );
                keys.push(Key::NEVER);
                draft.rows.push(Line::new(line.number, cells));
            }
        }
    }
    draft.keys = Keys::Ranges(keys);
    Ok(draft)
}

/// Whether a line that has no key adds up the others: it says so, or it is the last and has only
/// numbers.
fn is_total(grid: &Grid, line: &Line, key: usize) -> bool {
    let is_last = grid
        .body
        .last()
        .is_some_and(|last| last.number == line.number);
    let is_sum_of = |column: usize| {
        number::weight(line.cell(column)).is_some() && holds_numbers(&grid.body, column)
    };
    let only_sums =
        || (0..grid.width).all(|column| line.cell(column).is_empty() || is_sum_of(column));
    heading::is_summary(line.first()) || is_last && line.cell(key).is_empty() && only_sums()
}

/// Whether a column gives two dice as `1-1`, `1-2` … `6-6`.
fn pairs_of_digits(grid: &Grid, column: usize) -> bool {
    let digits = |line: &Line| {
        line.cell(column)
            .chars()
            .filter(char::is_ascii_digit)
            .collect::<String>()
    };
    let paired = |line: &Line| digits(line).len() == 2 && line.cell(column).parse::<u8>().is_err();
    grid.body.len() > 3
        && digits(&grid.body[0]) == "11"
        && digits(&grid.body[1]) == "12"
        && grid.body.iter().all(paired)
}

pub fn others(grid: &Grid, taken: &[usize]) -> Vec<usize> {
    (0..grid.width)
        .filter(|column| !taken.contains(column))
        .collect()
}

fn keyed(grid: &Grid, key: usize, numeric: &[usize]) -> Result<Vec<Draft>, Remark> {
    if numeric.contains(&(key + 1))
        && heading::heads_rolls(grid.heading(key + 1))
        && key + 2 < grid.width
    {
        return two_stages(grid, key);
    }
    let runs = side_by_side(grid, key, numeric);
    if runs.len() == 1 {
        return Ok(vec![column_draft(
            grid,
            &grid.body,
            key,
            &others(grid, &[key]),
        )?]);
    }
    let mut drafts: Vec<Draft> = Vec::new();
    for run in runs {
        let results: Vec<_> = (run.start + 1..run.end).collect();
        let draft = column_draft(grid, &grid.body, run.start, &results)?;
        match drafts.last_mut() {
            Some(last) if last.goes_on_in(&draft) => last.append(draft),
            _ => drafts.push(draft),
        }
    }
    if drafts.len() > 1 {
        drafts
            .iter_mut()
            .for_each(|draft| draft.part = draft.columns.first().cloned());
    }
    Ok(drafts)
}

/// The runs of columns that each begin with keys.
fn side_by_side(grid: &Grid, key: usize, numeric: &[usize]) -> Vec<Range<usize>> {
    // Columns with no heading are keys if, with those before them or at every such step, they count up.
    let counts_up = |columns: &mut dyn Iterator<Item = usize>| {
        let mut keys: Vec<Key> = columns.flat_map(|column| grid.keys(column)).collect();
        keys.sort();
        partition(&keys).is_some()
            || die::digit_dice(&keys).is_some() && keys.windows(2).all(|pair| pair[0] != pair[1])
    };
    let mut starts = vec![key];
    for &column in numeric {
        let last = starts[starts.len() - 1];
        if column <= last + 1 || column + 1 == grid.width {
            continue;
        }
        let (heading, keys) = (grid.heading(column), grid.keys(column));
        let rises = keys
            .iter()
            .filter_map(Key::bounds)
            .is_sorted_by(|a, b| a.1 < b.0 || b.0 == 0);
        let is_run = |column: usize| {
            counts_up(&mut [last, column].into_iter())
                || counts_up(&mut (key..grid.width).step_by(column - last))
        };
        let named =
            heading::heads_rolls(heading) || !heading.is_empty() && heading == grid.heading(key);
        if rises && (named || heading.is_empty() && is_run(column)) {
            starts.push(column);
        }
    }
    let ends = starts.iter().skip(1).copied().chain([grid.width]);
    starts
        .iter()
        .zip(ends)
        .map(|(&start, end)| start..end)
        .collect()
}

/// A first die picks a group of rows, and a second picks among them.
fn two_stages(grid: &Grid, key: usize) -> Result<Vec<Draft>, Remark> {
    let results = others(grid, &[key, key + 1]);
    let (mut outer, mut inner) = (Vec::new(), Vec::new());
    let same_group = |a: &Line, b: &Line| b.cell(key).is_empty() || a.cell(key) == b.cell(key);
    for group in grid.body.chunk_by(same_group) {
        let mut line = group[0].clone();
        if group.len() > 1 && number::is_rollable(line.cell(key + 1)) {
            let mut draft = column_draft(grid, group, key + 1, &results)?;
            let id = format!("line-{}-{}", line.number, inner.len() + 1);
            let label = format!("after {}", line.cell(key));
            line.cells.resize(grid.width, String::new());
            results
                .iter()
                .for_each(|&column| line.cells[column].clear());
            line.cells[results[0]] = format!("[[{id}|{} {label}]]", grid.heading(key + 1));
            (draft.id, draft.part, draft.line) = (Some(id), Some(label), line.number);
            inner.push(draft);
        }
        outer.push(line);
    }
    let results = if inner.is_empty() {
        others(grid, &[key])
    } else {
        results
    };
    inner.insert(0, column_draft(grid, &outer, key, &results)?);
    Ok(inner)
}

fn keyless(grid: &Grid) -> Draft {
    let said = Some(grid.heading(0)).filter(|heading| die::in_header(heading).is_some());
    let mut draft = Draft::new(grid, said.unwrap_or(""), &others(grid, &[]));
    draft.rows.clone_from(&grid.body);
    let is_total = |row: &mut Line| {
        let mut numbers = row.filled().skip(1).peekable();
        heading::is_summary(row.first())
            && numbers.peek().is_some()
            && numbers.all(|cell| number::weight(cell).is_some())
    };
    if let Some(total) = draft.rows.pop_if(is_total) {
        draft.drop_row(draft.rows.len());
        draft.note(
            ProblemKind::Assumed,
            total.number,
            "this row was taken for a total",
        );
    }
    if grid.origin == Origin::Sheet && grid.header.is_some() && said.is_none() {
        draft.note(
            ProblemKind::Assumed,
            grid.line,
            "the first row was taken for a header",
        );
    }
    draft
}
