"""What each way of reading takes for the answer: spans, mentions and cells. Nothing here decides."""
