"""XLSX, XLS and ODS: `book` reads the values with calamine, and a module for each format says how they look."""
