//! The terrain, as tiles of one flat grid that a shader lifts. Its finest triangles are those that the plants stand on.

use cullery_core::geometry::Aabb;
use cullery_core::landscape::{Grid, Terrain};
use cullery_formats::Rgba;
use glam::{Affine3A, Vec3, vec3};

use super::meshes::{bare_surface, indices};
use super::textures::add_texture;
use super::tscn::{Tscn, aabb, bytes, dictionary, list, quoted, transform};
use crate::document::Baked;

/// The cells along a tile's side.
const TILE: usize = 128;
/// Each LOD of a tile has every so many of its vertices.
const STRIDES: [usize; 3] = [2, 4, 8];

pub fn write(scene: &mut Tscn, baked: &Baked, colors: Rgba, shift: Vec3, has_collider: bool) {
    let terrain = &*baked.terrain;
    let Grid { columns, rows, values } = &terrain.heights;
    let corner = terrain.vertex(0, 0).with_y(0.0);
    let placed = ("transform", transform(Affine3A::from_translation(corner + shift)));
    // No name of a species has a space.
    let parent = scene.add_node(".", "Terrain tiles", "Node3D", &[placed]);

    let errors = STRIDES.map(|stride| lod_error(&terrain.heights, stride));
    let skirt_depth = errors.into_iter().fold(0.0, f32::max);
    let mesh = add_tile_mesh(scene, errors);
    let samples: Vec<_> = values.iter().flat_map(|height| height.to_le_bytes()).collect();
    let image = [
        ("data", bytes(&samples)),
        ("format", quoted("RFloat")),
        ("width", columns.to_string()),
        ("height", rows.to_string()),
        ("mipmaps", "false".into()),
    ];
    let image = scene.add_resource("Image", &[("data", dictionary(&image))]);
    let normals = &baked.normal_texture;
    let normals = Rgba {
        size: [normals.columns, normals.rows],
        texels: normals.values.iter().map(|&[x, z, ..]| [x, z, 0, u8::MAX]).collect(),
    };
    let shared = [
        ("shader", scene.add_resource("Shader", &[("code", quoted(include_str!("terrain.gdshader")))])),
        ("shader_parameter/heights", scene.add_resource("ImageTexture", &[("image", image)])),
        ("shader_parameter/colors", add_texture(scene, colors, false)),
        ("shader_parameter/normals", add_texture(scene, normals, false)),
        ("shader_parameter/cell_size", list("Vector2", terrain.cell_size().to_array())),
        ("shader_parameter/skirt_depth", skirt_depth.to_string()),
    ];
    for top in (0..rows - 1).step_by(TILE) {
        for left in (0..columns - 1).step_by(TILE) {
            let first_cell = ("shader_parameter/first_cell", list("Vector2", [left as f32, top as f32]));
            let material = scene.add_resource("ShaderMaterial", &[&shared[..], &[first_cell]].concat());
            let vertices = (top..=(top + TILE).min(rows - 1))
                .flat_map(|row| (left..=(left + TILE).min(columns - 1)).map(move |column| terrain.vertex(column, row)));
            let mut bounds = Aabb::around(vertices.map(|vertex| vertex - corner));
            bounds.min.y -= skirt_depth;
            let properties = [("material_override", material), ("custom_aabb", aabb(bounds)), ("mesh", mesh.clone())];
            scene.add_node(&parent, &format!("x{}_z{}", left / TILE, top / TILE), "MeshInstance3D", &properties);
        }
    }
    if has_collider {
        write_collider(scene, &parent, terrain);
    }
}

/// `errors` has how far each of the LODs is off, in metres, by which Godot chooses among them.
fn add_tile_mesh(scene: &mut Tscn, errors: [f32; STRIDES.len()]) -> String {
    let side = TILE + 1;
    let positions: Vec<_> = [0.0, -1.0]
        .into_iter()
        .flat_map(|y| (0..side * side).map(move |index| vec3((index % side) as f32, y, (index / side) as f32)))
        .collect();
    let triangles = |stride: usize| {
        let at = |[column, row]: [usize; 2], layer: usize| ((layer * side + row) * side + column) as u32;
        let steps = || (0..TILE).step_by(stride);
        let cells = steps().flat_map(|row| steps().map(move |column| [column, row]));
        let ground = cells
            .map(|[x, z]| [[x, z], [x + stride, z], [x, z + stride], [x + stride, z + stride]].map(|own| at(own, 0)));
        let edges = steps().flat_map(|step| [0, TILE].map(|end| [[step, end], [step + stride, end]]));
        let edges = edges.flat_map(|edge| [edge, edge.map(|[x, z]| [z, x])]);
        let skirts = edges.map(|[from, to]| [at(from, 0), at(to, 0), at(from, 1), at(to, 1)]);
        ground.chain(skirts).flat_map(|[a, b, c, d]| [[a, c, b], [b, c, d]]).collect::<Vec<_>>()
    };
    let mut surface = bare_surface(&positions, &triangles(1));
    let mut error = 0.0_f32;
    let lods = STRIDES.into_iter().zip(errors).map(|(stride, own)| {
        error = own.max(error + 1e-3);
        format!("{error:?}, {}", indices(&triangles(stride), positions.len()))
    });
    surface.push(("lods", format!("[{}]", lods.collect::<Vec<_>>().join(", "))));
    scene.add_resource("ArrayMesh", &[("_surfaces", format!("[{}]", dictionary(&surface)))])
}

/// The farthest that a sample lies above or below the triangles of a coarser grid.
fn lod_error(heights: &Grid, stride: usize) -> f32 {
    let error = |index: usize| {
        let [x, z] = [index % heights.columns, index / heights.columns];
        let [(left, right, u), (top, bottom, v)] = [(x, heights.columns), (z, heights.rows)].map(|(at, count)| {
            let low = at / stride * stride;
            let high = (low + stride).min(count - 1);
            (low, high, (at - low) as f32 / (high - low).max(1) as f32)
        });
        let [a, b, c, d] = [[left, top], [right, top], [left, bottom], [right, bottom]].map(|corner| heights[corner]);
        let coarse =
            if u + v <= 1.0 { a + (b - a) * u + (c - a) * v } else { d + (c - d) * (1.0 - u) + (b - d) * (1.0 - v) };
        (heights.values[index] - coarse).abs()
    };
    (0..heights.values.len()).map(error).fold(0.0, f32::max)
}

/// Godot's height maps have cells of one unit, around their middle.
fn write_collider(scene: &mut Tscn, parent: &str, terrain: &Terrain) {
    let Grid { columns, rows, values } = &terrain.heights;
    let cell = terrain.cell_size();
    let shape = [
        ("map_width", columns.to_string()),
        ("map_depth", rows.to_string()),
        ("map_data", list("PackedFloat32Array", values.iter().map(|height| height / cell.x))),
    ];
    let shape = scene.add_resource("HeightMapShape3D", &shape);
    let middle = terrain.area.size() / 2.0;
    let placed =
        Affine3A::from_translation(vec3(middle.x, 0.0, middle.y)) * Affine3A::from_scale(vec3(cell.x, cell.x, cell.y));
    let body = scene.add_node(parent, "Collider", "StaticBody3D", &[]);
    scene.add_node(&body, "Heights", "CollisionShape3D", &[("transform", transform(placed)), ("shape", shape)]);
}
