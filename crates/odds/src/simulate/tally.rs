use std::ops::Range;

use coldroll_game::dice::Seed;
use serde::{Deserialize, Serialize};

use super::{Estimate, estimate::scatter, histogram::Histogram};
use crate::{
    Detail, EndingOdds, MeasureOdds, Outcomes, Point, Spread,
    ledger::{Entry, Ledger, STEPS, Target},
};

/// Totals farther than this from 0 go in a distribution's tail, so that memory has a limit.
const WIDEST: u64 = 100_000;

/// What a simulation counted. Tallies of separate ranges of trials [merge](Self::merge) into just
/// what one simulation of them all would give, so a job can be split across machines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "Counts")]
pub struct Tally(pub(super) Counts);

/// What a simulation counted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Counts {
    /// The seed of every trial's dice.
    seed: Seed,
    /// The numbers of the trials, as ascending ranges that leave out their ends.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<Trials>"))]
    pub ranges: Vec<Range<u64>>,
    /// What the estimate is of.
    goal: Question,
    /// How much was counted.
    detail: Detail,
    /// How the trials ended.
    pub endings: Vec<EndingCount>,
    /// The game's measures, and then its steps if no measure is its length.
    pub measures: Vec<MeasureCount>,
    /// The measure that is the game's length; null if steps are.
    length: Option<String>,
}

/// A range of trials.
#[cfg(feature = "schema")]
#[derive(schemars::JsonSchema)]
#[expect(dead_code, reason = "it only describes the fields of a `Range`")]
struct Trials {
    /// The number of the first.
    start: u64,
    /// The number after the last.
    end: u64,
}

/// The chance of an ending, or the total of a measure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
enum Question {
    /// The chance of the ending with this name.
    Chance(String),
    /// The total of the measure with this name.
    Total(String),
}

/// The trials that had one ending.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct EndingCount {
    /// The ending's name.
    name: String,
    /// How many trials had it.
    pub trials: u64,
}

/// One measure's totals over the trials.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct MeasureCount {
    /// The measure's name.
    name: String,
    /// The sum of the totals, in decimal digits.
    #[serde(with = "digits")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    sum: i128,
    /// The sum of their squares, in decimal digits.
    #[serde(with = "digits")]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    squares: u128,
    /// The number of trials in which it occurred.
    occurred: u64,
    /// The number of trials with each total.
    #[cfg_attr(
        feature = "schema",
        schemars(with = "std::collections::BTreeMap<i64, u64>")
    )]
    totals: Histogram,
    /// The number of trials in which it first occurred at each length.
    #[cfg_attr(
        feature = "schema",
        schemars(with = "std::collections::BTreeMap<i64, u64>")
    )]
    first_at: Histogram,
}

/// JavaScript would round these numbers, so they are stored as text.
mod digits {
    use std::{fmt::Display, str::FromStr};

    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(number: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(number)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
        from: D,
    ) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(Error::custom)
    }
}

impl MeasureCount {
    /// Adds a trial. Returns `false` if a sum overflows.
    #[inline]
    pub fn add(&mut self, entry: &Entry, timed: bool) -> bool {
        let size = entry.total.unsigned_abs();
        let (squares, overflowed) = self.squares.overflowing_add(u128::from(size).pow(2));
        self.squares = squares;
        self.sum += i128::from(entry.total);
        self.occurred += u64::from(entry.occurred);
        if timed {
            self.list(entry);
        }
        !overflowed
    }

    /// Adds a trial to the distributions.
    #[inline]
    fn list(&mut self, entry: &Entry) {
        if entry.total.unsigned_abs() <= WIDEST {
            self.totals.add(entry.total, 1);
        }
        if entry.occurred && entry.first_at.unsigned_abs() <= WIDEST {
            self.first_at.add(entry.first_at, 1);
        }
    }

    fn odds(&self, trials: u64, detail: Detail) -> MeasureOdds {
        let share = |count: u64| count as f64 / trials as f64;
        let point = |value, count| Point {
            value,
            p: share(count),
        };
        let mut so_far = 0;
        let by_length = self.first_at.iter().map(|(length, count)| {
            so_far += count;
            point(length, so_far)
        });
        let listed = detail >= Detail::Distributions;
        MeasureOdds {
            name: self.name.clone(),
            mean: Estimate::of_total(self.sum, self.squares, trials).into(),
            ever: Estimate::of_chance(self.occurred, trials).into(),
            totals: listed.then(|| Spread {
                points: self.totals.iter().map(|(x, n)| point(x, n)).collect(),
                tail: share(trials - self.totals.trials() as u64),
            }),
            by_length: listed.then(|| by_length.collect()),
        }
    }
}

impl Counts {
    /// The counts of no trials.
    pub fn new(seed: u64, ledger: &Ledger, detail: Detail) -> Self {
        let endings = ledger.ending_names.iter().map(|name| EndingCount {
            name: name.clone(),
            trials: 0,
        });
        let measured = if detail >= Detail::Means {
            ledger.entries.len()
        } else {
            0
        };
        let measures = (0..measured).map(|entry| MeasureCount {
            name: ledger.name(entry).into(),
            ..MeasureCount::default()
        });
        Self {
            seed: Seed(seed),
            ranges: Vec::new(),
            goal: match ledger.target {
                Target::Ending(index) => Question::Chance(ledger.ending_names[index].clone()),
                Target::Measure(index) => Question::Total(ledger.name(index).into()),
            },
            endings: endings.collect(),
            measures: measures.collect(),
            length: ledger.measures.get(ledger.length).map(ToString::to_string),
            detail,
        }
    }

    /// Adds the counts of other trials of the same job. Returns `None` if a sum overflows.
    pub fn absorb(&mut self, other: &Self) -> Option<()> {
        for (own, other) in self.endings.iter_mut().zip(&other.endings) {
            own.trials += other.trials;
        }
        for (own, other) in self.measures.iter_mut().zip(&other.measures) {
            own.sum = own.sum.checked_add(other.sum)?;
            own.squares = own.squares.checked_add(other.squares)?;
            own.occurred += other.occurred;
            let lists = [
                (&mut own.totals, &other.totals),
                (&mut own.first_at, &other.first_at),
            ];
            for (own, other) in lists {
                for (value, count) in other.iter() {
                    own.add(value, count);
                }
            }
        }
        Some(())
    }

    pub fn trials(&self) -> u64 {
        self.endings.iter().map(|ending| ending.trials).sum()
    }

    pub fn estimate(&self) -> Option<Estimate> {
        let trials = self.trials();
        match &self.goal {
            Question::Chance(name) => self
                .endings
                .iter()
                .find(|ending| ending.name == *name)
                .map(|ending| Estimate::of_chance(ending.trials, trials)),
            Question::Total(name) => self
                .measures
                .iter()
                .find(|measure| measure.name == *name)
                .map(|measure| Estimate::of_total(measure.sum, measure.squares, trials)),
        }
    }

    /// Whether the goal is a total that was the same in every trial.
    pub fn is_unvaried(&self) -> bool {
        let Question::Total(name) = &self.goal else {
            return false;
        };
        let is_constant = |it: &MeasureCount| scatter(it.sum, it.squares, self.trials()).is_zero();
        self.measures
            .iter()
            .any(|it| it.name == *name && is_constant(it))
    }

    /// The place of the length among the measures.
    fn length(&self) -> Option<usize> {
        let name = self.length.as_deref().unwrap_or(STEPS);
        self.measures.iter().rposition(|count| count.name == name)
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        let endings = self.endings.iter().map(|ending| &ending.name);
        endings.chain(self.measures.iter().map(|measure| &measure.name))
    }
}

impl TryFrom<Counts> for Tally {
    type Error = String;

    fn try_from(counts: Counts) -> Result<Self, String> {
        let require = |holds: bool, rule: &str| {
            if holds {
                Ok(())
            } else {
                Err(format!("the tally is damaged: {rule}"))
            }
        };
        let ranges = &counts.ranges;
        let apart = ranges.windows(2).all(|pair| pair[0].end <= pair[1].start);
        let filled = !ranges.is_empty() && !ranges.iter().any(Range::is_empty);
        require(apart && filled, "its ranges must ascend, and hold trials")?;
        let trials: u64 = ranges.iter().map(|range| range.end - range.start).sum();
        let ended: u128 = counts.endings.iter().map(|it| u128::from(it.trials)).sum();
        require(ended == trials.into(), "each trial must have one ending")?;
        for measure in &counts.measures {
            let fits = measure.occurred <= trials
                && measure.totals.trials() <= trials.into()
                && measure.first_at.trials() <= measure.occurred.into()
                && measure.sum.unsigned_abs() <= measure.squares;
            require(fits, "a measure's counts must fit its trials")?;
        }
        require(counts.estimate().is_some(), "it must count its goal")?;
        let measured = counts.detail >= Detail::Means;
        require(
            measured == counts.length().is_some(),
            "its measures must fit its detail",
        )?;
        Ok(Self(counts))
    }
}

/// Why two tallies cannot be merged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// They have different seeds.
    #[error("the tallies have different seeds, {0} and {1}: split one seed's trials by range")]
    Seeds(u64, u64),
    /// They differ in their goal, detail, endings or measures.
    #[error("the tallies count different things")]
    Questions,
    /// Both hold the trial with this number.
    #[error("both tallies hold trial {0}")]
    Overlap(u64),
    /// A sum does not fit in 128 bits.
    #[error("a measure's totals are too large to add up")]
    Overflow,
}

impl Tally {
    /// The seed.
    pub fn seed(&self) -> u64 {
        self.0.seed.0
    }

    /// The number of trials, which is at least 1.
    pub fn trials(&self) -> u64 {
        self.0.trials()
    }

    /// The numbers of the trials, in ascending order.
    pub fn ranges(&self) -> &[Range<u64>] {
        &self.0.ranges
    }

    /// The objective's mean, with its 95% interval.
    pub fn estimate(&self) -> Estimate {
        self.0.estimate().expect("a tally counts its goal")
    }

    /// Whether the objective is a total that was the same in every trial. Its interval then cannot
    /// know how far away a rare total may be.
    pub fn is_unvaried(&self) -> bool {
        self.0.is_unvaried()
    }

    /// What happened, in as much [`Detail`] as was counted. A distribution's tail holds the totals
    /// beyond ±100,000.
    pub fn outcomes(&self) -> Outcomes {
        let (counts, trials) = (&self.0, self.trials());
        let endings = counts.endings.iter().map(|ending| EndingOdds {
            name: ending.name.clone(),
            chance: Estimate::of_chance(ending.trials, trials).into(),
        });
        let outcomes = Outcomes {
            endings: endings.collect(),
            length: None,
            measures: Vec::new(),
            trials: Some(trials),
            bound: 0.0,
        };
        let Some(length) = counts.length() else {
            return outcomes;
        };
        let measures = counts
            .measures
            .iter()
            .map(|count| count.odds(trials, counts.detail));
        let declared = counts.length.as_ref().map_or(length, |_| usize::MAX);
        outcomes.with_measures(measures.collect(), length, declared)
    }

    /// Adds another range of trials, or fails and changes nothing.
    ///
    /// A tally does not hold the game's setup or the policy: the caller must keep those the same.
    ///
    /// # Example: split a job in two
    ///
    /// ```
    /// use coldroll_odds::{Simulator, game::Scenario};
    /// use cyborg_hack::run::{Run, never_save};
    ///
    /// let run = Run::from_text("")?;
    /// let play = |trials| Simulator::new(&run).seed(7).range(trials).run(&never_save);
    /// let mut tally = play(0..400)?;
    /// tally.merge(&play(400..1_000)?)?;
    /// assert_eq!(tally, play(0..1_000)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A [`MergeError`] if the two differ in their seed or in what they count, or share a trial.
    pub fn merge(&mut self, other: &Self) -> Result<(), MergeError> {
        let (mut merged, other) = (self.0.clone(), &other.0);
        if merged.seed != other.seed {
            return Err(MergeError::Seeds(merged.seed.0, other.seed.0));
        }
        let asks = |c: &Counts| (c.goal.clone(), c.detail, c.length.clone(), c.endings.len());
        if asks(&merged) != asks(other) || !merged.names().eq(other.names()) {
            return Err(MergeError::Questions);
        }
        let mut ranges = [std::mem::take(&mut merged.ranges), other.ranges.clone()].concat();
        ranges.sort_by_key(|range| range.start);
        for range in ranges {
            match merged.ranges.last_mut() {
                Some(last) if last.end > range.start => {
                    return Err(MergeError::Overlap(range.start));
                }
                Some(last) if last.end == range.start => last.end = range.end,
                _ => merged.ranges.push(range),
            }
        }
        merged.absorb(other).ok_or(MergeError::Overflow)?;
        self.0 = merged;
        Ok(())
    }
}
