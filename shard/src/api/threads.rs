//! Work on other threads, and their way back to the shard.

use std::fmt;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::task::Waker;

use super::Context;
use crate::worker::{Mailbox, Priority, Threading, Worker};

/// How many jobs may be under way, and how many actions from handles may wait.
pub(super) const MOST_WAITING: usize = 1024;

/// What to do on the packet thread.
pub(crate) type Completion = Box<dyn FnOnce(&mut Context<'_>) + Send>;

/// Why a job, or an action sent through a [`Handle`], did not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotRun {
    /// 1,024 others are waiting already.
    #[error("The server is too busy for that. Try again soon.")]
    Busy,
    /// The shard has stopped, or the action panicked.
    #[error("The server could not do that.")]
    Stopped,
}

/// Lets another thread, such as a web hook's or a chat bridge's, act on the shard.
#[derive(Clone)]
pub struct Handle {
    actions: SyncSender<Completion>,
    mailbox: Mailbox<Completion>,
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Handle").finish_non_exhaustive()
    }
}

impl Handle {
    /// Has the shard run `action` soon, as it would a listener. Actions run in the order given.
    pub fn act(
        &self,
        action: impl FnOnce(&mut Context<'_>) + Send + 'static,
    ) -> Result<(), NotRun> {
        self.actions.try_send(Box::new(action)).map_err(|error| match error {
            TrySendError::Full(_) => NotRun::Busy,
            TrySendError::Disconnected(_) => NotRun::Stopped,
        })?;
        self.mailbox.post(Box::new(|cx| {
            let waiting = cx.shard.threads.actions.as_ref().and_then(|all| all.try_recv().ok());
            waiting.into_iter().for_each(|action| action(cx));
        }));
        Ok(())
    }

    /// The same, and waits for its answer. From a listener this would wait for ever.
    pub fn ask<R: Send + 'static>(
        &self,
        question: impl FnOnce(&mut Context<'_>) -> R + Send + 'static,
    ) -> Result<R, NotRun> {
        let (reply, answer) = mpsc::channel();
        self.act(move |cx| drop(reply.send(question(cx))))?;
        answer.recv().map_err(|_| NotRun::Stopped)
    }
}

pub(super) struct Threads {
    handle: Handle,
    /// Dropped when the shard stops, which every handle then learns.
    actions: Option<Receiver<Completion>>,
    threading: Threading,
    jobs: usize,
}

impl Threads {
    pub(super) fn new(mailbox: Mailbox<Completion>, threading: Threading) -> Self {
        let (actions, waiting) = mpsc::sync_channel(MOST_WAITING);
        Self { handle: Handle { actions, mailbox }, actions: Some(waiting), threading, jobs: 0 }
    }

    pub(super) fn handle(&self) -> Handle {
        self.handle.clone()
    }
}

impl Context<'_> {
    /// Runs `job` on another thread, where it may block, and then `done` as a listener. Jobs run
    /// side by side. `done` does not run if the job panics, or if the shard stops first.
    ///
    /// A shard in memory runs `job` at once, so that tests stay repeatable.
    pub fn run_job<R: Send + 'static>(
        &mut self,
        job: impl FnOnce() -> R + Send + 'static,
        done: impl FnOnce(&mut Context<'_>, R) + Send + 'static,
    ) -> Result<(), NotRun> {
        let threads = &mut self.shard.threads;
        if threads.jobs == MOST_WAITING {
            return Err(NotRun::Busy);
        }
        threads.jobs += 1;
        let work = move || -> Completion {
            let result = catch_unwind(AssertUnwindSafe(job));
            Box::new(move |cx| {
                cx.shard.threads.jobs -= 1;
                match result {
                    Ok(result) if cx.takes_results() => done(cx, result),
                    Ok(_) => {}
                    Err(_) => tracing::error!("a job panicked"),
                }
            })
        };
        let mailbox = threads.handle.mailbox.clone();
        match threads.threading {
            Threading::Inline => mailbox.keep(work()),
            Threading::Threads => blocking::unblock(move || mailbox.post(work())).detach(),
        }
        Ok(())
    }

    /// A way for other threads to act on the shard.
    pub fn handle(&self) -> Handle {
        self.shard.threads.handle()
    }

    /// The oldest result from another thread. If there is none, the next wakes `waker`.
    #[inline]
    pub(crate) fn next_completion(&mut self, waker: &Waker) -> Option<Completion> {
        self.shard.threads.handle.mailbox.take(waker)
    }

    /// False once nothing may change the world any more.
    pub(super) fn takes_results(&self) -> bool {
        self.shard.threads.actions.is_some()
    }

    pub(super) fn refuse_other_threads(&mut self) {
        self.shard.threads.actions = None;
    }
}

/// A worker whose results are handled on the packet thread.
pub(crate) struct Background<S> {
    worker: Worker<S>,
    mailbox: Mailbox<Completion>,
}

impl<S: Clone + Send + 'static> Background<S> {
    pub(super) fn start(
        name: &str,
        state: S,
        count: usize,
        priority: Priority,
        threading: Threading,
        mailbox: &Mailbox<Completion>,
    ) -> io::Result<Self> {
        let worker = Worker::start_several(name, state, count, priority, threading)?;
        Ok(Self { worker, mailbox: mailbox.clone() })
    }

    /// Runs `job` on the worker, then `done` on the packet thread.
    pub(crate) fn run<R: Send + 'static>(
        &mut self,
        job: impl FnOnce(&mut S) -> R + Send + 'static,
        done: impl FnOnce(&mut Context<'_>, R) + Send + 'static,
    ) {
        self.worker.run(&self.mailbox, move |state| {
            let result = job(state);
            Box::new(move |cx| done(cx, result))
        });
    }
}
