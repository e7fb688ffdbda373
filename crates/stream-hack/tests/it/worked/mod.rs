//! The worked examples of the rules, and what leads from a rule to its code.

#[path = "../../../../game/tests/support/rulebook.rs"]
mod rulebook;

use coldroll_game::{Example, ExampleError, Lang, Worked};
use stream_hack::{Pack, Terminal, plan::Plan};

fn play(example: &Example, lang: Lang) -> Result<Worked, ExampleError> {
    match (example.scenario.as_str(), example.solved) {
        ("stream", false) => example.play::<Terminal>(lang),
        ("stream", true) => example.trial::<Plan>(),
        other => panic!("no example is played as {other:?}"),
    }
}
