//! `runewire account`: manages accounts, whether or not a server is running.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::ensure;
use runewire_shard::AccountBook;

use crate::password;
use crate::settings::{DataArgs, Settings};
use crate::storage::Storage;

/// What fits in the password box of ClassicUO's login screen.
const LONGEST_TYPED: usize = 16;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  runewire account add warden --admin
  runewire account passwd warden < password.txt
  runewire account ban griefer --data /var/lib/runewire
  runewire account list")]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    pub(crate) data: DataArgs,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// Create an account; the password comes from a prompt or standard input
    Add {
        name: String,
        /// Let it use staff commands
        #[arg(long)]
        admin: bool,
    },
    /// Change a password, and disconnect the account; the password comes from a prompt or standard input
    Passwd {
        name: String,
        /// Also let it use staff commands
        #[arg(long)]
        admin: bool,
    },
    /// Refuse an account's logins, and disconnect it if it is playing
    Ban { name: String },
    /// Lift a ban
    Unban { name: String },
    /// Let an account use staff commands
    Promote { name: String },
    /// Take staff commands from an account
    Demote { name: String },
    /// List the accounts
    List {
        /// Only those that can use staff commands
        #[arg(long)]
        admin: bool,
    },
}

pub(crate) fn run(settings: &Settings, Args { action, .. }: Args) -> anyhow::Result<ExitCode> {
    let book = match Storage::of(settings)? {
        Storage::Folder(data) if matches!(action, Action::Add { .. }) => AccountBook::open(data)?,
        Storage::Folder(data) => AccountBook::open_existing(data)?,
        #[cfg(feature = "postgres")]
        Storage::Postgres(database) => database.accounts()?,
    };
    let mut out = io::stdout();
    let (done, name) = match action {
        Action::Add { name, admin } => {
            (book.add(&name, &new_password()?, admin).map(|_| "Added")?, name)
        }
        Action::Passwd { name, admin } => {
            book.set_password(&name, &new_password()?)?;
            if admin {
                book.set_staff(&name, true)?;
            }
            ("Changed the password of", name)
        }
        Action::Ban { name } => (book.set_banned(&name, true).map(|()| "Banned")?, name),
        Action::Unban { name } => (book.set_banned(&name, false).map(|()| "Unbanned")?, name),
        Action::Promote { name } => (book.set_staff(&name, true).map(|()| "Promoted")?, name),
        Action::Demote { name } => (book.set_staff(&name, false).map(|()| "Demoted")?, name),
        Action::List { admin } => {
            for account in book.list()?.iter().filter(|account| account.is_staff || !admin) {
                let role = if account.is_staff { "admin" } else { "player" };
                writeln!(
                    out,
                    "{:30}  {role}{}",
                    account.name,
                    if account.is_banned { ", banned" } else { "" }
                )?;
            }
            return Ok(ExitCode::SUCCESS);
        }
    };
    writeln!(out, "{done} {name}.")?;
    Ok(ExitCode::SUCCESS)
}

fn new_password() -> anyhow::Result<String> {
    let typed = password::read("New password: ")?;
    ensure!(
        !io::stdin().is_terminal() || password::read("Again: ")? == typed,
        "the two passwords differ"
    );
    if typed.chars().count() > LONGEST_TYPED {
        eprintln!(
            "warning: ClassicUO lets a player type only {LONGEST_TYPED} characters of a password"
        );
    }
    Ok(typed)
}
