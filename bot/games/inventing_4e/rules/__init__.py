"""The rules of 4th edition inventing, as pure functions."""
