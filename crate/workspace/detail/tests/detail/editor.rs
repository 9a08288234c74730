//! A designer in the sample town, which stands on level ground here.

use std::sync::LazyLock;

use cullery_core::detail::{
    Condition, Conflict, DamageSettings, DetailRole, Fate, LoadSettings, LodState, Quality, TextureDetail,
};
use cullery_detail::Detail;
use cullery_detail::document::{Document, Force, ModelAssignment, Viewer};
use cullery_detail::editor::{
    DetailAction, DetailEdit, DetailState, DetailTool, DetailTopic, DetailWhy, System, Systems,
};
use cullery_detail::jobs::DetailJob;
use cullery_document::{Invalid, Workspace};
use cullery_editor::{Action, Editor, Phase, Pointer, Ticket};
use cullery_formats::Sources;

static TOWN: LazyLock<Document> = LazyLock::new(cullery_detail::sample::town_without_terrain);

struct Designer(Editor<Detail>);

impl Designer {
    fn new(player: &str) -> Self {
        let mut user = Self(Editor::new(TOWN.clone()));
        user.0.act(Action::Resize { size: [1600.0, 900.0], pixels: [1600, 900] }).expect("allowed");
        user.play_as(player);
        user
    }

    fn act(&mut self, action: DetailAction) {
        self.0.act(Action::Workspace { action }).and_then(|()| self.0.act(Action::EndGesture)).expect("allowed");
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
        for _ in 0..12 {
            self.0.advance(0.0);
        }
        self.0.describe().1
    }

    fn count(&mut self, lod_state: LodState) -> usize {
        self.state().lod_states.iter().find(|each| each.0 == lod_state).map_or(0, |each| each.1)
    }

    fn saving(&mut self, system: System) -> f64 {
        self.state().savings.iter().find(|each| each.0 == system).expect("it is present").1.triangles
    }

    /// Selects the first object of a name whose verdict starts with some words.
    fn ask(&mut self, name: &str, verdict: &str) -> DetailWhy {
        self.state();
        let rows = self.0.workspace().list_objects(name).objects;
        let row = rows.iter().find(|row| row.verdict.starts_with(verdict));
        self.act(DetailAction::Select { target: row.unwrap_or_else(|| panic!("none {verdict} in {rows:?}")).target });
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
        let pointer = |phase| Pointer::mouse(phase, at);
        [Phase::Down, Phase::Up].into_iter().try_for_each(|phase| self.0.act(Action::Pointer(pointer(phase))))
    }

    fn assign_role(&mut self, name: &str, role: DetailRole) {
        self.act(DetailAction::Open { topic: DetailTopic::Model { name: name.into() } });
        let [own, _] = self.state().model.expect("such a model");
        self.edit(DetailEdit::Assign { assignment: ModelAssignment { role, ..own } });
    }

    /// Begins and runs the job that is due. The editor has not been given its result yet.
    fn run_due_job(&mut self) -> (Ticket<DetailJob>, (Document, ())) {
        let job = self.0.due(0.0, false).expect("a job is due").job;
        let ticket = self.0.begin(job, 0.0);
        let result = Detail::run(&ticket.job, self.0.document().clone(), &Sources::default(), &mut |_| {});
        (ticket, result.expect("it runs"))
    }

    fn wait(&mut self, seconds: f32) {
        for _ in 0..(seconds * 20.0) as usize {
            self.0.pulse(0.05);
        }
    }
}

#[test]
fn the_sample_has_no_problems_and_each_system_saves_something_until_it_is_off() {
    let mut user = Designer::new("Merchant");
    assert_eq!(user.0.describe().0.problems, []);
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
fn why_names_the_system_that_hides_an_object() {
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
    let [wall, crag] = ["Rampart", "Crag"].map(|name| user.ask(name, "").bias.unwrap());
    user.edit(DetailEdit::Force {
        index: 0,
        force: Force { attacking: true, ..TOWN.work.deployment.forces[0].clone() },
    });
    let besieged = user.ask("Rampart", "");
    assert_eq!((besieged.area.1, besieged.bias.unwrap().total() - wall.total()), (Conflict::Siege, 2.5));
    assert_eq!(user.ask("Crag", "").bias, Some(crag));
}

#[test]
fn a_player_without_abstraction_sees_no_block_or_proxy_and_the_data_never_changes() {
    let mut user = Designer::new("Commander");
    user.edit(DetailEdit::Attack { attacking: true });
    assert!(user.count(LodState::Merged) > 500);
    user.change_player(|player| player.client.abstraction = false);
    assert_eq!([user.count(LodState::Merged), user.count(LodState::Block)], [0, 0]);
    for _ in 0..2 {
        user.0.act(Action::Undo).unwrap();
    }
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
        user.edit(DetailEdit::Assign { assignment: ModelAssignment { fate, ..own.clone() } });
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
        user.edit(DetailEdit::Assign { assignment: ModelAssignment { fate: Fate::Respawn, ..own } });
        user.wait(11.0);
        assert_eq!(user.condition(), Condition::Whole);
    }
}

#[test]
fn a_siege_does_damage_while_the_clock_runs_and_none_of_that_is_work() {
    let mut user = Designer::new("Traveller");
    user.edit(DetailEdit::Attack { attacking: true });
    user.wait(3.0);
    let version = user.0.describe().0.version;
    assert_eq!(user.state().damaged, 0);
    user.0.act(Action::SetPlaying { playing: true }).unwrap();
    user.wait(60.0);
    assert!(user.state().damaged > 20 && user.0.describe().0.version == version);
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
    let mut pick = |cost: f32| {
        user.act(DetailAction::SetLoad { settings: LoadSettings { cost, ..Default::default() }, simulated: true });
        user.wait(3.0);
        user.state().drawn
    };
    assert!(pick(40.0).triangles < before.triangles / 3.0);
    assert_eq!(pick(8.0), before);
}

#[test]
fn a_new_role_asks_for_a_new_lod_set_and_the_gallery_shows_what_that_makes() {
    let mut user = Designer::new("Traveller");
    user.assign_role("Barrel", DetailRole::Item);
    let (ticket, result) = user.run_due_job();
    let version = user.0.describe().0.version;
    assert_eq!(user.0.finish(ticket, result, 0.0), Ok(true));
    assert_eq!(user.0.describe().0.version, version);
    user.act(DetailAction::SetComparing { comparing: true });
    let state = user.state();
    let items = state.gallery.unwrap().items;
    assert!(user.0.due(0.0, false).is_none());
    assert!(items[..5].is_sorted_by(|finer, coarser| finer.triangles >= coarser.triangles), "{items:?}");
    assert!(items[0].error == Some(0.0) && items[4].error > items[1].error);
}

#[test]
fn a_frozen_view_keeps_its_verdicts_and_the_last_player_stays() {
    let mut user = Designer::new("Innkeeper");
    let lod_states = user.state().lod_states;
    user.act(DetailAction::SetFrozen { frozen: true });
    user.0.act(Action::Zoom { factor: 9.0 }).unwrap();
    assert_eq!(user.state().lod_states, lod_states);
    for _ in 1..user.state().players.len() {
        user.edit(DetailEdit::Remove);
    }
    assert!(user.0.act(Action::Workspace { action: DetailAction::Edit { edit: DetailEdit::Remove } }).is_err());
}

#[test]
fn an_army_adds_more_bias_than_a_party_and_so_does_a_crowd() {
    let mut user = Designer::new("Commander");
    let [army, party] = ["Host", "Watch"].map(|name| user.ask(name, "").bias.unwrap());
    assert_eq!([army.own_rank, party.own_rank], [1.25, 0.5]);
    user.edit(DetailEdit::Attack { attacking: true });
    assert!(!user.ask("Host", "Merged").targetable);

    let before = user.state().bias.crowd;
    user.change_player(|player| player.bystanders = 600);
    assert!(user.state().bias.crowd > before + 0.25);
}

#[test]
fn slow_frames_of_the_viewer_itself_lower_detail_and_blur_textures() {
    let mut user = Designer::new("Traveller");
    user.change_player(|player| {
        player.client.automatic = true;
        player.client.sensitivity = 10;
    });
    let before = (user.state().drawn.triangles, user.ask("Crag", "Drawn").textures);
    for _ in 0..100 {
        user.0.timed(40.0, 38.0);
    }
    assert!(user.state().drawn.triangles < before.0 / 2.0);
    assert_eq!([before.1, user.why().textures], [Some(TextureDetail::Full), Some(TextureDetail::Basic)]);
    let is_blurred = |look| matches!(look, cullery_render::Shading::Overridden(coat) if coat.mip_bias > 0.0);
    assert!(user.0.frame().draws.iter().any(|draw| is_blurred(draw.shading)));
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
    user.edit(DetailEdit::Assign { assignment: ModelAssignment { damage, ..own } });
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

#[test]
fn a_lod_set_is_dropped_only_if_the_rules_that_it_was_built_for_have_changed() {
    let mut user = Designer::new("Traveller");
    user.assign_role("Barrel", DetailRole::Item);
    let (ticket, result) = user.run_due_job();
    user.assign_role("Barrel", DetailRole::Ornament);
    assert_eq!(user.0.finish(ticket, result, 0.0), Ok(false));
    assert!(user.0.document().assets.lod_set == TOWN.assets.lod_set);

    let (ticket, result) = user.run_due_job();
    user.edit(DetailEdit::AddArea);
    assert_eq!(user.0.finish(ticket, result, 0.0), Ok(true));
    assert_eq!(user.state().areas.len(), TOWN.work.deployment.districts.len() + 1);
}

#[test]
fn building_the_lod_set_keeps_the_other_assets() {
    let mut user = Designer::new("Traveller");
    user.assign_role("Barrel", DetailRole::Item);
    let (_, (Document { assets, .. }, ())) = user.run_due_job();
    let before = &TOWN.assets;
    assert!(assets.gltf == before.gltf && assets.scene == before.scene && assets.level == before.level);
    assert!(assets.lod_set != before.lod_set);
}
