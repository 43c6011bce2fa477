"""The column type of a vector: 16-bit whole numbers, as bytes in Python and SQLite and as a halfvec in PostgreSQL."""

import struct
from typing import Any

import sqlalchemy as sa
from sqlalchemy.types import TypeEngine, UserDefinedType


class HalfVector(UserDefinedType[str]):
    """pgvector's type in its text form. The column has no fixed width, so that a change of model needs no migration."""

    cache_ok = True

    def __init__(self, width: int | None = None) -> None:
        self.width = width

    def get_col_spec(self, **_options: Any) -> str:
        return f"halfvec({self.width})" if self.width else "halfvec"


class Embedding(sa.TypeDecorator[bytes]):
    impl = sa.LargeBinary
    cache_ok = True

    def load_dialect_impl(self, dialect: sa.Dialect) -> TypeEngine[Any]:
        return dialect.type_descriptor(HalfVector() if dialect.name == "postgresql" else sa.LargeBinary())

    def process_bind_param(self, value: bytes | None, dialect: sa.Dialect) -> bytes | str | None:
        if value is None or dialect.name != "postgresql":
            return value
        return str(list(struct.unpack(f"<{len(value) // 2}h", value)))

    def process_result_value(self, value: bytes | str | None, dialect: sa.Dialect) -> bytes | None:
        if not isinstance(value, str):
            return value
        numbers = [int(number) for number in value[1:-1].split(",")]
        return struct.pack(f"<{len(numbers)}h", *numbers)
