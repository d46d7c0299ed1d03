"""The server: the routes of the API and the pages, and where each request runs."""
