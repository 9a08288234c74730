use cullery_core::scene::Material;
use glam::Vec3;

/// What a surface is made of. Its number is its index in the scene's materials.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finish {
    Skin,
    Hair,
    Jersey,
    Linen,
    Twill,
    Wool,
    Facing,
    Leather,
    DarkLeather,
    Steel,
    Brass,
}

/// Name, sRGB colour, metalness and roughness, in the order of [`Finish`].
const FINISHES: [(&str, u32, f32, f32); 11] = [
    ("Skin", 0xcfa68f, 0.0, 0.6),
    ("Hair", 0x48322a, 0.0, 0.6),
    ("Jersey", 0x7a3644, 0.0, 0.9),
    ("Linen", 0xe9ecea, 0.0, 0.9),
    ("Twill", 0x3e475c, 0.0, 0.85),
    ("Wool", 0x22707a, 0.0, 0.8),
    ("Facing", 0x174650, 0.0, 0.7),
    ("Leather", 0x684636, 0.0, 0.55),
    ("Dark leather", 0x362824, 0.0, 0.6),
    ("Steel", 0xc2c8d0, 0.85, 0.4),
    ("Brass", 0xd6ba7c, 0.85, 0.38),
];

pub fn materials() -> Vec<Material> {
    let material = |(index, &(name, colour, metallic, roughness)): (usize, &(&str, u32, f32, f32))| Material {
        name: name.into(),
        base_color: Vec3::from([16, 8, 0].map(|shift| linear((colour >> shift) as u8))).extend(1.0),
        metallic,
        roughness,
        double_sided: index != Finish::Skin as usize,
        ..Material::default()
    };
    FINISHES.iter().enumerate().map(material).collect()
}

/// The sRGB transfer function, above its linear toe.
fn linear(channel: u8) -> f32 {
    libm::powf((f32::from(channel) / 255.0 + 0.055) / 1.055, 2.4)
}
