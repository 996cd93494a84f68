"""What a page is: its headline, its metadata and its main content."""
