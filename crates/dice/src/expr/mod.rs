#[cfg(feature = "serde")]
mod stored;

use std::{
    borrow::Cow,
    fmt,
    hash::{Hash, Hasher},
    str::FromStr,
    sync::{Arc, OnceLock},
};

use crate::{
    Dialect, Distribution, Fault, OddsLimits, ParseError, Parser, Roll, RollError, Roller, Warning,
    notation::{
        Printer, Survey,
        tree::{Node, Tree, Unary},
    },
    rolling::{Shortcut, evaluate, with_erased},
};

/// A dice expression, such as `4d6kh3+2`. It is cheap to clone, and keeps its distribution once that
/// has been built.
///
/// It prints in its own dialect, in a regular form that parses back to an equal expression.
///
/// # Example: roll an ability score, and ask its odds
///
/// ```
/// use dice::{Expr, Roll, Scripted};
///
/// let stat: Expr = "4D6k3".parse()?;
/// assert_eq!(stat.to_string(), "4d6kh3");
/// assert_eq!(stat.roll(&mut Scripted::new([1, 4, 4, 6]))?, 14);
/// assert_eq!(stat.distribution()?.probability(&18).to_string(), "7/432");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Expr(Arc<Shared>);

struct Shared {
    tree: Tree,
    shortcut: Option<Shortcut>,
    max_nesting: usize,
    max_dice: u64,
    is_version_1: bool,
    odds: OnceLock<Box<Result<Distribution, Fault>>>,
}

/// Limits that no total of an [`Expr`] passes. For an unusual expression they may be wider than its
/// true lowest and highest totals, but they are never narrower.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// No total is lower. It is `None` if there is no such limit, or none is known.
    pub min: Option<i64>,
    /// No total is higher. It is `None` if there is no such limit, or none is known.
    pub max: Option<i64>,
}

impl Bounds {
    /// Whether this total lies within the bounds.
    pub fn contains(self, total: i64) -> bool {
        self.min.is_none_or(|min| min <= total) && self.max.is_none_or(|max| total <= max)
    }
}

/// An expression that the native dialect cannot spell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConvertError {
    text: String,
    dialect: Dialect,
}

impl fmt::Display for ConvertError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { text, dialect } = self;
        write!(
            f,
            "`{text}` uses something of {dialect}'s that native notation has no way to write"
        )
    }
}

impl std::error::Error for ConvertError {}

impl Expr {
    pub(crate) fn new(tree: Tree, parser: &Parser) -> Self {
        Self(Arc::new(Shared {
            shortcut: Shortcut::of(&tree.root, parser.max_dice),
            tree,
            max_nesting: parser.max_nesting,
            max_dice: parser.max_dice,
            is_version_1: parser.is_version_1,
            odds: OnceLock::new(),
        }))
    }

    /// Reads an expression in this dialect. For `@names`, repeats and limits, use a [`Parser`].
    ///
    /// # Errors
    ///
    /// As for [`Parser::parse`].
    ///
    /// # Example: read a Roll20 macro
    ///
    /// ```
    /// use dice::{Dialect, Expr, Roll, Scripted};
    ///
    /// let hits = Expr::parse_in("/roll 3d6>5 to sneak", Dialect::Roll20)?;
    /// assert_eq!(hits.roll(&mut Scripted::new([5, 6, 2]))?, 2);
    /// assert_eq!(hits.comment(), Some("to sneak"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_in(text: &str, dialect: Dialect) -> Result<Self, ParseError> {
        Parser::new().dialect(dialect).parse(text)
    }

    /// Reads an expression that a file holds, as deserializing does. Unlike one that is typed, it may
    /// be in the notation of [version 1](Parser::version_1).
    ///
    /// # Errors
    ///
    /// As for [`Parser::parse`].
    ///
    /// # Example: open a roll that Foundry would not make
    ///
    /// ```
    /// use dice::{Dialect, Expr};
    ///
    /// assert!(Expr::parse_in("4dFx", Dialect::Foundry).is_err());
    /// assert!(Expr::parse_stored("4dFx", Dialect::Foundry).is_ok());
    /// ```
    pub fn parse_stored(text: &str, dialect: Dialect) -> Result<Self, ParseError> {
        let version_1 = Parser::new().dialect(dialect).version_1();
        version_1
            .parse(text)
            .or_else(|_| Self::parse_in(text, dialect))
    }

    /// The dialect that the expression was written in.
    pub fn dialect(&self) -> Dialect {
        self.0.tree.dialect
    }

    /// The text after `#`, or in Roll20 and Avrae the words after the roll.
    pub fn comment(&self) -> Option<&str> {
        self.0.tree.comment.as_deref()
    }

    /// Limits on the total, found without working out the odds.
    ///
    /// # Example: show the range of a weapon
    ///
    /// ```
    /// let bounds = "2d6+3".parse::<dice::Expr>()?.bounds();
    /// assert_eq!((bounds.min, bounds.max), (Some(5), Some(15)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bounds(&self) -> Bounds {
        let tree = self.tree();
        let span = Survey::of(tree).value;
        Bounds {
            min: span.low.map(|low| tree.total(low)),
            max: span.high.map(|high| tree.total(high)),
        }
    }

    /// The exact odds, under limits other than those of [`distribution`](Roll::distribution).
    ///
    /// They are worked out afresh on each call.
    ///
    /// # Errors
    ///
    /// [`Fault::OutOfReach`] past the limits, [`Fault::Cancelled`] if their watcher says so, and any
    /// fault that some fall of the dice would give, such as [`Fault::DivisionByZero`].
    ///
    /// # Example: follow an exploding die less far
    ///
    /// ```
    /// use dice::{Expr, OddsLimits};
    ///
    /// let limits = OddsLimits::default().with_tail(0.001);
    /// let odds = "1d6!".parse::<Expr>()?.distribution_within(&limits)?;
    /// assert!(odds.tail().to_f64() < 0.001);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn distribution_within(&self, limits: &OddsLimits) -> Result<Distribution, Fault> {
        crate::exact::distribution(self.tree(), limits)
    }

    /// The conditions that can never or must always hold, each with its likely meaning.
    ///
    /// # Example: tell a player what they may have meant
    ///
    /// ```
    /// let warnings = "10d10 >= 8".parse::<dice::Expr>()?.warnings();
    /// assert_eq!(warnings[0].suggestion(), Some("did you mean `10d10>=8`, which counts dice?"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn warnings(&self) -> Vec<Warning> {
        Survey::of(self.tree()).warnings
    }

    /// Refuses a count that no die can meet, though the total of the dice can.
    ///
    /// The odds of `2d6>=7` are right, but they answer a question that nobody asks. Call this before
    /// you report odds for what a person typed, once its `@names` have values. Only native notation
    /// can fail, since only there does a space turn a count into a comparison.
    ///
    /// # Example: catch a missing space
    ///
    /// ```
    /// let check: dice::Expr = "2d6>=@target".parse()?;
    /// assert!(check.bind([("target", 5)])?.check_counts().is_ok());
    /// assert_eq!(
    ///     check.bind([("target", 7)])?.check_counts().unwrap_err().to_string(),
    ///     "in `2d6>=7`, `>=7` tests each die, and can never hold; did you mean `2d6 >= 7`?"
    /// );
    /// # Ok::<(), dice::ParseError>(())
    /// ```
    pub fn check_counts(&self) -> Result<(), Warning> {
        Survey::of(self.tree()).unmet_count.map_or(Ok(()), Err)
    }

    /// The `@names` that have no value yet, in alphabetical order. Rolling one is a [`Fault`].
    pub fn variables(&self) -> Vec<&str> {
        fn collect<'a>(node: &'a Node, names: &mut Vec<&'a str>) {
            if let Node::Variable(name) = node {
                names.push(name);
            }
            node.each_child(&mut |child| collect(child, names));
        }
        let mut names = Vec::new();
        collect(&self.tree().root, &mut names);
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The expression with values for some of its `@names`.
    ///
    /// # Errors
    ///
    /// It fails as parsing would have with those values written in: on a negative number of dice, a die
    /// with no sides, a roll that could never end, or too many dice.
    ///
    /// # Example: fill in a character's numbers
    ///
    /// ```
    /// let attack: dice::Expr = "1d20+@str".parse()?;
    /// assert_eq!(attack.variables(), ["str"]);
    /// assert_eq!(attack.bind([("str", 3)])?.to_string(), "1d20+3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bind<'a>(
        &self,
        values: impl IntoIterator<Item = (&'a str, i64)>,
    ) -> Result<Self, ParseError> {
        let with = |parser: Parser, (name, value)| parser.var(name, value);
        let parser = values.into_iter().fold(self.parser(self.dialect()), with);
        parser.parse(&self.to_string())
    }

    /// The same roll in the native dialect, if that can spell it.
    ///
    /// # Example: import a Foundry formula
    ///
    /// ```
    /// use dice::{Dialect, Expr};
    ///
    /// let pool = Expr::parse_in("5d10x10cs>=8", Dialect::Foundry)?;
    /// assert_eq!(pool.to_native()?.to_string(), "5d10!10>=8");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_native(&self) -> Result<Self, ConvertError> {
        let mut tree = self.tree().clone();
        let span = Survey::of(&tree).value;
        if tree.dialect == Dialect::Avrae && !span.whole && span.low < Some(0.into()) {
            tree.root = Node::Unary(Unary::Trunc, Box::new(tree.root));
        }
        match self
            .parser(Dialect::Native)
            .parse(&Printer::tree(&tree, Dialect::Native))
        {
            Ok(native) if native.tree().root == tree.root => Ok(native),
            _ => Err(ConvertError {
                text: self.to_string(),
                dialect: tree.dialect,
            }),
        }
    }

    fn parser(&self, dialect: Dialect) -> Parser {
        Parser {
            dialect,
            max_nesting: self.0.max_nesting,
            max_dice: self.0.max_dice,
            is_version_1: self.0.is_version_1,
            ..Parser::new()
        }
    }

    #[inline]
    pub(crate) fn tree(&self) -> &Tree {
        &self.0.tree
    }

    #[inline]
    pub(crate) fn shortcut(&self) -> Option<&Shortcut> {
        self.0.shortcut.as_ref()
    }

    /// The most dice that one roll may take.
    #[inline]
    pub(crate) fn max_dice(&self) -> u64 {
        self.0.max_dice
    }

    /// Rolls by the general evaluator, whatever the expression's shape.
    #[inline(never)]
    pub(crate) fn throw_plainly<R: Roller + ?Sized>(
        &self,
        dice: &mut R,
    ) -> Result<i64, RollError<R::Error>> {
        let value = with_erased(dice, |dice| {
            evaluate(&self.tree().root, dice, self.max_dice())
        })?;
        Ok(self.tree().total(value))
    }
}

impl Roll for Expr {
    type Outcome = i64;

    #[inline]
    fn throw<R: Roller + ?Sized>(&self, dice: &mut R) -> Result<i64, RollError<R::Error>> {
        match self.shortcut() {
            Some(shortcut) => shortcut.total(dice),
            None => self.throw_plainly(dice),
        }
    }

    fn distribution(&self) -> Result<Cow<'_, Distribution>, Fault> {
        match &**self
            .0
            .odds
            .get_or_init(|| Box::new(self.distribution_within(&OddsLimits::default())))
        {
            Ok(odds) => Ok(Cow::Borrowed(odds)),
            Err(fault) => Err(fault.clone()),
        }
    }
}

impl FromStr for Expr {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Parser::new().parse(text)
    }
}

impl From<i64> for Expr {
    fn from(number: i64) -> Self {
        let tree = Tree {
            root: number.into(),
            dialect: Dialect::Native,
            comment: None,
            has_open_target: false,
        };
        Self::new(tree, &Parser::new())
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Printer::tree(self.tree(), self.dialect()))
    }
}

impl fmt::Debug for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.dialect() {
            Dialect::Native => write!(f, "Expr({self})"),
            dialect => write!(f, "Expr({self}, {dialect})"),
        }
    }
}

/// Expressions are equal when they print alike in one dialect, not whenever their odds are equal.
impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.tree().meaning() == other.tree().meaning()
    }
}

impl Eq for Expr {}

impl Hash for Expr {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.tree().meaning().hash(state);
    }
}
