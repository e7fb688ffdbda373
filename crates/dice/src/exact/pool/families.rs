//! A pool that ends in a keep or a drop, as a problem for the [`spectrum`].
//!
//! A die and all that its explosions bring are a family. Families are independent of one another,
//! however many members each has.

use dashu_int::UBig;

use super::{
    hand::{Member, Tray},
    plan::{Cut, Draw, Op, Origin, Plan, Scoring},
    total::extra_die,
    windows::window_of,
};
use crate::{
    Fault,
    exact::{
        kernels::showing,
        limits::ENTRY_STEPS,
        odds::Odds,
        ranked::{Window, Worth},
        spectrum::{Batch, Face, Fixed, Problem, Rank, Recipe, Step, spectrum},
    },
    notation::tree::{End, Explosion},
    weights::share,
};

/// A recipe in the making.
struct Families {
    recipe: Recipe,
    /// The laws that members can have once the steps are over.
    members: Vec<Member>,
    /// What one member's explosion brings, by the number of steps that follow it.
    extras: Vec<Option<Batch>>,
    /// No less than the mean number of dice.
    dice: f64,
}

impl Tray<'_> {
    /// Lower bounds for the total after the window that ends these `shared` steps. The others must be
    /// local, but for a window at their start, and each window must cut from one end only.
    pub fn spectral_total(
        &mut self,
        plan: &Plan,
        (shared, local): (&[Op], &[Op]),
        scoring: &Scoring,
        bits: u32,
    ) -> Result<Option<Odds>, Fault> {
        let (Origin::Dice { count, die }, [before @ .., Op::Window(cuts)]) = (&plan.origin, shared)
        else {
            return Ok(None);
        };
        let (first, between) = match before {
            [Op::Window(cuts), between @ ..] => (window_of(cuts, *count), between),
            between => (Window::all(*count), between),
        };
        let size = before
            .iter()
            .try_fold(*count, |size, op| op.size_after(size));
        let (Some((end, rank)), Some(first_end), true) = (
            rank_of(cuts, size, local.iter().all(Op::is_certain)),
            kept_end(first),
            between.iter().all(Op::is_local),
        ) else {
            return Ok(None);
        };

        let mut families = Families {
            recipe: Recipe::new(),
            members: Vec::new(),
            extras: vec![None; between.len()],
            dice: *count as f64,
        };
        if first.keeps_all() {
            let family = self.family(&mut families, die, between)?;
            families.recipe.repeat(family, *count);
        } else {
            self.kept_families(&mut families, die, (first, first_end), between)?;
        }
        match self.problem(families, (end, rank), local, scoring)? {
            Some(problem) => spectrum(problem, bits, self.budget),
            None => Ok(None),
        }
    }

    /// The members that one with this law becomes. They are the last that the recipe makes.
    fn family(&mut self, families: &mut Families, law: &Odds, ops: &[Op]) -> Result<Batch, Fault> {
        self.budget.spend(10.0 * ENTRY_STEPS)?;
        let [op, later @ ..] = ops else {
            let member = self.member(law.clone())?;
            let known = families.members.iter().position(|&known| known == member);
            let index = known.unwrap_or_else(|| {
                families.members.push(member);
                families.members.len() - 1
            });
            return Ok(families.recipe.push(Step::Member(index)));
        };
        let checks = match op {
            Op::Filter { checks, .. } => checks,
            Op::Explode { draw, style } if !style.compounds() => &draw.choice.checks,
            _ => {
                let law = self.rewritten(law, op)?;
                return self.family(families, &law, later);
            }
        };
        let sides = checks.split(law, self.budget)?;
        let mut chances = [(Fixed::default(), Batch::NEVER); 2];
        for (index, (ways, side)) in sides.iter().enumerate() {
            let passes = index == 0;
            let batch = match op {
                _ if ways.is_zero() => continue,
                Op::Filter { keep, .. } if *keep != passes => Batch::EMPTY,
                Op::Explode { draw, style } if passes => {
                    let own = self.family(families, side, later)?;
                    let extras = self.extra_families(families, (draw, *style), later)?;
                    families.recipe.push(Step::Both(own, extras))
                }
                _ => self.family(families, side, later)?,
            };
            chances[index] = (Fixed::chance(ways, law.total()), batch);
        }
        Ok(families.recipe.push(Step::Either(chances[0], chances[1])))
    }

    /// The members that one member's explosion brings.
    fn extra_families(
        &mut self,
        families: &mut Families,
        (draw, style): (&Draw, Explosion),
        later: &[Op],
    ) -> Result<Batch, Fault> {
        if let Some(extras) = families.extras[later.len()] {
            return Ok(extras);
        }
        let [(go, going), (ending, last)] = draw.choice.checks.split(&draw.die, self.budget)?;
        let extras = if style == Explosion::Once {
            families.dice *= 2.0;
            self.family(families, &draw.die, later)?
        } else if ending.is_zero() {
            return Err(Fault::Endless);
        } else {
            families.dice *= 1.0 + 1.0 / share(&ending, draw.die.total());
            let mut chance = |ways: &UBig, faces: Odds| {
                let batch = self.family(families, &extra_die(faces, style)?, later)?;
                Ok::<_, Fault>((Fixed::chance(ways, draw.die.total()), batch))
            };
            let until = Step::Until(chance(&go, going)?, chance(&ending, last)?);
            families.recipe.push(until)
        };
        families.extras[later.len()] = Some(extras);
        Ok(extras)
    }

    /// The families of the dice that a window keeps from one end. Given the face of the last of
    /// them, and how many are better, the better ones are independent.
    fn kept_families(
        &mut self,
        families: &mut Families,
        die: &Odds,
        (window, end): (Window, End),
        ops: &[Op],
    ) -> Result<(), Fault> {
        let (size, total) = (window.size(), die.total().pow(window.size()));
        let products = die.size() * (window.kept * size) as f64;
        self.budget.tabulate(products, die.bits() * size as f64)?;
        let mut faces: Vec<_> = die.entries().collect();
        if end == End::High {
            faces.reverse();
        }
        let (mut pool, mut better, mut passed) = (Batch::NEVER, Batch::NEVER, UBig::ZERO);
        for (&face, ways) in faces {
            let here = self.family(families, &Odds::certain(face), ops)?;
            let (recipe, reached) = (&mut families.recipe, &passed + ways);
            let worse = die.total() - &reached;
            let (mut kept, mut alike) = (Batch::NEVER, Batch::EMPTY);
            let fronts: Vec<UBig> = showing(size, &passed).take(window.kept).collect();
            for (count, front) in fronts.iter().enumerate().rev() {
                let enough = showing(size - count, ways).skip(window.kept - count);
                let others = enough.fold(UBig::ZERO, |sum, term| sum * &worse + term);
                let chance = Fixed::chance(&(front * others), &total);
                alike = recipe.push(Step::Both(alike, here));
                kept = recipe.push(Step::Both(kept, better));
                kept = recipe.push(Step::Either((Fixed::ONE, kept), (chance, alike)));
            }
            let [earlier, latest] = [&passed, ways].map(|ways| Fixed::chance(ways, &reached));
            better = recipe.push(Step::Either((earlier, better), (latest, here)));
            pool = recipe.push(Step::Either((Fixed::ONE, pool), (Fixed::ONE, kept)));
            passed = reached;
        }
        Ok(())
    }

    /// There is none unless every worth is whole.
    fn problem(
        &mut self,
        families: Families,
        (end, rank): (End, Rank),
        local: &[Op],
        scoring: &Scoring,
    ) -> Result<Option<Problem>, Fault> {
        let values = self.faces(families.members.iter().copied())?;
        let laws: Vec<_> = families.members.iter().map(|&it| self.law(it)).collect();
        let entries = values.len() as f64 * laws.len() as f64;
        self.budget.tabulate(entries, 64.0)?;
        let worths = self.worths(values.clone(), local, scoring)?;
        let Some((each, rolls)) = worths.whole() else {
            return Ok(None);
        };
        let mut ranked: Vec<_> = values.into_iter().map(Some).zip(each).collect();
        if end == End::Low {
            ranked.reverse();
        }
        let (score, owes) = (0, None);
        match rank {
            Rank::Keep(_) => ranked.insert(0, (None, Worth { score, owes })),
            Rank::Drop(_) => ranked.push((None, Worth { score, owes })),
        }

        let (mut faces, mut passed) = (Vec::new(), vec![Fixed::default(); laws.len()]);
        for (value, worth) in ranked {
            let chance = |law: &Odds| {
                let index = law.outcomes.binary_search(&value?).ok()?;
                Some(Fixed::chance(&law.weights.ways[index], law.total()))
            };
            let here: Vec<Fixed> = laws
                .iter()
                .map(|law| chance(law).unwrap_or_default())
                .collect();
            let beyond = passed.clone();
            for (passed, here) in passed.iter_mut().zip(&here) {
                passed.0 += here.0;
            }
            faces.push(Face {
                worth,
                here,
                beyond,
                is_lacking: value.is_none(),
            });
        }
        faces.reverse();
        Ok(Some(Problem {
            recipe: families.recipe,
            rank,
            faces,
            rolls,
            dice: families.dice,
        }))
    }
}

/// The end from which a window keeps some members, unless it drops at both.
fn kept_end(window: Window) -> Option<End> {
    match window {
        Window { kept: 0, .. } => None,
        Window { above: 0, .. } => Some(End::High),
        Window { below: 0, .. } => Some(End::Low),
        _ => None,
    }
}

/// The end at which members are kept, and the cheaper way to say how many, in a pool of this `size`.
fn rank_of(cuts: &[Cut], size: Option<usize>, is_certain: bool) -> Option<(End, Rank)> {
    match (size.map(|size| window_of(cuts, size)), cuts) {
        (Some(window), _) => match window.size() - window.kept {
            fewer if is_certain && (1..window.kept).contains(&fewer) => {
                Some((kept_end(window)?, Rank::Drop(fewer)))
            }
            _ => Some((kept_end(window)?, Rank::Keep(window.kept))),
        },
        (None, &[Cut { keep, end, count }]) if count > 0 => Some(if keep {
            (end, Rank::Keep(count))
        } else {
            (end.opposite(), Rank::Drop(count))
        }),
        _ => None,
    }
}
