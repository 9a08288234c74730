//! Finds a humanoid by its bones' names. Names are ambiguous (`Leg` is the shin in Mixamo and the thigh in Unity), so
//! the hierarchy decides.

use super::{HumanBone, Humanoid, Side};
use crate::scene::NodeId;
use crate::scene::bones::{bone_words, side_of};
use crate::scene::skeleton::Skeleton;

// The terms for each bone, the likeliest first. The Japanese ones are MikuMikuDance's.
const HIPS: &str = "hips hip pelvis 腰 下半身";
const SPINE: &str = "spine chest upperchest torso abdomen waist 上半身 胸";
const NECK: &str = "neck necktwist 首";
const HEAD: &str = "head 頭";
const SHOULDER: &str = "clavicle collar shoulder 肩";
const ARM: [&str; 3] = [
    "upperarm uparm armupper arm shldr shoulder 腕",
    "lowerarm forearm armlower elbow ひじ 肘",
    "hand wrist palm 手首",
];
const LEG: [&str; 3] =
    ["upperleg upleg legupper thigh leg hip 足", "lowerleg leglower calf shin knee leg ひざ 膝", "foot ankle 足首"];
const TOES: &str = "toebase toes toe ball つま先";
const FINGERS: [&str; 5] = ["thumb 親指", "index 人指 人差指", "middle mid 中指", "ring 薬指", "little pinky 小指"];
/// 3ds Max numbers its fingers, from 0 for the thumb.
const NUMBERED_FINGER: &str = "finger";

/// A bone with one of these words steers or corrects another, or belongs to hair or clothes.
const HELPERS: &str = "twist roll ik fk pole target ctrl control mch tweak end nub tip top share helper corrective \
                       metacarpal in hair skirt sleeve";
/// Rigify calls the hips, three bones of the spine, one or two of the neck and the head all `spine`.
const RIGIFY_SPINE: std::ops::RangeInclusive<usize> = 6..=7;
/// No real rig has more bones of one name than this, and trying them is quadratic.
const MAX_CANDIDATES: usize = 32;

struct NamedBone {
    node: NodeId,
    side: Option<Side>,
    term: &'static str,
    /// The other words of its name.
    other_words: Vec<String>,
}

impl NamedBone {
    fn new(node: NodeId, name: &str) -> Option<Self> {
        let mut words = bone_words(name);
        let side = words.iter().find_map(|word| side_of(word));
        words.retain(|word| side_of(word).is_none());

        // `LeftHandIndex1` is a finger, and `ForeArm` no arm.
        let fingers = FINGERS.into_iter().chain([NUMBERED_FINGER]);
        let others = [HIPS, SPINE, NECK, HEAD, SHOULDER, TOES].into_iter().chain(ARM).chain(LEG);
        let (range, term) = find_term(&words, 1, fingers.clone())
            .filter(|_| !words.iter().any(|word| word == "toe"))
            .or_else(|| find_term(&words, 2, others.clone()))
            .or_else(|| find_term(&words, 1, others))?;
        words.drain(range);
        let is_helper = words.iter().any(|word| HELPERS.split_ascii_whitespace().any(|helper| helper == word));
        (!is_helper).then_some(Self { node, side, term, other_words: words })
    }
}

/// The last run of `length` words that spells a term of `rows`. Prefixes come first, and may be any word at all.
fn find_term(
    words: &[String],
    length: usize,
    rows: impl Iterator<Item = &'static str> + Clone,
) -> Option<(std::ops::Range<usize>, &'static str)> {
    let mut found = words.windows(length).enumerate().rev().filter_map(|(start, run)| {
        let spelt = run.concat();
        let term = rows.clone().flat_map(str::split_ascii_whitespace).find(|&term| term == spelt)?;
        Some((start..start + length, term))
    });
    let last = found.next()?;
    // `IndexFinger` is the index finger.
    Some(if last.1 == NUMBERED_FINGER { found.next().unwrap_or(last) } else { last })
}

struct Finder<'a> {
    skeleton: &'a Skeleton<'a>,
    /// The bones with a known term in their name, parents first.
    named: Vec<NamedBone>,
    humanoid: Humanoid,
}

pub(super) fn find(skeleton: &Skeleton) -> Humanoid {
    let named = skeleton.bones.iter().filter_map(|&node| NamedBone::new(node, &skeleton.scene.nodes[node].name));
    let mut finder = Finder { skeleton, named: named.collect(), humanoid: Humanoid::default() };
    for side in Side::BOTH {
        finder.find_limb(HumanBone::arm(side), ARM, side);
        finder.find_limb(HumanBone::leg(side), LEG, side);
        finder.find_ends(side);
    }
    finder.find_trunk();
    finder.humanoid
}

impl Finder<'_> {
    /// The bones called by one of `terms`, the likeliest first.
    fn candidates(&self, terms: &str, side: Option<Side>) -> Vec<NodeId> {
        let rank = |bone: &NamedBone| {
            let term = terms.split_ascii_whitespace().position(|term| term == bone.term)?;
            Some(((term, !self.skeleton.deforms[bone.node], bone.other_words.len()), bone.node))
        };
        let mut ranked: Vec<_> = self.named.iter().filter(|bone| bone.side == side).filter_map(rank).collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().take(MAX_CANDIDATES).map(|(_, node)| node).collect()
    }

    fn first_below(&self, terms: &str, side: Side, ancestor: NodeId) -> Option<NodeId> {
        self.candidates(terms, Some(side)).into_iter().find(|&node| self.skeleton.is_below(node, ancestor))
    }

    fn set(&mut self, bone: HumanBone, node: Option<NodeId>) {
        self.humanoid.bones.extend(node.map(|node| (bone, node)));
    }

    /// Takes the longest chain of bones that hang from one another.
    fn find_limb(&mut self, bones: [HumanBone; 3], terms: [&str; 3], side: Side) {
        let chain = |upper: NodeId| {
            let lower = self.first_below(terms[1], side, upper);
            [Some(upper), lower, lower.and_then(|lower| self.first_below(terms[2], side, lower))]
        };
        let chains = self.candidates(terms[0], Some(side)).into_iter().map(chain);
        let mut best =
            chains.min_by_key(|chain| chain.iter().filter(|node| node.is_none()).count()).unwrap_or_default();
        // A shoulder with no elbow below it is a clavicle.
        if best[1].is_none() {
            best[0] = best[0].filter(|upper| !self.candidates(SHOULDER, Some(side)).contains(upper));
        }
        // The rig of a glove or a shoe may hold little else.
        if best[0].is_none() {
            best[1] = self.candidates(terms[1], Some(side)).first().copied();
            best[2] = self.candidates(terms[2], Some(side)).first().copied();
        }
        for (bone, node) in bones.into_iter().zip(best) {
            self.set(bone, node);
        }
    }

    /// Finds the shoulder, the toes and the fingers.
    fn find_ends(&mut self, side: Side) {
        let upper_arm = self.humanoid.node(HumanBone::UpperArm(side));
        let shoulder = self.candidates(SHOULDER, Some(side)).into_iter().find(|&node| Some(node) != upper_arm);
        self.set(HumanBone::Shoulder(side), shoulder);
        let foot = self.humanoid.node(HumanBone::Foot(side));
        self.set(HumanBone::Toes(side), foot.and_then(|foot| self.first_below(TOES, side, foot)));

        let Some(hand) = self.humanoid.node(HumanBone::Hand(side)) else { return };
        for (finger, terms) in (0..).zip(FINGERS) {
            let is_named = |bone: &NamedBone| terms.split_ascii_whitespace().any(|term| term == bone.term);
            let is_first_segment = |bone: &NamedBone| {
                let is_numbered = bone.term == NUMBERED_FINGER && bone.other_words.last() == Some(&format!("{finger}"));
                is_named(bone) || is_numbered && self.skeleton.parents[bone.node] == Some(hand)
            };
            let mut above = hand;
            for segment in 0..3 {
                let is_next = |bone: &&NamedBone| match segment {
                    0 => is_first_segment(bone),
                    _ => is_named(bone) || bone.term == NUMBERED_FINGER,
                };
                let mut below = self.named.iter().filter(is_next).map(|bone| bone.node);
                let Some(node) = below.find(|&node| self.skeleton.is_below(node, above)) else { break };
                self.humanoid.bones.insert(HumanBone::Finger { side, finger, segment }, node);
                above = node;
            }
        }
    }

    fn find_trunk(&mut self) {
        let first = |terms: &str| self.candidates(terms, None).first().copied();
        let [mut hips, mut neck, mut head] = [HIPS, NECK, HEAD].map(first);
        let mut spine = self.named_spine();
        if hips.is_none() && RIGIFY_SPINE.contains(&spine.len()) {
            head = spine.pop();
            neck = Some(spine[4]);
            hips = Some(spine[0]);
        }
        let [left, right] = Side::BOTH.map(|side| self.humanoid.node(HumanBone::UpperLeg(side)));
        let hips = hips.or_else(|| self.skeleton.common_ancestor(left?, right?));

        let arm = [HumanBone::Shoulder(Side::Left), HumanBone::UpperArm(Side::Left)];
        let top = neck.or(head).or(arm.into_iter().find_map(|bone| self.humanoid.node(bone)));
        spine.retain(|&node| Some(node) != hips);
        self.humanoid.spine = hips.zip(top).and_then(|(hips, top)| self.skeleton.between(hips, top)).unwrap_or(spine);
        self.set(HumanBone::Hips, hips);
        self.set(HumanBone::Neck, neck);
        self.set(HumanBone::Head, head);
    }

    /// The chain of spine bones, from the bottom up. If there are several, the one with the most deforming bones.
    fn named_spine(&self) -> Vec<NodeId> {
        let bones = self.candidates(SPINE, None);
        let chain = |&top: &NodeId| {
            let mut chain: Vec<_> = self.skeleton.ancestors(top).filter(|node| bones.contains(node)).collect();
            chain.reverse();
            chain.push(top);
            chain
        };
        let deforming = |chain: &Vec<NodeId>| chain.iter().filter(|&&node| self.skeleton.deforms[node]).count();
        bones.iter().map(chain).max_by_key(|chain| (deforming(chain), chain.len())).unwrap_or_default()
    }
}
