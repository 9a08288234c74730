//! The order in which the outdoors is drawn.

use std::sync::Arc;

use cullery_core::scene::{Material, Mesh};
use cullery_core::vegetation::{BONES_PER_INSTANCE, Patch};
use glam::{Mat4, Vec4};

use super::bones::swaying_texels;
use super::landscape::PATCH_CORNERS;
use super::{Batch, Landscape, Outdoors, Plants, Selection};
use crate::frame::{Coat, Frame};
use crate::gl::{DEPTH_ONLY, IN_FRONT, OPAQUE, Program, ShadowTarget, State};
use crate::materials::{BLEND_AS_CUTOUT, cutoff};
use crate::programs::Unit;
use crate::records::Records;
use crate::renderer::Renderer;

const MAX_RAINDROPS: f32 = 9000.0;

/// A selection, and where its patches and each of its batches start among the records, the bones or the picks.
struct Placed<'a> {
    selection: &'a Selection,
    first_patch: i32,
    firsts: Vec<i32>,
}

/// Where instances get their places. instance.glsl has the same numbers.
enum Source {
    Picks,
    Bones,
    LeafParticles,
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
    pub fn new(
        renderer: &'a Renderer,
        landscape: &'a Landscape,
        frame: &'a Frame<'a>,
        records: &mut Records,
    ) -> Option<Self> {
        let outdoors = frame.outdoors.as_ref()?;
        let mut picked = 0;
        let mut bent = 0;
        let [far, near, seen] = landscape.selections(outdoors).map(|selection| {
            let texel = |patch: &Patch| patch.first.as_vec2().extend(patch.stride as f32).extend(patch.skirt);
            let first_patch = records.add(selection?.patches.iter().map(texel)).start as i32;
            let first = |batch: &Batch| {
                let first = match &batch.plants {
                    Plants::Loose(poses) => records.add_transforms(poses.as_flattened()),
                    Plants::Rooted { sway: Some(_), .. } => bent as i32,
                    Plants::Rooted { sway: None, .. } => picked as i32,
                };
                picked += batch.picks();
                bent += swaying_texels(batch);
                first
            };
            Some(Placed { selection: selection?, first_patch, firsts: selection?.batches.iter().map(first).collect() })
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
        let gl = &self.renderer.gl;
        let programs = &self.landscape.programs;
        gl.set_depth_bias(0.0);
        gl.set_state(OPAQUE);
        gl.set_faces(false, false);
        let opaque = || {
            self.landscape.grass.draw(gl, self.outdoors.meadow);
            self.plants(programs.plant.bind(), &self.seen);
            self.swarm(&programs.plant);
            self.patches(programs.terrain.bind(), &self.seen);
            programs.sky.bind();
            gl.draw_triangles(0..1, 1);
        };
        if self.outdoors.film.is_some() {
            self.renderer.target.with_motion(self.frame.size, opaque)
        } else {
            opaque()
        }
        self.water();
        if self.outdoors.rain > 0.0 {
            gl.set_state(IN_FRONT);
            programs.rain.bind();
            gl.draw_triangles(0..2 * (self.outdoors.rain * MAX_RAINDROPS) as usize, 1);
        }
    }

    fn shadow(&self, target: &ShadowTarget, casters: Option<&Placed>, world_to_clip: Mat4, unit: Unit) {
        let gl = &self.renderer.gl;
        let programs = &self.landscape.programs;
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
        let mut bound = None;
        self.renderer.gl.set_faces(false, false);
        for (batch, &first) in placed.selection.batches.iter().zip(&placed.firsts) {
            program.set_int("u_first", first);
            program.set_coat(batch.coat);
            program.set_int("u_has_grain", (!batch.is_generated && matches!(batch.plants, Plants::Loose(_))).into());
            let skin = match &batch.plants {
                Plants::Rooted { sway, .. } => {
                    sway.map(|sway| (self.landscape.skeletons.table(), BONES_PER_INSTANCE, sway.height))
                }
                Plants::Loose(_) => Some((&self.renderer.records, 1, 1.0)),
            };
            program.set_int("u_source", if skin.is_some() { Source::Bones } else { Source::Picks } as i32);
            if let Some((table, bones_per_instance, height)) = skin {
                table.bind(Unit::Bones as u32);
                program.set_vec4("u_skin", Vec4::new(bones_per_instance as f32, height, 0.0, 0.0));
            }
            self.instances(program, &batch.mesh, batch.is_generated, batch.count(), &mut bound);
        }
    }

    /// It takes the place of the arena, and so comes after all other plants.
    fn swarm(&self, program: &Program) {
        if let Some(swarm) = self.outdoors.swarm.filter(|swarm| self.landscape.swarms.is_seen(swarm, self.frame)) {
            self.landscape.swarms.bind(swarm);
            program.set_coat(Coat::default());
            program.set_int("u_has_grain", 0);
            program.set_int("u_source", Source::LeafParticles as i32);
            self.instances(program, &swarm.mesh, true, swarm.count, &mut None);
        }
    }

    /// `bound` is the material that the program has already, in which None is that of generated plants.
    fn instances(
        &self,
        program: &Program,
        mesh: &Arc<Mesh>,
        is_generated: bool,
        count: usize,
        bound: &mut Option<Option<usize>>,
    ) {
        let (Some(uploaded), plain) = (self.renderer.meshes.get(mesh), Material::default()) else { return };
        uploaded.vertices.bind(Unit::Vertices as u32);
        uploaded.indices.buffer.bind();
        for (primitive, range) in mesh.primitives.iter().zip(&uploaded.indices.ranges) {
            let own = (!is_generated).then_some(primitive.material);
            if bound.replace(own) != Some(own) {
                let material = own.and_then(|own| self.frame.materials.get(own)).unwrap_or(&plain);
                self.renderer.bind_material(program, material, self.frame.images);
                program.set_float("u_cutoff", cutoff(material.alpha_mode, BLEND_AS_CUTOUT));
                program.set_int("u_unlit", material.unlit.into());
                program.set_int("u_is_generated", is_generated.into());
            }
            self.renderer.gl.draw_indexed(glow::TRIANGLES, range.clone(), count);
        }
    }

    fn water(&self) {
        let Renderer { gl, meshes, .. } = self.renderer;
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
