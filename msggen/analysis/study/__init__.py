"""A study on real people: adaptive and fixed messages, mixed at random in matched pairs."""
