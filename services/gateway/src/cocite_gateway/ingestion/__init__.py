"""Durable ingestion: `store` keeps documents as jobs, `queue` leases them, and `worker` carries them out."""
