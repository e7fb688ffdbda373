//! The three layouts of a chart: figures over a number line, named bars, and a grid.

use super::{
    Chart, Mark, Point,
    axis::{Axis, brief, extent, tick_label},
    canvas::{Anchor, Canvas, Colour, LEADING, MARGIN, TEXT, width_of, wrap},
};

const WIDTH: f64 = 720.0;
const PLOT_HEIGHT: f64 = 300.0;
const LINE: f64 = TEXT * LEADING;

/// A name beside a bar or a row wraps at this width.
const NAME_WIDTH: f64 = 230.0;

/// A grid with more rows or columns than this names only some, and has a key in place of figures.
const MOST_NAMED: usize = 24;

pub(super) fn draw(chart: &Chart) -> String {
    let cells = (chart.mark == Mark::Grid).then(|| Cells::of(chart));
    let mut canvas = Canvas::new(cells.as_ref().map_or(WIDTH, Cells::canvas_width));
    canvas.paragraph(&chart.title, 18.0, Colour::INK);
    canvas.bottom += 10.0;
    if chart.series.len() > 1 && cells.is_none() {
        legend(chart, &mut canvas);
    }
    match cells {
        Some(cells) => cells.draw(chart, &mut canvas),
        None if chart.categories.is_empty() => over_numbers(chart, &mut canvas),
        None => named_bars(chart, &mut canvas),
    }
    for note in &chart.notes {
        canvas.bottom += 4.0;
        canvas.paragraph(note, 11.5, Colour::MUTED);
    }
    canvas.finish(&chart.title)
}

fn widest(lines: &[String]) -> f64 {
    lines
        .iter()
        .map(|line| width_of(line, TEXT))
        .fold(0.0, f64::max)
}

fn height_of(lines: &[String]) -> f64 {
    lines.len() as f64 * LINE
}

/// Names the series in rows above the plot, where they hide no data.
fn legend(chart: &Chart, canvas: &mut Canvas) {
    const SWATCH: f64 = 28.0;
    let (mut x, mut row_height) = (MARGIN, 0.0);
    for (index, series) in chart.series.iter().enumerate() {
        let name = wrap(&series.name, TEXT, WIDTH - 2.0 * MARGIN - SWATCH);
        if x > MARGIN && x + SWATCH + widest(&name) > WIDTH - MARGIN {
            canvas.bottom += row_height;
            (x, row_height) = (MARGIN, 0.0);
        }
        let y = canvas.bottom + height_of(&name) / 2.0;
        if chart.mark == Mark::Bars {
            canvas.rect(
                [x, y - 6.0],
                [x + 22.0, y + 6.0],
                Colour::of_series(index),
                1.0,
            );
        } else {
            canvas.series_line(&[[x, y], [x + 22.0, y]], index);
        }
        canvas.text(&name, [x + SWATCH, y], Anchor::Start, Colour::INK);
        x += SWATCH + widest(&name) + 14.0;
        row_height = height_of(&name).max(row_height);
    }
    canvas.bottom += row_height + 10.0;
}

/// The axis of the figures, with room for their ranges.
fn figures(chart: &Chart) -> Axis {
    let ends = |point: &Point| point.range.into_iter().flatten().chain([point.y]);
    Axis::holding(chart.points().flat_map(ends), chart.log)
}

/// Adds a label that is centred between two places, below what is there.
fn caption(canvas: &mut Canvas, label: &str, left: f64, right: f64) {
    let lines = wrap(label, TEXT, right - left);
    let middle = [
        left.midpoint(right),
        canvas.bottom + height_of(&lines) / 2.0,
    ];
    canvas.text(&lines, middle, Anchor::Middle, Colour::MUTED);
    canvas.bottom += height_of(&lines) + 4.0;
}

/// The settings along a line, if they are evenly spaced and there is room to name each.
fn own_ticks(chart: &Chart, room: f64) -> Option<Vec<f64>> {
    let xs: Vec<f64> = chart.series.first()?.points.iter().map(|p| p.x).collect();
    let is_even = xs.windows(3).all(|x| x[1] - x[0] == x[2] - x[1]);
    (chart.mark == Mark::Lines && is_even && xs.len() as f64 <= room).then_some(xs)
}

fn over_numbers(chart: &Chart, canvas: &mut Canvas) {
    canvas.paragraph(&chart.y_label, TEXT, Colour::MUTED);
    let ys = figures(chart);
    let y_ticks = ys.ticks(if chart.log { 12.0 } else { 6.0 }, 0.0);
    let y_labels: Vec<String> = y_ticks
        .iter()
        .map(|&y| tick_label(y, chart.is_chance))
        .collect();
    let [low, high] = chart.visible_xs();
    let is_whole = chart.points().all(|point| point.x.fract() == 0.0);
    let edge = if chart.mark == Mark::Lines && high > low {
        (high - low) / 40.0
    } else {
        0.5
    };
    let xs = Axis::between(low - edge, high + edge);
    let label_width = widest(&[low, high].map(|x| tick_label(x, false))).max(2.0 * TEXT);
    let left = MARGIN + (widest(&y_labels) + 8.0).max(label_width / 2.0);
    let right = WIDTH - MARGIN.max(label_width / 2.0);
    let bottom = canvas.bottom + 18.0 + PLOT_HEIGHT;
    let at = |x: f64, y: f64| {
        [
            left + xs.share(x) * (right - left),
            bottom - ys.share(y) * PLOT_HEIGHT,
        ]
    };

    for (&y, label) in y_ticks.iter().zip(y_labels) {
        let [_, height] = at(low, y);
        canvas.line(&[[left, height], [right, height]], Colour::RULE);
        canvas.text(&[label], [left - 8.0, height], Anchor::End, Colour::MUTED);
    }
    let least_step = if is_whole { 1.0 } else { 0.0 };
    let room = (right - left) / (label_width + 4.0);
    for x in own_ticks(chart, room).unwrap_or_else(|| xs.ticks(room, least_step)) {
        let place = [at(x, 0.0)[0], bottom + 14.0];
        canvas.text(
            &[tick_label(x, false)],
            place,
            Anchor::Middle,
            Colour::MUTED,
        );
    }
    for (index, series) in chart.series.iter().enumerate() {
        let colour = Colour::of_series(index);
        let is_visible = |point: &&Point| (low..=high).contains(&point.x);
        let points: Vec<&Point> = series.points.iter().filter(is_visible).collect();
        match chart.mark {
            Mark::Steps => {
                let mut outline = Vec::new();
                for (place, point) in points.iter().enumerate() {
                    let end = points.get(place + 1).map_or(point.x + 1.0, |next| next.x);
                    outline.extend([at(point.x - 0.5, point.y), at(end - 0.5, point.y)]);
                }
                canvas.series_line(&outline, index);
            }
            Mark::Lines => {
                let places: Vec<[f64; 2]> = points.iter().map(|p| at(p.x, p.y)).collect();
                canvas.series_line(&places, index);
                for point in points.iter().take(if points.len() <= 40 { 40 } else { 0 }) {
                    canvas.dot(at(point.x, point.y), colour);
                    if let Some(range) = point.range {
                        canvas.line(&range.map(|y| at(point.x, y)), colour);
                    }
                }
            }
            Mark::Bars | Mark::Grid => {
                let width = 0.8 / chart.series.len() as f64;
                let has_room = (high - low + 1.0) * chart.series.len() as f64 <= 13.0;
                for point in points.iter().filter(|point| point.y != 0.0) {
                    let from = point.x - 0.4 + width * index as f64;
                    canvas.rect(at(from, 0.0), at(from + width, point.y), colour, 1.0);
                    if has_room {
                        let [x, y] = at(from + width / 2.0, point.y);
                        let figure = [brief(point.y, chart.is_chance)];
                        canvas.text(&figure, [x, y - 9.0], Anchor::Middle, Colour::INK);
                    }
                }
            }
        }
    }
    let [_, zero] = at(low, 0.0);
    canvas.line(&[[left, zero], [right, zero]], Colour::MUTED);
    canvas.bottom = bottom + 26.0;
    caption(canvas, &chart.x_label, left, right);
}

/// Bars that lie on their sides, so that a name of any length fits beside them.
fn named_bars(chart: &Chart, canvas: &mut Canvas) {
    canvas.paragraph(&chart.x_label, TEXT, Colour::MUTED);
    let thickness = if chart.series.len() == 1 { 24.0 } else { 16.0 };
    let group = thickness * chart.series.len() as f64;
    let names: Vec<_> = chart
        .categories
        .iter()
        .map(|name| wrap(name, TEXT, NAME_WIDTH))
        .collect();
    let heights: Vec<f64> = names
        .iter()
        .map(|name| height_of(name).max(group) + 12.0)
        .collect();
    let labels: Vec<String> = chart
        .points()
        .map(|p| brief(p.y, chart.is_chance))
        .collect();
    let left = MARGIN + widest(&names.concat()) + 10.0;
    let right = WIDTH - MARGIN - widest(&labels) - 6.0;
    let axis = figures(chart);
    let at = |value: f64| left + axis.share(value) * (right - left);
    let bottom = canvas.bottom + heights.iter().sum::<f64>();

    for value in axis.ticks(6.0, 0.0) {
        canvas.line(
            &[[at(value), canvas.bottom], [at(value), bottom]],
            Colour::RULE,
        );
        let label = [tick_label(value, chart.is_chance)];
        canvas.text(
            &label,
            [at(value), bottom + 12.0],
            Anchor::Middle,
            Colour::MUTED,
        );
    }
    for (row, (name, height)) in names.iter().zip(heights).enumerate() {
        let middle = canvas.bottom + height / 2.0;
        canvas.text(name, [left - 10.0, middle], Anchor::End, Colour::INK);
        for (index, series) in chart.series.iter().enumerate() {
            let Some(point) = series.points.iter().find(|point| point.x == row as f64) else {
                continue;
            };
            let top = middle - group / 2.0 + thickness * index as f64;
            let (centre, colour) = (top + thickness / 2.0, Colour::of_series(index));
            canvas.rect(
                [at(0.0), top + 1.0],
                [at(point.y), top + thickness - 1.0],
                colour,
                1.0,
            );
            if let Some(range) = point.range {
                canvas.line(&range.map(|value| [at(value), centre]), Colour::INK);
                for value in range {
                    canvas.line(&[-4.0, 4.0].map(|up| [at(value), centre + up]), Colour::INK);
                }
            }
            // At the end of a range, the figure would be taken for that end's.
            let end = point.range.map_or(at(point.y.max(0.0)), |_| right);
            let figure = [brief(point.y, chart.is_chance)];
            canvas.text(&figure, [end + 6.0, centre], Anchor::Start, Colour::INK);
        }
        canvas.bottom += height;
    }
    canvas.bottom += 24.0;
    caption(canvas, &chart.y_label, left, right);
}

/// The measures of a grid.
struct Cells {
    /// The names of the rows and of the columns. Where there are many, most are left empty.
    rows: Vec<Vec<String>>,
    columns: Vec<Vec<String>>,
    left: f64,
    width: f64,
    height: f64,
}

impl Cells {
    fn of(chart: &Chart) -> Self {
        let thinned = |names: Vec<&String>, room: f64| -> (f64, Vec<Vec<String>>) {
            let every = names.len().div_ceil(MOST_NAMED).max(1);
            let shown = names.iter().enumerate();
            let shown = shown.map(|(index, name)| if index % every == 0 { name } else { "" });
            (
                every as f64,
                shown.map(|name| wrap(name, TEXT, room)).collect(),
            )
        };
        let (each_row, rows) = thinned(chart.series.iter().map(|s| &s.name).collect(), NAME_WIDTH);
        let (each_column, columns) = thinned(chart.categories.iter().collect(), 110.0);
        let figures: Vec<String> = chart
            .points()
            .map(|p| brief(p.y, chart.is_chance))
            .collect();
        let figure_width = if each_row * each_column == 1.0 {
            widest(&figures)
        } else {
            0.0
        };
        let left = MARGIN + widest(&rows.concat()) + 10.0;
        let needed = (widest(&columns.concat()).max(figure_width) + 6.0) / each_column;
        let tallest = rows.iter().map(|name| height_of(name)).fold(0.0, f64::max);
        Self {
            width: needed.max((WIDTH - MARGIN - left) / columns.len() as f64),
            height: ((tallest + 8.0) / each_row).max((PLOT_HEIGHT / rows.len() as f64).min(52.0)),
            rows,
            columns,
            left,
        }
    }

    fn canvas_width(&self) -> f64 {
        let overhang = (widest(&self.columns.concat()) - self.width).max(0.0) / 2.0;
        self.left + self.width * self.columns.len() as f64 + MARGIN.max(overhang)
    }

    fn draw(&self, chart: &Chart, canvas: &mut Canvas) {
        canvas.paragraph(
            &format!("Each cell: {}", chart.y_label),
            TEXT,
            Colour::MUTED,
        );
        canvas.bottom += 6.0;
        canvas.paragraph(&chart.series_label, TEXT, Colour::MUTED);
        let [low, high] = extent(chart.points().map(|point| point.y));
        let shades = if chart.log {
            figures(chart)
        } else {
            Axis::between(low, high)
        };
        let shade = |canvas: &mut Canvas, from, to, value| {
            canvas.rect(
                from,
                to,
                Colour::of_series(0),
                0.08 + 0.92 * shades.share(value),
            );
        };
        let has_figures = self.rows.len().max(self.columns.len()) <= MOST_NAMED;
        let gap = f64::from(has_figures);
        for (series, name) in chart.series.iter().zip(&self.rows) {
            let (top, middle) = (canvas.bottom + 4.0, canvas.bottom + 4.0 + self.height / 2.0);
            canvas.text(name, [self.left - 10.0, middle], Anchor::End, Colour::INK);
            for point in &series.points {
                let x = self.left + point.x * self.width;
                shade(
                    canvas,
                    [x, top],
                    [x + self.width - gap, top + self.height - gap],
                    point.y,
                );
                if has_figures {
                    let ink = if shades.share(point.y) > 0.78 {
                        Colour::PAPER
                    } else {
                        Colour::INK
                    };
                    let figure = [brief(point.y, chart.is_chance)];
                    canvas.text(&figure, [x + self.width / 2.0, middle], Anchor::Middle, ink);
                }
            }
            canvas.bottom += self.height;
        }
        for (column, name) in self.columns.iter().enumerate() {
            let x = self.left + (column as f64 + 0.5) * self.width;
            let y = canvas.bottom + 8.0 + height_of(name) / 2.0;
            canvas.text(name, [x, y], Anchor::Middle, Colour::INK);
        }
        let tallest = self
            .columns
            .iter()
            .map(|name| height_of(name))
            .fold(0.0, f64::max);
        canvas.bottom += tallest + 12.0;
        caption(canvas, &chart.x_label, self.left, canvas.width - MARGIN);
        if !has_figures {
            let y = canvas.bottom + 8.0;
            for step in 0..5 {
                let value = low + (high - low) * f64::from(step) / 4.0;
                let x = MARGIN + 130.0 * f64::from(step);
                shade(canvas, [x, y - 7.0], [x + 22.0, y + 7.0], value);
                canvas.text(
                    &[brief(value, chart.is_chance)],
                    [x + 28.0, y],
                    Anchor::Start,
                    Colour::INK,
                );
            }
            canvas.bottom += 20.0;
        }
    }
}
