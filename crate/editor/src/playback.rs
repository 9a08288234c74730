use cullery_core::scene::{Clip, Scene};

/// The clip player.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Playback {
    /// None is the rest pose.
    pub clip: Option<usize>,
    pub time: f32,
    pub playing: bool,
}

impl Playback {
    /// Paused at the start of `clip`, if the scene has it.
    pub fn of(scene: &Scene, clip: Option<usize>) -> Self {
        Self { clip: clip.filter(|&clip| clip < scene.clips.len()), ..Self::default() }
    }

    /// Paused on the clip that best introduces a model.
    pub fn opening(scene: &Scene) -> Self {
        let named = |word: &str| scene.clips.iter().position(|clip| clip.name.eq_ignore_ascii_case(word));
        Self::of(scene, named("idle").or(named("walk")).or(Some(0)))
    }

    /// A clip that is only a pose does not play. From the rest pose, playing starts the opening clip.
    pub fn set_playing(&mut self, scene: &Scene, playing: bool) {
        if playing && self.clip.is_none() {
            *self = Self::opening(scene);
        }
        self.playing = playing && self.duration(scene) > 0.0;
    }

    pub fn seek(&mut self, scene: &Scene, time: f32) {
        *self = Self { time: time.max(0.0).min(self.duration(scene)), playing: false, ..*self };
    }

    pub fn advance(&mut self, scene: &Scene, seconds: f32) {
        if self.playing {
            self.time = (self.time + seconds) % self.duration(scene);
        }
    }

    pub fn moment<'a>(&self, scene: &'a Scene) -> Option<(&'a Clip, f32)> {
        Some((&scene.clips[self.clip?], self.time))
    }

    fn duration(&self, scene: &Scene) -> f32 {
        self.moment(scene).map_or(0.0, |(clip, _)| clip.duration())
    }
}
