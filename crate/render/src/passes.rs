//! The order in which a frame is drawn.

use cullery_core::scene::{AlphaMode, Primitive, Topology};
use glam::Vec4;

use crate::frame::{Coat, Draw, Fill, Frame, Look};
use crate::gl::{DEPTH_ONLY, IN_FRONT, ON_SURFACE, ON_TOP, OPAQUE, Program, Result, State};
use crate::materials::cutoff;
use crate::mesh::{GpuMesh, Indices};
use crate::outdoors::{Landscape, OutdoorPasses};
use crate::programs::{TilePrograms, Unit};
use crate::records::{DrawRecords, Records};
use crate::renderer::Renderer;
use crate::tiles::Finish;

/// The nearly opaque part of a blended material is drawn as opaque. Hair, and skin that was exported
/// as blended by mistake, then hide what is behind them without their triangles being sorted.
const BLEND_AS_OPAQUE: f32 = 0.98;
const BLEND_CASTS_SHADOW: f32 = 0.5;

/// In pixels of depth slope. Software rasterisers misplace the depth of a sample by up to this,
/// which would let the edge-on triangles of a body sparkle through its clothes.
const SURFACE_BIAS: f32 = 1.0;

/// A draw with all that it needs on the GPU.
struct Item<'a> {
    draw: &'a Draw<'a>,
    mesh: &'a GpuMesh,
    indices: &'a Indices,
    records: DrawRecords,
}

pub struct Passes<'a> {
    renderer: &'a Renderer,
    frame: &'a Frame<'a>,
    items: Vec<Item<'a>>,
    outdoors: Option<OutdoorPasses<'a>>,
    first_decal: i32,
    first_fill: i32,
    first_line: i32,
}

impl<'a> Passes<'a> {
    pub fn new(renderer: &'a Renderer, frame: &'a Frame<'a>, landscape: Option<&'a Landscape>) -> Self {
        let mut records = Records::default();
        let items = frame.draws.iter().filter_map(|draw| {
            let mesh = renderer.meshes.get(draw.mesh)?;
            let indices = draw.omit.and_then(|omit| renderer.omissions.get(omit)).unwrap_or(&mesh.indices);
            Some(Item { draw, mesh, indices, records: records.add_draw(draw) })
        });
        let items = items.collect();
        let outdoors = landscape.and_then(|landscape| OutdoorPasses::new(renderer, landscape, frame, &mut records));
        let first_decal = records.add_fills(&frame.decals);
        let first_fill = records.add_fills(&frame.fills);
        let first_line = records.add_lines(&frame.lines);
        renderer.records.replace(&records.texels);
        renderer.records.bind(Unit::Records as u32);
        Self { renderer, frame, items, outdoors, first_decal, first_fill, first_line }
    }

    /// Leaves the picture in the resolved target.
    pub fn run(self) -> Result<()> {
        self.outdoors.as_ref().map_or_else(|| self.shadows(), OutdoorPasses::shadows);
        self.renderer.target.begin(self.frame.size);
        self.outdoors.iter().for_each(OutdoorPasses::surfaces);
        self.renderer.gl.set_depth_bias(SURFACE_BIAS);
        self.opaque();
        self.tiles(OPAQUE, |programs| &programs.surface, &[Finish::Solid, Finish::Perforated]);
        self.ground();
        self.blended();
        self.overlays()?;
        self.fills(IN_FRONT, self.first_decal, &self.frame.decals);
        self.ghosts();
        self.tiles(IN_FRONT, |programs| &programs.surface, &[Finish::Clear]);
        self.marks();
        self.renderer.target.resolve(self.frame.size);
        Ok(())
    }

    fn shadows(&self) {
        let Renderer { gl, programs, shadow, .. } = self.renderer;
        shadow.begin();
        gl.set_state(DEPTH_ONLY);
        gl.set_depth_bias(2.0);
        let program = programs.shadow.bind();
        for item in self.solids().filter(|_| !self.frame.shadow_bounds.is_empty()) {
            self.primitives(program, item, |mode| Some(cutoff(mode, BLEND_CASTS_SHADOW)));
        }
        if !self.frame.shadow_bounds.is_empty() {
            self.tiles(DEPTH_ONLY, |programs| &programs.shadow, &[Finish::Solid, Finish::Perforated]);
        }
        shadow.depth.bind(Unit::Shadow as u32);
    }

    fn opaque(&self) {
        let program = self.begin(&self.renderer.programs.surface, OPAQUE);
        program.set_int("u_blend", 0);
        self.in_their_looks(program, self.solids(), |mode| Some(cutoff(mode, BLEND_AS_OPAQUE)));
    }

    fn tiles(&self, state: State, choose: fn(&TilePrograms) -> &Program, finishes: &[Finish]) {
        let Renderer { gl, programs, tiles: tables, .. } = self.renderer;
        let Some(programs) = &programs.tiles else { return };
        let program = self.begin(choose(programs), state);
        gl.set_faces(true, false);
        for (tiles, table) in self.frame.tiles.iter().filter_map(|&tiles| Some((tiles, tables.get(tiles)?))) {
            table.bind(Unit::Tiles as u32);
            program.set_vec4("u_origin", tiles.origin.extend(0.0));
            for &finish in finishes.iter().filter(|&&finish| !tiles.triangles(finish).is_empty()) {
                program.set_int("u_finish", finish as i32);
                gl.draw_triangles(tiles.triangles(finish), 1);
            }
        }
    }

    fn ground(&self) {
        let Some(ground) = self.frame.ground else { return };
        let program = self.begin(&self.renderer.programs.ground, IN_FRONT);
        program.set_vec4("u_ground", ground.centre.extend(ground.radius));
        program.set_float("u_spacing", ground.spacing);
        // Seen from below it is culled, and leaves the soles in view.
        self.generated(true, 2);
    }

    fn blended(&self) {
        let program = self.begin(&self.renderer.programs.surface, IN_FRONT);
        program.set_int("u_blend", 1);
        let depth =
            |item: &Item| self.frame.view.transform_point3(item.draw.deformation.instances[0].translation.into()).z;
        let is_blended = |each: &Primitive| self.frame.materials[each.material].alpha_mode == AlphaMode::Blend;
        let mut back_to_front: Vec<_> =
            self.solids().filter(|item| item.draw.mesh.primitives.iter().any(is_blended)).collect();
        back_to_front.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
        self.in_their_looks(program, back_to_front, |mode| (mode == AlphaMode::Blend).then_some(0.0));
    }

    fn overlays(&self) -> Result<()> {
        let Renderer { gl, programs, overlay_bits, .. } = self.renderer;
        let program = self.begin(&programs.overlay, ON_SURFACE);
        for (item, overlay) in self.items.iter().flat_map(|item| item.draw.overlays.iter().map(move |o| (item, o))) {
            let Some((first, last)) = overlay.triangles.iter().next().zip(overlay.triangles.iter().next_back()) else {
                continue;
            };
            item.mesh.corners(gl, item.draw.mesh)?.bind(Unit::Corners as u32);
            overlay_bits.replace(&overlay.triangles.words().collect::<Vec<_>>());
            overlay_bits.bind(Unit::OverlayBits as u32);
            program.set_vec4("u_fill", overlay.fill);
            program.set_vec4("u_edge", overlay.edge);
            self.bind_geometry(program, item);
            self.batches(program, item, false, |instances| gl.draw_triangles(first..last + 1, instances));
        }
        Ok(())
    }

    /// Depth goes first, so that only the outermost shell of a group shows and layers do not pile up into fog.
    fn ghosts(&self) {
        for (group, state) in [(true, DEPTH_ONLY), (true, ON_SURFACE), (false, DEPTH_ONLY), (false, ON_SURFACE)] {
            let program = self.begin(&self.renderer.programs.ghost, state);
            let is_of_group = |item: &&Item| matches!(item.draw.look, Look::Ghost { inner, .. } if inner == group);
            self.in_their_looks(program, self.items.iter().filter(is_of_group), |mode| Some(cutoff(mode, 0.1)));
        }
    }

    fn marks(&self) {
        self.fills(ON_TOP, self.first_fill, &self.frame.fills);
        self.begin(&self.renderer.programs.line, ON_TOP).set_int("u_first", self.first_line);
        self.generated(false, self.frame.lines.len() * 2);
    }

    fn fills(&self, state: State, first: i32, fills: &[Fill]) {
        self.begin(&self.renderer.programs.fill, state).set_int("u_first", first);
        self.generated(false, fills.len());
    }

    fn begin(&self, program: &'a Program, state: State) -> &'a Program {
        self.renderer.gl.set_state(state);
        program.bind()
    }

    fn solids(&self) -> impl Iterator<Item = &Item<'a>> {
        self.items.iter().filter(|item| !matches!(item.draw.look, Look::Ghost { .. }))
    }

    /// Draws triangles that the bound program makes up itself.
    fn generated(&self, cull_back: bool, triangles: usize) {
        if triangles > 0 {
            self.renderer.gl.set_faces(cull_back, false);
            self.renderer.gl.draw_triangles(0..triangles, 1);
        }
    }

    fn in_their_looks<'b>(
        &self,
        program: &Program,
        items: impl IntoIterator<Item = &'b Item<'b>>,
        cutoff: fn(AlphaMode) -> Option<f32>,
    ) {
        let mut look = None;
        for item in items {
            if look.replace(item.draw.look) != look {
                set_look(program, item.draw.look);
            }
            self.primitives(program, item, cutoff);
        }
    }

    /// Draws each primitive for whose alpha mode `cutoff` gives the least alpha to draw.
    fn primitives(&self, program: &Program, item: &Item, cutoff: fn(AlphaMode) -> Option<f32>) {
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
            self.renderer.bind_material(program, material, self.frame.images);
            program.set_float("u_cutoff", cutoff);
            program.set_int("u_unlit", (material.unlit || mode != glow::TRIANGLES).into());
            let draw = |instances| self.renderer.gl.draw_indexed(mode, range.clone(), instances);
            self.batches(program, item, !material.double_sided, draw);
        }
    }

    fn batches(&self, program: &Program, item: &Item, cull_back: bool, draw: impl Fn(usize)) {
        for batch in item.records.batches.iter().filter(|batch| batch.count > 0) {
            self.renderer.gl.set_faces(cull_back, batch.mirrored);
            program.set_int("u_first_instance", batch.first);
            draw(batch.count);
        }
    }

    fn bind_geometry(&self, program: &Program, item: &Item) {
        item.mesh.vertices.bind(Unit::Vertices as u32);
        match item.records.morph_weights {
            0.. => item.mesh.morphs.bind(Unit::Morphs as u32),
            _ => self.renderer.placeholder.bind(Unit::Morphs as u32),
        }
        item.indices.buffer.bind();
        program.set_int("u_first_bone", item.records.bones);
        program.set_int("u_first_morph_weight", item.records.morph_weights);
    }
}

fn set_look(program: &Program, look: Look) {
    let (color, rim, grey) = match look {
        Look::Solid { rim, grey } => (Vec4::ONE, rim, grey),
        Look::Tinted { color } | Look::Ghost { color, .. } => (color, Vec4::ZERO, false),
        Look::Plain(_) => (Vec4::ONE, Vec4::ZERO, false),
    };
    program.set_coat(if let Look::Plain(coat) = look { coat } else { Coat::default() });
    program.set_vec4("u_color", color);
    program.set_vec4("u_rim", rim);
    program.set_int("u_grey", grey.into());
}
