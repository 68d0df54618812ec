//! The real program on a desktop of its own: Xvfb, software Vulkan and `xdotool`.

use std::{
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    thread::sleep,
    time::{Duration, Instant},
};

use dd_client::storage::Folders;
use tempfile::TempDir;

/// Only a hang should take this long, however busy the machine is.
pub const PATIENCE: Duration = Duration::from_secs(120);

const MISSING: &str = "this test needs Xvfb, xdotool and ImageMagick; scripts/test installs them";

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

/// The game in a 1280 x 720 window at the top left of its screen, with a home folder of its own.
pub struct Desktop {
    game: Process,
    _server: Process,
    display: String,
    home: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    /// Starts the program in `home` and waits until it has drawn the town.
    pub fn start(home: TempDir, arguments: &[&str]) -> Self {
        let turn = ONE_WINDOW.lock().unwrap_or_else(PoisonError::into_inner);
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x720x24",
            "-nolisten",
            "tcp",
            "-noreset",
        ]);
        let mut server =
            Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect(MISSING));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());

        let mut game = Command::new(env!("CARGO_BIN_EXE_dangerous-deliveries"));
        game.args(arguments)
            .current_dir(home.path())
            .env("DISPLAY", &display)
            .env_remove("WAYLAND_DISPLAY");
        game.env("XDG_DATA_HOME", home.path().join("data"))
            .env("XDG_CONFIG_HOME", home.path().join("config"));
        let game = Process(game.stderr(Stdio::null()).spawn().unwrap());

        let mut desktop = Self { game, _server: server, display, home, _turn: turn };
        desktop.wait_until("the town is drawn", |desktop| desktop.colours() > 2000);
        // With no window manager, nothing else gives the window the keyboard.
        desktop.xdotool("search --name ^Dangerous.Deliveries$ windowfocus --sync");
        desktop.settle();
        desktop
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
        Folders::within(&self.home().join("data"), &self.home().join("config"))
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
