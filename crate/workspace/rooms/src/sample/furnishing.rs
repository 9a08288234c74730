//! Where the furniture stands.

use glam::{Affine3A, Quat, Vec3};

use super::carving::Object;
use super::furniture::*;
use super::plan::UPSTAIRS as UP;

/// Which way a piece faces, in quarter turns.
const S: f32 = 0.0;
const E: f32 = 1.0;
const N: f32 = 2.0;
const W: f32 = 3.0;

/// A name, a shape, and each placement as X, Y, Z and facing.
type Kind = (&'static str, fn(&mut Object), &'static [[f32; 4]]);

#[rustfmt::skip]
const KINDS: &[Kind] = &[
    ("Torch", torch, &[
        [5.7, 0.0, 1.2, W], [5.7, 0.0, 4.8, W],
        [8.0, 0.0, 4.5, N], [12.0, 0.0, 1.5, S], [16.0, 0.0, 4.5, N], [20.0, 0.0, 4.5, N], [24.0, 0.0, 1.5, S], [28.0, 0.0, 4.5, N],
        [10.0, 0.0, -5.5, S], [11.5, 0.0, 0.9, N], [18.0, 0.0, -5.5, S], [16.5, 0.0, 0.9, N], [26.4, 0.0, 0.9, N], [29.7, 0.0, -2.0, W],
        [9.0, 0.0, 5.1, S], [13.7, 0.0, 8.0, W], [18.0, 0.0, 5.1, S], [18.0, 0.0, 11.5, N],
        [26.0, 0.0, 5.1, S], [26.0, 2.1, 11.5, N], [29.7, UP, 6.5, W],
        [27.0, UP, 1.5, S], [24.0, UP, 4.5, N], [27.5, UP, 0.9, N], [36.0, 0.0, 8.7, N],
    ]),
    ("Brazier", brazier, &[[1.1, 0.0, 1.6, S], [40.6, 0.0, 0.4, S], [40.6, 0.0, 5.6, S], [31.3, 0.0, -1.6, S]]),
    ("Cold fire", cold_fire, &[[31.2, 0.0, 14.8, S], [40.8, 0.0, 10.2, S], [37.0, 0.0, 14.9, S]]),
    ("Chandelier", chandelier, &[[36.0, 0.0, 3.0, S]]),
    ("Hearth", hearth, &[[6.3, 0.0, 8.3, E], [22.3, UP, -2.6, E]]),
    ("Barrel", barrel, &[
        [0.9, 0.0, 5.1, S], [1.7, 0.0, 5.2, S], [13.1, 0.0, 0.3, S], [7.0, 0.0, 10.9, S], [7.8, 0.0, 11.0, S],
        [15.0, 0.0, 5.7, S], [15.8, 0.0, 5.7, S], [15.0, 0.0, 6.5, S], [21.1, 0.0, 8.0, S], [21.1, 0.0, 8.8, S], [26.2, 0.0, 8.9, S],
    ]),
    ("Crates", crates, &[[4.6, 0.0, -0.9, S], [20.6, 0.0, 5.8, S], [20.5, 0.0, 10.9, N], [17.8, 0.0, 8.0, 0.3], [15.4, 0.0, 0.3, N]]),
    ("Chest", chest, &[[16.2, 0.0, 11.1, N], [21.3, 0.0, -4.6, W], [29.3, UP, -0.6, W], [6.7, 0.0, -0.9, E]]),
    ("Table", table, &[
        [11.0, 0.0, -1.7, S], [10.3, 0.0, 8.4, E], [25.8, 0.0, -2.3, S],
        [34.6, 0.0, -1.1, S], [37.4, 0.0, -1.1, S], [35.0, 0.0, 7.0, S], [37.8, 0.0, 7.0, S],
    ]),
    ("Bed", bed, &[[7.1, 0.0, -4.4, S], [8.7, 0.0, -4.4, S], [27.2, UP, -4.4, S]]),
    ("Bookcase", bookcase, &[[23.5, 0.0, -5.5, S], [25.4, 0.0, -5.5, S], [27.3, 0.0, -5.5, S], [22.3, 0.0, -3.0, E], [24.6, 0.0, 0.9, N], [29.7, UP, -3.2, W]]),
    ("Spear rack", rack, &[[16.0, 0.0, -5.5, S], [20.0, 0.0, -5.5, S], [21.7, 0.0, -2.3, W], [12.2, 0.0, -5.5, S]]),
    ("Armour", armour, &[[17.0, 0.0, -2.2, E], [18.8, 0.0, -2.2, W], [16.0, 0.0, 1.9, S], [22.8, UP, 3.0, E]]),
    ("Statue", statue, &[[43.8, 0.0, 3.0, W]]),
    ("Throne", throne, &[[39.4, 0.0, 3.0, W]]),
    ("Banner", banner, &[[2.6, 0.0, -1.5, S], [3.0, 0.0, 5.7, N], [41.7, 1.5, -1.2, W], [41.7, 1.5, 7.2, W], [34.0, 1.5, -2.7, S], [38.0, 1.5, -2.7, S]]),
    ("Rug", rug, &[[3.0, 0.0, 3.0, S], [32.6, 0.0, 3.0, S], [36.2, 0.0, 3.0, S], [25.4, UP, -2.4, E], [26.2, UP, 3.0, S]]),
    ("Coins", coins, &[[8.6, 0.0, -1.6, S]]),
    ("Pillar", pillar, &[[33.0, 0.0, 0.6, S], [33.0, 0.0, 5.4, S], [38.0, 0.0, 0.6, S], [38.0, 0.0, 5.4, S]]),
    ("Fallen column", fallen_column, &[[40.2, 0.0, 15.4, N]]),
    ("Tomb", tomb, &[[34.4, 0.0, 12.6, S], [36.2, 0.0, 12.0, S], [38.0, 0.0, 12.6, S]]),
    ("Portcullis", portcullis, &[[32.5, 0.0, 9.16, S]]),
    ("Railing", railing, &[[29.85, UP, 3.0, E]]),
    ("Staircase", staircase, &[[23.6, 0.0, 6.8, S]]),
    ("Fir", tree, &[[-6.4, 0.0, -2.7, S], [-6.3, 0.0, 2.1, 0.4], [-2.0, 0.0, -2.8, 0.2]]),
    ("Well", well, &[[-4.6, 0.0, -0.3, E]]),
];

pub fn place_furniture() -> impl Iterator<Item = Object> {
    KINDS.iter().flat_map(|&(name, carve, placements)| {
        placements.iter().zip(1..).map(move |(&[x, y, z, facing], number)| {
            let mut object = Object::new(if placements.len() > 1 { format!("{name} {number}") } else { name.into() });
            let turn = Quat::from_rotation_y(facing * std::f32::consts::FRAC_PI_2);
            object.frame = Affine3A::from_rotation_translation(turn, Vec3::new(x, y, z));
            carve(&mut object);
            object
        })
    })
}
