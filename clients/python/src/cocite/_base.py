"""What the blocking and the asynchronous client share."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, Self

import grpc

from cocite._api.administration import AdministrationCalls
from cocite._api.answers import AnswerCalls
from cocite._api.folders import FolderCalls
from cocite._api.inputs import InputCalls
from cocite._api.knowledge import KnowledgeCalls
from cocite._api.surveys import SurveyCalls
from cocite._channel import Tls, credentials
from cocite._failures import explain
from cocite._methods import method_for
from cocite._operations import Exchange, Upload
from cocite.errors import InvalidArgument
from cocite.v1.gateway_pb2 import ExportCollectionResponse

DEFAULT_TIMEOUT = 120.0
# Files go up to hundreds of megabytes, and an import is stored before it is acknowledged.
DEFAULT_TRANSFER_TIMEOUT = 3600.0

ApiKey = str | Callable[[], str]
_Metadata = tuple[tuple[str, str], ...]


class BaseClient(AnswerCalls, SurveyCalls, FolderCalls, InputCalls, KnowledgeCalls, AdministrationCalls, ABC):
    def __init__(
        self,
        target: str,
        *,
        collection: str = "default",
        api_key: ApiKey | None = None,
        tls: bool | Tls = False,
        timeout: float = DEFAULT_TIMEOUT,
        transfer_timeout: float = DEFAULT_TRANSFER_TIMEOUT,
    ) -> None:
        """Connects on the first call.

        Args:
            target: "HOST:PORT" or "unix:PATH". Calls take turns among the addresses of a name.
            collection: Where every call reads and writes.
            api_key: From `cocite keys create`, or a sign-on token. A function is asked for it at each call.
            tls: True to trust the public authorities, or the files to use.
            timeout: Seconds for each call but a transfer.
            transfer_timeout: Seconds for sending a document, an import or triplets, and for an export.
        """
        if not target.strip():
            raise InvalidArgument("target: is empty")
        if target.startswith(("http://", "https://")):
            raise InvalidArgument(f"{target}: give the gRPC address as HOST:PORT, without a scheme")
        self.target = target
        self.collection = collection
        self.timeout = timeout
        self.transfer_timeout = transfer_timeout
        self._authorization = _authorization(api_key)
        self._open(credentials(tls))

    def using(
        self, *, collection: str | None = None, api_key: ApiKey | None = None, timeout: float | None = None
    ) -> Self:
        """A client with other options on the same connection, which closes when either does."""
        other = copy.copy(self)
        if collection is not None:
            other.collection = collection
        if api_key is not None:
            other._authorization = _authorization(api_key)
        if timeout is not None:
            other.timeout = timeout
        return other

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.target!r}, collection={self.collection!r})"

    @abstractmethod
    def _open(self, tls: grpc.ChannelCredentials | None) -> None:
        """Makes the channels to `self.target`."""

    def _options(self, exchange: Exchange) -> dict[str, Any]:
        return {"timeout": self._timeout(exchange), "metadata": self._authorization()}

    def _timeout(self, exchange: Exchange) -> float:
        is_transfer = isinstance(exchange.request, Upload) or exchange.reply is ExportCollectionResponse
        return self.transfer_timeout if is_transfer else self.timeout

    def _cause(self, failure: grpc.RpcError, exchange: Exchange) -> Exception:
        if isinstance(exchange.request, Upload) and exchange.request.error:
            return exchange.request.error
        return explain(failure, method_for(exchange.reply), self.target, self._timeout(exchange))


def _authorization(api_key: ApiKey | None) -> Callable[[], _Metadata]:
    if callable(api_key):
        return lambda: _bearer(api_key())
    fixed = _bearer(api_key)
    return lambda: fixed


def _bearer(api_key: str | None) -> _Metadata:
    key = (api_key or "").strip()  # A key read from a file ends in a line break.
    if not (key.isascii() and key.isprintable()):
        raise InvalidArgument("api_key: holds characters that no key has")
    return (("authorization", f"Bearer {key}"),) if key else ()
