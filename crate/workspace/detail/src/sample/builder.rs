//! Puts the town together: each model is built once, and then placed wherever it is wanted.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::rooms::{End, Layout, Portal};
use cullery_core::scene::{Material, Mesh, Node, NodeId, Scene, Transform};
use cullery_proxies::{FlatMesh, merge};
use cullery_rooms::sample::carving::{Finish, Object};
use glam::{Affine3A, Quat, Vec2, Vec3};

/// How far below the town the models are kept that do not stand in it.
const LIBRARY_DEPTH: f32 = 30.0;

pub type BuildFn = fn(&mut Object);

#[derive(Default)]
pub struct TownBuilder {
    scene: Scene,
    pub layout: Layout,
    /// By name, the mesh and how many copies it has.
    models: BTreeMap<&'static str, (usize, usize)>,
    library: Vec<NodeId>,
}

impl TownBuilder {
    pub fn group(&mut self, name: &str, transform: Transform) -> NodeId {
        self.add(None, Node { name: name.into(), transform, ..Node::default() })
    }

    /// Adds a copy of a model, turned by so many quarter turns, counter-clockwise from above.
    pub fn add_instance(
        &mut self,
        parent: Option<NodeId>,
        (name, build): (&'static str, BuildFn),
        at: [f32; 3],
        quarters: f32,
    ) {
        let (mesh, copies) = self.models.entry(name).or_insert_with(|| {
            self.scene.meshes.push(Arc::new(mesh_of(&object_of(build))));
            (self.scene.meshes.len() - 1, 0)
        });
        *copies += 1;
        let node = Node {
            name: format!("{name}.{copies:03}"),
            mesh: Some(*mesh),
            transform: transform_at(at.into(), quarters),
            ..Node::default()
        };
        self.add(parent, node);
    }

    /// Keeps a model in the library, or as a part of one that is there.
    pub fn add_to_library(&mut self, parent: Option<NodeId>, name: &str, mesh: Mesh) -> NodeId {
        self.scene.meshes.push(Arc::new(mesh));
        self.scene.nodes.push(Node { name: name.into(), mesh: Some(self.scene.meshes.len() - 1), ..Node::default() });
        let node = self.scene.nodes.len() - 1;
        parent.map_or(&mut self.library, |parent| &mut self.scene.nodes[parent].children).push(node);
        node
    }

    /// Adds an upright rectangle that stands on `foot` in a frame, and faces that frame's +Z.
    pub fn portal(&mut self, name: &str, frame: Transform, foot: Vec3, size: Vec2, ends: [End; 2]) {
        let translation = Affine3A::from(frame).transform_point3(foot + Vec3::Y * size.y / 2.0);
        self.layout.add_portal(Portal::new(name, Transform { translation, scale: size.extend(1.0), ..frame }, ends));
    }

    pub fn finish(mut self) -> (Scene, Layout) {
        let children = std::mem::take(&mut self.library);
        self.add(
            None,
            Node {
                name: "Library".into(),
                children,
                transform: transform_at(Vec3::NEG_Y * LIBRARY_DEPTH, 0.0),
                ..Node::default()
            },
        );
        let painted = Material { name: "Painted".into(), double_sided: true, ..FlatMesh::material() };
        self.scene.materials = vec![painted.clone(), Material { name: "Glowing".into(), unlit: true, ..painted }];
        (self.scene, self.layout)
    }

    fn add(&mut self, parent: Option<NodeId>, node: Node) -> NodeId {
        let index = self.scene.nodes.len();
        self.scene.nodes.push(node);
        parent.map_or(&mut self.scene.roots, |parent| &mut self.scene.nodes[parent].children).push(index);
        index
    }
}

pub fn transform_at(translation: Vec3, quarters: f32) -> Transform {
    Transform { translation, rotation: Quat::from_rotation_y(quarters * std::f32::consts::FRAC_PI_2), scale: Vec3::ONE }
}

pub fn object_of(build: BuildFn) -> Object {
    let mut object = Object::new("");
    build(&mut object);
    object
}

/// What is matt has the first material, and what is plain the second.
pub fn mesh_of(object: &Object) -> Mesh {
    let mut flats = [(); 2].map(|()| FlatMesh::default());
    for face in &object.faces {
        let [a, b, c, d] = face.corners;
        let (Finish::Matt(color) | Finish::Plain(color)) = face.finish;
        let halves = [[a, b, c], [a, c, d]].into_iter().filter(|&[a, b, c]| (b - a).cross(c - a).length() > 1e-7);
        for half in halves {
            flats[usize::from(matches!(face.finish, Finish::Plain(_)))].push(half, color);
        }
    }
    let [matt, plain] = [0, 1].map(|material| flats[material].to_mesh(material));
    merge([(&matt, Affine3A::IDENTITY), (&plain, Affine3A::IDENTITY)])
}
