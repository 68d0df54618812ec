//! Which turns survive: the peak lean of each, at three speeds.

use bevy_egui::egui::{self, Ui};
use dd_physics::{Direction, Forecast, Outlook, Rules};
use dd_words::tr;

use super::style::{DANGER, GATE, GRIND, heading, note};
use super::words::Say;

/// The rows, as shares of the top speed.
const SPEED_SHARES: [f32; 3] = [1.0, 0.7, 0.4];

/// For each of [`SPEED_SHARES`], the turns of 45°, 90°, 135° and 180°.
type Forecasts = [[Forecast; 4]; 3];

/// The table, which is worked out again only when the rules change.
#[derive(Default)]
pub(super) struct TurnTable(Option<(Rules, Forecasts)>);

impl TurnTable {
    pub fn show(&mut self, ui: &mut Ui, rules: &Rules) {
        self.0.take_if(|(known, _)| known != rules);
        let (_, table) = self.0.get_or_insert_with(|| (*rules, forecasts(rules)));
        ui.label(heading(ui, tr!(ui, "turns-which-turns-survive"), 15.0));
        egui::Grid::new("turns")
            .min_col_width((ui.available_width() / 7.0).min(48.0))
            .striped(true)
            .show(ui, |ui| {
                for heading in [&tr!(ui, "turns-speed"), "45°", "90°", "135°", "180°"] {
                    ui.label(note(heading));
                }
                ui.end_row();
                for (share, row) in SPEED_SHARES.iter().zip(table) {
                    ui.label(note(format!("{:.2}", rules.tuning().top_speed() * share)));
                    for turn in row {
                        let lean = format!(
                            "{:.0}%",
                            100.0 * turn.peak_lean / rules.tuning().fall_threshold
                        );
                        ui.label(match turn.outlook {
                            Outlook::Safe => heading(ui, lean, 14.0).color(GATE),
                            Outlook::Risky => heading(ui, lean, 14.0).color(GRIND),
                            Outlook::Fall => {
                                heading(ui, tr!(ui, "turns-falls"), 14.0).color(DANGER)
                            }
                        });
                    }
                    ui.end_row();
                }
            });
        ui.label(note(tr!(ui, "turns-deepest-lean-fall")));
    }
}

/// Each turn from an axis heading or from a diagonal one, whichever leans more.
fn forecasts(rules: &Rules) -> Forecasts {
    SPEED_SHARES.map(|share| {
        let speed = rules.tuning().top_speed() * share;
        [1, 2, 3, 4].map(|eighths| {
            let turn =
                |from: Direction| Forecast::of_turn(from, speed, from.turned(eighths), rules);
            let [straight, diagonal] = [Direction::E, Direction::NE].map(turn);
            std::cmp::max_by(straight, diagonal, |a, b| a.peak_lean.total_cmp(&b.peak_lean))
        })
    })
}

#[cfg(test)]
mod tests {
    use dd_physics::{Clock, Tuning};

    use super::*;

    #[test]
    fn the_table_agrees_with_the_feel_table() {
        for clock in [Clock::Real, Clock::Turn] {
            let falls = forecasts(&Rules::new(Tuning::default(), clock))
                .map(|row| row.map(|turn| turn.outlook == Outlook::Fall));
            assert_eq!((falls[0], falls[2]), ([false, false, true, true], [false; 4]));
        }
    }
}
