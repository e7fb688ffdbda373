//! The worked examples of the rules, and what leads from a rule to its code.

#[path = "../../../../game/tests/support/rulebook.rs"]
mod rulebook;

use coldroll_game::{Example, ExampleError, Lang, Worked};
use netrun_combat::{Netrun, Pack, duel::Duel};

fn play(example: &Example, lang: Lang) -> Result<Worked, ExampleError> {
    match (example.scenario.as_str(), example.solved) {
        ("netrun", false) => example.play::<Netrun>(lang),
        ("duel", false) => example.play::<Duel>(lang),
        other => panic!("no example is played as {other:?}"),
    }
}
