//! A stick that is wherever a thumb lands, and trails after one that slides away.

use bevy_egui::egui::Pos2;

use crate::{input::devices::snap, prelude::*};

/// The furthest that a thumb gets from the stick's centre, in points.
pub(super) const REACH: f32 = 46.0;

/// The distance that counts as a gamepad's stick at full tilt. Steering starts at half of it.
const FULL_TILT: f32 = 36.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stick {
    pub centre: Pos2,
    pub thumb: Pos2,
    pub direction: Option<Direction>,
}

impl Stick {
    pub fn at(thumb: Pos2) -> Self {
        Self { centre: thumb, thumb, direction: None }
    }

    pub fn follow(&mut self, thumb: Pos2) {
        let offset = thumb - self.centre;
        let offset = offset.normalized() * offset.length().min(REACH);
        let tilt = Vec2::new(offset.x, -offset.y) / FULL_TILT;
        *self = Self { centre: thumb - offset, thumb, direction: snap(tilt, self.direction) };
    }
}

/// The way that a direction points on the screen.
pub(super) fn on_screen(direction: Direction) -> egui::Vec2 {
    vec2(direction.unit().x, -direction.unit().y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_snaps_to_each_direction_and_ignores_a_resting_thumb() {
        for direction in Direction::ALL {
            let mut stick = Stick::at(Pos2::ZERO);
            stick.follow(Pos2::ZERO + on_screen(direction) * 10.0);
            assert_eq!(stick.direction, None);
            let askew = egui::emath::Rot2::from_angle(0.3) * on_screen(direction);
            stick.follow(Pos2::ZERO + askew * 30.0);
            assert_eq!(stick.direction, Some(direction));
        }
    }

    #[test]
    fn a_thumb_that_has_slid_far_need_not_come_all_the_way_back() {
        let mut stick = Stick::at(Pos2::ZERO);
        stick.follow(egui::pos2(300.0, 0.0));
        stick.follow(egui::pos2(300.0 - REACH, 0.0));
        assert_eq!(stick.direction, None);
        stick.follow(egui::pos2(300.0 - REACH, -30.0));
        assert_eq!(stick.direction, Some(Direction::N));
    }
}
