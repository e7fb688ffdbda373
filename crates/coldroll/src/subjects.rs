//! From the arguments that name dice, a scenario or a file to the text that a request carries.

use std::path::{Path, PathBuf};

use coldroll_workbench::{File, Notation, Problem, Subject, Workbench, game::Lang};

use crate::{
    failure::Outcome,
    files::{self, EncodingArg},
    output::Format,
    terminal,
};

/// What may be changed about a subject from the command line.
#[derive(Debug, clap::Args)]
pub struct Changes {
    /// Set an @name of dice, a setting of a rules file or a key of a scenario; repeat it for more
    #[arg(long, visible_alias = "var", value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    #[command(flatten)]
    pub content: Content,
}

#[derive(Debug, clap::Args)]
pub struct Content {
    /// Add the cards of a pack file
    #[arg(long = "pack", value_name = "FILE")]
    pub packs: Vec<PathBuf>,
    #[command(flatten)]
    pub language: Language,
    #[command(flatten)]
    pub encoding: EncodingArg,
}

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Language {
    /// The language of play and of cards: en or ru [default: your locale's, but en in JSON and CSV]
    #[arg(long)]
    pub lang: Option<Lang>,
}

impl Language {
    /// Settles the language of this run. What a program will read does not follow the locale.
    pub fn settle(self, format: Format) -> Lang {
        let of_locale = || sys_locale::get_locale()?.split('-').next()?.parse().ok();
        let lang = match format {
            Format::Json | Format::Csv => self.lang,
            _ => self.lang.or_else(of_locale),
        };
        *terminal::LANG.get_or_init(|| lang.unwrap_or_default())
    }
}

pub fn read(path: &Path, encoding: EncodingArg) -> Outcome<File> {
    let text = files::read_text(path, encoding)?;
    Ok(File::new(path.display().to_string(), text))
}

impl Content {
    pub fn packs(&self) -> Outcome<Vec<File>> {
        self.packs
            .iter()
            .map(|path| read(path, self.encoding))
            .collect()
    }

    /// A file, with the packs that it asks for and then those of the command line.
    pub fn file(&self, path: &Path) -> Outcome<Subject> {
        let file = read(path, self.encoding)?;
        let own = file
            .packs_wanted()
            .into_iter()
            .map(|pack| read(pack.as_ref(), self.encoding));
        let packs = [own.collect::<Outcome<_>>()?, self.packs()?].concat();
        let mut subject = Subject::from(file);
        subject.packs = packs;
        Ok(subject)
    }

    /// An argument is a built-in scenario or dice if it can be, and otherwise perhaps a file.
    pub fn subject(&self, argument: &str, notation: &Notation) -> Outcome<Subject> {
        let is_typed = |text: &str| Workbench::new().knows(text) || notation.reads(text);
        let named = Subject::split_name(argument);
        if !is_typed(argument) {
            if argument.chars().all(|c| "+-*/<>=".contains(c)) && !["", "-"].contains(&argument) {
                let problem = Problem::new(format!("`{argument}` stands by itself"));
                return Err(problem
                    .help("put quotes round dice that have spaces: '2d6 + 3'")
                    .into());
            }
            if let Some((name, path)) = named
                && !Path::new(argument).exists()
            {
                if !is_typed(path) && looks_like_file(path) {
                    let mut subject = self.file(path.as_ref())?;
                    subject.name = Some(name.into());
                    return Ok(subject);
                }
            } else if looks_like_file(argument) {
                return self.file(argument.as_ref());
            } else if Path::new(&format!("{argument}.roll")).is_file() {
                return self.file(format!("{argument}.roll").as_ref());
            }
        }
        let mut subject = Subject::from(argument);
        subject.packs = self.packs()?;
        Ok(subject)
    }
}

fn looks_like_file(name: &str) -> bool {
    // Dice such as `d20+@abilities.str` end in a dot and a word too.
    let has_ending = name.rsplit_once('.').is_some_and(|(stem, ending)| {
        let is_word = !ending.is_empty() && ending.chars().all(char::is_alphabetic);
        ["roll", "toml", "json"].contains(&&*ending.to_lowercase())
            || is_word && !stem.contains(['@', '+', '*', '<', '>', '='])
    });
    name == "-" || has_ending || Path::new(name).exists()
}
