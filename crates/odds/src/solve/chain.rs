//! A game under one way of playing, as a Markov chain.

use std::{mem, ops::Range};

use dashu_int::{
    UBig,
    ops::{BitTest, Gcd},
};

use super::{
    builder::Gains,
    components::Components,
    equations::{Equations, Failure},
    graph::{Graph, Mover, ROOT},
};
use crate::{
    OddsError,
    ledger::{Ledger, Target},
    number::{Field, heap_bytes},
    progress::Meter,
};

/// A common denominator with more bits than this may be far larger than any that is needed.
const WIDEST_DENOMINATOR: usize = 8192;

/// A graph with one choice at each node, whose chances are in `F`.
pub(super) struct Chain<'a, F> {
    pub graph: &'a Graph,
    pub ledger: &'a Ledger,
    policy: &'a [u32],
    /// Where endless play is allowed, the nodes of the loops that are never left. Play is followed
    /// only as far as the first of them.
    caught: Vec<bool>,
    /// Where plays are discarded, each node's chance of being kept. An edge's chance is then that
    /// among the plays that are kept (Doob's transform).
    kept: Vec<F>,
}

/// One way on from a node.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    from: usize,
    pub to: usize,
    link: usize,
}

impl<'a, F: Field> Chain<'a, F> {
    pub fn new(
        graph: &'a Graph,
        policy: &'a [u32],
        ledger: &'a Ledger,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Failure> {
        let mut chain = Self {
            graph,
            ledger,
            policy,
            caught: Vec::new(),
            kept: Vec::new(),
        };
        if ledger.endless.is_some() {
            let mut caught = vec![false; graph.len()];
            for component in chain.components().iter().filter(|own| own.is_closed) {
                component
                    .iter()
                    .for_each(|node| caught[node] = chain.choice(node).is_some());
            }
            chain.caught = caught;
        }
        if let Some(discarded) = ledger.discarded {
            let is_last = |node| {
                if chain.choice(node).is_none() {
                    F::ONE
                } else {
                    F::ZERO
                }
            };
            let mut kept: Vec<F> = (0..graph.len()).map(is_last).collect();
            for &(node, _) in graph
                .endings
                .iter()
                .filter(|(_, ending)| *ending as usize == discarded)
            {
                kept[node as usize] = F::ZERO;
            }
            chain.totals(&mut kept, meter)?;
            if kept[ROOT].is_zero() {
                let why = "every play is discarded: the condition never holds";
                return Err(OddsError::Unanswerable(why.into()).into());
            }
            meter.hold(bytes(&kept))?;
            chain.kept = kept;
        }
        Ok(chain)
    }

    pub fn is_caught(&self, node: usize) -> bool {
        self.caught.get(node) == Some(&true)
    }

    /// The choice that is taken at a node, unless play is followed no further.
    pub fn choice(&self, node: usize) -> Option<usize> {
        let is_last = matches!(self.graph.movers[node], Mover::Over | Mover::Beyond);
        (!is_last && !self.is_caught(node)).then(|| self.policy[node] as usize)
    }

    pub fn edges(&self, from: usize) -> impl Iterator<Item = Edge> {
        let links = self
            .choice(from)
            .into_iter()
            .flat_map(|choice| self.graph.links(choice));
        let is_kept = |&(to, _): &(usize, usize)| !self.kept.get(to).is_some_and(F::is_zero);
        links
            .filter(is_kept)
            .map(move |(to, link)| Edge { from, to, link })
    }

    #[inline]
    pub fn chance(&self, edge: Edge) -> F {
        let chance: F = self
            .graph
            .chance(self.policy[edge.from] as usize, edge.link);
        match self.kept.get(edge.from) {
            Some(kept) => chance.times(&self.kept[edge.to]).over(kept),
            None => chance,
        }
    }

    /// An edge's kind of gain, in a graph that keeps them.
    pub fn gain(&self, edge: Edge) -> usize {
        self.graph.lotteries.gains[edge.link] as usize
    }

    fn edge_range(&self, node: usize) -> Range<usize> {
        self.choice(node)
            .map_or(0..0, |choice| self.graph.edges(choice))
    }

    pub fn components(&self) -> Components {
        Components::along(self.graph, |node| self.edge_range(node))
    }

    pub fn has_loops(&self) -> bool {
        self.caught.contains(&true)
            || self
                .components()
                .has_loops(self.graph, &|node| self.edge_range(node))
    }

    /// Whether play can reach each node.
    pub fn reached(&self) -> Vec<bool> {
        let (mut reached, mut open) = (vec![false; self.graph.len()], vec![ROOT]);
        reached[ROOT] = true;
        while let Some(node) = open.pop() {
            let targets = self.edges(node).map(|edge| edge.to);
            open.extend(targets.filter(|&next| !mem::replace(&mut reached[next], true)));
        }
        reached
    }

    /// The equations of the chain that is left at an ending, or by an edge that is not `followed`.
    /// The meter is left holding their memory.
    pub fn equations(
        &self,
        followed: &dyn Fn(Edge) -> bool,
        meter: &mut Meter<'_>,
    ) -> Result<Equations<F>, Failure> {
        let reached = self.reached();
        let nodes = (0..reached.len()).filter(|&node| reached[node]);
        let edges = nodes.map(|node| self.edge_range(node).len()).sum();
        meter.hold(Equations::<F>::bytes(reached.len(), edges))?;
        let mut equations = Equations::new();
        for (node, reached) in reached.into_iter().enumerate() {
            if !reached || self.choice(node).is_none() {
                equations.close_row(F::ONE);
                continue;
            }
            let mut exit = F::ZERO;
            for edge in self.edges(node) {
                let chance = self.chance(edge);
                meter.hold(chance.heap_bytes())?;
                if followed(edge) {
                    equations.link(edge.to, chance);
                } else {
                    exit += &chance;
                }
            }
            equations.close_row(exit);
        }
        let factors = equations.prepare(meter)?;
        meter.hold(factors)?;
        Ok(equations)
    }

    /// How often play is expected to be at each node.
    pub fn visits(&self, meter: &mut Meter<'_>) -> Result<Vec<F>, Failure> {
        let (held, equations) = (meter.held, self.equations(&|_| true, meter)?);
        let mut visits = vec![F::ZERO; self.graph.len()];
        visits[ROOT] = F::ONE;
        equations.visits(&mut visits, meter)?;
        meter.held = held;
        Ok(visits)
    }

    /// The visits to each node in some number of plays, and that number.
    ///
    /// Where it can, it takes so many that exact visits are whole numbers, which need no reducing as
    /// they are passed on. It takes one in `f64`, and if anything loops, is discarded or is cut off.
    pub fn visits_in_bulk(&self, meter: &mut Meter<'_>) -> Result<(Vec<F>, F), Failure> {
        let (graph, components) = (self.graph, F::EXACT.then(|| self.components()));
        let plays = |components| self.common_denominator(components, meter);
        let (Some(components), Some(plays)) = (&components, components.as_ref().and_then(plays))
        else {
            return Ok((self.visits(meter)?, F::ONE));
        };
        let (mut visits, words) = (vec![UBig::ZERO; graph.len()], plays.bit_len() / 64 + 8);
        visits[ROOT] = plays.clone();
        for node in components
            .iter()
            .rev()
            .flat_map(|component| component.iter())
        {
            let Some(choice) = self.choice(node) else {
                continue;
            };
            let each = &visits[node] / &graph.whole(choice).total;
            for (&to, ways) in graph.targets(choice).iter().zip(graph.ways(choice)) {
                meter.spend(words * (ways.bit_len() / 64 + 8))?;
                visits[to as usize] += &each * ways;
            }
        }
        let exact = |whole: UBig| F::either(f64::NAN, || whole.into());
        Ok((visits.into_iter().map(exact).collect(), exact(plays)))
    }

    /// A denominator for the chance of every node, if the graph has no loops. Play passes at most one
    /// node of each height, so the product of each height's least common denominator will do.
    fn common_denominator(&self, components: &Components, meter: &Meter<'_>) -> Option<UBig> {
        let graph = self.graph;
        let is_cut = graph.has_tails() || graph.frontier().next().is_some();
        let loops = components.has_loops(graph, &|node| self.edge_range(node));
        if is_cut || loops || !self.kept.is_empty() {
            return None;
        }
        let (mut levels, mut bits) = (Vec::new(), 0);
        for ((height, _), component) in components.heights().zip(components.iter()) {
            levels.resize(levels.len().max(height + 1), UBig::ONE);
            if let Some(choice) = self.choice(component.nodes[0] as usize) {
                let total = &graph.whole(choice).total;
                let lacking = total / total.gcd(&levels[height]);
                if !lacking.is_one() {
                    bits += lacking.bit_len();
                    levels[height] *= lacking;
                }
            }
            if bits > WIDEST_DENOMINATOR {
                return None;
            }
        }
        // Most of the memory that is left stays for the measures.
        let bytes = graph
            .len()
            .saturating_mul(2 * size_of::<F>() + heap_bytes(bits));
        (bytes as u64 <= meter.spare() / 4).then(|| levels.into_iter().product())
    }

    /// Turns what each node pays into what is paid from it on, and returns the error in that.
    fn totals(&self, paid: &mut [F], meter: &mut Meter<'_>) -> Result<f64, Failure> {
        let held = meter.held;
        let error = self.equations(&|_| true, meter)?.values(paid, meter)?;
        meter.held = held;
        Ok(error)
    }

    /// The goal's value at each node that play reaches, and the error in them.
    pub fn values(&self, gains: &Gains, meter: &mut Meter<'_>) -> Result<(Vec<F>, f64), Failure> {
        let mut paid = vec![F::ZERO; self.graph.len()];
        match self.ledger.target {
            Target::Ending(wanted) => {
                let won = self
                    .graph
                    .endings
                    .iter()
                    .filter(|(_, ending)| *ending as usize == wanted);
                won.for_each(|&(node, _)| paid[node as usize] = F::ONE);
            }
            Target::Measure(measure) => {
                for edge in (0..self.graph.len()).flat_map(|node| self.edges(node)) {
                    let gain = F::from_integer(gains.kinds[self.gain(edge)][measure].total);
                    paid[edge.from] += &self.chance(edge).times(&gain);
                }
            }
        }
        let error = self.totals(&mut paid, meter)?;
        meter.hold(bytes(&paid))?;
        Ok((paid, error))
    }

    /// The chance that play gets to where it was followed no further.
    pub fn beyond(&self, visits: &[F]) -> F {
        sum(self.graph.frontier().map(|node| &visits[node]))
    }

    /// A bound on the chance that play meets anything that was cut off.
    pub fn cut_off(&self, visits: &[F]) -> f64 {
        let risk = |node: usize| {
            let tail = self.graph.lottery(self.choice(node)?).tail;
            let kept = || self.kept.get(node).map_or(1.0, F::approximate);
            (tail > 0.0 && !visits[node].is_zero())
                .then(|| tail * visits[node].approximate() / kept())
        };
        let beyond = self.beyond(visits).approximate();
        (0..self.graph.len())
            .filter_map(risk)
            .fold(beyond, |sum, risk| f64::min(sum + risk, 1.0))
    }
}

pub(super) fn sum<'a, F: Field + 'a>(terms: impl Iterator<Item = &'a F>) -> F {
    let mut sum = F::ZERO;
    terms.for_each(|term| sum += term);
    sum
}

/// What a list of numbers holds.
pub(super) fn bytes<F: Field>(numbers: &[F]) -> usize {
    size_of_val(numbers) + numbers.iter().map(F::heap_bytes).sum::<usize>()
}
