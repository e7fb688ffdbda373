//! Why a deck or a scene refuses an action.

use coldroll_game::{UnknownName, authoring::require};

coldroll_game::refusals! {
    /// Why an action is refused. Apps, creatures and places are given by their English names.
    pub enum Illegal {
        NoDeck = "CH-02",
        NotJackedIn = "CH-02",
        AlreadyJackedIn = "CH-02",
        NotLoaded(app: String) = "CH-02",
        AlreadyLoaded(app: String) = "CH-02",
        NoEmptySlot(app: String) = "CH-02",
        Burned(app: String) = "CH-06",
        NotOwned(app: String) = "CH-08",
        AlreadyOwned(app: String) = "CH-08",
        CannotAfford(sum: u32) = "CH-08",
        NoSeller(list: String) = "CH-08",
        NoOffer = "CH-08",
        WrongPayment = "CH-08",
        InAFight = "CH-09",
        NoGlitch = "CH-10",
        GlitchWasted = "CH-10",
        NoAccess = "CH-11",
        RunUnderWay = "CH-11",
        NoRoll = "CH-14",
        NotNow = "CH-19",
        NotYourTurn(who: String) = "CH-19",
        NotTheHacker = "CH-19",
        NotTheGameMaster = "CH-19",
        OutOfRange { what: &'static str, value: i64, least: i64, most: i64 } = "CH-19",
        EndlessWait = "CH-19",
        LongWait = "CH-19",
        Down(who: String) = "CH-19",
        Unarmed(who: String) = "CH-19",
        OwnTarget = "CH-19",
        AlreadyFighting = "CH-19",
        NoFight = "CH-19",
        NoEnemy = "CH-19",
        Unanswered = "CH-19",
        NotAsked = "CH-19",
        BadKind = "CH-20",
        DeckOff = "CH-20",
        StillAffected(who: String) = "CH-20",
        CannotAct(who: String) = "CH-20",
        Unknown(unknown: UnknownName) = "CH-21",
        BadAim { app: String, takes: String } = "CH-21",
        OutOfReach(what: String) = "CH-21",
        NoWay(place: String) = "CH-21",
        Locked(door: String) = "CH-21",
        AlreadyThere(place: String) = "CH-21",
        BadShares { total: i32, targets: usize } = "CH-21",
        NothingToAnswer(app: String) = "CH-22",
        Hidden(who: String) = "CH-24",
        DeckDead = "CH-23",
        DeckFrozen = "CH-23",
        NothingToRepair = "CH-23",
        BeyondRepair = "CH-23",
        NoWorkshop = "CH-23",
        NoFine = "CH-23",
        Overlooked(who: String) = "AP-12",
        TechOff(who: String) = "BL-05",
    }
}

impl From<UnknownName> for Illegal {
    fn from(error: UnknownName) -> Self {
        Self::Unknown(error)
    }
}

/// Whether an action is legal.
pub(crate) type Ruling<T = ()> = Result<T, Illegal>;

/// Refuses a number in an action that is out of its range.
pub(crate) fn within(what: &'static str, value: i64, least: i64, most: i64) -> Ruling {
    let refusal = Illegal::OutOfRange {
        what,
        value,
        least,
        most,
    };
    require((least..=most).contains(&value), refusal)
}
