//! All that is in the world: the scene's instances, then the units of the forces, and the groups that they merge into.

use std::sync::Arc;

use cullery_core::detail::{DetailRole, Group, GroupKind, LodSelector, Rank, Subject};
use cullery_core::geometry::Aabb;
use cullery_core::scene::Mesh;
use cullery_proxies::FlatMesh;
use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};

use crate::document::{Deployment, DetailScene, Force, LodSet};

#[derive(Default)]
pub struct World {
    pub actors: Vec<Actor>,
    /// The LOD set's clusters, and then the formations.
    pub groups: Vec<ActorGroup>,
}

pub struct Actor {
    pub prototype: usize,
    pub role: DetailRole,
    pub placement: Affine3A,
    pub bounds: Aabb,
    pub area: usize,
    /// The innermost group that it is in.
    pub group: Option<usize>,
    /// If it is a unit: the index of its force, and its own index in that force.
    pub unit: Option<[usize; 2]>,
}

pub struct ActorGroup {
    pub name: String,
    /// What LOD selection knows of it.
    pub lod_group: Group,
    pub members: Vec<usize>,
    pub proxy: Arc<Mesh>,
    pub placement: Affine3A,
}

impl World {
    /// `ground` gives the point on the ground at an x and a z.
    pub fn new(scene: &DetailScene, lod_set: &LodSet, deployment: &Deployment, ground: impl Fn(Vec2) -> Vec3) -> Self {
        let area_of = |bounds: Aabb| deployment.area_at(bounds.centre().xz());
        let actors = scene.instances.iter().map(|instance| Actor {
            prototype: instance.prototype,
            role: lod_set.inputs.roles[instance.prototype],
            placement: instance.placement,
            bounds: instance.bounds,
            area: area_of(instance.bounds),
            group: None,
            unit: None,
        });
        let mut world = Self { actors: actors.collect(), groups: Vec::new() };
        for cluster in &lod_set.clusters {
            let area = area_of(cluster.bounds);
            let parent = cluster.parent;
            world.add_group(ActorGroup {
                name: cluster.name.clone(),
                lod_group: Group { area, parent, ..Group::new(cluster.kind, cluster.bounds) },
                members: cluster.members.clone(),
                proxy: lod_set.proxies[cluster.proxy].mesh.clone(),
                placement: cluster.placement,
            });
        }
        let centre = scene.bounds().centre().xz();
        for (index, force) in deployment.forces.iter().enumerate() {
            let first = world.actors.len();
            world.add_units(index, (centre - force.at).normalize_or(Vec2::Y), scene, deployment, &ground);
            if force.rank != Rank::Individual {
                world.add_formation(force, (first..world.actors.len()).collect());
                world.rebuild_formation(world.groups.len() - 1, scene, lod_set, |_| true);
            }
        }
        world
    }

    pub fn new_selector(&self, deployment: &Deployment) -> LodSelector {
        let subject = |actor: &Actor| Subject {
            area: actor.area,
            rank: actor.unit.map_or(Rank::Individual, |[force, _]| deployment.forces[force].rank),
            group: actor.group,
            ..Subject::new(actor.role, actor.bounds.centre(), actor.bounds.radius())
        };
        let subjects: Vec<_> = self.actors.iter().map(subject).collect();
        LodSelector::new(&subjects, self.groups.iter().map(|group| group.lod_group).collect())
    }

    /// Rebuilds a formation's proxy from the units for which `stands` is true.
    pub fn rebuild_formation(
        &mut self,
        group: usize,
        scene: &DetailScene,
        lod_set: &LodSet,
        stands: impl Fn(usize) -> bool,
    ) {
        let standing = self.groups[group].members.iter().filter(|&&unit| stands(unit)).map(|&unit| &self.actors[unit]);
        let flat = FlatMesh::merge(standing.map(|unit| (&lod_set.chains[unit.prototype].flat_hlod, unit.placement)));
        self.groups[group].proxy = Arc::new(flat.to_mesh(scene.proxy_material()));
    }

    /// The outermost group of an actor.
    pub fn root_group(&self, actor: usize) -> Option<usize> {
        self.actors[actor].group.map(|group| self.groups[group].lod_group.parent.unwrap_or(group))
    }

    pub fn bounds(&self) -> Aabb {
        self.actors.iter().map(|actor| actor.bounds).collect::<Aabb>()
    }

    fn add_group(&mut self, group: ActorGroup) {
        for &member in &group.members {
            self.actors[member].group = Some(self.groups.len());
        }
        self.groups.push(group);
    }

    fn add_units(
        &mut self,
        index: usize,
        toward: Vec2,
        scene: &DetailScene,
        deployment: &Deployment,
        ground: impl Fn(Vec2) -> Vec3,
    ) {
        let force = &deployment.forces[index];
        let height = deployment.settings.unit_height;
        let own = force.model.as_ref().and_then(|name| scene.prototype_named(name));
        let prototype = own.unwrap_or(scene.prototypes.len() - 1);
        let bounds = scene.prototypes[prototype].bounds;
        let rest_transform = scene.prototypes[prototype].rest_transform;
        let standing = bounds.transformed(rest_transform);
        let rest_transform = Affine3A::from_translation(-standing.centre().with_y(standing.min.y)) * rest_transform;
        let scale = Vec3::splat(own.map_or(height, |_| 1.0));
        let turn = Quat::from_rotation_y(toward.x.atan2(toward.y));
        let area = deployment.area_at(force.at);
        self.actors.extend(force.unit_positions(toward, height).enumerate().map(|(number, at)| {
            let placement = Affine3A::from_scale_rotation_translation(scale, turn, ground(at)) * rest_transform;
            let role = DetailRole::Unit;
            let bounds = bounds.transformed(placement);
            let unit = Some([index, number]);
            Actor { prototype, role, placement, bounds, area, group: None, unit }
        }));
    }

    fn add_formation(&mut self, force: &Force, members: Vec<usize>) {
        let bounds = members.iter().map(|&unit| self.actors[unit].bounds).collect::<Aabb>();
        let lod_group =
            Group { area: self.actors[members[0]].area, rank: force.rank, ..Group::new(GroupKind::Formation, bounds) };
        self.add_group(ActorGroup {
            name: force.name.clone(),
            lod_group,
            members,
            proxy: Arc::default(),
            placement: Affine3A::IDENTITY,
        });
    }
}
