//! Finds the rooms, portals and objects of a glTF scene.

use std::collections::BTreeMap;

use cullery_core::geometry::{Polygon, upright_rotation};
use cullery_core::problem::{Problem, Severity};
use cullery_core::rooms::{Bound, End, Id, Layout, Level, Portal};
use cullery_core::scene::{NodeId, Pose, Scene};
use cullery_formats::Result;
use cullery_formats::gltf::room_names::{self, BOUND, PORTAL, ROOM, RULES};
use cullery_formats::limits::at_most;
use glam::{Quat, Vec3};
use serde_json::Value;

use crate::document::{LevelInfo, LevelObject, MAX_PORTALS, MAX_ROOMS, Mark};

const MAX_NEAR_MISSES: usize = 20;
/// The flag of the nodes that an export adds to stand for the outside in Godot 3.
pub const OUTSIDE: &str = "outside";

/// A level as its file has it.
#[derive(Default)]
pub struct LevelFile {
    pub layout: Layout,
    pub info: LevelInfo,
    pub notices: Vec<Problem>,
    pub marks: BTreeMap<NodeId, Mark>,
    /// The node of each room and portal.
    pub nodes: BTreeMap<Id, NodeId>,
    /// The nodes that make up each room's bound.
    pub bounds: BTreeMap<Id, Vec<NodeId>>,
    /// The nodes that stand for the outside, parents first.
    pub outside_nodes: Vec<NodeId>,
}

struct Reader<'a> {
    scene: &'a Scene,
    json: &'a Value,
    pose: Pose,
    /// By their names in lower case, the rooms that have them, each with the name as it is written.
    rooms: BTreeMap<String, Vec<(Id, &'a str)>>,
    found: LevelFile,
}

/// Finds the rooms, portals and objects of a scene by their names. `json` is the file's own, for its extras.
pub fn read_rooms(scene: &Scene, json: &Value) -> Result<LevelFile> {
    let mut reader =
        Reader { scene, json, pose: Pose::rest(scene), rooms: BTreeMap::new(), found: LevelFile::default() };
    let portals = reader.sort_nodes()?;
    reader.shape_rooms();
    if !portals.is_empty() {
        let contents = reader.found.info.contents(scene, &reader.pose);
        let level = Level::new(reader.found.layout.clone(), contents.into());
        for (node, parent) in portals {
            reader.add_portal(node, parent, &level);
        }
    }
    let stated = RULES.iter().find(|(_, name)| json["extras"]["cullery"]["rule"] == *name);
    reader.found.layout.rule = stated.map(|&(rule, _)| rule).unwrap_or_default();
    Ok(reader.found)
}

impl Reader<'_> {
    /// Makes the rooms and lists their bounds and objects. Returns the portals, each with the room that it lies under.
    fn sort_nodes(&mut self) -> Result<Vec<(NodeId, Option<Id>)>> {
        let scene = self.scene;
        let hierarchy = self.scene.shown_nodes();
        let is = |node: NodeId, suffix: &str| room_names::before(&scene.nodes[node].name, suffix);
        let mut shown: Vec<_> = hierarchy.iter().map(|&(node, _)| node).collect();
        for &(node, parent) in &hierarchy {
            let is_bound = is(node, BOUND).is_some() && parent.is_some_and(|it| self.found.outside_nodes.contains(&it));
            let is_group =
                is(node, ROOM).or(is(node, "-roomgroup")).is_some() && self.flag(node, OUTSIDE) == Some(true);
            if is_bound || is_group {
                self.found.outside_nodes.push(node);
            }
        }
        shown.retain(|node| !self.found.outside_nodes.contains(node));
        shown.sort_unstable();

        let mut rooms = vec![None; scene.nodes.len()];
        for (node, name) in shown.iter().filter_map(|&node| Some((node, is(node, ROOM)?))) {
            at_most(self.found.layout.rooms.len() + 1, MAX_ROOMS, "rooms")?;
            let name = if name.is_empty() { "room" } else { name };
            let same_name = self.rooms.entry(name.to_lowercase()).or_default();
            // An export refers to rooms by name, so a copy gets one of its own.
            let own = if same_name.is_empty() { name.into() } else { format!("{name} ({})", same_name.len() + 1) };
            let id = self.found.layout.add_room(&own, Bound::Derived);
            same_name.push((id, name));
            self.found.nodes.insert(id, node);
            rooms[node] = Some(id);
        }
        for (node, parent) in hierarchy {
            rooms[node] = rooms[node].or(parent.and_then(|parent| rooms[parent]));
        }

        self.note_near_misses(&shown, &rooms);

        let mut portals = Vec::new();
        for node in shown {
            match (scene.mesh_of(node), is(node, BOUND).or(is(node, PORTAL)), rooms[node]) {
                (Some(_), None, parent) => {
                    self.found.info.objects.push(LevelObject { node, parent, ..LevelObject::default() });
                    let mark =
                        Mark { is_door: self.flag(node, "door"), keep_whole: self.flag(node, "split") == Some(false) };
                    self.found.marks.extend((mark != Mark::default()).then_some((node, mark)));
                }
                (None, None, _) => {}
                (None, Some(_), _) => self.warn(node, "has no mesh of its own, so it is left out"),
                (_, _, parent) if is(node, PORTAL).is_some() => portals.push((node, parent)),
                (_, _, Some(room)) => self.found.bounds.entry(room).or_default().push(node),
                (_, _, None) => self.warn(node, "lies under no node whose name ends in -room, so it bounds nothing"),
            }
        }
        at_most(portals.len(), MAX_PORTALS, "portals")?;
        Ok(portals)
    }

    /// `rooms` has the room that each node lies under. Where some rooms were found, only the closest misses are
    /// warned of, since any mesh may have a room in its name.
    fn note_near_misses(&mut self, shown: &[NodeId], rooms: &[Option<Id>]) {
        let scene = self.scene;
        let name = |node: NodeId| scene.nodes[node].name.as_str();
        if self.rooms.is_empty() {
            let close = shown.iter().map(|&node| name(node)).filter(|name| room_names::comes_close(name, ROOM));
            let mut close: Vec<_> = close.map(str::to_owned).collect();
            close.sort_by_key(|name| !room_names::has_wrong_separator(name, ROOM));
            close.truncate(MAX_NEAR_MISSES);
            self.found.info.misnamed_rooms = close;
            return;
        }
        let near_miss = |&node: &NodeId| {
            let is_loose_group = rooms[node].is_none() && !scene.nodes[node].children.is_empty();
            let suffixes = [(ROOM, is_loose_group), (BOUND, true), (PORTAL, true)].into_iter();
            let mut suffixes =
                suffixes.filter(|&(suffix, fits)| fits && room_names::has_wrong_separator(name(node), suffix));
            Some((node, suffixes.next()?.0))
        };
        for (node, suffix) in shown.iter().filter_map(near_miss).take(MAX_NEAR_MISSES) {
            self.warn(node, &format!("is no {}. If it is meant to be one, end its name in {suffix}", &suffix[1..]));
        }
    }

    fn shape_rooms(&mut self) {
        for index in 0..self.found.layout.rooms.len() {
            let id = self.found.layout.rooms[index].id;
            if let Some(nodes) = self.found.bounds.get(&id) {
                let points: Vec<_> =
                    nodes.iter().flat_map(|&node| self.pose.mesh(self.scene, node).positions).collect();
                self.found.layout.rooms[index].bound = Bound::around(&points, self.rotation(nodes[0]));
            }
            let node = self.found.nodes[&id];
            self.found.layout.rooms[index].is_locked = self.flag(node, "locked") == Some(true);
            for name in self.names_at(node, "links").into_iter().flatten().flatten() {
                match self.named(&name).first() {
                    Some(&link) => self.found.layout.rooms[index].links.push(link),
                    None => self.warn(node, &format!("is linked to {name}, but there is no such room")),
                }
            }
        }
    }

    fn add_portal(&mut self, node: NodeId, parent: Option<Id>, level: &Level) {
        let name = &self.scene.nodes[node].name;
        let mesh = self.pose.mesh(self.scene, node);
        let normals = (0..mesh.triangles.len()).map(|triangle| mesh.face_normal(triangle));
        let normal =
            normals.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).and_then(Vec3::try_normalize);
        let own = self.rotation(node);
        let rotation =
            normal.map(|normal| if (own * Vec3::Z).dot(normal) > 0.99999 { own } else { upright_rotation(normal) });
        let Some(mut portal) = rotation.and_then(|rotation| Portal::around(name, &mesh.positions, rotation)) else {
            return self.warn(node, "has no area, so it is left out");
        };
        portal.ends = self.ends(node, parent, &portal.polygon(), level);
        portal.two_way = self.flag(node, "twoWay") != Some(false);
        let id = self.found.layout.add_portal(portal);
        self.found.nodes.insert(id, node);
    }

    fn ends(&self, node: NodeId, parent: Option<Id>, opening: &Polygon, level: &Level) -> [End; 2] {
        let end = |name: Option<&str>, other: Option<&End>| {
            let Some(name) = name else { return End::Outside };
            // Copies of a room share its name, and the portal means the one that it is at.
            let rank = |&id: &Id| {
                let distance =
                    level.find_room(id).map_or(f32::MAX, |room| level.solid(room).distance(opening.centre()));
                (other == Some(&End::Room(id)), (distance.max(0.0) * 1e3) as u32)
            };
            match self.named(name).into_iter().min_by_key(rank) {
                Some(id) => End::Room(id),
                None if name.is_empty() => End::Unset,
                None if name.eq_ignore_ascii_case("outside") => End::Outside,
                None => End::Missing(name.into()),
            }
        };
        if let Some(stated) = self.names_at(node, "rooms") {
            let first = stated.first().map_or(End::Unset, |name| end(name.as_deref(), None));
            let second = stated.get(1).map_or(End::Unset, |name| end(name.as_deref(), Some(&first)));
            return [first, second];
        }
        let own = parent.map(End::Room);
        let [front, back] = level.ends_around(opening);
        let beside = |end: &End| if front == *end { back.clone() } else { front.clone() };
        match (own, room_names::before(&self.scene.nodes[node].name, PORTAL).unwrap_or_default()) {
            (Some(own), "") if own == back => [back, front],
            (_, "") => [front, back],
            (Some(own), name) => [own.clone(), end(Some(name), Some(&own))],
            (None, name) => [beside(&end(Some(name), None)), end(Some(name), None)],
        }
    }

    /// The rooms that a name may mean. It may have their suffix, another letter case, or a copy's number.
    fn named(&self, name: &str) -> Vec<Id> {
        let bare = room_names::before(name, ROOM).unwrap_or(name.trim());
        let meant = [name.trim(), bare, room_names::without_copy_number(bare)];
        let Some((name, alike)) =
            meant.into_iter().find_map(|name| Some((name, self.rooms.get(&name.to_lowercase())?)))
        else {
            return Vec::new();
        };
        let has_exact = alike.iter().any(|&(_, written)| written == name);
        alike.iter().filter(|&&(_, written)| !has_exact || written == name).map(|&(id, _)| id).collect()
    }

    /// A switch in a node's extras. Blender's custom properties may make it a number.
    fn flag(&self, node: NodeId, key: &str) -> Option<bool> {
        let value = &self.json["nodes"][node]["extras"][key];
        value.as_bool().or(value.as_f64().map(|number| number != 0.0))
    }

    /// A list of rooms in a node's extras, in which null is the outside. Blender's custom properties make it one text.
    fn names_at(&self, node: NodeId, key: &str) -> Option<Vec<Option<String>>> {
        let bare = |name: &str| Some(name.trim_matches(|c: char| c.is_whitespace() || "[]\"'".contains(c)).to_owned());
        match &self.json["nodes"][node]["extras"][key] {
            Value::Array(names) => Some(
                names
                    .iter()
                    .map(|name| (!name.is_null()).then(|| name.as_str().map_or(name.to_string(), str::to_owned)))
                    .collect(),
            ),
            Value::String(names) => Some(names.split([',', ';']).map(bare).collect()),
            _ => None,
        }
    }

    fn rotation(&self, node: NodeId) -> Quat {
        let matrix = self.pose.world[node].matrix3;
        let Some(x) = Vec3::from(matrix.x_axis).try_normalize() else { return Quat::IDENTITY };
        // Flat along its own Y, as a plane from Blender may be, a node still has the other two axes.
        let z = Vec3::from(matrix.z_axis)
            .reject_from(x)
            .try_normalize()
            .or_else(|| x.cross(matrix.y_axis.into()).try_normalize());
        z.map_or(Quat::IDENTITY, |z| Quat::from_rotation_axes(x, z.cross(x), z).normalize())
    }

    fn warn(&mut self, node: NodeId, what: &str) {
        let name = &self.scene.nodes[node].name;
        self.found.notices.push(Problem::new(Severity::Warning, "naming", Some(name), format!("{name} {what}.")));
    }
}
