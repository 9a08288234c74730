//! Jobs that read files, and what becomes of edits that are made while they run.

use cullery_body::document::{Attachments, Document, OutfitChange};
use cullery_body::editor::{Body, BodyAction};
use cullery_body::files::masks::json;
use cullery_body::jobs::Job;
use cullery_core::body::SplitBy;
use cullery_core::problem::{Problem, Severity};
use cullery_document::Workspace;
use cullery_editor::Action;
use cullery_formats::{SourceFile, Sources, gltf};

use crate::user::{BODY, User, auto_job};
use crate::wardrobe::{dressed, node, only};

fn run(job: Job, document: &Document, sources: &Sources) -> Document {
    Body::run(&job, document.clone(), sources, &mut |_| {}).expect("the job runs").0
}

/// A body in boots, and the job that adds a jacket from among the sources.
fn booted() -> (Document, Sources, Job) {
    let body = only(&["Body", "Boots"]);
    let (with_jacket, sources) = dressed(&body, &[(&only(&["Jacket"]), &[])]);
    (dressed(&body, &[]).0, sources, Job::Attach { added: with_jacket.work.attachments, removed: Vec::new() })
}

#[test]
fn a_job_keeps_the_assets_that_it_does_not_change() {
    let mut user = User::new();
    user.set_auto(|auto| auto.sweep.looks = 40);
    let document = user.editor.document();
    for job in [auto_job(false), Job::Check] {
        assert_eq!(run(job, document, &Sources::default()).assets.scene.id(), document.assets.scene.id());
    }

    let (document, mut sources, add_jacket) = booted();
    assert_ne!(run(add_jacket, &document, &sources).assets.scene.id(), document.assets.scene.id());
    sources.side_files.push(SourceFile { path: "clips/moves.glb".into(), bytes: gltf::write(&only(&["Body"])) });
    let added = Attachments { clips: vec!["clips/moves.glb".into()], ..Attachments::default() };
    let with_clips = run(Job::Attach { added, removed: Vec::new() }, &document, &sources);
    assert_eq!(with_clips.assets.scene.id(), document.assets.scene.id());
    assert!(with_clips.assets.clips().len() > document.assets.clips().len());
}

#[test]
fn a_texture_that_comes_late_outdates_auto_and_has_it_run_again() {
    let (mut document, mut sources, _) = booted();
    document.notices.push(Problem::new(Severity::Warning, "missing-texture", Some("lace.png"), ""));
    sources.side_files.push(SourceFile { path: "lace.png".into(), bytes: Vec::new() });
    let added = Attachments { textures: vec!["lace.png".into()], ..Attachments::default() };
    let mut user = User::on(document);
    user.auto();
    assert!(user.editor.due(0.0, false).is_none());
    let auto = user.start_auto();
    let attaching = user.start(Job::Attach { added, removed: Vec::new() }, &sources, 0.0);
    assert!(user.finish(attaching, 0.0) && !user.finish(auto, 0.0));
    assert!(user.editor.due(1.0, false).is_some());
}

#[test]
fn an_edit_made_while_a_garment_is_read_is_kept_and_the_garment_is_one_undo_step() {
    let (document, sources, add_jacket) = booted();
    let boots = node(&document.assets.scene, "Boots");
    let mut user = User::on(document);
    let pending = user.start(add_jacket, &sources, 0.0);
    user.wardrobe(OutfitChange::Wear { node: boots, worn: false });
    assert!(user.finish(pending, 0.0));
    let worn = |user: &User| user.state().items.iter().map(|each| each.item.worn).collect::<Vec<_>>();
    assert_eq!(worn(&user), [true, false, true]);
    user.act(Action::Undo);
    assert_eq!(worn(&user), [true, false]);
}

#[test]
fn a_split_keeps_the_selection_and_makes_an_attach_stale() {
    let (document, sources, add_jacket) = booted();
    let boots = node(&document.assets.scene, "Boots");
    let mut user = User::on(document);
    let pending = user.start(add_jacket, &sources, 0.0);
    user.act(Action::Select { node: Some(boots) });
    user.body(BodyAction::Split { node: boots, by: SplitBy::Piece });
    assert_eq!(user.state().selected, Some(user.editor.document().assets.parts.nodes_of(boots)[0]));
    assert!(!user.finish(pending, 0.0));
    user.act(Action::Undo);
    assert_eq!(user.state().selected, Some(boots));
}

#[test]
fn an_import_is_stale_after_brushwork_but_not_after_a_setting() {
    let mut author = User::new();
    author.auto();
    let file = SourceFile { path: "masks.json".into(), bytes: json::write(author.editor.document()) };
    let sources = Sources { side_files: vec![file], ..Sources::default() };
    let job = Job::ImportMasks { paths: vec!["masks.json".into()], garment: None, target: None };

    let mut user = User::with_brush();
    let pending = user.start(job.clone(), &sources, 0.0);
    user.click([0.25, 0.75]);
    assert!(!user.finish(pending, 0.0));
    user.act(Action::Undo);

    let pending = user.start(job, &sources, 0.0);
    assert_eq!(pending.result.0.work.hidden(BODY), author.hidden(BODY));
    user.set_auto(|auto| auto.rebuild.log_diagnostics = true);
    assert!(user.finish(pending, 0.0));
    assert!(user.hidden(BODY) == author.hidden(BODY) && user.state().auto.rebuild.log_diagnostics);
}
