"""Gets records into the database, and derives events and statuses from them."""
