"""What cocite knows of English. Each class of words, and each rule about them, stands here once."""
