//! The built-in scenes as documents.

use cullery_core::scene::Scene;
use cullery_core::settings::Settings;
use cullery_core::vegetation::GeneratorSettings;
use cullery_document::{Document, Fixture, Move, RoomsSection, SAMPLE_NAME, Site, transfer};
use cullery_editor::{Editor, Rooms};
use cullery_samples::dungeon;
use tsify::Ts;
use wasm_bindgen::prelude::*;

const DUNGEON_NAME: &str = "Dungeon.glb";

#[wasm_bindgen]
pub fn character() -> Result<Vec<u8>, JsError> {
    Ok(transfer::encode(&Document::new(SAMPLE_NAME, cullery_samples::character(), Vec::new()))?)
}

#[wasm_bindgen]
pub fn dungeon() -> Result<Vec<u8>, JsError> {
    let scene = dungeon::scene();
    let site = Site {
        objects: scene.roots.iter().map(|&node| Fixture { node, ..Fixture::default() }).collect(),
        ..Site::default()
    };
    Ok(transfer::encode(&Document::of_level(DUNGEON_NAME, scene, Vec::new(), site, dungeon::sound()))?)
}

#[wasm_bindgen]
pub fn house() -> Result<Vec<u8>, JsError> {
    Ok(transfer::encode(&cullery_samples::house())?)
}

#[wasm_bindgen]
pub fn town() -> Result<Vec<u8>, JsError> {
    Ok(transfer::encode(&cullery_samples::town().with_kit(|_| {}).with_maps(|_| {}))?)
}

/// The sample valley, or another from the same generator.
#[wasm_bindgen]
pub fn valley(settings: Option<Ts<GeneratorSettings>>) -> Result<Vec<u8>, JsError> {
    let settings = settings.map(|settings| settings.to_rust()).transpose()?.unwrap_or_default();
    settings.check()?;
    Ok(transfer::encode(&cullery_samples::valley(settings).with_maps(|_| {}))?)
}

/// The dungeon comes in two versions, and keeps its switch when it is opened again from a project.
pub(crate) fn offer_variants(editor: &mut Editor) {
    let document = editor.document();
    let Some(moves) = misplaced(&document.scene).filter(|_| document.model == DUNGEON_NAME) else { return };
    let [sound, faulty] = [(dungeon::sound(), Vec::new()), (dungeon::faulty(), moves)]
        .map(|(layout, moves)| RoomsSection { layout, moves, ..RoomsSection::default() });
    _ = editor.with(|rooms: &mut Rooms, desk| rooms.offer(desk, vec![("Sound", sound), ("Faulty", faulty)]));
}

fn misplaced(scene: &Scene) -> Option<Vec<Move>> {
    let moved =
        |&(name, by)| Some(Move { node: scene.nodes.iter().position(|node| node.name == name)?, by, parent: None });
    dungeon::MISPLACED.iter().map(moved).collect()
}
