"""The ports, on AWS. Only these modules know a table's keys or an SDK's errors."""
