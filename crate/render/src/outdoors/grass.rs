//! Blades of grass. One pass writes a record for each, and another draws them.

use cullery_core::vegetation::{Meadow, TUFT_BLADES};
use glam::Vec4;

use crate::gl::{Buffer, Feedback, Gl, Program, Readback, Result, Table};
use crate::programs::{Unit, program};

/// These two are as blade.glsl has them.
pub const BLADE_TEXELS: usize = 5;
const BLADE_VERTICES: u32 = 9;
const TUFT_CORNERS: usize = TUFT_BLADES * (BLADE_VERTICES as usize - 2) * 3;

pub struct Grass {
    sowing: Program,
    drawing: Program,
    tuft: Buffer,
    tufts: Table,
    blades: Feedback,
}

impl Grass {
    pub fn new(gl: &Gl) -> Result<Self> {
        let firsts = (0..TUFT_BLADES as u32)
            .flat_map(|blade| (0..BLADE_VERTICES - 2).map(move |triangle| blade * BLADE_VERTICES + triangle));
        Ok(Self {
            sowing: program!(gl, "outdoors/air", "outdoors/land", "outdoors/sow" => "o_root", "o_tip", "o_last_tip", "o_paint", "o_site"),
            drawing: program!(gl, "outdoors/air", "outdoors/daylight", "outdoors/blade", "outdoors/grass"),
            tuft: Buffer::of_indices(gl, &firsts.flat_map(|first| first..first + 3).collect::<Vec<_>>())?,
            tufts: Table::of_vectors(gl, &[])?,
            blades: Feedback::new(gl, 0)?,
        })
    }

    pub fn sow(&mut self, gl: &Gl, meadow: &Meadow) -> Result<()> {
        let Meadow { settings, eye, tufts, prints } = meadow;
        let texels = meadow.blades() * BLADE_TEXELS;
        if tufts.is_empty() {
            return Ok(());
        }
        self.blades.reserve(gl, texels)?;
        let of_tufts = tufts.iter().flat_map(|tuft| {
            let [first, end] = [tuft.prints.start, tuft.prints.end].map(|print| (2 * (tufts.len() + print)) as f32);
            [tuft.sod.as_vec2().extend(tuft.first_blade as f32).extend(0.0), Vec4::new(first, end, 0.0, 0.0)]
        });
        let of_prints = prints.iter().flat_map(|print| {
            [(print.ends[0], print.ends[1]).into(), Vec4::new(print.radius, print.flatness, 0.0, 0.0)]
        });
        self.tufts.replace(&of_tufts.chain(of_prints).collect::<Vec<_>>());
        self.tufts.bind(Unit::Records as u32);

        let program = self.sowing.bind();
        program.set_vec4("u_sight", eye.extend(settings.draw_distance));
        program.set_vec4("u_growth", Vec4::new(settings.blades_a_sod(), settings.height, settings.clump, 0.0));
        program.set_vec4(
            "u_cover",
            [settings.undercoat, settings.clover, settings.flowers, settings.view_facing].map(f32::from).into(),
        );
        self.blades.write(texels, || gl.draw_points(TUFT_BLADES, tufts.len()));
        Ok(())
    }

    pub fn draw(&self, gl: &Gl, meadow: &Meadow) {
        if !meadow.tufts.is_empty() {
            self.drawing.bind();
            self.blades.table.bind(Unit::Vertices as u32);
            self.tuft.bind();
            gl.draw_indexed(glow::TRIANGLES, 0..TUFT_CORNERS, meadow.tufts.len());
        }
    }

    /// The records that were last sown.
    pub fn read(&self, meadow: &Meadow) -> Result<Readback> {
        self.blades.read((meadow.blades() * BLADE_TEXELS).max(1))
    }
}
