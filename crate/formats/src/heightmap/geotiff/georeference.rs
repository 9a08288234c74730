//! Where a GeoTIFF lies on the map, and which way round.

use cullery_core::landscape::Grid;
use glam::{DAffine2, DVec2};
use tiff::tags::Tag;

use super::Tiff;

pub struct Georeference {
    /// From a column and a row of the file to the map, with x east and y north. A whole number is a sample's middle.
    pub to_map: DAffine2,
    /// Whether the file says where it is, and not only how large its cells are.
    pub has_origin: bool,
}

/// What brings a file's samples as nearly north up as quarter turns and mirroring can.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Turn {
    pub is_transposed: bool,
    /// The columns and the rows, after that.
    pub is_mirrored: [bool; 2],
}

impl Georeference {
    /// None for a TIFF that is not on a map. Its tags give the corners of cells, unless it `has_points`.
    pub fn read(tiff: &mut Tiff, has_points: bool) -> Option<Self> {
        let numbers = |tag: Tag| tiff.get_tag_f64_vec(tag).unwrap_or_default();
        let [scale, tie, matrix] =
            [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag].map(numbers);
        let (columns, has_origin) = match (&scale[..], &tie[..], &matrix[..]) {
            // As in GDAL, a negative y is taken for its writer's mistake, and north stays up.
            (&[x, y, ..], &[column, row, _, east, north, ..], _) => {
                ([x, 0.0, 0.0, -y.abs(), east - column * x, north + row * y.abs()], true)
            }
            (&[x, y, ..], ..) => ([x, 0.0, 0.0, -y.abs(), 0.0, 0.0], false),
            (.., &[a, b, _, east, c, d, _, north, ..]) => ([a, c, b, d, east, north], true),
            _ => return None,
        };
        let to_middle = DAffine2::from_translation(DVec2::splat(if has_points { 0.0 } else { 0.5 }));
        let to_map = DAffine2::from_cols_array(&columns) * to_middle;
        (to_map.is_finite() && to_map.matrix2.determinant().is_normal()).then_some(Self { to_map, has_origin })
    }

    pub fn turn(&self) -> Turn {
        let [across, down] = [self.to_map.x_axis, self.to_map.y_axis];
        let is_transposed = across.x.abs() < across.y.abs();
        let [across, down] = if is_transposed { [down, across] } else { [across, down] };
        Turn { is_transposed, is_mirrored: [across.x < 0.0, down.y > 0.0] }
    }
}

impl Turn {
    pub fn size(self, [columns, rows]: [usize; 2]) -> [usize; 2] {
        if self.is_transposed { [rows, columns] } else { [columns, rows] }
    }

    /// From a column and a row after the turn to those before it. `size` is that after it.
    pub fn to_file(self, size: [usize; 2]) -> DAffine2 {
        let swap =
            if self.is_transposed { DAffine2::from_cols(DVec2::Y, DVec2::X, DVec2::ZERO) } else { DAffine2::IDENTITY };
        let scale = self.is_mirrored.map(|is_mirrored| if is_mirrored { -1.0 } else { 1.0 });
        let start = [0, 1].map(|axis| if self.is_mirrored[axis] { (size[axis] - 1) as f64 } else { 0.0 });
        swap * DAffine2::from_scale_angle_translation(scale.into(), 0.0, start.into())
    }

    pub fn apply(self, samples: &mut Grid) {
        if self.is_transposed {
            *samples = Grid::from_fn(samples.rows, samples.columns, |column, row| samples[[row, column]]);
        }
        if self.is_mirrored[1] {
            samples.values.reverse();
        }
        if self.is_mirrored[0] != self.is_mirrored[1] {
            samples.values.chunks_mut(samples.columns).for_each(<[f32]>::reverse);
        }
    }
}
