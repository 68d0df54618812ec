//! The three numbers at the top: the time, the cash, and the parcel in hand.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Color32, Painter, Rect, pos2, vec2},
};
use dd_game::{
    Itinerary, ParcelKind, Run, WaypointKind, Waypoints,
    shift::{Job, News, Shift},
};
use dd_physics::TICK;

use super::ink::{self, CASH, MARGIN};
use crate::{
    palette::{CREAM, DANGER, MUTED},
    theme,
};

/// The size of one gauge, in points.
const GAUGE: egui::Vec2 = vec2(132.0, 62.0);

/// The clock is urgent below this many seconds.
const LAST_SECONDS: f32 = 10.0;

/// The seconds of game time for which news stays up.
const NEWS_SECONDS: f32 = 2.5;

/// The height of the line of news under the gauges, in points.
const NEWS_LINE: f32 = 36.0;

/// How far down the window the gauges and the news reach, in points.
pub(super) const DEPTH: f32 = MARGIN + GAUGE.y + NEWS_LINE;

/// A number with a word under it.
struct Gauge {
    reading: String,
    caption: String,
    colour: Color32,
}

fn gauge(reading: impl Into<String>, caption: impl Into<String>, colour: Color32) -> Gauge {
    Gauge { reading: reading.into(), caption: caption.into(), colour }
}

pub(super) fn show(
    mut contexts: EguiContexts,
    run: Res<Run>,
    waypoints: Res<Waypoints>,
    shift: Option<Res<Shift>>,
    itinerary: Option<Res<Itinerary>>,
) -> Result {
    let painter = ink::painter(contexts.ctx_mut()?);
    if let Some(shift) = shift {
        paint_row(&painter, &shift_gauges(&shift));
        paint_news(&painter, &shift, run.tick);
    } else if let Some(itinerary) = itinerary {
        let (done, all) = itinerary.progress();
        let next = match waypoints.first().map(|waypoint| waypoint.kind) {
            Some(WaypointKind::PickUp) => "pick up",
            Some(WaypointKind::HandOver) => "hand over",
            None => "all delivered",
        };
        let time = gauge(theme::stopwatch(run.seconds()), "time", CREAM);
        paint_row(&painter, &[time, gauge(format!("{done} / {all}"), next, CREAM)]);
    }
    Ok(())
}

fn shift_gauges(shift: &Shift) -> [Gauge; 3] {
    let clock = match shift.seconds_left() {
        left if left < LAST_SECONDS => gauge(format!("{left:.1}"), "hurry!", DANGER),
        left => gauge(format!("{}:{:02}", left as u32 / 60, left as u32 % 60), "shift", CREAM),
    };
    let parcel = match shift.job().zip(shift.pay_now()) {
        Some((job, (pay, multiplier))) => {
            let tips = if multiplier > 1 { format!(" ×{multiplier}") } else { String::new() };
            let colour = if job.seconds_left() < 0.0 { DANGER } else { CREAM };
            gauge(format!("{}{tips}", theme::dollars(pay.total())), deadline(job), colour)
        }
        None => gauge("Pick up", "any parcel", MUTED),
    };
    [gauge(theme::dollars(shift.cash()), "banked", CASH), clock, parcel]
}

fn deadline(job: &Job) -> String {
    let kind = match job.parcel().kind {
        ParcelKind::Plain => "",
        ParcelKind::Heavy => "heavy, ",
        ParcelKind::Fragile => "FRAGILE, ",
    };
    match job.seconds_left() {
        left if left < 0.0 => format!("{kind}late"),
        left => format!("{kind}due in {}", left.ceil()),
    }
}

fn paint_row(painter: &Painter, gauges: &[Gauge]) {
    let size = vec2(GAUGE.x * gauges.len() as f32, GAUGE.y);
    let top = painter.clip_rect().center_top() + vec2(-size.x / 2.0, MARGIN);
    let row = Rect::from_min_size(top, size);
    ink::plate(painter, row);
    for (index, Gauge { reading, caption, colour }) in gauges.iter().enumerate() {
        let x = row.left() + (index as f32 + 0.5) * GAUGE.x;
        ink::text(painter, pos2(x, row.top() + 23.0), reading, 29.0, *colour);
        ink::text(painter, pos2(x, row.top() + 48.0), caption, 14.0, MUTED);
        if index > 0 {
            let rule = (1.0, MUTED.gamma_multiply(0.25));
            painter.vline(x - GAUGE.x / 2.0, row.shrink(12.0).y_range(), rule);
        }
    }
}

fn paint_news(painter: &Painter, shift: &Shift, now: u32) {
    let Some((news, tick)) = shift.news() else { return };
    let opacity = ((NEWS_SECONDS - now.saturating_sub(tick) as f32 * TICK) * 3.0).min(1.0);
    let (words, colour) = match news {
        _ if opacity <= 0.0 => return,
        News::Paid { pay, seconds } if pay.late > 0 => (format!("Late. +{seconds:.0} s"), CREAM),
        News::Paid { seconds, .. } => (format!("Delivered! +{seconds:.0} s"), CASH),
        News::Dropped { cash } => (format!("Dropped it: -{}", theme::dollars(cash)), DANGER),
        News::Ruined => ("The fragile parcel is ruined".to_owned(), DANGER),
        News::Snatched(_) => ("A rival took a job".to_owned(), CREAM),
        _ => return,
    };
    let at = painter.clip_rect().center_top() + vec2(0.0, DEPTH - NEWS_LINE / 2.0);
    ink::edged_text(painter, at, &words, 24.0, colour.gamma_multiply(opacity));
}
