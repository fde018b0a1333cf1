"""The built-in patterns for what people and bots write: table -> row -> pattern.

A row is tried at the start of each word of one sentence, as `sentences.read_sentence` leaves it: in lower
case, with "I will" as "i'll", inline code as "code", a quoted phrase as "that", and each @name as "@".
"""
