//! Honest play in the [`Town`], recorded. What the players send seeds the fuzzing of the server,
//! and what the first of them hears seeds that of the client.

mod plays;

use std::mem::take;
use std::time::Duration;

use runewire_client::packet::character::CharacterList;
use runewire_client::packet::{ClientPacket, Side};
use runewire_client::{Graphic, Model, Serial, World};
use runewire_core::stream::Framer;

use crate::deed::{Deed, Verb};
use crate::town::Town;

/// The unit of a wait.
pub(crate) const TICK: Duration = Duration::from_millis(100);

pub(crate) enum Entry {
    /// By the player in this seat.
    Sent(usize, Vec<u8>),
    Rejoined(usize),
    /// By the first player.
    Heard(Vec<u8>),
    Began(Vec<u8>),
    Ticks(u8),
}

pub(crate) struct Scene {
    pub(crate) flags: u8,
    pub(crate) entries: Vec<Entry>,
    town: Town,
}

pub(crate) fn all() -> impl Iterator<Item = Scene> {
    plays::ALL.iter().map(|&(flags, play)| {
        let mut town = Town::new(flags, Model::Active);
        town.seats.iter_mut().for_each(|seat| seat.sent.clear());
        let heard = &mut town.seats[0].heard;
        let lobby = heard.iter().position(|it| it[0] == CharacterList::OPCODE.0);
        heard.drain(..=lobby.expect("a list of characters"));
        let mut scene = Scene { flags, entries: Vec::new(), town };
        scene.wait(1);
        play(&mut scene);
        scene
    })
}

impl Scene {
    fn world(&self, seat: usize) -> &World {
        self.town.seats[seat].session.world()
    }

    fn player(&self, seat: usize) -> Serial {
        self.world(seat).player().serial()
    }

    /// The newest item with this graphic that a player knows of.
    #[track_caller]
    fn find(&self, seat: usize, graphic: u16) -> Serial {
        let alike = self.world(seat).items().filter(|item| item.graphic() == Graphic(graphic));
        alike.last().expect("the player knows such an item").serial()
    }

    fn creature(&self, kind: &str) -> Serial {
        let creatures = self.town.world().creatures();
        let alike = creatures.filter(|it| it.kind().is_some_and(|it| it.key == kind));
        alike.map(|it| it.serial).max().expect("there is such a creature")
    }

    /// Does something that must succeed.
    #[track_caller]
    fn act(&mut self, seat: usize, deed: Deed<'_>) {
        let action = deed.action(self.world(seat));
        self.entries.extend((seat == 0).then(|| Entry::Began(deed.to_bytes())));
        self.town.seats[seat].session.start(self.town.now, action);
        while self.town.seats[seat].session.is_busy() {
            self.wait(1);
        }
        assert_eq!(self.town.seats[seat].session.poll_outcome(), Some(Ok(())), "{deed:?}");
        // So that the others see it.
        self.wait(1);
    }

    #[track_caller]
    fn say(&mut self, seat: usize, text: &str) {
        self.act(seat, Deed { text: text.as_bytes(), ..Verb::Say.on(Serial::NONE) });
    }

    fn send<'a>(&mut self, seat: usize, packet: impl Into<ClientPacket<'a>>) {
        self.town.seats[seat].session.send(packet).expect("the packet can be sent");
        self.wait(1);
    }

    fn rejoin(&mut self, seat: usize) {
        self.entries.push(Entry::Rejoined(seat));
        self.town.rejoin(seat, false);
        self.town.pass(Duration::ZERO);
        self.town.seats[seat].sent.clear();
        self.wait(1);
    }

    fn wait(&mut self, ticks: u8) {
        for _ in 0..ticks {
            self.town.pass(Duration::ZERO);
            self.note_traffic();
            self.town.pass(TICK);
            match self.entries.last_mut() {
                Some(Entry::Ticks(ticks)) if *ticks < u8::MAX => *ticks += 1,
                _ => self.entries.push(Entry::Ticks(1)),
            }
            self.note_traffic();
        }
    }

    fn note_traffic(&mut self) {
        for (number, seat) in self.town.seats.iter_mut().enumerate() {
            let framer = Framer::new(seat.session.connection().version().capabilities());
            let sent = take(&mut seat.sent);
            let mut rest = &sent[..];
            while let Some(frame) = framer.split(Side::Client, &mut rest).expect("a known opcode") {
                self.entries.push(Entry::Sent(number, frame.into()));
            }
        }
        self.entries.extend(self.town.seats[0].heard.drain(..).map(Entry::Heard));
    }
}
