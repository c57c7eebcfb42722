//! The client library's actions, in a town of our own shard.

use std::net::TcpListener;
use std::thread::{self, JoinHandle};

use runewire_client::world::{Channel, Money};
use runewire_client::{Bot, Destination, Error, Event, Failure, Graphic, Login, Point, Serial};
use runewire_core::wire::Facet;
use runewire_shard::fixtures::{Key, Lock};
use runewire_shard::{Config, Context, Handle, Place, Shard};
use runewire_std::Stopper;

use crate::server::PATIENCE;

const GOLD: Graphic = Graphic(0x0EED);
const DAGGER: Graphic = Graphic(0x0F52);

struct Town {
    address: String,
    shard: Handle,
    stopper: Stopper,
    thread: Option<JoinHandle<()>>,
}

impl Town {
    fn open() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let hub = Shard::builder(Config::default()).in_memory(1, &[]).unwrap();
        let server = runewire_std::Server::new(listener).unwrap();
        let (shard, stopper) = (hub.game().handle(), server.stopper());
        let thread = Some(thread::spawn(move || drop(server.run(hub).unwrap())));
        Self { address, shard, stopper, thread }
    }

    fn join(&self, name: &str) -> Bot {
        Bot::log_in(&self.address, Login::new(name, "secret").timeout(PATIENCE)).unwrap()
    }

    fn ask<R: Send + 'static>(&self, it: impl FnOnce(&mut Context<'_>) -> R + Send + 'static) -> R {
        self.shard.ask(it).unwrap()
    }

    fn hire(&self, kind: &'static str, at: Point) -> Serial {
        self.ask(move |cx| cx.create_mobile(kind, Facet(0), at)).unwrap()
    }

    fn door(&self, at: Point) -> Serial {
        let place = Place::Ground { facet: Facet(0), at };
        self.ask(move |cx| cx.create_item("door", 1, place)).unwrap()
    }

    /// How much gold and how many daggers a bot carries. It must know what the shard does.
    fn goods(&self, bot: &mut Bot) -> [u64; 2] {
        bot.sync().unwrap();
        let me = me(bot);
        let truth = self.ask(move |cx| ["gold", "dagger"].map(|kind| cx.count_in(me, kind)));
        let known = [GOLD, DAGGER].map(|graphic| {
            let piles = bot.world().carried().filter(|item| item.graphic() == graphic);
            piles.map(|pile| u64::from(pile.amount())).sum::<u64>()
        });
        assert_eq!(known, truth);
        truth
    }
}

impl Drop for Town {
    fn drop(&mut self) {
        self.stopper.stop();
        self.thread.take().into_iter().for_each(|thread| drop(thread.join()));
    }
}

/// So many tiles south of where characters start.
fn south(tiles: u16) -> Point {
    Point::new(633, 858 + tiles, 0)
}

fn me(bot: &Bot) -> Serial {
    bot.world().player().serial()
}

fn carried(bot: &Bot, graphic: Graphic) -> Serial {
    bot.world().carried().find(|item| item.graphic() == graphic).unwrap().serial()
}

fn refusal(outcome: Result<(), Error>) -> String {
    let Err(Error::Failed(Failure::Refused(Some(reason)))) = outcome else { panic!("{outcome:?}") };
    reason.text.clone()
}

#[test]
fn a_walk_opens_a_closed_door_but_not_a_locked_one() {
    let town = Town::open();
    let [_, locked] = [2, 5].map(|tiles| town.door(south(tiles)));
    town.ask(move |cx| cx.set_saved(locked, Lock { key: Key(7), is_locked: true }));
    let mut ada = town.join("ada");
    // Nothing but opening it leads into a doorway.
    ada.walk_near(south(2), 0).unwrap();
    let ada_serial = me(&ada);
    assert_eq!(town.ask(move |cx| cx.world().mobile(ada_serial).unwrap().position.at), south(2));

    ada.walk_near(south(4), 0).unwrap();
    assert_eq!(refusal(ada.use_object(locked)), "That is locked.");
    assert!(matches!(
        ada.step(runewire_client::Direction::SOUTH),
        Err(Error::Failed(Failure::NoWay))
    ));
    ada.walk_near(south(6), 0).unwrap();
}

#[test]
fn a_bot_buys_sells_and_is_told_what_it_cannot_afford() {
    let town = Town::open();
    let vendor = town.hire("shopkeeper", south(2));
    let mut ada = town.join("ada");
    let shop = ada.ask_to_buy(vendor).unwrap();
    let dagger = shop.wares.iter().find(|ware| ware.graphic == DAGGER).unwrap();
    assert_eq!((dagger.price, dagger.amount), (21, 20));
    ada.buy(&[(dagger.serial, 2)]).unwrap();
    assert_eq!(town.goods(&mut ada), [958, 3]);

    let shop = ada.ask_to_sell(vendor).unwrap();
    let dagger = shop.wares.iter().find(|ware| ware.graphic == DAGGER).unwrap();
    ada.sell(&[(dagger.serial, 1)]).unwrap();
    assert_eq!(town.goods(&mut ada), [968, 2]);

    let shop = ada.ask_to_buy(vendor).unwrap();
    let everything = Vec::from_iter(shop.wares.iter().map(|ware| (ware.serial, ware.amount)));
    let reason = refusal(ada.buy(&everything));
    assert!(reason.contains("gold"), "{reason}");
    assert_eq!(town.goods(&mut ada), [968, 2]);
}

#[test]
fn a_bot_opens_its_bank_box_by_speech_and_fills_it() {
    let town = Town::open();
    town.hire("banker", south(2));
    let mut ada = town.join("ada");
    ada.say("bank").unwrap();
    let bank = ada.wait_for(PATIENCE, Event::opened_container).unwrap();
    ada.move_item(carried(&ada, GOLD), 300, Destination::Onto(bank)).unwrap();
    assert_eq!(Vec::from_iter(ada.world().contents(bank).map(|pile| pile.amount())), [300]);
    assert_eq!(town.goods(&mut ada), [700, 1]);
}

#[test]
fn two_bots_call_off_one_trade_and_carry_out_another() {
    let town = Town::open();
    let (mut ada, mut bob) = (town.join("ada"), town.join("bob"));
    let (seller, buyer, dagger) = (me(&ada), me(&bob), carried(&ada, DAGGER));
    ada.sync().unwrap();
    ada.offer(buyer, dagger).unwrap();
    bob.sync().unwrap();
    bob.cancel_trade(seller).unwrap();
    assert_eq!(town.goods(&mut ada), [1000, 1]);

    ada.offer(buyer, dagger).unwrap();
    bob.sync().unwrap();
    let theirs = bob.world().trade_with(seller).unwrap().theirs;
    assert_eq!(bob.world().item(dagger).unwrap().place().parent(), theirs.container);
    bob.offer_money(seller, Money { gold: 40, platinum: 0 }).unwrap();
    bob.accept_trade(seller).unwrap();
    ada.sync().unwrap();
    let theirs = ada.world().trade_with(buyer).unwrap().theirs;
    assert_eq!((theirs.money.gold, theirs.has_accepted), (40, true));
    ada.accept_trade(buyer).unwrap();
    assert_eq!([town.goods(&mut ada), town.goods(&mut bob)], [[1040, 0], [960, 2]]);
    assert!(ada.world().trades().is_empty() && bob.world().trades().is_empty());
}

#[test]
fn two_bots_form_a_party_talk_in_it_and_end_it() {
    let town = Town::open();
    let (mut ada, mut bob) = (town.join("ada"), town.join("bob"));
    assert!(matches!(bob.join_party(), Err(Error::Failed(Failure::Invalid(_)))));
    ada.sync().unwrap();
    ada.invite(me(&bob)).unwrap();
    bob.sync().unwrap();
    bob.join_party().unwrap();
    assert_eq!(bob.world().party().members, [me(&ada), me(&bob)]);
    bob.tell_party("onward").unwrap();
    let heard = |event: Event| event.heard().filter(|it| it.channel == Channel::Party);
    assert_eq!(ada.wait_for(PATIENCE, heard).unwrap().to_string(), "Bob: onward");
    bob.leave_party().unwrap();
    ada.wait_until(PATIENCE, |world| world.party().members.is_empty()).unwrap();
}
