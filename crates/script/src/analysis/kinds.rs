//! What sorts of value each register can hold, wherever in the file it is.

use crate::{
    code::{Instr, NONE, Op, Reg},
    lower::{Lowered, Role},
    values::{Heap, Val},
};

/// Sets of sorts, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Kind {
    itself: u8,
    /// Of the items and keys within it, at any depth.
    items: u8,
    /// Of the values of the tables within it.
    values: u8,
}

impl Kind {
    pub const NUMBER: u8 = 1;
    pub const WORD: u8 = 2;
    pub const LIST: u8 = 4;
    const TABLE: u8 = 8;
    /// A word that is put together as the game is played.
    pub const BUILT: u8 = 16;

    const A_NUMBER: Self = Self::plain(Self::NUMBER);
    const A_TEXT: Self = Self::plain(Self::WORD | Self::BUILT);

    const fn plain(itself: u8) -> Self {
        Self {
            itself,
            items: 0,
            values: 0,
        }
    }

    fn of(value: Val, heap: &Heap) -> Self {
        let all = |step, skip| {
            let items = heap.items(value).iter().skip(skip).step_by(step);
            items.fold(Self::default(), |kind, &item| kind.or(Self::of(item, heap)))
        };
        if value.is_list() {
            all(1, 0).listed()
        } else if value.is_table() {
            let (keys, values) = (all(2, 0).listed(), all(2, 1).listed());
            Self {
                itself: Self::TABLE,
                values: keys.values | values.items | values.values,
                ..keys
            }
        } else {
            Self::plain(
                u8::from(value.is_number()) * Self::NUMBER + u8::from(value.is_word()) * Self::WORD,
            )
        }
    }

    pub fn may_be(self, sorts: u8) -> bool {
        self.itself & sorts != 0
    }

    pub fn is_number(self) -> bool {
        !self.may_be(!Self::NUMBER)
    }

    pub fn is_list(self) -> bool {
        self.itself == Self::LIST
    }

    pub fn is_list_of_numbers(self) -> bool {
        self.is_list() && self.items & !Self::NUMBER == 0
    }

    /// Whether it may be a word, or have one within it.
    pub fn may_hold_words(self) -> bool {
        self.or(self.opened()).may_be(Self::WORD)
    }

    fn or(self, other: Self) -> Self {
        Self {
            itself: self.itself | other.itself,
            items: self.items | other.items,
            values: self.values | other.values,
        }
    }

    fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::default() }
    }

    /// A list of these.
    fn listed(self) -> Self {
        Self {
            itself: Self::LIST,
            items: self.items | self.itself,
            ..self
        }
    }

    /// What a `for` finds in this.
    pub fn item(self) -> Self {
        let item = Self {
            itself: self.items,
            ..self
        };
        item.or(Self::A_TEXT.when(self.may_be(Self::WORD)))
    }

    /// Anything within this, a table's values too.
    fn opened(self) -> Self {
        let all = self.items | self.values;
        Self {
            itself: all,
            items: all,
            values: all,
        }
    }

    /// What comes of rolling this.
    fn face(self) -> Self {
        Self {
            itself: self.items,
            ..self
        }
        .or(Self::A_NUMBER.when(self.may_be(Self::WORD)))
    }
}

#[derive(Debug)]
pub(crate) struct Kinds(Vec<Kind>);

impl Kinds {
    pub fn of(file: &Lowered) -> Self {
        let initial = file.registers.iter().map(|register| match register.role {
            Role::Constant(value) => Kind::of(value, &file.heap),
            Role::Tally(_) => Kind::A_NUMBER,
            _ => Kind::default(),
        });
        let (mut kinds, mut has_grown) = (Self(initial.collect()), true);
        while std::mem::take(&mut has_grown) {
            for instr in file.code.iter().filter(|instr| instr.to != NONE) {
                let joined = kinds.get(instr.to).or(kinds.given_by(instr));
                has_grown |=
                    std::mem::replace(&mut kinds.0[usize::from(instr.to)], joined) != joined;
            }
        }
        kinds
    }

    pub fn get(&self, reg: Reg) -> Kind {
        self.0[usize::from(reg)]
    }

    fn given_by(&self, instr: &Instr) -> Kind {
        let [a, b, c, _] = instr.args.map(|reg| self.get(reg));
        let built = |kind: Kind| kind.or(Kind::A_TEXT.when(kind.may_be(Kind::WORD)));
        match instr.op {
            Op::Move => a,
            Op::Add => built(Kind {
                itself: a.itself & b.itself,
                ..a.or(b)
            }),
            Op::Multiply | Op::Slice => built(a.or(b.when(instr.op == Op::Multiply))),
            Op::Greater | Op::Lesser => a.or(b),
            Op::Text | Op::SignedText | Op::Numeral => Kind::A_TEXT,
            Op::Index => {
                let value = Kind {
                    itself: a.values,
                    ..a.opened()
                };
                value
                    .when(a.may_be(Kind::TABLE))
                    .or(a.item().when(a.may_be(Kind::LIST | Kind::WORD)))
            }
            Op::Max | Op::Min => a.item().or(b),
            Op::Next | Op::Choose => a.item(),
            Op::Draw if instr.args[1] == NONE => a.item(),
            Op::Roll => a.face(),
            Op::Pool => a.face().listed(),
            Op::Scatter => a.face().listed().or(Kind::A_NUMBER),
            Op::Faces => a.item().face().listed(),
            Op::Append => a.or(b.listed()),
            Op::SetAt | Op::AddAt => a.or(built(c).listed()),
            Op::Range => Kind::A_NUMBER.listed(),
            Op::Options => a
                .item()
                .or(a.when(a.may_be(Kind::NUMBER | Kind::WORD)))
                .listed(),
            Op::Items | Op::Remove | Op::RemoveAt | Op::Sort | Op::SortBy | Op::Reverse => {
                a.item().listed()
            }
            Op::Distinct | Op::Unpack | Op::Menu | Op::Draw => a.item().listed(),
            Op::Subsets | Op::ChooseSome => a.item().listed().listed(),
            Op::Zip => a.item().item().listed().listed(),
            Op::Entries => a.opened().listed().listed(),
            Op::Table => Kind {
                itself: Kind::TABLE,
                ..a.opened()
            },
            _ => Kind::A_NUMBER,
        }
    }
}
