import time


def wait_for(condition, timeout=20):
    """The first truthy value of `condition()`. The time-out only keeps a broken test from hanging."""
    deadline, pause = time.monotonic() + timeout, 0.01
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"{condition.__qualname__} still gave {value!r} after {timeout} s")
        time.sleep(pause)
        pause = min(2 * pause, 0.2)  # Asking a process for its metrics costs both sides CPU.
    return value
