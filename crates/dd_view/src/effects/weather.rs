//! What falls through the air: rain, and in dry weather now and then a leaf.

use crate::{prelude::*, town::Town};

const DROP: Paint = Paint::hex(0xD8_E8_F8).glowing().faded(0.42);

/// Where a drop starts, from where it lands.
const CLOUD: Vec3 = v(1.4, 7.0, 0.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, draw_weather.in_set(ViewSystems::Draw));
}

/// A cell that has a drop or a leaf has it over and over, so there is nothing to remember.
fn draw_weather(
    town: Res<Town>,
    ground: Res<Ground>,
    sights: Sights,
    quality: Res<ActiveQuality>,
    time: Res<Time<Real>>,
    mut canvas: ResMut<Canvas>,
) {
    let is_wet = town.sky() == Sky::Rain;
    let share = match (is_wet, **quality) {
        _ if sights.width() >= WIDE_SIGHT => return,
        (true, Quality::Low) => 0.1,
        (true, _) => 0.6,
        (false, _) => 0.015,
    };
    for cell in sights.cells(cells_of) {
        let mut dice = CellDice::at(cell, 32);
        if !dice.chance(share) {
            continue;
        }
        let lives =
            time.elapsed_secs_wrapped() * if is_wet { 1.7 } else { 0.14 } + dice.between(0.0, 1.0);
        let left = 1.0 - lives.fract();
        let spot = cell.as_vec2() + CellDice::at(cell, lives as u32).scatter(1.5);
        let landing = to_world(spot, ground.ground(cell).unwrap_or(0) as f32);
        if is_wet {
            let (half, tail) = (Vec3::X * 0.016, v(CLOUD.x, 0.0, -CLOUD.y) * 0.14);
            canvas.glows.facing_camera(landing + CLOUD * left, |model| {
                model.blend([(-half, DROP), (half, DROP), (tail, DROP.faded(0.0))]);
            });
        } else {
            let drift =
                v(-left * 6.0 + (left * 20.0).sin() * 0.4, left * 4.0, (left * 13.0).cos() * 0.3);
            let flutter = Quat::from_euler(EulerRot::YXZ, left * 25.0, (left * 31.0).sin(), 0.0);
            let leaf = Paint::hex(dice.pick([0xE0_A0_40, 0xA8_C0_58]))
                .faded((left * (1.0 - left) * 12.0).min(1.0));
            let outline = [Vec3::X * 0.13, Vec3::Z * -0.07, Vec3::X * -0.13, Vec3::Z * 0.07];
            canvas.glows.turned(landing + drift, flutter, |model| model.sheet(outline, leaf));
        }
    }
}
