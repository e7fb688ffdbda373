//! A fight of a set number of rounds, by which a loadout is judged. It can be solved exactly.
//!
//! It runs on the tracker's rules, with the first character and the devices that share their turn.
//! Each round may open with a Leak. Then comes the owner's turn, the only time that they act.
//!
//! ```
//! use implant_heat::{Scenario, Solvable, fight::{self, Fight, Setup}};
//!
//! let fight = Fight::new(Setup::default())?;
//! assert_eq!(fight.objective().goal().to_string(), "expected damage");
//! assert!(fight.measures().contains(&fight::OVERHEATS));
//! # Ok::<(), implant_heat::Violations>(())
//! ```

mod moves;
mod tactics;

use coldroll_game::{
    Checked, Ending, Fact, Game, Measure, Objective, Scenario, Seat, Solvable, Status, Tactic,
    Violations, authoring::Rolled,
};
use dice::{Cached, Label, Roll, Roller, Sides};

use self::moves::Moves;
pub use self::tactics::View;
use crate::{Attack, Device, Leak, Tracker, Who, roster::Roster, rules::Referee};

pub use crate::{Action, Event, Illegal, Pack, Setup};

/// The last round is over.
pub const FINISHED: Ending = Ending::new("finished");
/// The owner's own Dilemmas have used up their `health`.
pub const DOWN: Ending = Ending::new("down");

/// The damage dealt, before any defence.
pub const DAMAGE: Measure = Measure::new("damage");
/// The times that the owner's Dilemma opens.
pub const OVERHEATS: Measure = Measure::new("overheats");
/// The damage that the owner takes from options of the Dilemma.
pub const HARM: Measure = Measure::new("harm");
/// The rounds begun.
pub const ROUNDS: Measure = Measure::new("rounds");

/// A validated fight.
///
/// # Example: find a loadout's expected damage with best play
///
/// ```
/// use implant_heat::{Scenario, fight::Fight};
///
/// let fight = Fight::from_text("rounds = 5")?;
/// assert_eq!(coldroll_odds::solve_exact(&fight)?.value().to_string(), "5271/128");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Fight {
    /// The setup as it was given. That of the roster leaves out those who are not in the fight.
    setup: Setup,
    roster: Roster,
    moves: Moves,
    /// The die that is rolled for a Leak, if there is ever anything to leak.
    leak: Option<Cached<Sides>>,
}

/// A position in a [`Fight`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    table: crate::State,
    /// Kept only if the setup has `health`, so that it splits no states otherwise.
    health: Option<u16>,
}

impl Fight {
    fn referee<'a>(&'a self, state: &'a State) -> Referee<'a> {
        let (roster, state) = (&self.roster, &state.table);
        Referee { roster, state }
    }

    /// Carries out an action, and rolls for the Leak if it opens a round.
    fn play<R: Roller + ?Sized>(
        &self,
        State { table, health }: &mut State,
        action: &Action,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Rolled<R> {
        let events = &mut |event| {
            if let (Event::Hurt { who, damage, .. }, Some(health)) = (&event, &mut *health)
                && *who == Who::FIRST
            {
                *health = health.saturating_sub(u16::try_from(*damage).unwrap_or(u16::MAX));
            }
            events(event);
        };
        self.roster.play(table, action, dice, events)?;
        let (who, Leak { heat, chance, .. }) = (Who::FIRST, self.setup.leak);
        let label = Label::new("a Leak").by(&self.setup.name);
        if let (Action::StartConflict { .. } | Action::NextRound, Some(die)) = (action, &self.leak)
            && die.map(|face| face <= chance).roll_for(label, dice)?
        {
            self.roster
                .play(table, &Action::Leak { who, heat }, dice, events)?;
        }
        Ok(())
    }
}

impl Game for Fight {
    type State = State;
    type Action = Action;
    type Event = Event;
    type View<'a> = View<'a>;
    type Illegal = Illegal;

    fn start<R: Roller + ?Sized>(
        &self,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Rolled<R, State> {
        let mut state = State {
            table: crate::State::new(&self.roster),
            health: self.setup.health,
        };
        let (order, hold) = (Vec::new(), true);
        let opening = Action::StartConflict { order, hold };
        self.play(&mut state, &opening, dice, events)?;
        Ok(state)
    }

    #[inline]
    fn status(&self, state: &State) -> Status {
        match &state.table.conflict {
            _ if state.health == Some(0) => Status::Over(DOWN),
            Some(now) if now.turn.is_some() || state.table.choosing().is_some() => {
                Status::Turn(Seat::FIRST)
            }
            Some(now) if now.next == 0 || now.round < self.setup.rounds => Status::Automatic,
            _ => Status::Over(FINISHED),
        }
    }

    #[inline]
    fn check(&self, state: &State, seat: Seat, action: &Action) -> Result<(), Illegal> {
        // In a fight nobody says how a check went, nothing offers an attack for a Reaction, and
        // there is no weapon but those on cards.
        let known = match action {
            Action::Use(using) => using.outcome.is_none(),
            Action::Attack(attack) => *attack == Attack::new(attack.who, attack.with),
            Action::Dump { .. } | Action::Choose { .. } | Action::EndTurn => true,
            _ => false,
        };
        if !known || self.status(state) != Status::Turn(seat) {
            return Err(Illegal::NotInFight);
        }
        self.referee(state).check(seat, action)
    }

    fn apply<R: Roller + ?Sized>(
        &self,
        state: &mut State,
        checked: Checked<'_, Action>,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Rolled<R> {
        self.play(state, checked.action, dice, events)
    }

    fn advance<R: Roller + ?Sized>(
        &self,
        state: &mut State,
        dice: &mut R,
        events: &mut impl FnMut(Event),
    ) -> Rolled<R> {
        let action = match (self.status(state), &state.table.conflict) {
            (Status::Automatic, Some(now)) if now.next == 0 => Action::NextTurn,
            (Status::Automatic, _) => Action::NextRound,
            _ => return Ok(()),
        };
        self.play(state, &action, dice, events)
    }

    fn view<'a>(&'a self, state: &'a State, _: Seat) -> View<'a> {
        View {
            referee: self.referee(state),
            moves: &self.moves,
            health: state.health,
        }
    }

    fn command(&self, action: &Action) -> String {
        self.roster.command(action, coldroll_game::Lang::En)
    }
}

impl Scenario for Fight {
    const NAME: &'static str = Tracker::NAME;
    const ABOUT: &'static str = Tracker::ABOUT;
    const TEMPLATE: &'static str = Tracker::TEMPLATE;

    type Setup = Setup;
    type Pack = Pack;

    fn with_pack(setup: Setup, pack: &Pack) -> Result<Self, Violations> {
        let table = Roster::new(setup.clone(), pack)?;
        let mut solo = setup.clone();
        solo.others.clear();
        solo.dilemma.get_or_insert_default();
        let mut devices = table.members.iter().filter(|member| member.is_device());
        let shares_turn = |_: &Device| devices.next().is_some_and(|it| it.turn == Who::FIRST);
        solo.devices.retain(shares_turn);
        let can_leak = setup.leak.chance > 0 && !setup.leak.heat.is_zero();
        let sides = if can_leak { setup.leak.out_of } else { 0 };
        let roster = Roster::new(solo, pack)?;
        Ok(Self {
            moves: Moves::new(&roster)?,
            leak: Sides::new(sides).map(Roll::cached),
            setup,
            roster,
        })
    }

    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn pack(&self) -> Pack {
        self.roster.pack.clone()
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = self.moves.warnings.clone();
        let everyone = 1 + self.setup.others.len() + self.setup.devices.len();
        if self.roster.members.len() < everyone {
            let name = &self.setup.name;
            let warning = format!("only {name} and the devices that share their turn fight");
            warnings.push(warning);
        }
        if self.setup.health.is_none() && self.measures().contains(&HARM) {
            warnings.push("with no `health`, damage from the Dilemma costs nothing".into());
        }
        warnings
    }
}

impl Solvable for Fight {
    fn actions(&self, state: &State, each: impl FnMut(Action)) {
        let referee = self.referee(state);
        self.moves.legal(referee).cloned().for_each(each);
    }

    fn objective(&self) -> Objective {
        Objective::total_of(DAMAGE)
    }

    fn endings(&self) -> Vec<Ending> {
        let down = self.setup.health.map(|_| DOWN);
        [FINISHED].into_iter().chain(down).collect()
    }

    fn measures(&self) -> Vec<Measure> {
        let harm = (!self.roster.options.is_empty()).then_some(HARM);
        [&[DAMAGE, OVERHEATS], harm.as_slice(), &[ROUNDS]].concat()
    }

    fn measure(&self, event: &Event, mut each: impl FnMut(&Measure, i64)) {
        match *event {
            Event::Hit { damage, .. } => each(&DAMAGE, damage.into()),
            Event::Overheated { who, .. } if who == Who::FIRST => each(&OVERHEATS, 1),
            Event::Hurt { who, damage, .. } if who == Who::FIRST => each(&HARM, damage.into()),
            Event::RoundStarted { .. } => each(&ROUNDS, 1),
            _ => {}
        }
    }

    fn length(&self) -> Option<Measure> {
        Some(ROUNDS)
    }

    fn facts(&self, state: &State) -> Vec<Fact> {
        self.referee(state).facts(state.health)
    }

    fn tactics(&self) -> Vec<Tactic<Self>> {
        vec![
            Tactic::new(
                "all-out",
                "use every blow, strongest first, and Dump",
                |view: &View| view.choose(false),
            ),
            Tactic::new(
                "last-burst",
                "stay cool until the last round, then go all out",
                |view: &View| view.choose(view.rounds_left() > 0),
            ),
            Tactic::new(
                "stay-cool",
                "use nothing that would overheat",
                |view: &View| view.choose(true),
            ),
        ]
    }
}
