//! A simulation's step, which goes on to the next choice.
//!
//! While a game has few states, the machine remembers where each option and each outcome led, and
//! runs no code to get there again. The same dice are thrown either way, so no result depends on it.

use dice::{Roller, Sides};
use rustc_hash::FxHashMap;

use super::{Halt, Machine, Phase, State, memo::Replaying};
use crate::{code::Op, error::Result, program::Program};

/// A simulation pauses after so many rolls, so that its limit on steps can end an endless game.
const MOST_ROLLS: usize = 64;

/// The states that have been visited, and the ways between them that have been taken.
#[derive(Default)]
pub(super) struct Visited {
    nodes: Vec<Node>,
    places: FxHashMap<State, usize>,
    /// The node at which the last step ended.
    last: usize,
    /// Measures and their amounts, in a run for each edge.
    gains: Vec<(usize, i64)>,
    bytes: usize,
}

struct Node {
    state: State,
    /// The memo's number for the roll that is made here, if it keeps that.
    roll: Option<usize>,
    /// By option, or by the memo's number for the outcome.
    edges: Vec<Option<Edge>>,
}

#[derive(Clone, Copy)]
struct Edge {
    to: u32,
    gains: (u32, u32),
}

impl Machine {
    #[inline(always)]
    pub(super) fn simulate<R: Roller + ?Sized>(
        &mut self,
        program: &Program,
        state: &mut State,
        option: usize,
        dice: &mut R,
        count: &mut impl FnMut(usize, i64),
    ) -> Result<(), Halt<R::Error>> {
        self.replay.clear();
        let is_small = self.visited.bytes < 4 * program.limits.outcomes as usize;
        if is_small && self.retrace(program, state, option, dice, count)? {
            return Ok(());
        }
        let (from, mut rolls) = (state.phase, 0);
        let mut at = self.enter(program, state, option)?;
        loop {
            at = self.run_to_stop(program, at)?;
            let instr = &program.lean[at];
            if !instr.op.may_roll() || (rolls >= MOST_ROLLS && self.replay.is_empty()) {
                break;
            }
            at = match Sides::new(instr.target) {
                Some(sides) if self.replay.is_empty() => {
                    let face = dice.die(sides).map_err(Halt::Roller)?;
                    let face = self.frame.heap.number(face.into());
                    self.frame.set(instr.to, face);
                    at + 1
                }
                _ => self
                    .throw(program, at, dice)
                    .map_err(|halt| halt.at(instr.span))?,
            };
            self.frame.refuel();
            rolls += 1;
        }
        self.pause(program, at, false, state)?;
        self.count(program, [from, state.phase], count);
        Ok(())
    }

    /// Makes a roll or enters a stretch, and gives the place to go on from.
    #[inline(never)]
    fn throw<R: Roller + ?Sized>(
        &mut self,
        program: &Program,
        at: usize,
        dice: &mut R,
    ) -> Result<usize, Halt<R::Error>> {
        let (instr, frame, faces) = (&program.lean[at], &mut self.frame, &mut self.replay);
        if faces.is_empty()
            && let Some(roll) = self.memo.roll_at(program, frame, at)
            && let Some(outcome) = self.memo.throw(program, roll, dice, faces)?
        {
            return Ok(frame.take_outcome(program, at, self.memo.outcome(roll, outcome))?);
        } else if instr.op != Op::Stretch {
            let outcome = self
                .dice
                .throw(frame, instr, None, &mut Replaying { faces, dice })?;
            frame.settle(instr, outcome)?;
        }
        Ok(at + 1)
    }

    /// Makes a step by the ways that are known, and says whether it got to the end of it. If not, the
    /// state is at a roll that the memo does not keep.
    #[inline(always)]
    fn retrace<R: Roller + ?Sized>(
        &mut self,
        program: &Program,
        state: &mut State,
        option: usize,
        dice: &mut R,
        count: &mut impl FnMut(usize, i64),
    ) -> Result<bool, Halt<R::Error>> {
        let (mut place, mut is_done) = (self.visited.last, true);
        if self
            .visited
            .nodes
            .get(place)
            .is_none_or(|last| last.state != *state)
        {
            place = self.visit(program, state);
        }
        for _ in 0..MOST_ROLLS {
            let node = &self.visited.nodes[place];
            let way = match (node.state.phase, node.roll) {
                (Phase::Rolling, Some(roll)) => {
                    self.memo.throw(program, roll, dice, &mut self.replay)?
                }
                (Phase::Rolling, None) => None,
                _ => Some(option),
            };
            let Some(way) = way else {
                is_done = false;
                break;
            };
            let Edge { to, gains } = match node.edges.get(way) {
                Some(&Some(edge)) => edge,
                _ => self.add_edge(program, place, way)?,
            };
            for &(measure, amount) in &self.visited.gains[gains.0 as usize..gains.1 as usize] {
                count(measure, amount);
            }
            place = to as usize;
            if self.visited.nodes[place].state.phase != Phase::Rolling {
                break;
            }
        }
        self.visited.last = place;
        state.clone_from(&self.visited.nodes[place].state);
        Ok(is_done)
    }

    /// The place of a state's node, which is added if it is new.
    #[inline(never)]
    fn visit(&mut self, program: &Program, state: &State) -> usize {
        if let Some(&place) = self.visited.places.get(state) {
            return place;
        }
        let (at, mut roll) = (usize::from(state.at), None);
        if state.phase == Phase::Rolling {
            self.frame.begin(program);
            if self.enter(program, state, 0).is_ok() {
                roll = self.memo.roll_at(program, &mut self.frame, at);
            }
        }
        let (visited, mut state) = (&mut self.visited, state.clone());
        state.story = None;
        visited.bytes += 2 * (size_of::<Node>() + state.cells.heap_bytes());
        visited.places.insert(state.clone(), visited.nodes.len());
        let edges = Vec::new();
        visited.nodes.push(Node { state, roll, edges });
        visited.nodes.len() - 1
    }

    /// Runs the code from a node, by one of its options or outcomes, up to the next roll or choice.
    #[inline(never)]
    fn add_edge(&mut self, program: &Program, from: usize, way: usize) -> Result<Edge> {
        let Node { state, roll, .. } = &self.visited.nodes[from];
        let (phase, roll, mut state) = (state.phase, *roll, state.clone());
        self.frame.begin(program);
        let mut at = self.enter(program, &state, way)?;
        if let Some(roll) = roll {
            at = self
                .frame
                .take_outcome(program, at, self.memo.outcome(roll, way))?;
        }
        at = self.run_to_stop(program, at)?;
        self.pause(program, at, false, &mut state)?;

        let mut gains = std::mem::take(&mut self.visited.gains);
        let first = gains.len();
        self.count(program, [phase, state.phase], &mut |measure, amount| {
            gains.push((measure, amount))
        });
        let edge = Edge {
            to: self.visit(program, &state) as u32,
            gains: (first as u32, gains.len() as u32),
        };
        let edges = &mut self.visited.nodes[from].edges;
        let known = edges.len();
        edges.resize(known.max(way + 1), None);
        edges[way] = Some(edge);
        self.visited.bytes += size_of_val(&edges[known..]) + size_of_val(&gains[first..]);
        self.visited.gains = gains;
        Ok(edge)
    }
}
