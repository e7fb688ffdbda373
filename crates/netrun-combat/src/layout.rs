//! An architecture while the game master rebuilds it.

use coldroll_game::{Edit, Lang, Violations};

use crate::{
    Branch, Floor, FloorId, Holds, Setup, Who,
    roster::{Roster, Stats},
};

/// What a floor may hold, as it is typed.
pub(crate) const HOLDS: [(&str, Holds); 5] = [
    ("password", Holds::Password),
    ("file", Holds::File),
    ("node", Holds::Node),
    ("ice", Holds::Ice),
    ("nothing", Holds::Nothing),
];

/// A floor, known by its index in the map from which the layout was made.
struct Row {
    index: usize,
    line: u8,
    above: Option<usize>,
    floor: Floor,
}

/// The floors, line by line from the top, and the Demons.
pub(crate) struct Layout {
    rows: Vec<Row>,
    demons: Vec<String>,
}

impl Roster {
    /// The index of a floor that the game master names under this key.
    pub fn floor_called(&self, key: &str, id: FloorId) -> Result<usize, Violations> {
        let missing = || Violations::one(key, format_args!("there is no floor {id}"));
        self.map.index(id).ok_or_else(missing)
    }
}

impl Layout {
    pub fn of(roster: &Roster) -> Self {
        let rows = roster
            .map
            .levels
            .iter()
            .enumerate()
            .map(|(index, level)| Row {
                index,
                line: level.id.line,
                above: level.above,
                floor: level.floor.clone(),
            });
        Self {
            rows: rows.collect(),
            demons: roster.architecture.demons.clone().unwrap_or_default(),
        }
    }

    /// Adds an empty floor below this one, and gives its place.
    pub fn add(&mut self, above: usize, is_branch: bool) -> usize {
        let (place, line) = match self.rows.last() {
            Some(last) if is_branch => (self.rows.len(), last.line + 1),
            _ => (above + 1, self.rows[above].line),
        };
        let row = Row {
            index: self.rows.len(),
            line,
            above: Some(above),
            floor: Floor::default(),
        };
        self.rows.insert(place, row);
        place
    }

    /// Sets the keys of a floor, and drops those that what it now holds has no use for.
    pub fn revise(&mut self, place: usize, edit: &Edit) -> Result<(), Violations> {
        let floor = &mut self.rows[place].floor;
        if edit.sets(&["holds"]) {
            (floor.dv, floor.name, floor.weapon) = (None, None, None);
        }
        edit.write(floor)
    }

    /// Reads `add floor file` as a floor that holds a File, not as an empty one of that name.
    pub fn take_name_as_holds(&mut self, place: usize) {
        let floor = &mut self.rows[place].floor;
        let name = floor.name.as_ref().map_or("", |it| it.get(Lang::En));
        let named = HOLDS
            .iter()
            .find(|(word, _)| word.eq_ignore_ascii_case(name));
        if let (Some(&(_, holds)), Holds::Ice) = (named, floor.holds) {
            (floor.holds, floor.name) = (holds, None);
        }
    }

    /// Removes a floor. What hung from it hangs from the one above, or from the new top.
    pub fn remove(&mut self, place: usize) -> Result<(), Violations> {
        let gone = self.rows.remove(place);
        let top = self
            .rows
            .first()
            .filter(|row| row.line == 0)
            .map(|row| row.index);
        let top = top.ok_or_else(|| Violations::one("", "the main line needs a floor"))?;
        for row in self
            .rows
            .iter_mut()
            .filter(|row| row.above == Some(gone.index))
        {
            row.above = gone.above.or(Some(top));
        }
        Ok(())
    }

    /// Adds ICE to a floor, or with no floor a Demon.
    pub fn add_guard(&mut self, card: &str, floor: Option<usize>) {
        match floor {
            Some(floor) => self.rows[floor].floor.ice.push(card.into()),
            None => self.demons.push(card.into()),
        }
    }

    pub fn remove_guard(&mut self, stats: &Stats) {
        match stats.who {
            Who::Ice { place, .. } => _ = self.rows[stats.home].floor.ice.remove(place.into()),
            Who::Demon(place) => _ = self.demons.remove(place.into()),
            _ => {}
        }
    }

    /// Writes it into a setup, where the runners keep the Passwords that they know. Gives the new
    /// index of each of the old roster's floors.
    pub fn write(mut self, old: &Roster, setup: &mut Setup) -> Vec<Option<usize>> {
        for Row { floor, .. } in &mut self.rows {
            if matches!(floor.holds, Holds::Ice | Holds::Nothing) {
                floor.holds = if floor.ice.is_empty() {
                    Holds::Nothing
                } else {
                    Holds::Ice
                };
            }
        }
        let place = |index| self.rows.iter().position(|row| row.index == index);
        let mut architecture = old.architecture.clone();
        architecture.branches.clear();
        let mut ids: Vec<FloorId> = Vec::new();
        for (line, rows) in (0..).zip(self.rows.chunk_by(|a, b| a.line == b.line)) {
            let floors = rows.iter().map(|row| row.floor.clone());
            let fork = rows[0]
                .above
                .filter(|_| line > 0)
                .and_then(place)
                .map(|it| ids[it]);
            match fork {
                Some(fork) => architecture.branches.push(Branch::new(fork, floors)),
                None => architecture.floors = floors.collect(),
            }
            let depths = fork.map_or(1, |fork| fork.depth + 1)..;
            ids.extend(depths.take(rows.len()).map(|depth| FloorId { line, depth }));
        }
        if architecture.demons.is_some() || !self.demons.is_empty() {
            architecture.demons = Some(self.demons.clone());
        }
        if architecture == old.architecture {
            return (0..self.rows.len()).map(Some).collect();
        }
        setup.architecture = architecture;
        let floors: Vec<Option<usize>> = (0..old.map.levels.len()).map(place).collect();
        for runner in &mut setup.runners {
            let known = runner
                .passwords
                .iter()
                .filter_map(|&id| floors[old.map.index(id)?]);
            let known = known.filter(|&floor| self.rows[floor].floor.holds == Holds::Password);
            runner.passwords = known.map(|floor| ids[floor]).collect();
        }
        floors
    }
}
