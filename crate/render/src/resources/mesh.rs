//! A mesh on the GPU.
//!
//! There are no vertex attributes: shaders fetch vertices from a data texture by index. Any pass can then reach any
//! vertex, which lets an overlay know its triangle, something WebGL2 does not tell.

use std::cell::OnceCell;
use std::ops::Range;

use cullery_core::geometry::TriangleSet;
use cullery_core::scene::{Mesh, Topology};
use glam::{Vec3, Vec4};

use crate::gl::{Buffer, DataTexture, Gl, Result};

pub struct GpuMesh {
    pub vertices: DataTexture,
    pub morphs: DataTexture,
    pub indices: Indices,
    corners: OnceCell<DataTexture>,
}

/// An index buffer, and the range of it that each of the mesh's primitives draws.
pub struct Indices {
    pub buffer: Buffer,
    pub ranges: Vec<Range<usize>>,
}

impl GpuMesh {
    pub fn new(gl: &Gl, mesh: &Mesh) -> Result<Self> {
        let (starts, deltas) = deltas_by_vertex(mesh);
        Ok(Self {
            vertices: DataTexture::from_vectors(gl, &vertex_texels(mesh, &starts))?,
            morphs: DataTexture::from_vectors(gl, &deltas)?,
            indices: Indices::new(gl, mesh, &TriangleSet::default())?,
            corners: OnceCell::new(),
        })
    }

    /// Three vertex indices per triangle. Only overlays need them, so they are uploaded on first use.
    pub fn corners(&self, gl: &Gl, mesh: &Mesh) -> Result<&DataTexture> {
        if let Some(texture) = self.corners.get() {
            return Ok(texture);
        }
        let texture = DataTexture::from_words(gl, mesh.triangles.as_flattened())?;
        Ok(self.corners.get_or_init(|| texture))
    }
}

impl Indices {
    pub fn new(gl: &Gl, mesh: &Mesh, omit: &TriangleSet) -> Result<Self> {
        let mut indices = Vec::new();
        let mut ranges = Vec::new();
        for primitive in &mesh.primitives {
            let start = indices.len();
            let range = primitive.range.clone();
            match primitive.topology {
                Topology::Triangles => {
                    indices.extend(range.filter(|&t| !omit.contains(t)).flat_map(|t| mesh.triangles[t]))
                }
                Topology::Lines => indices.extend(mesh.lines[range].as_flattened()),
                Topology::Points => indices.extend(&mesh.points[range]),
            }
            ranges.push(start..indices.len());
        }
        Ok(Self { buffer: Buffer::from_indices(gl, &indices)?, ranges })
    }
}

/// Six texels per vertex, as `deform` in deform.glsl reads them.
fn vertex_texels(mesh: &Mesh, morph_starts: &[usize]) -> Vec<Vec4> {
    let texels = |(vertex, position): (usize, &Vec3)| {
        let [first, second] = [0, 1].map(|set| mesh.uvs[set].get(vertex).copied().unwrap_or_default());
        let influences = mesh.influences.get(vertex).copied().unwrap_or_default();
        [
            position.extend(morph_starts[vertex] as f32),
            mesh.normals.get(vertex).copied().unwrap_or_default().extend(morph_starts[vertex + 1] as f32),
            (first, second).into(),
            mesh.colors.get(vertex).copied().unwrap_or(Vec4::ONE),
            influences.joints.map(f32::from).into(),
            influences.weights.into(),
        ]
    };
    mesh.positions.iter().enumerate().flat_map(texels).collect()
}

/// Regroups morph deltas by vertex, two texels each, so that a vertex visits only the targets that
/// move it and there is no limit on how many are active. Returns where each vertex's run starts, too.
fn deltas_by_vertex(mesh: &Mesh) -> (Vec<usize>, Vec<Vec4>) {
    let mut starts = vec![0; mesh.positions.len() + 1];
    mesh.morphs.iter().flat_map(|morph| &morph.deltas).for_each(|delta| starts[delta.vertex as usize + 1] += 1);
    for vertex in 1..starts.len() {
        starts[vertex] += starts[vertex - 1];
    }

    let mut next = starts.clone();
    let mut texels = vec![[Vec4::ZERO; 2]; starts[mesh.positions.len()]];
    for (target, morph) in mesh.morphs.iter().enumerate() {
        for delta in &morph.deltas {
            let slot = &mut next[delta.vertex as usize];
            texels[*slot] = [delta.position.extend(target as f32), delta.normal.extend(0.0)];
            *slot += 1;
        }
    }
    (starts, texels.into_flattened())
}
