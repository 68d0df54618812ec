//! Reads the translations, and puts the player's language and its fonts into force.

use bevy_egui::egui::FontData;
use dd_ui::{
    platform,
    theme::{ExtraFonts, Faces},
};
use dd_words::Languages;

use super::Settings;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SystemLanguages>()
        .add_systems(PreStartup, read_translations)
        .add_systems(First, follow_settings);
}

/// The tags of the languages that the system or the browser asks for, in its order. An app that does
/// not set them starts in English.
#[derive(Resource, Clone, Debug, Default)]
pub struct SystemLanguages(pub Vec<String>);

impl SystemLanguages {
    /// The bundled language that suits them best.
    pub fn best_in(&self, bundled: &Bundled) -> Language {
        let readable = bundled.language_tags().filter_map(|tag| translation(bundled, tag).ok());
        Languages::new(readable).best_for(&self.0)
    }
}

fn translation(bundled: &Bundled, tag: &str) -> Result<Language, FileError> {
    let parse = |text: &str| Language::parse(tag, text).map_err(FileError::new);
    bundled.load(&format!("languages/{tag}.ftl"), parse)
}

fn read_translations(bundled: Res<Bundled>, mut notices: ResMut<Notices>, mut commands: Commands) {
    let read = |tag| {
        translation(&bundled, tag)
            .map_err(|error| notices.push(phrase!("language-unreadable", file = tag, error)))
            .ok()
    };
    commands.insert_resource(Languages::new(bundled.language_tags().filter_map(read)));
}

fn follow_settings(
    settings: Res<Settings>,
    system: Res<SystemLanguages>,
    languages: Res<Languages>,
    bundled: Res<Bundled>,
    mut notices: ResMut<Notices>,
    mut settled: Local<Option<Language>>,
    mut commands: Commands,
) {
    let wanted = languages.best_for(settings.language.iter().chain(&system.0));
    if settled.as_ref() == Some(&wanted) {
        return;
    }
    let name_font = |tag: &str| bundled.bytes(&format!("fonts/names/{tag}.otf"));
    let mut fonts = Vec::new();
    // Only a language that needs letters of its own has a font for its name.
    if name_font(&wanted.tag()).is_some() {
        let face = |weight| font(&bundled, &format!("fonts/{}-{weight}.otf", wanted.tag()));
        match ["regular", "bold"].map(face) {
            [Some(Ok(regular)), Some(Ok(bold))] => fonts.push(Faces { regular, bold }),
            [Some(Err(_)), _] | [_, Some(Err(_))] => {
                *settled = Some(wanted);
                return notices.push(phrase!("language-no-font"));
            }
            _ => return,
        }
    }
    let names = bundled.language_tags().filter_map(name_font).map(FontData::from_static);
    fonts.extend(names.map(|font| Faces { regular: font.clone(), bold: font }));
    commands.insert_resource(ExtraFonts(fonts));
    commands.insert_resource(wanted.clone());
    *settled = Some(wanted);
}

/// `None` while a page is fetching it.
fn font(bundled: &Bundled, path: &str) -> Option<std::io::Result<FontData>> {
    match bundled.bytes(path) {
        Some(bytes) => Some(Ok(FontData::from_static(bytes))),
        None => Some(platform::fetch(path)?.map(FontData::from_owned)),
    }
}
