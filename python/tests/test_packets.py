"""`decode`, `encode` and `read`."""

import io
import json
import os
import subprocess
from pathlib import Path

import pytest

import runewire
from conftest import BINARY, ROOT

STEP = bytes.fromhex("02810700000000")
CAPTURE = ROOT / "tests/inspect/loopback.pcapng"
LOG = """\
10:00:01.0125: Client -> Server 0x02 (Length: 7)
0000   02 81 07 00 00 00 00
10:00:01.0250: Server -> Client 0x22 (Length: 3)
0000   22 07
10:00:01.0375: Server -> Client 0x73 (Length: 2)
0000   73 05
"""


@pytest.mark.parametrize("data", [STEP, bytearray(STEP), memoryview(STEP), STEP.hex(" ")])
def test_a_packet_decodes_and_encodes_again(data: bytes | str) -> None:
    packet = runewire.decode(data)
    assert (packet["name"], packet["fields"]["sequence"]) == ("MoveRequest", 7)
    assert runewire.encode(packet) == runewire.encode("MoveRequest", packet["fields"]) == STEP


def test_encoding_for_another_version_translates() -> None:
    drop = runewire.decode("0840000001000300040500000009", "client", "5.0.2b")
    assert runewire.encode(drop).hex() == "084000000100030004050000000009"


def test_a_password_is_shown_only_on_request() -> None:
    fields = {"account": "ada", "password": "quince", "next_login_key": 0}
    login = runewire.encode("AccountLogin", fields)
    hidden = str(runewire.decode(login))
    assert "quince" not in hidden
    assert b"quince".hex() not in hidden
    assert runewire.decode(login, reveal=True)["fields"]["password"] == "quince"


def test_faults_name_their_cause() -> None:
    with pytest.raises(runewire.DecodeError, match="sender="):
        runewire.decode(b"\x73\x05")
    with pytest.raises(runewire.DecodeError, match="0x02") as decoding:
        runewire.decode(STEP[:5])
    assert decoding.value.field
    with pytest.raises(runewire.EncodeError) as encoding:
        runewire.encode("Ping", {"sequence": 256})
    assert encoding.value.field == "sequence"
    for bad in ["", "0x zz"]:
        with pytest.raises(runewire.DecodeError):
            runewire.decode(bad)
    with pytest.raises(ValueError, match="seven"):
        runewire.decode(STEP, client_version="seven")
    with pytest.raises(TypeError, match="bytes or hex, not int"):
        runewire.decode(5)  # type: ignore[arg-type]


def test_a_capture_reads_as_the_command_decodes_it() -> None:
    printed = subprocess.check_output([BINARY, "decode", "--json", CAPTURE], text=True)
    packets = list(runewire.read(CAPTURE))
    assert packets == [json.loads(line) for line in printed.splitlines()]
    assert "LoginComplete" in [packet["name"] for packet in packets]
    logins = runewire.read(str(CAPTURE), "client", opcodes={0x80, 0x91}, annotate=True)
    assert [it["name"] for it in logins if it["annotations"]] == ["AccountLogin", "GameLogin"]


def test_damage_is_raised_or_kept_and_reading_goes_on() -> None:
    records = runewire.read(io.StringIO(LOG))
    assert next(records)["from"] == "client"
    with pytest.raises(runewire.DecodeError, match="cut off") as raised:
        next(records)
    assert raised.value.line == 3
    assert [packet["name"] for packet in records] == ["Pong"]
    kept = runewire.read(io.BytesIO(LOG.encode("utf-16")), strict=False)
    assert ["error" in record for record in kept] == [False, True, False]


def test_a_file_that_cannot_be_read_says_why(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError, match=r"none\.log"):
        runewire.read(tmp_path / "none.log")
    with pytest.raises(runewire.DecodeError, match="not a pcap"):
        list(runewire.read(io.StringIO("Dear diary")))

    class Failing(io.BytesIO):
        def read1(self, size: int | None = -1, /) -> bytes:
            if self.tell():
                raise OSError("the disk is gone")
            return super().read1(100)

    with pytest.raises(OSError, match="the disk is gone"):
        list(runewire.read(Failing(CAPTURE.read_bytes())))


@pytest.mark.skipif("RUNEWIRE_ORACLE" not in os.environ, reason="RUNEWIRE_ORACLE is not set")
@pytest.mark.parametrize("side", ["client", "server"])
def test_real_packets_come_back_as_they_were(side: str) -> None:
    lines = Path(os.environ["RUNEWIRE_ORACLE"], "vectors", f"{side}.jsonl").read_text("utf-8")
    vectors = [json.loads(line) for line in lines.rstrip().split("\n")]
    usual = [it for it in vectors if not any(map(it.get, ["note", "oddity", "peer_bug"]))]
    assert usual
    for vector in usual:
        version = vector["client_version"]
        packet = runewire.decode(vector["hex"], vector["from"], version, reveal=True)
        assert runewire.encode(packet, client_version=version).hex() == vector["hex"]
