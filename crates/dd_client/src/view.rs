//! Joins the 3D view to the keys and to egui.

use bevy::prelude::*;
use bevy_egui::{EguiGlobalSettings, EguiPostUpdateSet, PrimaryEguiContext};
use dd_view::{CameraRig, Focus, Graphics, Outfit, ShowMap, ViewCamera, ViewPlugin, ViewSystems};

use crate::{
    input::{Action, Actions},
    settings::Settings,
};

/// Zoom keys change the zoom by this factor a second.
const ZOOM_RATE: f32 = 2.0;

pub(crate) fn plugin(app: &mut App) {
    if !app.is_plugin_added::<ViewPlugin>() {
        app.add_plugins(ViewPlugin);
    }
    app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
    // The interface asks where things show, so the camera moves first.
    let around_egui = (
        ViewSystems::Aim.before(EguiPostUpdateSet::EndPass),
        ViewSystems::Pose.after(EguiPostUpdateSet::EndPass),
    );
    app.configure_sets(PostUpdate, around_egui)
        .add_observer(|camera: On<Add, ViewCamera>, mut commands: Commands| {
            commands.entity(camera.entity).insert(PrimaryEguiContext);
        })
        .add_systems(Update, (zoom, show_map, dress));
}

fn zoom(
    actions: Res<Actions>,
    rig: Res<CameraRig>,
    time: Res<Time<Real>>,
    mut graphics: ResMut<Graphics>,
) {
    let way = f32::from(actions.held(Action::ZoomIn)) - f32::from(actions.held(Action::ZoomOut));
    if way != 0.0 && rig.focus == Focus::Player {
        let zoom = graphics.zoom * ZOOM_RATE.powf(way * time.delta_secs());
        *graphics = Graphics { zoom, ..*graphics }.sanitised();
    }
}

fn show_map(actions: Res<Actions>, mut show: ResMut<ShowMap>) {
    show.set_if_neq(ShowMap(actions.held(Action::Map)));
}

fn dress(settings: Res<Settings>, mut outfit: ResMut<Outfit>) {
    outfit.set_if_neq(settings.outfit);
}
