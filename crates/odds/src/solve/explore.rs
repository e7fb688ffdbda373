//! Running a game's rules to find every state that play can reach.

use std::ops::Range;

use coldroll_game::{Game, Legal, Seat, Solvable, Status};

use super::{
    answer::Answer,
    builder::{Builder, count_state},
    found::{Found, Pick, Solved},
    graph::Mover,
    index::hash,
    question::Rules,
    states::States,
};
use crate::{OddsError, error::describe, ledger::Ledger, progress::Meter, threads::Threads};

/// How many runs of a step are made before their states are looked up. To read a state that was just
/// written is slow, and look-ups that follow each other wait for memory together.
const BATCH: usize = 8;

/// What an action that owns memory is taken to hold on the heap.
const ACTION_HEAP_BYTES: usize = 64;

pub(super) type Play<'a, G> = dyn Fn(&<G as Game>::State, Seat) -> Pick<<G as Game>::Action> + 'a;

/// Some nodes for one thread to explore, and what it found.
pub(super) struct Part<'a, G: Solvable> {
    nodes: Range<usize>,
    builder: Builder<'a>,
    found: Found<G>,
    result: Result<(), OddsError>,
}

/// [`explore_parts`], for a game that is known to be safe to share.
pub(super) type ExploreParts<G> = fn(&G, &States<<G as Game>::State>, &mut [Part<'_, G>], &Threads);

pub(super) fn explore_parts<G: Solvable<State: Send + Sync, Action: Send> + Sync>(
    game: &G,
    known: &States<G::State>,
    parts: &mut [Part<'_, G>],
    threads: &Threads,
) {
    threads.for_each(parts, |part| {
        let mut walk = Walk {
            game,
            known: Some(known),
            found: &mut part.found,
            builder: &mut part.builder,
        };
        part.result = walk.explore(part.nodes.clone(), None);
    });
}

/// A game, and what has been found of it.
pub(super) struct Explorer<'a, G: Solvable> {
    pub game: &'a G,
    pub from: Option<&'a G::State>,
    /// With none, every listed action is explored.
    pub play: Option<&'a Play<'a, G>>,
    /// A solution that has taken the place of `play`.
    pub following: Option<Solved<G>>,
    pub explore_parts: Option<ExploreParts<G>>,
    pub found: Found<G>,
}

impl<G: Solvable> Rules for Explorer<'_, G> {
    fn start(&mut self, builder: &mut Builder<'_>) -> Result<(), OddsError> {
        let (game, from, is_counting) = (self.game, self.from, builder.is_counting);
        let mut walk = Walk::new(game, &mut self.found, builder);
        loop {
            walk.builder.begin_run(false);
            let Builder { paths, ledger, .. } = &mut *walk.builder;
            let start = match from {
                Some(state) => Ok(state.clone()),
                None => game.start(paths, &mut sink(game, ledger, is_counting)),
            };
            match start {
                Ok(state) => walk.arrive(&mut [Arrival {
                    state,
                    chance: walk.builder.paths.chance(),
                    hash: 0,
                }])?,
                Err(error) => paths.excuse(error)?,
            }
            if !walk.builder.next_way()? {
                break;
            }
        }
        walk.builder.close_choice()?;
        walk.found.actions.push(None);
        walk.builder.close_node(Mover::Nobody);
        Ok(())
    }

    fn explore(&mut self, until: usize, builder: &mut Builder<'_>) -> Result<(), OddsError> {
        let best = self
            .following
            .as_ref()
            .map(|solved| |state: &G::State, _| solved.pick(state));
        let play = best.as_ref().map(|best| best as &Play<'_, G>).or(self.play);
        let nodes = builder.graph.len()..until;
        Walk::new(self.game, &mut self.found, builder).explore(nodes, play)
    }

    /// Each part numbers its own new states. Merged in order, they get the numbers that one thread
    /// would have given them.
    fn explore_apart(
        &mut self,
        parts: &[Range<usize>],
        builder: &mut Builder<'_>,
        threads: &Threads,
    ) -> Result<bool, OddsError> {
        let (Some(explore_parts), None, None) = (self.explore_parts, self.play, &self.following)
        else {
            return Ok(false);
        };
        let part = |nodes: &Range<usize>| Part {
            nodes: nodes.clone(),
            builder: builder.part(parts.len()),
            found: Found::default(),
            result: Ok(()),
        };
        let mut parts: Vec<_> = parts.iter().map(part).collect();
        let Found { states, actions } = &mut self.found;
        explore_parts(self.game, states, &mut parts, threads);
        match parts.iter().find_map(|part| part.result.as_ref().err()) {
            Some(OddsError::Cancelled) => return Err(OddsError::Cancelled),
            Some(_) => return Ok(false),
            None => {}
        }
        let known = states.len();
        let (builders, found): (_, Vec<_>) = parts
            .into_iter()
            .map(|part| (part.builder, part.found))
            .unzip();
        let mut found = found.into_iter();
        let mut number = |meter: &mut Meter<'_>| {
            let mut part = found.next().unwrap_or_default();
            let hashes = part.states.index.take_hashes();
            hashes.iter().for_each(|&hash| states.index.fetch(hash));
            let mut nodes = Vec::with_capacity(hashes.len());
            for (state, hash) in part.states.list.into_iter().zip(hashes) {
                if let Some(node) = states.find(hash, &state) {
                    nodes.push(node as u32);
                    continue;
                }
                count_state(meter, states.len() + 1, state_bytes(self.game, &state))?;
                nodes.push(states.add(hash, state) as u32);
            }
            actions.append(&mut part.actions);
            Ok(nodes)
        };
        builder.append(builders, known, &mut number, threads)?;
        Ok(true)
    }

    fn states(&self) -> usize {
        self.found.states.len()
    }

    fn restart(&mut self, following: Option<Answer>) {
        let found = std::mem::take(&mut self.found);
        self.following = following.map(|answer| Solved { found, answer });
    }

    fn finish(&mut self) {
        self.found.states.index.take_hashes();
    }

    fn action_bytes(&self) -> usize {
        let owns_memory = std::mem::needs_drop::<G::Action>();
        size_of::<Option<G::Action>>() + usize::from(owns_memory) * ACTION_HEAP_BYTES
    }

    fn describe(&self, node: usize) -> String {
        describe(self.game, &self.found.states.list[node - 1])
    }

    fn blame(&self) -> Option<String> {
        self.game.blame(&self.found.states.list)
    }
}

fn state_bytes<G: Solvable>(game: &G, state: &G::State) -> usize {
    size_of::<G::State>() + game.heap_bytes(state)
}

/// Where one run of a step led. Its state's memory serves one run after another.
struct Arrival<S> {
    state: S,
    chance: f64,
    hash: u32,
}

/// The exploring loop: with the rules, all that is compiled for each game.
struct Walk<'a, 'b, G: Solvable> {
    game: &'a G,
    /// The states that other threads are reading too. Those in `found` are numbered after them.
    known: Option<&'a States<G::State>>,
    found: &'a mut Found<G>,
    builder: &'a mut Builder<'b>,
}

impl<'a, 'b, G: Solvable> Walk<'a, 'b, G> {
    fn new(game: &'a G, found: &'a mut Found<G>, builder: &'a mut Builder<'b>) -> Self {
        Self {
            game,
            known: None,
            found,
            builder,
        }
    }

    /// Adds these nodes to the graph, or as many as there turn out to be.
    #[inline(never)]
    fn explore(
        &mut self,
        nodes: Range<usize>,
        play: Option<&Play<'_, G>>,
    ) -> Result<(), OddsError> {
        let game = self.game;
        let (mut actions, mut batch) = (Vec::new(), Vec::with_capacity(BATCH));
        for node in nodes {
            let Some(state) = self.known.unwrap_or(&self.found.states).at(node).cloned() else {
                break;
            };
            let (mover, seat) = match game.status(&state) {
                Status::Turn(seat) => (self.list(&state, seat, play, &mut actions)?, seat),
                Status::Automatic => {
                    actions.push(None);
                    (Mover::Nobody, Seat::FIRST)
                }
                Status::Over(ending) => {
                    let ending = self.builder.ledger.ending(ending)?;
                    self.builder.add_ending(ending)?;
                    continue;
                }
            };
            for action in actions.drain(..) {
                let legal = match &action {
                    Some(action) => match Legal::new(game, &state, seat, action) {
                        Ok(legal) => Some(legal),
                        Err(why) => return Err(OddsError::refused(game, &state, action, &why)),
                    },
                    None => None,
                };
                self.add_choice(&state, legal.as_ref(), &mut batch)?;
                self.found.actions.push(action);
            }
            self.builder.close_node(mover);
        }
        Ok(())
    }

    /// Lists the actions to explore in a state, and says who chooses among them.
    #[inline]
    fn list(
        &mut self,
        state: &G::State,
        seat: Seat,
        play: Option<&Play<'_, G>>,
        actions: &mut Vec<Option<G::Action>>,
    ) -> Result<Mover, OddsError> {
        match play.map_or(Pick::Any, |play| play(state, seat)) {
            Pick::Action(action) => actions.push(Some(action)),
            Pick::Any => self
                .game
                .actions(state, |action| actions.push(Some(action))),
            Pick::Unknown if self.builder.ledger.open_ended => return Ok(Mover::Beyond),
            Pick::Unknown => return Err(OddsError::unsolved(self.game, state)),
        }
        if actions.is_empty() {
            return Err(OddsError::no_action(self.game, state));
        }
        self.builder.mover(seat, actions.len())
    }

    /// Runs an action, or else the automatic step, for every way in which its rolls can fall.
    #[inline(always)]
    fn add_choice(
        &mut self,
        state: &G::State,
        action: Option<&Legal<'_, G>>,
        batch: &mut Vec<Arrival<G::State>>,
    ) -> Result<(), OddsError> {
        let (game, is_counting) = (self.game, self.builder.is_counting);
        let (mut waiting, may_wait) = (0, self.builder.needs_only_chances());
        loop {
            if waiting == batch.len() {
                batch.push(Arrival {
                    state: state.clone(),
                    chance: 0.0,
                    hash: 0,
                });
            }
            let Arrival {
                state: next,
                chance,
                ..
            } = &mut batch[waiting];
            self.builder.begin_run(true);
            let Builder { paths, ledger, .. } = &mut *self.builder;
            let run = match action {
                Some(action) => {
                    action.apply_into(next, paths, &mut sink(game, ledger, is_counting))
                }
                None => {
                    next.clone_from(state);
                    game.advance(next, paths, &mut sink(game, ledger, is_counting))
                }
            };
            match run {
                Ok(()) => (*chance, waiting) = (paths.chance(), waiting + 1),
                Err(error) => paths.excuse(error)?,
            }
            if waiting == BATCH || !may_wait {
                self.arrive(&mut batch[..std::mem::take(&mut waiting)])?;
            }
            if !self.builder.next_way()? {
                self.arrive(&mut batch[..waiting])?;
                return self.builder.close_choice();
            }
        }
    }

    /// Gives the open choice its edges to these states, and adds those that are new.
    #[inline(never)]
    fn arrive(&mut self, arrivals: &mut [Arrival<G::State>]) -> Result<(), OddsError> {
        let largest = self.known.unwrap_or(&self.found.states);
        for arrival in &mut *arrivals {
            arrival.hash = hash(&arrival.state);
            largest.index.fetch(arrival.hash);
        }
        for arrival in arrivals {
            let node = self.node(arrival.hash, &arrival.state)?;
            self.builder.add_way(node, arrival.chance)?;
        }
        Ok(())
    }

    /// The node of a state, which is added if it is new.
    #[inline(always)]
    fn node(&mut self, hash: u32, state: &G::State) -> Result<usize, OddsError> {
        let before = self.known.map_or(0, States::len);
        if let Some(node) = self.known.and_then(|known| known.find(hash, state)) {
            return Ok(node);
        }
        match self.found.states.find(hash, state) {
            Some(node) => Ok(before + node),
            None => Ok(before + self.add(hash, state, before)?),
        }
    }

    #[inline(never)]
    fn add(&mut self, hash: u32, state: &G::State, before: usize) -> Result<usize, OddsError> {
        let node = before + self.found.states.len() + 1;
        count_state(&mut self.builder.meter, node, state_bytes(self.game, state))?;
        Ok(self.found.states.add(hash, state.clone()))
    }
}

/// Counts events, if that is asked for. Being one type, it needs only one copy of the rules.
#[inline]
fn sink<'a, G: Solvable>(
    game: &'a G,
    ledger: &'a mut Ledger,
    is_counting: bool,
) -> impl FnMut(G::Event) + 'a {
    #[inline(never)]
    fn note<G: Solvable>(game: &G, ledger: &mut Ledger, event: G::Event) {
        ledger.note(game, &event, true);
    }
    #[inline(always)]
    move |event| {
        if is_counting {
            note(game, ledger, event);
        }
    }
}
