import json


def test_another_classification_s_name_leads_to_the_group_most_like_it(starter_site):
    groups = json.loads((starter_site / "data" / "lists.json").read_bytes())["groups"]
    names = json.loads((starter_site / "data" / "search.json").read_bytes())["otherNames"]
    leads = {name: groups[number][0] for name, _, number in names}
    assert leads["Niger-Congo"] == "Atlantic-Congo"
    assert "Indo-European" not in leads
