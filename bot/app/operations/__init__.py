"""Runs and checks the service: `run`, `doctor`, `init`, health and metrics."""
