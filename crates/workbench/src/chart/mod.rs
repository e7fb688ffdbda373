//! A chart as data, and its picture in SVG.

mod axis;
mod canvas;
mod plots;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::text::words_of;

/// A chart, which a host can draw in its own way or take as SVG.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Chart {
    /// What it shows.
    pub title: String,
    /// What `x` is.
    pub x_label: String,
    /// What `y` is.
    pub y_label: String,
    /// What the series are, if they are the values of a setting.
    pub series_label: String,
    /// How the points are drawn.
    pub mark: Mark,
    /// Whether each `y` is a chance, to be shown as a percentage.
    pub is_chance: bool,
    /// Whether `y` is on a logarithmic scale.
    pub log: bool,
    /// The names that `x` counts through from 0; empty if `x` is a number.
    pub categories: Vec<String>,
    /// What is compared. A legend names them, if there are several.
    pub series: Vec<Series>,
    /// What qualifies the figures, such as a bound or a cut-off.
    pub notes: Vec<String>,
}

/// The ways to draw a chart's points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mark {
    /// A bar for each point.
    #[default]
    Bars,
    /// A level that holds from each whole `x` up to the next one listed.
    Steps,
    /// A line through the points.
    Lines,
    /// A shaded cell for each point, with a row for each series.
    Grid,
}

/// One line or set of bars, or one row of a grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Series {
    /// Its name.
    pub name: String,
    /// Its points, by rising `x`.
    pub points: Vec<Point>,
}

/// One figure of a chart.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Point {
    /// A total, a setting, or the place of a category.
    pub x: f64,
    /// The figure.
    pub y: f64,
    /// A range to draw round it, which the chart's notes explain.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<[f64; 2]>,
}

/// The words and the scale of a chart, in place of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Look {
    /// The title, which heads the page too.
    pub title: Option<String>,
    /// The name of the totals, settings or categories.
    pub x_label: Option<String>,
    /// The name of the figures.
    pub y_label: Option<String>,
    /// Whether the figures are on a logarithmic scale.
    pub log: bool,
}

/// More series than this cannot be told apart by their colours and dashes.
const MOST_LINES: usize = 14;

/// More bars than this are too thin to compare.
const MOST_BARS: f64 = 70.0;

impl Series {
    pub(crate) fn new(name: &str, points: impl IntoIterator<Item = (i64, f64)>) -> Self {
        let point = |(x, y)| Point {
            x: x as f64,
            y,
            range: None,
        };
        Self {
            name: name.into(),
            points: points.into_iter().map(point).collect(),
        }
    }

    /// The chances of some ascending totals, and a 0 wherever the next total cannot occur.
    pub(crate) fn of_totals(name: &str, chances: &[(i64, f64)]) -> Self {
        let mut points = Vec::new();
        for (index, &(total, chance)) in chances.iter().enumerate() {
            points.push((total, chance));
            if chances
                .get(index + 1)
                .is_some_and(|next| next.0 > total + 1)
            {
                points.push((total + 1, 0.0));
            }
        }
        Self::new(name, points)
    }
}

impl Chart {
    /// Chances over a line of totals: bars where there is room for them, and otherwise steps.
    pub(crate) fn of_totals(title: &str, x_label: &str, series: Vec<Series>) -> Self {
        let mut chart = Self {
            title: title.into(),
            x_label: x_label.into(),
            y_label: "chance".into(),
            is_chance: true,
            series,
            ..Self::default()
        };
        let [low, high] = chart.visible_xs();
        let count = chart.series.len();
        if count > 3 || (high - low + 1.0) * count as f64 > MOST_BARS {
            chart.mark = Mark::Steps;
        }
        chart
    }

    /// A bar for each name.
    pub(crate) fn of_names(title: &str, y_label: &str, bars: Vec<(String, f64)>) -> Self {
        let (categories, values): (Vec<String>, Vec<f64>) = bars.into_iter().unzip();
        Self {
            title: title.into(),
            y_label: y_label.into(),
            categories,
            series: vec![Series::new(y_label, (0..).zip(values))],
            ..Self::default()
        }
    }

    /// Figures against the values of a setting, through which each series' `x` counts: lines where
    /// those are numbers and bars where they are names, or a grid if that is wanted or needed.
    pub(crate) fn against(values: &[Value], mut series: Vec<Series>, as_grid: bool) -> Self {
        let numbers: Option<Vec<f64>> = values.iter().map(Value::as_f64).collect();
        let mark = match &numbers {
            _ if as_grid => Mark::Grid,
            Some(_) if series.len() <= MOST_LINES => Mark::Lines,
            None if series.len() <= canvas::Colour::SERIES => Mark::Bars,
            _ => Mark::Grid,
        };
        let mut categories: Vec<String> = values.iter().map(words_of).collect();
        if let (Mark::Lines, Some(numbers)) = (mark, numbers) {
            categories.clear();
            for Series { points, .. } in &mut series {
                for point in points.iter_mut() {
                    point.x = numbers[point.x as usize];
                }
                points.sort_by(|a, b| a.x.total_cmp(&b.x));
            }
        }
        Self {
            mark,
            categories,
            series,
            ..Self::default()
        }
    }

    pub(crate) fn restyle(&mut self, look: &Look) {
        for (own, given) in [
            (&mut self.title, &look.title),
            (&mut self.x_label, &look.x_label),
            (&mut self.y_label, &look.y_label),
        ] {
            if let Some(given) = given {
                own.clone_from(given);
            }
        }
        self.log = look.log && self.points().all(|point| point.y >= 0.0);
        if self.log != look.log {
            self.notes
                .push("Some figures are negative, so the scale is not logarithmic.".into());
        }
    }

    /// The picture. It brings its own background, which is dark where the viewer prefers that.
    pub fn to_svg(&self) -> String {
        plots::draw(self)
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(|series| &series.points)
    }

    /// The least and greatest `x`, without the ends of a distribution that are too rare to see.
    fn visible_xs(&self) -> [f64; 2] {
        let tallest = |series: &Series| series.points.iter().map(|p| p.y).fold(0.0, f64::max);
        let keeps_all = self.log || self.mark == Mark::Lines;
        let visible = self.series.iter().flat_map(|series| {
            let least = tallest(series) / 2000.0;
            let is_visible = move |point: &&Point| keeps_all || point.y >= least;
            series.points.iter().filter(is_visible)
        });
        axis::extent(visible.map(|point| point.x))
    }
}
