"""Mail: `mime` and `outlook` open a file as letters, and `letters` reads those, with their attachments."""
