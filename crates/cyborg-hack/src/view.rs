//! What each seat sees.

use coldroll_game::Seat;
use serde::Serialize;

use crate::{
    Ability, Deck, DeckKind, DeviceKind, Dossier, Effect, Group, Modifier, Offer, Resistance, Side,
    Verdict,
    body::{ActiveCondition, Expiry},
    ids::Who,
    rules::Referee,
    run_model,
    state::Coming,
    task::{Damage, Task},
};

/// The scene, as far as one seat knows it (CH-24). The game master knows all of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct View {
    /// The rounds since the first day began. A day has 14,400.
    pub clock: u64,
    /// Whether a fight is on.
    pub fight: bool,
    /// The seat's hacker; for the game master, the one who chooses next.
    pub hacker: Figure,
    /// The hacker's deck.
    pub deck: Deck,
    /// The highest face on which an App fumbles, conditions included.
    pub risk: u32,
    /// The hacker's Glitches.
    pub glitches: u32,
    /// The hacker's credits.
    pub credits: u32,
    /// The other hackers, and the creatures and devices that the seat knows.
    pub others: Vec<Figure>,
    /// The places that the seat knows of, by name.
    pub places: Vec<KnownPlace>,
    /// The places that the hacker's Apps reach from anywhere.
    pub marks: Vec<String>,
    /// The effects that have yet to land.
    pub coming: Vec<Upcoming>,
    /// The Run that is under way.
    pub run: Option<run_model::View>,
    /// The App that a seller offers.
    pub offer: Option<Offer>,
    /// What waits for the hacker's answer.
    pub question: Option<Question>,
}

/// A place that a seat knows of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct KnownPlace {
    /// Its name.
    pub name: String,
    /// Whether the hacker has seen it. If not, the player's view may lack some of what is there.
    pub seen: bool,
}

/// The hacker, a creature or a device, as it is now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Figure {
    /// Its English name, by which actions know it.
    pub name: String,
    /// What kind of device it is, if it is one.
    pub device: Option<DeviceKind>,
    /// Whom it fights for now.
    pub side: Side,
    /// Where it is.
    pub place: String,
    /// Its metres from where the hacker stands in that place.
    pub distance: u32,
    /// Its hit points. At 0 it is down.
    pub hp: i32,
    /// The hit points that it began with.
    pub full_hp: i32,
    /// Its abilities, before conditions, in the order of [`Ability::ALL`].
    pub abilities: [i32; 5],
    /// Its wealth, from 0 to 4.
    pub wealth: u32,
    /// The groups that it is of, which say what Apps it can be the target of.
    pub groups: Vec<Group>,
    /// Whether it is a device that has been set going.
    pub going: bool,
    /// Whether the game master keeps it hidden from the players.
    pub hidden: bool,
    /// The conditions on it, oldest first.
    pub conditions: Vec<Affliction>,
    /// What a scan has shown of it.
    pub dossier: Option<Dossier>,
}

/// A condition on its bearer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Affliction {
    /// The id of the App or Backlash that it came from.
    pub card: String,
    /// What it does.
    pub modifiers: Vec<Modifier>,
    /// The rounds until it ends, this one included, if it ends by the clock.
    pub rounds_left: Option<u64>,
    /// Whether it ends with the fight.
    pub for_the_fight: bool,
    /// A test that ends it.
    pub until: Option<Resistance>,
}

/// An effect that has yet to land.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Upcoming {
    /// On whom.
    pub who: String,
    /// The id of its App, Backlash or rule.
    pub card: String,
    /// In how many rounds.
    pub rounds: u64,
}

/// Something that waits for the hacker's answer. [`Accept`](crate::Action::Accept) is always one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Question {
    /// A test has failed, and a Glitch could change that.
    #[non_exhaustive]
    Test {
        /// How it stands.
        verdict: Verdict,
    },
    /// A Backlash is about to land, and a Glitch could reroll it.
    #[non_exhaustive]
    Backlash {
        /// Its id.
        card: String,
    },
    /// Damage is about to land, and a Glitch could reduce it.
    #[non_exhaustive]
    Damage {
        /// How much.
        amount: i32,
    },
    /// ICE is about to end the attempt, and a Glitch could reroll one die of it.
    #[non_exhaustive]
    Ice {
        /// The ICE in the roll.
        ice: u8,
    },
    /// A hack is coming in, and a defensive App could stop it.
    #[non_exhaustive]
    Hack {
        /// Its sender.
        by: String,
        /// The App's id.
        app: String,
    },
    /// Damage is the hacker's to divide.
    #[non_exhaustive]
    Divide {
        /// How much.
        total: i32,
        /// Among whom, nearest first.
        among: Vec<String>,
    },
}

const GROUPS: [Group; 10] = [
    Group::Creature,
    Group::Augmented,
    Group::Insured,
    Group::Hacker,
    Group::Device,
    Group::LockedDoor,
    Group::Light,
    Group::Defence,
    Group::Powered,
    Group::SimpleDevice,
];

impl Referee<'_> {
    pub fn dossier(self, who: Who) -> Dossier {
        let sheet = &self.member(who).sheet;
        Dossier {
            cybertech: sheet.cybertech.clone(),
            weapons: sheet.weapons.clone(),
            payment: sheet.payment.clone(),
        }
    }

    pub fn question(self) -> Option<Question> {
        Some(match self.state.question()? {
            Task::Settle(_, test, face) => Question::Test {
                verdict: test.read(*face),
            },
            Task::Suffer(.., card) => Question::Backlash { card: card.clone() },
            &Task::Wound(_, Damage { amount, .. }) => Question::Damage { amount },
            Task::Tally(shown) => Question::Ice { ice: shown.ice },
            Task::Fire(shot) => Question::Hack {
                by: self.name(shot.hack.by),
                app: shot.hack.app.clone(),
            },
            Task::Share(outcome, whom, _) => Question::Divide {
                total: match outcome.effect {
                    Effect::Damage { amount, .. } => amount.max(0),
                    _ => return None,
                },
                among: whom.iter().map(|&who| self.name(who)).collect(),
            },
            _ => return None,
        })
    }

    fn figure(self, who: Who, seat: Seat) -> Figure {
        let (member, body) = (self.member(who), &self[who]);
        let master = seat == Seat::GameMaster;
        let noticed = |held: &&ActiveCondition| master || !held.is_unnoticed();
        let conditions = body
            .conditions
            .iter()
            .filter(noticed)
            .map(|held| Affliction {
                card: held.card.clone(),
                modifiers: held.modifiers.clone(),
                rounds_left: match held.ends {
                    Expiry::At(round) => Some(round.saturating_sub(self.clock)),
                    Expiry::Fight | Expiry::Never => None,
                },
                for_the_fight: held.ends == Expiry::Fight,
                until: held.until.clone(),
            });
        let groups = GROUPS.into_iter().filter(|&it| self.is_in(who, &[it]));
        let known = body.scanned || (master && member.device.is_none());
        Figure {
            name: self.name(who),
            device: member.kind(),
            side: self.side(who),
            place: self.roster.place_name(body.place).into(),
            distance: member.sheet.distance,
            hp: body.hp,
            full_hp: member.sheet.hp,
            abilities: body.abilities,
            wealth: member.sheet.wealth,
            groups: groups.collect(),
            going: body.going,
            hidden: self.roster.is_hidden(who),
            conditions: conditions.collect(),
            dossier: known.then(|| self.dossier(who)),
        }
    }

    pub fn view(self, seat: Seat) -> View {
        let roster = &self.roster;
        let others = self.known_to(seat).filter(|&who| who != self.me);
        let name = |place| roster.place_name(place).into();
        let places = self.places_known_to(seat).into_iter();
        let places = places.map(|place| KnownPlace {
            name: name(place),
            seen: self.has_seen(place),
        });
        let noticed = self.coming.iter().filter(|Coming { landing, .. }| {
            seat == Seat::GameMaster || (self.knows(landing.who) && !landing.effect.is_unnoticed())
        });
        let coming = noticed.map(|coming| Upcoming {
            who: self.name(coming.landing.who),
            card: coming.landing.cause.card.clone(),
            rounds: coming.due.saturating_sub(self.clock),
        });
        let deck = self[self.me].deck.clone();
        View {
            clock: self.clock,
            fight: self.fight,
            hacker: self.figure(self.me, seat),
            deck: deck.unwrap_or_else(|| Deck::with_slots(DeckKind::Basic, 0)),
            risk: self.risk(self.me),
            glitches: self.mine().glitches,
            credits: self.mine().credits,
            others: others.map(|who| self.figure(who, seat)).collect(),
            places: places.collect(),
            marks: self.marks.iter().copied().map(name).collect(),
            coming: coming.collect(),
            run: self.mine().run.map(|state| self.run_rules().view(&state)),
            offer: self.mine().offer.clone(),
            question: if self.me == self.asked {
                self.question()
            } else {
                None
            },
        }
    }
}

impl Figure {
    /// One of its abilities, before conditions.
    pub fn ability(&self, ability: Ability) -> i32 {
        self.abilities[ability as usize]
    }
}
