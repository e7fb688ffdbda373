//! The worked examples of the rules, and what leads from a rule to its code.

#[path = "../../../../game/tests/support/rulebook.rs"]
mod rulebook;

use coldroll_game::{Example, ExampleError, Lang, Worked};
use cyborg_hack::{Hacker, Pack, apps::Apps, run::Run};

fn play(example: &Example, lang: Lang) -> Result<Worked, ExampleError> {
    match (example.scenario.as_str(), example.solved) {
        ("hacker", false) => example.play::<Hacker>(lang),
        ("run", false) => example.play::<Run>(lang),
        ("apps", false) => example.play::<Apps>(lang),
        other => panic!("no example is played as {other:?}"),
    }
}
