"""Reading a program's tokens and parsing them."""
