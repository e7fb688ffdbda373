//! A way of playing, merged into a few lines in the game's own words.

mod cover;
mod table;

use std::fmt;

use coldroll_game::{Fact, Solvable, Status};
use serde::Serialize;

use self::table::Table;
use crate::{Number, OddsError, Solution, solve::Solved};

/// The most distinct situations from which the lines are found. They are the most often met, and
/// the card's agreement is still measured on all.
const STUDIED: usize = 5_000;

/// What to do, as a list of which the first line that fits is followed.
///
/// It covers the choices that come up when it is followed from the start, not every state.
///
/// # Example: print best play in five lines
///
/// ```
/// use coldroll_odds::{solve, game::Scenario};
/// use cyborg_hack::run::Run;
///
/// let run = Run::from_text("")?;
/// let card = solve(&run)?.card(&run, 5)?;
/// print!("{card}");
/// assert!(card.lines.len() <= 5 && card.agreement > 0.9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PolicyCard {
    /// The lines. The last has no conditions; there are none if there is never a choice.
    pub lines: Vec<CardLine>,
    /// The share of the choices met in play on which the card agrees with the solution.
    pub agreement: f64,
    /// Whether it agrees on every one, however rare.
    pub complete: bool,
}

/// One line of a [`PolicyCard`]. It prints as `Nodes 2 or more, ICE 3: save`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CardLine {
    /// What must all be true.
    pub conditions: Vec<Condition>,
    /// The command to give.
    pub action: String,
    /// The share of the choices met in play that this line decides.
    pub share: f64,
}

/// What one of the game's [`Fact`]s must be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Condition {
    /// The fact's name.
    pub fact: String,
    /// The word that it must be, if it is a word.
    pub word: Option<String>,
    /// The least that it may be, if it is a number and has a least.
    pub min: Option<i64>,
    /// The most that it may be, if it is a number and has a most.
    pub max: Option<i64>,
}

impl<G: Solvable, N: Number> Solution<G, N> {
    /// This solution's play in at most `lines` lines, in the words of the game's
    /// [`facts`](Solvable::facts). If it does not fit, the card keeps what is most often met.
    ///
    /// # Errors
    ///
    /// [`OddsError::TooLarge`] if it would pass one of the solver's limits.
    pub fn card(&self, game: &G, lines: usize) -> Result<PolicyCard, OddsError> {
        let two_sides = !self.objective().opponents().is_empty();
        Ok(PolicyCard::of(
            tabulate(&self.solved, game, two_sides)?,
            lines,
        ))
    }
}

/// Every real choice that the solution meets, in the game's words.
fn tabulate<G: Solvable>(
    solved: &Solved<G>,
    game: &G,
    two_sides: bool,
) -> Result<Table, OddsError> {
    let (mut table, mut meter) = (Table::default(), solved.meter());
    let decisions = solved.decisions()?;
    meter.hold(size_of_val(&decisions[..]))?;
    for decision in decisions.iter().filter(|d| d.options > 1) {
        let mut facts = game.facts(decision.state);
        if two_sides && let Status::Turn(seat) = game.status(decision.state) {
            facts.insert(0, Fact::word("turn of", seat.to_string()));
        }
        let command = game.command_in(decision.state, decision.action);
        table.add(facts, command, decision.visits);
        meter.afford(table.bytes())?;
    }
    Ok(table)
}

impl PolicyCard {
    fn of(mut table: Table, lines: usize) -> Self {
        let rows = table.take_rows();
        let rules = cover::rules(&table::distinct(&rows, STUDIED), &table.kinds(), lines);

        let total: f64 = rows.iter().map(|row| row.weight).sum();
        let mut lines: Vec<CardLine> = rules.iter().map(|rule| table.line(rule)).collect();
        for row in &rows {
            if let Some(index) = rules.iter().position(|rule| rule.fits(row)) {
                lines[index].share += row.weight / total;
            }
        }
        let missed = cover::missed(&rules, &rows);
        let complete = missed == 0.0;
        let agreement = if complete { 1.0 } else { 1.0 - missed / total };
        Self {
            lines,
            agreement,
            complete,
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.fact)?;
        match (&self.word, self.min, self.max) {
            (Some(word), ..) => write!(f, " {word}"),
            (_, Some(min), Some(max)) if min == max => write!(f, " {min}"),
            (_, Some(min), Some(max)) => write!(f, " {min} to {max}"),
            (_, Some(min), None) => write!(f, " {min} or more"),
            (_, None, Some(max)) => write!(f, " {max} or less"),
            (_, None, None) => f.write_str(" any"),
        }
    }
}

impl CardLine {
    /// The conditions in words, or `otherwise` if there are none.
    pub fn when(&self) -> String {
        let words: Vec<String> = self.conditions.iter().map(ToString::to_string).collect();
        if words.is_empty() {
            "otherwise".into()
        } else {
            words.join(", ")
        }
    }
}

impl fmt::Display for CardLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.when(), self.action)
    }
}

impl fmt::Display for PolicyCard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.lines[..] {
            [] => writeln!(f, "there is never a choice"),
            [only] => writeln!(f, "always: {}", only.action),
            lines => lines.iter().try_for_each(|line| writeln!(f, "{line}")),
        }
    }
}
