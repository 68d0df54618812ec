//! The music: sixteen swung bars in F major for marimba, electric piano, bass and brushes.

use super::synth::{Frame, decay, hertz, marimba, pan, samples, scuff, sine, sound, thump};

/// Seconds a beat: 108 beats a minute.
const BEAT: f32 = 60.0 / 108.0;

/// How far through its beat the second of two eighth notes falls.
const SWING: f32 = 0.58;

const EIGHTHS_A_BAR: usize = 8;

/// A bass note and the notes above it, as MIDI numbers.
type Chord = (i32, [i32; 4]);

const F_MAJOR_9: Chord = (41, [57, 60, 64, 67]);
const G_MINOR_9: Chord = (43, [58, 62, 65, 69]);
const A_MINOR_7: Chord = (45, [55, 60, 64, 67]);
const B_FLAT_MAJOR_7: Chord = (46, [57, 62, 65, 69]);
const C_9_SUS: Chord = (36, [58, 62, 65, 67]);
const C_9: Chord = (36, [58, 62, 64, 67]);
const D_MINOR_9: Chord = (38, [57, 60, 64, 65]);

/// Each bar's chord, and its tune in eighth notes. 0 is a rest.
const BARS: [(Chord, [i32; EIGHTHS_A_BAR]); 16] = [
    (F_MAJOR_9, [0, 72, 77, 79, 81, 0, 0, 79]),
    (D_MINOR_9, [0, 77, 0, 74, 0, 0, 0, 0]),
    (G_MINOR_9, [0, 74, 77, 79, 82, 0, 81, 79]),
    (C_9_SUS, [0, 0, 0, 0, 0, 0, 74, 72]),
    (F_MAJOR_9, [0, 72, 77, 79, 81, 0, 0, 84]),
    (D_MINOR_9, [0, 81, 0, 77, 0, 0, 74, 0]),
    (G_MINOR_9, [79, 0, 77, 74, 0, 77, 0, 79]),
    (C_9, [0, 0, 76, 0, 72, 0, 0, 0]),
    (B_FLAT_MAJOR_7, [86, 0, 0, 84, 0, 81, 0, 77]),
    (A_MINOR_7, [84, 0, 0, 81, 0, 79, 0, 76]),
    (G_MINOR_9, [82, 0, 0, 81, 0, 77, 0, 74]),
    (D_MINOR_9, [77, 0, 81, 0, 0, 0, 0, 0]),
    (B_FLAT_MAJOR_7, [0, 74, 77, 81, 86, 0, 84, 0]),
    (A_MINOR_7, [0, 72, 76, 79, 84, 0, 81, 0]),
    (G_MINOR_9, [79, 0, 81, 82, 0, 81, 77, 0]),
    (C_9, [79, 0, 0, 0, 0, 0, 0, 0]),
];

/// Renders the loop.
pub(super) fn render() -> Vec<Frame> {
    let mut tape = Tape(vec![[0.0; 2]; samples(BARS.len() as f32 * 4.0 * BEAT)]);
    let (kick, brush, shaker) =
        (thump(52.0, 0.05, 0.3), scuff(2200.0, 0.035, 0.2), scuff(5200.0, 0.012, 0.06));
    for (bar, &((root, voicing), tune)) in BARS.iter().enumerate() {
        let at = |eighth: usize| start_of(bar * EIGHTHS_A_BAR + eighth);
        for (eighth, note) in tune.into_iter().enumerate() {
            if note != 0 {
                tape.add_with_echoes(at(eighth), &marimba(note, 0.2));
            }
            tape.add(at(eighth), &shaker, if eighth % 2 == 0 { 0.5 } else { 0.3 }, 1.0);
        }
        for (eighth, beats) in [(0, 1.3), (3, 2.2)] {
            for (finger, note) in voicing.into_iter().enumerate() {
                // Rolled and spread from left to right, as a hand would play it.
                let (delay, place) = (finger as f32 * 0.011, finger as f32 * 0.25 - 0.5);
                tape.add(at(eighth) + delay, &piano(note, beats * BEAT), place, 1.0);
            }
        }
        for (eighth, interval, beats) in [(0, 0, 1.4), (3, 7, 0.4), (4, 12, 0.9), (6, 7, 0.9)] {
            tape.add(at(eighth), &bass(root + interval, beats * BEAT), 0.0, 1.0);
        }
        for (eighth, drum, gain) in
            [(0, &kick, 1.0), (2, &brush, 1.0), (4, &kick, 0.8), (6, &brush, 1.0), (7, &kick, 0.4)]
        {
            tape.add(at(eighth), drum, -0.1, gain);
        }
    }
    tape.0
}

fn start_of(eighth: usize) -> f32 {
    ((eighth / 2) as f32 + (eighth % 2) as f32 * SWING) * BEAT
}

/// A loop of tape: what rings on past its end is heard over its start, so it has no seam.
struct Tape(Vec<Frame>);

impl Tape {
    fn add(&mut self, start: f32, sound: &[f32], place: f32, gain: f32) {
        let (start, length, [left, right]) = (samples(start), self.0.len(), pan(place));
        for (offset, sample) in sound.iter().enumerate() {
            let frame = &mut self.0[(start + offset) % length];
            frame[0] += sample * gain * left;
            frame[1] += sample * gain * right;
        }
    }

    fn add_with_echoes(&mut self, start: f32, sound: &[f32]) {
        for (beats, place, gain) in [(0.0, 0.15, 1.0), (1.0, -0.8, 0.2), (2.0, 0.8, 0.07)] {
            self.add(start + beats * BEAT, sound, place, gain);
        }
    }
}

/// Frequency modulation that dies away faster than the note gives the bark of a struck tine.
fn piano(note: i32, seconds: f32) -> Vec<f32> {
    let f = hertz(note);
    sound(seconds, |t| {
        let bark = 0.2 * sine(f * t) * decay(t, 0.25);
        0.055 * sine(f * t + bark) * decay(t, 0.5) * (1.0 + 0.12 * sine(4.5 * t))
    })
}

/// The overtones carry the line on speakers too small for its fundamental.
fn bass(note: i32, seconds: f32) -> Vec<f32> {
    let f = hertz(note);
    sound(seconds, |t| {
        let overtones = 0.5 * sine(2.0 * f * t) + 0.2 * sine(3.0 * f * t);
        0.16 * (sine(f * t) * decay(t, 0.45) + overtones * decay(t, 0.18))
    })
}
