//! All that rays can hit, as one data texture: a BLAS over each mesh's triangles, and a TLAS over the whole.
//! ray_traverse.glsl reads it.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::geometry::{Aabb, AabbTree};
use cullery_core::landscape::{Plant, Terrain, Wind};
use cullery_core::math::smoothstep;
use cullery_core::scene::{Material, Mesh};
use glam::{Affine3A, Vec3, Vec4};

use super::grass::BLADE_TEXELS;
use crate::frame::outdoors::{Batch, Instances, Outdoors, Sway};
use crate::gl::{Error, Result};
use crate::resources::materials::{BLEND_AS_CUTOUT, cutoff};
use crate::resources::records::transform_rows;

/// The terrain is cut into up to so many blocks per side, and a ray walks the cells of each that it meets.
const MAX_BLOCKS: usize = 128;
/// Offsets into the texture are floats, which count exactly up to here.
const MAX_TEXELS: usize = 1 << 24;
const ITEM_TEXELS: usize = 5;

/// What an item of the TLAS is. ray_traverse.glsl has the same numbers.
#[derive(Clone, Copy)]
enum Kind {
    Generated,
    Modelled,
    Water,
    Ground,
}

pub struct TraceScene {
    pub texels: Vec<Vec4>,
    /// Where the top tree, its items and the blades start, and how many items there are. The blades are numbered after
    /// them.
    pub layout: Vec4,
    /// The materials whose textures the atlas must hold, in the order of its cells.
    pub textured: Vec<usize>,
}

struct Builder<'a> {
    materials: &'a [Material],
    texels: Vec<Vec4>,
    textured: Vec<usize>,
    /// By the address of each mesh, where its tree starts, and its bounds.
    trees: BTreeMap<usize, (f32, Aabb)>,
    items: Vec<[Vec4; ITEM_TEXELS]>,
    boxes: Vec<Aabb>,
}

impl TraceScene {
    pub fn new(
        outdoors: &Outdoors,
        materials: &[Material],
        batches: &[Batch],
        leaves: &[Plant],
        blades: &[Vec4],
    ) -> Result<Self> {
        let mut builder = Builder {
            materials,
            texels: Vec::new(),
            textured: Vec::new(),
            trees: BTreeMap::new(),
            items: Vec::new(),
            boxes: Vec::new(),
        };
        builder.add_terrain(outdoors.terrain);
        if let Some(water) = outdoors.water {
            builder.add_instance(water, Kind::Water, &[Affine3A::IDENTITY], 0.0);
        }
        if batches.iter().map(Batch::count).sum::<usize>() * ITEM_TEXELS > MAX_TEXELS {
            return Err(Error::SceneTooLargeToTrace);
        }
        for batch in batches {
            builder.add_batch(batch, outdoors.winds[0]);
        }
        for (mesh, record) in
            outdoors.leaves.iter().flat_map(|particles| leaves.iter().map(|record| (&particles.mesh, record)))
        {
            builder.add_instance(mesh, Kind::Generated, &[record.transform()], 0.0);
        }

        let Builder { mut texels, textured, items, boxes, .. } = builder;
        let tree = AabbTree::new(boxes.into_iter().chain(blades.as_chunks().0.iter().map(blade_bounds))).flatten();
        let [top, first_item, first_blade] = [&tree, items.as_flattened(), blades].map(|part| {
            texels.extend_from_slice(part);
            (texels.len() - part.len()) as f32
        });
        let layout = Vec4::new(top, first_item, first_blade, items.len() as f32);
        if texels.len() > MAX_TEXELS {
            return Err(Error::SceneTooLargeToTrace);
        }
        Ok(Self { texels, layout, textured })
    }
}

impl Builder<'_> {
    fn add_terrain(&mut self, terrain: &Terrain) {
        let columns = terrain.heights.columns - 1;
        let rows = terrain.heights.rows - 1;
        let side = columns.max(rows).div_ceil(MAX_BLOCKS).max(4);
        for (west, north) in
            (0..rows).step_by(side).flat_map(|row| (0..columns).step_by(side).map(move |column| (column, row)))
        {
            let east = (west + side).min(columns);
            let south = (north + side).min(rows);
            let bounds = Aabb::around(
                (north..=south).flat_map(|row| (west..=east).map(move |column| terrain.vertex(column, row))),
            );
            let Aabb { min, max } = bounds.grown(0.01);
            self.items.push([
                min.extend(0.0),
                max.extend(0.0),
                Vec4::ZERO,
                Vec4::ZERO,
                Vec4::W * Kind::Ground as u8 as f32,
            ]);
            self.boxes.push(Aabb { min, max });
        }
    }

    fn add_batch(&mut self, batch @ Batch { mesh, is_generated, instances, .. }: &Batch, wind: Wind) {
        let kind = if *is_generated { Kind::Generated } else { Kind::Modelled };
        if let Instances::Transforms(transforms) = instances {
            for &[now, _] in transforms {
                self.add_instance(mesh, kind, &[now], 0.0);
            }
        }
        for plant in batch.runs().iter().flat_map(|(stand, run)| &stand.plants[run.clone()]) {
            match *instances {
                Instances::Plants { sway: Some(Sway { amount, height, eye, max_distance }), .. } => {
                    let fade = smoothstep(max_distance, max_distance * 0.7, plant.position.distance(eye));
                    self.add_instance(mesh, kind, &wind.bones(plant, height, amount * fade), height);
                }
                _ => self.add_instance(mesh, kind, &[plant.transform()], 0.0),
            }
        }
    }

    /// Adds one item for each bone, which holds the slice of the mesh that the bone moves. So a bent plant needs no
    /// BLAS of its own.
    fn add_instance(&mut self, mesh: &Arc<Mesh>, kind: Kind, bones: &[Affine3A], height: f32) {
        let (root, whole) = self.blas_of(mesh, kind);
        let slice_height = |slice: usize| match slice {
            0 => f32::MIN,
            _ if slice == bones.len() => f32::MAX,
            _ => height * slice as f32 / bones.len() as f32,
        };
        for (slice, bone) in bones.iter().enumerate() {
            let low = slice_height(slice);
            let high = slice_height(slice + 1);
            let bounds =
                Aabb { min: whole.min.with_y(whole.min.y.max(low)), max: whole.max.with_y(whole.max.y.min(high)) };
            if !bounds.is_empty() {
                let [x, y, z] = transform_rows(&bone.inverse());
                self.items.push([
                    x,
                    y,
                    z,
                    Vec4::new(root, low, high, 0.0),
                    bones[0].translation.extend(kind as u8 as f32),
                ]);
                self.boxes.push(Aabb::around(bounds.corners().map(|corner| bone.transform_point3(corner))).grown(1e-3));
            }
        }
    }

    /// Where a mesh's BLAS starts, and its bounds. The triangles lie before it, from the last to the first, at ten
    /// texels each.
    fn blas_of(&mut self, mesh: &Arc<Mesh>, kind: Kind) -> (f32, Aabb) {
        if let Some(&blas) = self.trees.get(&Arc::as_ptr(mesh).addr()) {
            return blas;
        }
        let plain = Material::default();
        for surface in mesh.primitives.iter().rev() {
            let material =
                self.materials.get(surface.material).filter(|_| matches!(kind, Kind::Modelled)).unwrap_or(&plain);
            let cell = material.base_color_texture.map_or(-1.0, |_| self.atlas_cell(surface.material));
            let uv = |vertex: usize| {
                let texture = material.base_color_texture?;
                Some(texture.transform.transform_point2(*mesh.uvs[texture.uv_set].get(vertex)?))
            };
            for corners in
                mesh.triangles[surface.range.clone()].iter().rev().map(|corners| corners.map(|vertex| vertex as usize))
            {
                self.texels
                    .extend(corners.map(|vertex| mesh.positions[vertex].extend(uv(vertex).unwrap_or_default().x)));
                self.texels.extend(corners.map(|vertex| {
                    mesh.normals.get(vertex).unwrap_or(&Vec3::Y).extend(uv(vertex).unwrap_or_default().y)
                }));
                self.texels
                    .extend(corners.map(|vertex| material.base_color * mesh.colors.get(vertex).unwrap_or(&Vec4::ONE)));
                self.texels.push(Vec4::new(cell, cutoff(material.alpha_mode, BLEND_AS_CUTOUT), 0.0, 0.0));
            }
        }
        let around =
            |corners: &[u32; 3]| Aabb::around(corners.map(|vertex| mesh.positions[vertex as usize])).grown(1e-4);
        let tree = AabbTree::new(mesh.triangles.iter().map(around));
        let blas = (self.texels.len() as f32, tree.bounds());
        self.texels.extend(tree.flatten());
        *self.trees.entry(Arc::as_ptr(mesh).addr()).or_insert(blas)
    }

    fn atlas_cell(&mut self, material: usize) -> f32 {
        if !self.textured.contains(&material) {
            self.textured.push(material);
        }
        self.textured.iter().take_while(|&&other| other != material).count() as f32
    }
}

/// The box around a blade's root, knee and tip, with room for its width or its head. It is empty if the blade is
/// culled.
fn blade_bounds([root, tip, last_tip, _, ground]: &[Vec4; BLADE_TEXELS]) -> Aabb {
    let points = [Vec3::ZERO, Vec3::Y * last_tip.w, tip.truncate()].map(|offset| root.truncate() + offset);
    if tip.w > 0.0 { Aabb::around(points).grown(tip.w.max(ground.w * 2.2)) } else { Aabb::EMPTY }
}
