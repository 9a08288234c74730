//! The rooms around the player, by how many portals away they are.

use std::collections::BTreeMap;

use cullery_core::rooms::{End, Passage, View};
use serde::Serialize;
use tsify::Tsify;

use super::Rooms;

const MAX_RANKS: usize = 4;
const MAX_IN_RANK: usize = 7;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
pub struct Graph {
    /// The player's room is the first.
    pub nodes: Vec<GraphNode>,
    pub edges: Vec<GraphEdge>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct GraphNode {
    /// None is the outside.
    pub id: Option<u32>,
    pub name: String,
    /// How many portals or links it is from the player.
    pub rank: usize,
    pub drawn: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct GraphEdge {
    /// Indices of nodes.
    pub ends: [usize; 2],
    /// None for a link.
    pub passage: Option<Passage>,
}

impl Rooms {
    pub(super) fn graph(&self, view: &View, passages: &[Passage]) -> Graph {
        let layout = &self.work.layout;
        let id_at = |end: &End| match end {
            End::Room(id) => Some(Some(*id)),
            End::Outside => Some(None),
            End::Missing(_) | End::Unset => None,
        };
        let portals =
            layout.portals.iter().zip(passages).filter_map(|(portal, &passage)| {
                Some(([id_at(&portal.ends[0])?, id_at(&portal.ends[1])?], Some(passage)))
            });
        let links =
            layout.rooms.iter().flat_map(|room| room.links.iter().map(|&link| ([Some(room.id), Some(link)], None)));
        let joins: Vec<_> = portals.chain(links).collect();

        let mut graph = Graph::default();
        let mut indices = BTreeMap::new();
        let mut rank = vec![view.room.map(|room| layout.rooms[room].id)];
        for number in 0..MAX_RANKS {
            for &id in &rank {
                let room = id.and_then(|id| self.level.find_room(id));
                let is_seen = |(ends, passage): &([Option<u32>; 2], _)| {
                    ends.contains(&None) && *passage == Some(Passage::SeenThrough)
                };
                let drawn = room.map_or(view.room.is_none() || !view.by_rooms || joins.iter().any(is_seen), |room| {
                    view.rooms.contains(&room)
                });
                indices.insert(id, graph.nodes.len());
                graph.nodes.push(GraphNode {
                    id,
                    name: room.map_or("outside", |room| &layout.rooms[room].name).into(),
                    rank: number,
                    drawn,
                });
            }
            let mut next = Vec::new();
            for (&id, &([a, b], _)) in rank.iter().flat_map(|id| joins.iter().map(move |join| (id, join))) {
                let other = (a == id).then_some(b).or((b == id).then_some(a));
                if let Some(other) = other
                    && !indices.contains_key(&other)
                    && !next.contains(&other)
                    && next.len() < MAX_IN_RANK
                {
                    next.push(other);
                }
            }
            rank = next;
        }
        let edge =
            |([a, b], passage): ([_; 2], _)| Some(GraphEdge { ends: [*indices.get(&a)?, *indices.get(&b)?], passage });
        graph.edges = joins.into_iter().filter_map(edge).collect();
        graph
    }
}
