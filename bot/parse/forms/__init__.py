"""One module for each form of notification mail. docs/architecture.md says how to add one."""
