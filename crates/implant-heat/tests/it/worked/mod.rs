//! The worked examples of the rules, and what leads from a rule to its code.

#[path = "../../../../game/tests/support/rulebook.rs"]
mod rulebook;

use coldroll_game::{Example, ExampleError, Lang, Worked};
use implant_heat::{Pack, Tracker};

fn play(example: &Example, lang: Lang) -> Result<Worked, ExampleError> {
    match (example.scenario.as_str(), example.solved) {
        ("heat", false) => example.play::<Tracker>(lang),
        other => panic!("no example is played as {other:?}"),
    }
}
