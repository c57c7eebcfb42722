//! Time and memory.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use cpu_time::ThreadTime;

const CHILD_JOB: &str = "RUNEWIRE_BENCH_JOB";
const CHILD_DATA: &str = "RUNEWIRE_BENCH_DATA";

/// It leaves out the time for which others had the core.
#[inline(never)]
pub(crate) fn cpu_time(work: impl FnOnce()) -> Duration {
    let start = ThreadTime::now();
    work();
    start.elapsed()
}

pub(crate) fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

/// `VmRSS` for now, or `VmHWM` for the peak. It is 0 where there is no `/proc`.
pub(crate) fn resident_bytes(kind: &str) -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find(|line| line.starts_with(kind));
    line.and_then(|line| line.split_whitespace().nth(1)?.parse().ok()).unwrap_or(0) * 1024
}

/// What a job prints in a new process, whose memory holds nothing else.
pub(crate) fn in_child(job: &str, data: &Path) -> String {
    let mut command = Command::new(env::current_exe().unwrap());
    let child = command.env(CHILD_JOB, job).env(CHILD_DATA, data).output().unwrap();
    assert!(child.status.success(), "{}", String::from_utf8_lossy(&child.stderr));
    String::from_utf8(child.stdout).unwrap()
}

/// The job and its data folder, if this process is such a child.
pub(crate) fn job_of_child() -> Option<(String, PathBuf)> {
    Some((env::var(CHILD_JOB).ok()?, env::var_os(CHILD_DATA)?.into()))
}
