"""What a host does in the browser: the first page, settings, the logo and backups."""
