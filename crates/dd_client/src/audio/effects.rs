//! The short sounds. Those with a pitch are in F major, like the music.

use super::synth::{
    Noise, Resonator, chime, decay, ease, glide, layer, marimba, scuff, sine, sound, thump,
};

/// A sound that plays once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// The lightest of the three impacts.
    Tap,
    Knock,
    /// The heaviest: a fall.
    Crash,
    Bumper,
    Mount,
    Dismount,
    PickUp,
    Deliver,
    /// By its multiplier, from 1 to [`Effect::TOP_TIP`].
    Tip(u8),
    Finish,
}

impl Effect {
    pub(super) const TOP_TIP: u8 = 4;

    pub(super) fn all() -> impl Iterator<Item = Self> {
        let impacts = [Self::Tap, Self::Knock, Self::Crash, Self::Bumper];
        let others = [Self::Mount, Self::Dismount, Self::PickUp, Self::Deliver, Self::Finish];
        impacts.into_iter().chain(others).chain((1..=Self::TOP_TIP).map(Self::Tip))
    }

    pub(super) fn render(self) -> Vec<f32> {
        match self {
            Self::Tap => layer([(0.0, thump(170.0, 0.02, 0.25)), (0.0, scuff(1400.0, 0.012, 0.4))]),
            Self::Knock => {
                layer([(0.0, thump(110.0, 0.04, 0.41)), (0.0, scuff(900.0, 0.025, 0.8))])
            }
            // The body lands, and then the board clatters away.
            Self::Crash => layer([
                (0.0, thump(62.0, 0.08, 0.6)),
                (0.0, scuff(600.0, 0.07, 1.3)),
                (0.16, thump(240.0, 0.018, 0.22)),
                (0.27, thump(290.0, 0.015, 0.16)),
                (0.35, thump(260.0, 0.012, 0.1)),
                (0.16, scuff(1800.0, 0.05, 0.3)),
            ]),
            Self::Bumper => sound(0.5, |t| {
                let spring = glide(t, 150.0, 350.0, 0.05) + 0.35 * sine(22.0 * t);
                0.4 * (sine(spring) + 0.25 * sine(2.0 * spring)) * decay(t, 0.08)
            }),
            Self::Mount => layer([(0.0, clang()), (0.0, thump(150.0, 0.02, 0.2))]),
            Self::Dismount => layer([(0.0, whoosh()), (0.09, thump(130.0, 0.025, 0.22))]),
            Self::PickUp => run(&[72, 77], 0.07, |note| marimba(note, 0.35)),
            Self::Deliver => run(&[77, 81, 84, 89], 0.065, |note| chime(note, 0.22)),
            Self::Tip(multiplier) => {
                let rung = usize::from(multiplier.clamp(1, Self::TOP_TIP)) - 1;
                run(&[81, 84, 86, 89, 93][rung..rung + 2], 0.05, |note| chime(note, 0.16))
            }
            Self::Finish => {
                let climb = run(&[65, 69, 72, 77, 81, 84], 0.085, |note| marimba(note, 0.26));
                let chord = run(&[77, 81, 84, 89], 0.012, |note| chime(note, 0.13));
                layer([(0.0, climb), (0.6, chord)])
            }
        }
    }
}

/// Notes one after another, `gap` seconds apart.
fn run(notes: &[i32], gap: f32, instrument: impl Fn(i32) -> Vec<f32>) -> Vec<f32> {
    layer(notes.iter().enumerate().map(|(index, &note)| (index as f32 * gap, instrument(note))))
}

/// Struck metal: its partials are no multiples of each other.
fn clang() -> Vec<f32> {
    let partials = [(620.0, 0.06), (1370.0, 0.045), (2290.0, 0.03), (3410.0, 0.02)];
    sound(0.45, |t| partials.iter().map(|&(f, life)| 0.09 * sine(f * t) * decay(t, life)).sum())
}

fn whoosh() -> Vec<f32> {
    let (mut noise, mut band) = (Noise::default(), Resonator::default());
    sound(0.25, |t| {
        let swell = ease(t / 0.05) * ease((0.25 - t) / 0.2);
        0.5 * band.filter(noise.sample(), 2400.0 - 7000.0 * t, 2.0) * swell
    })
}
