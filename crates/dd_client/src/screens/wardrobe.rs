//! The outfits that stars unlock. The courier in the scene beside them wears them.

use super::back_button;
use crate::{
    campaign::{Stars, wardrobe::ITEMS},
    prelude::*,
    settings::Settings,
};

pub(super) fn plugin(app: &mut App) {
    let show = show.run_if(in_state(Screen::Wardrobe)).in_set(Cards::Sides);
    app.add_systems(EguiPrimaryContextPass, show);
}

fn show(mut gui: Gui, stars: Res<Stars>, mut settings: ResMut<Settings>, mut commands: Commands) {
    gui.menu_beside_courier(egui::Align::Min, "Outfit", 340.0, |ui| {
        let rule = "Each medal and each side goal in Routes is one.";
        ui.label(format!("Your stars: {}. {rule}", stars.won));
        list_items(ui, stars.won, &mut settings);
        back_button(ui, &mut commands);
    });
}

fn list_items(ui: &mut Ui, stars: usize, settings: &mut ResMut<Settings>) {
    for (title, items) in ITEMS {
        ui.label(theme::strong(title, 17.0, MUTED));
        for pair in items.chunks(2) {
            ui.columns(2, |columns| {
                for (ui, &(item, name, price)) in columns.iter_mut().zip(pair) {
                    let label =
                        if price > stars { format!("{name}: {price}") } else { name.to_owned() };
                    let is_worn = item.on(settings.outfit) == settings.outfit;
                    let size = vec2(ui.available_width(), 28.0);
                    let button = egui::Button::new(label).selected(is_worn).min_size(size);
                    let button = ui.add_enabled(price <= stars, button);
                    if button.on_disabled_hover_text(format!("It takes {price} stars")).clicked() {
                        settings.outfit = item.on(settings.outfit);
                    }
                }
            });
        }
    }
}
