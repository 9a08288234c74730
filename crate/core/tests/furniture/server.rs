//! The eight steps, the cache and the packets.

use cullery_core::furniture::*;
use cullery_core::geometry::{Bounds, Lens};
use glam::{IVec3, Vec2, Vec3, ivec3, vec2, vec3};

const EYE: Vec3 = vec3(0.5, 1.62, 4.5);
const BEHIND: Vec3 = vec3(6.5, 0.0, 4.5);
const IN_FRONT: Vec3 = vec3(2.5, 0.0, 4.5);

/// At x = 4.
fn wall() -> Occluders {
    let mut blocks = Occluders::new(IVec3::ZERO, IVec3::splat(9));
    cells_in(ivec3(4, 0, 0), ivec3(5, 9, 9)).for_each(|cell| blocks.set(cell, Block::Occluding));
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
        (Reason::Disabled, |(settings, ..)| (settings.enabled, settings.interval) = (true, 0)),
        (Reason::NotCullable, |(settings, ..)| settings.interval = 1),
        (Reason::NoSize, |(_, item, _)| item.cullable = Some(true)),
        (Reason::NoSize, |(settings, ..)| settings.padding_width = 0.5),
        (Reason::TooSmall, |(_, item, _)| item.hitbox = chair().hitbox),
        (Reason::TooNear, |(settings, ..)| settings.padding_height = 0.5),
        (Reason::TooFar, |(settings, ..)| (settings.nearest, settings.farthest) = (0.0, 3.0)),
        (Reason::RayClear, |(settings, ..)| settings.farthest = 64.0),
        (Reason::Occluded, |(_, _, piece)| piece.position = BEHIND),
    ];
    for (reason, change) in changes {
        change(&mut case);
        let mut server = server(case.0, case.1.clone(), case.2.clone());
        server.tick(&wall());
        assert_eq!(server.verdict(0, 0), Some(Verdict { shown: reason != Reason::Occluded, reason, reused: false }));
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
    let bench = Item { hitbox: Bounds { min: vec3(-0.5, 0.0, -0.5), max: vec3(2.5, 1.0, 0.5) }, ..Item::default() };
    assert_eq!([bench.size(0.0), bench.size(90.0)], [vec2(3.0, 1.0); 2]);
    assert!(bench.size(45.0).abs_diff_eq(vec2(4.0 / 2f32.sqrt(), 1.0), 1e-3));
    assert_eq!(Item { display_height: 2.5, ..bench.clone() }.size(0.0), vec2(3.0, 2.5));
    assert_eq!(Item { display_width: 0.5, ..bench }.size(45.0), vec2(0.5, 1.0));
}

#[test]
fn a_verdict_is_reused_for_a_second_and_a_third_of_a_block() {
    let (mut server, blocks) = (usual(), wall());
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
    let (mut server, blocks) = (usual(), wall());
    assert_eq!(server.tick(&blocks).packets, [Packet { player: 0, piece: 0, shown: false, view_range: 0.0 }]);
    assert_eq!([(); 3].map(|()| server.tick(&blocks)).map(|tick| (tick.reused, tick.packets.len())), [(1, 0); 3]);
    server.set_pieces(vec![Piece::new("a", 0, IN_FRONT)]);
    assert_eq!(server.tick(&blocks).packets, [Packet { player: 0, piece: 0, shown: true, view_range: 1.5 }]);
}

#[test]
fn the_check_runs_once_an_interval() {
    let settings = CullingSettings { interval: ticks_of("5s").unwrap(), ..Default::default() };
    let (mut server, blocks) = (server(settings, chair(), Piece::new("a", 0, BEHIND)), wall());
    let runs: Vec<_> = (0..250).filter(|_| server.tick(&blocks).rays > 0).collect();
    assert_eq!(runs, [0, 100, 200]);
}

#[test]
fn players_have_their_own_verdicts_and_a_skipped_piece_stays_as_it_was() {
    let (mut server, blocks) = (usual(), wall());
    let other = server.join(BEHIND + vec3(2.0, 1.62, 0.0), 0);
    server.tick(&blocks);
    assert_eq!([0, other].map(|player| server.verdict(player, 0).unwrap().shown), [false, true]);
    server.move_player(0, EYE, 1);
    assert_eq!(server.tick(&blocks).packets, []);
    assert_eq!(server.verdict(0, 0), Some(Verdict { shown: false, reason: Reason::OtherWorld, reused: false }));
}

#[test]
fn durations_and_ranges_are_read_as_they_are_written() {
    let durations = ["1t", "5S", "1m", "1m 30s", "0,5s", "7", "20ms", "fast", ""].map(ticks_of);
    assert_eq!(durations, [Some(1), Some(100), Some(1200), Some(1800), Some(10), Some(7), Some(0), None, None]);
    assert_eq!(["0..64", " 2.5 .. 8 ", "9..1", "64"].map(range_of), [Some([0.0, 64.0]), Some([2.5, 8.0]), None, None]);
}

#[test]
fn the_client_goes_by_view_range_and_by_a_whole_display_box() {
    let client = ClientSettings { enabled: true, entity_distance_scaling: 0.5, ..Default::default() };
    let judge = client.judge(&Lens::looking(Vec3::ZERO, Vec3::X));
    let boxed = Item { display_width: 1.0, display_height: 1.0, ..chair() };
    let verdicts =
        [(&boxed, 47.0), (&boxed, 49.0), (&boxed, -5.0), (&chair(), -5.0)].map(|(item, x)| judge(item, Vec3::X * x));
    assert_eq!(
        verdicts,
        [ClientVerdict::Drawn, ClientVerdict::OutOfRange, ClientVerdict::OffScreen, ClientVerdict::Drawn]
    );
}
