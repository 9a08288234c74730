//! Finds a scene's objects, the models that they are copies of, and the buildings that they are in.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::detail::{DetailRole, GroupKind};
use cullery_core::geometry::Aabb;
use cullery_core::scene::{Mesh, NodeId, Pose, Scene, words};
use cullery_proxies::{Clay, joined, posed};
use glam::{Affine3A, Vec3};

use super::names::{level_in, place_named, role_named, split_level, stem, wear};
use super::settlement::{DetailScene, Instance, Place, Prototype};
use crate::figure::figure;

/// Where a name says nothing, what is smaller than these, in metres, is an item or furniture.
const ITEM_SIZE: f32 = 0.5;
const FURNITURE_SIZE: f32 = 3.0;

type ByParent = BTreeMap<Option<NodeId>, NodeId>;

struct Reader<'a> {
    scene: &'a Scene,
    pose: Pose,
    parents: Vec<Option<NodeId>>,
    /// The nodes of each name and level from 1.
    coarser: BTreeMap<([&'a str; 2], usize), ByParent>,
}

impl DetailScene {
    /// `takes_part` leaves out nodes such as portals, and `extra` gives the text of one of a node's extras.
    /// The scene gains the material of proxies.
    pub fn read<'a>(
        scene: &mut Scene,
        takes_part: impl Fn(NodeId) -> bool,
        extra: impl Fn(NodeId, &str) -> Option<&'a str>,
    ) -> Self {
        let role_of = |node: NodeId| extra(node, "role");
        scene.materials.push(Clay::material());
        let reader = Reader::new(scene);
        let mut found = Self { materials: scene.materials.clone(), ..Self::default() };
        let homes = found.find_places(scene, role_of);
        let mut objects = reader.objects(takes_part);
        objects.retain(|parts| split_level(&scene.nodes[parts[0]].name).1 == 0);

        let mut copies = BTreeMap::<_, Vec<_>>::new();
        objects.iter().for_each(|parts| copies.entry(reader.key(parts)).or_default().push(parts));
        let mut names = Vec::new();
        for copies in copies.into_values() {
            let first = copies[0];
            let name_of = |parts: &[NodeId], is_shared| stem(&scene.nodes[parts[0]].name, is_shared);
            let name = name_of(first, copies.iter().any(|parts| name_of(parts, false) != name_of(first, false)));
            let design = reader.design(first);
            for (node, home) in copies.iter().filter_map(|parts| Some((parts[0], homes[parts[0]]?))) {
                found.things.extend(reader.placements(node).into_iter().map(|placement| {
                    let name = scene.nodes[node].name.clone();
                    let bounds = design.bounds.transformed(placement);
                    // Each instance of a building is a building.
                    let own =
                        home.filter(|&home| !scene.nodes[node].instances.is_empty() && found.places[home].name == name);
                    found.places.extend(own.map(|own| found.places[own].clone()));
                    let place = own.map_or(home, |_| Some(found.places.len() - 1));
                    Instance { name, node, design: found.designs.len(), placement, bounds, place }
                }));
            }
            let is_skinned = scene.nodes[first[0]].skin.is_some();
            let role = copies
                .iter()
                .find_map(|parts| role_named(role_of(parts[0])?))
                .or(is_skinned.then_some(DetailRole::Unit));
            let within = homes[first[0]].flatten().map(|home| found.places[home].kind);
            names.push((name, role.or_else(|| role_named(name)).unwrap_or(design.role_by_size(within))));
            found.designs.push(design);
        }
        found.things.sort_by_key(|thing| thing.node);
        names.push(("Plain figure", DetailRole::Unit));
        found.designs.push(Prototype::stand_in(found.proxy_material()));
        found.name_kinds(&names);
        found.follow_extras(extra);
        found.shelve_spares();
        for thing in &found.things {
            thing
                .place
                .iter()
                .for_each(|&place| found.places[place].bounds = found.places[place].bounds.union(thing.bounds));
        }
        found
    }

    /// For each node that is placed in the world, the building or the cave that it is in. What lies under a node called
    /// Library, or in no scene, is not placed.
    fn find_places<'a>(
        &mut self,
        scene: &Scene,
        role_of: impl Fn(NodeId) -> Option<&'a str>,
    ) -> Vec<Option<Option<usize>>> {
        let mut homes = vec![None; scene.nodes.len()];
        for (node, parent) in scene.shown_nodes() {
            let name = &scene.nodes[node].name;
            let Some(home) = parent.map_or(Some(None), |parent| homes[parent]) else { continue };
            let own = place_named(role_of(node).filter(|&role| role != "piece").unwrap_or(name))
                .filter(|_| home.is_none())
                .map(|kind| {
                    self.places.push(Place { name: name.clone(), kind, bounds: Aabb::EMPTY });
                    self.places.len() - 1
                });
            homes[node] = (words(name) != ["library"]).then_some(home.or(own));
        }
        homes
    }
}

impl Prototype {
    fn role_by_size(&self, within: Option<GroupKind>) -> DetailRole {
        match (self.size(), within) {
            (..ITEM_SIZE, _) => DetailRole::Item,
            (ITEM_SIZE..FURNITURE_SIZE, _) => DetailRole::Furniture,
            (_, Some(GroupKind::Cave)) => DetailRole::Tunnel,
            (_, Some(_)) => DetailRole::Piece,
            _ => DetailRole::Scenery,
        }
    }

    fn new(node: Option<NodeId>, mesh: Arc<Mesh>, stance: Affine3A) -> Self {
        let bounds = Aabb::around(mesh.triangles.as_flattened().iter().map(|&vertex| mesh.positions[vertex as usize]));
        Self { kind: 0, node, mesh, unmasked: None, levels: Default::default(), bounds, stance }
    }

    fn stand_in(material: usize) -> Self {
        let mut mesh = joined([(&figure(material), Affine3A::from_rotation_y(std::f32::consts::PI))]);
        mesh.colors = vec![Vec3::new(0.45, 0.12, 0.08).extend(1.0); mesh.positions.len()];
        Self::new(None, Arc::new(mesh), Affine3A::IDENTITY)
    }
}

impl<'a> Reader<'a> {
    fn new(scene: &'a Scene) -> Self {
        let parents = scene.parents();
        let mut coarser = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (place, node) in scene.nodes.iter().enumerate().filter(|(_, node)| node.mesh.is_some()) {
            if let key @ (_, 1..) = split_level(&node.name) {
                coarser.entry(key).or_default().insert(parents[place], place);
            }
        }
        Self { scene, pose: Pose::rest(scene), parents, coarser }
    }

    /// The sibling of its name at that level, or else the only such node that there is.
    fn level_of(&self, node: NodeId, level: usize) -> Option<NodeId> {
        let found = self.coarser.get(&(split_level(&self.scene.nodes[node].name).0, level))?;
        found.get(&self.parents[node]).or(found.values().next().filter(|_| found.len() == 1)).copied()
    }

    /// The nodes of each. Meshes on one skin are one object, and so are a `chest` and its child `chest_lid`.
    fn objects(&self, takes_part: impl Fn(NodeId) -> bool) -> Vec<Vec<NodeId>> {
        let nodes = &self.scene.nodes;
        let has_surface = |&node: &NodeId| self.scene.mesh_of(node).is_some_and(|mesh| !mesh.triangles.is_empty());
        let is_part_of = |node: NodeId, parent: &NodeId| {
            let own = words(stem(&nodes[node].name, false));
            let whole = words(stem(&nodes[*parent].name, false));
            has_surface(parent)
                && own.len() > whole.len()
                && own.starts_with(&whole)
                && wear(&nodes[node].name).is_none()
        };
        let mut objects = BTreeMap::<NodeId, Vec<NodeId>>::new();
        let mut wearers = BTreeMap::new();
        for node in (0..nodes.len()).filter(has_surface).filter(|&node| takes_part(node)) {
            let level = level_in(&nodes[node].name).map_or(0, |(_, level)| level);
            let wholes = std::iter::successors(Some(node), |&node| {
                self.parents[node].filter(|parent| level == 0 && is_part_of(node, parent))
            });
            let head = nodes[node]
                .skin
                .map_or(wholes.last().unwrap_or(node), |skin| *wearers.entry((skin, level)).or_insert(node));
            let parts = objects.entry(head).or_insert_with(|| vec![head]);
            parts.extend(Some(node).filter(|&node| node != head));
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

    fn design(&self, parts: &[NodeId]) -> Prototype {
        // The Body workspace's swappable export names what a mask hides so.
        let is_hidden = |&&part: &&NodeId| part != parts[0] && self.scene.nodes[part].name.contains("_under_");
        let shown: Vec<_> = parts.iter().filter(|part| !is_hidden(part)).copied().collect();
        let stance = Affine3A { translation: Default::default(), ..self.placements(parts[0])[0] };
        let given = |level: usize| {
            let parts: Vec<_> = shown.iter().map(|&part| self.level_of(part, level).unwrap_or(part)).collect();
            (parts != shown).then(|| self.mesh(&parts))
        };
        Prototype {
            unmasked: (shown.len() < parts.len()).then(|| self.mesh(parts)),
            levels: [1, 2, 3].map(given),
            ..Prototype::new(Some(parts[0]), self.mesh(&shown), stance)
        }
    }

    fn mesh(&self, parts: &[NodeId]) -> Arc<Mesh> {
        let inverse = self.frame(parts[0]).inverse();
        let is_alone = parts.len() == 1 && self.scene.nodes[parts[0]].skin.is_none() || !inverse.is_finite();
        self.scene.mesh_of(parts[0]).filter(|_| is_alone).cloned().unwrap_or_else(|| {
            let meshes: Vec<_> = parts.iter().flat_map(|&part| posed(self.scene, &self.pose, part)).collect();
            Arc::new(joined(meshes.iter().map(|mesh| (mesh, inverse))))
        })
    }
}
