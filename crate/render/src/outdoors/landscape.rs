//! What the outdoors keeps on the GPU.

use std::sync::{Arc, Weak};

use cullery_core::vegetation::{Area, Grid, PATCH_CELLS, Terrain};
use glam::{Mat4, Vec3, Vec4};

use super::arena::Arena;
use super::bones::Skeletons;
use super::film::HistoryBuffers;
use super::grass::Grass;
use super::swarm::LeafBuffers;
use super::tracer::Tracer;
use super::{Outdoors, Shadow, noise};
use crate::cache::Cache;
use crate::frame::Frame;
use crate::gl::{Buffer, Gl, Program, Result, ShadowTarget, Table, Texture, Uniforms};
use crate::programs::{Unit, program};
use crate::shadow::MAP_SIDE;

/// Vertices along a patch's side, with its skirt. patch.glsl has the same number.
const PATCH_SIDE: u32 = PATCH_CELLS as u32 + 3;
pub const PATCH_CORNERS: usize = 6 * (PATCH_SIDE as usize - 1).pow(2);

pub struct Landscape {
    pub programs: Programs,
    pub grass: Grass,
    pub skeletons: Skeletons,
    pub swarms: LeafBuffers,
    pub reels: HistoryBuffers,
    pub tracer: Tracer,
    pub patch: Buffer,
    pub far_shadow: ShadowTarget,
    /// Whether this frame must draw that.
    pub is_far_shadow_new: bool,
    drawn_far_shadow: Weak<Shadow>,
    heights: Cache<Terrain, Texture>,
    pictures: Cache<Grid<[u8; 4]>, Texture>,
    greys: Cache<Grid<u8>, Texture>,
    noise: Texture,
    arena: Arena,
    picks: Table,
    uniforms: Uniforms,
}

pub struct Programs {
    pub sky: Program,
    pub water: Program,
    pub rain: Program,
    pub terrain: Program,
    pub terrain_shadow: Program,
    pub plant: Program,
    pub plant_shadow: Program,
}

impl Landscape {
    pub fn new(gl: &Gl) -> Result<Self> {
        let programs = Programs {
            sky: program!(gl, "outdoors/air", "outdoors/sky"),
            rain: program!(gl, "outdoors/air", "outdoors/land", "outdoors/rain"),
            water: program!(gl, "outdoors/air", "outdoors/land", "outdoors/daylight", "outdoors/water"),
            terrain: program!(
                gl,
                "outdoors/air",
                "outdoors/land",
                "outdoors/daylight",
                "outdoors/patch",
                "outdoors/terrain"
            ),
            terrain_shadow: program!(gl, "outdoors/air", "outdoors/land", "outdoors/patch", "outdoors/terrain_shadow"),
            plant: program!(
                gl,
                "outdoors/air",
                "outdoors/land",
                "outdoors/daylight",
                "outdoors/arena",
                "outdoors/instance",
                "material",
                "outdoors/plant"
            ),
            plant_shadow: program!(
                gl,
                "outdoors/air",
                "outdoors/arena",
                "outdoors/instance",
                "material",
                "outdoors/plant_shadow"
            ),
        };
        let cells =
            (0..PATCH_SIDE - 1).flat_map(|row| (0..PATCH_SIDE - 1).map(move |column| row * PATCH_SIDE + column));
        let corners =
            cells.flat_map(|first| [0, PATCH_SIDE, 1, 1, PATCH_SIDE, PATCH_SIDE + 1].map(|step| first + step));
        Ok(Self {
            programs,
            grass: Grass::new(gl)?,
            skeletons: Skeletons::new(gl)?,
            swarms: LeafBuffers::new(gl)?,
            reels: HistoryBuffers::new(gl)?,
            tracer: Tracer::default(),
            patch: Buffer::of_indices(gl, &corners.collect::<Vec<_>>())?,
            far_shadow: ShadowTarget::new(gl, MAP_SIDE)?,
            is_far_shadow_new: true,
            drawn_far_shadow: Weak::new(),
            heights: Cache::default(),
            pictures: Cache::default(),
            greys: Cache::default(),
            noise: Texture::of_bytes(gl, &noise::fractal(), true)?,
            arena: Arena::new(gl, 0)?,
            picks: Table::of_words(gl, &[])?,
            uniforms: Uniforms::new(gl, 1)?,
        })
    }

    /// Uploads what is new, and binds all that stays bound through the frame.
    pub fn bind(&mut self, gl: &Gl, frame: &Frame, outdoors: &Outdoors) -> Result<()> {
        let Outdoors { terrain, earth, form, canopy, turf, wash, .. } = *outdoors;
        self.heights.ensure(terrain, || Texture::of_floats(gl, &terrain.heights))?.bind(Unit::Heights as u32);
        for (unit, grid) in [(Unit::Earth, earth), (Unit::Form, form)] {
            self.pictures.ensure(grid, || Texture::of_bytes(gl, grid, false))?.bind(unit as u32);
        }
        for (unit, grid) in
            [(Unit::Canopy, canopy), (Unit::Turf, turf), (Unit::Wash, wash.map_or(turf, |wash| &wash.values))]
        {
            self.greys.ensure(grid, || Texture::of_bytes(gl, grid, false))?.bind(unit as u32);
        }
        self.noise.bind(Unit::Noise as u32);
        self.uniforms.replace(&uniforms(frame, outdoors));
        Ok(())
    }

    /// Uploads the numbers of the plants that this frame draws, and bends those that sway.
    pub fn pick(&mut self, gl: &Gl, outdoors: &Outdoors) -> Result<()> {
        let far_shadow = outdoors.far_shadow;
        self.is_far_shadow_new = !self.drawn_far_shadow.ptr_eq(&Arc::downgrade(far_shadow));
        self.drawn_far_shadow = Arc::downgrade(far_shadow);
        let batches: Vec<_> =
            self.selections(outdoors).into_iter().flatten().flat_map(|selection| &selection.batches).collect();
        self.picks.replace(&self.arena.pick(gl, &batches)?);
        self.picks.bind(Unit::Picks as u32);
        [Unit::Plants, Unit::LastPlants].into_iter().for_each(|unit| self.arena.table.bind(unit as u32));
        self.skeletons.bend(gl, &batches)?;
        self.skeletons.table().bind(Unit::Bones as u32);
        Ok(())
    }

    /// What this frame draws into the far shadow, the near shadow and the picture. The picks are in that order.
    pub fn selections<'a>(&self, outdoors: &Outdoors<'a>) -> [Option<&'a super::Selection>; 3] {
        let far = self.is_far_shadow_new.then_some(&outdoors.far_shadow.casters);
        [far, outdoors.near_shadow.map(|near| &near.casters), Some(outdoors.seen)]
    }

    pub fn drop_unused(&mut self) {
        self.heights.drop_unused();
        self.pictures.drop_unused();
        self.greys.drop_unused();
        self.tracer.drop_unused();
    }
}

/// The block `Outdoors` of air.glsl.
fn uniforms(frame: &Frame, outdoors: &Outdoors) -> Vec<Vec4> {
    let Outdoors { terrain, bounds, far_shadow, wash, meadow, winds: [wind, last_wind], rain, ref film, .. } =
        *outdoors;
    let rectangle = |area: Area| Vec4::from((area.min, area.size()));
    let spread = Vec3::new(frame.projection.x_axis.x.recip(), frame.projection.y_axis.y.recip(), -1.0);
    let to_last_clip = film.as_ref().map_or(frame.projection * frame.view, |film| film.world_to_last_clip);
    let matrices = [far_shadow.world_to_clip, frame.view.inverse() * Mat4::from_scale(spread), to_last_clip];
    let pixel_angle = 2.0 * spread.y / frame.size.y as f32;
    let rest = [
        rectangle(terrain.area),
        rectangle(wash.map_or(terrain.area, |wash| wash.area)),
        Vec4::new(far_shadow.texel, pixel_angle, bounds.min.y - 0.03 * bounds.radius(), meadow.settings.dryness),
        wind.toward.extend(wind.strength).extend(wind.gusts),
        Vec4::new(wind.travelled, wind.seconds, last_wind.travelled, last_wind.seconds),
        Vec4::new(
            rain,
            meadow.settings.ground_tint.into(),
            if meadow.tufts.is_empty() { 0.0 } else { meadow.settings.draw_distance },
            0.0,
        ),
    ];
    let columns = matrices.into_iter().flat_map(|matrix| matrix.to_cols_array_2d().map(Vec4::from));
    columns.chain(rest).chain(wash.map_or([Vec4::ZERO; 5], |wash| wash.ramp)).collect()
}
