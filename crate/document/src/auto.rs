//! What Auto is run with, and how to tell that its result is out of date.

use cullery_core::body::{self, Comparison, Fault, FaultKind, Fit, Masks, Moment};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::{BodySection, Document, Work, transfer};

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
        auto_rebuild_on_equipment_changed: bool = true, "On equipment changes";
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
    pub fn of(Work { morphs, body, wardrobe, clips, .. }: &Work) -> Self {
        let outfit = &body.outfit;
        let items = outfit
            .items
            .iter()
            .map(|item| (item.node, &item.parts, item.role, item.layer, outfit.ignored_slots.contains(&item.slot)));
        let settings = match body.method {
            Method::Poses => checksum(&(body.sweep, &body.varied_morphs)),
            Method::Probes => checksum(&body.probes),
        };
        let mut equipment = checksum(&(items.collect::<Vec<_>>(), outfit.metres_per_unit, wardrobe));
        // Stamps are stored, so these leave one as it is until they are used.
        let fits: Vec<_> =
            outfit.items.iter().filter(|item| item.fit != Fit::Auto).map(|item| (item.node, item.fit)).collect();
        if !fits.is_empty() || !clips.is_empty() {
            equipment ^= checksum(&(fits, clips));
        }
        Self { equipment, morphs: checksum(morphs), settings, decides_fit: body.method == Method::Poses }
    }
}

fn checksum(value: &impl Serialize) -> u32 {
    crc32fast::hash(&transfer::encode(value).unwrap_or_default())
}

impl Document {
    /// What Auto finds. Only the probes look at `moment`.
    pub fn auto(&self, moment: &Moment, progress: impl FnMut(f32)) -> Masks {
        let scene = &self.scene;
        let section = &self.work.body;
        match section.method {
            Method::Poses => body::sweep(scene, self.motion(), &section.outfit, &section.sweep, progress),
            Method::Probes => {
                body::probe(scene, &self.motion().pose(scene, moment), &section.outfit, &section.probes, progress)
            }
        }
    }

    pub fn check(&self, progress: impl FnMut(f32)) -> Report {
        let BodySection { outfit, masks, sweep, .. } = &self.work.body;
        let at_rest = body::compare_at_rest(&self.scene, self.motion(), outfit, masks, sweep);
        let mut in_motion = body::check(&self.scene, self.motion(), outfit, masks, sweep, progress);
        let is_listed = |hole: &Fault| {
            let mut changes = at_rest.faults.iter().filter(|change| change.target == hole.target);
            hole.moment == Moment::default()
                && changes.any(|change| hole.triangles.iter().any(|triangle| change.triangles.contains(triangle)))
        };
        in_motion.retain(|fault| fault.kind != FaultKind::Hole || !is_listed(fault));
        Report { at_rest, in_motion }
    }
}

/// What the check finds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub at_rest: Comparison,
    /// The holes and the poke-through that are left, worst first.
    pub in_motion: Vec<Fault>,
}

impl Report {
    /// What changed at rest comes first.
    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        self.at_rest.faults.iter().chain(&self.in_motion)
    }
}
