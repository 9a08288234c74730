//! Static bodies for trees, cacti and rocks.

use cullery_core::vegetation::{Form, LOD_COUNT};
use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::cells::Cell;
use super::tscn::{Tscn, list, transform};
use crate::document::Model;

/// A trunk's radius is measured below this share of its plant's height.
const FOOT_HEIGHT: f32 = 0.05;
/// It is at least this share of that height.
const MIN_RADIUS: f32 = 0.01;

/// One body for each cell. A plant that can be walked through gets none.
pub fn write(scene: &mut Tscn, parent: &str, form: Form, model: &Model, cells: &[Cell]) {
    let (shape, offset) = match form {
        Form::Rock => {
            let points = model.lods[LOD_COUNT - 2].positions.iter().flat_map(Vec3::to_array);
            (scene.add_resource("ConvexPolygonShape3D", &[("points", list("PackedVector3Array", points))]), Vec3::ZERO)
        }
        Form::Conifer | Form::Broadleaf | Form::Birch | Form::Cactus => {
            let size = [("height", model.height().to_string()), ("radius", trunk_radius(model).to_string())];
            (scene.add_resource("CylinderShape3D", &size), Vec3::Y * model.height() / 2.0)
        }
        Form::Bush | Form::Fern | Form::Reed | Form::Tussock | Form::Flower => return,
    };
    for (index, cell) in cells.iter().enumerate() {
        let body = scene.add_node(parent, &format!("Colliders_{index}"), "StaticBody3D", &[]);
        for (index, plant) in cell.plants.iter().enumerate() {
            let placed = transform(plant.transform() * Affine3A::from_translation(offset));
            scene.add_node(
                &body,
                &index.to_string(),
                "CollisionShape3D",
                &[("transform", placed), ("shape", shape.clone())],
            );
        }
    }
}

/// The median, since low branches may hang to the ground.
fn trunk_radius(model: &Model) -> f32 {
    let at_foot = model.lods[0].positions.iter().filter(|point| point.y <= model.height() * FOOT_HEIGHT);
    let mut radii: Vec<_> = at_foot.map(|point| point.xz().length()).collect();
    radii.sort_by(f32::total_cmp);
    radii.get(radii.len() / 2).copied().unwrap_or(0.0).max(model.height() * MIN_RADIUS)
}
