//! The program with no display, in a folder of its own.

use std::{
    fs,
    io::Write,
    path::Path,
    process::{Command, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

use crate::rig::data;

pub const BINARY: &str = env!("CARGO_BIN_EXE_dangerous-deliveries");

const LANE: &str = r#"(
    version: 1,
    name: "Lane",
    map: ["000000000000#", "000000000000#", "000000000000#"],
    start: (1, 1),
    deliveries: [(from: (3, 1), to: (7, 1))],
)"#;

pub fn program(binary: &Path, folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(binary);
    command.args(arguments).current_dir(folder).env_clear().env("HOME", folder);
    command
}

/// A folder that holds `lane.ron`, `bad.ron` and every level of `data/cases`.
pub struct Shell(TempDir);

impl Shell {
    pub fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.write("lane.ron", LANE);
        shell.write("bad.ron", &LANE.replace("(1, 1)", "(12, 1)"));
        for case in fs::read_dir(data("cases")).unwrap().map(Result::unwrap) {
            fs::copy(case.path(), shell.folder().join(case.file_name())).unwrap();
        }
        shell
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.folder().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder().join(name)).unwrap()
    }

    /// The exit status, stdout and stderr. In `line`, `+` stands for a space inside an argument.
    pub fn run(&self, line: &str) -> (i32, String, String) {
        self.run_with_input(line, "")
    }

    pub fn run_with_input(&self, line: &str, input: &str) -> (i32, String, String) {
        let words: Vec<_> = line.split(' ').map(|word| word.replace('+', " ")).collect();
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        outcome(program(Path::new(BINARY), self.folder(), &words), input)
    }

    /// Runs a line of `sh`, in which `game` is the program.
    #[cfg(unix)]
    pub fn sh(&self, script: &str) -> (i32, String, String) {
        let script = format!("game() {{ \"$0\" \"$@\"; }}; {script}");
        let mut command = program(Path::new("/bin/sh"), self.folder(), &["-c", &script, BINARY]);
        command.env("PATH", "/usr/bin:/bin");
        outcome(command, "")
    }

    pub fn json(&self, line: &str) -> Vec<Value> {
        let (status, out, errors) = self.run(line);
        assert_eq!(status, 0, "{errors}");
        out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn outcome(mut command: Command, input: &str) -> (i32, String, String) {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}
