//! What changes every frame, gathered into one data texture: bones, instances, morph weights, lines and fills.

use std::ops::Range;

use glam::{Affine3A, Mat4, Vec4};

use crate::frame::{Draw, Fill, Line};

#[derive(Default)]
pub struct Records {
    pub texels: Vec<Vec4>,
}

/// Where a draw's records start. −1 stands for none.
pub struct DrawRecords {
    pub bones: i32,
    pub morph_weights: i32,
    /// Ordinary instances, then mirrored ones, which need the opposite winding.
    pub batches: [InstanceBatch; 2],
}

pub struct InstanceBatch {
    pub first: i32,
    pub count: usize,
    pub mirrored: bool,
}

impl Records {
    pub fn add_draw(&mut self, Draw { mesh, deformation, .. }: &Draw) -> DrawRecords {
        let start = |range: Range<usize>| if range.is_empty() { -1 } else { range.start as i32 };
        let morphed = deformation.morph_weights.iter().any(|&weight| weight != 0.0);
        DrawRecords {
            bones: start(self.add(deformation.bones.iter().flat_map(transform_rows))),
            morph_weights: start(
                self.add(deformation.morph_weights.iter().filter(|_| morphed).map(|&w| Vec4::splat(w))),
            ),
            batches: self.add_instances(&deformation.instances, deformation.is_mirrored(mesh, Affine3A::IDENTITY)),
        }
    }

    /// Ordinary instances fill their slots from the start, and mirrored ones from the end.
    fn add_instances(&mut self, instances: &[Affine3A], skin_mirrors: bool) -> [InstanceBatch; 2] {
        let first = self.texels.len();
        let mut ordinary = 0;
        let mut mirrored = 0;
        self.texels.resize(first + 3 * instances.len(), Vec4::ZERO);
        let (slots, _) = self.texels[first..].as_chunks_mut();
        for instance in instances {
            if (instance.matrix3.determinant() < 0.0) == skin_mirrors {
                slots[ordinary] = transform_rows(instance);
                ordinary += 1;
            } else {
                mirrored += 1;
                slots[instances.len() - mirrored] = transform_rows(instance);
            }
        }
        [
            InstanceBatch { first: first as i32, count: ordinary, mirrored: false },
            InstanceBatch { first: (first + 3 * ordinary) as i32, count: mirrored, mirrored: true },
        ]
    }

    /// Adds three texels per line, as line.glsl reads them.
    pub fn add_lines(&mut self, lines: &[Line]) -> i32 {
        let texels = |line: &Line| [line.ends[0].extend(line.width), line.ends[1].extend(line.width), line.color];
        self.add(lines.iter().flat_map(texels)).start as i32
    }

    /// Adds a position and a colour for each corner, as fill.glsl reads them.
    pub fn add_fills(&mut self, fills: &[Fill]) -> i32 {
        let corners = fills.iter().flat_map(|fill| fill.corners.map(|corner| [corner.extend(1.0), fill.color]));
        self.add(corners.flatten()).start as i32
    }

    /// Adds three texels per transform.
    pub fn add_transforms<'a>(&mut self, transforms: impl IntoIterator<Item = &'a Affine3A>) -> i32 {
        self.add(transforms.into_iter().flat_map(transform_rows)).start as i32
    }

    pub fn add(&mut self, texels: impl Iterator<Item = Vec4>) -> Range<usize> {
        let start = self.texels.len();
        self.texels.extend(texels);
        start..self.texels.len()
    }
}

#[inline(always)]
pub fn transform_rows(transform: &Affine3A) -> [Vec4; 3] {
    let transposed = Mat4::from(*transform).transpose();
    [transposed.x_axis, transposed.y_axis, transposed.z_axis]
}
