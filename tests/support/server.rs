//! The real binary, serving on a free loopback port from a temporary folder.

#![allow(dead_code, reason = "each test binary uses its own part")]

#[cfg(windows)]
#[path = "windows.rs"]
mod windows;

use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;
use std::{fs, thread};

#[cfg(unix)]
pub(crate) use nix::sys::signal::Signal;
use socket2::{Domain, Socket, Type};
use tempfile::TempDir;
#[cfg(windows)]
pub(crate) use windows::Signal;

use crate::command::{BINARY, Ran, column};

/// How long a test waits for something that should happen at once, before it fails.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

/// How to start a server. Its folder outlives each process, so it can be started again.
#[derive(Clone)]
pub(crate) struct Setup {
    folder: Arc<TempDir>,
    arguments: Vec<String>,
    program: PathBuf,
    log_filter: Option<&'static str>,
    shell_prelude: String,
}

impl Setup {
    pub(crate) fn new() -> Self {
        Self {
            folder: Arc::new(TempDir::new().unwrap()),
            arguments: Vec::new(),
            program: BINARY.into(),
            log_filter: None,
            shell_prelude: String::new(),
        }
    }

    pub(crate) fn args(mut self, arguments: &[&str]) -> Self {
        self.arguments.extend(arguments.iter().map(ToString::to_string));
        self
    }

    pub(crate) fn config(self, toml: &str) -> Self {
        let file = self.folder().join("config.toml");
        fs::write(&file, toml).unwrap();
        self.args(&["--config", file.to_str().unwrap()])
    }

    /// Runs this program in place of `runewire`.
    pub(crate) fn run_by(self, program: PathBuf) -> Self {
        Self { program, ..self }
    }

    /// Builds one of the examples, and runs it in place of `runewire`.
    pub(crate) fn example(self, name: &str) -> Self {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--message-format=json", "--example", name]);
        let built = Ran::of(&mut cargo, &[]).clean();
        self.run_by(column(&built, "executable").last().unwrap().into())
    }

    pub(crate) fn program(&self) -> &Path {
        &self.program
    }

    pub(crate) fn log_filter(self, filter: &'static str) -> Self {
        Self { log_filter: Some(filter), ..self }
    }

    /// Shell commands to run first, such as `ulimit -n 64;`.
    #[cfg(unix)]
    pub(crate) fn after_shell(self, commands: &str) -> Self {
        Self { shell_prelude: commands.into(), ..self }
    }

    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn data(&self) -> PathBuf {
        self.folder().join("data")
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        if !self.shell_prelude.is_empty() {
            command = Command::new("sh");
            let script = format!("{} exec \"$@\"", self.shell_prelude);
            command.args(["-c", &script, "sh"]).arg(&self.program);
        }
        command.args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(self.data());
        command.args(&self.arguments).stdin(Stdio::null());
        command.env_remove("RUST_LOG").envs(self.log_filter.map(|filter| ("RUST_LOG", filter)));
        command
    }

    pub(crate) fn start(&self) -> Server {
        self.try_start().unwrap_or_else(|(_, log)| panic!("the server did not start: {log}"))
    }

    /// The server, or else how it ended and what it logged.
    pub(crate) fn try_start(&self) -> Result<Server, (ExitStatus, String)> {
        let mut child =
            self.command().stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let log = Arc::new((Mutex::new(String::new()), Condvar::new()));
        let (stderr, shared) = (BufReader::new(child.stderr.take().unwrap()), log.clone());
        let reader = thread::spawn(move || {
            for line in stderr.lines().map_while(Result::ok) {
                shared.0.lock().unwrap().extend([&line, "\n"]);
                shared.1.notify_all();
            }
        });
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let greeting: Vec<_> = lines.take_while(|line| !line.contains("Ctrl-C")).collect();
        let Some(address) = greeting.first().and_then(|line| address_in(line)) else {
            let status = child.wait().unwrap();
            reader.join().unwrap();
            return Err((status, log.0.lock().unwrap().clone()));
        };
        Ok(Server {
            address,
            greeting: greeting.join("\n"),
            setup: self.clone(),
            child: KillOnDrop(child),
            log,
            reader: Some(reader),
        })
    }
}

/// A running server. Dropping it is `kill -9`.
pub(crate) struct Server {
    pub(crate) address: SocketAddr,
    pub(crate) greeting: String,
    pub(crate) setup: Setup,
    child: KillOnDrop,
    log: Arc<(Mutex<String>, Condvar)>,
    reader: Option<thread::JoinHandle<()>>,
}

impl Server {
    /// A server with the default settings.
    pub(crate) fn start() -> Self {
        Setup::new().start()
    }

    pub(crate) fn pid(&self) -> u32 {
        self.child.0.id()
    }

    pub(crate) fn log(&self) -> String {
        self.log.0.lock().unwrap().clone()
    }

    pub(crate) fn wait_for_log(&self, text: &str) {
        let (log, changed) = &*self.log;
        let (log, _) = changed
            .wait_timeout_while(log.lock().unwrap(), PATIENCE, |log| !log.contains(text))
            .unwrap();
        let log = { log }.clone();
        assert!(log.contains(text), "no {text:?} in the log:\n{log}");
    }

    pub(crate) fn metrics_address(&self) -> SocketAddr {
        let url = self.greeting.split_once("http://").unwrap().1;
        url.split_once('/').unwrap().0.parse().unwrap()
    }

    pub(crate) fn signal(&mut self, signal: Signal) {
        self.child.signal(signal);
    }

    /// Sends a signal and waits for the end of the process and of its log.
    pub(crate) fn stop(&mut self, signal: Signal) -> ExitStatus {
        self.signal(signal);
        let status = self.child.0.wait().unwrap();
        self.reader.take().into_iter().for_each(|reader| reader.join().unwrap());
        status
    }
}

pub(crate) struct KillOnDrop(pub(crate) Child);

impl KillOnDrop {
    pub(crate) fn signal(&mut self, signal: Signal) {
        #[cfg(unix)]
        nix::sys::signal::kill(nix::unistd::Pid::from_raw(self.0.id().cast_signed()), signal)
            .unwrap();
        #[cfg(windows)]
        windows::send(&mut self.0, signal);
    }
}

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        // It may have been stopped already.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub(crate) fn address_in(line: &str) -> Option<SocketAddr> {
    line.split(' ').find_map(|word| word.parse().ok())
}

/// A loopback port that refuses connections for as long as the socket is kept.
pub(crate) fn closed_port() -> (Socket, SocketAddr) {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.bind(&SocketAddr::from((Ipv4Addr::LOCALHOST, 0)).into()).unwrap();
    let address = socket.local_addr().unwrap().as_socket().unwrap();
    (socket, address)
}
