//! What happens under one way of playing: how it ends, and what adds up on the way.

use std::{collections::BTreeMap, mem};

use coldroll_game::dice::Fault;
use dashu_ratio::RBig;
use rustc_hash::FxHashMap;

use super::{
    builder::{Builder, Gains},
    chain::{Chain, Edge, bytes, sum},
    equations::Failure,
    graph::{Mover, ROOT},
};
use crate::{
    Detail, EndingOdds, Ends, Figure, MeasureOdds, OddsError, Outcomes, Point, Spread, Stage,
    ledger::Entry,
    number::{Amount, Field},
    progress::Meter,
};

/// The chance that a distribution with no last total may leave unlisted.
const TAIL: f64 = 1e-12;

/// A graph in which nothing is left to decide.
pub(super) struct Played<'a> {
    builder: Builder<'a>,
    exact: bool,
}

impl<'a> Played<'a> {
    pub fn new(builder: Builder<'a>, exact: bool) -> Self {
        Self { builder, exact }
    }

    pub fn outcomes(mut self, detail: Detail) -> Result<Outcomes<Amount>, Failure> {
        if self.exact {
            self.follower::<RBig>()?.outcomes(detail)
        } else {
            self.follower::<f64>()?.outcomes(detail)
        }
    }

    /// The distribution of one entry of the ledger.
    pub fn totals(mut self, entry: usize) -> Result<Spread<Amount>, Failure> {
        if self.exact {
            self.follower::<RBig>()?.totals(entry)
        } else {
            self.follower::<f64>()?.totals(entry)
        }
    }

    /// The chance of each node at which the game is over.
    pub fn ends(mut self) -> Result<Ends<usize, Amount>, Failure> {
        if self.exact {
            self.follower::<RBig>()?.ends()
        } else {
            self.follower::<f64>()?.ends()
        }
    }

    fn follower<F: Field>(&mut self) -> Result<Follower<'_, 'a, F>, Failure> {
        let Builder {
            graph,
            gains,
            ledger,
            meter,
            ..
        } = &mut self.builder;
        meter.begin(Stage::Measuring, Some(ledger.entries.len()));
        let chain = Chain::new(graph, graph.first_choices(), ledger, meter)?;
        Ok(Follower {
            chain,
            gains,
            meter,
            looping: None,
        })
    }
}

/// What crossing an edge does to a count.
#[derive(Clone, Copy, PartialEq)]
enum Crossing {
    Add(i64),
    /// It adds this much, and the count is then final.
    Stop(i64),
}

/// The chance of each count at which play stopped.
struct Counts<F> {
    /// Those at a [`Crossing::Stop`].
    stopped: BTreeMap<i64, F>,
    /// Those at an ending.
    ended: BTreeMap<i64, F>,
    /// The chance that was not followed that far.
    tail: F,
}

/// Follows a chain forwards from its start.
struct Follower<'a, 'w, F> {
    chain: Chain<'a, F>,
    gains: &'a Gains,
    meter: &'a mut Meter<'w>,
    /// Whether each kind of gain is made within a loop, once that has been asked.
    looping: Option<Vec<bool>>,
}

impl<F: Field> Follower<'_, '_, F> {
    /// The visits to each node in some number of plays, and that number.
    fn visits(&mut self) -> Result<(Vec<F>, F), Failure> {
        let (visits, plays) = self.chain.visits_in_bulk(self.meter)?;
        self.meter.hold(bytes(&visits))?;
        Ok((visits, plays))
    }

    /// The chance that play never ends.
    fn endless(&self, visits: &[F]) -> F {
        let caught = (0..visits.len()).filter(|&node| self.chain.is_caught(node));
        sum(caught.map(|node| &visits[node]))
    }

    fn ends(&mut self) -> Result<Ends<usize, Amount>, Failure> {
        let ((visits, plays), chain) = (self.visits()?, &self.chain);
        let reached = chain.reached();
        let over = chain.graph.endings.iter().map(|&(node, _)| node as usize);
        let steps = (ROOT + 1..visits.len()).filter(|&node| chain.choice(node).is_some());
        let outcome = |node: usize| (node, visits[node].over(&plays).into());
        Ok(Ends {
            outcomes: over.filter(|&node| reached[node]).map(outcome).collect(),
            endless: self.endless(&visits).over(&plays).into(),
            tail: chain.cut_off(&visits),
            steps: sum(steps.map(|node| &visits[node])).over(&plays).into(),
            has_loops: chain.has_loops(),
        })
    }

    fn outcomes(&mut self, detail: Detail) -> Result<Outcomes<Amount>, Failure> {
        let ((visits, plays), ledger) = (self.visits()?, self.chain.ledger);
        let mut chances = vec![F::ZERO; ledger.endings.len()];
        for &(node, ending) in &self.chain.graph.endings {
            chances[ending as usize] += &visits[node as usize];
        }
        if let Some(endless) = ledger.endless {
            chances[endless] += &self.endless(&visits);
        }
        let ending = |(name, chance): (&String, F)| EndingOdds {
            name: name.clone(),
            chance: figure(chance.over(&plays)),
        };
        let mut outcomes = Outcomes {
            endings: ledger
                .ending_names
                .iter()
                .zip(chances)
                .map(ending)
                .collect(),
            length: None,
            measures: Vec::new(),
            trials: None,
            bound: self.chain.cut_off(&visits),
        };
        if let Some(discarded) = ledger.discarded {
            outcomes.endings.remove(discarded);
        }
        if detail == Detail::Endings {
            return Ok(outcomes);
        }

        // How often a step is expected to bring each kind of gain.
        let mut crossings = vec![F::ZERO; self.gains.kinds.len()];
        for (node, visits) in visits.iter().enumerate() {
            for edge in self.chain.edges(node) {
                self.meter.spend(visits.cost())?;
                crossings[self.chain.gain(edge)] += &visits.times(&self.chain.chance(edge));
            }
        }
        crossings
            .iter_mut()
            .for_each(|count| *count = count.over(&plays));
        let measures =
            (0..ledger.entries.len()).map(|entry| self.measure(entry, &crossings, detail));
        let measures = measures.collect::<Result<_, _>>()?;
        Ok(outcomes.with_measures(measures, ledger.length, ledger.measures.len()))
    }

    fn measure(
        &mut self,
        entry: usize,
        crossings: &[F],
        detail: Detail,
    ) -> Result<MeasureOdds<Amount>, Failure> {
        let mut mean = F::ZERO;
        for (kind, crossings) in self.gains.kinds.iter().zip(crossings) {
            mean += &crossings.times(&F::from_integer(kind[entry].total));
        }
        let is_fall = |gain: &Entry| gain.total < 0 || (gain.occurred && gain.total == 0);
        let falls = self.gains.kinds.iter().any(|kind| is_fall(&kind[entry]));
        let is_net = falls && self.chain.ledger.net_totals;
        let ever = if is_net {
            let totals = self.follow(&|gains| Crossing::Add(gains[entry].total))?;
            sum(totals.ended.range(1..).map(|(_, chance)| chance))
        } else {
            let first = self.follow(&|gains| {
                if gains[entry].occurred {
                    Crossing::Stop(0)
                } else {
                    Crossing::Add(0)
                }
            })?;
            sum(first.stopped.values())
        };
        let mut odds = MeasureOdds {
            name: self.chain.ledger.name(entry).into(),
            mean: figure(mean),
            ever: figure(ever),
            totals: None,
            by_length: None,
        };
        if detail >= Detail::Distributions {
            odds.totals = Some(self.totals(entry)?);
        }
        if detail >= Detail::Distributions && !is_net {
            let length = self.chain.ledger.length;
            let first = self.follow(&|gains| {
                if gains[entry].occurred {
                    Crossing::Stop(gains[entry].first_at)
                } else {
                    Crossing::Add(gains[length].total)
                }
            })?;
            let mut so_far = F::ZERO;
            let by_length = first.stopped.into_iter().map(|(length, chance)| {
                so_far += &chance;
                point((length, so_far.clone()))
            });
            odds.by_length = Some(by_length.collect());
        }
        self.meter.progress.done += 1;
        Ok(odds)
    }

    fn totals(&mut self, entry: usize) -> Result<Spread<Amount>, Failure> {
        let totals = self.follow(&|gains| Crossing::Add(gains[entry].total))?;
        Ok(Spread {
            points: totals.ended.into_iter().map(point).collect(),
            tail: totals.tail.into(),
        })
    }

    fn find_looping(&self) -> Vec<bool> {
        let mut looping = vec![false; self.gains.kinds.len()];
        for component in self.chain.components().iter() {
            for edge in component.iter().flat_map(|node| self.chain.edges(node)) {
                looping[self.chain.gain(edge)] |= component.place(edge.to).is_some();
            }
        }
        looping
    }

    /// Follows a count through the game, one value of it at a time. Between the edges that change
    /// it, play may loop, so each value takes a solution of the same equations.
    fn follow(&mut self, rule: &dyn Fn(&[Entry]) -> Crossing) -> Result<Counts<F>, Failure> {
        let looping = self.looping.take().unwrap_or_else(|| self.find_looping());
        let looping = self.looping.insert(looping);
        let (chain, meter) = (&self.chain, &mut *self.meter);
        let crossings: Vec<Crossing> = self.gains.kinds.iter().map(|kind| rule(kind)).collect();
        let crossing = |edge: Edge| crossings[chain.gain(edge)];
        let falls = crossings
            .iter()
            .any(|crossing| matches!(crossing, Crossing::Add(..0)));
        let open_ended = crossings.iter().zip(looping).any(|(crossing, is_looping)| {
            *is_looping && matches!(crossing, Crossing::Add(amount) if *amount != 0)
        });
        let held = meter.held;
        let equations = chain.equations(&|edge| crossing(edge) == Crossing::Add(0), meter)?;

        let (mut stopped, mut ended, mut tail) = (BTreeMap::new(), BTreeMap::new(), F::ZERO);
        let mut waiting = BTreeMap::from([(0, Arrivals::new())]);
        waiting
            .entry(0)
            .and_modify(|start| start.add(ROOT, &F::ONE));
        let mut mass = vec![F::ZERO; chain.graph.len()];
        for _ in 0..meter.limits.totals.max(1) {
            let left: f64 = waiting.values().map(|arrivals| arrivals.chance).sum();
            if waiting.is_empty() || (open_ended && left < TAIL) {
                break;
            }
            meter.afford(waiting.values().map(|arrivals| arrivals.bytes).sum())?;
            // A count that can fall comes back to its values, so all of them move on together.
            let batch = if falls {
                mem::take(&mut waiting)
            } else {
                waiting.pop_first().into_iter().collect()
            };
            for (count, arrivals) in batch {
                for (node, chance) in arrivals.nodes {
                    mass[node as usize] = chance;
                }
                equations.visits(&mut mass, meter)?;
                let plus = |amount| {
                    i64::checked_add(count, amount).ok_or(OddsError::Fault(Fault::Overflow))
                };
                for (node, visits) in mass.iter_mut().enumerate().filter(|(_, m)| !m.is_zero()) {
                    let visits = mem::replace(visits, F::ZERO);
                    if chain.graph.movers[node] == Mover::Beyond {
                        tail += &visits;
                    } else if chain.choice(node).is_none() {
                        add(&mut ended, count, &visits, meter)?;
                    }
                    for edge in chain.edges(node) {
                        meter.spend(visits.cost() + 8)?;
                        let flow = || visits.times(&chain.chance(edge));
                        match crossing(edge) {
                            Crossing::Add(0) => {}
                            Crossing::Add(amount) => {
                                let arrivals =
                                    waiting.entry(plus(amount)?).or_insert_with(Arrivals::new);
                                arrivals.add(edge.to, &flow());
                            }
                            Crossing::Stop(amount) => {
                                add(&mut stopped, plus(amount)?, &flow(), meter)?
                            }
                        }
                    }
                }
            }
        }
        meter.held = held;
        tail += &sum(waiting
            .values()
            .flat_map(|arrivals| arrivals.nodes.values()));
        Ok(Counts {
            stopped,
            ended,
            tail,
        })
    }
}

/// What a map holds for one chance, with the room that it keeps spare.
fn entry_bytes<F: Field>(chance: &F) -> usize {
    2 * size_of::<(i64, F)>() + chance.heap_bytes()
}

fn add<F: Field>(
    counts: &mut BTreeMap<i64, F>,
    count: i64,
    chance: &F,
    meter: &mut Meter<'_>,
) -> Result<(), OddsError> {
    match counts.get_mut(&count) {
        Some(known) => *known += chance,
        None => {
            meter.hold(entry_bytes(chance))?;
            counts.insert(count, chance.clone());
        }
    }
    Ok(())
}

/// The chance of arriving at each node with one count.
struct Arrivals<F> {
    nodes: FxHashMap<u32, F>,
    chance: f64,
    bytes: usize,
}

impl<F: Field> Arrivals<F> {
    fn new() -> Self {
        Self {
            nodes: FxHashMap::default(),
            chance: 0.0,
            bytes: 4 * size_of::<Self>(),
        }
    }

    fn add(&mut self, node: usize, chance: &F) {
        self.chance += chance.approximate();
        *self.nodes.entry(node as u32).or_insert_with(|| {
            self.bytes += entry_bytes(chance);
            F::ZERO
        }) += chance;
    }
}

fn figure(value: impl Into<Amount>) -> Figure<Amount> {
    Figure {
        value: value.into(),
        interval: None,
    }
}

fn point((value, chance): (i64, impl Into<Amount>)) -> Point<Amount> {
    Point {
        value,
        p: chance.into(),
    }
}
