//! The real binary, with a database.

use std::io::{Read, Write};
use std::process::Command;

use crate::command::{BINARY, Ran};
use crate::server::{Server, Setup};
use crate::socket::connect;

pub(crate) fn setup(url: &str, arguments: &[&str]) -> Setup {
    Setup::new().args(&["--database", url, "--metrics", "127.0.0.1:0"]).args(arguments)
}

/// Runs a command in a folder, with the URL in the environment.
pub(crate) fn run(folder: &std::path::Path, url: &str, arguments: &str) -> Ran {
    let mut command = Command::new(BINARY);
    command
        .current_dir(folder)
        .env("RUNEWIRE_DATABASE", url)
        .env("HOME", folder)
        .env_remove("PGPASSWORD");
    Ran::of(command.args(arguments.split(' ')), runewire::testing::PASSWORD.as_bytes())
}

impl Server {
    pub(crate) fn get(&self, path: &str) -> String {
        let (mut socket, mut page) = (connect(self.metrics_address()), String::new());
        socket.write_all(format!("GET {path} HTTP/1.1\r\n\r\n").as_bytes()).unwrap();
        socket.read_to_string(&mut page).unwrap();
        page
    }

    pub(crate) fn is_healthy(&self) -> bool {
        self.get("/healthz").starts_with("HTTP/1.1 200")
    }

    pub(crate) fn metric(&self, name: &str) -> f64 {
        let page = self.get("/metrics");
        let value = page.lines().find_map(|line| line.strip_prefix(&format!("runewire_{name} ")));
        value.unwrap().parse().unwrap()
    }
}
