//! The meshes that pieces and players are drawn with. An item's is made when it is first needed.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::furniture::{cuboid_faces, standing_box};
use cullery_core::geometry::Aabb;
use cullery_core::scene::{Material, Mesh, Scene};
use cullery_editor::figure::figure;
use glam::{Vec2, Vec3};

use crate::document::{Catalogue, Part};

/// A piece is all one colour, that of its verdict. These tell its textures apart.
const SHADES: [f32; 4] = [0.72, 1.0, 0.45, 0.86];

pub struct Model {
    pub mesh: Arc<Mesh>,
    pub bounds: Aabb,
}

pub struct Models {
    /// Holds nothing but the one material that all pieces and players share.
    pub scene: Scene,
    pub figure: Arc<Mesh>,
    /// The model of a piece whose item is in no file.
    marker: Model,
    items: BTreeMap<usize, Model>,
}

impl Default for Models {
    fn default() -> Self {
        Self {
            scene: Scene {
                materials: vec![Material { metallic: 0.0, roughness: 0.85, double_sided: true, ..Material::default() }],
                ..Scene::default()
            },
            figure: Arc::new(figure(0)),
            marker: Model::of(&[Part::filling(standing_box(Vec3::ZERO, Vec2::splat(0.5)), 0)]),
            items: BTreeMap::new(),
        }
    }
}

impl Models {
    pub fn build_missing(&mut self, catalogue: &Catalogue, items: impl Iterator<Item = usize>) {
        for item in items {
            self.items.entry(item).or_insert_with(|| Model::of(&catalogue.items[item].drawn_parts(catalogue.defaults)));
        }
    }

    pub fn of(&self, item: Option<usize>) -> &Model {
        item.and_then(|item| self.items.get(&item)).unwrap_or(&self.marker)
    }
}

impl Model {
    fn of(parts: &[Part]) -> Self {
        let faces = parts.iter().flat_map(|part| cuboid_faces(part.transform).map(|face| (face, part.texture_index)));
        let faces = faces.filter(|([_, u, v], _)| u.cross(*v) != Vec3::ZERO);
        let triangles = faces.clone().flat_map(|([at, u, v], _)| [[at, at + u, at + u + v], [at, at + u + v, at + v]]);
        let colors = faces.flat_map(|(_, texture_index)| {
            [Vec3::splat(SHADES[usize::from(texture_index) % SHADES.len()]).extend(1.0); 6]
        });
        let mesh = Mesh { colors: colors.collect(), ..Mesh::from_triangles(triangles, 0) };
        Self { bounds: Aabb::around(mesh.positions.iter().copied().chain([Vec3::ZERO])), mesh: Arc::new(mesh) }
    }
}
