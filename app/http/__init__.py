"""The REST API: routes, refusals over HTTP, and the admission of work."""
