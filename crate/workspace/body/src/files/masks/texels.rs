//! Between a set of triangles and a black-and-white image in UV space, by the rules that other tools read one with.

use cullery_core::geometry::TriangleSet;
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// When a tool takes a triangle to be black. Each reads the nearest texel of UV 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum TexelRule {
    /// All three corners are, as in Avatar Optimizer.
    All,
    /// Any corner is, as in Modular Avatar's Mesh Cutter.
    Any,
    Centroid,
}

/// The row that texels are counted from. It decides which of two a UV on the edge between them reads.
#[derive(Clone, Copy, PartialEq)]
pub enum FirstRow {
    /// As in Unity, whose v is 1 less glTF's.
    Bottom,
    /// As in the mask textures of format 1.
    Top,
}

pub struct Texels {
    pub size: IVec2,
    pub first_row: FirstRow,
    /// Rows run from the top, as glTF's v does.
    pub black: Vec<bool>,
}

/// A triangle's number and its corners in UV space.
pub type Face = (usize, [Vec2; 3]);

impl Texels {
    /// Where `rule` cannot tell a hidden triangle from a kept one, both stay: a leftover is better than a hole.
    pub fn bake(faces: &[Face], hidden: &TriangleSet, rule: TexelRule, side: i32) -> Self {
        let mut image =
            Self { size: IVec2::splat(side), first_row: FirstRow::Bottom, black: vec![false; (side * side) as usize] };
        let (gone, kept): (Vec<&Face>, Vec<_>) = faces.iter().partition(|(triangle, _)| hidden.contains(*triangle));
        for (_, corners) in &gone {
            image.fill(*corners, true);
        }
        for (_, corners) in &kept {
            image.fill(*corners, false);
        }

        // The fill is for people and for shaders. What the rule reads is set texel by texel.
        let mut needed_by = vec![0u8; image.black.len()];
        for texel in gone.iter().flat_map(|(_, corners)| image.samples(*corners, rule)).collect::<Vec<_>>() {
            image.black[texel] = true;
            needed_by[texel] = needed_by[texel].saturating_add(1);
        }
        for &&(_, corners) in &kept {
            let mut samples = image.samples(corners, rule);
            samples.sort_by_key(|&texel| needed_by[texel]);
            for texel in samples {
                image.black[texel] &= !image.hides(corners, rule);
            }
        }
        image
    }

    /// The triangles that a tool would remove.
    pub fn read(&self, faces: &[Face], rule: TexelRule) -> TriangleSet {
        faces.iter().filter(|(_, corners)| self.hides(*corners, rule)).map(|&(triangle, _)| triangle).collect()
    }

    fn hides(&self, corners: [Vec2; 3], rule: TexelRule) -> bool {
        let black = self.samples(corners, rule).map(|texel| self.black[texel]);
        if rule == TexelRule::Any { black.contains(&true) } else { !black.contains(&false) }
    }

    fn samples(&self, corners: [Vec2; 3], rule: TexelRule) -> [usize; 3] {
        let is_flipped = self.first_row == FirstRow::Bottom;
        let [a, b, c] = corners.map(|uv| if is_flipped { uv.with_y(1.0 - uv.y) } else { uv });
        let points = if rule == TexelRule::Centroid { [(a + b + c) / 3.0; 3] } else { [a, b, c] };
        points.map(|uv| {
            let texel = ((uv - uv.floor()) * self.size.as_vec2()).as_ivec2().min(self.size - 1);
            self.index_of(if is_flipped { texel.with_y(self.size.y - 1 - texel.y) } else { texel })
        })
    }

    fn index_of(&self, texel: IVec2) -> usize {
        let wrapped = texel.rem_euclid(self.size);
        (wrapped.y * self.size.x + wrapped.x) as usize
    }

    /// Sets the texels whose centres are in the triangle. One that spans many tiles is filled in the first.
    fn fill(&mut self, corners: [Vec2; 3], black: bool) {
        let tile = corners[0].min(corners[1]).min(corners[2]).floor();
        let [a, b, c] = corners.map(|uv| (uv - tile) * self.size.as_vec2());
        let first = a.min(b).min(c).as_ivec2();
        let last = a.max(b).max(c).as_ivec2().min(first + self.size - 1);
        for texel in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y))) {
            let centre = texel.as_vec2() + 0.5;
            let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(centre - from));
            if sides.iter().all(|&side| side >= 0.0) != sides.iter().all(|&side| side <= 0.0) {
                let index = self.index_of(texel);
                self.black[index] = black;
            }
        }
    }
}
