"""A language model reads the passages and says what each one answers. Code checks what is exact in that."""
