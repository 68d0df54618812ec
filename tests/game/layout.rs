//! Nothing overlaps or is out of reach, at any size of the interface.

use bevy::prelude::{Entity, KeyCode, Vec2};
use dd_game::{Career, Position, Setup};

use crate::{client::Client, rig::case};

#[track_caller]
fn assert_tidy(client: &mut Client) {
    let egui = client.frames(3).egui();
    let window = egui.content_rect();
    let cards: Vec<_> = egui.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        layers.filter_map(|layer| memory.area_rect(layer.id)).filter(|it| *it != window).collect()
    });
    for (index, card) in cards.iter().enumerate() {
        assert!(window.contains_rect(*card), "{card} leaves {window}");
        let covered = cards[..index].iter().find(|other| other.intersects(card.shrink(0.5)));
        assert_eq!(covered, None, "under {card}");
    }
    let words: Vec<_> = client.visible_words().collect();
    for one in &words {
        // Outlined text is drawn several times.
        let others = words.iter().filter(|other| other.text != one.text);
        for other in others {
            let (a, b) = (one.place.intersect(one.clip), other.place.intersect(other.clip));
            assert!(!a.shrink(1.0).intersects(b), "{one:?} covers {other:?}");
        }
    }
}

#[test]
fn a_ride_with_a_long_name_fits_at_every_size() {
    for size in [0.75, 1.0, 1.25, 1.5] {
        let mut client = Client::with_settings(&format!("ui_scale: {size:?}"));
        assert_tidy(client.ride(case("long-name")));
        assert!(client.shows("0.00") && client.shows("The long way"));
        assert_tidy(client.tap(KeyCode::KeyT));
        assert_tidy(client.hold(KeyCode::KeyD, 30));
        assert_tidy(client.tap(KeyCode::KeyT).finish());
        assert_tidy(client.click("Retry").hold(KeyCode::KeyD, 30));
    }
}

#[test]
fn the_title_and_the_pause_menu_are_whole_at_the_largest_size() {
    let mut client = Client::with_settings("ui_scale: 1.5");
    let window = client.egui().content_rect();
    assert!(client.shows("Quit"));
    let outside = client.words().iter().find(|words| !window.contains_rect(words.place));
    assert!(outside.is_none(), "{outside:?} leaves {window}");
    assert!(client.click("Start").tap(KeyCode::Escape).shows("Leave"));
}

#[test]
fn the_map_numbers_every_stop_and_puts_the_cards_away() {
    let mut level = case("yard");
    let job = |x: i32| dd_level::Delivery { from: (x, 0).into(), to: (x, 4).into() };
    level.deliveries = [4, 10, 16].map(job).into();
    let mut client = Client::new();
    client.ride(level).key(KeyCode::KeyM, true).frames(64);
    let texts = client.texts();
    assert_eq!(texts, ["1", "1", "2", "2", "3", "3"]);
    assert!(!client.shows("to set off") && !client.shows("Balance"));
}

#[test]
fn a_shifts_standings_make_way_for_the_readouts() {
    let shift = dd_client::flow::city_shift(7, &dangerous_deliveries::bundled()).unwrap();
    let mut client = Client::new();
    assert!(
        client.apply(dd_client::flow::Ride::new(shift, dd_client::Screen::Title)).shows("1  You")
    );
    assert!(
        client.tap(KeyCode::KeyT).click("Turns").shows("Which turns survive")
            && !client.shows("1  You")
    );
}

#[test]
fn a_rivals_name_never_covers_a_card() {
    let shift = dd_client::flow::city_shift(7, &dangerous_deliveries::bundled()).unwrap();
    let mut client = Client::new();
    client.apply(dd_client::flow::Ride::new(shift, dd_client::Screen::Title)).frames(64);
    let world = client.app.world_mut();
    let (rival, career) = world.query::<(Entity, &Career)>().iter(world).last().unwrap();
    let name = career.name().to_owned();
    let start = world.resource::<Setup>().level.start.as_vec2();
    // It is put further and further north of the player, until it has passed under the gauges.
    let mut sightings = 0;
    for step in 8..80 {
        let mut rival = client.app.world_mut().entity_mut(rival);
        rival.get_mut::<Position>().unwrap().at = start + Vec2::Y * step as f32 / 4.0;
        client.frames(3);
        let clock = client.words().iter().find(|it| it.text == "shift").unwrap().place;
        for label in client.words().iter().filter(|it| it.text == name) {
            assert!(label.place.top() > clock.bottom(), "{label:?} at step {step}");
            sightings += 1;
        }
    }
    assert!(sightings > 0);
}
