//! The value of a scenario or a roll, with all that was asked about it.

use std::fmt;

use coldroll_game::Setting;
use coldroll_odds::{Figure, MeasureOdds, Number, Outcomes, Point, PolicyCard, TacticValue, Tally};
use dice::{Fraction, Seed};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

/// A result of `solve` or `tune`, or of `simulate` on a scenario.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Answer {
    /// The scenario's name, or the dice expression.
    pub scenario: String,
    /// The name that it was given, or its file's where several are compared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// What the value is, in words.
    pub goal: String,
    /// Whether the value is a chance, rather than an expected total.
    pub is_chance: bool,
    /// `best`, or the rule of thumb that was played; `none` for dice.
    pub policy: String,
    /// The keys that were swept or varied, with their values here.
    pub settings: Settings,
    /// The goal's value.
    pub value: f64,
    /// The value as a fraction, if `exact` was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<Fraction>,
    /// Whether play saw what the game hides, so that no player can do better than the value.
    pub sees_hidden: bool,
    /// How it was solved.
    #[serde(flatten)]
    pub solved: Option<Solved>,
    /// How it was simulated.
    #[serde(flatten)]
    pub simulated: Option<Simulated>,
    /// The chance of each ending.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub endings: Vec<Named>,
    /// For a rules file, the chance that play never ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub endless: Option<f64>,
    /// The game's length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<Measured>,
    /// What the game measures.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub measures: Vec<Measured>,
    /// What a player should do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<PolicyCard>,
    /// The rules of thumb, beside best play.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tactics: Vec<Compared>,
    /// What qualifies the value, in sentences: that it is a bound, or that something was cut off.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// What may surprise the reader.
    pub warnings: Vec<String>,
}

/// Keys and their values, in the order in which they were swept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(
    feature = "schema",
    schemars(with = "serde_json::Map<String, Value>", inline)
)]
pub struct Settings(pub Vec<Setting>);

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|set| (set.key(), set.value())))
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let settings: Vec<String> = self.0.iter().map(ToString::to_string).collect();
        f.write_str(&settings.join(", "))
    }
}

/// The size and accuracy of a solution.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Solved {
    /// The number of states.
    pub states: usize,
    /// The most by which the value is off, through open-ended rolls and iteration.
    pub bound: f64,
}

/// The size and accuracy of a simulation.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Simulated {
    /// The same as the value.
    pub mean: f64,
    /// The 95% interval.
    pub interval: [f64; 2],
    /// The number of trials.
    pub trials: u64,
    /// The seed.
    pub seed: Seed,
    /// For a part of the trials, what `merge` needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<Part>,
}

/// One range of a simulation's trials.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Part {
    /// The setup and cards that were played.
    pub game: Value,
    /// What was counted.
    pub tally: Tally,
}

/// A chance or a mean.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Amount {
    /// The number.
    pub value: f64,
    /// The number as a fraction, if `exact` was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<Fraction>,
    /// Its 95% interval, if it was simulated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interval: Option<[f64; 2]>,
}

/// An ending and its chance.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Named {
    /// The ending's name.
    pub name: String,
    /// Its chance.
    #[serde(flatten)]
    pub chance: Amount,
}

/// What one measure comes to over a game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Measured {
    /// The measure's name.
    pub name: String,
    /// Its expected total.
    pub mean: Amount,
    /// The chance that it occurs at all.
    pub ever: Amount,
    /// The distribution of its total.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub outcomes: Vec<Chance>,
    /// The chance that the distribution does not list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tail: Option<f64>,
    /// The chance that it has occurred by each length at which that chance rises.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub timeline: Vec<Chance>,
}

/// A total or a length, with a chance.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Chance {
    /// The total or the length.
    pub value: i64,
    /// The chance.
    pub p: f64,
    /// The chance as a fraction, if `exact` was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<Fraction>,
}

/// A rule of thumb, beside best play.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Compared {
    /// Its name, as a policy.
    pub name: String,
    /// What it does.
    pub about: String,
    /// The goal's value under it.
    #[serde(flatten)]
    pub value: Amount,
    /// How much worse that is than best play.
    pub loss: f64,
}

impl Answer {
    /// Its name, or else its scenario's.
    pub fn label(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.scenario)
    }

    /// The range in which the true value lies.
    pub fn known(&self) -> std::ops::RangeInclusive<f64> {
        let bound = self.solved.as_ref().map_or(0.0, |solved| solved.bound);
        let solved = [self.value - bound, self.value + bound];
        let [low, high] = self.simulated.as_ref().map_or(solved, |run| run.interval);
        low..=high
    }

    pub(crate) fn amount(&self) -> Amount {
        Amount {
            value: self.value,
            exact: self.exact.clone(),
            interval: self.simulated.as_ref().map(|run| run.interval),
        }
    }

    /// The measure, or the length, with this name.
    pub fn measure(&self, name: &str) -> Option<&Measured> {
        let mut all = self.measures.iter().chain(&self.length);
        all.find(|measured| measured.name == name)
    }

    pub(crate) fn set_outcomes<N: Number>(&mut self, outcomes: &Outcomes<N>) {
        let endings = outcomes.endings.iter().map(|ending| Named {
            name: ending.name.clone(),
            chance: Amount::of(&ending.chance),
        });
        self.endings = endings.collect();
        self.length = outcomes.length.as_ref().map(Measured::of);
        self.measures = outcomes.measures.iter().map(Measured::of).collect();
    }

    pub(crate) fn set_tally(&mut self, tally: &Tally) {
        let estimate = tally.estimate();
        self.value = estimate.mean;
        self.simulated = Some(Simulated {
            mean: estimate.mean,
            interval: estimate.interval,
            trials: tally.trials(),
            seed: Seed(tally.seed()),
            part: None,
        });
        if tally.is_unvaried() {
            self.note_unvaried();
        }
        self.set_outcomes(&tally.outcomes());
    }

    /// Qualifies an interval whose totals never varied, and have no known ends.
    pub(crate) fn note_unvaried(&mut self) {
        let note = "Every trial gave the same total, and the interval does not allow for a rare one \
                    that is far from it.";
        self.notes.push(note.into());
    }
}

impl Amount {
    fn of<N: Number>(figure: &Figure<N>) -> Self {
        Self {
            interval: figure.interval,
            ..Self::solved(&figure.value)
        }
    }

    pub(crate) fn solved(number: &impl Number) -> Self {
        Self::new(number.to_f64(), number.to_fraction())
    }

    pub(crate) fn new(value: f64, exact: Option<Fraction>) -> Self {
        Self {
            value,
            exact,
            interval: None,
        }
    }
}

impl Measured {
    fn of<N: Number>(odds: &MeasureOdds<N>) -> Self {
        let chance = |point: &Point<N>| Chance {
            value: point.value,
            p: point.p.to_f64(),
            exact: point.p.to_fraction(),
        };
        Self {
            name: odds.name.clone(),
            mean: Amount::of(&odds.mean),
            ever: Amount::of(&odds.ever),
            outcomes: odds
                .totals
                .iter()
                .flat_map(|t| &t.points)
                .map(chance)
                .collect(),
            tail: odds.totals.as_ref().map(|totals| totals.tail.to_f64()),
            timeline: odds.by_length.iter().flatten().map(chance).collect(),
        }
    }

    /// The chance that it has occurred by this length.
    pub fn occurred_by(&self, length: i64) -> f64 {
        let reached = self.timeline.partition_point(|point| point.value <= length);
        self.timeline[..reached].last().map_or(0.0, |point| point.p)
    }
}

impl Compared {
    pub(crate) fn of<N: Number>(tactic: TacticValue<N>) -> Self {
        Self {
            name: tactic.name.to_string(),
            about: tactic.about.to_string(),
            value: Amount::solved(&tactic.value),
            loss: tactic.loss,
        }
    }
}
