"""How it is said. Views build a `Message`; `blocks`, `text` and `markdown` print one. Pure."""
