//! The real binary, serving on a free loopback port from a temporary folder.

#![allow(dead_code, reason = "each test binary uses its own part")]

use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;
use std::{fs, thread};

use nix::sys::signal::{self, Signal};
use nix::unistd::Pid;
use socket2::{Domain, Socket, Type};
use tempfile::TempDir;

use crate::command::BINARY;

/// How long a test waits for something that should happen at once, before it fails.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

/// How to start a server. Its folder outlives each process, so it can be started again.
#[derive(Clone)]
pub(crate) struct Setup {
    folder: Arc<TempDir>,
    arguments: Vec<String>,
    shell_prelude: String,
}

impl Setup {
    pub(crate) fn new() -> Self {
        Self {
            folder: Arc::new(TempDir::new().unwrap()),
            arguments: Vec::new(),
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

    /// Shell commands to run first, such as `ulimit -n 64;` or `export RUST_LOG=trace;`.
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
        let mut command = Command::new("sh");
        command.args(["-c", &format!("{} exec \"$@\"", self.shell_prelude), "sh", BINARY, "serve"]);
        command.args(["--listen", "127.0.0.1:0", "--data"]).arg(self.data()).args(&self.arguments);
        command.env_remove("RUST_LOG").stdin(Stdio::null());
        command
    }

    pub(crate) fn start(&self) -> Server {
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
        let Some(address) =
            greeting.first().and_then(|line| line.split(' ').find_map(|word| word.parse().ok()))
        else {
            child.wait().unwrap();
            reader.join().unwrap();
            panic!("the server did not start: {}", log.0.lock().unwrap());
        };
        Server {
            address,
            greeting: greeting.join("\n"),
            setup: self.clone(),
            child,
            log,
            reader: Some(reader),
        }
    }
}

/// A running server. Dropping it is `kill -9`.
pub(crate) struct Server {
    pub(crate) address: SocketAddr,
    pub(crate) greeting: String,
    pub(crate) setup: Setup,
    child: Child,
    log: Arc<(Mutex<String>, Condvar)>,
    reader: Option<thread::JoinHandle<()>>,
}

impl Server {
    /// A server with the default settings.
    pub(crate) fn start() -> Self {
        Setup::new().start()
    }

    pub(crate) fn pid(&self) -> u32 {
        self.child.id()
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

    /// Sends a signal and waits for the end of the process and of its log.
    pub(crate) fn stop(&mut self, signal: Signal) -> ExitStatus {
        signal::kill(Pid::from_raw(self.pid().cast_signed()), signal).unwrap();
        let status = self.child.wait().unwrap();
        self.reader.take().into_iter().for_each(|reader| reader.join().unwrap());
        status
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // It may have been stopped already.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// A loopback port that refuses connections for as long as the socket is kept.
pub(crate) fn closed_port() -> (Socket, SocketAddr) {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.bind(&SocketAddr::from((Ipv4Addr::LOCALHOST, 0)).into()).unwrap();
    let address = socket.local_addr().unwrap().as_socket().unwrap();
    (socket, address)
}
