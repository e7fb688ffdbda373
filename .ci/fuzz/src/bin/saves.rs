//! Saved sessions of every game.

#![no_main]

use coldroll_fuzz::{SYSTEMS, System, below, look, mutate, pick};
use game::{Ask, Message, dice::Seeded};
use libfuzzer_sys::{Corpus, fuzz_mutator, fuzz_target};

fuzz_target!(|text: &str| -> Corpus {
    let is_for = |system: &&System| text.contains(&format!(r#""save":"{}""#, system.name));
    let system = SYSTEMS.iter().find(is_for).unwrap_or(&SYSTEMS[0]);
    // Only saves that open are kept, so that damage which passes validation builds up.
    let Ok(mut session) = (system.resume)(text) else {
        return Corpus::Reject;
    };
    look(&mut *session);
    let _ = session.replay();
    (system.play)(&mut *session, 10, &mut Seeded::new(text.len() as u64));
    let mut undo = Message::default();
    undo.ask = Some(Ask::Undo);
    session.send(&undo);
    Corpus::Keep
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate::with(data, size, max_size, seed, edit)
});

fn edit(text: &str, dice: &mut Seeded) -> Option<String> {
    let mut save = match below(40, dice) {
        0 => return None,
        1 => return Some(pick(&*SYSTEMS, dice)?.some_save(dice).to_string()),
        _ => mutate::parse(text)?,
    };
    let key = match below(20, dice) {
        0 => "generator",
        1 => "pending",
        2..=3 => "log",
        4..=5 => "setup",
        6..=8 => "pack",
        _ => "state",
    };
    mutate::change(save.get_mut(key)?, key, dice);
    Some(save.to_string())
}
