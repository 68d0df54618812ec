//! All attempts at once. The best is a replay, which runs the town; the others are only poses.

use bevy::ecs::system::SystemParam;
use dd_view::Jacket;

use crate::{
    flow::{Attempts, Hidden, Watching, shows_all_attempts},
    prelude::*,
};

/// The jackets' hues, in degrees, leave out the best's turquoise. Each is the golden share of them past the last.
const HUES: std::ops::Range<f32> = 225.0..480.0;
const GOLDEN: f32 = 0.618;

/// From the best's feet to the point of its tag.
const OVERHEAD: Vec3 = Vec3::new(0.0, 2.6, 0.0);

pub(super) fn plugin(app: &mut App) {
    let ride = (spawn_riders.run_if(not(any_with_component::<Rider>)), pose_riders).chain();
    let marks = (show_heading.in_set(Cards::Messages), tag_the_best.in_set(Cards::Markers));
    app.add_systems(Update, ride.run_if(shows_all_attempts).before(super::choose_shot))
        .add_systems(EguiPrimaryContextPass, marks.run_if(shows_all_attempts))
        .add_systems(OnExit(Screen::Watch), despawn_all::<Rider>);
}

/// Shows the attempt in this place among [`Attempts::others`]. It has a `Pose` once that has begun.
#[derive(Component)]
struct Rider {
    place: usize,
    has_stopped: bool,
}

/// Everyone who rides while all attempts are shown.
#[derive(SystemParam)]
pub(super) struct Field<'w, 's> {
    watching: Option<Res<'w, Watching>>,
    best: Query<'w, 's, &'static Pose, With<Player>>,
    others: Query<'w, 's, (&'static Pose, &'static Rider)>,
}

impl Field<'_, '_> {
    /// Where the best is, and then all who are still on their way.
    pub fn places(&self) -> Option<Vec<Vec3>> {
        self.watching.as_ref().filter(|it| it.all_attempts)?;
        let others = self.others.iter().filter(|(_, rider)| !rider.has_stopped).map(|it| it.0);
        Some(self.best.iter().chain(others).map(|pose| to_world(pose.at, pose.height)).collect())
    }
}

fn spawn_riders(attempts: If<Res<Attempts>>, mut commands: Commands) {
    for place in 0..attempts.others().count() {
        let hue = HUES.start.lerp(HUES.end, (0.5 + place as f32 * GOLDEN).fract()) % 360.0;
        let (name, jacket) =
            (Name::new(format!("Attempt {}", place + 1)), Color::hsl(hue, 0.7, 0.58));
        commands.spawn((name, Rider { place, has_stopped: false }, Jacket(jacket)));
    }
}

fn pose_riders(
    attempts: If<Res<Attempts>>,
    moment: Res<Moment>,
    mut riders: Query<(Entity, &mut Rider, Option<&mut Pose>)>,
    mut commands: Commands,
) {
    let others = Vec::from_iter(attempts.others());
    for (entity, mut rider, shown) in &mut riders {
        let attempt = others[rider.place];
        rider.has_stopped = moment.tick() >= attempt.last_tick();
        match (attempt.pose(moment.seconds() / TICK), shown) {
            (Some(pose), Some(mut shown)) => *shown = pose,
            (Some(pose), None) => _ = commands.entity(entity).insert(pose),
            (None, Some(_)) => _ = commands.entity(entity).remove::<Pose>(),
            (None, None) => {}
        }
    }
}

/// It is large, to be read in a GIF.
fn show_heading(
    mut gui: Gui,
    attempts: If<Res<Attempts>>,
    setup: If<Res<Setup>>,
    watching: Res<Watching>,
) {
    if watching.hidden == Hidden::Everything {
        return;
    }
    let count = attempts.len();
    let (place, scale) =
        if gui.layout.is_compact() { (Align2::CENTER_TOP, 0.7) } else { (Align2::LEFT_TOP, 1.0) };
    gui.card("attempts", place, 250.0 * scale, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let tries = tr!(ui, "watch-attempts", count);
        ui.label(theme::strong(tries, 34.0 * scale, PLAYER));
        theme::clipped(ui, theme::strong(level_name(ui, &setup.level), 24.0 * scale, CREAM), 1);
    });
}

fn tag_the_best(
    mut gui: Gui,
    attempts: If<Res<Attempts>>,
    player: Single<&Pose, With<Player>>,
    lens: Lens,
) {
    let overhead = lens.to_screen(to_world(player.at, player.height) + OVERHEAD);
    let Some((best, overhead)) = attempts.best().zip(overhead) else { return };
    let painter = gui.painter();
    let point = egui::pos2(overhead.x, overhead.y) / painter.ctx().zoom_factor();
    let words = painter.layout_no_wrap(
        tr!(painter, "watch-best", time = theme::stopwatch(best.seconds())),
        theme::bold(22.0),
        INK,
    );
    let tag =
        Align2::CENTER_BOTTOM.anchor_size(point - vec2(0.0, 9.0), words.size() + vec2(20.0, 4.0));
    painter.rect(tag, 12, GRIND, (2.0, INK), egui::StrokeKind::Outside);
    let pointer = vec![point, point + vec2(-9.0, -11.0), point + vec2(9.0, -11.0)];
    painter.add(egui::Shape::convex_polygon(pointer, GRIND, egui::Stroke::NONE));
    painter.galley(tag.center() - words.size() / 2.0, words, INK);
}
