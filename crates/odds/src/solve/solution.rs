use std::{fmt, marker::PhantomData};

use coldroll_game::{Objective, Solvable};

use super::{
    found::{Found, Solved},
    graph::ROOT,
};
use crate::{Number, OddsError};

/// The value of every state that play can reach, and what to do in it.
///
/// If the [`Solver`](crate::Solver) was given a policy, that policy's action is the only one that
/// a state has here.
///
/// # Example: give a hint
///
/// ```
/// use coldroll_odds::{solve, game::Scenario};
/// use cyborg_hack::run::Run;
///
/// let run = Run::from_text("")?;
/// let solution = solve(&run)?;
/// let decisions = solution.decisions()?;
/// let choice = decisions.iter().find(|decision| decision.options > 1).unwrap();
/// for option in solution.action_values(choice.state) {
///     println!("{:?} wins {:.1}%", option.action, 100.0 * option.value);
/// }
/// assert_eq!(solution.best_action(choice.state), Some(choice.action));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solution<G: Solvable, N = f64> {
    pub(crate) solved: Solved<G>,
    pub(super) objective: Objective,
    pub(super) number: PhantomData<N>,
}

impl<G: Solvable> Solved<G> {
    pub fn decisions(&self) -> Result<Decisions<'_, G>, OddsError> {
        let (Found { states, actions }, answer) = (&self.found, &self.answer);
        let decision = |(node, visits): (usize, f64)| {
            let choices = answer.graph.choices(node);
            let is_tie = |&c: &usize| answer.best[c] && c != answer.policy[node] as usize;
            Some(Decision {
                state: states.at(node)?,
                action: self.action_at(node)?,
                options: choices.len(),
                ties: choices
                    .filter(is_tie)
                    .filter_map(|tie| actions[tie].as_ref())
                    .collect(),
                visits,
            })
        };
        Ok(answer.visits()?.into_iter().filter_map(decision).collect())
    }
}

/// An action, and what it is worth.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ActionValue<A, N = f64> {
    /// The action.
    pub action: A,
    /// The objective's value if it is taken, with best play afterwards.
    pub value: N,
    /// Whether no other action is better. One that only stalls can be as good as the best.
    pub best: bool,
}

/// A state in which a seat must choose, and what the solution does in it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision<'a, S, A> {
    /// The state.
    pub state: &'a S,
    /// The action that is taken.
    pub action: &'a A,
    /// The other actions that are worth the same. Some may only stall.
    pub ties: Vec<&'a A>,
    /// How many actions there are in all. With one, there is nothing to decide.
    pub options: usize,
    /// How many times a game is expected to be in this state.
    pub visits: f64,
}

type Decisions<'a, G> =
    Vec<Decision<'a, <G as coldroll_game::Game>::State, <G as coldroll_game::Game>::Action>>;

impl<G: Solvable, N: Number> Solution<G, N> {
    /// The objective's value for the whole game.
    pub fn value(&self) -> N {
        N::from_amount(self.solved.value())
    }

    /// What the values are of.
    pub fn objective(&self) -> &Objective {
        &self.objective
    }

    /// The number of states, those in which the game is over included.
    pub fn states(&self) -> usize {
        self.solved.answer.states()
    }

    /// The number of links from a state, by an action, to a next state.
    pub fn transitions(&self) -> usize {
        let graph = &self.solved.answer.graph;
        graph.targets.len() - graph.all_edges(ROOT).len()
    }

    /// Whether some way of playing can come back to a state.
    pub fn has_loops(&self) -> bool {
        self.solved.answer.has_loops()
    }

    /// Whether some way of playing, from some state, never ends.
    pub fn can_stall(&self) -> bool {
        self.solved.answer.can_stall()
    }

    /// The most that the chance can be of meeting a part of an open-ended roll or game that was cut
    /// off. Values are worked out as if those parts never came up.
    pub fn cut_off(&self) -> f64 {
        self.solved.answer.cut_off
    }

    /// The most by which [`value`](Self::value) is off, through what was cut off and through
    /// iteration in a large loop. With 0, a fraction is exact and an `f64` is only rounded.
    ///
    /// Nothing limits what a cut-off roll could add to a total, so for a total this assumes at most
    /// twice the largest value and the largest gain that were seen.
    pub fn bound(&self) -> f64 {
        self.solved.answer.bound
    }

    /// The value from this state on, if play can reach it.
    pub fn value_of(&self, state: &G::State) -> Option<N> {
        let node = self.solved.node(state)?;
        Some(N::from_amount(self.solved.answer.of_node(node)))
    }

    /// What to do in this state, if play can reach it and a seat must choose.
    ///
    /// Of equally good actions it is the first; in a loop, the first of those nearest to a way out.
    /// Where endless play is allowed, it is the first that still leads to an ending.
    #[inline]
    pub fn best_action(&self, state: &G::State) -> Option<&G::Action> {
        self.solved.best_action(state)
    }

    /// Each action in this state with its value, in the game's order. There are none unless play
    /// can reach the state and a seat must choose.
    pub fn action_values(&self, state: &G::State) -> Vec<ActionValue<G::Action, N>> {
        let Solved { found, answer } = &self.solved;
        let Some(node) = self.solved.node(state) else {
            return Vec::new();
        };
        let valued = |choice: usize| {
            Some(ActionValue {
                action: found.actions[choice].clone()?,
                value: N::from_amount(answer.of_choice(node, choice)),
                best: answer.best[choice],
            })
        };
        answer.graph.choices(node).filter_map(valued).collect()
    }

    /// Every state in which a seat must choose that this play reaches, nearest to the start first.
    ///
    /// # Errors
    ///
    /// [`OddsError::TooLarge`] if counting the visits would pass one of the solver's limits.
    pub fn decisions(&self) -> Result<Decisions<'_, G>, OddsError> {
        self.solved.decisions()
    }
}

impl<G: Solvable, N: Number> fmt::Debug for Solution<G, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution")
            .field("value", &self.value())
            .field("bound", &self.bound())
            .field("states", &self.states())
            .finish_non_exhaustive()
    }
}
