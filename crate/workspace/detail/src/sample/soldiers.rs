//! The Body workspace's mannequin in two team colours: masked by its own clothes, posed, and made light enough for an army.

use cullery_core::body::{Outfit, ProbeSettings, probe};
use cullery_core::scene::{Mesh, Pose, Scene};
use cullery_proxies::{bake_pose, compact, merge, simplify};
use cullery_rooms::sample::carving::{Finish, Object};
use cullery_rooms::sample::furniture::{OAK, STEEL};
use glam::{Affine3A, Vec3, Vec4, vec3};

use super::builder::{TownBuilder, mesh_of, object_of};

/// The model of each [`Side`](crate::document::Side).
pub const NAMES: [&str; 2] = ["Guard", "Raider"];
const TEAM_COLORS: [Vec3; 2] = [vec3(0.04, 0.13, 0.5), vec3(0.5, 0.035, 0.025)];
/// How many triangles of a soldier its body masks leave.
const TRIANGLES: f32 = 2400.0;

pub fn add_soldiers(builder: &mut TownBuilder) {
    let scene = cullery_mannequin::character();
    let outfit = Outfit::guess(&scene);
    let pose = Pose::at(&scene, &scene.clips[0], 0.0);
    let masks = probe(&scene, &Pose::rest(&scene), &outfit, &ProbeSettings::default(), |_| {});
    let meshes = scene
        .shown_meshes()
        .flat_map(|(node, _)| bake_pose(&scene, &pose, node).into_iter().zip([masks.hidden(&outfit, node)]));
    let meshes: Vec<_> = meshes.collect();
    let [seen, under] = [false, true].map(|is_hidden| {
        let parts: Vec<_> = meshes
            .iter()
            .map(|(mesh, hidden)| compact(mesh, |triangle| hidden.contains(triangle) == is_hidden))
            .collect();
        merge(parts.iter().map(|part| (part, Affine3A::IDENTITY)))
    });
    let share = TRIANGLES / seen.triangles.len() as f32;
    let [seen, under] = [seen, under].map(|mesh| simplify(&mesh, share, None));
    for (name, team_color) in NAMES.into_iter().zip(TEAM_COLORS) {
        let armed = merge(
            [painted(&seen, &scene, team_color), mesh_of(&object_of(spear))]
                .iter()
                .map(|part| (part, Affine3A::IDENTITY)),
        );
        let node = builder.add_to_library(None, name, armed);
        builder.add_to_library(Some(node), &format!("{name}_under_clothes"), painted(&under, &scene, team_color));
    }
}

/// With the colours of its materials on its vertices, so that it is one draw.
fn painted(mesh: &Mesh, scene: &Scene, team_color: Vec3) -> Mesh {
    let mut mesh = Mesh { colors: vec![Vec4::ONE; mesh.positions.len()], uvs: Default::default(), ..mesh.clone() };
    for surface in &mut mesh.primitives {
        let material = &scene.materials[std::mem::take(&mut surface.material)];
        let color = if ["Wool", "Leather"].contains(&material.name.as_str()) {
            team_color.extend(1.0)
        } else {
            material.base_color
        };
        for &vertex in mesh.triangles[surface.range.clone()].as_flattened().iter() {
            mesh.colors[vertex as usize] = color;
        }
    }
    merge([(&mesh, Affine3A::IDENTITY)])
}

fn spear(object: &mut Object) {
    object.lathe([-0.33, 0.0, 0.09], 4, &[[0.018, 0.0], [0.018, 2.1]], Finish::Matt(OAK));
    object.lathe([-0.33, 2.1, 0.09], 4, &[[0.015, 0.0], [0.045, 0.08], [0.0, 0.3]], Finish::Matt(STEEL));
}
