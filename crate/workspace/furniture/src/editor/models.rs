//! The meshes that pieces and players are drawn with. An item's is made when it is first needed.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::furniture::{cuboid_faces, standing_box};
use cullery_core::geometry::Aabb;
use cullery_core::scene::{AlphaMode, Image, ImageAlpha, Material, Mesh, Primitive, Scene, Texture, Topology};
use cullery_editor::figure::figure;
use glam::{Vec2, Vec3};

use crate::document::{Catalogue, Part, Quad};

/// A piece is all one colour, that of its verdict. These tell its textures apart.
const SHADES: [f32; 4] = [0.72, 1.0, 0.45, 0.86];
/// The game draws no texel of an item that is clearer than this.
const ALPHA_CUTOFF: f32 = 0.1;

pub struct Model {
    pub mesh: Arc<Mesh>,
    /// The same with its textures, if any was found.
    pub textured: Option<Arc<Mesh>>,
    pub bounds: Aabb,
}

pub struct Models {
    /// Holds only materials and their images: first the plain one, and then one for each texture that is in use.
    pub scene: Scene,
    pub figure: Arc<Mesh>,
    /// The model of a piece whose item is in no file.
    marker: Model,
    items: BTreeMap<usize, Model>,
    /// The material of each of the catalogue's textures that is in use.
    materials: BTreeMap<usize, usize>,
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
            materials: BTreeMap::new(),
        }
    }
}

impl Models {
    pub fn build_missing(&mut self, catalogue: &Catalogue, items: impl Iterator<Item = usize>) {
        for item in items {
            if !self.items.contains_key(&item) {
                let source = &catalogue.items[item];
                let textured = (!source.quads.is_empty()).then(|| Arc::new(self.textured(&source.quads, catalogue)));
                self.items.insert(item, Model { textured, ..Model::of(&source.drawn_parts(catalogue.defaults)) });
            }
        }
    }

    fn textured(&mut self, quads: &[Quad], catalogue: &Catalogue) -> Mesh {
        const TRIANGLES: [[usize; 3]; 2] = [[0, 2, 1], [0, 3, 2]];
        let has_area = |Quad { corners: [a, b, c, _], .. }: &&Quad| (b - a).cross(c - a) != Vec3::ZERO;
        let mut quads: Vec<_> = quads.iter().filter(has_area).collect();
        quads.sort_by_key(|quad| quad.texture);
        let triangles = quads.iter().flat_map(|quad| TRIANGLES.map(|corners| corners.map(|at| quad.corners[at])));
        let mut mesh = Mesh::from_triangles(triangles, 0);
        mesh.uvs[0] = quads.iter().flat_map(|quad| TRIANGLES.as_flattened().iter().map(|&at| quad.uvs[at])).collect();
        mesh.primitives.clear();
        for run in quads.chunk_by(|a, b| a.texture == b.texture) {
            let start = mesh.primitives.last().map_or(0, |last| last.range.end);
            let material = run[0].texture.map_or(0, |texture| self.material_of(texture, catalogue));
            let range = start..start + run.len() * TRIANGLES.len();
            mesh.primitives.push(Primitive { topology: Topology::Triangles, range, material });
        }
        mesh
    }

    fn material_of(&mut self, texture: usize, catalogue: &Catalogue) -> usize {
        let Scene { materials, images, .. } = &mut self.scene;
        *self.materials.entry(texture).or_insert_with(|| {
            let base_color_texture = Some(Texture { image: images.len(), nearest: true, ..Texture::default() });
            let encoded = catalogue.textures[texture].png.clone();
            images.push(Arc::new(Image { name: "A texture of the pack".into(), encoded, alpha: ImageAlpha::Unknown }));
            let alpha_mode = AlphaMode::Mask(ALPHA_CUTOFF);
            materials.push(Material { base_color_texture, alpha_mode, double_sided: false, ..materials[0].clone() });
            materials.len() - 1
        })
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
        let bounds = Aabb::around(mesh.positions.iter().copied().chain([Vec3::ZERO]));
        Self { bounds, mesh: Arc::new(mesh), textured: None }
    }
}
