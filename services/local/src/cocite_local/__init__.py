"""All of cocite in this process, with no server to run.

    with cocite_local.open("my-data") as client:
        client.add("my-files")
        print(client.ask("Who founded Tarn Works?").answer)

The client is the one of `cocite`, and so are the errors.
"""

from cocite_local._embedded import open, open_async
from cocite_local._serving import serve
from cocite_local._stack import Stack

__all__ = ["Stack", "open", "open_async", "serve"]
