"""Getting what a store holds out and in again: exports, restores and a change of model."""
