"""The routes and the guards of `ruleout serve`."""

import http.client
import io
import json
import select
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from conftest import EXAMPLES, capped, checkerboard, eventually, hard_list, ruleout
from PIL import Image

PLACES = 8
# After this many seconds the server itself ends a request.
LONGEST = 20
# So crowded that its estimate never settles, and takes its whole budget.
SLOW_HINT = f"ships/hint?effort=10&size=26x26&fleet={','.join('5' * 64)}"


@pytest.fixture
def server(monkeypatch):
    # No route may take an empty variable for a file's name.
    monkeypatch.setenv("RULEOUT_WORDS", "")
    command = ["ruleout", "serve", "--port", "0", "--threads", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=capped(4 << 30)) as server:
        yield server
        server.kill()


@pytest.fixture
def port(server):
    return int(server.stdout.readline().removeprefix("http://127.0.0.1:").strip("/\n"))


@pytest.fixture
def send(port):
    """Sends a request but for its last `unsent` bytes, and gives its socket without waiting for a reply."""
    clients = []

    def send(route, body, unsent=0):
        head = f"POST /api/{route} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nContent-Length: {len(body)}\r\n\r\n"
        clients.append(socket.create_connection(("127.0.0.1", port), timeout=60))
        clients[-1].sendall((head.encode() + body)[: -unsent or None])
        return clients[-1]

    yield send
    for client in clients:
        client.close()


def answered(clients):
    return select.select(clients, [], [], 0)[0]


def ticks(process):
    """The processor time that it has used, in hundredths of a second."""
    user, system = Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]
    return int(user) + int(system)


def is_idle(process):
    before = ticks(process)
    time.sleep(0.5)
    return ticks(process) == before


def post(port, route, body, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("POST", f"/api/{route}", body, headers)
    reply = connection.getresponse()
    assert "default-src 'none'" in reply.headers["Content-Security-Policy"]
    return reply.status, reply.read()


@pytest.mark.parametrize(
    ("route", "arguments", "example"),
    [
        ("ships/solve?misses=2", "ships solve --json --misses 2", "ships.txt"),
        ("ships/hint?fleet=4,3&no-touch", "ships hint --json --fleet 4,3 --no-touch", "battleship.txt"),
        ("hangman/solve?lives=3", "hangman solve --json --lives 3", "words.txt"),
        ("hangman/hint?missed=eo", "hangman hint _a___a_ --json --missed eo", None),
        ("codenames/solve", "codenames solve --json", "codenames.txt"),
        ("codenames/hint?top=3", "codenames hint --json --top 3", "codenames-board.txt"),
        ("glyphs/solve", "glyphs solve --json", "glyphs.txt"),
        ("glyphs/scan?min-area=9", "glyphs scan --json --min-area 9", "parts.png"),
        ("glyphs/scan?format=csv", "glyphs scan --csv", "parts.png"),
        ("chat/solve", "chat solve --json", "chat.txt"),
    ],
)
def test_a_reply_is_what_the_command_prints(port, route, arguments, example):
    body = (EXAMPLES / example).read_bytes() if example else b"_a___a_"
    printed = subprocess.run(["ruleout", *arguments.split()], input=body, capture_output=True, check=True).stdout
    assert post(port, route, body) == (200, printed)


def test_labels_name_the_shape_of_each_pixel(port):
    labels = Image.open(io.BytesIO(post(port, "glyphs/scan?format=labels", (EXAMPLES / "parts.png").read_bytes())[1]))
    assert [labels.getpixel(at) for at in [(0, 0), (20, 52), (52, 52)]] == [(0, 0, 0), (0, 0, 1), (0, 0, 4)]


@pytest.mark.parametrize(
    ("route", "body", "headers", "status", "message"),
    [
        ("chat/solve", b"what", {}, 400, "<stdin>:1:1: found `what`"),
        ("hangman/hint?words=list", b"_", {}, 400, "found the option `words`"),
        ("ships/hint?image=map.svg", b"", {}, 400, "found the option `image`"),
        (f"ships/hint?fleet={EXAMPLES}/ships.txt", b"", {}, 400, "expected `classic`"),
        ("ships/hint?effort=inf", b"", {}, 400, "effort above 10"),
        ("ships/hint?size=0x0", b"", {}, 400, "two sides of 1 to 26"),
        ("glyphs/scan", b"P4 9000 9000\n", {}, 400, "25 million"),
        ("chat/stress", b"", {}, 404, "no such route"),
        ("chat/solve", b"\n" * (9 << 20), {}, 413, "over 8 MiB"),
        ("chat/solve", b"", {"Host": "other.example"}, 403, "Host"),
        ("chat/solve", b"", {"Origin": "http://other.example"}, 403, "Origin"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_refusal_says_why(port, route, body, headers, status, message):
    got, reply = post(port, route, body, **headers)
    assert got == status
    assert message in json.loads(reply)["error"]


@pytest.mark.parametrize("name", ["localhost", "LOCALHOST"])
def test_a_host_name_has_no_case(port, name):
    assert post(port, "chat/solve", b"0", Host=f"{name}:{port}", Origin=f"http://{name}:{port}") == (200, b"")


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("hangman/solve?effort=10", hard_list()),
        (SLOW_HINT, ""),
        ("ships/solve?effort=10&misses=6", ("6 6\n" + "......\n" * 6) * 2000),
    ],
    ids=lambda value: value[:13],
)
def test_a_full_server_says_so_and_dropped_requests_stop_their_work(server, port, send, route, body):
    started = time.monotonic()
    clients = [send(route, body.encode()) for _ in range(PLACES + 1)]
    eventually(lambda: answered(clients))
    [refused] = answered(clients)
    assert refused.recv(12) == b"HTTP/1.1 429"
    eventually(lambda: ticks(server) > 100)
    assert answered(clients) == [refused]

    for client in clients:
        client.close()
    eventually(lambda: is_idle(server))
    assert time.monotonic() - started < LONGEST, "the time-out stopped the work, and not the dropping"
    assert post(port, "chat/solve", b"0")[0] == 200


def test_slow_hints_do_not_hold_up_quick_ones(server, port, send):
    slow = [send(SLOW_HINT, b"") for _ in range(3)]
    eventually(lambda: ticks(server) > 50)
    for _ in range(5):
        status, reply = post(port, "ships/hint?fleet=3,2", b"......")
        assert (status, json.loads(reply)["arrangements"]) == (200, "6")
    assert not answered(slow)


def test_stalled_uploads_shut_nobody_out(server, port, send):
    stalled = [send("chat/solve", b"0\n", unsent=1) for _ in range(4 * PLACES)]
    eventually(lambda: is_idle(server))
    assert post(port, "chat/solve", b"0") == (200, b"")
    assert not answered(stalled)
    stalled[0].sendall(b"\n")
    assert stalled[0].recv(12) == b"HTTP/1.1 200"


def test_half_a_head_and_half_a_body_time_out(send):
    half_a_head = send("chat/solve", b"", unsent=10)
    half_a_body = send("chat/solve", b"0\n", unsent=1)
    assert half_a_head.recv(12) == b""
    assert half_a_body.recv(12) == b"HTTP/1.1 503"


@pytest.mark.parametrize("settings", ["", "&min-area=2", "&format=labels"])
def test_pictures_of_too_many_shapes_at_once_do_not_end_the_server(server, port, settings):
    picture = checkerboard(5000)
    with ThreadPoolExecutor(PLACES) as pool:
        replies = list(pool.map(lambda _: post(port, f"glyphs/scan?connectivity=4{settings}", picture), range(PLACES)))
    for status, reply in replies:
        if status == 200:
            assert (settings, json.loads(reply)["shape_count"]) == ("&min-area=2", 0)
        else:
            assert status in (422, 429) and "memory" in json.loads(reply)["error"]
    status, reply = post(port, "glyphs/scan?min-area=10", (EXAMPLES / "parts.png").read_bytes())
    assert (status, json.loads(reply)["shape_count"]) == (200, 5)


def test_a_busy_port_names_the_flag(port):
    run = ruleout("serve", "--port", port)
    assert run.returncode == 2
    assert "--port" in run.stderr
