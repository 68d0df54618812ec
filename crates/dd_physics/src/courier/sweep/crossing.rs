//! Going from one cell into the next: up, down, into the air, and on and off rails.

use glam::IVec2;

use super::Sweep;
use crate::{
    courier::{Fall, Stance, rail_path::flight_from},
    speed::limit,
    vector::unit,
    world::{Fact, Obstruction, Rail, RailMode},
};

impl Sweep<'_> {
    /// Takes the centre into the neighbour at `offset`. Returns false if that is barred, which
    /// only a disc that was already overlapping, or beside a rail's end, gets close enough to try.
    pub(super) fn cross(&mut self, offset: IVec2) -> bool {
        let (to, height) = (self.cell + offset, self.position.height);
        let over_rail = self.rail().is_some()
            || self.courier.is_some()
                && !self.is_airborne()
                && self.rails_in_reach(to).any(|rail| rail.holds(self.position.at));
        let barred = |offset: IVec2| {
            let obstruction = self.fixed_barrier(offset);
            obstruction.is_some_and(|obstruction| obstruction != Obstruction::Drop || !over_rail)
        };
        let sides = [offset.with_y(0), offset.with_x(0), offset];
        let sides = if offset.x != 0 && offset.y != 0 { &sides } else { &sides[2..] };
        if let Some(&side) = sides.iter().find(|side| **side != IVec2::ZERO && barred(**side)) {
            if self.rebound(-unit(side.as_vec2())) {
                self.events.struck = Some(self.cell + side);
                self.events.rebound = true;
            }
            return false;
        }

        let from = std::mem::replace(&mut self.cell, to);
        if self.is_airborne() || self.launch_from_kicker(from, offset) {
            return true;
        }
        self.find_footing();
        if !over_rail {
            if self.terrain.is_water(to) {
                // A courier steps on to a deck only once it is found to be there.
                if self.is_prop || self.rules.faults.decks_lift {
                    self.position.height = self.terrain.deck_level(to).unwrap_or(height);
                }
                self.events.over_water = true;
                return true;
            }
            if self.terrain.ground(to).is_some_and(|ground| ground < height - 1) {
                self.launch(height, 0.0);
                return true;
            }
            self.position.height = self.terrain.ground(to).unwrap_or(height);
            let tuning = &self.rules.tuning;
            let factor = match self.position.height - height {
                0 => 1.0,
                1.. => tuning.climb_factor,
                _ => tuning.descent_factor,
            };
            *self.speed = limit(*self.speed * factor, tuning.max_speed);
        }
        true
    }

    /// Launches a courier who has just ridden off the high end of a kicker. Returns whether it did.
    fn launch_from_kicker(&mut self, from: IVec2, offset: IVec2) -> bool {
        let Some(way) = self.terrain.kicker(from) else { return false };
        let along = self.speed.dot(way.unit());
        let is_a_jump = self.courier.is_some()
            && self.is_running()
            && !self.is_resting()
            && offset.dot(way.offset()) > 0
            && along > 0.0;
        if is_a_jump {
            self.launch(self.position.height + 1, along * self.rules.tuning.kicker_lift);
        }
        is_a_jump
    }

    fn launch(&mut self, level: i32, climb: f32) {
        if let Some((stance, _)) = &mut self.courier {
            **stance = Stance::Airborne { altitude: level as f32, climb };
            self.position.height = level;
            self.events.launched = true;
        }
    }

    /// Puts a courier on the rail under it, or takes it off the one that it has left.
    #[inline]
    pub(super) fn find_footing(&mut self) {
        let is_near_rail = || self.terrain.cell(self.cell).is(Fact::NearRail);
        if self.courier.is_some()
            && !self.is_airborne()
            && (self.rail().is_some() || is_near_rail())
        {
            self.change_rails();
        }
    }

    #[inline(never)]
    fn change_rails(&mut self) {
        let (at, speed, was_on) = (self.position.at, *self.speed, self.rail());
        let underfoot = || self.rails_in_reach(self.cell).filter(|rail| rail.holds(at));
        let same = was_on.filter(|was_on| underfoot().any(|rail| rail == was_on));
        let onward = same
            .or_else(|| underfoot().find(|rail| was_on.is_some_and(|it| it.joins(rail))).copied());
        let best =
            || underfoot().max_by(|a, b| a.alignment(at, speed).total_cmp(&b.alignment(at, speed)));
        let now_on = onward.or_else(|| best().copied());
        let Some((stance, handling)) = &mut self.courier else { return };
        if let (Some(leg), Stance::OnRail(rail) | Stance::Grinding { rail, .. }) =
            (onward, &mut **stance)
        {
            *rail = leg;
            if leg.is_open() {
                self.position.height = leg.level_near(at);
            }
            return;
        }
        if was_on.is_none() && now_on.is_none() {
            return;
        }

        let is_riding = |stance: &Stance| {
            stance.is_grinding() || stance.rail().is_some_and(|rail| rail.mode == RailMode::Boost)
        };
        self.events.dismounted |= is_riding(stance);
        **stance = match now_on {
            Some(rail) if rail.catches(at, speed) => {
                Stance::Grinding { rail, sideways: 0.0, approach: Some(handling.key) }
            }
            Some(rail) => Stance::OnRail(rail),
            None => Stance::Running,
        };
        self.events.mounted |= is_riding(stance);

        let below = now_on.map(|rail| rail.level_near(at)).or(self.terrain.ground(self.cell));
        match below.filter(|below| *below >= self.position.height - 1) {
            Some(height) => self.position.height = height,
            None => match was_on.filter(Rail::is_open) {
                Some(rail) => {
                    **stance = flight_from(&rail, at, speed, self.rules);
                    self.events.launched = true;
                }
                None => self.events.fell = Some(Fall::RailDrop),
            },
        }
    }
}
