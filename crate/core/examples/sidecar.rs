//! Loads a sidecar as a game would, and looks around from the middle of each room.
//!
//! `cargo run -p cullery-core --example sidecar -- keep.culling`

use std::error::Error;

use cullery_core::geometry::{DepthRange, ViewVolume};
use cullery_core::glam::Vec3;
use cullery_core::glam::camera::rh::{proj, view};
use cullery_core::rooms::{Culler, Light, ShadowFilter};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("Name a sidecar.")?;
    let mut culler = Culler::from_sidecar(&std::fs::read(path)?)?;
    let projection = proj::opengl::perspective(1.0, 16.0 / 9.0, 0.1, 500.0);
    let sun = Light::Directional { direction: Vec3::new(0.3, -1.0, 0.2) };

    for room in culler.rooms().to_vec() {
        let eye = room.bounds.centre();
        let view = view::look_at_mat4(eye, eye + Vec3::X, Vec3::Y);
        let volume = ViewVolume::from_matrices(view, projection, DepthRange::NegativeOneToOne).ok_or("No camera.")?;
        let drawn = culler.cull([volume]).len();
        let casters = culler.cull_casters(sun, ShadowFilter { margin: 0.1, ..ShadowFilter::default() }).len();
        println!("{}: {drawn} of {} objects are drawn, and {casters} cast", room.name, culler.object_count());
    }
    Ok(())
}
