use cullery_core::body::Moment;
use cullery_core::scene::Clip;

/// The clip player.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Playback {
    pub moment: Moment,
    pub playing: bool,
}

impl Playback {
    /// Paused at the start of `clip`, if there is one.
    pub fn of(clips: &[Clip], clip: Option<usize>) -> Self {
        Self { moment: Moment { clip: clip.filter(|&clip| clip < clips.len()), ..Moment::default() }, playing: false }
    }

    /// Paused on the clip that best introduces a model.
    pub fn opening(clips: &[Clip]) -> Self {
        let named = |word: &str| clips.iter().position(|clip| clip.name.eq_ignore_ascii_case(word));
        Self::of(clips, named("idle").or(named("walk")).or(Some(0)))
    }

    /// A clip that is only a pose does not play. From the rest pose, playing starts the opening clip.
    pub fn set_playing(&mut self, clips: &[Clip], playing: bool) {
        if playing && self.moment.clip.is_none() {
            *self = Self::opening(clips);
        }
        self.playing = playing && self.duration(clips) > 0.0;
    }

    pub fn seek(&mut self, clips: &[Clip], time: f32) {
        self.moment.time = time.max(0.0).min(self.duration(clips));
        self.playing = false;
    }

    pub fn advance(&mut self, clips: &[Clip], seconds: f32) {
        if self.playing {
            self.moment.time = (self.moment.time + seconds) % self.duration(clips);
        }
    }

    pub fn clip<'a>(&self, clips: &'a [Clip]) -> Option<&'a Clip> {
        clips.get(self.moment.clip?)
    }

    fn duration(&self, clips: &[Clip]) -> f32 {
        self.clip(clips).map_or(0.0, Clip::duration)
    }
}
