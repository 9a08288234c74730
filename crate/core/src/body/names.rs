//! What a mesh's name says about it.

/// What a name suggests.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// The whole skin.
    Body,
    /// A piece of skin, if nothing else in the name says otherwise.
    Limb,
    /// Clothing, on this layer if its kind has a usual one.
    Garment(Option<u8>),
    Other,
}

/// The first row with a matching word decides: `Body_Armor` is armour, and `HairBand` is hair.
const VOCABULARY: &[(Kind, &str)] = &[
    (
        Kind::Other,
        "hair ponytail beard moustache brow eyebrow lash eyelash eye eyeball cornea iris teeth tongue face glasses \
         earring necklace sword shield axe bow crossbow staff wand dagger knife gun weapon quiver prop",
    ),
    (Kind::Garment(Some(0)), "hat cap helmet helm hood crown cape cloak backpack bag"),
    (Kind::Garment(Some(4)), "armor armour cuirass breastplate pauldron greave bracer"),
    (
        Kind::Garment(Some(1)),
        "under underwear undershirt underpants briefs panties panty bra boxers bikini lingerie sock stocking tights \
         fishnet bodysuit leotard swimsuit",
    ),
    (Kind::Garment(Some(3)), "jacket coat overcoat blazer cardigan robe parka outer"),
    (Kind::Garment(Some(2)), "shirt tshirt blouse tunic top dress gown skirt trousers pants jeans shorts bottom"),
    (
        Kind::Garment(None),
        "boot shoe sneaker sandal heel footwear glove gauntlet belt vest sweater hoodie suit sleeve scarf leggings \
         outfit costume cloth clothes clothing",
    ),
    (Kind::Body, "body skin nude naked basemesh human"),
    (Kind::Limb, "head neck torso chest arm hand leg foot feet"),
];

pub(super) fn classify(name: &str) -> Option<Kind> {
    let words = words(name);
    let names = |known: &str| words.iter().any(|word| word == known || word.strip_suffix('s') == Some(known));
    VOCABULARY.iter().find(|(_, row)| row.split_ascii_whitespace().any(names)).map(|&(kind, _)| kind)
}

/// Splits at anything that is not a letter and at changes of case: `SK_TShirt02` is sk, t, shirt.
fn words(name: &str) -> Vec<String> {
    let bytes = name.as_bytes();
    let mut spaced = String::new();
    for (i, &byte) in bytes.iter().enumerate() {
        let follows_lower = i > 0 && bytes[i - 1].is_ascii_lowercase();
        let leads_lower = bytes.get(i + 1).is_some_and(u8::is_ascii_lowercase);
        if byte.is_ascii_uppercase() && (follows_lower || leads_lower) {
            spaced.push(' ');
        }
        spaced.push(if byte.is_ascii_alphabetic() { char::from(byte.to_ascii_lowercase()) } else { ' ' });
    }
    spaced.split_ascii_whitespace().map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_names_as_artists_write_them() {
        let cases = [
            ("CC_Base_Body", Some(Kind::Body)),
            ("BODY.001", Some(Kind::Body)),
            ("Knight_ArmLeft", Some(Kind::Limb)),
            ("Body_Armor", Some(Kind::Garment(Some(4)))),
            ("SK_TShirt02", Some(Kind::Garment(Some(2)))),
            ("UnderShirt", Some(Kind::Garment(Some(1)))),
            ("left boots", Some(Kind::Garment(None))),
            ("Wolf3D_Hair", Some(Kind::Other)),
            ("Chair", None),
            ("素体", None),
        ];
        for (name, kind) in cases {
            assert_eq!(classify(name), kind, "{name}");
        }
    }
}
