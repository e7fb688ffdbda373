//! Runs the program in a folder of its own.

use std::{
    fs::File,
    io::Write,
    path::PathBuf,
    process::{Command, Stdio},
};

use serde_json::Value;

/// A scratch folder to run in.
pub struct Desk(tempfile::TempDir);

/// What a run printed, and its exit status.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_coldroll"));
        command.args(args).current_dir(self.0.path());
        command.env_remove("LANGUAGE").env("LC_ALL", "C");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        self.pipe(args, "")
    }

    /// What a game prints for these lines, with each refusal in its place.
    pub fn transcript(&self, args: &[&str], typed: &str) -> String {
        self.write("typed", typed);
        let seen = File::create(self.path("seen")).unwrap();
        let mut command = self.command(args);
        command.stdin(File::open(self.path("typed")).unwrap());
        command.stdout(seen.try_clone().unwrap()).stderr(seen);
        assert!(command.status().unwrap().success());
        self.read("seen")
    }

    pub fn pipe(&self, args: &[&str], input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.command(args).spawn().unwrap();
        // The program may rightly stop before it has read everything.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        let output = child.wait_with_output().unwrap();
        Ran {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

/// Runs a command that needs no files.
pub fn coldroll(args: &[&str]) -> Ran {
    Desk::new().run(args)
}

impl Ran {
    /// The output of a run that must have succeeded.
    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!(self.status, 0, "{self:?}");
        self.out
    }

    /// The objects printed by a run with `--format json` that must have succeeded.
    #[track_caller]
    pub fn json(self) -> Vec<Value> {
        (self
            .text()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap()))
        .collect()
    }

    /// The message of a run that must have been refused.
    #[track_caller]
    pub fn refusal(self) -> String {
        assert_eq!(self.status, 2, "{self:?}");
        self.err
    }
}
