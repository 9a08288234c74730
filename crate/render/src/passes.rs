//! The order in which a frame is drawn.

use cullery_core::scene::{AlphaMode, Primitive, Topology};
use glam::{UVec2, Vec4};

use crate::frame::{Draw, Fill, Frame, MaterialOverride, Shading, TileMaterial, shadow};
use crate::gl::{DEPTH_ONLY, IN_FRONT, ON_SURFACE, ON_TOP, OPAQUE, Program, Result, State, Target, TargetTexture};
use crate::landscape::{Landscape, OutdoorPasses};
use crate::resources::Resources;
use crate::resources::materials::cutoff;
use crate::resources::mesh::{GpuMesh, Indices};
use crate::resources::programs::{Programs, Unit};
use crate::resources::records::{DrawRecords, Records};

/// The nearly opaque part of a blended material is drawn as opaque. Hair, and skin that was exported
/// as blended by mistake, then hide what is behind them without their triangles being sorted.
const BLEND_AS_OPAQUE: f32 = 0.98;
const BLEND_CASTS_SHADOW: f32 = 0.5;

/// In pixels of depth slope. Software rasterisers misplace the depth of a sample by up to this,
/// which would let the edge-on triangles of a body sparkle through its clothes.
const SURFACE_BIAS: f32 = 1.0;

/// A draw with all that it needs on the GPU.
struct PreparedDraw<'a> {
    draw: &'a Draw<'a>,
    mesh: &'a GpuMesh,
    indices: &'a Indices,
    records: DrawRecords,
}

pub struct Passes<'a> {
    resources: &'a Resources,
    frame: &'a Frame<'a>,
    items: Vec<PreparedDraw<'a>>,
    outdoors: Option<OutdoorPasses<'a>>,
    first_decal: i32,
    first_fill: i32,
    first_line: i32,
}

impl<'a> Passes<'a> {
    pub fn new(resources: &'a Resources, frame: &'a Frame<'a>, landscape: Option<&'a Landscape>) -> Self {
        let mut records = Records::default();
        let items = frame.draws.iter().filter_map(|draw| {
            let mesh = resources.meshes.get(draw.mesh)?;
            let indices = draw.omit.and_then(|omit| resources.omissions.get(omit)).unwrap_or(&mesh.indices);
            Some(PreparedDraw { draw, mesh, indices, records: records.add_draw(draw) })
        });
        let items = items.collect();
        let outdoors = landscape.and_then(|landscape| OutdoorPasses::new(resources, landscape, frame, &mut records));
        let first_decal = records.add_fills(&frame.decals);
        let first_fill = records.add_fills(&frame.fills);
        let first_line = records.add_lines(&frame.lines);
        resources.records.replace(&records.texels);
        resources.records.bind(Unit::Records as u32);
        Self { resources, frame, items, outdoors, first_decal, first_fill, first_line }
    }

    /// The programs that a frame is drawn with, besides those of the outdoors.
    pub fn programs(programs: &'a Programs, frame: &Frame) -> impl Iterator<Item = &'a Program> + use<'a> {
        let has_solids = frame.draws.iter().any(|draw| !is_ghost(draw));
        let has_tiles = !frame.tiles.is_empty();
        let has_shadows = frame.outdoors.is_none() && !frame.shadow_bounds.is_empty();
        let needs = [
            (&programs.display, true),
            (&programs.surface, has_solids),
            (&programs.shadow, has_solids && has_shadows),
            (&programs.tile_surface, has_tiles),
            (&programs.tile_shadow, has_tiles && has_shadows),
            (&programs.ghost, frame.draws.iter().any(is_ghost)),
            (&programs.overlay, frame.draws.iter().any(|draw| !draw.overlays.is_empty())),
            (&programs.ground, frame.ground.is_some()),
            (&programs.fill, !frame.fills.is_empty() || !frame.decals.is_empty()),
            (&programs.line, !frame.lines.is_empty()),
        ];
        needs.into_iter().filter_map(|(program, is_needed)| is_needed.then_some(program))
    }

    /// Leaves the image in the shared colour texture. A pass with nothing to draw binds no program, and so compiles none.
    pub fn run(self) -> Result<()> {
        let Resources { programs, targets, .. } = self.resources;
        match &self.outdoors {
            Some(outdoors) => outdoors.draw_shadows(),
            None => self.draw_shadows(),
        }
        targets.begin(Target::Multisampled, self.frame.size);
        if let Some(outdoors) = &self.outdoors {
            outdoors.draw_surfaces();
        }
        self.resources.gl.set_depth_bias(SURFACE_BIAS);
        self.draw_opaque();
        self.draw_tiles(OPAQUE, &programs.tile_surface, &[TileMaterial::Solid, TileMaterial::Perforated]);
        self.draw_ground();
        self.draw_blended();
        self.draw_overlays()?;
        self.draw_fills(IN_FRONT, self.first_decal, &self.frame.decals);
        self.draw_ghosts();
        self.draw_tiles(IN_FRONT, &programs.tile_surface, &[TileMaterial::Clear]);
        self.draw_marks();
        targets.shared.resolve(self.frame.size, self.outdoors.as_ref().is_some_and(OutdoorPasses::has_motion));
        Ok(())
    }

    fn draw_shadows(&self) {
        let Resources { gl, programs, targets, .. } = self.resources;
        targets.begin(Target::Shadow, UVec2::splat(shadow::MAP_SIDE));
        gl.set_depth_bias(2.0);
        if !self.frame.shadow_bounds.is_empty() {
            if self.solids().next().is_some() {
                let program = self.begin(&programs.shadow, DEPTH_ONLY);
                for item in self.solids() {
                    self.draw_primitives(program, item, |mode| Some(cutoff(mode, BLEND_CASTS_SHADOW)));
                }
            }
            self.draw_tiles(DEPTH_ONLY, &programs.tile_shadow, &[TileMaterial::Solid, TileMaterial::Perforated]);
        }
        targets.bind(TargetTexture::Shadow, Unit::Shadow as u32);
    }

    fn draw_opaque(&self) {
        if self.solids().next().is_some() {
            let program = self.begin(&self.resources.programs.surface, OPAQUE);
            program.set_int("u_blend", 0);
            self.draw_items(program, self.solids(), |mode| Some(cutoff(mode, BLEND_AS_OPAQUE)));
        }
    }

    fn draw_tiles(&self, state: State, program: &'a Program, materials: &[TileMaterial]) {
        if self.frame.tiles.is_empty() {
            return;
        }
        let Resources { gl, tiles: textures, .. } = self.resources;
        self.begin(program, state);
        gl.set_faces(true, false);
        for (tiles, texture) in self.frame.tiles.iter().filter_map(|&tiles| Some((tiles, textures.get(tiles)?))) {
            texture.bind(Unit::Tiles as u32);
            program.set_vec4("u_origin", tiles.origin.extend(0.0));
            for &material in materials.iter().filter(|&&material| !tiles.triangles(material).is_empty()) {
                program.set_int("u_tile_material", material as i32);
                gl.draw_triangles(tiles.triangles(material), 1);
            }
        }
    }

    fn draw_ground(&self) {
        let Some(ground) = self.frame.ground else { return };
        let program = self.begin(&self.resources.programs.ground, IN_FRONT);
        program.set_vec4("u_ground", ground.centre.extend(ground.radius));
        program.set_float("u_spacing", ground.spacing);
        // Seen from below it is culled, and leaves the soles in view.
        self.draw_generated(true, 2);
    }

    fn draw_blended(&self) {
        let depth = |item: &PreparedDraw| {
            self.frame.view.transform_point3(item.draw.deformation.instances[0].translation.into()).z
        };
        let is_blended =
            |primitive: &Primitive| self.frame.materials[primitive.material].alpha_mode == AlphaMode::Blend;
        let mut back_to_front: Vec<_> =
            self.solids().filter(|item| item.draw.mesh.primitives.iter().any(is_blended)).collect();
        if back_to_front.is_empty() {
            return;
        }
        back_to_front.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
        let program = self.begin(&self.resources.programs.surface, IN_FRONT);
        program.set_int("u_blend", 1);
        self.draw_items(program, back_to_front, |mode| (mode == AlphaMode::Blend).then_some(0.0));
    }

    fn draw_overlays(&self) -> Result<()> {
        let Resources { gl, programs, overlay_bits, .. } = self.resources;
        for (item, overlay) in
            self.items.iter().flat_map(|item| item.draw.overlays.iter().map(move |overlay| (item, overlay)))
        {
            let Some((first, last)) = overlay.triangles.iter().next().zip(overlay.triangles.iter().next_back()) else {
                continue;
            };
            let program = self.begin(&programs.overlay, ON_SURFACE);
            item.mesh.corners(gl, item.draw.mesh)?.bind(Unit::Corners as u32);
            overlay_bits.replace(&overlay.triangles.words().collect::<Vec<_>>());
            overlay_bits.bind(Unit::OverlayBits as u32);
            program.set_vec4("u_fill", overlay.fill);
            program.set_vec4("u_edge", overlay.edge);
            self.bind_geometry(program, item);
            self.draw_batches(program, item, false, |instances| gl.draw_triangles(first..last + 1, instances));
        }
        Ok(())
    }

    /// Depth goes first, so that only the outermost shell of a group shows and layers do not pile up into fog.
    fn draw_ghosts(&self) {
        if !self.frame.draws.iter().any(is_ghost) {
            return;
        }
        for (group, state) in [(true, DEPTH_ONLY), (true, ON_SURFACE), (false, DEPTH_ONLY), (false, ON_SURFACE)] {
            let program = self.begin(&self.resources.programs.ghost, state);
            let is_of_group =
                |item: &&PreparedDraw| matches!(item.draw.shading, Shading::Ghost { inner, .. } if inner == group);
            self.draw_items(program, self.items.iter().filter(is_of_group), |mode| Some(cutoff(mode, 0.1)));
        }
    }

    fn draw_marks(&self) {
        self.draw_fills(ON_TOP, self.first_fill, &self.frame.fills);
        if !self.frame.lines.is_empty() {
            self.begin(&self.resources.programs.line, ON_TOP).set_int("u_first", self.first_line);
            self.draw_generated(false, self.frame.lines.len() * 2);
        }
    }

    fn draw_fills(&self, state: State, first: i32, fills: &[Fill]) {
        if !fills.is_empty() {
            self.begin(&self.resources.programs.fill, state).set_int("u_first", first);
            self.draw_generated(false, fills.len());
        }
    }

    fn begin(&self, program: &'a Program, state: State) -> &'a Program {
        self.resources.gl.set_state(state);
        program.bind()
    }

    fn solids(&self) -> impl Iterator<Item = &PreparedDraw<'a>> {
        self.items.iter().filter(|item| !is_ghost(item.draw))
    }

    /// Draws triangles that the bound program makes up itself.
    fn draw_generated(&self, cull_back: bool, triangles: usize) {
        self.resources.gl.set_faces(cull_back, false);
        self.resources.gl.draw_triangles(0..triangles, 1);
    }

    fn draw_items<'b>(
        &self,
        program: &Program,
        items: impl IntoIterator<Item = &'b PreparedDraw<'b>>,
        cutoff: fn(AlphaMode) -> Option<f32>,
    ) {
        let mut shading = None;
        for item in items {
            if shading.replace(item.draw.shading) != shading {
                set_shading(program, item.draw.shading);
            }
            self.draw_primitives(program, item, cutoff);
        }
    }

    /// Draws each primitive for whose alpha mode `cutoff` gives an alpha cutoff.
    fn draw_primitives(&self, program: &Program, item: &PreparedDraw, cutoff: fn(AlphaMode) -> Option<f32>) {
        let mut bound = false;
        for (primitive, range) in item.draw.mesh.primitives.iter().zip(&item.indices.ranges) {
            let material = &self.frame.materials[primitive.material];
            let Some(cutoff) = cutoff(material.alpha_mode).filter(|_| !range.is_empty()) else { continue };
            if !std::mem::replace(&mut bound, true) {
                self.bind_geometry(program, item);
            }
            let mode = match primitive.topology {
                Topology::Triangles => glow::TRIANGLES,
                Topology::Lines => glow::LINES,
                Topology::Points => glow::POINTS,
            };
            self.resources.bind_material(program, material, self.frame.images);
            program.set_float("u_cutoff", cutoff);
            program.set_int("u_unlit", (material.unlit || mode != glow::TRIANGLES).into());
            let draw = |instances| self.resources.gl.draw_indexed(mode, range.clone(), instances);
            self.draw_batches(program, item, !material.double_sided, draw);
        }
    }

    fn draw_batches(&self, program: &Program, item: &PreparedDraw, cull_back: bool, draw: impl Fn(usize)) {
        for batch in item.records.batches.iter().filter(|batch| batch.count > 0) {
            self.resources.gl.set_faces(cull_back, batch.mirrored);
            program.set_int("u_first_instance", batch.first);
            draw(batch.count);
        }
    }

    fn bind_geometry(&self, program: &Program, item: &PreparedDraw) {
        item.mesh.vertices.bind(Unit::Vertices as u32);
        match item.records.morph_weights {
            0.. => item.mesh.morphs.bind(Unit::Morphs as u32),
            _ => self.resources.placeholder.bind(Unit::Morphs as u32),
        }
        item.indices.buffer.bind();
        program.set_int("u_first_bone", item.records.bones);
        program.set_int("u_first_morph_weight", item.records.morph_weights);
    }
}

fn is_ghost(draw: &Draw) -> bool {
    matches!(draw.shading, Shading::Ghost { .. })
}

fn set_shading(program: &Program, shading: Shading) {
    let (color, rim, grey) = match shading {
        Shading::Solid { rim, grey } => (Vec4::ONE, rim, grey),
        Shading::Tinted { color } | Shading::Ghost { color, .. } => (color, Vec4::ZERO, false),
        Shading::Overridden(_) => (Vec4::ONE, Vec4::ZERO, false),
    };
    program.set_material_override(if let Shading::Overridden(overrides) = shading {
        overrides
    } else {
        MaterialOverride::default()
    });
    program.set_vec4("u_color", color);
    program.set_vec4("u_rim", rim);
    program.set_int("u_grey", grey.into());
}
