"""A real `runewire serve`, and bots on it."""

import os
import re
import socket
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest

import runewire

ROOT = Path(__file__).parents[2]
BINARY = Path(os.environ.get("RUNEWIRE_BINARY", ROOT / "target/debug/runewire")).resolve()
GOLD = 0x0EED
PATIENCE = 60
"""Seconds to wait for what should happen at once."""

SPAWNS = """
[shop]
kind = "shopkeeper"
area = { facet = 0, from = [633, 860], to = [633, 860] }
"""


def gold_in(items: list[runewire.Item]) -> int:
    return sum(item.amount for item in items if item.graphic == GOLD)


@pytest.fixture
def address(tmp_path: Path) -> Iterator[str]:
    """Each test has a new world, so that it finds nothing that another has dropped."""
    (tmp_path / "spawns.toml").write_text(SPAWNS)
    (tmp_path / "shard.toml").write_text('[shard]\nspawn_files = ["spawns.toml"]')
    flags = ["--listen", "127.0.0.1:0", "--data", "data", "--config", "shard.toml"]
    command = [str(BINARY), "serve", *flags]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            found = re.search(r"127\.0\.0\.1:\d+", server.stdout.readline())
            assert found, "the server did not start"
            yield found[0]
        finally:
            server.kill()


@pytest.fixture
def silent() -> Iterator[socket.socket]:
    """A server that accepts connections and says nothing."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE)
        yield listener


@pytest.fixture
def ada(address: str) -> Iterator[runewire.Bot]:
    with runewire.Bot(address, "Ada", "secret", timeout=PATIENCE) as bot:
        yield bot


@pytest.fixture
def bob(address: str, ada: runewire.Bot) -> Iterator[runewire.Bot]:
    """A second player, in Ada's view."""
    with runewire.Bot(address, "Bob", "secret", timeout=PATIENCE) as bot:
        ada.wait_until(lambda: any(it.name == "Bob" for it in ada.mobiles()), PATIENCE)
        yield bot
