//! Choosing a city and a clock for a shift.

use dd_game::Mode;

use super::clock_button;
use crate::{
    flow::{Back, Ride, random_seed, shift_in},
    prelude::*,
    settings::Settings,
    storage::{CityKind, RecordKey, Records, seed_of_the_day},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.run_if(in_state(Screen::ShiftSetup)));
}

/// A command that starts a shift in a seed's city.
pub(super) fn start(seed: u64, ruleset: Ruleset) -> impl Command<Out = ()> {
    start_in(if ruleset == Ruleset::CLASSIC { CityKind::Quiet } else { CityKind::High }, seed)
}

fn start_in(city: CityKind, seed: u64) -> impl Command<Out = ()> {
    move |world: &mut World| match shift_in(city, seed, world.resource::<Bundled>()) {
        Ok(setup) => {
            let setup = setup.with_clock(world.resource::<Settings>().clock);
            Ride::new(setup, Screen::ShiftSetup).apply(world);
        }
        Err(error) => notify(world, error.to_string()),
    }
}

/// A command that starts a shift on a level of the picker.
pub(super) fn start_on(setup: Setup) -> impl Command<Out = ()> {
    move |world: &mut World| match world.resource::<Bundled>().scoring() {
        Ok(scoring) => {
            let setup = setup.with_mode(Mode::Shift { seed: random_seed(), scoring });
            Ride::new(setup, Screen::Routes).apply(world);
        }
        Err(error) => notify(world, error),
    }
}

/// A number is its own seed, and any other text is hashed.
fn typed_seed(text: &str) -> u64 {
    let text = text.trim();
    let hashed =
        || text.bytes().fold(0_u64, |hash, byte| hash.wrapping_mul(131).wrapping_add(byte.into()));
    text.parse().unwrap_or_else(|_| hashed())
}

fn show(
    mut gui: Gui,
    records: Res<Records>,
    mut settings: ResMut<Settings>,
    mut typed: Local<String>,
    mut commands: Commands,
) {
    let key_in = |city| RecordKey::of_shifts(city, settings.clock, settings.assist);
    let [key, low, quiet] = [CityKind::High, CityKind::Low, CityKind::Quiet].map(key_in);
    let (today, todays_city) = (seed_of_the_day(), records.city_of_day(seed_of_the_day()));
    let best_today = key_in(todays_city).on_day(today).and_then(|key| records.best(&key));
    let best = records.best(&key);
    let (columns, width) = if fit::is_low(&gui.context()) { (2, 640.0) } else { (1, 420.0) };
    let contents = |ui: &mut Ui| {
        ui.label(tr!(ui, "shift-stack-up-three"));
        if let Some(best) = best {
            let words = tr!(ui, "shift-your-best", cash = theme::dollars(best.cash));
            ui.label(theme::strong(words, 18.0, GRIND));
        }
        if let Some(best) = records.best(&low) {
            let cash = theme::dollars(best.cash);
            ui.label(theme::note(tr!(ui, "shift-before-high-lines", cash)));
        }
        for (key, words) in [(low, "shift-older-low"), (quiet, "shift-older-quiet")] {
            if let Some(older) = records.best_under_older_rules(&key) {
                let cash = theme::dollars(older.cash);
                ui.label(theme::note(tr!(ui, words, cash)));
            }
        }
        ui.add_space(4.0);
        fit::columns(ui, columns, fit::BUTTON, |cells| {
            if theme::preselect(theme::button_with_note(
                cells.next(),
                phrase!("common-new-city"),
                phrase!("shift-a-random-seed"),
            ))
            .clicked()
            {
                commands.queue(start_in(CityKind::High, random_seed()));
            }
            let note = match best_today {
                Some(best) => phrase!("shift-your-best-today", cash = theme::dollars(best.cash)),
                None => phrase!("shift-seed", today),
            };
            if theme::button_with_note(cells.next(), phrase!("shift-todays-city"), &note).clicked()
            {
                commands.queue(start_in(todays_city, today));
            }
        });
        let hint = tr!(ui, "shift-type-a-seed");
        fit::columns(ui, 2, fit::BUTTON, |cells| {
            let field = egui::TextEdit::singleline(&mut *typed).hint_text(hint).char_limit(40);
            let field = theme::field(cells.next(), field.margin(vec2(16.0, 9.0)));
            let entered = theme::entered(&field);
            let clicked = theme::button(cells.next(), phrase!("shift-ride-this-seed")).clicked();
            if typed.trim().is_empty() && clicked {
                field.request_focus();
            } else if !typed.trim().is_empty() && (entered || clicked) {
                commands.queue(start_in(CityKind::High, typed_seed(&typed)));
            }
        });
        let note = records.best(&quiet).map_or(phrase!("shift-no-traffic-no"), |best| {
            phrase!("shift-your-best-cash", cash = theme::dollars(best.cash))
        });
        fit::columns(ui, columns, fit::BUTTON, |cells| {
            if theme::button_with_note(cells.next(), phrase!("shift-quiet-streets"), &note)
                .clicked()
            {
                commands.queue(start_in(CityKind::Quiet, random_seed()));
            }
            if let Some(clock) = clock_button(cells.next(), settings.clock) {
                settings.clock = clock;
            }
        });
    };
    if gui.menu_with_back(phrase!("shift-shift"), width, contents) {
        commands.queue(Back);
    }
}

#[cfg(test)]
mod tests {
    use super::typed_seed;

    #[test]
    fn any_text_is_a_seed() {
        assert_eq!(typed_seed(" 42 "), 42);
        assert_eq!(typed_seed("ab"), 97 * 131 + 98);
        assert_ne!(typed_seed("99999999999999999999999"), typed_seed("99999999999999999999998"));
    }
}
