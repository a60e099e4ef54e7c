"""From the formats that tables come in to lines of cells."""
