//! Cash that rises from where it was earned, and words from where something went wrong.

use super::draw::{self, CASH};
use crate::{prelude::*, view::Viewed};

const SPILLED: Phrase = Phrase::new("popup-spilled");
const LIFE_SECONDS: f32 = 1.4;

/// Where one starts, in cells above the ground.
const HEAD_HEIGHT: f32 = 2.0;

/// How far one rises in its life, in points.
const RISE: f32 = 70.0;

/// The seconds between two that were earned together, so that they do not overlap.
const SPACING: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Popups>()
        .add_observer(reset_with_run::<Popups>)
        .add_systems(Update, collect);
}

#[derive(Resource, Default)]
pub(super) struct Popups(Vec<Popup>);

struct Popup {
    seat: Seat,
    words: Phrase,
    at: Vec3,
    is_pay: bool,
    /// In seconds, and negative while it waits for its turn.
    age: f32,
}

fn collect(
    time: Res<Time<Real>>,
    mut happened: MessageReader<Happened>,
    mut popups: ResMut<Popups>,
    viewed: Viewed,
) {
    popups.0.retain_mut(|popup| {
        popup.age += time.delta_secs();
        popup.age < LIFE_SECONDS
    });
    for &Happened { at, what, body } in happened.read() {
        let Some(seat) = viewed.seat_of(body) else { continue };
        let (words, is_pay) = match what {
            What::Delivered { cash } if cash > 0 => {
                (format!("+{}", theme::dollars(cash)).to_phrase(), true)
            }
            What::Ruined => (phrase!("popup-ruined-fetch-another"), false),
            What::Fell(fall) => (phrase!(yelp(fall, at.at)), false),
            What::Missed { .. } => (phrase!("popup-missed-it"), false),
            What::Spilled if !popups.0.iter().any(|it| it.seat == seat && it.words == SPILLED) => {
                (SPILLED, false)
            }

            What::Tip { label, cash, multiplier } => {
                let times =
                    if multiplier == 1 { String::new() } else { format!(" ×{multiplier}") };
                (
                    phrase!(
                        "popup-tip",
                        stunt = Phrase::known("tip", label),
                        cash = theme::dollars(cash) + &times
                    ),
                    false,
                )
            }
            _ => continue,
        };
        let last = popups.0.iter().rfind(|it| it.seat == seat);
        let age = last.map_or(0.0, |last| (last.age - SPACING).min(0.0));
        let at = to_world(at.at, at.height as f32) + Vec3::Y * HEAD_HEIGHT;
        popups.0.push(Popup { seat, words, at, is_pay, age });
    }
}

/// What a fall sounds like. The place picks the word, so a replay says the same.
fn yelp(fall: Fall, at: Vec2) -> &'static str {
    let words = match fall {
        Fall::Water => ["popup-splosh", "popup-glub", "popup-ker-plunk"],
        Fall::Wall => ["popup-thud", "popup-splat", "popup-oof"],
        Fall::Hit => ["popup-bonk", "popup-boing", "popup-wallop"],
        _ => ["popup-whoa", "popup-whoops", "popup-wheee"],
    };
    words[at.element_sum() as usize % words.len()]
}

pub(super) fn show(mut gui: Gui, lens: Lens, popups: Res<Popups>) {
    for pane in draw::panes(gui.painter(), &lens) {
        for popup in popups.0.iter().filter(|popup| popup.seat == pane.seat && popup.age >= 0.0) {
            let Some(head) = pane.project(popup.at) else { continue };
            let left = 1.0 - popup.age / LIFE_SECONDS;
            let at = head - vec2(0.0, RISE * (1.0 - left * left));
            let (size, colour) = if popup.is_pay { (38.0, CASH) } else { (22.0, CREAM) };
            let colour = colour.gamma_multiply((left * 4.0).min(1.0));
            draw::edged_text(&pane.painter, at, &pane.painter.say(&popup.words), size, colour);
        }
    }
}
