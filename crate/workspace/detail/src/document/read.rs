//! Finds a scene's objects, the models that they are copies of, and the buildings that they are in.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::detail::{DetailRole, GroupKind};
use cullery_core::geometry::Aabb;
use cullery_core::scene::{Mesh, NodeId, Pose, Scene, split_words};
use cullery_editor::figure::figure;
use cullery_formats::gltf::lod_names::{level_in, split_level};
use cullery_proxies::{FlatMesh, bake_pose, merge};
use glam::{Affine3A, Vec3};

use super::names::{group_kind_named, parse_damage_name, role_named, stem};
use super::scene::{DetailScene, Instance, NamedGroup, Prototype};

/// A model whose name gives no role is an item below this size, in metres.
const MAX_ITEM_SIZE: f32 = 0.5;
/// A model whose name gives no role is furniture below this size, in metres.
const MAX_FURNITURE_SIZE: f32 = 3.0;

/// The coarser nodes of each LOD 0, by their level.
type Chains = BTreeMap<NodeId, BTreeMap<usize, NodeId>>;

struct Reader<'a> {
    scene: &'a Scene,
    pose: Pose,
    parents: Vec<Option<NodeId>>,
    /// For each node that has left its mesh to a child of its own name, that child.
    mesh_children: BTreeMap<NodeId, NodeId>,
    chains: &'a Chains,
    /// The nodes of LOD 1 and up that are in no chain, by name and LOD.
    loose: BTreeMap<([&'a str; 2], usize), Vec<NodeId>>,
}

impl DetailScene {
    /// `chains` are the LODs that artists made. `takes_part` leaves out nodes such as those and portals, and `extra` gives
    /// the text of one of a node's extras. The scene gains the material of proxies.
    pub fn read<'a>(
        scene: &mut Scene,
        chains: &Chains,
        takes_part: impl Fn(NodeId) -> bool,
        extra: impl Fn(NodeId, &str) -> Option<&'a str>,
    ) -> Self {
        let role_of = |node: NodeId| extra(node, "role");
        scene.materials.push(FlatMesh::material());
        let reader = Reader::new(scene, chains, &takes_part);
        let mut found = Self { materials: scene.materials.clone(), ..Self::default() };
        let owners = found.find_groups(scene, role_of);
        let mut objects = reader.objects(takes_part);
        objects.retain(|parts| split_level(&scene.nodes[parts[0]].name).1 == 0);

        let mut copies = BTreeMap::<_, Vec<_>>::new();
        for parts in &objects {
            copies.entry(reader.key(parts)).or_default().push(parts);
        }
        let mut names = Vec::new();
        for copies in copies.into_values() {
            let first = copies[0];
            let name_of = |parts: &[NodeId], is_shared| stem(&scene.nodes[parts[0]].name, is_shared);
            let name = name_of(first, copies.iter().any(|parts| name_of(parts, false) != name_of(first, false)));
            let prototype = reader.prototype(first);
            for (node, owner) in copies.iter().filter_map(|parts| Some((parts[0], owners[parts[0]]?))) {
                found.instances.extend(reader.placements(node).into_iter().map(|placement| {
                    let name = scene.nodes[node].name.clone();
                    let bounds = prototype.bounds.transformed(placement);
                    // Each instance of a building is a building.
                    let own = owner
                        .filter(|&owner| !scene.nodes[node].instances.is_empty() && found.groups[owner].name == name);
                    let mut group = owner;
                    if let Some(own) = own {
                        group = Some(found.groups.len());
                        found.groups.push(found.groups[own].clone());
                    }
                    Instance { name, node, prototype: found.prototypes.len(), placement, bounds, group }
                }));
            }
            let is_skinned = scene.nodes[first[0]].skin.is_some();
            let role = copies
                .iter()
                .find_map(|parts| role_named(role_of(parts[0])?))
                .or(is_skinned.then_some(DetailRole::Unit));
            let within = owners[first[0]].flatten().map(|owner| found.groups[owner].kind);
            names.push((name, role.or_else(|| role_named(name)).unwrap_or(prototype.role_by_size(within))));
            found.prototypes.push(prototype);
        }
        found.instances.sort_by_key(|instance| instance.node);
        names.push(("Plain figure", DetailRole::Unit));
        found.prototypes.push(Prototype::placeholder(found.proxy_material()));
        found.assign_models(&names);
        found.apply_extras(extra);
        found.remove_spares();
        for instance in &found.instances {
            if let Some(group) = instance.group {
                found.groups[group].bounds = found.groups[group].bounds.union(instance.bounds);
            }
        }
        found
    }

    /// For each node that is placed in the world, the building or the cave that it is in. What lies under a node called
    /// Library, or in no scene, is not placed.
    fn find_groups<'a>(
        &mut self,
        scene: &Scene,
        role_of: impl Fn(NodeId) -> Option<&'a str>,
    ) -> Vec<Option<Option<usize>>> {
        let mut owners = vec![None; scene.nodes.len()];
        for (node, parent) in scene.shown_nodes() {
            let name = &scene.nodes[node].name;
            let Some(owner) = parent.map_or(Some(None), |parent| owners[parent]) else { continue };
            let own = group_kind_named(role_of(node).filter(|&role| role != "piece").unwrap_or(name))
                .filter(|_| owner.is_none())
                .map(|kind| {
                    self.groups.push(NamedGroup { name: name.clone(), kind, bounds: Aabb::EMPTY });
                    self.groups.len() - 1
                });
            owners[node] = (split_words(name) != ["library"]).then_some(owner.or(own));
        }
        owners
    }
}

impl Prototype {
    fn role_by_size(&self, within: Option<GroupKind>) -> DetailRole {
        match (self.size(), within) {
            (..MAX_ITEM_SIZE, _) => DetailRole::Item,
            (MAX_ITEM_SIZE..MAX_FURNITURE_SIZE, _) => DetailRole::Furniture,
            (_, Some(GroupKind::Cave)) => DetailRole::Tunnel,
            (_, Some(_)) => DetailRole::Piece,
            _ => DetailRole::Scenery,
        }
    }

    fn new(node: Option<NodeId>, mesh: Arc<Mesh>, rest_transform: Affine3A) -> Self {
        let bounds = Aabb::around(mesh.triangles.as_flattened().iter().map(|&vertex| mesh.positions[vertex as usize]));
        Self { model: 0, node, mesh, unmasked: None, levels: Default::default(), bounds, rest_transform }
    }

    fn placeholder(material: usize) -> Self {
        let mut mesh = merge([(&figure(material), Affine3A::from_rotation_y(std::f32::consts::PI))]);
        mesh.colors = vec![Vec3::new(0.45, 0.12, 0.08).extend(1.0); mesh.positions.len()];
        Self::new(None, Arc::new(mesh), Affine3A::IDENTITY)
    }
}

impl<'a> Reader<'a> {
    fn new(scene: &'a Scene, chains: &'a Chains, takes_part: impl Fn(NodeId) -> bool) -> Self {
        let mut loose = BTreeMap::<_, Vec<_>>::new();
        for (index, node) in
            scene.nodes.iter().enumerate().filter(|&(index, node)| node.mesh.is_some() && takes_part(index))
        {
            if let key @ (_, 1..) = split_level(&node.name) {
                loose.entry(key).or_default().push(index);
            }
        }
        let parents = scene.parents();
        let name_of = |node: NodeId| split_level(&scene.nodes[node].name);
        let pairs = parents.iter().enumerate().filter_map(|(child, parent)| Some(((*parent)?, child)));
        let mesh_children = pairs
            .filter(|&(parent, child)| scene.nodes[parent].mesh.is_none() && name_of(child) == name_of(parent))
            .collect();
        Self { scene, pose: Pose::rest(scene), parents, mesh_children, chains, loose }
    }

    /// The node that holds one of a node's LODs: that of its chain, or else the only node of that name and LOD.
    fn level_of(&self, node: NodeId, level: usize) -> Option<NodeId> {
        let chained = self.chains.get(&node).and_then(|chain| chain.get(&level));
        let loose = self.loose.get(&(split_level(&self.scene.nodes[node].name).0, level));
        let found = chained.or(loose.filter(|nodes| nodes.len() == 1).and_then(|nodes| nodes.first()));
        found.copied().filter(|&lod| self.scene.nodes[lod].mesh.is_some())
    }

    /// The mesh node that a node hangs under.
    fn mesh_above(&self, node: NodeId) -> Option<NodeId> {
        let mut parent = self.parents[node]?;
        if self.mesh_children.get(&parent) == Some(&node) {
            parent = self.parents[parent]?;
        }
        Some(self.mesh_children.get(&parent).copied().unwrap_or(parent))
    }

    /// The nodes of each object. Meshes on one skin are one object, and so are a `chest` and its child `chest_lid`.
    fn objects(&self, takes_part: impl Fn(NodeId) -> bool) -> Vec<Vec<NodeId>> {
        let nodes = &self.scene.nodes;
        let has_surface = |&node: &NodeId| self.scene.mesh_of(node).is_some_and(|mesh| !mesh.triangles.is_empty());
        let is_part_of = |node: NodeId, parent: &NodeId| {
            let own = split_words(stem(&nodes[node].name, false));
            let whole = split_words(stem(&nodes[*parent].name, false));
            has_surface(parent)
                && own.len() > whole.len()
                && own.starts_with(&whole)
                && parse_damage_name(&nodes[node].name).is_none()
        };
        let mut objects = BTreeMap::<NodeId, Vec<NodeId>>::new();
        let mut first_on_skin = BTreeMap::new();
        for node in (0..nodes.len()).filter(has_surface).filter(|&node| takes_part(node)) {
            let level = level_in(&nodes[node].name).map_or(0, |(_, level)| level);
            let wholes = std::iter::successors(Some(node), |&node| {
                self.mesh_above(node).filter(|parent| level == 0 && is_part_of(node, parent))
            });
            let head = nodes[node]
                .skin
                .map_or(wholes.last().unwrap_or(node), |skin| *first_on_skin.entry((skin, level)).or_insert(node));
            let parts = objects.entry(head).or_insert_with(|| vec![head]);
            if node != head {
                parts.push(node);
            }
        }
        objects.into_values().collect()
    }

    /// Objects with the same key look the same.
    fn key(&self, parts: &[NodeId]) -> Vec<[Option<usize>; 2]> {
        parts.iter().map(|&part| [self.scene.nodes[part].mesh, self.scene.nodes[part].skin]).collect()
    }

    /// The space that an object's mesh is in. A skin puts it where the bones are, so that is the world's at its feet.
    fn frame(&self, node: NodeId) -> Affine3A {
        match self.scene.nodes[node].skin {
            Some(_) => {
                let bounds = self.pose.bounds_of(self.scene, node);
                Affine3A::from_translation(bounds.centre().with_y(bounds.min.y))
            }
            None => self.pose.world[node],
        }
    }

    fn placements(&self, node: NodeId) -> Vec<Affine3A> {
        let copies = &self.scene.nodes[node].instances;
        if copies.is_empty() {
            vec![self.frame(node)]
        } else {
            copies.iter().map(|&copy| self.frame(node) * copy).collect()
        }
    }

    fn prototype(&self, parts: &[NodeId]) -> Prototype {
        // The Body workspace's swappable export names what a mask hides so.
        let is_hidden = |&&part: &&NodeId| part != parts[0] && self.scene.nodes[part].name.contains("_under_");
        let shown: Vec<_> = parts.iter().filter(|part| !is_hidden(part)).copied().collect();
        let rest_transform = Affine3A { translation: Default::default(), ..self.placements(parts[0])[0] };
        let given = |level: usize| {
            let lods: Vec<_> = shown.iter().map(|&part| self.level_of(part, level).unwrap_or(part)).collect();
            (lods != shown).then(|| self.mesh(&shown, &lods))
        };
        Prototype {
            unmasked: (shown.len() < parts.len()).then(|| self.mesh(parts, parts)),
            levels: [1, 2, 3].map(given),
            ..Prototype::new(Some(parts[0]), self.mesh(&shown, &shown), rest_transform)
        }
    }

    /// The meshes of `lods` as one, each standing in for one of `parts`.
    fn mesh(&self, parts: &[NodeId], lods: &[NodeId]) -> Arc<Mesh> {
        let inverse = self.frame(parts[0]).inverse();
        let is_alone = parts.len() == 1 && self.scene.nodes[parts[0]].skin.is_none() || !inverse.is_finite();
        self.scene.mesh_of(lods[0]).filter(|_| is_alone).cloned().unwrap_or_else(|| {
            let bake = |(&part, &lod): (&NodeId, &NodeId)| {
                let is_rigid = self.scene.nodes[lod].skin.is_none() && lod != part;
                let moved =
                    if is_rigid { self.pose.world[part] * self.pose.world[lod].inverse() } else { Affine3A::IDENTITY };
                bake_pose(self.scene, &self.pose, lod).into_iter().map(move |mesh| (mesh, inverse * moved))
            };
            let meshes: Vec<_> = parts.iter().zip(lods).flat_map(bake).collect();
            Arc::new(merge(meshes.iter().map(|(mesh, transform)| (mesh, *transform))))
        })
    }
}
