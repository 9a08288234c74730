//! The faces of one chunk that can be seen, with ambient occlusion from the blocks around each corner.

use cullery_core::furniture::{BlockKind, Blocks, CHUNK, cells_in};
use cullery_render::{Tile, TileMaterial, Tiles};
use glam::{IVec3, UVec2, UVec3, Vec3};

use crate::colours::{BlockMaterial, material_of, mix};

/// The side of a chunk with one cell of its neighbours all around.
const SIDE: i32 = CHUNK + 2;
const STRIDES: IVec3 = IVec3::new(1, SIDE * SIDE, SIDE);
/// Vertices lie on a grid with this many steps to a block.
const SUBDIVISIONS: u32 = 16;
/// What the slice has cut through is shaded toward this, so that walls read as on a plan.
const CUT_COLOR: [u8; 3] = [0x30, 0x32, 0x3a];

/// How one kind of block is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    material: BlockMaterial,
    /// The minimum and maximum corners of each box, in sixteenths.
    boxes: Vec<[UVec3; 2]>,
    is_cube: bool,
    /// Whether it hides the faces that lie against it.
    covers: bool,
}

/// The kinds of a chunk's cells and of those around it.
struct Neighbourhood<'a> {
    shapes: &'a [Shape],
    kinds: Vec<u16>,
}

impl Shape {
    pub fn of(kind: &BlockKind) -> Self {
        let fine = |corner: Vec3| (corner * SUBDIVISIONS as f32).round().as_uvec3().min(UVec3::splat(SUBDIVISIONS));
        let boxes = kind.boxes.iter().map(|each| [fine(each.min), fine(each.max)]);
        let boxes: Vec<_> = boxes.filter(|[low, high]| low.cmplt(*high).all()).collect();
        let material = material_of(kind);
        let is_cube = boxes == [[UVec3::ZERO, UVec3::splat(SUBDIVISIONS)]];
        Self { material, boxes, is_cube, covers: is_cube && material.finish == TileMaterial::Solid }
    }
}

/// The visible faces of the chunk at `key`, as if all from the height `slice` up were air.
pub fn mesh_chunk(blocks: &Blocks, shapes: &[Shape], key: IVec3, slice: i32) -> Tiles {
    let origin = key * CHUNK;
    let mut tiles = Vec::new();
    let neighbourhood = Neighbourhood::of(blocks, shapes, key, slice);
    for y in 0..CHUNK.min(slice.saturating_sub(origin.y)) {
        for (z, x) in (0..CHUNK).flat_map(|z| (0..CHUNK).map(move |x| (z, x))) {
            let cell = IVec3::new(x, y, z);
            let at = (cell + 1).dot(STRIDES);
            if neighbourhood.kinds[at as usize] != 0 && !neighbourhood.is_buried(at) {
                let is_cut = origin.y + y + 1 == slice && blocks.at(origin + cell + IVec3::Y).is_opaque;
                neighbourhood.add_faces(cell, at, is_cut, &mut tiles);
            }
        }
    }
    Tiles::new(origin.as_vec3(), &tiles)
}

impl<'a> Neighbourhood<'a> {
    fn of(blocks: &Blocks, shapes: &'a [Shape], key: IVec3, slice: i32) -> Self {
        let mut kinds = vec![0; SIDE.pow(3) as usize];
        let low = key * CHUNK - 1;
        for (key, chunk) in cells_in(key - 1, key + 2).filter_map(|key| Some((key, blocks.chunk(key)?))) {
            let min = (key * CHUNK).max(low);
            let max = ((key + 1) * CHUNK).min(low + SIDE);
            for cell in cells_in(min, max.with_y(max.y.min(slice))) {
                kinds[(cell - low).dot(STRIDES) as usize] = chunk.get(cell);
            }
        }
        Self { shapes, kinds }
    }

    fn shape(&self, at: i32) -> &Shape {
        &self.shapes[usize::from(self.kinds[at as usize])]
    }

    fn is_buried(&self, at: i32) -> bool {
        STRIDES.to_array().into_iter().all(|stride| self.shape(at + stride).covers && self.shape(at - stride).covers)
    }

    fn add_faces(&self, cell: IVec3, at: i32, is_cut: bool, tiles: &mut Vec<Tile>) {
        let Shape { material, boxes, .. } = self.shape(at);
        for (&[low, high], face) in boxes.iter().flat_map(|each| (0..6).map(move |face| (each, face))) {
            let axis = face % 3;
            let faces_up_the_axis = face < 3;
            let depth = if faces_up_the_axis { high[axis] } else { low[axis] };
            let step = if faces_up_the_axis { STRIDES[axis] } else { -STRIDES[axis] };
            let is_outer = depth == if faces_up_the_axis { SUBDIVISIONS } else { 0 };
            let next = self.shape(at + step);
            if is_outer && (next.covers || next.is_cube && next.material == *material) {
                continue;
            }
            let mut corner = low;
            let size = high - low;
            let u = (axis + 1) % 3;
            let v = (axis + 2) % 3;
            corner[axis] = depth;
            let color = match face {
                1 if is_cut => mix(material.top, CUT_COLOR, 0.62),
                1 => material.top,
                _ => material.sides,
            };
            tiles.push(Tile {
                corner: cell.as_uvec3() * SUBDIVISIONS + corner,
                size: UVec2::new(size[u], size[v]),
                sky_visibility: self.openness(if is_outer { at + step } else { at }, STRIDES[u], STRIDES[v]),
                material: material.finish,
                axis,
                faces_positive: faces_up_the_axis,
                color,
            });
        }
    }

    /// For each corner of the cell in front of a face: how many of the three cells beside it there are open. Two that
    /// meet close it.
    fn openness(&self, at: i32, u: i32, v: i32) -> [u8; 4] {
        [(-u, -v), (u, -v), (-u, v), (u, v)].map(|(u, v)| match [u, v, u + v].map(|by| self.shape(at + by).covers) {
            [true, true, _] => 0,
            around => around.into_iter().filter(|covers| !covers).count() as u8,
        })
    }
}
