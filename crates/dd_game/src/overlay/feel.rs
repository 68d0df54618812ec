//! Speed, Grip and Forgiveness: three sliders that move the constants beneath them.

use bevy::math::ops;
use bevy_egui::egui::{self, SliderClamping, Ui};
use dd_physics::Tuning;
use dd_words::tr;

use super::{
    sliders::PanelResponse,
    style::{self, heading, note},
    words::Say,
};

/// The ends of each slider.
const LEAST: f32 = 0.5;
const MOST: f32 = 2.0;

/// The most height that a name takes, in points.
const ROW_HEIGHT: f32 = 24.0;

/// A quality of the ride, as a multiple of the standard's.
struct Feel {
    /// A message's key, like `about`.
    name: &'static str,
    about: &'static str,
    get: fn(&Tuning, &Tuning) -> f32,
    /// The constants that a multiple leads to, from the present ones and the standard.
    set: fn(f32, &Tuning, &Tuning) -> Vec<(&'static str, f32)>,
}

const FEELS: [Feel; 3] = [
    Feel {
        name: "feel-speed",
        about: "feel-how-fast-streets",
        get: |now, standard| now.pace / standard.pace,
        set: |times, _, standard| vec![("pace", standard.pace * times)],
    },
    Feel {
        name: "feel-grip",
        about: "feel-how-quickly-start",
        get: |now, standard| (1.0 - now.speed_damp) / (1.0 - standard.speed_damp),
        set: |times, now, standard| {
            let friction = ((1.0 - standard.speed_damp) * times).min(0.99);
            // Top speed is `push / friction`, and stays.
            let push = now.push / (1.0 - now.speed_damp) * friction;
            vec![
                ("speed_damp", 1.0 - friction),
                ("push", push),
                ("brake_damp", (1.0 - (1.0 - standard.brake_damp) * times).max(0.01)),
            ]
        },
    },
    Feel {
        name: "feel-forgiveness",
        about: "feel-how-much-lean",
        get: |now, standard| now.fall_threshold / standard.fall_threshold,
        set: |times, _, standard| {
            vec![
                ("fall_threshold", standard.fall_threshold * times),
                ("bump_speed", standard.bump_speed * times * times),
                ("hit_speed", standard.hit_speed * times * times),
            ]
        },
    },
];

/// What a slider is called: a feel's by its message, and a constant's by its name in files.
pub(super) fn title(ui: &Ui, name: &'static str) -> String {
    if FEELS.iter().any(|feel| feel.name == name) { tr!(ui, name) } else { name.to_owned() }
}

impl Feel {
    fn apply(&self, times: f32, tuning: &mut Tuning, standard: &Tuning) {
        for (name, value) in (self.set)(times, tuning, standard) {
            // One that would leave its range stays as it is.
            tuning.set(name, value).ok();
        }
    }
}

pub(super) fn sliders(ui: &mut Ui, tuning: &mut Tuning, standard: &Tuning) -> Vec<PanelResponse> {
    let slider = |feel: &Feel| {
        let before = (feel.get)(tuning, standard);
        let mut times = before;
        ui.spacing_mut().interact_size.y = ui.spacing().interact_size.y.min(ROW_HEIGHT);
        let name = ui.horizontal(|ui| {
            let name = ui.label(heading(ui, tr!(ui, feel.name), 17.0));
            ui.label(note(format!("{:.0}%", times * 100.0)));
            name
        });
        ui.spacing_mut().slider_width = ui.available_width();
        let response = style::slider(ui, &mut times, |times| {
            let slider = egui::Slider::new(times, LEAST..=MOST).logarithmic(true);
            slider.show_value(false).clamping(SliderClamping::Edits)
        });
        let response = response.labelled_by(name.inner.id);
        if times != before {
            feel.apply(times, tuning, standard);
        }
        ui.label(note(tr!(ui, feel.about)));
        ui.add_space(6.0);
        PanelResponse::of_slider(ui, response, feel.name, |share| {
            let times = (LEAST * ops::powf(MOST / LEAST, share) * 100.0).round() / 100.0;
            let mut tried = *tuning;
            feel.apply(times, &mut tried, standard);
            (times, tried)
        })
    };
    FEELS.iter().map(slider).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_moves_alone_and_grip_leaves_the_top_speed() {
        let (standard, mut tuning) = (Tuning::default(), Tuning::default());
        let multiples = [1.3, 1.8, 0.7];
        for (feel, times) in FEELS.iter().zip(multiples) {
            feel.apply(times, &mut tuning, &standard);
        }
        for (feel, times) in FEELS.iter().zip(multiples) {
            assert!(((feel.get)(&tuning, &standard) - times).abs() < 1e-4, "{}", feel.name);
        }
        assert!(
            tuning.push > standard.push && (tuning.top_speed() - standard.top_speed()).abs() < 1e-4
        );
    }
}
