"""Getting in, and why a bot did not."""

import socket
import threading
from pathlib import Path

import pytest

import runewire
from runewire import Bot


def address_of(listener: socket.socket) -> str:
    return f"127.0.0.1:{listener.getsockname()[1]}"


@pytest.mark.parametrize(("scheme", "version"), [("", "5.0.9.1"), ("ws://", "7.0.15.1")])
def test_a_bot_poses_as_other_clients(address: str, scheme: str, version: str) -> None:
    with Bot(scheme + address, "ada", "secret", client_version=version, encrypted=True) as bot:
        assert bot.backpack()


def test_a_function_may_choose_the_shard_and_the_character(address: str) -> None:
    Bot(address, "ada", "secret", character="Lovelace").close()
    offered = []

    def last(names: list[str]) -> str:
        offered.append(names)
        return names[-1]

    with Bot(address, "ada", "secret", shard=last, character=last) as bot:
        assert (bot.player.name, offered) == ("Lovelace", [["Runewire"], ["Lovelace"]])


def test_a_refusal_names_its_cause(address: str) -> None:
    Bot(address, "ada", "secret").close()
    with pytest.raises(runewire.LoginRefused, match="wrong password") as raised:
        Bot(address, "ada", "quince")
    assert (raised.value.kind, raised.value.stage) == ("refused", "shard_list")
    assert "quince" not in repr(raised.value)
    with pytest.raises(runewire.SessionError, match="Atlantic"):
        Bot(address, "ada", "secret", shard="Atlantic")


def test_a_server_that_is_absent_or_silent_is_named(silent: socket.socket) -> None:
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        with pytest.raises(ConnectionError, match="nothing is listening"):
            Bot(address_of(unlistening), "ada", "secret")
    with pytest.raises(runewire.SessionError, match="timed out") as raised:
        Bot(address_of(silent), "ada", "secret", timeout=0.2)
    assert raised.value.kind == "stalled"


def test_another_protocol_is_named(silent: socket.socket) -> None:
    def greet() -> None:
        with silent.accept()[0] as connection:
            connection.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")
            while connection.recv(1024):
                pass

    greeter = threading.Thread(target=greet)
    greeter.start()
    with pytest.raises(runewire.SessionError, match="not an Ultima Online server"):
        Bot(address_of(silent), "ada", "secret")
    greeter.join()


def test_bad_arguments_are_refused_before_dialling(silent: socket.socket, tmp_path: Path) -> None:
    address = address_of(silent)
    with pytest.raises(ValueError, match="a password must be"):
        Bot(address, "ada", "x" * 31)
    with pytest.raises(ValueError, match="guarded"):
        Bot(address, "ada", "secret", redirects="never")  # type: ignore[arg-type]
    with pytest.raises(runewire.GameFilesError, match="none"):
        Bot(address, "ada", "secret", client_files=tmp_path / "none")
    with pytest.raises(runewire.SessionError, match="cannot resolve"):
        Bot("127.0.0.1:70000", "ada", "secret")


def test_a_closed_bot_remembers_but_cannot_act(ada: Bot, bob: Bot) -> None:
    bob.close()
    bob.close()
    ada.wait_until(lambda: ada.mobile(bob.player) is None, timeout=60)
    with pytest.raises(runewire.SessionError, match="logged out"):
        bob.say("hello")
