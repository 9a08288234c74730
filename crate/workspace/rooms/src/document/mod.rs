//! A level: what its file says, and the rooms and portals that the user has made of it.

mod info;
mod work;

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::problem::Problem;
use cullery_core::rooms::{Contents, Layout, Level, Piece};
use cullery_core::scene::{Pose, Scene};
use cullery_document::Asset;
pub use info::{LevelInfo, LevelObject};
use serde::{Deserialize, Serialize};
pub use work::{MAX_PORTALS, MAX_ROOMS, Mark, Move, Work};

pub type Document = cullery_document::Document<Assets, Work>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Assets {
    pub scene: Asset<Scene>,
    pub info: Asset<LevelInfo>,
}

impl Assets {
    /// The scene at rest. It is worked out once, and lives as long as the asset `info`.
    pub fn pose(&self) -> &Arc<Pose> {
        self.info.cached_pose.get_or_init(|| Arc::new(Pose::rest(&self.scene)))
    }

    /// The objects where the file has them. They are worked out once, and live as long as the asset `info`.
    pub fn contents(&self) -> &Arc<Contents> {
        self.info.cached_contents.get_or_init(|| Arc::new(self.info.contents(&self.scene, self.pose())))
    }

    /// Works out the first of the pose, the objects and their tree that is not known. Returns false if all were.
    pub(crate) fn prepare(&self) -> bool {
        if self.info.cached_pose.get().is_none() {
            self.pose();
        } else if self.info.cached_contents.get().is_none() {
            self.contents();
        } else {
            return self.contents().tlas().build();
        }
        true
    }
}

/// A new project on a level, with the rooms and portals of its file.
pub fn new_document(model: &str, scene: Scene, notices: Vec<Problem>, info: LevelInfo, layout: Layout) -> Document {
    Document {
        assets: Assets { scene: Asset::new(scene), info: Asset::new(info) },
        model: model.to_owned(),
        notices,
        work: Work { layout, ..Work::default() },
    }
}

/// The level as the work leaves it, ready to be culled.
pub fn build_level(Document { assets, work, .. }: &Document) -> Level {
    Level::new(work.layout.clone(), assets.info.moved(assets.contents(), &work.moves))
}

/// The objects of a document's `level` that an export splits, each with its pieces.
pub fn find_pieces(Document { assets, work, .. }: &Document, level: &Level) -> BTreeMap<usize, Vec<Piece>> {
    let may_split = |(_, object): &(usize, &LevelObject)| {
        let node = &assets.scene.nodes[object.node];
        let mark = work.mark_of(object.node);
        !mark.keep_whole && mark.is_door != Some(true) && node.skin.is_none() && node.instances.is_empty()
    };
    let objects = assets.info.objects.iter().enumerate().filter(may_split);
    objects.map(|(index, _)| (index, level.pieces_of(index))).filter(|(_, pieces)| !pieces.is_empty()).collect()
}
