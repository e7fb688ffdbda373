//! One answer, laid out.

use coldroll_odds::PolicyCard;

use super::{Parts, Section, spreadsheet};
use crate::{
    chart::{Chart, Series},
    page::{Cell, Grid},
    problem::Advice,
    response::{Response, Sheet},
    results::{Amount, Answer, Chance, Measured},
    text::{number, percent, thousands},
};

/// The most rows of a distribution that a person is shown. Beyond it, neighbours share a row.
const MOST_ROWS: usize = 30;

/// A person is shown a distribution up to where this much chance is left.
const NEGLIGIBLE: f64 = 0.0005;

/// The most measures whose timelines stand beside the length.
const MOST_TIMELINES: usize = 5;

pub(super) fn lay_out(answer: &Answer, wanted: &Parts, response: &mut Response) {
    let show = |value| answer.cell(value).for_person();
    response.heading(format!("{} is {}", answer.title(), show(answer.value)));
    if let Some(exact) = &answer.exact {
        response.line(format!("As a fraction: {exact}"));
    }
    if let Some(solved) = &answer.solved {
        let within = match solved.bound {
            0.0 => String::new(),
            bound => format!(", to within {bound:.0e}"),
        };
        let states = thousands(solved.states as u64);
        let plural = if solved.states == 1 { "" } else { "s" };
        response.line(format!("Solved over {states} state{plural}{within}."));
    }
    if let Some(run) = &answer.simulated {
        let ([low, high], trials, seed) = (run.interval.map(show), thousands(run.trials), run.seed);
        response.line(format!(
            "95% interval {low} to {high}, from {trials} trials with seed {seed}."
        ));
    }
    for note in &answer.notes {
        response.line(note);
    }
    parts(response, answer, wanted);
    response.chart = chart(answer, wanted);
    response.sheet = Sheet::Own(spreadsheet::long(
        std::slice::from_ref(answer),
        wanted,
        false,
    ));
}

pub(super) fn parts(response: &mut Response, answer: &Answer, wanted: &Parts) {
    let result = telling_result(answer, wanted);
    if let Some(result) = result {
        response.grid(distribution(result));
    } else if wanted.has(Section::Endings) && !answer.endings.is_empty() {
        let mut grid = Grid::new(["ending", "chance", "", ""]);
        for ending in &answer.endings {
            let (name, chance) = (Cell::text(&ending.name), ending.chance.value);
            grid.row([
                name,
                Cell::Chance(chance),
                aside(&ending.chance, percent),
                Cell::Bar(chance),
            ]);
        }
        response.grid(grid);
    }
    if wanted.has(Section::Measures) && answer.measures.len() > usize::from(result.is_some()) {
        let mut grid = Grid::new(["measure", "expected", "", "chance of any"]);
        for Measured {
            name, mean, ever, ..
        } in &answer.measures
        {
            let (name, ever) = (Cell::text(name), Cell::Chance(ever.value));
            grid.row([name, Cell::Number(mean.value), aside(mean, number), ever]);
        }
        response.grid(grid);
    }
    if let Some(length) = lengths(answer) {
        if wanted.has(Section::Length) {
            let is_uncertain = |m: &&Measured| {
                let starts_late = m.timeline.first().is_some_and(|rise| rise.value > 1);
                m.name != length.name && (m.timeline.len() > 1 || starts_late)
            };
            let beside = answer.measures.iter().filter(is_uncertain);
            let beside: Vec<_> = beside.take(MOST_TIMELINES).collect();
            response.grid(by_length(length, &beside, true));
        }
        if !wanted.timeline.is_empty() {
            response.grid(by_length(length, &named(answer, &wanted.timeline), false));
        }
    }
    for measured in named(answer, &wanted.distribution) {
        response.grid(distribution(measured));
    }
    if let Some(card) = &answer.card
        && (wanted.are_named() || !card.lines.is_empty())
    {
        policy_card(response, card);
    }
    if !answer.tactics.is_empty() {
        let mut grid = Grid::new(["rule of thumb", "value", "loses", ""]);
        for tactic in &answer.tactics {
            let [value, loss] = [tactic.value.value, tactic.loss].map(|value| answer.cell(value));
            grid.row([
                Cell::text(&tactic.name),
                value,
                loss,
                Cell::text(&tactic.about),
            ]);
        }
        response.grid(grid);
    }
}

/// The result of a rules file that has only one ending, and so is told by its result instead.
fn telling_result<'a>(answer: &'a Answer, wanted: &Parts) -> Option<&'a Measured> {
    if wanted.are_named() || answer.endings.len() != 1 {
        return None;
    }
    let result = answer.measure("result");
    result.filter(|result| !result.outcomes.is_empty())
}

/// The game's length, if its distribution was found.
fn lengths(answer: &Answer) -> Option<&Measured> {
    answer
        .length
        .as_ref()
        .filter(|length| !length.outcomes.is_empty())
}

fn named<'a>(answer: &'a Answer, names: &[String]) -> Vec<&'a Measured> {
    names
        .iter()
        .filter_map(|name| answer.measure(name))
        .collect()
}

/// What stands beside a figure: its margin, or its fraction if that is short enough to read.
pub(super) fn aside(amount: &Amount, show: fn(f64) -> String) -> Cell {
    match (amount.interval, &amount.exact) {
        (Some([low, high]), _) => Cell::Text(format!(
            "± {}",
            show((high - amount.value).max(amount.value - low))
        )),
        (_, Some(exact)) if exact.to_string().len() <= 24 => Cell::Exact(exact.clone()),
        _ => Cell::Empty,
    }
}

/// A row of a distribution: some neighbouring totals, and their chance.
struct Band {
    label: String,
    last: i64,
    chance: f64,
}

/// The totals from `first` on in at most about [`MOST_ROWS`] bands, the last taking all the rest.
fn bands(outcomes: &[Chance], first: i64) -> Vec<Band> {
    let mut left = 1.0;
    let shown = outcomes.iter().take_while(|outcome| {
        let before = left;
        left -= outcome.p;
        before >= NEGLIGIBLE || outcomes.len() <= MOST_ROWS
    });
    let (Some(last), Some(end)) = (shown.last(), outcomes.last()) else {
        return Vec::new();
    };
    let width = last.value.abs_diff(first) / MOST_ROWS as u64 + 1;
    let starts = (first..=last.value).step_by(usize::try_from(width).unwrap_or(usize::MAX));
    let band = |low: i64| {
        let high = low.saturating_add_unsigned(width - 1);
        let (label, last) = match high {
            _ if high >= last.value && end.value > high => (format!("{low}+"), i64::MAX),
            _ if low == high.min(end.value) => (low.to_string(), high),
            _ => (format!("{low} to {}", high.min(end.value)), high),
        };
        let within = outcomes
            .iter()
            .filter(|outcome| (low..=last).contains(&outcome.value));
        let chance = within.fold(0.0, |sum, outcome| sum + outcome.p);
        Band {
            label,
            last,
            chance,
        }
    };
    starts.map(band).collect()
}

fn distribution(measured: &Measured) -> Grid {
    let mut grid = Grid::new([measured.name.as_str(), "chance", "at least", ""]);
    let first = measured.outcomes.first().map_or(0, |outcome| outcome.value);
    let bands = bands(&measured.outcomes, first);
    let tallest = bands.iter().map(|band| band.chance).fold(0.0, f64::max);
    for (index, band) in bands
        .iter()
        .enumerate()
        .filter(|(_, band)| band.chance > 0.0)
    {
        let listed: f64 = bands[index..].iter().map(|band| band.chance).sum();
        let rest = listed + measured.tail.unwrap_or(0.0);
        let [chance, at_least] = [band.chance, rest].map(Cell::Chance);
        grid.row([
            Cell::text(&band.label),
            chance,
            at_least,
            Cell::Bar(band.chance / tallest),
        ]);
    }
    grid
}

/// A row for each length: the chance that the game ends there, and what has occurred by then.
fn by_length(length: &Measured, beside: &[&Measured], with_endings: bool) -> Grid {
    let mut header = vec![length.name.clone()];
    header.extend(with_endings.then(|| "ends here".into()));
    header.extend(
        beside
            .iter()
            .map(|measured| format!("{} by then", measured.name)),
    );
    header.push(String::new());
    let mut grid = Grid::new(header);
    let firsts = beside
        .iter()
        .map(|measured| &measured.timeline)
        .chain([&length.outcomes]);
    let first = firsts
        .filter_map(|points| Some(points.first()?.value))
        .min();
    let bands = bands(&length.outcomes, first.unwrap_or(0));
    let tallest = bands.iter().map(|band| band.chance).fold(0.0, f64::max);
    for band in bands {
        let mut row = vec![Cell::Text(band.label)];
        row.extend(with_endings.then_some(Cell::Chance(band.chance)));
        row.extend(
            beside
                .iter()
                .map(|measured| Cell::Chance(measured.occurred_by(band.last))),
        );
        row.extend(match beside {
            [] => Some(Cell::Bar(band.chance / tallest)),
            [only] if !with_endings => Some(Cell::Bar(only.occurred_by(band.last))),
            _ => None,
        });
        grid.row(row);
    }
    grid
}

fn policy_card(response: &mut Response, card: &PolicyCard) {
    match &card.lines[..] {
        [] => response.line("There is never a choice to make."),
        [only] => response.line(format!("Best play: always {}.", only.action)),
        lines => {
            let mut grid = Grid::new(["do", "when"]);
            for line in lines {
                grid.row([line.action.clone(), line.when()].map(Cell::Text));
            }
            response.heading("Best play: follow the first line that fits");
            response.grid(grid);
        }
    }
    if !card.complete {
        let agreement = percent(card.agreement.min(1.0 - 1e-9));
        response.line(format!(
            "The card agrees with best play on {agreement} of choices."
        ));
        response.advise(Advice::option("lines", "allows a longer one"));
    }
}

/// The chart of the most particular thing that was asked for.
fn chart(answer: &Answer, wanted: &Parts) -> Option<Chart> {
    let title = |what: &str| format!("{}: {what}{}", answer.label(), answer.play());
    let totals = |measured: &Measured| {
        let chances: Vec<_> = measured
            .outcomes
            .iter()
            .map(|total| (total.value, total.p))
            .collect();
        Series::of_totals(&measured.name, &chances)
    };
    if let Some(result) = telling_result(answer, wanted) {
        let series = vec![totals(result)];
        return Some(Chart::of_totals(&title("result"), "result", series));
    }
    if !wanted.distribution.is_empty() {
        let names = wanted.distribution.join(", ");
        let series = named(answer, &wanted.distribution).into_iter().map(totals);
        return Some(Chart::of_totals(
            &title(&format!("total {names}")),
            &names,
            series.collect(),
        ));
    }
    if let Some(length) = lengths(answer) {
        if !wanted.timeline.is_empty() {
            let series = named(answer, &wanted.timeline).into_iter().map(|measured| {
                let first = measured
                    .timeline
                    .first()
                    .map_or(1, |point| point.value.min(1));
                let ends = bands(&length.outcomes, first)
                    .into_iter()
                    .map(|band| band.last);
                let ends = ends.filter(|&last| last < i64::MAX);
                Series::new(
                    &measured.name,
                    ends.map(|last| (last, measured.occurred_by(last))),
                )
            });
            let title = title(&format!("{} so far", wanted.timeline.join(", ")));
            return Some(Chart::of_totals(&title, &length.name, series.collect()));
        }
        if wanted.has(Section::Length) {
            let title = title(&format!("length in {}", length.name));
            return Some(Chart::of_totals(&title, &length.name, vec![totals(length)]));
        }
    }
    let mut chart;
    if !answer.tactics.is_empty() {
        let mut bars = vec![("best play".into(), answer.value)];
        bars.extend(
            answer
                .tactics
                .iter()
                .map(|t| (t.name.clone(), t.value.value)),
        );
        chart = Chart::of_names(
            &format!("{}: {}", answer.label(), answer.goal),
            &answer.goal,
            bars,
        );
        chart.is_chance = answer.is_chance;
    } else if wanted.has(Section::Endings) && !answer.endings.is_empty() {
        let bars = answer
            .endings
            .iter()
            .map(|e| (e.name.clone(), e.chance.value));
        chart = Chart::of_names(&title("endings"), "chance", bars.collect());
        chart.is_chance = true;
    } else if !answer.measures.is_empty() {
        let bars = answer
            .measures
            .iter()
            .map(|m| (m.name.clone(), m.mean.value));
        chart = Chart::of_names(&title("measures"), "expected total", bars.collect());
    } else {
        return None;
    }
    Some(chart)
}
