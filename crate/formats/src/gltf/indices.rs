//! Turns a primitive of any mode into a plain list. Reading and culling both number triangles by this.

use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;

use super::asset::Asset;
use super::schema::{entry, known};
use crate::Result;
use crate::ensure;
use crate::limits::{MAX_VERTICES, at_most};

pub enum Shapes {
    Triangles(Vec<[u32; 3]>),
    Lines(Vec<[u32; 2]>),
    Points(Vec<u32>),
}

/// Where the vertices of one primitive lie in the one list of its mesh.
#[derive(Clone, Copy)]
pub struct VertexRange {
    pub primitive: usize,
    pub first: usize,
    pub count: usize,
}

impl Asset {
    /// One for each primitive of a mesh that has positions. Those with the same accessors have the same range.
    pub fn vertex_ranges(&self, mesh: usize) -> Result<Vec<VertexRange>> {
        let mut ranges = Vec::new();
        let mut first_vertices = std::collections::BTreeMap::new();
        let mut next = 0;
        for (primitive, typed) in self.root.meshes[mesh].primitives.iter().enumerate() {
            let Some(count) = self.vertex_count(typed)? else { continue };
            let raw = &self.json()["meshes"][mesh]["primitives"][primitive];
            let first = *first_vertices.entry(format!("{}{}", raw["attributes"], raw["targets"])).or_insert(next);
            next = next.max(first + count);
            at_most(next, MAX_VERTICES, "vertices in one mesh")?;
            ranges.push(VertexRange { primitive, first, count });
        }
        Ok(ranges)
    }

    /// How many vertices a primitive has; none if it has no positions, which glTF says to skip.
    pub fn vertex_count(&self, primitive: &Primitive) -> Result<Option<usize>> {
        let Some(positions) = primitive.attributes.get(&Checked::Valid(Semantic::Positions)) else { return Ok(None) };
        let count = entry(&self.root.accessors, positions.value(), "accessor")?.count.0;
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        at_most(count, MAX_VERTICES, "vertices in one mesh").map(|()| Some(count))
    }

    pub fn shapes(&self, primitive: &Primitive, vertex_count: usize) -> Result<Shapes> {
        let order: Vec<u32> = match primitive.indices {
            None => (0..vertex_count as u32).collect(),
            Some(accessor) => {
                let elements = self.elements(accessor.value())?;
                ensure!(elements.width == 1, "the indices in accessor {accessor} are not single numbers");
                let order: Vec<_> = elements.numbers().map(|index| index as u32).collect();
                let highest = order.iter().max().map_or(0, |&highest| u64::from(highest) + 1);
                ensure!(
                    highest <= vertex_count as u64,
                    "accessor {accessor} refers to vertex {}, but the primitive has only {vertex_count}",
                    highest - 1
                );
                order
            }
        };
        let segments = || order.windows(2).map(|ends| [ends[0], ends[1]]);
        Ok(match known(&primitive.mode, format_args!("the mode of a primitive"))? {
            Mode::Triangles => Shapes::Triangles(order.as_chunks().0.to_vec()),
            Mode::TriangleStrip => Shapes::Triangles(
                order.windows(3).enumerate().map(|(i, v)| [v[0], v[1 + i % 2], v[2 - i % 2]]).collect(),
            ),
            Mode::TriangleFan => Shapes::Triangles(segments().skip(1).map(|[a, b]| [a, b, order[0]]).collect()),
            Mode::Lines => Shapes::Lines(order.as_chunks().0.to_vec()),
            Mode::LineStrip => Shapes::Lines(segments().collect()),
            Mode::LineLoop => Shapes::Lines(segments().chain(order.last().map(|&last| [last, order[0]])).collect()),
            Mode::Points => Shapes::Points(order),
        })
    }
}
