"""The servicer's calls, in groups. Each checks its request, opens a transaction and turns records into messages."""
