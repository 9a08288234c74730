//! Voxelisation.

use glam::{IVec3, Vec2, Vec3, ivec3};

use crate::flat_mesh::FlatMesh;

/// Cells along each side of a [`VoxelGrid`]: the bits of one row.
pub const SIDE: usize = 32;

/// One bit per cell: indexed by y and then z, with a bit for each x.
pub struct VoxelGrid(pub [[u32; SIDE]; SIDE]);

impl VoxelGrid {
    /// Voxelises a shape whose bounds are stretched over the grid, with its rooms, doors and windows filled in. What is
    /// open to the sky or under an overhang stays empty.
    pub fn voxelize(mesh: &FlatMesh) -> Self {
        let bounds = mesh.bounds();
        let mut rows = [[0u32; SIDE]; SIDE];
        let scale = SIDE as f32 / bounds.size().max(Vec3::splat(f32::MIN_POSITIVE * 64.0));
        for corners in &mesh.triangles {
            let [a, b, c] = corners.map(|corner| (corner - bounds.min) * scale);
            let steps = (a.distance(b).max(b.distance(c)).max(c.distance(a)) * 1.5).ceil().max(1.0);
            for (i, j) in (0..=steps as usize).flat_map(|i| (0..=steps as usize - i).map(move |j| (i, j))) {
                let point = a + (b - a) * (i as f32 / steps) + (c - a) * (j as f32 / steps);
                let [x, y, z] = point.to_array().map(|along| (along as usize).min(SIDE - 1));
                rows[y][z] |= 1 << x;
            }
        }

        let mut roofed = [0; SIDE];
        for layer in rows.iter_mut().rev() {
            let surface = *layer;
            for z in 0..SIDE {
                let any = |rows: &[u32]| rows.iter().fold(0, |all, row| all | row);
                let between = bit_span(surface[z]).map_or(0, |[from, to]| bit_range(from, to))
                    | any(&surface[..z]) & any(&surface[z..]);
                layer[z] |= between & roofed[z];
                roofed[z] |= surface[z];
            }
        }
        Self(rows)
    }
}

/// The lowest bit that is set, and the one after the highest.
pub fn bit_span(row: u32) -> Option<[usize; 2]> {
    (row != 0).then(|| [row.trailing_zeros() as usize, SIDE - row.leading_zeros() as usize])
}

/// A mask of the bits in `from..to`.
pub fn bit_range(from: usize, to: usize) -> u32 {
    ((1u64 << to) - (1u64 << from.min(to))) as u32
}

impl FlatMesh {
    /// The cubes of side `cell` that stop a ray as these triangles do. A triangle counts only where it covers the
    /// middle of a cube, so that windows stay as large as they are.
    pub fn blocking_cells(&self, cell: f32) -> Vec<IVec3> {
        let mut cells = Vec::new();
        for (corners, axis) in self.triangles.iter().flat_map(|corners| (0..3).map(move |axis| (corners, axis))) {
            let u = (axis + 1) % 3;
            let v = (axis + 2) % 3;
            let [a, b, c] = corners.map(|corner| Vec2::new(corner[u], corner[v]) / cell);
            let [low, high] = [a.min(b).min(c), a.max(b).max(c)].map(|end| end.round().as_ivec2());
            let area = (b - a).perp_dot(c - a);
            for (i, j) in (low.x..high.x).flat_map(|i| (low.y..high.y).map(move |j| (i, j))).filter(|_| area != 0.0) {
                let at = Vec2::new(i as f32, j as f32) + 0.5;
                let weights =
                    Vec3::from([(b, c), (c, a), (a, b)].map(|(from, to)| (from - at).perp_dot(to - at))) / area;
                if weights.min_element() >= -1e-4 {
                    let along = (weights.dot(corners.map(|corner| corner[axis]).into()) / cell).floor() as i32;
                    cells.push([ivec3(along, i, j), ivec3(j, along, i), ivec3(i, j, along)][axis]);
                }
            }
        }
        cells.sort_unstable_by_key(IVec3::to_array);
        cells.dedup();
        cells
    }
}
