"""Reading names out of a page's lists: wrappers, cutters and tidying. Sets and pairs both use them."""
