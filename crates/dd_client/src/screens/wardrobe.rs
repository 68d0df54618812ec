//! The outfits that stars unlock. The courier in the scene beside them wears them.

use crate::{
    campaign::{Stars, wardrobe::ITEMS},
    flow::Back,
    prelude::*,
    settings::Settings,
};

pub(super) fn plugin(app: &mut App) {
    let show = show.run_if(in_state(Screen::Wardrobe)).in_set(Cards::Sides);
    app.add_systems(EguiPrimaryContextPass, show);
}

fn show(mut gui: Gui, stars: Res<Stars>, mut settings: ResMut<Settings>, mut commands: Commands) {
    let contents = |ui: &mut Ui| {
        ui.label(tr!(ui, "outfit-your-stars", stars = stars.won));
        if fingers::in_use(ui.ctx()) {
            ui.label(theme::note(tr!(ui, "outfit-number-stars-item")));
        }
        list_items(ui, stars.won, &mut settings);
    };
    let menu =
        Menu::new(phrase!("outfit-outfit"), 340.0).at_side(egui::Align::Min, 0.55).with_back();
    if gui.menu_beside_courier(menu, contents) {
        commands.queue(Back);
    }
}

fn list_items(ui: &mut Ui, stars: usize, settings: &mut ResMut<Settings>) {
    for (title, items) in ITEMS {
        ui.label(theme::strong(tr!(ui, title), 17.0, MUTED));
        fit::columns(ui, 2, fit::BUTTON, |cells| {
            for (item, name, price) in items {
                let ui = cells.next();
                let name = tr!(ui, name);
                let label =
                    if price > stars { tr!(ui, "outfit-with-price", name, price) } else { name };
                let is_worn = item.on(settings.outfit) == settings.outfit;
                let size = vec2(ui.available_width(), 28.0);
                let button = egui::Button::new(label).selected(is_worn);
                let button =
                    ui.add_enabled_ui(price <= stars, |ui| ui.add_sized(size, button.wrap())).inner;
                if button.on_disabled_hover_text(tr!(ui, "outfit-it-takes-stars", price)).clicked()
                {
                    settings.outfit = item.on(settings.outfit);
                }
            }
        });
    }
}
