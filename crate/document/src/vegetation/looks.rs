//! The colours of bare ground, from its geology.

use std::sync::Arc;

use cullery_core::vegetation::{Grid, Map, Maps, Terrain, smoothstep};
use glam::{Vec3, Vec4, vec3};
use serde::{Deserialize, Serialize};

const LOAM: Vec3 = vec3(0.17, 0.115, 0.065);
const PEAT: Vec3 = vec3(0.07, 0.052, 0.032);
const SUBSOIL: Vec3 = vec3(0.24, 0.19, 0.125);
const DUST: Vec3 = vec3(0.46, 0.3, 0.16);
const SAND: Vec3 = vec3(0.36, 0.3, 0.19);
const SCREE: Vec3 = vec3(0.3, 0.28, 0.25);
const GRANITE: Vec3 = vec3(0.23, 0.22, 0.205);
const SANDSTONE: Vec3 = vec3(0.4, 0.21, 0.115);
const SNOW: Vec3 = vec3(0.8, 0.82, 0.86);
const NO_DATA: Vec3 = vec3(0.11, 0.12, 0.135);

/// Two pictures with the maps' samples. Each channel is from 0 to 255.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Looks {
    /// The square root of the linear colour, and how stony the ground is.
    pub earth: Arc<Grid<[u8; 4]>>,
    /// The normal's x and z from −1 to 1, the share of the sky that is seen, and how parched the ground is.
    pub form: Arc<Grid<[u8; 4]>>,
}

impl Looks {
    pub fn new(terrain: &Terrain, maps: &Maps) -> Self {
        let [soil, rock, talus, wetness, shore, aridity, temperature] =
            [Map::SoilDepth, Map::Rock, Map::Talus, Map::Wetness, Map::WaterDistance, Map::Aridity, Map::Temperature]
                .map(|map| &maps[map].values);
        let rises = maps.rises();
        let bytes = |shares: Vec4| (shares * 255.0 + 0.5).to_array().map(|byte| byte as u8);
        let earth = rises.like(|at| {
            let arid = smoothstep(0.55, 0.2, aridity[at]);
            let earth = SUBSOIL
                .lerp(LOAM, smoothstep(0.1, 0.9, soil[at]))
                .lerp(PEAT, smoothstep(7.0, 13.0, wetness[at]) * 0.7)
                .lerp(DUST, arid);
            let earth = earth
                .lerp(SAND, smoothstep(2.5, 0.3, shore[at]) * 0.8)
                .lerp(SCREE.lerp(DUST, arid * 0.6), talus[at].clamp(0.0, 1.0));
            let bare = smoothstep(0.2, 0.7, rock[at]);
            let snow = smoothstep(-3.0, -5.0, temperature[at]) * (1.0 - bare * 0.8);
            let color = earth.lerp(GRANITE.lerp(SANDSTONE, arid), bare).lerp(SNOW, snow)
                * (1.0 - 0.4 * smoothstep(0.6, 0.0, shore[at]));
            let is_known = terrain.is_known(maps.area.point(rises.share(at % rises.columns, at / rises.columns)));
            bytes(if is_known {
                color.sqrt().extend(bare.max(talus[at] * 0.6) * (1.0 - snow))
            } else {
                NO_DATA.sqrt().extend(0.0)
            })
        });
        let form = rises.like(|at| {
            let normal = (-rises.values[at] / (1.0 + rises.values[at].length_squared()).sqrt() + 1.0) / 2.0;
            let parched = smoothstep(0.9, 0.2, aridity[at])
                + 0.4 * smoothstep(6.0, 2.0, wetness[at])
                + 0.3 * smoothstep(0.7, 0.1, soil[at]);
            bytes(normal.extend(maps.openness.values[at]).extend(parched))
        });
        Self { earth: Arc::new(earth), form: Arc::new(form) }
    }
}
