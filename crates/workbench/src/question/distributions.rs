//! Distributions laid out total by total, transposed, or in summary.

use std::{cmp::Reverse, collections::HashMap, sync::Arc};

use serde_json::Value;

use super::{View, study::Finding, wording};
use crate::{
    chart::{Chart, Mark, Series},
    column::{Column, Reading, Span},
    page::{Block, Cell, Grid},
    problem::{Advice, Failure, Outcome},
    response::{Response, Sheet},
    results::Settings,
    text::{distinct, number, percent, round_widths, words_of},
};

/// The most rows that a person is shown, unless they ask for all; and the most columns.
const MOST_ROWS: usize = 120;
const MOST_COLUMNS: usize = 24;
/// Totals at either end that together have a chance under one in this many are not worth a row.
const NEGLIGIBLE: u64 = 200_000;
/// This many totals are all shown, however unlikely.
const FEW: usize = 40;
/// With more distributions than this there is no room for bars.
const MOST_BARS: usize = 2;
/// The most points in one line of a chart.
const MOST_POINTS: usize = 2000;

struct Named {
    name: String,
    settings: Settings,
    column: Arc<Column>,
}

pub(super) struct Distributions {
    /// The one subject, if there is only one.
    title: Option<String>,
    all: Vec<Named>,
    /// Every total that some distribution lists, in ascending order.
    pub totals: Vec<i64>,
    /// If some outcomes are not numbers, all the outcomes. The totals are then places in this list.
    words: Option<Vec<String>>,
    notes: Vec<String>,
    view: View,
    exact: bool,
}

impl Distributions {
    pub fn new(found: &[(&Finding, &Arc<Column>)], view: &View, exact: bool) -> Self {
        let answers: Vec<_> = found
            .iter()
            .map(|(finding, _)| finding.answer.clone())
            .collect();
        let mut titles = distinct(answers.iter().map(|a| format!("{}{}", a.label(), a.play())));
        let title = if titles.len() == 1 {
            titles.pop()
        } else {
            None
        };
        let named = found
            .iter()
            .zip(&answers)
            .map(|((_, column), answer)| Named {
                name: match (&answer.settings.0[..], &title) {
                    ([], _) => answer.label().into(),
                    (_, Some(_)) => answer.settings.to_string(),
                    (_, None) => format!("{}, {}", answer.label(), answer.settings),
                },
                settings: answer.settings.clone(),
                column: Arc::clone(column),
            });
        let mut all: Vec<Named> = named.collect();
        let has_words = all.iter().any(|one| one.column.words.is_some());
        let words = has_words.then(|| share_words(&mut all));
        let totals = all.iter().flat_map(|one| one.column.odds.outcomes());
        let mut totals: Vec<i64> = totals.copied().collect();
        totals.sort();
        totals.dedup();
        let (notes, view) = (wording::qualifiers(&answers), view.clone());
        Self {
            title,
            all,
            totals,
            words,
            notes,
            view,
            exact,
        }
    }

    /// A row for each total.
    pub fn list(&self, response: &mut Response) {
        response.page.extend(self.title.clone().map(Block::Heading));
        match (&self.all[..], &self.words) {
            (_, Some(_)) => {}
            ([only], _) => response.line(self.summary(only)),
            _ => response.grid(self.summaries(false)),
        }
        if self.all.len() > 1 && self.view.reading != Reading::Exactly {
            response.line(format!(
                "The chance of {} each total:",
                self.view.reading.name()
            ));
        }
        let spans = self.spans(MOST_ROWS);
        response.grid(self.by_total(&spans));
        self.own_up(&spans, response);
        response.chart = Some(self.chart());
    }

    /// A row for each distribution.
    pub fn transpose(&self, response: &mut Response) {
        response.page.extend(self.title.clone().map(Block::Heading));
        let spans = self.spans(MOST_COLUMNS);
        response.grid(self.by_distribution(&spans));
        self.own_up(&spans, response);

        let floats: Vec<Vec<f64>> = self
            .all
            .iter()
            .map(|one| self.floats(one, &spans))
            .collect();
        let series = spans.iter().enumerate().map(|(row, &span)| {
            let name = self.label(span).for_person();
            Series::new(&name, (0..).zip(floats.iter().map(|chances| chances[row])))
        });
        let (key, places) = self.places();
        let chart = Chart::against(&places, series.collect(), false);

        response.chart = Some(Chart {
            x_label: key,
            y_label: self.view.reading.name().into(),
            series_label: self.outcome().into(),
            ..self.titled(chart)
        });
    }

    /// The mean, deviation and quartiles of each distribution.
    pub fn summarise(&self, response: &mut Response) -> Outcome {
        if self.words.is_some() {
            return Err(Failure::new(
                "only outcomes that are numbers have a summary",
            ));
        }
        response.page.extend(self.title.clone().map(Block::Heading));
        let grid = self.summaries(true);
        response.sheet = Sheet::Own(grid.clone().noted(&self.notes));
        response.grid(grid);

        let means = self.all.iter().map(|one| one.column.odds.mean());
        let mut series = Series::new("mean", (0..).zip(means));
        for (point, one) in series.points.iter_mut().zip(&self.all) {
            point.range = one
                .column
                .quartiles()
                .map(|[low, _, high]| [low as f64, high as f64]);
        }
        let (key, places) = self.places();
        response.chart = Some(Chart {
            x_label: key,
            y_label: "mean".into(),
            is_chance: false,
            notes: vec!["Each thin line spans the middle half of all rolls.".into()],
            ..self.titled(Chart::against(&places, vec![series], false))
        });
        Ok(())
    }

    /// Every total, for CSV.
    pub fn spreadsheet(&self, is_transposed: bool) -> Grid {
        let spans: Vec<Span> = self.totals.iter().map(|&total| (total, total)).collect();
        let grid = if is_transposed {
            self.by_distribution(&spans)
        } else {
            self.by_total(&spans)
        };
        grid.noted(&self.notes)
    }

    fn outcome(&self) -> &str {
        let usual = if self.words.is_some() {
            "outcome"
        } else {
            "total"
        };
        self.view.of.as_deref().unwrap_or(usual)
    }

    fn titled(&self, chart: Chart) -> Chart {
        Chart {
            title: self.title.clone().unwrap_or("Odds compared".into()),
            is_chance: true,
            ..chart
        }
    }

    /// The one swept key and its values, where only that differs; or else the distributions' names.
    fn places(&self) -> (String, Vec<Value>) {
        match (&self.title, &self.all[0].settings.0[..]) {
            (Some(_), [only]) => {
                let values = self.all.iter().map(|one| one.settings.0[0].value().clone());
                (only.key().into(), values.collect())
            }
            _ => (
                String::new(),
                self.all.iter().map(|one| one.name.clone().into()).collect(),
            ),
        }
    }

    fn chart(&self) -> Chart {
        if self.is_one_test() && self.view.reading == Reading::Exactly {
            let chances = self.floats(&self.all[0], &[(1, 1), (0, 0)]);
            let bars = ["yes", "no"].map(String::from).into_iter().zip(chances);
            return self.titled(Chart::of_names("", "chance", bars.collect()));
        }
        let mut chart = if self.words.is_some() {
            let spans = self.spans(FEW);
            let names: Vec<Value> = spans
                .iter()
                .map(|&span| self.label(span).for_person().into())
                .collect();
            let series = |one: &Named| Series::new(&one.name, (0..).zip(self.floats(one, &spans)));
            Chart::against(&names, self.all.iter().map(series).collect(), false)
        } else {
            let series = self.all.iter().map(|one| self.over_totals(one));
            Chart::of_totals("", self.outcome(), series.collect())
        };
        if self.view.reading != Reading::Exactly && self.words.is_none() {
            chart.mark = Mark::Steps;
        }
        chart.y_label = match self.view.reading {
            Reading::Exactly => "chance".into(),
            reading => format!("chance of {} this", reading.name()),
        };
        self.titled(chart)
    }

    /// The chance at each total and just past it, so that no step stands over one that cannot occur.
    fn over_totals(&self, one: &Named) -> Series {
        let shown = self.worth_showing(one.column.odds.outcomes());
        let own = shown
            .iter()
            .step_by(shown.len().div_ceil(MOST_POINTS).max(1));
        let mut totals: Vec<i64> = own
            .flat_map(|&total| [total, total.saturating_add(1)])
            .collect();
        let [first, last] =
            [self.totals.first(), self.totals.last()].map(|end| end.copied().unwrap_or(0));
        if self.view.reading != Reading::Exactly {
            let all = self.worth_showing(&self.totals);
            totals.extend(all.first().into_iter().chain(all.last()));
        }
        totals.extend(shown.first().map(|lowest| lowest.saturating_sub(1)));
        totals.retain(|total| (first..=last).contains(total));
        totals.sort();
        totals.dedup();
        let spans: Vec<Span> = totals.iter().map(|&total| (total, total)).collect();
        Series::new(&one.name, totals.into_iter().zip(self.floats(one, &spans)))
    }

    /// Whether there is one distribution, of a test that can go either way.
    fn is_one_test(&self) -> bool {
        matches!(&self.all[..], [only] if only.column.is_test()) && self.totals == [0, 1]
    }

    fn summary(&self, one: &Named) -> String {
        let odds = &one.column.odds;
        let is_test = self.is_one_test();
        let mut mean = if is_test { percent } else { number }(odds.mean());
        if let (true, Some(exact)) = (self.exact, one.column.mean_exact())
            && exact.to_string() != mean
        {
            mean += &format!(" ({exact})");
        }
        let mut figures: Vec<String> = one.settings.0.iter().map(ToString::to_string).collect();
        if is_test {
            figures.push(format!("chance {mean}, where 1 is yes and 0 is no"));
            return figures.join(", ");
        }
        figures.push(format!("mean {mean}"));
        figures.push(format!(
            "standard deviation {}",
            number(odds.standard_deviation())
        ));
        figures.extend(odds.median().map(|median| format!("median {median}")));
        figures.push(format!("range {}", range(&one.column)));
        figures.join(", ")
    }

    fn summaries(&self, with_quartiles: bool) -> Grid {
        let middle: &[&str] = if with_quartiles {
            &["25%", "median", "75%"]
        } else {
            &["median"]
        };
        let mut header = [&["", "mean", "deviation"], middle, &["range"]].concat();
        header.extend(self.exact.then_some("exact mean"));
        let mut grid = Grid::new(header);
        for Named { name, column, .. } in &self.all {
            let odds = &column.odds;
            let mut row = vec![Cell::text(name)];
            row.extend([odds.mean(), odds.standard_deviation()].map(Cell::Number));
            for quarters in if with_quartiles { 1..=3 } else { 2..=2 } {
                row.push(
                    odds.quantile(quarters, 4)
                        .map_or(Cell::Empty, |&total| Cell::whole(total)),
                );
            }
            row.extend([Cell::Text(range(column)), Cell::exact(column.mean_exact())]);
            grid.row(row);
        }
        grid
    }

    fn label(&self, (low, high): Span) -> Cell {
        match (&self.words, self.view.reading) {
            (Some(words), _) => Cell::text(&words[low as usize]),
            (_, Reading::Exactly) if low < high => Cell::text(format!("{low} to {high}")),
            (_, Reading::AtMost) => Cell::whole(high),
            _ => Cell::whole(low),
        }
    }

    fn floats(&self, one: &Named, spans: &[Span]) -> Vec<f64> {
        one.column.floats(self.view.reading, spans)
    }

    /// A cell for each span, or none unless fractions are asked for.
    fn fractions(&self, one: &Named, spans: &[Span]) -> Vec<Cell> {
        let fractions = one
            .column
            .fractions(self.view.reading, if self.exact { spans } else { &[] });
        fractions.into_iter().map(Cell::exact).collect()
    }

    fn by_total(&self, spans: &[Span]) -> Grid {
        let floats: Vec<Vec<f64>> = self.all.iter().map(|one| self.floats(one, spans)).collect();
        let longest = floats
            .iter()
            .flatten()
            .fold(f64::MIN_POSITIVE, |most, &p| most.max(p));
        let full_bar = longest * self.all.len() as f64;
        let mut grid = Grid::new([self.outcome()]);
        grid.rows = spans.iter().map(|&span| vec![self.label(span)]).collect();
        for (one, floats) in self.all.iter().zip(&floats) {
            let (name, exact) = match self.all.len() {
                1 => (self.view.reading.name(), "exact".into()),
                _ => (&*one.name, format!("{} exact", one.name)),
            };
            grid.column(name, floats.iter().map(|&p| Cell::Chance(p)));
            if self.all.len() <= MOST_BARS {
                grid.column("", floats.iter().map(|p| Cell::Bar(p / full_bar)));
            }
            if self.exact {
                grid.column(&exact, self.fractions(one, spans));
            }
        }
        grid
    }

    fn by_distribution(&self, spans: &[Span]) -> Grid {
        let mut header = vec![self.view.reading.name().to_owned()];
        let labels = spans.iter().map(|&span| self.label(span).for_person());
        header.extend(labels.clone());
        if self.exact {
            header.extend(labels.map(|label| label + " exact"));
        }
        let mut grid = Grid::new(header);
        for one in &self.all {
            let chances = self.floats(one, spans).into_iter().map(Cell::Chance);
            let cells = [Cell::text(&one.name)].into_iter().chain(chances);
            grid.row(cells.chain(self.fractions(one, spans)));
        }
        grid
    }

    fn own_up(&self, spans: &[Span], response: &mut Response) {
        if spans.len() < self.totals.len() {
            response.line("Totals that are rare or many are left out or grouped.");
            response.advise(Advice::option("all", "shows each"));
        }
    }

    /// The totals without their negligible ends, unless they are few.
    fn worth_showing<'t>(&self, totals: &'t [i64]) -> &'t [i64] {
        if self.view.all || totals.len() <= FEW {
            return totals;
        }
        let ends = |parts| {
            self.all
                .iter()
                .map(move |one| one.column.odds.quantile(parts, NEGLIGIBLE).copied())
        };
        let low = ends(1).map(|end| end.unwrap_or(i64::MIN)).min();
        let high = ends(NEGLIGIBLE - 1)
            .map(|end| end.unwrap_or(i64::MAX))
            .max();
        let start = totals.partition_point(|&total| Some(total) < low);
        let end = totals.partition_point(|&total| Some(total) <= high);
        &totals[start..end.max(start)]
    }

    /// A span for each total that is worth showing. Past `most`, numbers are grouped in stretches of
    /// a round width, and of other outcomes the likeliest are kept.
    fn spans(&self, most: usize) -> Vec<Span> {
        let most = if self.view.all { usize::MAX } else { most };
        let mut totals = self.totals.clone();
        if self.words.is_none() {
            totals = self.worth_showing(&totals).into();
        } else if totals.len() > most {
            let likeliest = |total: &i64| {
                self.all
                    .iter()
                    .map(|one| one.column.odds.probability(total))
                    .max()
            };
            totals.sort_by_cached_key(|total| Reverse(likeliest(total)));
            totals.truncate(most);
            totals.sort();
        }
        if totals.len() <= most {
            return totals.into_iter().map(|total| (total, total)).collect();
        }
        let [first, last] = [totals[0], totals[totals.len() - 1]].map(i128::from);
        let is_wide_enough = |width: &i128| (last - first) / width < most as i128 / 2;
        let width = round_widths().find(is_wide_enough).unwrap_or(1);
        let stretches = (first - 1).div_euclid(width)..=(last - 1).div_euclid(width);
        let span = |index: i128| {
            (
                (index * width + 1).max(first) as i64,
                (index * width + width).min(last) as i64,
            )
        };
        stretches.map(span).collect()
    }
}

/// Gives the distributions one list of outcomes between them, and returns it.
fn share_words(all: &mut [Named]) -> Vec<String> {
    let (mut words, mut places) = (Vec::new(), HashMap::new());
    // The one with the most outcomes sets their order.
    let mut columns: Vec<_> = all.iter_mut().map(|one| &mut one.column).collect();
    columns.sort_by_key(|column| Reverse(column.odds.outcomes().len()));
    for column in columns {
        let odds = column.odds.map(|&total| {
            *places
                .entry(words_of(&column.value_of(total)))
                .or_insert_with_key(|word| {
                    words.push(word.clone());
                    words.len() as i64 - 1
                })
        });
        let is_rounded = !column.has_fractions();
        *column = Arc::new(Column {
            is_rounded,
            ..odds.into()
        });
    }
    words
}

fn range(column: &Column) -> String {
    match (column.odds.min(), column.odds.max()) {
        (Some(min), Some(max)) => format!("{min} to {max}"),
        (Some(min), None) => format!("{min} and up"),
        (None, Some(max)) => format!("up to {max}"),
        (None, None) => "open".into(),
    }
}
