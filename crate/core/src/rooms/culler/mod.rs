//! Room culling for a running game.

mod doors;
mod objects;
mod query;
mod shadows;
mod sidecar;
mod start;

use doors::Door;
use fixedbitset::FixedBitSet;
use glam::Vec3;
use objects::Objects;
use shadows::Receivers;
pub use shadows::{Light, ShadowFilter};
pub use sidecar::{BadSidecar, CullerRoom, SIDECAR_VERSION};

use super::beams::Beams;
use super::zone::Zone;
use super::{BOUND_EPSILON, Level};
use crate::geometry::{Aabb, AabbTree, Polygon};

/// A level whose doors shut and whose objects move. It holds boxes and planes, and no triangles.
///
/// Where a [`Level`] shows what a game would get wrong, a culler draws more: a camera in overlapping bounds is in all
/// of them, and one in a doorway is in both its rooms. A query allocates nothing.
///
/// ```
/// use cullery_core::geometry::{Aabb, Camera};
/// use cullery_core::glam::{Affine3A, Vec3, vec3};
/// use cullery_core::rooms::Culler;
/// # use cullery_core::glam::Quat;
/// # use cullery_core::rooms::{Bound, Contents, End, Layout, Level, Portal};
/// # let mut layout = Layout::default();
/// # let room = |z: f32| Bound::boxed(&[vec3(0.0, 0.0, z), vec3(6.0, 3.0, z + 6.0)], Quat::IDENTITY);
/// # let ends = [layout.add_room("hall", room(0.0)), layout.add_room("vault", room(-6.0))].map(End::Room);
/// # let doorway = [vec3(2.5, 0.0, 0.0), vec3(3.5, 0.0, 0.0), vec3(3.5, 2.2, 0.0), vec3(2.5, 2.2, 0.0)];
/// # layout.add_portal(Portal { ends, ..Portal::around("door", &doorway, Quat::IDENTITY).unwrap() });
/// # let level = Level::new(layout, Contents::of_boxes(Vec::new()).into());
/// # let bytes = level.to_sidecar(|object| (object as u32, Default::default()));
///
/// // The bytes are those of `cullery rooms keep.glb --sidecar keep.culling`: a hall, a vault and a door.
/// let mut culler = Culler::from_sidecar(&bytes)?;
/// let cat = culler.add_object(Aabb::around([Vec3::ZERO]).grown(0.2), Affine3A::from_translation(vec3(3.0, 0.2, -4.0)));
/// let camera = Camera::looking(vec3(3.0, 1.6, 5.0), Vec3::NEG_Z);
/// assert_eq!(culler.cull([(&camera).into()]), [cat as u32]);
///
/// culler.set_open(0, false);
/// assert!(culler.cull([(&camera).into()]).is_empty());
///
/// culler.move_object(cat, Affine3A::from_translation(vec3(3.0, 0.2, 1.0)));
/// assert_eq!(culler.cull([(&camera).into()]), [cat as u32]);
/// # Ok::<(), cullery_core::rooms::BadSidecar>(())
/// ```
#[derive(Debug)]
pub struct Culler {
    graph: Graph,
    objects: Objects,
    // The rest is the state of the last query.
    beams: Beams,
    max_beams: usize,
    /// For each zone, its last beam. For each beam, the one before it in its zone.
    last_beam_in: Vec<Option<u32>>,
    beam_before: Vec<Option<u32>>,
    /// For each beam, the box around what it draws.
    beam_bounds: Vec<Aabb>,
    /// The beams that end at shut portals, each with how far beyond its portal the door is.
    recesses: Vec<(usize, f32)>,
    receivers: Receivers,
    visible_rooms: FixedBitSet,
    found: FixedBitSet,
    results: Vec<u32>,
    window: Vec<Vec3>,
}

/// The rooms, and the portals between them.
#[derive(Debug)]
struct Graph {
    rooms: Vec<CullerRoom>,
    tree: AabbTree,
    doors: Vec<Door>,
    /// The last zone is the outside. Each has the objects that were baked into it.
    zones: Vec<Zone>,
    /// For each zone, the box around its rooms, and the box around its baked objects.
    room_bounds: Vec<Aabb>,
    object_bounds: Vec<Aabb>,
}

/// A portal of a [`Culler`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CullerPortal<'a> {
    /// The name that the user knows it by.
    pub name: &'a str,
    /// The indices of its two rooms, in which None is the outside. None if it joins nothing.
    pub rooms: Option<[Option<usize>; 2]>,
    /// Its outline in the world.
    pub polygon: &'a Polygon,
    /// Whether it is seen through.
    pub is_open: bool,
}

impl Culler {
    /// A culler for a level that was built in code. Each object's transform is the translation to its pivot.
    pub fn new(level: &Level) -> Self {
        Self::from_baked(level.bake(|object| (object as u32, Default::default())))
    }

    /// Its rooms, in the order of the layout.
    pub fn rooms(&self) -> &[CullerRoom] {
        &self.graph.rooms
    }

    /// Its portals, in the order of the layout.
    pub fn portals(&self) -> impl ExactSizeIterator<Item = CullerPortal<'_>> {
        (0..self.graph.doors.len()).map(|index| self.portal(index))
    }

    /// The portal at an index. Panics if there is none.
    pub fn portal(&self, index: usize) -> CullerPortal<'_> {
        let Door { name, rooms, polygon, .. } = &self.graph.doors[index];
        CullerPortal { name, rooms: *rooms, polygon, is_open: self.graph.is_open(index) }
    }

    /// Opens or shuts a portal, and any other that was declared for the same opening. A door that fills a shut portal
    /// is still drawn, from both sides. Panics if there is no such portal.
    pub fn set_open(&mut self, portal: usize, is_open: bool) {
        let canonical = self.graph.doors[portal].canonical;
        self.graph.doors[canonical].is_open = is_open;
    }

    /// The room that holds a point; none outside. It is the innermost of nested rooms, the first of other authored
    /// bounds that overlap, and the smallest of derived ones.
    pub fn room_at(&self, point: Vec3) -> Option<usize> {
        let rooms = &self.graph.rooms;
        let rank =
            |room: usize| (rooms[room].is_derived, if rooms[room].is_derived { rooms[room].volume } else { 0.0 }, room);
        let mut best: Option<usize> = None;
        self.graph.visit_innermost(Aabb::around([point]), |room| {
            if best.is_none_or(|best| rank(room) < rank(best)) {
                best = Some(room);
            }
        });
        best
    }

    /// The rooms that the last view drew, in order.
    pub fn visible_rooms(&self) -> impl Iterator<Item = usize> {
        self.visible_rooms.ones()
    }

    /// Lists what has been found, and forgets it.
    fn take_results(&mut self) -> &[u32] {
        self.results.clear();
        self.results.extend(self.found.ones().map(|object| object as u32));
        self.found.clear();
        &self.results
    }
}

impl Graph {
    fn outside(&self) -> usize {
        self.zones.len() - 1
    }

    fn is_open(&self, portal: usize) -> bool {
        self.doors[self.doors[portal].canonical].is_open
    }

    /// Visits the rooms that a box touches. `visit` is `dyn` so that the run-time module holds one copy of the walk.
    fn visit_touching(&self, bounds: Aabb, visit: &mut dyn FnMut(usize)) {
        self.tree.visit_overlapping(bounds.grown(BOUND_EPSILON * 2.0), |room| {
            if !self.rooms[room].planes.iter().any(|plane| plane.grown(BOUND_EPSILON).excludes(bounds)) {
                visit(room);
            }
        });
    }

    /// Visits the rooms that a box touches, but none that has all of the box in a room nested in it.
    fn visit_innermost(&self, bounds: Aabb, mut visit: impl FnMut(usize)) {
        self.visit_touching(bounds, &mut |room| {
            let mut is_in_nested_room = false;
            if self.rooms[room].has_inner_rooms {
                self.visit_touching(bounds, &mut |inner| {
                    let inner = &self.rooms[inner];
                    is_in_nested_room |= !inner.is_derived && inner.outer_rooms.contains(&room) && inner.holds(bounds);
                });
            }
            if !is_in_nested_room {
                visit(room);
            }
        });
    }
}
