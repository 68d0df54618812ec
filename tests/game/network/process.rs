//! The program as a host, a guest or a relay.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use crate::shell::{BINARY, Shell, program};

/// Nothing here takes nearly so long, unless it hangs.
const HANG: Duration = Duration::from_secs(90);

/// It ends with its owner.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
    told: Vec<String>,
}

/// How a [`Process`] ended.
#[derive(Debug)]
pub struct Ending {
    pub status: Option<i32>,
    pub printed: String,
    pub told: String,
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Process {
    pub fn start(shell: &Shell, line: &str) -> Self {
        Self::of(program(Path::new(BINARY), shell.folder(), &Vec::from_iter(line.split(' '))))
    }

    pub fn of(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (errors, (tell, lines)) = (child.stderr.take().unwrap(), mpsc::channel());
        let pass_on = move || {
            BufReader::new(errors).lines().map_while(Result::ok).try_for_each(|it| tell.send(it))
        };
        thread::spawn(pass_on);
        Self { child, lines, told: Vec::new() }
    }

    /// Waits for a line of stderr that has these words, and returns it.
    pub fn until(&mut self, words: &str) -> String {
        loop {
            let line = self.lines.recv_timeout(HANG);
            let line = line.unwrap_or_else(|_| panic!("no \"{words}\" in {:?}", self.told));
            self.told.push(line.clone());
            if line.contains(words) {
                return line;
            }
        }
    }

    /// The last word of such a line, such as an invitation or a relay's URL.
    pub fn last_word_of(&mut self, words: &str) -> String {
        self.until(words).rsplit(' ').next().unwrap().to_owned()
    }

    /// A host's first.
    pub fn address(&mut self) -> std::net::SocketAddr {
        self.until("hosting at").split(' ').find_map(|word| word.parse().ok()).unwrap()
    }

    pub fn end(mut self) -> Ending {
        let printed = std::io::read_to_string(self.child.stdout.take().unwrap()).unwrap();
        let status = self.child.wait().unwrap().code();
        self.told.extend(self.lines.iter());
        Ending { status, printed, told: self.told.join("\n") }
    }
}

/// They all end well, with one result. Returns how the first did.
pub fn agree(players: impl IntoIterator<Item = Process>) -> Ending {
    let mut endings = Vec::from_iter(players.into_iter().map(Process::end));
    let is_well = |it: &Ending| it.status == Some(0) && it.printed == endings[0].printed;
    assert!(endings.iter().all(is_well) && endings[0].printed.contains("hash"), "{endings:#?}");
    endings.swap_remove(0)
}

/// Asks again and again until there is an answer.
pub fn eventually<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(began.elapsed() < HANG, "no {what}");
        thread::sleep(Duration::from_millis(10));
    }
}
