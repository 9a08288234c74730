//! Blades of grass. One pass writes a record for each, and another draws them.

use cullery_core::landscape::{Meadow, TUFT_BLADES};
use glam::Vec4;

use crate::gl::{Buffer, DataTexture, FeedbackBuffer, Gl, Program, Readback, Result};
use crate::resources::programs::{Unit, program};

/// The texels of a blade's record. blade.glsl has the same number, and the same number of vertices.
pub const BLADE_TEXELS: usize = 5;
const BLADE_VERTICES: u32 = 9;
const TUFT_INDICES: usize = TUFT_BLADES * (BLADE_VERTICES as usize - 2) * 3;

pub struct Grass {
    pub generate_program: Program,
    pub draw_program: Program,
    tuft_indices: Buffer,
    tufts: DataTexture,
    blades: FeedbackBuffer,
}

impl Grass {
    pub fn new(gl: &Gl) -> Result<Self> {
        let firsts = (0..TUFT_BLADES as u32)
            .flat_map(|blade| (0..BLADE_VERTICES - 2).map(move |triangle| blade * BLADE_VERTICES + triangle));
        Ok(Self {
            generate_program: program!(gl, "outdoors/atmosphere", "outdoors/terrain_maps", "outdoors/grass_generate" => "o_root", "o_tip", "o_last_tip", "o_albedo", "o_ground"),
            draw_program: program!(
                gl,
                "outdoors/atmosphere",
                "outdoors/sun_shadows",
                "outdoors/blade",
                "outdoors/motion",
                "outdoors/grass"
            ),
            tuft_indices: Buffer::from_indices(gl, &firsts.flat_map(|first| first..first + 3).collect::<Vec<_>>())?,
            tufts: DataTexture::from_vectors(gl, &[])?,
            blades: FeedbackBuffer::new(gl, 0)?,
        })
    }

    pub fn generate(&mut self, gl: &Gl, meadow: &Meadow) -> Result<()> {
        let Meadow { settings, eye, tufts, marks } = meadow;
        let texels = meadow.blade_count() * BLADE_TEXELS;
        if tufts.is_empty() {
            return Ok(());
        }
        self.blades.reserve(gl, texels)?;
        let tuft_texels = tufts.iter().flat_map(|tuft| {
            let [first, end] = [tuft.marks.start, tuft.marks.end].map(|mark| (2 * (tufts.len() + mark)) as f32);
            [tuft.tile.as_vec2().extend(tuft.first_blade as f32).extend(0.0), Vec4::new(first, end, 0.0, 0.0)]
        });
        let mark_texels = marks
            .iter()
            .flat_map(|mark| [(mark.ends[0], mark.ends[1]).into(), Vec4::new(mark.radius, mark.flatness, 0.0, 0.0)]);
        self.tufts.replace(&tuft_texels.chain(mark_texels).collect::<Vec<_>>());
        self.tufts.bind(Unit::Records as u32);

        let program = self.generate_program.bind();
        program.set_vec4("u_eye_range", eye.extend(settings.draw_distance));
        program.set_vec4("u_grass_shape", Vec4::new(settings.blades_per_tile(), settings.height, settings.clump, 0.0));
        program.set_vec4(
            "u_grass_options",
            [settings.undercoat, settings.clover, settings.flowers, settings.view_facing].map(f32::from).into(),
        );
        self.blades.write(texels, || gl.draw_points(TUFT_BLADES, tufts.len()));
        Ok(())
    }

    pub fn draw(&self, gl: &Gl, meadow: &Meadow) {
        if !meadow.tufts.is_empty() {
            self.draw_program.bind();
            self.blades.texture.bind(Unit::Vertices as u32);
            self.tuft_indices.bind();
            gl.draw_indexed(glow::TRIANGLES, 0..TUFT_INDICES, meadow.tufts.len());
        }
    }

    /// Starts to read back the blades that were last generated.
    pub fn read(&self, meadow: &Meadow) -> Result<Readback> {
        self.blades.read((meadow.blade_count() * BLADE_TEXELS).max(1))
    }
}
