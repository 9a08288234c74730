//! A scene's nodes as a tree of bones.

use super::{NodeId, Scene};

/// Answers questions about which bone hangs from which.
pub(crate) struct Skeleton<'a> {
    pub scene: &'a Scene,
    pub parents: Vec<Option<NodeId>>,
    /// The nodes that could be bones, parents first. A file of clips has no skin to say which are.
    pub bones: Vec<NodeId>,
    /// For each node, whether any vertex is weighted to it.
    pub deforms: Vec<bool>,
}

impl<'a> Skeleton<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let parents = scene.parents();
        let roots: Vec<_> = (0..scene.nodes.len()).filter(|&node| parents[node].is_none()).collect();
        let nodes = scene.depth_first(&roots).into_iter().map(|(node, _)| node);
        let bones = nodes.filter(|&node| scene.nodes[node].mesh.is_none()).collect();
        let deforms = scene.bone_weights().into_iter().map(|weight| weight > 0.0).collect();
        Self { scene, parents, bones, deforms }
    }

    /// The nodes from the parent of `node` up to its root.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.parents[node], |&parent| self.parents[parent])
    }

    pub fn is_below(&self, node: NodeId, ancestor: NodeId) -> bool {
        self.ancestors(node).any(|above| above == ancestor)
    }

    /// The lowest node that both hang from.
    pub fn common_ancestor(&self, a: NodeId, b: NodeId) -> Option<NodeId> {
        self.ancestors(a).find(|&above| self.is_below(b, above))
    }

    /// The nodes between `ancestor` and `node`, from the top down. None unless one hangs from the other.
    pub fn between(&self, ancestor: NodeId, node: NodeId) -> Option<Vec<NodeId>> {
        let mut path: Vec<_> = self.ancestors(node).take_while(|&above| above != ancestor).collect();
        path.reverse();
        self.is_below(node, ancestor).then_some(path)
    }
}
