//! Filling lines up to a width.

use unicode_width::UnicodeWidthStr;

/// How much further the rest of a broken piece is indented.
const HANG: usize = 3;

/// Lays pieces out after `first`, with a space between them. Further lines begin with `indent`
/// spaces, and a piece is broken between its words only if it is too long for a line.
pub fn flow<'a>(
    first: &str,
    pieces: impl IntoIterator<Item = &'a str>,
    indent: usize,
    width: usize,
) -> Vec<String> {
    let (mut lines, mut line, mut gap) = (Vec::new(), first.to_owned(), "");
    for piece in pieces {
        let mut parts = vec![piece];
        if indent + piece.width() > width {
            parts = piece.split(' ').collect();
        }
        for (place, part) in parts.into_iter().enumerate() {
            let needed = if place == 0 { piece } else { part }.trim_end().width();
            if line.width() + gap.len() + needed > width && line.width() > indent {
                lines.push(line.trim_end().into());
                (line, gap) = (
                    " ".repeat(if place == 0 { indent } else { indent + HANG }),
                    "",
                );
            }
            line.extend([gap, part]);
            gap = " ";
        }
    }
    lines.push(line.trim_end().into());
    lines
}

/// Wraps a line between its words, under its own indentation.
pub fn wrap(line: &str, width: usize) -> Vec<String> {
    let text = line.trim_start_matches(' ');
    let margin = &line[..line.len() - text.len()];
    flow(
        margin,
        text.split(' '),
        (margin.len() + 2).min(width / 2),
        width,
    )
}

/// Two columns, of which the second is wrapped. A first cell that is wider than `widest` runs on.
pub fn columns(rows: &[[String; 2]], widest: usize, width: usize) -> Vec<String> {
    let widths = rows.iter().map(|[left, _]| left.width());
    let column = widths.max().unwrap_or(0).min(widest);
    let row = |[left, right]: &[String; 2]| {
        let gap = " ".repeat(column.saturating_sub(left.width()));
        flow(
            &format!("{left}{gap}  "),
            right.split(' '),
            column + 2,
            width,
        )
    };
    rows.iter().flat_map(row).collect()
}
