"""Fine-tunes the Anyswipe encoder on a corpus exported by the collector, with no other data."""
