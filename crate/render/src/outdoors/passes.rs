//! The order in which the outdoors is drawn.

use cullery_core::scene::Material;
use cullery_core::vegetation::Patch;
use glam::{Mat4, Vec4};

use super::landscape::PATCH_CORNERS;
use super::{Batch, Landscape, Outdoors, Selection};
use crate::frame::Frame;
use crate::gl::{DEPTH_ONLY, IN_FRONT, OPAQUE, Program, ShadowTarget, State};
use crate::materials::cutoff;
use crate::programs::Unit;
use crate::records::Records;
use crate::renderer::Renderer;

/// Leaf cards are cut out, since so many cannot be sorted.
const BLEND_AS_OPAQUE: f32 = 0.5;

/// A selection, and where its records and its picks start.
struct Placed<'a> {
    selection: &'a Selection,
    first_patch: i32,
    first_picks: Vec<i32>,
}

pub struct OutdoorPasses<'a> {
    renderer: &'a Renderer,
    landscape: &'a Landscape,
    frame: &'a Frame<'a>,
    outdoors: &'a Outdoors<'a>,
    far: Option<Placed<'a>>,
    near: Option<Placed<'a>>,
    seen: Placed<'a>,
}

impl<'a> OutdoorPasses<'a> {
    pub fn new(renderer: &'a Renderer, frame: &'a Frame<'a>, records: &mut Records) -> Option<Self> {
        let (landscape, outdoors, mut picked) = (renderer.landscape.as_ref()?, frame.outdoors.as_ref()?, 0);
        let [far, near, seen] = landscape.selections(outdoors).map(|selection| {
            let texel = |patch: &Patch| patch.first.as_vec2().extend(patch.stride as f32).extend(patch.skirt);
            let first_pick = |batch: &Batch| {
                picked += batch.count() as i32;
                picked - batch.count() as i32
            };
            let first_patch = records.add(selection?.patches.iter().map(texel)).start as i32;
            Some(Placed {
                selection: selection?,
                first_patch,
                first_picks: selection?.batches.iter().map(first_pick).collect(),
            })
        });
        Some(Self { renderer, landscape, frame, outdoors, far, near, seen: seen? })
    }

    pub fn shadows(&self) {
        let Outdoors { near_shadow, far_shadow, .. } = self.outdoors;
        self.shadow(&self.landscape.far_shadow, self.far.as_ref(), far_shadow.world_to_clip, Unit::FarShadow);
        self.shadow(
            &self.renderer.shadow,
            self.near.as_ref(),
            near_shadow.map_or(Mat4::ZERO, |near| near.world_to_clip),
            Unit::Shadow,
        );
    }

    /// The nearest things tend to come first, so that less is shaded in vain.
    pub fn surfaces(&self) {
        let (gl, programs) = (&self.renderer.gl, &self.landscape.programs);
        gl.set_depth_bias(0.0);
        gl.set_state(OPAQUE);
        self.plants(programs.plant.bind(), &self.seen);
        self.patches(programs.terrain.bind(), &self.seen);
        programs.sky.bind();
        gl.draw_triangles(0..1, 1);
        self.water();
    }

    fn shadow(&self, target: &ShadowTarget, casters: Option<&Placed>, world_to_clip: Mat4, unit: Unit) {
        let (gl, programs) = (&self.renderer.gl, &self.landscape.programs);
        if let Some(casters) = casters {
            let aimed = |program: &'a Program| {
                program.bind().set_vec4s("u_to_map", &world_to_clip.to_cols_array_2d().map(Vec4::from));
                program
            };
            target.begin();
            gl.set_state(DEPTH_ONLY);
            gl.set_depth_bias(2.0);
            self.plants(aimed(&programs.plant_shadow), casters);
            self.patches(aimed(&programs.terrain_shadow), casters);
        }
        target.depth.bind(unit as u32);
    }

    fn patches(&self, program: &Program, placed: &Placed) {
        program.set_int("u_first", placed.first_patch);
        self.landscape.patch.bind();
        self.renderer.gl.set_faces(false, false);
        self.renderer.gl.draw_indexed(glow::TRIANGLES, 0..PATCH_CORNERS, placed.selection.patches.len());
    }

    fn plants(&self, program: &Program, placed: &Placed) {
        let (Renderer { gl, meshes, .. }, plain) = (self.renderer, Material::default());
        gl.set_faces(false, false);
        // What was bound last. None is the plain material of generated plants.
        let mut bound = Some(usize::MAX);
        for (batch, &first) in placed.selection.batches.iter().zip(&placed.first_picks) {
            let Some(mesh) = meshes.get(&batch.mesh) else { continue };
            mesh.vertices.bind(Unit::Vertices as u32);
            mesh.indices.buffer.bind();
            program.set_int("u_first", first);
            program.set_vec4("u_tint", batch.tint);
            for (primitive, range) in batch.mesh.primitives.iter().zip(&mesh.indices.ranges) {
                let own = (!batch.is_generated).then_some(primitive.material);
                if std::mem::replace(&mut bound, own) != own {
                    let material = own.and_then(|own| self.frame.materials.get(own)).unwrap_or(&plain);
                    self.renderer.bind_material(program, material, self.frame.images);
                    program.set_float("u_cutoff", cutoff(material.alpha_mode, BLEND_AS_OPAQUE));
                    program.set_int("u_is_generated", batch.is_generated.into());
                }
                gl.draw_indexed(glow::TRIANGLES, range.clone(), batch.count());
            }
        }
    }

    fn water(&self) {
        let (Renderer { gl, meshes, .. }, water) = (self.renderer, self.outdoors.water);
        if let Some(mesh) = meshes.get(water).filter(|_| !water.triangles.is_empty()) {
            gl.set_state(State { depth_write: true, ..IN_FRONT });
            self.landscape.programs.water.bind();
            mesh.vertices.bind(Unit::Vertices as u32);
            mesh.indices.buffer.bind();
            gl.draw_indexed(glow::TRIANGLES, 0..water.triangles.len() * 3, 1);
        }
    }
}
