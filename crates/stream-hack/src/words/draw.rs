//! The terminal's screen and prompt.

use coldroll_game::{Cards, Lang, Text, authoring::joined, say};

use super::sample;
use crate::{Action, Cycles, Entry, Installed, StreamView, TargetView, View, roster::Roster};

/// The width of the clock's gauge, in characters.
const GAUGE: u64 = 24;

impl Roster {
    pub fn draw(&self, view: &View, lang: Lang) -> String {
        let width = view
            .targets
            .iter()
            .map(|t| sample(&t.id, lang).chars().count())
            .max();
        let width = width.unwrap_or(0).min(20);
        let mut lines = vec![format!(
            "{:=<60}",
            format!("== {} ", say!(lang, "receiver"))
        )];
        // The screen is redrawn after every command, so within a stream it keeps to the streams.
        let streaming = view.targets.iter().any(|target| target.stream.is_some());
        for (index, target) in view.targets.iter().enumerate() {
            let current = index == view.current;
            if streaming && !current && target.stream.is_none() {
                continue;
            }
            let cursor = if current { '>' } else { ' ' };
            let (id, name) = (sample(&target.id, lang), target.name.get(lang));
            lines.push(format!(
                "{cursor} {id:width$}  {name} [{}]",
                tags(target, lang)
            ));
            let details = self.details(target, current, lang).into_iter();
            lines.extend(details.map(|line| format!("  {:width$}  {line}", "")));
        }
        if !streaming && !view.prepared.is_empty() {
            let prepared = view
                .prepared
                .iter()
                .map(|it| format!("({})", sample(it, lang)));
            lines.push(say!(
                lang,
                "prepared-list",
                software = joined(prepared, " ")
            ));
        }
        if view.hacker_infected == Some(true) {
            lines.push(say!(lang, "hacker-infected"));
        }
        lines.join("\n")
    }

    fn details(&self, target: &TargetView, current: bool, lang: Lang) -> Vec<String> {
        let mut lines = Vec::new();
        let description = target.description.get(lang);
        if !description.is_empty() && target.stream.is_none() {
            lines.push(description.into());
        }
        if let Some(stream) = &target.stream {
            lines.push(gauge(stream, lang));
            if let Some(ice) = &stream.ice {
                lines.push(self.progress(ice.trace_in, &ice.operations, lang));
            }
        }
        if let Some(secrets) = &target.secrets {
            let grade = self.pack.grades.name_of(&secrets.grade, lang);
            lines.push(match (target.vital, secrets.backup) {
                (true, true) => say!(lang, "ice-backup", grade),
                (true, false) => say!(lang, "ice-no-backup", grade),
                (false, _) => say!(lang, "ice", grade),
            });
            if current {
                let (log, feeds) = (&secrets.log, &secrets.feeds);
                lines.extend(contents(log, feeds, &secrets.software, lang));
            }
        }
        lines
    }

    pub(super) fn progress(
        &self,
        trace_in: Option<Cycles>,
        operations: &[String],
        lang: Lang,
    ) -> String {
        let name = |id| self.pack.operations.name_of(id, lang);
        match (trace_in, joined(operations.iter().map(|id| name(id)), ", ")) {
            (Some(cycles), _) => say!(lang, "ice-searching", cycles = cycles.in_words(lang)),
            (None, done) if done.is_empty() => say!(lang, "ice-traced"),
            (None, done) => say!(lang, "ice-traced-and", done),
        }
    }

    pub fn prompt(&self, view: &View, lang: Lang) -> String {
        let (who, sign) = match view.hacker_infected {
            Some(_) => (say!(lang, "prompt-gm"), '#'),
            None => (sample(&"hacker", lang), '$'),
        };
        let current = view.targets.get(view.current);
        match current.and_then(|target| Some((sample(&target.id, lang), target.stream.as_ref()?))) {
            Some((id, stream)) => format!("{who}@{id} [{:03}]{sign} ", stream.clock.0),
            None => format!("{who}@{}{sign} ", say!(lang, "prompt-deck")),
        }
    }
}

fn tags(target: &TargetView, lang: Lang) -> String {
    let mut tags = vec![match (&target.stream, target.infected) {
        (Some(_), _) => "tag-streaming",
        (None, true) => "tag-infected",
        (None, false) => "tag-clean",
    }];
    tags.extend(target.hardline.then_some("tag-hardline"));
    tags.extend(target.vital.then_some("tag-vital"));
    tags.extend(
        target
            .secrets
            .iter()
            .filter(|it| it.hidden)
            .map(|_| "tag-hidden"),
    );
    joined(tags.iter().map(|tag| say!(lang, tag)), ", ")
}

/// The clock against the hacker's own rolls. It shows nothing that the ICE has done.
fn gauge(stream: &StreamView, lang: Lang) -> String {
    let (number, clock) = (stream.number, stream.clock.0);
    let trap = stream
        .trap
        .map(|delay| say!(lang, "plus-trap", delay = delay.0));
    let trap = trap.unwrap_or_default();
    let Some(roll) = stream.roll else {
        return say!(lang, "gauge-unknown", number, clock) + &trap;
    };
    let end = (roll + stream.trap.unwrap_or_default()).0.max(1);
    let used = (u64::from(clock) * GAUGE / u64::from(end)).min(GAUGE);
    let (bar, roll) = ("#".repeat(used as usize), roll.0);
    let bar = format!("[{bar:.<0$}]", GAUGE as usize);
    say!(lang, "gauge", number, bar, clock, roll) + &trap
}

/// A target's log, feeds and software, a line each.
pub(super) fn contents(
    log: &[Entry],
    feeds: &[Text],
    software: &[Installed],
    lang: Lang,
) -> Vec<String> {
    let line = |kind: &str, text: &str, stream: Option<u32>| match stream {
        Some(number) => format!(
            "{:5} {text} <{}>",
            say!(lang, kind),
            say!(lang, "stream", number)
        ),
        None => format!("{:5} {text}", say!(lang, kind)),
    };
    let entry = |Entry { text, stream }: &Entry| {
        // A stream's entry is its command.
        let is_command = stream.is_some() && lang != Lang::En;
        match is_command.then(|| text.get(lang).parse::<Action>()) {
            Some(Ok(action)) => line("kind-log", &action.spell(lang), *stream),
            _ => line("kind-log", text.get(lang), *stream),
        }
    };
    let mut lines: Vec<String> = log.iter().map(entry).collect();
    if lines.is_empty() {
        lines.push(line("kind-log", &say!(lang, "empty"), None));
    }
    lines.extend(
        feeds
            .iter()
            .map(|feed| line("kind-feed", feed.get(lang), None)),
    );
    let installed = |one: &Installed| {
        line(
            "kind-soft",
            &format!("({})", sample(&one.software, lang)),
            one.stream,
        )
    };
    lines.extend(software.iter().map(installed));
    lines
}
