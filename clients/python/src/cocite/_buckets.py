"""The files in a bucket of S3 or Google Cloud Storage, through fsspec."""

import shutil
import tempfile
from collections.abc import Mapping
from functools import partial
from typing import Any, BinaryIO

from cocite.errors import InvalidArgument
from cocite.files import Folder, FoundFile, is_clutter

_CHECKSUMS = ("md5Hash", "crc32c", "ETag")


def look_at_bucket(url: str, storage_options: Mapping[str, Any]) -> Folder:
    scheme, _, root = url.partition("://")
    root = root.strip("/")
    if not root:
        raise InvalidArgument(f"{url}: names no bucket")
    folder = Folder(f"{scheme}://{root}")
    try:
        from gcsfs.core import GCSFileSystem  # The package's default also calls a further API, with further rights.
        from s3fs import S3FileSystem
    except ImportError as error:
        raise InvalidArgument(f'{url}: buckets need an extra; run `pip install ".[buckets]"` in the clone') from error
    try:
        kind = S3FileSystem if scheme == "s3" else GCSFileSystem
        store = kind(**{"use_listings_cache": False, **storage_options})
        listed = store.find(root, detail=True)
    except Exception as error:  # Each store's library has errors of its own.
        folder.unreadable[folder.location] = _cause(error)
        return folder
    for key, about in sorted(listed.items()):
        name = key.rpartition("/")[2] if key == root else key.removeprefix(f"{root}/")
        if about["type"] == "file" and not key.endswith("/") and not any(map(is_clutter, name.split("/"))):
            checksum = next((f"{about[each]}:{about['size']}" for each in _CHECKSUMS if about.get(each)), "")
            opener = partial(_download, store, key)
            folder.files.append(FoundFile(name, f"{scheme}://{key}", opener, stamp=about, checksum=checksum))
    return folder


def _download(store: Any, key: str) -> BinaryIO:
    """Whole, so that a fault of the store cannot cut an upload short."""
    copy = tempfile.TemporaryFile()  # noqa: SIM115 - The caller closes it.
    try:
        with store.open(key, "rb") as source:
            shutil.copyfileobj(source, copy)
    except Exception as error:
        copy.close()
        raise OSError(_cause(error)) from error
    copy.seek(0)
    return copy


def _cause(error: Exception) -> str:
    return "no such bucket or file" if isinstance(error, FileNotFoundError) else str(error) or type(error).__name__
