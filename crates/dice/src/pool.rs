//! Pools of dice as values.

use std::{
    fmt,
    hash::{Hash, Hasher},
    sync::Arc,
};

use smallvec::{SmallVec, smallvec};

use crate::{
    Distribution, Fault, Fold, Roll, RollError, Roller, Sides, Sorted, Weighted,
    exact::{Budget, kept_total},
    notation::tree::End,
};

/// Dice that are rolled together, and need not be alike. A [`Mechanic`](crate::Mechanic) can read
/// them in any way; the usual ways are here.
///
/// # Example: the best two of a d8 and three d6
///
/// ```
/// use dice::{Pool, Sides};
///
/// let pool = Pool::new(1, Sides::D8).plus(Pool::new(3, Sides::D6));
/// assert_eq!(pool.highest(2)?.probability(&14).to_string(), "91/1728");
/// # Ok::<(), dice::Fault>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pool {
    pub(crate) sets: SmallVec<[Set; 1]>,
}

/// Like dice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Set {
    pub(crate) count: u16,
    die: Die,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Die {
    Numbered(Sides),
    /// What each side shows.
    Listed(Sides, Arc<[i64]>),
    Weighted(Arc<Weighted>),
}

impl Hash for Set {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.count.hash(state);
        match &self.die {
            Die::Numbered(sides) => sides.hash(state),
            Die::Listed(_, faces) => faces.hash(state),
            Die::Weighted(die) => die.odds.outcomes.hash(state),
        }
    }
}

impl Set {
    /// The odds of one die.
    pub(crate) fn odds(&self, budget: &mut Budget) -> Result<Distribution, Fault> {
        match &self.die {
            Die::Numbered(sides) => {
                budget.tabulate(sides.get().into(), 1.0)?;
                Ok(sides.distribution()?.map(|&face| face.into()))
            }
            Die::Listed(_, faces) => Distribution::from_weights(faces.iter().map(|&x| (x, 1))),
            Die::Weighted(die) => Ok(die.odds.clone()),
        }
    }

    /// Adds every face of the die to a list.
    pub(crate) fn list_faces(&self, list: &mut Vec<i64>, budget: &Budget) -> Result<(), Fault> {
        match &self.die {
            Die::Numbered(sides) => {
                budget.hold(list.len() as f64 + f64::from(sides.get()), 1.0)?;
                list.extend(1..=i64::from(sides.get()));
            }
            Die::Listed(_, faces) => list.extend_from_slice(faces),
            Die::Weighted(die) => list.extend_from_slice(&die.odds.outcomes),
        }
        Ok(())
    }

    /// Throws one die.
    pub(crate) fn throw<R: Roller + ?Sized>(
        &self,
        dice: &mut R,
    ) -> Result<i64, RollError<R::Error>> {
        let face = match &self.die {
            Die::Numbered(sides) => {
                let side = sides.throw(dice)?;
                sides.has(side).then_some(side.into())
            }
            Die::Listed(sides, faces) => {
                let index = sides.throw(dice)?.wrapping_sub(1);
                faces.get(index as usize).copied()
            }
            Die::Weighted(die) => Some(die.throw(dice)?),
        };
        Ok(face.ok_or_else(|| Fault::other("the die has no such side"))?)
    }
}

impl Distribution {
    /// `count` independent rolls with these odds, as the dice of a [`Pool`].
    ///
    /// # Example: the best of six ability scores
    ///
    /// ```
    /// use dice::{Expr, Roll};
    ///
    /// let score: Expr = "4d6kh3".parse()?;
    /// let best = score.distribution()?.pool(6).highest(1)?;
    /// assert_eq!(format!("{:.2}", best.mean()), "15.66");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn pool(&self, count: u16) -> Pool {
        Pool::of(count, Die::Weighted(Arc::new(self.clone().into_roll())))
    }
}

impl Pool {
    fn of(count: u16, die: Die) -> Self {
        let sets = smallvec![Set { count, die }];
        Self { sets }
    }

    /// `count` dice with these sides.
    pub fn new(count: u16, sides: Sides) -> Self {
        Self::of(count, Die::Numbered(sides))
    }

    /// `count` dice with a side for each of these faces, or `None` if there are no faces.
    pub fn with_faces(count: u16, faces: impl IntoIterator<Item = i64>) -> Option<Self> {
        let faces: Arc<[i64]> = faces.into_iter().collect();
        let sides = Sides::new(faces.len().try_into().ok()?)?;
        Some(Self::of(count, Die::Listed(sides, faces)))
    }

    /// These dice and then those, as one pool.
    #[must_use]
    pub fn plus(mut self, more: Self) -> Self {
        self.sets.extend(more.sets);
        self
    }

    /// The [`Roll`] whose outcome is all the faces, highest first.
    ///
    /// # Example: three attacking dice, lined up
    ///
    /// ```
    /// use dice::{Pool, Roll, Scripted, Sides};
    ///
    /// let attack = Pool::new(3, Sides::D6).sorted();
    /// assert_eq!(attack.roll(&mut Scripted::new([2, 6, 3]))?, [6, 3, 2]);
    /// assert_eq!(attack.distribution()?.outcomes().len(), 56);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sorted(self) -> Fold<Sorted, 1> {
        Fold::new(Sorted, [self])
    }

    /// The odds of the sum of all the dice.
    ///
    /// # Errors
    ///
    /// [`Fault::OutOfReach`] past the default [`OddsLimits`](crate::OddsLimits), and
    /// [`Fault::Overflow`] if a sum does not fit in an `i64`.
    pub fn sum(&self) -> Result<Distribution, Fault> {
        kept_total(self, None)
    }

    /// The odds of the sum of the `kept` highest dice.
    ///
    /// # Errors
    ///
    /// Those of [`sum`](Self::sum).
    pub fn highest(&self, kept: u16) -> Result<Distribution, Fault> {
        kept_total(self, Some((End::High, kept.into())))
    }

    /// The odds of the sum of the `kept` lowest dice.
    ///
    /// # Errors
    ///
    /// Those of [`sum`](Self::sum).
    pub fn lowest(&self, kept: u16) -> Result<Distribution, Fault> {
        kept_total(self, Some((End::Low, kept.into())))
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, set) in self.sets.iter().enumerate() {
            write!(f, "{}{}", if index > 0 { "+" } else { "" }, set.count)?;
            match &set.die {
                Die::Numbered(sides) => sides.fmt(f)?,
                Die::Weighted(die) => die.fmt(f)?,
                Die::Listed(_, faces) => {
                    let faces: Vec<String> = faces.iter().map(i64::to_string).collect();
                    write!(f, "d{{{}}}", faces.join(","))?;
                }
            }
        }
        Ok(())
    }
}
