//! A user in front of a flat figure: a square metre of skin, with a shirt over its lower half and
//! a jacket over the right of that.

use std::ops::Range;
use std::sync::Arc;

use cullery_body::document::*;
use cullery_body::editor::*;
use cullery_body::jobs::{Job, Output};
use cullery_core::body::Item;
use cullery_core::geometry::TriangleSet;
use cullery_core::scene::*;
use cullery_document::Workspace;
use cullery_editor::*;
use cullery_formats::Sources;
use glam::{Vec2, Vec3, vec3};

pub const BODY: NodeId = 0;
pub const SHIRT: NodeId = 1;
pub const JACKET: NodeId = 2;
pub const VIEWPORT: f32 = 800.0;
/// Cells to a metre.
const CELLS: u32 = 50;

fn sheet(columns: Range<u32>, rows: Range<u32>, depth: f32) -> Mesh {
    let mut mesh = Mesh::default();
    for (column, row) in rows.flat_map(|row| columns.clone().map(move |column| (column, row))) {
        let first = mesh.positions.len() as u32;
        let corners = [(column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1)];
        mesh.positions.extend(corners.map(|(x, y)| vec3(x as f32 / CELLS as f32, y as f32 / CELLS as f32, depth)));
        mesh.normals.extend([Vec3::Z; 4]);
        mesh.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }
    mesh.primitives = vec![Primitive { topology: Topology::Triangles, range: 0..mesh.triangles.len(), material: 0 }];
    mesh
}

/// The morph Shift and the two-second clip Slide each move the skin half a metre to the right.
fn figure() -> Scene {
    let mut skin = sheet(0..50, 0..50, 0.0);
    let shift = |vertex| MorphDelta { vertex, position: Vec3::X * 0.5, normal: Vec3::ZERO };
    skin.morphs =
        vec![MorphTarget { name: "Shift".into(), deltas: (0..skin.positions.len() as u32).map(shift).collect() }];

    let mut scene = Scene { materials: vec![Material::default()], ..Scene::default() };
    for (name, mesh) in [("Body", skin), ("Shirt", sheet(0..50, 0..25, 0.01)), ("Jacket", sheet(25..50, 0..25, 0.02))] {
        let index = scene.nodes.len();
        let morph_weights = vec![0.0; mesh.morphs.len()];
        scene.nodes.push(Node { name: name.into(), mesh: Some(index), morph_weights, ..Node::default() });
        scene.meshes.push(Arc::new(mesh));
        scene.roots.push(index);
    }
    let slide = Channel {
        node: BODY,
        property: Property::Translation,
        interpolation: Interpolation::Linear,
        times: vec![0.0, 2.0],
        values: vec![0.0, 0.0, 0.0, 0.5, 0.0, 0.0],
    };
    scene.clips.push(Clip { name: "Slide".into(), channels: vec![slide] });
    scene
}

/// A job that has run, and whose result the editor has yet to take.
pub struct Pending {
    ticket: Ticket<Job>,
    pub result: (Document, Output),
}

pub fn auto_job(is_rebuild: bool) -> Job {
    Job::Auto { moment: Default::default(), is_rebuild }
}

pub struct User {
    pub editor: Editor<Body>,
    pub shift: bool,
    pub touch: bool,
}

impl User {
    pub fn new() -> Self {
        let mut document = from_scene("figure.glb", figure(), Vec::new());
        document.work.method = Method::Probes;
        Self::on(document)
    }

    pub fn on(document: Document) -> Self {
        let mut user = Self { editor: Editor::new(document), shift: false, touch: false };
        user.act(Action::Resize { size: [VIEWPORT; 2], pixels: [VIEWPORT as u32; 2] });
        user
    }

    pub fn with_brush() -> Self {
        let mut user = Self::new();
        user.body(BodyAction::SetTool { tool: Tool::Paint });
        user
    }

    pub fn act(&mut self, action: Action<BodyAction>) {
        self.editor.act(action).expect("the action is valid");
    }

    pub fn state(&self) -> BodyState {
        self.editor.describe().1
    }

    pub fn shared(&self) -> State {
        self.editor.describe().0
    }

    /// Begins a job at `now` seconds, and runs it on the work as it is.
    pub fn start(&mut self, job: Job, sources: &Sources, now: f64) -> Pending {
        let ticket = self.editor.begin(job, now);
        let result =
            Body::run(&ticket.job, self.editor.document().clone(), sources, &mut |_| {}).expect("the job runs");
        Pending { ticket, result }
    }

    /// Gives whether the result was taken.
    pub fn finish(&mut self, Pending { ticket, result }: Pending, now: f64) -> bool {
        self.editor.finish(ticket, result, now).expect("the result is valid")
    }

    pub fn body(&mut self, action: BodyAction) {
        self.act(Action::Workspace { action });
        self.act(Action::EndGesture);
    }

    pub fn change_item(&mut self, node: NodeId, change: impl FnOnce(&mut Item)) {
        let mut item = self.editor.document().work.outfit.items[node].clone();
        change(&mut item);
        self.wardrobe(OutfitChange::SetItem { item });
    }

    pub fn wardrobe(&mut self, change: OutfitChange) {
        self.body(BodyAction::ChangeOutfit { change });
    }

    pub fn set_auto(&mut self, change: impl FnOnce(&mut AutoSettings)) {
        let mut settings = self.state().auto;
        change(&mut settings);
        self.body(BodyAction::SetAuto { settings });
    }

    pub fn set_painter(&mut self, change: impl FnOnce(&mut PainterSettings)) {
        let mut settings = self.state().painter.settings;
        change(&mut settings);
        self.body(BodyAction::SetPainter { settings });
    }

    pub fn open_painter(&mut self, tab: Tab, garment: Option<NodeId>) {
        self.body(BodyAction::OpenPainter { scope: Scope { tab, garment, ..Scope::default() } });
    }

    pub fn has_problem(&self, code: &str) -> bool {
        self.shared().problems.iter().any(|problem| problem.code == code)
    }

    pub fn start_auto(&mut self) -> Pending {
        self.start(auto_job(false), &Sources::default(), 0.0)
    }

    pub fn auto(&mut self) {
        let pending = self.start_auto();
        assert!(self.finish(pending, 0.0));
    }

    /// Where a point in the plane of the skin is on screen.
    pub fn pixel(&self, point: [f32; 2]) -> Vec2 {
        let frame = self.editor.frame();
        let clip = (frame.projection * frame.view).project_point3(Vec2::from(point).extend(0.0));
        Vec2::new(1.0 + clip.x, 1.0 - clip.y) * VIEWPORT / 2.0
    }

    pub fn pointer(&mut self, phase: Phase, id: i32, at: Vec2) {
        let button = Button::Primary;
        let shift = self.shift;
        self.act(Action::Pointer(Pointer {
            phase,
            id,
            at: at.into(),
            button,
            touch: self.touch,
            shift,
            alt: false,
            ctrl: false,
        }));
    }

    pub fn drag(&mut self, from: [f32; 2], to: [f32; 2]) {
        let from = self.pixel(from);
        let to = self.pixel(to);
        for (phase, at) in [(Phase::Down, from), (Phase::Move, to), (Phase::Up, to)] {
            self.pointer(phase, 1, at);
        }
    }

    pub fn click(&mut self, point: [f32; 2]) {
        self.drag(point, point);
    }

    pub fn hidden(&self, node: NodeId) -> TriangleSet {
        self.editor.document().work.hidden(node)
    }

    /// Whether the skin is hidden at a point of its rest shape.
    pub fn hides(&self, [x, y]: [f32; 2]) -> bool {
        let [column, row] = [x, y].map(|metres| (metres * CELLS as f32) as usize);
        self.hidden(BODY).contains((row * CELLS as usize + column) * 2)
    }
}
