//! Furniture, wares, ornaments and effects. Each stands on the origin and faces +Z.

use cullery_rooms::sample::carving::Finish::Matt;
use cullery_rooms::sample::carving::Object;
use cullery_rooms::sample::furniture::{self, BLUE, DARK_OAK, FIRELIGHT, GOLD, IRON, LINEN, OAK, RED};
use glam::{UVec2, Vec3, vec2, vec3};

use super::masonry::{Masonry, sheet};
use super::pieces::Model;

pub const COUNTER: f32 = 0.9;
const STAVES: Masonry = Masonry { color: OAK, size: vec2(0.2, 0.2), bump: 0.003, variety: 0.12 };
const COBBLES: Masonry = Masonry { color: vec3(0.25, 0.24, 0.225), size: vec2(1.3, 0.65), bump: 0.025, variety: 0.16 };

pub const TABLE: Model = ("Table", furniture::table);
pub const BED: Model = ("Bed", furniture::bed);
pub const CHEST: Model = ("Chest", furniture::chest);
pub const CRATES: Model = ("Crates", furniture::crates);
pub const SHELVES: Model = ("Shelves", furniture::bookcase);
pub const RACK: Model = ("Rack", furniture::rack);
pub const WELL: Model = ("Well", furniture::well);
pub const COINS: Model = ("Coins", furniture::coins);
pub const BARREL: Model = ("Barrel", |object| {
    STAVES.turn(object, 16, &[[0.3, 0.0], [0.38, 0.3], [0.38, 0.62], [0.3, 0.92], [0.0, 0.9]]);
    for y in [0.27, 0.6] {
        object.lathe([0.0, y, 0.0], 16, &[[0.395, 0.0], [0.395, 0.05]], Matt(IRON));
    }
});
pub const STALLS: [Model; 2] =
    [("Stall_Red", |object| stall(object, RED * 1.2)), ("Stall_Blue", |object| stall(object, BLUE * 1.2))];
pub const WARES: [Model; 3] = [
    ("Bottle", |object| {
        turned(
            object,
            &[[0.0, 0.0], [0.06, 0.0], [0.065, 0.17], [0.02, 0.24], [0.022, 0.33], [0.0, 0.33]],
            vec3(0.04, 0.24, 0.1),
        )
    }),
    ("Jug", |object| {
        turned(
            object,
            &[[0.0, 0.0], [0.07, 0.0], [0.12, 0.1], [0.1, 0.2], [0.05, 0.26], [0.07, 0.3], [0.0, 0.27]],
            vec3(0.5, 0.2, 0.08),
        )
    }),
    ("Bread", |object| {
        turned(
            object,
            &[[0.0, 0.0], [0.11, 0.0], [0.13, 0.04], [0.11, 0.09], [0.06, 0.125], [0.0, 0.135]],
            vec3(0.6, 0.36, 0.12),
        )
    }),
];
pub const BANNER: Model = ("Banner", |object| {
    object.block([0.0, 0.0, 0.1], [1.3, 0.07, 0.07], DARK_OAK);
    let fold = |at: UVec2| 0.14 + 0.012 * at.y as f32 * (at.x % 3) as f32 / 2.0;
    let point = |at: UVec2| {
        vec3(0.55 - at.x as f32 * 1.1 / 6.0, at.y as f32 * -(0.26 - 0.012 * at.x.abs_diff(3) as f32), fold(at))
    };
    sheet(
        object,
        UVec2::new(6, 10),
        point,
        |facet| if (2..4).contains(&facet.x) || facet.y == 3 { GOLD } else { BLUE },
    );
});
pub const FLAG: Model = ("Flag", |object| {
    object.block([0.0; 3], [0.08, 2.6, 0.08], DARK_OAK);
    let point = |at: UVec2| {
        let along = at.x as f32 / 12.0;
        vec3(
            along * 2.2,
            2.05 + (at.y as f32 / 4.0 - 0.5) * (1.0 - 0.7 * along) - along * 0.2,
            libm::sinf(along * 9.0) * 0.2 * along,
        )
    };
    sheet(object, UVec2::new(12, 4), point, |facet| if facet.y < 2 { GOLD } else { BLUE * 1.3 });
});
pub const SIGN: Model = ("Sign", |object| {
    object.block([0.0, 0.7, 0.55], [0.05, 0.05, 1.1], IRON);
    for z in [0.35, 0.9] {
        object.block([0.0, 0.55, z], [0.02, 0.15, 0.02], IRON);
    }
    object.block([0.0, 0.0, 0.62], [0.05, 0.55, 0.75], OAK * 1.3);
    object.block([0.0, 0.13, 0.62], [0.07, 0.28, 0.28], GOLD);
});
pub const LANTERN: Model = ("Lantern", |object| {
    turned(object, &[[0.25, 0.0], [0.07, 0.15], [0.06, 1.0], [0.34, 1.25], [0.0, 1.22]], IRON * 1.5)
});
pub const FLAME: Model = ("Flame", |object| {
    for (x, z, size) in [(0.0, 0.0, 0.42), (0.14, 0.06, 0.26), (-0.1, 0.11, 0.3), (-0.04, -0.14, 0.24)] {
        furniture::flame(object, [x, 0.0, z], size, FIRELIGHT);
    }
});
pub const SMOKE: Model = ("Smoke", |object| {
    for puff in (0..4).map(|puff| puff as f32) {
        let ball = [[0.0, -1.0], [0.7, -0.7], [1.0, 0.0], [0.7, 0.7], [0.0, 1.0]]
            .map(|point| point.map(|part| part * (0.16 + 0.06 * puff)));
        object.lathe([0.08 * puff * puff, 0.2 + puff * 0.55, 0.0], 8, &ball, Matt(Vec3::splat(0.6 + 0.06 * puff)));
    }
});
pub const SQUARE: Model =
    ("Street_Market", |object| COBBLES.lay(object, vec3(-16.0, 0.04, 11.5), [Vec3::X * 32.0, Vec3::NEG_Z * 22.0]));
pub const STREET: Model =
    ("Street", |object| COBBLES.lay(object, vec3(-3.5, 0.04, 0.0), [Vec3::X * 7.0, Vec3::NEG_Z * 13.0]));

fn turned(object: &mut Object, profile: &[[f32; 2]], color: Vec3) {
    object.lathe([0.0; 3], 12, profile, Matt(color));
}

fn stall(object: &mut Object, cloth: Vec3) {
    Masonry { size: vec2(1.3, 0.22), ..STAVES }.build(object, [-1.3, 0.0, -0.1], [1.3, COUNTER, 0.8]);
    for (x, z) in [(-1.35, -0.9), (1.35, -0.9), (-1.35, 0.85), (1.35, 0.85)] {
        object.block([x, 0.0, z], [0.09, 2.35 - z * 0.25, 0.09], DARK_OAK);
    }
    let point = |at: UVec2| {
        let back = at.y.saturating_sub(1) as f32 / 5.0;
        let height = if at.y == 0 { 1.85 } else { 2.1 + back * 0.55 - 0.4 * back * (1.0 - back) };
        vec3(at.x as f32 * 0.3 - 1.5, height, 1.15 - back * 2.2)
    };
    sheet(object, UVec2::new(10, 6), point, |facet| if facet.x.is_multiple_of(2) { cloth } else { LINEN });
}
