//! Medals: which one a time earns, and how each looks.

use bevy_egui::egui::{self, Color32, Painter, Pos2, Shape, Stroke, Ui, Vec2};
use dd_game::overlay::Say;
use dd_level::Medals;
use dd_physics::Clock;
use dd_words::{Phrase, tr};

use crate::{fit, palette, theme};

/// The metals of the medals below the top one, which has the player's colour.
const GOLD: Color32 = Color32::from_rgb(0xF5, 0xC8, 0x42);
const SILVER: Color32 = Color32::from_rgb(0xC9, 0xD2, 0xE0);
const BRONZE: Color32 = Color32::from_rgb(0xC0, 0x84, 0x52);

/// From the easiest to the hardest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "each is the medal that it names")]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
    Top,
}

impl Medal {
    /// Each of them.
    pub const ALL: [Self; 4] = [Self::Bronze, Self::Silver, Self::Gold, Self::Top];

    /// The best medal for a run of so many seconds.
    pub fn earned(medals: &Medals, seconds: f32) -> Option<Self> {
        Self::ALL.into_iter().rfind(|medal| medal.missed_by(medals, seconds) == 0)
    }

    /// The easiest that a best time has not won.
    pub fn next(medals: &Medals, best: Option<f32>) -> Option<Self> {
        let earned = best.and_then(|best| Self::earned(medals, best));
        Self::ALL.into_iter().find(|medal| Some(*medal) > earned)
    }

    /// What it is called on screen.
    pub fn name(self) -> &'static str {
        ["Bronze", "Silver", "Gold", "Top"][self as usize]
    }

    /// What a player's language calls it.
    pub fn title(self) -> Phrase {
        Phrase::known("medal", self.name())
    }

    /// The hundredths of a second by which a run is too slow for it.
    fn missed_by(self, medals: &Medals, seconds: f32) -> u32 {
        theme::hundredths(seconds).saturating_sub(theme::hundredths(self.time(medals)))
    }

    /// The seconds that earn it.
    pub fn time(self, medals: &Medals) -> f32 {
        [medals.bronze, medals.silver, medals.gold, medals.top][self as usize]
    }

    /// Its colour.
    pub fn colour(self) -> Color32 {
        [BRONZE, SILVER, GOLD, palette::PLAYER][self as usize]
    }

    /// Draws it solid if it is won and as an outline if not. A better medal has more corners, so
    /// that colour is not the only cue.
    pub fn paint(self, painter: &Painter, centre: Pos2, radius: f32, won: bool) {
        let corners = [3, 4, 5, 8][self as usize];
        let corner = |index: i32| {
            let turns = index as f32 / corners as f32 - 0.25;
            centre + Vec2::angled(turns * std::f32::consts::TAU) * radius
        };
        let (fill, rim) = match won {
            true => (self.colour(), self.colour()),
            false => (Color32::TRANSPARENT, self.colour().gamma_multiply(0.7)),
        };
        painter.add(Shape::convex_polygon((0..corners).map(corner).collect(), fill, (1.2, rim)));
    }

    /// Draws it as it arrives, so many seconds after it was won: it swells, overshoots and shines.
    pub fn flourish(self, painter: &Painter, centre: Pos2, radius: f32, seconds: f32) {
        let swell = 1.0 - (-seconds * 6.0).exp() * (seconds * 14.0).cos();
        let [glow, ring] = [self.colour(), palette::PANEL].map(|it| it.gamma_multiply(0.5));
        for ray in 0..12 {
            let way = |turn: f32| {
                Vec2::angled((ray as f32 + turn) / 12.0 * std::f32::consts::TAU + seconds * 0.5)
            };
            let reach = radius * swell * if ray % 2 == 0 { 1.65 } else { 1.35 };
            let corners = vec![centre, centre + way(0.0) * reach, centre + way(0.45) * reach];
            painter.add(Shape::convex_polygon(corners, glow, Stroke::NONE));
            let spark = way(0.7) * radius * (1.0 + 2.5 * (1.0 - (-seconds * 3.0).exp()));
            painter.circle_filled(centre + spark, 4.0 * (1.0 - seconds).max(0.0), self.colour());
        }
        self.paint(painter, centre, radius * swell, true);
        painter.circle_stroke(centre, radius * swell * 0.34, (3.0, ring));
    }

    /// Fills two cells of a grid, with its shape and its name.
    fn show(self, ui: &mut Ui, won: bool) {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(20.0), egui::Sense::hover());
        self.paint(ui.painter(), rect.center(), 9.0, won);
        ui.label(ui.say(self.title()));
    }
}

/// The times to beat, with the medals that a run of so many `seconds` has won. `more` can add to
/// each row.
pub fn medal_table(
    ui: &mut Ui,
    medals: &Medals,
    seconds: Option<f32>,
    mut more: impl FnMut(&mut Ui, Medal),
) {
    let earned = seconds.and_then(|seconds| Medal::earned(medals, seconds));
    ui.scope(|ui| {
        ui.spacing_mut().interact_size = Vec2::splat(20.0);
        let gap = if fit::is_compact(ui.ctx()) { 5.0 } else { 8.0 };
        egui::Grid::new("medal table").min_col_width(0.0).spacing([gap, 4.0]).show(ui, |ui| {
            for medal in Medal::ALL.into_iter().rev() {
                let won = earned >= Some(medal);
                medal.show(ui, won);
                ui.label(theme::stopwatch(medal.time(medals)));
                match seconds.map(|seconds| medal.missed_by(medals, seconds)) {
                    Some(_) if won => ui.colored_label(medal.colour(), tr!(ui, "medal-won")),
                    Some(missed) => ui.weak(format!("+{:.2}", f64::from(missed) / 100.0)),
                    None => ui.label(""),
                };
                more(ui, medal);
                ui.end_row();
            }
        });
    });
}

/// A level's times on every clock, side by side.
pub fn medal_times(ui: &mut Ui, clocks: &[Medals]) {
    if clocks.is_empty() {
        return;
    }
    egui::Grid::new("medal times").spacing([10.0, 0.0]).show(ui, |ui| {
        ui.label("");
        ui.label("");
        for medals in clocks {
            ui.label(if medals.clock == Clock::Real {
                tr!(ui, "medal-column-real")
            } else {
                tr!(ui, "medal-column-turns")
            });
        }
        for medal in Medal::ALL.into_iter().rev() {
            ui.end_row();
            medal.show(ui, true);
            for medals in clocks.iter() {
                ui.label(theme::stopwatch(medal.time(medals)));
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use egui_kittest::{Harness, kittest::Queryable};

    use super::*;

    const MEDALS: Medals =
        Medals { clock: Clock::Real, top: 20.0, gold: 21.6, silver: 25.0, bronze: 32.0 };

    #[test]
    fn matching_a_time_earns_its_medal() {
        let earned =
            [19.0, 20.0, 20.01, 25.0, 32.0, 32.01].map(|time| Medal::earned(&MEDALS, time));
        use Medal::*;
        assert_eq!(earned, [Some(Top), Some(Top), Some(Gold), Some(Silver), Some(Bronze), None]);
    }

    #[test]
    fn a_time_that_shows_as_the_medals_own_wins_it() {
        let medals = Medals { top: 2.2, gold: 2.7, ..MEDALS };
        let seconds = 173.0 * dd_physics::TICK;
        assert!(seconds > medals.gold && theme::stopwatch(seconds) == "2.70");
        assert_eq!(Medal::earned(&medals, seconds), Some(Medal::Gold));
    }

    #[test]
    fn the_table_says_what_is_won_and_how_far_off_the_rest_is() {
        let harness = Harness::new_ui(|ui| medal_table(ui, &MEDALS, Some(22.0), |_, _| {}));
        assert_eq!(harness.query_all_by_label("won").count(), 2);
        assert!(harness.query_by_label("+0.40").is_some());
    }
}
