//! Improvising in a session, and the games that it was before the game master's changes.

use std::sync::Arc;

use dice::{Recorder, ScriptError};
use serde_json::Value;

use super::{
    Happening, Move, Session, SessionError, Source, Standing, Step, Stepped,
    error::OwnError,
    log::{StepOf, attempt},
    protocol::to_json,
    supply::{Counted, Supply},
};
use crate::{
    Cast, Content, Edit, Game, Improvisation, Lang, NotUnderstood, Playable, Remark, Remarked,
    Seat, StepError, Tables, Violations,
    authoring::Parsed,
    files::read_value,
    improvise::{Revert, Vocabulary, differences, look_up, make_aside, verb_of},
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
    /// Lets every seat roll on these tables. A save holds what they gave but not the tables, so set
    /// them again on [resuming](Self::resume).
    pub fn set_tables(&mut self, tables: Arc<dyn Tables>) {
        self.tables = Some(tables);
    }

    /// The game as it was when the step with this number began.
    pub(super) fn game_at(&self, step: usize) -> &G {
        let later = self.earlier.iter().find(|(until, _)| *until >= step);
        later.map_or(&self.game, |(_, game)| game)
    }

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

impl<G: Playable> Session<G> {
    /// Who and what is in the game as far as this seat knows, with the keys that it may know. The
    /// game master also learns what may be added.
    pub fn cast(&self, seat: Seat, lang: Lang) -> Cast {
        let mut cast = self.bare_cast(seat);
        cast.tables
            .extend(self.tables.iter().flat_map(|it| it.names()));
        with_words(&self.game, |words| cast.labelled(words, lang))
    }

    pub(super) fn bare_cast(&self, seat: Seat) -> Cast {
        match self.state() {
            Some(state) if self.engine().has_seat(seat) => self.game.cast(state, seat),
            _ => Cast::default(),
        }
    }

    /// Changes the game, rolls, shows a card or makes a note, and returns the steps that were
    /// committed, with nothing hidden. It may come at any choice, and after the ending.
    ///
    /// # Errors
    ///
    /// [`CannotImprovise`](SessionError::CannotImprovise) if the seat may not, or the game would
    /// break its rules, and the errors of [`act`](Self::act).
    ///
    /// # Example: roll in the open
    ///
    /// ```
    /// # #[path = "../../examples/vault.rs"] mod vault;
    /// # use vault::Vault;
    /// use coldroll_game::{Improvisation, prelude::*};
    ///
    /// # fn main() -> Result<(), Box<dyn std::error::Error>> {
    /// let mut session = Session::start(Vault::from_text("")?, Source::Seed(7))?;
    /// let (since, dice) = (session.steps(), "2d1 + 3".into());
    /// session.improvise(Seat::GameMaster, Improvisation::Roll { dice, aloud: true })?;
    ///
    /// let told = session.told(since, Seat::FIRST, Lang::En);
    /// assert!(told[0].to_string().ends_with("2d1 + 3 = 5\n"));
    /// # Ok(()) }
    /// ```
    pub fn improvise(&mut self, seat: Seat, improvisation: Improvisation) -> Stepped<'_, G> {
        self.improviser = Some(Improviser::NEW);
        let engine = self.engine();
        engine.require_seat(seat).map_err(OwnError::widen)?;
        if improvisation.aside().is_some() && !improvisation.rolls_dice() {
            // It needs no dice, so it need not wait for any, nor tell of those that are hidden.
            let mut none = Supply::new(None, Vec::new());
            let cause = Move::Improvise {
                seat,
                improvisation,
            };
            let made = self.make(&self.game, self.state(), &cause, &mut none);
            let step = made
                .map_err(|error| match error {
                    StepError::Illegal(refusal) => refusal,
                    StepError::Roll(_) => SessionError::DiceWanted,
                })?
                .step;
            self.note_change();
            self.log.push(step);
            return Ok(&self.log[self.log.len() - 1..]);
        }
        let is_player = seat != Seat::GameMaster;
        if is_player && improvisation.aside().is_none() {
            return Err(SessionError::CannotImprovise(not_understood!(
                "game-master-only"
            )));
        }
        // Whether dice are awaited would tell a rival's turn from a hidden roll.
        let waits = matches!(self.standing(seat), Standing::Turn(turn) if turn != seat);
        if is_player && waits && self.source() == Source::RealDice && engine.has_rivals() {
            return Err(SessionError::CannotImprovise(not_understood!(
                "roll-on-your-turn"
            )));
        }
        if self.pending.is_some() {
            return Err(SessionError::DiceWanted);
        }
        self.run(
            Move::Improvise {
                seat,
                improvisation,
            },
            Vec::new(),
        )
    }

    /// Takes a command that begins with a verb of improvising. A game that has the same verb has the
    /// first say: if it takes the command, that is an action of its own.
    pub(super) fn say_either(&mut self, seat: Seat, verb: &str, text: &str) -> Stepped<'_, G> {
        let own = self.state_to_act_in(seat).and_then(|state| {
            let action = self.game.parse(state, seat, text)?;
            let checked = self.game.check(state, seat, &action);
            checked.map(|()| action).map_err(SessionError::Illegal)
        });
        let own_error = match own {
            Ok(action) => return self.act_as(seat, action),
            Err(error) => error,
        };
        let cast = self.bare_cast(Seat::GameMaster);
        let has_verb =
            |rows: Vec<crate::Usage>| rows.iter().any(|row| verb_of(&row.form) == Some(verb));
        let is_own = has_verb(self.game.usage(Lang::En)) || !has_verb(cast.usage(Lang::En));
        let cast = (seat == Seat::GameMaster).then_some(&cast);
        match with_words(&self.game, |words| words.parse(text, cast)) {
            Ok(improvisation) => self.improvise(seat, improvisation),
            Err(_) if is_own => Err(own_error),
            Err(error) => Err(error.into()),
        }
    }

    /// The seat that a player had in the game as it was after this step; none if they joined later.
    pub(super) fn seat_then(&self, step: usize, seat: Seat) -> Option<Seat> {
        let mut changes = self
            .earlier
            .iter()
            .rev()
            .take_while(|(until, _)| *until > step);
        changes.try_fold(seat, |seat, (until, game)| {
            follow_seat(seat, &self.game_at(until + 1).players(), &game.players())
        })
    }

    /// The seat that whoever took this step has now. The game master speaks for one who has left.
    pub(super) fn seat_now(&self, step: usize, seat: Seat) -> Seat {
        let mut changes = self.earlier.iter().skip_while(|(until, _)| *until < step);
        let followed = changes.try_fold(seat, |seat, (until, game)| {
            follow_seat(seat, &game.players(), &self.game_at(until + 1).players())
        });
        followed.unwrap_or(Seat::GameMaster)
    }

    /// Builds the games that the log has been through, going back from the last.
    pub(super) fn rebuild_earlier(&mut self) -> Result<(), Violations> {
        let changes = self
            .log
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, step)| !step.setup_was.is_empty());
        let mut known = None;
        for (index, step) in changes {
            let (setup, pack) =
                known.get_or_insert_with(|| (to_json(self.game.setup()), self.game.pack()));
            let damaged = |reason: &dyn std::fmt::Display| {
                Violations::one(format_args!("log.{index}.setup_was"), reason)
            };
            let reverted = step.setup_was.iter().try_for_each(|it| it.apply(setup));
            reverted.ok_or_else(|| damaged(&"the setup has no such part"))?;
            let setup = read_value(setup).map_err(|error| damaged(&error))?;
            let game = G::with_pack(setup, pack).map_err(|broken| damaged(&broken))?;
            self.earlier.insert(0, (self.forgotten + index, game));
        }
        Ok(())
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

fn follow_seat(seat: Seat, from: &[String], to: &[String]) -> Option<Seat> {
    let Seat::Player(index) = seat else {
        return Some(seat);
    };
    let [from, to] = [from, to].map(|names| Vec::from_iter(names.iter().map(String::as_str)));
    let place = (*Edit::follow(&from, &to).get(usize::from(index))?)?;
    Some(Seat::Player(place as u8))
}

pub(super) fn with_words<G: Playable, T>(game: &G, read: impl FnOnce(Vocabulary<'_>) -> T) -> T {
    read(Vocabulary {
        catalogue: G::Pack::catalogue(),
        translate: &|english, lang| match lang {
            Lang::En => english.into(),
            _ => game.translate(english, lang),
        },
    })
}

/// The text of one of a game's cards or rules.
pub(super) fn show<G: Playable>(game: &G, name: &str, lang: Lang) -> Parsed<String> {
    look_up(
        name,
        G::Pack::rules(),
        &game.pack().listings(lang),
        G::Pack::catalogue(),
        lang,
    )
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
) -> Result<(Vec<dice::Throw>, Remark), Refused> {
    let rolled = std::cell::Cell::new(0);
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
