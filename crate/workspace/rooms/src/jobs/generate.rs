//! Generates a level's rooms, and measures what they gain.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::rooms::{DrawCost, Gain, Generated, Generator, Level};
use cullery_document::{Invalid, Progress, require};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::document::{Document, find_pieces};

/// Rooms that leave more than this share of the triangles are not worth their portals.
const MAX_WORTHWHILE_SHARE: f32 = 0.9;
/// The share of the job's time that is left for measuring.
const MEASURING: f32 = 0.1;

#[derive(Serialize, Deserialize)]
pub struct Generation {
    pub report: GenerationReport,
    /// The objects that were taken for doors, in order.
    pub doors: Vec<usize>,
}

/// What generating has made. Costs are those of the exported level, with its meshes split.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GenerationReport {
    /// The new rooms. Linked parts count as one.
    pub rooms: usize,
    /// The names of the objects that were taken for doors.
    pub doors: Vec<String>,
    /// The names of the meshes that an export splits.
    pub split: Vec<String>,
    pub walker_height: f32,
    /// How many views were measured.
    pub views: usize,
    /// The mean view with frustum culling alone.
    pub before: DrawCost,
    /// The mean view with the rooms.
    pub after: DrawCost,
    pub worst: WorstView,
    /// Says why rooms cannot help this level, if they cannot.
    pub no_gain: Option<String>,
}

/// The view that draws the most triangles with the rooms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct WorstView {
    pub cost: DrawCost,
    pub eye: [f32; 3],
    pub target: [f32; 3],
    /// None is the outside.
    pub room: Option<String>,
}

/// Calls `call` with the generator for a document's `level`.
pub(super) fn with_generator<T>(
    Document { assets, work, .. }: &Document,
    level: &Level,
    call: impl FnOnce(Generator) -> T,
) -> T {
    let nodes: Vec<_> = assets.info.objects.iter().map(|object| object.node).collect();
    let door_marks = work.marks.iter().filter_map(|(&node, mark)| Some((assets.info.object_at(node)?, mark.is_door?)));
    let generator = Generator {
        level,
        scene: &assets.scene,
        nodes: &nodes,
        door_marks: &door_marks.collect::<BTreeMap<_, _>>(),
        walker: &work.settings,
        settings: &work.generator,
    };
    call(generator)
}

/// `before` is the document's level. If it is all one space, the document stays as it is.
pub fn generate(document: &mut Document, before: &Level, progress: Progress) -> Result<Generation, Invalid> {
    require(before.contents().has_surfaces, "Rooms cannot be generated, since the file holds no meshes.")?;
    let generated =
        with_generator(document, before, |generator| generator.run(&mut |done| progress(done * (1.0 - MEASURING))));
    let Generated { layout, doors, walker_height, eyes } =
        generated.map_err(|cause| Invalid::Message(cause.to_string()))?;

    let rooms = layout.rooms.iter().filter(|room| !room.is_locked && room.links.is_empty()).count();
    if rooms > 0 {
        document.work.layout = layout;
        document.work.validate(&document.assets.scene)?;
    }
    let whole = Level::new(document.work.layout.clone(), before.contents().clone());
    let pieces = find_pieces(document, &whole);
    let contents = whole.contents().split(|object| pieces.get(&object).cloned().unwrap_or_default());
    let after = Level::new(document.work.layout.clone(), Arc::new(contents));
    let gain = after.measure_gain(before, &eyes, &document.work.settings).ok_or(Invalid::Refused(
        "Rooms cannot help this level: it has no floor between opaque walls that a player can stand on. Y must be up.",
    ))?;

    let name = |&object: &usize| before.contents().objects()[object].name.clone();
    let report = GenerationReport {
        rooms,
        doors: doors.iter().map(name).collect(),
        split: pieces.keys().map(name).collect(),
        walker_height,
        views: gain.views,
        before: gain.before,
        after: gain.after,
        worst: WorstView {
            cost: gain.worst,
            eye: gain.worst_eye.into(),
            target: (gain.worst_eye + gain.worst_forward).into(),
            room: after.room_at(gain.worst_eye).map(|room| after.layout().rooms[room].name.clone()),
        },
        no_gain: explain_no_gain(document, &whole, rooms, gain),
    };
    Ok(Generation { report, doors })
}

fn explain_no_gain(
    Document { assets, work, .. }: &Document,
    level: &Level,
    rooms: usize,
    gain: Gain,
) -> Option<String> {
    if rooms == 0 {
        let has_locked_rooms = work.layout.rooms.iter().any(|room| room.is_locked);
        return Some(String::from(if has_locked_rooms {
            "No room was added: nothing is walled off besides the locked rooms."
        } else {
            "Rooms cannot help this level: it is one open space, so no wall hides anything. Nothing was changed."
        }));
    }
    let share = gain.after.triangles / gain.before.triangles;
    let is_kept_whole =
        |object: usize| work.mark_of(assets.info.objects[object].node).keep_whole && level.spans_rooms(object);
    let cause = if (0..assets.info.objects.len()).any(is_kept_whole) {
        "Meshes that span rooms are kept whole."
    } else {
        "Its walls hide too little, or too few of its triangles lie behind them."
    };
    let percent = share * 100.0;
    (share > MAX_WORTHWHILE_SHARE).then(|| {
        format!("Rooms cannot help this level much: a view still draws {percent:.0}% of its triangles. {cause}")
    })
}
