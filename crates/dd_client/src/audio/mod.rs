//! Sound. All of it is synthesised, and all of it leaves through one [`Mixer`].

mod board;
mod cues;
mod effects;
mod mixer;
mod music;
mod synth;
#[cfg(test)]
mod tests;

use std::time::Duration;

use bevy::{
    audio::{AddAudioSource, ChannelCount, Decodable, SampleRate, Source},
    prelude::*,
};

use self::mixer::{Bank, Desk, Mixer};

pub(crate) fn plugin(app: &mut App) {
    app.add_audio_source::<Speakers>().add_plugins(cues::plugin).add_systems(Startup, switch_on);
}

/// The game's end of the mixer, and the asset that Bevy plays.
#[derive(Resource, Asset, TypePath, Clone, Debug, Default, Deref)]
struct Speakers(Desk);

fn switch_on(
    speakers: Res<Speakers>,
    mut assets: ResMut<Assets<Speakers>>,
    mut commands: Commands,
) {
    commands.spawn(AudioPlayer(assets.add(speakers.clone())));
}

impl Decodable for Speakers {
    type Decoder = Mixer;

    /// Bevy calls this only if there is a sound card, so without one nothing is synthesised.
    fn decoder(&self) -> Mixer {
        std::thread::spawn(Bank::rendered);
        Mixer::new(self.0.clone())
    }
}

impl Source for Mixer {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { ChannelCount::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(synth::RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
