"""What makes the figures in docs/measurements. `python -m benchmarks` lists them."""
