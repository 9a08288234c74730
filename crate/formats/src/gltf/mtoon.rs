//! MToon in its two forms: VRM 0's list of Unity material properties, and VRM 1's `VRMC_materials_mtoon`.
//!
//! glTF's own fields of a material are the same in both, so only MToon's are translated. The shading ramp, the
//! outline's centimetres and the sRGB colours follow three-vrm's reading of VRM 0.

use serde_json::{Value, json};

use super::schema::numbers;

pub const EXTENSION: &str = "VRMC_materials_mtoon";
const SHADER: &str = "VRM/MToon";

// Each row has VRM 0's name, and then VRM 1's.
const TEXTURES: [[&str; 2]; 5] = [
    ["_ShadeTexture", "shadeMultiplyTexture"],
    ["_SphereAdd", "matcapTexture"],
    ["_RimTexture", "rimMultiplyTexture"],
    ["_OutlineWidthTexture", "outlineWidthMultiplyTexture"],
    ["_UvAnimMaskTexture", "uvAnimationMaskTexture"],
];
const COLORS: [[&str; 2]; 3] = [
    ["_ShadeColor", "shadeColorFactor"],
    ["_RimColor", "parametricRimColorFactor"],
    ["_OutlineColor", "outlineColorFactor"],
];
/// With what VRM 0's value is multiplied by.
const NUMBERS: [(&str, &str, f64); 8] = [
    ("_RimLightingMix", "rimLightingMixFactor", 1.0),
    ("_RimFresnelPower", "parametricRimFresnelPowerFactor", 1.0),
    ("_RimLift", "parametricRimLiftFactor", 1.0),
    ("_OutlineWidth", "outlineWidthFactor", 0.01),
    ("_OutlineLightingMix", "outlineLightingMixFactor", 1.0),
    ("_UvAnimScrollX", "uvAnimationScrollXSpeedFactor", 1.0),
    ("_UvAnimScrollY", "uvAnimationScrollYSpeedFactor", -1.0),
    ("_UvAnimRotation", "uvAnimationRotationSpeedFactor", 1.0),
];
const OUTLINE_MODES: [&str; 3] = ["none", "worldCoordinates", "screenCoordinates"];
const GAMMA: f32 = 2.2;

/// The extension for an entry of VRM 0's `materialProperties`, if that is MToon.
pub fn extension_from(properties: &Value) -> Option<Value> {
    if properties["shader"] != SHADER {
        return None;
    }
    let number = |name: &str| properties["floatProperties"][name].as_f64();
    let shift = number("_ShadeShift").unwrap_or(0.0);
    let toony = 1.0 - (1.0 - number("_ShadeToony").unwrap_or(0.9)) * (0.5 - 0.5 * shift);
    let mut mtoon = json!({
        "specVersion": "1.0",
        "transparentWithZWrite": properties["keywordMap"]["_ALPHABLEND_ON"] == true && number("_ZWrite") == Some(1.0),
        "shadingShiftFactor": -shift - (1.0 - toony),
        "shadingToonyFactor": toony,
        "giEqualizationFactor": 1.0 - number("_IndirectLightIntensity").unwrap_or(0.1),
        "outlineWidthMode": OUTLINE_MODES[(number("_OutlineWidthMode").unwrap_or(0.0) as usize).min(2)],
    });
    for [old, new] in TEXTURES {
        if let Some(texture) = properties["textureProperties"].get(old) {
            mtoon[new] = json!({ "index": texture });
        }
    }
    for [old, new] in COLORS {
        if let Some([red, green, blue, _]) = numbers(&properties["vectorProperties"][old]) {
            mtoon[new] = json!([red, green, blue].map(|channel| channel.powf(GAMMA)));
        }
    }
    for (old, new, factor) in NUMBERS {
        if let Some(value) = number(old) {
            mtoon[new] = json!(value * factor);
        }
    }
    if number("_OutlineColorMode") != Some(1.0) {
        mtoon["outlineLightingMixFactor"] = json!(0.0);
    }
    Some(mtoon)
}

/// The entry of VRM 0's `materialProperties` for a glTF material, which may have the extension.
pub fn properties_from(material: &Value) -> Value {
    let name = material["name"].as_str().unwrap_or_default();
    let Some(mtoon) = material["extensions"].get(EXTENSION) else {
        return json!({ "name": name, "shader": "VRM_USE_GLTFSHADER" });
    };
    let number = |name: &str, default: f64| mtoon[name].as_f64().unwrap_or(default);
    let softness = 1.0 - number("shadingToonyFactor", 0.9);
    let shift = (-number("shadingShiftFactor", 0.0) - softness).clamp(-1.0, 0.999);
    let outline = OUTLINE_MODES.iter().position(|&mode| mtoon["outlineWidthMode"] == mode).unwrap_or(0);
    let is_blended = material["alphaMode"] == "BLEND";
    let writes_depth = !is_blended || mtoon["transparentWithZWrite"] == true;
    // Unity's blend mode, shader keyword, render type and render queue.
    let (blend_mode, keyword, render_type, queue) = match material["alphaMode"].as_str() {
        Some("MASK") => (1, Some("_ALPHATEST_ON"), "TransparentCutout", 2450),
        Some("BLEND") if writes_depth => (3, Some("_ALPHABLEND_ON"), "Transparent", 2501),
        Some("BLEND") => (2, Some("_ALPHABLEND_ON"), "Transparent", 3000),
        _ => (0, None, "Opaque", 2000),
    };
    let mut floats = json!({
        "_BlendMode": blend_mode,
        "_SrcBlend": if is_blended { 5 } else { 1 },
        "_DstBlend": if is_blended { 10 } else { 0 },
        "_ZWrite": u8::from(writes_depth),
        "_Cutoff": material["alphaCutoff"].as_f64().unwrap_or(0.5),
        "_CullMode": if material["doubleSided"] == true { 0 } else { 2 },
        "_BumpScale": material["normalTexture"]["scale"].as_f64().unwrap_or(1.0),
        "_ShadeShift": shift,
        "_ShadeToony": (1.0 - softness / (0.5 - 0.5 * shift)).max(0.0),
        "_IndirectLightIntensity": 1.0 - number("giEqualizationFactor", 0.9),
        "_OutlineWidthMode": outline,
        "_OutlineColorMode": 1,
    });
    for (old, new, factor) in NUMBERS {
        if let Some(value) = mtoon[new].as_f64() {
            floats[old] = json!(value / factor);
        }
    }

    let pbr = &material["pbrMetallicRoughness"];
    let srgb = |rgb: [f32; 3], alpha: f32| {
        let [red, green, blue] = rgb.map(|channel| channel.powf(1.0 / GAMMA));
        json!([red, green, blue, alpha])
    };
    let [red, green, blue, alpha] = numbers(&pbr["baseColorFactor"]).unwrap_or([1.0; 4]);
    let mut colors = json!({ "_Color": srgb([red, green, blue], alpha) });
    let own_colors = COLORS.map(|[old, new]| (old, &mtoon[new]));
    for (old, color) in own_colors.into_iter().chain([("_EmissionColor", &material["emissiveFactor"])]) {
        colors[old] = srgb(numbers(color).unwrap_or_default(), 1.0);
    }
    let standard = [
        ("_MainTex", &pbr["baseColorTexture"]),
        ("_BumpMap", &material["normalTexture"]),
        ("_EmissionMap", &material["emissiveTexture"]),
    ];
    let textures = TEXTURES.map(|[old, new]| (old, &mtoon[new])).into_iter().chain(standard);
    let textures: Value = textures.filter_map(|(old, texture)| Some((old, texture.get("index")?.clone()))).collect();

    let outline_keyword = [None, Some("MTOON_OUTLINE_WIDTH_WORLD"), Some("MTOON_OUTLINE_WIDTH_SCREEN")][outline];
    let keywords = [
        keyword,
        outline_keyword,
        outline_keyword.map(|_| "MTOON_OUTLINE_COLOR_MIXED"),
        textures.get("_BumpMap").map(|_| "_NORMALMAP"),
    ];
    json!({
        "name": name,
        "shader": SHADER,
        "renderQueue": queue,
        "floatProperties": floats,
        "vectorProperties": colors,
        "textureProperties": textures,
        "keywordMap": keywords.into_iter().flatten().map(|keyword| (keyword, true)).collect::<Value>(),
        "tagMap": { "RenderType": render_type },
    })
}
