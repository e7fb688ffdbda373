//! What makes the natural way to write a rule the fast way. Each analysis keeps the meaning.
//!
//! | file | finds | so that |
//! | --- | --- | --- |
//! | `demand` | how much of each value the rest of the file reads | a state holds no more than that |
//! | `any_order` | loops that give the same in any order | their lists can be kept sorted |
//! | `stretch` | stretches that only roll and compute | each is worked out once, as one die |
//! | `words` | the words that a register can hold | endings are listed, and `slips` finds a misspelt one |
//! | `carry` | a running total that is only returned | it is counted, and not held |

mod any_order;
mod carry;
mod demand;
mod flow;
mod kinds;
mod slips;
mod stretch;
mod tidy;
mod words;

pub(crate) use self::{
    carry::running_total,
    demand::Demands,
    flow::Flow,
    kinds::{Kind, Kinds},
    slips::{check_picks, check_sets, stray_words, unlike_sides},
    stretch::{Stretch, Summed, stretches, sums},
    tidy::without_narration,
    words::{Depths, Words},
};
