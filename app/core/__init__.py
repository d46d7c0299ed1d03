"""What every feature builds on: requests, responses, limits, costs, refusals and the boosting operations."""
