//! Each egui context has a language, so whatever draws can put a phrase into words.

use bevy_egui::egui::{Context, Id, Painter, Ui};
use dd_words::{Language, ToPhrase};

/// Has a context speak a language. Until then it speaks English.
pub fn set_language(context: &Context, language: Language) {
    context.data_mut(|data| data.insert_temp(Id::NULL, language));
}

/// What can be the first argument of [`tr!`](dd_words::tr). It locks the context, so it cannot be
/// used inside `Context::input`, `Response::widget_info` and their like.
pub trait Say {
    /// The language that it speaks.
    fn language(&self) -> Language;

    /// Puts a phrase into words.
    fn say(&self, phrase: impl ToPhrase) -> String {
        self.language().say(phrase)
    }
}

impl Say for Context {
    fn language(&self) -> Language {
        self.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }
}

impl Say for Ui {
    fn language(&self) -> Language {
        self.ctx().language()
    }
}

impl Say for Painter {
    fn language(&self) -> Language {
        self.ctx().language()
    }
}
