//! Meshes and materials, in the layout of Godot's `RenderingServer` from 4.2 on.

use std::collections::BTreeMap;

use cullery_core::geometry::Aabb;
use cullery_core::scene::{AlphaMode, Material, Mesh, Scene, Texture, Wrap, to_srgb};
use cullery_formats::Rgba;
use cullery_proxies::compact;
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};

use super::textures::add_texture;
use super::tscn::{Property, Tscn, aabb, bytes, dictionary, list, quoted};

/// The bits of a surface's format.
const POSITION: u64 = 1;
const NORMAL_AND_TANGENT: u64 = 2 | 4;
const COLOR_AND_UV: u64 = 8 | 16;
const INDEX: u64 = 1 << 12;
const VERSION_2: u64 = 1 << 35;
const TRIANGLES: u8 = 3;

/// Writes each mesh, material and image of a scene once, when it is first needed.
pub struct MeshWriter<'a> {
    source: &'a Scene,
    meshes: BTreeMap<usize, String>,
    materials: BTreeMap<usize, String>,
    /// By the image, and whether it is a cut-out. None for one that cannot be decoded.
    textures: BTreeMap<(usize, bool), Option<String>>,
}

impl<'a> MeshWriter<'a> {
    pub fn new(source: &'a Scene) -> Self {
        Self { source, meshes: BTreeMap::new(), materials: BTreeMap::new(), textures: BTreeMap::new() }
    }

    pub fn write(&mut self, scene: &mut Tscn, index: usize) -> String {
        if !self.meshes.contains_key(&index) {
            let mesh = &self.source.meshes[index];
            let mut surfaces = Vec::new();
            for surface in mesh.surfaces().filter(|surface| !surface.range.is_empty()) {
                let own = compact(mesh, |triangle| surface.range.contains(&triangle));
                let mut entries = shaded_surface(&own, &self.source.materials[surface.material]);
                entries.push(("material", self.material(scene, surface.material)));
                surfaces.push(dictionary(&entries));
            }
            let mesh = scene.add_resource("ArrayMesh", &[("_surfaces", format!("[{}]", surfaces.join(", ")))]);
            self.meshes.insert(index, mesh);
        }
        self.meshes[&index].clone()
    }

    fn material(&mut self, scene: &mut Tscn, index: usize) -> String {
        if let Some(written) = self.materials.get(&index) {
            return written.clone();
        }
        let material = &self.source.materials[index];
        let color = |linear: Vec4| list("Color", linear.truncate().map(to_srgb).extend(linear.w).to_array());
        let mut properties = vec![
            ("resource_name", quoted(&material.name)),
            ("vertex_color_use_as_albedo", "true".into()),
            ("vertex_color_is_srgb", "true".into()),
            ("albedo_color", color(material.base_color)),
            ("metallic", material.metallic.to_string()),
            ("roughness", material.roughness.to_string()),
        ];
        let mut set = |is_wanted: bool, name: &'static str, value: String| {
            properties.extend(is_wanted.then_some((name, value)));
        };
        let base = material.base_color_texture;
        let is_emissive = material.emissive != Vec3::ZERO;
        set(material.double_sided, "cull_mode", "2".into());
        set(material.unlit, "shading_mode", "0".into());
        set(material.alpha_mode == AlphaMode::Blend, "transparency", "4".into());
        if let AlphaMode::Mask(cutoff) = material.alpha_mode {
            set(true, "transparency", "2".into());
            set(true, "alpha_scissor_threshold", cutoff.to_string());
        }
        set(base.is_some_and(|texture| texture.nearest), "texture_filter", "2".into());
        set(base.is_some_and(|texture| texture.wrap == [Wrap::Clamp; 2]), "texture_repeat", "false".into());
        set(material.normal_texture.is_some(), "normal_enabled", "true".into());
        set(material.normal_texture.is_some(), "normal_scale", material.normal_scale.to_string());
        set(material.metallic_roughness_texture.is_some(), "metallic_texture_channel", "2".into());
        set(material.metallic_roughness_texture.is_some(), "roughness_texture_channel", "1".into());
        set(material.occlusion_texture.is_some(), "ao_enabled", "true".into());
        set(is_emissive, "emission_enabled", "true".into());
        set(is_emissive, "emission", color(material.emissive.extend(1.0)));
        set(material.emissive_texture.is_some(), "emission_operator", "1".into());
        for (name, texture) in [
            ("albedo_texture", base),
            ("normal_texture", material.normal_texture),
            ("metallic_texture", material.metallic_roughness_texture),
            ("roughness_texture", material.metallic_roughness_texture),
            ("ao_texture", material.occlusion_texture),
            ("emission_texture", material.emissive_texture),
        ] {
            let is_cut_out = name == "albedo_texture" && material.alpha_mode != AlphaMode::Opaque;
            let written = texture.and_then(|texture| self.texture(scene, texture.image, is_cut_out));
            properties.extend(written.map(|value| (name, value)));
        }
        let written = scene.add_resource("StandardMaterial3D", &properties);
        self.materials.insert(index, written.clone());
        written
    }

    fn texture(&mut self, scene: &mut Tscn, image: usize, is_cut_out: bool) -> Option<String> {
        let write =
            || Rgba::decode(&self.source.images[image].encoded).map(|image| add_texture(scene, image, is_cut_out));
        self.textures.entry((image, is_cut_out)).or_insert_with(write).clone()
    }
}

/// The entries of a surface that has positions alone.
pub fn bare_surface(positions: &[Vec3], triangles: &[[u32; 3]]) -> Vec<Property<'static>> {
    surface(POSITION, positions, triangles, &[])
}

/// `after_positions` is the rest of the vertex buffer.
fn surface(format: u64, positions: &[Vec3], triangles: &[[u32; 3]], after_positions: &[u8]) -> Vec<Property<'static>> {
    let mut vertex_data: Vec<_> = positions.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes).collect();
    vertex_data.extend(after_positions);
    vec![
        ("aabb", aabb(Aabb::around(positions.iter().copied()))),
        ("format", (format | INDEX | VERSION_2).to_string()),
        ("primitive", TRIANGLES.to_string()),
        ("vertex_count", positions.len().to_string()),
        ("vertex_data", bytes(&vertex_data)),
        ("index_count", (3 * triangles.len()).to_string()),
        ("index_data", indices(triangles, positions.len())),
    ]
}

/// Godot's front faces are clockwise.
pub fn indices(triangles: &[[u32; 3]], vertex_count: usize) -> String {
    let size = if vertex_count <= 1 << 16 { 2 } else { 4 };
    let corners = triangles.iter().flat_map(|&[a, b, c]| [a, c, b]);
    bytes(&corners.flat_map(|vertex| vertex.to_le_bytes().into_iter().take(size)).collect::<Vec<_>>())
}

/// A Godot material has one set of UVs and one transform for all its textures, so those of the first are applied.
fn shaded_surface(mesh: &Mesh, material: &Material) -> Vec<Property<'static>> {
    let Texture { uv_set, transform, .. } = material.base_color_texture.or(material.normal_texture).unwrap_or_default();
    let uv_at = |vertex: usize| transform.transform_point2(mesh.uvs[uv_set].get(vertex).copied().unwrap_or_default());
    let uvs: Vec<_> = (0..mesh.positions.len()).map(uv_at).collect();
    let mut directions = Vec::new();
    let mut attributes = Vec::new();
    for (vertex, [face_normal, along_u, along_v]) in sum_frames(mesh, &uvs).into_iter().enumerate() {
        let own = mesh.normals.get(vertex).and_then(|normal| normal.try_normalize());
        let normal = own.unwrap_or(face_normal.normalize_or(Vec3::Y));
        let tangent = along_u.reject_from(normal).normalize_or(normal.any_orthonormal_vector());
        // The sign of the bitangent, which points up the image, is folded into the tangent's second number.
        let [x, y] = octahedral(tangent).to_array();
        let y = y.max(1.0 / 32767.0) * 0.5 + 0.5;
        let y = if normal.cross(tangent).dot(along_v) <= 0.0 { y } else { 1.0 - y };
        let numbers = octahedral(normal).to_array().into_iter().chain([x, y]);
        directions.extend(numbers.flat_map(|number| ((number * 65535.0) as u16).to_le_bytes()));

        let color = mesh.colors.get(vertex).copied().unwrap_or(Vec4::ONE);
        attributes
            .extend((color.truncate().map(to_srgb).extend(color.w) * 255.0).round().to_array().map(|it| it as u8));
        attributes.extend(uvs[vertex].to_array().map(f32::to_le_bytes).concat());
    }
    let format = POSITION | NORMAL_AND_TANGENT | COLOR_AND_UV;
    let mut entries = surface(format, &mesh.positions, &mesh.triangles, &directions);
    entries.push(("attribute_data", bytes(&attributes)));
    entries
}

/// For each vertex, the sums over its triangles of the normal, and of the directions in which u and v grow.
fn sum_frames(mesh: &Mesh, uvs: &[Vec2]) -> Vec<[Vec3; 3]> {
    let mut sums = vec![[Vec3::ZERO; 3]; mesh.positions.len()];
    for corners in &mesh.triangles {
        let [a, b, c] = corners.map(|vertex| vertex as usize);
        let [first, second] = [b, c].map(|end| mesh.positions[end] - mesh.positions[a]);
        let [first_uv, second_uv] = [b, c].map(|end| uvs[end] - uvs[a]);
        let sign = first_uv.perp_dot(second_uv).signum();
        let along_u = (first * second_uv.y - second * first_uv.y) * sign;
        let along_v = (second * first_uv.x - first * second_uv.x) * sign;
        for vertex in [a, b, c] {
            for (sum, own) in sums[vertex].iter_mut().zip([first.cross(second), along_u, along_v]) {
                *sum += own;
            }
        }
    }
    sums
}

/// A unit vector as two numbers from 0 to 1.
fn octahedral(direction: Vec3) -> Vec2 {
    let point = direction / direction.abs().element_sum();
    let folded = if point.z >= 0.0 { point.xy() } else { (1.0 - point.yx().abs()) * point.xy().signum() };
    folded * 0.5 + 0.5
}
