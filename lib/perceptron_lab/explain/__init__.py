"""What a fit means, in words and numbers: verdicts, evidence and formulas."""
