//! Which things merge with which, and what they become.

use std::collections::BTreeMap;

use cullery_core::detail::{DetailRole, GroupKind};
use cullery_core::geometry::UnionFind;
use cullery_core::geometry::{Aabb, BoxTree};
use cullery_core::scene::words;
use cullery_proxies::Clay;
use glam::{Affine3A, IVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::{DetailScene, Instance, LodSet, Proxy};

const FEWEST_ITEMS: usize = 3;
/// A pile is no wider than so many of its first item, or a row of them along a street would be one.
const WIDEST_PILE: f32 = 12.0;
/// Loose pieces that touch are a building if there are so many, and they are no wider than so many metres.
const FEWEST_PIECES: usize = 4;
const WIDEST_BUILDING: f32 = 40.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cluster {
    pub name: String,
    pub kind: GroupKind,
    pub parent: Option<usize>,
    /// Places among the things, with those of the clusters in it.
    pub members: Vec<usize>,
    pub bounds: Aabb,
    /// A place among the kit's.
    pub proxy: usize,
    pub placement: Affine3A,
    /// The cubes that its walls block.
    pub cells: Vec<IVec3>,
}

struct Sorter<'a> {
    settlement: &'a DetailScene,
    roles: &'a [DetailRole],
}

pub(super) fn add(kit: &mut LodSet, settlement: &DetailScene, mut progress: impl FnMut(f32)) {
    let mut clusters = Sorter { settlement, roles: &kit.basis.roles }.clusters();
    let mut known = BTreeMap::new();
    let count = clusters.len();
    for (place, cluster) in clusters.iter_mut().enumerate() {
        progress(place as f32 / count as f32);
        let members: Vec<_> = cluster.members.iter().map(|&member| &settlement.things[member]).collect();
        let role_of = |thing: &Instance| kit.basis.roles[thing.design];
        let is_wall = |thing: &&Instance| role_of(thing).is_wall();
        let walls =
            members.iter().copied().filter(is_wall).map(|wall| (&kit.chains[wall.design].clays[0], wall.placement));
        let walls = Clay::joined(walls);
        cluster.cells = walls.blocking_cells(kit.cell);

        let shows = |thing: &&Instance| match cluster.kind {
            GroupKind::Building => is_wall(thing),
            _ => matches!(role_of(thing), DetailRole::Item | DetailRole::Furniture | DetailRole::Piece),
        };
        let shown: Vec<_> = members.into_iter().filter(shows).collect();
        cluster.placement = shown.first().map_or(Affine3A::IDENTITY, |first| level_frame(first.placement));
        let layout: Vec<_> =
            shown.iter().map(|thing| (thing.design, cluster.placement.inverse() * thing.placement)).collect();
        let rounded =
            |&(design, at): &(usize, Affine3A)| (design, at.to_cols_array().map(|part| (part * 200.0).round() as i32));
        let key = (cluster.kind as usize, layout.iter().map(rounded).collect::<Vec<_>>());
        cluster.proxy = *known.entry(key).or_insert_with(|| {
            let parts = |clay: usize| {
                layout.iter().map(|&(design, at)| (&kit.chains[design].clays[clay], at)).collect::<Vec<_>>()
            };
            let whole = Clay::joined(parts(0));
            let clay = match cluster.kind {
                GroupKind::Pile => Clay::pile(&parts(1)),
                GroupKind::Cave => Clay::joined(parts(1)).dyed(walls.color()),
                _ => whole.shell(),
            };
            kit.proxies.push(Proxy::new(&clay, &whole.mesh(0), settlement));
            kit.proxies.len() - 1
        });
    }
    kit.clusters = clusters;
}

/// A placement without its scale and its tilt.
fn level_frame(Affine3A { matrix3, translation }: Affine3A) -> Affine3A {
    let across = matrix3.x_axis.with_y(0.0).normalize_or(Vec3::X.into());
    Affine3A::from_cols(across, Vec3::Y.into(), across.cross(Vec3::Y.into()), translation)
}

impl Sorter<'_> {
    fn clusters(&self) -> Vec<Cluster> {
        let DetailScene { things, places, .. } = self.settlement;
        let mut homes: Vec<_> = things.iter().map(|thing| thing.place).collect();
        let mut clusters: Vec<_> =
            places.iter().map(|place| Cluster::new(&place.name, place.kind, None, place.bounds)).collect();

        // Floors and roads would join a whole town into one.
        let stands = |thing: &Instance| thing.bounds.size().y > 0.15 * thing.bounds.size().max_element();
        let loose = self.of_role(DetailRole::Piece).filter(|&piece| homes[piece].is_none() && stands(&things[piece]));
        for pieces in self.touching(loose.collect(), 0.03, |_, _| true) {
            let bounds = self.around(&pieces);
            if pieces.len() >= FEWEST_PIECES && bounds.size().with_y(0.0).max_element() <= WIDEST_BUILDING {
                pieces.iter().for_each(|&piece| homes[piece] = Some(clusters.len()));
                clusters.push(Cluster::new(
                    &format!("Building of {}", things[pieces[0]].name),
                    GroupKind::Building,
                    None,
                    bounds,
                ));
            }
        }
        let tree = BoxTree::new(clusters.iter().map(|cluster| cluster.bounds));
        for (thing, home) in things.iter().zip(&mut homes).filter(|(_, home)| home.is_none()) {
            tree.touching(Aabb::around([thing.bounds.centre()]), |cluster| {
                *home =
                    home.or(Some(cluster).filter(|&cluster| clusters[cluster].bounds.radius() > thing.bounds.radius()));
            });
        }
        for (member, home) in homes.iter().enumerate().filter_map(|(member, home)| Some((member, (*home)?))) {
            if !matches!(self.roles[things[member].design], DetailRole::Scenery | DetailRole::Unit) {
                clusters[home].members.push(member);
            }
        }

        // A building without a piece has no shell to leave.
        let is_piece = |&member: &usize| self.roles[things[member].design] == DetailRole::Piece;
        let has_body = |cluster: &Cluster| {
            cluster.members.iter().any(|member| cluster.kind == GroupKind::Cave || is_piece(member))
        };
        clusters.retain(has_body);
        homes.fill(None);
        for (place, cluster) in clusters.iter().enumerate() {
            cluster.members.iter().for_each(|&member| homes[member] = Some(place));
        }
        clusters.extend(self.piles(&homes));
        clusters
    }

    /// Of items whose names start with the same word.
    fn piles(&self, homes: &[Option<usize>]) -> Vec<Cluster> {
        let DetailScene { things, designs, .. } = self.settlement;
        let families: Vec<_> =
            (0..designs.len()).map(|design| words(self.settlement.name_of(design)).into_iter().next()).collect();
        let kin = |item: usize| (homes[item], &families[things[item].design]);
        let mut piles = Vec::new();
        for items in self.touching(self.of_role(DetailRole::Item).collect(), 1.0, |one, other| kin(one) == kin(other)) {
            let corner = self.around(&items).min;
            let widest = things[items[0]].bounds.size().max_element() * WIDEST_PILE;
            let mut heaps = BTreeMap::<_, Vec<_>>::new();
            let heap_of = |item: usize| ((things[item].bounds.centre() - corner) / widest).as_ivec3().to_array();
            items.iter().for_each(|&item| heaps.entry(heap_of(item)).or_default().push(item));
            for members in heaps.into_values().filter(|members| members.len() >= FEWEST_ITEMS) {
                let name = format!("Pile of {}", self.settlement.name_of(things[members[0]].design));
                let pile = Cluster::new(&name, GroupKind::Pile, homes[members[0]], self.around(&members));
                piles.push(Cluster { members, ..pile });
            }
        }
        piles
    }

    fn of_role(&self, role: DetailRole) -> impl Iterator<Item = usize> {
        (0..self.settlement.things.len()).filter(move |&thing| self.roles[self.settlement.things[thing].design] == role)
    }

    fn around(&self, things: &[usize]) -> Aabb {
        things.iter().map(|&thing| self.settlement.things[thing].bounds).collect::<Aabb>()
    }

    /// The sets of things that are `akin`, and that chain up across gaps of `reach` times their own radius.
    fn touching(&self, things: Vec<usize>, reach: f32, akin: impl Fn(usize, usize) -> bool) -> Vec<Vec<usize>> {
        let boxes = things.iter().map(|&thing| self.settlement.things[thing].bounds);
        let tree = BoxTree::new(boxes.clone());
        let mut sets = UnionFind::new(things.len());
        for (one, bounds) in boxes.enumerate() {
            tree.touching(bounds.grown(bounds.radius() * reach), |other| {
                if akin(things[one], things[other]) {
                    sets.join(one as u32, other as u32);
                }
            });
        }
        let mut found = BTreeMap::<_, Vec<_>>::new();
        things.into_iter().zip(0..).for_each(|(thing, place)| found.entry(sets.find(place)).or_default().push(thing));
        found.into_values().collect()
    }
}

impl Cluster {
    fn new(name: &str, kind: GroupKind, parent: Option<usize>, bounds: Aabb) -> Self {
        let (members, proxy, placement, cells) = Default::default();
        Self { name: name.into(), kind, parent, members, bounds, proxy, placement, cells }
    }
}
