"""Follows a player and picks up gold: python follow.py 127.0.0.1:2593 Ada"""

import contextlib
import sys

import runewire

address, leader = sys.argv[1:]
with runewire.Bot(address, account="squire", password="secret") as bot:
    while True:
        with contextlib.suppress(runewire.ActionFailed):
            if gold := [item for item in bot.ground() if item.graphic == 0x0EED]:
                bot.approach(gold[0])
                bot.pick_up(gold[0])
            elif found := [mobile for mobile in bot.mobiles() if mobile.name == leader]:
                bot.approach(found[0])
        bot.wait(0.2)
