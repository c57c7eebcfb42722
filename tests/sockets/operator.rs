//! What an operator does beside a server: other commands, and looking at its files.

use std::process::Command;

use runewire::testing::PASSWORD;

use crate::command::Ran;
use crate::server::Setup;

impl Setup {
    /// Runs another command on the same data.
    pub(crate) fn run(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Ran {
        Ran::of(
            Command::new(self.program()).args(arguments).arg("--data").arg(self.data()),
            input.as_ref(),
        )
    }

    pub(crate) fn with_staff(self, name: &str) -> Self {
        self.run(&["account", "add", name, "--admin"], PASSWORD).assert(true, &[]);
        self
    }

    /// What the server says when it refuses to start.
    pub(crate) fn refusal(&self) -> String {
        let Err((status, log)) = self.try_start() else { panic!("the server started") };
        assert!(!status.success() && !log.contains("panicked"), "{log}");
        log
    }

    /// One number from the world as it is on disk.
    pub(crate) fn saved(&self, query: &str) -> i64 {
        let flags = rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY;
        let world =
            rusqlite::Connection::open_with_flags(self.data().join("world.db"), flags).unwrap();
        world.query_one(query, [], |row| row.get(0)).unwrap()
    }
}
