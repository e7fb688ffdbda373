//! A tool with its own characters and turn order, which takes rules from two systems and has no
//! session: an implant helps each strike on one ICE, and heats its owner.

use std::error::Error;

use implant_heat::{Counter, Heat, HeatSource};
use netrun_combat::{Class, Content, Effect, Ice, Pack, Preset, Readings, Rules, Seeded};
use serde::{Deserialize, Serialize};

const INTERFACE: i8 = 4;
const CAPACITY: i64 = 7;

#[derive(Serialize, Deserialize)]
struct Hero {
    name: String,
    hp: u16,
    heat: Counter,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut moth = Ice::new("moth", "Moth", Class::AntiPersonnel);
    (moth.attack, moth.defence, moth.rez) = (5, 4, 40);
    moth.effects.push(Effect::Brain("2d6".parse()?));
    let pickaxe = Pack::built_in().program("Pickaxe")?;
    let rules = Rules::new(Preset::AsWritten, Readings::default());

    let mut heroes = ["Ada", "Vera"].map(|name| Hero {
        name: name.into(),
        hp: 25,
        heat: Counter::default(),
    });
    let (mut dice, mut rez) = (Seeded::new(3), moth.rez);
    while rez > 0 && heroes.iter().any(|hero| hero.hp > 0) {
        for hero in heroes.iter_mut().filter(|hero| hero.hp > 0) {
            hero.heat.start_turn();
            let mut bonus = INTERFACE;
            if !hero.heat.is_locked() {
                hero.heat.add(Heat(4), HeatSource::Work);
                bonus += 2;
            }
            let hits = rules.strike_ice(pickaxe, bonus, &moth, &mut dice)?;
            rez = rez.saturating_sub(hits.iter().flatten().filter_map(|hit| hit.amount).sum());
            if hero.heat.check_overheating(CAPACITY) {
                println!("{} dumps {} Heat.", hero.name, hero.heat.dump());
            }
            hero.heat.end_turn();
            if rez == 0 {
                break;
            }

            let hits = rules.attack(&moth, INTERFACE, &mut dice)?;
            let damage = hits.iter().flatten().filter_map(|hit| hit.amount).sum();
            hero.hp = hero.hp.saturating_sub(damage);
            println!("{} has {} HP, and Moth {rez} REZ.", hero.name, hero.hp);
        }
    }
    println!("{}", serde_json::to_string(&heroes)?);
    Ok(())
}
