"""What changed in AFK Journey between two builds."""
