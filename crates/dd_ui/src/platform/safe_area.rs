//! Keeps egui clear of a phone's notch and its bars.

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet, egui};

pub(super) fn plugin(app: &mut App) {
    let tell = tell_egui.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.init_resource::<SafeArea>().add_systems(PreUpdate, tell);
}

/// How much of each edge of the window the system covers, in logical pixels. The picture fills the
/// window, and egui's `content_rect` is what these leave.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the edges name themselves")]
pub struct SafeArea {
    pub left: f32,
    pub right: f32,
    pub top: f32,
    pub bottom: f32,
}

fn tell_egui(area: Res<SafeArea>, mut contexts: Query<(&mut EguiContext, &mut EguiInput)>) {
    let SafeArea { left, right, top, bottom } = *area;
    for (mut context, mut input) in &mut contexts {
        let margin = egui::epaint::MarginF32 { left, right, top, bottom };
        input.safe_area_insets =
            Some(egui::SafeAreaInsets(margin / context.get_mut().zoom_factor()));
    }
}
