//! Plants on the GPU. A stand is uploaded when it is first drawn, and after that a frame sends four bytes a plant.

use std::convert::Infallible;
use std::sync::Arc;

use bytemuck::Zeroable;
use cullery_core::vegetation::{Plant, Stand};

use super::Batch;
use crate::cache::Cache;
use crate::gl::{Gl, Result, Table};

/// Each is two texels.
const PLANTS_A_ROW: usize = Table::WIDTH / 2;
const MIN_ROWS: usize = 128;
const MAX_ROWS: usize = 4096;

/// Stands are appended until it is full, and then it starts again with those that are in use.
pub struct Arena {
    pub table: Table,
    rows: usize,
    rows_used: usize,
    /// The place of each stand's first plant.
    places: Cache<Stand, u32>,
}

impl Arena {
    pub fn new(gl: &Gl, rows: usize) -> Result<Self> {
        let rows = rows.max(MIN_ROWS);
        Ok(Self { table: Table::with_rows(gl, rows)?, rows, rows_used: 0, places: Cache::default() })
    }

    /// The places of the plants of some batches, one after another.
    pub fn pick(&mut self, gl: &Gl, batches: &[&Batch]) -> Result<Vec<u32>> {
        let mut picks = Vec::new();
        let mut fresh = Vec::new();
        let mut last: Option<(&Arc<Stand>, u32)> = None;
        for (stand, run) in batches.iter().flat_map(|batch| batch.runs()) {
            let known = last.filter(|(last, _)| Arc::ptr_eq(last, stand));
            let first = known.map_or_else(|| self.place(stand, &mut fresh), |(_, first)| first);
            picks.extend(first + run.start as u32..first + run.end as u32);
            last = Some((stand, first));
        }
        let rows = fresh.len().div_ceil(PLANTS_A_ROW);
        if self.rows_used + rows > self.rows {
            let needed = 1 + self.places.sources().map(|stand| stand.plants.len()).sum::<usize>() / PLANTS_A_ROW;
            *self = Self::new(gl, (needed * 2).min(MAX_ROWS).max(rows))?;
            return self.pick(gl, batches);
        }
        if rows > 0 {
            fresh.resize(rows * PLANTS_A_ROW, Plant::zeroed());
            self.table.write_rows(self.rows_used, bytemuck::cast_slice(&fresh));
            self.rows_used += rows;
            self.places.drop_unused();
        }
        Ok(picks)
    }

    fn place(&mut self, stand: &Arc<Stand>, fresh: &mut Vec<Plant>) -> u32 {
        let Ok(&mut first) = self.places.ensure(stand, || {
            fresh.extend_from_slice(&stand.plants);
            Ok::<_, Infallible>((self.rows_used * PLANTS_A_ROW + fresh.len() - stand.plants.len()) as u32)
        });
        first
    }
}
