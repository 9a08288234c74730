//! A flat colour for each block, from the words in its name.

use cullery_core::furniture::BlockKind;
use cullery_render::TileMaterial;

/// Each entry is a run of whole words and a colour in sRGB. The first that a name holds is taken.
const MATERIALS: &str = "
    water 3f6fd8  bubble_column 3f6fd8  lava e8691c  fire f09a2a  magma 9a4218  barrier e0484a  nether_portal 8a35d8
    glass_pane cfe8f0  tinted_glass 3a3040  glass cfe8f0  ice 9dbdf5  snow f2f7f8  slime 78c060  honey eaa838
    cherry_leaves eab0cc  spruce_leaves 3f6a46  birch_leaves 78a050  pale_oak_leaves 8c9888  leaves 4c8c34
    grass_block 7cab50  mycelium 7a6a72  podzol 6a4a22  path a08850  farmland 6a4626  mud 48403e  dirt 8a6446
    poppy d83830  rose d83830  tulip e0684a  dandelion f0d838  sunflower f0d838  cornflower 5a78e0  orchid 48a8e0
    allium b878e0  lilac c898d0  peony e0b0e0  petals f0b8d8  daisy e8e8d8  bluet dce0e8  wheat c8b450  hay c0a030
    grass 5c9a40  fern 4c8a40  vine 40782c  vines 40782c  sapling 4c8a34  moss 5c7c34  azalea 6a8a38  bush 4c7a34  kelp 4a8434
    seagrass 3c8434  cactus 58882c  cane 90c068  lily 38843c  dripleaf 6c9438  melon 78a028  pumpkin d8801c
    torch f8cc58  lantern f0c070  glowstone f0c878  shroomlight f0964c  froglight f4ecc8  lamp b07848  campfire c87838
    birch_log d8d4c8  dark_oak_log 40301e  spruce_log 4a3520  cherry_log 452a34  log 6e5634  wood 6e5634
    dark_oak 54381c  pale_oak e4d8d4  spruce 7a5a34  birch d0c088  jungle a87a56  acacia b05e34  mangrove 7c3a34
    cherry e2b2ac  bamboo c4b054  crimson 74344c  warped 2e706a  oak b08c56
    red_sand be6a26  red_sandstone b86424  sand dcd0a4  sandstone d8cc9c  end_stone dcdea0  gravel 88807e  clay a0a6b4
    nether_brick 38191e  nether_bricks 38191e  wart 7a1010  netherrack 6a2c2c  soul 52402f  netherite 443e40
    blackstone 2e282e  basalt 525256  obsidian 1c142c  deepslate 505054  tuff 6c6e66  bedrock 505050  sculk 10262c
    mossy 74846a  cobblestone 828282  smooth_stone a4a4a4  stone 8a8a8a  andesite 8c8e8e  diorite c4c4c4  granite 9a6c58
    calcite e0e2de  dripstone 886c5c  brick a05844  bricks a05844  terracotta 9a6046  quartz ece6de  bone e2dcc4
    prismarine 62a498  purpur aa7eaa  amethyst 8a66c4  oxidized 54a486  weathered 6c9c70  exposed a27e6a  copper c26c50
    coal 2a2a2a  iron cfcfcf  gold f4d040  diamond 68e4dc  emerald 30c85c  lapis 24488c  redstone b01c0c
    rail 8c8070  anvil 484848  cauldron 4a4a4a  hopper 4a4a4a  chain 3c4250  furnace 747474  cobweb e4e8e8  sponge c4c04c
    mushroom b06450  coral c8589c  tnt c84030  bookshelf 8c6c44  chest a8782c  barrel 86643a  table 96703f  ladder 94744a";

/// A dye comes first in a name, and colours whatever follows.
const DYES: &str = "
    white e9ecec  light_gray 98988f  gray 4a5054  black 1e1e24  brown 74492a  red a82c26  orange ee7a18  yellow f6c62c
    lime 72ba1e  green 566f1e  cyan 178a92  light_blue 3eb0da  blue 383c9e  purple 7c2cae  magenta be46b4  pink ee8eac";
const DYED: [&str; 11] = [
    "wool",
    "carpet",
    "concrete",
    "terracotta",
    "stained",
    "bed",
    "banner",
    "candle",
    "shulker",
    "glazed",
    "wall_banner",
];
const CLEAR: [&str; 7] = ["glass", "water", "bubble_column", "barrier", "nether_portal", "slime", "honey"];
const PERFORATED: [&str; 5] = ["leaves", "cobweb", "spawner", "grate", "scaffolding"];

const CLAY: [u8; 3] = [0xb4, 0x8c, 0x78];
const SOIL: [u8; 3] = [0x8a, 0x64, 0x46];
const PLAIN: [u8; 3] = [0x94, 0x8e, 0x88];
/// The colour of a block that the game does not have.
const UNKNOWN: [u8; 3] = [0xb4, 0x8c, 0xb0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlockMaterial {
    pub top: [u8; 3],
    pub sides: [u8; 3],
    pub finish: TileMaterial,
}

pub fn material_of(kind: &BlockKind) -> BlockMaterial {
    let name = kind.name().rsplit(':').next().unwrap_or_default();
    let words = format!("_{name}_");
    let has = |run: &str| {
        words.match_indices(run).any(|(at, _)| words[..at].ends_with('_') && words[at + run.len()..].starts_with('_'))
    };
    let dye = find(DYES, |dye| {
        name.strip_prefix(dye).is_some_and(|rest| {
            DYED.iter().any(|each| rest.strip_prefix('_').is_some_and(|rest| rest.starts_with(each)))
        })
    });
    let dye = dye.map(|dye| if has("terracotta") && !has("glazed") { mix(dye, CLAY, 0.45) } else { dye });
    let top = dye.or(find(MATERIALS, has)).unwrap_or(if kind.is_known { PLAIN } else { UNKNOWN });
    let finish = if CLEAR.into_iter().any(has) && !kind.is_opaque || name == "ice" {
        TileMaterial::Clear
    } else if PERFORATED.into_iter().any(has) {
        TileMaterial::Perforated
    } else {
        TileMaterial::Solid
    };
    BlockMaterial {
        top,
        sides: if ["grass_block", "mycelium", "podzol", "path"].into_iter().any(has) { SOIL } else { top },
        finish,
    }
}

pub fn mix(from: [u8; 3], to: [u8; 3], share: f32) -> [u8; 3] {
    [0, 1, 2].map(|channel| (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share) as u8)
}

fn find(table: &str, is_it: impl Fn(&str) -> bool) -> Option<[u8; 3]> {
    let mut words = table.split_ascii_whitespace();
    let (_, colour) = std::iter::from_fn(|| words.next().zip(words.next())).find(|(run, _)| is_it(run))?;
    let [_, rgb @ ..] = u32::from_str_radix(colour, 16).ok()?.to_be_bytes();
    Some(rgb)
}
