//! The table, drawn from a view alone.

use coldroll_game::{
    Lang, Seat, Text,
    authoring::{joined, key_of, wrapped},
    say,
};

use super::{either, term};
use crate::{
    Class, FloorId, FloorView, Holds, Mode, Presence, ProgramView, RunnerView, Who, roster::Roster,
    view::Picture,
};

/// The most lines of floors and ICE that leave room for the rest on a screen of 24.
const TALLEST_TREE: usize = 12;

impl Roster {
    pub fn draw(&self, picture: &Picture<'_>, lang: Lang) -> String {
        let on_floors = picture.programs.iter().filter(|it| it.floor.is_some());
        let canvas = Canvas {
            roster: self,
            picture,
            lang,
            is_tall: picture.floors.len() + on_floors.count() > TALLEST_TREE,
        };
        let mut lines = Vec::new();
        if !picture.floors.is_empty() {
            canvas.floor(FloorId::TOP, "", "", &mut lines);
        }
        let on_no_floor = |ice: &&ProgramView| {
            ice.who.owner().is_none() && (ice.class == Class::Demon || picture.floors.is_empty())
        };
        let guards = picture.programs.iter().filter(on_no_floor);
        lines.extend(guards.map(|ice| canvas.ice(ice)));
        lines.extend((!lines.is_empty()).then(String::new));
        for runner in &picture.runners {
            lines.extend(canvas.runner(runner));
            lines.extend(canvas.deck(runner));
        }
        let left = picture.actions_left;
        let order = picture
            .initiative
            .iter()
            .map(|&who| match self.name(who, lang) {
                name if picture.acting == Some(who) => {
                    format!("[{}]", say!(lang, "acting", name, left))
                }
                name => name,
            });
        lines.extend(wrapped(&(say!(lang, "initiative") + " "), order, " > "));
        lines.join("\n")
    }

    pub(crate) fn prompt(&self, picture: &Picture<'_>, lang: Lang) -> String {
        let name = match picture.seat {
            Seat::Player(runner) => self.runner_name(runner, lang).into(),
            Seat::GameMaster => say!(lang, "prompt-gm"),
        };
        match (picture.seat, picture.acting) {
            (Seat::Player(me), Some(Who::Runner(runner))) if me == runner => {
                format!("{name} [{}]> ", picture.actions_left)
            }
            _ => format!("{name}> "),
        }
    }
}

struct Canvas<'a> {
    roster: &'a Roster,
    picture: &'a Picture<'a>,
    lang: Lang,
    /// Whether untouched ICE is only named, on the line of its floor.
    is_tall: bool,
}

impl Canvas<'_> {
    /// Draws a floor and all below it. A line goes straight down, and its branches fork to the right.
    /// `first` goes before the floor's own line, and `rest` before the others.
    fn floor(&self, id: FloorId, first: &str, rest: &str, lines: &mut Vec<String>) {
        let (picture, label) = (self.picture, format!("{first}{:<4}", id.to_string()));
        let Some(floor) = picture.floors.iter().find(|floor| floor.id == id) else {
            return lines.push(label + "?");
        };
        let here = picture.runners.iter().filter(|it| it.floor == Some(id));
        let names = joined(here.map(|runner| term(runner.name, self.lang)), ", ");
        let arrow = either(names.is_empty(), "", "  <- ");
        let guards = picture.programs.iter().filter(|it| it.floor == Some(id));
        let (named, drawn): (Vec<&ProgramView>, Vec<_>) = guards.partition(|ice| {
            self.is_tall
                && ice.mode == Mode::Waiting
                && ice.target.is_none()
                && ice.rez == ice.max_rez
        });
        let named = joined(named.iter().map(|ice| self.name(ice.who)), ", ");
        let colon = either(
            named.is_empty(),
            "",
            either(floor.holds == Holds::Ice, ": ", "; "),
        );
        lines.push(format!(
            "{label}{}{colon}{named}{arrow}{names}",
            self.contents(floor)
        ));

        let ways = picture.ways().filter(|way| way.0 == id);
        let mut below: Vec<FloorId> = ways.map(|way| way.1).collect();
        below.sort_by_key(|next| (next.line == id.line, next.line));
        let stem = either(below.is_empty(), " ", "│");
        for ice in drawn {
            lines.push(format!("{rest}{stem}     {}", self.ice(ice)));
        }
        for (index, &next) in below.iter().enumerate() {
            let [fork, stem] = match (next.line == id.line, index + 1 == below.len()) {
                (true, _) => ["", ""],
                (false, true) => ["└─ ", "   "],
                (false, false) => ["├─ ", "│  "],
            };
            let (first, rest) = (format!("{rest}{fork}"), format!("{rest}{stem}"));
            self.floor(next, &first, &rest, lines);
        }
    }

    fn name(&self, who: Who) -> String {
        self.roster.name(who, self.lang)
    }

    fn contents(&self, floor: &FloorView<'_>) -> String {
        let lang = self.lang;
        let kind = match floor.holds {
            Holds::File if floor.prize => say!(lang, "floor-prize"),
            holds => say!(lang, &key_of("floor", &holds)),
        };
        let named = |name: &Text| format!("{kind}: {}", name.get(lang));
        let parts = [
            Some(floor.name.map_or(kind.clone(), named)),
            floor.dv.map(|dv| say!(lang, "floor-dv", dv)),
            (floor.holds == Holds::Password)
                .then(|| say!(lang, "floor-closed", closed = floor.closed)),
            floor.copied.then(|| say!(lang, "floor-copied")),
            floor
                .holder
                .map(|it| say!(lang, "floor-held", who = self.name(it))),
            floor.virus.map(|dv| say!(lang, "floor-virus", dv)),
            floor.bottom.then(|| say!(lang, "floor-bottom")),
        ];
        joined(parts.into_iter().flatten(), ", ")
    }

    fn ice(&self, ice: &ProgramView<'_>) -> String {
        let (name, lang) = (self.name(ice.who), self.lang);
        let state = match (ice.mode, ice.target) {
            (Mode::Derezzed | Mode::Destroyed, _) => return say!(lang, "ice-derezzed", name),
            (_, Some(target)) => say!(lang, "ice-after", who = self.name(target)),
            (Mode::Waiting, _) => say!(
                lang,
                either(ice.class == Class::Demon, "ice-alert", "ice-waiting")
            ),
            _ => say!(lang, "ice-idle"),
        };
        let class = format!("{:?}", ice.class);
        say!(
            lang,
            "ice",
            name,
            class,
            rez = ice.rez,
            full = ice.max_rez,
            state
        )
    }

    fn runner(&self, runner: &RunnerView<'_>) -> Option<String> {
        let (picture, lang) = (self.picture, self.lang);
        let RunnerView {
            hp,
            max_hp,
            interface,
            burning,
            held,
            slowed,
            presence,
            ..
        } = *runner;
        let is_away = matches!(
            presence,
            Presence::Outside | Presence::Gone | Presence::Flatlined
        );
        let parts = [
            runner.hostile.then(|| say!(lang, "runner-hostile")),
            Some(say!(lang, "runner-hp", hp, max_hp)),
            Some(say!(lang, "runner-interface", interface)),
            is_away.then(|| say!(lang, &key_of("runner", &presence))),
            runner.has_file.then(|| say!(lang, "runner-has-file")),
            runner.wounded.then(|| say!(lang, "runner-wounded")),
            (burning > 0).then(|| say!(lang, "runner-burning", burning)),
            (held > 0).then(|| say!(lang, "runner-held", held)),
            (slowed > 0).then(|| say!(lang, "runner-slowed", slowed)),
        ];
        let mut parts: Vec<String> = parts.into_iter().flatten().collect();
        if picture.seat == Seat::Player(runner.runner) {
            parts.extend(
                picture
                    .marks
                    .iter()
                    .map(|(it, by)| format!("{by:+} {}", term(it, lang))),
            );
            parts.extend(
                picture
                    .drained
                    .iter()
                    .map(|(it, by)| format!("-{by} {}", term(it, lang))),
            );
        }
        wrapped(&format!("{}: ", term(runner.name, lang)), parts, ", ")
    }

    fn deck(&self, runner: &RunnerView<'_>) -> Option<String> {
        let theirs = |copy: &&ProgramView| copy.who.owner() == Some(runner.runner);
        let copies = self.picture.programs.iter().filter(theirs);
        let mut deck: Vec<String> = copies.map(|copy| self.copy(copy)).collect();
        if !runner.hostile {
            for card in &self
                .roster
                .members
                .get(usize::from(runner.runner))?
                .hardware
            {
                deck.push(say!(
                    self.lang,
                    "copy-hardware",
                    name = card.name.get(self.lang)
                ));
            }
        }
        wrapped(&format!("  {} ", say!(self.lang, "deck")), deck, ", ")
    }

    fn copy(&self, copy: &ProgramView<'_>) -> String {
        let (stats, rez) = (self.roster.stats(copy.who), copy.rez);
        let name = stats.map_or("", |stats| stats.name.get(self.lang));
        match copy.mode {
            Mode::Running | Mode::Waiting => {
                say!(self.lang, "copy-running", name, rez, full = copy.max_rez)
            }
            Mode::Derezzed => say!(self.lang, "copy-derezzed", name),
            Mode::Destroyed => say!(self.lang, "copy-destroyed", name),
            Mode::Idle if copy.spent => say!(self.lang, "copy-spent", name),
            Mode::Idle if copy.used => say!(self.lang, "copy-used", name),
            Mode::Idle => name.into(),
        }
    }
}
