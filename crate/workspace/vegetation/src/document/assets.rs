//! What a terrain's files say, and what is baked from them.

use std::ops::Deref;
use std::sync::Arc;

use cullery_core::landscape::Grid;
use cullery_core::scene::{Image, Material};
use cullery_document::{Asset, Progress};
use cullery_formats::heightmap::Heightmap;
use serde::{Deserialize, Serialize};

use super::baked::Geometry;
use super::{Baked, Ground, Model, ModelFile};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Assets {
    pub heightmap: Asset<Heightmap>,
    /// The samples of the user's maps, from 0 to 1, by their paths among the side files.
    pub user_maps: Vec<(String, Asset<Grid>)>,
    /// The user's plants.
    pub models: Vec<Asset<Model>>,
    /// The materials of all the user's plants.
    pub materials: Vec<Material>,
    pub images: Images,
    /// It follows the ground by a job, and so may be missing or of an earlier ground.
    pub baked: Option<Baked>,
    /// What the next bake can reuse of one that has been dropped as stale.
    spare_geometry: Option<Geometry>,
}

/// The textures of the user's plants. Each travels as an asset, and the renderer takes them as one slice.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Vec<Asset<Image>>", into = "Vec<Asset<Image>>")]
pub struct Images {
    assets: Vec<Asset<Image>>,
    values: Vec<Arc<Image>>,
}

impl Assets {
    /// With no maps or models of the user's, and nothing baked.
    pub fn new(heightmap: Heightmap) -> Self {
        Self {
            heightmap: Asset::new(heightmap),
            user_maps: Vec::new(),
            models: Vec::new(),
            materials: Vec::new(),
            images: Images::default(),
            baked: None,
            spare_geometry: None,
        }
    }

    /// Makes `baked` fit `ground`. It stays as it is if it does already.
    pub fn bake(&mut self, ground: &Ground, progress: Progress) {
        let baked = self.baked_for(ground, progress);
        self.set_baked(baked, ground);
    }

    /// Keeps only as much of a bake as fits `ground`, so that a worker never holds stale maps beside new ones.
    pub(crate) fn set_baked(&mut self, baked: Baked, ground: &Ground) {
        if baked.fits(self, ground) {
            self.spare_geometry = None;
            self.baked = Some(baked);
        } else {
            self.spare_geometry = Some(baked.geometry()).filter(|geometry| geometry.fits(ground));
            self.baked = None;
        }
    }

    pub(super) fn last_geometry(&self) -> Option<Geometry> {
        self.baked.as_ref().map(Baked::geometry).or_else(|| self.spare_geometry.clone())
    }

    /// `baked` if it fits `ground`, and else a new bake.
    pub fn baked_for(&self, ground: &Ground, progress: Progress) -> Baked {
        match &self.baked {
            Some(baked) if baked.fits(self, ground) => baked.clone(),
            _ => Baked::new(self, ground, progress),
        }
    }

    pub(crate) fn user_map(&self, path: &str) -> Option<&Asset<Grid>> {
        self.user_maps.iter().find(|(own, _)| own == path).map(|(_, samples)| samples)
    }

    pub(crate) fn model(&self, file: &ModelFile) -> Option<&Model> {
        self.models.iter().map(Deref::deref).find(|model| model.file.as_ref() == Some(file))
    }
}

impl Images {
    pub(crate) fn push(&mut self, image: Arc<Image>) {
        self.assets.push(Asset::new(image.clone()));
        self.values.push(image);
    }
}

impl Deref for Images {
    type Target = [Arc<Image>];

    fn deref(&self) -> &[Arc<Image>] {
        &self.values
    }
}

impl From<Vec<Asset<Image>>> for Images {
    fn from(assets: Vec<Asset<Image>>) -> Self {
        Self { values: assets.iter().map(|asset| asset.arc().clone()).collect(), assets }
    }
}

impl From<Images> for Vec<Asset<Image>> {
    fn from(images: Images) -> Self {
        images.assets
    }
}
