//! All attempts at once.

use bevy::prelude::*;
use dd_client::Screen;
use dd_game::{Playback, prelude::*, seek};
use dd_view::Jacket;

use crate::{checkpoints::mile, client::Client, rig::case};

fn player(client: &mut Client) -> Pose {
    let world = client.app.world_mut();
    *world.query_filtered::<&Pose, With<Player>>().single(world).unwrap()
}

/// The other attempts at a tick, oldest first, once the show is paused.
fn others_at(client: &mut Client, tick: u32) -> Vec<Pose> {
    seek(client.app.world_mut(), tick);
    let world = client.frames(3).app.world_mut();
    let mut riders = world.query_filtered::<(&Name, &Pose), With<Jacket>>();
    riders.iter(world).sort::<&Name>().map(|(_, pose)| *pose).collect()
}

#[test]
fn every_try_rides_again_with_its_crash_and_the_quickest_is_marked() {
    use KeyCode::*;
    let mut client = Client::new();
    // The first is restarted while it is down, once the missed save has been looked for.
    let on_its_way = player(client.ride(mile()).hold(KeyD, 150)).at;
    client.key(KeyA, true);
    assert!((0..99).any(|_| player(client.frames(1)).crash.is_some()));
    let (crash, fell) = (player(&mut client).crash, client.run().tick);
    client.key(KeyA, false).frames(30).tap(Backspace);
    // The second is the quickest, and the third is rewound and finishes after a wait.
    let best = client.finish().run().finished.unwrap();
    client.click("Retry").hold(KeyD, 100).hold(KeyR, 30);
    let slower = client.hold(Space, 200).finish().run().finished.unwrap();
    assert!(slower > best + 150);

    client.click("All attempts").tap(Space);
    let time = dd_ui::theme::stopwatch(best as f32 * dd_physics::TICK);
    assert!(
        client.shows("3 attempts") && client.shows(&format!("Best {time}")),
        "{:?}",
        client.texts()
    );
    for tick in [fell + 45, fell + 2] {
        let others = others_at(&mut client, tick);
        assert_eq!(Vec::from_iter(others.iter().map(|it| it.crash)), [crash, None]);
    }
    assert_eq!(others_at(&mut client, fell - 5)[0].crash, None);
    assert!(others_at(&mut client, 150)[0].at.distance(on_its_way) < 0.3);
    assert!(others_at(&mut client, 100)[1].at.x < player(&mut client).at.x - 1.0);
    // The town goes on until the slowest is home.
    assert!(!others_at(&mut client, slower - 5)[1].finished && player(&mut client).finished);
    let end = client.app.world().resource::<Playback>().ticks;
    let [fallen, home] = others_at(&mut client, end)[..] else { panic!() };
    assert!(
        client.run().tick == end && home.finished && !fallen.finished && fallen.fallen.is_none()
    );

    assert_eq!(client.tap(Escape).screen(), Screen::Results);
    let world = client.app.world_mut();
    assert_eq!(world.query::<&Jacket>().iter(world).count(), 0);
    assert!(client.frames(60).click("Retry").is_waiting());
}

#[test]
fn a_restart_from_a_checkpoint_is_a_try_from_there() {
    let mut client = Client::new();
    let given_up = player(client.ride(mile()).hold(KeyCode::KeyD, 190)).at;
    let checkpoint = client.tap(KeyCode::Enter).run().tick;
    client.finish().click("All attempts").tap(KeyCode::Space);
    assert!(client.shows("2 attempts") && others_at(&mut client, checkpoint - 9).is_empty());
    assert!(others_at(&mut client, 191)[0].at.distance(given_up) < 0.5);
}

#[test]
fn the_tries_are_those_since_the_route_was_opened() {
    let mut client = Client::new();
    let count = |client: &mut Client, words: &str| {
        assert!(client.finish().click("All attempts").shows(words), "{:?}", client.texts());
        client.tap(KeyCode::Escape).frames(60);
    };
    // Neither a rewind nor a restart before setting off is a try.
    client
        .ride(case("yard"))
        .tap(KeyCode::Backspace)
        .hold(KeyCode::KeyD, 50)
        .hold(KeyCode::KeyR, 9);
    count(&mut client, "1 attempt");
    count(client.click("Retry"), "2 attempts");
    count(client.click("Leave").ride(case("yard")), "1 attempt");
    count(client.ride(mile()), "1 attempt");
}
