//! Who is at the table: a setup, validated.

use coldroll_game::{
    Cards, Lang, Seat, Text, UnknownName, Validate, Violations, authoring::require,
};

use crate::{
    Character, Device, Heat, Id, Illegal, Pack, Setup, Who, cards::DilemmaOption, illegal::Ruling,
    loadout::Loadout,
};

/// The most characters, and the most devices.
const MOST: usize = 100;

/// What never changes about a character or a device.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    name: Text,
    /// `None` for a device.
    pub body: Option<u8>,
    pub lifter: bool,
    pub has_counter: bool,
    /// The Heat that it comes in with.
    pub heat: Heat,
    /// The character who decides for it.
    pub operator: Who,
    /// Whose turn is its turn.
    pub turn: Who,
}

impl Member {
    pub fn name(&self) -> &str {
        self.name.get(Lang::En)
    }

    pub fn is_device(&self) -> bool {
        self.body.is_none()
    }

    pub fn seat(&self) -> Seat {
        Seat::Player(self.operator.0)
    }
}

impl coldroll_game::Card for Member {
    fn noun() -> &'static str {
        "character or device"
    }

    fn id(&self) -> &str {
        self.name()
    }

    fn name(&self) -> &Text {
        &self.name
    }
}

/// Who and what is in the game.
#[derive(Clone, Debug)]
pub(crate) struct Roster {
    pub setup: Setup,
    pub pack: Pack,
    /// Those who are in the scene, and so not hidden.
    pub members: Vec<Member>,
    /// The place of each member in the [whole](Self::whole) roster.
    pub places: Vec<Who>,
    /// The roster with the hidden ones in it, if there are any.
    whole: Option<Box<Roster>>,
    /// The place among the setup's characters of each of its devices' operators.
    pub operators: Vec<usize>,
    /// The loadouts at the start, in the order of the members.
    pub loadouts: Vec<Loadout>,
    /// The options of the Dilemma on offer besides Dump.
    pub options: Vec<DilemmaOption>,
    /// Those who have a turn, in the order of the setup.
    pub order: Vec<Who>,
}

impl Roster {
    pub fn new(setup: Setup, pack: &Pack) -> Result<Self, Violations> {
        Violations::gather(|broken| Self::gather(&setup, pack, broken))
    }

    /// Builds as much as can be, and notes every rule that the setup or the pack breaks.
    pub fn gather(setup: &Setup, pack: &Pack, broken: &mut Violations) -> Self {
        broken.pack(pack);
        setup.validate(broken);
        let all = Self::seat(setup, pack, broken);
        let (mut shown, characters) = (all.setup.clone(), all.setup.characters());
        shown.others.retain(|it| !it.hidden);
        let mut operators = all.operators.iter();
        shown.devices.retain(|it| {
            operators
                .next()
                .is_some_and(|&by| !it.hidden && !characters[by].hidden)
        });
        if shown == all.setup || !broken.is_empty() {
            return all;
        }
        let scene = Self::seat(&shown, pack, broken);
        let place = |it: &Member| all.who(it.name()).ok();
        Self {
            setup: all.setup.clone(),
            places: scene.members.iter().filter_map(place).collect(),
            operators: all.operators.clone(),
            whole: Some(Box::new(all)),
            ..scene
        }
    }

    /// Everyone in the setup, hidden or not.
    pub fn whole(&self) -> &Self {
        self.whole.as_deref().unwrap_or(self)
    }

    /// Seats everyone in a setup, hidden or not.
    fn seat(setup: &Setup, pack: &Pack, broken: &mut Violations) -> Self {
        let mut roster = Self {
            options: options(setup, pack, broken),
            setup: setup.clone(),
            pack: pack.clone(),
            members: Vec::new(),
            places: Vec::new(),
            whole: None,
            operators: Vec::new(),
            loadouts: Vec::new(),
            order: Vec::new(),
        };
        roster.add_character(&setup.first(), broken);
        roster.setup.others = broken.each_copy("others", &setup.others, MOST - 1, |it, broken| {
            roster.add_character(it, broken)
        });
        roster.setup.devices = broken.each_copy("devices", &setup.devices, MOST, |it, broken| {
            roster.add_device(it, broken)
        });
        roster
    }

    fn add_character(&mut self, character: &Character, broken: &mut Violations) {
        let loadout = Loadout::of_character(character, &self.pack, &self.setup.numbers, broken);
        let member = Member {
            name: character.name.as_str().into(),
            body: Some(character.body),
            lifter: character.lifter,
            has_counter: true,
            heat: character.heat,
            operator: self.next_place(),
            turn: self.next_place(),
        };
        self.add(member, loadout, broken);
    }

    fn add_device(&mut self, device: &Device, broken: &mut Violations) {
        let characters = &self.members[..self.members.partition_point(|it| !it.is_device())];
        let named = |name| {
            broken.ok(
                "operator",
                coldroll_game::find_card(characters, "character", name),
            )
        };
        let operator = characters[device.operator.as_deref().and_then(named).unwrap_or(0)].operator;
        let card = broken.under("card", |it| self.pack.card_for("devices", &device.card, it));
        let Some(card) = card else { return };
        let member = Member {
            name: device.name.as_deref().map_or(card.name.clone(), Text::from),
            body: None,
            lifter: false,
            has_counter: card.thermal.is_some(),
            heat: device.heat,
            operator,
            turn: if device.own_turn {
                self.next_place()
            } else {
                operator
            },
        };
        broken.require(
            member.has_counter || device.heat.is_zero(),
            "heat",
            "it has no thermal rating (IH-31)",
        );
        self.operators.push(operator.index());
        self.add(member, Loadout::of_device(card), broken);
    }

    fn add(&mut self, member: Member, loadout: Loadout, broken: &mut Violations) {
        let name = member.name();
        if !name.chars().any(char::is_alphanumeric) {
            broken.add("name", "a name needs a letter or a digit");
        } else if name.contains([':', ';', ',']) {
            let message = "a name cannot have `:`, `;` or `,`, which divide commands";
            broken.add("name", message);
        } else if self.who(name).is_ok() {
            broken.add("name", format!("`{name}` is taken: give another `name`"));
        }
        if member.turn == self.next_place() {
            self.order.push(member.turn);
        }
        self.places.push(self.next_place());
        self.members.push(member);
        self.loadouts.push(loadout);
    }

    pub fn who(&self, name: &str) -> Result<Who, UnknownName> {
        let index = crate::CATALOGUE.find(name, |name| self.members.index_of(name))?;
        Ok(Who(index as u8))
    }

    fn next_place(&self) -> Who {
        Who(u8::try_from(self.members.len()).unwrap_or(u8::MAX))
    }

    pub fn everyone(&self) -> impl Iterator<Item = Who> + use<> {
        (0..=u8::MAX).take(self.members.len()).map(Who)
    }

    /// This member, and the devices whose turn is theirs.
    pub fn sharing_turn(&self, who: Who) -> impl Iterator<Item = Who> {
        let shares = move |each: &Who| self.members[each.index()].turn == who;
        self.everyone().filter(shares)
    }

    pub fn member(&self, who: Who) -> Ruling<&Member> {
        self.members.get(who.index()).ok_or(Illegal::Nobody { who })
    }

    /// IH-31: a device with no thermal rating has no counter, and so can be no heat sink.
    pub fn heated(&self, who: Who) -> Ruling<&Member> {
        let member = self.member(who)?;
        require(member.has_counter, Illegal::NoCounter { who }).map(|()| member)
    }

    /// A member's name. An event from a damaged file may name nobody.
    pub fn name(&self, who: Who, lang: Lang) -> &str {
        let name = self.member(who).map_or("Nobody", |it| it.name.get(lang));
        crate::CATALOGUE.term(name, lang)
    }

    /// An option of the Dilemma that is on offer (IH-24).
    pub fn option(&self, option: Id) -> Ruling<&DilemmaOption> {
        let found = self.options.iter().find(|it| it.id == option);
        found.ok_or(Illegal::NoSuchOption { option })
    }
}

/// The options of the Dilemma that a setup offers besides Dump.
fn options(setup: &Setup, pack: &Pack, broken: &mut Violations) -> Vec<DilemmaOption> {
    let Some(names) = &setup.dilemma else {
        return pack.dilemma.clone();
    };
    let mut options = Vec::new();
    broken.each("dilemma", names, |name, broken| match pack.option(name) {
        Ok(option) if !options.contains(option) => options.push(option.clone()),
        Err(unknown) if !DilemmaOption::is_dump(name) => broken.add("", unknown),
        _ => {}
    });
    options
}
