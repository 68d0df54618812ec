//! Whose data a level is made from. It shows even with the instruments hidden, so that pictures carry it.

use crate::prelude::*;

/// The width at which it wraps, in points.
const WIDEST: f32 = 640.0;

pub(super) fn show(mut gui: Gui, setup: If<Res<Setup>>) {
    if !setup.level.credit.is_empty() {
        let (painter, credit) = (gui.painter(), in_reading_order(&setup.level.credit));
        let (window, margin) = (painter.clip_rect(), vec2(4.0, 0.0));
        let line = painter.layout(
            credit,
            FontId::proportional(if gui.layout.is_compact() { 13.0 } else { 10.0 }),
            CREAM,
            window.width().min(WIDEST) - 8.0,
        );
        let place =
            Align2::RIGHT_BOTTOM.align_size_within_rect(line.size(), window.shrink2(margin));
        painter.rect_filled(place.expand2(margin), 0, INK.gamma_multiply(0.7));
        painter.galley(place.min, line, CREAM);
    }
}
