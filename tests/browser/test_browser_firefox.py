"""Each tool, used once in Firefox."""

import pytest
from browser_support import SWEDISH, wait_until
from support import read_csv, serving

ENTER = "\ue007"


# Marionette's client imports this for Android emulators.
@pytest.mark.filterwarnings("ignore:'telnetlib' is deprecated")
def test_every_tool_works(firefox, starter_site, tmp_path):
    firefox.timeout.implicit = 30

    def find(selector):
        return firefox.find_element("css selector", selector)

    def holding(text, tag="*"):
        return firefox.find_element("xpath", f"//main//{tag}[contains(., '{text}')]")

    def saved(control, pattern):
        firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", [control])
        control.click()
        return wait_until(
            lambda: next((each for each in tmp_path.glob(pattern) if each.stat().st_size), None)
        )

    expected = read_csv(starter_site / "downloads" / "world-ldnd.csv", index_col="id").loc["ENGLISH", "DUTCH"]
    with serving(starter_site) as home:
        firefox.navigate(home)
        find("#search input").send_keys("english" + ENTER)
        wait_until(lambda: firefox.get_url().endswith("/ENGLISH/"), 20)
        # The script that adds these also makes the page's buttons answer.
        find("[data-save=map] .save")
        table = read_csv(saved(holding("All distances, CSV", "button"), "ENGLISH*.csv"), index_col="id")
        assert table.loc["DUTCH", "ldnd"] == expected

        firefox.navigate(home + "compare/#a=ENGLISH")
        find("[aria-label='Second list']").send_keys("nl" + ENTER)
        assert float(find("#ldnd").text) == expected

        firefox.navigate(home + "select/")
        find("textarea").send_keys("en nl de")
        holding("Add these", "button").click()
        firefox.execute_script("arguments[0].scrollIntoView()", [find(".heatmap")])
        find(".hm image")
        table = read_csv(saved(holding("Square CSV", "button"), "selection*.csv"), index_col="id")
        assert table.loc["en", "nl"] == expected

        firefox.navigate(home + "place/")
        find("textarea").send_keys(SWEDISH)
        holding("Find the nearest", "button").click()
        assert "Swedish" in find(".neighbours tbody tr").text
        assert "Indo-European" in find(".verdict").text

        firefox.navigate(home + "countries/#country=NA")
        find("textarea").send_keys("NA ZA")
        holding("Add these", "button").click()
        assert len(read_csv(saved(holding("Download CSV", "button"), "countries*.csv"))) == 4

        for path, text, result in [
            ("map/", "finnish" + ENTER, "Estonian"),
            ("tree/", "finnish" + ENTER, "is marked"),
            ("languages/", "finnish", "Showing 1 of 1."),
            ("families/", "slavic", "in Indo-European"),
            ("concepts/water/", "swahili" + ENTER, "Showing 1 of 1."),
        ]:
            firefox.navigate(home + path)
            find("#app input[type=search]").send_keys(text)
            assert holding(result).is_displayed()

        firefox.navigate(home + "families/uralic/")
        firefox.execute_script("arguments[0].scrollIntoView()", [find(".heatmap")])
        find(".hm image")
        picture = saved(find("[aria-label^='Save heatmap as PNG']"), "*.png")
        assert picture.read_bytes().startswith(b"\x89PNG")
