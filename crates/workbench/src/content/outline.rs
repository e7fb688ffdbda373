//! What an editor needs to know of a text: what it holds, and what can be set and asked of it.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    bench::{Workbench, needs_scenarios},
    notation::Notation,
    problem::Outcome,
    response::Response,
    results::{Adjustable, Outlined, Output, TextKind},
    subject::Subject,
};

/// A text as it was typed into an editor, with no file name to say what it is.
///
/// No text makes its outline fail. What cannot be read is left out, and a question then gives the error.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Draft {
    /// Dice or built-in scenarios, a line each; or a rules file; or a scenario file.
    pub text: String,
    /// What to call it if it is a file, without the extension.
    pub name: Option<String>,
    /// How dice are read.
    pub notation: Notation,
}

impl Draft {
    fn lines(&self) -> impl Iterator<Item = &str> {
        let lines = self.text.lines().map(str::trim);
        lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
    }

    /// Goes by the start of each line, so that a file with a slip in it is still known for a file.
    fn kind(&self) -> TextKind {
        let assigns = |line, key| assigned_name(line) == Some(key);
        let is_scenario = self.lines().any(|line| assigns(line, "scenario"))
            || self.text.trim_start().starts_with('{') && self.text.contains("\"scenario\"");
        if is_scenario {
            return TextKind::Scenario;
        }
        let is_code = |line| is_statement(line) && !self.notation.reads(self.unnamed(line));
        if self.lines().any(is_code) {
            TextKind::Rules
        } else {
            TextKind::Dice
        }
    }

    fn unnamed<'a>(&self, line: &'a str) -> &'a str {
        match Subject::split_name(line) {
            Some((_, rest)) if !self.notation.reads(line) => rest,
            _ => line,
        }
    }

    fn subjects(&self, kind: TextKind) -> Vec<Subject> {
        let file = |usual, extension| Subject {
            file: Some(format!(
                "{}.{extension}",
                self.name.as_deref().unwrap_or(usual)
            )),
            ..self.text.as_str().into()
        };
        let line = |line| {
            let text = self.unnamed(line);
            let name = Subject::split_name(line).filter(|(_, rest)| *rest == text);
            Subject {
                name: name.map(|(name, _)| name.into()),
                ..text.into()
            }
        };
        match kind {
            TextKind::Dice => self.lines().map(line).collect(),
            TextKind::Rules => vec![file("rules", "roll")],
            TextKind::Scenario => vec![file("scenario", "toml")],
        }
    }
}

/// The `name` of `name = …`.
fn assigned_name(line: &str) -> Option<&str> {
    let (name, value) = line.split_once('=')?;
    let name = name.trim();
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    (is_name && !value.starts_with('=')).then_some(name)
}

/// Whether a line starts as only one of a rules file can.
fn is_statement(line: &str) -> bool {
    const STARTS: [&str; 7] = ["return ", "def ", "if ", "for ", "while ", "say(", "end("];
    assigned_name(line).is_some() || STARTS.iter().any(|start| line.starts_with(start))
}

pub(crate) fn outline(bench: &Workbench, draft: &Draft) -> Outcome<Response> {
    let notation = bench.ceiling.notation(&draft.notation)?;
    let kind = draft.kind();
    let mut outlined = Outlined {
        kind,
        ..Outlined::default()
    };
    for subject in draft.subjects(kind) {
        match notation.parse(&subject.text, &[]) {
            Ok(dice) if subject.file.is_none() => {
                for name in dice.expr.variables() {
                    outlined.add_setting(name, Value::Null, "");
                }
            }
            _ => drop(add_game(bench, &subject, &mut outlined)),
        }
        outlined.subjects.push(subject);
    }
    Ok(Response {
        results: vec![Output::Outline(Box::new(outlined))],
        ..Response::default()
    })
}

fn add_game(bench: &Workbench, subject: &Subject, outlined: &mut Outlined) -> Outcome {
    needs_scenarios()?;
    let game = (bench.builder(subject)?.build)(&[])?;
    let outline = game.outline();
    let measures = outline.measures.iter();
    outlined.measures = measures.map(|measure| measure.name().into()).collect();
    outlined.goals = outline.goals.into_iter().map(|(name, ..)| name).collect();
    outlined.policies = outline.tactics;

    #[cfg(feature = "script")]
    if outlined.kind == TextKind::Rules {
        let file = crate::rules::compile(&bench.load(subject)?.1, &[])?;
        outlined.has_choices = file.has_choices();
        for setting in file.settings() {
            let value = match &setting.value {
                coldroll_script::Value::Number(number) => (*number).into(),
                coldroll_script::Value::Truth(truth) => (*truth).into(),
                spelled => spelled.to_string().into(),
            };
            outlined.add_setting(&setting.name, value, &setting.about);
        }
        return Ok(());
    }
    outlined.has_choices = true;
    outlined.add_keys("", &game.identity()["setup"]);
    Ok(())
}

impl Outlined {
    fn add_setting(&mut self, name: &str, value: Value, about: &str) {
        if self.settings.iter().all(|known| known.name != name) {
            let (name, about) = (name.into(), about.into());
            self.settings.push(Adjustable { name, value, about });
        }
    }

    /// Adds each key of a setup that can be written on one line, under its dotted name.
    fn add_keys(&mut self, name: &str, value: &Value) {
        match value {
            Value::Object(keys) => {
                for (key, value) in keys {
                    self.add_keys(format!("{name}.{key}").trim_start_matches('.'), value);
                }
            }
            Value::Array(items) if items.iter().any(Value::is_object) => {}
            Value::Array(_) => self.add_setting(name, value.to_string().into(), ""),
            Value::Null => self.add_setting(name, "".into(), ""),
            _ => self.add_setting(name, value.clone(), ""),
        }
    }
}
