//! The order in which the outdoors is drawn.

use std::sync::Arc;

use cullery_core::landscape::{BONES_PER_INSTANCE, Patch};
use cullery_core::scene::{Material, Mesh};
use glam::{Mat4, UVec2, Vec4};

use super::wind_bones::bone_texels;
use super::{Landscape, PATCH_INDICES};
use crate::frame::outdoors::{Batch, DrawList, Instances, Outdoors};
use crate::frame::shadow::MAP_SIDE;
use crate::frame::{Frame, MaterialOverride};
use crate::gl::{DEPTH_ONLY, IN_FRONT, OPAQUE, Program, State, Target, TargetTexture};
use crate::resources::Resources;
use crate::resources::materials::{BLEND_AS_CUTOUT, cutoff};
use crate::resources::programs::Unit;
use crate::resources::records::Records;

const MAX_RAINDROPS: f32 = 9000.0;

/// A draw list, and where its patches and each of its batches start among the records, the bones or the plant indices.
struct UploadedList<'a> {
    list: &'a DrawList,
    first_patch: i32,
    firsts: Vec<i32>,
}

/// Where instances get their transforms. instance.glsl has the same numbers.
enum InstanceSource {
    Arena,
    Bones,
    LeafParticles,
}

pub struct OutdoorPasses<'a> {
    resources: &'a Resources,
    landscape: &'a Landscape,
    frame: &'a Frame<'a>,
    outdoors: &'a Outdoors<'a>,
    far: Option<UploadedList<'a>>,
    near: Option<UploadedList<'a>>,
    visible: UploadedList<'a>,
}

impl<'a> OutdoorPasses<'a> {
    pub fn new(
        resources: &'a Resources,
        landscape: &'a Landscape,
        frame: &'a Frame<'a>,
        records: &mut Records,
    ) -> Option<Self> {
        let outdoors = frame.outdoors.as_ref()?;
        let mut plant_count = 0;
        let mut bone_texel_count = 0;
        let [far, near, visible] = landscape.draw_lists(outdoors).map(|list| {
            let texel = |patch: &Patch| patch.first.as_vec2().extend(patch.stride as f32).extend(patch.skirt);
            let first_patch = records.add(list?.patches.iter().map(texel)).start as i32;
            let first = |batch: &Batch| {
                let first = match &batch.instances {
                    Instances::Transforms(transforms) => records.add_transforms(transforms.as_flattened()),
                    Instances::Plants { sway: Some(_), .. } => bone_texel_count as i32,
                    Instances::Plants { sway: None, .. } => plant_count as i32,
                };
                plant_count += batch.plant_count();
                bone_texel_count += bone_texels(batch);
                first
            };
            Some(UploadedList { list: list?, first_patch, firsts: list?.batches.iter().map(first).collect() })
        });
        Some(Self { resources, landscape, frame, outdoors, far, near, visible: visible? })
    }

    pub fn draw_shadows(&self) {
        let Outdoors { near_shadow, far_shadow, .. } = self.outdoors;
        if let Some(target) = &self.landscape.far_shadow {
            if let Some(casters) = &self.far {
                target.begin();
                self.draw_casters(casters, far_shadow.world_to_clip);
            }
            target.depth.bind(Unit::FarShadow as u32);
        }
        let targets = &self.resources.targets;
        if let Some((casters, shadow)) = self.near.as_ref().zip(*near_shadow) {
            targets.begin(Target::Shadow, UVec2::splat(MAP_SIDE));
            self.draw_casters(casters, shadow.world_to_clip);
        }
        targets.bind(TargetTexture::Shadow, Unit::Shadow as u32);
    }

    /// Whether the frame has motion vectors.
    pub fn has_motion(&self) -> bool {
        self.outdoors.taa.is_some() && self.resources.targets.shared.can_have_motion()
    }

    /// Draws roughly front to back, to reduce overdraw.
    pub fn draw_surfaces(&self) {
        let gl = &self.resources.gl;
        let programs = &self.landscape.programs;
        gl.set_depth_bias(0.0);
        gl.set_state(OPAQUE);
        gl.set_faces(false, false);
        let opaque = || {
            self.landscape.grass.draw(gl, self.outdoors.meadow);
            self.draw_batches(programs.plant.bind(), &self.visible);
            self.draw_leaves(&programs.plant);
            self.draw_patches(programs.terrain.bind(), &self.visible);
            programs.sky.bind();
            gl.draw_triangles(0..1, 1);
        };
        if self.has_motion() {
            self.resources.targets.with_motion(opaque)
        } else {
            opaque()
        }
        self.draw_water();
        if self.outdoors.rain > 0.0 {
            gl.set_state(IN_FRONT);
            programs.rain.bind();
            gl.draw_triangles(0..2 * (self.outdoors.rain * MAX_RAINDROPS) as usize, 1);
        }
    }

    fn draw_casters(&self, casters: &UploadedList, world_to_clip: Mat4) {
        let gl = &self.resources.gl;
        let programs = &self.landscape.programs;
        let bind_with_matrix = |program: &'a Program| {
            program.bind().set_vec4s("u_world_to_map", &world_to_clip.to_cols_array_2d().map(Vec4::from));
            program
        };
        gl.set_state(DEPTH_ONLY);
        gl.set_depth_bias(2.0);
        self.draw_batches(bind_with_matrix(&programs.plant_shadow), casters);
        self.draw_patches(bind_with_matrix(&programs.terrain_shadow), casters);
    }

    fn draw_patches(&self, program: &Program, uploaded: &UploadedList) {
        program.set_int("u_first", uploaded.first_patch);
        self.landscape.patch_indices.bind();
        self.resources.gl.set_faces(false, false);
        self.resources.gl.draw_indexed(glow::TRIANGLES, 0..PATCH_INDICES, uploaded.list.patches.len());
    }

    fn draw_batches(&self, program: &Program, uploaded: &UploadedList) {
        let mut bound_material = None;
        self.resources.gl.set_faces(false, false);
        for (batch, &first) in uploaded.list.batches.iter().zip(&uploaded.firsts) {
            program.set_int("u_first", first);
            program.set_material_override(batch.material_override);
            program.set_int(
                "u_has_grain",
                (!batch.is_generated && matches!(batch.instances, Instances::Transforms(_))).into(),
            );
            let skin = match &batch.instances {
                Instances::Plants { sway, .. } => {
                    sway.map(|sway| (self.landscape.wind_bones.texture(), BONES_PER_INSTANCE, sway.height))
                }
                Instances::Transforms(_) => Some((&self.resources.records, 1, 1.0)),
            };
            program
                .set_int("u_source", if skin.is_some() { InstanceSource::Bones } else { InstanceSource::Arena } as i32);
            if let Some((texture, bones_per_instance, height)) = skin {
                texture.bind(Unit::Bones as u32);
                program.set_vec4("u_skin", Vec4::new(bones_per_instance as f32, height, 0.0, 0.0));
            }
            self.draw_instances(program, &batch.mesh, batch.is_generated, batch.count(), &mut bound_material);
        }
    }

    /// The leaves are bound in the arena's texture unit, and so come after all other plants.
    fn draw_leaves(&self, program: &Program) {
        if let Some(leaves) = self.outdoors.leaves.filter(|leaves| self.landscape.leaves.is_visible(leaves, self.frame))
        {
            self.landscape.leaves.bind(leaves);
            program.set_material_override(MaterialOverride::default());
            program.set_int("u_has_grain", 0);
            program.set_int("u_source", InstanceSource::LeafParticles as i32);
            self.draw_instances(program, &leaves.mesh, true, leaves.count, &mut None);
        }
    }

    /// `bound_material` is the material that the program has already. Its inner None is that of generated plants.
    fn draw_instances(
        &self,
        program: &Program,
        mesh: &Arc<Mesh>,
        is_generated: bool,
        count: usize,
        bound_material: &mut Option<Option<usize>>,
    ) {
        let Some(gpu_mesh) = self.resources.meshes.get(mesh) else { return };
        let plain = Material::default();
        gpu_mesh.vertices.bind(Unit::Vertices as u32);
        gpu_mesh.indices.buffer.bind();
        for (primitive, range) in mesh.primitives.iter().zip(&gpu_mesh.indices.ranges) {
            let material_index = (!is_generated).then_some(primitive.material);
            if bound_material.replace(material_index) != Some(material_index) {
                let material = material_index
                    .and_then(|material_index| self.frame.materials.get(material_index))
                    .unwrap_or(&plain);
                self.resources.bind_material(program, material, self.frame.images);
                program.set_float("u_cutoff", cutoff(material.alpha_mode, BLEND_AS_CUTOUT));
                program.set_int("u_unlit", material.unlit.into());
                program.set_int("u_is_generated", is_generated.into());
            }
            self.resources.gl.draw_indexed(glow::TRIANGLES, range.clone(), count);
        }
    }

    fn draw_water(&self) {
        let Resources { gl, meshes, .. } = self.resources;
        if let Some(water) = self.outdoors.water.filter(|water| !water.triangles.is_empty())
            && let Some(mesh) = meshes.get(water)
        {
            gl.set_state(State { depth_write: true, ..IN_FRONT });
            self.landscape.programs.water.bind();
            mesh.vertices.bind(Unit::Vertices as u32);
            mesh.indices.buffer.bind();
            gl.draw_indexed(glow::TRIANGLES, 0..water.triangles.len() * 3, 1);
        }
    }
}
