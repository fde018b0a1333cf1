"""What a language model is asked about a review, and which of its reply is used."""
