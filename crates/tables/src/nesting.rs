//! Odds through links.
//!
//! Each way of rolling on a table is a node, which gives each row some number of times on average;
//! each of those rows starts further nodes. How often each node is reached is then a system of linear
//! equations, which holds for loops too, and has no solution when a loop can run away.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use dice::{Expr, Fault, Fraction, Roll};

use crate::{Book, Drawn, Draws, Duplicates, Entry, Link, Query, Table};

/// A row of a book, and how often it comes up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RowOdds {
    /// The table's index in the book.
    pub table: usize,
    /// The row's index in the table.
    pub row: usize,
    /// How many times it comes up in a result, on average. For a row that cannot come up twice in
    /// one result, that is its chance.
    pub odds: Fraction,
}

/// A way of rolling on a table.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Call {
    table: usize,
    /// The dice as text, to tell calls apart.
    dice: Option<String>,
    column: Option<usize>,
    /// How many different rows it takes.
    distinct: u32,
    barred: Option<usize>,
}

struct Node<'a> {
    call: Call,
    dice: Option<&'a Expr>,
    /// How often it gives each row that leads no further.
    finals: Vec<(usize, Fraction)>,
    /// How often it starts each other node.
    starts: BTreeMap<usize, Fraction>,
    /// The first row that starts another node.
    row: Option<usize>,
}

/// The links to each table: the table and row that hold each, and how many times it rolls. Rows that
/// can come up together count as one.
type Incoming = HashMap<usize, Vec<((usize, usize), u32)>>;

struct Network<'a> {
    book: &'a Book,
    draws: &'a Draws,
    nodes: Vec<Node<'a>>,
    known: HashMap<Call, usize>,
    steps: usize,
    limit: usize,
}

impl Book {
    /// The exact odds of each of the table's own rows, in the order of their keys.
    ///
    /// # Errors
    ///
    /// If the query names no table of the book, and those of [`Draw::odds`](crate::Draw::odds).
    pub fn odds(&self, query: &Query, draws: &Draws) -> Result<Vec<RowOdds>, Fault> {
        let (table, mut odds) = (query.table, self.row_odds(query, draws)?);
        let rows = self.tables()[table].key_order().into_iter().map(|row| {
            let odds = std::mem::take(&mut odds[row]);
            RowOdds { table, row, odds }
        });
        Ok(rows.collect())
    }

    fn row_odds(&self, query: &Query, draws: &Draws) -> Result<Vec<Fraction>, Fault> {
        let draw = query.draw(self, draws)?;
        let Some(total) = query.total else {
            return draw.odds();
        };
        let mut odds = vec![Fraction::ZERO; self.tables()[query.table].table.rows().len()];
        draw.given(total)?.for_each(|row| odds[row] = Fraction::ONE);
        Ok(odds)
    }

    /// The exact odds of every row that a roll can end on, through all its links, by table and key.
    ///
    /// # Errors
    ///
    /// Those of [`odds`](Self::odds). It also fails if a loop of links can run away, if one result
    /// can draw from a table without replacement through more than one link, or past the query's
    /// limit on steps.
    pub fn final_odds(&self, query: &Query, draws: &Draws) -> Result<Vec<RowOdds>, Fault> {
        let odds = self.row_odds(query, draws)?;
        let reach = self.reach(query.table);
        let incoming = self.incoming(&reach);
        let mut network = Network::new(self, draws, query.limits.steps);
        for &deck in &reach {
            let no_repeats = query.no_repeats && deck == query.table;
            let is_deck = no_repeats || !self.tables()[deck].replacement;
            if is_deck && network.revisits(&incoming, query.table, deck)? {
                let name = self.handle(deck);
                let why = format!(
                    "one result can draw from {name:?} more than once, without replacement"
                );
                return Err(Fault::OutOfReach(why.into()));
            }
        }
        network.add(Call::plain(query.table, query.column), None);
        // The first roll is a node of its own, since links back to its table take no modifier.
        network.known.clear();
        network.connect(0, odds)?;
        network.explore(1)?;
        let (visits, runaways) = network.solve()?;
        if let Some(&node) = runaways.first() {
            let name = self.handle(network.nodes[node].call.table);
            return Err(Fault::other(format!(
                "the links of {name:?} loop without end"
            )));
        }
        let mut totals = BTreeMap::<usize, HashMap<usize, Fraction>>::new();
        for (node, visits) in network.nodes.iter().zip(&visits) {
            let rows = totals.entry(node.call.table).or_default();
            for (row, odds) in &node.finals {
                *rows.entry(*row).or_default() += odds * visits;
            }
        }
        let mut finals = Vec::new();
        for table in reach {
            let mut rows = totals.remove(&table).unwrap_or_default();
            let order = self.tables()[table].key_order().into_iter();
            finals.extend(order.filter_map(|row| {
                let odds = rows.remove(&row)?;
                Some(RowOdds { table, row, odds })
            }));
        }
        Ok(finals)
    }

    /// A table and row in each loop of links that, on average, starts at least as many rolls as it ends.
    pub(crate) fn runaways(&self, steps: usize) -> Result<BTreeSet<(usize, Option<usize>)>, Fault> {
        let draws = Draws::new();
        let mut network = Network::new(self, &draws, steps);
        for (index, table) in self.tables().iter().enumerate() {
            if table
                .table
                .values()
                .any(|entry| entry.links(None).next().is_some())
            {
                network.add(Call::plain(index, None), None);
            }
        }
        network.explore(0)?;
        let nodes = network
            .solve()?
            .1
            .into_iter()
            .map(|node| &network.nodes[node]);
        Ok(nodes.map(|node| (node.call.table, node.row)).collect())
    }

    fn incoming(&self, tables: &[usize]) -> Incoming {
        let mut incoming = Incoming::new();
        for &from in tables {
            let table = &self.tables()[from].table;
            let is_one_row = table.shares_totals();
            for (row, entry) in table.values().enumerate() {
                let place = (from, if is_one_row { 0 } else { row });
                for link in entry.links(None) {
                    if let Some(to) = self.follow(from, link) {
                        incoming.entry(to).or_default().push((place, link.times));
                    }
                }
            }
        }
        incoming
    }
}

impl Call {
    fn plain(table: usize, column: Option<usize>) -> Self {
        Self {
            table,
            dice: None,
            column,
            distinct: 1,
            barred: None,
        }
    }
}

impl<'a> Network<'a> {
    fn new(book: &'a Book, draws: &'a Draws, limit: usize) -> Self {
        Self {
            book,
            draws,
            nodes: Vec::new(),
            known: HashMap::new(),
            steps: 0,
            limit,
        }
    }

    fn spend(&mut self, steps: usize) -> Result<(), Fault> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > self.limit {
            let why = format!("following the links takes over {} steps", self.limit);
            return Err(Fault::OutOfReach(why.into()));
        }
        Ok(())
    }

    /// Whether a roll on `root` can come to `deck` more than once. It works back from the deck, so
    /// it meets only the tables that lead there.
    fn revisits(&mut self, incoming: &Incoming, root: usize, deck: usize) -> Result<bool, Fault> {
        // How often each row, and each table by its worst row, can lead to the deck, up to twice.
        let (mut by_row, mut by_table) = (HashMap::new(), HashMap::new());
        // A link to the deck itself counts once, however many rows it draws.
        let mut rises: Vec<(usize, Option<u32>)> = vec![(deck, None)];
        while let Some((to, rise)) = rises.pop() {
            self.spend(1)?;
            for &(place @ (from, _), times) in incoming.get(&to).into_iter().flatten() {
                let count = by_row.entry(place).or_insert(0);
                *count = (*count + rise.map_or(1, |rise| rise * times.min(2))).min(2);
                let most = by_table.entry(from).or_insert(0);
                if *count > *most {
                    rises.push((from, Some(*count - *most)));
                    *most = *count;
                }
            }
        }
        Ok(u32::from(root == deck) + by_table.get(&root).unwrap_or(&0) > 1)
    }

    fn add(&mut self, call: Call, dice: Option<&'a Expr>) -> usize {
        *self.known.entry(call.clone()).or_insert_with(|| {
            self.nodes.push(Node {
                call,
                dice,
                finals: Vec::new(),
                starts: BTreeMap::new(),
                row: None,
            });
            self.nodes.len() - 1
        })
    }

    /// The node that a link starts, and how many times.
    fn start(&mut self, link: &'a Link, from: usize, row: usize) -> Option<(usize, u32)> {
        let to = self.book.follow(from, link)?;
        let table = &self.book.tables()[to];
        let distinct = link.duplicates == Duplicates::Reroll || !table.replacement;
        let call = Call {
            table: to,
            dice: link
                .dice
                .as_ref()
                .map(|dice| format!("{} {dice}", dice.dialect())),
            column: link.column.as_ref().and_then(|name| table.column(name)),
            distinct: if distinct { link.times } else { 1 },
            barred: (distinct && to == from).then_some(row),
        };
        let node = self.add(call, link.dice.as_ref());
        Some((node, if distinct { 1 } else { link.times }))
    }

    fn connect(&mut self, node: usize, odds: Vec<Fraction>) -> Result<(), Fault> {
        let Call { table, column, .. } = self.nodes[node].call;
        let entries = self.book.tables()[table].table.values();
        self.spend(odds.len())?;
        for (row, (entry, odds)) in entries.zip(odds).enumerate() {
            if odds.is_zero() {
                continue;
            }
            let links = entry.links(column);
            let starts: Vec<_> = links
                .filter_map(|link| self.start(link, table, row))
                .collect();
            let node = &mut self.nodes[node];
            for &(next, times) in &starts {
                node.row.get_or_insert(row);
                *node.starts.entry(next).or_default() += &odds * &i64::from(times).into();
            }
            if starts.is_empty() {
                node.finals.push((row, odds));
            }
        }
        Ok(())
    }

    fn explore(&mut self, mut node: usize) -> Result<(), Fault> {
        while let Some(Node { call, dice, .. }) = self.nodes.get(node) {
            let (table, dice, count) =
                (&self.book.tables()[call.table].table, *dice, call.distinct);
            let mut barred = self.draws.get(self.book.handle(call.table)).clone();
            barred.extend(call.barred);
            let odds = self.distinct_odds(table, dice, barred, count)?;
            self.connect(node, odds)?;
            node += 1;
        }
        Ok(())
    }

    /// The chance that each row is among `count` draws without replacement.
    fn distinct_odds(
        &mut self,
        table: &Table<Entry>,
        dice: Option<&Expr>,
        barred: Drawn,
        count: u32,
    ) -> Result<Vec<Fraction>, Fault> {
        let mut sums = vec![Fraction::ZERO; table.rows().len()];
        let mut states = BTreeMap::from([(barred, Fraction::ONE)]);
        for left in (0..count).rev() {
            let mut next = BTreeMap::<Drawn, Fraction>::new();
            for (drawn, chance) in &states {
                // The sums grow long where the rows' chances differ.
                let cost = 1 + sums.iter().map(length).max().unwrap_or(0) * length(chance) / 64;
                self.spend(
                    sums.len()
                        .saturating_mul(if left > 0 { 3 + cost } else { cost }),
                )?;
                let draw = table.without(drawn);
                let draw = dice.map_or(draw, |dice| draw.on(dice));
                if !drawn.is_empty() && draw.is_exhausted() {
                    continue;
                }
                for (sum, odds) in sums.iter_mut().zip(draw.odds()?) {
                    *sum += &odds * chance;
                }
                if left > 0 {
                    for (&hit, odds) in draw.distribution()?.iter() {
                        let rows = drawn.rows().chain(draw.hits(hit).map(|(row, _)| row));
                        *next.entry(rows.collect()).or_default() += &odds * chance;
                    }
                }
            }
            if next.is_empty() {
                break;
            }
            states = next;
        }
        Ok(sums)
    }

    /// How often a roll on node 0 reaches each node, and the nodes at which a loop runs away.
    ///
    /// Nodes are eliminated from the last to the first, each handing its links to those that start it.
    fn solve(&mut self) -> Result<(Vec<Fraction>, Vec<usize>), Fault> {
        let mut starts: Vec<_> = self.nodes.iter().map(|node| node.starts.clone()).collect();
        let mut callers = vec![BTreeSet::new(); starts.len()];
        for (node, next) in starts.iter().enumerate() {
            for &next in next.keys() {
                callers[next].insert(node);
            }
        }
        let mut inflows = vec![Vec::new(); starts.len()];
        let mut runaways = Vec::new();
        for node in (0..starts.len()).rev() {
            let mut onward = std::mem::take(&mut starts[node]);
            let leaves = Fraction::ONE - onward.remove(&node).unwrap_or_default();
            let scale = Fraction::ONE.checked_div(&leaves);
            let Some(scale) = scale.filter(|scale| !scale.is_negative()) else {
                runaways.push(node);
                for &caller in callers[node].range(..node) {
                    starts[caller].remove(&node);
                }
                continue;
            };
            for &caller in std::mem::take(&mut callers[node]).range(..node) {
                let share = starts[caller].remove(&node).unwrap_or_default() * scale.clone();
                // Long fractions take longer, and densely linked tables make them long.
                self.spend((1 + onward.len()).saturating_mul(length(&share).pow(2)))?;
                for (&next, times) in &onward {
                    *starts[caller].entry(next).or_default() += &share * times;
                    callers[next].insert(caller);
                }
                inflows[node].push((caller, share));
            }
        }
        let mut visits = vec![Fraction::ONE];
        for inflow in inflows.iter().skip(1) {
            visits.push(
                inflow
                    .iter()
                    .map(|(caller, share)| &visits[*caller] * share)
                    .sum(),
            );
        }
        Ok((visits, runaways))
    }
}

/// How many machine words a fraction's denominator takes.
fn length(fraction: &Fraction) -> usize {
    1 + fraction.denominator().to_le_bytes().len() / 8
}
