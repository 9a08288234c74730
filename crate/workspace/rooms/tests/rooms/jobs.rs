//! When a job is due, and when its result is stale.

use cullery_rooms::editor::*;
use cullery_rooms::jobs::RoomsJob;

use crate::designer::{DUNGEON, Designer};

#[test]
fn a_result_from_before_an_edit_is_dropped() {
    let mut designer = Designer::correct();
    let results = [RoomsJob::Analyse { heat_map: false }, RoomsJob::Check].map(|job| designer.run(job));
    designer.select_room("store");
    designer.edit(RoomsEdit::Delete);
    for (ticket, result) in results {
        assert_eq!(designer.0.finish(ticket, result, 0.0), Ok(false));
    }
    assert!(!designer.state().analysed && designer.state().check.is_none());
}

#[test]
fn a_job_keeps_the_assets_and_makes_no_undo_step() {
    let mut designer = Designer::faulty();
    let (ticket, (document, output)) = designer.run(RoomsJob::Analyse { heat_map: false });
    assert_eq!(document.assets.scene.id(), DUNGEON.assets.scene.id());
    assert_eq!(document.assets.info.id(), DUNGEON.assets.info.id());
    assert_eq!(designer.0.finish(ticket, (document, output), 0.0), Ok(true));
    assert_eq!(designer.shared().undo, None);
}

#[test]
fn switching_the_heat_map_on_makes_another_analysis_due() {
    let mut designer = Designer::correct();
    let plain = designer.0.inputs(&RoomsJob::Analyse { heat_map: false });
    assert!(designer.0.due(0.0, true).is_some_and(|due| due.seconds > 0.0));
    designer.problems();
    assert_eq!(designer.0.due(0.0, false), None);

    designer.act(RoomsAction::SetDisplay { settings: DisplaySettings { heat_map: true, ..designer.state().display } });
    let due = designer.0.due(0.0, false).unwrap();
    assert_ne!(designer.0.inputs(&due.job), plain);
    designer.problems();
    assert!(designer.state().max_frust_ops.is_some() && designer.0.due(0.0, false).is_none());
}
