//! Typed commands: one way to find the verb, read the words after it, and say what is wrong.

use std::{fmt::Display, str::FromStr};

use indexmap::IndexSet;

use super::joined;
use crate::{
    Catalogue, Lang, NotUnderstood, UnknownName, Usage, Values, closest, not_understood, say,
    suggest::fold,
};

/// What typed text was read as.
pub type Parsed<T> = Result<T, NotUnderstood>;

/// One form of command, in one language.
#[derive(Clone, Copy, Debug)]
struct Form {
    key: &'static str,
    /// The verb in lower case, and then what follows it: `use APP [on TARGET]`.
    form: &'static str,
    /// The verb in this language.
    verb: &'static str,
    /// The verb in English.
    meaning: &'static str,
    /// Other words for the verb, apart by commas.
    synonyms: &'static str,
}

fn verb_of(form: &str) -> &str {
    let end = form.find(|c: char| c.is_uppercase() || c == '[');
    form[..end.unwrap_or(form.len())].trim_end()
}

fn list(words: &str) -> impl Iterator<Item = &str> {
    words.split(',').map(str::trim).filter(|it| !it.is_empty())
}

/// A game's commands: the messages of its [`Catalogue`] whose keys have one prefix.
///
/// ```ftl
/// command-dive = dive METRES [with BUDDY]
///     .about = go down
///     .also = descend, sink
/// command-gm-storm = storm
///     .about = a command of the game master's, as the `gm-` in its key says
/// word-with = with
/// ```
///
/// A verb may be typed in any language and letter case, with or without its spaces, hyphens and
/// underscores, and cut short wherever that leaves no doubt. The game's code sees only the English
/// verbs and keywords. A `word-…` message lists what may be typed for a keyword, with the usual
/// word first.
#[derive(Clone, Copy, Debug)]
pub struct Commands {
    catalogue: &'static Catalogue,
    prefix: &'static str,
}

impl Commands {
    /// The commands whose keys begin with `prefix`, such as `command-`.
    pub const fn new(catalogue: &'static Catalogue, prefix: &'static str) -> Self {
        Self { catalogue, prefix }
    }

    /// The table, for help. The game master's commands come last.
    pub fn usage(&self, lang: Lang) -> Vec<Usage> {
        let usage = |row: Form| {
            let about = format!("{}.about", row.key);
            let about = [lang, Lang::En].map(|lang| self.catalogue.text(lang, &about));
            let mut usage = Usage::new(row.form, about[0].or(about[1]).unwrap_or_default());
            usage.game_master = row.key[self.prefix.len()..].starts_with("gm-");
            usage
        };
        let mut rows: Vec<Usage> = self.forms(lang).into_iter().map(usage).collect();
        rows.sort_by_key(|row| row.game_master);
        rows
    }

    /// Finds the verb of a command, and has `read` take the words after it.
    ///
    /// # Errors
    ///
    /// If the verb is unknown or could be several, if `read` fails, or if it leaves a word unread.
    pub fn read<'a, T>(
        &self,
        typed: impl IntoIterator<Item = &'a str>,
        read: impl FnOnce(&mut Words<'a>) -> Parsed<T>,
    ) -> Parsed<T> {
        let mut words = self.begin(typed.into_iter().collect())?;
        let command = read(&mut words)?;
        match words.left().first() {
            Some(word) => Err(words.stray(word)),
            None => Ok(command),
        }
    }

    /// The English verb that this is, in full or as a synonym, in any language.
    pub fn meaning(&self, typed: &str) -> Option<&'static str> {
        let typed = fold(typed);
        let is_it = |row: &Form| {
            list(row.synonyms)
                .chain([row.verb])
                .any(|it| fold(it) == typed)
        };
        let mut forms = Lang::all().flat_map(|lang| self.forms(lang));
        forms.find(is_it).map(|row| row.meaning)
    }

    /// Whether a typed word is this English keyword, in any language.
    pub fn is(&self, typed: &str, keyword: &str) -> bool {
        let lower = |word: &str| word.to_lowercase().replace('ё', "е");
        let typed = lower(typed);
        self.spellings(keyword).any(|word| lower(word) == typed)
    }

    /// Writes a command in this language. The English `template` has a `{}` for each value, and
    /// begins with its verb unless it is a clause: `load {} for {}`, or ` on {}`.
    ///
    /// Where one verb needs another word for a keyword, a `word-VERB-KEYWORD` message gives it.
    pub fn spell(&self, lang: Lang, template: &str, values: &[&dyn Display]) -> String {
        let begins = |row: &Form| {
            let rest = template
                .strip_prefix(row.meaning)
                .filter(|_| !row.verb.is_empty());
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
        };
        let forms = if lang == Lang::En {
            Vec::new()
        } else {
            self.forms(lang)
        };
        let row = forms
            .into_iter()
            .filter(begins)
            .max_by_key(|row| row.meaning.len());
        let (verb, meaning) = row.map_or(("", ""), |row| (row.verb, row.meaning));
        let mut values = values.iter();
        let words = template[meaning.len()..].split(' ').map(|word| {
            let special = || self.catalogue.text(lang, &format!("word-{meaning}-{word}"));
            match word.split_once("{}") {
                Some((before, after)) => {
                    let value = values.next().map(ToString::to_string).unwrap_or_default();
                    format!("{before}{value}{after}")
                }
                None if lang == Lang::En => word.into(),
                None => special().unwrap_or_else(|| self.word(lang, word)).into(),
            }
        });
        format!("{verb}{}", joined(words, " "))
    }

    /// The usual word of this language for an English keyword.
    pub fn word<'a>(&self, lang: Lang, keyword: &'a str) -> &'a str {
        if lang == Lang::En {
            return keyword;
        }
        let key = format!("word-{}", keyword.to_lowercase());
        let words = self.catalogue.text(lang, &key);
        words.and_then(|it| list(it).next()).unwrap_or(keyword)
    }

    /// An English keyword, and all that other languages have for it.
    fn spellings<'a>(&self, keyword: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let (catalogue, key) = (self.catalogue, format!("word-{}", keyword.to_lowercase()));
        let lists = Lang::all().filter_map(move |lang| catalogue.text(lang, &key));
        std::iter::once(keyword).chain(lists.flat_map(list))
    }

    fn forms(&self, lang: Lang) -> Vec<Form> {
        let catalogue = self.catalogue;
        let row = |(key, english): (&'static str, &'static str)| {
            let form = catalogue.text(lang, key).unwrap_or(english);
            Form {
                key,
                form,
                verb: verb_of(form),
                meaning: verb_of(english),
                synonyms: catalogue
                    .text(lang, &format!("{key}.also"))
                    .unwrap_or_default(),
            }
        };
        let english = catalogue.texts(Lang::En, self.prefix);
        english.into_iter().map(row).collect()
    }

    /// Reads the verb. English is tried first, so that no other language makes it ambiguous.
    fn begin<'a>(&self, typed: Vec<&'a str>) -> Parsed<Words<'a>> {
        let find = |forms: Vec<Form>| {
            let (verb, at) = Verbs(&forms).find(&typed)?;
            let row = forms.iter().find(|row| row.verb == verb);
            Parsed::Ok((verb, row.map_or(verb, |row| row.meaning), at))
        };
        let in_any = |_| find(Lang::all().flat_map(|lang| self.forms(lang)).collect());
        let (verb, meaning, at) = find(self.forms(Lang::En)).or_else(in_any)?;
        Ok(Words {
            commands: *self,
            verb: meaning,
            in_full: fold(&typed[..at].concat()) == fold(verb),
            typed,
            at,
            clauses: Vec::new(),
        })
    }
}

/// The verbs of some forms.
struct Verbs<'a>(&'a [Form]);

impl Verbs<'_> {
    /// Those that pass a test of their own spelling, or else of a synonym's.
    fn such_that(&self, test: impl Fn(&str) -> bool) -> Vec<&'static str> {
        let mut verbs: Vec<&str> = self.0.iter().map(|row| row.verb).collect();
        // A row that begins in capitals is only help, and has no verb.
        verbs.retain(|verb| !verb.is_empty() && test(verb));
        if verbs.is_empty() {
            let known = |row: &&Form| list(row.synonyms).any(&test);
            verbs.extend(self.0.iter().filter(known).map(|row| row.verb));
        }
        IndexSet::<_>::from_iter(verbs).into_iter().collect()
    }

    /// The verb that begins a command, and the number of words that it was typed as.
    fn find(&self, typed: &[&str]) -> Parsed<(&'static str, usize)> {
        let first = typed.first().map_or(String::new(), |word| fold(word));
        let second = typed.get(1).map_or(String::new(), |word| fold(word));
        if first.is_empty() {
            return Err(not_understood!("type-a-command"));
        }
        let both = format!("{first}{second}");
        let in_two_words = self.such_that(|verb| {
            let parts = verb.split_once([' ', '-', '_']);
            let begun = |(a, b): (&str, &str)| fold(a) == first && fold(b).starts_with(&second);
            !second.is_empty() && (fold(verb) == both || parts.is_some_and(begun))
        });
        let whole = self.such_that(|verb| fold(verb) == first);
        let begun = self.such_that(|verb| fold(verb).starts_with(&first));
        match (&whole[..], &in_two_words[..], &begun[..]) {
            // `jack` may be a synonym of `jack in`, and must not hide `jack out`.
            (&[verb], ..) if fold(verb) == first => return Ok((verb, 1)),
            (_, &[verb], _) => return Ok((verb, 2)),
            (&[verb], ..) | (.., &[verb]) => return Ok((verb, 1)),
            _ => {}
        }
        let verbs = self.such_that(|_| true);
        let is_near = |typed: &str| closest(typed, verbs.iter().copied()).is_some();
        let needs_second = !second.is_empty() && (begun.len() > 1 || !is_near(&first));
        let is_end = |verb: &str| verb.rsplit([' ', '-', '_']).next() == Some(&first);
        let ended = self.such_that(is_end);
        Err(if needs_second && is_near(&both) {
            NotUnderstood::unknown("command", &shortened(&typed[..2].join(" ")), verbs)
        } else if begun.is_empty() {
            // `inject` is more likely `strm_inject` than a misspelt `infect`.
            let likely = if ended.is_empty() { verbs } else { ended };
            NotUnderstood::unknown("command", &shortened(typed[0]), likely)
        } else {
            NotUnderstood::in_each_language(&|lang| {
                say!(
                    lang,
                    "could-be",
                    typed = typed[0],
                    verbs = any_of(&begun, lang)
                )
            })
        })
    }
}

/// `` `a` or `b` ``.
fn any_of(texts: &[&str], lang: Lang) -> String {
    let quoted = texts.iter().map(|text| format!("`{text}`"));
    joined(quoted, &format!(" {} ", say!(lang, "or")))
}

/// Typed text, cut short for a message if it is long.
fn shortened(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.into(),
    }
}

/// The words of a command after its verb, which are taken from the front.
///
/// Where a method has a `what`, such as `a target`, that is what the error says is missing. It
/// is a [term](Catalogue::term) of the catalogue.
#[derive(Debug)]
pub struct Words<'a> {
    commands: Commands,
    verb: &'static str,
    in_full: bool,
    typed: Vec<&'a str>,
    at: usize,
    /// The keywords that [`clause`](Self::clause) has taken.
    clauses: Vec<&'static str>,
}

impl<'a> Words<'a> {
    /// The most words that [`name`](Self::name) tries as one name.
    pub const LONGEST_NAME: usize = 20;

    /// The verb, as the English table spells it.
    pub fn verb(&self) -> &'static str {
        self.verb
    }

    /// Whether the verb was typed in full, and not cut short or as a synonym.
    pub fn is_in_full(&self) -> bool {
        self.in_full
    }

    /// The words that have not been taken.
    pub fn left(&self) -> &[&'a str] {
        &self.typed[self.at..]
    }

    /// Takes this word if it is next, and says whether it was.
    pub fn take(&mut self, word: &str) -> bool {
        let found = matches!(self.left(), [next, ..] if self.commands.is(next, word));
        self.at += usize::from(found);
        found
    }

    /// Passes over a word that may be left out.
    pub fn skip(&mut self, word: &str) -> &mut Self {
        self.take(word);
        self
    }

    /// Takes the next word if it is one of these keywords, and has not come before.
    pub fn clause(&mut self, keywords: &[&'static str]) -> Option<&'static str> {
        let mut keywords = keywords.iter().copied();
        let keyword = keywords.find(|word| !self.clauses.contains(word) && self.take(word))?;
        self.clauses.push(keyword);
        Some(keyword)
    }

    /// Takes the next word.
    pub fn word(&mut self, what: &str) -> Parsed<&'a str> {
        let word = self.left().first().copied();
        self.at += usize::from(word.is_some());
        word.ok_or_else(|| self.lacks(&|lang| self.term(what, lang)))
    }

    /// Takes the words before the next of these keywords, or all that are left.
    pub fn until(&mut self, keywords: &[&str]) -> String {
        let is_keyword = |word: &&&str| keywords.iter().any(|it| self.commands.is(word, it));
        let length = self.left().iter().take_while(|it| !is_keyword(it)).count();
        self.at += length;
        self.typed[self.at - length..self.at].join(" ")
    }

    /// Takes all the words that are left.
    pub fn rest(&mut self) -> String {
        self.until(&[])
    }

    /// Takes one word whatever it is, and any more before the next of these keywords.
    pub fn phrase(&mut self, what: &str, keywords: &[&str]) -> Parsed<String> {
        let phrase = format!("{} {}", self.word(what)?, self.until(keywords));
        Ok(phrase.trim_end().into())
    }

    /// Takes a number.
    pub fn number<T: FromStr>(&mut self, what: &str) -> Parsed<T> {
        let word = self.word(what)?;
        word.parse().map_err(|_| self.unfit(word, what))
    }

    /// The error for a word that will not do as what was wanted.
    pub fn unfit(&self, word: &str, what: &str) -> NotUnderstood {
        NotUnderstood::in_each_language(&|lang| {
            say!(
                lang,
                "will-not-do",
                word = shortened(word),
                what = self.term(what, lang)
            )
        })
    }

    /// Takes one of these values, by its name or by a beginning that fits only it.
    pub fn one_of<T: Copy>(&mut self, kind: &str, values: &[(&str, T)]) -> Parsed<T> {
        let commands = self.commands;
        let Some(&typed) = self.left().first() else {
            return Err(self.lacks(&|lang| {
                let names = values.iter().map(|it| commands.word(lang, it.0));
                say!(lang, "one-of", names = joined(names, ", "))
            }));
        };
        self.at += 1;
        let is_begun = |word: &str| fold(word).starts_with(&fold(typed));
        let begun = |(name, _): &&(&str, T)| commands.spellings(name).any(is_begun);
        match values.iter().filter(begun).collect::<Vec<_>>()[..] {
            [&(_, value)] => Ok(value),
            _ => {
                let names = values.iter().flat_map(|it| commands.spellings(it.0));
                Err(NotUnderstood::unknown(kind, typed, names))
            }
        }
    }

    /// Takes the longest run of words that `find` knows, so that a name may hold a word like `on`.
    pub fn name<T>(
        &mut self,
        what: &str,
        find: impl Fn(&str) -> Result<T, UnknownName>,
    ) -> Parsed<T> {
        for length in (1..=self.left().len().min(Self::LONGEST_NAME)).rev() {
            let name = self.left()[..length].join(" ");
            if let Ok(found) = self.commands.catalogue.find(&name, &find) {
                self.at += length;
                return Ok(found);
            }
        }
        let forms = self.forms(Lang::En).into_iter();
        let mut keywords: Vec<&str> = forms.flat_map(|it| it.split([' ', '['])).collect();
        keywords.retain(|word| word.starts_with(char::is_lowercase));
        Ok(find(&shortened(&self.phrase(what, &keywords)?))?)
    }

    /// Reads one more thing, unless the command has ended.
    pub fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        let goes_on = !self.left().is_empty();
        goes_on.then(|| read(self)).transpose()
    }

    /// Reads the same thing, with or without commas between, until the command ends.
    pub fn each<T>(&mut self, read: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        std::iter::from_fn(|| self.optional(|words| read(words.skip(","))).transpose()).collect()
    }

    /// The error for a word that has no place in the command.
    pub fn stray(&self, word: &str) -> NotUnderstood {
        self.misuse(&|lang| say!(lang, "one-word-too-many", word = shortened(word)))
    }

    fn lacks(&self, what: &dyn Fn(Lang) -> String) -> NotUnderstood {
        self.misuse(&|lang| {
            let verb = self.commands.spell(lang, self.verb, &[]);
            let values: &Values = &[("verb", &verb), ("what", &what(lang))];
            self.commands.catalogue.say(lang, "needs", values)
        })
    }

    fn misuse(&self, fault: &dyn Fn(Lang) -> String) -> NotUnderstood {
        NotUnderstood::in_each_language(&|lang| {
            let forms = any_of(&self.forms(lang), lang);
            say!(lang, "the-form-is", fault = fault(lang), forms)
        })
    }

    fn term(&self, english: &str, lang: Lang) -> String {
        self.commands.catalogue.term(english, lang).into()
    }

    fn forms(&self, lang: Lang) -> Vec<&'static str> {
        let rows = self.commands.forms(lang).into_iter();
        let own = rows.filter(|row| row.meaning == self.verb);
        own.map(|row| row.form).collect()
    }
}
