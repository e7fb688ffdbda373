//! Typed commands and JSON messages.
//!
//! The first line names a scenario, and its length picks the dice. Each later line is a JSON
//! message, a player's command, or `!` and a command of the game master's.

#![no_main]

use std::any::Any;

use coldroll_fuzz::{SYSTEMS, System, assert_keeps, below, improvised, look, mutate, pick, source};
use game::{AnySession, Message, Seat, Session, Standing, dice::Seeded};
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};
use serde_json::json;
use stream_hack::{Terminal, parse_commands};

const MOST_LINES: usize = 24;

fuzz_target!(|text: &str| -> Corpus {
    let Some((system, mut session)) = start(text) else {
        return Corpus::Reject;
    };
    let mut accepted = Vec::new();
    let mut is_refused = false;
    for line in lines(text) {
        session.split(line);
        match message(&*session, line) {
            Some(message) if session.send(&message).error.is_none() => accepted.push(message),
            _ => is_refused = true,
        }
    }
    // These checks cost many times what the commands do, so inputs take turns at them.
    if is_refused && text.len().is_multiple_of(3) {
        let (_, mut twin) = start(text).expect("it started before");
        accepted.iter().for_each(|message| _ = twin.send(message));
        assert!(twin.save() == session.save(), "a refusal changes nothing");
    }
    if !accepted.is_empty() && text.len() % 3 == 1 {
        look(&mut *session);
        assert_keeps(system, &*session);
    }
    if system.name == "stream" {
        chat(text, &mut *session);
    }
    Corpus::Keep
});

fn start(text: &str) -> Option<(&'static System, Box<dyn AnySession>)> {
    let header = text.lines().next()?;
    let system = System::named(header.trim())?;
    let padding = header.len() - system.name.len();
    Some((system, (system.start)(source(padding as u64 + 1))))
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().skip(1).take(MOST_LINES)
}

fn message(session: &dyn AnySession, line: &str) -> Option<Message> {
    if line.starts_with('{') {
        return session.read(line).ok();
    }
    let mut message = Message::default();
    message.seat = line.starts_with('!').then_some(Seat::GameMaster);
    message.say = Some(line.trim_start_matches('!').into());
    Some(message)
}

fn chat(text: &str, session: &mut dyn Any) {
    let session: &mut Session<Terminal> = session.downcast_mut().expect("it is a stream hack");
    for line in lines(text) {
        let entered = session.enter(Seat::FIRST, line);
        assert!(
            entered.accepted > 0 || entered.refusal.is_some(),
            "it answers"
        );
        for action in parse_commands(line).unwrap_or_default() {
            assert_eq!(action.to_string().parse(), Ok(action), "it prints back");
        }
    }
}

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate::with(data, size, max_size, seed, edit)
});

fn edit(text: &str, dice: &mut Seeded) -> Option<String> {
    let mut lines: Vec<String> = text.lines().map(Into::into).collect();
    let index = 1 + below(lines.len().saturating_sub(1), dice);
    match below(20, dice) {
        0 => return None,
        1 => lines = vec![pick(&*SYSTEMS, dice)?.name.to_owned() + &" ".repeat(below(8, dice))],
        2 if index < lines.len() => drop(lines.remove(index)),
        3..=7 => lines.push(offered(text, dice)?),
        choice => {
            let line = lines.get_mut(index)?;
            *line = match serde_json::from_str(line) {
                Ok(mut message) if choice > 8 => {
                    mutate::change(&mut message, "", dice);
                    message.to_string()
                }
                _ if choice > 13 => reworded(line, text, dice)?,
                _ => mutate::scramble(line),
            };
        }
    }
    Some(lines.join("\n"))
}

/// A line that the game would take after this text.
fn offered(text: &str, dice: &mut Seeded) -> Option<String> {
    let (_, mut session) = start(text)?;
    for line in lines(text) {
        message(&*session, line).map(|message| session.send(&message));
    }
    if below(3, dice) == 0 {
        return Some(format!("!{}", improvised(&*session, dice)?));
    }
    let mut message = Message::default();
    message.seat = (below(3, dice) == 0).then_some(Seat::GameMaster);
    let reply = session.send(&message);
    if let Standing::Dice(wanted) = reply.status {
        let face = below(wanted.sides.get() as usize, dice) + 1;
        return Some(json!({ "faces": [face] }).to_string());
    }
    let choice = pick(&reply.choices, dice)?;
    Some(match (below(3, dice), message.seat) {
        (0, _) => json!({ "seat": reply.seat, "act": choice.action }).to_string(),
        (_, Some(_)) => format!("!{}", choice.command),
        (_, None) => choice.command.clone(),
    })
}

/// The line, with a number or one of the game's own words put in.
fn reworded(line: &str, text: &str, dice: &mut Seeded) -> Option<String> {
    const NUMBERS: &str = "0 1 -1 2 100 255 256 32767 65535 2147483647 -2147483648 4294967295";
    let (_, session) = start(text)?;
    let known = match below(3, dice) {
        0 => NUMBERS.into(),
        1 => session
            .completions(Seat::GameMaster, game::Lang::En)
            .join(" "),
        _ => pick(&session.usage(), dice)?.form.clone(),
    };
    let word = *pick(&known.split(' ').collect::<Vec<_>>(), dice)?;
    let mut words: Vec<&str> = line.split(' ').collect();
    let at = below(words.len() + 1, dice);
    words.splice(at..words.len().min(at + below(2, dice)), [word]);
    Some(words.join(" "))
}
