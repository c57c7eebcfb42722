use std::fmt;

use runewire_core::connection::{Event, Refusal};
use runewire_core::intent::IntentVariant;
use runewire_core::packet::{ClientVariant, Opcode};
use runewire_core::service::ConnectionId;

use crate::Network;

/// What a listener works with.
#[derive(Debug)]
pub struct Context<'a, G> {
    /// The game's own state.
    pub game: &'a mut G,
    /// Every connection.
    pub network: &'a mut Network,
    /// The connection that sent the packet.
    pub id: ConnectionId,
    is_stopped: bool,
}

impl<G> Context<'_, G> {
    /// Keeps this packet and its intent from every later listener.
    pub fn stop(&mut self) {
        self.is_stopped = true;
    }
}

/// When a listener runs among those for the same thing. Equals run in the order they were added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Order {
    /// Ahead of the usual listeners: for watching, or for a veto.
    First,
    /// With the usual listeners.
    #[default]
    Normal,
    /// After the usual listeners: for what none of them took.
    Last,
}

type Listener<G> = Box<dyn FnMut(&mut Context<'_, G>, &[u8], &Event<'_>) + Send>;
type Chain<G> = Vec<(Order, Listener<G>)>;

/// Who hears what. A packet goes to the listeners for its opcode, then to those for its intent.
///
/// A listener names what it handles by type, so the compiler checks the pairing.
pub struct Listeners<G> {
    by_opcode: Vec<Chain<G>>,
    by_intent: Vec<Chain<G>>,
    refusals: Chain<G>,
}

impl<G> Default for Listeners<G> {
    fn default() -> Self {
        Self { by_opcode: Vec::new(), by_intent: Vec::new(), refusals: Vec::new() }
    }
}

impl<G> fmt::Debug for Listeners<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Listeners").finish_non_exhaustive()
    }
}

impl<G> Listeners<G> {
    /// Listens for a packet that the connection has accepted.
    pub fn on_packet<P: ClientVariant>(
        &mut self,
        order: Order,
        mut listener: impl FnMut(&mut Context<'_, G>, &P::Borrowed<'_>) + Send + 'static,
    ) {
        add(chain(&mut self.by_opcode, P::OPCODE.0.into()), order, move |cx, _, event| {
            if let Event::Packet { packet, .. } = event
                && let Some(packet) = P::select(packet)
            {
                listener(cx, packet);
            }
        });
    }

    /// Listens for an intent, whichever packet carries it.
    pub fn on_intent<I: IntentVariant>(
        &mut self,
        order: Order,
        mut listener: impl FnMut(&mut Context<'_, G>, &I::Borrowed<'_>) + Send + 'static,
    ) {
        add(chain(&mut self.by_intent, I::INDEX), order, move |cx, _, event| {
            if let Event::Packet { intent: Some(intent), .. } = event
                && let Some(intent) = I::select(intent)
            {
                listener(cx, intent);
            }
        });
    }

    /// Listens for the bytes of each accepted frame with this opcode, such as a private one.
    pub fn on_frame(
        &mut self,
        opcode: Opcode,
        order: Order,
        mut listener: impl FnMut(&mut Context<'_, G>, &[u8]) + Send + 'static,
    ) {
        add(chain(&mut self.by_opcode, opcode.0.into()), order, move |cx, frame, _| {
            listener(cx, frame)
        });
    }

    /// Listens for packets that the connection refused. Some need an answer: see [`Refusal`].
    pub fn on_refusal(
        &mut self,
        order: Order,
        mut listener: impl FnMut(&mut Context<'_, G>, &Refusal) + Send + 'static,
    ) {
        add(&mut self.refusals, order, move |cx, _, event| {
            if let Event::Refused(refusal) = event {
                listener(cx, refusal);
            }
        });
    }

    pub(crate) fn dispatch(
        &mut self,
        game: &mut G,
        network: &mut Network,
        id: ConnectionId,
        frame: &[u8],
        event: &Event<'_>,
    ) {
        let for_opcode =
            frame.first().and_then(|opcode| self.by_opcode.get_mut(usize::from(*opcode)));
        let chains = match event {
            Event::Packet { intent, .. } => [
                for_opcode,
                intent.as_ref().and_then(|intent| self.by_intent.get_mut(intent.index())),
            ],
            Event::Untyped => [for_opcode, None],
            Event::Refused(_) => [Some(&mut self.refusals), None],
            _ => return,
        };
        let mut cx = Context { game, network, id, is_stopped: false };
        for (_, listener) in chains.into_iter().flatten().flatten() {
            listener(&mut cx, frame, event);
            if cx.is_stopped {
                return;
            }
        }
    }
}

fn chain<G>(chains: &mut Vec<Chain<G>>, index: usize) -> &mut Chain<G> {
    if chains.len() <= index {
        chains.resize_with(index + 1, Vec::new);
    }
    &mut chains[index]
}

fn add<G>(
    chain: &mut Chain<G>,
    order: Order,
    listener: impl FnMut(&mut Context<'_, G>, &[u8], &Event<'_>) + Send + 'static,
) {
    let index = chain.partition_point(|(other, _)| *other <= order);
    chain.insert(index, (order, Box::new(listener)));
}
