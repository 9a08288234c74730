//! What a project holds. Internal to Cullery: nothing here is a stable interface.

mod auto;
mod body;
mod character;
pub mod detail;
pub mod figure;
pub mod furniture;
mod naming;
mod rooms;
mod stored;
pub mod transfer;
mod units;
pub mod vegetation;
mod wardrobe;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use auto::{Method, RebuildSettings, Report, Stamp};
pub use body::BodySection;
use cullery_core::body::{Motion, Outfit};
use cullery_core::problem::Problem;
use cullery_core::rooms::Layout;
use cullery_core::scene::{Clip, Humanoid, Image, Parts, Scene};
use detail::{DetailScene, DetailSection, LodSet};
use furniture::{Build, FurnitureSection};
pub use naming::{did_you_mean, file_name, nearest_spelling, some_of, unique};
pub use rooms::{LevelInfo, LevelObject, MAX_COORDINATE, MAX_PORTALS, MAX_ROOMS, Move, RoomsSection};
use serde::{Deserialize, Serialize};
pub use stored::{FORMAT_VERSION, Invalid, Stored};
use tsify::Tsify;
pub use units::{Placement, Units};
use vegetation::{Baked, TerrainAssets, VegetationSection};
pub use wardrobe::{Binding, BoneMatch, GarmentFile};

/// What the built-in character is called as a model.
pub const SAMPLE_NAME: &str = "Mannequin.glb";

/// One scene and the work done on it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Document {
    /// The name of the file that the scene comes from.
    pub model: String,
    /// Never stored, but read again from that file and the wardrobe's, whose node and triangle numbers are the ids.
    pub scene: Arc<Scene>,
    /// What reading the files had to say.
    pub notices: Vec<Problem>,
    /// One for each file of the wardrobe.
    pub bindings: Vec<Binding>,
    /// The outfit as it was guessed, which a correction can be reset to.
    pub guess: Outfit,
    /// The meshes of `scene` that are parts of one in the files.
    pub parts: Parts,
    pub humanoid: Humanoid,
    /// The scene's own clips and then those that are never exported: a range of motion for a figure that does not
    /// move, and those of the clip files. None if there are only its own.
    all_clips: Option<Vec<Clip>>,
    /// Empty unless it is a level.
    pub site: LevelInfo,
    /// Empty unless it is a build.
    pub venue: Arc<Build>,
    /// Only a terrain has this.
    pub land: Option<Arc<TerrainAssets>>,
    /// A terrain's first maps, on their way from the job that opened it to the editor, which takes them out.
    pub baked: Option<Baked>,
    /// Only a settlement has this.
    pub settlement: Option<Arc<DetailScene>>,
    /// Its proxies. They follow the work by a job, and so may be those of earlier work.
    pub kit: Option<Arc<LodSet>>,
    pub work: Work,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum WorkspaceId {
    Body,
    Rooms,
    Furniture,
    Vegetation,
    Detail,
}

/// All that the user can change, and so all that is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// Morph weights that the user has set, by target name. They override the file and its clips.
    pub morphs: BTreeMap<String, f32>,
    pub body: BodySection,
    /// Garments that came in files of their own.
    pub wardrobe: Vec<GarmentFile>,
    /// The paths of the side files that clips came in.
    #[serde(default)]
    pub clips: Vec<String>,
    /// The paths of the side files that came later, as textures that the model or a garment lacked.
    #[serde(default)]
    pub textures: Vec<String>,
    /// Only a level has this.
    #[serde(default)]
    pub rooms: Option<RoomsSection>,
    /// Only a build has this.
    #[serde(default)]
    pub furniture: Option<FurnitureSection>,
    /// Only a terrain has this.
    #[serde(default)]
    pub vegetation: Option<VegetationSection>,
    /// Only a settlement has this. It may have rooms and a terrain too.
    #[serde(default)]
    pub detail: Option<DetailSection>,
}

impl Document {
    /// A new project on a level.
    pub fn of_level(model: &str, scene: Scene, notices: Vec<Problem>, site: LevelInfo, layout: Layout) -> Self {
        let mut document = Self { site, ..Self::dressed_in(Outfit::new(Vec::new(), 1.0), model, scene, notices) };
        document.work.rooms = Some(RoomsSection { layout, ..RoomsSection::default() });
        document
    }

    /// A new project on a build.
    pub fn of_venue(model: &str, venue: Build, section: FurnitureSection) -> Self {
        let mut document = Self::dressed_in(Outfit::new(Vec::new(), 1.0), model, Scene::default(), Vec::new());
        document.venue = Arc::new(venue);
        document.work.furniture = Some(section);
        document
    }

    /// A new project on a terrain.
    pub fn of_land(model: &str, land: TerrainAssets, section: VegetationSection) -> Self {
        let mut document = Self::dressed_in(Outfit::new(Vec::new(), 1.0), model, Scene::default(), Vec::new());
        document.land = Some(Arc::new(land));
        document.work.vegetation = Some(section);
        document
    }

    /// A new project on the settlement that was read from a scene.
    pub fn of_settlement(model: &str, scene: Scene, notices: Vec<Problem>, settlement: DetailScene) -> Self {
        let mut document = Self::dressed_in(Outfit::new(Vec::new(), 1.0), model, scene, notices);
        document.work.detail = Some(DetailSection::new(&settlement));
        document.settlement = Some(Arc::new(settlement));
        document
    }

    fn dressed_in(guess: Outfit, model: &str, scene: Scene, notices: Vec<Problem>) -> Self {
        let work = Work {
            morphs: BTreeMap::new(),
            body: BodySection::new(guess.clone()),
            wardrobe: Vec::new(),
            clips: Vec::new(),
            textures: Vec::new(),
            rooms: None,
            furniture: None,
            vegetation: None,
            detail: None,
        };
        Self {
            model: model.to_owned(),
            scene: Arc::new(scene),
            notices,
            bindings: Vec::new(),
            guess,
            parts: Parts::default(),
            humanoid: Humanoid::default(),
            all_clips: None,
            site: LevelInfo::default(),
            venue: Arc::default(),
            land: None,
            baked: None,
            settlement: None,
            kit: None,
            work,
        }
    }

    pub fn workspace(&self) -> WorkspaceId {
        match &self.work {
            Work { detail: Some(_), .. } if self.kit.is_some() => WorkspaceId::Detail,
            Work { rooms: Some(_), .. } => WorkspaceId::Rooms,
            Work { furniture: Some(_), .. } => WorkspaceId::Furniture,
            Work { vegetation: Some(_), .. } if self.land.is_some() => WorkspaceId::Vegetation,
            _ => WorkspaceId::Body,
        }
    }

    /// The same without the bytes of its textures, which no computation reads, so that it is quick to send to a job.
    pub fn without_pictures(&self) -> Self {
        let bare = |image: &Arc<Image>| {
            Arc::new(Image { name: String::new(), encoded: Vec::new(), alpha: image.alpha.clone() })
        };
        let scene = Scene { images: self.scene.images.iter().map(bare).collect(), ..Scene::clone(&self.scene) };
        Self { scene: Arc::new(scene), ..self.clone() }
    }

    pub fn motion(&self) -> Motion<'_> {
        Motion { clips: self.clips(), morphs: &self.work.morphs, varied: &self.work.body.varied_morphs }
    }
}
