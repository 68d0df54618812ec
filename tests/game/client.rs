//! The whole game with no window and no renderer, used as a player would: by keys, by clicks and by
//! the words on the screen.

use std::fs;

use bevy::{
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings, sync_world::SyncWorldPlugin},
    time::TimeUpdateStrategy,
    window::PrimaryWindow,
    winit::WinitPlugin,
};
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet, egui};
use dd_client::{ClientPlugin, Screen, flow::Ride, lab::Scenes, storage::Folders};
use dd_game::{GamePlugin, Replay, Run, Setup};
use dd_level::Level;
use dd_ui::platform::StandInClipboard;
use tempfile::TempDir;

use crate::devices::Keyboard;

/// A piece of text in the latest frame.
#[derive(Clone, Debug)]
pub struct Words {
    pub text: String,
    pub place: egui::Rect,
    /// The part of the window outside which it is cut off.
    pub clip: egui::Rect,
    /// That of its smallest letters, in points.
    pub size: f32,
    /// Each of its lines, unless it is set at an angle.
    pub lines: Vec<egui::Rect>,
}

#[derive(Resource, Default)]
struct Drawn(Vec<Words>);

fn note_words(output: Single<&EguiFullOutput>, mut drawn: ResMut<Drawn>) {
    drawn.0.clear();
    for clipped in output.iter().flat_map(|output| &output.shapes) {
        if let egui::Shape::Text(shape) = &clipped.shape {
            let (text, place) = (shape.galley.text().to_owned(), shape.visual_bounding_rect());
            if !text.is_empty() {
                let sizes = shape.galley.job.sections.iter().map(|it| it.format.font_id.size);
                let size = sizes.fold(f32::INFINITY, f32::min);
                let rows = shape.galley.rows.iter().filter(|_| shape.angle == 0.0);
                let lines = rows
                    .map(|row| {
                        row.rect_without_leading_space()
                            .translate(shape.pos.to_vec2())
                            .intersect(place)
                    })
                    .collect();
                drawn.0.push(Words { text, place, clip: clipped.clip_rect, size, lines });
            }
        }
    }
}

/// Takes what is copied before it reaches the clipboard of whoever runs the tests.
fn keep_copied_text(
    mut output: Single<&mut EguiFullOutput>,
    mut clipboard: ResMut<StandInClipboard>,
) {
    for command in output.0.iter_mut().flat_map(|it| it.platform_output.commands.drain(..)) {
        if let egui::OutputCommand::CopyText(text) = command {
            clipboard.0 = text;
        }
    }
}

/// Each frame is one tick long.
pub struct Client {
    pub app: App,
    home: TempDir,
    pub window: Entity,
    pub keyboard: Keyboard,
}

impl Client {
    /// The title screen of a first launch.
    pub fn new() -> Self {
        Self::in_home(tempfile::tempdir().unwrap())
    }

    /// With a settings file that has these fields.
    pub fn with_settings(fields: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("config/dangerous-deliveries");
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("settings.ron"), format!("(version: 1, {fields})")).unwrap();
        Self::in_home(home)
    }

    /// With its files in the folders `data` and `config` of `home`.
    pub fn in_home(home: TempDir) -> Self {
        Self::launch(home, |_| {})
    }

    /// A first launch of an app that adds something of its own.
    pub fn hosted(add: impl FnOnce(&mut App)) -> Self {
        Self::launch(tempfile::tempdir().unwrap(), add)
    }

    fn launch(home: TempDir, add: impl FnOnce(&mut App)) -> Self {
        let no_gpu = WgpuSettings { backends: None, ..default() };
        let engine = DefaultPlugins
            .set(RenderPlugin { render_creation: no_gpu.into(), ..default() })
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>()
            .disable::<GilrsPlugin>();
        let mut app = App::new();
        // Bevy leaves `SyncWorldPlugin` out when it does not render, but despawning needs it.
        app.add_plugins((engine, SyncWorldPlugin))
            .insert_resource(dangerous_deliveries::bundled())
            .insert_resource(Folders::within(
                &home.path().join("data"),
                &home.path().join("config"),
            ))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .add_plugins((GamePlugin, ClientPlugin))
            .insert_resource(Scenes(dangerous_deliveries::SCENES.to_vec()))
            .init_resource::<Drawn>()
            .init_resource::<StandInClipboard>()
            .add_systems(Last, crate::directing::assert_north_while_anyone_steers)
            .add_systems(
                PostUpdate,
                (note_words, keep_copied_text)
                    .after(EguiPostUpdateSet::EndPass)
                    .before(EguiPostUpdateSet::ProcessOutput),
            );
        add(&mut app);
        app.finish();
        app.cleanup();
        let world = app.world_mut();
        let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).unwrap();
        let mut client = Self { app, home, window, keyboard: Keyboard::default() };
        client.focus(true).frames(4);
        client
    }

    /// Closes the window, and starts the game again with the same files.
    pub fn relaunch(mut self) -> Self {
        self.close_window();
        drop(self.app);
        Self::in_home(self.home)
    }

    pub fn folders(&self) -> Folders {
        self.app.world().resource::<Folders>().clone()
    }

    pub fn home(&self) -> &std::path::Path {
        self.home.path()
    }

    pub fn frames(&mut self, count: u32) -> &mut Self {
        for _ in 0..count {
            self.repeat_held_key();
            self.app.update();
        }
        self
    }

    /// Lets a change of screen, and the first sizing of its cards, take place.
    pub fn settle(&mut self) -> &mut Self {
        self.frames(4)
    }

    /// A ride that it begins has no fly-over.
    pub fn apply(&mut self, command: impl Command<Out = ()>) -> &mut Self {
        command.apply(self.app.world_mut());
        self.frames(1).app.world_mut().resource_mut::<dd_view::Director>().shot = None;
        self.frames(3)
    }

    /// Opens a level as the picker does.
    pub fn ride(&mut self, level: Level) -> &mut Self {
        self.apply(Ride::new(Setup::new(level), Screen::Routes))
    }

    /// Holds east until the results show.
    pub fn finish(&mut self) -> &mut Self {
        self.key(KeyCode::KeyD, true).until(Screen::Results).key(KeyCode::KeyD, false).settle()
    }

    pub fn until(&mut self, screen: Screen) -> &mut Self {
        let is_there = (0..2000).any(|_| self.frames(1).screen() == screen);
        assert!(is_there, "still on {:?}", self.screen());
        self
    }

    /// For what another thread is working on.
    pub fn until_drawn(&mut self, part: &str) -> &mut Self {
        let began = std::time::Instant::now();
        while !self.frames(1).has_drawn(part) {
            assert!(began.elapsed().as_secs() < 240, "no {part:?} in {:?}", self.texts());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        self.settle()
    }

    pub fn words(&self) -> &[Words] {
        &self.app.world().resource::<Drawn>().0
    }

    pub fn visible_words(&self) -> impl Iterator<Item = &Words> {
        self.words().iter().filter(|words| words.clip.contains(words.place.center()))
    }

    pub fn texts(&self) -> Vec<&str> {
        self.visible_words().map(|words| words.text.as_str()).collect()
    }

    pub fn shows(&self, part: &str) -> bool {
        self.texts().iter().any(|text| text.contains(part))
    }

    /// Like [`Self::shows`], but the text may be scrolled out of view.
    pub fn has_drawn(&self, part: &str) -> bool {
        self.words().iter().any(|words| words.text.contains(part))
    }

    pub fn egui(&mut self) -> egui::Context {
        let world = self.app.world_mut();
        world.query::<&mut EguiContext>().single_mut(world).unwrap().get_mut().clone()
    }

    pub fn zoom(&mut self) -> f32 {
        self.egui().zoom_factor()
    }

    pub fn screen(&self) -> Screen {
        *self.app.world().resource::<State<Screen>>().get()
    }

    pub fn run(&self) -> Run {
        *self.app.world().resource()
    }

    pub fn setup(&self) -> &Setup {
        self.app.world().resource()
    }

    /// Whether, left alone for a while, the clock is at zero under the level's title card.
    pub fn is_waiting(&mut self) -> bool {
        self.frames(20).screen() == Screen::Playing
            && self.run().tick == 0
            && self.shows("to set off")
    }

    pub fn last_run(&self) -> Option<Replay> {
        Replay::load(&self.folders().replays.join("last.replay")).ok()
    }
}
