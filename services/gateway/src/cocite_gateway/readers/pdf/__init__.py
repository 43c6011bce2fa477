"""PDF: `document` gets each page's lines from `words` or `ocr`; `layout`, `grids` and `prose` make blocks of them."""
