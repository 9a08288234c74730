//! The meshes that pieces and players are drawn with. An item's is made when it is first needed.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::furniture::{cuboid_faces, standing_box};
use cullery_core::geometry::Aabb;
use cullery_core::scene::{Material, Mesh};
use cullery_document::furniture::{Catalogue, Part};
use glam::{Vec2, Vec3};

use cullery_document::figure::figure;

/// A piece is all one colour, that of its verdict. These tell its textures apart.
const SHADES: [f32; 4] = [0.72, 1.0, 0.45, 0.86];

pub struct Model {
    pub mesh: Arc<Mesh>,
    pub bounds: Aabb,
}

pub struct Models {
    pub materials: [Material; 1],
    pub figure: Arc<Mesh>,
    /// For a piece whose item is in no file.
    marker: Model,
    items: BTreeMap<usize, Model>,
}

impl Default for Models {
    fn default() -> Self {
        Self {
            materials: [Material { metallic: 0.0, roughness: 0.85, double_sided: true, ..Material::default() }],
            figure: Arc::new(figure(0)),
            marker: Model::of(&[Part::filling(standing_box(Vec3::ZERO, Vec2::splat(0.5)), 0)]),
            items: BTreeMap::new(),
        }
    }
}

impl Models {
    pub fn provide(&mut self, catalogue: &Catalogue, items: impl Iterator<Item = usize>) {
        for item in items {
            self.items.entry(item).or_insert_with(|| Model::of(&catalogue.items[item].look(catalogue.defaults)));
        }
    }

    pub fn of(&self, item: Option<usize>) -> &Model {
        item.and_then(|item| self.items.get(&item)).unwrap_or(&self.marker)
    }
}

impl Model {
    fn of(parts: &[Part]) -> Self {
        let faces = parts.iter().flat_map(|part| cuboid_faces(part.place).map(|face| (face, part.tone)));
        let faces = faces.filter(|([_, u, v], _)| u.cross(*v) != Vec3::ZERO);
        let triangles = faces.clone().flat_map(|([at, u, v], _)| [[at, at + u, at + u + v], [at, at + u + v, at + v]]);
        let colors = faces.flat_map(|(_, tone)| [Vec3::splat(SHADES[usize::from(tone) % SHADES.len()]).extend(1.0); 6]);
        let mesh = Mesh { colors: colors.collect(), ..Mesh::of_triangles(triangles, 0) };
        Self { bounds: Aabb::around(mesh.positions.iter().copied().chain([Vec3::ZERO])), mesh: Arc::new(mesh) }
    }
}
