//! Numbered rules: what each says, where it is carried out, and how it plays.

mod example;
mod worked;

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

pub use self::{
    example::{Example, ExampleError},
    worked::{Worked, WorkedStep},
};
use crate::{Catalogue, Lang, ReadError, files::Document, suggest::fold};

/// One numbered rule of a system, in parts by where each comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rule {
    /// Its permanent id, such as `CH-07`.
    pub id: String,
    /// What it is about, in a few words.
    pub title: String,
    /// What the system's source says.
    pub source: Option<String>,
    /// What comes from the game that the source belongs to.
    pub host: Option<String>,
    /// Our ruling, where the source is silent or ambiguous.
    pub ours: Option<String>,
    /// Where it is carried out.
    #[serde(default)]
    pub code: Vec<Code>,
    /// Short games that show it. They are written out as [`Worked`] once they are played.
    #[serde(default, rename = "example", skip_serializing)]
    #[cfg_attr(feature = "schema", schemars(skip))]
    pub examples: Vec<Example>,
}

impl Rule {
    /// Reads a list of rules, each a `[[rule]]` table of TOML.
    pub fn read_all(text: &str) -> Result<Vec<Self>, ReadError> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Rulebook {
            rule: Vec<Rule>,
        }

        Ok(Document::parse(text)?.read::<Rulebook>()?.rule)
    }

    /// The same, with an index in TOML that lists the [`Code`] of each rule under its id.
    pub fn read_with_code(text: &str, index: &str) -> Result<Vec<Self>, ReadError> {
        let mut index: BTreeMap<String, Vec<Code>> = Document::parse(index)?.read()?;
        let mut rules = Self::read_all(text)?;
        for rule in &mut rules {
            rule.code.extend(index.remove(&rule.id).unwrap_or_default());
        }
        Ok(rules)
    }

    /// The rule in this language, by the `rule-ID` message of its system's catalogue.
    pub fn translated(&self, catalogue: &Catalogue, lang: Lang) -> Self {
        let mut rule = self.clone();
        let translate = |attribute: &str, text: Option<&mut String>| {
            let key = format!("rule-{}{attribute}", self.id);
            if let (Some(text), Some(translated)) = (text, catalogue.text(lang, &key)) {
                *text = translated.into();
            }
        };
        translate("", Some(&mut rule.title));
        translate(".source", rule.source.as_mut());
        translate(".host", rule.host.as_mut());
        translate(".ours", rule.ours.as_mut());
        for (number, example) in (1..).zip(&mut rule.examples) {
            translate(&format!(".example-{number}"), Some(&mut example.about));
        }
        rule
    }

    /// Whether this is its id, whatever the case, spaces and hyphens.
    pub fn has_id(&self, name: &str) -> bool {
        fold(&self.id) == fold(name)
    }

    /// Whether this is its id, its title in any language, or one of its [topics](Catalogue::topics).
    pub fn is_about(&self, name: &str, catalogue: &Catalogue) -> bool {
        let (key, wanted) = (format!("rule-{}", self.id), fold(name));
        let titles = Lang::all().filter_map(|lang| catalogue.text(lang, &key));
        let mut names = titles.chain([self.id.as_str(), &self.title]);
        names.any(|it| fold(it) == wanted) || catalogue.topics(name).contains(&self.id.as_str())
    }
}

/// A place in the source where a rule is carried out. It prints as `FILE: FUNCTION`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Code {
    /// The file, from the root of the repository.
    pub file: String,
    /// The function, whose doc comment begins with the rule's id. It is null for a data file, where
    /// the card with that id gives the numbers.
    pub function: Option<String>,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = self.function.as_deref().unwrap_or("the card with this id");
        write!(f, "{}: {what}", self.file)
    }
}
