//! Why an action is refused.

use coldroll_game::{Seat, UnknownName};

coldroll_game::refusals! {
    /// Why the terminal refuses an action. It costs no cycles, and ends with the id of the rule.
    pub enum Illegal {
        NotInfected(id: String) = "SH-01",
        AlreadyInfected(id: String) = "SH-01",
        NoHardline(id: String) = "SH-01",
        CannotHack = "SH-02",
        CannotPrepare = "SH-02",
        PreparingInStream = "SH-02",
        AlreadyPrepared = "SH-02",
        RollTooHigh { most: u32 } = "SH-03",
        NoStream(id: String) = "SH-04",
        AlreadyOpen(id: String) = "SH-04",
        SecondTrap = "SH-05",
        UnknownTarget(unknown: UnknownName) = "SH-17",
        SecretRoll = "SH-18",
        GameMasterOnly = "SH-19",
        NoSuchSeat(seat: Seat) = "SH-19",
    }
}

/// Whether an action is legal.
pub(crate) type Ruling<T = ()> = Result<T, Illegal>;
