//! One look for every menu, panel and readout. Sizes are points on a window 720 high.

use bevy::prelude::*;
use bevy_egui::{
    EguiContext, EguiPreUpdateSet,
    egui::{
        self, Align, Align2, Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId,
        Layout, Margin, Response, RichText, Sense, Stroke, TextStyle, Ui, WidgetInfo, WidgetType,
        vec2,
    },
};

pub use dd_game::overlay::style::{card, parse_number};
use dd_game::{Marks, Nickname, Replay, overlay::style::HEADING_STYLE};
use dd_physics::Clock;

use crate::palette::*;

const BOLD: &str = "bold";
const CORNER: u8 = 10;

pub(crate) fn plugin(app: &mut App) {
    // Fonts take effect from the next pass, so they must be set before the first.
    let set_up = set_up.after(EguiPreUpdateSet::InitContexts).before(EguiPreUpdateSet::BeginPass);
    app.init_resource::<Typeface>().add_systems(PreUpdate, set_up);
}

/// The font files to write in, which are read in the first frame. For one that is missing, egui's own serves.
#[derive(Resource, Clone, Copy, Default)]
pub struct Typeface {
    /// For most text.
    pub regular: Option<&'static [u8]>,
    /// For titles and large buttons.
    pub bold: Option<&'static [u8]>,
}

fn set_up(mut contexts: Query<&mut EguiContext, Added<EguiContext>>, typeface: Res<Typeface>) {
    contexts.iter_mut().for_each(|mut context| apply(context.get_mut(), *typeface));
}

/// Gives a context a typeface, and the game's colours.
pub fn apply(ctx: &egui::Context, typeface: Typeface) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (family, name, file) in [
        (FontFamily::Proportional, "regular", typeface.regular),
        (FontFamily::Name(BOLD.into()), BOLD, typeface.bold),
    ] {
        let mut faces = fallbacks.clone();
        if let Some(bytes) = file {
            fonts.font_data.insert(name.to_owned(), FontData::from_static(bytes).into());
            faces.insert(0, name.to_owned());
        }
        fonts.families.insert(family, faces);
    }
    ctx.set_fonts(fonts);
    ctx.set_theme(egui::Theme::Dark);
    ctx.global_style_mut(restyle);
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
    style.spacing.interact_size.y = 24.0;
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

/// A titled card in the middle of the window, which scrolls if the window is too low for it.
pub fn menu<R>(
    ctx: &egui::Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    menu_at(ctx, Align::Center, title, width, contents).inner
}

/// A [`menu`] in the middle of the window or at one side of it.
pub fn menu_at<R>(
    ctx: &egui::Context,
    across: Align,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> egui::InnerResponse<R> {
    const SIDE_GAP: f32 = 20.0;
    let room = (ctx.content_rect().size() - vec2(72.0, 116.0)).max(egui::Vec2::splat(1.0));
    let area = egui::Area::new(egui::Id::new(("menu", title))).order(egui::Order::Foreground);
    let card = card().inner_margin(Margin::symmetric(24, 18));
    let offset = vec2(-across.to_sign() * SIDE_GAP, 28.0 * (1.0 - arrival(ctx, title, 0.0)));
    area.anchor(Align2([across, Align::Center]), offset).show(ctx, |ui| {
        let shown = card.show(ui, |ui| {
            ui.set_width(width.min(room.x));
            ui.vertical_centered(|ui| ui.label(strong(title, 30.0, CREAM)));
            ui.add_space(6.0);
            let scroll =
                egui::ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
            scroll.show(ui, |ui| ui.with_layout(Layout::top_down(Align::Min), contents).inner).inner
        });
        shown.inner
    })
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

/// A large button as wide as its menu. Mouse and keyboard share one highlight. A label may start with an
/// icon and a space.
pub fn button(ui: &mut Ui, label: &str) -> Response {
    button_with_note(ui, label, "")
}

/// A [`button`] with small print at its right end.
pub fn button_with_note(ui: &mut Ui, label: &str, note: &str) -> Response {
    let (icon, label) =
        label.split_once(' ').filter(|(icon, _)| !icon.is_ascii()).unwrap_or(("", label));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 38.0), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), label));
    if response.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
        response.request_focus();
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    let lit = ui.ctx().animate_bool_responsive(response.id, response.has_focus());
    let [fill, text, small, accent] = [(RAISED, PLAYER), (CREAM, INK), (MUTED, INK), (PLAYER, INK)]
        .map(|(off, on)| off.lerp_to_gamma(on, lit));
    let (painter, inside) = (ui.painter(), rect.shrink2(vec2(12.0, 0.0)));
    painter.rect_filled(rect, CORNER, fill);
    let start = inside.left_center() + vec2(3.0 * lit, 0.0);
    let icon_at = start + vec2(9.0, 0.0);
    let label_at = start + vec2(if icon.is_empty() { 4.0 } else { 25.0 }, 0.0);
    let [icon_font, note_font] = [18.0, 14.0].map(FontId::proportional);
    painter.text(icon_at, Align2::CENTER_CENTER, icon, icon_font, accent);
    painter.text(label_at, Align2::LEFT_CENTER, label, bold(19.0), text);
    painter.text(inside.right_center(), Align2::RIGHT_CENTER, note, note_font, small);
    response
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
    let mut typed =
        ui.data(|data| data.get_temp(id)).filter(|_| is_typing).unwrap_or_else(|| name.to_string());
    let field =
        field(ui, egui::TextEdit::singleline(&mut typed).id(id).char_limit(Nickname::LONGEST));
    if field.changed() {
        *name = typed.clone().into();
    }
    ui.data_mut(|data| data.insert_temp(id, typed));
    field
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
pub fn ordinal(place: usize) -> String {
    format!("{place}{}", ["st", "nd", "rd"].get(place.wrapping_sub(1)).unwrap_or(&"th"))
}

/// What a clock is called on screen.
pub fn clock_name(clock: Clock) -> &'static str {
    match clock {
        Clock::Real => "Real time",
        Clock::Turn => "Turn by turn",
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
pub fn mark_names(marks: Marks) -> Vec<&'static str> {
    let plain = |label| match label {
        "both clocks" => "ridden on both clocks",
        "older rules" => "ridden under older rules",
        "restarted" => "restarted from a checkpoint",
        "other scoring" => "scored differently",
        label => label,
    };
    marks.labels().into_iter().map(plain).collect()
}

/// A run's clock, and then whatever else sets it apart.
pub fn clock_and_marks(run: &Replay) -> Vec<&'static str> {
    let mut marks = run.marks();
    let used_both = std::mem::take(&mut marks.switched_clock);
    let clock = if used_both { "Both clocks" } else { clock_name(run.setup().clock) };
    [vec![clock], mark_names(marks)].concat()
}

/// A distance as players are told it. A cell is two metres across.
pub fn metres(cells: f32) -> String {
    format!("{:.0} m", cells * 2.0)
}

#[cfg(test)]
mod tests {
    #[test]
    fn thousands_are_marked() {
        assert_eq!([999, 1005, 12_000_340].map(super::dollars), ["$999", "$1,005", "$12,000,340"]);
    }
}
