//! Each player's way to the next waypoint, or the news that there is none.

use std::sync::Arc;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, TaskPool, futures::check_ready},
};
use dd_level::route::{Company, Reach};
use dd_physics::{Limits, Rules, Terrain};

use super::{
    guide::{Guide, Maps},
    roads::Roads,
};
use crate::{
    courier::{CourierState, Seat, Waypoints},
    ground::Ground,
    setup::Setup,
    tick::{ActiveRules, BodyId},
};

/// A map of more cells than this takes longer than a frame to survey, so that is done in the background.
const MOST_CELLS_IN_A_FRAME: i32 = 1 << 16;

/// The route to the job that is due, or else to the nearest active waypoint. Insert this resource to have it
/// kept up, once a frame; the simulation never reads it.
#[derive(Resource, Debug, Default)]
pub struct RouteHint {
    survey: Option<Survey>,
    guides: [Guide; Seat::ALL.len()],
}

/// A [`Reach`], with what it is a model of.
#[derive(Debug)]
struct Survey {
    terrain: Arc<Terrain>,
    /// Those that the limits were last held against.
    rules: Rules,
    limits: Limits,
    company: Company,
    task: Option<Task<Reach>>,
    reach: Option<Reach>,
}

impl Survey {
    fn begin(terrain: &Arc<Terrain>, rules: &Rules, company: Company) -> Self {
        let (limits, ground) = (Limits::new(terrain, rules), terrain.clone());
        let work = move || Reach::new(ground, limits, company);
        let (task, reach) = if terrain.size().element_product() > MOST_CELLS_IN_A_FRAME {
            let pool = AsyncComputeTaskPool::get_or_init(TaskPool::default);
            (Some(pool.spawn(async move { work() })), None)
        } else {
            (None, Some(work()))
        };
        Self { terrain: terrain.clone(), rules: *rules, limits, company, task, reach }
    }

    /// Most constants make no difference to what can be reached.
    fn holds_for(&mut self, terrain: &Arc<Terrain>, rules: &Rules, company: Company) -> bool {
        let before = std::mem::replace(&mut self.rules, *rules);
        Arc::ptr_eq(&self.terrain, terrain)
            && self.company == company
            && (before == *rules || self.limits == Limits::new(terrain, rules))
    }

    fn reach(&mut self) -> Option<&Reach> {
        if let Some(reach) = self.task.as_mut().and_then(check_ready) {
            (self.task, self.reach) = (None, Some(reach));
        }
        self.reach.as_ref()
    }
}

impl RouteHint {
    /// The cells from a seat's courier to its waypoint, or to the end of the jump or the fall that it has
    /// to make first. Empty if there is no waypoint, or no way to it.
    pub fn cells(&self, seat: Seat) -> &[IVec2] {
        &self.guides[seat.index()].cells
    }

    /// Whether a seat's courier cannot reach what the hint would lead to, or on a free ride cannot get back to the start.
    pub fn is_trapped(&self, seat: Seat) -> bool {
        self.guides[seat.index()].is_trapped
    }

    /// Each seat's guide, and the maps for them, in a world of so many bodies.
    pub(crate) fn guides<'a>(
        &'a mut self,
        ground: &'a Ground,
        roads: &'a Roads,
        rules: &Rules,
        bodies: usize,
    ) -> (&'a mut [Guide], Maps<'a>) {
        let company = if bodies > 1 { Company::Others } else { Company::Alone };
        self.survey.take_if(|survey| !survey.holds_for(&ground.0, rules, company));
        let survey = self.survey.get_or_insert_with(|| {
            self.guides.iter_mut().for_each(Guide::forget);
            Survey::begin(&ground.0, rules, company)
        });
        let reach = survey.reach();
        (&mut self.guides, Maps { ground, roads, reach })
    }
}

pub(super) fn follow_seats(
    mut hint: ResMut<RouteHint>,
    ground: Res<Ground>,
    roads: Res<Roads>,
    rules: Res<ActiveRules>,
    setup: Option<Res<Setup>>,
    waypoints: Res<Waypoints>,
    couriers: Query<(&Seat, CourierState)>,
    bodies: Query<(), With<BodyId>>,
) {
    let (guides, maps) = hint.guides(&ground, &roads, &rules, bodies.count());
    guides.iter_mut().for_each(|guide| guide.cells.clear());
    let home = setup.map(|setup| setup.level.start);
    for (seat, courier) in &couriers {
        guides[seat.index()].lead(&courier.get(), &waypoints[*seat], home, maps);
    }
}
