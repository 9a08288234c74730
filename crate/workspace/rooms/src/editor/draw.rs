//! The level's objects, as the player sees them and from above.

use std::sync::Arc;

use cullery_core::geometry::{Aabb, Convex};
use cullery_core::rooms::{Object, View};
use cullery_core::scene::{Material, Mesh, Node, Pose};
use cullery_editor::EditorCamera;
use cullery_editor::figure::figure;
use cullery_editor::marks::Pen;
use cullery_editor::palette;
use cullery_editor::staging::Staging;
use cullery_render::{Draw, Frame, Shading};
use glam::{Affine3A, Quat, UVec2, Vec3, Vec4, vec3};

use super::{Context, Rooms};
use crate::document::Assets;

/// How far the player's view fades into darkness, in walker heights.
const FOG_DISTANCE: f32 = 7.0;

/// What is drawn beside the scene's own meshes, and what they are drawn with.
pub struct DrawResources {
    pose: Arc<Pose>,
    materials: Vec<Material>,
    cube: Arc<Mesh>,
    figure: Arc<Mesh>,
    /// The triangle count of each object.
    pub triangles: Vec<usize>,
}

impl DrawResources {
    pub fn new(assets @ Assets { scene, info }: &Assets) -> Self {
        let matt = |base_color: Vec4| Material { base_color, metallic: 0.0, roughness: 0.9, ..Material::default() };
        // glTF's default material is a rough metal, on which a blockout shows no shape, and marks would be lost on white.
        let is_default = |each: &Material| {
            each.name.is_empty()
                && each.metallic == 1.0
                && each.base_color == Vec4::ONE
                && each.base_color_texture.is_none()
        };
        let own = scene.materials.iter().map(|each| {
            if is_default(each) {
                Material { double_sided: each.double_sided, ..matt(Vec4::new(0.3, 0.28, 0.25, 1.0)) }
            } else {
                each.clone()
            }
        });
        let materials =
            own.chain([Material { emissive: palette::SIGHT.truncate() * 0.25, ..matt(palette::SIGHT) }]).collect();
        let count = |node: usize| {
            scene.mesh_of(node).map_or(0, |mesh| mesh.triangles.len()) * scene.nodes[node].instances.len().max(1)
        };
        Self {
            pose: assets.pose().clone(),
            cube: Arc::new(Mesh::from_triangles(Convex::cube().triangles(), scene.materials.len())),
            figure: Arc::new(figure(scene.materials.len())),
            triangles: info.objects.iter().map(|level_object| count(level_object.node)).collect(),
            materials,
        }
    }

    pub fn is_double_sided(&self, Assets { scene, info }: &Assets, object: usize) -> bool {
        scene
            .mesh_of(info.objects[object].node)
            .is_some_and(|mesh| mesh.surfaces().any(|each| self.materials[each.material].double_sided))
    }
}

impl Rooms {
    /// What the game would draw. Where it draws nothing, the page's background is the void.
    pub(super) fn player_view<'a>(&'a self, context: &'a Context, size: UVec2, is_main: bool) -> Frame<'a> {
        let camera = self.player_camera(context);
        let view = self.view(context);
        let mut frame = Frame {
            sun: vec3(0.42, 0.8, 0.28).normalize(),
            shadow_bounds: Aabb::EMPTY,
            ground: None,
            fog_distance: self.player_size.height * FOG_DISTANCE,
            ..self.base_frame(context, &camera, size)
        };
        self.draw_objects(&mut frame, context, &view, &view.drawn);
        let is_clear_of_camera = camera.eye().distance(self.player.head) > self.player_size.radius * 1.5;
        self.draw_player_and_drops(&mut frame, &view, is_clear_of_camera, false);
        if is_main {
            self.draw_overlay(&mut Pen { frame: &mut frame, camera: &camera }, &view, context);
        }
        frame
    }

    pub(super) fn overview<'a>(&'a self, context: &'a Context) -> Frame<'a> {
        let view = self.view(context);
        let objects = self.level.contents().objects();
        let mut frame = Frame { clip_height: self.cut(), ..self.base_frame(context, &context.camera, context.pixels) };
        if self.resources.materials.iter().rev().skip(1).all(|material| material.unlit) {
            frame.shadow_bounds = Aabb::EMPTY;
        }
        let shown = (0..objects.len())
            .filter(|&object| objects[object].bounds.min.y < self.cut() && (self.display.ghosts || view.draws(object)));
        self.draw_objects(&mut frame, context, &view, &shown.collect::<Vec<_>>());
        self.draw_player_and_drops(&mut frame, &view, true, self.display.ghosts);
        self.draw_overlay(&mut Pen { frame: &mut frame, camera: &context.camera }, &view, context);
        frame
    }

    fn base_frame<'a>(&'a self, context: &'a Context, camera: &EditorCamera, size: UVec2) -> Frame<'a> {
        Frame {
            materials: &self.resources.materials,
            ..Staging::around(self.level.bounds()).frame(&context.document.assets.scene, camera, size)
        }
    }

    /// Rigid objects that share a mesh and their shading are one draw.
    fn draw_objects<'a>(&'a self, frame: &mut Frame<'a>, context: &'a Context, view: &View, objects: &[usize]) {
        let Assets { scene, info } = &context.document.assets;
        let contents = self.level.contents();
        let mut is_drawn = vec![false; info.objects.len()];
        for &object in &view.drawn {
            is_drawn[object] = true;
        }
        let mut is_selected = vec![false; info.objects.len()];
        for object in self.selected_objects() {
            is_selected[object] = true;
        }
        // For each mesh and each of the four looks, the index of its draw.
        let mut batches = vec![[[None::<u32>; 2]; 2]; scene.meshes.len()];
        for &object in objects {
            let node = info.objects[object].node;
            let is_drawn = is_drawn[object];
            let is_selected = is_selected[object];
            let Node { mesh: Some(mesh), skin, morph_weights, .. } = &scene.nodes[node] else { continue };
            let pieces = contents.instances_of(object);
            let draw = || Draw::rigid(&scene.meshes[*mesh], Vec::new(), shading_of(is_drawn, is_selected));
            if skin.is_none() && morph_weights.iter().all(|&weight| weight == 0.0) {
                let batch = batches[*mesh][usize::from(is_drawn)][usize::from(is_selected)].get_or_insert_with(|| {
                    frame.draws.push(draw());
                    frame.draws.len() as u32 - 1
                });
                for piece in pieces {
                    frame.draws[*batch as usize].deformation.instances.push(piece.transform);
                }
            } else {
                // Its one piece is posed in the world already, and so holds only how far it was moved.
                let mut deformation = self.resources.pose.deformation(scene, node);
                for moved in pieces {
                    for instance in &mut deformation.instances {
                        *instance = moved.transform * *instance;
                    }
                }
                frame.draws.push(Draw { deformation, ..draw() });
            }
        }
    }

    fn draw_player_and_drops<'a>(&'a self, frame: &mut Frame<'a>, view: &View, with_player: bool, with_ghosts: bool) {
        let foot = self.player.head - Vec3::Y * self.player_size.eye;
        let body =
            Affine3A::from_scale_rotation_translation(Vec3::splat(self.player_size.height), self.player.facing(), foot);
        if with_player {
            frame.draws.push(Draw::rigid(&self.resources.figure, vec![body], shading_of(true, false)));
        }
        for (_, Object { bounds, .. }, is_drawn) in self.drops(view).filter(|&(.., is_drawn)| is_drawn || with_ghosts) {
            let transform = Affine3A::from_scale_rotation_translation(bounds.size(), Quat::IDENTITY, bounds.centre());
            frame.draws.push(Draw::rigid(&self.resources.cube, vec![transform], shading_of(is_drawn, !is_drawn)));
        }
    }
}

fn shading_of(is_drawn: bool, is_selected: bool) -> Shading {
    match (is_drawn, is_selected) {
        (true, _) => Shading::Solid { rim: palette::SELECTED.with_w(if is_selected { 0.5 } else { 0.0 }), grey: false },
        (false, true) => Shading::Ghost { color: palette::SELECTED.with_w(0.7), inner: true },
        (false, false) => Shading::Ghost { color: palette::GHOST.with_w(0.42), inner: false },
    }
}
