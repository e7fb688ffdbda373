//! The instructions that a file is compiled to.

use std::cmp::Ordering;

use crate::error::Span;

/// A register: a variable, a constant, or a value in passing.
pub(crate) type Reg = u16;

/// The register of an operand that is left out. It is never set.
pub(crate) const NONE: Reg = 0;

/// A comparison, as the set of orderings for which it holds: less, equal and greater, a bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Comparison(u8);

impl Comparison {
    pub const LESS: Self = Self(0b001);
    pub const EQUAL: Self = Self(0b010);
    pub const MORE: Self = Self(0b100);
    pub const AT_MOST: Self = Self(0b011);
    pub const AT_LEAST: Self = Self(0b110);
    pub const UNEQUAL: Self = Self(0b101);

    #[inline]
    pub fn holds(self, ordering: Ordering) -> bool {
        self.0 >> (ordering as i8 + 1) & 1 == 1
    }

    pub fn negated(self) -> Self {
        Self(self.0 ^ 0b111)
    }

    /// The comparison with its sides changed over.
    pub fn mirrored(self) -> Self {
        Self(self.0.reverse_bits() >> 5)
    }

    #[inline]
    pub fn is_equality(self) -> bool {
        self == Self::EQUAL || self == Self::UNEQUAL
    }
}

/// What an instruction does with its operands `a`, `b`, `c` and `d`. Most set its register `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Move,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Abs,
    Greater,
    Lesser,
    Compare(Comparison),
    /// Whether the truth of `a` is this.
    Truth(bool),
    /// `int(a)`.
    Whole,
    Text,
    SignedText,
    /// The number `a`, as it is written into dice notation.
    Numeral,

    /// `a` as a list: a table's keys, or a word's letters.
    Items,
    Len,
    Index,
    /// `a[b:c:d]`.
    Slice,
    /// `a` with `c` at index `b`.
    SetAt,
    /// `a` with `c` added at index `b`.
    AddAt,
    Append,
    /// `a` without its first `b`.
    Remove,
    /// `a` without index `b`.
    RemoveAt,
    /// Whether `a` holds `b`.
    Contains,
    Count,
    Find,
    Sum,
    /// The greatest item of `a`, or `b` if there is none.
    Max,
    Min,
    Sort,
    /// `a` in the order of the keys `b`, with ties left as they were.
    SortBy,
    Reverse,
    Distinct,
    Subsets,
    /// `range(a, b, c)`.
    Range,
    RangeLen,
    /// The rows of `a`, a list of columns.
    Zip,
    /// The table of the keys and values that alternate in `a`.
    Table,
    Entries,
    /// `a` as a list, which must have `b` items.
    Unpack,
    /// The distinct items of `a`, in order. A number or a word is its own one option.
    Options,
    /// What `choose_some` picks from: the least `b`, the most `c`, and then the items of `a` sorted.
    Menu,
    /// The faces of all the dice in the list `a`, from the highest.
    Faces,

    /// Fails if `a` is not set.
    Check,
    /// Marks the place that jumps with this `target` go to.
    Label,
    Jump,
    /// Jumps if the truth of `a` is this.
    JumpIf(bool),
    Branch(Comparison),
    /// Ends a `while` loop, and jumps back.
    Repeat,
    /// Ends a counted loop: unless `a` is 0, takes 1 from it and jumps back.
    CountDown,
    /// Ends a loop through a list: unless `a` is empty, takes its first item and jumps back.
    Next,

    /// Rolls the die `a`. Like every roll and choice, it has its `why` in `d`.
    Roll,
    /// Rolls `b` of the die `a`.
    Pool,
    /// Takes one item out of `a`, or a list of `b`.
    Draw,
    /// Rolls `b` of the die `a` for `faces`. A solver leaves them unrolled, as their number.
    Scatter,
    /// How many of the scattered dice `a`, of the die `b`, show the face `c`, which it takes out.
    Share,
    /// Has seat `b` pick from the options `a`. The rule of thumb picks `c`.
    Choose,
    /// The same for a menu, giving what is picked and what is left.
    ChooseSome,
    Say,
    /// Begins a stretch of code whose outcomes can be kept.
    Stretch,
    /// Comes before the length is tallied, so that the other tallies count in the round that ends.
    Round,
    /// Ends the game with the result `a`, which is unset if `given` did not hold.
    End,
}

impl Op {
    #[inline]
    pub fn is_chance(self) -> bool {
        matches!(
            self,
            Self::Roll | Self::Pool | Self::Draw | Self::Scatter | Self::Share
        )
    }

    /// Whether it is a roll, or begins a stretch.
    #[inline]
    pub fn may_roll(self) -> bool {
        self.is_chance() || self == Self::Stretch
    }

    pub fn is_choice(self) -> bool {
        matches!(self, Self::Choose | Self::ChooseSome)
    }

    /// Whether it ends a loop.
    pub fn is_latch(self) -> bool {
        matches!(self, Self::Repeat | Self::CountDown | Self::Next)
    }

    pub fn jumps(self) -> bool {
        matches!(self, Self::Jump | Self::JumpIf(_) | Self::Branch(_)) || self.is_latch()
    }

    /// Whether the next instruction can follow it.
    pub fn falls_through(self) -> bool {
        !matches!(self, Self::Jump | Self::Repeat | Self::End)
    }

    /// Whether it changes its operand `a`.
    pub fn updates(self) -> bool {
        matches!(
            self,
            Self::CountDown | Self::Next | Self::Draw | Self::Share
        )
    }

    /// Whether all that it does is to work out a value from its operands.
    pub fn is_pure(self) -> bool {
        let is_inert = matches!(self, Self::Check | Self::Label | Self::Stretch);
        let is_seen = self.is_choice() || matches!(self, Self::Say | Self::Round | Self::End);
        !(is_inert || is_seen || self.jumps() || self.is_chance())
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct Instr {
    pub op: Op,
    pub to: Reg,
    pub args: [Reg; 4],
    /// Where it jumps: a label, and once assembled, an address. For a choice it is that choice's
    /// number, and for a roll of one plain die, the die's sides.
    pub target: u32,
    /// Whether it may be left out if nothing reads its value, even though it could fail.
    pub is_optional: bool,
    /// Whether it ends a loop that holds less between its turns than at any choice within it. Many
    /// states then come to the same one here.
    pub is_junction: bool,
    pub span: Span,
}

impl Instr {
    pub fn new(op: Op, span: Span) -> Self {
        Self {
            op,
            to: NONE,
            args: [NONE; 4],
            target: 0,
            is_optional: false,
            is_junction: false,
            span,
        }
    }

    pub fn reads(&self) -> impl Iterator<Item = Reg> + use<> {
        self.args.into_iter().filter(|&reg| reg != NONE)
    }

    pub fn writes(&self) -> impl Iterator<Item = Reg> + use<> {
        let updated = if self.op.updates() {
            self.args[0]
        } else {
            NONE
        };
        [self.to, updated].into_iter().filter(|&reg| reg != NONE)
    }

    pub fn touches(&self, reg: Reg) -> bool {
        self.to == reg || self.args.contains(&reg)
    }

    /// Whether it has the form `reg = reg OP other`.
    pub fn feeds(&self, reg: Reg) -> bool {
        self.to == reg && self.args[0] == reg && !self.args[1..].contains(&reg)
    }
}
