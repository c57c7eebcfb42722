//! Both engines under one suite, and real processes that share a PostgreSQL.
//!
//! `RUNEWIRE_TEST_DATABASE` names a server on which tests may create databases. Without it each
//! test starts a server of its own, and says "skipped" if PostgreSQL is not installed.

#![cfg(unix)]

#[path = "../support/client.rs"]
mod client;
#[path = "../support/command.rs"]
mod command;
#[path = "../support/postgres.rs"]
mod postgres;
#[path = "../support/relay.rs"]
mod relay;
#[path = "../support/server.rs"]
mod server;
#[path = "../sockets/socket.rs"]
mod socket;

/// Runs each `fn(Engine)` as a test on SQLite and on PostgreSQL.
macro_rules! on_both_engines {
    ($($scenario:ident),* $(,)?) => {
        mod on_sqlite {
            $(#[test]
            fn $scenario() {
                super::$scenario(crate::engine::Engine::sqlite());
            })*
        }
        mod on_postgres {
            $(#[test]
            fn $scenario() {
                crate::engine::Engine::postgres().into_iter().for_each(super::$scenario);
            })*
        }
    };
}

mod accounts;
mod chaos;
mod connecting;
mod copying;
mod engine;
mod fencing;
mod forum;
mod logins;
mod processes;
mod rush;
mod stores;
