"""What the games of invention share: hidden flaws, copies, production lines and stock."""
