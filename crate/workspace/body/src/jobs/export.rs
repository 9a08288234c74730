use cullery_document::Exported;
use cullery_formats::{Error, Result, Sources, archive};
use serde::Deserialize;
use serde_json::{Value, json};
use tsify::Tsify;

use crate::document::Document;
use crate::files::export::{write_culled, write_swappable};
use crate::files::masks::textures::{self, Texture, Textures};
use crate::files::masks::{self, TexelRule};

#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Export {
    /// The model without what is hidden or taken off.
    Culled,
    /// The model with every garment, split by which garments hide what.
    Swappable,
    MaskJson,
    /// A zip of PNGs that are `side` texels wide. Only this export has a report, which holds each of them.
    MaskTextures {
        rule: TexelRule,
        side: u32,
    },
}

pub fn export(kind: &Export, document: &Document, sources: &Sources) -> Result<Exported<Textures>> {
    let bytes = match *kind {
        Export::Culled => write_culled(document, sources)?,
        Export::Swappable => write_swappable(document, sources)?,
        Export::MaskJson => masks::json::write(document),
        Export::MaskTextures { rule, side } => {
            let report = textures::write(document, rule, side)?;
            return Ok(Exported { bytes: zip_textures(&report.textures)?, report });
        }
    };
    Ok(Exported { bytes, report: Textures::default() })
}

/// With a `report.json` that tells a script what each texture leaves in.
fn zip_textures(textures: &[Texture]) -> Result<Vec<u8>> {
    let entry = |Texture { file, hidden, left }: &Texture| json!({ "file": file.path, "hidden": hidden, "left": left });
    let report = textures.iter().map(entry).collect::<Value>().to_string();
    let files = textures.iter().map(|texture| (texture.file.path.clone(), texture.file.bytes.as_slice()));
    archive::write(files.chain([("report.json".into(), report.as_bytes())]))
        .map_err(|cause| Error::Refused(cause.to_string()))
}
