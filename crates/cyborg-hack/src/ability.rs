//! Abilities, and the d20 test (CH-01).

use std::{borrow::Cow, fmt, ops::RangeInclusive};

use coldroll_game::authoring::Rolled;
use dice::{Distribution, Fault, Roll, Roller, Sides};
use serde::{Deserialize, Serialize};

/// The values that an ability may be given.
pub(crate) const ABILITY: RangeInclusive<i32> = -3..=6;

/// The DRs that a file or an action may give.
pub(crate) const DR: RangeInclusive<i32> = 0..=100;

/// One of the five abilities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Ability {
    /// Dodging, sneaking and driving.
    Agility,
    /// Science and tech, Apps included.
    Knowledge,
    /// Aim, senses and charm.
    Presence,
    /// Lifting, and blows in melee.
    Strength,
    /// Enduring harm.
    Toughness,
}

impl Ability {
    /// All five, in alphabetical order.
    pub const ALL: [Self; 5] = [
        Self::Agility,
        Self::Knowledge,
        Self::Presence,
        Self::Strength,
        Self::Toughness,
    ];

    /// Its name in English.
    pub fn name(self) -> &'static str {
        match self {
            Self::Agility => "Agility",
            Self::Knowledge => "Knowledge",
            Self::Presence => "Presence",
            Self::Strength => "Strength",
            Self::Toughness => "Toughness",
        }
    }
}

impl fmt::Display for Ability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How a test came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The die was so low that the test fails whatever the total.
    Fumble,
    /// The total was under the DR.
    Failure,
    /// The total met the DR.
    Success,
    /// The total met the DR, on a natural 20 or whatever else crits.
    Crit,
}

impl Verdict {
    /// Whether it is a success or a crit.
    #[inline]
    pub fn passed(self) -> bool {
        self >= Self::Success
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Fumble => "fumble",
            Self::Failure => "failure",
            Self::Success => "success",
            Self::Crit => "crit",
        })
    }
}

/// A d20 plus a bonus against a DR (CH-01). It is a [`Roll`], so it knows its own odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Test {
    /// What is added to the die.
    pub bonus: i32,
    /// The total that succeeds.
    pub dr: i32,
    /// The highest face that fumbles.
    pub risk: u32,
    /// The lowest face that crits.
    pub crit_from: u32,
}

impl Test {
    /// A test that fumbles on a natural 1 and crits on a natural 20.
    ///
    /// # Example: read a die, and find a test's odds
    ///
    /// ```
    /// use cyborg_hack::{Roll, Test, Verdict};
    ///
    /// let test = Test::new(2, 12).at_risk(4);
    /// let verdicts = [4, 9, 10].map(|face| test.read(face));
    /// assert_eq!(verdicts, [Verdict::Fumble, Verdict::Failure, Verdict::Success]);
    /// assert_eq!(test.distribution()?.chance(|verdict| verdict.passed()).to_string(), "11/20");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn new(bonus: i32, dr: i32) -> Self {
        Self {
            bonus,
            dr,
            risk: 1,
            crit_from: 20,
        }
    }

    /// The same test, fumbling on this face or under (CH-05).
    pub const fn at_risk(self, risk: u32) -> Self {
        Self { risk, ..self }
    }

    /// CH-01: a test is d20 + the ability, and succeeds at the DR or above. A natural 20 is a crit.
    /// A face at or under the risk is a fumble, and fails whatever the total (CH-05).
    #[inline]
    pub fn read(&self, face: u32) -> Verdict {
        if face <= self.risk {
            Verdict::Fumble
        } else if i64::from(face) + i64::from(self.bonus) < i64::from(self.dr) {
            Verdict::Failure
        } else if face >= self.crit_from {
            Verdict::Crit
        } else {
            Verdict::Success
        }
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("d20")
    }
}

impl Roll for Test {
    type Outcome = Verdict;

    fn throw<R: Roller + ?Sized>(&self, dice: &mut R) -> Rolled<R, Verdict> {
        Ok(self.read(Sides::D20.throw(dice)?))
    }

    /// A solver asks on every path, so the faces are counted rather than tried.
    fn distribution(&self) -> Result<Cow<'_, Distribution<Verdict>>, Fault> {
        let mut faces: Vec<(Verdict, u64)> = Vec::with_capacity(4);
        for verdict in (1..=Sides::D20.get()).map(|face| self.read(face)) {
            match faces.last_mut() {
                Some((last, count)) if *last == verdict => *count += 1,
                _ => faces.push((verdict, 1)),
            }
        }
        Distribution::from_weights(faces).map(Cow::Owned)
    }
}
