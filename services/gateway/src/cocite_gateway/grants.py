"""What a key or a token allows."""

from collections.abc import Mapping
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
    """A stored key."""

    name: str
    access: Access
    collections: frozenset[str]
    calls_per_minute: int = 0
    created_at: float = 0.0


@dataclass(frozen=True)
class Caller:
    name: str
    rights: Mapping[str, Access]
    """By collection. A key has one level for all of its own; a person's groups may each give another."""
    calls_per_minute: int = 0

    @classmethod
    def holding(cls, key: Grant) -> "Caller":
        return cls(key.name, dict.fromkeys(key.collections, key.access), key.calls_per_minute)

    def may(self, access: Access, collection: str) -> bool:
        return any(self.rights.get(name, 0) >= access for name in (collection, EVERY_COLLECTION))

    def rate_limit(self, default: int) -> int:
        """In calls a minute, given the server's default. 0 is no limit."""
        return 0 if self is OWNER else self.calls_per_minute or default

    def delegate(self, wanted: Grant, default_rate: int) -> Grant:
        """The key that this caller gets on asking for `wanted`. It never allows more than they have."""
        if not self.administers(wanted):
            raise PermissionDenied("key.collections: name only collections that you administer")
        most, asked = self.rate_limit(default_rate), wanted.calls_per_minute or default_rate
        if not most or 0 < asked <= most:
            return wanted
        if wanted.calls_per_minute:
            raise PermissionDenied(f"key.calls_per_minute: give at most your own limit, which is {most:,}")
        return replace(wanted, calls_per_minute=most)

    def administers(self, key: Grant) -> bool:
        return all(self.may(Access.ADMIN, collection) for collection in key.collections)

    def require(self, access: Access, collection: str | None) -> None:
        """A call that names no collection needs the access on any."""
        held = [
            level for name, level in self.rights.items() if collection is None or name in (collection, EVERY_COLLECTION)
        ]
        if not held:
            raise PermissionDenied(f"you have no access to the collection {collection!r}")
        if max(held) < access:
            raise PermissionDenied(f"this call needs {access.name.lower()} access; you have {max(held).name.lower()}")


# The holder of COCITE_ADMIN_KEY, or anyone where keys are not required. No stored key can have this name.
OWNER = Caller("(owner)", {EVERY_COLLECTION: Access.ADMIN})
