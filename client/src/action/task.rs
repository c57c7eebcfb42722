//! Carrying out one action at a time: when it goes on, and when the server has answered.

use std::time::Duration;

use runewire_core::Instant;

use super::job::{ActionState, Context, Job, Next, request};
use super::{Action, Failure, answering, dragging, party, shopping, simple, trading, walking};
use crate::actor::Actor;

/// A server answers in order, but some send what has changed only after their other answers. So
/// a second ping follows the echo of the first, and a third if the names of new things are awaited.
const ECHOES: u8 = 2;

#[derive(Debug, Default)]
pub(crate) struct ActionRunner {
    pub(crate) outcome: Option<Result<(), Failure>>,
    task: Option<Task>,
    state: ActionState,
}

struct Task {
    job: Box<dyn Job>,
    wait: Wait,
    answers: u8,
    heard: u64,
}

#[derive(Clone, Copy, Debug)]
enum Wait {
    Time(Instant),
    Input(Instant),
    Echo { sequence: u8, count: u8, until: Instant },
}

impl std::fmt::Debug for Task {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Task").field("wait", &self.wait).finish_non_exhaustive()
    }
}

impl ActionRunner {
    pub(crate) fn start(&mut self, action: Action, actor: &Actor) {
        self.state.obstacles.forget_if_stale(actor);
        let (wait, heard) = (Wait::Time(actor.now), actor.world.heard_count());
        (self.task, self.outcome) =
            (Some(Task { job: job(action), wait, answers: 0, heard }), None);
    }

    pub(crate) fn stop(&mut self) {
        (self.task, self.outcome) = (None, None);
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    pub(crate) fn set_running(&mut self, is_running: bool) {
        self.state.is_walking = !is_running;
    }

    pub(crate) fn deadline(&self) -> Option<Instant> {
        let (Wait::Time(due) | Wait::Input(due) | Wait::Echo { until: due, .. }) =
            self.task.as_ref()?.wait;
        Some(due)
    }

    #[inline]
    pub(crate) fn advance(&mut self, actor: &mut Actor, timeout: Duration) {
        if let Some(task) = &mut self.task
            && let Some(outcome) = task.advance(actor, &mut self.state, timeout)
        {
            (self.task, self.outcome) = (None, Some(outcome));
        }
    }
}

impl Task {
    fn advance(
        &mut self,
        actor: &mut Actor,
        state: &mut ActionState,
        timeout: Duration,
    ) -> Option<Result<(), Failure>> {
        let until = actor.now + timeout;
        match self.wait {
            Wait::Time(due) if actor.now < due => return None,
            Wait::Echo { sequence, until, .. } if !actor.outbox.is_echoed(sequence) => {
                return (until <= actor.now).then_some(Err(Failure::NoAnswer));
            }
            Wait::Echo { sequence, count, .. }
                if count < ECHOES || count == ECHOES && actor.asked_after == Some(sequence) =>
            {
                self.wait = Wait::Echo { sequence: actor.outbox.ping(), count: count + 1, until };
                return None;
            }
            Wait::Echo { .. } => self.answers = self.answers.saturating_add(1),
            Wait::Time(_) | Wait::Input(_) => {}
        }
        let Self { answers, heard, .. } = *self;
        self.wait = match self.job.advance(&mut Context { actor, state, answers, heard, timeout }) {
            Ok(Next::Done) => return Some(Ok(())),
            Err(failure) => return Some(Err(failure)),
            Ok(Next::At(due)) => Wait::Time(due),
            Ok(Next::InputOr(due)) => Wait::Input(due),
            Ok(Next::Answered) => {
                self.heard = actor.world.heard_count();
                Wait::Echo { sequence: actor.outbox.ping(), count: 1, until }
            }
        };
        None
    }
}

fn job(action: Action) -> Box<dyn Job> {
    use walking::{Walk, WalkGoal};

    match action {
        Action::Sync => request(|_| Ok(()), |_| Ok(Next::Done)),
        Action::Step(direction) => Walk::job(WalkGoal::Step(direction.facing())),
        Action::WalkTo(x, y) => Walk::job(WalkGoal::Tile(x, y)),
        Action::WalkNear(at, range) => Walk::job(WalkGoal::Point(at, range)),
        Action::Approach(serial, range) => Walk::job(WalkGoal::Object(serial, range)),
        Action::Speak(kind, text) => simple::speak(kind, text),
        Action::Use(serial) => simple::double_click(serial, false),
        Action::Open(serial) => simple::double_click(serial, true),
        Action::Move(item, amount, to) => dragging::drag(item, amount, to),
        Action::Target(target) => answering::point_at(target),
        Action::Answer(answer) => answering::answer(answer),
        Action::WarMode(is_on) => simple::war_mode(is_on),
        Action::Attack(target) => simple::attack(target),
        Action::UseSkill(skill) => simple::use_skill(skill),
        Action::Cast(spell) => simple::cast(spell),
        Action::AskToBuy(vendor) => shopping::ask(&shopping::BUYING, vendor),
        Action::AskToSell(vendor) => shopping::ask(&shopping::SELLING, vendor),
        Action::Buy(order) => shopping::buy(order),
        Action::Sell(order) => shopping::sell(order),
        Action::OfferMoney(partner, money) => trading::offer(partner, money),
        Action::AcceptTrade(partner) => trading::accept(partner),
        Action::CancelTrade(partner) => trading::cancel(partner),
        Action::Invite(guest) => party::invite(guest),
        Action::JoinParty => party::join(),
        Action::TellParty(text) => party::tell(text),
        Action::LeaveParty => party::leave(),
    }
}
