//! Culls a hall and a vault as a game would, and finds what is wrong with them.
//!
//! `cargo run -p cullery-core --example portals`

use std::sync::Arc;

use cullery_core::geometry::{Aabb, Camera};
use cullery_core::glam::{Quat, Vec3, vec3};
use cullery_core::rooms::{Bound, Contents, End, Layout, Level, Object, Portal, RoomSettings};

fn main() {
    let mut layout = Layout::default();
    let hall = layout.add_room("hall", Bound::boxed(&[vec3(0.0, 0.0, 0.0), vec3(6.0, 3.0, 6.0)], Quat::IDENTITY));
    let vault = layout.add_room("vault", Bound::boxed(&[vec3(0.0, 0.0, -6.0), vec3(6.0, 3.0, 0.0)], Quat::IDENTITY));
    let doorway = [vec3(2.5, 0.0, 0.0), vec3(3.5, 0.0, 0.0), vec3(3.5, 2.2, 0.0), vec3(2.5, 2.2, 0.0)];
    let mut door = Portal::around("door", &doorway, Quat::IDENTITY).expect("the doorway has an area");
    door.ends = [End::Room(hall), End::Room(vault)];
    layout.add_portal(door);

    let props = [("Chest", vec3(3.0, 0.5, -4.0)), ("Urn", vec3(0.5, 0.5, -2.0)), ("Lamp", vec3(8.0, 0.5, 1.0))];
    let objects = props.map(|(name, at)| Object::new(name, at, Aabb::around([at]).grown(0.4)));
    let level = Level::new(layout, Arc::new(Contents::of_boxes(objects.into())));

    for eye in [vec3(3.0, 1.6, 5.0), vec3(3.0, 1.6, 0.2)] {
        let view = level.view(&Camera::looking(eye, Vec3::NEG_Z).with_field(90.0, 16.0 / 9.0));
        let names: Vec<_> = view.drawn.iter().map(|&object| props[object].0).collect();
        println!("{} m from the door, it draws: {}", eye.z, names.join(", "));
    }
    for found in level.problems(&RoomSettings::default()) {
        println!("{}: {}", found.problem.code, found.problem.message);
    }
}
