//! What a bone's name says about it, across the usual rigs: Mixamo, Unreal, Blender, VRoid, Biped and MMD.

use std::collections::BTreeMap;

use super::{NodeId, Scene};

/// Words that rigs put in every name.
const NOISE: [&str; 15] = [
    "mixamorig",
    "bip",
    "valvebiped",
    "j",
    "c",
    "def",
    "org",
    "cc",
    "base",
    "b",
    "bone",
    "jnt",
    "joint",
    "armature",
    "rig",
];

/// Each row is one bone, under its usual name and then its others.
const SYNONYMS: [&[&str]; 11] = [
    &["hips", "hip", "pelvis"],
    &["spine", "spine1"],
    &["neck", "neck1"],
    &["shoulder", "clavicle", "collar"],
    &["upperarm", "arm"],
    &["lowerarm", "forearm", "elbow"],
    &["hand", "wrist"],
    &["upperleg", "upleg", "thigh"],
    &["lowerleg", "calf", "shin", "knee"],
    &["foot", "ankle"],
    &["toes", "toe", "toebase", "ball"],
];

/// A bone's name with all that differs between rigs taken out, as `left upperarm`.
pub(crate) type Key = String;

/// Splits at signs and at changes of case, in lower case: `SK_TShirt02` is sk, t, shirt, 2.
pub fn words(name: &str) -> Vec<String> {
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

impl Scene {
    /// The joints of all skins, each once, in rising order.
    #[doc(hidden)]
    pub fn bones(&self) -> Vec<NodeId> {
        let mut bones: Vec<_> = self.skins.iter().flat_map(|skin| skin.joints.iter().copied()).collect();
        bones.sort_unstable();
        bones.dedup();
        bones
    }

    /// For each node, the bone of `other` with the same name, or else with the same but for prefixes, letter case,
    /// the way that sides are marked, and the usual synonyms.
    #[doc(hidden)]
    pub fn match_bones(&self, other: &Self) -> Vec<Option<NodeId>> {
        let named: BTreeMap<_, _> =
            other.bones().into_iter().rev().map(|bone| (&other.nodes[bone].name, bone)).collect();
        let mut matches: Vec<_> =
            self.nodes.iter().map(|node| named.get(&node.name).copied().filter(|_| node.mesh.is_none())).collect();
        let keyed = other.keyed_bones();
        for (key, bone) in self.keyed_bones() {
            matches[bone] = matches[bone].or(keyed.get(&key).copied());
        }
        matches
    }

    /// The bones by key. Where two would share one, the first has it.
    pub(crate) fn keyed_bones(&self) -> BTreeMap<Key, NodeId> {
        let bones = self.bones();
        let keys = keys(&bones.iter().map(|&bone| self.nodes[bone].name.as_str()).collect::<Vec<_>>());
        keys.into_iter().zip(bones).rev().collect()
    }
}

/// The key of each bone of one skeleton.
fn keys(names: &[&str]) -> Vec<Key> {
    let mut names: Vec<_> = names.iter().map(|name| words(name.rsplit([':', '|']).next().unwrap_or(name))).collect();
    // An outfit's rig often has one prefix or suffix on every bone.
    for end in [0, usize::MAX] {
        let word = |name: &Vec<String>| (name.len() > 1).then(|| name[end.min(name.len() - 1)].clone());
        while names.len() > 2 && names.iter().all(|name| word(name).is_some() && word(name) == word(&names[0])) {
            if word(&names[0]).is_some_and(|word| side(&word).is_some()) {
                break;
            }
            names.iter_mut().for_each(|name| _ = name.remove(end.min(name.len() - 1)));
        }
    }

    let stem = |name: &Vec<String>| -> String {
        let telling = name.iter().filter(|word| side(word).is_none());
        let telling = telling.skip_while(|word| NOISE.contains(&word.as_str()) || word.parse::<u64>().is_ok());
        telling.filter(|word| !["bone", "jnt", "joint"].contains(&word.as_str())).cloned().collect()
    };
    let stems: Vec<_> = names.iter().map(stem).collect();
    let has = |name: &str| stems.iter().any(|stem| stem == name);
    // Mixamo's leg is the shin, and MMD's the thigh.
    let leg = if SYNONYMS[7].iter().any(|name| has(name)) { "lowerleg" } else { "upperleg" };
    let key = |(name, stem): (&Vec<String>, &String)| {
        let usual = SYNONYMS.iter().find(|row| row.contains(&stem.as_str()) && !has(row[0])).map(|row| row[0]);
        let stem = if stem == "leg" { leg } else { usual.unwrap_or(stem) };
        format!("{}{stem}", name.iter().find_map(|word| side(word)).unwrap_or_default())
    };
    names.iter().zip(&stems).map(key).collect()
}

fn side(word: &str) -> Option<&'static str> {
    match word {
        "l" | "left" => Some("left "),
        "r" | "right" => Some("right "),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_rigs_agree() {
        let rigs = [
            ["mixamorig:Hips", "mixamorig:LeftArm", "mixamorig:RightUpLeg", "mixamorig:RightLeg"],
            ["pelvis", "upperarm_l", "thigh_r", "calf_r"],
            ["HIPS", "upper_arm.L", "DEF-thigh.R", "shin.R"],
            ["J_Bip_C_Hips", "J_Bip_L_UpperArm", "J_Bip_R_UpperLeg", "J_Bip_R_LowerLeg"],
            ["Bip01 Pelvis", "Bip01 L UpperArm", "Bip01 R Thigh", "Bip01 R Calf"],
            ["Hips", "Left arm", "Right leg", "Right knee"],
            ["Maid_Hips.001", "Maid_UpperArm_L.001", "Maid_UpperLeg_R.001", "Maid_LowerLeg_R.001"],
        ];
        for rig in rigs {
            assert_eq!(keys(&rig), ["hips", "left upperarm", "right upperleg", "right lowerleg"], "{rig:?}");
        }
    }

    #[test]
    fn numbers_and_other_scripts_tell_bones_apart() {
        assert_eq!(keys(&["Spine", "Spine1", "spine_02", "左腕"]), ["spine", "spine1", "spine2", "左腕"]);
    }
}
