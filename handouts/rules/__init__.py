"""The rules core. Takes pins, tables and dice; gives immutable values. No files, no clock."""
