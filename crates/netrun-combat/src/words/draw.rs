//! The table, drawn from a view alone.

use coldroll_game::{
    Lang, Seat, Text,
    authoring::{counted, joined, wrapped},
};

use super::either;
use crate::{
    Class, FloorId, FloorView, Holds, Mode, Presence, ProgramView, RunnerView, Who, roster::Roster,
    view::Picture,
};

impl Roster {
    pub fn draw(&self, picture: &Picture<'_>, lang: Lang) -> String {
        let canvas = Canvas {
            roster: self,
            picture,
            lang,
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
        let left = counted(picture.actions_left, "actions");
        let order = picture
            .initiative
            .iter()
            .map(|&who| match self.name(who, lang) {
                name if picture.acting == Some(who) => format!("[{name}: {left} left]"),
                name => name,
            });
        lines.extend(wrapped("Initiative: ", order, " > "));
        lines.join("\n")
    }

    pub(crate) fn prompt(&self, picture: &Picture<'_>) -> String {
        let name = match picture.seat {
            Seat::Player(runner) => self.runner_name(runner),
            Seat::GameMaster => "game master",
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
        let names = joined(here.map(|runner| runner.name), ", ");
        let arrow = either(names.is_empty(), "", "  <- ");
        lines.push(format!("{label}{}{arrow}{names}", self.contents(floor)));

        let ways = picture.ways().filter(|way| way.0 == id);
        let mut below: Vec<FloorId> = ways.map(|way| way.1).collect();
        below.sort_by_key(|next| (next.line == id.line, next.line));
        let stem = either(below.is_empty(), " ", "│");
        for ice in picture.programs.iter().filter(|it| it.floor == Some(id)) {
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
        let kind = match floor.holds {
            Holds::Password => "Password",
            Holds::File if floor.prize => "THE FILE",
            Holds::File => "File",
            Holds::Node => "Control Node",
            Holds::Ice => "ICE",
            Holds::Nothing => "empty",
        };
        let named = |name: &Text| format!("{kind}: {}", name.get(self.lang));
        let parts = [
            Some(floor.name.map_or(kind.into(), named)),
            floor.dv.map(|dv| format!("DV {dv}")),
            (floor.holds == Holds::Password).then(|| either(floor.closed, "closed", "open").into()),
            floor.copied.then(|| "copied".into()),
            floor.holder.map(|it| format!("held by {}", self.name(it))),
            floor.virus.map(|dv| format!("Virus DV {dv}")),
            floor.bottom.then(|| "the bottom".into()),
        ];
        joined(parts.into_iter().flatten(), ", ")
    }

    fn ice(&self, ice: &ProgramView<'_>) -> String {
        let (name, class) = (
            self.name(ice.who),
            ice.class.name().trim_end_matches(" ICE"),
        );
        let state = match (ice.mode, ice.target) {
            (Mode::Derezzed | Mode::Destroyed, _) => return format!("{name}: derezzed"),
            (_, Some(target)) => format!("after {}", self.name(target)),
            (Mode::Waiting, _) => either(ice.class == Class::Demon, "alert", "waiting").into(),
            _ => "idle".into(),
        };
        format!("{name}: {class}, REZ {}/{}, {state}", ice.rez, ice.max_rez)
    }

    fn runner(&self, runner: &RunnerView<'_>) -> Option<String> {
        let (picture, burning) = (self.picture, runner.burning);
        let (held, slowed) = (
            counted(runner.held, "turns"),
            counted(runner.slowed, "actions"),
        );
        let parts = [
            (runner.hostile, "hostile"),
            (true, &format!("HP {}/{}", runner.hp, runner.max_hp)),
            (true, &format!("Interface {}", runner.interface)),
            (runner.presence == Presence::Outside, "not jacked in"),
            (runner.presence == Presence::Gone, "gone"),
            (runner.presence == Presence::Flatlined, "flatlined"),
            (runner.has_file, "has the File"),
            (runner.wounded, "wounded (-2)"),
            (burning > 0, &format!("burning for {burning}")),
            (runner.held > 0, &format!("held for {held}")),
            (runner.slowed > 0, &format!("{slowed} fewer next turn")),
        ];
        let parts = parts.iter().filter(|part| part.0);
        let mut parts: Vec<String> = parts.map(|part| part.1.into()).collect();
        if picture.seat == Seat::Player(runner.runner) {
            parts.extend(picture.marks.iter().map(|(it, by)| format!("{by:+} {it}")));
            parts.extend(picture.drained.iter().map(|(it, by)| format!("-{by} {it}")));
        }
        wrapped(&format!("{}: ", runner.name), parts, ", ")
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
                deck.push(format!("{} (hardware)", card.name.get(self.lang)));
            }
        }
        wrapped("  Deck: ", deck, ", ")
    }

    fn copy(&self, copy: &ProgramView<'_>) -> String {
        let (stats, rez) = (self.roster.stats(copy.who), copy.rez);
        let name = stats.map_or("", |stats| stats.name.get(self.lang));
        match copy.mode {
            Mode::Running | Mode::Waiting => {
                format!("{name} (running, REZ {rez}/{})", copy.max_rez)
            }
            Mode::Derezzed => format!("{name} (derezzed)"),
            Mode::Destroyed => format!("{name} (destroyed)"),
            Mode::Idle if copy.spent => format!("{name} (spent)"),
            Mode::Idle if copy.used => format!("{name} (used)"),
            Mode::Idle => name.into(),
        }
    }
}
