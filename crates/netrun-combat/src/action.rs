//! What a seat can do.

use serde::{Deserialize, Serialize};

use crate::{FloorId, Slot, Who};

/// What a runner or the game master does. Each takes one NET action unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Action {
    /// Enters the architecture at its top floor (NC-05).
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    JackIn,
    /// Leaves it safely. With the bottom File, that ends the runner's game.
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    JackOut,
    /// Leaves it unsafely, for free (NC-05).
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    Unplug,
    /// Gives the run up, from outside, for free.
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    WalkAway,
    /// Goes to the next floor up or down, for free (NC-03).
    Move {
        /// The floor.
        to: FloorId,
    },
    /// Starts a Booster or Defender, strikes with an Attacker, or lets ICE loose (NC-07).
    Activate {
        /// The copy.
        program: Slot,
        /// Whom an Attacker or ICE attacks. ICE with no target is laid in wait (NC-19).
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<Who>,
    },
    /// Stops a Program, so that it can be activated again (NC-09).
    Deactivate {
        /// The copy.
        program: Slot,
    },
    /// Attacks with no Program (NC-31).
    Zap {
        /// Whom it attacks.
        target: Who,
    },
    /// Tries to lose one ICE (NC-32).
    Slide {
        /// The ICE.
        from: Who,
        /// The next floor up or down.
        to: FloorId,
    },
    /// Tries to open the Password on this floor (NC-34).
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    Backdoor,
    /// Opens it with the password itself, for free.
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    Unlock,
    /// Tries to identify the File on this floor (NC-34).
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    EyeDee,
    /// Copies it, for free.
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    Copy,
    /// Tries to take a Control Node, on whose floor a runner must be (NC-33).
    Control {
        /// The node's floor.
        floor: FloorId,
    },
    /// Works the device of a held node, from any floor (NC-33).
    Operate {
        /// The node's floor.
        floor: FloorId,
    },
    /// Maps the floors below, and looks for hostile runners' traces (NC-35).
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    Pathfinder,
    /// Looks for access points. It is an action in the flesh, which takes the whole turn.
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    Scanner,
    /// Hides the runner's traces (NC-36).
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    Cloak,
    /// Works on a Virus, on the bottom floor (NC-36).
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    Virus,
    /// Tries to remove an enemy's Virus from this floor.
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    Purge,
    /// Puts a fire out. It is an action in the flesh, which takes the whole turn.
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    Extinguish,
    /// Ends the turn.
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    EndTurn,
    /// The game master has the ICE or Demon whose turn it is do as it would by itself (NC-22).
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    Proceed,
    /// The game master plays this ICE or Demon from now on (NC-22).
    TakeOver {
        /// The ICE or Demon.
        ice: Who,
    },
    /// The game master lets it play itself again.
    HandBack {
        /// The ICE or Demon.
        ice: Who,
    },
    /// The game master says that the Demons have seen intruders on their cameras (NC-29).
    #[serde(deserialize_with = "coldroll_game::no_fields")]
    Alarm,
    /// The game master says that a runner is out of range, which is an unsafe exit (NC-05).
    Disconnect {
        /// The runner, counted from 0.
        runner: u8,
    },
    /// The game master lets a late runner join without waiting for their round.
    CallIn {
        /// The runner, counted from 0.
        runner: u8,
    },
}

/// What an action takes from a turn (NC-03).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cost {
    Free,
    Net,
    Flesh,
    /// It is the game master's, at any time.
    GameMaster,
}

impl Action {
    #[inline]
    pub(crate) fn cost(&self) -> Cost {
        match self {
            Self::Unplug | Self::WalkAway | Self::Move { .. } | Self::Unlock => Cost::Free,
            Self::Copy | Self::EndTurn | Self::Proceed => Cost::Free,
            Self::Scanner | Self::Extinguish => Cost::Flesh,
            Self::TakeOver { .. } | Self::HandBack { .. } | Self::Alarm => Cost::GameMaster,
            Self::Disconnect { .. } | Self::CallIn { .. } => Cost::GameMaster,
            _ => Cost::Net,
        }
    }
}
