//! What most files here need. It has nothing of the folders, so their uses of each other stay in sight.

pub(crate) use bevy::prelude::*;
pub(crate) use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Color32, FontId, RichText, Ui, vec2},
};
pub(crate) use dd_game::{
    BodyId, Career, Challenge, Entrant, Format, Goal, Itinerary, Rival, RouteHint, Rush, Seats,
    overlay::{Say, style::colour},
    prelude::*,
    shift::Shift,
};
pub(crate) use dd_level::file::{self, FileError};
pub(crate) use dd_physics::{
    Clock, Fall, Input, Ruleset, TICK, TICKS_PER_SECOND, Terrain, Tuning, cell_of,
};
pub(crate) use dd_ui::{
    fingers, fit,
    fonts::in_reading_order,
    layout::{Cards, EDGE, Layout, Panel},
    medal::Medal,
    menu::Menu,
    notice::Notices,
    palette::*,
    platform::IS_BROWSER,
    theme::{self, clock_name},
};
pub(crate) use dd_view::{Ghost, Graphics, Lens, Looks, Moment, Sketch, Viewers, to_world};
pub(crate) use dd_words::{Language, Phrase, ToPhrase, phrase, tr};

pub(crate) use crate::{bundled::Bundled, cleanup::*, gui::*, state::*};
