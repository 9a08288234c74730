//! Polygons with values at their corners become triangles with values at their vertices.

use cullery_core::scene::{Mesh, MorphDelta, MorphTarget, Primitive, Skin, Topology};
use cullery_formats::{Error, Result};
use glam::{Mat3A, Vec2, Vec3, Vec4};
use ufbx::VertexStream;

use crate::load::{allocator, too_large};
use crate::math::{affine, vec3, vec4};
use crate::skins;

pub struct Converted {
    pub mesh: Mesh,
    pub skin: Option<Skin>,
    pub extra: ExtraSets,
}

/// The UV and colour sets that a [`Mesh`] has no room for.
pub struct ExtraSets {
    pub uvs: Vec<Vec<Vec2>>,
    pub colors: Vec<Vec<Vec4>>,
}

pub fn blend_channels(mesh: &ufbx::Mesh) -> impl Iterator<Item = &ufbx::BlendChannel> {
    mesh.blend_deformers.iter().flat_map(|deformer| &deformer.channels)
}

/// Converts a mesh into the space of `node`, whose origin is the pivot. `materials` has one index for each slot.
pub fn convert(node: &ufbx::Node, source: &ufbx::Mesh, materials: &[usize]) -> Result<Converted> {
    let to_node = affine(&node.geometry_to_node);
    let normal_matrix = Some(to_node.matrix3.inverse().transpose()).filter(Mat3A::is_finite).unwrap_or_default();
    let (mut corners, primitives) = triangulate(source, materials);
    if to_node.matrix3.determinant() < 0.0 {
        for triangle in corners.chunks_exact_mut(3) {
            triangle.swap(1, 2);
        }
    }

    let mut points: Vec<_> = corners.iter().map(|&corner| source.vertex_indices[corner as usize]).collect();
    if points.iter().any(|&point| point as usize >= source.vertices.len()) {
        let mesh = Some(&*node.element.name).filter(|name| !name.is_empty()).unwrap_or("its mesh");
        return Err(Error::Damaged(format!("a face of {mesh} has a vertex that is not there")));
    }
    let position = |&point: &u32| to_node.transform_point3(vec3(source.vertices[point as usize]));
    let normal = |(corner, given): (usize, Option<ufbx::Vec3>)| {
        given.and_then(|given| (normal_matrix * vec3(given)).try_normalize()).unwrap_or_else(|| {
            let [a, b, c] = points.as_chunks().0[corner / 3].each_ref().map(position);
            (b - a).cross(c - a).normalize_or(Vec3::Y)
        })
    };
    let mut normals: Vec<_> = corner_values(&corners, &source.vertex_normal.indices, &source.vertex_normal.values)
        .enumerate()
        .map(normal)
        .collect();
    let mut uvs: Vec<Vec<_>> = (source.uv_sets.iter().map(|set| &set.vertex_uv))
        .map(|set| {
            corner_values(&corners, &set.indices, &set.values)
                .map(|uv| uv.and_then(flip_v).unwrap_or_default())
                .collect()
        })
        .collect();
    let mut colors: Vec<Vec<_>> = (source.color_sets.iter().map(|set| &set.vertex_color))
        .map(|set| {
            corner_values(&corners, &set.indices, &set.values)
                .map(|color| color.map_or(Vec4::ONE, srgb_to_linear))
                .collect()
        })
        .collect();

    // Corners that agree in everything are one vertex.
    let mut streams = vec![VertexStream::new(&mut points), VertexStream::new(&mut normals)];
    streams.extend(uvs.iter_mut().map(|set| VertexStream::new(set)));
    streams.extend(colors.iter_mut().map(|set| VertexStream::new(set)));
    let count = ufbx::generate_indices(&mut streams, &mut corners, allocator()).map_err(|_| too_large())?;
    points.truncate(count);
    normals.truncate(count);
    for set in &mut uvs {
        set.truncate(count);
    }
    for set in &mut colors {
        set.truncate(count);
    }

    let mut uvs = uvs.into_iter();
    let mut colors = colors.into_iter();
    let (skin, influences) = source.skin_deformers.first().and_then(|skin| skins::bind(skin, &points, to_node)).unzip();
    let morph = |channel: &ufbx::BlendChannel| MorphTarget {
        name: shape_name(channel).into(),
        deltas: channel
            .target_shape
            .as_ref()
            .map_or(Vec::new(), |shape| deltas(shape, &points, to_node.matrix3, normal_matrix)),
    };
    let mesh = Mesh {
        positions: points.iter().map(position).collect(),
        normals,
        uvs: [(); 2].map(|()| uvs.next().unwrap_or_default()),
        colors: colors.next().unwrap_or_default(),
        influences: influences.unwrap_or_default(),
        morphs: blend_channels(source).map(morph).collect(),
        triangles: corners.as_chunks().0.to_vec(),
        primitives,
        ..Mesh::default()
    };
    Ok(Converted { mesh, skin, extra: ExtraSets { uvs: uvs.collect(), colors: colors.collect() } })
}

/// The slots are in the order of their first faces, which is the order that Unity gives them.
fn triangulate(source: &ufbx::Mesh, materials: &[usize]) -> (Vec<u32>, Vec<Primitive>) {
    let mut corners = Vec::with_capacity(source.num_triangles * 3);
    let mut primitives = Vec::new();
    let mut face_indices = vec![0; source.max_face_triangles * 3];
    for part in source.material_part_usage_order.iter().map(|&slot| &source.material_parts[slot as usize]) {
        let start = corners.len() / 3;
        for face in
            part.face_indices.iter().map(|&face| source.faces[face as usize]).filter(|face| face.num_indices >= 3)
        {
            let count = source.triangulate_face(&mut face_indices, face) as usize;
            corners.extend(&face_indices[..count * 3]);
        }
        let range = start..corners.len() / 3;
        let material = materials[part.index as usize];
        if !range.is_empty() {
            primitives.push(Primitive { topology: Topology::Triangles, range, material });
        }
    }
    (corners, primitives)
}

/// An attribute's value at each corner that has one.
fn corner_values<T: Copy>(corners: &[u32], indices: &[u32], values: &[T]) -> impl Iterator<Item = Option<T>> {
    corners.iter().map(|&corner| values.get(*indices.get(corner as usize)? as usize).copied())
}

/// Rows of an image count from the bottom here, and from the top in glTF.
fn flip_v(uv: ufbx::Vec2) -> Option<Vec2> {
    Some(Vec2::new(uv.x as f32, (1.0 - uv.y) as f32)).filter(|uv| uv.is_finite())
}

/// Both FBX and OBJ store vertex colours in sRGB.
fn srgb_to_linear(color: ufbx::Vec4) -> Vec4 {
    let color = vec4(color).max(Vec4::ZERO).min(Vec4::ONE);
    let decode = |part: f32| if part <= 0.04045 { part / 12.92 } else { libm::powf((part + 0.055) / 1.055, 2.4) };
    color.truncate().map(decode).extend(color.w)
}

/// Some exporters name the shape and not its channel.
fn shape_name(channel: &ufbx::BlendChannel) -> &str {
    let name = &*channel.element.name;
    let shape = channel.target_shape.as_ref().map_or("", |shape| &shape.element.name);
    if name.is_empty() { shape } else { name }
}

fn deltas(shape: &ufbx::BlendShape, points: &[u32], position_matrix: Mat3A, normal_matrix: Mat3A) -> Vec<MorphDelta> {
    let delta = |(&point, vertex): (&u32, u32)| {
        let index = ufbx::get_blend_shape_offset_index(shape, point as usize) as usize;
        let position = position_matrix * vec3(*shape.position_offsets.get(index)?);
        let normal = shape.normal_offsets.get(index).map_or(Vec3::ZERO, |&offset| normal_matrix * vec3(offset));
        (position + normal).is_finite().then_some(MorphDelta { vertex, position, normal })
    };
    points.iter().zip(0..).filter_map(delta).collect()
}
