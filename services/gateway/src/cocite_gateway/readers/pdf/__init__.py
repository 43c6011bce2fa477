"""PDF: `document` reads pages with PDFium or Tesseract; `layout` and `prose` turn their lines into paragraphs."""
