"""What a night becomes in a group chat or another app."""
