"""SPARQL services on loopback: Oxigraph holding items as Wikidata does, and a faulty proxy.

with serve_items(Path("items.jsonl"), tmp_path) as url, FaultyProxy(url) as proxy:
    proxy.faults += ["429", "cut"]
    KnowledgeBase.open(tmp_path / "kb.sqlite", sparql=proxy.url)
"""

import gzip
import json
import shutil
import socket
import subprocess
import sysconfig
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qs
from urllib.request import Request, urlopen

import stamina

from fgner.kb.queries import PREFIXES

PROPERTIES = {"instance_of": "wdt:P31", "occupation": "wdt:P106", "subclass_of": "wdt:P279"}
quoted = json.JSONEncoder(ensure_ascii=False).encode


@contextmanager
def serve_items(items, folder, extra_turtle=""):
    """Yield the URL of an Oxigraph that holds `items`: dicts, or a JSON Lines file (or its gz)."""
    oxigraph = shutil.which("oxigraph", path=sysconfig.get_path("scripts")) or "oxigraph"
    store, turtle = folder / "oxigraph", folder / "items.ttl"
    folder.mkdir(parents=True, exist_ok=True)
    with turtle.open("w", encoding="utf-8") as file:
        file.write(PREFIXES + extra_turtle + "\n")
        file.writelines(map(as_turtle, read_items(items) if isinstance(items, Path) else items))
    # A syntax error is reported, but does not change the exit status.
    load = [oxigraph, "load", "--location", store, "--file", turtle]
    report = subprocess.run(load, check=True, capture_output=True, text=True).stderr
    assert "error" not in report.lower(), report
    port = free_port()
    serve = [oxigraph, "serve-read-only", "--location", store, "--bind", f"127.0.0.1:{port}"]
    with subprocess.Popen(serve, stderr=subprocess.DEVNULL) as server:
        try:
            wait_for(port)
            yield f"http://127.0.0.1:{port}/query"
        finally:
            server.kill()


def read_items(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        yield from (json.loads(line) for line in lines if line.strip())


def as_turtle(item):
    """The item as in Wikidata's RDF. The extra key `language` tags its names; `en` by default."""
    language = item.get("language", "en")
    facts = [f"skos:altLabel {quoted(alias)}@{language}" for alias in item.get("aliases", ())]
    facts += [f"{prop} wd:{id}" for key, prop in PROPERTIES.items() for id in item.get(key, ())]
    if item.get("label"):
        facts.append(f"rdfs:label {quoted(item['label'])}@{language}")
    if item.get("description"):
        facts.append(f"schema:description {quoted(item['description'])}@en")
    if item.get("sitelinks") is not None:
        facts.append(f"wikibase:sitelinks {item['sitelinks']}")
    turtle = f"wd:{item['id']} {' ; '.join(facts)} .\n" if facts else ""
    if item.get("enwiki"):
        turtle += (
            f"<https://en.wikipedia.org/wiki/{item['id']}> schema:about wd:{item['id']} ; "
            f"schema:name {quoted(item['enwiki'])}@en .\n"
        )
    return turtle


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@stamina.retry(on=OSError, attempts=None, timeout=60, wait_initial=0.02, wait_jitter=0)
def wait_for(port):
    socket.create_connection(("127.0.0.1", port)).close()


class Received(NamedTuple):
    time: float
    user_agent: str
    query: str


class FaultyProxy(ThreadingHTTPServer):
    """Answers each request with the next of `faults`, and passes it on once they run out.

    A fault is "pass", a status with an optional Retry-After ("500", "429 2"), "stall", "trickle",
    "hang up", "cut" (a time-out as Wikidata reports it), "short" (fewer bytes than announced)
    or "text" (a refusal in words, with status 200).
    """

    def __init__(self, upstream):
        super().__init__(("127.0.0.1", 0), FaultyHandler)
        self.upstream = upstream
        self.url = f"http://127.0.0.1:{self.server_port}/sparql"
        self.faults = []
        self.received = []
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Clients hang up on faults, as they should."""


class FaultyHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        proxy = self.server
        form = self.rfile.read(int(self.headers["Content-Length"]))
        query = parse_qs(form.decode())["query"][0]
        proxy.received.append(Received(time.time(), self.headers["User-Agent"], query))
        fault = proxy.faults.pop(0) if proxy.faults else "pass"
        headers = {name: self.headers[name] for name in ("Accept", "Content-Type")}
        with urlopen(Request(proxy.upstream, form, headers)) as reply:
            body = reply.read()
        match fault:
            case "pass":
                self.answer(body)
            case "cut":
                self.answer(body[:-2] + b"SPARQL-QUERY:\njava.util.concurrent.TimeoutException\n")
            case "short":
                self.answer(body[:-2], length=len(body))
            case "text":
                self.answer(b"Please set a user agent.")
            case "stall":
                proxy.closing.wait()
            case "trickle":
                self.answer(b"", length=10**9)
                while not proxy.closing.wait(0.05):
                    self.wfile.write(b" ")
            case "hang up":
                pass
            case _:
                status, _, retry_after = fault.partition(" ")
                self.answer(b"<html>No.</html>", int(status), retry_after=retry_after)

    def answer(self, body, status=200, length=None, retry_after=""):
        self.send_response(status)
        self.send_header("Content-Type", "application/sparql-results+json")
        self.send_header("Content-Length", str(length or len(body)))
        if retry_after:
            self.send_header("Retry-After", retry_after)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
