//! The bones of the plants that sway. The GPU writes them each frame, from where the plants stand.

use cullery_core::landscape::BONES_PER_INSTANCE;
use glam::Vec4;

use crate::frame::outdoors::{Batch, Instances};
use crate::gl::{DataTexture, FeedbackBuffer, Gl, Program, Result};
use crate::resources::programs::program;

/// Texels per bone: the three rows of its transform now, and those of the frame before.
const BONE_TEXELS: usize = 6;

pub struct WindBones {
    pub program: Program,
    bones: FeedbackBuffer,
}

impl WindBones {
    pub fn new(gl: &Gl) -> Result<Self> {
        let program = program!(gl, "outdoors/atmosphere", "outdoors/arena", "outdoors/wind_bones" => "o_x", "o_y", "o_z", "o_last_x", "o_last_y", "o_last_z");
        Ok(Self { program, bones: FeedbackBuffer::new(gl, 0)? })
    }

    /// Writes the bones of `batches`, one batch after another. The plant indices of the same batches must be bound.
    pub fn update(&mut self, gl: &Gl, batches: &[&Batch]) -> Result<()> {
        let texels = batches.iter().map(|batch| bone_texels(batch)).sum();
        if texels > 0 {
            self.bones.reserve(gl, texels)?;
            let program = self.program.bind();
            let mut first_index = 0;
            self.bones.write(texels, || {
                for batch in batches {
                    if let Instances::Plants { sway: Some(sway), .. } = &batch.instances {
                        program.set_int("u_first", first_index);
                        program.set_vec4("u_sway", Vec4::new(sway.amount, sway.height, 0.0, 0.0));
                        program.set_vec4("u_eye_range", sway.eye.extend(sway.max_distance));
                        gl.draw_points(batch.count() * BONES_PER_INSTANCE, 1);
                    }
                    first_index += batch.plant_count() as i32;
                }
            });
        }
        Ok(())
    }

    pub fn texture(&self) -> &DataTexture {
        &self.bones.texture
    }
}

pub fn bone_texels(batch: &Batch) -> usize {
    if let Instances::Plants { sway: Some(_), .. } = batch.instances {
        batch.count() * BONES_PER_INSTANCE * BONE_TEXELS
    } else {
        0
    }
}
