//! The listeners that the shard itself calls.

use std::any::Any;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use runewire_core::service::ConnectionId;
use runewire_core::wire::Serial;
use runewire_hub::Order;

use super::calls::{Call, Channel, Origin, Waiting};
use super::{Context, Outcome, Player};
use crate::event::Event;

type EventListener<E> = Box<dyn FnMut(&mut Context<'_>, &E) + Send>;
type CommandListener = Box<dyn FnMut(&mut Player<'_>, &str) -> Outcome + Send>;
type Behaviour = Box<dyn FnMut(&mut Player<'_>, Serial) -> Outcome + Send>;

/// The listeners for one type of event, in order.
struct Chain<E>(Vec<(Order, Origin, EventListener<E>)>);

trait AnyChain: Any + Send {
    fn deliver_next(&mut self, cx: &mut Context<'_>);
}

impl<E: Event> AnyChain for Chain<E> {
    fn deliver_next(&mut self, cx: &mut Context<'_>) {
        let Some(event) = cx.shard.calls.next_event::<E>() else { return };
        cx.shard.is_stopped = false;
        for (_, origin, listener) in &mut self.0 {
            cx.shard.calls.running = Some(*origin);
            listener(cx, &event);
            if std::mem::take(&mut cx.shard.is_stopped) {
                break;
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Hooks {
    /// By channel.
    events: Vec<Box<dyn AnyChain>>,
    pub(super) commands: BTreeMap<String, (Origin, CommandListener)>,
    pub(super) behaviours: BTreeMap<String, (Origin, Behaviour)>,
}

impl Hooks {
    pub(super) fn listen<E: Event>(
        &mut self,
        Channel(channel): Channel,
        order: Order,
        origin: Origin,
        listener: EventListener<E>,
    ) {
        if channel == self.events.len() {
            self.events.push(Box::new(Chain::<E>(Vec::new())));
        }
        let chain: &mut dyn Any = &mut *self.events[channel];
        if let Some(Chain(listeners)) = chain.downcast_mut() {
            let index = listeners.partition_point(|(other, ..)| *other <= order);
            listeners.insert(index, (order, origin, listener));
        }
    }

    /// Runs the queue dry, and then sends what waited for that.
    #[inline]
    pub(super) fn settle(&mut self, cx: &mut Context<'_>) {
        if !cx.shard.calls.is_empty() {
            self.run_queue(cx);
        }
        if cx.shard.view.has_stale_status() {
            cx.presenter().refresh_status();
        }
    }

    fn run_queue(&mut self, cx: &mut Context<'_>) {
        while let Some(Waiting { call, cause, .. }) = cx.shard.calls.next(cx.network.now()) {
            guarded(cx, cause, |cx| self.run(cx, call));
        }
    }

    fn run(&mut self, cx: &mut Context<'_>, call: Call) {
        match call {
            Call::Event(Channel(channel)) => self.events[channel].deliver_next(cx),
            Call::Command { player, name, arguments } => {
                let Some((origin, command)) = self.commands.get_mut(&name) else { return };
                cx.shard.calls.running = Some(*origin);
                let Some(mut player) = cx.player(player) else { return };
                let outcome = command(&mut player, &arguments);
                player.report_command(&name, outcome);
            }
            Call::Use { player, item } => {
                let kind = cx.world().item(item).map(|item| &item.kind);
                let behaviour = kind.and_then(|kind| self.behaviours.get_mut(&kind.behaviour));
                cx.shard.calls.running = behaviour.as_ref().map(|(origin, _)| *origin);
                let Some(mut player) = cx.player(player) else { return };
                let outcome = match behaviour {
                    Some((_, behaviour)) => behaviour(&mut player, item),
                    None => Err("You cannot think of a way to use that.".into()),
                };
                player.report(outcome);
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
    cx.shard.calls.blame(cause);
    let outcome = catch_unwind(AssertUnwindSafe(|| work(cx)));
    cx.shard.calls.blame(None);
    match (outcome, cause) {
        (Ok(()), _) => {}
        (Err(_), Some(id)) => {
            cx.network.note_refusal(id, "a listener panicked");
            cx.network.close(id);
        }
        (Err(_), None) => tracing::error!("a listener panicked"),
    }
}
