"""The Vertex AI Search back end."""
