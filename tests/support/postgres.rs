//! A PostgreSQL to test on.

#![allow(dead_code, reason = "each binary uses its own part")]

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::{env, fs};

use tempfile::TempDir;

/// The password of a server that a test has started.
pub(crate) const DATABASE_PASSWORD: &str = "n0t-for-the-log";
/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;

/// An empty database, which is removed when this is dropped.
pub(crate) struct TestDatabase {
    /// Of the form `postgres://USER[:PASSWORD]@ADDRESS:PORT/NAME`.
    pub(crate) url: String,
    home: Home,
}

enum Home {
    Shared { url: String, name: String },
    Own(TempDir),
}

impl TestDatabase {
    /// On the server that `RUNEWIRE_TEST_DATABASE` names, or else on one of its own.
    pub(crate) fn new() -> Option<Self> {
        static COUNT: AtomicU32 = AtomicU32::new(0);

        let Ok(shared) = env::var("RUNEWIRE_TEST_DATABASE") else { return Self::on_own_server() };
        let name = format!("runewire_test_{}_{}", std::process::id(), COUNT.fetch_add(1, Relaxed));
        psql(&shared, &format!("CREATE DATABASE {name}"));
        let url = format!("{}/{name}", shared.rsplit_once('/').unwrap().0);
        Some(Self { url, home: Home::Shared { url: shared, name } })
    }

    /// On a server that the test may stop or set up as it likes.
    pub(crate) fn on_own_server() -> Option<Self> {
        if program("initdb").is_none() {
            eprintln!("skipped: PostgreSQL is not installed");
            return None;
        }
        let folder = TempDir::new().unwrap();
        if folder.path().metadata().unwrap().uid() == 0 {
            chown(&folder, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let port =
            TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap().local_addr().unwrap().port();
        let url = format!("postgres://runewire:{DATABASE_PASSWORD}@127.0.0.1:{port}/postgres");
        let database = Self { url, home: Home::Own(folder) };
        fs::write(database.folder().join("password"), DATABASE_PASSWORD).unwrap();
        database.run(
            "initdb",
            "-D data -U runewire --pwfile password -A scram-sha-256 -E UTF8 --no-locale -N",
        );
        database.configure(&format!(
            "port = {port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''"
        ));
        database.start();
        Some(database)
    }

    pub(crate) fn address(&self) -> SocketAddr {
        self.url.rsplit(['@', '/']).nth(1).unwrap().parse().unwrap()
    }

    /// Its URL, by way of another address.
    pub(crate) fn through(&self, address: SocketAddr) -> String {
        self.url.replace(&self.address().to_string(), &address.to_string())
    }

    /// What `psql` prints, with Runewire's tables in reach.
    pub(crate) fn sql(&self, sql: &str) -> String {
        psql(&self.url, &format!("SET search_path = runewire; {sql}"))
    }

    pub(crate) fn folder(&self) -> &Path {
        let Home::Own(folder) = &self.home else { panic!("this server is shared") };
        folder.path()
    }

    /// Adds settings, for the next start.
    pub(crate) fn configure(&self, lines: &str) {
        let file = self.folder().join("data/postgresql.conf");
        fs::write(&file, fs::read_to_string(&file).unwrap() + lines + "\n").unwrap();
    }

    pub(crate) fn start(&self) {
        self.run("pg_ctl", "start -D data -l log -t 300");
    }

    /// Stops the server with no warning to its clients and no checkpoint.
    pub(crate) fn crash(&self) {
        self.run("pg_ctl", "stop -D data -m immediate");
    }

    /// Runs a program in the server's folder, as the server's user.
    pub(crate) fn run(&self, name: &str, arguments: &str) {
        let output = self.command(name, arguments).output().unwrap();
        assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
    }

    fn command(&self, name: &str, arguments: &str) -> Command {
        let mut command = Command::new(program(name).unwrap());
        let owner = self.folder().metadata().unwrap();
        command
            .args(arguments.split(' '))
            .current_dir(self.folder())
            .uid(owner.uid())
            .gid(owner.gid());
        command
    }
}

impl Drop for TestDatabase {
    fn drop(&mut self) {
        // A test that has failed may have left the server in any state.
        let _ = match &self.home {
            Home::Own(_) => self.command("pg_ctl", "stop -D data -m immediate").output(),
            Home::Shared { url, name } => {
                psql_command(url, &format!("DROP DATABASE {name} WITH (FORCE)")).output()
            }
        };
    }
}

/// Debian keeps PostgreSQL's programs off the path.
fn program(name: &str) -> Option<PathBuf> {
    let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let debian = versions.map(|version| version.path().join("bin")).max();
    let path = env::var_os("PATH")?;
    debian.into_iter().chain(env::split_paths(&path)).map(|it| it.join(name)).find(|it| it.exists())
}

fn psql_command(url: &str, sql: &str) -> Command {
    let mut command = Command::new(program("psql").expect("psql is not installed"));
    command.args(["-XAtq", "-d", url, "-c", sql]);
    command
}

fn psql(url: &str, sql: &str) -> String {
    let output = psql_command(url, sql).output().unwrap();
    assert!(output.status.success(), "{sql}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim_end().into()
}
