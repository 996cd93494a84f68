"""What markup says of an element: whether it is hidden, its styles and its roles."""
