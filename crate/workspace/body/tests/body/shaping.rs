//! Changes to a whole mask, and to the wardrobe.

use cullery_body::document::*;
use cullery_body::editor::*;
use cullery_editor::*;

use crate::user::{BODY, JACKET, SHIRT, User};

fn reshape(user: &mut User, how: Reshape) -> usize {
    user.body(BodyAction::Reshape { how });
    user.hidden(BODY).len()
}

#[test]
fn growing_shrinking_and_inverting_cross_seams() {
    // Every cell of the figure has vertices of its own.
    let mut user = User::with_brush();
    user.auto();
    let rows = |user: &User| (10..50).filter(|&row| user.hides([0.25, (row as f32 + 0.5) / 50.0])).count();
    let found = rows(&user);
    for (how, expected) in [(Reshape::Grow, found + 1), (Reshape::Grow, found + 2), (Reshape::Shrink, found + 1)] {
        reshape(&mut user, how);
        assert_eq!(rows(&user), expected);
    }
    let before = user.hidden(BODY);
    assert_eq!(reshape(&mut user, Reshape::Invert), 5000 - before.len());
    user.act(Action::Undo);
    assert_eq!(user.hidden(BODY), before);
}

#[test]
fn a_fill_stops_at_the_edge_of_the_mask_and_at_keep_marks() {
    let mut user = User::with_brush();
    user.drag([0.01, 0.7], [0.99, 0.7]);
    user.body(BodyAction::SetTool { tool: Tool::Keep });
    user.drag([0.5, 0.76], [0.5, 0.99]);
    user.body(BodyAction::SetTool { tool: Tool::Fill });
    user.click([0.25, 0.9]);
    assert!(user.hides([0.05, 0.95]) && !user.hides([0.75, 0.9]) && !user.hides([0.25, 0.25]));
    user.shift = true;
    user.click([0.25, 0.9]);
    assert!(user.hidden(BODY).is_empty());
}

#[test]
fn putting_a_garment_on_takes_off_its_rival() {
    let mut user = User::new();
    let worn = |user: &User| [SHIRT, JACKET].map(|node| user.editor.document().work.outfit.items[node].worn);
    user.wardrobe(OutfitChange::Wear { node: JACKET, worn: true });
    assert_eq!(worn(&user), [true, true]);
    user.change_item(JACKET, |item| item.layer = 2);
    user.wardrobe(OutfitChange::Wear { node: JACKET, worn: true });
    assert_eq!(worn(&user), [false, true]);
}

#[test]
fn joined_meshes_are_worn_as_one_and_keep_their_masks() {
    let mut user = User::new();
    user.auto();
    let skin = user.hidden(BODY);
    user.wardrobe(OutfitChange::Join { node: SHIRT, into: JACKET });
    assert_eq!((user.hidden(BODY), user.hidden(SHIRT).len()), (skin, 0));
    user.wardrobe(OutfitChange::Wear { node: JACKET, worn: false });
    assert!(user.hidden(BODY).is_empty() && user.editor.frame().draws.len() == 1);
    user.wardrobe(OutfitChange::Separate { node: JACKET });
    assert_eq!(user.state().items.len(), 3);
}
