"""XLSX, XLS and ODS: `book` reads the values with calamine, and `package` what calamine leaves out."""
