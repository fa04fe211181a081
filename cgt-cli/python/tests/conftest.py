import signal

# A shell ignores Ctrl-C in a job in the background. So would these tests, and all that they start.
signal.signal(signal.SIGINT, signal.default_int_handler)
