use runewire_core::packet::container::OpenContainer;
use runewire_core::packet::gump::GumpArt;
use runewire_core::packet::vendor::*;
use runewire_core::wire::Serial;

use crate::link::*;

const SMITH: Serial = Serial(20);
const BAKER: Serial = Serial(21);

fn stock(serial: Serial) -> OpenContainer {
    OpenContainer { serial, gump: GumpArt(0x30), kind: 0 }
}

fn buy(vendor: Serial, items: &[Purchase]) -> BuyRequest<'_> {
    BuyRequest { vendor, flag: 2, items: items.into() }
}

fn sell(vendor: Serial, items: &[Sale]) -> SellRequest<'_> {
    SellRequest { vendor, items: items.into() }
}

#[test]
fn a_list_of_goods_is_answered_once_and_to_its_vendor() {
    let (mut link, items) = (Link::in_world(), [Purchase { amount: 3, ..Purchase::default() }]);
    link.tell(OpenContainer { gump: GumpArt(0x3C), ..stock(SMITH) });
    assert!(link.ignores(buy(SMITH, &items)));
    link.tell(stock(SMITH));
    assert!(link.ignores(buy(BAKER, &items)) && link.ignores(sell(SMITH, &[])));
    let order = asks!(link, buy(SMITH, &items) => Buy);
    assert!(order.vendor == SMITH && order.items.iter().eq(items));
    assert!(link.ignores(buy(SMITH, &items)));
}

#[test]
fn an_order_needs_its_flag_and_no_more_entries_than_could_be_listed() {
    let (mut link, items) = (Link::in_world(), [Purchase::default(); 511]);
    link.tell(stock(SMITH));
    assert!(asks!(link, BuyRequest { flag: 0, ..buy(SMITH, &items) } => Buy).items.is_empty());
    link.tell(stock(SMITH));
    assert_eq!(asks!(link, buy(SMITH, &items[1..]) => Buy).items.len(), 510);
    link.tell(stock(SMITH));
    assert!(link.ignores(buy(SMITH, &items)));
}

#[test]
fn a_list_of_offers_is_answered_once_with_no_more_than_it_had() {
    let (mut link, offers, sales) = (Link::in_world(), [Offer::default(); 2], [Sale::default(); 3]);
    link.tell(SellList { vendor: SMITH, items: offers[..0].into() });
    assert!(link.ignores(sell(SMITH, &[])));

    let list = SellList { vendor: SMITH, items: offers[..].into() };
    link.tell(list);
    assert!(link.ignores(sell(BAKER, &sales[..1])) && link.ignores(buy(SMITH, &[])));
    assert_eq!(asks!(link, sell(SMITH, &sales[..2]) => Sell).items.len(), 2);
    assert!(link.ignores(sell(SMITH, &sales[..1])));
    link.tell(list);
    assert!(link.ignores(sell(SMITH, &sales)));
}

#[test]
fn a_window_ends_with_the_next_list_or_its_own_close() {
    let mut link = Link::in_world();
    link.tell(stock(SMITH));
    link.tell(stock(BAKER));
    link.tell(CloseVendor { vendor: SMITH });
    assert!(link.ignores(buy(SMITH, &[])) && !link.clone().ignores(buy(BAKER, &[])));
    link.tell(CloseVendor { vendor: BAKER });
    assert!(link.ignores(buy(BAKER, &[])));
}
