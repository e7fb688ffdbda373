//! What any seat may do that leaves the game as it is: roll, show a card, or make a note.

use std::fmt::Debug;

use dice::{Expr, Label, Roll, Roller, ScriptError};

use super::{Improvisation, Remark};
use crate::{
    Catalogue, Lang, Listing, NotUnderstood, Rule, StepError, authoring::Parsed, find_card,
    not_understood, suggest::fold,
};

/// The most characters in a note.
const LONGEST_NOTE: usize = 2000;

/// The random tables that a host offers to a [session](crate::Session::set_tables).
pub trait Tables: Debug + Send + Sync {
    /// The names that it knows of now, for a prompt to complete.
    fn names(&self) -> Vec<String>;

    /// Rolls on a table, and gives the result as text. With real dice it is called again for each
    /// face.
    ///
    /// # Errors
    ///
    /// [`Illegal`](StepError::Illegal) if there is no such table, and any error of the dice.
    fn roll(
        &self,
        name: &str,
        dice: &mut dyn Roller<Error = ScriptError>,
    ) -> Result<String, StepError<NotUnderstood, ScriptError>>;
}

/// Carries out an improvisation that leaves the game as it is, for the player with this name.
pub(crate) fn make_aside(
    improvisation: &Improvisation,
    by: Option<String>,
    tables: Option<&dyn Tables>,
    roller: &mut dyn Roller<Error = ScriptError>,
) -> Result<Remark, StepError<NotUnderstood, ScriptError>> {
    let refuse = StepError::Illegal;
    match improvisation.clone() {
        Improvisation::Roll { dice, .. } => {
            let roll: Expr = dice.parse().map_err(|it| refuse(NotUnderstood::new(it)))?;
            let total = roll.roll_for(
                Label::default().by(by.as_deref().unwrap_or_default()),
                roller,
            )?;
            Ok(Remark::Rolled { by, dice, total })
        }
        Improvisation::Table { table, .. } => {
            let text = tables
                .ok_or_else(|| refuse(not_understood!("no-tables")))?
                .roll(&table, roller)?;
            Ok(Remark::Drawn { by, table, text })
        }
        Improvisation::Show { name, .. } => Ok(Remark::Shown { name }),
        Improvisation::Note { text, .. } if (1..=LONGEST_NOTE).contains(&text.chars().count()) => {
            Ok(Remark::Noted { by, text })
        }
        _ => Err(refuse(not_understood!("note-length", most = LONGEST_NOTE))),
    }
}

/// The text of the rule or the card with this id or name.
pub(crate) fn look_up(
    name: &str,
    rules: &[Rule],
    cards: &[Listing],
    catalogue: &Catalogue,
    lang: Lang,
) -> Parsed<String> {
    let text = |rule: &Rule, lang, part: &str, english: &str| {
        let translated = catalogue.text(lang, &format!("rule-{}{part}", rule.id));
        translated.unwrap_or(english).trim().to_owned()
    };
    let is_called = |rule: &&Rule| {
        let titles = Lang::all().map(|lang| text(rule, lang, "", &rule.title));
        titles
            .chain([rule.id.clone()])
            .any(|it| fold(&it) == fold(name))
    };
    let mut lines = Vec::new();
    match (
        find_card(cards, "card or rule", name),
        rules.iter().find(is_called),
    ) {
        (Ok(index), _) => {
            let card = &cards[index];
            lines.push(format!(
                "{} ({} {})",
                card.name.get(lang),
                card.kind,
                card.id
            ));
            lines.push(card.description.clone());
            lines.extend(
                card.details
                    .iter()
                    .map(|(heading, value)| format!("{heading}: {value}")),
            );
        }
        (_, Some(rule)) => {
            lines.push(format!("{} {}", rule.id, text(rule, lang, "", &rule.title)));
            for (part, english) in [
                (".source", &rule.source),
                (".host", &rule.host),
                (".ours", &rule.ours),
            ] {
                lines.extend(
                    english
                        .iter()
                        .map(|english| text(rule, lang, part, english)),
                );
            }
        }
        (Err(unknown), None) => return Err(unknown.into()),
    }
    lines.retain(|line| !line.is_empty());
    Ok(lines.join("\n"))
}
