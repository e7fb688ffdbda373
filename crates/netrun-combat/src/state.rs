//! What changes in play, in a form that a solver can copy and hash quickly.

use std::{
    fmt::Debug,
    hash::{Hash, Hasher},
};

use coldroll_game::authoring::SmallSet;
use serde::{Deserialize, Serialize};

use crate::Stat;

pub(crate) const MOST_RUNNERS: usize = 6;
/// Counting ICE and Demons.
pub(crate) const MOST_PROGRAMS: usize = 128;

/// A Program or a runner, by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Actor(pub u8);

impl Actor {
    pub const NOBODY: Self = Self(u8::MAX);
    /// The target of ICE that waits for one, and of a Demon that is alert.
    pub const WAITING: Self = Self(u8::MAX - 1);

    pub const fn program(index: usize) -> Self {
        Self(index as u8)
    }

    pub const fn runner(index: usize) -> Self {
        Self((MOST_PROGRAMS + index) as u8)
    }

    #[inline]
    pub fn as_program(self) -> Option<usize> {
        Some(self.0.into()).filter(|&index| index < MOST_PROGRAMS)
    }

    #[inline]
    pub fn as_runner(self) -> Option<usize> {
        usize::from(self.0)
            .checked_sub(MOST_PROGRAMS)
            .filter(|&index| index < MOST_RUNNERS)
    }

    pub fn is_someone(self) -> bool {
        self.0 < Self::WAITING.0
    }

    /// The index of one that is known to be a Program, ICE or Demon.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The state of one copy of a Program, ICE or Demon, in one word so that it sorts and hashes fast.
///
/// The solver holds millions of these, and with plain fields a duel's state is twice as large
/// (see `docs/performance.md`). Only `field` and `put` know the bits: rules use the accessors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CopyState(pub u32);

/// A field of a [`CopyState`]: its lowest bit and its width.
type Field = (u32, u32);

const REZ: Field = (0, 10);
const FLOOR: Field = (10, 6);
const TARGET: Field = (16, 8);
/// The marked runner, counted from 1.
const MARK: Field = (24, 3);

/// Something that is so of a [`CopyState`], or is not.
#[derive(Clone, Copy, Debug)]
pub enum Flag {
    /// Activated and not yet deactivated, even at 0 REZ (NC-09).
    Active = 27,
    /// Activated this turn (NC-08).
    Used,
    /// It has had its one use of the run (NC-11).
    Spent,
    Destroyed,
    /// The game master plays it (NC-22).
    Taken,
}

impl CopyState {
    pub const IDLE: Self = Self((Actor::NOBODY.0 as u32) << TARGET.0);

    #[inline]
    fn field(self, (shift, width): Field) -> u32 {
        self.0 >> shift & ((1 << width) - 1)
    }

    #[inline]
    fn put(&mut self, (shift, width): Field, value: u32) {
        debug_assert!(value < 1 << width);
        self.0 = self.0 & !(((1 << width) - 1) << shift) | value << shift;
    }

    #[inline]
    pub fn is(self, flag: Flag) -> bool {
        self.field((flag as u32, 1)) == 1
    }

    #[inline]
    pub fn set(&mut self, flag: Flag, value: bool) {
        self.put((flag as u32, 1), value.into());
    }

    /// It is 0 unless the copy is active.
    #[inline]
    pub fn rez(self) -> u16 {
        self.field(REZ) as u16
    }

    #[inline]
    pub fn set_rez(&mut self, rez: u16) {
        self.put(REZ, rez.into());
    }

    /// NC-10: a Program works while it is active and above 0 REZ.
    #[inline]
    pub fn works(self) -> bool {
        self.rez() > 0
    }

    #[inline]
    pub fn run(&mut self, rez: u16) {
        self.set(Flag::Active, true);
        self.set_rez(rez);
    }

    /// Where ICE stands.
    #[inline]
    pub fn floor(self) -> usize {
        self.field(FLOOR) as usize
    }

    #[inline]
    pub fn set_floor(&mut self, floor: usize) {
        self.put(FLOOR, floor as u32);
    }

    #[inline]
    pub fn target(self) -> Actor {
        Actor(self.field(TARGET) as u8)
    }

    #[inline]
    pub fn set_target(&mut self, target: Actor) {
        self.put(TARGET, target.0.into());
    }

    #[inline]
    pub fn mark(self) -> Option<usize> {
        (self.field(MARK) as usize).checked_sub(1)
    }

    #[inline]
    pub fn set_mark(&mut self, runner: Option<usize>) {
        self.put(MARK, runner.map_or(0, |runner| runner as u32 + 1));
    }

    pub fn mode(self) -> Mode {
        match self.target() {
            _ if self.is(Flag::Destroyed) => Mode::Destroyed,
            _ if !self.is(Flag::Active) => Mode::Idle,
            _ if !self.works() => Mode::Derezzed,
            Actor::WAITING => Mode::Waiting,
            _ => Mode::Running,
        }
    }
}

/// The state of a copy of a Program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mode {
    /// Not active.
    Idle,
    /// Active and working.
    Running,
    /// ICE that waits for a target, or a Demon that has detected an intruder.
    Waiting,
    /// Active at 0 REZ.
    Derezzed,
    /// Gone from the deck.
    Destroyed,
}

/// Where a runner is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Presence {
    /// Not jacked in, and free to jack in.
    #[default]
    Outside,
    /// In the architecture.
    JackedIn,
    /// Gone for good, with the File or without.
    Gone,
    /// At 0 HP.
    Flatlined,
}

/// The part of a runner's state that a fight needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)] // In the order of a duel's words, so that fields load together.
pub struct Body {
    pub hp: u16,
    pub presence: Presence,
    pub floor: u8,
    /// Damage at the end of each turn.
    pub burning: u8,
    /// The ends of their turns that must pass before they are free.
    pub held: u8,
    /// NET actions lost from their next turn.
    pub slowed: u8,
}

impl Body {
    #[inline]
    pub fn is_in(self) -> bool {
        self.presence == Presence::JackedIn
    }

    #[inline]
    pub fn is_done(self) -> bool {
        matches!(self.presence, Presence::Gone | Presence::Flatlined)
    }
}

/// The part of a runner's state that only a whole netrun needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Progress {
    /// The ICE that they have met since they jacked in.
    pub met: SmallSet<u128>,
    /// Rounds until their first turn.
    pub wait: u8,
    pub has_access: bool,
    pub has_entered: bool,
    /// The DV to find their traces.
    pub cloak: u8,
    /// Actions put into a Virus.
    pub virus: u8,
    pub drained: [u8; Stat::ALL.len()],
}

impl Progress {
    /// Each stat that has been drained, and by how much.
    pub fn losses(&self) -> Vec<(Stat, u8)> {
        let all = Stat::ALL.iter().copied().zip(self.drained);
        all.filter(|&(_, loss)| loss > 0).collect()
    }
}

/// The state of a floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    /// The sides that have seen it.
    pub seen: SmallSet<u8>,
    /// The sides that know what its File is.
    pub identified: SmallSet<u8>,
    /// The runners with a copy of its File.
    pub copied: SmallSet<u8>,
    pub open: bool,
    pub holder: Actor,
    /// The DV to take its node.
    pub held_at: u8,
    pub operated: bool,
    /// The DV to remove the Virus here, and the runner who left it.
    pub virus: Option<(u8, u8)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    /// A runner or the game master chooses.
    Choice,
    /// ICE has found a target (NC-13).
    Meeting,
    /// ICE or a Demon acts by itself.
    Automatic,
    Won,
    Flatlined,
    Withdrawn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)] // In the order of a duel's words, so that fields load together.
pub(crate) struct Turn {
    pub acting: Actor,
    /// The place in the order of whoever acts next.
    pub next: u8,
    pub actions: u8,
    /// Whether no action has been spent, so that one in the flesh is possible (NC-03).
    pub fresh: bool,
    pub slid: bool,
    pub phase: Phase,
}

impl Turn {
    pub const BETWEEN: Self = Self {
        acting: Actor::NOBODY,
        next: 0,
        actions: 0,
        fresh: false,
        slid: false,
        phase: Phase::Choice,
    };
}

/// A list in a [`State`].
pub trait List<T>: Send + Sync + AsRef<[T]> + AsMut<[T]> + Clone + Debug + Eq + Hash {
    /// A list that starts with these items. One of fixed size is filled up with `spare`.
    fn of(items: impl Iterator<Item = T>, spare: T) -> Self;
}

impl<T: Copy + Debug + Eq + Hash + Send + Sync> List<T> for Box<[T]> {
    fn of(items: impl Iterator<Item = T>, _: T) -> Self {
        items.collect()
    }
}

impl<T: Copy + Debug + Eq + Hash + Send + Sync, const N: usize> List<T> for [T; N] {
    fn of(mut items: impl Iterator<Item = T>, spare: T) -> Self {
        std::array::from_fn(|_| items.next().unwrap_or(spare))
    }
}

/// How a scenario stores its state. The rules are the same for each.
pub trait Storage: Copy + Debug + Eq + Hash + Send + Sync + 'static {
    /// Whether it is one fight on one floor, which keeps no `Progress` and no `Site`.
    const DUEL: bool;

    type Bodies: List<Body>;
    type ProgressList: List<Progress>;
    type Copies: List<CopyState>;
    type Sites: List<Site>;
    type Order: List<Actor>;
}

/// The storage of a netrun, which allocates at the start and never in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Boxed;

impl Storage for Boxed {
    const DUEL: bool = false;

    type Bodies = Box<[Body]>;
    type ProgressList = Box<[Progress]>;
    type Copies = Box<[CopyState]>;
    type Sites = Box<[Site]>;
    type Order = Box<[Actor]>;
}

/// Everything that changes in play. Read it through a [`View`](crate::View).
#[derive(Debug)]
pub struct State<S: Storage = Boxed> {
    pub(crate) bodies: S::Bodies,
    pub(crate) progress: S::ProgressList,
    pub(crate) copies: S::Copies,
    pub(crate) sites: S::Sites,
    /// Initiative, from the top, filled up with nobody.
    pub(crate) order: S::Order,
    pub(crate) turn: Turn,
}

impl<S: Storage> Clone for State<S> {
    fn clone(&self) -> Self {
        Self {
            bodies: self.bodies.clone(),
            progress: self.progress.clone(),
            copies: self.copies.clone(),
            sites: self.sites.clone(),
            order: self.order.clone(),
            turn: self.turn,
        }
    }

    /// A solver copies a state for every fall of the dice. A derived copy would allocate each time.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.bodies.clone_from(&source.bodies);
        self.progress.clone_from(&source.progress);
        self.copies.clone_from(&source.copies);
        self.sites.clone_from(&source.sites);
        self.order.clone_from(&source.order);
        self.turn = source.turn;
    }
}

impl State {
    #[inline]
    fn parts(&self) -> impl Eq + Hash {
        let runners = (&self.bodies, &self.progress);
        (runners, &self.copies, &self.sites, &self.order, self.turn)
    }
}

impl PartialEq for State {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.parts() == other.parts()
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.parts().hash(hasher);
    }
}
