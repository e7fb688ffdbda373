//! Playing two games in step, to see that a seat cannot tell them apart.

use std::{
    collections::{BTreeSet, HashMap},
    hash::{DefaultHasher, Hash, Hasher},
};

use coldroll_game::{
    AnySession, Ask, Lang, Message, Playable, Seat, Session, Source, Standing, Status,
    dice::{Roller, Seeded},
};

use super::{
    Check, Failure, Kit,
    failure::Blame,
    referee::{pick, rebuild},
};

/// How many commands that the seat was not offered are tried at each choice.
const PROBES: usize = 12;
/// The most dice between two choices.
const MOST_DICE: usize = 10_000;

pub(super) fn check<G: Playable>(
    kit: &Kit<'_, G>,
    twin: &G,
    seat: Seat,
    found_out: &dyn Fn(&G, &G::State) -> bool,
) -> Result<(), Failure> {
    let mut compared = 0;
    for index in 0..kit.games {
        let start = |game| {
            Session::start(rebuild(game)?, Source::RealDice).blame(Check::Listed, "the start")
        };
        let mut twins = Twins {
            sessions: [start(kit.game)?, start(twin)?],
            seat,
            found_out,
            commands: &kit.commands,
            dice: Seeded::stream(kit.seed, index),
            played: Vec::new(),
            told: [0; 2],
        };
        while twins.played.len() <= kit.actions && twins.roll()? {
            twins.compare_replies()?;
            twins.compare_refusals()?;
            compared += 1;
            if !twins.act()? {
                break;
            }
        }
        twins.check_declarations()?;
    }
    ensure!(
        compared > 0,
        Secrets,
        "{seat} finds out before any choice, so nothing was compared"
    );
    Ok(())
}

/// Two games that differ only in what one seat cannot know.
struct Twins<'a, G: Playable> {
    sessions: [Session<G>; 2],
    seat: Seat,
    found_out: &'a dyn Fn(&G, &G::State) -> bool,
    commands: &'a [String],
    dice: Seeded,
    /// The commands so far, each after its seat.
    played: Vec<String>,
    /// How many steps of each game have been compared.
    told: [usize; 2],
}

impl<G: Playable> Twins<'_, G> {
    /// Fails unless both games give the seat the same text.
    fn require_same(&self, what: &str, [one, other]: [String; 2]) -> Result<(), Failure> {
        let alike = one.chars().zip(other.chars()).take_while(|(a, b)| a == b);
        let skipped = alike.count().saturating_sub(120);
        let excerpt = |text: &str| text.chars().skip(skipped).take(300).collect::<String>();
        ensure!(
            one == other,
            Secrets,
            "{} can tell the games apart by {what}, after {:?}:\n  …{}\n  …{}",
            self.seat,
            self.played,
            excerpt(&one),
            excerpt(&other)
        );
        Ok(())
    }

    fn compare(
        &mut self,
        what: &str,
        ask: impl FnMut(&mut Session<G>) -> String,
    ) -> Result<(), Failure> {
        let answers = self.sessions.each_mut().map(ask);
        self.require_same(what, answers)
    }

    fn is_found_out(&self) -> bool {
        self.sessions.iter().any(|session| {
            let state = session.state();
            state.is_some_and(|state| (self.found_out)(session.game(), state))
        })
    }

    /// Gives both games their dice up to the next choice, and says whether the secret still holds.
    ///
    /// A face follows from what its roll is for, so a roll that only one game makes shifts no other.
    fn roll(&mut self) -> Result<bool, Failure> {
        let (seat, seed) = (self.seat, self.dice.next_word());
        let mut asked = [String::new(), String::new()];
        for (index, asked) in asked.iter_mut().enumerate() {
            let mut counts = HashMap::<String, u64>::new();
            for given in 0.. {
                if self.is_found_out() {
                    return Ok(false);
                }
                let session = &mut self.sessions[index];
                let Some(wanted) = session.wanted().cloned() else {
                    break;
                };
                ensure!(given < MOST_DICE, Advance, "the dice never stop");
                if let Standing::Dice(shown) = session.standing(seat) {
                    *asked += &format!("{shown:?}\n");
                }
                let count = counts.entry(wanted.roll.why.clone()).or_default();
                *count += 1;
                let mut hasher = DefaultHasher::new();
                (&wanted.roll.why, *count).hash(&mut hasher);
                let Ok(face) = Seeded::stream(seed, hasher.finish()).die(wanted.sides);
                session.give(&[face]).blame(Check::RealDice, &wanted)?;
            }
        }
        self.require_same("the dice that it is asked for", asked)?;
        Ok(true)
    }

    fn compare_replies(&mut self) -> Result<(), Failure> {
        let (seat, since) = (self.seat, self.told);
        self.told = self.sessions.each_ref().map(Session::steps);
        for lang in [Lang::En, Lang::Ru] {
            let told = [0, 1].map(|index| self.sessions[index].told(since[index], seat, lang));
            self.require_same("what it is told", told.map(|steps| format!("{steps:?}")))?;
            let mut message = Message::ask(Ask::Hint).by(seat);
            message.lang = Some(lang);
            self.compare("a reply", |session| format!("{:?}", session.send(&message)))?;
        }
        self.compare("its prompt", |session| session.prompt(seat, Lang::En))?;
        self.compare("its completions", |session| {
            session.completions(seat, Lang::En).join("\n")
        })
    }

    /// Has the seat try commands and actions that name whatever the other seats can name.
    fn compare_refusals(&mut self) -> Result<(), Failure> {
        let seat = self.seat;
        let mut texts = BTreeSet::from_iter(self.commands.iter().cloned());
        let mut actions = Vec::new();
        for session in &self.sessions {
            for other in session.seats() {
                texts.extend(session.completions(other, Lang::En));
                actions.extend(session.choices(other, Lang::En));
            }
            texts.extend(session.players());
        }
        let texts = Vec::from_iter(texts);
        for _ in 0..PROBES.min(texts.len()) {
            let text = self.probe(&texts);
            self.compare(&format!("typing `{text}`"), |session| {
                refusal(session, seat, &text)
            })?;
        }
        for _ in 0..PROBES.min(actions.len()) {
            let action = &pick(&actions, &mut self.dice).action;
            self.compare(&format!("trying {action:?}"), |session| {
                let verdict = session
                    .state()
                    .map(|state| session.game().check(state, seat, action));
                format!(
                    "{:?}",
                    verdict.map(|verdict| verdict.map_err(|error| error.to_string()))
                )
            })?;
        }
        self.compare("giving a face", |session| {
            format!("{:?}", session.give_as(seat, &[1]).map(drop))
        })
    }

    /// One of these texts, or one with the last word of another, which may be cut short.
    fn probe(&mut self, texts: &[String]) -> String {
        let text = pick(texts, &mut self.dice);
        let other = pick(texts, &mut self.dice);
        let verb = text
            .rsplit_once(' ')
            .map_or(text.as_str(), |(start, _)| start);
        let mut noun = other.rsplit(' ').next().unwrap_or_default().to_owned();
        match self.dice.next_word() % 3 {
            0 => return text.clone(),
            1 => _ = noun.pop(),
            _ => {}
        }
        format!("{verb} {noun}")
    }

    /// Gives both games one command that is legal in both, if there is any. It is mostly from the
    /// seat whose turn it is.
    fn act(&mut self) -> Result<bool, Failure> {
        let [Status::Turn(one), Status::Turn(other)] =
            self.sessions.each_ref().map(Session::status)
        else {
            return Ok(false);
        };
        let mut shared = self.legal_in_both([one, other]);
        if shared.is_empty() || self.dice.next_word().is_multiple_of(4) {
            shared.extend(self.legal_in_both([self.seat; 2]));
            shared.extend(self.legal_in_both([Seat::GameMaster; 2]));
        }
        if shared.is_empty() {
            return Ok(false);
        }
        let (seats, command) = pick(&shared, &mut self.dice);
        for (session, &seat) in self.sessions.iter_mut().zip(seats) {
            session.say(seat, command).blame(Check::Listed, command)?;
        }
        self.played.push(format!("{}: {command}", seats[0]));
        Ok(true)
    }

    fn legal_in_both(&self, seats: [Seat; 2]) -> Vec<([Seat; 2], String)> {
        let choices = self.sessions[0].choices(seats[0], Lang::En).into_iter();
        let is_legal = |command: &String| {
            let mut games = self.sessions.iter().zip(seats);
            games.all(|(session, seat)| refusal(session, seat, command).is_empty())
        };
        choices
            .map(|choice| choice.command)
            .chain(self.commands.iter().cloned())
            .filter(is_legal)
            .map(|command| (seats, command))
            .collect()
    }

    /// Checks what the game says of its seats against what it has revealed to them.
    fn check_declarations(&self) -> Result<(), Failure> {
        let session = &self.sessions[0];
        let (seat, seats) = (self.seat, session.seats());
        let stranger = Seat::Player(u8::try_from(seats.len() - 1).unwrap_or(u8::MAX));
        ensure!(
            !session.game().has_seat(stranger),
            Secrets,
            "`has_seat` admits {stranger}, who is not among the players"
        );
        let known = session.events(0, seat);
        for other in seats
            .into_iter()
            .filter(|&other| !session.knows_more(other, seat))
        {
            let events = session.events(0, other);
            if let Some(event) = events.iter().find(|event| !known.contains(event)) {
                return Err(Check::Secrets.failed(format_args!(
                    "{other} learns {event:?} and {seat} does not, which `knows_more` denies"
                )));
            }
        }
        Ok(())
    }
}

/// Why a typed command would be refused; empty if it would be taken.
fn refusal<G: Playable>(session: &Session<G>, seat: Seat, text: &str) -> String {
    let (game, Some(state)) = (session.game(), session.state()) else {
        return "the game has not started".into();
    };
    match game.parse(state, seat, text) {
        Ok(action) => match game.check(state, seat, &action) {
            Ok(()) => String::new(),
            Err(illegal) => format!("illegal: {illegal}"),
        },
        Err(error) => format!("not understood: {error}"),
    }
}
