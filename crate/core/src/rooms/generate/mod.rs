//! Generates rooms and portals from plain geometry.
//!
//! 1. [`eyes`] finds where a player can stand, and [`sight_lines`] looks around from there.
//! 2. [`partition`] cuts the level into convex cells, along the planes that the fewest sight lines cross.
//! 3. [`openings`] slices the geometry with each face that two cells share, and finds what is left open.
//! 4. [`zones`] merges the cells that hide little from one another, and [`budget`] those whose portals cost too much.
//! 5. [`bounds`] and [`portals`] describe the result in few shapes.
//!
//! Cutting first and merging afterwards follows Lefebvre and Hornus, "Automatic cell-and-portal decomposition" (2003).
//! Sampling decides only where the cuts go, and so how much is culled. The portals come from exact cross-sections.

mod bounds;
mod budget;
mod cuts;
mod eyes;
mod naming;
mod occluders;
mod openings;
mod partition;
mod portals;
mod props;
mod roles;
mod section;
mod sight_lines;
mod walls;
mod zones;

use std::collections::BTreeMap;

use glam::Vec3;
pub use occluders::{MAX_OCCLUDER_TRIANGLES, TooManyTriangles};
pub use walls::Walls;

use self::eyes::Eye;
use self::occluders::Occluders;
use self::roles::Doors;
use super::leaf::Slab;
use super::{Layout, Level, RoomSettings};
use crate::scene::{NodeId, Scene};

crate::settings! {
    /// What counts as an opening and as a room. Both are for the walker's height, and scale with the walker where that is
    /// fitted to the level.
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    pub struct RoomGeneratorSettings {
        /// A hole in a wall that is narrower than this is a crack, and gets no portal.
        smallest_opening: f32 = 0.02, "Smallest opening", 0.005 to 1.0 by 0.005 "m";
        /// A space with less floor than this joins the room next to it.
        smallest_room: f32 = 4.0, "Smallest room", 0.5 to 1000.0 by 0.5 "m²";
    }
}

/// What rooms are generated from.
#[derive(Clone, Copy, Debug)]
pub struct Generator<'a> {
    /// The level as it is. Its locked rooms are kept, and its other rooms are replaced.
    pub level: &'a Level,
    /// The scene of its objects, for their materials and animations.
    pub scene: &'a Scene,
    /// The node of each object.
    pub nodes: &'a [NodeId],
    /// The objects that the user has marked as doors, or as no doors. Other doors are found by name and shape.
    pub door_marks: &'a BTreeMap<usize, bool>,
    /// The player's size.
    pub walker: &'a RoomSettings,
    /// What counts as an opening and as a room.
    pub settings: &'a RoomGeneratorSettings,
}

/// Generated rooms and portals.
#[derive(Clone, Debug)]
pub struct Generated {
    /// It has no new room if the level has no place to stand, or is all one space.
    pub layout: Layout,
    /// The objects that were taken for doors, in order.
    pub doors: Vec<usize>,
    /// The height of the walker that the rooms were made for.
    pub walker_height: f32,
    /// Where that walker's eye can be, spread over the floors. Roofs and open land are left out, unless there is nothing else.
    pub eyes: Vec<Vec3>,
}

/// The lengths that the steps work with, in the level's own scale.
#[derive(Clone, Copy, Debug)]
struct Scale {
    walker: f32,
    smallest_opening: f32,
    smallest_room: f32,
}

/// One of the two unit normals of a plane, and the same for both.
fn canonical_normal(normal: Vec3) -> Vec3 {
    // No wall is likely to be perpendicular to this.
    normal * normal.dot(Vec3::new(0.5377, 0.7193, 0.4399)).signum()
}

impl Generator<'_> {
    /// Generates the rooms. `progress` hears the share that is done, from 0 to 1.
    pub fn run(&self, progress: &mut dyn FnMut(f32)) -> Result<Generated, TooManyTriangles> {
        let (mut occluders, doors, scale) = self.find_occluders()?;
        let leaves: Vec<_> = doors.values().flatten().filter_map(Slab::leaf).collect();
        progress(0.1);

        let root = occluders.oriented_box();
        let eyes = eyes::find(&mut occluders, &root, scale.walker);
        progress(0.2);
        let lines = sight_lines::cast(&occluders, &root, &eyes, &mut |done| progress(0.2 + 0.15 * done));
        let mut cells = partition::partition(&occluders, root, &eyes, &lines, scale, &mut |done| {
            progress(0.35 + 0.3 * done);
        });
        cells.cut_at_doors(&leaves, scale);
        cells.carve_locked_rooms(self.level);
        let faces = openings::find(&occluders, &cells, &lines, scale, &mut |done| progress(0.65 + 0.25 * done));
        let door_faces = zones::find_door_faces(&faces, &leaves);
        let mut zones = zones::merge(&cells, &faces, &door_faces, scale);
        budget::enforce(&mut zones, &cells, &faces, &door_faces, scale.walker);
        let bounds = bounds::simplify(&occluders, &cells, &faces, &zones, scale.walker);
        let layout = naming::build_layout(self.level.layout(), &cells, &faces, &zones, &bounds, scale);
        let is_all_outdoors = eyes.iter().all(Eye::is_outdoors);
        let indoors = eyes.iter().filter(|eye| is_all_outdoors || !eye.is_outdoors());
        Ok(Generated {
            layout,
            doors: doors.into_keys().collect(),
            walker_height: scale.walker,
            eyes: indoors.map(|eye| eye.position).collect(),
        })
    }

    /// The walls that [`run`](Self::run) would go by.
    pub fn walls(&self) -> Result<Walls, TooManyTriangles> {
        self.find_occluders().map(|(occluders, ..)| Walls(occluders))
    }

    /// With the doors that are left out of them.
    fn find_occluders(&self) -> Result<(Occluders, Doors<'_>, Scale), TooManyTriangles> {
        let contents = self.level.contents();
        let mut occluders = Occluders::new(contents, self.scene, self.nodes, &self.find_non_walls())?;
        let scale = self.fit_scale(&occluders);
        let doors = self.find_doors(scale.walker);
        occluders.ignore(doors.keys().copied().chain(props::find(contents, scale.walker)));
        Ok((occluders, doors, scale))
    }

    fn fit_scale(&self, occluders: &Occluders) -> Scale {
        let stated = self.walker.walker_height;
        let walker = if self.walker.fit_walker { eyes::fit_walker(occluders, stated) } else { stated };
        let factor = walker / stated;
        Scale {
            walker,
            smallest_opening: self.settings.smallest_opening * factor,
            smallest_room: self.settings.smallest_room * factor * factor,
        }
    }
}
