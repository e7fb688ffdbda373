//! A game as the subject of a question.

use std::cell::RefCell;

use coldroll_engines::Plan;
use coldroll_game::{Goal, Objective, Setting};
use coldroll_odds::{Detail, Limits, OddsError};

use super::{
    Method, Parts, Section, Strategy,
    study::{Asked, Finding, Study},
    wording::BEST,
};
use crate::{
    column::Column,
    games::{AnySolution, AnySolvable, Builder, Outline, quick},
    problem::{Advice, Failure, Outcome, Problem},
    progress::Watcher,
    results::{Answer, Part},
};

/// Where a game hides something, best play is only a bound, and is not worth a long wait unasked.
const HIDDEN_GAME_STATES: u64 = 1_000_000;

/// The lines of a policy card, unless another number is asked for, and the most that can be.
const USUAL_LINES: u16 = 12;
const MOST_LINES: u16 = 1000;

pub(super) struct GameStudy {
    /// The file's name, or the built-in scenario's.
    subject: String,
    builder: Builder,
    set: Vec<Setting>,
    /// The rule of thumb that is played in place of best play, and why. Once one setting has needed
    /// it, every setting plays it.
    fallback: RefCell<Option<(String, Option<String>)>>,
}

impl GameStudy {
    pub fn new(subject: &str, builder: Builder) -> Self {
        Self {
            subject: subject.into(),
            builder,
            set: Vec::new(),
            fallback: RefCell::default(),
        }
    }

    /// A key as the game spells it, so that one sweep can set a file's `AC` and the dice's `@ac`.
    fn own_key<'a>(&'a self, key: &'a str) -> &'a str {
        let capitals = key.to_uppercase();
        let mut known = self.builder.keys.iter();
        known
            .find(|known| **known == capitals)
            .map_or(key, |known| known)
    }

    /// Simulates best play or, where that will not do, the first rule of thumb.
    fn simulate(&self, case: &mut Case) -> Result<(), OddsError> {
        let policy = &case.asked.question.strategy.policy;
        let (None, Some(first)) = (policy, case.outline.tactics.first().cloned()) else {
            return case.simulate();
        };
        let mut fallback = self.fallback.borrow_mut();
        // Best play would see what is hidden, and a simulation is asked how real players fare.
        if fallback.is_none() && !case.outline.hides_information {
            match case.simulate() {
                Err(OddsError::TooLarge { .. }) => {}
                other => return other,
            }
            let why = format!("best play is too large to find, so `{first}` is played");
            *fallback = Some((first.clone(), Some(why)));
        }
        let (name, why) = fallback.get_or_insert((first, None));
        let place = case.outline.tactics.iter().position(|known| known == name);
        case.plan.tactic = place.or(Some(0));
        case.answer.warnings.extend(why.clone());
        case.simulate()
    }

    fn explain(&self, error: OddsError, case: &Case) -> Failure {
        let OddsError::TooLarge { limit, .. } = &error else {
            return error.into();
        };
        let mut simulate = Advice::request(
            format!("simulate {}", self.subject),
            "takes the same settings",
        );
        let tactic = case.outline.tactics.get(case.plan.tactic.unwrap_or(0));
        simulate.option = tactic.map(|name| format!("policy {name}"));
        let raise = Advice::raise(format!("limit {}=N", limit.name()));
        Problem::new(&error).advise(simulate).advise(raise).into()
    }
}

impl From<OddsError> for Failure {
    fn from(error: OddsError) -> Self {
        match error {
            OddsError::Cancelled => Self::cancelled(),
            OddsError::Fault(fault) => fault.into(),
            other => Self::new(other),
        }
    }
}

impl Study for GameStudy {
    fn set(&mut self, settings: Vec<Setting>) {
        self.set = settings;
    }

    fn has_key(&self, key: &str) -> bool {
        let key = self.own_key(key);
        let top = key.split('.').next().unwrap_or_default();
        self.builder.keys.iter().any(|known| known == top)
    }

    fn find(&self, asked: &Asked, settings: &[Setting], watcher: &Watcher) -> Outcome<Finding> {
        let own = |set: &Setting| Setting::new(self.own_key(set.key()), set.text());
        let settings: Vec<Setting> = self.set.iter().chain(settings).map(own).collect();
        let game = (self.builder.build)(&settings)?;
        let watch = |progress| watcher.relay(progress);
        let mut case = Case::new(&*game, asked, &watch)?;
        let found = match asked.method {
            Method::Odds => case.distribution().map(Some),
            Method::Solve => case.solve().map(|()| None),
            Method::Simulate => self.simulate(&mut case).map(|()| None),
        };
        let column = found.map_err(|error| self.explain(error, &case))?;
        let mut finding = Finding {
            answer: case.finish(),
            expression: self.subject.clone(),
            ..Finding::default()
        };
        if let Some(column) = column {
            let is_test = column.is_test();
            finding.sum_up(column, asked, is_test)?;
        }
        Ok(finding)
    }
}

/// One question about one game, and its answer so far.
struct Case<'a> {
    game: &'a dyn AnySolvable,
    asked: &'a Asked<'a>,
    outline: Outline,
    plan: Plan<'a>,
    answer: Answer,
}

impl<'a> Case<'a> {
    fn new(
        game: &'a dyn AnySolvable,
        asked: &'a Asked,
        watch: coldroll_odds::Watch<'a>,
    ) -> Outcome<Self> {
        let (question, outline) = (asked.question, game.outline());
        let mut measures: Vec<&str> = outline.measures.iter().map(|m| m.name()).collect();
        measures.extend((!outline.has_length).then_some("steps"));
        let named = asked.parts.distribution.iter().chain(&asked.parts.timeline);
        if let Some(unknown) = named
            .chain(&question.view.of)
            .find(|name| !measures.contains(&name.as_str()))
        {
            return Err(Problem::no_such("measure", unknown, &measures).into());
        }
        let plan = Plan {
            objective: objective(&outline, &question.strategy)?,
            tactic: tactic(&outline, &question.strategy)?,
            limits: asked
                .ceiling
                .solver(usual_limits(&outline), &question.strategy.limit)?,
            threads: question.threads,
            watch,
        };
        let goal = plan.objective.goal();
        let described = outline.goals.iter().find(|(_, known, _)| known == goal);
        let answer = Answer {
            scenario: outline.name.clone(),
            goal: described.map_or_else(|| goal.to_string(), |(.., words)| words.clone()),
            is_chance: matches!(goal, Goal::Chance(_)),
            warnings: outline.warnings.clone(),
            ..Answer::default()
        };
        Ok(Self {
            game,
            asked,
            outline,
            plan,
            answer,
        })
    }

    /// Says who played, and what that makes of the value.
    fn finish(self) -> Answer {
        let (objective, mut answer) = (&self.plan.objective, self.answer);
        let tactic = self.plan.tactic.map(|index| &*self.outline.tactics[index]);
        answer.policy = tactic.unwrap_or(BEST).into();
        answer.sees_hidden = tactic.is_none() && self.outline.hides_information;
        if answer.sees_hidden {
            let so = match (objective.opponents(), objective.is_minimised()) {
                ([], false) => "it is an upper bound on what a player can do",
                ([], true) => "it is a lower bound on what a player can do",
                _ => "between real players it may be higher or lower",
            };
            answer
                .notes
                .push(format!("This play sees what the game hides, so {so}."));
        }
        self.game
            .qualify(*objective == self.outline.objective, &mut answer);
        answer
    }

    fn solution(&mut self, exact: bool) -> Result<Box<dyn AnySolution + 'a>, OddsError> {
        let solution = self.game.solve(&self.plan, exact)?;
        let (value, solved) = solution.value();
        (self.answer.value, self.answer.exact) = (value.value, value.exact);
        self.answer.solved = Some(solved);
        Ok(solution)
    }

    /// The odds of the game's endings, or of a measure's total.
    fn distribution(&mut self) -> Result<Column, OddsError> {
        let question = self.asked.question;
        let (of, answer) = (question.view.of.as_deref(), &mut self.answer);
        if let Some(own) = self
            .game
            .distribution(&self.plan, of, question.exact, answer)
        {
            // Words have no mean, so a trend or a target is of the game's objective.
            let own = own?;
            let needs_value = !question.expect.is_empty() || question.tune.is_some();
            if needs_value && own.words.is_some() && self.asked.statistic.is_none() {
                self.solution(question.exact)?;
            }
            return Ok(own);
        }
        let detail = question
            .view
            .of
            .as_ref()
            .map_or(Detail::Endings, |_| Detail::Distributions);
        let mut found = Answer::default();
        self.solution(question.exact)?
            .follow(&self.plan, detail, &mut found)?;
        let measured = question
            .view
            .of
            .as_ref()
            .and_then(|name| found.measure(name));
        let column = if let Some(measured) = measured {
            let totals = measured.outcomes.iter();
            let totals = totals.map(|total| (total.value.into(), total.p, total.exact.clone()));
            Column::of_game(totals.collect(), measured.tail.unwrap_or(0.0))
        } else {
            let endings = found.endings.into_iter();
            let endings = endings.map(|end| (end.name.into(), end.chance.value, end.chance.exact));
            Column::of_game(endings.collect(), 0.0)
        };
        Ok(column?)
    }

    fn solve(&mut self) -> Result<(), OddsError> {
        let solution = self.solution(self.asked.question.exact)?;
        if self.asked.parts.are_named() {
            if let Some(detail) = detail(&self.asked.parts) {
                solution.follow(&self.plan, detail, &mut self.answer)?;
            }
            return self.advise(&*solution, self.plan.limits);
        }
        // Nobody named these parts, so each gives way to a cheaper one rather than fail or be slow.
        let mut plan = self.plan.clone();
        plan.limits = quick(plan.limits);
        let is_found = |found| match found {
            Err(OddsError::Cancelled) => Err(OddsError::Cancelled),
            other => Ok(Result::is_ok(&other)),
        };
        let mut is_whole = solution.value().1.states as u64 <= plan.limits.states;
        if is_whole {
            if !is_found(solution.follow(&plan, Detail::Distributions, &mut self.answer))? {
                is_found(solution.follow(&plan, Detail::Means, &mut self.answer))?;
                is_whole = false;
            }
            is_whole &= is_found(self.advise(&*solution, plan.limits))?;
        }
        if !is_whole {
            let warning =
                "parts that are slow to find are left out: name those that you want shown";
            self.answer.warnings.push(warning.into());
        }
        Ok(())
    }

    /// Adds the card and the rules of thumb, which only best play has.
    fn advise(&mut self, solution: &dyn AnySolution, limits: Limits) -> Result<(), OddsError> {
        let parts = &self.asked.parts;
        if self.plan.tactic.is_some() {
            self.answer.warnings.extend(no_advice(parts));
            return Ok(());
        }
        if parts.has(Section::Card) {
            let lines = parts.lines.unwrap_or(USUAL_LINES).clamp(1, MOST_LINES);
            self.answer.card = Some(solution.card(lines.into())?);
        }
        if parts.has(Section::Tactics) {
            self.answer.tactics = solution.against_tactics(limits)?;
        }
        Ok(())
    }

    fn simulate(&mut self) -> Result<(), OddsError> {
        let (trials, parts) = (&self.asked.question.trials, &self.asked.parts);
        let detail = detail(parts).unwrap_or(Detail::Endings);
        let tally = self.game.simulate(&self.plan, trials.batch(detail))?;
        self.answer.set_tally(&tally);
        self.answer.warnings.extend(no_advice(parts));
        self.answer
            .warnings
            .extend(trials.shortfall(tally.estimate().margin()));
        if let (Some(simulated), Some(_)) = (&mut self.answer.simulated, trials.part) {
            let game = self.game.identity();
            simulated.part = Some(Part { game, tally });
        }
        Ok(())
    }
}

/// The game's own objective, or its sides playing for the ending or the measure that is named.
fn objective(outline: &Outline, strategy: &Strategy) -> Outcome<Objective> {
    let name = match (&strategy.maximise, &strategy.minimise) {
        (None, None) => return Ok(outline.objective.clone()),
        (Some(name), None) | (None, Some(name)) => name,
        _ => {
            return Err(Failure::new(
                "give a goal to maximise or one to minimise, not both",
            ));
        }
    };
    let names: Vec<&String> = outline.goals.iter().map(|(name, ..)| name).collect();
    let place = names.iter().position(|&known| known == name);
    let place = place.ok_or_else(|| Problem::no_such("ending or measure", name, &names))?;
    if names[place + 1..].contains(&name) {
        let problem = Problem::new(format!("`{name}` is both an ending and a measure"));
        return Err(problem.help("rename one of them").into());
    }
    let mut objective = Objective::new(outline.goals[place].1.clone());
    if strategy.minimise.is_some() {
        objective = objective.minimised();
    }
    let opponents = outline.objective.opponents().iter().copied();
    Ok(opponents.fold(objective, Objective::against))
}

fn tactic(outline: &Outline, strategy: &Strategy) -> Outcome<Option<usize>> {
    let Some(name) = strategy.policy.as_ref().filter(|&name| name != BEST) else {
        return Ok(None);
    };
    let known = [&outline.tactics[..], &[BEST.into()]].concat();
    let place = known.iter().position(|known| known == name);
    Ok(Some(
        place.ok_or_else(|| Problem::no_such("policy", name, &known))?,
    ))
}

fn usual_limits(outline: &Outline) -> Limits {
    let mut limits = Limits::default();
    if outline.hides_information {
        limits.states = HIDDEN_GAME_STATES;
    }
    limits
}

fn no_advice(parts: &Parts) -> Option<String> {
    let is_wanted = parts.show.contains(&Section::Card) || parts.show.contains(&Section::Tactics);
    is_wanted.then(|| "the card and the tactics come from `solve` with best play".into())
}

/// How much of what happens these parts need.
fn detail(parts: &Parts) -> Option<Detail> {
    if parts.has(Section::Length) || !parts.distribution.is_empty() || !parts.timeline.is_empty() {
        Some(Detail::Distributions)
    } else if parts.has(Section::Measures) {
        Some(Detail::Means)
    } else {
        parts.has(Section::Endings).then_some(Detail::Endings)
    }
}
