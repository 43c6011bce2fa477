"""Who published a document. One publisher is one witness."""

from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from cocite_text.documents import Metadata
from cocite_text.english.lexicon import word_set
from cocite_text.english.names import name_key

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

# Sites that carry what others publish, and that the Public Suffix List does not mark as such.
_PLATFORMS = word_set(
    "amazonaws.com archive.org arxiv.org biorxiv.org box.com doi.org dropbox.com facebook.com github.com gitlab.com "
    "google.com instagram.com jstor.org linkedin.com medium.com reddit.com researchgate.net scribd.com slideshare.net "
    "soundcloud.com spotify.com ssrn.com tiktok.com twitter.com vimeo.com x.com youtu.be youtube.com zenodo.org"
)
_WITH_A_SUBDOMAIN_EACH = word_set("atlassian.net ghost.io sharepoint.com substack.com tumblr.com wordpress.com")


def publisher_of(metadata: Metadata) -> str:
    """A key for its declared organization, a letter's sender, a channel on a platform, or else its site; or "".

    The author of any other document is no publisher: a file's own metadata often names a program or a typist.
    """
    is_own_word = metadata.document_type == "mail" or _domain(metadata.url) in _PLATFORMS
    name = metadata.organization or (metadata.author if is_own_word else "")
    return name_key(name).removeprefix("the ").replace(" ", "") if name else site_of(metadata.url)


def site_of(url: str) -> str:
    """Equal for the pages of one site, whatever their subdomain. "" for a platform, and for what is no web address."""
    domain = _domain(url)
    return "" if domain in _PLATFORMS else domain


def _domain(url: str) -> str:
    try:
        parts = urlsplit(f"//{url}" if url.startswith("www.") else url)
    except ValueError:
        return ""
    host = (parts.hostname or "").removeprefix("www.") if parts.scheme in ("", "http", "https") else ""
    if not host[-1:].isalpha():  # None, or an IP address.
        return host
    domain: str = _suffixes().privatesuffix(host) or host
    return host if domain in _WITH_A_SUBDOMAIN_EACH else domain


@cache
def _suffixes() -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()
