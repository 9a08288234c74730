//! A user in a small generated valley.

use cullery_core::vegetation::{Form, GeneratorSettings, Plant};
use cullery_document::vegetation::Baked;
use cullery_editor::*;

struct Gardener(Editor);

impl Gardener {
    fn new() -> Self {
        let mut editor = Editor::new(cullery_samples::valley(GeneratorSettings { size: 160.0, ..Default::default() }));
        editor.act(Action::Resize { size: [800.0; 2], pixels: [800; 2] }).expect("allowed");
        Self(editor)
    }

    fn act(&mut self, action: VegetationAction) {
        self.0.act(Action::Vegetation { action }).and_then(|()| self.0.act(Action::EndGesture)).expect("allowed");
    }

    fn drag(&mut self, path: &[[f32; 2]]) {
        let moves = path[1..].iter().map(|&at| (Phase::Move, at));
        for (phase, at) in [(Phase::Down, path[0])].into_iter().chain(moves).chain([(Phase::Up, path[path.len() - 1])])
        {
            self.0
                .act(Action::Pointer(Pointer {
                    phase,
                    id: 1,
                    at,
                    button: Button::Primary,
                    touch: false,
                    shift: false,
                    alt: false,
                }))
                .expect("allowed");
        }
    }

    /// Once all that follows from the work has.
    fn state(&mut self) -> VegetationState {
        if self.0.state().vegetation.expect("a terrain").needs_bake {
            let bake = |vegetation: &mut Vegetation, context: &mut Context| {
                let (land, ground) = vegetation.begin_bake(context).expect("allowed");
                vegetation.finish_bake(context, Baked::new(&land, &ground, |_| {}));
            };
            self.0.with(bake).expect("allowed");
        }
        while self.0.advance(0.0) && self.0.state().vegetation.expect("a terrain").growing.is_some() {}
        self.0.state().vegetation.expect("a terrain")
    }

    fn plants(&mut self) -> Vec<Plant> {
        let species = self.state().species.len();
        let all = |vegetation: &mut Vegetation, _: &mut Context| {
            (0..species).flat_map(|each| vegetation.field().plants(each)).map(|(_, plant)| *plant).collect()
        };
        self.0.with(all).expect("allowed")
    }
}

#[test]
fn a_stroke_clears_a_path_and_is_one_undo_step() {
    let mut user = Gardener::new();
    let before = user.plants();
    user.act(VegetationAction::SetTool { tool: VegetationTool::Clear });
    user.act(VegetationAction::SetBrush { settings: BrushSettings { radius: 6.0, ..Default::default() } });
    user.drag(&[[150.0, 450.0], [400.0, 470.0], [650.0, 450.0]]);
    let cleared = before.len() - user.plants().len();
    assert!((50..before.len() / 3).contains(&cleared), "{cleared} of {}", before.len());
    user.0.act(Action::Undo).unwrap();
    assert!(user.plants() == before && user.0.state().undo.is_none());
}

#[test]
fn a_river_is_laid_downhill_whichever_way_it_is_clicked() {
    for clicks in [[[120.0, 330.0], [260.0, 400.0], [400.0, 450.0]], [[400.0, 450.0], [260.0, 400.0], [120.0, 330.0]]] {
        let mut user = Gardener::new();
        user.act(VegetationAction::SetTool { tool: VegetationTool::River });
        clicks.iter().for_each(|&at| user.drag(&[at]));
        let state = user.state();
        let heights: Vec<_> = state.ground.water.rivers[1].points.iter().map(|point| point.y).collect();
        assert!(!state.needs_bake && heights.len() == 3 && (heights.is_sorted() || heights.iter().rev().is_sorted()));
    }
}

#[test]
fn a_frozen_camera_keeps_its_verdicts_as_the_view_moves() {
    let mut user = Gardener::new();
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
    let mut user = Gardener::new();
    user.act(VegetationAction::Edit { edit: VegetationEdit::WaterLevel { level: None } });
    user.act(VegetationAction::Edit { edit: VegetationEdit::RemoveRiver { place: 0 } });
    user.state();
    assert!(
        user.0
            .state()
            .problems
            .iter()
            .any(|problem| problem.message.starts_with("Reed has no plants. It needs water."))
    );
}

#[test]
fn an_edit_that_is_refused_changes_nothing() {
    let mut user = Gardener::new();
    user.act(VegetationAction::Edit { edit: VegetationEdit::AddSpecies { form: Form::Cactus } });
    let before = user.state();
    let twin = before.species[0].species.clone();
    for edit in [
        VegetationEdit::Species { place: 1, species: twin },
        VegetationEdit::Rescale { width: -5.0, heights: [0.0, 9.0] },
        VegetationEdit::RemoveSpecies { place: 99 },
    ] {
        assert!(user.0.act(Action::Vegetation { action: VegetationAction::Edit { edit } }).is_err());
        assert_eq!(user.state(), before);
    }
}

#[test]
fn an_overlay_goes_when_there_is_no_such_map() {
    let mut user = Gardener::new();
    user.act(VegetationAction::SetOverlay { overlay: Overlay::Map { key: "Burnt".into() } });
    user.act(VegetationAction::Edit { edit: VegetationEdit::WaterLevel { level: Some(2.0) } });
    assert!(user.state().overlay == Overlay::None && user.0.frame().outdoors.unwrap().water.is_some());
}

#[test]
fn with_no_water_its_chart_spans_distances_that_a_lake_can_have() {
    let mut user = Gardener::new();
    user.act(VegetationAction::Edit { edit: VegetationEdit::WaterLevel { level: None } });
    user.act(VegetationAction::Edit { edit: VegetationEdit::RemoveRiver { place: 0 } });
    let chart = user.state().charts.into_iter().find(|chart| chart.key == "waterDistance").unwrap();
    assert_eq!(serde_json::json!(chart)["range"], serde_json::json!([0.0, 100.0]));
}
