//! The player's Balance: as an instrument, or on a card with its figures for whoever is studying them.

use dd_game::overlay::{Dials, Instrument, Tuner};

use super::tuning_panel::PanelState;
use crate::{
    flow::shows_instruments,
    lab::OpenScene,
    prelude::*,
    settings::Settings,
    view::{Viewed, in_points},
};

/// The instrument's size in a compact window, in points.
const SMALL: f32 = 96.0;

pub(super) fn plugin(app: &mut App) {
    let is_shown = in_state(ShowsRun).and_then(shows_instruments);
    app.add_systems(EguiPrimaryContextPass, show.run_if(is_shown).in_set(Cards::Dial));
}

fn show(
    mut gui: Gui,
    viewed: Viewed,
    lens: Lens,
    tuner: Tuner,
    panel: Res<PanelState>,
    scene: Option<Res<OpenScene>>,
    settings: Res<Settings>,
    ride: Option<Res<State<ShowsRide>>>,
) {
    let (context, is_compact) = (&gui.context(), gui.layout.is_compact());
    let size = if is_compact { SMALL } else { Instrument::SIZE };
    // The foot of the window may be for thumbs, or for a replay's controls.
    let is_raised = is_compact || fingers::in_use(context);
    let corner = if is_raised { Align2::LEFT_TOP } else { Align2::LEFT_BOTTOM };
    let rules = &tuner.rules;
    let Some(pose) = viewed.poses().next() else { return };
    if viewed.viewers.is_split() {
        for (pane, pose) in lens.panes().filter_map(|pane| Some((pane, viewed.as_seen(pane.seat)?)))
        {
            let inside = in_points(context, pane.rect).shrink(6.0);
            let side = Instrument::SIZE.min(inside.size().min_elem() * 0.22 + 12.0).max(1.0);
            let room = Align2::LEFT_BOTTOM.align_size_within_rect(egui::Vec2::splat(side), inside);
            gui.layout.claim(room);
            let area = egui::Area::new(egui::Id::new(("instrument", pane.seat)));
            // The cards in the middle of the window lie across the panes' corners.
            let area = area.order(egui::Order::Background);
            let area = area.fixed_pos(egui::Pos2::ZERO).interactable(false);
            let into_room =
                egui::emath::TSTransform::new(room.min.to_vec2(), side / Instrument::SIZE);
            context.set_transform_layer(area.layer(), into_room);
            area.show(context, |ui| ui.add(Instrument::new(&pose, rules.tuning())));
        }
    } else if !is_compact && (panel.open || scene.is_some())
        || settings.dial_figures && !gui.layout.has_sheet()
    {
        let dials = Dials::new(pose, rules.tuning())
            .parts(tuner.parts().filter(|_| panel.open && ride.is_some()));
        let place = if is_compact { corner } else { Align2::LEFT_BOTTOM };
        gui.card("dial", place, Dials::WIDTH, |ui| ui.add(dials));
    } else if let Some(room) = gui.layout.claim_corner(corner, egui::Vec2::splat(size)) {
        let area = egui::Area::new("instrument".into()).fixed_pos(room.min).interactable(false);
        let pose = viewed.as_seen(viewed.viewers.foremost()).unwrap_or(*pose);
        area.show(context, |ui| ui.add(Instrument::new(&pose, rules.tuning()).size(size)));
    }
}
