use cullery_core::landscape::Plant;
use cullery_core::scene::{Material, Node, Scene};
use cullery_core::vegetation::{Form, GeneratorSettings};
use cullery_document::Workspace;
use cullery_editor::{Action, Editor, Phase, Pointer, Ticket};
use cullery_formats::{SourceFile, Sources, gltf};
use cullery_vegetation::Vegetation;
use cullery_vegetation::document::{Document, Model};
use cullery_vegetation::editor::{VegetationAction, VegetationEdit, VegetationState};
use cullery_vegetation::jobs::Job;
use cullery_vegetation::sample::valley;
use png::{BitDepth, ColorType};

pub const ASC: &str =
    "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 4000000\ncellsize 2.5\nNODATA_value -1\n10.5 11 12\n13 -1 15.25\n";

pub fn file(path: &str, bytes: impl Into<Vec<u8>>) -> SourceFile {
    SourceFile { path: path.into(), bytes: bytes.into() }
}

pub fn png(width: u32, height: u32, color: ColorType, depth: BitDepth, samples: &[u8]) -> SourceFile {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(color);
    encoder.set_depth(depth);
    encoder.write_header().expect("sound").write_image_data(samples).expect("sound");
    file("picture.png", bytes)
}

/// A map or a mask of 2 × 2 greys.
pub fn grey_png() -> SourceFile {
    png(2, 2, ColorType::Grayscale, BitDepth::Eight, &[0, 51, 102, 255])
}

/// A GLB of one plant.
pub fn plant_glb() -> Vec<u8> {
    gltf::write(&Scene {
        nodes: vec![Node { name: "Plant".into(), mesh: Some(0), ..Node::default() }],
        roots: vec![0],
        meshes: vec![Model::generated(Form::Cactus, None, 0).lods[2].clone()],
        materials: vec![Material::default()],
        ..Scene::default()
    })
}

/// A user in a small generated valley.
pub struct User(pub Editor<Vegetation>);

impl User {
    pub fn new() -> Self {
        let mut editor = Editor::new(valley(GeneratorSettings { size: 160.0, ..Default::default() }).expect("allowed"));
        editor.act(Action::Resize { size: [800.0; 2], pixels: [800; 2] }).expect("allowed");
        Self(editor)
    }

    pub fn act(&mut self, action: VegetationAction) {
        self.0.act(Action::Workspace { action }).and_then(|()| self.0.act(Action::EndGesture)).expect("allowed");
    }

    pub fn drag(&mut self, path: &[[f32; 2]]) {
        let moves = path[1..].iter().map(|&at| (Phase::Move, at));
        for (phase, at) in [(Phase::Down, path[0])].into_iter().chain(moves).chain([(Phase::Up, path[path.len() - 1])])
        {
            self.0.act(Action::Pointer(Pointer::mouse(phase, at))).expect("allowed");
        }
    }

    pub fn edit(&mut self, edit: VegetationEdit) {
        self.act(VegetationAction::Edit { edit });
    }

    /// Begins a job and runs it, as a worker would.
    pub fn start(&mut self, job: Job, sources: &Sources) -> (Ticket<Job>, (Document, ())) {
        let ticket = self.0.begin(job, 0.0);
        let result = Vegetation::run(&ticket.job, self.0.document().clone(), sources, &mut |_| {}).expect("sound");
        (ticket, result)
    }

    pub fn run(&mut self, job: Job, sources: &Sources) {
        let (ticket, result) = self.start(job, sources);
        assert_eq!(self.0.finish(ticket, result, 0.0), Ok(true));
    }

    /// The state, once all that follows from the work is up to date.
    pub fn state(&mut self) -> VegetationState {
        if let Some(due) = self.0.due(0.0, false) {
            self.run(due.job, &Sources::default());
        }
        while self.0.advance(0.0) && self.0.describe().1.growing.is_some() {}
        self.0.describe().1
    }

    pub fn plants(&mut self) -> Vec<Plant> {
        let species = self.state().species.len();
        let field = self.0.workspace().field();
        (0..species).flat_map(|each| field.plants(each)).map(|(_, plant)| *plant).collect()
    }
}

pub fn fixture(path: &str) -> Vec<u8> {
    std::fs::read(format!("../../../tests/fixtures/{path}")).expect("a fixture")
}
