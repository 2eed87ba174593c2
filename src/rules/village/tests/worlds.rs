//! Worlds are checked as a player receives them, with a search of the tests' own.

use rayon::prelude::*;

use super::*;

struct Ground {
    width: usize,
    tiles: Vec<u8>,
}

impl Ground {
    fn of(atlas: &Atlas) -> Self {
        let mut tiles = Vec::new();
        for band in atlas.maps.chunks(atlas.columns as usize) {
            for y in 0..30 {
                band.iter().for_each(|map| tiles.extend_from_slice(map.tiles[y].as_bytes()));
            }
        }
        Self { width: atlas.columns as usize * 40, tiles }
    }

    fn index(&self, spot: Spot) -> usize {
        spot.y as usize * self.width + spot.x as usize
    }

    fn at(&self, spot: Spot) -> char {
        self.tiles[self.index(spot)].into()
    }

    /// Rubs out a tile, and all of its kind that are joined to it.
    fn erase(&mut self, from: Spot) {
        let (width, kind) = (self.width, self.tiles[self.index(from)]);
        let (mut pending, tiles) = (vec![self.index(from)], &mut self.tiles[..]);
        while let Some(index) = pending.pop() {
            if index >= tiles.len() || tiles[index] != kind {
                continue;
            }
            tiles[index] = b' ';
            pending.push(index + width);
            pending.push(index.wrapping_sub(width));
            if index % width > 0 {
                pending.push(index - 1);
            }
            if index % width < width - 1 {
                pending.push(index + 1);
            }
        }
    }
}

fn check_map(map: &view::Chart, ground: &mut Ground) {
    assert_eq!(map.tiles.len(), 30);
    assert!(map.tiles.iter().all(|row| row.len() == 40));
    let all = map.tiles.concat();
    assert!(map.houses.len() >= 2 && all.matches('*').count() >= 6);
    assert_eq!(all.matches('D').count(), map.houses.len());
    assert_eq!(all.matches('#').count(), map.houses.len() * 19);
    assert!(map.tiles.iter().all(|row| row.starts_with('.') && row.ends_with('.')));
    assert_eq!([&map.tiles[0], &map.tiles[29]], [&".".repeat(40); 2]);
    for house in &map.houses {
        let plot: String = house.door.plus(-3, -4).area(7, 6).map(|spot| ground.at(spot)).collect();
        let free_standing = [".......", ".#####.", ".#####.", ".#####.", ".##D##.", "......."];
        assert_eq!(plot, free_standing.concat());
        assert_eq!(house.door.place(), map.place);
    }
    if let Some(water) = all.find('~') {
        ground.erase(map.place.corner().plus(water as i32 % 40, water as i32 / 40));
    }
}

fn check_world(number: u64, size: [u8; 2]) {
    let Stroll { village, .. } = Stroll::new(number, size);
    let atlas = village.atlas();
    assert_eq!(atlas.maps.len(), usize::from(size[0] * size[1]));
    let mut ground = Ground::of(&atlas);
    atlas.maps.iter().for_each(|map| check_map(map, &mut ground));
    assert!(!ground.tiles.contains(&b'~'), "world {number} has a map with two ponds");

    assert_eq!(ground.at(village.at), '.');
    ground.erase(village.at);
    assert!(!ground.tiles.contains(&b'.'), "world {number} has grass out of reach");

    let owners: Vec<_> = atlas.maps.iter().flat_map(|map| &map.houses).map(|h| &h.owner).collect();
    assert_eq!(owners.iter().collect::<BTreeSet<_>>().len(), owners.len());
    let names: BTreeSet<_> = atlas.maps.iter().map(|map| &map.name).collect();
    assert_eq!(names.len(), atlas.maps.len());
}

#[test]
fn a_thousand_worlds_of_the_usual_size_keep_the_rules() {
    (0..1000).into_par_iter().for_each(|number| check_world(number, [3, 3]));
}

#[test]
fn worlds_of_every_other_size_keep_the_rules() {
    (0..81_u8)
        .into_par_iter()
        .for_each(|n| check_world(1000 + u64::from(n), [n % 9 + 1, n / 9 + 1]));
}

#[test]
fn maps_differ_and_most_have_a_pond() {
    let maps = [1, 2].map(|number| Stroll::new(number, [7, 7]).village.atlas().maps).concat();
    let distinct: BTreeSet<_> = maps.iter().map(|map| map.tiles.concat()).collect();
    assert_eq!(distinct.len(), 98);
    assert!((60..90).contains(&distinct.iter().filter(|tiles| tiles.contains('~')).count()));
}

#[test]
fn a_size_out_of_range_is_refused() {
    let Stroll { seed, codex, .. } = Stroll::new(0, [1, 1]);
    for size in [[0, 3], [3, 0], [10, 1], [255, 255]] {
        let refusal =
            Village::start(&setup(size), RunContext { seed: &seed, codex: &codex, ruleset: &() });
        assert!(refusal.unwrap_err().to_string().contains("1 to 9 maps each way"));
    }
}

/// A run stores a number and not its maps, so a change here would move walls in live runs.
#[test]
fn a_layout_gives_the_same_world_for_ever() {
    let atlas = serde_json::to_vec(&Stroll::new(0, [4, 4]).village.atlas()).unwrap();
    let hash = atlas.iter().fold(0_u64, |hash, byte| hash.wrapping_mul(31) ^ u64::from(*byte));
    assert_eq!(hash, 1_131_347_527_615_490_585);
}
