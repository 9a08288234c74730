//! The plants as CSV.

use std::io::{self, Write};

use cullery_core::landscape::Plant;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Planted;
use super::ground::height_range;
use cullery_formats::text::inert;

/// In metres, with Y up. The yaw is in degrees, counter-clockwise from above, and the quaternion includes the lean.
pub fn plain(planted: &Planted, file: &mut dyn Write) -> io::Result<()> {
    write(planted, file, "species,x,y,z,yaw,scale,qx,qy,qz,qw,model", |plant| {
        let [x, y, z] = plant.position.to_array();
        let [qx, qy, qz, qw] = plant.rotation;
        [x, y, z, plant.yaw().to_degrees(), plant.scale, qx, qy, qz, qw]
    })
}

/// As `TreeInstance` has them: from 0 to 1 of the terrain's size, with z to the north, and radians clockwise.
pub fn unity(planted: &Planted, file: &mut dyn Write) -> io::Result<()> {
    trees(planted, file, |share| Vec2::new(share.x, 1.0 - share.y))
}

/// The same with x to the west and z to the south, as Unity's glTF importers have every GLB.
pub fn unity_as_gltf(planted: &Planted, file: &mut dyn Write) -> io::Result<()> {
    trees(planted, file, |share| Vec2::new(1.0 - share.x, share.y))
}

/// `mirror` takes a place on the terrain, from its north-west corner, to Unity's left-handed axes.
fn trees(planted: &Planted, file: &mut dyn Write, mirror: fn(Vec2) -> Vec2) -> io::Result<()> {
    let terrain = &planted.field.planting.terrain;
    let [low, high] = height_range(terrain);
    write(planted, file, "species,x,y,z,rotation,scale,model", |plant| {
        let share = mirror(terrain.area.uv_of((plant.position - planted.shift).xz()).clamp(Vec2::ZERO, Vec2::ONE));
        let height = ((plant.position.y - low) / (high - low)).clamp(0.0, 1.0);
        [share.x, height, share.y, (-plant.yaw()).rem_euclid(std::f32::consts::TAU), plant.scale]
    })
}

/// A DataTable: centimetres, Z up and left-handed, with the angles of an `FRotator`.
pub fn unreal(planted: &Planted, file: &mut dyn Write) -> io::Result<()> {
    write(planted, file, "Name,Species,X,Y,Z,Pitch,Yaw,Roll,Scale,Model", |plant| {
        let Vec3 { x, y, z } = plant.position.xzy() * 100.0;
        let axes = plant.transform().matrix3;
        let [forward, right, up] = [axes.x_axis, axes.z_axis, axes.y_axis].map(|axis| axis.xzy());
        let pitch = libm::atan2f(forward.z, libm::hypotf(forward.x, forward.y));
        let [pitch, yaw, roll] =
            [pitch, libm::atan2f(forward.y, forward.x), libm::atan2f(-right.z, up.z)].map(f32::to_degrees);
        [x, y, z, pitch, yaw, roll, plant.scale]
    })
}

/// A header that starts with `Name` gets a name for each row.
fn write<const N: usize>(
    planted: &Planted,
    file: &mut dyn Write,
    header: &str,
    numbers: impl Fn(&Plant) -> [f32; N],
) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(file);
    let mut rows = 1..;
    table.write_record(header.split(','))?;
    for batch in planted.batches() {
        let [species, model] =
            [&planted.species()[batch.species].name, &planted.models[batch.species][batch.variant].0]
                .map(|name| inert(name));
        for (plant, row) in batch.plants.iter().zip(&mut rows) {
            if header.starts_with("Name") {
                table.write_field(format!("Plant_{row}"))?;
            }
            table.write_field(&species)?;
            numbers(plant).iter().try_for_each(|number| table.write_field((number + 0.0).to_string()))?;
            table.write_record([&model])?;
        }
    }
    table.flush()
}

/// What one of the writers above writes.
pub fn in_memory(planted: &Planted, write: fn(&Planted, &mut dyn Write) -> io::Result<()>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write(planted, &mut bytes).map(|()| bytes)
}
