use cullery_core::body::{Outfit, Role, Slot};

use crate::limb::*;

#[test]
fn geometry_alone_finds_the_body_and_the_order_of_layers() {
    let garments = vec![("b", tube(0.025, 0..100)), ("c", tube(0.005, 10..50)), ("d", tube(0.015, 30..70))];
    let guess: Vec<_> = Outfit::guess(&dressed("a", garments)).items.iter().map(|i| (i.role, i.layer)).collect();
    assert_eq!(guess, [(Role::Body, 0), (Role::Garment, 3), (Role::Garment, 1), (Role::Garment, 2)]);
}

#[test]
fn a_floor_does_not_change_the_unit() {
    let mut scene = dressed("Body", vec![("Shirt", tube(0.01, 20..60)), ("Floor", tube(30.0, 0..1))]);
    assert_eq!(Outfit::guess(&scene).metres_per_unit, 1.0);
    for node in &mut scene.nodes {
        node.transform.scale *= 100.0;
    }
    assert_eq!(Outfit::guess(&scene).metres_per_unit, 0.01);
}

#[test]
fn slots_come_from_names_and_else_from_where_a_garment_sits() {
    let garments = vec![
        ("Hair", tube(0.01, 80..100)),
        ("a", tube(0.01, 0..15)),
        ("b", tube(0.01, 10..55)),
        ("c", tube(0.01, 90..100)),
    ];
    let slots: Vec<_> = Outfit::guess(&dressed("Body", garments)).items[1..].iter().map(|item| item.slot).collect();
    assert_eq!(slots, [Slot::Hair, Slot::Feet, Slot::Legs, Slot::Head]);
}

#[test]
fn pieces_of_a_garment_are_one_item_under_its_plainest_name() {
    let garments =
        vec![("CoatCollar", tube(0.02, 70..80)), ("Coat", tube(0.02, 30..70)), ("Shirt", tube(0.01, 30..70))];
    let outfit = Outfit::guess(&dressed("Body", garments));
    assert_eq!(
        outfit.items.iter().map(|item| item.nodes().collect::<Vec<_>>()).collect::<Vec<_>>(),
        [vec![0], vec![2, 1], vec![3]]
    );
}

#[test]
fn a_figure_named_like_a_garment_is_still_the_body() {
    let outfit = Outfit::guess(&dressed("DressGirl", vec![("Shirt", tube(0.01, 20..60))]));
    assert_eq!([outfit.items[0].role, outfit.items[1].role], [Role::Body, Role::Garment]);
}

#[test]
fn japanese_names_give_roles_and_layers() {
    let garments = vec![("uwagi", tube(0.02, 20..60)), ("シャツ", tube(0.01, 20..60)), ("鎧", tube(0.03, 30..50))];
    let guess: Vec<_> = Outfit::guess(&dressed("素体", garments)).items.iter().map(|i| (i.role, i.layer)).collect();
    assert_eq!(guess, [(Role::Body, 0), (Role::Garment, 3), (Role::Garment, 2), (Role::Garment, 4)]);
}

#[test]
fn a_mesh_named_for_a_limb_is_a_garment_if_it_lies_over_the_body() {
    let outfit = Outfit::guess(&dressed("Body", vec![("Legs", tube(0.01, 10..50)), ("Head", tube(0.0, 100..120))]));
    assert_eq!([outfit.items[1].role, outfit.items[2].role], [Role::Garment, Role::Body]);
}
