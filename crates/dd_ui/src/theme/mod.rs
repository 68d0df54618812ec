//! One look for every menu, panel and readout. Sizes are points on a window 720 high.

mod button;

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiPreUpdateSet,
    egui::{
        self, Align, Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId,
        FontTweak, Response, RichText, Stroke, TextStyle, Ui, vec2,
    },
};
use dd_game::overlay::{Say, set_language};
use dd_words::{Language, Phrase, ToPhrase, phrase};

pub use dd_game::overlay::style::{FINGER, arrow, card, least_target, parse_number, slider};
use dd_game::{Marks, Nickname, Replay, Seat, overlay::style::HEADING_STYLE};
use dd_physics::Clock;

pub use self::button::{button, button_height, button_with_note};
use crate::{
    fingers::{Fingers, NoteFingers},
    palette::*,
};

const BOLD: &str = "bold";
const CORNER: u8 = 10;

/// The game's icons and their sizes. `scripts/fonts` cuts them from egui's fonts, which a page does without.
const ICONS: [(&str, &[u8], f32); 2] = [
    ("icons: emoji", include_bytes!("../../fonts/emoji.ttf"), 0.81),
    ("icons: symbols", include_bytes!("../../fonts/symbols.ttf"), 0.9),
];

/// The least size of a widget while no fingers are in use.
const MOUSE_TARGET: egui::Vec2 = vec2(40.0, 24.0);

pub(crate) fn plugin(app: &mut App) {
    // Fonts take effect from the next pass, so they must be set before the first.
    let set_up = (set_up, size_targets.after(NoteFingers)).chain();
    let set_up = set_up.after(EguiPreUpdateSet::InitContexts).before(EguiPreUpdateSet::BeginPass);
    app.init_resource::<Typeface>()
        .init_resource::<ExtraFonts>()
        .init_resource::<Language>()
        .add_systems(PreUpdate, set_up);
}

/// The font files to write in, which are read in the first frame. On a desktop egui's own serves for a missing one.
#[derive(Resource, Clone, Copy, Default)]
pub struct Typeface {
    /// For most text.
    pub regular: Option<&'static [u8]>,
    /// For titles and large buttons.
    pub bold: Option<&'static [u8]>,
}

/// Fonts for the letters that the [`Typeface`] lacks, in the order in which they are tried.
#[derive(Resource, Clone, Default)]
pub struct ExtraFonts(pub Vec<Faces>);

/// A font in both of the game's weights.
#[derive(Clone)]
pub struct Faces {
    /// For running text.
    pub regular: FontData,
    /// For [`bold`] text.
    pub bold: FontData,
}

fn set_up(
    mut contexts: Query<&mut EguiContext>,
    typeface: Res<Typeface>,
    extra: Res<ExtraFonts>,
    language: Res<Language>,
) {
    for mut context in &mut contexts {
        let is_new = context.is_added();
        let context = context.get_mut();
        if is_new {
            apply(context, *typeface);
        }
        if is_new || extra.is_changed() {
            context.set_fonts(fonts(*typeface, &extra.0));
        }
        if is_new || language.is_changed() {
            set_language(context, language.clone());
        }
    }
}

fn size_targets(mut contexts: Query<&mut EguiContext>, fingers: Res<Fingers>) {
    let size = if fingers.in_use { egui::Vec2::splat(FINGER) } else { MOUSE_TARGET };
    for mut context in &mut contexts {
        let context = context.get_mut();
        if context.global_style().spacing.interact_size != size {
            context.global_style_mut(|style| style.spacing.interact_size = size);
        }
    }
}

/// Gives a context a typeface, and the game's colours.
pub fn apply(ctx: &egui::Context, typeface: Typeface) {
    ctx.set_fonts(fonts(typeface, &[]));
    ctx.set_theme(egui::Theme::Dark);
    ctx.global_style_mut(restyle);
}

fn fonts(typeface: Typeface, extra: &[Faces]) -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let mut fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (name, bytes, scale) in ICONS.into_iter().rev() {
        let icons = FontData::from_static(bytes).tweak(FontTweak { scale, ..default() });
        fonts.font_data.insert(name.to_owned(), icons.into());
        fallbacks.insert(0, name.to_owned());
    }
    let [regular, bold] = [typeface.regular, typeface.bold].map(|it| it.map(FontData::from_static));
    let regular =
        Vec::from_iter(regular.into_iter().chain(extra.iter().map(|it| it.regular.clone())));
    let bold = Vec::from_iter(bold.into_iter().chain(extra.iter().map(|it| it.bold.clone())));
    for (family, faces) in
        [(FontFamily::Proportional, regular), (FontFamily::Name(BOLD.into()), bold)]
    {
        let names = Vec::from_iter((0..faces.len()).map(|index| format!("{family} {index}")));
        fonts.font_data.extend(names.iter().cloned().zip(faces.into_iter().map(Into::into)));
        fonts.families.insert(family, [names, fallbacks.clone()].concat());
    }
    let usual = fonts.families[&FontFamily::Proportional].clone();
    fonts.families.entry(FontFamily::Monospace).or_default().extend(usual);
    fonts
}

fn restyle(style: &mut egui::Style) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(13.0)),
        (TextStyle::Body, FontId::proportional(16.0)),
        (TextStyle::Button, FontId::proportional(16.0)),
        (TextStyle::Heading, FontId::proportional(22.0)),
        (TextStyle::Name(HEADING_STYLE.into()), bold(16.0)),
    ]);
    style.interaction.selectable_labels = false;
    style.animation_time = 0.08;
    style.spacing.item_spacing = vec2(8.0, 6.0);
    style.spacing.button_padding = vec2(10.0, 4.0);
    style.spacing.interact_size = MOUSE_TARGET;
    style.spacing.scroll =
        egui::style::ScrollStyle { bar_width: 6.0, ..egui::style::ScrollStyle::solid() };

    let visuals = &mut style.visuals;
    visuals.window_fill = PANEL;
    visuals.panel_fill = PANEL;
    visuals.extreme_bg_color = INK;
    visuals.window_stroke = Stroke::new(1.0, RAISED);
    visuals.window_corner_radius = CORNER.into();
    visuals.faint_bg_color = RAISED.gamma_multiply(0.35);
    visuals.weak_text_color = Some(MUTED);
    visuals.error_fg_color = DANGER;
    visuals.warn_fg_color = GRIND;
    visuals.selection.bg_fill = PLAYER;
    visuals.selection.stroke = Stroke::new(1.5, INK);
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    let lit = RAISED.lerp_to_gamma(MUTED, 0.25);
    for (widget, fill, outline) in [
        (&mut widgets.noninteractive, PANEL, Stroke::new(1.0, RAISED)),
        (&mut widgets.inactive, RAISED, Stroke::NONE),
        (&mut widgets.hovered, lit, Stroke::new(1.0, MUTED)),
        // Keyboard focus is drawn in this state too.
        (&mut widgets.active, lit, Stroke::new(2.0, CREAM)),
        (&mut widgets.open, lit, Stroke::NONE),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = outline;
        widget.fg_stroke = Stroke::new(1.5, CREAM);
        widget.corner_radius = CornerRadius::same(7);
    }
}

/// The bold face at a size.
pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

/// Bold text.
pub fn strong(text: impl Into<String>, size: f32, colour: Color32) -> RichText {
    RichText::new(text).font(bold(size)).color(colour)
}

/// Small print.
pub fn note(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(MUTED)
}

/// How far something that has just come on screen has got in arriving, from 0 to 1. It sets off after a `delay`.
pub fn arrival(ctx: &egui::Context, name: &str, delay: f32) -> f32 {
    const SECONDS: f32 = 0.28;
    let id = egui::Id::new(("arrival", name));
    let (frame, now) = (ctx.cumulative_frame_nr(), ctx.input(|input| input.time));
    let since = ctx.data_mut(|data| {
        let (last_seen, since) = data.get_temp_mut_or(id, (frame, now));
        if std::mem::replace(last_seen, frame) + 1 < frame {
            *since = now;
        }
        *since
    });
    EaseFunction::CubicOut.sample_clamped(((now - since) as f32 - delay) / SECONDS)
}

/// A button in small print, unless it has to be large enough for a finger.
pub fn small_button(ui: &mut Ui, label: impl ToPhrase) -> Response {
    let button = egui::Button::new(RichText::new(ui.say(label)).size(13.0)).small();
    ui.add(button.min_size(least_target(ui)))
}

/// Gives a widget the keyboard focus whenever nothing has it, so a menu never needs the mouse.
pub fn preselect(response: Response) -> Response {
    if response.ctx.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
    }
    response
}

/// A text field in a menu. Up and Down lead out of it, so that neither keys nor a gamepad get stuck there.
pub fn field(ui: &mut Ui, field: egui::TextEdit) -> Response {
    let field = field.min_size(least_target(ui)).vertical_align(Align::Center);
    let response = ui.add(field.desired_width(f32::INFINITY));
    let filter = egui::EventFilter { horizontal_arrows: true, ..default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
    response
}

/// A field for the player's name.
pub fn name_field(ui: &mut Ui, name: &mut Nickname) -> Response {
    // A name is trimmed and never empty, which what is being typed may be.
    let id = ui.id().with("name");
    let is_typing = ui.memory(|memory| memory.has_focus(id));
    let shown = unnamed(name).map_or_else(|| name.to_string(), |words| ui.say(words));
    let mut typed = ui.data(|data| data.get_temp(id)).filter(|_| is_typing).unwrap_or(shown);
    let field =
        field(ui, egui::TextEdit::singleline(&mut typed).id(id).char_limit(Nickname::LONGEST));
    if field.changed() {
        *name = typed.clone().into();
    }
    ui.data_mut(|data| data.insert_temp(id, typed));
    field
}

/// The words for a name that nobody chose, which is translated.
pub fn unnamed(name: &Nickname) -> Option<Phrase> {
    let unnamed = Nickname::default();
    match (2..=Seat::ALL.len() as u8).find(|number| *name == unnamed.numbered(*number)) {
        Some(number) => Some(phrase!("common-unnamed-numbered", number)),
        None => (*name == unnamed).then(|| phrase!("common-unnamed")),
    }
}

/// Whether Enter has just been pressed in a text field.
pub fn entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

/// A user's text on so many lines at most. If it is cut short, hovering shows all of it.
pub fn clipped(ui: &mut Ui, text: RichText, lines: usize) -> Response {
    let mut job = egui::text::LayoutJob::default();
    text.append_to(&mut job, ui.style(), egui::FontSelection::Default, Align::Center);
    job.wrap.max_width = ui.available_width();
    job.wrap.max_rows = lines;
    job.halign = ui.layout().horizontal_placement();
    let galley = ui.fonts_mut(|fonts| fonts.layout_job(job));
    ui.label(galley)
}

/// A time in the hundredths of a second that are shown. Medals are judged in these too, so that
/// what a player sees is what is compared.
pub fn hundredths(seconds: f32) -> u32 {
    (seconds.max(0.0) * 100.0).round() as u32
}

/// A time as a stopwatch shows it: `9.41` or `1:09.41`.
pub fn stopwatch(seconds: f32) -> String {
    let hundredths = hundredths(seconds);
    match (hundredths / 6000, hundredths / 100 % 60, hundredths % 100) {
        (0, whole, part) => format!("{whole}.{part:02}"),
        (minutes, whole, part) => format!("{minutes}:{whole:02}.{part:02}"),
    }
}

/// A place in a contest.
pub fn ordinal(place: usize) -> Phrase {
    phrase!("common-ordinal", place)
}

/// What a clock is called on screen.
pub fn clock_name(clock: Clock) -> Phrase {
    match clock {
        Clock::Real => phrase!("common-real-time"),
        Clock::Turn => phrase!("common-turn-by-turn"),
    }
}

/// Cash with its thousands marked: `$1,250`.
pub fn dollars(cash: u32) -> String {
    match cash {
        0..1000 => format!("${cash}"),
        _ => format!("{},{:03}", dollars(cash / 1000), cash % 1000),
    }
}

/// What sets a run apart from a standard one, in words that can follow "this run was".
pub fn mark_names(marks: Marks) -> Vec<Phrase> {
    let plain = |label| match label {
        "tuned" => phrase!("mark-tuned"),
        "both clocks" => phrase!("mark-both-clocks"),
        "rewound" => phrase!("mark-rewound"),
        "restarted" => phrase!("mark-restarted"),
        "assisted" => phrase!("mark-assisted"),
        "slowed" => phrase!("mark-slowed"),
        "other scoring" => phrase!("mark-other-scoring"),
        "older rules" => phrase!("mark-older-rules"),
        label => label.to_phrase(),
    };
    marks.labels().into_iter().map(plain).collect()
}

/// A run's clock, and then whatever else sets it apart.
pub fn clock_and_marks(run: &Replay) -> Vec<Phrase> {
    let mut marks = run.marks();
    let used_both = std::mem::take(&mut marks.switched_clock);
    let clock =
        if used_both { phrase!("common-both-clocks") } else { clock_name(run.setup().clock) };
    [vec![clock], mark_names(marks)].concat()
}

/// A distance as players are told it. A cell is two metres across.
pub fn metres(cells: f32) -> Phrase {
    phrase!("unit-metres", metres = format!("{:.0}", cells * 2.0))
}

#[cfg(test)]
mod tests {
    #[test]
    fn thousands_are_marked() {
        assert_eq!([999, 1005, 12_000_340].map(super::dollars), ["$999", "$1,005", "$12,000,340"]);
    }
}
