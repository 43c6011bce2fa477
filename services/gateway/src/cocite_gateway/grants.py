"""What a key allows."""

from dataclasses import dataclass, replace
from enum import IntEnum

from cocite_runtime.errors import PermissionDenied

EVERY_COLLECTION = "*"


class Access(IntEnum):
    """Each level includes those before it. The numbers are those of cocite.v1.Access."""

    READ = 1
    WRITE = 2
    ADMIN = 3


@dataclass(frozen=True)
class Grant:
    name: str
    access: Access
    collections: frozenset[str]
    calls_per_minute: int = 0
    created_at: float = 0.0

    def covers(self, collection: str) -> bool:
        return EVERY_COLLECTION in self.collections or collection in self.collections

    def rate_limit(self, default: int) -> int:
        """In calls a minute, given the server's default. 0 is no limit."""
        return 0 if self is OWNER else self.calls_per_minute or default

    def delegate(self, wanted: "Grant", default_rate: int) -> "Grant":
        """The key that this one's holder gets on asking for `wanted`. It never allows more than their own."""
        if not self.administers(wanted):
            raise PermissionDenied("key.collections: name only collections that your own key administers")
        most, asked = self.rate_limit(default_rate), wanted.rate_limit(default_rate)
        if not most or 0 < asked <= most:
            return wanted
        if wanted.calls_per_minute:
            raise PermissionDenied(f"key.calls_per_minute: give at most your own key's limit, which is {most:,}")
        return replace(wanted, calls_per_minute=most)

    def administers(self, other: "Grant") -> bool:
        return self.access is Access.ADMIN and all(map(self.covers, other.collections))

    def require(self, access: Access, collection: str | None) -> None:
        if self.access < access:
            raise PermissionDenied(
                f"this call needs {access.name.lower()} access; the key has {self.access.name.lower()}"
            )
        if collection is not None and not self.covers(collection):
            raise PermissionDenied(f"the key has no access to the collection {collection!r}")


# The holder of COCITE_ADMIN_KEY, or anyone where keys are not required. No stored key can have this name.
OWNER = Grant("(owner)", Access.ADMIN, frozenset({EVERY_COLLECTION}))
