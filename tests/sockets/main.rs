//! The real binary on real sockets. What could depend on the runtime runs on both.

#[path = "../support/client.rs"]
mod client;
#[path = "../support/command.rs"]
mod command;
#[path = "../support/server.rs"]
mod server;

/// Runs each `fn(Setup)` as a test on each runtime, and on smol with threads for its sockets.
macro_rules! on_both_runtimes {
    ($($scenario:ident),* $(,)?) => {
        on_both_runtimes!(@ on_smol ["--runtime", "smol", "--io-threads", "1"]: $($scenario)*);
        on_both_runtimes!(@ on_four_threads ["--io-threads", "4"]: $($scenario)*);
        on_both_runtimes!(@ on_std ["--runtime", "std"]: $($scenario)*);
    };
    (@ $module:ident $flags:tt: $($scenario:ident)*) => {
        mod $module {
            $(#[test]
            fn $scenario() {
                super::$scenario(crate::server::Setup::new().args(&$flags));
            })*
        }
    };
}

mod accounts;
mod bots;
mod data;
mod dungeon;
mod examples;
mod formats;
mod metrics;
mod operating;
mod operator;
mod play;
mod process;
mod replay;
mod restoring;
mod siege;
mod socket;
mod staff;
mod starter_town;
mod terrain;
mod transports;
mod world_files;
