//! The wind, the rain and the sun.

use glam::{Vec2, Vec3};

use crate::landscape::Wind;
/// The wind that a species' sway is given for, in m/s.
const REFERENCE_WIND_SPEED: f32 = 10.0;
/// The sun's declination in degrees: late spring in either hemisphere.
const DECLINATION: f32 = 18.0;

crate::settings! {
    /// The time of day, the rain and the wind.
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

impl WeatherSettings {
    /// The unit vector toward the sun, at a latitude in degrees.
    pub fn sun(&self, latitude: f32) -> Vec3 {
        let angles = [latitude, DECLINATION.copysign(latitude), (self.hour - 12.0) * 15.0];
        let [site, season, hour] = angles.map(|degrees| Vec2::from_angle(degrees.to_radians()));
        let noon = season.x * hour.x;
        Vec3::new(-season.x * hour.y, site.y * season.y + site.x * noon, site.y * noon - site.x * season.y)
    }
}

impl Wind {
    /// The wind after `seconds` more of this weather.
    pub fn advanced(self, seconds: f32, weather: &WeatherSettings) -> Self {
        Self {
            direction: Vec2::from_angle(weather.wind_from.to_radians()).perp(),
            strength: weather.wind_speed / REFERENCE_WIND_SPEED,
            gusts: weather.gusts,
            travelled: self.travelled + weather.wind_speed * seconds,
            seconds: self.seconds + seconds,
        }
    }
}
