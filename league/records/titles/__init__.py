"""Who holds each belt, and who held it before."""
