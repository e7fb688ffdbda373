//! The host's limits, which a request may lower and never raise.

use std::collections::BTreeMap;

use coldroll_odds::Limits;
use dice::OddsLimits;

use crate::{
    notation::Notation,
    problem::{Failure, Outcome, Problem},
    trials::{self, Trials},
};

/// The most that each limit may be. One that the host has not capped stays at its usual value or
/// below, unless the ceiling `is_lifted`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ceiling {
    caps: BTreeMap<String, u64>,
    pub is_lifted: bool,
}

/// Every limit, with its usual value.
fn usual_limits() -> Vec<(&'static str, u64)> {
    let (odds, mut solver) = (OddsLimits::default(), Limits::default());
    let mut all = vec![
        ("max_dice", 1_000_000),
        ("max_nesting", 256),
        ("max_work", odds.work()),
        ("max_memory", odds.memory() >> 20),
        ("trials", trials::FOR_PRECISION),
        ("threads", 64),
    ];
    #[cfg(feature = "tables")]
    {
        let tables = tables::Limits::default();
        all.push(("max_depth", tables.depth.into()));
        all.push(("max_rolls", tables.rolls as u64));
        all.push(("max_steps", tables.steps as u64));
    }
    for name in Limits::NAMES {
        all.extend(solver.field_mut(name).map(|usual| (name, *usual)));
    }
    all
}

fn usual(name: &str) -> Option<u64> {
    let found = usual_limits().into_iter().find(|&(own, _)| own == name);
    found.map(|(_, usual)| usual)
}

impl Ceiling {
    pub fn cap(&mut self, name: &str, most: u64) -> Outcome {
        // A build with no tables takes the same caps as one that has them.
        if usual(name).is_none() && !["max_depth", "max_rolls", "max_steps"].contains(&name) {
            let (known, _): (Vec<&str>, Vec<u64>) = usual_limits().into_iter().unzip();
            return Err(Problem::no_such("limit", name, &known).into());
        }
        self.caps.insert(name.into(), most);
        Ok(())
    }

    fn most(&self, name: &str) -> u64 {
        match self.caps.get(name) {
            Some(&cap) => cap,
            None if self.is_lifted => u64::MAX,
            None => usual(name).unwrap_or(u64::MAX),
        }
    }

    fn check(&self, name: &str, asked: u64) -> Outcome {
        let most = self.most(name);
        if asked > most {
            let message = format!("`{name}` may be at most {most} here, not {asked}");
            return Err(Failure::new(message));
        }
        Ok(())
    }

    /// Refuses a limit that is asked too high, and fills in one that is capped below its usual value.
    pub fn fit<N>(&self, name: &str, limit: &mut Option<N>) -> Outcome
    where
        N: Copy + TryInto<u64> + TryFrom<u64>,
    {
        if let Some(asked) = *limit {
            return self.check(name, asked.try_into().unwrap_or(u64::MAX));
        }
        if Some(self.most(name)) < usual(name) {
            *limit = self.most(name).try_into().ok();
        }
        Ok(())
    }

    pub fn notation(&self, asked: &Notation) -> Outcome<Notation> {
        let mut notation = asked.clone();
        self.fit("max_dice", &mut notation.max_dice)?;
        self.fit("max_nesting", &mut notation.max_nesting)?;
        self.fit("max_work", &mut notation.max_work)?;
        self.fit("max_memory", &mut notation.max_memory)?;
        Ok(notation)
    }

    pub fn trials(&self, asked: &Trials) -> Outcome<Trials> {
        let (mut trials, range) = (asked.clone(), asked.range());
        let count = range.end.saturating_sub(range.start);
        if asked.count.is_none() && asked.part.is_none() {
            trials.count = Some(count.min(self.most("trials")));
        } else {
            self.check("trials", count)?;
        }
        Ok(trials)
    }

    /// No threads mean one on each core, or else as many as the host allows.
    pub fn threads(&self, asked: usize) -> Outcome<usize> {
        let mut threads = (asked > 0).then_some(asked);
        self.fit("threads", &mut threads)?;
        Ok(threads.unwrap_or(0))
    }

    /// The solver's limits: those that are asked for, and otherwise these, or lower.
    pub fn solver(&self, mut limits: Limits, asked: &BTreeMap<String, u64>) -> Outcome<Limits> {
        for name in Limits::NAMES {
            if let Some(limit) = limits.field_mut(name) {
                *limit = self.most(name).min(*limit);
            }
        }
        for (name, &value) in asked {
            let unknown = || Problem::no_such("limit", name, &Limits::NAMES);
            *limits.field_mut(name).ok_or_else(unknown)? = value;
            self.check(name, value)?;
        }
        Ok(limits)
    }

    /// Leaves out the advice to raise a limit that cannot be raised.
    pub fn prune(&self, mut failure: Failure) -> Failure {
        let is_open = |name: &str| Some(self.most(name)) > usual(name);
        for problem in &mut failure.problems {
            problem
                .advice
                .retain(|advice| advice.raises().is_none_or(is_open));
        }
        failure
    }
}
