//! Makes the LODs of a file's meshes, to ratios, a triangle budget or distances.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::scene::{NodeId, Pose, Scene};
use cullery_proxies::{Lod, LodTarget, Motion, Simplifier, build_lods, find_pinned_vertices};
use glam::Affine3A;

use super::families::Family;
use super::options::{ChainOptions, LodTargets};

/// A missed budget is tried again so often, with what the stubborn meshes keep taken from the others.
const BUDGET_ROUNDS: usize = 5;

/// For each mesh, what to draw at each target. None is the mesh itself.
pub type Reduced = BTreeMap<usize, Vec<Option<Arc<Lod>>>>;

/// One LOD of one family.
pub struct Step {
    pub level: usize,
    pub triangles: usize,
    pub error: f32,
    pub source: Source,
}

pub enum Source {
    /// An index into [`Family::authored`].
    Authored(usize),
    Generated(Arc<Lod>),
    /// The index of its mesh in the output.
    Impostor(usize),
}

/// A mesh, and every place where it is drawn.
struct Use {
    first_node: NodeId,
    placements: Vec<Affine3A>,
}

pub fn reduce(scene: &Scene, families: &[Family], options: &ChainOptions, mut progress: impl FnMut(f32)) -> Reduced {
    let uses = find_uses(scene, families);
    let placed: Vec<_> = uses.iter().map(|(&mesh, own)| (&*scene.meshes[mesh], own.placements.clone())).collect();
    let pinned = find_pinned_vertices(&placed);
    let motion = Motion::new(scene);
    let total: usize = placed.iter().map(|(mesh, _)| mesh.triangles.len()).sum();

    // Each target is a fraction of the triangles, and an error in metres.
    let mut build = |targets: &[(f32, f32)]| -> Reduced {
        let mut done = 0;
        let chains = uses.iter().zip(&pinned).map(|((&index, own), pinned)| {
            let mesh = &scene.meshes[index];
            progress(done as f32 / total as f32);
            done += mesh.triangles.len();
            let simplifier = Simplifier::new(mesh, &motion.key_poses(own.first_node, mesh), pinned);
            let scale = own.placements.iter().map(|placement| max_scale(*placement)).fold(f32::MIN_POSITIVE, f32::max);
            let target = |(&(fraction, metres), level): (&(f32, f32), usize)| {
                LodTarget::of_level(level, fraction, options.limit(), simplifier.size()).within(metres / scale)
            };
            (index, build_lods(&simplifier, &targets.iter().zip(1..).map(target).collect::<Vec<_>>()))
        });
        chains.collect()
    };
    let by_ratios = |ratios: &[f32]| ratios.iter().map(|&ratio| (ratio, f32::INFINITY)).collect::<Vec<_>>();
    match &options.targets {
        LodTargets::Ratios(ratios) => build(&by_ratios(ratios)),
        LodTargets::Distances(distances) => {
            build(&distances.iter().map(|&metres| (0.0, options.error_at(metres))).collect::<Vec<_>>())
        }
        LodTargets::Triangles(budgets) => fit_budgets(scene, families, budgets, |ratios| build(&by_ratios(ratios))),
    }
}

fn fit_budgets(
    scene: &Scene,
    families: &[Family],
    budgets: &[usize],
    mut build: impl FnMut(&[f32]) -> Reduced,
) -> Reduced {
    let whole = drawn_triangles(scene, families, &Reduced::new(), 0) as f32;
    let mut ratios: Vec<_> = budgets.iter().map(|&budget| (budget as f32 / whole).min(1.0)).collect();
    let mut reduced = build(&ratios);
    for round in 1..=BUDGET_ROUNDS {
        let before = ratios.clone();
        for ((ratio, &budget), level) in ratios.iter_mut().zip(budgets).zip(1..) {
            let share = budget as f32 / drawn_triangles(scene, families, &reduced, level) as f32;
            // The last round asks for all that the error limit allows.
            if share < 1.0 {
                *ratio *= if round == BUDGET_ROUNDS { 0.0 } else { (share * 0.99).powi(round as i32 + 1) };
            }
        }
        if ratios == before {
            break;
        }
        reduced = build(&ratios);
    }
    reduced
}

/// What the whole model draws with every mesh at one level.
pub fn drawn_triangles(scene: &Scene, families: &[Family], reduced: &Reduced, level: usize) -> usize {
    let drawn = |family: &Family| {
        let step = steps_of(family, reduced).into_iter().rfind(|step| step.level <= level);
        let copies = scene.nodes[family.node].instances.len().max(1);
        step.map_or(family.finest.triangles.len(), |step| step.triangles).saturating_mul(copies)
    };
    families.iter().map(drawn).fold(0, usize::saturating_add)
}

/// The file's own LODs, and those of the generated ones that fit between them.
pub fn steps_of(family: &Family, reduced: &Reduced) -> Vec<Step> {
    let authored = family.authored.iter().enumerate();
    let mut steps: Vec<_> = authored
        .map(|(index, lod)| Step {
            level: lod.level,
            triangles: lod.triangles,
            error: lod.error,
            source: Source::Authored(index),
        })
        .collect();
    let generated = family.mesh.and_then(|mesh| reduced.get(&mesh)).into_iter().flatten();
    for (lod, level) in generated.zip(1..).filter_map(|(lod, level)| Some((lod.as_ref()?, level))) {
        let triangles = lod.mesh.triangles.len();
        let fits = |other: &Step| match other.level.cmp(&level) {
            std::cmp::Ordering::Less => other.triangles > triangles && other.error <= lod.error,
            std::cmp::Ordering::Equal => false,
            std::cmp::Ordering::Greater => other.triangles < triangles && other.error >= lod.error,
        };
        if steps.iter().all(fits) {
            let step = Step { level, triangles, error: lod.error, source: Source::Generated(lod.clone()) };
            steps.insert(steps.partition_point(|other| other.level < level), step);
        }
    }
    steps
}

fn find_uses(scene: &Scene, families: &[Family]) -> BTreeMap<usize, Use> {
    let pose = Pose::rest(scene);
    let mut uses = BTreeMap::new();
    for (mesh, node) in families.iter().filter_map(|family| Some((family.mesh?, family.node))) {
        let own = uses.entry(mesh).or_insert(Use { first_node: node, placements: Vec::new() });
        let deformation = pose.deformation(scene, node);
        let joint = scene.meshes[mesh].influences.first().map(|influences| usize::from(influences.joints[0]));
        let bone = joint.and_then(|joint| deformation.bones.get(joint).copied()).unwrap_or_default();
        own.placements.extend(deformation.instances.iter().map(|&copy| copy * bone));
    }
    uses
}

fn max_scale(Affine3A { matrix3, .. }: Affine3A) -> f32 {
    matrix3.x_axis.length().max(matrix3.y_axis.length()).max(matrix3.z_axis.length())
}
