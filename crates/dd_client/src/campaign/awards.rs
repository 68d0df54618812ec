//! Stars: one for each medal and each side goal of the campaign.

use super::{Campaign, Progress, progress::CampaignLevel, wardrobe};
use crate::{
    flow::{Ride, RideOutcome},
    prelude::*,
    storage::Records,
};

pub(super) fn plugin(app: &mut App) {
    let count = |progress: Res<Progress>, records: Res<Records>, mut stars: ResMut<Stars>| {
        stars.count(&progress, &records);
    };
    app.init_resource::<Stars>()
        .add_systems(First, count.run_if(run_once))
        .add_systems(Update, award.run_if(resource_exists_and_changed::<RideOutcome>));
}

/// The player's stars.
#[derive(Resource, Default)]
pub(crate) struct Stars {
    pub won: usize,
}

/// What the latest finish won, besides its time.
#[derive(Resource)]
pub(crate) struct Awards {
    /// The level's goals, each with whether it has ever been met.
    pub goals: Vec<(Goal, bool)>,
    pub new_stars: usize,
    pub unlocked: Vec<Phrase>,
}

impl Stars {
    fn count(&mut self, progress: &Progress, records: &Records) {
        self.won = progress.levels.iter().map(|level| level.stars(records)).sum();
    }
}

impl CampaignLevel {
    /// The stars that have been won on it.
    pub fn stars(&self, records: &Records) -> usize {
        let goals = self.goals.iter().filter(|goal| records.has_met(self.fingerprint, **goal));
        self.medal(records).map_or(0, |medal| medal as usize + 1) + goals.count()
    }

    /// Those that it has.
    pub fn most_stars(&self) -> usize {
        Medal::ALL.len() + self.goals.len()
    }
}

fn award(
    outcome: Res<RideOutcome>,
    ride: If<Res<Ride>>,
    campaign: Res<Campaign>,
    progress: Res<Progress>,
    mut records: ResMut<Records>,
    mut stars: ResMut<Stars>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let goals = ride.built_in.as_deref().map_or(&[][..], |name| campaign.goals(name));
    let level = outcome.replay.setup().level.fingerprint();
    let open: Vec<_> =
        goals.iter().copied().filter(|goal| !records.has_met(level, *goal)).collect();
    let met = outcome.replay.goals_met(&open);
    if !met.is_empty()
        && let Err(error) = records.meet(level, &met)
    {
        notices.push(error);
    }
    let before = stars.won;
    stars.count(&progress, &records);
    let unlocked = wardrobe::prices().filter(|(_, price)| (before + 1..=stars.won).contains(price));
    commands.insert_resource(Awards {
        goals: goals.iter().map(|goal| (*goal, records.has_met(level, *goal))).collect(),
        new_stars: stars.won.saturating_sub(before),
        unlocked: unlocked.map(|(name, _)| name).collect(),
    });
}

/// Goals, each beside a box that is ticked once it has been met.
pub(crate) fn goal_list(ui: &mut Ui, goals: &[(Goal, bool)]) {
    for (goal, is_met) in goals {
        ui.horizontal_top(|ui| {
            let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(18.0), egui::Sense::hover());
            let colour = if *is_met { GATE } else { MUTED };
            ui.painter().rect_stroke(rect.shrink(1.0), 4, (1.5, colour), egui::StrokeKind::Inside);
            if *is_met {
                let tick = [(0.22, 0.52), (0.43, 0.74), (0.8, 0.28)].map(|at| rect.lerp_inside(at));
                ui.painter().line(tick.to_vec(), (2.4, colour));
            }
            let text = RichText::new(ui.say(goal)).size(15.0).color(colour);
            ui.add(egui::Label::new(text).wrap());
        });
    }
}
