"""The Map view: the rows on two columns, over the regions of the tree."""
