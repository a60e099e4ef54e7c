"""Card effects at the table: from the records to the rules, and back to a proposal."""
