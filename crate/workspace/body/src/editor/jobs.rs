//! When a job's result is stale, and how the editor takes one that is not.

use std::collections::BTreeSet;

use cullery_core::body::{Item, Masks};
use cullery_document::Invalid;
use cullery_document::transfer::checksum;

use super::command::Command;
use super::rebuild::auto_inputs;
use super::{Body, Context};
use crate::document::{Document, brushwork, carry_work};
use crate::files::masks::Imported;
use crate::jobs::{Job, Output};

pub fn inputs(job: &Job, context: &Context) -> u32 {
    let Document { assets, work, .. } = &context.document;
    match job {
        Job::Auto { is_rebuild, .. } => auto_inputs(work, *is_rebuild),
        // Findings outlive an edit, as long as the nodes and the clips that they name are the same.
        Job::Check => {
            let nodes: BTreeSet<_> = work.outfit.items.iter().flat_map(Item::nodes).collect();
            checksum(&(&work.attachments.wardrobe, &work.attachments.clips, nodes))
        }
        // Other edits are carried over when it finishes.
        Job::Attach { .. } => checksum(&(&assets.scene, &work.attachments)),
        // The import replaces the outfit, and builds on the brushwork.
        Job::ImportMasks { .. } => checksum(&(&assets.scene, &work.outfit, brushwork(&work.masks))),
        Job::Split { .. } | Job::Arrange { .. } => context.history.version(),
    }
}

impl Body {
    pub(super) fn finish_job(
        &mut self,
        job: Job,
        document: Document,
        output: Output,
        context: &mut Context,
    ) -> Result<(), Invalid> {
        match output {
            Output::Found(found) => {
                self.finish_auto(&found, matches!(job, Job::Auto { is_rebuild: true, .. }), context)
            }
            Output::Checked(report) => {
                self.masking.accept_report(report, document.work);
                Ok(())
            }
            Output::Attached { carried_work } => finish_attach(document, carried_work, context),
            Output::Imported(imported) => self.finish_import(&imported, context),
            Output::Document => context.whole_edit(("outfit change", Command::Document(Box::new(document)))),
        }
    }

    /// A run that the user asked for is an undo step, and a rebuild is part of the step that caused it.
    fn finish_auto(&mut self, found: &Masks, is_rebuild: bool, context: &mut Context) -> Result<(), Invalid> {
        self.rebuilder.finish(&context.document, found, context.now);
        let commands = Command::from_mask_change(&context.document.work, |work| work.apply_auto(found));
        if is_rebuild {
            for command in commands {
                context.history.amend(&mut context.document, command);
            }
            return Ok(());
        }
        self.masking.reveal_masks();
        context.whole_edit(("Auto", Command::All(commands)))
    }

    fn finish_import(
        &mut self,
        Imported { pairs, masks, outfit, .. }: &Imported,
        context: &mut Context,
    ) -> Result<(), Invalid> {
        if pairs.is_empty() {
            return Ok(());
        }
        self.masking.reveal_masks();
        let commands =
            Command::from_mask_change(&context.document.work, |work| work.import_masks(pairs, masks, outfit));
        context.whole_edit(("import", Command::All(commands)))
    }
}

/// The work is carried over once more if it was edited while the files were read.
fn finish_attach(mut attached: Document, carried_work: u32, context: &mut Context) -> Result<(), Invalid> {
    let current = &context.document;
    if checksum(&current.work) != carried_work {
        attached = carry_work(current, attached)?;
    }
    let has_same_clips = attached.work.attachments.clips == current.work.attachments.clips;
    let label = if has_same_clips { "wardrobe change" } else { "clip change" };
    context.whole_edit((label, Command::Document(Box::new(attached))))
}
