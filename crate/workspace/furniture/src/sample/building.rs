//! The blocks of the house and its garden.

use cullery_core::furniture::{Blocks, cells_in};
use cullery_formats::builds::intern_block_kind;
use glam::{IVec3, ivec3};

use super::plan::{CLEARANCE, ROOMS, STOREYS, WALLS};

const PLOT: IVec3 = ivec3(37, 1, 30);
const EAVES: i32 = STOREYS[1] + CLEARANCE;

struct Builder(Blocks);

pub fn blocks() -> Blocks {
    let mut builder = Builder(Blocks::new(PLOT));
    builder.add_garden();
    builder.add_outer_walls();
    builder.add_rooms();
    builder.add_windows();
    builder.add_roof();
    builder.0
}

impl Builder {
    /// Fills a box, including both its corners.
    fn fill(&mut self, from: [i32; 3], to: [i32; 3], state: &str) {
        let kind = intern_block_kind(&mut self.0, state);
        for cell in cells_in(from.into(), IVec3::from(to) + 1) {
            self.0.set(cell, kind);
        }
    }

    fn set(&mut self, cell: [i32; 3], state: &str) {
        self.fill(cell, cell, state);
    }

    fn add_garden(&mut self) {
        self.fill([0; 3], (PLOT - 1).into(), "grass_block");
        self.fill([18, 0, 21], [18, 0, 29], "gravel");
        self.fill([9, 0, 23], [13, 0, 27], "stone_bricks");
        self.fill([14, 0, 25], [17, 0, 25], "gravel");
        for (from, to) in [([3, 1, 29], [16, 1, 29]), ([20, 1, 29], [33, 1, 29]), ([0, 1, 6], [0, 2, 20])] {
            self.fill(from, to, "oak_leaves");
        }
        // The statue looks over this, and its hitbox does not.
        self.fill([23, 1, 26], [30, 2, 26], "mossy_stone_bricks");
        for (x, z, height, wood) in [(2, 25, 4, "oak"), (34, 24, 5, "birch"), (34, 2, 4, "oak"), (2, 2, 5, "cherry")] {
            let crown = ivec3(x, height + 1, z);
            for cell in cells_in(crown - 2, crown + 3).filter(|&cell| (cell - crown).length_squared() <= 6) {
                self.set(cell.into(), &format!("{wood}_leaves"));
            }
            self.fill([x, 1, z], [x, height, z], &format!("{wood}_log"));
        }
        for (step, flower) in (0..14).zip(["poppy", "dandelion", "short_grass", "cornflower"].iter().cycle()) {
            self.set([if step < 7 { 4 + step * 2 } else { 8 + step * 2 }, 1, 28], flower);
        }
    }

    fn add_outer_walls(&mut self) {
        let [west, north, east, south] = WALLS;
        self.fill([west, 0, north], [east, EAVES, south], "white_terracotta");
        for (y, state) in [(0, "stone_bricks"), (STOREYS[1] - 1, "birch_planks"), (EAVES, "birch_planks")] {
            self.fill([west, y, north], [east, y, south], state);
        }
        for (x, z) in [west, east]
            .into_iter()
            .flat_map(|x| [north, 10, 14, south].map(|z| (x, z)))
            .chain([(16, south), (23, south)])
        {
            self.fill([x, 1, z], [x, EAVES, z], "spruce_log");
        }
    }

    fn add_rooms(&mut self) {
        for room in &ROOMS {
            let [x0, z0, x1, z1] = room.span;
            let y = STOREYS[room.storey];
            self.fill([x0, y - 1, z0], [x1, y - 1, z1], room.floor);
            self.fill([x0, y, z0], [x1, y + CLEARANCE - 1, z1], "air");
            for &[x, z] in room.doors {
                self.fill([x, y, z], [x, y + 1, z], "air");
            }
        }
        for (step, z) in (15..=18).rev().enumerate() {
            let y = STOREYS[0] + step as i32;
            self.fill([22, STOREYS[0], z], [22, y, z], "oak_planks");
            self.set([22, STOREYS[1] - 1, z], "air");
            self.set([22, y, z], "oak_stairs[facing=north]");
            self.set([21, STOREYS[1], z], "oak_fence[east=false,west=false]");
        }
        self.set([22, STOREYS[1] - 1, 19], "air");
    }

    fn add_windows(&mut self) {
        let [west, north, east, south] = WALLS;
        for y in STOREYS.map(|floor| floor + 1) {
            for (x, z) in
                [7, 11, 16, 20, 27].map(|x| (x, north)).into_iter().chain([7, 10, 13, 20, 25, 28].map(|x| (x, south)))
            {
                self.fill([x, y, z], [x + 1, y + 1, z], "glass_pane[north=false,south=false]");
            }
            for (x, z) in [west, east].into_iter().flat_map(|x| [7, 12, 17].map(|z| (x, z))) {
                self.fill([x, y, z], [x, y + 1, z], "glass_pane[east=false,west=false]");
            }
        }
    }

    fn add_roof(&mut self) {
        let [west, north, east, south] = WALLS;
        for step in 0..=(south - north) / 2 {
            let y = EAVES + step;
            let low = north - 1 + step;
            let high = south + 1 - step;
            self.fill([west - 1, y, low], [east + 1, y, low], "brick_stairs[facing=south]");
            self.fill([west - 1, y, high], [east + 1, y, high], "brick_stairs[facing=north]");
            if step > 0 {
                self.fill([west, y, low + 1], [east, y, high - 1], "spruce_planks");
            }
        }
        let ridge = [EAVES + (south - north) / 2 + 1, north.midpoint(south)];
        self.fill([west - 1, ridge[0], ridge[1]], [east + 1, ridge[0], ridge[1]], "brick_slab");
        self.fill([9, EAVES + 1, 8], [10, ridge[0], 9], "cobblestone");
    }
}
