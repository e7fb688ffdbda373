//! Making the step of an improvisation.

use std::cell::Cell;

use dice::{Recorder, ScriptError, Throw};
use serde_json::Value;

use super::{
    Happening, Move, Session, SessionError, Step,
    earlier::follow_seat,
    improvising::{show, with_words},
    log::{StepOf, attempt},
    protocol::to_json,
    supply::{Counted, Supply},
};
use crate::{
    Cast, Edit, Game, Improvisation, Lang, NotUnderstood, Playable, Remark, Remarked, Seat,
    StepError, Tables,
    authoring::Parsed,
    improvise::{Revert, differences, make_aside},
    not_understood,
};

/// The most dice that one roll at the table may put in the log.
const MOST_DICE: usize = 1000;

type Refused = StepError<NotUnderstood, ScriptError>;

/// A step that has been made, with the game that it leads to if that is another.
pub(super) struct Made<G: Game> {
    pub game: Option<G>,
    pub state: G::State,
    pub step: StepOf<G>,
}

type Make<G> = fn(
    &G,
    &<G as Game>::State,
    Seat,
    &Improvisation,
    Option<&dyn Tables>,
    &mut Supply,
) -> Result<Made<G>, Refused>;

/// What only a [`Playable`] game can do, for the parts of a session that any game has.
pub(super) struct Improviser<G: Game> {
    pub make: Make<G>,
    /// Makes a change again, with no need to tell any seat of it.
    pub redo: fn(&G, &G::State, &Improvisation) -> Parsed<Made<G>>,
    pub setup: fn(&G) -> Value,
}

impl<G: Game> Clone for Improviser<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Improviser<G> {}

impl<G: Playable> Improviser<G> {
    pub const NEW: Self = Self {
        make: |game, state, seat, improvisation, tables, supply| match improvisation.aside() {
            Some(aloud) => aside(game, state, seat, improvisation, aloud, tables, supply),
            None => change(game, state, seat, improvisation).map_err(StepError::Illegal),
        },
        redo: |game, state, change| {
            Ok(recast(game, state, &game.cast(state, Seat::GameMaster), change)?.0)
        },
        setup: |game| to_json(game.setup()),
    };
}

impl<G: Game> Session<G> {
    /// Makes a step of any kind on a copy of the state, and commits nothing.
    pub(super) fn make(
        &self,
        game: &G,
        state: Option<&G::State>,
        cause: &Move<G::Action>,
        supply: &mut Supply,
    ) -> Result<Made<G>, StepError<SessionError<G::Illegal>, ScriptError>> {
        let Move::Improvise {
            seat,
            improvisation,
        } = cause
        else {
            let made = attempt(game, state, cause, supply);
            let (state, step) = made.map_err(|error| refused_as(error, SessionError::Illegal))?;
            return Ok(Made {
                game: None,
                state,
                step,
            });
        };
        let (Some(improviser), Some(state)) = (self.improviser, state) else {
            return Err(StepError::Illegal(SessionError::DiceWanted));
        };
        let made = (improviser.make)(
            game,
            state,
            *seat,
            improvisation,
            self.tables.as_deref(),
            supply,
        );
        made.map_err(|error| refused_as(error, SessionError::CannotImprovise))
    }
}

fn refused_as<I, J>(
    error: StepError<I, ScriptError>,
    wrap: fn(I) -> J,
) -> StepError<J, ScriptError> {
    match error {
        StepError::Illegal(refusal) => StepError::Illegal(wrap(refusal)),
        StepError::Roll(error) => StepError::Roll(error),
    }
}

fn seats_of(players: &[String]) -> Vec<Seat> {
    let players = (0..=u8::MAX).take(players.len()).map(Seat::Player);
    players.chain([Seat::GameMaster]).collect()
}

fn aside<G: Playable>(
    game: &G,
    state: &G::State,
    seat: Seat,
    improvisation: &Improvisation,
    aloud: bool,
    tables: Option<&dyn Tables>,
    supply: &mut Supply,
) -> Result<Made<G>, Refused> {
    if let Improvisation::Show { name, .. } = improvisation {
        show(game, name, Lang::En).map_err(StepError::Illegal)?;
    }
    let players = game.players();
    let mut to = seats_of(&players);
    let is_ally = |other: Seat| seat != Seat::GameMaster && !game.knows_more(seat, other);
    to.retain(|&other| aloud || other == seat || other == Seat::GameMaster || is_ally(other));
    let by = match seat {
        Seat::Player(index) => players.into_iter().nth(index.into()),
        Seat::GameMaster => None,
    };
    let (throws, remark) = roll_aside(improvisation, by, tables, supply)?;
    let mut step = Step::improvised(seat, improvisation);
    step.happened
        .extend(throws.into_iter().map(Happening::Roll));
    step.happened
        .push(Happening::Remark(Remarked { to, remark }));
    Ok(Made {
        game: None,
        state: state.clone(),
        step,
    })
}

fn roll_aside(
    improvisation: &Improvisation,
    by: Option<String>,
    tables: Option<&dyn Tables>,
    supply: &mut Supply,
) -> Result<(Vec<Throw>, Remark), Refused> {
    let rolled = Cell::new(0);
    let mut dice = Recorder::new(Counted::new(supply, &rolled));
    let remark = make_aside(improvisation, by, tables, &mut dice)?;
    if rolled.get() > MOST_DICE {
        return Err(StepError::Illegal(not_understood!(
            "too-many-dice",
            most = MOST_DICE
        )));
    }
    Ok((dice.finish().1, remark))
}

/// Carries out a change to the game master's cast. The game that it gives may be like the last.
fn recast<G: Playable>(
    game: &G,
    state: &G::State,
    cast: &Cast,
    change: &Improvisation,
) -> Parsed<(Made<G>, Edit)> {
    let mut edit = with_words(game, |words| Edit::new(change, cast, words))?;
    let mut step = Step::improvised(Seat::GameMaster, change);
    let mut emit = |event| step.happened.push(Happening::Event(event));
    let recast = game.recast(state, &mut edit, &mut emit);
    // Whatever a save would be refused for, the change is refused for.
    let checked =
        recast.and_then(|(new, state)| Ok((new.restore(new.snapshot(&state))?, Some(new))));
    let refuse = |broken| with_words(game, |words| edit.refusal(&broken, words));
    let (state, game) = checked.map_err(refuse)?;
    Ok((Made { game, state, step }, edit))
}

/// Carries out a change, and tells each seat what it can see of it.
fn change<G: Playable>(
    game: &G,
    state: &G::State,
    seat: Seat,
    change: &Improvisation,
) -> Parsed<Made<G>> {
    if seat != Seat::GameMaster {
        return Err(not_understood!("game-master-only"));
    }
    let before = game.cast(state, seat);
    let (mut made, mut edit) = recast(game, state, &before, change)?;
    let new = made.game.as_ref().unwrap_or(game);
    let after = new.cast(&made.state, seat);
    edit.note_new_name(&before, &after);
    let mut remarks = Vec::new();
    tell_seat(&mut remarks, seat, differences(&before, &after, &edit));
    if remarks.is_empty() {
        return Err(not_understood!("nothing-changes"));
    }
    let (old_players, players) = (game.players(), new.players());
    for seat in (0..=u8::MAX).take(players.len()).map(Seat::Player) {
        if let Some(old_seat) = follow_seat(seat, &players, &old_players) {
            let (before, after) = (game.cast(state, old_seat), new.cast(&made.state, seat));
            tell_seat(&mut remarks, seat, differences(&before, &after, &edit));
        }
    }
    made.step
        .happened
        .splice(..0, remarks.into_iter().map(Happening::Remark));
    made.step.setup_was = Revert::between(&to_json(game.setup()), &to_json(new.setup()));
    made.game.take_if(|_| made.step.setup_was.is_empty());
    Ok(made)
}

/// Adds what one seat is told. It keeps its own order, so that nothing hidden can show in that.
fn tell_seat(all: &mut Vec<Remarked>, seat: Seat, remarks: Vec<Remark>) {
    let mut from = 0;
    for remark in remarks {
        let known = all[from..].iter().position(|it| it.remark == remark);
        from = known.map_or(all.len(), |place| from + place);
        if known.is_none() {
            all.push(Remarked {
                to: Vec::new(),
                remark,
            });
        }
        all[from].to.push(seat);
        from += 1;
    }
}
