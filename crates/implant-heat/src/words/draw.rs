//! The table as text, with a Heat gauge for each counter.

use coldroll_game::{
    Lang,
    authoring::{joined, key_of, wrapped},
    say,
};

use super::when;
use crate::{Gauge, Heat, Held, Running, View, roster::Roster};

/// The most cells of a gauge. A larger capacity is drawn to scale.
const WIDEST: u64 = 30;
/// The most cells drawn past the end of a gauge.
const WIDEST_EXCESS: u64 = 10;

impl Roster {
    pub fn draw(&self, view: &View, lang: Lang) -> String {
        let name = |who| self.name(who, lang);
        let mut lines = vec![
            match view.conflict.as_ref().map(|now| (now.round, now.turn)) {
                None => say!(lang, "at-rest"),
                Some((round, Some(who))) => say!(lang, "round-turn", round, who = name(who)),
                Some((round, None)) => say!(lang, "round-between", round),
            },
        ];
        let widths = view.gauges.iter().map(|it| name(it.who).chars().count());
        let width = widths.max().unwrap_or(0).min(24);
        for gauge in &view.gauges {
            let reading = match gauge.capacity {
                Some(capacity) => bar(gauge.heat, capacity.total),
                None => say!(lang, "no-counter"),
            };
            let (name, alerts) = (name(gauge.who), self.alerts(gauge, lang));
            let line = format!("{name:width$}  {reading}  {alerts}");
            lines.push(line.trim_end().into());
            lines.extend(self.details(view, gauge, lang).into_iter().flatten());
        }
        let queued = view.queue.iter().map(|send| {
            let due = match send.delay {
                0 => say!(lang, "due-after-dilemma"),
                _ if view.conflict.is_none() => say!(lang, "due-with-time"),
                delay => say!(lang, "due-in", delay),
            };
            format!("{} ({}, {due})", self.send_name(send, lang), name(send.who))
        });
        lines.extend(wrapped(&(say!(lang, "queue") + " "), queued, ", "));
        lines.join("\n")
    }

    fn alerts(&self, gauge: &Gauge, lang: Lang) -> String {
        let dilemma = gauge.choosing.then(|| say!(lang, "must-choose"));
        let lock = gauge.lock.map(|lock| say!(lang, &key_of("lock", &lock)));
        let options = gauge.options.iter().map(|&id| self.option_name(id, lang));
        joined(dilemma.into_iter().chain(lock).chain(options), ", ")
    }

    fn details(&self, view: &View, gauge: &Gauge, lang: Lang) -> [Option<String>; 4] {
        let name = |held: &Held| self.card_name(held.card, lang);
        let mode = |it: &Running| {
            self.card_name(it.card, lang) + &when(it.boost, say!(lang, "boost-ready"))
        };
        let own_turn = view.conflict.as_ref().and_then(|now| now.turn) == Some(gauge.who);
        let spent = [
            (own_turn && gauge.actions < self.setup.numbers.actions).then(|| say!(lang, "action")),
            (gauge.reactions < self.setup.numbers.reactions).then(|| say!(lang, "reaction")),
        ];
        let used = gauge.cards.iter().filter(|held| held.used).map(name);
        let stock = |held: &Held| Some(format!("{} {}", name(held), held.stock?));
        let kept = view.kept.iter().filter(|send| send.who == gauge.who);
        let kept = kept.map(|send| self.send_name(send, lang));
        let heading = |key| format!("  {} ", say!(lang, key));
        [
            wrapped(&heading("list-on"), gauge.running.iter().map(mode), ", "),
            wrapped(
                &heading("list-used"),
                used.chain(spent.into_iter().flatten()),
                ", ",
            ),
            wrapped(
                &heading("list-stock"),
                gauge.cards.iter().filter_map(stock),
                ", ",
            ),
            wrapped(&heading("list-kept"), kept, ", "),
        ]
    }

    pub fn prompt(&self, view: &View, lang: Lang) -> String {
        let choosing = view.gauges.iter().find(|gauge| gauge.choosing);
        let prompt = match (
            choosing,
            view.conflict.as_ref().map(|it| (it.round, it.turn)),
        ) {
            (Some(gauge), _) => say!(lang, "prompt-dilemma", who = self.name(gauge.who, lang)),
            (_, Some((round, Some(who)))) => {
                format!(
                    "{}, {}",
                    say!(lang, "prompt-round", round),
                    self.name(who, lang)
                )
            }
            (_, Some((round, None))) => say!(lang, "prompt-round", round),
            (None, None) => say!(lang, "prompt"),
        };
        prompt + "> "
    }
}

/// `[#####....] 5/9`, with what is over capacity past the bracket.
fn bar(heat: Heat, capacity: i64) -> String {
    let (level, safe) = (u64::from(heat.0), capacity.max(0).unsigned_abs());
    let cells = safe.min(WIDEST);
    // Rounding down keeps a cell empty for as long as there is room.
    let filled = (level.min(safe) * cells).checked_div(safe).unwrap_or(0);
    let excess = level.saturating_sub(safe).min(WIDEST_EXCESS);
    let run = |cell: char, count: u64| (0..count).map(|_| cell).collect::<String>();
    let (filled, empty, excess) = (run('#', filled), run('.', cells - filled), run('!', excess));
    format!("[{filled}{empty}]{excess} {heat}/{capacity}")
}
