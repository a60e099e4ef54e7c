"""Charts and timelines, laid out for SVG."""
