//! Where a GeoTIFF lies on the map, and which way round.

use cullery_core::landscape::Grid;
use glam::DVec2;
use tiff::tags::Tag;

use super::Tiff;

/// In the map's units, with x east and y north.
pub struct Georeference {
    /// From one column to the next.
    across: DVec2,
    /// From one row to the next.
    down: DVec2,
    /// Of the first cell's outer corner.
    northing: Option<f64>,
}

impl Georeference {
    /// None for a TIFF that is not on a map.
    pub fn read(tiff: &mut Tiff) -> Option<Self> {
        let numbers = |tag: Tag| tiff.get_tag_f64_vec(tag).unwrap_or_default();
        let [scale, tie, matrix] =
            [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag].map(numbers);
        let found = match (&scale[..], &matrix[..]) {
            // As in GDAL, a negative y is taken for its writer's mistake, and north stays up.
            (&[x, y, ..], _) => Self {
                across: DVec2::new(x, 0.0),
                down: DVec2::new(0.0, -y.abs()),
                northing: tie.get(4).zip(tie.get(1)).map(|(northing, row)| northing + row * y.abs()),
            },
            (_, &[a, b, _, _, c, d, _, northing, ..]) => {
                Self { across: DVec2::new(a, c), down: DVec2::new(b, d), northing: Some(northing) }
            }
            _ => return None,
        };
        (found.across.length().is_normal() && found.down.length().is_normal()).then_some(found)
    }

    /// Whether rows run east and follow one another south, as nearly as quarter turns and mirroring can bring them.
    pub fn is_north_up(&self) -> bool {
        self.across.x >= self.across.y.abs() && self.down.y <= 0.0
    }

    /// Turns and mirrors the samples, and itself, until it [is north up](Self::is_north_up).
    pub fn turn_north_up(&mut self, samples: &mut Grid) {
        if self.across.x.abs() < self.across.y.abs() {
            *samples = Grid::from_fn(samples.rows, samples.columns, |column, row| samples[[row, column]]);
            std::mem::swap(&mut self.across, &mut self.down);
        }
        let Grid { columns, rows, .. } = *samples;
        if self.across.x < 0.0 {
            samples.values.chunks_mut(columns).for_each(<[f32]>::reverse);
            self.northing = self.northing.map(|northing| northing + self.across.y * columns as f64);
            self.across = -self.across;
        }
        if self.down.y > 0.0 {
            samples.values.reverse();
            samples.values.chunks_mut(columns).for_each(<[f32]>::reverse);
            self.northing = self.northing.map(|northing| northing + self.down.y * rows as f64);
            self.down = -self.down;
        }
    }

    pub fn cell(&self) -> DVec2 {
        DVec2::new(self.across.length(), self.down.length())
    }

    /// The map's y at the middle of the samples.
    pub fn middle(&self, samples: &Grid) -> Option<f64> {
        Some(self.northing? + (self.across.y * samples.columns as f64 + self.down.y * samples.rows as f64) / 2.0)
    }
}
