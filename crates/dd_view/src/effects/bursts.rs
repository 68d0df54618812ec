//! The particles that something which has [`Happened`] throws.

use bevy::{ecs::system::SystemParam, platform::collections::HashMap};
use dd_physics::Fall;

use super::particles::{ParticleKind, Particles, ThrowSystems};
use crate::prelude::*;

/// How far above a body's wheels a burst starts, in cells.
const HEIGHT: f32 = 0.25;

/// A body that leans on an obstacle touches it in every tick, but gets a burst only every so many seconds.
const PAUSE: f32 = 0.4;

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Burst>().add_systems(PostUpdate, throw_bursts.in_set(ThrowSystems));
}

/// Particles thrown all at once. An obstacle that has this component throws them when it is
/// [touched](dd_game::Touched). [`Look::BURST`](crate::Look::BURST) and
/// [`burst_on_touch`](crate::LookApp::burst_on_touch) give it to a whole kind.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[require(ReportsTouches)]
pub struct Burst {
    /// Of what.
    pub kind: ParticleKind,
    /// How many. A fraction is the chance of one more.
    pub count: f32,
}

impl Burst {
    /// So many particles of a kind.
    pub const fn new(kind: ParticleKind, count: f32) -> Self {
        Self { kind, count }
    }
}

/// The burst of what is no touch. Parapets and other bodies are no obstacles, so bounces have their own.
fn burst_of(what: What) -> Option<Burst> {
    use ParticleKind::{Confetti, Dust, Letter, Spark, Spray};
    Some(match what {
        What::Splash(_) => Burst::new(Spray, 45.0),
        What::Landed { drop } => Burst::new(Dust, 4.0 + drop.min(10.0)),
        What::Fell(Fall::Balance) => Burst::new(Dust, 14.0),
        What::Fell(Fall::Wall) => Burst::new(Dust, 26.0),
        What::Fell(Fall::RailBalance | Fall::RailStall | Fall::RailDrop) => Burst::new(Spark, 36.0),
        What::Fell(Fall::Hit) => Burst::new(Spark, 16.0),
        What::Spilled | What::Ruined => Burst::new(Letter, 9.0),
        What::Rebound { strength } => Burst::new(Dust, (strength * 2.0).min(8.0)),
        What::Bounce { strength } => Burst::new(Spark, (strength * 4.0).min(12.0)),
        What::PickedUp => Burst::new(Spark, 14.0),
        What::Delivered { .. } => Burst::new(Confetti, 50.0),
        _ => return None,
    })
}

/// Finds the bursts of a frame.
#[derive(SystemParam)]
struct NewBursts<'w, 's> {
    happenings: MessageReader<'w, 's, Happened>,
    obstacles: Query<'w, 's, &'static Burst>,
    time: PlayTime<'w>,
    /// For a body and an obstacle, the seconds until their next burst.
    pauses: Local<'s, HashMap<[Entity; 2], f32>>,
}

impl NewBursts<'_, '_> {
    /// Those at points that `shows` accepts. One blow can be a touch, a bounce and a fall at once, so of
    /// those of one kind at one point only the largest counts.
    fn read(&mut self, shows: impl Fn(Vec3) -> bool) -> Vec<(Vec3, Burst)> {
        let seconds = self.time.delta();
        self.pauses.retain(|_, left| {
            *left -= seconds;
            *left > 0.0
        });
        let mut bursts: Vec<(Vec3, Burst)> = Vec::new();
        for &Happened { body, at, what } in self.happenings.read() {
            let at = match what {
                What::Splash(at) => lift(at, WATER),
                _ => to_world(at.at, at.height as f32) + Vec3::Y * HEIGHT,
            };
            let burst = match what {
                _ if !shows(at) => None,
                What::Touched(obstacle) => {
                    let is_new = self.pauses.try_insert([body, obstacle], PAUSE).is_ok();
                    self.obstacles.get(obstacle).ok().copied().filter(|_| is_new)
                }
                _ => burst_of(what),
            };
            let Some(burst) = burst else { continue };
            match bursts.iter_mut().find(|(point, other)| *point == at && other.kind == burst.kind)
            {
                Some((_, other)) => other.count = other.count.max(burst.count),
                None => bursts.push((at, burst)),
            }
        }
        bursts
    }
}

fn throw_bursts(mut bursts: NewBursts, sights: Sights, mut particles: ResMut<Particles>) {
    for (at, burst) in bursts.read(|point| sights.show(point, 1.0)) {
        particles.throw(burst.kind, burst.count, at, Vec3::ZERO);
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use bevy::time::TimeUpdateStrategy;

    use super::*;

    #[derive(Resource, Default)]
    struct Thrown(Vec<Burst>);

    /// A game on flat ground whose bursts are noted. Each update is one tick.
    pub fn app_with(plugin: fn(&mut App)) -> App {
        let note = |mut bursts: NewBursts, mut thrown: ResMut<Thrown>| {
            thrown.0.extend(bursts.read(|_| true).into_iter().map(|(_, burst)| burst));
        };
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, GamePlugin, plugin))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .init_resource::<Thrown>()
            .add_systems(PostUpdate, note);
        app.world_mut().spawn(Platform::area((0, 0), (19, 4), 0));
        app
    }

    /// The bursts of the next update.
    pub fn next_bursts(app: &mut App) -> Vec<Burst> {
        app.update();
        std::mem::take(&mut app.world_mut().resource_mut::<Thrown>().0)
    }

    fn bursts_of(app: &mut App, whats: &[What]) -> Vec<Burst> {
        for &what in whats {
            app.world_mut().write_message(Happened {
                body: Entity::PLACEHOLDER,
                at: default(),
                what,
            });
        }
        next_bursts(app)
    }

    #[test]
    fn one_blow_throws_each_kind_of_particle_once() {
        let (mut app, puff) = (app_with(|_| {}), Burst::new(ParticleKind::Dust, 3.0));
        let wall = app.world_mut().spawn((Wall::at((9, 2)), puff)).id();
        let blow =
            [What::Touched(wall), What::Rebound { strength: 3.0 }, What::Bounce { strength: 1.0 }];
        assert_eq!(
            bursts_of(&mut app, &blow),
            [Burst::new(ParticleKind::Dust, 6.0), Burst::new(ParticleKind::Spark, 4.0)]
        );
    }

    #[test]
    fn leaning_on_an_obstacle_bursts_only_now_and_then() {
        let (mut app, puff) = (app_with(|_| {}), Burst::new(ParticleKind::Dust, 3.0));
        let wall = app.world_mut().spawn((Wall::at((9, 2)), puff)).id();
        let second = (0..64).flat_map(|_| bursts_of(&mut app, &[What::Touched(wall)]));
        assert_eq!(Vec::from_iter(second), [puff; 3]);
    }
}
