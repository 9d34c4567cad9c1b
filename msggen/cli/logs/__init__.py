"""The commands on stores and logs."""
