//! The Body workspace's mannequin in two liveries: masked by its own clothes, posed, and made light enough for an army.

use cullery_core::body::{Outfit, ProbeSettings, probe};
use cullery_core::scene::{Mesh, Pose, Scene};
use cullery_proxies::{compacted, joined, posed, reduced};
use glam::{Affine3A, Vec3, Vec4, vec3};

use super::yard::{Yard, carved, mesh_of};
use crate::dungeon::carving::{Finish, Object};
use crate::dungeon::furniture::{OAK, STEEL};

/// By [`Side`](cullery_document::detail::Side).
pub const NAMES: [&str; 2] = ["Guard", "Raider"];
const LIVERIES: [Vec3; 2] = [vec3(0.04, 0.13, 0.5), vec3(0.5, 0.035, 0.025)];
/// Of what is seen.
const TRIANGLES: f32 = 2400.0;

pub fn enlist(yard: &mut Yard) {
    let scene = crate::character();
    let outfit = Outfit::guess(&scene);
    let pose = Pose::at(&scene, &scene.clips[0], 0.0);
    let masks = probe(&scene, &Pose::rest(&scene), &outfit, &ProbeSettings::default(), |_| {});
    let meshes = scene
        .shown_meshes()
        .flat_map(|(node, _)| posed(&scene, &pose, node).into_iter().zip([masks.hidden(&outfit, node)]));
    let meshes: Vec<_> = meshes.collect();
    let [seen, under] = [false, true].map(|is_hidden| {
        let parts: Vec<_> = meshes
            .iter()
            .map(|(mesh, hidden)| compacted(mesh, |triangle| hidden.contains(triangle) == is_hidden))
            .collect();
        joined(parts.iter().map(|part| (part, Affine3A::IDENTITY)))
    });
    let share = TRIANGLES / seen.triangles.len() as f32;
    let [seen, under] = [seen, under].map(|mesh| reduced(&mesh, share, None));
    for (name, livery) in NAMES.into_iter().zip(LIVERIES) {
        let armed = joined(
            [painted(&seen, &scene, livery), mesh_of(&carved(spear))].iter().map(|part| (part, Affine3A::IDENTITY)),
        );
        let node = yard.keep(None, name, armed);
        yard.keep(Some(node), &format!("{name}_under_clothes"), painted(&under, &scene, livery));
    }
}

/// With the colours of its materials on its vertices, so that it is one draw.
fn painted(mesh: &Mesh, scene: &Scene, livery: Vec3) -> Mesh {
    let mut mesh = Mesh { colors: vec![Vec4::ONE; mesh.positions.len()], uvs: Default::default(), ..mesh.clone() };
    for surface in &mut mesh.primitives {
        let material = &scene.materials[std::mem::take(&mut surface.material)];
        let color = if ["Wool", "Leather"].contains(&material.name.as_str()) {
            livery.extend(1.0)
        } else {
            material.base_color
        };
        mesh.triangles[surface.range.clone()]
            .as_flattened()
            .iter()
            .for_each(|&vertex| mesh.colors[vertex as usize] = color);
    }
    joined([(&mesh, Affine3A::IDENTITY)])
}

fn spear(it: &mut Object) {
    it.lathe([-0.33, 0.0, 0.09], 4, &[[0.018, 0.0], [0.018, 2.1]], Finish::Matt(OAK));
    it.lathe([-0.33, 2.1, 0.09], 4, &[[0.015, 0.0], [0.045, 0.08], [0.0, 0.3]], Finish::Matt(STEEL));
}
