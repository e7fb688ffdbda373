//! Why an action is refused.

coldroll_game::refusals! {
    /// Why an action is refused. None tells whether something unseen exists.
    #[derive(Copy, Hash)]
    pub enum Illegal {
        Over = "NC-03",
        OutOfTurn = "NC-03",
        NotInDuel = "NC-03",
        NoActions = "NC-03",
        TurnBegun = "NC-03",
        NotAdjacent = "NC-03",
        PasswordClosed = "NC-03",
        NotBurning = "NC-04",
        NotJackedIn = "NC-05",
        JackedIn = "NC-05",
        Held = "NC-05",
        NotInDeck = "NC-07",
        NotActive = "NC-07",
        UsedThisTurn = "NC-08",
        StillActive = "NC-09",
        Destroyed = "NC-10",
        OneCopy = "NC-11",
        OnceARun = "NC-11",
        TakesNoTarget = "NC-11",
        NeedsTarget = "NC-12",
        OutOfReach = "NC-12",
        HarmlessToTarget = "NC-12",
        WrongPrey = "NC-16",
        InCombat = "NC-19",
        Retarget = "NC-21",
        GameMasterOnly = "NC-22",
        NotIce = "NC-22",
        NothingToChange = "NC-22",
        IceOnlyAttacks = "NC-22",
        DemonCannot = "NC-23",
        SlideFromDemon = "NC-28",
        SlidThisTurn = "NC-32",
        NotPursued = "NC-32",
        NoNode = "NC-33",
        NodeIsOurs = "NC-33",
        NodeNotHeld = "NC-33",
        OperatedThisTurn = "NC-33",
        NoPassword = "NC-34",
        PasswordUnknown = "NC-34",
        NoFile = "NC-34",
        Identified = "NC-34",
        Copied = "NC-34",
        NoAccess = "NC-35",
        NotBottom = "NC-36",
        NoVirus = "NC-36",
    }
}

/// Whether an action is legal.
pub(crate) type Ruling<T = ()> = Result<T, Illegal>;
