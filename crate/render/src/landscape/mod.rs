//! Draws the outdoors: a terrain with its plants, grass and water, under a sky.

mod arena;
mod denoiser;
mod grass;
mod leaves;
mod noise;
mod pacer;
mod passes;
mod taa;
mod trace_scene;
mod tracer;
mod wind_bones;

use std::sync::{Arc, Weak};

use cullery_core::landscape::{Area, Grid, PATCH_CELLS, Terrain};
use glam::{Mat4, Vec3, Vec4};

use self::arena::Arena;
use self::grass::Grass;
use self::leaves::LeafBuffers;
pub use self::passes::OutdoorPasses;
use self::taa::HistoryBuffers;
use self::tracer::Tracer;
use self::wind_bones::{WindBones, bone_texels};
use crate::frame::Frame;
use crate::frame::outdoors::{DrawList, Outdoors, Shadow};
use crate::frame::shadow::MAP_SIDE;
use crate::gl::{Buffer, DataTexture, Gl, Program, Result, ShadowTarget, Texture, UniformBuffer};
use crate::resources::cache::Cache;
use crate::resources::programs::{Unit, program};

/// Vertices along a patch's side, with its skirt. patch.glsl has the same number.
const PATCH_SIDE: u32 = PATCH_CELLS as u32 + 3;
pub const PATCH_INDICES: usize = 6 * (PATCH_SIDE as usize - 1).pow(2);

/// What the outdoors keeps on the GPU.
pub struct Landscape {
    pub programs: Programs,
    pub grass: Grass,
    pub wind_bones: WindBones,
    pub leaves: LeafBuffers,
    pub history: HistoryBuffers,
    pub tracer: Tracer,
    pub patch_indices: Buffer,
    /// None until a frame needs it.
    pub far_shadow: Option<ShadowTarget>,
    /// Whether this frame must draw the far shadow map again.
    pub is_far_shadow_stale: bool,
    drawn_far_shadow: Weak<Shadow>,
    heights: Cache<Terrain, Texture>,
    rgba_textures: Cache<Grid<[u8; 4]>, Texture>,
    grey_textures: Cache<Grid<u8>, Texture>,
    noise: Texture,
    arena: Arena,
    plant_indices: DataTexture,
    uniforms: UniformBuffer,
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
            sky: program!(gl, "outdoors/atmosphere", "outdoors/motion", "outdoors/sky"),
            rain: program!(gl, "outdoors/atmosphere", "outdoors/terrain_maps", "outdoors/rain"),
            water: program!(
                gl,
                "outdoors/atmosphere",
                "outdoors/terrain_maps",
                "outdoors/sun_shadows",
                "outdoors/water"
            ),
            terrain: program!(
                gl,
                "outdoors/atmosphere",
                "outdoors/terrain_maps",
                "outdoors/sun_shadows",
                "outdoors/patch",
                "outdoors/motion",
                "outdoors/terrain"
            ),
            terrain_shadow: program!(
                gl,
                "outdoors/atmosphere",
                "outdoors/terrain_maps",
                "outdoors/patch",
                "outdoors/terrain_shadow"
            ),
            plant: program!(
                gl,
                "outdoors/atmosphere",
                "outdoors/terrain_maps",
                "outdoors/sun_shadows",
                "outdoors/arena",
                "outdoors/instance",
                "material",
                "outdoors/motion",
                "outdoors/plant"
            ),
            plant_shadow: program!(
                gl,
                "outdoors/atmosphere",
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
            wind_bones: WindBones::new(gl)?,
            leaves: LeafBuffers::new(gl),
            history: HistoryBuffers::new(gl),
            tracer: Tracer::new(gl),
            patch_indices: Buffer::from_indices(gl, &corners.collect::<Vec<_>>())?,
            far_shadow: None,
            is_far_shadow_stale: true,
            drawn_far_shadow: Weak::new(),
            heights: Cache::default(),
            rgba_textures: Cache::default(),
            grey_textures: Cache::default(),
            noise: Texture::from_bytes(gl, &noise::tiling_fbm(), true)?,
            arena: Arena::new(gl, 0)?,
            plant_indices: DataTexture::from_words(gl, &[])?,
            uniforms: UniformBuffer::new(gl, 1)?,
        })
    }

    /// Starts to compile the shaders that a frame needs, apart from the path tracer's, and returns whether they are ready.
    pub fn poll_programs(&self, outdoors: &Outdoors) -> bool {
        let Programs { sky, water, rain, terrain, terrain_shadow, plant, plant_shadow } = &self.programs;
        let has_grass = !outdoors.meadow.tufts.is_empty();
        let needs = [
            (water, outdoors.water.is_some_and(|water| !water.triangles.is_empty())),
            (rain, outdoors.rain > 0.0),
            (&self.grass.generate_program, has_grass),
            (&self.grass.draw_program, has_grass),
            (&self.wind_bones.program, outdoors.batches().any(|batch| bone_texels(batch) > 0)),
            (&self.leaves.program, outdoors.leaves.is_some()),
            (&self.history.program, outdoors.taa.is_some()),
        ];
        let needed = needs.into_iter().filter_map(|(program, is_needed)| is_needed.then_some(program));
        Program::poll_all([sky, terrain, terrain_shadow, plant, plant_shadow].into_iter().chain(needed))
    }

    /// Uploads what is new, and binds all that stays bound through the frame.
    pub fn bind(&mut self, gl: &Gl, frame: &Frame, outdoors: &Outdoors) -> Result<()> {
        let Outdoors { terrain, albedo_map, normal_map, canopy, grass_density, overlay, .. } = *outdoors;
        self.heights
            .get_or_try_insert(terrain, || Texture::from_floats(gl, &terrain.heights))?
            .bind(Unit::Heights as u32);
        for (unit, grid) in [(Unit::TerrainAlbedo, albedo_map), (Unit::TerrainNormals, normal_map)] {
            self.rgba_textures.get_or_try_insert(grid, || Texture::from_bytes(gl, grid, false))?.bind(unit as u32);
        }
        for (unit, grid) in [
            (Unit::Canopy, canopy),
            (Unit::GrassDensity, grass_density),
            (Unit::DataOverlay, overlay.map_or(grass_density, |overlay| &overlay.values)),
        ] {
            self.grey_textures.get_or_try_insert(grid, || Texture::from_bytes(gl, grid, false))?.bind(unit as u32);
        }
        self.noise.bind(Unit::Noise as u32);
        self.uniforms.replace(&outdoor_uniforms(frame, outdoors));
        Ok(())
    }

    /// Uploads the indices of the plants that this frame draws, and updates the bones of those that sway.
    pub fn upload_plants(&mut self, gl: &Gl, outdoors: &Outdoors) -> Result<()> {
        let far_shadow = outdoors.far_shadow;
        if self.far_shadow.is_none() {
            self.far_shadow = Some(ShadowTarget::new(gl, MAP_SIDE)?);
        }
        self.is_far_shadow_stale = !self.drawn_far_shadow.ptr_eq(&Arc::downgrade(far_shadow));
        self.drawn_far_shadow = Arc::downgrade(far_shadow);
        let batches: Vec<_> = self.draw_lists(outdoors).into_iter().flatten().flat_map(|list| &list.batches).collect();
        self.plant_indices.replace(&self.arena.upload_batches(gl, &batches)?);
        self.plant_indices.bind(Unit::PlantIndices as u32);
        for unit in [Unit::Plants, Unit::LastPlants] {
            self.arena.texture.bind(unit as u32);
        }
        self.wind_bones.update(gl, &batches)?;
        self.wind_bones.texture().bind(Unit::Bones as u32);
        Ok(())
    }

    /// What this frame draws into the far shadow, the near shadow and the image. The plant indices are in that order.
    pub fn draw_lists<'a>(&self, outdoors: &Outdoors<'a>) -> [Option<&'a DrawList>; 3] {
        let far = self.is_far_shadow_stale.then_some(&outdoors.far_shadow.casters);
        [far, outdoors.near_shadow.map(|near| &near.casters), Some(outdoors.visible)]
    }

    pub fn drop_targets(&mut self) {
        self.far_shadow = None;
        self.drawn_far_shadow = Weak::new();
        self.history.clear();
        self.tracer.give_up();
    }

    pub fn drop_unused(&mut self) {
        self.history.drop_unused();
        self.heights.drop_unused();
        self.rgba_textures.drop_unused();
        self.grey_textures.drop_unused();
        self.tracer.drop_unused();
    }
}

/// The block `Outdoors` of atmosphere.glsl.
fn outdoor_uniforms(frame: &Frame, outdoors: &Outdoors) -> Vec<Vec4> {
    let Outdoors { terrain, bounds, far_shadow, overlay, meadow, winds: [wind, last_wind], rain, ref taa, .. } =
        *outdoors;
    let rectangle = |area: Area| Vec4::from((area.min, area.size()));
    let tan_half_fov = Vec3::new(frame.projection.x_axis.x.recip(), frame.projection.y_axis.y.recip(), -1.0);
    let to_last_clip = taa.as_ref().map_or(frame.projection * frame.view, |taa| taa.world_to_last_clip);
    let matrices = [far_shadow.world_to_clip, frame.view.inverse() * Mat4::from_scale(tan_half_fov), to_last_clip];
    let pixel_angle = 2.0 * tan_half_fov.y / frame.size.y as f32;
    let rest = [
        rectangle(terrain.area),
        rectangle(overlay.map_or(terrain.area, |overlay| overlay.area)),
        Vec4::new(far_shadow.texel, pixel_angle, bounds.min.y - 0.03 * bounds.radius(), meadow.settings.dryness),
        wind.direction.extend(wind.strength).extend(wind.gusts),
        Vec4::new(wind.travelled, wind.seconds, last_wind.travelled, last_wind.seconds),
        Vec4::new(
            rain,
            meadow.settings.ground_tint.into(),
            if meadow.tufts.is_empty() { 0.0 } else { meadow.settings.draw_distance },
            0.0,
        ),
    ];
    let columns = matrices.into_iter().flat_map(|matrix| matrix.to_cols_array_2d().map(Vec4::from));
    columns.chain(rest).chain(overlay.map_or([Vec4::ZERO; 5], |overlay| overlay.ramp)).collect()
}
