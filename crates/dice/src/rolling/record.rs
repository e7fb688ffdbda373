use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
    fmt,
};

use super::{
    erased::with_erased,
    evaluator::evaluate_with_journal,
    member::{Journal, Member, PoolId},
    shortcut_record::PlainDie,
    telling::Telling,
};
use crate::{
    Expr, Fault, Fraction, Label, Offer, RollError, Roller, Sides, Weights,
    notation::{
        Printer, Ratio,
        tree::{Node, Pool, Source},
    },
    roller::Offered,
};

/// One roll of an [`Expr`], with every die and what happened to it.
///
/// # Example: show an attack with advantage
///
/// ```
/// use dice::{Expr, Scripted};
///
/// let attack: Expr = "2d20kh1+5".parse()?;
/// let record = attack.record(&mut Scripted::new([4, 17]))?;
/// assert_eq!(record.total(), 22);
/// assert!(record.dice()[0].dropped);
/// assert_eq!(record.to_string(), "2d20kh1 (4 dropped, 17) + 5 = 22");
/// assert_eq!(record.to_markdown(None), "2d20kh1 (~~4~~, 17) + 5 = **22**");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Record {
    expr: Expr,
    pub(super) value: Ratio,
    kept: Kept,
}

/// The dice, as the way that rolled them keeps them.
#[derive(Clone)]
enum Kept {
    Plain(Vec<PlainDie>),
    Journal(Box<Journal>),
}

/// One die of a roll.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RolledDie<'a> {
    /// Which pool it is from, as an index into the roll's pools.
    pub pool: usize,
    /// The nearest label round it, such as `fire` in `1d6[fire]`.
    pub label: Option<&'a str>,
    /// The die that was picked up: a d3 for `dF`, and a d6 for `d66`.
    pub sides: Sides,
    /// What it showed.
    pub face: i64,
    /// What it came to after clamping, compounding or penetrating, rounded down.
    pub value: i64,
    /// Whether it was dropped, alone or as part of a group's total.
    pub dropped: bool,
    /// Whether another die took its place.
    pub rerolled: bool,
    /// Whether it brought another die.
    pub exploded: bool,
    /// Whether a reroll or an explosion brought it.
    pub extra: bool,
    /// Whether it was added to the value of the die that began its chain.
    pub compounded: bool,
    /// Whether it was counted as a success.
    pub success: bool,
    /// Whether it was counted as a failure.
    pub failure: bool,
    /// Its successes less its failures.
    pub score: i64,
    /// Whether `cs` marked it as a critical success.
    pub critical: bool,
    /// Whether `cf` marked it as a critical failure.
    pub fumble: bool,
}

/// One pool of like dice in a roll.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct RolledPool<'a> {
    /// The pool with its modifiers, such as `4d6kh3`.
    pub notation: String,
    /// The nearest label round it.
    pub label: Option<&'a str>,
    /// What it came to, rounded down. A pool that braces joined to others has no total of its own.
    pub total: Option<i64>,
}

impl Expr {
    /// Rolls for a full record. It uses the same dice, in the same order, as rolling for a total.
    ///
    /// # Errors
    ///
    /// [`RollError::Roller`] if the roller has no die to give, and [`RollError::Fault`] if the roll itself
    /// fails, as by dividing by zero, passing the limit on dice or meeting an `@name` with no value.
    /// A solver's roller is a fault too, since it gives outcomes without dice.
    #[inline]
    pub fn record<R: Roller + ?Sized>(&self, dice: &mut R) -> Result<Record, RollError<R::Error>> {
        self.record_for(Label::default(), dice)
    }

    /// Rolls for a full record, with a label for logs and for whoever is asked for real dice.
    ///
    /// # Errors
    ///
    /// As for [`record`](Self::record).
    #[inline]
    pub fn record_for<'a, R: Roller + ?Sized>(
        &self,
        label: impl Into<Label<'a>>,
        dice: &mut R,
    ) -> Result<Record, RollError<R::Error>> {
        if dice
            .branch(&Offer {
                label: label.into(),
                roll: &DieByDie(self),
            })?
            .is_some()
        {
            return Err(DieByDie::refusal().into());
        }
        let record = match self.shortcut() {
            Some(shortcut) => shortcut.record(dice).map(|(total, dice)| Record {
                expr: self.clone(),
                value: total.into(),
                kept: Kept::Plain(dice),
            }),
            None => self.record_plainly(dice),
        };
        dice.settle();
        record
    }

    #[inline(never)]
    pub(crate) fn record_plainly<R: Roller + ?Sized>(
        &self,
        dice: &mut R,
    ) -> Result<Record, RollError<R::Error>> {
        let (root, limit) = (&self.tree().root, self.max_dice());
        let (value, journal) = with_erased(dice, |dice| evaluate_with_journal(root, dice, limit))?;
        Ok(Record {
            value,
            kept: Kept::Journal(journal),
            expr: self.clone(),
        })
    }
}

/// An expression that is offered to its roller only so that the roller can name it.
struct DieByDie<'a>(&'a Expr);

impl DieByDie<'_> {
    fn refusal() -> Fault {
        Fault::other("a record needs each die, so a solver cannot take it as one roll")
    }
}

impl fmt::Display for DieByDie<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Offered for DieByDie<'_> {
    fn weights(&self) -> Result<&Weights, Fault> {
        Err(Self::refusal())
    }
}

impl Record {
    /// What was rolled.
    pub fn expr(&self) -> &Expr {
        &self.expr
    }

    /// The result.
    #[inline]
    pub fn total(&self) -> i64 {
        self.expr.tree().total(self.value)
    }

    /// The result before it was rounded, which is what Roll20 and Foundry show.
    pub fn exact(&self) -> Fraction {
        self.value.into()
    }

    /// The pools that were rolled, in the order written.
    pub fn pools(&self) -> Vec<RolledPool<'_>> {
        let (journal, mut pools) = (self.journal(), Vec::new());
        for place in self.places(&journal) {
            let mut printer = Printer::new(self.expr.dialect());
            printer.locals = place.locals;
            printer.pool(place.pool);
            let result = journal.entries[place.origin].result.as_ref();
            pools.push(RolledPool {
                notation: printer.out,
                label: place.label,
                total: result.map(|(_, value)| value.floor()),
            });
        }
        pools
    }

    /// Every die, pool by pool. Within a pool they are in the order rolled, unless it was sorted.
    ///
    /// # Example: add up damage by its type
    ///
    /// ```
    /// use dice::{Expr, Scripted};
    ///
    /// let damage: Expr = "1d8[slashing] + 2d6[fire]".parse()?;
    /// let record = damage.record(&mut Scripted::new([7, 2, 3]))?;
    /// let fire = record.dice().into_iter().filter(|die| die.label == Some("fire"));
    /// assert_eq!(fire.map(|die| die.value).sum::<i64>(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn dice(&self) -> Vec<RolledDie<'_>> {
        let journal = self.journal();
        let places = self.places(&journal);
        let by_origin: HashMap<usize, usize> = places
            .iter()
            .enumerate()
            .map(|(index, place)| (place.origin, index))
            .collect();
        let die = |member: &Member| {
            let pool = *by_origin.get(&(member.origin as usize))?;
            Some(RolledDie {
                pool,
                label: places[pool].label,
                sides: journal.entries[member.origin as usize].sides?,
                face: member.face,
                value: member.value.floor(),
                dropped: member.has(Member::DROPPED) || places[pool].dropped && member.in_play(),
                rerolled: member.has(Member::REROLLED),
                exploded: member.has(Member::EXPLODED),
                extra: member.has(Member::EXTRA),
                compounded: member.has(Member::COMPOUNDED),
                success: member.has(Member::SUCCESS),
                failure: member.has(Member::FAILURE),
                score: member.score.into(),
                critical: member.has(Member::CRITICAL),
                fumble: member.has(Member::FUMBLE),
            })
        };
        let mut dice: Vec<_> = journal.members.iter().filter_map(die).collect();
        dice.sort_by_key(|die| die.pool);
        dice
    }

    /// The roll as a person would say it, in at most `max_chars` characters if that is given.
    ///
    /// To fit, it leaves out dice, then the comment, then the expression. It never cuts the total.
    pub fn to_text(&self, max_chars: Option<usize>) -> String {
        Telling::new(self, false).within(max_chars)
    }

    /// The same as [`to_text`](Self::to_text), in Markdown. Labels and comments are escaped.
    pub fn to_markdown(&self, max_chars: Option<usize>) -> String {
        Telling::new(self, true).within(max_chars)
    }

    pub(super) fn journal(&self) -> Cow<'_, Journal> {
        match &self.kept {
            Kept::Journal(journal) => Cow::Borrowed(journal),
            Kept::Plain(dice) => Cow::Owned(
                self.expr
                    .shortcut()
                    .map(|shortcut| shortcut.journal(dice))
                    .unwrap_or_default(),
            ),
        }
    }

    fn places(&self, journal: &Journal) -> Vec<Place<'_>> {
        let dropped = journal
            .members
            .iter()
            .filter(|member| member.has(Member::DROPPED));
        let is_total = |member: &&Member| journal.entries[member.origin as usize].sides.is_none();
        let mut search = Search {
            origins: journal.origins(),
            dropped: dropped
                .filter(is_total)
                .map(|total| (total.origin as usize, total.face as usize))
                .collect(),
            locals: Vec::new(),
            places: Vec::new(),
        };
        search.node(&self.expr.tree().root, None, false);
        search.places
    }
}

/// Where a pool of dice that was rolled stands in the tree.
struct Place<'a> {
    pool: &'a Pool,
    origin: usize,
    label: Option<&'a str>,
    locals: Vec<&'a str>,
    /// Whether it is part of a total that a group dropped.
    dropped: bool,
}

struct Search<'a> {
    origins: HashMap<PoolId, usize>,
    /// The totals that were dropped, by their group's entry and their place in it.
    dropped: HashSet<(usize, usize)>,
    locals: Vec<&'a str>,
    places: Vec<Place<'a>>,
}

impl<'a> Search<'a> {
    fn node(&mut self, node: &'a Node, label: Option<&'a str>, dropped: bool) {
        match node {
            Node::Labelled(inner, label) => self.node(inner, Some(label), dropped),
            Node::Let(binding) => {
                self.node(&binding.value, label, dropped);
                self.locals.push(&binding.name);
                self.node(&binding.body, label, dropped);
                self.locals.pop();
            }
            Node::Pool(pool) => {
                let Some(&origin) = self.origins.get(&(&**pool).into()) else {
                    return;
                };
                if let Source::Dice { .. } = pool.source {
                    let locals = self.locals.clone();
                    self.places.push(Place {
                        pool,
                        origin,
                        label,
                        locals,
                        dropped,
                    });
                }
                let mut index = 0;
                node.each_child(&mut |child| {
                    self.node(
                        child,
                        label,
                        dropped || self.dropped.contains(&(origin, index)),
                    );
                    index += 1;
                });
            }
            _ => node.each_child(&mut |child| self.node(child, label, dropped)),
        }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_text(None))
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Record({self})")
    }
}

#[cfg(feature = "serde")]
mod stored {
    use super::{Expr, Fraction, Record, RolledDie, RolledPool};

    /// One roll of a dice expression, with every die and what happened to it.
    #[derive(serde::Serialize)]
    #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
    struct Stored<'a> {
        /// What was rolled.
        expression: &'a Expr,
        /// The result.
        total: i64,
        /// The result before it was rounded.
        exact: Fraction,
        /// The roll as a person would say it.
        text: String,
        /// The pools that were rolled, in the order written.
        pools: Vec<RolledPool<'a>>,
        /// Every die, pool by pool.
        dice: Vec<RolledDie<'a>>,
    }

    impl serde::Serialize for Record {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let stored = Stored {
                expression: self.expr(),
                total: self.total(),
                exact: self.exact(),
                text: self.to_string(),
                pools: self.pools(),
                dice: self.dice(),
            };
            stored.serialize(serializer)
        }
    }

    #[cfg(feature = "schema")]
    impl schemars::JsonSchema for Record {
        fn schema_name() -> std::borrow::Cow<'static, str> {
            "Record".into()
        }

        fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
            Stored::json_schema(generator)
        }
    }
}
