//! The real program on a desktop of its own: Xvfb, software Vulkan and `xdotool`.
//!
//! A test fails if the program has logged an error or a panic, unless it waits for a failure.

use std::{
    env,
    fs::{self, File},
    io::{BufRead, BufReader},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    thread::{self, sleep},
    time::{Duration, Instant},
};

use bevy::math::{IRect, IVec2, UVec2};
use dd_client::storage::Folders;
use dd_level::file::write_atomic;
use tempfile::{NamedTempFile, TempDir};

use crate::{driver::Driver, shell::BINARY};

/// Only a hang should take this long, however busy the machine is.
pub const PATIENCE: Duration = Duration::from_secs(120);

const MISSING: &str =
    "this test needs Xvfb, xdotool, xclip and ImageMagick; scripts/test installs them";

/// A picture with more colours than this has the town in it.
pub const TOWN_COLOURS: usize = 2000;

/// Software rendering takes every core, so windows take turns.
static ONE_WINDOW: Mutex<()> = Mutex::new(());

/// A process that ends with its owner.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// What the program has written on stderr. It is checked for errors as the test ends.
struct Stderr {
    file: NamedTempFile,
    may_have_errors: bool,
}

impl Stderr {
    fn text(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.file).unwrap()).into_owned()
    }
}

impl Drop for Stderr {
    fn drop(&mut self) {
        let text = self.text();
        if thread::panicking() {
            eprintln!("The program's stderr:\n{text}");
        } else if !self.may_have_errors {
            assert!(!text.contains(" ERROR ") && !text.contains("panicked"), "{text}");
        }
    }
}

/// What to start, and on what kind of machine.
pub struct Launch<'a> {
    pub program: PathBuf,
    pub arguments: &'a [&'a str],
    pub driver: Driver,
    /// In pixels. A small one is quicker to draw.
    pub screen: UVec2,
    pub scale_factor: u32,
    /// The system's.
    pub language: &'a str,
    /// The fields of `settings.ron`, if there is to be one.
    pub settings: Option<&'a str>,
}

impl Default for Launch<'_> {
    fn default() -> Self {
        Self {
            program: BINARY.into(),
            arguments: &[],
            driver: Driver::Software,
            screen: UVec2::new(1280, 720),
            scale_factor: 1,
            language: "en",
            settings: None,
        }
    }
}

impl Launch<'_> {
    /// Starts the program in `home` and waits until it has drawn the town.
    pub fn start(self, home: TempDir) -> Desktop {
        let mut desktop = self.spawn(home);
        desktop.wait_until("the town is drawn", |desktop| desktop.colours() > TOWN_COLOURS);
        desktop.focus();
        desktop.settle();
        desktop
    }

    /// Starts the program in `home`. Programs in `home/bin` stand in for the system's.
    pub fn spawn(self, home: TempDir) -> Desktop {
        let turn = ONE_WINDOW.lock().unwrap_or_else(PoisonError::into_inner);
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0"])
            .arg(format!("{}x{}x24", self.screen.x, self.screen.y));
        let mut server =
            Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect(MISSING));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());

        let folder = home.path();
        stand_in_for_the_dialog(folder);
        if let Some(fields) = self.settings {
            let file = folders_in(folder).config.join("settings.ron");
            write_atomic(&file, format!("(version: 1, {fields})")).unwrap();
        }
        let stderr = Stderr { file: NamedTempFile::new().unwrap(), may_have_errors: false };
        let mut game = Command::new(self.program);
        game.args(self.arguments)
            .current_dir(folder)
            .env("PATH", format!("{}/bin:{}", folder.display(), env::var("PATH").unwrap()))
            .env("DISPLAY", &display)
            .env_remove("WAYLAND_DISPLAY")
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
            .env("WINIT_X11_SCALE_FACTOR", self.scale_factor.to_string())
            .env("XDG_DATA_HOME", folder.join("data"))
            .env("XDG_CONFIG_HOME", folder.join("config"))
            .env("VK_ICD_FILENAMES", self.driver.manifest(folder))
            .env_remove("VK_DRIVER_FILES")
            // Or a machine with many cores could be too quick for Auto to step down.
            .env("LP_NUM_THREADS", "2")
            .env("RUST_LOG", "wgpu_hal=error,gilrs=off,bevy_gilrs=off,rfd=off")
            .env("NO_COLOR", "1")
            .env("LANGUAGE", self.language)
            .stdin(Stdio::null())
            .stderr(stderr.file.reopen().unwrap());
        let game = Process(game.spawn().unwrap());
        Desktop { game, _server: server, stderr, display, screen: self.screen, home, _turn: turn }
    }
}

/// Unless the test has a `zenity` of its own, one that notes its arguments in the file `dialog`.
fn stand_in_for_the_dialog(home: &Path) {
    let zenity = home.join("bin/zenity");
    if !zenity.exists() {
        write_atomic(&zenity, "#!/bin/sh\necho \"$@\" >dialog\n").unwrap();
        fs::set_permissions(zenity, fs::Permissions::from_mode(0o755)).unwrap();
    }
}

fn folders_in(home: &Path) -> Folders {
    Folders::within(&home.join("data"), &home.join("config"))
}

/// A program on a screen of its own, with a home folder of its own.
pub struct Desktop {
    game: Process,
    _server: Process,
    stderr: Stderr,
    display: String,
    screen: UVec2,
    home: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    /// Starts the game in a window that fills a screen of 1280 x 720, and waits for the town.
    pub fn start(home: TempDir, arguments: &[&str]) -> Self {
        Launch { arguments, ..Launch::default() }.start(home)
    }

    /// With no window manager, nothing else gives the window the keyboard.
    pub fn focus(&self) {
        self.xdotool("search --sync --onlyvisible --name . windowfocus --sync");
    }

    /// What the program has written on stderr so far.
    pub fn stderr(&self) -> String {
        self.stderr.text()
    }

    /// Waits until the program has ended by itself. It may have logged errors.
    pub fn wait_for_failure(&mut self) -> ExitStatus {
        self.stderr.may_have_errors = true;
        let began = Instant::now();
        loop {
            if let Some(status) = self.game.0.try_wait().unwrap() {
                return status;
            }
            assert!(began.elapsed() < PATIENCE, "the game did not end");
            sleep(Duration::from_millis(50));
        }
    }

    /// Has another program own the clipboard with this text, for as long as the result lives.
    pub fn copy(&mut self, text: &str) -> impl Drop + use<> {
        fs::write(self.file("copied"), text).unwrap();
        let xclip = |desktop: &Self, mode: &str| {
            let mut command = Command::new("xclip");
            command.args(["-selection", "clipboard", mode]).env("DISPLAY", &desktop.display);
            command
        };
        let mut owner = xclip(self, "-quiet");
        owner.stdin(File::open(self.file("copied")).unwrap()).stderr(Stdio::null());
        let owner = Process(owner.spawn().expect(MISSING));
        self.wait_until("the text is on the clipboard", |desktop| {
            xclip(desktop, "-out").output().unwrap().stdout == text.as_bytes()
        });
        owner
    }

    /// The window's part of the screen.
    pub fn window(&self) -> IRect {
        let words = "search --onlyvisible --name . getwindowgeometry --shell";
        let lines =
            String::from_utf8(self.xdotool_command(words).output().unwrap().stdout).unwrap();
        let value = |name| lines.lines().find_map(|line| line.strip_prefix(name)?.parse().ok());
        let [x, y, width, height] = ["X=", "Y=", "WIDTH=", "HEIGHT="].map(|it| value(it).unwrap());
        IRect::new(x, y, x + width, y + height)
    }

    /// The pixels in a part of the screen.
    pub fn pixels(&self, part: IRect) -> Vec<[u8; 3]> {
        let (screenshot, width) = (self.screenshot(), self.screen.x as i32);
        let is_within = |at: IVec2| at.cmpge(part.min).all() && at.cmplt(part.max).all();
        let pixels = (0..).zip(screenshot.as_chunks::<3>().0);
        pixels
            .filter(|(n, _)| is_within(IVec2::new(n % width, n / width)))
            .map(|it| *it.1)
            .collect()
    }

    /// Kills the program with no warning, and hands back its home.
    pub fn kill(self) -> TempDir {
        drop(self.game);
        self.home
    }

    /// Starts `xdotool` with these words, and leaves it running for as long as the result lives.
    pub fn start_xdotool(&self, words: &str) -> impl Drop + use<> {
        Process(self.xdotool_command(words).stderr(Stdio::null()).spawn().expect(MISSING))
    }

    fn xdotool_command(&self, words: &str) -> Command {
        let mut command = Command::new("xdotool");
        command.args(words.split(' ')).env("DISPLAY", &self.display);
        command
    }

    /// The folder that the program runs in.
    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Where the program keeps its files.
    pub fn folders(&self) -> Folders {
        folders_in(self.home())
    }

    /// A file in [`Self::home`].
    pub fn file(&self, name: &str) -> PathBuf {
        self.home().join(name)
    }

    /// Runs `xdotool` with these words.
    pub fn xdotool(&self, words: &str) {
        let status = self.xdotool_command(words).status();
        assert!(status.expect(MISSING).success(), "xdotool {words}");
    }

    /// Runs `xdotool`, and waits until the game has had frames in which to act on it.
    pub fn act(&mut self, words: &str) {
        self.xdotool(words);
        self.settle();
    }

    /// Waits for five new frames, of which two may have been under way already. The sea never stands
    /// still, so each differs from the last.
    pub fn settle(&mut self) {
        for _ in 0..5 {
            let frame = self.screenshot();
            self.wait_until("a new frame is drawn", |desktop| desktop.screenshot() != frame);
        }
    }

    /// The screen's pixels, three bytes each.
    pub fn screenshot(&self) -> Vec<u8> {
        let mut import = Command::new("import");
        import
            .args(["-silent", "-window", "root", "-depth", "8", "rgb:-"])
            .env("DISPLAY", &self.display);
        import.output().expect(MISSING).stdout
    }

    /// How many different colours are on the screen.
    pub fn colours(&self) -> usize {
        let mut pixels = self.screenshot().as_chunks::<3>().0.to_vec();
        pixels.sort_unstable();
        pixels.dedup();
        pixels.len()
    }

    /// Polls until `done`, and fails if the game quits first.
    pub fn wait_until(&mut self, what: &str, mut done: impl FnMut(&Self) -> bool) {
        let began = Instant::now();
        while !done(self) {
            assert_eq!(self.game.0.try_wait().unwrap(), None, "the game quit before {what}");
            assert!(began.elapsed() < PATIENCE, "gave up waiting until {what}");
            sleep(Duration::from_millis(50));
        }
    }
}
