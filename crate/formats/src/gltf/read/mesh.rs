//! Merges a mesh's primitives into one vertex list. Primitives that share vertices still do.

use cullery_core::problem::{Problem, Severity};
use cullery_core::scene::{Influences, Mesh, MorphDelta, MorphTarget, Primitive, Topology};
use glam::{Vec2, Vec3, Vec4};
use gltf::json::mesh::{self as schema, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};
use serde_json::Value;

use super::name_or;
use crate::Result;
use crate::ensure;
use crate::gltf::asset::Asset;
use crate::gltf::indices::{Shapes, VertexRange};
use crate::gltf::schema::checked;
use crate::limits::{MAX_MORPH_DELTAS, MAX_TRIANGLES, at_most};

pub fn read(asset: &Asset, index: usize, notices: &mut Vec<Problem>) -> Result<Mesh> {
    let source = &asset.root.meshes[index];
    let raw = &asset.json()["meshes"][index];
    let name = name_or(source.name.as_ref(), "Mesh", index);
    let mut mesh = Mesh { morphs: named_targets(source, raw, &name), ..Mesh::default() };

    for VertexRange { primitive, first, count } in asset.vertex_ranges(index)? {
        let primitive = &source.primitives[primitive];
        if first == mesh.positions.len() {
            Vertices { asset, primitive, name: &name, first, count }.append_to(&mut mesh)?;
        }

        let shift = |vertex: u32| vertex + first as u32;
        let (topology, range) = match asset.shapes(primitive, count)? {
            Shapes::Triangles(list) => (Topology::Triangles, append(&mut mesh.triangles, list, |v| v.map(shift))),
            Shapes::Lines(list) => (Topology::Lines, append(&mut mesh.lines, list, |v| v.map(shift))),
            Shapes::Points(list) => (Topology::Points, append(&mut mesh.points, list, shift)),
        };
        at_most(range.end, MAX_TRIANGLES, "triangles, lines or points in one mesh")?;
        let materials = &asset.root.materials;
        // glTF's default material stands after the file's own.
        let material = primitive.material.map_or(Ok(materials.len()), |index| checked(materials, index, "material"))?;
        mesh.primitives.push(Primitive { topology, range, material });
    }

    let count = mesh.positions.len();
    complete(&mut mesh.normals, count, Vec3::ZERO);
    mesh.uvs.iter_mut().for_each(|uvs| complete(uvs, count, Vec2::ZERO));
    complete(&mut mesh.colors, count, Vec4::ONE);
    complete(&mut mesh.influences, count, Influences::strongest([]));
    if source.primitives.iter().any(|p| p.attributes.contains_key(&Checked::Valid(Semantic::Joints(1)))) {
        let message = format!("{name} is posed by the four strongest bones of each vertex. The export keeps them all.");
        notices.push(Problem::new(Severity::Notice, "many-influences", Some(&name), message));
    }
    Ok(mesh)
}

/// Names are a convention: Blender puts them on the mesh, and older VRM exporters on a primitive.
fn named_targets(source: &schema::Mesh, raw: &Value, mesh_name: &str) -> Vec<MorphTarget> {
    let count = source.primitives.iter().filter_map(|primitive| Some(primitive.targets.as_ref()?.len())).max();
    let target = |index: usize| {
        let given = [raw, &raw["primitives"][0]].into_iter().find_map(|o| o["extras"]["targetNames"][index].as_str());
        MorphTarget { name: given.map_or_else(|| format!("{mesh_name} {index}"), str::to_owned), deltas: Vec::new() }
    };
    (0..count.unwrap_or(0)).map(target).collect()
}

fn append<T>(list: &mut Vec<T>, more: Vec<T>, shift: impl Fn(T) -> T) -> std::ops::Range<usize> {
    let start = list.len();
    list.extend(more.into_iter().map(shift));
    start..list.len()
}

/// An attribute that only some primitives have is filled in for the others.
fn complete<T: Clone>(attribute: &mut Vec<T>, count: usize, filler: T) {
    if !attribute.is_empty() {
        attribute.resize(count, filler);
    }
}

/// The vertices of one primitive, which are to start at `first` in the mesh.
struct Vertices<'a> {
    asset: &'a Asset,
    primitive: &'a schema::Primitive,
    name: &'a str,
    first: usize,
    count: usize,
}

impl Vertices<'_> {
    fn append_to(&self, mesh: &mut Mesh) -> Result<()> {
        if let Some(accessor) = self.accessor(Semantic::Positions) {
            mesh.positions.extend(self.asset.vectors::<3, Vec3>(accessor, &format!("the positions of {}", self.name))?);
        }
        self.attribute(Semantic::Normals, &mut mesh.normals, Vec3::ZERO, Vec4::truncate)?;
        for (uvs, set) in mesh.uvs.iter_mut().zip(0..) {
            self.attribute(Semantic::TexCoords(set), uvs, Vec2::ZERO, |uv| Vec2::new(uv.x, uv.y))?;
        }
        self.attribute(Semantic::Colors(0), &mut mesh.colors, Vec4::ONE, |color| color)?;
        self.influences(&mut mesh.influences)?;
        self.morphs(&mut mesh.morphs)
    }

    fn accessor(&self, semantic: Semantic) -> Option<Index<Accessor>> {
        self.primitive.attributes.get(&Checked::Valid(semantic)).copied()
    }

    /// One value a vertex, with w = 1 where the file has fewer components. Exporters do write NaN
    /// for the normal of a collapsed face, so here it is taken as zero and not as damage.
    fn values(&self, accessor: Index<Accessor>) -> Result<Vec<Vec4>> {
        let elements = self.asset.elements(accessor.value())?;
        let found = elements.count();
        let count = self.count;
        ensure!(found == count, "accessor {accessor} of {} has {found} values for {count} vertices", self.name);
        let widen = |given: &[f32]| {
            let value = Vec4::from(std::array::from_fn(|i| given.get(i).copied().unwrap_or(Vec4::W[i])));
            if value.is_finite() { value } else { Vec4::ZERO }
        };
        Ok(elements.floats().chunks_exact(elements.width).map(widen).collect())
    }

    fn attribute<T: Clone>(&self, semantic: Semantic, list: &mut Vec<T>, filler: T, from: fn(Vec4) -> T) -> Result<()> {
        if let Some(accessor) = self.accessor(semantic) {
            list.resize(self.first, filler);
            list.extend(self.values(accessor)?.into_iter().map(from));
        }
        Ok(())
    }

    fn influences(&self, list: &mut Vec<Influences>) -> Result<()> {
        let sets =
            (0..).map_while(|set| self.accessor(Semantic::Joints(set)).zip(self.accessor(Semantic::Weights(set))));
        let sets = sets.map(|(joints, weights)| Ok((self.values(joints)?, self.values(weights)?)));
        let sets: Vec<_> = sets.collect::<Result<_>>()?;
        if !sets.is_empty() {
            list.resize(self.first, Influences::strongest([]));
            list.extend((0..self.count).map(|vertex| {
                let pairs = sets.iter().flat_map(|(joints, weights)| {
                    joints[vertex].to_array().map(|joint| joint as u16).into_iter().zip(weights[vertex].to_array())
                });
                Influences::strongest(pairs)
            }));
        }
        Ok(())
    }

    fn morphs(&self, morphs: &mut [MorphTarget]) -> Result<()> {
        let mut total: usize = morphs.iter().map(|morph| morph.deltas.len()).sum();
        for (morph, target) in morphs.iter_mut().zip(self.primitive.targets.iter().flatten()) {
            let read = |accessor: Option<_>| accessor.map_or(Ok(Vec::new()), |accessor| self.values(accessor));
            let positions = read(target.positions)?;
            let normals = read(target.normals)?;
            let at = |list: &[Vec4], vertex: usize| list.get(vertex).map_or(Vec3::ZERO, |delta| delta.truncate());
            let deltas = (0..positions.len().max(normals.len())).map(|vertex| MorphDelta {
                vertex: (self.first + vertex) as u32,
                position: at(&positions, vertex),
                normal: at(&normals, vertex),
            });
            let before = morph.deltas.len();
            morph.deltas.extend(deltas.filter(|delta| delta.position != Vec3::ZERO || delta.normal != Vec3::ZERO));
            total += morph.deltas.len() - before;
            at_most(total, MAX_MORPH_DELTAS, "morph offsets in one mesh")?;
        }
        Ok(())
    }
}
