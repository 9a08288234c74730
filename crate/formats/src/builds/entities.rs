//! The furniture among a build's entities.

use std::collections::BTreeMap;
use std::sync::Arc;

use cullery_core::geometry::Aabb;
use fastnbt::{Value, nbt};
use glam::{DVec3, IVec3, Vec3};
use serde::{Deserialize, Serialize};

/// A piece of furniture, as the game stores it.
pub struct Entity {
    item: String,
    position: [f64; 3],
    yaw: f32,
}

impl Entity {
    pub fn cell(&self) -> IVec3 {
        DVec3::from(self.position).floor().as_ivec3()
    }

    /// As an entity of a Sponge schematic whose lowest cell is `corner`.
    pub(super) fn to_sponge(&self, corner: IVec3) -> Value {
        let position = (DVec3::from(self.position) - corner.as_dvec3()).to_array().to_vec();
        let data = nbt!({ "Rotation": [self.yaw, 0f32], "BukkitValues": { "nexo:furniture": self.item.as_str() } });
        nbt!({ "Id": "minecraft:item_display", "Pos": position, "Data": data })
    }
}

/// Each entity comes with the cell that its position is counted from. WorldEdit's older formats keep positions in the
/// world, where the build's corner was at `corner`, although other writers of the same formats do not.
pub fn furniture<'a>(
    entities: impl Iterator<Item = (&'a Value, IVec3)>,
    corner: [i32; 3],
    build: Aabb,
) -> Vec<Placement> {
    let found: Vec<_> = entities.filter_map(|(entity, origin)| Some((read(entity)?, origin))).collect();
    let from =
        |corner: [i32; 3], at: [f64; 3]| Vec3::from([0, 1, 2].map(|axis| (at[axis] - f64::from(corner[axis])) as f32));
    let inside = |corner| found.iter().filter(|(entity, _)| build.contains(from(corner, entity.position))).count();
    let corner = if inside(corner) >= inside([0; 3]) { corner } else { [0; 3] };
    let mut counts = BTreeMap::new();
    let placed = found.iter().map(|(Entity { item, position, yaw }, origin)| {
        let at = from(corner, *position) + origin.as_vec3();
        let number = counts.entry(item).or_insert(0);
        *number += 1;
        // Nexo puts most entities in the middle of their block.
        let position = if (at.y.rem_euclid(1.0) - 0.5).abs() < 0.02 { at.with_y(at.y.floor()) } else { at };
        Placement {
            id: format!("{item}-{number}").into(),
            item: item.as_str().into(),
            position,
            yaw: *yaw,
            world: "".into(),
        }
    });
    placed.collect()
}

/// None unless it is furniture. Some formats keep most of an entity's data one level down.
pub(super) fn read(entity: &Value) -> Option<Entity> {
    let inner = ["Data", "nbt", "Extra"].into_iter().find_map(|key| child(entity, key)).unwrap_or(entity);
    let field =
        |keys: &[&str]| [entity, inner].into_iter().find_map(|each| keys.iter().find_map(|key| child(each, key)));
    let numbers = |keys: &[&str]| match field(keys)? {
        Value::List(list) => list.iter().map(Value::as_f64).collect::<Option<Vec<_>>>(),
        _ => None,
    };
    // Seats and hitboxes may carry the same tag.
    field(&["Id", "id"])?.as_str().filter(|kind| kind.ends_with("item_display"))?;
    let item = child(field(&["BukkitValues"])?, "nexo:furniture")?.as_str()?;
    let yaw = numbers(&["Rotation"]).and_then(|angles| angles.first().copied()).unwrap_or_default();
    Some(Entity { item: item.into(), position: numbers(&["pos", "Pos"])?.try_into().ok()?, yaw: yaw as f32 })
}

fn child<'a>(compound: &'a Value, key: &str) -> Option<&'a Value> {
    if let Value::Compound(entries) = compound { entries.get(key) } else { None }
}

/// One piece of furniture, as a build or a table of placements gives it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub id: Arc<str>,
    pub item: Arc<str>,
    pub position: Vec3,
    pub yaw: f32,
    /// The name of its world. It is empty for the build's own.
    pub world: Arc<str>,
}
