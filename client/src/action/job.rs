//! What every action is made of.

use std::time::Duration;

use runewire_core::Instant;

use super::obstacles::Obstacles;
use super::{Failure, refusals};
use crate::actor::Actor;

/// Servers want half a second between lifts and uses, and some a whole one.
const USE_DELAY: Duration = Duration::from_millis(600);
const SLOW_USE_DELAY: Duration = Duration::from_millis(1100);
/// How often a lift or a use is tried while the server finds it too soon.
pub(super) const MOST_TRIES: u8 = 3;

/// An action under way.
pub(super) trait Job: Send + Sync {
    fn advance(&mut self, cx: &mut Context<'_>) -> Result<Next, Failure>;
}

impl<F: FnMut(&mut Context<'_>) -> Result<Next, Failure> + Send + Sync> Job for F {
    fn advance(&mut self, cx: &mut Context<'_>) -> Result<Next, Failure> {
        self(cx)
    }
}

/// When a job is to be advanced again.
#[derive(Clone, Copy, Debug)]
pub(super) enum Next {
    Done,
    At(Instant),
    /// At any input, and at this time at the latest.
    InputOr(Instant),
    /// Once the server has answered all that has been sent.
    Answered,
}

pub(super) struct Context<'a> {
    pub(super) actor: &'a mut Actor,
    pub(super) state: &'a mut ActionState,
    /// How often this job has had [`Next::Answered`].
    pub(super) answers: u8,
    /// How many messages had been heard when it last sent something.
    pub(super) heard: u64,
    pub(super) timeout: Duration,
}

/// What one action leaves to the next.
#[derive(Debug, Default)]
pub(super) struct ActionState {
    pub(super) is_walking: bool,
    pub(super) next_step: Instant,
    pub(super) obstacles: Obstacles,
    needs_slow_uses: bool,
}

impl Context<'_> {
    /// What to wait for, if a lift or a use would come too soon.
    pub(super) fn use_delay(&self) -> Option<Next> {
        let delay = if self.state.needs_slow_uses { SLOW_USE_DELAY } else { USE_DELAY };
        let due = self.actor.last_use? + delay;
        (self.actor.now < due).then_some(Next::At(due))
    }

    /// Whether the server found the last lift or use too soon. Later ones are then slower.
    pub(super) fn was_too_soon(&mut self) -> bool {
        let was = self.actor.world.heard_since(self.heard).any(|it| refusals::is_too_soon(it));
        self.state.needs_slow_uses |= was;
        was
    }

    /// A refusal, with the last thing that was said by anyone but the player.
    pub(super) fn refusal(&self) -> Failure {
        let world = &self.actor.world;
        let mut heard = world.heard_since(self.heard).rev();
        let reason = (heard.clone().find(|it| it.speaker.is_none() || it.cliloc.is_some()))
            .or_else(|| heard.find(|it| it.speaker != Some(world.player().serial())));
        Failure::Refused(reason.cloned())
    }

    pub(super) fn done_if(&self, has_happened: bool) -> Result<Next, Failure> {
        if has_happened { Ok(Next::Done) } else { Err(self.refusal()) }
    }

    /// For actions whose success looks like nothing in particular.
    pub(super) fn done_unless_refused(&self) -> Result<Next, Failure> {
        match self.actor.world.heard_since(self.heard).find(|it| refusals::is_refusal(it)) {
            Some(reason) => Err(Failure::Refused(Some(reason.clone()))),
            None => Ok(Next::Done),
        }
    }
}

/// A job that sends something, and judges by the world once the server has answered.
pub(super) fn request(
    send: impl Fn(&mut Actor) -> Result<(), Failure> + Send + Sync + 'static,
    judge: impl Fn(&Context<'_>) -> Result<Next, Failure> + Send + Sync + 'static,
) -> Box<dyn Job> {
    Box::new(move |cx: &mut Context<'_>| match cx.answers {
        0 => send(cx.actor).map(|()| Next::Answered),
        _ => judge(cx),
    })
}

/// The same, for a request that counts as a use.
pub(super) fn paced_request(
    send: impl Fn(&mut Actor) -> Result<(), Failure> + Send + Sync + 'static,
    judge: impl Fn(&Context<'_>) -> Result<Next, Failure> + Send + Sync + 'static,
) -> Box<dyn Job> {
    let mut is_sent = false;
    Box::new(move |cx: &mut Context<'_>| {
        if std::mem::take(&mut is_sent) && !(cx.was_too_soon() && cx.answers < MOST_TRIES) {
            return judge(cx);
        }
        if let Some(delay) = cx.use_delay() {
            return Ok(delay);
        }
        is_sent = true;
        send(cx.actor).map(|()| Next::Answered)
    })
}
