//! The tuning twin and the missed save.

use bevy::ecs::message::Messages;
use dd_game::{
    hindsight::{History, find_missed_save},
    *,
};
use dd_level::{Level, tuning_file};
use dd_physics::{Clock, Direction, Forecast, Outlook, Rules, Tuning};

use crate::rig::*;

fn fell(happened: &[What]) -> bool {
    happened.iter().any(|what| matches!(what, What::Fell(_)))
}

#[test]
fn the_twin_is_the_ride_that_the_other_constants_give() {
    let mut slippery = Tuning::default();
    slippery.set("speed_damp", 0.93).unwrap();
    for (clock, script) in [(Clock::Real, "E*150 W*100 N*100"), (Clock::Turn, "E*3 N*3")] {
        let ride = |tuning| {
            let mut app =
                app_with(Setup::new(lonely_level()).with_clock(clock).with_tuning(tuning));
            press(&mut app, keys(script));
            app.world().resource::<History>().clone()
        };
        let stretch = ride(Tuning::default()).stretch(0..usize::MAX).unwrap();
        let real = ride(slippery).trace();
        assert_eq!(stretch.trace(slippery, &lonely_level().terrain()), real);
        assert_ne!(real, ride(Tuning::default()).trace());
    }
}

#[test]
fn standing_still_does_not_push_the_ride_out_of_memory() {
    let mut app = app_with(Setup::new(lonely_level()));
    press(&mut app, keys("N*40 .*2000"));
    assert!(app.world().resource::<History>().trace()[30].speed > 0.5);
}

#[test]
fn every_suggested_save_avoids_the_fall() {
    let mut saves = 0;
    for (seed, clock) in (0..24).zip([Clock::Real, Clock::Turn].into_iter().cycle()) {
        let mut app = app_with(Setup::new(busy_level()).with_clock(clock));
        let mut keys = random_keys(seed, clock, 30).into_iter();
        // One update at a time, so as to catch the player on the ground on either clock.
        let is_down = (0..3000).any(|_| {
            if player(&mut app).turn == dd_physics::Turn::Ready {
                app.world_mut().resource_mut::<Controls>().hold(keys.next());
            }
            app.update();
            player(&mut app).stance.is_fallen()
        });
        let (fall_tick, before) = (tick(&app), state_hash(app.world_mut()));
        let save = find_missed_save(app.world_mut());
        assert_eq!(state_hash(app.world_mut()), before, "the search disturbed the run");
        let Some(save) = save.filter(|_| is_down) else { continue };

        app.world_mut().resource_mut::<Controls>().release_all();
        app.world_mut().resource_mut::<Messages<Happened>>().clear();
        rewind(app.world_mut(), fall_tick - save.from_tick);
        while tick(&app) < fall_tick + 16 {
            assert!(
                !fell(&press(&mut app, [save.key])),
                "seed {seed}: {:?} did not save it",
                save.key
            );
        }
        saves += 1;
    }
    assert!(saves >= 18, "only {saves} saves were found");
}

#[test]
fn nothing_is_suggested_when_nothing_would_have_helped() {
    let mut app = app_with(Setup::new(Level::new("Yard", (9, 9).into())));
    let mut balances = app.world_mut().query::<&mut Balance>();
    balances.single_mut(app.world_mut()).unwrap().x = 10.0;
    assert!(fell(&press(&mut app, keys("E"))));
    assert_eq!(find_missed_save(app.world_mut()), None);
}

#[test]
fn the_presets_load_and_a_classic_u_turn_falls() {
    let preset = |name| {
        dangerous_deliveries::bundled()
            .load(&format!("tunings/{name}.ron"), tuning_file::parse)
            .unwrap()
    };
    for clock in [Clock::Real, Clock::Turn] {
        let falls = |tuning: Tuning, from: Direction, eighths| {
            let turn = Forecast::of_turn(
                from,
                tuning.top_speed(),
                from.turned(eighths),
                &Rules::new(tuning, clock),
            );
            turn.outlook == Outlook::Fall
        };
        for from in [Direction::E, Direction::NE] {
            assert!(falls(preset("classic"), from, 4) && !falls(preset("classic"), from, 2));
            assert!(!falls(preset("forgiving"), from, 4) && !falls(preset("ice"), from, 2));
        }
    }
}
