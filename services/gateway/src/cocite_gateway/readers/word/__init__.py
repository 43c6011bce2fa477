"""Word documents: `body` walks the body, `runs` reads its text as shown, `numbering` counts its lists."""
