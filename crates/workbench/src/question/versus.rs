//! The chance that one roll beats, ties or loses to another.

use dice::Distribution;
use serde_json::Value;

use super::{
    study::{Finding, Findings},
    wording,
};
use crate::{
    chart::{Chart, Series},
    column::Column,
    page::{Cell, Grid},
    problem::{Failure, Outcome},
    response::{Response, Sheet},
    results::{Amount, Output, Settings, Versus},
};

/// The most pairs in one answer.
const MOST_PAIRS: usize = 1000;

fn totals(finding: &Finding) -> Outcome<&Distribution> {
    let totals = finding.column.as_deref().and_then(Column::totals);
    totals.ok_or_else(|| {
        let name = finding.answer.label();
        Failure::new(format!(
            "only outcomes that are numbers can beat each other, and {name} has others"
        ))
    })
}

fn compare(first: &Finding, second: &Finding, settings: Settings) -> Outcome<Versus> {
    let columns = [first, second].map(|finding| finding.column.as_deref());
    let contest = totals(first)?.versus(totals(second)?);
    let are_exact = columns
        .iter()
        .flatten()
        .all(|column| column.has_fractions());
    let is_exact = are_exact && contest.undecided.is_zero();
    let [beats, ties, loses] = [contest.beats, contest.ties, contest.loses]
        .map(|chance| Amount::new(chance.to_f64(), is_exact.then_some(chance)));
    Ok(Versus {
        first: first.answer.label().into(),
        second: second.answer.label().into(),
        settings,
        beats,
        ties,
        loses,
        notes: wording::qualifiers(&[first.answer.clone(), second.answer.clone()]),
    })
}

pub(super) fn lay_out(all: &[Findings], exact: bool, response: &mut Response) -> Outcome {
    let points = all[0].places.points().len();
    if !(1..=MOST_PAIRS).contains(&(all.len() * (all.len() - 1) / 2 * points)) {
        let message = format!(
            "give two or more rolls to set against each other, in at most {MOST_PAIRS} pairs"
        );
        return Err(Failure::new(message));
    }
    let mut pairs = Vec::new();
    for (index, ours) in all.iter().enumerate() {
        for theirs in &all[index + 1..] {
            for ((settings, first), (_, second)) in ours.at_points().zip(theirs.at_points()) {
                pairs.push(compare(first, second, settings)?);
            }
        }
    }

    let mut header = vec!["roll", "against"];
    header.extend(pairs[0].settings.0.iter().map(|set| set.key()));
    header.extend(["beats", "ties", "loses"]);
    header.extend(if exact {
        &["beats exact", "ties exact", "loses exact"][..]
    } else {
        &[]
    });
    let mut grid = Grid::new(header);
    for pair in &pairs {
        let mut row = vec![Cell::text(&pair.first), Cell::text(&pair.second)];
        row.extend(pair.settings.cells());
        row.extend(chances(pair).map(|chance| Cell::Chance(chance.value)));
        row.extend(chances(pair).map(|chance| Cell::exact(chance.exact.clone())));
        grid.row(row);
    }
    let findings = all.iter().flat_map(|findings| &findings.distinct);
    let answers: Vec<_> = findings.map(|finding| finding.answer.clone()).collect();
    response.sheet = Sheet::Own(grid.clone().noted(&wording::qualifiers(&answers)));
    response.grid(grid);
    response.chart = Some(chart(&pairs, all.len() == 2));
    response
        .results
        .extend(pairs.into_iter().map(|pair| Output::Versus(Box::new(pair))));
    Ok(())
}

fn chances(pair: &Versus) -> [&Amount; 3] {
    [&pair.beats, &pair.ties, &pair.loses]
}

/// The three chances against the setting, if there is one pair and one key, or else for each row.
fn chart(pairs: &[Versus], is_one_pair: bool) -> Chart {
    let rivals = |pair: &Versus| format!("{} against {}", pair.first, pair.second);
    let place = |pair: &Versus| match (&pair.settings.0[..], is_one_pair) {
        ([only], true) => only.value().clone(),
        ([], _) => Value::from(rivals(pair)),
        (_, true) => pair.settings.to_string().into(),
        (_, false) => format!("{}, {}", rivals(pair), pair.settings).into(),
    };
    let series = ["beats", "ties", "loses"]
        .into_iter()
        .enumerate()
        .map(|(index, name)| {
            Series::new(
                name,
                (0..).zip(pairs.iter().map(|pair| chances(pair)[index].value)),
            )
        });
    let keys: Vec<&str> = pairs[0].settings.0.iter().map(|set| set.key()).collect();
    Chart {
        title: if is_one_pair {
            rivals(&pairs[0])
        } else {
            "Roll against roll".into()
        },
        x_label: keys.join(", "),
        y_label: "chance".into(),
        is_chance: true,
        ..Chart::against(
            &pairs.iter().map(place).collect::<Vec<_>>(),
            series.collect(),
            false,
        )
    }
}
