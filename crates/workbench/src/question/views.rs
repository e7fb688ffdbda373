//! The answer to `odds`: its results, and the layout that suits them.

use std::sync::Arc;

use super::{
    Layout, Parts, Section,
    distributions::Distributions,
    listing,
    study::{Asked, Finding, Findings},
    versus,
};
use crate::{
    column::{Column, Reading},
    problem::{Advice, Failure, Outcome, Problem},
    response::{Response, Sheet},
    results::{Odds, Outcomes, Output, Statistic},
};

/// More distributions than this are too many to show side by side unasked.
const MOST_SIDE_BY_SIDE: usize = 7;

/// About what one cell of a spreadsheet takes, in bytes.
const CELL_BYTES: u64 = 48;

pub(super) fn lay_out(all: &[Findings], asked: &Asked, response: &mut Response) -> Outcome {
    let (question, view) = (asked.question, &asked.question.view);
    if view.layout == Some(Layout::Versus) {
        return versus::lay_out(all, question.exact, response);
    }
    let findings = all.iter().flat_map(|findings| &findings.distinct);
    let found: Vec<(&Finding, &Arc<Column>)> = findings
        .filter_map(|finding| Some((finding, finding.column.as_ref()?)))
        .collect();
    for &(finding, column) in &found {
        let odds = result(finding, column, asked)?;
        response.results.push(Output::Odds(Box::new(odds)));
    }
    let distributions = Arc::new(Distributions::new(&found, view, question.exact));
    let limit = question.notation.limits().memory();
    // A fraction has two numbers, each with 2.4 digits to the byte.
    let fractions: Vec<u64> = found
        .iter()
        .map(|(_, column)| 5 * column.number_bytes())
        .collect();
    response.too_large = over(fractions.iter().copied().max().unwrap_or(0), limit);
    let mut every_row = distributions.totals.len() as u64 * found.len() as u64 * CELL_BYTES;
    if question.exact {
        every_row += fractions.iter().sum::<u64>();
    }
    let too_many_rows = over(every_row, limit).map(Failure::from);
    if let (true, Some(failure)) = (view.all, &too_many_rows) {
        return Err(failure.clone());
    }

    let are_numbers = found.iter().all(|(_, column)| column.words.is_none());
    if !are_numbers && view.reading != Reading::Exactly {
        let problem = Problem::new("some outcomes are not numbers, and so are in no order");
        let advice = Advice::option("stat", "takes at-least=N, or exactly=A,B for any of those");
        return Err(problem.advise(advice).into());
    }
    let are_tests = found.iter().all(|(_, column)| column.is_test());
    let is_swept = !question.sweep.is_empty();
    let are_many = is_swept && (found.len() > MOST_SIDE_BY_SIDE || all.len() > 1);
    let is_free = view.layout.is_none() && view.reading == Reading::Exactly && !view.all;
    let suits_one_figure = is_free && are_numbers && (are_many || are_tests && found.len() > 1);
    if asked.statistic.is_some() || suits_one_figure {
        let mut parts = Parts::default();
        parts.show.push(Section::Value);
        listing::lay_out(&Findings::answers(all), &parts, response);
        if !are_tests && asked.statistic.is_none() {
            response.advise(Advice::option("all", "shows every distribution"));
        }
    } else {
        match view.layout {
            Some(Layout::Summary) => distributions.summarise(response)?,
            Some(Layout::Transposed) => distributions.transpose(response),
            None if is_free && is_swept && !are_numbers => distributions.transpose(response),
            _ => distributions.list(response),
        }
        if view.layout == Some(Layout::Summary) && is_swept && all.len() > 1 {
            response.chart = Some(listing::chart(&Findings::answers(all)));
        }
    }
    if asked.statistic.is_none() && view.layout != Some(Layout::Summary) {
        let is_transposed = view.layout == Some(Layout::Transposed);
        response.sheet = Sheet::Large(Box::new(move || match &too_many_rows {
            Some(failure) => Err(failure.clone()),
            None => Ok(distributions.spreadsheet(is_transposed)),
        }));
    }
    Ok(())
}

/// Refuses output that would far outweigh the odds, as the fractions of a huge roll do.
fn over(bytes: u64, limit: u64) -> Option<Problem> {
    (bytes > limit).then(|| {
        let (bytes, limit) = (bytes >> 20, limit >> 20);
        Problem::new(format!(
            "the output takes about {bytes} MiB, over the memory limit of {limit} MiB"
        ))
        .help("text, and CSV without fractions, take less")
        .advise(Advice::raise("max_memory"))
    })
}

fn result(finding: &Finding, column: &Arc<Column>, asked: &Asked) -> Outcome<Odds> {
    let (answer, totals) = (&finding.answer, column.totals());
    let statistic = match &asked.statistic {
        Some(statistic) => Some(Statistic {
            name: answer.goal.clone(),
            amount: statistic.of(column)?,
        }),
        None => None,
    };
    let mean_exact = column.mean_exact();
    let plays = (answer.policy != super::wording::NO_POLICY)
        .then(|| format!("{}{}.", answer.label(), answer.play()));
    Ok(Odds {
        expression: finding.expression.clone(),
        name: answer.name.clone(),
        dialect: finding.dialect,
        settings: answer.settings.clone(),
        mean: totals.map(|odds| odds.mean()),
        variance: totals.map(|odds| odds.variance()),
        variance_exact: mean_exact.as_ref().and_then(|_| totals?.variance_exact()),
        mean_exact,
        median: totals.and_then(|odds| odds.median().copied()),
        quartiles: column.quartiles(),
        statistic,
        min: totals.and_then(|odds| odds.min().copied()),
        max: totals.and_then(|odds| odds.max().copied()),
        outcomes: Outcomes {
            column: Arc::clone(column),
            reading: asked.question.view.reading,
        },
        tail: column.odds.tail().to_f64(),
        endless: answer.endless,
        notes: plays
            .into_iter()
            .chain(super::wording::qualifiers(std::slice::from_ref(answer)))
            .collect(),
    })
}
