//! The three numbers at the top: the time, the cash, and the parcel in hand.

use bevy_egui::egui::{Painter, Pos2};
use dd_game::{
    ParcelKind, Places, Racer, WaypointKind,
    shift::{Job, News},
};

use super::{
    draw::{self, CASH},
    of_seat,
};
use crate::{practice::ghost::NextMedal, prelude::*};

/// The width of one gauge, and of one in a compact window or a split screen, in points.
const WIDTH: f32 = 132.0;
pub(super) const SMALL_WIDTH: f32 = 96.0;

/// The clock is urgent below this many seconds.
const LAST_SECONDS: f32 = 10.0;

/// The seconds of game time for which news stays up.
const NEWS_SECONDS: f32 = 2.5;

/// The room for the line of news under the gauges, in points.
const NEWS_LINE: egui::Vec2 = vec2(300.0, 28.0);

/// A number with a word under it.
pub(super) struct Gauge {
    reading: Phrase,
    caption: Phrase,
    colour: Color32,
}

pub(super) fn gauge(reading: impl ToPhrase, caption: impl ToPhrase, colour: Color32) -> Gauge {
    Gauge { reading: reading.to_phrase(), caption: caption.to_phrase(), colour }
}

pub(super) fn show(
    mut gui: Gui,
    run: Res<Run>,
    waypoints: Res<Waypoints>,
    viewers: Res<Viewers>,
    shifts: Query<(&Seat, &Shift)>,
    itineraries: Query<(&Seat, &Itinerary)>,
    target: Option<Res<NextMedal>>,
    screen: Res<State<Screen>>,
    racers: Query<(), With<Racer>>,
    seats: Res<Seats>,
    places: Res<Places>,
    careers: Query<&Career>,
) {
    let painter = gui.painter();
    let seat = viewers.foremost();
    if let Some(shift) = of_seat(&shifts, seat) {
        // A compact window has no room for the standings.
        let place = 1 + careers.iter().filter(|rival| rival.cash() > shift.cash()).count();
        let place = (gui.layout.is_compact() && !careers.is_empty()).then_some(place);
        paint_row(&painter, &mut gui.layout, &shift_gauges(shift, place));
    } else if let Some(itinerary) = of_seat(&itineraries, seat) {
        let (done, all) = itinerary.progress();
        let next = match waypoints[seat].first().map(|waypoint| waypoint.kind) {
            Some(WaypointKind::PickUp) => phrase!("gauge-pick-up"),
            Some(WaypointKind::HandOver) => phrase!("gauge-hand-over"),
            None => phrase!("gauge-all-delivered"),
        };
        let time = gauge(theme::stopwatch(run.seconds()), phrase!("gauge-time"), CREAM);
        let (load, carry) = (itinerary.parcels().load(), itinerary.parcels().carry());
        let count = |caption| gauge(format!("{done} / {all}"), caption, CREAM);
        let mut gauges =
            vec![time, count(if carry > 1 { phrase!("gauge-delivered") } else { next })];
        gauges.extend(
            (carry > 1)
                .then(|| gauge(format!("{load} / {carry}"), phrase!("gauge-on-the-stack"), CREAM)),
        );
        let place = seats.get(seat).and_then(|courier| places.of(courier));
        if let Some(place) = place.filter(|_| !racers.is_empty()) {
            gauges.push(gauge(
                phrase!("gauge-place-in-field", place, field = places.field()),
                phrase!("gauge-in-the-race"),
                CREAM,
            ));
        }
        let target = target.filter(|_| *screen != Screen::Watch);
        gauges.splice(0..0, target.map(|target| target_gauge(&target, run.seconds())));
        paint_row(&painter, &mut gui.layout, &gauges);
    }
}

/// What has just happened in a shift, under the gauges.
pub(super) fn show_news(
    mut gui: Gui,
    run: Res<Run>,
    viewers: Res<Viewers>,
    shifts: Query<(&Seat, &Shift)>,
) {
    if let Some(shift) = of_seat(&shifts, viewers.foremost()) {
        paint_news(&gui.painter(), gui.layout.claim_top(NEWS_LINE).center(), shift, run.tick);
    }
}

/// The next medal's time, which dims once it has gone by.
fn target_gauge(NextMedal { medal, times }: &NextMedal, seconds: f32) -> Gauge {
    let is_in_reach = Medal::earned(times, seconds) >= Some(*medal);
    let colour = if is_in_reach { medal.colour() } else { MUTED.gamma_multiply(0.5) };
    let caption = phrase!("gauge-for-medal", medal = medal.name());
    gauge(theme::stopwatch(medal.time(times)), caption, colour)
}

pub(super) fn time_left(left: f32, caption: Phrase) -> Gauge {
    if left < LAST_SECONDS {
        gauge(format!("{left:.1}"), phrase!("gauge-hurry"), DANGER)
    } else {
        gauge(format!("{}:{:02}", left as u32 / 60, left as u32 % 60), caption, CREAM)
    }
}

fn shift_gauges(shift: &Shift, place: Option<usize>) -> [Gauge; 3] {
    let clock = time_left(shift.seconds_left(), phrase!("gauge-shift"));
    let parcel = match shift.job().zip(shift.pay_now()) {
        Some((job, (pay, multiplier))) => {
            let tips = if multiplier > 1 { format!(" ×{multiplier}") } else { String::new() };
            let caption = match shift.jobs().count() {
                _ if shift.jobs().any(Job::is_spilled) => phrase!("gauge-spilled-gather-it"),
                1 => deadline(job),
                jobs => phrase!("gauge-jobs", jobs, due = due(job)),
            };
            let colour = if job.seconds_left() < 0.0 { DANGER } else { CREAM };
            gauge(format!("{}{tips}", theme::dollars(pay.total())), caption, colour)
        }
        None => gauge(phrase!("gauge-pick-up-label"), phrase!("gauge-any-parcel"), MUTED),
    };
    let banked = place
        .map_or(phrase!("gauge-banked"), |it| phrase!("gauge-place", place = theme::ordinal(it)));
    [gauge(theme::dollars(shift.cash()), banked, CASH), clock, parcel]
}

fn deadline(job: &Job) -> Phrase {
    let due = due(job);
    match job.parcel().kind {
        ParcelKind::Plain => due,
        ParcelKind::Heavy => phrase!("gauge-heavy", due),
        ParcelKind::Fragile => phrase!("gauge-fragile", due),
    }
}

fn due(job: &Job) -> Phrase {
    match job.seconds_left() {
        ..0.0 => phrase!("common-late"),
        left => phrase!("gauge-due-in", seconds = left.ceil() as u32),
    }
}

pub(super) fn paint_row(painter: &Painter, layout: &mut Layout, gauges: &[Gauge]) {
    let each = if layout.is_compact() { SMALL_WIDTH } else { WIDTH };
    let width = layout.top_width(each * gauges.len() as f32);
    paint(painter, width, gauges, |size| layout.claim_top(size));
}

/// Paints them side by side in a `width`, in the room that `claim` finds for their size. The less
/// each has, the smaller its number is, and its caption wraps.
pub(super) fn paint(
    painter: &Painter,
    width: f32,
    gauges: &[Gauge],
    claim: impl FnOnce(egui::Vec2) -> egui::Rect,
) {
    let each = width / gauges.len() as f32;
    // In whole points, since each size of letter is drawn afresh.
    let [large, small, margin] = [18.0..=29.0, 13.0..=14.0, 3.0..=5.0]
        .map(|sizes| egui::remap_clamp(each, 70.0..=WIDTH, sizes).round());
    let captions = Vec::from_iter(gauges.iter().map(|gauge| {
        let mut job = egui::text::LayoutJob::simple(
            painter.say(&gauge.caption),
            theme::bold(small),
            MUTED,
            each - 4.0,
        );
        (job.halign, job.wrap.max_rows) = (egui::Align::Center, 2);
        painter.layout_job(job)
    }));
    let caption_top = margin + large * 1.18;
    let tallest = captions.iter().map(|it| it.size().y).fold(0.0, f32::max);
    let row = claim(vec2(width, (caption_top + tallest + margin + 1.0).round()));
    draw::plate(painter, row);
    for (index, (gauge, caption)) in gauges.iter().zip(captions).enumerate() {
        let place = |x: f32, y: f32| row.min + vec2((index as f32 + x) * each, y);
        // A figure is about 0.6 of its height wide, and a Japanese or Chinese character is square.
        let reading = painter.say(&gauge.reading);
        let width: f32 = reading.chars().map(|it| if it < '\u{2E80}' { 0.6 } else { 1.0 }).sum();
        let size = large.min(each / width).floor().max(13.0);
        draw::text(painter, place(0.5, margin + large * 0.62), &reading, size, gauge.colour);
        painter.galley(place(0.5, caption_top), caption, MUTED);
        if index > 0 {
            let (rule, inset) = ((1.0, MUTED.gamma_multiply(0.25)), row.height() / 5.0);
            painter.line_segment([place(0.0, inset), place(0.0, row.height() - inset)], rule);
        }
    }
}

fn paint_news(painter: &Painter, at: Pos2, shift: &Shift, now: u32) {
    let Some((news, tick)) = shift.news() else { return };
    let opacity = ((NEWS_SECONDS - now.saturating_sub(tick) as f32 * TICK) * 3.0).min(1.0);
    let (words, colour) = match news {
        _ if opacity <= 0.0 => return,
        News::Paid { pay, seconds } if pay.late > 0 => {
            (phrase!("gauge-paid-late", seconds = format!("{seconds:.0}")), CREAM)
        }
        News::Paid { seconds, .. } => {
            (phrase!("gauge-paid", seconds = format!("{seconds:.0}")), CASH)
        }
        News::Dropped { cash } => {
            (phrase!("gauge-dropped-it", cash = theme::dollars(cash)), DANGER)
        }
        News::Ruined => (phrase!("gauge-fragile-parcel-ruined"), DANGER),
        News::Snatched(_) => (phrase!("gauge-rival-took-job"), CREAM),
    };
    draw::edged_text(painter, at, &painter.say(words), 24.0, colour.gamma_multiply(opacity));
}
