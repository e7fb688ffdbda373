//! A game master who does anything that a game's cast allows, for the tests of each rules crate.

use coldroll_game::{
    AnySession, Ask, Cast, Improvisation, Key, KeyType, Lang, Message, Playable, Reply, Seat,
    Session, Source, Thing,
    dice::{Seeded, pick},
};
use serde_json::{Value, json};

pub const GM: Seat = Seat::GameMaster;

pub fn start<G: Playable>(scenario: &str) -> Session<G> {
    Session::start(G::from_text(scenario).unwrap(), Source::Seed(1)).unwrap()
}

/// Enters a line, and gives what this seat is told of it, with any refusal.
pub fn tell<G: Playable>(session: &mut Session<G>, by: Seat, line: &str, to: Seat) -> String {
    let entered = session.enter(by, line);
    let told = session.told(entered.since, to, Lang::En);
    let mut text: String = told.iter().map(ToString::to_string).collect();
    text.extend(entered.refusal.map(|refusal| format!("! {refusal}\n")));
    text
}

/// Plays a script whose lines are `SEAT> COMMANDS`, and writes what the game master is told, and
/// after `|` what the first player is, where that differs.
pub fn transcript<G: Playable>(session: &mut Session<G>, script: &str) -> String {
    let mut text = String::new();
    for line in script.lines().map(str::trim).filter(|it| !it.is_empty()) {
        let (seat, commands) = line.split_once("> ").unwrap();
        let (seat, since) = (seat.parse().map_or(GM, Seat::Player), session.steps());
        let told = tell(session, seat, commands, GM);
        let heard = session.told(since, Seat::FIRST, Lang::En);
        let heard: String = heard.iter().map(ToString::to_string).collect();
        text += &format!("{line}\n{told}");
        if !told.starts_with(&heard) || heard.is_empty() != (session.steps() == since) {
            text += &format!("| {}\n", heard.trim_end().replace('\n', "\n| ")).replace(" \n", "\n");
        }
    }
    session.replay().unwrap();
    text
}

/// How many random games a test plays. `GAMES=100` makes it a longer search.
fn games() -> u64 {
    std::env::var("GAMES").map_or(3, |it| it.parse().unwrap())
}

struct Dice(Seeded);

impl Dice {
    fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items = Vec::from_iter(items);
        let place = pick(0..items.len(), "", &mut self.0).unwrap()?;
        Some(items.swap_remove(place))
    }

    fn below(&mut self, end: usize) -> usize {
        self.pick(0..end).unwrap()
    }

    fn value(&mut self, key: &Key) -> Value {
        let word = self
            .pick(["d6", "3", "attic", "Vera", "open lens"])
            .unwrap();
        let item = json!(self.pick(&key.options).map_or(word, String::as_str));
        match (key.takes, key.value.as_array()) {
            (KeyType::Number, _) => json!(self.pick([0, 0, 1, 2, 3, 5, 9, 30])),
            (KeyType::Flag, _) => json!(self.below(2) == 0),
            (KeyType::List, Some(list)) if self.below(2) == 0 => {
                json!([list, &[item][..]].concat())
            }
            (KeyType::List, Some(list)) => json!(list[..self.below(list.len() + 1)]),
            _ => item,
        }
    }

    fn keys(&mut self, thing: &Thing, most: usize) -> Value {
        let keys = (0..=self.below(most)).map(|_| {
            let key = self.pick(&thing.keys).unwrap();
            (key.key.clone(), self.value(key))
        });
        Value::Object(keys.collect())
    }

    fn improvisation(&mut self, cast: &Cast) -> Improvisation {
        let thing = self.pick(&cast.things).unwrap();
        let (kind, name) = (&thing.kind, &thing.name);
        let json = match self.below(10) {
            0..=2 => {
                let kind = self.pick(&cast.kinds).unwrap();
                let mut keys = self.keys(kind, 2);
                for card in kind.keys.iter().filter(|it| it.key == "card") {
                    keys["card"] = self.value(card);
                }
                let name = format!("extra {}", self.below(1000));
                json!({ "type": "add", "kind": kind.kind, "name": name, "keys": keys })
            }
            3 => json!({ "type": "remove", "kind": kind, "name": name }),
            4 => {
                let secrets = thing.keys.iter().filter(|it| it.key == "secrets");
                let key = self.pick(secrets.flat_map(|it| &it.options).map(Some).chain([None]));
                json!({ "type": self.pick(["hide", "reveal"]), "kind": kind, "name": name, "key": key })
            }
            _ => json!({ "type": "set", "kind": kind, "name": name, "keys": self.keys(thing, 2) }),
        };
        serde_json::from_value(json).unwrap()
    }

    /// A change of the game master's, or else one of the choices.
    fn message(&mut self, session: &dyn AnySession) -> Message {
        let seat = session.awaited().unwrap_or(GM);
        let choices = session.choices(seat, Lang::En);
        let goes_on = |command: &&str| !["end game", "walk-away"].contains(command);
        match self.pick(choices.iter().map(|it| &*it.command).filter(goes_on)) {
            Some(command) if self.below(5) < 3 => Message::say(command).by(seat),
            _ => {
                let mut message = Message::default().by(GM);
                message.improvise = Some(self.improvisation(&session.cast(GM, Lang::En)));
                message
            }
        }
    }
}

/// Each seat, with what it sees and knows.
fn seen(session: &dyn AnySession) -> Vec<(Seat, String, Cast)> {
    let look = |seat| {
        (
            seat,
            session.draw(seat, Lang::En),
            session.cast(seat, Lang::En),
        )
    };
    session.seats().into_iter().map(look).collect()
}

fn ask(session: &mut dyn AnySession, what: Ask) -> Vec<Reply> {
    let seats = session.seats().into_iter();
    seats
        .map(|seat| session.send(&Message::ask(what).by(seat)))
        .collect()
}

/// Whatever is improvised in random play is refused whole, or else is undone, typed again, saved and
/// replayed like any action, and a player who sees no difference is told nothing.
pub fn is_like_any_action<G: Playable>(scenario: &str) {
    let (mut made, games) = (0, games());
    for seed in 0..games {
        let (mut session, mut dice) = (start::<G>(scenario), Dice(Seeded::new(seed)));
        let mut stored = session.save() + "\n";
        for _ in 0..30 {
            let (message, since) = (dice.message(&session), session.steps());
            let context = format!("seed {seed}, step {since}: {message:?}");
            if message.improvise.is_none() {
                assert_eq!(session.send(&message).error, None, "{context}");
                continue;
            }
            let before = seen(&session);
            if let Some(refusal) = session.send(&message).error {
                let is_of_a_save = ["initiative", "acting", "agenda", "paused", "sending"];
                let key = refusal.message.split(':').next().unwrap();
                assert!(!is_of_a_save.contains(&key), "{context}: {refusal}");
                assert_eq!(seen(&session), before, "{context}");
                continue;
            }
            made += 1;
            let after = seen(&session);
            let is_alone =
                session.steps() == since + 1 && session.log().last().unwrap().events().count() == 0;
            for (_, (seat, ..)) in before
                .iter()
                .zip(&after)
                .filter(|(was, now)| is_alone && was == now)
            {
                assert_eq!(session.told(since, *seat, Lang::En), [], "{context}");
            }
            let lang = dice.pick(Lang::all()).unwrap();
            if is_alone && dice.below(3) == 0 {
                let command = session.told(since, GM, lang).remove(0).command.unwrap();
                session
                    .undo()
                    .unwrap_or_else(|it| panic!("{context}: {it}"));
                assert_eq!(seen(&session), before, "{context}");
                session
                    .say(GM, &command)
                    .unwrap_or_else(|it| panic!("{context}: `{command}`: {it}"));
                assert_eq!(seen(&session), after, "{context}: `{command}`");
            }
            stored.extend(session.save_changes());
            if dice.below(8) == 0 {
                session
                    .keep_last(6)
                    .unwrap_or_else(|it| panic!("{context}: {it}"));
            }
        }
        stored.extend(session.save_changes());
        let mut opened =
            Session::<G>::resume(&stored).unwrap_or_else(|it| panic!("seed {seed}: {it}"));
        assert_eq!(opened.save(), session.save(), "seed {seed}");
        assert_eq!(opened.replay(), Ok(()), "seed {seed}");
        assert_eq!(
            ask(&mut opened, Ask::Log),
            ask(&mut session, Ask::Log),
            "seed {seed}"
        );
    }
    assert!(made > 2 * games, "only {made} changes were made");
}

/// In random play, no player can tell whether the game master has entered the lines that `secrets`
/// gives: not by the log, a view, the choices, a hint, a completion, or the refusal of a probe.
///
/// If they are `lasting` they stand from the start, and otherwise they are tried at each position.
pub fn keeps_secrets<G: Playable>(
    scenario: &str,
    secrets: fn(&Cast) -> String,
    lasting: bool,
    probes: &[&str],
) {
    let (mut compared, games) = (0, games());
    for seed in 0..games {
        let (mut twins, mut dice) = (
            [start::<G>(scenario), start(scenario)],
            Dice(Seeded::new(seed)),
        );
        for step in 0..12 {
            let mut made = 0;
            let line = secrets(&twins[1].cast(GM, Lang::En));
            if !line.is_empty() && (step == 0 || !lasting) {
                let entered = twins[1].enter(GM, &line);
                assert!(
                    entered.refusal.is_none(),
                    "{line}: {}",
                    entered.refusal.unwrap()
                );
                made = entered.accepted;
            }
            let [plain, secret] = twins
                .each_mut()
                .map(|it| all_that_players_learn(it, probes));
            for (plain, secret) in plain.iter().zip(&secret) {
                let alike = plain
                    .chars()
                    .zip(secret.chars())
                    .take_while(|(a, b)| a == b);
                let skipped = alike.count().saturating_sub(200);
                let part = |text: &str| String::from_iter(text.chars().skip(skipped).take(400));
                assert_eq!(part(plain), part(secret), "seed {seed}, step {step}");
            }
            compared += usize::from(!line.is_empty());
            for _ in (0..made).filter(|_| !lasting) {
                twins[1].undo().unwrap();
            }
            let message = loop {
                let message = dice.message(&twins[0]);
                if message.improvise.is_none() || twins[0].awaited().is_none() || !lasting {
                    break message;
                }
            };
            twins.iter_mut().for_each(|it| _ = it.send(&message));
        }
    }
    assert!(
        compared as u64 > 3 * games,
        "only {compared} positions had a secret"
    );
}

fn all_that_players_learn(session: &mut dyn AnySession, probes: &[&str]) -> Vec<String> {
    let (mut all, mut seats) = (Vec::new(), session.seats());
    seats.pop();
    for seat in seats {
        let asks = [Ask::Log, Ask::Hint, Ask::Cast].map(Message::ask);
        for message in asks
            .into_iter()
            .chain(probes.iter().copied().map(Message::say))
        {
            let reply = session.send(&message.clone().by(seat));
            assert!(
                message.say.is_none() || reply.error.is_some(),
                "{message:?} was taken"
            );
            all.push(serde_json::to_string(&reply).unwrap());
        }
        all.extend([
            session.completions(seat, Lang::En).join("; "),
            session.prompt(seat, Lang::En),
        ]);
    }
    all
}
