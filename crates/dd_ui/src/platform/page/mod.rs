//! What a page knows of its screen, and a canvas cannot do for itself.

mod text_field;
mod words;

use bevy::prelude::*;
use dd_words::Language;
use wasm_bindgen::prelude::*;

use super::SafeArea;
use crate::fingers::Fingers;

// Their other side is in `crates/launcher/web`.
#[wasm_bindgen(js_namespace = ddHost)]
extern "C" {
    /// Left, right, top and bottom.
    fn insets() -> Vec<f32>;
    #[wasm_bindgen(js_name = isTouchFirst)]
    fn is_touch_first() -> bool;
    #[wasm_bindgen(js_name = hasDrawn)]
    fn has_drawn();
    #[wasm_bindgen(js_name = setLanguage)]
    fn set_language(tag: &str);
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Fingers { in_use: is_touch_first() })
        .add_plugins((text_field::plugin, words::plugin))
        .add_systems(First, read_insets)
        .add_systems(Last, tell_language.run_if(resource_changed::<Language>))
        .add_systems(Last, (|| has_drawn()).run_if(run_once));
}

fn read_insets(mut area: ResMut<SafeArea>) {
    if let [left, right, top, bottom] = insets()[..] {
        area.set_if_neq(SafeArea { left, right, top, bottom });
    }
}

fn tell_language(language: Res<Language>) {
    set_language(&language.tag());
}
