//! Starting a server, and reading what it uses.

use std::fs;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use argon2::{Argon2, Params, PasswordHasher};
use tempfile::TempDir;

/// Every release opens the first format.
const ACCOUNTS: &str = "tests/fixtures/data/format-1/accounts.db";
/// The unit of `/proc/PID/stat`, which Linux fixes.
const TICKS_PER_SECOND: f64 = 100.0;

#[derive(Clone, Copy)]
pub(crate) enum Runtime {
    /// With so many I/O threads, if the binary has that setting.
    Smol(u8),
    Std,
}

/// A binary, and the data folders that it keeps between runs so that bots are in place already.
pub(crate) struct Contender {
    binary: PathBuf,
    has_io_threads: bool,
    folders: TempDir,
}

impl Contender {
    pub(crate) fn new(binary: &Path) -> Result<Self> {
        let help = Command::new(binary).args(["serve", "--help"]).output();
        let help = help.with_context(|| format!("cannot run {}", binary.display()))?.stdout;
        let has_io_threads = String::from_utf8_lossy(&help).contains("--io-threads");
        Ok(Self { binary: binary.into(), has_io_threads, folders: TempDir::new()? })
    }

    /// On the folder of this name, which has accounts for so many bots.
    pub(crate) fn serve(&self, runtime: Runtime, folder: &str, bots: u16) -> Result<Server> {
        let data = self.folders.path().join(folder);
        if !data.exists() {
            fs::create_dir(&data)?;
            add_accounts(&data.join("accounts.db"), bots)?;
        }
        self.start(runtime, &data)
    }

    pub(crate) fn serve_afresh(&self, runtime: Runtime) -> Result<Server> {
        self.start(runtime, &TempDir::new_in(&self.folders)?.keep())
    }

    fn start(&self, runtime: Runtime, data: &Path) -> Result<Server> {
        let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
        let mut command = Command::new(&self.binary);
        command.args(["serve", "--listen", &address.to_string(), "--data"]).arg(data);
        match runtime {
            Runtime::Std => command.args(["--runtime", "std"]),
            Runtime::Smol(n) if self.has_io_threads => {
                command.args(["--io-threads", &n.to_string()])
            }
            Runtime::Smol(_) => &mut command,
        };
        let process = command.env("RUST_LOG", "error").stdout(Stdio::null()).spawn()?;
        let mut server = Server { process, address };
        while TcpStream::connect(address).is_err() {
            ensure!(server.process.try_wait()?.is_none(), "the server did not start");
            std::thread::sleep(Duration::from_millis(20));
        }
        Ok(server)
    }
}

/// Their hashes are as cheap as can be, or logging in would take longer than all the measuring.
fn add_accounts(path: &Path, bots: u16) -> Result<()> {
    let cheapest = Argon2::from(Params::new(Params::MIN_M_COST, 1, 1, None)?);
    let hash = cheapest.hash_password(b"password")?.to_string();
    fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join(ACCOUNTS), path)?;
    rusqlite::Connection::open(path)?.execute(
        "WITH RECURSIVE bots(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM bots WHERE n + 1 < ?1)
         INSERT INTO accounts (name, password, staff) SELECT 'bot' || n, ?2, 0 FROM bots",
        (bots, hash),
    )?;
    Ok(())
}

pub(crate) struct Server {
    process: Child,
    pub(crate) address: SocketAddr,
}

impl Server {
    pub(crate) fn usage(&self) -> Result<Usage> {
        let id = self.process.id();
        let read = |file: &str| fs::read_to_string(format!("/proc/{id}/{file}"));
        let field = |text: &str, index| -> Result<f64> {
            Ok(text.split_whitespace().nth(index).context("/proc has changed")?.parse()?)
        };
        let (stat, status) = (read("stat")?, read("status")?);
        let after_name = stat.rsplit(')').next().unwrap_or_default();
        Ok(Usage {
            unix_time: SystemTime::UNIX_EPOCH.elapsed()?.as_secs_f64(),
            cpu_seconds: (field(after_name, 11)? + field(after_name, 12)?) / TICKS_PER_SECOND,
            main_thread_seconds: field(&read(&format!("task/{id}/schedstat"))?, 0)? / 1e9,
            resident_kib: field(status.rsplit("VmRSS:").next().unwrap_or_default(), 0)?,
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// What a server has used by some time. CPU is user and system time together.
#[derive(Clone, Copy)]
pub(crate) struct Usage {
    unix_time: f64,
    pub(crate) cpu_seconds: f64,
    pub(crate) main_thread_seconds: f64,
    pub(crate) resident_kib: f64,
}

impl Usage {
    /// Between the two samples around that time.
    pub(crate) fn at(samples: &[Self], unix_time: f64) -> Result<Self> {
        let around = samples.array_windows().find(|[_, after]| after.unix_time >= unix_time);
        let [before, after] = around.context("the samples end too soon")?;
        let share = (unix_time - before.unix_time) / (after.unix_time - before.unix_time);
        let between = |of: fn(&Self) -> f64| of(before) + share * (of(after) - of(before));
        Ok(Self {
            unix_time,
            cpu_seconds: between(|usage| usage.cpu_seconds),
            main_thread_seconds: between(|usage| usage.main_thread_seconds),
            resident_kib: before.resident_kib,
        })
    }
}
