//! Plants on the GPU. A stand is uploaded when it is first drawn, and after that a frame sends four bytes per plant.

use std::convert::Infallible;
use std::sync::Arc;

use bytemuck::Zeroable;
use cullery_core::landscape::{Plant, Stand};

use crate::frame::outdoors::Batch;
use crate::gl::{DataTexture, Gl, Result};
use crate::resources::cache::Cache;

/// Each plant takes two texels.
const PLANTS_PER_ROW: usize = DataTexture::WIDTH / 2;
const MIN_ROWS: usize = 128;
const MAX_ROWS: usize = 4096;

/// A bump allocator for stands. They are appended until it is full, and then it starts again with those that are in
/// use.
pub struct Arena {
    pub texture: DataTexture,
    rows: usize,
    rows_used: usize,
    /// The index of each stand's first plant.
    offsets: Cache<Stand, u32>,
}

impl Arena {
    pub fn new(gl: &Gl, rows: usize) -> Result<Self> {
        let rows = rows.max(MIN_ROWS);
        Ok(Self { texture: DataTexture::with_rows(gl, rows)?, rows, rows_used: 0, offsets: Cache::default() })
    }

    /// Uploads the stands that are new, and returns the arena index of each plant of `batches`, one batch after
    /// another.
    pub fn upload_batches(&mut self, gl: &Gl, batches: &[&Batch]) -> Result<Vec<u32>> {
        let mut indices = Vec::new();
        let mut pending = Vec::new();
        let mut last: Option<(&Arc<Stand>, u32)> = None;
        for (stand, run) in batches.iter().flat_map(|batch| batch.runs()) {
            let cached = last.filter(|(last, _)| Arc::ptr_eq(last, stand));
            let first = cached.map_or_else(|| self.offset_of(stand, &mut pending), |(_, first)| first);
            indices.extend(first + run.start as u32..first + run.end as u32);
            last = Some((stand, first));
        }
        let rows = pending.len().div_ceil(PLANTS_PER_ROW);
        if self.rows_used + rows > self.rows {
            let needed = 1 + self.offsets.sources().map(|stand| stand.plants.len()).sum::<usize>() / PLANTS_PER_ROW;
            *self = Self::new(gl, (needed * 2).min(MAX_ROWS).max(rows))?;
            return self.upload_batches(gl, batches);
        }
        if rows > 0 {
            pending.resize(rows * PLANTS_PER_ROW, Plant::zeroed());
            self.texture.write_rows(self.rows_used, bytemuck::cast_slice(&pending));
            self.rows_used += rows;
            self.offsets.drop_unused();
        }
        Ok(indices)
    }

    fn offset_of(&mut self, stand: &Arc<Stand>, pending: &mut Vec<Plant>) -> u32 {
        let Ok(&mut first) = self.offsets.get_or_try_insert(stand, || {
            pending.extend_from_slice(&stand.plants);
            Ok::<_, Infallible>((self.rows_used * PLANTS_PER_ROW + pending.len() - stand.plants.len()) as u32)
        });
        first
    }
}
