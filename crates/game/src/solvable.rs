use std::{fmt, hash::Hash};

use crate::{Ending, Game, Measure, Objective, Tactic, heap_bytes};

/// A game with a finite list of choices at each turn, which can be solved and simulated.
///
/// The first example of `coldroll-odds` implements it, and solves the game.
pub trait Solvable: Game<State: Eq + Hash> {
    /// Lists what the seat whose turn it is may do: at least one action, always in the same order.
    ///
    /// Each must pass [`check`](Game::check). Of actions that lead to the same thing, list one.
    /// Where two are equally good, best play takes the first.
    fn actions(&self, state: &Self::State, each: impl FnMut(Self::Action));

    /// The question that is asked of this game unless the caller asks another.
    fn objective(&self) -> Objective;

    /// Every way in which the game can end, in the order for reports.
    fn endings(&self) -> Vec<Ending>;

    /// Everything that [`measure`](Self::measure) reports, in the order for reports.
    fn measures(&self) -> Vec<Measure> {
        Vec::new()
    }

    /// Says how much an event adds to each measure that it touches.
    #[inline]
    fn measure(&self, event: &Self::Event, each: impl FnMut(&Measure, i64)) {
        let _ = (event, each);
    }

    /// The measure that is the game's length, such as rounds. With none, steps are counted.
    fn length(&self) -> Option<Measure> {
        None
    }

    /// Describes a state in which a seat must choose, for a policy card.
    ///
    /// Give the same facts in the same order each time, enough to tell apart any two states that
    /// call for different play. The broadest comes first, and the one on which a choice usually
    /// turns comes last: attempts left, Nodes, ICE.
    fn facts(&self, state: &Self::State) -> Vec<Fact> {
        vec![Fact::word("state", format!("{state:?}"))]
    }

    /// The game's rules of thumb. The first is played where best play is out of reach.
    fn tactics(&self) -> Vec<Tactic<Self>> {
        Vec::new()
    }

    /// Whether a view hides something that bears on a choice. Best play sees the whole state, so
    /// its value is then only a bound, and it must not be shown to a seat as a hint.
    fn hides_information(&self) -> bool {
        false
    }

    /// What a solver is to make of play that has no last state, never ends, or does not count.
    fn conventions(&self) -> Conventions {
        Conventions::default()
    }

    /// About how many bytes a state holds on the heap, for a solver's limit on memory.
    ///
    /// By default it is estimated from what the state's `Hash` reads. Override it if that is only
    /// a digest, or if states share their memory.
    fn heap_bytes(&self, state: &Self::State) -> usize {
        heap_bytes(state)
    }

    /// Says where play stands in a state in which nobody chooses, for an error. With `None`, the
    /// error has the state's `Debug` form.
    fn whereabouts(&self, state: &Self::State) -> Option<String> {
        let _ = state;
        None
    }

    /// Says why there are so many states, given those that a solver found before it met a limit.
    fn blame(&self, states: &[Self::State]) -> Option<String> {
        let _ = states;
        None
    }
}

/// Departures from the usual rule, that a game has finitely many states and always ends. Change a
/// field of the default, which has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conventions {
    /// There may be no last state. A solver follows states until the chance of getting further is
    /// below 1e-12, and reports the rest as its bound.
    pub open_ended: bool,
    /// The ending of play that never ends, which is then worth 0 and may be chosen. Of equally
    /// good actions, best play takes the first that still leads to another ending.
    pub endless: Option<Ending>,
    /// The ending of a play that does not count. Odds are of the other plays, and a simulated
    /// trial starts again. Such a game cannot leave any choice to best play.
    pub discarded: Option<Ending>,
    /// A measure counts as having occurred only if its total ends above 0. One that can fall then has
    /// no timeline in a solution.
    pub net_totals: bool,
}

/// One thing that is true of a state, in the game's own words.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Fact {
    /// What is described, such as `attempts left`.
    pub name: String,
    /// What it is now.
    pub value: FactValue,
    /// Whether it tells which of several choices is being made, so that every line of a card names it.
    pub is_place: bool,
}

impl Fact {
    /// A fact that is a number, so that neighbouring values can merge into a range.
    pub fn number(name: impl Into<String>, value: impl Into<i64>) -> Self {
        Self {
            name: name.into(),
            value: FactValue::Number(value.into()),
            is_place: false,
        }
    }

    /// A fact that is one of a few words, such as `running` or `idle`.
    pub fn word(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            value: FactValue::Word(value.into()),
            is_place: false,
        }
    }

    /// A word for the choice that is being made, where the same facts mean other things at another.
    pub fn place(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            is_place: true,
            ..Self::word(name, value)
        }
    }
}

/// The value of a [`Fact`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum FactValue {
    /// A number.
    Number(i64),
    /// A word or phrase.
    Word(String),
}

impl fmt::Display for FactValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}
