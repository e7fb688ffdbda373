//! Asking every subject at every setting: sweeps, their trends, and tuning.

use std::{cell::RefCell, collections::HashMap};

use coldroll_game::Setting;
use coldroll_odds::{Axis, Sweep, Trend};

use super::{
    Method, Question, Section, Tuning, listing, sampling, single,
    study::{Asked, Finding, Findings},
    subjects::{self, Entry},
    views, wording,
};
use crate::{
    bench::Workbench,
    problem::{Advice, Failure, Outcome, Problem},
    response::Response,
    results::{Answer, Output, Settings},
    subject::without_at,
    text::distinct,
};

/// A value this near to a target has reached it, since floats and cut-off tails miss by less.
const TARGET_TOLERANCE: f64 = 1e-9;

const TRENDS: [Trend; 4] = [
    Trend::Increasing,
    Trend::Decreasing,
    Trend::StrictlyIncreasing,
    Trend::StrictlyDecreasing,
];

pub(crate) fn answer(bench: &Workbench, method: Method, question: &Question) -> Outcome<Response> {
    let axes = question
        .sweep
        .iter()
        .chain(question.tune.iter().map(|tuning| &tuning.vary));
    let axes = axes.map(|text| without_at(text).parse::<Axis>());
    let axes = axes.collect::<Result<Vec<_>, _>>().map_err(Failure::new)?;
    let sweep = Sweep::new(axes).map_err(Failure::new)?;
    let mut parts = question.parts.clone();
    if !parts.are_named() && (!sweep.axes().is_empty() || question.subjects.len() > 1) {
        parts.show.push(Section::Value);
    }
    let statistic = question.view.stat.as_deref().map(str::parse).transpose()?;
    let ceiling = &bench.ceiling;
    let asked = Asked {
        question: &Question {
            notation: ceiling.notation(&question.notation)?,
            trials: ceiling.trials(&question.trials)?,
            threads: ceiling.threads(question.threads)?,
            ..question.clone()
        },
        ceiling,
        method,
        parts,
        statistic,
    };
    let mut response = Response::default();
    let mut studies = subjects::open(bench, &asked, &sweep, &mut response.warnings)?;
    subjects::refuse_idle_options(question, method, &studies)?;
    subjects::share_out(question, &sweep, &mut studies)?;
    let mut inquiry = Inquiry {
        bench,
        asked,
        sweep,
        studies,
        strays: RefCell::default(),
        response,
    };
    let answers = match &question.tune {
        Some(tuning) => inquiry.tune(tuning)?,
        None => inquiry.sweep()?,
    };
    let strays: Option<Vec<Problem>> = inquiry.strays.take().into_iter().collect();
    if let Some(stray) = strays.and_then(|mut strays| strays.pop()) {
        return Err(stray.into());
    }
    let mut response = inquiry.response;
    wording::qualify(&mut response, &answers, &question.look);
    Ok(response)
}

struct Inquiry<'a> {
    bench: &'a Workbench,
    asked: Asked<'a>,
    sweep: Sweep,
    studies: Vec<Entry>,
    /// For each finding, whether it lacks the outcome that was asked about. Some may, but not all.
    strays: RefCell<Vec<Option<Problem>>>,
    response: Response,
}

impl Inquiry<'_> {
    /// Asks one subject at one point, which is the `done`th of them all.
    fn find(&self, entry: &Entry, settings: Vec<Setting>, done: usize) -> Outcome<Finding> {
        let total = self.sweep.points().len() * self.studies.len();
        let watcher = self.bench.watcher.at_setting(done.min(total), total)?;
        let mut finding = entry.study.find(&self.asked, &settings, &watcher)?;
        let asked = self.asked.statistic.as_ref().zip(finding.column.as_ref());
        let stray = asked.and_then(|(statistic, column)| statistic.stray_in(column));
        self.strays.borrow_mut().push(stray);
        let untimed = |name: &&String| {
            let measure = finding.answer.measure(name);
            measure.is_some_and(|it| it.timeline.is_empty() && it.ever.value > 0.0)
        };
        if let Some(name) = self.asked.parts.timeline.iter().find(untimed) {
            let message = format!("`{name}` is known only at the end, so it has no timeline");
            return Err(Failure::new(message));
        }
        finding.answer.name.clone_from(&entry.name);
        finding.answer.settings = Settings(settings);
        Ok(finding)
    }

    fn sweep_one(&self, index: usize, held: &mut u64) -> Outcome<Findings> {
        let (entry, memory) = (
            &self.studies[index],
            self.asked.question.notation.limits().memory(),
        );
        let (mut distinct, mut known) = (Vec::<Finding>::new(), HashMap::new());
        let places = self.sweep.run(|point| {
            let mut settings = point.to_vec();
            settings.retain(|set| entry.keys.iter().any(|key| key == set.key()));
            let texts: Vec<String> = settings.iter().map(ToString::to_string).collect();
            let mut place = distinct.len();
            if self.asked.method == Method::Odds || settings.len() < point.len() {
                place = *known.entry(texts).or_insert(place);
            }
            if place == distinct.len() {
                let mut finding =
                    self.find(entry, settings, index * self.sweep.points().len() + place)?;
                if self.asked.method != Method::Odds {
                    finding.column = None;
                }
                *held += finding.column.as_ref().map_or(0, |column| column.bytes());
                distinct.push(finding);
            }
            if *held / 4 > memory {
                let problem =
                    Problem::new("together these odds are over four times the memory limit");
                return Err(Failure::from(problem.advise(Advice::raise("max_memory"))));
            }
            Ok(place)
        })?;
        Ok(Findings { distinct, places })
    }

    fn sweep(&mut self) -> Outcome<Vec<Answer>> {
        let expected = self.expectations()?;
        let (mut all, mut held) = (Vec::new(), 0);
        for index in 0..self.studies.len() {
            let mut findings = self.sweep_one(index, &mut held)?;
            if has_mixed_policies(findings.distinct.iter().map(|finding| &finding.answer)) {
                findings = self.sweep_one(index, &mut held)?;
            }
            for (keys, trend) in &expected {
                let keys = keys
                    .iter()
                    .filter(|&key| self.studies[index].keys.contains(key));
                let reversals =
                    keys.flat_map(|key| findings.reversals(key, *trend, self.studies.len() > 1));
                self.response.unmet.extend(reversals);
            }
            all.push(findings);
        }
        let (asked, response) = (&self.asked, &mut self.response);
        let findings = || all.iter().flat_map(|findings| &findings.distinct);
        match (asked.method, &findings().collect::<Vec<_>>()[..]) {
            (Method::Odds, _) => views::lay_out(&all, asked, response)?,
            (_, [only]) if self.sweep.axes().is_empty() => match &only.sampled {
                Some(sampled) => sampling::lay_out(sampled, &only.answer, response),
                None => single::lay_out(&only.answer, &asked.parts, response),
            },
            _ => listing::lay_out(&Findings::answers(&all), &asked.parts, response),
        }
        if asked.method != Method::Odds {
            response.results.extend(findings().map(Finding::output));
        }
        Ok(findings().map(|finding| finding.answer.clone()).collect())
    }

    /// Each trend that is expected, with the keys along which it must hold.
    fn expectations(&self) -> Outcome<Vec<(Vec<String>, Trend)>> {
        let keys: Vec<String> = self
            .sweep
            .axes()
            .iter()
            .map(|axis| axis.key().into())
            .collect();
        let names = TRENDS.map(|trend| trend.to_string());
        let read = |text: &String| {
            let (key, name) = without_at(text).split_once('=').unzip();
            let name = name.unwrap_or(text);
            let place = names.iter().position(|known| known == name);
            let trend = TRENDS[place.ok_or_else(|| Problem::no_such("trend", name, &names))?];
            match key.map(String::from) {
                Some(key) if keys.contains(&key) => Ok((vec![key], trend)),
                Some(key) => Err(Problem::no_such("swept key", &key, &keys).into()),
                None => Ok((keys.clone(), trend)),
            }
        };
        self.asked.question.expect.iter().map(read).collect()
    }

    fn tune(&mut self, &Tuning { target, .. }: &Tuning) -> Outcome<Vec<Answer>> {
        let search = || {
            let mut done = 0..;
            let ask = |settings: &[Setting]| {
                let done = done.next().unwrap_or_default();
                let answer = self.find(&self.studies[0], settings.into(), done)?.answer;
                if answer.is_chance && !(0.0..=1.0).contains(&target) {
                    let message =
                        format!("the target is a chance, from 0 to 1 or 0% to 100%, not {target}");
                    return Err(Failure::new(message));
                }
                Ok(answer)
            };
            self.sweep.axes()[0].tune(target, ask, |answer| answer.value)
        };
        let mut tuned = search()?;
        if has_mixed_policies(tuned.tried().iter().map(|point| &point.value)) {
            tuned = search()?;
        }
        let mut tried: Vec<Answer> = tuned
            .tried()
            .iter()
            .map(|point| point.value.clone())
            .collect();
        let mut nearest = tuned.nearest().value.clone();
        let slack = TARGET_TOLERANCE * target.abs().max(1.0);
        let are_above = tried.iter().all(|answer| answer.value > target + slack);
        if are_above || tried.iter().all(|answer| answer.value < target - slack) {
            let warning = "no value that was tried reaches the target: widen the range";
            nearest.warnings.push(warning.into());
        }
        listing::lay_out(
            std::slice::from_ref(&tried),
            &self.asked.parts,
            &mut self.response,
        );
        let [target, value] = [target, nearest.value].map(|value| nearest.cell(value).for_person());
        let verdict = format!("Nearest to {target}: {}, at {value}", nearest.settings);
        self.response.heading(verdict);
        tried.push(nearest.clone());
        self.response
            .results
            .push(Output::Answer(Box::new(nearest)));
        Ok(tried)
    }
}

/// Whether best play went out of reach on the way. Asked again, the game then keeps to one policy.
fn has_mixed_policies<'a>(answers: impl Iterator<Item = &'a Answer>) -> bool {
    distinct(answers.map(|answer| &answer.policy)).len() > 1
}
