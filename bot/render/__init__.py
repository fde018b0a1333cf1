"""Words the messages. These modules build a `Message`, and those in `output` print one. Pure."""
