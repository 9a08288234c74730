//! Rooms that are generated for bare buildings, held to rays that are cast at the same triangles.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cullery_core::geometry::{Aabb, Camera, Convex, Ray};
use cullery_core::math::Rng;
use cullery_core::rooms::*;
use cullery_core::scene::{AlphaMode, Channel, Clip, Material, Mesh, Node, Scene};
use glam::{Affine3A, Quat, Vec3, vec2, vec3};

use crate::building::*;

const GLASS: usize = 1;

/// Named meshes in world space, with every pivot at the origin.
#[derive(Clone, Default)]
struct Soup(Vec<(String, Vec<[Vec3; 3]>, usize)>);

impl Soup {
    fn of(building: &Building) -> Self {
        let mut soup = Self::default();
        for block in &building.blocks {
            soup.add_box(&block.name, [block.bounds.min, block.bounds.max], 0);
        }
        soup
    }

    fn add_box(&mut self, name: &str, corners: [Vec3; 2], material: usize) {
        self.0.push((name.into(), Convex::box_around(&corners, Quat::IDENTITY).triangles().collect(), material));
    }

    /// A floor, a ceiling and walls with no thickness along a counter-clockwise `outline`. They face inward.
    fn of_outline(outline: &[[f32; 2]]) -> Self {
        let at = |index: usize, y: f32| vec3(outline[index % outline.len()][0], y, outline[index % outline.len()][1]);
        let mut soup = Self::default();
        for index in 0..outline.len() {
            let [a, b, c, d] = [at(index, 0.0), at(index + 1, 0.0), at(index + 1, HEIGHT), at(index, HEIGHT)];
            soup.0.push(("wall".into(), vec![[a, b, c], [a, c, d]], 0));
        }
        soup.add_box("floor", [vec3(-1.0, -0.2, -1.0), vec3(20.0, 0.0, 20.0)], 0);
        soup.add_box("ceiling", [vec3(-1.0, HEIGHT, -1.0), vec3(20.0, HEIGHT + 0.2, 20.0)], 0);
        soup
    }

    fn map(mut self, change: impl Fn([Vec3; 3]) -> [Vec3; 3]) -> Self {
        self.0.iter_mut().flat_map(|mesh| &mut mesh.1).for_each(|triangle| *triangle = change(*triangle));
        self
    }

    fn merged(self) -> Self {
        Self(vec![("all".into(), self.0.into_iter().flat_map(|mesh| mesh.1).collect(), 0)])
    }

    fn scene(&self) -> Scene {
        let glass = Material { alpha_mode: AlphaMode::Blend, base_color: Vec3::ONE.extend(0.2), ..Material::default() };
        let node = |(index, mesh): (usize, &(String, _, _))| Node {
            name: mesh.0.clone(),
            mesh: Some(index),
            ..Node::default()
        };
        Scene {
            nodes: self.0.iter().enumerate().map(node).collect(),
            roots: (0..self.0.len()).collect(),
            meshes: self.0.iter().map(|mesh| Mesh::from_triangles(mesh.1.clone(), mesh.2).into()).collect(),
            materials: vec![Material::default(), glass],
            ..Scene::default()
        }
    }

    fn level(&self, layout: Layout) -> Level {
        let scene = self.scene();
        Level::new(layout, Arc::new(Contents::of_scene(&scene, &scene.roots, |_, _| {})))
    }

    fn with_generator<T>(&self, layout: Layout, marks: &[(usize, bool)], call: impl Fn(Generator) -> T) -> T {
        let scene = self.scene();
        call(Generator {
            level: &self.level(layout),
            scene: &scene,
            nodes: &scene.roots,
            door_marks: &BTreeMap::from_iter(marks.iter().copied()),
            walker: &RoomSettings::default(),
            settings: &RoomGeneratorSettings::default(),
        })
    }

    fn generate_from(&self, layout: Layout, marks: &[(usize, bool)]) -> (Level, Generated) {
        let generated =
            self.with_generator(layout, marks, |generator| generator.run(&mut |_| {}).expect("it is small"));
        (self.level(generated.layout.clone()), generated)
    }

    fn generate(&self) -> Level {
        self.generate_from(Layout::default(), &[]).0
    }
}

fn maze() -> Building {
    let window = Door { heights: [1.0, 2.0], ..Door::south([2, 0], 1.0) };
    let doors = [
        Door::east([0, 0], -2.0),
        Door::east([1, 0], 2.0),
        Door::south([0, 0], 0.0),
        Door::east([0, 1], 1.5),
        Door::east([1, 1], -1.5),
        window,
    ];
    let mut building = Building::new([3, 2], &doors);
    for cell in 0..6 {
        building.add_crate("crate", middle([cell % 3, cell / 3]) + vec3(1.0, 0.0, -1.0));
    }
    building
}

fn zone_count(level: &Level) -> usize {
    level.layout().rooms.iter().filter(|room| room.links.is_empty()).count()
}

fn eyes_in(cells: [usize; 2], frame: Affine3A) -> Vec<Vec3> {
    let mut rng = Rng(5);
    let eye = |_| {
        let middle = middle(cells.map(|count| rng.below(count)));
        frame.transform_point3(middle + vec3(rng.between(-2.8, 2.8), rng.between(0.6, 2.8), rng.between(-2.8, 2.8)))
    };
    (0..60).map(eye).collect()
}

/// Fails if a ray hits what is not drawn. Returns the objects that are drawn, as a share of those in the frustum.
fn assert_nothing_is_lost(level: &Level, eyes: &[Vec3]) -> f32 {
    let mut rng = Rng(9);
    let mut counts = [0, 0];
    for &eye in eyes {
        let camera = Camera::looking(eye, vec3(rng.between(-1.0, 1.0), rng.between(-0.4, 0.4), rng.between(-1.0, 1.0)));
        let view = level.view(&camera);
        counts[0] += view.drawn.len();
        counts[1] += level.view_without_rooms(&camera).drawn.len();
        for _ in 0..400 {
            let ray = Ray {
                origin: eye,
                direction: camera.ray_direction(vec2(rng.between(-1.0, 1.0), rng.between(-1.0, 1.0))),
            };
            let tlas = level.contents().tlas();
            let Some(hit) = tlas.raycast_opaque(ray, f32::MAX) else { continue };
            let drawn = tlas.first_hit(ray, hit.distance * 1.0001 + 1e-3, |other| view.draws(other.object));
            assert!(
                drawn.is_some(),
                "{} is lost at {} from {eye}",
                level.contents().objects()[hit.object].name,
                ray.at(hit.distance)
            );
        }
    }
    counts[0] as f32 / counts[1] as f32
}

#[test]
fn each_cell_becomes_one_room_at_any_angle_and_scale() {
    for (scale, yaw, offset) in [(1.0, 0.0, 0.0), (1.0, 0.4, 500.0), (0.2, 2.0, 0.0), (100.0, -1.1, 0.0)] {
        let frame = Affine3A::from_scale_rotation_translation(
            Vec3::splat(scale),
            Quat::from_rotation_y(yaw),
            Vec3::splat(offset),
        );
        let level = Soup::of(&maze()).map(|corners| corners.map(|corner| frame.transform_point3(corner))).generate();
        let Layout { rooms, portals, .. } = level.layout();
        assert_eq!((rooms.len(), portals.len(), codes(&level)), (6, 6, Vec::new()), "at a scale of {scale}");
        assert!(assert_nothing_is_lost(&level, &eyes_in([3, 2], frame)) < 0.6);
    }
}

#[test]
fn a_portal_is_hardly_larger_than_its_doorway() {
    let level = Soup::of(&Building::pair()).generate();
    let [portal] = &level.layout().portals[..] else { panic!("there is one doorway") };
    let bounds = Aabb::around(portal.polygon().corners);
    assert!(
        bounds.min.abs_diff_eq(vec3(6.0, 0.0, 2.4), 0.03) && bounds.max.abs_diff_eq(vec3(6.0, 2.4, 3.6), 0.03),
        "{bounds:?}"
    );
}

#[test]
fn cracks_overlaps_missing_ceilings_and_flipped_faces_lose_nothing() {
    let mut rng = Rng(2);
    let mut shoddy = maze();
    for block in &mut shoddy.blocks {
        block.bounds = block.bounds.grown(rng.between(-0.0005, 0.03));
    }
    let mut roofless = maze();
    roofless.blocks.retain(|block| !block.name.ends_with("ceiling"));
    for soup in [Soup::of(&shoddy), Soup::of(&roofless)] {
        let level = soup.generate();
        assert_eq!((zone_count(&level), codes(&level)), (6, Vec::new()));
        assert!(assert_nothing_is_lost(&level, &eyes_in([3, 2], Affine3A::IDENTITY)) < 0.7);
        let above: Vec<_> = eyes_in([3, 2], Affine3A::from_translation(vec3(-4.0, 3.0, 0.0)));
        assert_nothing_is_lost(&level, &above);
    }
    let flipped = Soup::of(&maze()).map(|[a, b, c]| [a, c, b]).generate();
    assert_nothing_is_lost(&flipped, &eyes_in([3, 2], Affine3A::IDENTITY));
}

#[test]
fn storeys_see_each_other_only_through_the_stairwell() {
    let mut lower = Building::pair();
    lower.blocks.retain(|block| block.name != "r0_0 ceiling");
    let mut soup = Soup::of(&lower);
    let mut upper = Building::pair();
    upper.blocks.retain(|block| block.name != "r0_0 floor");
    let rise = Vec3::Y * (HEIGHT + HALF_WALL * 2.0);
    soup.0.extend(Soup::of(&upper).map(|corners| corners.map(|corner| corner + rise)).0);
    for [from, to] in
        [[[0.0, 0.0], [6.0, 1.0]], [[0.0, 2.5], [6.0, 6.0]], [[0.0, 1.0], [1.0, 2.5]], [[4.0, 1.0], [6.0, 2.5]]]
    {
        soup.add_box("slab", [vec3(from[0], HEIGHT, from[1]), vec3(to[0], rise.y, to[1])], 0);
    }
    let level = soup.generate();
    assert_eq!((zone_count(&level), codes(&level)), (4, Vec::new()));
    assert_nothing_is_lost(
        &level,
        &[eyes_in([2, 1], Affine3A::IDENTITY), eyes_in([2, 1], Affine3A::from_translation(rise))].concat(),
    );
    assert_eq!(look(&level, vec3(9.0, EYE, 3.0), vec3(1.0, 1.0, 0.0)).rooms.len(), 1);
}

/// The pair of cells, with something thin in its doorway.
fn filled_doorway(name: &str, material: usize, half_thickness: f32) -> Soup {
    let mut soup = Soup::of(&Building::pair());
    soup.add_box(name, [vec3(6.0 - half_thickness, 0.0, 2.4), vec3(6.0 + half_thickness, 2.4, 3.6)], material);
    soup
}

#[test]
fn doors_and_glass_get_portals_and_walls_do_not() {
    let outcome = |soup: Soup, mark: Option<bool>| {
        let marks = Vec::from_iter(mark.map(|mark| (soup.0.len() - 1, mark)));
        let (level, generated) = soup.generate_from(Layout::default(), &marks);
        (generated.doors.len(), level.layout().portals.len())
    };
    assert_eq!(outcome(filled_doorway("SM_OakDoor_02", 0, HALF_WALL), None), (1, 1));
    assert_eq!(outcome(filled_doorway("Cube.014", 0, 0.03), None), (1, 1));
    assert_eq!(outcome(filled_doorway("Cube.014", 0, 0.03), Some(false)), (0, 0));
    assert_eq!(outcome(filled_doorway("bricks", 0, HALF_WALL), None), (0, 0));
    assert_eq!(outcome(filled_doorway("bricks", 0, HALF_WALL), Some(true)), (1, 1));
    assert_eq!(outcome(filled_doorway("Gate house wall", 0, HALF_WALL), None), (0, 0));
    assert_eq!(outcome(filled_doorway("Wall_LOD1", 0, HALF_WALL), None), (0, 1));
    assert_eq!(outcome(filled_doorway("UCX_Wall_01", 0, HALF_WALL), None), (0, 1));
    assert_eq!(outcome(filled_doorway("pane", GLASS, HALF_WALL), None), (0, 1));
}

#[test]
fn a_locked_room_stays_and_is_joined_to_the_new_ones() {
    let building = maze();
    let mut layout = building.layout.clone();
    layout.rooms[1].is_locked = true;
    let locked = layout.rooms[1].clone();
    let (level, _) = Soup::of(&building).generate_from(layout, &[]);
    let Layout { rooms, portals, .. } = level.layout();
    assert_eq!((&rooms[0], zone_count(&level), codes(&level)), (&locked, 6, Vec::new()));
    let own = portals.iter().filter(|portal| portal.ends.contains(&End::Room(locked.id)));
    assert_eq!(Vec::from_iter(own.map(|portal| portal.name.as_str())), ["door0", "door1"]);
    assert_nothing_is_lost(&level, &eyes_in([3, 2], Affine3A::IDENTITY));
}

#[test]
fn one_space_gets_no_rooms() {
    let mut field = Soup::default();
    field.add_box("ground", [vec3(0.0, -1.0, 0.0), vec3(40.0, 0.0, 40.0)], 0);
    field.add_box("post", [vec3(9.0, 0.0, 9.0), vec3(10.0, 4.0, 10.0)], 0);
    for soup in [Soup::of(&Building::new([1, 1], &[])), field, Soup::default()] {
        assert_eq!(soup.generate().layout().rooms, []);
    }
}

#[test]
fn a_merged_mesh_is_split_into_pieces_that_hold_each_triangle_once() {
    let soup = Soup::of(&maze()).merged();
    let whole = soup.generate();
    let pieces = whole.pieces_of(0);
    let triangles: Vec<_> = pieces.iter().flat_map(|piece| piece.triangles.iter()).collect();
    assert_eq!((triangles.len(), BTreeSet::from_iter(triangles).len()), (soup.0[0].1.len(), soup.0[0].1.len()));
    let split = Level::new(whole.layout().clone(), Arc::new(whole.contents().split(|object| whole.pieces_of(object))));
    let eyes = eyes_in([3, 2], Affine3A::IDENTITY);
    assert_nothing_is_lost(&split, &eyes);
    let gain = split.measure_gain(&whole, &eyes, &RoomSettings::default()).unwrap();
    assert_eq!((gain.before.triangles.round(), gain.before.draw_calls.round()), (soup.0[0].1.len() as f32, 1.0));
    assert!(gain.after.triangles < gain.before.triangles / 2.0, "{gain:?}");
}

#[test]
fn the_room_tool_follows_angled_walls_and_an_l() {
    let l_shape = [[0.0, 0.0], [10.0, 0.0], [10.0, 3.0], [4.0, 3.0], [4.0, 9.0], [0.0, 9.0]];
    let trapezium = [[0.0, 0.0], [9.0, 0.0], [6.0, 5.0], [1.0, 7.0]];
    for (outline, foot, area) in [
        (&l_shape[..], vec3(2.0, 0.0, 1.5), 54.0),
        (&l_shape, vec3(8.0, 0.0, 1.5), 54.0),
        (&trapezium, vec3(3.0, 0.0, 2.0), 41.0),
    ] {
        let level = Soup::of_outline(outline).level(Layout::default());
        let bounds = level.fit_bounds(foot, level.player_size(&RoomSettings::default()));
        let solids: Vec<_> = bounds.iter().map(|bound| bound.solid().unwrap()).collect();
        let floor: f32 = solids.iter().map(|solid| solid.volume() / solid.bounds.size().y).sum();
        assert!((floor - area).abs() < 0.3, "{floor} m² from {foot}, in {} parts", solids.len());
    }
}

#[test]
fn the_portal_tool_takes_a_shut_door_for_its_doorway() {
    let mut layout = Building::pair().layout;
    layout.portals.clear();
    let level = filled_doorway("door", 0, 0.04).level(layout);
    let ray = Ray { origin: vec3(3.0, EYE, 3.0), direction: Vec3::X };
    let portal = level.fit_portal(ray, 2.96, level.player_size(&RoomSettings::default())).unwrap();
    assert!(portal.transform.translation.abs_diff_eq(vec3(6.0, 1.2, 3.0), 1e-3));
    assert!(portal.transform.scale.abs_diff_eq(vec3(1.2, 2.4, 1.0), 0.03));
    assert!(portal.ends.contains(&End::Room(0)) && portal.ends.contains(&End::Room(1)));
}

#[test]
fn the_visible_set_leaves_out_what_a_wall_hides_and_nothing_that_shows() {
    let building = Building::new([3, 1], &[Door::east([0, 0], 0.0), Door::east([1, 0], 0.0)]);
    let visible_with = |name: &str, material: usize| {
        let mut soup = Soup::of(&building);
        soup.add_box(name, [vec3(9.0, 0.0, 1.0), vec3(9.1, HEIGHT, 5.0)], material);
        let walls = soup.with_generator(Layout::default(), &[], |generator| generator.walls().unwrap());
        let mut layout = building.layout.clone();
        layout.rule = Membership::Overlap;
        let level = soup.level(layout);
        let set = level.visible_set(Some(0), Some(&walls));
        let mut rng = Rng(1);
        for eye in eyes_in([1, 1], Affine3A::IDENTITY).into_iter().cycle().take(20_000) {
            let direction = vec3(6.0, rng.between(0.0, 2.4), rng.between(2.4, 3.6)) - eye;
            let hit = level.contents().tlas().raycast_opaque(Ray { origin: eye, direction }, f32::MAX).unwrap();
            assert!(set.objects.contains(&hit.object));
        }
        set.rooms.len()
    };
    assert_eq!([visible_with("screen", 0), visible_with("screen", GLASS), visible_with("gate", 0)], [2, 3, 3]);
}

#[test]
fn a_door_is_known_by_its_parent_its_animation_its_instances_or_its_portal() {
    let soup = filled_doorway("Object_4", 0, HALF_WALL);
    let door = soup.0.len() - 1;
    let doors = |change: &dyn Fn(&mut Scene), layout: Layout| {
        let mut scene = soup.scene();
        let nodes = scene.roots.clone();
        change(&mut scene);
        let level = Level::new(layout, Arc::new(Contents::of_scene(&scene, &nodes, |_, _| {})));
        let generator = Generator {
            level: &level,
            scene: &scene,
            nodes: &nodes,
            door_marks: &BTreeMap::new(),
            walker: &RoomSettings::default(),
            settings: &RoomGeneratorSettings::default(),
        };
        generator.run(&mut |_| {}).unwrap().doors
    };
    let under_a_named_node = |scene: &mut Scene| {
        scene.roots[door] = scene.nodes.len();
        scene.nodes.push(Node { name: "Door".into(), children: vec![door], ..Node::default() });
    };
    let posed = |height: f32| {
        let channel = Channel { node: door, times: vec![0.0], values: vec![0.0, height, 0.0], ..Channel::default() };
        move |scene: &mut Scene| scene.clips.push(Clip { name: "open".into(), channels: vec![channel.clone()] })
    };
    let instanced = |scene: &mut Scene| {
        scene.nodes[door].name = "Door".into();
        scene.nodes[door].instances = vec![Affine3A::IDENTITY, Affine3A::from_translation(Vec3::Z * 30.0)];
    };
    assert_eq!(doors(&posed(0.0), Layout::default()), [0; 0]);
    assert_eq!(doors(&posed(2.0), Layout::default()), [door]);
    assert_eq!(doors(&under_a_named_node, Layout::default()), [door]);
    assert_eq!(doors(&instanced, Layout::default()), [door]);
    assert_eq!(doors(&|_| {}, Building::pair().layout), [door]);
}

#[test]
fn a_skybox_and_a_vast_ground_change_nothing() {
    let mut soup = Soup::of(&maze());
    soup.add_box("ground", [vec3(-900.0, -1.0, -900.0), vec3(900.0, -HALF_WALL, 900.0)], 0);
    let mut sky = Soup::default();
    sky.add_box("sky", [Vec3::splat(-1000.0), Vec3::splat(1000.0)], 0);
    soup.0.extend(sky.map(|[a, b, c]| [a, c, b]).0);
    let level = soup.generate();
    assert_eq!((zone_count(&level), codes(&level)), (6, Vec::new()));
    assert_nothing_is_lost(&level, &eyes_in([3, 2], Affine3A::IDENTITY));
    assert_nothing_is_lost(&level, &eyes_in([3, 1], Affine3A::from_translation(Vec3::Z * -7.0)));
}
