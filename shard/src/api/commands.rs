//! Commands in speech.

use super::calls::Call;
use super::{Outcome, Player};

const PREFIX: char = '.';

/// A speech command's name and help.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    usage: String,
    summary: String,
    is_for_staff: bool,
}

impl Command {
    /// A command for all. The first word of `usage` is its name, as in `"roll [SIDES]"`.
    pub fn new(usage: &str, summary: &str) -> Self {
        Self { usage: usage.into(), summary: summary.into(), is_for_staff: false }
    }

    /// Keeps it for staff. Others are told that there is no such command, and each use is logged.
    pub fn for_staff(self) -> Self {
        Self { is_for_staff: true, ..self }
    }

    /// Its name and arguments.
    pub fn usage(&self) -> &str {
        &self.usage
    }

    /// What it does.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    pub(super) fn name(&self) -> String {
        self.usage.split_whitespace().next().unwrap_or_default().to_lowercase()
    }
}

/// The arguments do not fit a command. Return this from one, and the player is shown its usage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Those arguments do not fit.")]
pub struct Misuse;

impl Player<'_> {
    /// The commands that it may use, by name.
    pub fn commands(&self) -> impl Iterator<Item = &Command> {
        self.shard.commands.values().filter(|command| self.may_use(command))
    }

    /// Runs a line such as `".go Britain"` as if it had been said, once the current listener has
    /// finished. It is false for a line that is no command, as "..." is not.
    pub fn run_command(&mut self, line: &str) -> bool {
        let Some(line) =
            line.strip_prefix(PREFIX).filter(|line| line.starts_with(char::is_alphabetic))
        else {
            return false;
        };
        let (name, arguments) = line.split_once(' ').unwrap_or((line, ""));
        let Some(command) =
            self.shard.commands.get(&name.to_lowercase()).filter(|c| self.may_use(c))
        else {
            self.tell("There is no such command. Say .help for a list.");
            return true;
        };
        if command.is_for_staff {
            self.log_staff_action(&format!("{PREFIX}{line}"));
        }
        let (player, name, arguments) = (self.serial(), command.name(), arguments.trim().into());
        self.shard.calls.push(Call::Command { player, name, arguments });
        true
    }

    /// Logs what a member of staff has done, with its account and character.
    pub fn log_staff_action(&self, action: &str) {
        let account = self.account().map_or("", |account| &account.name);
        tracing::info!(?account, character = ?self.mobile().name, ?action, "staff command");
    }

    pub(super) fn report_command(&mut self, name: &str, outcome: Outcome) {
        match (outcome, self.shard.commands.get(name)) {
            (Err(error), Some(command)) if error.is::<Misuse>() => {
                self.tell(&format!("Usage: {PREFIX}{}", command.usage))
            }
            (outcome, _) => self.report(outcome),
        }
    }

    fn may_use(&self, command: &Command) -> bool {
        !command.is_for_staff || self.is_staff()
    }
}
