//! A designer in the sample town, which stands on level ground here.

use std::sync::LazyLock;

use cullery_core::detail::{
    Condition, Conflict, DamageSettings, DetailRole, Fate, LoadSettings, LodState, Quality, TextureDetail,
};
use cullery_document::detail::{Assignment, Force, Viewer};
use cullery_document::{Document, Invalid};
use cullery_editor::*;

static TOWN: LazyLock<Document> = LazyLock::new(|| {
    let mut town = cullery_samples::town().with_kit(|_| {});
    town.land = None;
    town.work.vegetation = None;
    town.work.detail.iter_mut().for_each(|section| section.terrain = None);
    town
});

struct Designer(Editor);

impl Designer {
    fn new(player: &str) -> Self {
        let mut user = Self(Editor::new(TOWN.clone()));
        user.0.act(Action::Resize { size: [1600.0, 900.0], pixels: [1600, 900] }).expect("allowed");
        user.play_as(player);
        user
    }

    fn act(&mut self, action: DetailAction) {
        self.0.act(Action::Detail { action }).and_then(|()| self.0.act(Action::EndGesture)).expect("allowed");
    }

    fn edit(&mut self, edit: DetailEdit) {
        self.act(DetailAction::Edit { edit });
    }

    fn play_as(&mut self, name: &str) {
        let player = self.state().players.iter().position(|player| player.name == name).expect("a player");
        self.act(DetailAction::SetPlayer { player });
    }

    fn change_player(&mut self, change: impl FnOnce(&mut Viewer)) {
        let state = self.state();
        let mut player = state.players[state.player].clone();
        change(&mut player);
        self.edit(DetailEdit::Player { player });
    }

    /// Once the furniture's server has had time for its rays.
    fn state(&mut self) -> DetailState {
        (0..12).for_each(|_| _ = self.0.advance(0.0));
        self.0.state().detail.expect("a settlement")
    }

    fn count(&mut self, guise: LodState) -> usize {
        self.state().guises.iter().find(|each| each.0 == guise).map_or(0, |each| each.1)
    }

    fn saving(&mut self, system: System) -> f64 {
        self.state().savings.iter().find(|each| each.0 == system).expect("it is present").1.triangles
    }

    /// Selects the first object of a name whose verdict starts with some words.
    fn ask(&mut self, name: &str, verdict: &str) -> DetailWhy {
        self.state();
        let rows = self.0.with(|detail: &mut Detail, _| detail.roll(name)).expect("a settlement").objects;
        let row = rows.iter().find(|row| row.verdict.starts_with(verdict));
        self.act(DetailAction::Select { target: row.unwrap_or_else(|| panic!("none {verdict} in {rows:?}")).mark });
        self.why()
    }

    fn why(&mut self) -> DetailWhy {
        self.state().why.expect("something is selected")
    }

    fn condition(&mut self) -> Condition {
        self.why().health.expect("an object").condition
    }

    fn click_middle(&mut self) -> Result<(), Invalid> {
        let at = [800.0, 450.0];
        let button = Button::Primary;
        let pointer = |phase| Pointer { phase, id: 1, at, button, touch: false, shift: false, alt: false };
        [Phase::Down, Phase::Up].into_iter().try_for_each(|phase| self.0.act(Action::Pointer(pointer(phase))))
    }

    fn wait(&mut self, seconds: f32) {
        (0..(seconds * 20.0) as usize).for_each(|_| _ = self.0.pulse(0.05));
    }
}

#[test]
fn the_sample_has_no_problems_and_each_system_saves_something_until_it_is_off() {
    let mut user = Designer::new("Merchant");
    assert_eq!(user.0.state().problems, []);
    let all = Systems::default();
    for (system, systems) in [
        (System::Masks, Systems { masks: false, ..all }),
        (System::Rooms, Systems { rooms: false, ..all }),
        (System::Furniture, Systems { furniture: false, ..all }),
        (System::Detail, Systems { detail: false, ..all }),
    ] {
        user.act(DetailAction::SetSystems { systems: all });
        let saved = user.saving(system);
        let drawn = user.state().drawn.triangles;
        user.act(DetailAction::SetSystems { systems });
        assert!(saved > 0.0 && user.saving(system) == 0.0, "{system:?}");
        assert!(user.state().drawn.triangles >= drawn, "{system:?}");
    }
}

#[test]
fn what_is_drawn_and_saved_adds_up_to_what_is_drawn_with_no_system() {
    for player in ["Traveller", "Innkeeper", "Commander"] {
        let mut user = Designer::new(player);
        let state = user.state();
        let full = state.savings.iter().fold(state.drawn, |sum, &(_, saved)| sum + saved);
        let systems = Systems { masks: false, rooms: false, furniture: false, vegetation: false, detail: false };
        user.act(DetailAction::SetSystems { systems });
        assert_eq!(user.state().drawn, full, "{player}");
    }
}

#[test]
fn why_names_the_system_that_hides_a_thing() {
    let mut user = Designer::new("Merchant");
    assert_eq!(user.ask("Bed", "Hidden by rooms").system, Some(System::Rooms));
    assert_eq!(user.ask("Barrel", "Hidden by furniture").system, Some(System::Furniture));
    user.play_as("Commander");
    assert_eq!(user.ask("Sign", "Dropped").system, Some(System::Detail));
}

#[test]
fn what_encloses_a_room_is_not_hidden_with_it() {
    let mut user = Designer::new("Commander");
    user.ask("Chest", "Hidden by rooms");
    assert!(user.ask("Crag", "Drawn").triangles.unwrap()[0] > 0.0);
}

#[test]
fn a_siege_that_the_player_has_no_part_in_costs_detail_in_its_area_alone() {
    let mut user = Designer::new("Traveller");
    let [wall, crag] = ["Rampart", "Crag"].map(|name| user.ask(name, "").steps.unwrap());
    user.edit(DetailEdit::Force {
        place: 0,
        force: Force { attacking: true, ..TOWN.detail().unwrap().1.deployment.forces[0].clone() },
    });
    let besieged = user.ask("Rampart", "");
    assert_eq!((besieged.area.1, besieged.steps.unwrap().total() - wall.total()), (Conflict::Siege, 2.5));
    assert_eq!(user.ask("Crag", "").steps, Some(crag));
}

#[test]
fn a_player_without_abstraction_sees_no_block_or_shell_and_the_data_never_changes() {
    let mut user = Designer::new("Commander");
    user.edit(DetailEdit::Attack { attacking: true });
    assert!(user.count(LodState::Merged) > 500);
    user.change_player(|player| player.client.abstraction = false);
    assert_eq!([user.count(LodState::Merged), user.count(LodState::Block)], [0, 0]);
    (0..2).for_each(|_| user.0.act(Action::Undo).unwrap());
    assert_eq!(user.0.document().work, TOWN.work);
}

#[test]
fn objects_in_a_cave_merge_into_its_tunnels_when_there_is_a_fight() {
    let mut user = Designer::new("Miner");
    assert!(user.ask("Crates", "Drawn").targetable);
    user.edit(DetailEdit::Attack { attacking: true });
    assert!(!user.ask("Crates", "Merged into Cave").targetable);
    user.ask("Tunnel_Chamber", "Drawn");
}

#[test]
fn a_click_damages_what_can_be_targeted_and_nothing_else() {
    let mut user = Designer::new("Merchant");
    user.act(DetailAction::SetTool { tool: DetailTool::Hit });
    user.ask("Well", "Drawn");
    user.0.act(Action::Frame).unwrap();
    user.state();
    user.click_middle().unwrap();
    assert_eq!(user.why().health.unwrap().points, 75.0);

    user.edit(DetailEdit::Preset { quality: Quality::Low });
    user.change_player(|player| player.client.geometry = 5.0);
    assert!(user.click_middle().unwrap_err().to_string().contains("cannot target"));
    assert_eq!(user.state().damaged, 1);
}

#[test]
fn a_wall_goes_through_its_models_and_then_meets_its_fate() {
    let fates = [
        (Fate::Leave, Condition::Left),
        (Fate::DeadArea, Condition::InDeadArea),
        (Fate::Respawn, Condition::Respawning),
    ];
    for (fate, end) in fates {
        let mut user = Designer::new("Traveller");
        let name = user.ask("Rampart", "Drawn").model.unwrap().0;
        user.act(DetailAction::Open { topic: DetailTopic::Model { name } });
        let [own, _] = user.state().model.unwrap();
        user.edit(DetailEdit::Assign { assignment: Assignment { fate, ..own.clone() } });
        for (points, model) in [75.0, 50.0, 25.0, 0.0].into_iter().zip(own.damage_models) {
            user.act(DetailAction::SetPoints { points });
            assert!(model.is_some() && user.why().health.unwrap().model == model, "at {points}");
        }
        user.wait(3.5);
        assert_eq!((user.condition(), user.why().targetable), (Condition::Invisible, false));
        user.wait(2.0);
        assert_eq!(user.condition(), end);
        user.wait(10.0);
        assert_eq!(user.condition(), if fate == Fate::Respawn { Condition::Whole } else { end });
        let [own, _] = user.state().model.unwrap();
        user.edit(DetailEdit::Assign { assignment: Assignment { fate: Fate::Respawn, ..own } });
        user.wait(11.0);
        assert_eq!(user.condition(), Condition::Whole);
    }
}

#[test]
fn a_siege_does_damage_while_the_clock_runs_and_none_of_that_is_work() {
    let mut user = Designer::new("Traveller");
    user.edit(DetailEdit::Attack { attacking: true });
    user.wait(3.0);
    let version = user.0.state().version;
    assert_eq!(user.state().damaged, 0);
    user.0.act(Action::SetPlaying { playing: true }).unwrap();
    user.wait(60.0);
    assert!(user.state().damaged > 20 && user.0.state().version == version);
    user.act(DetailAction::RepairAll);
    assert_eq!(user.state().damaged, 0);
}

#[test]
fn a_simulated_load_lowers_detail_and_its_end_brings_it_back() {
    let mut user = Designer::new("Merchant");
    user.change_player(|player| {
        player.client.automatic = true;
        player.client.sensitivity = 10;
    });
    let before = user.state().drawn;
    let mut under = |cost: f32| {
        user.act(DetailAction::SetLoad { settings: LoadSettings { cost, ..Default::default() }, simulated: true });
        user.wait(3.0);
        user.state().drawn
    };
    assert!(under(40.0).triangles < before.triangles / 3.0);
    assert_eq!(under(8.0), before);
}

#[test]
fn a_new_role_asks_for_a_new_kit_and_the_gallery_shows_what_that_makes() {
    let mut user = Designer::new("Traveller");
    user.act(DetailAction::Open { topic: DetailTopic::Model { name: "Barrel".into() } });
    let [own, _] = user.state().model.unwrap();
    user.edit(DetailEdit::Assign { assignment: Assignment { role: DetailRole::Item, ..own } });
    assert!(user.state().needs_kit);
    let make = |detail: &mut Detail, context: &mut Context| {
        let (job, settlement, before) = detail.begin_kit();
        let kit = job.run(settlement, before.clone(), |_| {});
        detail.finish_kit(context, &job, kit);
    };
    user.0.with(make).unwrap();
    user.act(DetailAction::SetComparing { comparing: true });
    let state = user.state();
    let exhibits = state.gallery.unwrap().exhibits;
    assert!(!state.needs_kit && exhibits.iter().any(|exhibit| exhibit.label == "Their pile"));
    assert!(exhibits[..5].is_sorted_by(|finer, coarser| finer.triangles >= coarser.triangles), "{exhibits:?}");
    assert!(exhibits[0].error == Some(0.0) && exhibits[4].error > exhibits[1].error);
}

#[test]
fn a_frozen_view_keeps_its_verdicts_and_the_last_player_stays() {
    let mut user = Designer::new("Innkeeper");
    let guises = user.state().guises;
    user.act(DetailAction::SetFrozen { frozen: true });
    user.0.act(Action::Zoom { factor: 9.0 }).unwrap();
    assert_eq!(user.state().guises, guises);
    (1..user.state().players.len()).for_each(|_| user.edit(DetailEdit::Remove));
    assert!(user.0.act(Action::Detail { action: DetailAction::Edit { edit: DetailEdit::Remove } }).is_err());
}

#[test]
fn an_army_costs_more_steps_than_a_party_and_so_does_a_crowd() {
    let mut user = Designer::new("Commander");
    let [army, party] = ["Host", "Watch"].map(|name| user.ask(name, "").steps.unwrap());
    assert_eq!([army.own_rank, party.own_rank], [1.25, 0.5]);
    user.edit(DetailEdit::Attack { attacking: true });
    assert!(!user.ask("Host", "Merged").targetable);

    let before = user.state().steps.crowd;
    user.change_player(|player| player.bystanders = 600);
    assert!(user.state().steps.crowd > before + 0.25);
}

#[test]
fn slow_frames_of_the_viewer_itself_lower_detail_and_blur_textures() {
    let mut user = Designer::new("Traveller");
    user.change_player(|player| {
        player.client.automatic = true;
        player.client.sensitivity = 10;
    });
    let before = (user.state().drawn.triangles, user.ask("Crag", "Drawn").textures);
    (0..100).for_each(|_| user.0.timed(40.0, 38.0));
    assert!(user.state().drawn.triangles < before.0 / 2.0);
    assert_eq!([before.1, user.why().textures], [Some(TextureDetail::Full), Some(TextureDetail::Basic)]);
    let is_blurred = |look| matches!(look, cullery_render::Look::Plain(coat) if coat.blur > 0.0);
    assert!(user.0.frame().draws.iter().any(|draw| is_blurred(draw.look)));
}

#[test]
fn a_model_may_have_thresholds_of_its_own() {
    let mut user = Designer::new("Traveller");
    let name = user.ask("Rampart", "Drawn").model.unwrap().0;
    user.act(DetailAction::SetPoints { points: 90.0 });
    assert_eq!(user.condition(), Condition::Whole);
    user.act(DetailAction::Open { topic: DetailTopic::Model { name } });
    let [own, _] = user.state().model.unwrap();
    let damage = Some(DamageSettings { first: 90.0, ..Default::default() });
    user.edit(DetailEdit::Assign { assignment: Assignment { damage, ..own } });
    assert_eq!(user.condition(), Condition::Damage1);
}

#[test]
fn the_players_camera_stays_behind_while_models_are_compared() {
    let mut user = Designer::new("Traveller");
    let [own, _] = user.0.cameras();
    user.act(DetailAction::Open { topic: DetailTopic::Model { name: "Barrel".into() } });
    user.act(DetailAction::SetComparing { comparing: true });
    assert!(user.0.cameras()[0] != own && user.0.cameras()[1] == own);
}
