//! Plants and rocks, generated as meshes.
//!
//! They need no textures. Leaves are triangles with vertex colours, whose alpha is the share of light that does not pass
//! through. Their normals lean out of the crown, so that it is lit as one soft mass.

mod builder;
mod conifer;
mod herbs;
mod leafy;
mod stones;

use builder::{Builder, Leaf};
use cullery_core::math::Rng;
use cullery_core::scene::{Material, Mesh};
use cullery_core::vegetation::Form;
use glam::Vec3;

/// The colour of its leaves, petals or stone, in sRGB.
pub fn natural_color(form: Form) -> [u8; 3] {
    match form {
        Form::Conifer => [62, 100, 58],
        Form::Broadleaf => [96, 134, 50],
        Form::Birch => [142, 164, 62],
        Form::Bush => [84, 122, 54],
        Form::Fern => [92, 146, 56],
        Form::Reed => [138, 154, 72],
        Form::Tussock => [176, 166, 98],
        Form::Flower => [244, 240, 228],
        Form::Cactus => [104, 138, 90],
        Form::Rock => [142, 138, 130],
    }
}

/// The one material of every generated mesh.
pub fn material() -> Material {
    Material { name: "Plant".into(), metallic: 0.0, roughness: 0.85, double_sided: true, ..Material::default() }
}

/// A mesh in metres, with its foot at the origin. `lod` is from 0, the finest, to 3.
pub fn generate(form: Form, color: Option<[u8; 3]>, variant: usize, lod: usize) -> Mesh {
    let color = linear(color.unwrap_or(natural_color(form)));
    let mut builder = Builder::new(Rng(form as u32).fork(variant as u32), color, lod);
    match form {
        Form::Conifer => conifer::grow(&mut builder),
        Form::Broadleaf => leafy::OAK.grow(&mut builder),
        Form::Birch => leafy::BIRCH.grow(&mut builder),
        Form::Bush => leafy::BUSH.grow(&mut builder),
        Form::Fern => herbs::fern(&mut builder),
        Form::Reed => herbs::reed(&mut builder),
        Form::Tussock => herbs::tussock(&mut builder),
        Form::Flower => herbs::flower(&mut builder),
        Form::Cactus => stones::cactus(&mut builder),
        Form::Rock => stones::rock(&mut builder),
    }
    builder.finish()
}

/// One leaf in its autumn colour, about its middle.
pub fn fallen_leaf() -> Mesh {
    let mut builder = Builder::new(Rng(0), linear([214, 168, 52]), 0);
    let stalk = Vec3::X * -0.07;
    let tip = Vec3::X * 0.07;
    let across = Vec3::Z * 0.04;
    builder.leaf(Leaf { stalk, tip, across, normal: Vec3::Y, colors: [builder.color * 0.7, builder.color] }, true);
    builder.finish()
}

fn linear(srgb: [u8; 3]) -> Vec3 {
    srgb.map(|channel| libm::powf(f32::from(channel) / 255.0, 2.2)).into()
}
