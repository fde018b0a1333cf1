import time


def wait_for(condition, timeout=20):
    """The first truthy value of `condition()`. The time-out only keeps a broken test from hanging."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"{condition.__qualname__} still gave {value!r} after {timeout} s")
        time.sleep(0.01)
    return value
