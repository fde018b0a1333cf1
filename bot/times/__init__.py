"""Reads zones, dates, periods and schedules as people write them, in the config, a shell or Slack. Pure."""
