"""The native half of `snakelab`. It is private, and may change in any release."""
