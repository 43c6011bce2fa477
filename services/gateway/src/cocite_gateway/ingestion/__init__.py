"""Durable ingestion: calls store documents as jobs, and `worker` leases them and carries them out."""
