//! The parts of adaptive detail with no editor on them, for the benchmark.

use cullery_core::detail::{
    AreaActivity, ClientOptions, Conflict, DetailRole, FrameRateController, Group, GroupKind, LoadSettings,
    LodSelector, LodState, Policy, Situation, Subject,
};
use cullery_core::geometry::{Aabb, Camera, r2_point};
use cullery_core::scene::{Mesh, Primitive, Topology};
use cullery_proxies::{LodTarget, Simplifier, build_lods, simplify};
use glam::{Vec3, Vec3Swizzles};
use wasm_bindgen::prelude::*;

const IN_A_BUILDING: usize = 25;

/// Objects of every role, in buildings that are spread over a square kilometre and four areas.
#[wasm_bindgen]
pub struct Throng {
    levels: LodSelector,
    situation: Situation,
}

#[wasm_bindgen]
impl Throng {
    #[wasm_bindgen(constructor)]
    pub fn new(count: usize) -> Self {
        let site = |building: usize| ((r2_point(building) - 0.5) * 1000.0).extend(3.0).xzy();
        let group = |building: usize| Group {
            area: building % 4,
            ..Group::new(GroupKind::Building, Aabb::around([site(building)]).grown(5.0))
        };
        let subject = |object: usize| {
            let building = object / IN_A_BUILDING;
            let [across, size] = r2_point(object).to_array();
            let alone = Subject::new(DetailRole::ALL[object % 9], site(building) + across * 4.0, 0.1 + size * 3.0);
            Subject { area: building % 4, group: Some(building), ..alone }
        };
        let areas = [Conflict::Peace, Conflict::Battle, Conflict::Siege, Conflict::War]
            .map(|conflict| AreaActivity { conflict, crowd: 100 });
        Self {
            levels: LodSelector::new(
                &(0..count).map(subject).collect::<Vec<_>>(),
                (0..count.div_ceil(IN_A_BUILDING)).map(group).collect(),
            ),
            situation: Situation { areas: areas.into(), ..Situation::default() },
        }
    }

    /// Decides and reads every object's LOD state. Returns how many are drawn on their own.
    pub fn frame(&mut self, x: f32, z: f32) -> usize {
        self.levels.update(&Policy::default(), &self.situation, &Camera::looking(Vec3::new(x, 8.0, z), Vec3::X));
        self.levels.lod_states().iter().filter(|&&state| state < LodState::Merged).count()
    }
}

/// The seconds and the steps after each frame, at sensitivity 10. Each of `costs`, in milliseconds, lasts for so many seconds.
#[wasm_bindgen]
pub fn govern(costs: &[f32], seconds: f32) -> Vec<f32> {
    let client = ClientOptions { automatic: true, sensitivity: 10, ..ClientOptions::default() };
    let mut governor = FrameRateController::default();
    let mut now = 0.0;
    let mut trace = Vec::new();
    while let Some(&cost) = costs.get((now / seconds) as usize) {
        let frame = LoadSettings { cost, ..LoadSettings::default() }.simulate_frame(governor.bias());
        governor.observe(frame, &client);
        now += frame.interval / 1000.0;
        trace.extend([now, governor.bias().total()]);
    }
    trace
}

/// A mesh of one material.
#[wasm_bindgen]
pub struct Specimen(Mesh);

#[wasm_bindgen]
impl Specimen {
    #[wasm_bindgen(constructor)]
    pub fn new(positions: &[f32], normals: &[f32], corners: &[u32]) -> Self {
        let [positions, normals] = [positions, normals].map(|list| bytemuck::cast_slice(list).to_vec());
        let triangles = corners.as_chunks().0.to_vec();
        let primitives = vec![Primitive { topology: Topology::Triangles, range: 0..triangles.len(), material: 0 }];
        Self(Mesh { positions, normals, triangles, primitives, ..Mesh::default() })
    }

    pub fn reduced(&self, share: f32) -> Self {
        Self(simplify(&self.0, share, None))
    }

    /// Builds LODs as an export does, with the error of each measured and held under `limit`. Returns how many it built.
    pub fn measured(&self, shares: &[f32], limit: f32) -> usize {
        let simplifier = Simplifier::new(&self.0, &[], &[]);
        let target = |(&share, level)| LodTarget::of_level(level, share, Some(limit), simplifier.size());
        build_lods(&simplifier, &shares.iter().zip(1..).map(target).collect::<Vec<_>>()).iter().flatten().count()
    }

    pub fn positions(&self) -> Vec<f32> {
        bytemuck::cast_slice(&self.0.positions).to_vec()
    }

    pub fn corners(&self) -> Vec<u32> {
        self.0.triangles.as_flattened().to_vec()
    }
}
