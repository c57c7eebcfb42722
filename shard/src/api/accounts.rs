//! What a game may do with accounts: bring its own, look them up, and ban them.

use std::sync::Arc;

use super::threads::MOST_WAITING;
use super::{Context, NotRun, Rules};
use crate::accounts::{Account, Accounts, WhichAccount};
use crate::error::Error;

type Found = Result<Option<Account>, Error>;

impl Rules {
    /// Logs players in against these accounts, in place of Runewire's own.
    pub fn use_accounts(&mut self, accounts: impl Accounts + 'static) {
        self.accounts = Some(Arc::new(accounts));
    }
}

impl Context<'_> {
    /// Finds an account by its id or its name, and then runs `done` as a listener. That is given
    /// `None` if there is no such account, and does not run if the shard stops first.
    ///
    /// ```
    /// # fn report(cx: &mut runewire_shard::Context<'_>) -> Result<(), runewire_shard::NotRun> {
    /// cx.look_up_account("ada", |cx, found| match found {
    ///     Ok(Some(account)) if account.is_banned => cx.tell_all("Ada is banned."),
    ///     Ok(_) => cx.tell_all("Ada is not banned."),
    ///     Err(error) => tracing::error!(%error, "cannot look for Ada"),
    /// })
    /// # }
    /// ```
    pub fn look_up_account(
        &mut self,
        which: impl Into<WhichAccount>,
        done: impl FnOnce(&mut Context<'_>, Result<Option<Account>, Error>) + Send + 'static,
    ) -> Result<(), NotRun> {
        let which = which.into();
        self.ask_accounts(move |accounts| find(accounts, &which), done)
    }

    /// Bans an account or lifts its ban, as `runewire account ban` does, and then runs `done` as
    /// [`look_up_account`](Self::look_up_account) would. Calls take effect in the order given.
    ///
    /// By the time `done` runs, the ban is saved and the account is disconnected from this shard.
    pub fn set_banned(
        &mut self,
        which: impl Into<WhichAccount>,
        is_banned: bool,
        done: impl FnOnce(&mut Context<'_>, Result<Option<Account>, Error>) + Send + 'static,
    ) -> Result<(), NotRun> {
        let which = which.into();
        let ban = move |accounts: &dyn Accounts| {
            let Some(account) = find(accounts, &which)? else { return Ok(None) };
            accounts.set_banned(&account, is_banned)?;
            Ok(Some(Account { is_banned, ..account }))
        };
        self.ask_accounts(ban, |cx, found| {
            if let Ok(found) = &found {
                cx.update_sessions(&cx.all_sessions(), found.as_slice());
            }
            done(cx, found);
        })
    }

    fn ask_accounts(
        &mut self,
        question: impl FnOnce(&dyn Accounts) -> Found + Send + 'static,
        done: impl FnOnce(&mut Context<'_>, Found) + Send + 'static,
    ) -> Result<(), NotRun> {
        let logins = &mut self.shard.logins;
        if logins.questions == MOST_WAITING {
            return Err(NotRun::Busy);
        }
        logins.questions += 1;
        logins.accounts.run(
            |it| it.ask(question),
            |cx, found| {
                cx.shard.logins.questions -= 1;
                if cx.takes_results() {
                    done(cx, found);
                }
            },
        );
        Ok(())
    }
}

fn find(accounts: &dyn Accounts, which: &WhichAccount) -> Found {
    match which {
        WhichAccount::Id(id) => Ok(accounts.look_up(&[*id])?.pop()),
        WhichAccount::Name(name) => accounts.find(name),
    }
}
