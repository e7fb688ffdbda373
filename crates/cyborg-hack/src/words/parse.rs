//! Reading typed commands.

use coldroll_game::{
    Lang, NotUnderstood, Seat,
    authoring::{Commands, Parsed, Words},
    not_understood, say,
};

use crate::{Ability, Action, CATALOGUE, Scope, Span, Use, rules::Referee};

pub(crate) static COMMANDS: Commands = Commands::new(&CATALOGUE, "command-");

pub(crate) static RUN_COMMANDS: Commands = Commands::new(&CATALOGUE, "run-command-");

pub(crate) static APPS_COMMANDS: Commands = Commands::new(&CATALOGUE, "apps-command-");

const KINDS: [(&str, Scope); 2] = [("sight", Scope::Sight), ("tech", Scope::Tech)];

impl Referee<'_> {
    pub fn parse(self, seat: Seat, text: &str) -> Parsed<Action> {
        let spaced = text.replace(", ", " , ");
        COMMANDS.read(spaced.split_whitespace(), |words| self.action(seat, words))
    }

    fn action(self, seat: Seat, words: &mut Words) -> Parsed<Action> {
        use Action::*;
        let app = |words: &mut Words| self.app_id(words);
        let someone = |words: &mut Words| self.someone(seat, words);
        let in_return = |words: &mut Words| words.take("for").then(|| app(words)).transpose();
        Ok(match words.verb() {
            "jack in" => JackIn,
            "jack out" => JackOut,
            "use" => self.using(seat, words)?.into(),
            "load" => Load {
                app: app(words)?,
                replacing: in_return(words)?,
            },
            "unload" => Unload { app: app(words)? },
            "attack" => someone(words).map(|target| Attack { target })?,
            "test" => Test {
                ability: words.one_of("ability", &Ability::ALL.map(|it| (it.name(), it)))?,
                dr: dr(words)?,
                kinds: words.each(|words| words.one_of("kind of test", &KINDS))?,
            },
            "go" => Go {
                place: self.place(seat, words.skip("to"))?,
            },
            "run" => Run,
            "push" => Push,
            "save" => Save,
            "wait" => Wait { time: time(words)? },
            "rest" => Rest,
            "downtime" => words.optional(dr).map(|dr| Downtime { dr })?,
            "repair" => Repair,
            "pay" => Pay,
            "shop" => self.list_id(words).map(|list| Shop { list })?,
            "buy" => in_return(words).map(|trade| Buy { trade })?,
            "glitch" => Glitch {
                on: words.one_of("use of a Glitch", &crate::Glitch::ALL)?,
            },
            "accept" => Accept,
            "divide" => Divide {
                shares: words.each(|words| words.number("a share"))?,
            },
            "end game" if words.is_in_full() => End,
            // Elsewhere `end` ends a turn, so it must not end a whole game by habit.
            "end game" => return Err(not_understood!("end-in-full")),
            "harm" => Harm {
                target: someone(words)?,
                amount: words.number("an amount")?,
            },
            "heal" => Heal {
                target: someone(words)?,
                amount: words.number("an amount")?,
            },
            "fight" => Fight,
            "peace" => Peace,
            "strike" => Strike {
                attacker: someone(words)?,
                target: someone(words.skip("on"))?,
            },
            "hack" => Hack {
                hacker: someone(words)?,
                using: self.using(seat, words.skip("with"))?,
            },
            "backlash" => someone(words).map(|target| Backlash { target })?,
            "grant" => Grant { app: app(words)? },
            "new-deck" => NewDeck,
            verb => unreachable!("`{verb}` has a form but no action"),
        })
    }

    fn app_id(self, words: &mut Words) -> Parsed<String> {
        let app = words.name("an App", |name| self.roster.pack.app(name))?;
        Ok(app.id.clone())
    }

    /// The list that is named, or else the first seller's.
    fn list_id(self, words: &mut Words) -> Parsed<String> {
        let find = |name: &str| self.roster.pack.list(name).map(|list| list.id.clone());
        match self.roster.setup.sellers.first() {
            Some(first) if words.left().is_empty() => Ok(find(first)?),
            _ => words.name("a list of Apps", find),
        }
    }

    fn someone(self, seat: Seat, words: &mut Words) -> Parsed<String> {
        Ok(self.name(words.name("a creature or device", |name| self.find(seat, name))?))
    }

    fn place(self, seat: Seat, words: &mut Words) -> Parsed<String> {
        let place = words.name("a place", |name| self.find_place(seat, name))?;
        Ok(self.roster.place_name(place).into())
    }

    fn using(self, seat: Seat, words: &mut Words) -> Parsed<Use> {
        let app = words.name("an App", |name| self.roster.pack.app(name))?;
        let mut using = Use::new(&app.id);
        while !words.left().is_empty() {
            match words.clause(&["at", "copies", "of"]) {
                Some("at") => using.at = Some(self.place(seat, words)?),
                Some("copies") => using.copies = Some(words.number("a number of copies")?),
                Some(_) => using.of = Some(self.someone(seat, words)?),
                None => match self.someone(seat, words.skip("on").skip(",").skip("and")) {
                    Err(error) if app.traces && seat != Seat::GameMaster => {
                        return Err(NotUnderstood::in_each_language(&|lang| {
                            let error = error.in_words(&CATALOGUE, lang);
                            say!(lang, "trace-unaimed", error, app = app.name.get(lang))
                        }));
                    }
                    target => using.targets.push(target?),
                },
            }
        }
        Ok(using)
    }
}

/// A number, with or without `DR` before it.
fn dr(words: &mut Words) -> Parsed<i32> {
    let word = words.skip("dr").word("a DR")?.to_lowercase();
    let number = Lang::all().find_map(|lang| word.strip_prefix(COMMANDS.word(lang, "dr")));
    number
        .unwrap_or(&word)
        .parse()
        .map_err(|_| words.unfit(&word, "a DR"))
}

/// A length of time, which is in rounds unless it says otherwise, and is 1 round if left out.
fn time(words: &mut Words) -> Parsed<Span> {
    use Span::*;
    if words.take("today") {
        return Ok(Today);
    }
    let count = words.optional(|words| words.number("a length of time"))?;
    let spans = [Rounds, Minutes, Hours, Days, Weeks].map(|unit| unit(count.unwrap_or(1)));
    let units = spans.map(|span| (span.parts().map_or("", |parts| parts.1), span));
    let span = words.optional(|words| words.one_of("unit", &units))?;
    Ok(span.unwrap_or(spans[0]))
}
