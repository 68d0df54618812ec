//! How a Race, a Rush or a Crew stands: gauges in each pane, and a table where there is room.

use bevy_egui::egui::StrokeKind;
use dd_game::{LAST_CALL, Places, Progress};
use dd_words::{ToPhrase, phrase};

use super::{
    draw::{self, CASH},
    gauges::{self, SMALL_WIDTH, gauge, time_left},
    of_seat, standings,
};
use crate::prelude::*;

pub(super) fn is_on(setup: Option<Res<Setup>>) -> bool {
    setup.is_some_and(|setup| setup.mode.contest().is_some())
}

pub(super) fn show_gauges(
    mut gui: Gui,
    lens: Lens,
    setup: Res<Setup>,
    run: Res<Run>,
    viewers: Res<Viewers>,
    rush: Option<Res<Rush>>,
    itineraries: Query<(&Seat, &Itinerary)>,
    seats: Query<(&Seat, &Progress)>,
    couriers: Res<Seats>,
    places: Res<Places>,
) {
    let is_crew = setup.mode.contest().is_some_and(|it| it.format == Format::Crew);
    let winner = seats.iter().filter_map(|(_, progress)| progress.finished).min();
    for pane in draw::panes(gui.painter(), &lens) {
        let Some(own) = of_seat(&seats, pane.seat) else { continue };
        let Some(entrant) = setup.entrant(pane.seat) else { continue };
        let (name, jacket) = (gui.say(shown_name(&entrant.name)), colour(entrant.colour()));
        let Some(place) = couriers.get(pane.seat).and_then(|it| places.of(it)) else { continue };

        let standing =
            if is_crew { theme::dollars(own.score).to_phrase() } else { theme::ordinal(place) };
        let mut row = vec![gauge(standing, name, jacket)];
        if let Some(rush) = &rush {
            let (cash, whose) = if is_crew {
                (run.score, phrase!("gauge-the-purse"))
            } else {
                (own.score, phrase!("gauge-banked"))
            };
            let stack = rush.carried_by(pane.seat);
            row.extend([
                gauge(theme::dollars(cash), whose, CASH),
                gauge(
                    theme::dollars(stack),
                    phrase!("gauge-on-the-stack"),
                    if stack > 0 { CREAM } else { MUTED },
                ),
                time_left(rush.seconds_left(), phrase!("gauge-left")),
            ]);
        } else {
            let (done, all) =
                of_seat(&itineraries, pane.seat).map(Itinerary::progress).unwrap_or_default();
            row.push(gauge(format!("{done} / {all}"), phrase!("gauge-delivered"), CREAM));
            row.push(match (own.finished, winner) {
                (Some(tick), _) => {
                    gauge(theme::stopwatch(tick as f32 * TICK), phrase!("gauge-finished"), CASH)
                }
                (None, Some(tick)) => {
                    let left = (tick + LAST_CALL).saturating_sub(run.tick) as f32 * TICK;
                    gauge(format!("{left:.0}"), phrase!("gauge-last-call"), DANGER)
                }
                (None, None) => {
                    gauge(theme::stopwatch(run.seconds()), phrase!("gauge-time"), CREAM)
                }
            });
        }
        if !viewers.is_split() {
            gauges::paint_row(&pane.painter, &mut gui.layout, &row);
            continue;
        }
        let frame = pane.painter.clip_rect();
        pane.painter.rect_stroke(frame, 0, (2.0, INK), StrokeKind::Inside);
        pane.painter.rect_stroke(frame.shrink(2.0), 0, (2.0, jacket), StrokeKind::Inside);
        let width = (SMALL_WIDTH * row.len() as f32).min(frame.width() * 0.9).max(1.0);
        gauges::paint(&pane.painter, width, &row, |size| {
            gui.layout.claim(Align2::CENTER_TOP.align_size_within_rect(size, frame.shrink(8.0)))
        });
    }
}

pub(super) fn show_table(
    mut gui: Gui,
    setup: Res<Setup>,
    viewers: Res<Viewers>,
    rush: Option<Res<Rush>>,
    seats: Query<(&Seat, &Progress)>,
    couriers: Res<Seats>,
    places: Res<Places>,
) {
    if viewers.is_split() || gui.layout.is_compact() {
        return;
    }
    let placed = |(seat, courier)| Some((places.of(courier)?, seat, seats.get(courier).ok()?.1));
    let mut order = Vec::from_iter(couriers.iter().filter_map(placed));
    order.sort_by_key(|&(place, seat, _)| (place, seat));
    let rows = order.into_iter().filter_map(|(place, seat, progress)| {
        let entrant = setup.entrant(seat)?;
        let standing = match progress.finished {
            _ if rush.is_some() => theme::dollars(progress.score),
            Some(tick) => theme::stopwatch(tick as f32 * TICK),
            None => String::new(),
        };
        let who = format!("{place}  {}", gui.say(shown_name(&entrant.name)));
        Some((who, standing, colour(entrant.colour())))
    });
    let rows = Vec::from_iter(rows);
    standings::table(&mut gui, rows.into_iter());
}
