//! The bones of the plants that sway. The GPU writes them each frame, from where the plants stand.

use cullery_core::vegetation::BONES_PER_INSTANCE;
use glam::Vec4;

use super::{Batch, Plants};
use crate::gl::{Feedback, Gl, Program, Result, Table};
use crate::programs::program;

/// The three rows of its transform now, and those of the frame before.
pub const BONE_TEXELS: usize = 6;

pub struct Skeletons {
    bending: Program,
    bones: Feedback,
}

impl Skeletons {
    pub fn new(gl: &Gl) -> Result<Self> {
        let bending = program!(gl, "outdoors/air", "outdoors/arena", "outdoors/bend" => "o_x", "o_y", "o_z", "o_last_x", "o_last_y", "o_last_z");
        Ok(Self { bending, bones: Feedback::new(gl, 0)? })
    }

    /// Those of one batch follow those of the last. The picks of the same batches must be bound.
    pub fn bend(&mut self, gl: &Gl, batches: &[&Batch]) -> Result<()> {
        let texels = batches.iter().map(|batch| swaying_texels(batch)).sum();
        if texels > 0 {
            self.bones.reserve(gl, texels)?;
            let program = self.bending.bind();
            let mut picked = 0;
            self.bones.write(texels, || {
                for batch in batches {
                    if let Plants::Rooted { sway: Some(sway), .. } = &batch.plants {
                        program.set_int("u_first", picked);
                        program.set_vec4("u_sway", Vec4::new(sway.amount, sway.height, 0.0, 0.0));
                        program.set_vec4("u_sight", sway.eye.extend(sway.reach));
                        gl.draw_points(batch.count() * BONES_PER_INSTANCE, 1);
                    }
                    picked += batch.picks() as i32;
                }
            });
        }
        Ok(())
    }

    pub fn table(&self) -> &Table {
        &self.bones.table
    }
}

pub fn swaying_texels(batch: &Batch) -> usize {
    if let Plants::Rooted { sway: Some(_), .. } = batch.plants {
        batch.count() * BONES_PER_INSTANCE * BONE_TEXELS
    } else {
        0
    }
}
