"""The config file and the secrets in the environment."""
