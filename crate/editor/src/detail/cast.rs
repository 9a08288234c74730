//! All that stands on the stage: the settlement's things, then the units of its forces, and the groups that they merge with.

use std::sync::Arc;

use cullery_core::detail::{DetailRole, Group, GroupKind, LodSelector, Rank, Subject};
use cullery_core::geometry::Aabb;
use cullery_core::scene::Mesh;
use cullery_document::detail::{Deployment, DetailScene, Force, LodSet};
use cullery_proxies::Clay;
use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};

#[derive(Default)]
pub struct Instances {
    pub actors: Vec<Actor>,
    /// The kit's clusters, and then the formations.
    pub bands: Vec<Band>,
}

pub struct Actor {
    pub design: usize,
    pub role: DetailRole,
    pub placement: Affine3A,
    pub bounds: Aabb,
    pub area: usize,
    /// The innermost that it is in.
    pub band: Option<usize>,
    /// Of a unit: its force, and its number in that.
    pub unit: Option<[usize; 2]>,
}

pub struct Band {
    pub name: String,
    pub group: Group,
    pub members: Vec<usize>,
    pub proxy: Arc<Mesh>,
    pub placement: Affine3A,
}

impl Instances {
    /// `ground` gives the point to stand on.
    pub fn new(settlement: &DetailScene, kit: &LodSet, deployment: &Deployment, ground: impl Fn(Vec2) -> Vec3) -> Self {
        let area_of = |bounds: Aabb| deployment.area_at(bounds.centre().xz());
        let actors = settlement.things.iter().map(|thing| Actor {
            design: thing.design,
            role: kit.basis.roles[thing.design],
            placement: thing.placement,
            bounds: thing.bounds,
            area: area_of(thing.bounds),
            band: None,
            unit: None,
        });
        let mut cast = Self { actors: actors.collect(), bands: Vec::new() };
        for cluster in &kit.clusters {
            let area = area_of(cluster.bounds);
            let parent = cluster.parent;
            cast.add_band(Band {
                name: cluster.name.clone(),
                group: Group { area, parent, ..Group::new(cluster.kind, cluster.bounds) },
                members: cluster.members.clone(),
                proxy: kit.proxies[cluster.proxy].mesh.clone(),
                placement: cluster.placement,
            });
        }
        let heart = settlement.bounds().centre().xz();
        for (place, force) in deployment.forces.iter().enumerate() {
            let first = cast.actors.len();
            cast.muster(place, (heart - force.at).normalize_or(Vec2::Y), settlement, deployment, &ground);
            if force.rank != Rank::Individual {
                cast.form_up(force, (first..cast.actors.len()).collect());
                cast.reform(cast.bands.len() - 1, settlement, kit, |_| true);
            }
        }
        cast
    }

    pub fn levels(&self, deployment: &Deployment) -> LodSelector {
        let subject = |actor: &Actor| Subject {
            area: actor.area,
            rank: actor.unit.map_or(Rank::Individual, |[force, _]| deployment.forces[force].rank),
            group: actor.band,
            ..Subject::new(actor.role, actor.bounds.centre(), actor.bounds.radius())
        };
        let subjects: Vec<_> = self.actors.iter().map(subject).collect();
        LodSelector::new(&subjects, self.bands.iter().map(|band| band.group).collect())
    }

    /// Makes a formation's proxy of those of its units that `stand`.
    pub fn reform(&mut self, band: usize, settlement: &DetailScene, kit: &LodSet, stands: impl Fn(usize) -> bool) {
        let standing = self.bands[band].members.iter().filter(|&&unit| stands(unit)).map(|&unit| &self.actors[unit]);
        let clay = Clay::joined(standing.map(|unit| (&kit.chains[unit.design].clays[2], unit.placement)));
        self.bands[band].proxy = Arc::new(clay.mesh(settlement.proxy_material()));
    }

    /// The outermost band of an actor.
    pub fn home(&self, actor: usize) -> Option<usize> {
        self.actors[actor].band.map(|band| self.bands[band].group.parent.unwrap_or(band))
    }

    pub fn bounds(&self) -> Aabb {
        self.actors.iter().map(|actor| actor.bounds).collect::<Aabb>()
    }

    fn add_band(&mut self, band: Band) {
        band.members.iter().for_each(|&member| self.actors[member].band = Some(self.bands.len()));
        self.bands.push(band);
    }

    fn muster(
        &mut self,
        place: usize,
        toward: Vec2,
        settlement: &DetailScene,
        deployment: &Deployment,
        ground: impl Fn(Vec2) -> Vec3,
    ) {
        let force = &deployment.forces[place];
        let height = deployment.settings.unit_height;
        let own = force.model.as_ref().and_then(|name| settlement.design_named(name));
        let design = own.unwrap_or(settlement.designs.len() - 1);
        let bounds = settlement.designs[design].bounds;
        let stance = settlement.designs[design].stance;
        let standing = bounds.transformed(stance);
        let stance = Affine3A::from_translation(-standing.centre().with_y(standing.min.y)) * stance;
        let scale = Vec3::splat(own.map_or(height, |_| 1.0));
        let turn = Quat::from_rotation_y(toward.x.atan2(toward.y));
        let area = deployment.area_at(force.at);
        self.actors.extend(force.places(toward, height).enumerate().map(|(number, at)| {
            let placement = Affine3A::from_scale_rotation_translation(scale, turn, ground(at)) * stance;
            let role = DetailRole::Unit;
            let bounds = bounds.transformed(placement);
            let unit = Some([place, number]);
            Actor { design, role, placement, bounds, area, band: None, unit }
        }));
    }

    fn form_up(&mut self, force: &Force, members: Vec<usize>) {
        let bounds = members.iter().map(|&unit| self.actors[unit].bounds).collect::<Aabb>();
        let group =
            Group { area: self.actors[members[0]].area, rank: force.rank, ..Group::new(GroupKind::Formation, bounds) };
        self.add_band(Band {
            name: force.name.clone(),
            group,
            members,
            proxy: Arc::default(),
            placement: Affine3A::IDENTITY,
        });
    }
}
