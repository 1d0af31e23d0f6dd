"""The encoder networks, which map a swipe to a gate and a field, with training and export."""
