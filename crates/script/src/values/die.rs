//! Values as dice.

use dashu_int::UBig;
use dice::{Count, Expr, OddsLimits};

use super::{Heap, Val};
use crate::error::{Problem, Result};

#[derive(Clone, Debug)]
pub(crate) enum Die {
    Notation(Expr),
    /// The faces in the order written, each with a weight above 0, and the total weight.
    Faces(Vec<(Val, u32)>, u32),
}

pub(crate) fn read_notation(text: &str) -> Result<Expr> {
    let expr: Expr = text.parse().map_err(|error: dice::ParseError| {
        let problem = Problem::new(format!("\"{text}\" is no die: {}", error.message()));
        if text.contains('{') && text.contains(|c: char| c.is_alphabetic() && c != 'd') {
            return problem.help(format!("to fill in a name, write an f-string: f\"{text}\""));
        }
        let usual = "write notation such as \"2d6+1\", or a list of faces";
        problem.help(error.suggestion().unwrap_or(usual))
    })?;
    match expr.variables().first() {
        Some(name) => Err(Problem::new(format!(
            "`@{name}` is filled in only where the die never changes"
        ))
        .help(format!("write an f-string, with `{{{name}}}`"))),
        None => Ok(expr),
    }
}

/// The sides of notation that is one plain die, such as `d6`.
pub(crate) fn plain_sides(text: &str) -> Option<u32> {
    let digits = text.strip_prefix('1').unwrap_or(text).strip_prefix('d')?;
    digits
        .parse()
        .ok()
        .filter(|sides: &u32| sides.to_string() == digits)
}

fn whole(count: &Count) -> UBig {
    count
        .to_u64()
        .map_or_else(|| UBig::from_le_bytes(&count.to_le_bytes()), UBig::from)
}

impl Die {
    pub fn of_faces(faces: &[Val]) -> Self {
        Self::Faces(
            faces.iter().map(|&face| (face, 1)).collect(),
            faces.len() as u32,
        )
    }

    /// Each distinct face in order with its ways, and the ways in all. An open-ended die has more
    /// ways than its listed faces have.
    pub fn ways(&self, heap: &mut Heap) -> Result<(Vec<(Val, UBig)>, UBig)> {
        match self {
            Self::Notation(expr) => {
                let odds = expr
                    .distribution_within(&OddsLimits::default().with_tail(heap.tail))
                    .map_err(Problem::new)?;
                let face =
                    |(index, &total)| (heap.number(total), whole(&odds.weights().ways(index)));
                let faces = odds.outcomes().iter().enumerate().map(face).collect();
                Ok((faces, whole(&odds.weights().total())))
            }
            Self::Faces(faces, total) => {
                let faces = faces.iter().map(|&(face, weight)| (face, weight.into()));
                Ok((heap.merged(faces.collect()), UBig::from(*total)))
            }
        }
    }
}

impl Heap {
    pub fn die(&self, value: Val) -> Result<Die> {
        let items = || self.items(value);
        let die = if let Some(text) = self.as_word(value) {
            return read_notation(text).map(Die::Notation);
        } else if value.is_list() {
            Die::of_faces(items())
        } else if value.is_table() {
            let (mut faces, mut total) = (Vec::new(), 0_u32);
            for entry in items().chunks(2) {
                let weight = u32::try_from(self.expect_number(entry[1], "a weight")?).ok();
                let weight = weight
                    .filter(|&weight| total.checked_add(weight).is_some())
                    .ok_or_else(|| {
                        Problem::new(format!(
                            "weights must be 0 or more, and add up to at most {}",
                            u32::MAX
                        ))
                    })?;
                total += weight;
                faces.extend((weight > 0).then_some((entry[0], weight)));
            }
            Die::Faces(faces, total)
        } else {
            return Err(Problem::new(format!("{} is no die", self.name(value)))
                .help("write \"d6\" or f\"d{sides}\"; `pool` takes the number of dice first"));
        };
        match die {
            Die::Faces(_, 0) => {
                Err(Problem::new("this die has no faces").help("give it at least one"))
            }
            die => Ok(die),
        }
    }

    /// Sorts faces, and adds up the ways of those that are the same.
    pub fn merged(&self, mut faces: Vec<(Val, UBig)>) -> Vec<(Val, UBig)> {
        faces.sort_by(|a, b| self.order(a.0, b.0));
        faces.dedup_by(|next, kept| {
            let is_same = self.equal(next.0, kept.0);
            if is_same {
                kept.1 += &next.1;
            }
            is_same
        });
        faces
    }

    pub(super) fn all_faces(&mut self, dice: Val) -> Result<Val> {
        let mut faces = Vec::new();
        for die in self.items(dice).to_vec() {
            faces.append(&mut self.die(die)?.ways(self)?.0);
        }
        let faces: Vec<Val> = self
            .merged(faces)
            .iter()
            .rev()
            .map(|(face, _)| *face)
            .collect();
        self.list(&faces)
    }
}
