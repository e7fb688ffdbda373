//! What ties a graph's numbers to a game's own states and actions.

use coldroll_game::Solvable;

use super::{answer::Answer, graph::ROOT, states::States};
use crate::{number::Amount, progress::Meter};

/// What a graph's numbers stand for.
pub(super) struct Found<G: Solvable> {
    pub states: States<G::State>,
    /// Each choice's action; none for the start and for an automatic step.
    pub actions: Vec<Option<G::Action>>,
}

impl<G: Solvable> Default for Found<G> {
    fn default() -> Self {
        Self {
            states: States::default(),
            actions: Vec::new(),
        }
    }
}

/// What a way of playing does in a state.
pub(super) enum Pick<A> {
    Action(A),
    /// It leaves the choice to best play.
    Any,
    /// It has never seen the state.
    Unknown,
}

/// The part of a [`Solution`](super::Solution) that is the same in either kind of number.
pub(crate) struct Solved<G: Solvable> {
    pub(super) found: Found<G>,
    pub(super) answer: Answer,
}

impl<G: Solvable> Solved<G> {
    #[inline]
    pub(super) fn node(&self, state: &G::State) -> Option<usize> {
        self.found
            .states
            .node(state)
            .filter(|&node| self.answer.knows(node))
    }

    #[inline]
    pub fn best_action(&self, state: &G::State) -> Option<&G::Action> {
        self.action_at(self.node(state)?)
    }

    #[inline]
    pub(super) fn action_at(&self, node: usize) -> Option<&G::Action> {
        if self.answer.graph.choices(node).is_empty() {
            return None;
        }
        self.found.actions[self.answer.policy[node] as usize].as_ref()
    }

    pub(super) fn pick(&self, state: &G::State) -> Pick<G::Action> {
        self.best_action(state)
            .cloned()
            .map_or(Pick::Unknown, Pick::Action)
    }

    /// The objective's value for the whole game.
    pub fn value(&self) -> Amount {
        self.answer.of_node(ROOT)
    }

    /// A meter for further work, which counts the memory that the solution holds.
    pub fn meter(&self) -> Meter<'static> {
        self.answer.meter()
    }
}
