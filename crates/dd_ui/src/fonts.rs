//! Letters that the game's typeface lacks come from the system's fonts, or in a page from egui's.
//!
//! Those can be tens of megabytes each, so none is read until a character that needs it is drawn.

use std::collections::BTreeSet;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};
use bevy_egui::{
    EguiContext, EguiFullOutput, EguiPostUpdateSet,
    egui::{
        Context, FontData, FontFamily, Shape,
        epaint::text::{FontInsert, FontPriority, InsertFontFamily},
    },
};
use fontdb::{Database, FaceInfo};
use skrifa::MetadataProvider;
use unicode_bidi::ParagraphBidiInfo;

use crate::{platform, theme};

/// A page fetches these, and a desktop has them built in.
const SPARE_FONTS: [&str; 3] =
    ["fonts/Ubuntu-Light.ttf", "fonts/NotoEmoji-Regular.ttf", "fonts/emoji-icon-font.ttf"];

pub(crate) fn plugin(app: &mut App) {
    use EguiPostUpdateSet::{EndPass, ProcessOutput};
    app.add_systems(PostUpdate, fill_gaps.after(EndPass).before(ProcessOutput));
}

#[derive(Default)]
struct Search {
    /// Every character beyond ASCII that has been drawn. Each is looked for once.
    seen: BTreeSet<char>,
    missing: Vec<char>,
    /// Those of [`SPARE_FONTS`] that have been asked for, whether they came or not.
    spare: Vec<Option<Vec<u8>>>,
    task: Option<Task<Vec<(String, FontData)>>>,
}

fn fill_gaps(
    mut contexts: Query<(&mut EguiContext, &EguiFullOutput)>,
    extra: Res<theme::ExtraFonts>,
    mut search: Local<Search>,
) {
    // Changing those takes out whatever was added here.
    if extra.is_changed() {
        *search = default();
    }
    let Some((mut context, EguiFullOutput(Some(output)))) = contexts.iter_mut().next() else {
        return;
    };
    let (context, Search { seen, missing, spare, task }) = (context.get_mut(), &mut *search);
    for clipped in &output.shapes {
        let Shape::Text(text) = &clipped.shape else { continue };
        let new = text.galley.text().chars().filter(|c| !c.is_ascii() && seen.insert(*c));
        missing.extend(new.filter(|c| !c.is_whitespace() && !is_drawn(context, *c)));
    }

    if let Some(found) = task.as_mut().and_then(check_ready) {
        *task = None;
        for (name, data) in found {
            let families =
                [FontFamily::Proportional, FontFamily::Monospace, theme::bold(1.0).family]
                    .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
            context.add_font(FontInsert { name, data, families: families.into() });
        }
    }
    if task.is_none() && !missing.is_empty() {
        while let Some(path) = SPARE_FONTS.get(spare.len()) {
            let Some(fetched) = platform::fetch(path) else { return };
            spare.push(fetched.ok());
        }
        let (wanted, spare) = (std::mem::take(missing), std::mem::take(spare));
        *task = Some(AsyncComputeTaskPool::get().spawn(async move {
            let mut fonts = Database::new();
            fonts.load_system_fonts();
            spare.into_iter().flatten().for_each(|bytes| fonts.load_font_data(bytes));
            fonts_for(wanted, &fonts)
        }));
    }
}

/// egui's `has_glyph` denies every character of the font that its stand-in box comes from.
fn is_drawn(context: &Context, character: char) -> bool {
    context.fonts_mut(|view| {
        view.fonts.font(&FontFamily::Proportional).characters().contains_key(&character)
    })
}

/// Fonts that between them have as many of the characters as can be had, each with its name.
fn fonts_for(mut wanted: Vec<char>, fonts: &Database) -> Vec<(String, FontData)> {
    let mut faces: Vec<_> = fonts.faces().collect();
    faces.sort_by_cached_key(|face| oddness(face));
    let mut found = Vec::new();
    for face in faces {
        if wanted.is_empty() {
            break;
        }
        let useful = fonts.with_face_data(face.id, |bytes, index| {
            let characters = skrifa::FontRef::from_index(bytes, index).ok()?.charmap();
            let covered = wanted.extract_if(.., |c| characters.map(*c).is_some()).count();
            (covered > 0).then(|| FontData { index, ..FontData::from_owned(bytes.to_vec()) })
        });
        found.extend(useful.flatten().map(|data| (face.post_script_name.clone(), data)));
    }
    found
}

/// An order in which the faces that look most like the game's own come first.
fn oddness(face: &FaceInfo) -> impl Ord + use<> {
    let name = &face.post_script_name;
    let slant = face.style != fontdb::Style::Normal;
    let weight = face.weight.0.abs_diff(fontdb::Weight::MEDIUM.0);
    // The last resort of macOS has a box for every character.
    let is_last_resort = name.contains("LastResort");
    (is_last_resort, slant, face.monospaced, !name.contains("Sans"), weight, name.len())
}

/// An invisible character that our own fonts lack, so that egui shapes its two sides apart.
const SEPARATOR: char = '\u{2063}';

/// A user's text as egui must be given it. egui sets stretches of one font from left to right, and
/// guesses a direction for each. So every word of Arabic or Hebrew is made a stretch of its own.
pub fn in_reading_order(text: &str) -> String {
    let bidi = ParagraphBidiInfo::new(text, Some(unicode_bidi::Level::ltr()));
    if !bidi.has_rtl() {
        return text.to_owned();
    }
    let (levels, runs) = bidi.visual_runs(0..text.len());
    let mut shown = String::new();
    for run in runs {
        if levels[run.start].is_rtl() {
            let letters: Vec<char> = text[run].chars().collect();
            for part in letters.chunk_by(|a, b| is_in_a_word(*a) && is_in_a_word(*b)).rev() {
                let separator = is_in_a_word(part[0]).then_some(SEPARATOR);
                shown.extend(separator.iter().chain(part).chain(&separator));
            }
        } else {
            shown.push_str(&text[run]);
        }
    }
    shown
}

fn is_in_a_word(letter: char) -> bool {
    use unicode_bidi::BidiClass::{AL, BN, NSM, R};
    matches!(unicode_bidi::bidi_class(letter), R | AL | NSM | BN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_font_that_has_a_wanted_character_is_taken() {
        let mut fonts = Database::new();
        for data in bevy_egui::egui::FontDefinitions::default().font_data.into_values() {
            fonts.load_font_data(data.font.to_vec());
        }
        let names = |wanted: &str| {
            let found = fonts_for(wanted.chars().collect(), &fonts);
            found.into_iter().map(|(name, _)| name).collect::<Vec<_>>()
        };
        assert_eq!(names("Ж港"), ["Ubuntu-Light"]);
        assert_eq!(names("港"), [""; 0]);
    }

    #[test]
    fn the_words_of_a_right_to_left_phrase_are_turned_round() {
        assert_eq!(in_reading_order("Dock 7"), "Dock 7");
        let shown = in_reading_order("To נמל, ישן now");
        assert_eq!(shown.split(SEPARATOR).collect::<Vec<_>>(), ["To ", "ישן", " ,", "נמל", " now"]);
    }
}
