//! Groups instances into buildings, caves and piles, and builds the HLOD proxy of each.

use std::collections::BTreeMap;

use cullery_core::detail::{DetailRole, GroupKind};
use cullery_core::geometry::{Aabb, AabbTree, UnionFind};
use cullery_core::scene::split_words;
use cullery_proxies::FlatMesh;
use glam::{Affine3A, IVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::lod_set::Chain;
use super::{DetailScene, Instance, LodSet, Proxy};

const MIN_PILE_ITEMS: usize = 3;
/// A pile is no wider than so many of its first item, or a row of them along a street would be one.
const MAX_PILE_WIDTH: f32 = 12.0;
/// Loose pieces that touch are a building if there are so many, and they fit in [`MAX_BUILDING_WIDTH`].
const MIN_BUILDING_PIECES: usize = 4;
/// In metres.
const MAX_BUILDING_WIDTH: f32 = 40.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Cluster {
    pub name: String,
    pub kind: GroupKind,
    pub parent: Option<usize>,
    /// Instance indices, including those of the clusters inside it.
    pub members: Vec<usize>,
    pub bounds: Aabb,
    /// An index into [`LodSet::proxies`].
    pub proxy: usize,
    pub placement: Affine3A,
    /// The occlusion grid cells that its walls block.
    pub cells: Vec<IVec3>,
}

struct ClusterFinder<'a> {
    scene: &'a DetailScene,
    roles: &'a [DetailRole],
}

pub(super) fn add_clusters(lod_set: &mut LodSet, scene: &DetailScene, mut progress: impl FnMut(f32)) {
    let mut clusters = ClusterFinder { scene, roles: &lod_set.inputs.roles }.find_clusters();
    let mut proxy_by_layout = BTreeMap::new();
    let count = clusters.len();
    for (index, cluster) in clusters.iter_mut().enumerate() {
        progress(index as f32 / count as f32);
        let members: Vec<_> = cluster.members.iter().map(|&member| &scene.instances[member]).collect();
        let role_of = |instance: &Instance| lod_set.inputs.roles[instance.prototype];
        let is_wall = |instance: &&Instance| role_of(instance).is_wall();
        let walls =
            members.iter().copied().filter(is_wall).map(|wall| (&lod_set.chains[wall.prototype].flat, wall.placement));
        let walls = FlatMesh::merge(walls);
        cluster.cells = walls.blocking_cells(lod_set.cell);

        let shows = |instance: &&Instance| match cluster.kind {
            GroupKind::Building => is_wall(instance),
            _ => matches!(role_of(instance), DetailRole::Item | DetailRole::Furniture | DetailRole::Piece),
        };
        let shown: Vec<_> = members.into_iter().filter(shows).collect();
        cluster.placement = shown.first().map_or(Affine3A::IDENTITY, |first| upright_transform(first.placement));
        let layout: Vec<_> = shown
            .iter()
            .map(|instance| (instance.prototype, cluster.placement.inverse() * instance.placement))
            .collect();
        let rounded = |&(prototype, at): &(usize, Affine3A)| {
            (prototype, at.to_cols_array().map(|part| (part * 200.0).round() as i32))
        };
        let key = (cluster.kind as usize, layout.iter().map(rounded).collect::<Vec<_>>());
        cluster.proxy = *proxy_by_layout.entry(key).or_insert_with(|| {
            let parts = |mesh_of: fn(&Chain) -> &FlatMesh| {
                layout.iter().map(|&(prototype, at)| (mesh_of(&lod_set.chains[prototype]), at)).collect::<Vec<_>>()
            };
            let whole = FlatMesh::merge(parts(|chain| &chain.flat));
            let flat = match cluster.kind {
                GroupKind::Pile => FlatMesh::pile(&parts(|chain| &chain.flat_block)),
                GroupKind::Cave => FlatMesh::merge(parts(|chain| &chain.flat_block)).tinted(walls.mean_color()),
                _ => whole.hlod_proxy(),
            };
            lod_set.proxies.push(Proxy::new(&flat, &whole.to_mesh(0), scene));
            lod_set.proxies.len() - 1
        });
    }
    lod_set.clusters = clusters;
}

/// A placement without its scale and its tilt.
fn upright_transform(Affine3A { matrix3, translation }: Affine3A) -> Affine3A {
    let across = matrix3.x_axis.with_y(0.0).normalize_or(Vec3::X.into());
    Affine3A::from_cols(across, Vec3::Y.into(), across.cross(Vec3::Y.into()), translation)
}

impl ClusterFinder<'_> {
    fn find_clusters(&self) -> Vec<Cluster> {
        let DetailScene { instances, groups, .. } = self.scene;
        let mut owners: Vec<_> = instances.iter().map(|instance| instance.group).collect();
        let mut clusters: Vec<_> =
            groups.iter().map(|group| Cluster::new(&group.name, group.kind, None, group.bounds)).collect();

        // Floors and roads would join a whole town into one.
        let is_upright = |instance: &Instance| instance.bounds.size().y > 0.15 * instance.bounds.size().max_element();
        let loose =
            self.of_role(DetailRole::Piece).filter(|&piece| owners[piece].is_none() && is_upright(&instances[piece]));
        for pieces in self.connected_sets(loose.collect(), 0.03, |_, _| true) {
            let bounds = self.bounds_of(&pieces);
            if pieces.len() >= MIN_BUILDING_PIECES && bounds.size().with_y(0.0).max_element() <= MAX_BUILDING_WIDTH {
                for &piece in &pieces {
                    owners[piece] = Some(clusters.len());
                }
                clusters.push(Cluster::new(
                    &format!("Building of {}", instances[pieces[0]].name),
                    GroupKind::Building,
                    None,
                    bounds,
                ));
            }
        }
        let tree = AabbTree::new(clusters.iter().map(|cluster| cluster.bounds));
        for (instance, owner) in instances.iter().zip(&mut owners).filter(|(_, owner)| owner.is_none()) {
            tree.visit_overlapping(Aabb::around([instance.bounds.centre()]), |cluster| {
                if owner.is_none() && clusters[cluster].bounds.radius() > instance.bounds.radius() {
                    *owner = Some(cluster);
                }
            });
        }
        for (member, owner) in owners.iter().enumerate().filter_map(|(member, owner)| Some((member, (*owner)?))) {
            if !matches!(self.roles[instances[member].prototype], DetailRole::Scenery | DetailRole::Unit) {
                clusters[owner].members.push(member);
            }
        }

        // A building without a piece has no HLOD proxy to leave.
        let is_piece = |&member: &usize| self.roles[instances[member].prototype] == DetailRole::Piece;
        let has_body = |cluster: &Cluster| {
            cluster.members.iter().any(|member| cluster.kind == GroupKind::Cave || is_piece(member))
        };
        clusters.retain(has_body);
        owners.fill(None);
        for (index, cluster) in clusters.iter().enumerate() {
            for &member in &cluster.members {
                owners[member] = Some(index);
            }
        }
        clusters.extend(self.find_piles(&owners));
        clusters
    }

    /// Finds piles: items that lie close together, and whose names start with the same word.
    fn find_piles(&self, owners: &[Option<usize>]) -> Vec<Cluster> {
        let DetailScene { instances, prototypes, .. } = self.scene;
        let first_words: Vec<_> = (0..prototypes.len())
            .map(|prototype| split_words(self.scene.name_of(prototype)).into_iter().next())
            .collect();
        let pile_key = |item: usize| (owners[item], &first_words[instances[item].prototype]);
        let mut piles = Vec::new();
        for items in self.connected_sets(self.of_role(DetailRole::Item).collect(), 1.0, |one, other| {
            pile_key(one) == pile_key(other)
        }) {
            let corner = self.bounds_of(&items).min;
            let max_width = instances[items[0]].bounds.size().max_element() * MAX_PILE_WIDTH;
            let mut cells = BTreeMap::<_, Vec<_>>::new();
            let cell_of = |item: usize| ((instances[item].bounds.centre() - corner) / max_width).as_ivec3().to_array();
            for &item in &items {
                cells.entry(cell_of(item)).or_default().push(item);
            }
            for members in cells.into_values().filter(|members| members.len() >= MIN_PILE_ITEMS) {
                let name = format!("Pile of {}", self.scene.name_of(instances[members[0]].prototype));
                let pile = Cluster::new(&name, GroupKind::Pile, owners[members[0]], self.bounds_of(&members));
                piles.push(Cluster { members, ..pile });
            }
        }
        piles
    }

    fn of_role(&self, role: DetailRole) -> impl Iterator<Item = usize> {
        (0..self.scene.instances.len())
            .filter(move |&instance| self.roles[self.scene.instances[instance].prototype] == role)
    }

    fn bounds_of(&self, instances: &[usize]) -> Aabb {
        instances.iter().map(|&instance| self.scene.instances[instance].bounds).collect::<Aabb>()
    }

    /// The connected sets of instances. Two connect if they are `related`, and the gap between them is at most `reach` times the radius of one.
    fn connected_sets(
        &self,
        instances: Vec<usize>,
        reach: f32,
        related: impl Fn(usize, usize) -> bool,
    ) -> Vec<Vec<usize>> {
        let boxes = instances.iter().map(|&instance| self.scene.instances[instance].bounds);
        let tree = AabbTree::new(boxes.clone());
        let mut sets = UnionFind::new(instances.len());
        for (one, bounds) in boxes.enumerate() {
            tree.visit_overlapping(bounds.grown(bounds.radius() * reach), |other| {
                if related(instances[one], instances[other]) {
                    sets.union(one as u32, other as u32);
                }
            });
        }
        let mut found = BTreeMap::<_, Vec<_>>::new();
        for (instance, index) in instances.into_iter().zip(0..) {
            found.entry(sets.find(index)).or_default().push(instance);
        }
        found.into_values().collect()
    }
}

impl Cluster {
    fn new(name: &str, kind: GroupKind, parent: Option<usize>, bounds: Aabb) -> Self {
        Self {
            name: name.into(),
            kind,
            parent,
            members: Vec::new(),
            bounds,
            proxy: 0,
            placement: Affine3A::IDENTITY,
            cells: Vec::new(),
        }
    }
}
