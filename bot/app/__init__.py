"""The bot as a process: its configuration, start and stop, logs, metrics and `doctor`."""
