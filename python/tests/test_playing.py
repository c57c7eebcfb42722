"""What a bot knows and does."""

import subprocess
import sys
from typing import Any

import pytest

import runewire
from conftest import GOLD, PATIENCE, ROOT, gold_in
from runewire import Bot, Direction, Layer


def purse(bot: Bot) -> runewire.Item:
    return next(item for item in bot.backpack() if item.graphic == GOLD)


def test_the_manuals_first_example_runs(address: str) -> None:
    manual = (ROOT / "docs/python.md").read_text("utf-8")
    example = manual.split("```python\n")[1].split("```")[0]
    names: dict[str, Any] = {}
    exec(example.replace("127.0.0.1:2593", address), names)
    assert names["gold"] == 1000
    assert "hello" in [message.text for message in names["bot"].journal()]


def test_the_example_follows_a_player_and_picks_up_gold(address: str, ada: Bot) -> None:
    example = ROOT / "python/examples/follow.py"
    assert len(example.read_text("utf-8").splitlines()) < 20

    def squire_is_near() -> bool:
        squires = [it for it in ada.mobiles() if it.name.lower() == "squire"]
        return any(it.position.distance(ada.position) <= 1 for it in squires)

    with subprocess.Popen([sys.executable, example, address, "Ada"]) as squire:
        try:
            ada.wait_until(squire_is_near, PATIENCE)
            ada.walk_to(ada.position.x + 6, ada.position.y)
            ada.wait_until(squire_is_near, PATIENCE)
            ada.put_down(purse(ada), 25)
            ada.wait_until(lambda: not gold_in(ada.ground()), PATIENCE)
            assert gold_in(ada.backpack()) == 975
        finally:
            squire.kill()


def test_a_bot_knows_itself_and_others(ada: Bot, bob: Bot) -> None:
    assert (ada.player.name, ada.stats.gold, ada.facet) == ("Ada", 1000, runewire.Facet.FELUCCA)
    assert ada.player.health
    assert ada.player.health.current > 0
    assert ada.skill(40) in ada.skills()
    pack = ada.worn(ada.player, Layer.BACKPACK)
    assert pack
    assert (pack.layer, pack.parent) == (Layer.BACKPACK, ada.player.serial)
    assert purse(ada) in set(ada.items()) & set(ada.open(pack))
    assert ada.locate(purse(ada)) == ada.position
    assert (ada.held, ada.cursor, ada.opponent, ada.buy_list, ada.sell_list) == (None,) * 5
    assert "Ada" in repr(ada)

    before = ada.mobile(bob.player.serial)
    bob.step(Direction.EAST)
    bob.set_war_mode(True)
    ada.sync()
    after = ada.mobile(bob.player)
    assert before
    assert after
    assert (after.position.x, after.facing) == (before.position.x + 1, Direction.EAST)
    assert after.is_in_war_mode


def test_a_code_without_a_name_is_still_a_number() -> None:
    assert (Layer(200).value, runewire.Facet(9).name) == (200, "UNKNOWN_9")


def test_items_move(ada: Bot) -> None:
    x, y, z = ada.position
    ada.move_item(purse(ada), (x + 1, y), amount=10)
    (pile,) = [item for item in ada.ground() if item.graphic == GOLD]
    assert (pile.position, pile.amount, pile.parent) == ((x + 1, y, z), 10, None)
    ada.pick_up(pile)
    assert gold_in(ada.backpack()) == 1000

    shirt = ada.worn(ada.player, Layer.SHIRT)
    assert shirt
    ada.pick_up(shirt)
    assert ada.worn(ada.player, Layer.SHIRT) is None
    ada.equip(shirt)
    assert ada.worn(ada.player, Layer.SHIRT)


def test_speech_is_an_event(ada: Bot, bob: Bot) -> None:
    bob.yell("Grüß dich")
    event = ada.wait_for(lambda it: it.kind == "heard" and it.serial == bob.player.serial, PATIENCE)
    assert event.message
    assert (str(event.message), event.message.channel) == ("Bob: Grüß dich", "yell")
    assert event.message in ada.journal()


def test_a_gump_is_read_and_answered(ada: Bot) -> None:
    ada.say(".help")
    opened = ada.wait_for("gump_opened", PATIENCE)
    (gump,) = ada.gumps()
    assert opened.value == gump.id
    assert "Commands" in gump.texts
    assert [it.id for it in gump.controls if it.kind == "button"] == gump.buttons
    with pytest.raises(runewire.ActionFailed, match="no such field"):
        ada.answer(gump, 0, fields={9: "text"})
    with pytest.raises(runewire.ActionFailed, match="no button beside"):
        ada.answer(gump, "Dragons")
    ada.answer(gump, "Commands")
    assert gump not in ada.gumps()


def test_any_packet_is_sent_and_seen(ada: Bot) -> None:
    seen: list[dict[str, Any]] = []
    ada.on_packet(seen.append)
    ada.send("Ping", {"sequence": 200})
    ada.send(b"\x73\xc9")
    ada.wait_until(lambda: {"sequence": 201} in [it["fields"] for it in seen], PATIENCE)
    assert runewire.decode("73c8", "server") in seen
    with pytest.raises(runewire.EncodeError, match="sent by a server"):
        ada.send("Pong", {"sequence": 1})


def test_what_an_observer_raises_ends_the_call(ada: Bot) -> None:
    ada.on_packet(lambda _: ada.say("echo"))
    with pytest.raises(RuntimeError, match="on_packet"):
        ada.sync()
    ada.on_packet(None)
    ada.sync()


def test_a_failure_names_its_cause_and_the_bot_goes_on(ada: Bot) -> None:
    with pytest.raises(runewire.ActionFailed, match="not in view") as raised:
        ada.pick_up(0x7000_0000)
    assert raised.value.kind == "unknown"
    with pytest.raises(TimeoutError):
        ada.walk_to(ada.position.x + 500, ada.position.y, timeout=0.1)
    with pytest.raises(runewire.TimedOut):
        ada.wait_for("died", timeout=0)
    with pytest.raises(ValueError, match="gump_opened"):
        ada.wait_for("gump")  # type: ignore[arg-type]
    with pytest.raises(ValueError, match="seconds"):
        ada.wait(float("nan"))
    with pytest.raises(TypeError, match="a serial"):
        ada.use("door")  # type: ignore[arg-type]
    ada.say("still here")
