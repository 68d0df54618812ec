//! Joins the 3D view to the keys and to egui.

use bevy::ecs::system::SystemParam;
use bevy_egui::{EguiGlobalSettings, EguiPostUpdateSet, PrimaryEguiContext};
use dd_physics::balance::ground_lean;
use dd_view::{CameraRig, Director, Focus, Outfit, ShowMap, ViewCamera, ViewPlugin, ViewSystems};

use crate::{
    input::{Action, Actions},
    prelude::*,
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
        .add_systems(Update, (zoom, show_map, apply_outfit));
}

/// The couriers whose rides are shown.
#[derive(SystemParam)]
pub(crate) struct Viewed<'w, 's> {
    pub viewers: Res<'w, Viewers>,
    seats: Res<'w, Seats>,
    poses: Query<'w, 's, &'static Pose>,
    lens: Option<Lens<'w, 's>>,
}

impl Viewed<'_, '_> {
    pub fn pose(&self, seat: Seat) -> Option<&Pose> {
        self.poses.get(self.seats.get(seat)?).ok()
    }

    pub fn poses(&self) -> impl Iterator<Item = &Pose> {
        self.viewers.iter().filter_map(|seat| self.pose(*seat))
    }

    /// The seat of a body, if it is one of them.
    pub fn seat_of(&self, body: Entity) -> Option<Seat> {
        self.viewers.iter().copied().find(|seat| self.seats.get(*seat) == Some(body))
    }

    /// The way to a point from the nearest of them, as their camera has it.
    pub fn offset_to(&self, at: Vec2) -> Option<Vec2> {
        let offsets = self
            .viewers
            .iter()
            .filter_map(|&seat| Some(self.turned(seat, at - self.pose(seat)?.at)));
        offsets.min_by(|a, b| a.length().total_cmp(&b.length()))
    }

    /// A pose whose lean points on a dial the way that it does in a seat's picture.
    pub fn as_seen(&self, seat: Seat) -> Option<Pose> {
        let pose = *self.pose(seat)?;
        Some(Pose { balance: ground_lean(self.turned(seat, ground_lean(pose.balance))), ..pose })
    }

    fn turned(&self, seat: Seat, vector: Vec2) -> Vec2 {
        let pane = self.lens.iter().flat_map(Lens::panes).find(|pane| pane.seat == seat);
        pane.map_or(vector, |pane| pane.turned(vector))
    }
}

/// A part of the window, from logical pixels.
pub(crate) fn in_points(context: &egui::Context, Rect { min, max }: Rect) -> egui::Rect {
    egui::Rect { min: egui::pos2(min.x, min.y), max: egui::pos2(max.x, max.y) }
        / context.zoom_factor()
}

fn zoom(
    actions: Res<Actions>,
    rig: Res<CameraRig>,
    director: Res<Director>,
    time: Res<Time<Real>>,
    mut graphics: ResMut<Graphics>,
) {
    let way = f32::from(actions.held(Action::ZoomIn)) - f32::from(actions.held(Action::ZoomOut));
    if way != 0.0 && rig.focus == Focus::Player && director.shot.is_none() {
        let zoom = graphics.zoom * ZOOM_RATE.powf(way * time.delta_secs());
        *graphics = Graphics { zoom, ..*graphics }.sanitised();
    }
}

fn show_map(actions: Res<Actions>, mut show: ResMut<ShowMap>) {
    show.set_if_neq(ShowMap(actions.held(Action::Map)));
}

fn apply_outfit(settings: Res<Settings>, mut outfit: ResMut<Outfit>) {
    outfit.set_if_neq(settings.outfit);
}
