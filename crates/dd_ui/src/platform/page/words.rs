//! Tells the page, when it asks, what is written on the canvas. Its tests find buttons so.

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet, egui::Shape};
use wasm_bindgen::prelude::*;

// Their other side is `crates/launcher/web/words.js`.
#[wasm_bindgen(js_namespace = ddHost)]
extern "C" {
    #[wasm_bindgen(js_name = wantsWords)]
    fn wants_words() -> bool;
    /// The place is the text's centre in the window. It may be scrolled out of view.
    #[wasm_bindgen(js_name = addWords)]
    fn add_words(text: &str, x: f32, y: f32, is_in_view: bool);
}

pub(super) fn plugin(app: &mut App) {
    let tell = tell.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
    app.add_systems(PostUpdate, tell);
}

fn tell(egui: Single<(&mut EguiContext, &EguiFullOutput)>) {
    if !wants_words() {
        return;
    }
    let (mut context, output) = egui.into_inner();
    let zoom = context.get_mut().zoom_factor();
    for clipped in output.iter().flat_map(|output| &output.shapes) {
        if let Shape::Text(shape) = &clipped.shape {
            let at = shape.visual_bounding_rect().center();
            add_words(
                shape.galley.text(),
                at.x * zoom,
                at.y * zoom,
                clipped.clip_rect.contains(at),
            );
        }
    }
}
