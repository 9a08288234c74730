//! The wind, the rain and the sun, and how plants bend.

use glam::{Affine3A, Vec2, Vec3, Vec3A, Vec3Swizzles};

use super::Plant;

/// Each plant that sways has so many. Each moves one slice of its height.
pub const BONES_PER_INSTANCE: usize = 4;
/// The wind that a species' sway is given for, in m/s.
const FRESH_BREEZE: f32 = 10.0;
/// It is late spring in either hemisphere. In degrees.
const DECLINATION: f32 = 18.0;

crate::settings! {
    #[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
    pub struct WeatherSettings {
        /// By the sun, in late spring at the terrain's latitude.
        hour: f32 = 15.5, "Time of day", 4.0 to 20.0 by 0.1 "h";
        /// How hard it rains. The ground and the grass grow dark, less so under crowns.
        rain: f32 = 0.0, "Rain", 0.0 to 1.0 by 0.05 "";
        /// Where it blows from, clockwise from north.
        wind_from: f32 = 270.0, "Wind from", 0.0 to 360.0 by 5.0 "°";
        /// Gusts travel downwind at this speed.
        wind_speed: f32 = 5.0, "Wind speed", 0.0 to 25.0 by 0.5 "m/s";
        /// From a steady wind to one that is all gusts.
        gusts: f32 = 0.7, "Gusts", 0.0 to 1.0 by 0.05 "";
        /// How many leaves the GPU sets adrift around the view.
        leaves: u32 = 1500, "Drifting leaves", 0 to 8000 by 100 "";
    }
}

/// The air at one moment. `wind_at` in air.glsl does the same sums.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wind {
    pub toward: Vec2,
    /// 1 is a fresh breeze.
    pub strength: f32,
    pub gusts: f32,
    /// How far the air has come, in metres. It is summed, so that gusts do not leap when the speed changes.
    pub travelled: f32,
    pub seconds: f32,
}

impl WeatherSettings {
    /// The unit vector toward it.
    pub fn sun(&self, latitude: f32) -> Vec3 {
        let angles = [latitude, DECLINATION.copysign(latitude), (self.hour - 12.0) * 15.0];
        let [place, season, hour] = angles.map(|degrees| Vec2::from_angle(degrees.to_radians()));
        let noon = season.x * hour.x;
        Vec3::new(-season.x * hour.y, place.y * season.y + place.x * noon, place.y * noon - place.x * season.y)
    }
}

impl Wind {
    pub fn after(self, seconds: f32, weather: &WeatherSettings) -> Self {
        Self {
            toward: Vec2::from_angle(weather.wind_from.to_radians()).perp(),
            strength: weather.wind_speed / FRESH_BREEZE,
            gusts: weather.gusts,
            travelled: self.travelled + weather.wind_speed * seconds,
            seconds: self.seconds + seconds,
        }
    }

    /// How hard it blows at a place. Gusts are wavy fronts, about 25 m apart, that the air carries along.
    pub fn at(&self, at: Vec2) -> f32 {
        let along = at.dot(self.toward) - self.travelled;
        let across = self.toward.perp_dot(at);
        let crest = 0.5 + 0.5 * wave(along * 0.04 + 0.25 * wave(across * 0.017 + along * 0.007));
        let gust = crest * crest * (0.7 + 0.3 * wave(across * 0.029 - along * 0.011));
        self.strength * (1.0 + self.gusts * (2.2 * gust - 0.7))
    }

    /// From the space of a model that is `height` tall to the world's, for each slice from the foot up.
    /// Neighbours agree where they meet. In a fresh breeze the top leans by `sway` times the height.
    /// bend.glsl does the same sums.
    pub fn bones(&self, plant: &Plant, height: f32, sway: f32) -> [Affine3A; BONES_PER_INSTANCE] {
        const SLICES: f32 = BONES_PER_INSTANCE as f32;
        let rest = plant.transform();
        let at = plant.position.xz();
        let tall = height * plant.scale;
        let lean = self.at(at) * sway;
        // A tall stem swings slowly, and no two in step.
        let lean = lean / (1.0 + lean);
        let phase = self.seconds * 0.9 / tall.sqrt() + at.x * 0.37 + at.y * 0.61;
        let aside = self.toward.perp() * 0.2 * wave(phase * 0.73);
        let mut below = Vec3A::ZERO;
        std::array::from_fn(|slice| {
            let share = (slice + 1) as f32 / SLICES;
            let bend = (self.toward * (1.0 + 0.35 * wave(phase - share * 0.2)) + aside) * lean * share;
            let above = Vec3A::new(bend.x, -0.6 * bend.length_squared(), bend.y) * share * tall;
            let mut bone = rest;
            let step = above - below;
            bone.matrix3.y_axis += step * SLICES / height;
            bone.translation += std::mem::replace(&mut below, above) - step * slice as f32;
            bone
        })
    }
}

/// Close to the sine of so many turns, at a fraction of the cost.
fn wave(turns: f32) -> f32 {
    let within = 1.0 - 2.0 * (turns - turns.floor());
    4.0 * within * (1.0 - within.abs())
}
