"""Follows a player and picks up gold: python follow.py 127.0.0.1:2593 Ada"""

import sys

import runewire

out_of_reach: set[int] = set()
with runewire.Bot(sys.argv[1], account="squire", password="secret") as bot:
    while True:
        gold = [it for it in bot.ground() if it.graphic == 0xEED and it.serial not in out_of_reach]
        try:
            if gold:
                bot.approach(gold[0])
                bot.pick_up(gold[0])
            elif leaders := [it for it in bot.mobiles() if it.name == sys.argv[2]]:
                bot.approach(leaders[0])
        except runewire.ActionFailed:
            out_of_reach.update(it.serial for it in gold[:1])
        bot.wait(0.2)
