//! A [`Client`] in a phone's window, worked by a finger, and what can be wrong with a screen there.

use bevy::{input::touch::TouchPhase, prelude::*};
use bevy_egui::egui::{self, Pos2, pos2, vec2};
use dd_client::{Screen, practice::Coach};
use dd_game::overlay::Say;
use dd_ui::{fingers::Fingers, layout::Layout, platform::SafeArea};
use dd_view::Director;

use super::speech::{make_wordy, spellings};
use crate::client::{Client, Words};

/// In logical pixels.
const LEAST_TARGET: f32 = 44.0;
const LEAST_TEXT: f32 = 13.0;

/// A list with less height than this is a row of tabs, which scrolls sideways.
const TAB_ROW: f32 = 60.0;

const MOST_SWIPES: u32 = 30;

const KEY_NAMES: [&str; 7] = ["W A S D", "Backspace", "Enter", "Esc", "(T)", "(P)", "Any key"];

const NAMES_A_KEY: &str = "names a key";

const NO_INSETS: SafeArea = SafeArea { left: 0.0, right: 0.0, top: 0.0, bottom: 0.0 };

/// A large phone and a small one, each both ways up.
const WINDOWS: [(Vec2, SafeArea); 4] = [
    (Vec2::new(390.0, 844.0), SafeArea { top: 47.0, bottom: 34.0, ..NO_INSETS }),
    (Vec2::new(844.0, 390.0), SafeArea { left: 47.0, right: 47.0, bottom: 21.0, ..NO_INSETS }),
    (Vec2::new(360.0, 640.0), SafeArea { top: 24.0, ..NO_INSETS }),
    (Vec2::new(640.0, 360.0), SafeArea { left: 24.0, ..NO_INSETS }),
];

#[derive(Deref, DerefMut)]
pub struct Phone {
    #[deref]
    client: Client,
    faults: Vec<String>,
    has_mouse: bool,
}

/// Takes a walk on each phone, and again in a wordy language on the small one. It fails with all
/// that [`Phone::check`] found.
pub fn on_every_phone(walk: impl Fn(&mut Phone)) {
    let wordy = WINDOWS[2..].iter().map(|&(size, insets)| Phone::new(size, insets).wordy());
    let english = WINDOWS.iter().map(|&(size, insets)| Phone::new(size, insets));
    walk_on(english.chain(wordy), walk);
}

/// The same in a window of 1280 x 720, with a mouse.
pub fn on_a_wordy_desktop(walk: impl Fn(&mut Phone)) {
    let desktop = Phone { client: Client::new(), faults: Vec::new(), has_mouse: true };
    walk_on([desktop.wordy()], walk);
}

fn walk_on(phones: impl IntoIterator<Item = Phone>, walk: impl Fn(&mut Phone)) {
    let mut faults = String::new();
    for mut phone in phones {
        let (size, language) = (phone.egui().viewport_rect().size(), phone.egui().language().tag());
        walk(&mut phone);
        faults
            .extend(phone.faults.iter().map(|fault| format!("{size:?} in {language}, {fault}\n")));
    }
    assert!(faults.is_empty(), "\n{faults}");
}

impl Phone {
    pub fn upright() -> Self {
        Self::new(WINDOWS[0].0, WINDOWS[0].1)
    }

    fn new(size: Vec2, insets: SafeArea) -> Self {
        let mut client = Client::new();
        client.resize(size).app.insert_resource(insets);
        let mut phone = Self { client, faults: Vec::new(), has_mouse: false };
        phone.rest();
        phone
    }

    fn wordy(mut self) -> Self {
        make_wordy(&mut self);
        self.rest();
        self
    }

    /// Whether an English label is on show, in the phone's language.
    pub fn shows(&self, label: &str) -> bool {
        spellings(self, label).iter().any(|it| self.client.shows(it))
    }

    /// Waits for all of the coach's advice, since each piece that comes moves its card.
    pub fn until_advice(&mut self) -> &mut Self {
        while !self.frames(1).app.world().resource::<Coach>().is_done {}
        self.rest()
    }

    /// Lets menus slide in and lists stop. A test may have steered by key meanwhile.
    pub fn rest(&mut self) -> &mut Self {
        self.client.app.insert_resource(Fingers { in_use: !self.has_mouse });
        self.frames(22);
        self
    }

    /// The results take no touch until the player has stopped riding.
    pub fn until_results(&mut self) -> &mut Self {
        self.key(KeyCode::KeyD, true).until(Screen::Results).key(KeyCode::KeyD, false).frames(20);
        self.rest()
    }

    pub fn skip_fly_over(&mut self) -> &mut Self {
        self.app.world_mut().resource_mut::<Director>().shot = None;
        self.rest()
    }

    fn finger(&mut self, phase: TouchPhase, at: Pos2) {
        let position = Vec2::new(at.x, at.y) * self.zoom();
        self.touch(0, phase, position);
        self.frames(1);
    }

    /// Drags a finger, and lifts it once it is still.
    pub fn swipe(&mut self, from: Pos2, way: egui::Vec2) -> &mut Self {
        self.finger(TouchPhase::Started, from);
        for step in 1..=12_u8 {
            self.finger(TouchPhase::Moved, from + way * f32::from(step.min(4)) / 4.0);
        }
        self.finger(TouchPhase::Ended, from + way);
        self.frames(2);
        self
    }

    /// The topmost text that is exactly this, in view or not.
    pub fn find(&self, text: &str) -> Words {
        let words = self.words().iter().rfind(|words| words.text == text);
        words.unwrap_or_else(|| panic!("no {text:?} in {:?}", self.texts())).clone()
    }

    /// Whether all of an English label shows, with no scrolling.
    pub fn is_in_view(&self, label: &str) -> bool {
        let spellings = spellings(self, label);
        self.visible_words()
            .any(|it| spellings.contains(&it.text) && it.clip.contains_rect(it.place))
    }

    /// Taps a text, after dragging the lists that are on show until it is in view.
    pub fn press(&mut self, text: &str) -> &mut Self {
        let spellings = spellings(self, text);
        for way in [vec2(0.0, -90.0), vec2(0.0, 90.0), vec2(-90.0, 0.0), vec2(90.0, 0.0)] {
            for list in self.lists() {
                _ = (0..MOST_SWIPES).all(|_| !self.is_in_view(text) && self.scroll(list, way));
            }
        }
        assert!(self.is_in_view(text), "no finger reaches {text:?} from {:?}", self.texts());
        let found = self.visible_words().filter(|it| spellings.contains(&it.text)).last();
        let Words { text, place, .. } = found.unwrap().clone();
        if self.has_mouse {
            self.click(&text);
            return self.rest();
        }
        let at = place.center();
        self.finger(TouchPhase::Started, at);
        self.finger(TouchPhase::Ended, at);
        self.frames(5);
        self
    }

    fn widgets(&mut self) -> Vec<egui::WidgetRect> {
        self.egui()
            .viewport(|it| it.prev_pass.widgets.layers().flat_map(|it| it.1).copied().collect())
    }

    /// The parts of the window that scroll when they are dragged.
    fn lists(&mut self) -> Vec<egui::Rect> {
        let widgets = self.widgets().into_iter();
        let dragged = widgets.filter(|it| it.sense == egui::Sense::DRAG);
        dragged.map(|it| it.interact_rect).filter(|it| it.is_positive()).collect()
    }

    /// Returns whether anything moved.
    fn scroll(&mut self, list: egui::Rect, way: egui::Vec2) -> bool {
        if (way.x != 0.0) != (list.height() < TAB_ROW) {
            return false;
        }
        let places = |phone: &Self| {
            let inside = phone.words().iter().filter(|it| list.contains(it.place.center()));
            Vec::from_iter(
                inside
                    .map(|it| {
                        it.place.y_range().min.round()
                            + if way.x == 0.0 { 0.0 } else { it.place.left().round() }
                    })
                    .take(3),
            )
        };
        let before = places(self);
        self.swipe(pos2(list.center().x, list.center().y) - way / 4.0, way);
        places(self) != before
    }

    /// Notes what is wrong with the screen, from the top of its lists to their end.
    pub fn check(&mut self, screen: &str) -> &mut Self {
        let mut faults = self.rest().faults_in_view();
        for list in if self.has_mouse { Vec::new() } else { self.lists() } {
            let way = vec2(0.0, -0.7 * list.height());
            for _ in 0..4 {
                if self.scroll(list, way) {
                    faults.extend(self.faults_in_view());
                } else {
                    break;
                }
            }
        }
        faults.retain(|fault| screen != "Controls" || !fault.ends_with(NAMES_A_KEY));
        faults.sort();
        faults.dedup();
        self.faults.extend(faults.into_iter().map(|fault| format!("{screen}: {fault}")));
        self
    }

    /// Notes each of these labels that a card covers.
    pub fn check_uncovered(&mut self, labels: &[&str]) -> &mut Self {
        for label in labels {
            let spellings = spellings(self, label);
            let place = self.words().iter().find(|it| spellings.contains(&it.text)).unwrap().place;
            let card =
                self.app.world().resource::<Layout>().taken().find(|it| it.intersects(place));
            self.faults.extend(card.map(|card| format!("{card} covers {label:?} at {place}")));
        }
        self
    }

    pub fn faults_in_view(&mut self) -> Vec<String> {
        let targets = if self.has_mouse { Vec::new() } else { self.target_faults() };
        [self.card_faults(), self.text_faults(), targets].concat()
    }

    fn card_faults(&mut self) -> Vec<String> {
        let (egui, mut faults) = (self.egui(), Vec::new());
        let window = egui.content_rect().expand(0.5);
        let mut cards = Vec::from_iter(self.app.world().resource::<Layout>().taken());
        egui.memory(|memory| {
            let layers = memory.areas().visible_layer_ids().into_iter();
            // Notices lie over the menus on purpose.
            let layers = layers
                .filter(|it| matches!(it.order, egui::Order::Middle | egui::Order::Foreground));
            for area in layers.filter_map(|layer| memory.area_rect(layer.id)) {
                if !cards.iter().any(|card| card.expand(1.0).contains_rect(area)) {
                    cards.push(area);
                }
            }
        });
        for (index, card) in cards.iter().enumerate() {
            faults
                .extend((!window.contains_rect(*card)).then(|| format!("{card} leaves {window}")));
            let under = cards[..index].iter().filter(|other| other.intersects(card.shrink(0.5)));
            faults.extend(under.map(|other| format!("{card} covers {other}")));
        }
        faults
    }

    fn text_faults(&mut self) -> Vec<String> {
        let (window, zoom, mut faults) = (self.egui().content_rect(), self.zoom(), Vec::new());
        let tab_rows = Vec::from_iter(self.lists().into_iter().filter(|it| it.height() < TAB_ROW));
        let layout = self.app.world().resource::<Layout>();
        // What is written on the town moves with it: under the cards, and out of the picture.
        let is_in_a_list = |words: &Words| !words.clip.contains_rect(layout.picture());
        let words = Vec::from_iter(self.visible_words());
        for (index, &one) in words.iter().enumerate() {
            let (Words { text, place, clip, size, .. }, shown) =
                (one, one.place.intersect(one.clip));
            let is_cut = place.width() > shown.width() + 1.0
                && !tab_rows.iter().any(|row| row.contains(shown.center()))
                && (is_in_a_list(one) || layout.taken().any(|card| card.contains_rect(shown)));
            let lines = |words: &Words| {
                Vec::from_iter(words.lines.iter().map(|it| it.intersect(words.clip).shrink(1.5)))
            };
            let is_covered = words[..index].iter().find(|other| {
                let meets = |line: &egui::Rect| {
                    lines(other).iter().any(|it| it.intersect(*line).is_positive())
                };
                is_in_a_list(one)
                    && other.clip == *clip
                    && other.text != *text
                    && lines(one).iter().any(meets)
            });
            let found = [
                (is_cut || !window.expand(0.5).contains_rect(shown))
                    .then(|| "is cut off".to_owned()),
                (!self.has_mouse && size * zoom < LEAST_TEXT).then(|| format!("is of size {size}")),
                (!self.has_mouse && KEY_NAMES.iter().any(|key| text.contains(key)))
                    .then(|| NAMES_A_KEY.to_owned()),
                is_covered.map(|other| format!("covers {:?}", other.text)),
            ];
            faults.extend(found.into_iter().flatten().map(|fault| format!("{text:?} {fault}")));
        }
        faults
    }

    fn target_faults(&mut self) -> Vec<String> {
        let (egui, mut faults) = (self.egui(), Vec::new());
        let (window, bar) =
            (egui.content_rect(), egui.global_style().spacing.scroll.allocated_width());
        for widget in self.widgets() {
            let (rect, shown) = (widget.rect, widget.interact_rect);
            // An area senses clicks only to come to the front, and a list's bar only shows its place.
            let is_area = widget.id == widget.layer_id.id.with("move");
            if !widget.enabled
                || !widget.sense.interactive()
                || !shown.is_positive()
                || is_area
                || rect.width() <= bar
            {
                continue;
            }
            let words = self.words().iter().rfind(|it| rect.contains(it.place.center()));
            let name = words.map_or("a widget", |it| &it.text);
            if rect.size().min_elem() * egui.zoom_factor() < LEAST_TARGET - 0.1 {
                faults.push(format!("{name:?} is a target of {:?}", rect.size()));
            }
            if !window.expand(0.5).contains_rect(shown) {
                faults.push(format!("{name:?} reaches out of the window"));
            }
        }
        faults
    }
}
