//! Short messages that show for a while at the foot of the window, or at the top of a compact one.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use dd_game::overlay::Say;
use dd_words::{Phrase, ToPhrase};

use crate::{
    fit,
    layout::{Cards, Layout, NOTICES},
};

/// Older notices make way beyond this many.
const MOST_SHOWN: usize = 3;

/// A long notice gets the time to be read, in seconds.
const BASE_TIME: f32 = 2.5;
const TIME_PER_CHARACTER: f32 = 0.05;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .add_systems(Update, expire)
        .add_systems(EguiPrimaryContextPass, show.in_set(Cards::Notices));
}

/// What the player is being told.
#[derive(Resource, Debug, Default)]
pub struct Notices(Vec<Notice>);

#[derive(Debug)]
struct Notice {
    phrase: Phrase,
    english: String,
    seconds_left: f32,
}

impl Notices {
    /// Tells the player something. A repeat only renews the notice.
    pub fn push(&mut self, phrase: impl ToPhrase) {
        let phrase = phrase.to_phrase();
        let english = shortened(&phrase.to_string());
        self.0.retain(|shown| shown.english != english);
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN - 1));
        let seconds_left = BASE_TIME + english.len() as f32 * TIME_PER_CHARACTER;
        self.0.push(Notice { phrase, english, seconds_left });
    }

    /// The notices on show, in English, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|notice| notice.english.as_str())
    }
}

fn shortened(text: &str) -> String {
    text.chars().take(400).collect()
}

fn expire(mut notices: ResMut<Notices>, time: Res<Time<Real>>) {
    // A stall, such as the first frames', does not count against reading time.
    let passed = time.delta_secs().min(0.25);
    notices.0.retain_mut(|notice| {
        notice.seconds_left -= passed;
        notice.seconds_left > 0.0
    });
}

fn show(mut contexts: EguiContexts, mut layout: ResMut<Layout>, notices: Res<Notices>) -> Result {
    if notices.0.is_empty() {
        return Ok(());
    }
    let context = contexts.ctx_mut()?;
    // There the foot has a menu's buttons, or the player's thumbs.
    let edge = if fit::is_compact(context) { egui::Align::Min } else { egui::Align::Max };
    layout.card(context, NOTICES, egui::Align2([egui::Align::Center, edge]), 440.0, |ui| {
        ui.vertical_centered(|ui| {
            for notice in &notices.0 {
                ui.label(shortened(&ui.say(&notice.phrase)));
            }
        });
    });
    Ok(())
}
