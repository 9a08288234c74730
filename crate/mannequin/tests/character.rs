//! The sample character, as the rest of Cullery sees it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use cullery_core::body::{Outfit, Role};
use cullery_core::scene::{Clip, Humanoid, Mesh, Node, NodeId, Pose, Rig, Scene};
use glam::{Vec2, Vec3};

static SCENE: LazyLock<Scene> = LazyLock::new(cullery_mannequin::character);

fn node(name: &str) -> NodeId {
    SCENE.nodes.iter().position(|node| node.name == name).expect(name)
}

fn mesh(name: &str) -> &'static Mesh {
    SCENE.mesh_of(node(name)).expect(name)
}

fn corners<T: Copy>(attribute: &[T], triangle: [u32; 3]) -> [T; 3] {
    triangle.map(|vertex| attribute[vertex as usize])
}

/// The barycentric coordinates of the origin, if it is strictly inside the triangle.
fn weights_of_origin([a, b, c]: [Vec2; 3]) -> Option<Vec3> {
    let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    Some(areas / areas.element_sum()).filter(|weights| weights.min_element() > 0.0)
}

/// How far `inner` stands out through `outer` at most, over the vertices that have it within a centimetre.
fn deepest_poke(inner: &Mesh, outer: &Mesh) -> f32 {
    const NEAR: f32 = 0.01;
    const LONGEST_EDGE: f32 = 0.035;
    let mut cloth: Vec<_> = outer.triangles.iter().map(|&triangle| corners(&outer.positions, triangle)).collect();
    cloth.sort_by(|first, second| first[0].y.total_cmp(&second[0].y));
    let below = |y: f32| cloth.partition_point(|triangle| triangle[0].y < y);
    let depths = inner.positions.iter().zip(&inner.normals).filter_map(|(&point, &normal)| {
        let (across, along) = normal.any_orthonormal_pair();
        let level = cloth[below(point.y - LONGEST_EDGE)..below(point.y + LONGEST_EDGE)].iter();
        let near = level.filter(|[a, ..]| a.distance_squared(point) < LONGEST_EDGE * LONGEST_EDGE);
        let facing = near.filter(|&&[a, b, c]| (b - a).cross(c - a).normalize().dot(normal) > 0.8);
        let depths = facing.filter_map(|triangle| {
            let offsets = triangle.map(|corner| corner - point);
            let weights = weights_of_origin(offsets.map(|offset| Vec2::new(offset.dot(across), offset.dot(along))))?;
            Some(-weights.dot(offsets.map(|offset| offset.dot(normal)).into()))
        });
        depths.reduce(f32::min).filter(|&depth| depth < NEAR)
    });
    depths.fold(0.0, f32::max)
}

#[test]
fn every_mesh_is_well_formed() {
    for (node, mesh) in SCENE.shown_meshes() {
        let name = &SCENE.nodes[node].name;
        assert_eq!([mesh.normals.len(), mesh.colors.len(), mesh.influences.len()], [mesh.positions.len(); 3], "{name}");
        assert_eq!(SCENE.nodes[node].morph_weights.len(), mesh.morphs.len(), "{name}");
        assert!(mesh.normals.iter().all(|normal| normal.is_normalized()), "{name}");
        assert!(mesh.colors.iter().all(|colour| colour.min_element() >= 0.0 && colour.max_element() <= 1.0), "{name}");
        for &triangle in &mesh.triangles {
            let [a, b, c] = corners(&mesh.positions, triangle);
            let face = (b - a).cross(c - a);
            assert!(face.length() > 1e-8, "{name} has a sliver at {a}");
            assert!(face.dot(corners(&mesh.normals, triangle).iter().sum()) > 0.0, "{name} is folded at {a}");
        }
        for influences in &mesh.influences {
            let pulls = || influences.joints.into_iter().zip(influences.weights);
            let used: BTreeSet<_> = pulls().filter(|&(_, weight)| weight > 0.0).map(|(joint, _)| joint).collect();
            assert_eq!(used.len() + pulls().filter(|&pull| pull == (0, 0.0)).count(), 4, "{name}");
            assert!(used.iter().all(|&joint| usize::from(joint) < SCENE.skins[0].joints.len()), "{name}");
            assert!((influences.weights.iter().sum::<f32>() - 1.0).abs() < 1e-6, "{name}");
        }
    }
    assert!(SCENE.triangle_count() < 70_000);
}

#[test]
fn the_body_is_one_closed_skin_without_handles() {
    let body = mesh("Body");
    let mut edges = BTreeMap::new();
    for &triangle in &body.triangles {
        let [a, b, c] = corners(&body.positions, triangle).map(|point| point.to_array().map(f32::to_bits));
        [(a, b), (b, c), (c, a)].into_iter().for_each(|edge| *edges.entry(edge).or_insert(0) += 1);
    }
    assert!(edges.keys().all(|&(from, to)| edges.get(&(to, from)) == Some(&1)));
    let vertices: BTreeSet<_> = edges.keys().map(|&(from, _)| from).collect();
    assert_eq!(vertices.len() + body.triangles.len(), edges.len() / 2 + 2, "Euler characteristic");
}

#[test]
fn no_texel_of_the_body_is_used_twice() {
    const SIZE: usize = 2048;
    let body = mesh("Body");
    let mut is_used = vec![false; SIZE * SIZE];
    for &triangle in &body.triangles {
        let [a, b, c] = corners(&body.uvs[0], triangle).map(|uv| uv * SIZE as f32);
        let low = a.min(b).min(c);
        let high = a.max(b).max(c);
        for y in low.y as usize..=high.y as usize {
            for x in low.x as usize..=high.x as usize {
                if weights_of_origin([a, b, c].map(|corner| corner - Vec2::new(x as f32, y as f32))).is_some() {
                    let place = body.positions[triangle[0] as usize];
                    assert!(!std::mem::replace(&mut is_used[y * SIZE + x], true), "at {place}");
                }
            }
        }
    }
}

#[test]
fn clips_loop_and_keep_a_boot_on_the_ground() {
    for clip in &SCENE.clips {
        let [start, end] = [0.0, clip.duration()].map(|time| Pose::at(&SCENE, clip, time).world);
        assert!(start.iter().zip(end).all(|(start, end)| start.abs_diff_eq(end, 1e-5)), "{}", clip.name);
        for frame in 0..30 {
            let boots = Pose::at(&SCENE, clip, clip.duration() * frame as f32 / 30.0).mesh(&SCENE, node("Boots"));
            let lowest = boots.positions.iter().map(|point| point.y).fold(f32::MAX, f32::min);
            assert!(lowest.abs() < 0.006, "{} is at {lowest} m in frame {frame}", clip.name);
        }
    }
}

#[test]
fn layers_clip_visibly_but_within_reach_of_the_probes() {
    let pairs =
        [("Body", "Trousers"), ("Body", "Jacket"), ("Shirt", "Jacket"), ("Jacket", "Armour"), ("Trousers", "Boots")];
    for (inner, outer) in pairs {
        let depth = deepest_poke(mesh(inner), mesh(outer));
        assert!((0.002..=0.0045).contains(&depth), "{inner} pokes {depth} m through {outer}");
    }
}

#[test]
fn the_built_in_range_of_motion_raises_the_hands_and_bends_the_knees() {
    let scene = cullery_mannequin::character();
    let range_of_motion = |scene: &Scene| Clip::range_of_motion(Rig { scene, humanoid: &Humanoid::guess(scene) });
    let clip = range_of_motion(&scene).unwrap();
    let at = |name: &str, time| {
        let bone = scene.nodes.iter().position(|node| node.name == name).unwrap();
        cullery_core::scene::Pose::at(&scene, &clip, time).world[bone].translation
    };
    assert!(at("LeftHand", 3.0).y > at("Head", 3.0).y && at("LeftHand", 3.0).x > 0.3 && at("RightHand", 3.0).y < 1.2);
    assert!(at("LeftLowerLeg", 5.0).z > 0.3 && at("LeftFoot", 1.0).z > 0.15 && at("RightFoot", 1.0).z < -0.15);
    assert!(range_of_motion(&Scene::default()).is_none());
}

#[test]
fn what_a_hand_holds_is_no_garment_whatever_it_is_called() {
    let mut scene = SCENE.clone();
    let held = scene.nodes.len();
    scene.nodes.push(Node { name: "Grimoire".into(), mesh: scene.nodes[node("Hair")].mesh, ..Node::default() });
    scene.nodes[node("RightHand")].children.push(held);
    assert_eq!(Outfit::guess(&scene).item(held).unwrap().role, Role::Other);
}

#[test]
fn a_mannequin_of_shells_over_joints_wears_nothing() {
    let mut scene = SCENE.clone();
    let body = node("Body");
    scene.nodes.iter_mut().filter(|each| each.name != "Body").for_each(|each| each.mesh = None);
    // The skin again, a little further in, and with no head, hands or feet of its own.
    let mut inner = (**SCENE.mesh_of(body).unwrap()).clone();
    inner.positions.iter_mut().zip(&inner.normals).for_each(|(point, normal)| *point -= *normal * 0.004);
    inner.influences.iter_mut().for_each(|vertex| vertex.joints = [0; 4]);
    scene.meshes.push(inner.into());
    scene.nodes[body].name = "Alpha".into();
    scene.roots.push(scene.nodes.len());
    scene.nodes.push(Node { name: "Beta".into(), mesh: Some(scene.meshes.len() - 1), ..scene.nodes[body].clone() });
    scene.materials.iter_mut().for_each(|material| material.name.clear());
    for name in ["Beta", "Beta_Joints"] {
        scene.nodes.last_mut().unwrap().name = name.into();
        let roles: Vec<_> = Outfit::guess(&scene).items.iter().map(|item| item.role).collect();
        assert_eq!(roles, [Role::Body; 2], "{name}");
    }
}
