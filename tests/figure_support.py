"""What the tests of figures share."""

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def drawn_heatmap(page):
    """Charts are drawn when they come into view."""
    heatmap = page.locator(".heatmap")
    heatmap.scroll_into_view_if_needed()
    page.wait_for_selector(".heatmap .hm image")
    heatmap.scroll_into_view_if_needed()
    return heatmap
