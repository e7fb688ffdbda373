//! The options of a choice, and the state of a game that waits for one.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Frame, Machine, NO_THUMB, Phase, State};
use crate::{
    code::{Instr, NONE, Op},
    error::Result,
    outline::{no_such_seat, seat},
    program::Program,
    values::{Cells, MOST_OPTIONS, Val},
};

/// The options of each `choose_some` that has been met: what is picked, and what is left.
#[derive(Default)]
pub(super) struct Menus {
    known: FxHashMap<Cells, Rc<[Cells]>>,
    options: usize,
}

impl Menus {
    fn options(&mut self, frame: &mut Frame, menu: Val) -> Result<Rc<[Cells]>> {
        let heap = &mut frame.heap;
        let key = heap.pack_all(&[menu]);
        if let Some(options) = self.known.get(&key) {
            return Ok(options.clone());
        } else if self.options > 4 * MOST_OPTIONS {
            *self = Self::default();
        }
        let [least, most] =
            [0, 1].map(|place| heap.items(menu)[place].small().unwrap_or(0) as usize);
        let items = menu.part(2, menu.len() - 2);
        let picks = heap.selections(items, least, most, MOST_OPTIONS)?;
        if picks.len().saturating_mul(heap.size(items)) > heap.capacity() {
            return Err(heap.too_large());
        }
        let split = |picked: &Vec<Val>| {
            let left = heap.less(heap.items(items), picked).unwrap_or_default();
            let both = [heap.list(picked)?, heap.list(&left)?];
            Ok(heap.pack_list(&both))
        };
        let options: Rc<[Cells]> = picks.iter().map(split).collect::<Result<_>>()?;
        self.options += options.len() * (1 + items.len() / 16);
        self.known.insert(key, options.clone());
        Ok(options)
    }
}

impl Machine {
    /// The option at this place, of the choice that the frame has come to.
    #[inline(always)]
    pub fn option(&mut self, choice: &Instr, place: usize) -> Result<Val> {
        let listed = self.frame.get(choice.args[0]);
        if choice.op == Op::Choose {
            return Ok(self.frame.heap.items(listed)[place]);
        }
        self.split(listed, place)
    }

    fn split(&mut self, listed: Val, place: usize) -> Result<Val> {
        let options = self.menus.options(&mut self.frame, listed)?;
        Ok(self.frame.heap.unpack_next(&mut options[place].as_slice()))
    }

    /// The part of an option that a player names: of `choose_some`'s, what is picked.
    #[inline]
    pub fn named(&self, choice: &Instr, option: Val) -> Val {
        if choice.op == Op::Choose {
            option
        } else {
            self.frame.heap.items(option)[0]
        }
    }

    #[inline(always)]
    fn count_options(&mut self, choice: &Instr) -> Result<usize> {
        let listed = self.frame.get(choice.args[0]);
        if choice.op == Op::Choose {
            return Ok(listed.len());
        }
        match self.menus.options(&mut self.frame, listed) {
            Ok(options) => Ok(options.len()),
            Err(problem) => Err(problem.at(choice.span)),
        }
    }

    /// A single option is no choice. Takes it, and says whether there was only one.
    #[inline(always)]
    pub(super) fn take_only_option(&mut self, choice: &Instr) -> Result<bool> {
        let is_only = self.count_options(choice)? == 1;
        if is_only {
            let only = self.option(choice, 0)?;
            self.frame.set(choice.to, only);
        }
        Ok(is_only)
    }

    /// Writes the state at a choice that the frame has come to.
    #[inline(always)]
    pub(super) fn pause_to_choose(
        &mut self,
        program: &Program,
        choice: &Instr,
        state: &mut State,
    ) -> Result<()> {
        let [listed, by, thumb, _] = choice.args;
        let options = self.count_options(choice)?;
        state.seat = seat(self.frame.get(by)).map_or_else(|| no_such_seat(choice.span), Ok)?;
        state.thumb = NO_THUMB;
        if thumb != NONE {
            let (heap, thumb) = (&self.frame.heap, self.frame.get(thumb));
            let place = if choice.op == Op::Choose {
                heap.position(self.frame.get(listed), thumb)
            } else {
                self.place_of_pick(choice, thumb, options)
            };
            state.thumb = 1 + place.unwrap_or(options) as u16;
        }
        let at = program.choices[choice.target as usize];
        (state.phase, state.at, state.options) = (Phase::Choosing, at as u16, options as u16);
        self.frame.save(&program.site(at).state, &mut state.cells);
        Ok(())
    }

    fn place_of_pick(&mut self, choice: &Instr, picked: Val, options: usize) -> Option<usize> {
        let picked = self.frame.heap.sorted(picked).ok()?;
        (0..options).find(|&place| {
            let option = self.option(choice, place);
            option.is_ok_and(|option| self.frame.heap.equal(self.named(choice, option), picked))
        })
    }
}
