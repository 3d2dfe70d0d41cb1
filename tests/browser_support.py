"""What visitors do, for the browser tests."""

import time
from pathlib import Path

# Model-transcribed.
SWEDISH = (
    "jɑːɡ dʉː viː ɛn tvoː mɛnːɪɧa fɪsk hɵnd lʉːs trɛːd løːv hʉːd bluːd beːn huːɳ œːra øːɡa nɛːsa tand tɵŋːa "
    "knɛː hand brœst leːvɛr drɪkːa seː hœːra døː kɔmːa suːl ɧæːɳa vatːɛn steːn ɛld stiːɡ bærj natː fɵlː "
    "nyː namn"
)


def wait_until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def suggestions(page, text, box="#search"):
    page.locator(f"{box} input").fill(text)
    page.wait_for_selector(f"{box} .results:visible")
    page.keyboard.press("ArrowDown")  # brings the suggestions that are out of sight
    page.keyboard.press("ArrowUp")
    return page.locator(f"{box} [role=option]").all_inner_texts()


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return Path(download.value.path())


def paste_choice(page, text):
    page.fill("textarea", text)
    page.click("text=Add these")
    page.wait_for_selector("text=/^Found /")


def chosen(page):
    return page.locator(".chips a").all_inner_texts()


def pointer_at(page, dot):
    """Moves the mouse onto an element that others may cover."""
    dot.scroll_into_view_if_needed()
    box = dot.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
