//! What is wrong with the furniture, as far as that shows without a ray.

use std::collections::{BTreeMap, BTreeSet};

use cullery_core::furniture::{CheckReport, Coverage, Item, ItemAdvice, ItemChange, Remedy};
use cullery_core::problem::{Problem, Severity};
use cullery_formats::names::{counted, did_you_mean, grouped, some_of};
use glam::Vec2;

use super::{Assets, ResolvedWork, Work, tidy};

/// A model may reach this far past its box before it is listed.
const OVERHANG: f32 = 0.5;
/// A piece may stand this far outside the build.
const MAX_DISTANCE_OUTSIDE: f32 = 16.0;
/// Each suggestion compares a name with every item.
const MAX_SUGGESTIONS: usize = 50;
const CLIENT_CULLING_NOTE: &str = "A display size also turns on the client's own culling.";

/// A problem, with what can be done about it.
#[derive(Clone, Debug, PartialEq)]
pub struct BuildProblem {
    pub problem: Problem,
    /// The index of one of the pieces that it is about.
    pub piece: Option<usize>,
    /// An item, and the display size that fixes it.
    pub fix: Option<(usize, Vec2)>,
}

/// What a change costs, as a mean over the places.
fn format_more_sent(pieces: f32) -> String {
    let direction = if pieces < 0.0 { "fewer" } else { "more" };
    match pieces.abs() {
        ..0.05 => format!("under 0.1 {direction} pieces"),
        pieces => format!("{pieces:.1} {direction} pieces"),
    }
}

impl ResolvedWork {
    /// At most one problem for each item, however many pieces it has.
    pub fn find_problems(&self, assets: &Assets, work: &Work) -> Vec<BuildProblem> {
        let mut uses = BTreeMap::new();
        for (index, (piece, placed)) in self.pieces.iter().zip(work.pieces.iter()).enumerate() {
            uses.entry(piece.item.ok_or(&*placed.item)).or_insert((index, 0)).1 += 1;
        }
        let mut suggestions = 0..MAX_SUGGESTIONS;
        let of_items = uses.iter().filter_map(|(item, &(first, count))| {
            let (problem, fix) = match *item {
                Ok(item) => self.check_item(assets, item, count)?,
                Err(id) => {
                    let ids = assets.catalogue.items.iter().map(|item| item.id.as_str());
                    let suggestion = suggestions.next().map(|_| did_you_mean(id, ids)).unwrap_or_default();
                    let message = format!(
                        "No item file has the furniture “{id}”, so the check skips its {}. Add the file that has it.{suggestion}",
                        counted(count, "piece")
                    );
                    (Problem::new(Severity::Warning, "unknown-item", Some(id), message), None)
                }
            };
            Some(BuildProblem { problem, piece: Some(first), fix })
        });

        let used = uses.keys().filter_map(|item| item.ok()).map(|item| &assets.catalogue.items[item]);
        let bare: Vec<_> = used.filter(|item| item.model.is_empty()).map(|item| item.id.clone()).collect();
        let unknown =
            assets.unknown_blocks().into_iter().filter(|name| !work.occluding.contains(name)).collect::<Vec<_>>();
        let notice = |code: &str, message: String, subjects: Vec<String>| {
            let problem = Problem::new(Severity::Notice, code, None, message).with_subjects(subjects);
            (!problem.subjects.is_empty()).then_some(BuildProblem { problem, piece: None, fix: None })
        };
        let no_model = format!(
            "No model was found for {}, so the hitbox is drawn instead, and Check cannot tell what shows past it. Add Nexo's whole folder, with its pack.",
            some_of(&bare)
        );
        let not_occluding =
            format!("Blocks that the game does not have are taken not to occlude: {}.", some_of(&unknown));
        of_items
            .chain(self.find_pieces_outside(assets))
            .chain(notice("no-model", no_model, bare))
            .chain(notice("unknown-block", not_occluding, unknown))
            .collect()
    }

    /// Positions from a server's world, and not from the build's corner, would give an all-clear that means nothing.
    fn find_pieces_outside(&self, assets: &Assets) -> Option<BuildProblem> {
        let near = assets.blocks.bounds().grown(MAX_DISTANCE_OUTSIDE);
        let size = assets.blocks.max - assets.blocks.min;
        let outside: Vec<_> =
            (0..self.pieces.len()).filter(|&index| !near.contains(self.pieces[index].position)).collect();
        let message = format!(
            "The build is {} × {} × {} blocks, and nothing in it can hide the {} far outside it. Positions count from \
             its lowest corner, so take that corner's world coordinates off them.",
            size.x,
            size.y,
            size.z,
            counted(outside.len(), "piece")
        );
        Some(BuildProblem {
            problem: Problem::new(Severity::Warning, "outside-build", None, message),
            piece: Some(*outside.first()?),
            fix: None,
        })
    }

    fn check_item(&self, assets: &Assets, index: usize, count: usize) -> Option<(Problem, Option<(usize, Vec2)>)> {
        let item = &self.items[index];
        let source = &assets.catalogue.items[index];
        if !item.cullable.unwrap_or(self.settings.force_culling) {
            return None;
        }
        let id = &source.id;
        let size = item.size(0.0);
        let fitted = (!source.model.is_empty()).then(|| Item::size_around(&self.part_transforms[index], 0.0));
        let warning = |code, message| {
            Some((Problem::new(Severity::Warning, code, Some(id), message), fitted.map(|size| (index, size))))
        };
        if size == Vec2::ZERO {
            let advice = "Give it a hitbox, or display_width and display_height.";
            let message = format!(
                "{id} has no size, so it is never culled ({}). {advice} {CLIENT_CULLING_NOTE}",
                counted(count, "piece")
            );
            return warning("no-size", message);
        }
        let fitted = fitted?;
        let padded = size + Vec2::new(self.settings.padding_width, self.settings.padding_height);
        if !(fitted - padded).cmpgt(Vec2::new(OVERHANG * 2.0, OVERHANG)).any() {
            return None;
        }
        let [width, height] = fitted.to_array().map(tidy);
        let [box_width, box_height] = padded.to_array().map(tidy);
        let message = format!(
            "The model of {id} outgrows its box of {box_width} × {box_height}, so it can vanish in plain sight. \
             Set display_width to {width} and display_height to {height}. {CLIENT_CULLING_NOTE}"
        );
        warning("outgrows-box", message)
    }
}

/// An error, if a check examined nothing.
pub fn nothing_checked(coverage: Coverage) -> Option<Problem> {
    let Coverage { places, unknown_item, other_world, out_of_range, .. } = coverage;
    let skipped = [
        (unknown_item, "of an item that no item file has"),
        (other_world, "in another world"),
        (out_of_range, "beyond the culling distance of every place"),
    ];
    let skipped = skipped.iter().filter(|(count, _)| *count > 0);
    let skipped: Vec<_> = skipped.map(|&(count, why)| format!("{} {why}", counted(count, "piece"))).collect();
    let cause = if places == 0 {
        "the build has no place to stand".into()
    } else if coverage.pieces > 0 {
        return None;
    } else if skipped.is_empty() {
        "the build holds no furniture. Add its placements".into()
    } else {
        format!("every piece was skipped: {}", skipped.join(", and "))
    };
    Some(Problem::new(Severity::Error, "nothing-checked", None, format!("Nothing was checked, since {cause}.")))
}

/// A notice, if a tenth or more of a check's mis-culls rest on how it reads Nexo's manual.
pub fn sixth_block_notice(report: &CheckReport, mis_culls: u32) -> Option<Problem> {
    let message = format!(
        "Of {}, {} would go if Nexo counts a ray as clear once it has met six see-through blocks, such as grass or \
         glass. Its manual does not say. Look at one on your server before you change any settings.",
        counted(mis_culls as usize, "mis-cull"),
        grouped(report.by_sixth_block as usize)
    );
    let matters = report.by_sixth_block >= mis_culls.div_ceil(10).max(1);
    matters.then(|| Problem::new(Severity::Notice, "sixth-block", None, message))
}

impl Assets {
    /// The names of the blocks that are not the game's own, in order.
    pub fn unknown_blocks(&self) -> Vec<String> {
        let names = self.blocks.kinds.iter().filter(|kind| !kind.is_known).map(|kind| kind.name().to_owned());
        names.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// What a check from so many places found about one item, as a problem.
    pub fn mis_cull_problem(&self, advice: &ItemAdvice, places: usize) -> Problem {
        let ItemAdvice { item, current, best, complete } = *advice;
        let id = &self.catalogue.items[item].id;
        let describe = |Remedy { change, counts }: Remedy| {
            let keys = match change {
                ItemChange::Size(size) => {
                    format!("display_width {} with display_height {}", tidy(size.x), tidy(size.y))
                }
                ItemChange::NeverCull => "cullable: false".into(),
            };
            let fixed = current.mis_culls - counts.mis_culls;
            let fixed = if counts.mis_culls == 0 { "all".into() } else { grouped(fixed as usize) };
            let sent = format_more_sent(counts.more_sent(current, places));
            format!(" Setting {keys} fixes {fixed}, for {sent} sent to a player.")
        };
        let remedies: Vec<_> = best.filter(|&best| best != complete).into_iter().chain([complete]).collect();
        let is_resized = remedies.iter().any(|remedy| remedy.change != ItemChange::NeverCull);
        let warning = if is_resized { CLIENT_CULLING_NOTE } else { "" };
        let ways: String = remedies.into_iter().map(describe).collect();
        let views = counted(current.mis_culls as usize, "view");
        let message = format!("{id} is hidden while in sight, in {views}.{ways} {warning}");
        Problem::new(Severity::Error, "mis-cull", Some(id), message.trim_end())
    }
}
