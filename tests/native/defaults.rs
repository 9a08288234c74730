//! The settings that stand for those of Nexo start where its own do.

use cullery_core::settings::Control;
use cullery_editor::WorkspaceEditor;
use cullery_furniture::Furniture;

#[test]
fn furniture_defaults_are_those_of_nexo() {
    let (_, fields) = Furniture::forms().into_iter().find(|&(name, _)| name == "culling").unwrap();
    let control =
        |key: &str| &fields.iter().find(|field| field.key == key).unwrap_or_else(|| panic!("no {key}")).control;
    for (key, expected) in [("interval", 1.0), ("farthest", 64.0)] {
        assert!(matches!(control(key), &Control::Number { default, .. } if default == expected), "{key}");
    }
    assert!(matches!(control("forceCulling"), Control::Toggle { default: true }));
}
