//! The Run, and one App's uses, in words.

use std::fmt;

use coldroll_game::{
    Lang,
    authoring::{key_of, last_total},
    say,
};
use dice::{Roll, Throw};

use super::{signed, term};
use crate::{
    Pack, SecurityLimits, Test, Verdict,
    run_model::{self, Phase, RunRules},
};

impl Test {
    /// The sum, such as `9+2 = 11 at DR12`; or `+2 at DR12 needs 10` if the die was not seen.
    pub(super) fn describe(&self, face: Option<i64>, lang: Lang) -> String {
        let (bonus, dr) = (signed(self.bonus), self.dr);
        match (face, (1..=20).find(|&face| self.read(face).passed())) {
            (Some(face), _) => say!(
                lang,
                "sum",
                face,
                bonus,
                total = face + i64::from(self.bonus),
                dr
            ),
            (_, Some(least)) => say!(lang, "sum-needs", bonus, dr, least),
            _ => say!(lang, "sum-hopeless", bonus, dr),
        }
    }

    pub(crate) fn tell_use(&self, verdict: Verdict, rolls: &[Throw], lang: Lang) -> String {
        let sum = self.describe(last_total(rolls), lang);
        say!(
            lang,
            "apps-used",
            risk = self.risk,
            sum,
            verdict = term(verdict, lang)
        )
    }

    /// The percentage of faces that give such a verdict.
    pub(crate) fn percent(&self, counts: impl Fn(Verdict) -> bool) -> usize {
        5 * (1..=20).filter(|&face| counts(self.read(face))).count()
    }
}

impl Pack {
    /// The Backlash in a row of the table and its effects, for a table that applies them itself.
    pub(crate) fn tell_row(&self, row: u32, lang: Lang) -> String {
        let Ok(card) = self.backlash_in_row(row) else {
            return say!(lang, "run-backlash", row);
        };
        let (name, about) = (card.name.get(lang), card.description.get(lang));
        let told = say!(lang, "backlash-card", name, id = card.id, about);
        let mut lines = [vec![told.trim_end().into()], card.effect_lines(lang)].concat();
        if card.effects.iter().any(|it| it.effect.is_unnoticed()) {
            lines.push(format!(
                "- {}",
                say!(lang, "backlash-unnoticed", id = card.id)
            ));
        }
        lines.join("\n")
    }
}

impl run_model::Setup {
    /// Whoever picks a level from the printed table is told that it runs backwards (CH-17).
    pub(crate) fn warnings(&self) -> Vec<String> {
        let printed = self.readings.security_limits.unwrap_or_default() == SecurityLimits::Printed;
        let warning = "as printed, tighter security allows more attempts, so nightmare is the \
            easiest level and easy the hardest; `readings.security_limits = \"reversed\"` turns \
            the table round (CH-17)";
        let chosen = self.security.is_some() && self.attempt_limit.is_none();
        Vec::from_iter((printed && chosen).then(|| warning.into()))
    }
}

impl RunRules {
    /// What pushing and saving would do, in a few words each.
    pub fn notes(&self, state: &run_model::State, lang: Lang) -> [String; 2] {
        let (view, odds) = (self.view(state), self.pool.distribution());
        let caught = odds.map(|odds| odds.chance(|&[_, ice]| self.is_caught(state, ice)));
        let caught = caught.map_or(0.0, |chance| 100.0 * chance.to_f64());
        let save = match view.nodes {
            _ if view.can_win() => say!(lang, "note-win"),
            _ if view.attempts_spent + 1 == view.attempts => say!(lang, "note-give-up"),
            nodes => say!(lang, "note-bank", nodes),
        };
        [
            say!(lang, "note-push", caught = format!("{caught:.0}")),
            save,
        ]
    }
}

impl run_model::Event {
    pub(crate) fn tell(self, rolls: &[Throw], lang: Lang) -> String {
        let some = |count: u8| say!(lang, "nodes", count);
        let key = &key_of("run", &self);
        match self {
            Self::Attempt { number, of } => say!(lang, key, number, of),
            Self::Rolled { nodes: 0, ice } => say!(lang, "run-rolled-ice", ice),
            Self::Rolled { nodes, ice } => say!(lang, key, nodes = some(nodes), ice),
            Self::Caught { ice, nodes_lost } => say!(lang, key, ice, lost = some(nodes_lost)),
            Self::Saved { nodes, total } => say!(lang, key, nodes = some(nodes), total),
            Self::Backlash { row } => say!(lang, key, row),
            Self::Won | Self::Booted => say!(lang, key),
            Self::BootTest {
                test,
                verdict,
                backlashes,
            } => {
                let sum = test.describe(last_total(rolls), lang);
                say!(lang, key, sum, verdict = term(verdict, lang), backlashes)
            }
        }
    }
}

impl run_model::View {
    pub(crate) fn draw(&self, lang: Lang) -> String {
        let bar = |banked: u8, held: u8, of: u8| {
            let cells = "#".repeat(banked.into()) + &"+".repeat(held.into());
            match usize::from(of) {
                31.. => String::new(),
                width => format!("[{cells:.<width$.width$}] "),
            }
        };
        let Self {
            saved,
            nodes,
            nodes_needed: needed,
            ice,
            ice_limit: limit,
            ..
        } = *self;
        let number = self.attempts_spent.saturating_add(1).min(self.attempts);
        let ending = match self.phase {
            Phase::Won => format!(": {}", term("won", lang)),
            Phase::Opening | Phase::Choosing => String::new(),
            _ => format!(": {}", term("booted", lang)),
        };
        [
            say!(lang, "run-heading", number, of = self.attempts) + &ending,
            say!(
                lang,
                "run-nodes",
                bar = bar(saved, nodes, needed),
                saved,
                nodes,
                needed
            ),
            say!(lang, "run-ice", bar = bar(ice, 0, limit), ice, limit),
        ]
        .join("\n")
    }
}

impl fmt::Display for run_model::Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.tell(&[], Lang::En))
    }
}

impl fmt::Display for run_model::View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.draw(Lang::En))
    }
}
