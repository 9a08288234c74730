//! Bakes flat rectangles into one colour texture and one normal map.

use std::sync::Arc;

use cullery_core::scene::{Image, Material, Mesh, Scene, Texture, Wrap, to_srgb};
use cullery_formats::Rgba;
use glam::{Vec2, Vec3, Vec4};

use crate::shading::Sample;

/// The texels around each chart, so that filtering does not reach the next.
const PADDING: usize = 3;
/// Where a texel is sampled, on a rotated grid.
const SUBSAMPLES: [[f32; 2]; 4] = [[0.375, 0.125], [0.875, 0.375], [0.625, 0.875], [0.125, 0.625]];

/// A mesh with a material and images of its own.
pub struct Baked {
    pub mesh: Mesh,
    material: Material,
    images: [Rgba; 2],
}

impl Baked {
    /// Adds the material and the images to a scene, and returns the mesh that refers to them there.
    pub fn add_to(mut self, name: &str, scene: &mut Scene) -> Mesh {
        let texture = |image: usize| Some(Texture { image, wrap: [Wrap::Clamp; 2], ..Texture::default() });
        self.material.name = name.into();
        self.material.base_color_texture = texture(scene.images.len());
        self.material.normal_texture = texture(scene.images.len() + 1);
        for (image, kind) in self.images.iter().zip(["color", "normal"]) {
            let image = Image { name: format!("{name}_{kind}"), encoded: image.to_png(), ..Image::default() };
            scene.images.push(Arc::new(image));
        }
        for primitive in &mut self.mesh.primitives {
            primitive.material = scene.materials.len();
        }
        scene.materials.push(self.material);
        self.mesh
    }
}

/// Triangles in one plane, and the rectangle around them.
pub struct Chart {
    triangles: Vec<[Vec3; 3]>,
    /// The top left corner, as it is seen from the front.
    origin: Vec3,
    right: Vec3,
    up: Vec3,
    size: Vec2,
}

impl Chart {
    /// `right` and `up` are unit vectors in the plane of the triangles, which face `right × up`.
    pub fn new(triangles: Vec<[Vec3; 3]>, right: Vec3, up: Vec3) -> Self {
        let first = triangles[0][0];
        let points =
            triangles.as_flattened().iter().map(|&point| Vec2::new(right.dot(point - first), up.dot(point - first)));
        let min = points.clone().fold(Vec2::ZERO, Vec2::min);
        let max = points.fold(Vec2::ZERO, Vec2::max);
        Self { origin: first + right * min.x + up * max.y, right, up, size: max - min, triangles }
    }

    pub fn normal(&self) -> Vec3 {
        self.right.cross(self.up)
    }

    pub fn area(&self) -> f32 {
        self.size.element_product()
    }

    pub fn longest_side(&self) -> f32 {
        self.size.max_element()
    }

    /// The columns and the rows that it takes, with its padding.
    fn cell(&self, texel: f32) -> [usize; 2] {
        (self.size / texel).ceil().to_array().map(|texels| texels as usize + 2 * PADDING)
    }
}

/// `texel` is the side of one texel. `shade` gives what shows at a point of a chart, and none where it is see-through.
pub fn bake(charts: &[Chart], texel: f32, material: Material, shade: impl Fn(&Chart, Vec3) -> Option<Sample>) -> Baked {
    let cells: Vec<_> = charts.iter().map(|chart| chart.cell(texel)).collect();
    let (corners, size) = pack_shelves(&cells);
    let mut colors = Rgba { size, texels: vec![[0; 4]; size[0] * size[1]] };
    let mut normals = Rgba { size, texels: vec![[128, 128, 255, 255]; size[0] * size[1]] };
    let mut mesh = Mesh::from_triangles(charts.iter().flat_map(|chart| chart.triangles.clone()), 0);
    for ((chart, cell), corner) in charts.iter().zip(cells).zip(corners) {
        let mut texels = bake_chart(chart, cell, texel, &shade);
        fill_gaps(&mut texels, cell);
        for (index, (color, normal)) in texels.into_iter().enumerate() {
            let at = (corner[1] + index / cell[0]) * size[0] + corner[0] + index % cell[0];
            colors.texels[at] = to_bytes(color.truncate().map(to_srgb).extend(color.w));
            normals.texels[at] = to_bytes((normal.normalize_or(Vec3::Z) * 0.5 + 0.5).extend(1.0));
        }
        let offset = Vec2::from(corner.map(|texels| (texels + PADDING) as f32));
        for point in chart.triangles.as_flattened() {
            let within = Vec2::new(chart.right.dot(point - chart.origin), chart.up.dot(chart.origin - point));
            mesh.uvs[0].push((offset + within / texel) / Vec2::from(size.map(|side| side as f32)));
            mesh.normals.push(chart.normal());
        }
    }
    Baked { mesh, material, images: [colors, normals] }
}

/// For each texel, its colour with its coverage, and its normal in the chart's space.
fn bake_chart(
    chart: &Chart,
    [columns, rows]: [usize; 2],
    texel: f32,
    shade: impl Fn(&Chart, Vec3) -> Option<Sample>,
) -> Vec<(Vec4, Vec3)> {
    let bake_texel = |index: usize| {
        let mut color = Vec4::ZERO;
        let mut normal = Vec3::ZERO;
        for offset in SUBSAMPLES {
            let at =
                Vec2::new((index % columns) as f32, (index / columns) as f32) + Vec2::from(offset) - PADDING as f32;
            if let Some(sample) = shade(chart, chart.origin + (chart.right * at.x - chart.up * at.y) * texel) {
                color += sample.color.extend(1.0);
                normal += Vec3::from([chart.right, chart.up, chart.normal()].map(|axis| axis.dot(sample.normal)));
            }
        }
        // Engines that store two channels take z to be positive.
        (
            (color.truncate() / color.w.max(1.0)).extend(color.w / SUBSAMPLES.len() as f32),
            normal.with_z(normal.z.max(0.0)),
        )
    };
    (0..columns * rows).map(bake_texel).collect()
}

/// Gives each empty texel the colour and the normal of a covered one near it. Mipmaps would otherwise darken the edges.
fn fill_gaps(texels: &mut [(Vec4, Vec3)], [columns, rows]: [usize; 2]) {
    let mut is_filled: Vec<_> = texels.iter().map(|(color, _)| color.w > 0.0).collect();
    let mut queue: std::collections::VecDeque<_> = (0..texels.len()).filter(|&index| is_filled[index]).collect();
    while let Some(index) = queue.pop_front() {
        let [x, y] = [index % columns, index / columns];
        for [x, y] in [[x.wrapping_sub(1), y], [x + 1, y], [x, y.wrapping_sub(1)], [x, y + 1]] {
            if x < columns && y < rows && !std::mem::replace(&mut is_filled[y * columns + x], true) {
                texels[y * columns + x] = (texels[index].0.with_w(0.0), texels[index].1);
                queue.push_back(y * columns + x);
            }
        }
    }
}

/// The top left corner of each cell, and the size of the image. The tallest cells go first, row by row.
fn pack_shelves(cells: &[[usize; 2]]) -> (Vec<[usize; 2]>, [usize; 2]) {
    let area: usize = cells.iter().map(|[columns, rows]| columns * rows).sum();
    let width = cells.iter().map(|cell| cell[0]).fold(area.isqrt(), usize::max).next_power_of_two();
    let mut order: Vec<_> = (0..cells.len()).collect();
    order.sort_by_key(|&cell| std::cmp::Reverse(cells[cell][1]));
    let mut corners = vec![[0; 2]; cells.len()];
    let mut next = [0; 2];
    let mut height = 1;
    for cell in order {
        if next[0] + cells[cell][0] > width {
            next = [0, height];
        }
        corners[cell] = next;
        next[0] += cells[cell][0];
        height = height.max(next[1] + cells[cell][1]);
    }
    (corners, [width, height.next_power_of_two()])
}

fn to_bytes(channels: Vec4) -> [u8; 4] {
    (channels * 255.0).round().to_array().map(|channel| channel as u8)
}
