//! Throwing the dice of one roll, pool or draw.

use std::{fmt, rc::Rc};

use dice::{Roll, RollError, Roller, Sides};
use rustc_hash::FxHashMap;

use super::{Frame, Halt};
use crate::{
    code::{Instr, NONE, Op},
    error::{Problem, Result},
    values::{Die, Heap, Val, plain_sides},
};

/// The most dice in a pool, and cards in a draw.
const MOST_DICE: usize = 10_000;

/// The notation that has been read.
#[derive(Default)]
pub(super) struct Dice(FxHashMap<Box<str>, Rc<Die>>);

impl Dice {
    pub fn read(&mut self, heap: &Heap, value: Val) -> Result<Rc<Die>> {
        const KEPT: usize = 256;
        let Some(text) = heap.as_word(value) else {
            return heap.die(value).map(Rc::new);
        };
        if let Some(die) = self.0.get(text) {
            return Ok(die.clone());
        } else if self.0.len() == KEPT {
            self.0.clear();
        }
        let die = Rc::new(heap.die(value)?);
        self.0.insert(text.into(), die.clone());
        Ok(die)
    }

    /// Throws the dice of an instruction. With a `why`, the roller is told what they are.
    pub fn throw<R: Roller + ?Sized>(
        &mut self,
        frame: &mut Frame,
        instr: &Instr,
        why: Option<&str>,
        dice: &mut R,
    ) -> Result<Val, Halt<R::Error>> {
        let mut throw = |heap: &Heap, die: &Die, count| {
            let handful = Handful { heap, die, count };
            match why {
                Some(why) => handful.roll_for(why, dice),
                None => handful.throw(dice),
            }
        };
        let (count, mut shown) = (frame.count(instr)?, Vec::new());
        if instr.op == Op::Draw {
            let deck = frame.deck(instr, count)?;
            let mut deck = frame.heap.items(deck).to_vec();
            for _ in 0..count {
                let place = throw(&frame.heap, &Die::of_faces(&deck), 1)?[0];
                shown.push(deck.remove(place as usize));
            }
        } else {
            let die = self.read(&frame.heap, frame.get(instr.args[0]))?;
            let thrown = throw(&frame.heap, &die, count)?.into_iter();
            shown.extend(thrown.map(|number| match &*die {
                Die::Notation(_) => frame.heap.number(number),
                Die::Faces(faces, _) => faces[number as usize].0,
            }));
        }
        if instr.args[1] == NONE {
            return Ok(shown[0]);
        }
        frame.heap.sort(&mut shown);
        Ok(frame.heap.list(&shown)?)
    }
}

impl Frame {
    /// How many dice or cards an instruction takes.
    pub(super) fn count(&self, instr: &Instr) -> Result<usize> {
        if instr.args[1] == NONE {
            return Ok(1);
        }
        let what = if instr.op == Op::Draw {
            "cards"
        } else {
            "dice"
        };
        let count = self
            .heap
            .expect_number(self.get(instr.args[1]), "the number to take");
        let count =
            count.map_err(|problem| problem.help("write `pool(3, \"d6\")` or `draw(deck, 3)`"))?;
        usize::try_from(count)
            .ok()
            .filter(|&count| count <= MOST_DICE)
            .ok_or_else(|| {
                Problem::new(format!(
                    "the number of {what} must be from 0 to {MOST_DICE}, not {count}"
                ))
                .help("keep it in range with `max(0, …)` or `min`")
            })
    }

    /// The sorted cards that an instruction draws `count` of.
    pub(super) fn deck(&mut self, instr: &Instr, count: usize) -> Result<Val> {
        let help = "write `deck = [1, 2, 3]`, and then `draw(deck)` or `draw(deck, 2)`";
        let deck = self.heap.expect_list(self.get(instr.args[0]));
        let deck = deck.map_err(|problem| problem.help(help))?;
        if count.saturating_mul(deck.len()) > 4 * self.heap.capacity() {
            return Err(self.heap.too_large());
        }
        let message = match deck.len() {
            len if len >= count => return self.heap.sorted(deck),
            0 => "the deck is empty".into(),
            len => format!("{count} cards cannot be drawn from {len}"),
        };
        Err(Problem::new(message).help("test `len(…)` first, or fill the deck again"))
    }

    /// Finishes a roll, pool or draw that came out so.
    #[inline]
    pub(super) fn settle(&mut self, instr: &Instr, outcome: Val) -> Result<()> {
        let from = instr.args[0];
        if instr.op == Op::Draw {
            self.take_cards(instr, outcome)?;
        } else if instr.op == Op::Share {
            self.set(from, self.get(from).minus(outcome).unwrap_or(Val::ZERO));
        }
        self.set(instr.to, outcome);
        Ok(())
    }

    #[inline(never)]
    fn take_cards(&mut self, draw: &Instr, drawn: Val) -> Result<()> {
        let deck = self.heap.sorted(self.get(draw.args[0]))?;
        let taken = if draw.args[1] == NONE {
            &[drawn][..]
        } else {
            self.heap.items(drawn)
        };
        let left = self.heap.less(self.heap.items(deck), taken);
        let left = left.ok_or_else(|| Problem::new("no such card is in the deck"))?;
        self.heap
            .list(&left)
            .map(|left| self.set(draw.args[0], left))
    }
}

/// Several of one die. Its outcome has each one's total, or the place of its face.
struct Handful<'a> {
    heap: &'a Heap,
    die: &'a Die,
    count: usize,
}

impl Roll for Handful<'_> {
    type Outcome = Vec<i64>;

    fn throw<R: Roller + ?Sized>(&self, dice: &mut R) -> Result<Vec<i64>, RollError<R::Error>> {
        let throw = |_| match self.die {
            Die::Notation(expr) => expr.throw(dice),
            Die::Faces(faces, total) => {
                let sides = Sides::new(*total).filter(|sides| sides.get() > 1);
                let (side, mut passed) = (sides.map_or(Ok(1), |sides| sides.throw(dice))?, 0);
                let is_below = |(_, weight): &&(Val, u32)| {
                    passed += weight;
                    passed < side
                };
                Ok(faces[..faces.len() - 1].iter().take_while(is_below).count() as i64)
            }
        };
        (0..self.count).map(throw).collect()
    }
}

/// What a person picks up. For a list of faces that is a plain die, and what its sides stand for.
impl fmt::Display for Handful<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST_KEY: usize = 20;
        let count = if self.count == 1 {
            String::new()
        } else {
            self.count.to_string()
        };
        let (faces, total) = match self.die {
            Die::Faces(faces, total) => (faces, total),
            Die::Notation(expr) => {
                let text = expr.to_string();
                return match plain_sides(&text) {
                    Some(sides) => write!(f, "{count}d{sides}"),
                    None if count.is_empty() => f.write_str(&text),
                    None => write!(f, "{count}x {text}"),
                };
            }
        };
        write!(f, "{count}d{total}")?;
        let runs = faces.chunk_by(|a, b| self.heap.equal(a.0, b.0));
        if runs.clone().count() > LONGEST_KEY
            || runs.clone().any(|run| self.heap.size(run[0].0) > 64)
        {
            return Ok(());
        }
        let mut last = 0;
        let entry = |run: &[(Val, u32)]| {
            let (first, face) = (last + 1, self.heap.export(run[0].0));
            last += run.iter().map(|(_, weight)| weight).sum::<u32>();
            if first == last {
                format!("{first}={face}")
            } else {
                format!("{first}-{last}={face}")
            }
        };
        write!(f, " ({})", runs.map(entry).collect::<Vec<_>>().join(", "))
    }
}
