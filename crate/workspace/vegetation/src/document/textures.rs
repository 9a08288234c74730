//! The textures of bare ground, from its geology. They have a texel for each sample of the maps.

use cullery_core::landscape::{Grid, Terrain};
use cullery_core::math::smoothstep;
use cullery_core::vegetation::{Map, Maps};
use glam::{Vec3, Vec4, vec3};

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

/// See [`Baked::color_texture`](super::Baked::color_texture).
pub fn bake_color(terrain: &Terrain, maps: &Maps) -> Grid<[u8; 4]> {
    let soil = &maps[Map::SoilDepth].values;
    let rock = &maps[Map::Rock].values;
    let talus = &maps[Map::Talus].values;
    let wetness = &maps[Map::Wetness].values;
    let shore = &maps[Map::WaterDistance].values;
    let aridity = &maps[Map::Aridity].values;
    let temperature = &maps[Map::Temperature].values;
    let grid = &maps.heights;
    grid.map_indices(|at| {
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
        let is_known = terrain.is_known(maps.area.point_at(grid.uv_of(at % grid.columns, at / grid.columns)));
        to_bytes(if is_known {
            color.sqrt().extend(bare.max(talus[at] * 0.6) * (1.0 - snow))
        } else {
            NO_DATA.sqrt().extend(0.0)
        })
    })
}

/// See [`Baked::normal_texture`](super::Baked::normal_texture).
pub fn bake_normals(maps: &Maps) -> Grid<[u8; 4]> {
    let soil = &maps[Map::SoilDepth].values;
    let wetness = &maps[Map::Wetness].values;
    let aridity = &maps[Map::Aridity].values;
    let rises = maps.gradients();
    rises.map_indices(|at| {
        let normal = (-rises.values[at] / (1.0 + rises.values[at].length_squared()).sqrt() + 1.0) / 2.0;
        let parched = smoothstep(0.9, 0.2, aridity[at])
            + 0.4 * smoothstep(6.0, 2.0, wetness[at])
            + 0.3 * smoothstep(0.7, 0.1, soil[at]);
        to_bytes(normal.extend(maps.sky_visibility.values[at]).extend(parched))
    })
}

fn to_bytes(channels: Vec4) -> [u8; 4] {
    (channels * 255.0 + 0.5).to_array().map(|byte| byte as u8)
}
