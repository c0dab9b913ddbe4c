"""How people group the digits of a number, in a command or in a file."""

GROUPED_DIGITS = r"""(?x:
    [1-9]\d{0,2} (?P<mark>[., ']) (?: \d{3}(?P=mark) )* \d{3}
  | [1-9]\d? (?P<lakhs>,) (?: \d{2}, )+ \d{3}
)"""
"""Part of a pattern, for 1,234,567 or India's 12,34,567. `mark` or `lakhs` is the separator."""
