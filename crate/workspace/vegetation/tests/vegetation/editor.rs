//! A user in a small generated valley.

use cullery_core::vegetation::Form;
use cullery_editor::Action;
use cullery_vegetation::editor::{BrushSettings, Overlay, VegetationAction, VegetationEdit, VegetationTool};

use crate::support::User;

#[test]
fn a_stroke_clears_a_path_and_is_one_undo_step() {
    let mut user = User::new();
    let before = user.plants();
    user.act(VegetationAction::SetTool { tool: VegetationTool::Clear });
    user.act(VegetationAction::SetBrush { settings: BrushSettings { radius: 6.0, ..Default::default() } });
    user.drag(&[[150.0, 450.0], [400.0, 470.0], [650.0, 450.0]]);
    let cleared = before.len() - user.plants().len();
    assert!((50..before.len() / 3).contains(&cleared), "{cleared} of {}", before.len());
    user.0.act(Action::Undo).unwrap();
    assert!(user.plants() == before && user.0.describe().0.undo.is_none());
}

#[test]
fn a_river_is_laid_downhill_whichever_way_it_is_clicked() {
    for clicks in [[[120.0, 330.0], [260.0, 400.0], [400.0, 450.0]], [[400.0, 450.0], [260.0, 400.0], [120.0, 330.0]]] {
        let mut user = User::new();
        user.act(VegetationAction::SetTool { tool: VegetationTool::River });
        for at in clicks {
            user.drag(&[at]);
        }
        let state = user.state();
        let heights: Vec<_> = state.ground.water.rivers[1].points.iter().map(|point| point.y).collect();
        assert!(!state.needs_bake && heights.len() == 3 && (heights.is_sorted() || heights.iter().rev().is_sorted()));
    }
}

#[test]
fn a_frozen_camera_keeps_its_verdicts_as_the_view_moves() {
    let mut user = User::new();
    let counts = user.state().counts;
    user.act(VegetationAction::SetFrozen { frozen: true });
    user.0.act(Action::Turn { x: 400.0, y: 0.0 }).unwrap();
    assert!(user.state().counts == counts && user.0.inset([80, 80].into()).is_some());
    user.act(VegetationAction::SetFrozen { frozen: false });
    user.0.act(Action::Zoom { factor: 0.1 }).unwrap();
    assert_ne!(user.state().counts, counts);
}

#[test]
fn reeds_with_no_water_say_so() {
    let mut user = User::new();
    user.edit(VegetationEdit::WaterLevel { level: None });
    user.edit(VegetationEdit::RemoveRiver { index: 0 });
    user.state();
    assert!(
        user.0
            .describe()
            .0
            .problems
            .iter()
            .any(|problem| problem.message.starts_with("Reed has no plants. It needs water."))
    );
}

#[test]
fn an_edit_that_is_refused_changes_nothing() {
    let mut user = User::new();
    user.edit(VegetationEdit::AddSpecies { form: Form::Cactus });
    let before = user.state();
    let twin = before.species[0].species.clone();
    for edit in [
        VegetationEdit::Species { index: 1, species: twin },
        VegetationEdit::Rescale { width: -5.0, heights: [0.0, 9.0] },
        VegetationEdit::RemoveSpecies { index: 99 },
    ] {
        assert!(user.0.act(Action::Workspace { action: VegetationAction::Edit { edit } }).is_err());
        assert_eq!(user.state(), before);
    }
}

#[test]
fn an_overlay_goes_when_there_is_no_such_map() {
    let mut user = User::new();
    user.act(VegetationAction::SetOverlay { overlay: Overlay::Map { key: "Burnt".into() } });
    user.edit(VegetationEdit::WaterLevel { level: Some(2.0) });
    assert!(user.state().overlay == Overlay::None && user.0.frame().outdoors.unwrap().water.is_some());
}

#[test]
fn with_no_water_its_chart_spans_distances_that_a_lake_can_have() {
    let mut user = User::new();
    user.edit(VegetationEdit::WaterLevel { level: None });
    user.edit(VegetationEdit::RemoveRiver { index: 0 });
    let chart = user.state().charts.into_iter().find(|chart| chart.key == "waterDistance").unwrap();
    assert_eq!(serde_json::json!(chart)["range"], serde_json::json!([0.0, 100.0]));
}

#[test]
fn a_road_is_drawn_by_clicks_and_follows_a_dragged_point() {
    let mut user = User::new();
    let before = user.plants();
    user.act(VegetationAction::SetTool { tool: VegetationTool::Road });
    user.drag(&[[150.0, 450.0]]);
    user.drag(&[[650.0, 450.0]]);
    let drawn = user.plants();
    assert!(drawn.len() < before.len() && user.state().clearings[0].count == 1);
    user.drag(&[[650.0, 450.0], [500.0, 450.0], [200.0, 450.0]]);
    assert!((drawn.len() + 1..before.len()).contains(&user.plants().len()));
    user.0.act(Action::Undo).unwrap();
    assert!(user.plants() == drawn);
    user.edit(VegetationEdit::LineWidth { index: 0, metres: 12.0 });
    assert!(user.plants().len() < drawn.len());
}

#[test]
fn the_mask_keeps_its_painting_at_another_resolution_and_is_refined_with_the_terrain() {
    let mut user = User::new();
    let unpainted = user.plants().len();
    user.act(VegetationAction::SetTool { tool: VegetationTool::Clear });
    user.act(VegetationAction::SetBrush { settings: BrushSettings { radius: 6.0, ..Default::default() } });
    user.drag(&[[150.0, 450.0], [650.0, 450.0]]);
    let painted = user.plants().len();
    user.edit(VegetationEdit::MaskResolution { texels: 100 });
    assert_eq!(user.state().mask_size, [100, 100]);
    assert!(user.plants().len().abs_diff(painted) < (unpainted - painted) / 5);
    let heights = user.state().ground.heights;
    user.edit(VegetationEdit::Rescale { width: 50.0, heights });
    assert_eq!(user.state().mask_size, [200, 200]);
}
