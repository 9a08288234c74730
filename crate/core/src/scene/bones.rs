//! Matches the bones of two rigs.

use std::collections::BTreeMap;

use super::{Humanoid, NodeId, Scene, Side};

/// Words that rigs put before a bone's own name.
const PREFIXES: &str = "mixamorig bip valvebiped j c def org cc base b bone jnt joint armature rig";

/// Splits a name into lower-case words, at punctuation, digits and changes of case: `SK_TShirt02` gives sk, t, shirt,
/// 2.
pub fn split_words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.chars().collect();
    let mut spaced = String::new();
    for (i, &letter) in letters.iter().enumerate() {
        let before = letters[i.saturating_sub(1)];
        let leads_lower = letters.get(i + 1).is_some_and(|next| next.is_lowercase());
        if letter.is_uppercase() && (before.is_lowercase() || leads_lower) || letter.is_numeric() != before.is_numeric()
        {
            spaced.push(' ');
        }
        spaced.extend((if letter.is_alphanumeric() { letter } else { ' ' }).to_lowercase());
    }
    let plain = |word: &str| word.parse::<u64>().map_or_else(|_| word.to_owned(), |number| number.to_string());
    spaced.split_whitespace().map(plain).collect()
}

/// The words of a bone's name, without its namespace. Japanese puts the side first, with no space after it.
pub(super) fn bone_words(name: &str) -> Vec<String> {
    let local_name = name.rsplit([':', '|']).next().unwrap_or(name);
    split_words(&local_name.replace('左', " left ").replace('右', " right "))
}

pub(super) fn side_of(word: &str) -> Option<Side> {
    match word {
        "l" | "left" => Some(Side::Left),
        "r" | "right" => Some(Side::Right),
        _ => None,
    }
}

/// A scene, and the humanoid in it.
#[derive(Clone, Copy)]
pub struct Rig<'a> {
    /// The scene.
    pub scene: &'a Scene,
    /// Which of its nodes are which human bones.
    pub humanoid: &'a Humanoid,
}

impl Rig<'_> {
    /// For each node, the matching bone of `other`: the same humanoid bone, or else one of the same name, or else one
    /// whose name differs only in prefixes, letter case and the way that sides are marked.
    pub fn match_bones(self, other: Self) -> Vec<Option<NodeId>> {
        let by_name: BTreeMap<_, _> =
            other.scene.bones().into_iter().rev().map(|bone| (&other.scene.nodes[bone].name, bone)).collect();
        let nodes = self.scene.nodes.iter();
        let mut matches: Vec<_> =
            nodes.map(|node| by_name.get(&node.name).copied().filter(|_| node.mesh.is_none())).collect();

        // A copy of the same rig needs no guess, however little of it there is.
        let pairs = self.humanoid.pairs(other.humanoid);
        if pairs.iter().any(|&(node, _)| matches[node].is_none()) {
            for (node, other_node) in pairs {
                matches[node] = Some(other_node);
            }
        }
        let by_key = keyed_bones(other.scene);
        for (key, bone) in keyed_bones(self.scene) {
            matches[bone] = matches[bone].or(by_key.get(&key).copied());
        }
        matches
    }
}

impl Scene {
    /// The joints of all skins, each once, in rising order.
    pub fn bones(&self) -> Vec<NodeId> {
        let mut bones: Vec<_> = self.skins.iter().flat_map(|skin| skin.joints.iter().copied()).collect();
        bones.sort_unstable();
        bones.dedup();
        bones
    }

    /// For each node, the sum of its weights over all the vertices that are shown.
    pub fn bone_weights(&self) -> Vec<f32> {
        let mut sums = vec![0.0; self.nodes.len()];
        for (node, mesh) in self.shown_meshes() {
            let Some(skin) = self.nodes[node].skin else { continue };
            for (joint, weight) in
                mesh.influences.iter().flat_map(|vertex| vertex.joints.into_iter().zip(vertex.weights))
            {
                sums[self.skins[skin].joints[usize::from(joint)]] += weight;
            }
        }
        sums
    }
}

/// A bone's side, and its name without all that differs between rigs.
type Key = (Option<Side>, String);

/// The bones by key. Where two bones share a key, the first one wins.
fn keyed_bones(scene: &Scene) -> BTreeMap<Key, NodeId> {
    let bones = scene.bones();
    let keys = keys(&bones.iter().map(|&bone| scene.nodes[bone].name.as_str()).collect::<Vec<_>>());
    keys.into_iter().zip(bones).rev().collect()
}

/// The key of each bone of one skeleton.
fn keys(names: &[&str]) -> Vec<Key> {
    let mut names: Vec<_> = names.iter().map(|name| bone_words(name)).collect();
    let sides: Vec<_> = names.iter().map(|name| name.iter().find_map(|word| side_of(word))).collect();
    for name in &mut names {
        name.retain(|word| side_of(word).is_none());
    }

    // An outfit's rig often has one prefix and one suffix on every bone. Each pass strips one end, then reverses the
    // words.
    for _ in 0..2 {
        while names.len() > 2 && names.iter().all(|name| name.len() > 1 && name.last() == names[0].last()) {
            for name in &mut names {
                name.pop();
            }
        }
        for name in &mut names {
            name.reverse();
        }
    }

    let is_prefix = |word: &String| PREFIXES.split(' ').any(|prefix| prefix == word) || word.parse::<u64>().is_ok();
    let stem = |name: Vec<String>| -> String {
        let whole = name.concat();
        let stem: String = name.into_iter().skip_while(is_prefix).collect();
        if stem.is_empty() { whole } else { stem }
    };
    sides.into_iter().zip(names.into_iter().map(stem)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_ignore_prefixes_suffixes_and_how_sides_are_marked() {
        let plain = keys(&["Tail", "Breast_L", "Right ear"]);
        assert_eq!(keys(&["mixamorig:tail", "DEF-breast.L", "J_Ear_R"]), plain);
        assert_eq!(keys(&["Maid_Tail_Q7", "Maid_Breast_Q7.L", "Maid_Ear_Q7.R"]), plain);
    }

    #[test]
    fn numbers_tell_bones_apart() {
        let stems: Vec<_> = keys(&["Tail", "Tail1", "tail_02", "Bone.003"]).into_iter().map(|key| key.1).collect();
        assert_eq!(stems, ["tail", "tail1", "tail2", "bone3"]);
    }
}
