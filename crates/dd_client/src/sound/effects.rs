//! The short sounds. Those with a pitch are in F major, like the music.

use super::synth::{
    Noise, Resonator, chime, decay, ease, glide, hertz, layer, marimba, scuff, sine, sound, thump,
};

/// A sound that plays once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// The lightest of the three impacts.
    Tap,
    Knock,
    /// The heaviest: a loss of balance.
    Crash,
    /// The other falls on dry ground: against a wall, off a rail, and at a mover's blow.
    Splat,
    Clatter,
    Wallop,
    Spring,
    Mount,
    Dismount,
    PickUp,
    Deliver,
    /// By its multiplier, from 1 to [`Effect::TOP_TIP`].
    Tip(u8),
    Finish,
    /// The start of a sprint, or of a flight.
    Sweep,
    Splash,
    Spill,
    Miss,
    /// A van's, a tram's, and someone's on foot.
    Horn,
    Bell,
    Yelp,
    /// A crane's rope.
    Creak,
    /// A barrier, a bridge or a ferry is about to go.
    Alarm,
    /// A cell of each kind of zone.
    Skate,
    Squelch,
    Rattle,
    Gust,
    Hum,
}

impl Effect {
    pub(super) const TOP_TIP: u8 = 4;

    pub(super) fn all() -> impl Iterator<Item = Self> {
        let impacts = [Self::Tap, Self::Knock, Self::Crash, Self::Spring];
        let falls = [Self::Splat, Self::Clatter, Self::Wallop];
        let others = [Self::Mount, Self::Dismount, Self::PickUp, Self::Deliver, Self::Finish];
        let air = [Self::Sweep, Self::Splash, Self::Spill, Self::Miss];
        let warnings = [Self::Horn, Self::Bell, Self::Yelp, Self::Creak, Self::Alarm];
        let zones = [Self::Skate, Self::Squelch, Self::Rattle, Self::Gust, Self::Hum];
        let tips = (1..=Self::TOP_TIP).map(Self::Tip);
        impacts
            .into_iter()
            .chain(falls)
            .chain(others)
            .chain(air)
            .chain(warnings)
            .chain(zones)
            .chain(tips)
    }

    pub(super) fn render(self) -> Vec<f32> {
        match self {
            Self::Tap => layer([(0.0, thump(170.0, 0.02, 0.25)), (0.0, scuff(1400.0, 0.012, 0.4))]),
            Self::Knock => {
                layer([(0.0, thump(110.0, 0.04, 0.41)), (0.0, scuff(900.0, 0.025, 0.8))])
            }
            // The wheels slip, the body lands and slides, and the board clatters away.
            Self::Crash => layer([
                (0.0, slide_whistle(1100.0, 380.0, 0.24)),
                (0.0, scuff(2200.0, 0.02, 0.4)),
                (0.24, thump(62.0, 0.08, 0.6)),
                (0.24, scuff(600.0, 0.07, 1.3)),
                (0.4, thump(240.0, 0.018, 0.22)),
                (0.51, thump(290.0, 0.015, 0.16)),
                (0.59, thump(260.0, 0.012, 0.1)),
            ]),
            // A dull slap, a squeak as the body peels off, and a soft landing.
            Self::Splat => layer([
                (0.0, thump(52.0, 0.07, 0.55)),
                (0.0, scuff(380.0, 0.04, 1.3)),
                (0.17, Self::Creak.render()),
                (0.5, thump(95.0, 0.035, 0.3)),
            ]),
            // The rail rings three times, lower each time, and then the body lands.
            Self::Clatter => layer([
                (0.0, clang(1.3, 0.13)),
                (0.11, clang(1.0, 0.11)),
                (0.25, clang(0.75, 0.1)),
                (0.42, thump(70.0, 0.06, 0.45)),
            ]),
            // A hollow blow, a whistle as the body flies up, and its landing.
            Self::Wallop => layer([
                (0.0, thump(190.0, 0.05, 0.5)),
                (0.0, scuff(1200.0, 0.02, 0.7)),
                (0.06, slide_whistle(420.0, 1700.0, 0.42)),
                (0.54, thump(70.0, 0.06, 0.45)),
            ]),
            Self::Spring => sound(0.5, |t| {
                let spring = glide(t, 150.0, 350.0, 0.05) + 0.35 * sine(22.0 * t);
                0.4 * (sine(spring) + 0.25 * sine(2.0 * spring)) * decay(t, 0.08)
            }),
            Self::Sweep => sweep(0.35, 700.0, 2600.0, 0.55),
            Self::Splash => {
                let bubbles = run(&[60, 65, 62, 69], 0.11, bubble);
                layer([
                    (0.0, thump(90.0, 0.05, 0.35)),
                    (0.0, sweep(0.6, 2800.0, 700.0, 1.0)),
                    (0.5, bubbles),
                ])
            }
            Self::Spill => run(&[60, 55, 57], 0.09, |note| thump(hertz(note), 0.02, 0.25)),
            Self::Miss => run(&[69, 64], 0.11, |note| marimba(note, 0.28)),
            Self::Horn => sound(0.32, |t| {
                [349.0, 440.0].map(|f| 0.11 * sine(f * t + 0.35 * sine(f * t))).iter().sum()
            }),
            Self::Bell => run(&[93, 93], 0.14, |note| chime(note, 0.2)),
            Self::Yelp => sound(0.18, |t| 0.2 * sine(glide(t, 420.0, 900.0, 0.05)) * decay(t, 0.1)),
            Self::Creak => {
                sound(0.4, |t| 0.2 * sine(glide(t, 130.0, 210.0, 0.2)) * sine(26.0 * t).max(0.0))
            }
            Self::Alarm => run(&[84, 81, 84, 81], 0.25, |note| marimba(note, 0.2)),
            Self::Skate => sweep(0.22, 4800.0, 4200.0, 0.22),
            Self::Squelch => {
                layer([(0.0, sweep(0.16, 250.0, 800.0, 0.9)), (0.03, thump(95.0, 0.015, 0.12))])
            }
            Self::Rattle => run(&[57, 60, 55], 0.045, |note| thump(hertz(note), 0.008, 0.24)),
            Self::Gust => sweep(0.5, 450.0, 750.0, 0.75),
            Self::Hum => sound(0.25, |t| 0.18 * sine(hertz(53) * t) * decay(t, 0.15)),
            Self::Mount => layer([(0.0, clang(1.0, 0.09)), (0.0, thump(150.0, 0.02, 0.2))]),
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
fn clang(pitch: f32, gain: f32) -> Vec<f32> {
    let partials = [(620.0, 0.06), (1370.0, 0.045), (2290.0, 0.03), (3410.0, 0.02)];
    sound(0.45, |t| {
        partials.iter().map(|&(f, life)| gain * sine(pitch * f * t) * decay(t, life)).sum()
    })
}

/// A tone that slides from one frequency to another.
fn slide_whistle(from: f32, to: f32, seconds: f32) -> Vec<f32> {
    sound(seconds, |t| 0.14 * sine((from + (to - from) * t / seconds / 2.0) * t))
}

fn bubble(note: i32) -> Vec<f32> {
    sound(0.1, |t| 0.16 * sine(glide(t, hertz(note), hertz(note + 14), 0.04)) * decay(t, 0.04))
}

/// Noise that swells and dies away, round a frequency that goes from one value to another.
fn sweep(seconds: f32, from: f32, to: f32, gain: f32) -> Vec<f32> {
    let (mut noise, mut band) = (Noise::default(), Resonator::default());
    sound(seconds, |t| {
        let share = t / seconds;
        gain * band.filter(noise.sample(), from + (to - from) * share, 2.0)
            * ease(share * 5.0)
            * ease(1.25 * (1.0 - share))
    })
}

fn whoosh() -> Vec<f32> {
    let (mut noise, mut band) = (Noise::default(), Resonator::default());
    sound(0.25, |t| {
        let swell = ease(t / 0.05) * ease((0.25 - t) / 0.2);
        0.5 * band.filter(noise.sample(), 2400.0 - 7000.0 * t, 2.0) * swell
    })
}
