use super::table::*;
use crate::rules::realm::world::Numbers;

#[test]
fn the_shipped_world_is_sound_and_survives_storage() {
    let mut world = World::shipped();
    assert_eq!(world.validate(), []);
    assert!(Numbers::FIELDS.iter().all(|field| (field.get)(&world.numbers) == field.default));
    world.specials.set(Special::Stun, off("Daze"));
    assert_eq!(
        serde_json::from_str::<World>(&serde_json::to_string(&world).unwrap()).unwrap(),
        world
    );
}

#[test]
fn each_flaw_is_reported_with_its_position() {
    type Spoil = fn(&mut World);
    let cases: [(Spoil, &str); 17] = [
        (
            |world| world.map[4][1] = Some("Moon".into()),
            "Map, x 1, y 4: No place is called “Moon”.",
        ),
        (|world| world.map[0].resize(65, None), "Map: It can be 64 tiles each way at most."),
        (|world| world.map[0][6] = None, "Places, row 13: Starfall Hollow cannot be reached"),
        (|world| world.start.x = -1, "Start: There is no place at x -1, y 2."),
        (|world| world.start.x = 4, "Start: Heroes start in a town"),
        (|world| world.places[2].monsters.clear(), "Places, row 3: Fields needs a monster"),
        (|world| world.places[2].monsters[0] = "a\nb".into(), "Places, row 3: Name up to"),
        (|world| world.places[3].name = "north".into(), "Places, row 4: The name north is taken."),
        (|world| world.places[3].colour = "red".into(), "Places, row 4: A colour"),
        (|world| world.bosses[0].at.y = 0, "Bosses, row 1: Roshan cannot be reached"),
        (|world| world.portals[1].at = world.start, "Portals, row 2: Cave Mouth shares"),
        (
            |world| world.armours[0].name = "DAGGER".into(),
            "Armours, row 1: The name DAGGER is taken.",
        ),
        (|world| world.weapons[1].price = -1, "Weapons, row 2: price must be from 0"),
        (
            |world| world.specials.set(Special::Stun, renamed("Attack")),
            "Specials, row 2: The name Attack is taken.",
        ),
        (
            |world| world.commands.set(Verb::Create, renamed("be born")),
            "Commands, row 1: It is typed as a command",
        ),
        (|world| world.numbers.blow_die = 0, "Numbers: blow_die must be from 1"),
        (|world| world.numbers.round_seconds = 15, "Numbers: The wait between two steps"),
    ];
    for (spoil, expected) in cases {
        let mut world = World::shipped();
        spoil(&mut world);
        let flaws: Vec<_> = world.validate().iter().map(ToString::to_string).collect();
        assert!(
            flaws.iter().any(|flaw| flaw.starts_with(expected)),
            "{expected} is not in {flaws:?}"
        );
    }
}

#[test]
fn an_island_is_reached_only_by_a_portal() {
    let mut world = World::shipped();
    world.map.extend([vec![], vec![Some("fields".into())]]);
    world.bosses[0].at = Tile { x: 0, y: 6 };
    assert_eq!(world.validate().len(), 1);
    world.portals[1].at = world.bosses[0].at;
    assert_eq!(world.validate(), []);
}
