//! What a mesh's name says about it.

use super::Slot;
use crate::scene::split_words;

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

impl Kind {
    pub fn is_skin(self) -> bool {
        matches!(self, Self::Body | Self::Limb)
    }

    /// Whether it is a garment that hides skin by default, as hair and eyes do not.
    pub fn is_clothing(self) -> bool {
        matches!(self, Self::Garment(slot, _) if !matches!(slot, Some(Slot::Hair | Slot::Face)))
    }
}

const fn worn(slot: Slot, layer: u8) -> Kind {
    Kind::Garment(Some(slot), Some(layer))
}

/// The first row with a matching term decides: `Body_Armor` is armour, and `HairBand` is hair. Each row has English,
/// then Japanese in romaji, kana and kanji, then Chinese, Korean and European languages. Kana are written as katakana.
const VOCABULARY: &[(Kind, &str)] = &[
    (
        Kind::Other,
        "sword shield axe bow crossbow staff wand dagger knife gun pistol revolver rifle spear weapon quiver prop \
         book spellbook mug bottle potion torch lantern phone earring necklace floor outline collider \
         katana tsurugi buki 刀 盾 杖 銃 武器 ピアス イヤリング ネックレス 剑 무기 schwert épée espada меч",
    ),
    (
        worn(Slot::Hair, 0),
        "hair hairback hairband ponytail twintail bangs wig kami maegami ahoge 髪 ヘア アホ毛 ツインテ 头发 頭髮 머리카락 헤어 \
         haar haare cheveux pelo cabello cabelo capelli волосы",
    ),
    (
        worn(Slot::Face, 0),
        "beard moustache mustache brow eyebrow lash eyelash eyelashes eye eyeball eyewear cornea iris tearline teeth \
         tooth tongue mouth face facewear glasses kao megane hitomi mayu matsuge 顔 目 口 瞳 眉 マユ マツゲ マツ毛 睫 歯 舌 メガネ \
         眼 脸 얼굴 gesicht augen visage yeux ojos olhos лицо глаза",
    ),
    (
        worn(Slot::Head, 0),
        "hat cap beanie helmet helm crown headgear headwear boushi boshi kabuto 帽 兜 ヘルメット ハット 头盔 모자 \
         mütze chapeau casque sombrero casco chapéu шляпа шлем",
    ),
    (
        worn(Slot::Back, 0),
        "cape cloak backpack bag manto kaban マント ケープ リュック カバン バッグ 鞄 披风 망토 umhang capa плащ",
    ),
    (
        Kind::Garment(None, Some(4)),
        "armor armour armored cuirass breastplate chestplate plate platemail pauldron greave bracer vambrace \
         yoroi 鎧 ヨロイ 甲冑 アーマー 盔甲 铠 갑옷 rüstung armure armadura armatura броня доспех",
    ),
    (
        worn(Slot::Waist, 1),
        "underpants briefs panties panty boxers pantsu ショーツ 内裤 팬티 unterhose culotte calzoncillos трусы",
    ),
    (worn(Slot::Torso, 1), "undershirt bra camisole ブラジャー キャミ 肌着 unterhemd"),
    (
        Kind::Garment(None, Some(1)),
        "under underwear inner bikini lingerie sock stocking tights fishnet bodysuit leotard swimsuit \
         shitagi kutsushita mizugi taitsu 下着 靴下 クツシタ 水着 インナー タイツ ソックス ニーソ ストッキング \
         内衣 袜 속옷 양말 unterwäsche socken chaussettes calcetines meias носки",
    ),
    (
        worn(Slot::Torso, 3),
        "jacket coat overcoat blazer cardigan robe parka outer outerwear uwagi haori jaketto \
         上着 ウワギ 羽織 ジャケット コート アウター カーディガン ブレザー パーカー ローブ 外套 자켓 재킷 코트 \
         jacke mantel veste manteau chaqueta abrigo jaqueta casaco giacca куртка пальто",
    ),
    (
        worn(Slot::Outfit, 2),
        "dress sundress gown kimono yukata wanpi wanpiisu doresu 着物 浴衣 ワンピ ドレス 连衣裙 원피스 kleid vestido платье",
    ),
    (
        worn(Slot::Torso, 2),
        "shirt tshirt blouse tunic top shatsu burausu シャツ ブラウス トップス 上衣 衬衫 상의 셔츠 \
         hemd bluse chemise camisa camiseta blusa camicia рубашка футболка",
    ),
    (
        worn(Slot::Legs, 2),
        "skirt trousers pant jeans shorts bottom zubon sukato sukaato hakama スカート ズボン パンツ ボトム 袴 裙 裤 \
         하의 바지 치마 hose jupe pantalon pantalones falda calça saia pantaloni штаны брюки юбка",
    ),
    (worn(Slot::Head, 0), "hood フード"),
    (
        Kind::Garment(Some(Slot::Feet), None),
        "boot shoe sneaker sandal heel loafer footwear kutsu buutsu 靴 クツ ブーツ シューズ サンダル スニーカー \
         ローファー 鞋 신발 schuh schuhe stiefel chaussure botte zapato bota sapato scarpe обувь ботинки",
    ),
    (
        Kind::Garment(Some(Slot::Hands), None),
        "glove gauntlet tebukuro 手袋 グローブ 手套 장갑 handschuh handschuhe gant guante luva перчатки",
    ),
    (
        Kind::Garment(Some(Slot::Torso), None),
        "vest waistcoat sweater pullover hoodie apron ベスト セーター ニット エプロン 毛衣 weste gilet chaleco свитер",
    ),
    (Kind::Garment(Some(Slot::Neck), None), "scarf tie necktie choker マフラー ネクタイ チョーカー schal bufanda шарф"),
    (
        Kind::Garment(None, None),
        "belt button gear wear band ribbon suit onepiece sleeve leggings outfit uniform costume cloth clothes clothing garment \
         fuku seifuku ishou obi sode 服 衣 着 帯 袖 ベルト リボン スーツ 옷 의상 kleidung vêtement ropa roupa одежда",
    ),
    (
        Kind::Body,
        "body skin nude naked basemesh human karada sotai hada 体 肌 カラダ ボディ 皮肤 몸 바디 피부 \
         körper koerper haut corps peau cuerpo piel corpo pele тело кожа",
    ),
    (
        Kind::Limb,
        "head neck torso chest arm hand leg foot feet joint atama kubi ude ashi 頭 首 腕 手 脚 足 头 kopf tête cabeza",
    ),
];

/// Terms that say as much at the end of a longer word, as in `casualsuit`.
const ENDINGS: [&str; 8] = ["suit", "shirt", "skirt", "coat", "jacket", "shoe", "glove", "helmet"];

/// Words that make a mesh a piece of a garment, and not a garment of its own.
const PIECES: &str = "l r left right button zip zipper collar hood lining strap trim lace pocket buckle sole cuff";

fn is_among(word: &str, row: &str) -> bool {
    let singular = word.strip_suffix('s').unwrap_or(word);
    let ends_with = |known: &str| singular.ends_with(known) && ENDINGS.contains(&known);
    row.split_ascii_whitespace().any(|known| word == known || singular == known || ends_with(known))
}

/// Chinese, Japanese and Korean run their words together.
fn is_unspaced(term: &str) -> bool {
    term.starts_with(|letter: char| letter >= '\u{2e80}')
}

fn to_katakana(letter: char) -> char {
    let shifted = char::from_u32(letter as u32 + ('ア' as u32 - 'あ' as u32));
    shifted.filter(|_| ('ぁ'..='ゖ').contains(&letter)).unwrap_or(letter)
}

pub(super) fn classify(name: &str) -> Option<Kind> {
    let katakana: String = name.chars().map(to_katakana).collect();
    let spaced: String = name.chars().map(|letter| if letter >= '\u{2e80}' { ' ' } else { letter }).collect();
    let words = split_words(&spaced);
    let has_term = |row: &str| {
        words.iter().any(|word| is_among(word, row))
            || row.split_ascii_whitespace().any(|term| is_unspaced(term) && katakana.contains(term))
    };
    VOCABULARY.iter().find(|(_, row)| has_term(row)).map(|&(kind, _)| kind)
}

/// Whether two names are of pieces of one garment, as `Boot_L` and `Boot_R`, or `Coat` and `CoatButtons`.
pub(super) fn are_pieces(a: &str, b: &str) -> bool {
    let garment_words =
        |name: &str| split_words(name).into_iter().filter(|word| !is_among(word, PIECES)).collect::<Vec<_>>();
    // VRoid Studio numbers the materials of one garment: `Tops_01_CLOTH_01`, `Tops_01_CLOTH_02`.
    let vroid_garment = |name: &str| name.split_once("_CLOTH").map(|(garment, _)| garment.to_owned());
    split_words(a) != split_words(b) && garment_words(a) == garment_words(b) && !garment_words(a).is_empty()
        || vroid_garment(a).is_some() && vroid_garment(a) == vroid_garment(b)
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
            ("ShadowKnight_Body", Some(Kind::Body)),
            ("Spellbook_open", Some(Kind::Other)),
            ("ChestPlate", Some(Kind::Garment(None, Some(4)))),
            ("N00_000_00_Body_00_SKIN (Instance)", Some(Kind::Body)),
            ("N00_004_01_Tops_01_CLOTH (Instance)", Some(worn(Slot::Torso, 2))),
            ("素体", Some(Kind::Body)),
            ("からだ", Some(Kind::Body)),
            ("uwagi", Some(worn(Slot::Torso, 3))),
            ("うわぎ01", Some(worn(Slot::Torso, 3))),
            ("制服スカート", Some(worn(Slot::Legs, 2))),
            ("靴下", Some(Kind::Garment(None, Some(1)))),
            ("手袋L", Some(Kind::Garment(Some(Slot::Hands), None))),
            ("前髪", Some(worn(Slot::Hair, 0))),
            ("女Shirt", Some(worn(Slot::Torso, 2))),
            ("Körper", Some(Kind::Body)),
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
