//! Changing bounds, portals and objects.

use std::sync::Arc;

use cullery_core::geometry::Camera;
use cullery_core::rooms::*;
use cullery_core::scene::Scene;
use cullery_editor::gizmo::SnapSettings;
use cullery_editor::{Action, Button, Phase, Pointer};
use cullery_formats::plugin::Placement;
use cullery_formats::{Sources, gltf};
use cullery_rooms::document::{LevelInfo, Move, Work, build_level, new_document};
use cullery_rooms::editor::*;
use cullery_rooms::files::{open_level, write_level};
use cullery_rooms::jobs::RoomsJob;
use glam::{Vec2, Vec3, vec3};

use crate::designer::{DUNGEON, Designer, real_level};

#[test]
fn a_drag_snaps_by_steps_and_to_a_neighbour_and_is_one_undo_step() {
    let mut designer = Designer::faulty();
    designer.select_room("kitchen");
    designer.send(Action::Frame);
    designer.act(RoomsAction::SetTool { tool: RoomsTool::Resize });
    designer.act(RoomsAction::SetSnapping { settings: SnapSettings { step: 0.25, ..SnapSettings::default() } });
    let before = designer.placement();
    designer.drag(vec3(10.0, 1.8, 4.9), vec3(10.0, 1.8, 4.83));
    assert!((designer.placement().size.z - 7.0).abs() < 1e-4 && !designer.problems().contains(&"room-gap".into()));
    designer.drag(vec3(10.0, 1.8, 11.8), vec3(10.0, 1.8, 12.85));
    assert!((designer.placement().size.z - 8.0).abs() < 1e-4);

    designer.act(RoomsAction::SetTool { tool: RoomsTool::Move });
    let centre = designer.placement().position;
    designer.drag(centre, centre + vec3(0.0, 0.0, 2.55));
    assert!(designer.placement().position.distance(centre + Vec3::Z * 2.5) < 1e-4);
    for _ in 0..3 {
        designer.send(Action::Undo);
    }
    assert_eq!(designer.placement(), before);
}

#[test]
fn an_undo_during_a_drag_ends_the_drag() {
    let mut designer = Designer::correct();
    designer.select_room("kitchen");
    designer.send(Action::Frame);
    designer.act(RoomsAction::SetTool { tool: RoomsTool::Move });
    let before = designer.0.document().work.clone();
    designer.edit(RoomsEdit::Rename { name: "scullery".into() });
    let centre = designer.placement().position;
    let [from, on, further] = [0.0, 1.0, 2.0].map(|metres| designer.pixel(centre + Vec3::Z * metres));

    designer.point(Phase::Down, from);
    designer.point(Phase::Move, on);
    assert_ne!(designer.placement().position, centre);
    for _ in 0..2 {
        designer.send(Action::Undo);
    }
    designer.point(Phase::Move, further);
    designer.point(Phase::Up, further);
    assert!(designer.0.document().work == before && designer.shared().redo.is_some());
}

#[test]
fn a_derived_room_that_is_dragged_with_its_objects_keeps_up_with_them() {
    let mut designer = Designer::correct();
    let kitchen = designer.select_room("kitchen");
    let level = designer.level();
    let pivots = level.contents().objects().iter().map(|object| object.pivot).enumerate();
    let inside: Vec<_> = pivots.filter(|&(_, pivot)| level.room_at(pivot) == level.find_room(kitchen)).collect();
    let mut document = designer.0.document().clone();
    for &(object, _) in &inside {
        let node = document.assets.info.objects[object].node;
        document.work.set_move(Move { node, by: Vec3::ZERO, parent: Some(kitchen), pivot: Vec3::ZERO });
    }
    document.work.layout.room_mut(kitchen).unwrap().bound = Bound::Derived;

    let mut designer = Designer::on(document);
    designer.select_room("kitchen");
    designer.send(Action::Frame);
    for (rank, &(object, _)) in inside.iter().enumerate() {
        designer.act(RoomsAction::Select { subject: Subject::Object(object), add: rank > 0 });
    }
    designer.act(RoomsAction::Select { subject: Subject::Room(kitchen), add: true });
    designer.act(RoomsAction::SetTool { tool: RoomsTool::Move });
    designer.act(RoomsAction::SetSnapping { settings: SnapSettings { snap: false, ..SnapSettings::default() } });
    let centre = designer.placement().position;
    let pixels = [0.0, 1.0, 2.0].map(|metres| designer.pixel(centre + Vec3::Z * metres));
    for (phase, at) in [Phase::Down, Phase::Move, Phase::Move].into_iter().zip(pixels) {
        designer.point(phase, at);
    }
    let moved = designer.placement().position - centre;
    assert!(moved.abs_diff_eq(Vec3::Z * 2.0, 0.01), "{moved}");
}

#[test]
fn a_job_that_ends_under_a_held_handle_ends_the_drag() {
    let mut designer = Designer::correct();
    designer.select_room("kitchen");
    designer.send(Action::Frame);
    designer.act(RoomsAction::SetTool { tool: RoomsTool::Move });
    let centre = designer.placement().position;
    let [from, to] = [0.0, 2.0].map(|metres| designer.pixel(centre + Vec3::Z * metres));
    let (ticket, result) = designer.run(RoomsJob::Generate);
    designer.point(Phase::Down, from);
    assert_eq!(designer.0.finish(ticket, result, 0.0), Ok(true));
    let generated = designer.layout().clone();
    designer.point(Phase::Move, to);
    assert!(*designer.layout() == generated);
}

#[test]
fn a_locked_camera_does_not_walk() {
    let mut designer = Designer::correct();
    designer.act(RoomsAction::SetFrozen { frozen: false });
    let walks = [true, false].map(|locked| {
        designer.send(Action::LockCamera { locked });
        let before = designer.eye();
        for (phase, y) in [(Phase::Down, 100.0), (Phase::Move, 140.0), (Phase::Up, 140.0)] {
            designer.send(Action::Pointer(Pointer { button: Button::Secondary, ..Pointer::mouse(phase, [300.0, y]) }));
        }
        designer.0.advance(0.1);
        designer.eye() != before
    });
    assert_eq!(walks, [false, true]);
}

#[test]
fn typed_values_turn_a_room_and_those_out_of_range_change_nothing() {
    let mut designer = Designer::correct();
    designer.select_room("store");
    let before = designer.placement();
    designer.edit(RoomsEdit::Place { placement: Placement { rotation: vec3(0.0, 90.0, 0.0), ..before } });
    assert!(designer.level().solid(6).bounds.size().distance(vec3(7.0, 4.2, 8.0)) < 1e-4);
    for placement in
        [Placement { size: vec3(0.0, 1.0, 1.0), ..before }, Placement { position: Vec3::splat(1e9), ..before }]
    {
        assert!(
            designer
                .0
                .act(Action::Workspace { action: RoomsAction::Edit { edit: RoomsEdit::Place { placement } } })
                .is_err()
        );
    }
    assert_eq!(designer.shared().version, 1);
}

#[test]
fn a_bare_level_is_roomed_with_clicks_and_opens_again_unchanged() {
    let mut designer = Designer::with(Work::default());
    assert!(designer.state().counts.objects.0 > 0);
    for floor in [vec3(12.0, 0.0, 6.6), vec3(16.5, 0.0, 8.6)] {
        designer.click(RoomsTool::Room, floor);
    }
    designer.edit(RoomsEdit::Rename { name: "Store".into() });
    let store = designer.placement();
    assert!(
        store.position.distance(vec3(18.0, 1.8, 8.225)) < 0.01
            && store.size.with_y(0.0).distance(vec3(8.0, 0.0, 6.85)) < 0.01,
        "{store:?}"
    );
    assert!(designer.problems().contains(&"missing-portal".into()));
    designer.click(RoomsTool::Portal, vec3(14.0, 0.0, 9.6));
    assert!(designer.placement().size.truncate().distance(Vec2::new(1.4, 2.4)) < 0.05, "{:?}", designer.placement());
    assert!(!designer.problems().contains(&"missing-portal".into()));

    let document = designer.0.document();
    let sources = Sources::single("Dungeon.glb", gltf::write(&DUNGEON.assets.scene));
    let glb = write_level(&sources, &document.assets.scene, &document.work).unwrap();
    let mut again = Designer::on(open_level(&Sources::single("again.glb", glb), &mut |_| {}).unwrap());
    again.select_room("Store");
    assert!(
        again.placement().position.distance(store.position) < 1e-4
            && again.placement().size.distance(store.size) < 1e-4
    );
    assert_eq!(
        (again.problems(), &again.layout().portals[0].ends),
        (designer.problems(), &designer.layout().portals[0].ends)
    );
}

#[test]
fn a_room_that_is_deleted_and_fitted_again_under_its_name_takes_its_portals_back() {
    let mut designer = Designer::correct();
    designer.select_room("store");
    designer.edit(RoomsEdit::Delete);
    assert!(designer.problems().contains(&"portal-unlinked".into()));
    designer.act(RoomsAction::SelectMatching { search: "STORE".into() });
    designer.edit(RoomsEdit::Fit { convex: false });
    designer.edit(RoomsEdit::Rename { name: "store".into() });
    assert_eq!(designer.problems(), [""; 0]);
}

#[test]
fn a_duplicate_stands_against_its_original() {
    let mut designer = Designer::correct();
    designer.select_room("crypt");
    designer.edit(RoomsEdit::Duplicate);
    assert_eq!(designer.layout().rooms.last().unwrap().name, "crypt 1");
    assert!(designer.placement().position.distance(vec3(48.0, 1.8, 12.5)) < 1e-4);
}

#[test]
fn an_object_that_is_dragged_out_of_its_room_leaves_it_under_either_kind_of_bound() {
    let mut levels = vec![(Designer::correct(), "Throne", "crypt", vec3(36.0, 1.0, 10.0))];
    let real = real_level("lportal_boxrooms.glb").map(|sources| open_level(&sources, &mut |_| {}).unwrap());
    levels.extend(real.map(|document| (Designer::on(document), "myroom_x0y0_Box", "myroom_x1y1", vec3(4.0, 0.0, 5.0))));
    for (mut designer, name, room, inside) in levels {
        let node = designer.0.document().assets.scene.nodes.iter().position(|node| node.name == name);
        designer.send(Action::Select { node });
        let first = designer.level().solid(0).bounds;
        for (position, rooms) in [(inside, format!("[{room:?}]")), (vec3(0.0, 0.0, -40.0), "[]".into())] {
            designer.edit(RoomsEdit::Place { placement: Placement { position, ..designer.placement() } });
            assert!(designer.why().starts_with(&format!("{name} in {rooms}")), "{}", designer.why());
            assert_eq!(designer.level().solid(0).bounds, first);
        }
    }
}

#[test]
fn in_a_real_level_of_derived_bounds_a_shrunken_bound_and_a_stray_portal_are_fixed() {
    let Some(sources) = real_level("lportal_boxrooms.glb") else { return };
    let mut document = open_level(&sources, &mut |_| {}).unwrap();
    let level = build_level(&document);
    let layout = &mut document.work.layout;
    let room = layout.rooms.iter().position(|room| room.name == "myroom_x1y1").unwrap();
    let bounds = level.solid(room).bounds;
    layout.rooms[room].bound = Bound::boxed(&[bounds.min, bounds.max - Vec3::Z * 1.7], glam::Quat::IDENTITY);
    let portal = layout.portals.iter_mut().find(|portal| portal.name == "myroom_x0y2*5-portal").unwrap();
    portal.transform.translation.z += 1.5;

    let mut designer = Designer::on(document);
    while let Some(problem) =
        designer.problems().first().and(designer.state().leads.iter().position(|lead| lead.fix.is_some()))
    {
        designer.act(RoomsAction::Edit { edit: RoomsEdit::Fix { problem } });
        assert!(designer.shared().version < 9);
    }
    // The rooms have no ceilings, which matters only to a bound that is authored.
    assert_eq!((designer.problems(), designer.state().counts.portals.1), (vec!["camera-escapes".into()], 16));
}

#[test]
fn with_every_pivot_at_the_origin_a_first_room_still_shows_its_objects() {
    let mut scene = Scene::clone(&DUNGEON.assets.scene);
    for node in &mut scene.nodes {
        let mesh = Arc::make_mut(&mut scene.meshes[node.mesh.unwrap()]);
        for position in &mut mesh.positions {
            *position += node.transform.translation;
        }
        node.transform.translation = Vec3::ZERO;
    }
    let drawn_with_one_room = |scene: Scene| {
        let info = LevelInfo { objects: DUNGEON.assets.info.objects.clone(), ..LevelInfo::default() };
        let mut designer = Designer::on(new_document("Plain.glb", scene, Vec::new(), info, Layout::default()));
        designer.edit(RoomsEdit::AddRoom);
        let level = designer.level();
        let view = level.view(&Camera::looking(level.solid(0).bounds.centre(), Vec3::NEG_Y));
        (designer.layout().rule, view.room == Some(0) && !view.drawn.is_empty())
    };
    assert_eq!(drawn_with_one_room(scene), (Membership::Overlap, true));
    assert_eq!(drawn_with_one_room(Scene::clone(&DUNGEON.assets.scene)), (Membership::ByBound, true));
}

#[test]
fn a_bound_goes_back_to_being_derived_in_the_export_too() {
    let mut designer = Designer::correct();
    designer.select_room("kitchen");
    let derive = Action::Workspace { action: RoomsAction::Edit { edit: RoomsEdit::Derive } };
    assert!(designer.0.act(derive).unwrap_err().to_string().contains("No mesh lies under this room"));

    let Some(sources) = real_level("lportal_boxrooms.glb") else { return };
    let reopened = |designer: &Designer, sources: &Sources| {
        let document = designer.0.document();
        let sources =
            Sources::single("level.glb", write_level(sources, &document.assets.scene, &document.work).unwrap());
        let mut designer = Designer::on(open_level(&sources, &mut |_| {}).unwrap());
        let room = designer.select_room("myroom_x1y1");
        let is_derived = designer.layout().room(room).unwrap().bound == Bound::Derived;
        (designer, sources, is_derived)
    };
    let mut designer = Designer::on(open_level(&sources, &mut |_| {}).unwrap());
    designer.select_room("myroom_x1y1");
    let placement = designer.placement();
    designer.edit(RoomsEdit::Place { placement: Placement { size: placement.size * 0.9, ..placement } });
    let (mut designer, sources, was_derived) = reopened(&designer, &sources);
    designer.edit(RoomsEdit::Derive);
    assert_eq!([was_derived, reopened(&designer, &sources).2], [false, true]);
}

#[test]
fn merging_at_a_portal_draws_its_rooms_as_one_and_deletes_it() {
    let mut designer = Designer::correct();
    let before = designer.layout().clone();
    let portal = before.portals.iter().find(|portal| !portal.ends.contains(&End::Outside)).expect("an inner one");
    let [End::Room(first), End::Room(second)] = portal.ends else { panic!("it joins two rooms") };
    let [from, to] = [first, second].map(|id| &before.room(id).expect("a room").name);
    assert_eq!(before.portal_label(portal), format!("Portal {} ({from} to {to})", portal.id));

    designer.act(RoomsAction::Select { subject: Subject::Portal(portal.id), add: false });
    designer.edit(RoomsEdit::Merge);
    let level = designer.level();
    let [first, second] = [first, second].map(|id| level.find_room(id).expect("both stay"));
    assert!(level.linked_rooms(first).contains(&second));
    assert!(designer.layout().portal(portal.id).is_none() && !designer.layout().portals.is_empty());
    designer.send(Action::Undo);
    assert_eq!(designer.layout(), &before);
}
