"""The routes and the guards of `ruleout serve`."""

import http.client
import io
import json
import socket
import subprocess

import pytest
from conftest import EXAMPLES, eventually, ruleout
from PIL import Image


@pytest.fixture
def port():
    with subprocess.Popen(["ruleout", "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        yield int(server.stdout.readline().removeprefix("http://127.0.0.1:").strip("/\n"))
        server.kill()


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
        ("hangman/hint?words=list", b"_", {}, 400, "on this route"),
        ("ships/hint?image=map.svg", b"", {}, 400, "on this route"),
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


def test_a_full_server_says_so_and_dropped_requests_stop_their_work(port):
    board = "16 16\n" + "................\n" * 16
    body = (board * 2000).encode()
    head = f"POST /api/ships/solve?misses=5 HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nContent-Length: {len(body)}\r\n\r\n"
    clients = []

    def is_full():
        clients.append(socket.create_connection(("127.0.0.1", port)))
        clients[-1].sendall(head.encode() + body)
        return post(port, "chat/solve", b"0")[0] == 429

    eventually(is_full)
    for client in clients:
        client.close()
    eventually(lambda: post(port, "chat/solve", b"0")[0] == 200)


def test_a_busy_port_names_the_flag(port):
    run = ruleout("serve", "--port", port)
    assert run.returncode == 2
    assert "--port" in run.stderr
