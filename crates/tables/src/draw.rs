//! One roll on a table. The path of a plain roll is always inlined, which makes it three times as fast.

use std::{borrow::Cow, cell::OnceCell, fmt};

use dice::{Distribution, Expr, Fault, Fraction, Roll, RollError, Roller, Sides};

use crate::{Drawn, Ends, Hit, Table, deck::Deck};

/// How often dice that miss are thrown again, for each row, before a row is picked by its odds.
const THROWS_PER_ROW: usize = 16;

/// A table of more rows than this is long. Drawing on it gives up after [`THROWS_WHEN_LONG`] misses
/// and picks from a [`Deck`], so that drawing all its rows does not take quadratic time.
const LONG: usize = 1000;
const THROWS_WHEN_LONG: usize = 64;

/// A table's deck, built when it is first needed. A table whose rows overlap has none.
pub(crate) type LazyDeck = OnceCell<Option<Deck>>;

/// As a constant it is seen to be empty in other crates too, so a plain roll never looks in it.
pub(crate) const NOTHING: &Drawn = &Drawn::new();

/// A roll on a [`Table`] with a modifier, or without some rows: see [`Table::plus`] and
/// [`Table::without`].
#[derive(Debug)]
pub struct Draw<'a, T> {
    table: &'a Table<T>,
    /// Dice in place of the table's own.
    dice: Option<&'a Expr>,
    modifier: i64,
    drawn: &'a Drawn,
}

impl<T> Clone for Draw<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Draw<'_, T> {}

impl<'a, T> From<&'a Table<T>> for Draw<'a, T> {
    #[inline]
    fn from(table: &'a Table<T>) -> Self {
        Self {
            table,
            dice: None,
            modifier: 0,
            drawn: NOTHING,
        }
    }
}

impl<'a, T> Draw<'a, T> {
    /// Adds a modifier to the total.
    #[inline]
    pub fn plus(self, modifier: i64) -> Self {
        let modifier = self.modifier.saturating_add(modifier);
        Self { modifier, ..self }
    }

    /// Leaves out these rows: a total that hits only them is rolled again.
    #[inline]
    pub fn without(self, drawn: &'a Drawn) -> Self {
        Self { drawn, ..self }
    }

    /// Rolls other dice than the table's own, such as a d8 for the top of a d20 table.
    #[inline]
    pub fn on(self, dice: &'a Expr) -> Self {
        let dice = Some(dice);
        Self { dice, ..self }
    }

    /// The hit when the dice show this total, before the modifier; `None` in a gap or on a row that
    /// has been drawn. Past either end it is the nearest row.
    #[inline]
    pub fn at(&self, total: i64) -> Option<Hit> {
        self.hit(self.band(total, Ends::Nearest))
    }

    /// The index and value of every row of a hit that has not been drawn.
    pub fn hits(self, hit: Hit) -> impl Iterator<Item = (usize, &'a T)> {
        let rows = self.table.rows().iter().enumerate().skip(hit.row());
        let shared = hit.shared_band();
        let total = shared.map(|band| self.table.bands.totals(band).0);
        rows.take(if shared.is_some() { usize::MAX } else { 1 })
            .filter(move |(_, row)| total.is_none_or(|total| row.key.contains(total)))
            .filter(move |&(index, _)| !self.drawn.contains(index))
            .map(|(index, row)| (index, &row.value))
    }

    /// The exact chance of each row, in the order of [`Table::rows`]. They add up to more than 1
    /// where rows overlap, and to a trifle less on open-ended dice.
    ///
    /// # Errors
    ///
    /// If the dice have no exact odds, no row that is left can come up, or a drawn row is not in
    /// the table.
    pub fn odds(&self) -> Result<Vec<Fraction>, Fault> {
        let (bands, odds) = (&self.table.bands, self.band_odds()?);
        let mut below = vec![Fraction::ZERO; bands.len() + 1];
        for (&band, chance) in odds.iter() {
            below[band + 1] = chance;
        }
        for band in 0..bands.len() {
            below[band + 1] = &below[band] + &below[band + 1];
        }
        let rows = self.table.rows().iter().enumerate();
        let odds = rows.map(|(index, row)| {
            if self.drawn.contains(index) {
                return Fraction::ZERO;
            }
            let runs = bands.of(&row.key);
            runs.map(|run| &below[run.end] - &below[run.start]).sum()
        });
        Ok(odds.collect())
    }

    /// Whether every row that could come up has been drawn.
    pub fn is_exhausted(&self) -> bool {
        if self.plain_die().is_some() && self.drawn.rows().len() < self.table.on_die {
            return false;
        }
        let live = |total| self.rolled(total).is_some();
        if self.weighted().is_some() && self.modifier == 0 {
            let keys = self.table.rows().iter().filter_map(|row| row.key.bounds());
            return !keys.map(|(low, _)| low).any(live);
        }
        match self.dice().distribution() {
            Ok(totals) => !totals.outcomes().iter().copied().any(live),
            Err(_) => (0..self.table.bands.len()).all(|band| self.hit(band).is_none()),
        }
    }

    /// The rows, drawn or not, for a total that a person rolled.
    pub(crate) fn given(self, total: i64) -> Result<impl Iterator<Item = usize>, Fault> {
        let (whole, modified) = (self.without(NOTHING), total.saturating_add(self.modifier));
        let gap = || Fault::other(format!("{modified} falls in a gap: no row holds it"));
        Ok(whole
            .hits(whole.at(total).ok_or_else(gap)?)
            .map(|(row, _)| row))
    }

    /// A total that gives this hit.
    pub(crate) fn total_of(&self, hit: Hit) -> i64 {
        let (low, high) = match hit.shared_band() {
            Some(band) => self.table.bands.totals(band),
            None => {
                let first = self.table.rows()[hit.row()].key.ranges().next();
                first.map_or((0, 0), |range| range.into_inner())
            }
        };
        if low == i64::MIN { high } else { low }
    }

    fn dice(&self) -> &'a Expr {
        self.dice.unwrap_or(self.table.dice())
    }

    #[inline]
    fn weighted(&self) -> Option<Sides> {
        if self.dice.is_none() {
            self.table.weighted
        } else {
            None
        }
    }

    /// The table's own die, if it is a plain one and is rolled as it is.
    fn plain_die(&self) -> Option<Sides> {
        let is_unchanged = self.dice.is_none() && self.modifier == 0;
        if is_unchanged { self.table.die } else { None }
    }

    #[inline(always)]
    fn total<R: Roller + ?Sized>(&self, dice: &mut R) -> Result<i64, RollError<R::Error>> {
        match (self.table.die, self.dice) {
            (Some(sides), None) => sides.throw(dice).map(i64::from),
            _ => self.dice().throw(dice),
        }
    }

    #[inline]
    fn band(&self, total: i64, ends: Ends) -> usize {
        let (bands, total) = (&self.table.bands, total.saturating_add(self.modifier));
        bands.find(match ends {
            Ends::Nearest => total.max(bands.ends.0).min(bands.ends.1),
            Ends::Reroll => total,
        })
    }

    #[inline(always)]
    fn hit(&self, index: usize) -> Option<Hit> {
        let band = self.table.bands.get(index);
        let hit = Hit {
            row: band.first,
            shared: if band.rows > 1 { index as u32 + 1 } else { 0 },
        };
        match band.rows {
            0 => None,
            _ if self.drawn.is_empty() => Some(hit),
            _ => self.first_left(hit),
        }
    }

    fn first_left(&self, hit: Hit) -> Option<Hit> {
        let row = self.hits(hit).next()?.0 as u32;
        Some(Hit { row, ..hit })
    }

    /// The hit for a total that the dice gave, or `None` if they are to be rolled again.
    #[inline]
    fn rolled(&self, total: i64) -> Option<Hit> {
        self.hit(self.band(total, self.table.ends()))
    }

    /// The odds of each band on a single throw, misses included.
    fn throw_odds(&self) -> Result<Distribution<usize>, Fault> {
        let Some(sides) = self.weighted() else {
            let totals = self.dice().distribution()?;
            return Ok(totals.map(|&total| self.band(total, self.table.ends())));
        };
        Distribution::from_weights(self.faces_by_band(sides))
    }

    /// How many faces of a die fall in each band. It may have billions, so they are not listed.
    fn faces_by_band(&self, sides: Sides) -> impl Iterator<Item = (usize, u64)> {
        let (bands, shift) = (&self.table.bands, i128::from(self.modifier));
        let top = i128::from(sides.get());
        (0..bands.len()).filter_map(move |band| {
            let (low, high) = bands.totals(band);
            let first = match low {
                i64::MIN => 1,
                _ => (i128::from(low) - shift).max(1),
            };
            let last = match high {
                i64::MAX => top,
                _ => (i128::from(high) - shift).min(top),
            };
            let faces = u64::try_from(last - first + 1).ok()?;
            Some((self.band(first as i64, self.table.ends()), faces))
        })
    }

    fn deck(&self, sides: Sides) -> Option<Deck> {
        if self.table.shares_totals() {
            return None;
        }
        let mut faces = vec![0; self.table.rows().len()];
        for (band, count) in self.faces_by_band(sides) {
            if let Some(hit) = self.hit(band) {
                faces[hit.row()] += count as u32;
            }
        }
        Some(Deck::new(faces))
    }

    /// The odds of each band once misses have been rolled again.
    fn band_odds(&self) -> Result<Distribution<usize>, Fault> {
        self.drawn.validate(self.table)?;
        let throws = self.throw_odds()?;
        let missed = throws.chance(|&band| self.hit(band).is_none());
        if missed.is_zero() {
            return Ok(throws);
        }
        let rest = Fraction::ONE - missed;
        let live = throws.iter().filter(|&(&band, _)| self.hit(band).is_some());
        let live = live.filter_map(|(&band, chance)| Some((band, chance.checked_div(&rest)?)));
        let live: Vec<_> = live.collect();
        if live.is_empty() {
            return Err(self.exhausted());
        }
        Distribution::from_probabilities(live)
    }

    pub(crate) fn hit_odds(&self) -> Result<Distribution<Hit>, Fault> {
        let odds = self.band_odds()?;
        Ok(odds.map(|&band| self.hit(band).expect("bands that miss have no odds")))
    }

    fn exhausted(&self) -> Fault {
        Fault::other(if self.drawn.is_empty() {
            format!("no total of {self} is on the table")
        } else {
            "every row that can come up has been drawn".into()
        })
    }

    /// Throws until a row is hit, telling `thrown` each total, modifier included.
    /// `deck` is for a caller who draws many times, and who removes from it each row drawn.
    #[inline(always)]
    pub(crate) fn throw_telling<R: Roller + ?Sized>(
        &self,
        dice: &mut R,
        deck: Option<&LazyDeck>,
        mut thrown: impl FnMut(i64),
    ) -> Result<Hit, RollError<R::Error>> {
        if !self.drawn.is_empty() {
            self.drawn.validate(self.table)?;
        }
        let total = self.total(dice)?;
        thrown(total.saturating_add(self.modifier));
        match self.rolled(total) {
            Some(hit) => Ok(hit),
            None => self.throw_again(dice, deck, thrown),
        }
    }

    #[cold]
    fn throw_again<R: Roller + ?Sized>(
        &self,
        dice: &mut R,
        deck: Option<&LazyDeck>,
        mut thrown: impl FnMut(i64),
    ) -> Result<Hit, RollError<R::Error>> {
        if self.is_exhausted() {
            return Err(self.exhausted().into());
        }
        let (rows, own_deck) = (self.table.rows().len(), LazyDeck::new());
        for misses in 1..=THROWS_PER_ROW.saturating_mul(rows) {
            if misses == THROWS_WHEN_LONG
                && rows > LONG
                && !self.drawn.is_empty()
                && let Some(sides) = self.plain_die()
                && let Some(deck) = deck.unwrap_or(&own_deck).get_or_init(|| self.deck(sides))
                && let Some(die) = Sides::new(deck.total())
            {
                let row = deck.row_at(die.throw(dice)?) as u32;
                let hit = Hit { row, shared: 0 };
                thrown(self.total_of(hit));
                return Ok(hit);
            }
            let total = self.total(dice)?;
            thrown(total.saturating_add(self.modifier));
            if let Some(hit) = self.rolled(total) {
                return Ok(hit);
            }
        }
        // What is left is so unlikely that throwing for it could take for ever.
        let odds = self.band_odds()?;
        let band = pick(&odds, dice)?;
        thrown(self.table.bands.totals(band).0);
        self.hit(band).ok_or_else(|| self.exhausted().into())
    }
}

/// Picks an outcome with exactly its odds, by narrowing a random point until one outcome holds it.
fn pick<R: Roller + ?Sized>(
    odds: &Distribution<usize>,
    dice: &mut R,
) -> Result<usize, RollError<R::Error>> {
    let hundredth = Fraction::new(1, 100).unwrap_or(Fraction::ONE);
    let (mut point, mut width) = (Fraction::ZERO, Fraction::ONE - odds.tail());
    let (mut bound, mut last) = (Fraction::ZERO, 0);
    for (&band, chance) in odds.iter() {
        (bound, last) = (bound + chance, band);
        // The cap matters only to a roller that follows the bound's digits on purpose.
        for _ in 0..1000 {
            if point >= bound {
                break;
            } else if &point + &width <= bound {
                return Ok(band);
            }
            width = &width * &hundredth;
            point += &width * &Fraction::from(i64::from(Sides::D100.throw(dice)?) - 1);
        }
    }
    Ok(last)
}

impl<T> Roll for Draw<'_, T> {
    type Outcome = Hit;

    #[inline]
    fn throw<R: Roller + ?Sized>(&self, dice: &mut R) -> Result<Hit, RollError<R::Error>> {
        self.throw_telling(dice, None, |_| {})
    }

    fn distribution(&self) -> Result<Cow<'_, Distribution<Hit>>, Fault> {
        if self.modifier == 0 && self.drawn.is_empty() && self.dice.is_none() {
            return self.table.distribution();
        }
        self.hit_odds().map(Cow::Owned)
    }
}

impl<T> fmt::Display for Draw<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.modifier {
            0 => self.dice().fmt(f),
            modifier => write!(f, "{}{modifier:+}", self.dice()),
        }
    }
}
