//! Remembering what a short roll or stretch gave for its inputs and the faces of its dice.
//!
//! A simulation throws the same dice in the same order with or without this, so it changes no
//! result. It only saves running the code again.

use std::collections::VecDeque;

use dice::{Roller, Sides};
use rustc_hash::FxHashMap;

use super::{Frame, Halt, chance::Dice};
use crate::{code::Op, error::Result, program::Program, values::Cells};

/// The most dice that are followed, and the most sides on the first and on each other.
const DEEPEST: usize = 6;
const WIDEST: [u32; 2] = [100, 20];

/// A site is given up on once it has missed so much more often than it has hit.
const PATIENCE: i64 = 20_000;

#[derive(Clone, Copy)]
enum Node {
    Unknown,
    /// A die, and where the nodes for its faces begin.
    Die(Sides, u32),
    /// A place among the roll's outcomes.
    Outcome(u32),
    /// Too long, or faulty: the code is to be run.
    Unkept,
}

/// A roll or a stretch, with one set of inputs.
struct Kept {
    at: usize,
    key: Cells,
    first_node: usize,
    /// The distinct outcomes so far.
    outcomes: Vec<Cells>,
}

pub(super) struct Memo {
    /// For each site, the roll for each key, and its hits less its misses.
    sites: Vec<(FxHashMap<Cells, usize>, i64)>,
    rolls: Vec<Kept>,
    nodes: Vec<Node>,
    /// The place of each outcome of each roll.
    places: FxHashMap<(usize, Cells), u32>,
    bytes: usize,
    workshop: Option<(Frame, Dice)>,
}

/// A roller, with the faces that it gave for a roll which then had to be run after all.
pub(super) struct Replaying<'a, R: ?Sized> {
    pub faces: &'a mut VecDeque<u32>,
    pub dice: &'a mut R,
}

impl<R: Roller + ?Sized> Roller for Replaying<'_, R> {
    type Error = R::Error;

    #[inline]
    fn die(&mut self, sides: Sides) -> Result<u32, R::Error> {
        self.faces
            .pop_front()
            .map_or_else(|| self.dice.die(sides), Ok)
    }
}

/// Gives these faces, and then fails with the die that was asked for.
struct Known<'a>(std::slice::Iter<'a, u32>);

impl Roller for Known<'_> {
    type Error = Sides;

    fn die(&mut self, sides: Sides) -> Result<u32, Sides> {
        self.0.next().copied().ok_or(sides)
    }
}

impl Memo {
    pub fn new(program: &Program) -> Self {
        Self {
            sites: vec![Default::default(); program.lean.len()],
            rolls: Vec::new(),
            nodes: Vec::new(),
            places: FxHashMap::default(),
            bytes: 0,
            workshop: None,
        }
    }

    fn is_full(&self, program: &Program) -> bool {
        self.bytes > 16 * program.limits.outcomes as usize
    }

    /// The number of the roll that a frame has come to, if it is kept.
    pub fn roll_at(&mut self, program: &Program, frame: &mut Frame, at: usize) -> Option<usize> {
        let is_full = self.is_full(program);
        let (rolls, score) = &mut self.sites[at];
        if *score < -PATIENCE {
            return None;
        }
        let key = frame.key(program.site(at), false)?;
        if let Some(&roll) = rolls.get(&key) {
            return Some(roll);
        } else if is_full {
            *score -= 16;
            return None;
        }
        self.bytes += 128 + 2 * key.heap_bytes();
        rolls.insert(key.clone(), self.rolls.len());
        self.rolls.push(Kept {
            at,
            key,
            first_node: self.nodes.len(),
            outcomes: Vec::new(),
        });
        self.nodes.push(Node::Unknown);
        Some(self.rolls.len() - 1)
    }

    #[inline]
    pub fn outcome(&self, roll: usize, place: usize) -> &Cells {
        &self.rolls[roll].outcomes[place]
    }

    /// Throws a roll, and gives the place of its outcome. If there is none, the code is to be run on
    /// the faces that are left in `replay`.
    #[inline(always)]
    pub fn throw<R: Roller + ?Sized>(
        &mut self,
        program: &Program,
        roll: usize,
        dice: &mut R,
        replay: &mut VecDeque<u32>,
    ) -> Result<Option<usize>, Halt<R::Error>> {
        let (at, mut node) = (self.rolls[roll].at, self.rolls[roll].first_node);
        let (mut faces, mut thrown) = ([0; DEEPEST], 0);
        loop {
            match self.nodes[node] {
                Node::Die(sides, first) => {
                    faces[thrown] = dice.die(sides).map_err(Halt::Roller)?;
                    node = (first + faces[thrown] - 1) as usize;
                    thrown += 1;
                }
                Node::Outcome(place) => {
                    self.sites[at].1 += 1;
                    return Ok(Some(place as usize));
                }
                Node::Unknown => self.nodes[node] = self.learn(program, roll, &faces[..thrown]),
                Node::Unkept => {
                    self.sites[at].1 -= 16;
                    replay.extend(&faces[..thrown]);
                    return Ok(None);
                }
            }
        }
    }

    /// Passes a stretch that has no roll if it can, and gives the place to go on from.
    #[inline(never)]
    pub fn pass(&mut self, program: &Program, frame: &mut Frame, at: usize) -> Result<usize> {
        let (no_dice, no_faces) = (&mut Known([].iter()), &mut VecDeque::new());
        if let Some(roll) = self.roll_at(program, frame, at)
            && let Ok(Some(place)) = self.throw(program, roll, no_dice, no_faces)
        {
            return frame.take_outcome(program, at, self.outcome(roll, place));
        }
        Ok(at + 1)
    }

    /// Runs a roll on these faces, to find what it does after them.
    #[inline(never)]
    fn learn(&mut self, program: &Program, roll: usize, faces: &[u32]) -> Node {
        let at = self.rolls[roll].at;
        self.sites[at].1 -= 2;
        if self.is_full(program) || self.sites[at].1 < -PATIENCE {
            return Node::Unkept;
        }
        let Kept { key, outcomes, .. } = &mut self.rolls[roll];
        let (frame, dice) = self
            .workshop
            .get_or_insert_with(|| (Frame::new(program), Dice::default()));
        let (site, mut known) = (program.site(at), Known(faces.iter()));
        frame.begin(program);
        frame.load(&site.inputs.regs, key);
        let mut run = || -> Result<(), Halt<Sides>> {
            let mut next = at;
            while next != site.end {
                let instr = &program.lean[next];
                next = match instr.op {
                    Op::Stretch => next + 1,
                    op if op.is_latch() => frame.turn(program, &program.lean, next)?,
                    _ => {
                        let outcome = dice.throw(frame, instr, None, &mut known)?;
                        frame.settle(instr, outcome).map(|()| next + 1)?
                    }
                };
                next = frame.run_within(program, next, site.end)?;
            }
            Ok(())
        };
        let widest = WIDEST[faces.len().min(1)];
        match run() {
            Ok(()) => {
                let outcome = frame.packed(&site.outputs.regs);
                let place =
                    self.places
                        .entry((roll, outcome))
                        .or_insert_with_key(|(_, outcome)| {
                            self.bytes += 80 + 2 * outcome.heap_bytes();
                            outcomes.push(outcome.clone());
                            outcomes.len() as u32 - 1
                        });
                Node::Outcome(*place)
            }
            Err(Halt::Roller(sides)) if faces.len() < DEEPEST && sides.get() <= widest => {
                let first = self.nodes.len();
                self.nodes
                    .resize(first + sides.get() as usize, Node::Unknown);
                self.bytes += size_of_val(&self.nodes[first..]);
                Node::Die(sides, first as u32)
            }
            Err(_) => Node::Unkept,
        }
    }
}
