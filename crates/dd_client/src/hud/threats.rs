//! A warning at the window's edge for each mover that is out of sight, and could hit the player soon.

use bevy_egui::egui::Rect;
use dd_physics::{Mover, RADIUS};

use super::{
    draw,
    markers::{CLEARANCE, place},
};
use crate::{prelude::*, view::Viewed};

/// The ticks of warning, and those between the moments of it that are looked at.
const WARNING: u32 = 96;
const STRIDE: usize = 8;
/// A courier gets this many times as far as on the level, with a slope or a gust to help.
const SLOPES: f32 = 1.3;
const SIZE: f32 = 13.0;

pub(super) fn show(
    mut gui: Gui,
    lens: Lens,
    ground: Res<Ground>,
    rules: Res<ActiveRules>,
    moment: Res<Moment>,
    viewed: Viewed,
) {
    for pane in draw::panes(gui.painter(), &lens) {
        let Some(player) = viewed.pose(pane.seat) else { continue };
        let painter = pane.painter.clone();
        let (window, taken) = (painter.clip_rect(), Vec::from_iter(gui.layout.taken()));
        let is_threat = |it: &&Mover| could_hit(it, player, moment.tick(), rules.tuning());
        for mover in ground.movers().iter().filter(is_threat) {
            let at = moment.pose(mover).at;
            let level = ground.ground(dd_physics::cell_of(at)).unwrap_or(0);
            let target = pane.project(to_world(at, level as f32));
            let Some(target) = target else { continue };
            let is_covered = taken.iter().any(|rect| rect.contains(target));
            if window.shrink(EDGE).contains(target) && !is_covered {
                continue;
            }
            let room = Rect::from_center_size(default(), egui::Vec2::splat(4.0 * SIZE));
            let at = place(window.expand(CLEARANCE * (1.0 - pane.scale)), target, room, &taken);
            let way = (target - window.center()).normalized();
            painter.add(draw::arrowhead(at + way * (SIZE + 8.0), way, 11.0, TRAFFIC));
            painter.circle(at, SIZE, TRAFFIC, (1.5, INK));
            draw::text(&painter, at, "!", 19.0, CREAM);
        }
    }
}

/// Whether any way of sprinting over open ground would meet a mover within the time of the warning.
/// By any moment, a courier can have got to a disc round the point to which it would drift.
fn could_hit(mover: &Mover, player: &Pose, now: u32, tuning: &Tuning) -> bool {
    let half_life = tuning.half_life(tuning.speed_damp);
    let sprint = tuning.push * tuning.sprint_push / (1.0 - tuning.speed_damp);
    let meets = |ahead: u32| {
        let (seconds, tick) = (ahead as f32 * TICK, now.wrapping_add(ahead));
        let drift = half_life / std::f32::consts::LN_2 * (1.0 - (-seconds / half_life).exp2());
        let gap =
            mover.distance(&mover.pose(tick, 0.0), player.at + player.speed * tuning.pace * drift);
        mover.is_present(tick)
            && gap <= RADIUS + 0.5 + SLOPES * sprint * tuning.pace * (seconds - drift)
    };
    !mover.kind().is_deck() && (0..=WARNING).step_by(STRIDE).any(meets)
}

#[cfg(test)]
mod tests {
    use dd_level::{Dice, generate};
    use dd_physics::{Courier, Input, Rules};

    use super::*;

    #[test]
    fn whatever_hits_a_sprinter_was_warned_of_a_second_and_a_half_before() {
        let level = generate::city(1, generate::USUAL_SIZE, 0).unwrap();
        let (terrain, rules) = (level.terrain(), Rules::default());
        let (mut dice, mut hits, mut quiet) = (Dice::new(0), 0, 0);
        for _ in 0..4000 {
            let mut courier = Courier::standing(*dice.pick(&level.stops).unwrap(), &terrain);
            courier.tick = dice.below(5000) as u32;
            let inputs = [0, 1].map(|_| *dice.pick(&Input::ALL[10..]).unwrap());
            (0..dice.below(80)).for_each(|_| _ = courier.advance(inputs[0], &terrain, &rules));
            let (pose, now) = (Pose::of(&courier, &rules), courier.tick);
            let is_warned = |mover| could_hit(mover, &pose, now, rules.tuning());
            quiet += usize::from(!terrain.movers().iter().any(is_warned));
            let mut ticks = (0..WARNING).map(|_| courier.advance(inputs[1], &terrain, &rules));
            if let Some(mover) = ticks.find(|it| it.bounce || it.rebound).and_then(|it| it.mover) {
                assert!(is_warned(&terrain.movers()[mover as usize]), "{pose:?} at {now}");
                hits += 1;
            }
        }
        assert!(hits > 50 && quiet > 500, "{hits} hits, and {quiet} without a warning");
    }
}
