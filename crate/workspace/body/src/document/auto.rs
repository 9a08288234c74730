//! What Auto is run with, and how to tell that its result is out of date.

use std::collections::BTreeSet;

use cullery_core::body::{self, Fit, Masks, Moment, ProbeSettings, SweepSettings};
use cullery_document::transfer::checksum;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Attachments, Document, Work, motion};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    #[default]
    Poses,
    Probes,
}

cullery_core::settings! {
    /// When Auto runs again by itself, once it has been run. Times are in seconds.
    #[derive(Tsify)]
    pub struct RebuildSettings {
        /// Run again when a garment is added, or a role, a slot or a layer changes. Putting on and taking off
        /// need no run, since each garment has its own masks.
        auto_rebuild_on_equipment_changed: bool = true, "On garment changes";
        /// Run again when a morph's weight changes.
        auto_rebuild_on_body_blendshape_changes: bool = true, "On morph changes";
        /// How often morph weights are looked at.
        body_blendshape_poll_interval: f32 = 0.2, "Morph poll interval", 0.02 to 5.0 by 0.02 "s";
        /// Keep running while anything changes, settings too. The probes then follow the pose on screen.
        auto_rebuild_continuously: bool = false, "Continuously";
        /// The least time from the start of one continuous run to the next.
        continuous_rebuild_interval: f32 = 0.4, "Continuous interval", 0.05 to 5.0 by 0.05 "s";
        /// How long things must stay unchanged before a run starts.
        rebuild_debounce_seconds: f32 = 0.05, "Debounce", 0.0 to 5.0 by 0.05 "s";
        /// List what each run found and why it started, here and in the browser's console.
        log_diagnostics: bool = false, "Diagnostics";
    }
}

/// How Auto runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AutoSettings {
    pub method: Method,
    pub probes: ProbeSettings,
    pub sweep: SweepSettings,
    #[tsify(type = "string[]")]
    pub varied_morphs: BTreeSet<String>,
    pub rebuild: RebuildSettings,
}

impl AutoSettings {
    pub fn of(work: &Work) -> Self {
        let Work { method, probes, sweep, rebuild, .. } = *work;
        Self { method, probes, sweep, varied_morphs: work.varied_morphs.clone(), rebuild }
    }

    pub(crate) fn apply_to(self, work: &mut Work) {
        work.method = self.method;
        work.probes = self.probes;
        work.sweep = self.sweep;
        work.varied_morphs = self.varied_morphs;
        work.rebuild = self.rebuild;
    }
}

/// Checksums of all that a result of Auto depends on. Brushwork, modes and what is worn are no part of that.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    pub equipment: u32,
    pub morphs: u32,
    pub settings: u32,
    /// Whether Auto decides which garments clip. Probes do not, and nor did the Auto of format 1.
    #[serde(default, rename = "decidesFit")]
    pub decides_fit: bool,
}

impl Stamp {
    pub fn of(work: &Work) -> Self {
        let Work { morphs, outfit, attachments: Attachments { wardrobe, clips, .. }, .. } = work;
        let items = outfit
            .items
            .iter()
            .map(|item| (item.node, &item.parts, item.role, item.layer, outfit.ignored_slots.contains(&item.slot)));
        let settings = match work.method {
            Method::Poses => checksum(&(work.sweep, &work.varied_morphs)),
            Method::Probes => checksum(&work.probes),
        };
        let mut equipment = checksum(&(items.collect::<Vec<_>>(), outfit.metres_per_unit, wardrobe));
        // Stamps are stored, so these leave one as it is until they are used.
        let fits: Vec<_> =
            outfit.items.iter().filter(|item| item.fit != Fit::Auto).map(|item| (item.node, item.fit)).collect();
        if !fits.is_empty() || !clips.is_empty() {
            equipment ^= checksum(&(fits, clips));
        }
        Self { equipment, morphs: checksum(morphs), settings, decides_fit: work.method == Method::Poses }
    }
}

/// What Auto finds. Only the probes look at `moment`.
pub fn compute_masks(document: &Document, moment: &Moment, progress: impl FnMut(f32)) -> Masks {
    let Document { assets, work, .. } = document;
    let scene = &assets.scene;
    match work.method {
        Method::Poses => body::sweep(scene, motion(document), &work.outfit, &work.sweep, progress),
        Method::Probes => {
            body::probe(scene, &motion(document).pose(scene, moment), &work.outfit, &work.probes, progress)
        }
    }
}
