//! A scene's rule at work, drawn over the world: Speed and Balance as arrows, and the latest contact.

use dd_game::{
    MapToScreen,
    overlay::{Diagram, Tuner, style::pair},
};
use dd_physics::{Contact, balance::ground_lean};

use crate::{
    lab::{FLAG_RADIUS, OpenScene, SceneGoal},
    prelude::*,
};

/// The cells of arrow for a unit of Speed, and for a lean at the threshold.
const SPEED_SCALE: f32 = 1.1;
const LEAN_SCALE: f32 = 2.5;

/// The ticks for which a contact stays.
const CONTACT_TIME: u32 = 2 * TICKS_PER_SECOND;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw.run_if(in_state(Screen::Playing)).in_set(Cards::Markers),
    );
}

fn draw(
    mut gui: Gui,
    open: If<Res<OpenScene>>,
    tuner: Tuner,
    map: If<Res<MapToScreen>>,
    ground: Res<Ground>,
    pose: Single<&Pose, With<Player>>,
) {
    let (world, now, tuning) =
        (Diagram::over_world(&gui.context(), &map), tuner.now(), tuner.rules.tuning());
    if let Some(SceneGoal::Flag(cell)) = open.scene.goal {
        let world = world.at_level(ground.ground(cell).unwrap_or(0) as f32);
        world.ring(cell.as_vec2(), FLAG_RADIUS, GATE);
        world.dot(cell.as_vec2(), GATE, &tr!(gui, "scene-flag"));
    }
    let world = world.at_level(pose.height);
    if let Some(marks) = open.scene.marks {
        return marks(&world, now, tuning);
    }
    if open.is_a_level() || tuner.has_fan() {
        return;
    }
    let contact = now.contact.filter(|it| now.courier.tick.abs_diff(it.tick) < CONTACT_TIME);
    if let Some(contact) = contact {
        draw_contact(&world, contact, &gui);
    }
    let (speed, lean) =
        (now.courier.speed, ground_lean(now.courier.balance) / tuning.fall_threshold);
    world.arrow(pose.at, speed * SPEED_SCALE, PLAYER, "");
    // Beside the tip, since whatever the scene is about lies just beyond it.
    let gap = if gui.layout.is_compact() { 2.4 } else { 1.1 };
    let beside = pose.at + speed * SPEED_SCALE - Vec2::Y * gap;
    // In a small picture a contact's own figures are there.
    if contact.is_none() || !gui.layout.is_compact() {
        world.label(
            beside,
            phrase!("scene-speed", value = format!("{:.2}", speed.length())),
            PLAYER,
        );
    }
    let balance = tr!(gui, "scene-balance", value = format!("{:.2}", now.courier.balance.length()));
    world.arrow(pose.at, lean * LEAN_SCALE, GATE, &balance);
}

/// The two velocities lie to either side of the point, or those of a square hit would cover each other.
fn draw_contact(world: &Diagram, Contact { point, normal, before, after, .. }: Contact, gui: &Gui) {
    let across = normal.perp() * if before.dot(normal.perp()) < 0.0 { -1.0 } else { 1.0 };
    world.dashes(point - across * 2.0, point + across * 2.0, CREAM);
    let (arrival, departure) = (point - across * 0.7, point + across * 0.7);
    world.arrow(arrival - before * SPEED_SCALE, before * SPEED_SCALE, BUMPER, "");
    let tail = arrival - before * SPEED_SCALE - across * 1.7;
    world.label(tail, phrase!("scene-before", value = pair(before, 2)), BUMPER);
    world.arrow(departure, after * SPEED_SCALE, BOOST, "");
    let tip = departure + after * SPEED_SCALE + across * 1.7;
    world.label(tip, phrase!("scene-after", value = pair(after, 2)), BOOST);
    world.arrow(point, normal, CREAM, &tr!(gui, "scene-normal"));
    world.dot(point, CREAM, "");
}
