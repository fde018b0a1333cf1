"""The entry point of `prdigest` and `python -m bot`."""

import gc


def main() -> None:
    # Importing makes many objects and no garbage. Not searching them, now or at exit, saves a fifth of a
    # short command's time.
    gc.disable()
    from bot import cli

    gc.freeze()
    gc.set_threshold(50_000)  # The same goes for a batch of mail.
    gc.enable()
    cli.main()


if __name__ == "__main__":
    main()
