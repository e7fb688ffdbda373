//! Colour, and errors, warnings and advice as a terminal shows them.

use std::{
    io::{self, Write},
    sync::OnceLock,
};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice, stream::RawStream};
use anstyle::{AnsiColor, Style};
use coldroll_game::{Lang, say};
use coldroll_workbench::{Advice, Ink, Place, Problem, clean};

/// The language of a command that speaks more than one.
pub static LANG: OnceLock<Lang> = OnceLock::new();

pub fn lang() -> Lang {
    LANG.get().copied().unwrap_or_default()
}

pub fn has_colour(stream: &impl RawStream) -> bool {
    AutoStream::choice(stream) != ColorChoice::Never
}

/// Text that is already clean, in this ink.
pub fn paint(ink: Ink, text: &str) -> String {
    let style = match ink {
        Ink::Strong => Style::new().bold(),
        Ink::Faint => Style::new().dimmed(),
        _ => AnsiColor::Cyan.on_default(),
    };
    format!("{style}{text}{style:#}")
}

/// Advice as a command or a flag to type.
pub fn spell(advice: &Advice) -> String {
    let flag = advice.option.as_ref().map(|option| {
        let (name, value) = option.split_at(option.find(' ').unwrap_or(option.len()));
        format!("--{}{value}", name.replace('_', "-"))
    });
    let way = match (&advice.request, flag) {
        (Some(command), Some(flag)) => format!("`coldroll {command} {flag}`"),
        (Some(command), None) => format!("`coldroll {command}`"),
        (None, flag) => flag.unwrap_or_default(),
    };
    format!("{way} {}", advice.effect)
}

pub fn error(problem: &Problem) {
    to_stderr(&render(
        problem,
        Level::ERROR.with_name(say!(lang(), "error")),
    ));
}

pub fn warn(problem: &Problem) {
    to_stderr(&render(
        problem,
        Level::WARNING.with_name(say!(lang(), "warning")),
    ));
}

/// Prints a line that is already clean. If standard error is closed there is nobody to tell.
pub fn to_stderr(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

fn render(problem: &Problem, level: Level<'_>) -> String {
    let mut group = Group::with_title(level.secondary_title(clean(&problem.message)));
    if let Some(Place {
        file,
        line,
        before,
        meant,
        after,
        ..
    }) = problem.place.as_deref()
    {
        let meant_bytes = before.len()..before.len() + meant.len();
        let snippet = Snippet::source(format!("{before}{meant}{after}"))
            .line_start(*line)
            .path(file.as_deref())
            .annotation(AnnotationKind::Primary.span(meant_bytes));
        group = group.element(snippet);
    }
    for help in problem
        .help
        .iter()
        .cloned()
        .chain(problem.advice.iter().map(spell))
    {
        let level = Level::HELP.with_name(say!(lang(), "help"));
        group = group.element(level.message(clean(&help)));
    }
    let renderer = if has_colour(&io::stderr()) {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    renderer.render(&[group])
}
