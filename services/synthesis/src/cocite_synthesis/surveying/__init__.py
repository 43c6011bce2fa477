"""Reading a whole collection: for disputes, changes, events and mentions."""
