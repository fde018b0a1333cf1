"""Loopback stand-ins for the services that prdigest talks to."""
