//! Buying from vendors and selling to them.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use runewire_core::packet::extended::ClientCommand;
use runewire_core::packet::speech::{Keyword, SpeechKind};
use runewire_core::packet::vendor::{BuyRequest, Purchase, Sale, SellRequest};
use runewire_core::wire::{Cliloc, Graphic, Layer, Serial};

use super::Failure;
use super::job::{Context, Job, Next};
use super::simple::say;
use crate::actor::Actor;
use crate::world::{Item, Shop, Ware, World};

/// The ways to ask for a list. The keywords are those that the game's files give the words.
pub(super) struct Greeting {
    menu_entry: Cliloc,
    verb: &'static str,
    after_name: Keyword,
    after_vendor: Keyword,
    list: fn(&World) -> Option<&Shop>,
}

pub(super) const BUYING: Greeting = Greeting {
    menu_entry: Cliloc(3_006_103),
    verb: "buy",
    after_name: Keyword(0x171),
    after_vendor: Keyword(0x3C),
    list: World::buy_list,
};
pub(super) const SELLING: Greeting = Greeting {
    menu_entry: Cliloc(3_006_104),
    verb: "sell",
    after_name: Keyword(0x177),
    after_vendor: Keyword(0x14D),
    list: World::sell_list,
};

const LONGEST_NAME: usize = 60;

/// The context menu comes first: it works from further away than speech, which some servers hear
/// only from the next tile. The name comes next, since any vendor nearby may answer to "vendor".
pub(super) fn ask(greeting: &'static Greeting, vendor: Serial) -> Box<dyn Job> {
    Box::new(move |cx: &mut Context<'_>| {
        let world = &mut cx.actor.world;
        if cx.answers == 0 {
            world.close_lists(vendor);
        } else if (greeting.list)(world).is_some_and(|shop| shop.vendor == vendor) {
            return Ok(Next::Done);
        }
        let name = world.mobile(vendor).ok_or(Failure::Unknown(vendor))?.name().to_owned();
        let entry = world.menu_entry(vendor, greeting.menu_entry);
        let mut greet = |whom: &str, keyword| {
            say(cx.actor, SpeechKind::SAY, &format!("{whom} {}", greeting.verb), &[keyword])
        };
        match (cx.answers, entry) {
            (0, _) => cx.actor.send(ClientCommand::ContextMenuRequest { serial: vendor }),
            (1, Some(index)) => {
                cx.actor.send(ClientCommand::ContextMenuReply { serial: vendor, index })
            }
            (2, _) if (1..=LONGEST_NAME).contains(&name.len()) => {
                greet(&name, greeting.after_name)?
            }
            (1 | 2, _) => {}
            (3, _) => greet("vendor", greeting.after_vendor)?,
            _ => return Err(cx.refusal()),
        }
        Ok(Next::Answered)
    })
}

pub(super) fn buy(order: Vec<(Serial, u16)>) -> Box<dyn Job> {
    deal(order, World::buy_list, Ordering::Greater, |actor, vendor, lines| {
        let items = lines.iter().map(|&(serial, layer, amount)| Purchase { layer, serial, amount });
        let items = Vec::from_iter(items);
        actor.send(BuyRequest { vendor, items: items[..].into(), ..Default::default() });
    })
}

pub(super) fn sell(order: Vec<(Serial, u16)>) -> Box<dyn Job> {
    deal(order, World::sell_list, Ordering::Less, |actor, vendor, lines| {
        let items =
            Vec::from_iter(lines.iter().map(|&(serial, _, amount)| Sale { serial, amount }));
        actor.send(SellRequest { vendor, items: items[..].into() });
    })
}

type Line = (Serial, Layer, u16);

/// `gain` is how the player's goods compare afterwards. Either they or the gold may show the deal:
/// gold can come from the bank, and goods can be of another shape than the list showed.
fn deal(
    order: Vec<(Serial, u16)>,
    list: fn(&World) -> Option<&Shop>,
    gain: Ordering,
    send: fn(&mut Actor, Serial, &[Line]),
) -> Box<dyn Job> {
    let (mut kinds, mut goods, mut gold) = (Vec::new(), 0, 0);
    Box::new(move |cx: &mut Context<'_>| {
        let world = &cx.actor.world;
        if cx.answers > 0 {
            let changes = [owned(world, &kinds).cmp(&goods), gold.cmp(&world.stats().gold)];
            return cx.done_if(changes.contains(&gain));
        }
        let (vendor, lines) = check(list(world), &order)?;
        kinds = lines.iter().map(|(ware, _)| ware.graphic).collect();
        (goods, gold) = (owned(world, &kinds), world.stats().gold);
        let lines = lines.iter().map(|&(ware, amount)| (ware.serial, ware.layer, amount));
        let lines = Vec::from_iter(lines);
        send(cx.actor, vendor, &lines);
        Ok(Next::Answered)
    })
}

type Lines<'a> = Vec<(&'a Ware, u16)>;

/// The vendor, and each ware once with its amount.
fn check<'a>(
    list: Option<&'a Shop>,
    order: &[(Serial, u16)],
) -> Result<(Serial, Lines<'a>), Failure> {
    let list = list.ok_or(Failure::Invalid("no such list is open: ask the vendor first"))?;
    let mut amounts = BTreeMap::new();
    for &(serial, amount) in order.iter().filter(|(_, amount)| *amount > 0) {
        *amounts.entry(serial).or_insert(0u64) += u64::from(amount);
    }
    let lines = amounts.into_iter().map(|(serial, amount)| {
        let ware = list.wares.iter().find(|ware| ware.serial == serial);
        let ware = ware.ok_or(Failure::Invalid("that is not on the vendor's list"))?;
        let amount = u16::try_from(amount).ok().filter(|amount| *amount <= ware.amount);
        Ok((ware, amount.ok_or(Failure::Invalid("the list does not have so many"))?))
    });
    match lines.collect::<Result<Lines<'a>, _>>()? {
        lines if lines.is_empty() => Err(Failure::Invalid("the order is empty")),
        lines => Ok((list.vendor, lines)),
    }
}

/// How many of these kinds the player carries or stands on, where they fall from a full backpack.
fn owned(world: &World, kinds: &[Graphic]) -> u32 {
    let is_underfoot =
        |item: &&Item| item.position().is_some_and(|at| at.distance(world.position()) == 0);
    let items = world.carried().chain(world.ground().filter(is_underfoot));
    items.filter(|item| kinds.contains(&item.graphic())).map(|item| u32::from(item.amount())).sum()
}
