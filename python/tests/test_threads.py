"""Waiting leaves other threads free, and ends at Ctrl-C.

Each wait here is endless. If it held the GIL or ignored the signal, the test would never end.
"""

import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import pytest

import runewire
from conftest import PATIENCE
from runewire import Bot

WAITS: dict[str, Callable[[Bot], object]] = {
    "wait": lambda bot: bot.wait(None),
    "wait_until": lambda bot: bot.wait_until(lambda: False, timeout=None),
    "wait_for": lambda bot: bot.wait_for("died", timeout=None),
    "walk_to": lambda bot: bot.walk_to(bot.position.x + 2000, bot.position.y),
}
each_wait = pytest.mark.parametrize("wait", WAITS.values(), ids=WAITS.keys())
with_signals = pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")


@pytest.fixture(autouse=True)
def heed_ctrl_c() -> Iterator[None]:
    """A shell starts its background jobs with the signal ignored, and Python leaves it so."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def press_ctrl_c() -> None:
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


def in_mid_call(bot: Bot, pool: ThreadPoolExecutor, act: Callable[[], object]) -> None:
    """Has the pool `act` once the bot is in its next call, which hears the answer to this ping."""
    started = threading.Event()
    bot.on_packet(lambda _: started.set())
    bot.send("Ping", {"sequence": 200})
    pool.submit(lambda: started.wait(PATIENCE) and act())


@with_signals
@each_wait
def test_ctrl_c_ends_a_wait_and_the_bot_goes_on(ada: Bot, wait: Callable[[Bot], object]) -> None:
    with ThreadPoolExecutor() as pool:
        in_mid_call(ada, pool, press_ctrl_c)
        with pytest.raises(KeyboardInterrupt):
            wait(ada)
    ada.say("still here")


@with_signals
def test_ctrl_c_ends_a_login(silent: socket.socket) -> None:
    def interrupt() -> None:
        with silent.accept()[0] as connection:
            connection.recv(1)
            press_ctrl_c()
            while connection.recv(1024):
                pass

    with ThreadPoolExecutor() as pool:
        pool.submit(interrupt)
        with pytest.raises(KeyboardInterrupt):
            Bot(f"127.0.0.1:{silent.getsockname()[1]}", "ada", "secret", timeout=None)


@with_signals
def test_ctrl_c_ends_the_reading_of_a_pipe() -> None:
    reading, writing = os.pipe()
    with open(reading, "rb") as pipe, open(writing, "wb", buffering=0) as source:
        source.write(b"02810700000000\n")
        records = runewire.read(pipe)
        assert next(records)["name"] == "MoveRequest"

        def read_on() -> None:
            threading.Timer(0.1, press_ctrl_c).start()
            next(records)

        with pytest.raises(KeyboardInterrupt):
            read_on()


@each_wait
def test_closing_ends_another_threads_wait(ada: Bot, wait: Callable[[Bot], object]) -> None:
    with ThreadPoolExecutor() as pool:
        in_mid_call(ada, pool, ada.close)
        with pytest.raises(runewire.SessionError, match="logged out"):
            wait(ada)


def test_a_bot_that_waits_can_be_used_by_another_thread(ada: Bot) -> None:
    with ThreadPoolExecutor() as pool:
        in_mid_call(ada, pool, lambda: ada.say("wake up"))
        ada.wait_until(lambda: "wake up" in [it.text for it in ada.journal()], timeout=None)


def test_the_interpreter_exits_while_a_daemon_thread_waits(address: str) -> None:
    script = f"""
import threading, runewire
bot = runewire.Bot({address!r}, "ada", "secret")
threading.Thread(target=bot.wait, args=[None], daemon=True).start()
bot.say("goodbye")
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")
