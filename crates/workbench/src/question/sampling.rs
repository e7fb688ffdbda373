//! Simulating a dice expression, and showing the totals that came up.

use std::sync::{Mutex, PoisonError};

use coldroll_odds::{OddsError, Schedule};
use dice::{Bounds, Expr, Sampler, Tally};

use super::Question;
use crate::{
    chart::{Chart, Series},
    page::{Cell, Grid},
    problem::{Failure, Outcome},
    progress::Watcher,
    response::{Response, Sheet},
    results::{Answer, Sampled, Seen, Settings, Simulated},
    text::{number, round_widths, thousands},
};

/// The most rows of totals that a person is shown. More totals than that are put in bands.
const MOST_ROWS: usize = 40;

/// The trials before a precision is first looked for: enough for the interval to be trusted.
const FIRST_LOOK: u64 = 1 << 16;

/// The square of the normal distribution's 97.5th percentile.
const Z_SQUARED: f64 = 3.841_458_820_694_124;

/// As large as a main thread's, for the deepest nesting that is allowed.
const STACK_BYTES: usize = 8 << 20;

/// The 95% interval. If every total was the same, it allows for the farthest that was not seen.
fn interval(tally: &Tally, bounds: Bounds) -> Option<[f64; 2]> {
    let Some(only) = tally.min().filter(|&min| tally.max() == Some(min)) else {
        return tally.interval();
    };
    // Wilson's limit for the chance of something that has never come up.
    let unseen = Z_SQUARED / (tally.trials() as f64 + Z_SQUARED);
    let towards = |end: Option<i64>, step| {
        let end = end.unwrap_or(only.saturating_add(step));
        only as f64 + unseen * (end as f64 - only as f64)
    };
    Some([towards(bounds.min, -1), towards(bounds.max, 1)])
}

fn margin(tally: &Tally, bounds: Bounds) -> f64 {
    interval(tally, bounds).map_or(f64::INFINITY, |[low, high]| (high - low) / 2.0)
}

fn tally(expr: &Expr, question: &Question, watcher: &Watcher) -> Result<Tally, OddsError> {
    let (sampler, trials) = (Sampler::new(expr)?, &question.trials);
    let all = Mutex::new(Tally::default());
    let so_far = || all.lock().unwrap_or_else(PoisonError::into_inner);
    let watch = |progress| watcher.relay(progress);
    let bounds = expr.bounds();
    let is_precise = || trials.shortfall(margin(&so_far(), bounds)).is_none();
    // A batch takes a few milliseconds, so that progress moves and the threads finish together.
    let batch = if sampler.table().is_some() {
        1 << 23
    } else {
        1 << 10
    };
    let mut schedule = Schedule::new(trials.range())
        .threads(question.threads)
        .stack(STACK_BYTES)
        .batch(batch)
        .watch(&watch);
    if trials.precision.is_some() {
        schedule = schedule.until(FIRST_LOOK, 4, &is_precise);
    }
    schedule.run(&|batch| {
        let part = sampler.tally(trials.seed().0, batch)?;
        so_far().merge(&part);
        Ok(())
    })?;
    Ok(std::mem::take(&mut so_far()))
}

/// Makes the trials, and puts their mean in the answer.
pub(super) fn simulate(
    expr: &Expr,
    question: &Question,
    watcher: &Watcher,
    answer: &mut Answer,
) -> Outcome<Sampled> {
    let tally = tally(expr, question, watcher)?;
    let (trials, seed, bounds) = (tally.trials(), question.trials.seed(), expr.bounds());
    let widest = bounds.min.zip(bounds.max);
    let widest = widest.map(|(min, max)| [min as f64, max as f64]);
    let interval = if trials > 1 {
        interval(&tally, bounds)
    } else {
        widest
    };
    let (Some(mean), Some(interval)) = (tally.mean(), interval) else {
        return Err(Failure::new(
            "that is too few trials for a mean and its interval",
        ));
    };
    answer
        .warnings
        .extend(question.trials.shortfall(margin(&tally, bounds)));
    if tally.min() == tally.max() && widest.is_none() {
        answer.note_unvaried();
    }
    answer.value = mean;
    answer.simulated = Some(Simulated {
        mean,
        interval,
        trials,
        seed,
        part: None,
    });
    let seen = |(value, count)| Seen {
        value,
        count,
        p: count as f64 / trials as f64,
    };
    Ok(Sampled {
        expression: expr.to_string(),
        name: None,
        settings: Settings::default(),
        dialect: expr.dialect(),
        mean,
        interval,
        trials,
        seed,
        standard_deviation: tally.variance().unwrap_or_default().sqrt(),
        min: tally.min().unwrap_or_default(),
        max: tally.max().unwrap_or_default(),
        outcomes: tally.counts().map(|counts| counts.map(seen).collect()),
        notes: Vec::new(),
    })
}

pub(super) fn lay_out(sampled: &Sampled, answer: &Answer, response: &mut Response) {
    let Sampled { min, max, seed, .. } = sampled;
    let [low, high] = sampled.interval.map(number);
    let (mean, deviation) = (number(sampled.mean), number(sampled.standard_deviation));
    let (name, trials) = (answer.label(), thousands(sampled.trials));
    response.heading(name);
    response.line(format!("mean {mean}, 95% interval {low} to {high}"));
    response.line(format!(
        "standard deviation {deviation}, lowest {min}, highest {max}"
    ));
    response.line(format!("{trials} trials, seed {seed}"));
    let Some(outcomes) = &sampled.outcomes else {
        return response.line("too many different totals to list");
    };
    let mut sheet = Grid::new(["total", "count", "share"]);
    for seen in outcomes {
        sheet.row([
            Cell::whole(seen.value),
            Cell::whole(seen.count),
            Cell::Chance(seen.p),
        ]);
    }
    let shares: Vec<_> = outcomes.iter().map(|seen| (seen.value, seen.p)).collect();
    let series = vec![Series::of_totals(name, &shares)];
    response.grid(histogram(outcomes));
    response.sheet = Sheet::Own(sheet.noted(&answer.notes));
    response.chart = Some(Chart::of_totals(name, "total", series));
}

/// Bars for the totals, which are in ascending order and not empty.
fn histogram(outcomes: &[Seen]) -> Grid {
    let total = |seen: &Seen| i128::from(seen.value);
    let spread = total(&outcomes[outcomes.len() - 1]) - total(&outcomes[0]);
    let fits = |width: &i128| outcomes.len() <= MOST_ROWS || spread / width < MOST_ROWS as i128;
    let width = round_widths().find(fits).unwrap_or(i128::MAX);
    let bands = outcomes.chunk_by(|a, b| total(a).div_euclid(width) == total(b).div_euclid(width));
    let share = |band: &[Seen]| band.iter().map(|seen| seen.p).sum::<f64>();
    let largest = bands.clone().map(share).fold(0.0, f64::max);
    let mut grid = Grid::new(["total", "share", ""]);
    for band in bands {
        let name = match (band[0].value, band[band.len() - 1].value) {
            (total, _) if width == 1 => Cell::whole(total),
            (low, high) if low == high => Cell::text(low),
            (low, high) => Cell::text(format!("{low} to {high}")),
        };
        grid.row([
            name,
            Cell::Chance(share(band)),
            Cell::Bar(share(band) / largest),
        ]);
    }
    grid
}
