//! Why an action is refused.

use crate::{Heat, Id, Who, units::MOST_AT_ONCE};

/// The most cards in one loadout.
pub(crate) const MOST_CARDS: usize = 250;
/// The most Sends that can be queued or kept up at once.
pub(crate) const MOST_SENDS: usize = 1_000;

coldroll_game::refusals! {
    /// Why an action is refused. Its message ends with the id of the rule.
    #[derive(Copy)]
    pub enum Illegal {
        NotYours { who: Who } = "IH-01",
        NotInFight = "IH-01",
        NotFitted { card: Id } = "IH-01",
        UsedThisRound { card: Id } = "IH-02",
        Passive { card: Id } = "IH-03",
        NoSuchMode { card: Id, name: Id } = "IH-04",
        NoWeapon { card: Id } = "IH-06",
        NotRanged { card: Id } = "IH-06",
        NotDeployed { card: Id } = "IH-06",
        NotRunning { card: Id } = "IH-07",
        NoTurn = "IH-07",
        ListedTwice { who: Who } = "IH-07",
        Nobody { who: Who } = "IH-09",
        TooMuchHeat = "IH-09" [MOST_AT_ONCE],
        CapacityTooLow { capacity: i64 } = "IH-12",
        NoSuchCard { card: Id } = "IH-13",
        NotOperated { via: Who } = "IH-14",
        TakesNoTurn { who: Who } = "IH-14",
        FixedDevice = "IH-14",
        NoTime = "IH-15",
        InConflict = "IH-16",
        NoConflict = "IH-16",
        DilemmaWaits { who: Who } = "IH-17",
        NotALifter { who: Who } = "IH-18",
        NoSuchScript { script: Id } = "IH-18",
        TooManySends = "IH-18" [MOST_SENDS],
        NeedsTarget { card: Id } = "IH-19",
        WrongAmount { most: Heat } = "IH-19",
        NoSuchSend { ticket: u32 } = "IH-21",
        Locked { who: Who } = "IH-22",
        NeedsRelease { script: Id } = "IH-23",
        NoDilemma { who: Who } = "IH-24",
        NoSuchOption { option: Id } = "IH-24",
        NeedsCore { card: Id, core: Id } = "IH-26",
        NoEditions { card: Id } = "IH-27",
        TooManyCards = "IH-28" [MOST_CARDS],
        NoCounter { who: Who } = "IH-31",
        OffTurn = "IH-32",
        NoActionLeft = "IH-32",
        NoReactionLeft = "IH-32",
        OutOfStock { card: Id } = "IH-32",
        NoStock { card: Id } = "IH-32",
        TakesTime { card: Id } = "IH-32",
    }
}

/// Whether an action is legal.
pub(crate) type Ruling<T = ()> = Result<T, Illegal>;
