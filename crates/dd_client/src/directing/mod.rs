//! Chooses the camera's shot. It follows from the screen alone, and the screen on which keys steer
//! has none once they do, so up is north whenever anyone rides.

mod all_attempts;
mod fly_over;
mod replay_camera;

use dd_view::{Covered, Director, Shot};

use self::all_attempts::Field;
pub(crate) use self::replay_camera::ReplayCamera;
use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((all_attempts::plugin, fly_over::plugin, replay_camera::plugin))
        .add_systems(Update, choose_shot);
}

fn choose_shot(
    screen: Res<State<Screen>>,
    phase: Option<Res<State<Phase>>>,
    camera: Res<ReplayCamera>,
    field: Field,
    mut gui: Gui,
    mut director: ResMut<Director>,
    mut covered: ResMut<Covered>,
) {
    // The layout is the last frame's, which may have been another screen's.
    let covers = match screen.get() {
        Screen::Title | Screen::Results | Screen::Wardrobe => {
            Vec::from_iter(gui.layout.menu_rect())
        }
        Screen::Watch => Vec::from_iter(gui.layout.is_compact().then(|| gui.layout.foot())),
        _ => gui.layout.panels_in_the_way().collect(),
    };
    let covers = covers.into_iter().map(|it| fit::in_pixels(&gui.context(), it));
    covered.set_if_neq(Covered(covers.collect()));

    let is_ready = phase.is_some_and(|phase| *phase == Phase::Ready);
    director.shot = match screen.get() {
        Screen::Playing if is_ready && director.is_flying_over() => return,
        // Once the menu has its place, so that the shot is framed right from its first frame.
        Screen::Results | Screen::Wardrobe => gui.layout.menu_rect().map(|_| Shot::CloseUp),
        Screen::Watch => camera.shot().or_else(|| field.places().map(Shot::Group)),
        _ => None,
    };
}
