//! The listeners that the shard itself calls, and the queue that feeds them.
//!
//! They run from a queue, after whatever caused them has finished, so each finds the world whole.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use runewire_core::service::ConnectionId;
use runewire_core::wire::Serial;

use crate::event::any::AnyEvent;
use crate::{Context, Order, Outcome, Player};

/// Something that waits for its listeners.
#[derive(Debug)]
pub(crate) enum Call {
    Event(AnyEvent),
    Command { player: Serial, name: String, arguments: String },
    Use { player: Serial, item: Serial },
    SendStatus(Serial),
}

type EventListener = Box<dyn FnMut(&mut Context<'_>, &AnyEvent) + Send>;
type CommandListener = Box<dyn FnMut(&mut Player<'_>, &str) -> Outcome + Send>;
type Behaviour = Box<dyn FnMut(&mut Player<'_>, Serial) -> Outcome + Send>;

#[derive(Default)]
pub(crate) struct Hooks {
    pub(crate) events: Vec<(Order, EventListener)>,
    pub(crate) commands: BTreeMap<String, CommandListener>,
    pub(crate) behaviours: BTreeMap<String, Behaviour>,
}

impl Hooks {
    /// Runs the queue dry.
    pub(crate) fn settle(&mut self, cx: &mut Context<'_>) {
        while let Some((cause, call)) = cx.shard.calls.pop_front() {
            guarded(cx, cause, |cx| self.run(cx, call));
        }
    }

    fn run(&mut self, cx: &mut Context<'_>, call: Call) {
        match call {
            Call::Event(event) => {
                cx.shard.is_stopped = false;
                for (_, listener) in &mut self.events {
                    listener(cx, &event);
                    if std::mem::take(&mut cx.shard.is_stopped) {
                        break;
                    }
                }
            }
            Call::Command { player, name, arguments } => {
                if let (Some(mut player), Some(command)) =
                    (cx.player(player), self.commands.get_mut(&name))
                {
                    let outcome = command(&mut player, &arguments);
                    player.report(outcome);
                }
            }
            Call::Use { player, item } => {
                let behaviour = cx
                    .world()
                    .item(item)
                    .and_then(|item| self.behaviours.get_mut(&item.kind.behaviour));
                let Some(mut player) = cx.player(player) else { return };
                let outcome = match behaviour {
                    Some(behaviour) => behaviour(&mut player, item),
                    None => Err("You cannot think of a way to use that.".into()),
                };
                player.report(outcome);
            }
            Call::SendStatus(player) => {
                if let Some(mut player) = cx.player(player) {
                    player.send_own_status();
                }
            }
        }
    }
}

/// Runs code that may be a user's. A panic ends the connection that caused the call, and no more.
pub(crate) fn guarded(
    cx: &mut Context<'_>,
    cause: Option<ConnectionId>,
    work: impl FnOnce(&mut Context<'_>),
) {
    cx.shard.cause = cause;
    let outcome = catch_unwind(AssertUnwindSafe(|| work(cx)));
    cx.shard.cause = None;
    match (outcome, cause) {
        (Ok(()), _) => {}
        (Err(_), Some(id)) => {
            cx.network.note_refusal(id, "a listener panicked");
            cx.network.close(id);
        }
        (Err(_), None) => tracing::error!("a listener panicked"),
    }
}
