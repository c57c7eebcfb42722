"""Vendors, trades and parties."""

import pytest

import runewire
from conftest import GOLD, PATIENCE, gold_in
from runewire import Bot

DAGGER = 0x0F52


def test_a_bot_buys_and_sells(ada: Bot) -> None:
    def nearest_vendor() -> runewire.Mobile | None:
        vendors = [it for it in ada.mobiles() if "shopkeeper" in it.name]
        return min(vendors, key=lambda it: it.position.distance(ada.position), default=None)

    vendor = ada.wait_until(nearest_vendor, PATIENCE)
    shop = ada.ask_to_buy(vendor)
    assert shop == ada.buy_list
    dagger = next(ware for ware in shop.wares if ware.graphic == DAGGER)
    ada.buy({dagger: 2})
    assert gold_in(ada.backpack()) == 1000 - 2 * dagger.price

    offer = next(ware for ware in ada.ask_to_sell(vendor).wares if ware.graphic == DAGGER)
    ada.sell([(offer, 1)])
    assert gold_in(ada.backpack()) == 1000 - 2 * dagger.price + offer.price

    everything = {ware: ware.amount for ware in ada.ask_to_buy(vendor).wares}
    with pytest.raises(runewire.ActionFailed) as raised:
        ada.buy(everything)
    assert raised.value.said
    assert raised.value.said.text in str(raised.value)


def test_two_bots_trade(ada: Bot, bob: Bot) -> None:
    ada.offer(bob.player, next(it for it in ada.backpack() if it.graphic == GOLD), amount=40)
    bob.sync()
    (trade,) = bob.trades()
    assert (trade.partner_name, gold_in(bob.contents(trade.theirs.container))) == ("Ada", 40)
    ada.accept_trade(bob.player)
    bob.accept_trade(trade.partner)
    ada.wait_for("trade_closed", PATIENCE)
    assert ada.trade_with(bob.player) is None
    assert (gold_in(ada.backpack()), gold_in(bob.backpack())) == (960, 1040)


def test_two_bots_form_a_party(ada: Bot, bob: Bot) -> None:
    ada.invite(bob.player)
    assert bob.wait_for("party_invited", PATIENCE).serial == bob.party.invited_by
    bob.join_party()
    assert bob.party.members == (ada.player.serial, bob.player.serial)
    bob.tell_party("onwards")
    ada.sync()
    assert ("party", "onwards") in [(it.channel, it.text) for it in ada.journal()]
    bob.leave_party()
    assert not bob.party.members
