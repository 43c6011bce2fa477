"""All of the gateway's SQL: collections, keys, documents and the queue of work on them."""
