//! The exact outcomes of a roll or a stretch, worked out once for each set of inputs.

use std::{borrow::Cow, cell::OnceCell, fmt, rc::Rc};

use dashu_int::{
    UBig,
    ops::{BitTest, Gcd},
};
use dice::{Count, Distribution, Fault, Roll, RollError, Roller};
use rustc_hash::FxHashMap;

use super::{Frame, chance::Dice, spread::spread};
use crate::{
    Limits,
    code::{Instr, NONE, Op},
    error::{Problem, Result},
    program::Program,
    values::{Blur, Cells, Heap, Items, Val},
};

/// Outcomes, each with its ways out of a total. What the ways lack of it was cut off.
pub(super) struct Odds {
    pub outcomes: Vec<(Cells, UBig)>,
    pub total: UBig,
    branches: OnceCell<Result<Distribution<u32>, Fault>>,
}

impl Odds {
    /// Brings the ways to lowest terms, which keeps small all that they are multiplied into.
    pub fn new(mut outcomes: Vec<(Cells, UBig)>, mut total: UBig) -> Self {
        let shared = common_factor(&total, outcomes.iter().map(|(_, ways)| ways));
        if !shared.is_one() {
            outcomes.iter_mut().for_each(|(_, ways)| *ways /= &shared);
            total /= shared;
        }
        Self {
            outcomes,
            total,
            branches: OnceCell::new(),
        }
    }

    #[cold]
    fn branches(&self) -> Result<Distribution<u32>, Fault> {
        let count = |ways: &UBig| {
            u64::try_from(ways)
                .map_or_else(|_| Count::from_le_bytes(&ways.to_le_bytes()), Count::from)
        };
        let counted = (0..).zip(self.outcomes.iter().map(|(_, ways)| count(ways)));
        Distribution::from_counts(counted, count(&self.total))
    }

    fn bytes(&self) -> usize {
        let each = 96 + self.total.bit_len() / 4;
        self.outcomes
            .iter()
            .map(|(cells, _)| each + cells.heap_bytes())
            .sum()
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "one of {} outcomes", self.outcomes.len())
    }
}

/// For a solver, which takes each outcome by its place.
impl Roll for Odds {
    type Outcome = u32;

    fn throw<R: Roller + ?Sized>(&self, _: &mut R) -> Result<u32, RollError<R::Error>> {
        Err(Fault::other("a roller that is solving must branch every roll").into())
    }

    #[inline(always)]
    fn distribution(&self) -> Result<Cow<'_, Distribution<u32>>, Fault> {
        match self.branches.get_or_init(|| self.branches()) {
            Ok(branches) => Ok(Cow::Borrowed(branches)),
            Err(fault) => Err(fault.clone()),
        }
    }
}

/// The greatest number that divides a total and all these ways.
pub(super) fn common_factor<'a>(total: &UBig, all: impl Iterator<Item = &'a UBig>) -> UBig {
    let mut shared = total.clone();
    for ways in all {
        if shared.is_one() {
            break;
        }
        let rest = ways % &shared;
        if !rest.is_zero() {
            shared = shared.gcd(rest);
        }
    }
    shared
}

/// The odds that have been worked out, by site and key. A stretch has none if play can come back
/// to where it was in it: that takes the solver's equations, so the machine steps through it.
pub(super) struct Tables {
    known: Vec<FxHashMap<Cells, Option<Rc<Odds>>>>,
    bytes: usize,
    dice: Dice,
    /// Frames for working in.
    pub spare: Vec<Frame>,
}

impl Tables {
    pub fn new(program: &Program) -> Self {
        Self {
            known: vec![FxHashMap::default(); program.lean.len()],
            bytes: 0,
            dice: Dice::default(),
            spare: Vec::new(),
        }
    }

    /// The key of the roll or stretch that a frame has come to. A deck is left as the key has it,
    /// so that the cards of the outcomes are in it.
    #[inline]
    pub fn key(program: &Program, frame: &mut Frame, at: usize) -> Option<Cells> {
        let site = program.site(at);
        let key = frame.key(site, true)?;
        if program.lean[at].op == Op::Draw {
            frame.load(&site.inputs.regs, &key);
        }
        Some(key)
    }

    #[inline]
    pub fn odds(&mut self, program: &Program, at: usize, key: &Cells) -> Result<Option<Rc<Odds>>> {
        match self.known[at].get(key) {
            Some(odds) => Ok(odds.clone()),
            None => self.work_out(program, at, key),
        }
    }

    #[inline(never)]
    fn work_out(&mut self, program: &Program, at: usize, key: &Cells) -> Result<Option<Rc<Odds>>> {
        let (instr, site) = (&program.lean[at], program.site(at));
        let mut frame = self.spare.pop().unwrap_or_else(|| Frame::new(program));
        frame.begin(program);
        frame.load(&site.inputs.regs, key);
        let odds = if instr.op == Op::Stretch {
            spread(self, program, &mut frame, at)
        } else {
            let blur = site.outputs.blurs.first().map(|(_, blur)| blur);
            self.of_roll(&mut frame, instr, blur, program.limits)
                .map(Some)
        };
        self.spare.push(frame);

        let odds = odds.map_err(|problem| problem.at(instr.span))?.map(Rc::new);
        if self.bytes > 64 * program.limits.outcomes as usize {
            self.known.fill_with(FxHashMap::default);
            self.bytes = 0;
        }
        self.bytes += 256 + key.heap_bytes() + odds.as_ref().map_or(0, |odds| odds.bytes());
        self.known[at].insert(key.clone(), odds.clone());
        Ok(odds)
    }

    fn of_roll(
        &mut self,
        frame: &mut Frame,
        instr: &Instr,
        blur: Option<&Blur>,
        limits: Limits,
    ) -> Result<Odds> {
        let [a, b, c, _] = instr.args.map(|reg| frame.get(reg));
        if instr.op == Op::Share {
            let (faces, _) = self.dice.read(&frame.heap, b)?.ways(&mut frame.heap)?;
            return share(&frame.heap, a, &faces, c, limits);
        }
        let (count, is_list) = (frame.count(instr)?, instr.args[1] != NONE);
        if instr.op == Op::Draw {
            let deck = frame.deck(instr, count)?;
            let cards = frame.heap.items(deck).iter().map(|&card| (card, UBig::ONE));
            let cards = frame.heap.merged(cards.collect());
            if !is_list {
                return Ok(singles(&frame.heap, cards, deck.len().into()));
            }
            let total = (0..count)
                .map(|taken| UBig::from(deck.len() - taken))
                .product();
            return Handfuls {
                faces: &cards,
                count,
                total,
                are_used_up: true,
            }
            .odds(&frame.heap, limits);
        }

        let heap = &mut frame.heap;
        let (mut faces, total) = self.dice.read(heap, a)?.ways(heap)?;
        // The order of a pool is that of its true faces.
        let blur = blur.filter(|blur| instr.op != Op::Scatter && !(is_list && blur.keeps_order));
        for (face, _) in &mut faces {
            *face = match blur {
                Some(blur) if !is_list => blur.apply(heap, *face),
                Some(Blur {
                    items: Items::Classes(classes),
                    ..
                }) => classes.example(heap, *face),
                _ => *face,
            };
        }
        let faces = heap.merged(faces);
        if !is_list {
            return Ok(singles(heap, faces, total));
        }
        fits(count as f64, 0, total.bit_len() * count, limits)?;
        let (total, are_small) = (
            total.pow(count),
            faces.iter().all(|(face, _)| face.small().is_some()),
        );
        match blur {
            _ if instr.op == Op::Scatter => {
                let listed: UBig = faces.iter().map(|(_, ways)| ways).sum();
                Ok(singles(
                    heap,
                    vec![(Val::of_count(count), listed.pow(count))],
                    total,
                ))
            }
            Some(
                blur @ Blur {
                    items: Items::Sum | Items::Max | Items::Min,
                    ..
                },
            ) if are_small && count > 0 => Ok(Odds::new(
                summaries(heap, &faces, count, blur, limits)?,
                total,
            )),
            _ => Handfuls {
                faces: &faces,
                count,
                total,
                are_used_up: false,
            }
            .odds(heap, limits),
        }
    }
}

fn singles(heap: &Heap, faces: Vec<(Val, UBig)>, total: UBig) -> Odds {
    let outcomes = faces
        .into_iter()
        .map(|(face, ways)| (heap.pack_all(&[face]), ways));
    Odds::new(outcomes.collect(), total)
}

/// Checks that so many outcomes, each of so many items and with ways of so many bits, can be listed.
fn fits(outcomes: f64, items: usize, bits: usize, limits: Limits) -> Result<()> {
    let (most, bytes) = (f64::from(limits.outcomes), 2 * items + bits / 8);
    if outcomes <= most && outcomes * bytes as f64 <= 256.0 * most {
        return Ok(());
    }
    Err(Problem::out_of_reach(format!("this can fall in too many ways to list: the most is {most}")).help(
        "go through it with `faces(die, n)`, write it as notation such as \"40d20kh3\", or read less of it: only its sum, its highest, or counts of some faces",
    ))
}

/// How many of so many dice show a face, given that none shows a higher one.
fn share(heap: &Heap, dice: Val, faces: &[(Val, UBig)], face: Val, limits: Limits) -> Result<Odds> {
    let ways = |test: fn(std::cmp::Ordering) -> bool| -> UBig {
        faces
            .iter()
            .filter(|(own, _)| test(heap.order(*own, face)))
            .map(|(_, ways)| ways)
            .sum()
    };
    let (own, lower) = (ways(|order| order.is_eq()), ways(|order| order.is_lt()));
    let count = dice.small().unwrap_or(0) as usize;
    if own.is_zero() || lower.is_zero() {
        let showing = if own.is_zero() { Val::ZERO } else { dice };
        return Ok(singles(heap, vec![(showing, UBig::ONE)], UBig::ONE));
    }
    let all = &own + &lower;
    fits(count as f64, 0, all.bit_len() * count, limits)?;
    let mut outcomes = vec![(Val::ZERO, lower.pow(count))];
    for showing in 1..=count {
        let ways = &outcomes[showing - 1].1 * &own * (count + 1 - showing) / (&lower * showing);
        outcomes.push((Val::of_count(showing), ways));
    }
    Ok(singles(heap, outcomes, all.pow(count)))
}

/// A pool of which only the sum or an extreme is read, found a die at a time.
fn summaries(
    heap: &mut Heap,
    faces: &[(Val, UBig)],
    count: usize,
    blur: &Blur,
    limits: Limits,
) -> Result<Vec<(Cells, UBig)>> {
    let op = match blur.items {
        Items::Max => Op::Greater,
        Items::Min => Op::Lesser,
        _ => Op::Add,
    };
    let (mut so_far, mut work) = (faces.to_vec(), 0);
    for _ in 1..count {
        work += so_far.len() * faces.len() * (8 + so_far[0].1.bit_len() / 256);
        fits((work / 256) as f64, 0, 0, limits)?;
        let mut next = FxHashMap::<Val, UBig>::default();
        for ((summary, ways), (face, more)) in so_far
            .iter()
            .flat_map(|one| faces.iter().map(move |face| (one, face)))
        {
            *next
                .entry(heap.compute(op, [*summary, *face, *face, *face])?)
                .or_default() += ways * more;
        }
        fits(next.len() as f64, count, 0, limits)?;
        so_far = next.into_iter().collect();
    }
    let pool = |(summary, ways)| {
        let mut items = vec![if op == Op::Add { Val::ZERO } else { summary }; count];
        items[count - 1] = summary;
        (heap.pack_list(&items), ways)
    };
    Ok(so_far.into_iter().map(pool).collect())
}

/// The sorted handfuls of so many dice, or of so many cards.
struct Handfuls<'a> {
    faces: &'a [(Val, UBig)],
    count: usize,
    total: UBig,
    /// Whether a face's ways are cards, each of which can be taken only once.
    are_used_up: bool,
}

impl Handfuls<'_> {
    fn odds(self, heap: &Heap, limits: Limits) -> Result<Odds> {
        let Self {
            faces,
            count,
            are_used_up,
            ..
        } = self;
        let most = |(_, ways): &(Val, UBig)| {
            if are_used_up {
                usize::try_from(ways).unwrap_or(count)
            } else {
                count
            }
        };
        let most: Vec<usize> = faces.iter().map(most).collect();
        self.check_size(&most, limits)?;
        let mut from_here_on = vec![0; faces.len() + 1];
        for face in (0..faces.len()).rev() {
            from_here_on[face] = from_here_on[face + 1] + most[face];
        }

        // For each die so far: its face, how many in a row show that, and the ways up to it.
        let (mut taken, mut next) = (Vec::<(usize, usize, UBig)>::new(), 0);
        let (mut outcomes, mut items) = (Vec::new(), Vec::new());
        loop {
            let repeats = taken
                .last()
                .filter(|last| last.0 == next)
                .map_or(0, |last| last.1);
            let ways = taken.last().map_or(const { &UBig::ONE }, |last| &last.2);
            if taken.len() == count {
                outcomes.push((heap.pack_list(&items), ways.clone()));
            } else if taken.len() + from_here_on[next] - repeats >= count {
                if repeats < most[next] {
                    let left = &faces[next].1 - if are_used_up { repeats } else { 0 };
                    taken.push((
                        next,
                        repeats + 1,
                        ways * left * (taken.len() + 1) / (repeats + 1),
                    ));
                    items.push(faces[next].0);
                } else {
                    next += 1;
                }
                continue;
            }
            let Some((last, ..)) = taken.pop() else {
                return Ok(Odds::new(outcomes, self.total));
            };
            items.pop();
            next = last + 1;
        }
    }

    /// Counts the handfuls, a face at a time, before any is listed.
    fn check_size(&self, most: &[usize], limits: Limits) -> Result<()> {
        let mut of_size = vec![0.0; self.count + 1];
        of_size[0] = 1.0;
        for &most in most {
            let (before, mut window) = (of_size.clone(), 0.0);
            for (size, handfuls) in of_size.iter_mut().enumerate() {
                window +=
                    before[size] - size.checked_sub(most + 1).map_or(0.0, |gone| before[gone]);
                *handfuls = window;
            }
            fits(
                of_size[self.count],
                self.count,
                self.total.bit_len(),
                limits,
            )?;
        }
        Ok(())
    }
}
