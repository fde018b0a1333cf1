"""The commands. Each is declared once, and Slack, buttons, plain questions and the shell all run that."""
