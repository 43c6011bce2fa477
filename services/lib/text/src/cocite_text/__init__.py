"""Plain functions on text that more than one service must agree on."""
