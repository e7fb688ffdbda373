//! One runner against one anti-personnel ICE, small enough to solve exactly.
//!
//! It opens with the meeting, at the start of the runner's turn, with no Program active. The runner
//! can Zap, use Programs, put out a fire and end the turn, which also ends with its last action.

mod setup;
mod state;

use coldroll_game::{Ending, Fact, Measure, Objective, Solvable, Tactic, Violations};

pub use self::setup::{Opponent, Runner, Setup};
use self::state::{Inline, MOST_COPIES};
pub use crate::{
    Action, Event, FLATLINED, HP_LOST, Illegal, PROGRAMS_DESTROYED, Pack, ROUNDS, Readings,
    Snapshot,
    rules::{EJECTED, WON},
};
use crate::{
    Architecture, EffectKind, FloorId, Net, Who,
    roster::{Map, Roster, Stats},
    scenario::Variant,
    tactics::Style,
};

/// How an action names the ICE.
pub const ICE: Who = Who::Ice {
    floor: FloorId::TOP,
    place: 0,
};

/// Can this deck beat this ICE, and how?
///
/// # Example: find what 10 more HP are worth
///
/// ```
/// use netrun_combat::{Scenario, duel::Duel};
///
/// let weak = Duel::from_text("runner.hp = 10\nice.damage = '2d6'")?;
/// let tough = Duel::from_text("runner.hp = 20\nice.damage = '2d6'")?;
/// let gain = coldroll_odds::solve(&tough)?.value() - coldroll_odds::solve(&weak)?.value();
/// assert_eq!(format!("{gain:.2}"), "0.34");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Duel = Net<Inline>;

/// A duel in progress, in 64 bytes with no pointers.
pub type State = crate::State<Inline>;

/// What one seat can see of a duel.
pub type View<'a> = crate::View<'a, Inline>;

impl Variant for Inline {
    const NAME: &'static str = "duel";
    const ABOUT: &'static str =
        "Bring one anti-personnel ICE to 0 REZ before it flatlines the runner";
    const TEMPLATE: &'static str = include_str!("../../data/duel.toml");

    type Setup = Setup;

    fn with_pack(setup: Setup, pack: &Pack) -> Result<Duel, Violations> {
        Violations::gather(|broken| broken.pack(pack))?;
        let mut runner = crate::Runner::new("Runner", &setup.runner.deck);
        (runner.interface, runner.slots) = (setup.runner.interface, setup.runner.slots);
        (runner.hp, runner.max_hp) = (setup.runner.hp, setup.runner.max_hp);
        let mut rules = crate::Setup::empty();
        (rules.preset, rules.readings) = (setup.preset, setup.readings);
        rules.zap_damage = setup.zap_damage.clone();
        let mut nowhere = Architecture::new([]);
        nowhere.difficulty.clear();

        let mut roster = Roster::empty(&rules, nowhere, Map::of_one_ice());
        Violations::gather(|broken| {
            let ice = broken.under("ice", |broken| setup.ice.card(pack, broken));
            roster.programs.push(Stats::ice(ICE, &ice));
            roster.demons = 1..1;
            broken.under("runner", |broken| roster.add_runner(&runner, pack, broken));
            broken.check("zap_damage", &setup.zap_damage);
            let fits = roster.members[0].deck.len() <= MOST_COPIES;
            let message = format_args!("a duel takes at most {MOST_COPIES} Programs");
            broken.require(fits, "runner.deck", message);
        })?;
        roster.index();
        roster.pack = roster.cards_in_use(pack);
        Ok(Net { setup, roster })
    }
}

impl Solvable for Duel {
    fn actions(&self, state: &State, each: impl FnMut(Action)) {
        self.referee(state).actions(each);
    }

    fn objective(&self) -> Objective {
        Objective::chance_of(WON)
    }

    fn endings(&self) -> Vec<Ending> {
        let ejects = self.roster.programs[0].blow.has(EffectKind::Eject);
        [&[WON, FLATLINED], ejects.then_some(EJECTED).as_slice()].concat()
    }

    fn measures(&self) -> Vec<Measure> {
        vec![ROUNDS, HP_LOST, PROGRAMS_DESTROYED]
    }

    fn measure(&self, event: &Event, each: impl FnMut(&Measure, i64)) {
        // The ending already says who fell.
        if !matches!(event, Event::Flatlined { .. } | Event::Derezzed { .. }) {
            self.count(event, each);
        }
    }

    fn length(&self) -> Option<Measure> {
        Some(ROUNDS)
    }

    fn facts(&self, state: &State) -> Vec<Fact> {
        self.referee(state).facts()
    }

    fn tactics(&self) -> Vec<Tactic<Self>> {
        let careful = "raises its Defenders, then makes the attack with the most damage on average";
        let bold = "always makes the attack with the most damage on average";
        vec![
            Tactic::new("careful", careful, |it: &View| it.choose(Style::Careful)),
            Tactic::new("bold", bold, |it: &View| it.choose(Style::Bold)),
        ]
    }
}
