//! What a mesh's name says about it.

use super::Slot;
use crate::scene::words;

/// What a name suggests.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// The whole skin.
    Body,
    /// A piece of skin, if nothing else in the name says otherwise.
    Limb,
    /// Clothing, with the slot and the layer that its kind usually has.
    Garment(Option<Slot>, Option<u8>),
    Other,
}

const fn worn(slot: Slot, layer: u8) -> Kind {
    Kind::Garment(Some(slot), Some(layer))
}

/// The first row with a matching word decides: `Body_Armor` is armour, and `HairBand` is hair.
const VOCABULARY: &[(Kind, &str)] = &[
    (Kind::Other, "sword shield axe bow crossbow staff wand dagger knife gun weapon quiver prop earring necklace"),
    (worn(Slot::Hair, 0), "hair ponytail wig"),
    (
        worn(Slot::Face, 0),
        "beard moustache brow eyebrow lash eyelash eye eyeball cornea iris teeth tongue face glasses",
    ),
    (worn(Slot::Head, 0), "hat cap helmet helm crown headgear"),
    (worn(Slot::Back, 0), "cape cloak backpack bag"),
    (Kind::Garment(None, Some(4)), "armor armour cuirass breastplate pauldron greave bracer"),
    (worn(Slot::Waist, 1), "underpants briefs panties panty boxers"),
    (worn(Slot::Torso, 1), "undershirt bra"),
    (
        Kind::Garment(None, Some(1)),
        "under underwear bikini lingerie sock stocking tights fishnet bodysuit leotard swimsuit",
    ),
    (worn(Slot::Torso, 3), "jacket coat overcoat blazer cardigan robe parka outer"),
    (worn(Slot::Outfit, 2), "dress gown"),
    (worn(Slot::Torso, 2), "shirt tshirt blouse tunic top"),
    (worn(Slot::Legs, 2), "skirt trousers pants jeans shorts bottom"),
    (worn(Slot::Head, 0), "hood"),
    (Kind::Garment(Some(Slot::Feet), None), "boot shoe sneaker sandal heel footwear"),
    (Kind::Garment(Some(Slot::Hands), None), "glove gauntlet"),
    (Kind::Garment(Some(Slot::Torso), None), "vest sweater hoodie"),
    (Kind::Garment(Some(Slot::Neck), None), "scarf"),
    (Kind::Garment(None, None), "belt gear wear band suit sleeve leggings outfit costume cloth clothes clothing"),
    (Kind::Body, "body skin nude naked basemesh human"),
    (Kind::Limb, "head neck torso chest arm hand leg foot feet"),
];

/// Words that make a mesh a piece of a garment, and not a garment of its own.
const PIECES: &str = "l r left right button zip zipper collar hood lining strap trim lace pocket buckle sole cuff";

fn is_among(word: &str, row: &str) -> bool {
    row.split_ascii_whitespace().any(|known| word == known || word.strip_suffix('s') == Some(known))
}

pub(super) fn classify(name: &str) -> Option<Kind> {
    let words = words(name);
    VOCABULARY.iter().find(|(_, row)| words.iter().any(|word| is_among(word, row))).map(|&(kind, _)| kind)
}

/// Whether two names are of pieces of one garment, as `Boot_L` and `Boot_R`, or `Coat` and `CoatButtons`.
pub(super) fn are_pieces(a: &str, b: &str) -> bool {
    let whole = |name: &str| words(name).into_iter().filter(|word| !is_among(word, PIECES)).collect::<Vec<_>>();
    words(a) != words(b) && whole(a) == whole(b) && !whole(a).is_empty()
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
            ("Body_Armor", Some(Kind::Garment(None, Some(4)))),
            ("SK_TShirt02", Some(worn(Slot::Torso, 2))),
            ("UnderShirt", Some(Kind::Garment(None, Some(1)))),
            ("left boots", Some(Kind::Garment(Some(Slot::Feet), None))),
            ("Wolf3D_Hair", Some(worn(Slot::Hair, 0))),
            ("Chair", None),
            ("素体", None),
        ];
        for (name, kind) in cases {
            assert_eq!(classify(name), kind, "{name}");
        }
    }

    #[test]
    fn tells_pieces_from_alternatives() {
        assert!(are_pieces("Boot_L", "Boot_R") && are_pieces("Coat", "CoatButtons"));
        assert!(!are_pieces("Shirt01", "Shirt02") && !are_pieces("Coat", "Coat") && !are_pieces("Left", "Right"));
    }
}
