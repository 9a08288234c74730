//! The eight steps, the cache and the packets.

use cullery_core::furniture::*;
use cullery_core::geometry::{Aabb, Camera};
use glam::{IVec3, Vec2, Vec3, ivec3, vec2, vec3};

const EYE: Vec3 = vec3(0.5, 1.62, 4.5);
const BEHIND: Vec3 = vec3(6.5, 0.0, 4.5);
const IN_FRONT: Vec3 = vec3(2.5, 0.0, 4.5);

/// A wall at x = 4.
fn wall() -> Occluders {
    let mut blocks = Occluders::new(IVec3::ZERO, IVec3::splat(9));
    for cell in cells_in(ivec3(4, 0, 0), ivec3(5, 9, 9)) {
        blocks.set(cell, Block::Occluding);
    }
    blocks
}

fn chair() -> Item {
    Item { hitbox: standing_box(Vec3::ZERO, Vec2::ONE), view_range: 1.5, ..Item::default() }
}

fn server(settings: CullingSettings, item: Item, piece: Piece) -> Server {
    let mut server = Server::new(settings, vec![item]);
    server.set_pieces(vec![piece]);
    server.join(EYE, 0);
    server
}

fn usual() -> Server {
    server(CullingSettings::default(), chair(), Piece::new("a", 0, BEHIND))
}

fn verdict(server: &Server) -> (bool, Reason, bool) {
    server.verdict(0, 0).map(|each| (each.shown, each.reason, each.reused)).expect("it has ticked")
}

fn packets(tick: Tick) -> Vec<(usize, usize, bool, f32)> {
    tick.packets.iter().map(|each| (each.player, each.piece, each.shown, each.view_range)).collect()
}

#[test]
fn seven_rays_go_to_the_centre_the_corners_at_half_height_the_top_and_the_bottom() {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].map(|[x, z]| vec3(x, 2.0, z));
    let expected = [&[Vec3::Y * 2.0][..], &corners, &[Vec3::Y * 4.0, Vec3::ZERO]].concat();
    for (target, expected) in ray_targets(BEHIND, vec2(2.0, 4.0)).into_iter().zip(expected) {
        assert!(target.abs_diff_eq(BEHIND + expected, 0.05), "{target}");
    }
}

#[test]
fn a_turn_gives_another_width_which_may_be_too_small() {
    let bench = Item { hitbox: Aabb { min: vec3(-1.5, 0.0, -0.5), max: vec3(1.5, 1.0, 0.5) }, ..chair() };
    let settings = CullingSettings { ignore_width: 2.9, ..Default::default() };
    let mut server = server(settings, bench, Piece::new("a", 0, BEHIND + Vec3::X * 0.5));
    server.tick(&wall());
    assert_eq!(verdict(&server).1, Reason::Occluded);
    server.set_pieces(vec![Piece { yaw: 45.0, ..Piece::new("a", 0, BEHIND + Vec3::X * 0.5) }]);
    server.tick(&wall());
    assert_eq!(verdict(&server).1, Reason::TooSmall);
}

#[test]
fn each_step_decides_before_the_next() {
    // Every step would show it at first, and each change takes the deciding one away.
    let settings = CullingSettings {
        enabled: false,
        force_culling: false,
        ignore_height: 1.5,
        nearest: 7.0,
        tracking_range: 3.0,
        ..Default::default()
    };
    let mut case =
        (settings, Item::default(), Piece { item: None, world: 1, ..Piece::new("a", 0, IN_FRONT + Vec3::Z * 3.0) });
    type Change = fn(&mut (CullingSettings, Item, Piece));
    let changes: [(Reason, Change); 13] = [
        (Reason::Invalid, |_| {}),
        (Reason::OtherWorld, |(_, _, piece)| piece.item = Some(0)),
        (Reason::Untracked, |(_, _, piece)| piece.world = 0),
        (Reason::Disabled, |(settings, ..)| settings.tracking_range = 128.0),
        (Reason::Disabled, |(settings, ..)| {
            settings.enabled = true;
            settings.interval = 0;
        }),
        (Reason::NotCullable, |(settings, ..)| settings.interval = 1),
        (Reason::NoSize, |(_, item, _)| item.cullable = Some(true)),
        (Reason::NoSize, |(settings, ..)| settings.padding_width = 0.5),
        (Reason::TooSmall, |(_, item, _)| item.hitbox = chair().hitbox),
        (Reason::TooNear, |(settings, ..)| settings.padding_height = 0.5),
        (Reason::TooFar, |(settings, ..)| {
            settings.nearest = 0.0;
            settings.farthest = 3.0;
        }),
        (Reason::RayClear, |(settings, ..)| settings.farthest = 64.0),
        (Reason::Occluded, |(_, _, piece)| piece.position = BEHIND),
    ];
    for (reason, change) in changes {
        change(&mut case);
        let mut server = server(case.0, case.1.clone(), case.2.clone());
        server.tick(&wall());
        assert_eq!(verdict(&server), (reason != Reason::Occluded, reason, false));
    }
}

#[test]
fn an_item_that_is_not_cullable_overrules_force_culling() {
    let mut server =
        server(CullingSettings::default(), Item { cullable: Some(false), ..chair() }, Piece::new("a", 0, BEHIND));
    server.tick(&wall());
    assert_eq!(server.verdict(0, 0).unwrap().reason, Reason::NotCullable);
}

#[test]
fn width_and_height_each_fall_back_to_the_turned_hitbox() {
    let bench = Item { hitbox: Aabb { min: vec3(-0.5, 0.0, -0.5), max: vec3(2.5, 1.0, 0.5) }, ..Item::default() };
    assert_eq!([bench.size(0.0), bench.size(90.0)], [vec2(3.0, 1.0); 2]);
    assert!(bench.size(45.0).abs_diff_eq(vec2(4.0 / 2f32.sqrt(), 1.0), 1e-3));
    assert_eq!(Item { display_height: 2.5, ..bench.clone() }.size(0.0), vec2(3.0, 2.5));
    assert_eq!(Item { display_width: 0.5, ..bench }.size(45.0), vec2(0.5, 1.0));
}

#[test]
fn a_verdict_is_reused_for_a_second_and_a_third_of_a_block() {
    let mut server = usual();
    let blocks = wall();
    let casting: Vec<_> = (0..45)
        .map(|_| server.tick(&blocks))
        .filter(|tick| tick.rays > 0)
        .map(|tick| (tick.number, tick.rays))
        .collect();
    assert_eq!(casting, [(0, 7), (21, 7), (42, 7)]);
    let reuses = [0.2, 0.34, 0.36, 0.7].map(|by| {
        server.move_player(0, EYE + Vec3::Z * by, 0);
        server.tick(&blocks).reused
    });
    assert_eq!(reuses, [1, 1, 0, 1]);
}

#[test]
fn a_piece_that_is_teleported_from_behind_a_wall_is_shown_at_the_next_run() {
    let mut server = usual();
    let blocks = wall();
    assert_eq!(packets(server.tick(&blocks)), [(0, 0, false, 0.0)]);
    assert_eq!([(); 3].map(|()| server.tick(&blocks)).map(|tick| (tick.reused, tick.packets.len())), [(1, 0); 3]);
    server.set_pieces(vec![Piece::new("a", 0, IN_FRONT)]);
    assert_eq!(packets(server.tick(&blocks)), [(0, 0, true, 1.5)]);
}

#[test]
fn the_check_runs_once_an_interval() {
    let settings = CullingSettings { interval: 100, ..Default::default() };
    let mut server = server(settings, chair(), Piece::new("a", 0, BEHIND));
    let blocks = wall();
    let runs: Vec<_> = (0..250).filter(|_| server.tick(&blocks).rays > 0).collect();
    assert_eq!(runs, [0, 100, 200]);
}

#[test]
fn players_have_their_own_verdicts_and_a_skipped_piece_stays_as_it_was() {
    let mut server = usual();
    let blocks = wall();
    let other = server.join(BEHIND + vec3(2.0, 1.62, 0.0), 0);
    server.tick(&blocks);
    assert_eq!([0, other].map(|player| server.verdict(player, 0).unwrap().shown), [false, true]);
    server.move_player(0, EYE, 1);
    assert_eq!(server.tick(&blocks).packets, []);
    assert_eq!(verdict(&server), (false, Reason::OtherWorld, false));
}

#[test]
fn the_client_goes_by_view_range_and_by_a_whole_display_box() {
    let client = ClientSettings { enabled: true, entity_distance_scaling: 0.5, ..Default::default() };
    let cull = client.culler(&Camera::looking(Vec3::ZERO, Vec3::X));
    let boxed = Item { display_width: 1.0, display_height: 1.0, ..chair() };
    let verdicts =
        [(&boxed, 47.0), (&boxed, 49.0), (&boxed, -5.0), (&chair(), -5.0)].map(|(item, x)| cull(item, Vec3::X * x));
    assert_eq!(
        verdicts,
        [ClientVerdict::Drawn, ClientVerdict::OutOfRange, ClientVerdict::OffScreen, ClientVerdict::Drawn]
    );
}
