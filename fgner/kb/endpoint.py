"""Putting one query to a SPARQL service: a whole answer comes back, or an error."""

import logging
import math
import os
import time
from contextlib import closing
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from hashlib import sha256
from http.client import HTTPException, HTTPResponse
from importlib.metadata import version
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit

import orjson
import stamina
from platformdirs import user_cache_path

from fgner.errors import FgnerError
from fgner.kb.queries import Row, Value
from fgner.kb.schema import FORMAT_VERSION

CONTACT_VARIABLE = "FGNER_CONTACT"
SECONDS_AFTER_A_BARE_429 = 60
LONGEST_WAIT_SECONDS = 600

_log = logging.getLogger(__name__)
# Retries are announced here in words; stamina's own record would show as a bare event name.
logging.getLogger("stamina").addHandler(logging.NullHandler())


class _PassingFault(Exception):
    def __init__(self, cause: str, retry_after: float | None = None) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


@dataclass(frozen=True)
class Endpoint:
    url: str
    timeout: float = 70
    """Seconds for one query; a little over the 60 after which Wikidata gives up."""
    attempts: int = 5
    first_wait: float = 1
    """Seconds before the first retry, unless the service names a wait. It doubles each time."""
    contact: str = field(default_factory=lambda: os.environ.get(CONTACT_VARIABLE, ""))

    def __post_init__(self) -> None:
        try:
            parts = urlsplit(self.url)
            is_web_address = (
                parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
            )
        except ValueError:
            is_web_address = False
        if not (is_web_address and self.url.isascii() and " " not in self.url):
            raise FgnerError(f"{self.url!r} is not a SPARQL endpoint; give an http or https URL")
        if not (self.contact.isascii() and self.contact.isprintable()):
            raise FgnerError(f"{CONTACT_VARIABLE} must be an e-mail address or a URL, in ASCII")

    @property
    def default_cache(self) -> Path:
        """One file an endpoint, as a miss at one service says nothing of another."""
        digest = sha256(self.url.encode()).hexdigest()[:12]
        return user_cache_path("fgner") / f"sparql-{digest}-v{FORMAT_VERSION}.sqlite"

    @property
    def user_agent(self) -> str:
        contact = self.contact or "named-entity linker; its user gave no contact"
        return f"fgner/{version('fgner')} ({contact}) SPARQLWrapper/{version('SPARQLWrapper')}"

    def check(self) -> None:
        """Fail unless the service answers a query."""
        self.select("SELECT ?one WHERE { VALUES ?one { 1 } }")

    def select(self, query: str) -> list[Row]:
        retries = stamina.retry_context(
            on=_when_to_retry,
            attempts=self.attempts,
            timeout=None,
            wait_initial=self.first_wait,
            wait_max=LONGEST_WAIT_SECONDS,
            wait_jitter=self.first_wait,
        )
        rows = []
        try:
            for attempt in retries:
                with attempt:
                    rows = self._attempt(query, is_last=attempt.num == self.attempts)
        except _PassingFault as fault:
            raise FgnerError(
                f"{self.url}: {fault} (attempts: {self.attempts}); check the address and the "
                "network, then run again: the answers so far are kept"
            ) from None
        return rows

    def _attempt(self, query: str, is_last: bool) -> list[Row]:
        try:
            return _read_rows(self._post(query))
        except _PassingFault as fault:
            if not is_last:
                wait = f" in {fault.retry_after:.0f} s" if fault.retry_after else ""
                _log.warning("%s: %s; trying again%s", self.url, fault, wait)
            raise

    def _post(self, query: str) -> bytes:
        from SPARQLWrapper import JSON, POST, SPARQLWrapper
        from SPARQLWrapper.SPARQLExceptions import SPARQLWrapperException

        client = SPARQLWrapper(self.url, returnFormat=JSON, agent=self.user_agent)
        client.setMethod(POST)
        client.setOnlyConneg(True)
        # It keeps whole seconds, and takes 0 for no limit.
        client.setTimeout(math.ceil(self.timeout))
        client.setQuery(query)
        deadline = time.monotonic() + self.timeout
        try:
            with closing(client.query().response) as response:
                return _read_before(deadline, response)
        except (SPARQLWrapperException, OSError, HTTPException) as error:
            # SPARQLWrapper turns some statuses into exceptions of its own.
            cause = error.__context__ if isinstance(error, SPARQLWrapperException) else error
            if isinstance(cause, HTTPError):
                raise self._refusal(cause) from None
            reason = getattr(cause, "reason", cause)
            if isinstance(reason, TimeoutError):
                raise _PassingFault(f"no whole answer within {self.timeout:g} s") from None
            raise _PassingFault(f"the connection failed: {' '.join(str(reason).split())}") from None

    def _refusal(self, error: HTTPError) -> Exception:
        status = f"HTTP {error.code} {error.reason}"
        wait = _retry_after(error)
        error.close()
        if wait is not None and wait > LONGEST_WAIT_SECONDS:
            return FgnerError(f"{self.url}: {status}; it asks you to come back in {wait:.0f} s")
        if error.code in (408, 429) or error.code >= 500:
            return _PassingFault(status, wait)
        if error.code == 403:
            return FgnerError(
                f"{self.url}: {status}; the service refuses this client: set {CONTACT_VARIABLE} "
                "to your e-mail address, or wait a day if you were banned for too many queries"
            )
        return FgnerError(f"{self.url}: {status}; check that this is a SPARQL query endpoint")


def _when_to_retry(error: BaseException) -> bool | float:
    return isinstance(error, _PassingFault) and (error.retry_after or True)


def _retry_after(error: HTTPError) -> float | None:
    header = error.headers.get("Retry-After", "").strip()
    if header.isdecimal():
        return float(header)
    try:
        return max(0.0, parsedate_to_datetime(header).timestamp() - time.time())
    except ValueError:
        return float(SECONDS_AFTER_A_BARE_429) if error.code == 429 else None


def _read_before(deadline: float, response: HTTPResponse) -> bytes:
    """The socket's own time-out never ends a reply that trickles."""
    body = bytearray()
    while piece := response.read1(1 << 16):
        if time.monotonic() > deadline:
            raise TimeoutError
        body += piece
    return bytes(body)


def _read_rows(body: bytes) -> list[Row]:
    """Wikidata reports a time-out with status 200, by breaking off into a stack trace."""
    try:
        reply = orjson.loads(body)
        return [
            {
                name: Value(row[name]["value"], row[name].get("xml:lang"))
                for name in reply["head"]["vars"]
            }
            for row in reply["results"]["bindings"]
        ]
    except (orjson.JSONDecodeError, KeyError, TypeError):
        raise _PassingFault(f"the reply is cut off or not SPARQL JSON: {body[:60]!r}") from None
