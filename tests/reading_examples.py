"""Cells, lists and glosses with their right readings. Tables, CLDF and the browser are all held to these."""

# In a list in IPA, each with its words in ASJPcode.
CELLS = {
    **dict.fromkeys(
        ["ʃana(noun)", "ʃana (old)", "ʃana [old]", "ʃana ‘eel’", "ʃana 'eel'", 'ʃana "eel"'], "Sana"
    ),
    **dict.fromkeys(
        ["(ʔa) ʃana", "ʃana(n)", "ʃana {Lee 1999}", "ʃana (a (b) c)", "ʃana (see", "ʃana sg."], "Sana"
    ),
    **dict.fromkeys(["/ʃana/", "[ʃana]", "/ʃana/ [ʃanə]", "<shana> /ʃana/", "*ʃana", "ʃana ?"], "Sana"),
    **dict.fromkeys(["ʃana < Sp. lana", "ʃana // rare", "ʃana（old）", "ʃana, n.a.", "(old), ʃana"], "Sana"),
    **dict.fromkeys(["ʃana or ŋoli", "ʃana ~ ŋoli", "ʃana~ŋoli", "ʃana/ŋoli", "ʃana; ŋoli"], "Sana, Noli"),
    **dict.fromkeys(["ʃana\nŋoli", "/ʃana/, [ŋoli]", "1. ʃana 2. ŋoli", "ʃana (a, b), ŋoli"], "Sana, Noli"),
    **dict.fromkeys(["ʃana oder ŋoli", "ʃana、ŋoli", "ʃana | ŋoli", "/ʃana/ ~ /ŋoli/"], "Sana, Noli"),
    **dict.fromkeys(
        ["n.a.", "N/A", "NA", "xxx", "XXX", "no data", "No Data", "---", "?", "??", "…", "(?)"], ""
    ),
    **{"na": "na", "nan": "nan", "%/ʃa/": "%Sa", "ʃa, %to": "Sa, %to", "ʃa na": "Sana"},
    **{"k’əla": 'k"3la', "ts’a": 'c"a', "mәŋ": "m3N", "tʸa": "ty~a", "zʮ": "z3", "tsʯ": "c3", "ṭaḍ": "tad"},
    **{"ma∼": "ma*", "mą": "ma*", "ḥa": "Xa", "ma₂₁": "ma", "šaž": "SaZ", "ǰa": "ja", "č̣a": "Ca", "ña": "5a"},
}

# A list's cells, what it is written in, and its words.
LISTS = [
    ("šəka čiʔa žaŋ ñaʔ yaku cəm", "americanist", "S3ka Ci7a ZaN 5a7 yaku c3m"),
    ("yaŋ kayu jalan ʔayam", "americanist", "yaN kayu jalan 7ayam"),
    ("šəka čaj byk ryba", "ipa", "S3ka Cay bik riba"),
    ("ʔyksi jalkɑ kylmæ yø", "ipa", "7iksi yalko kilmE ie"),
    ("lœys jɛi ɦœyt", "ipa", "lEis yEi hEit"),
    ("ny⁵⁵ yɛ⁵¹ ɕy ɕyɛ", "ipa", "ni iE Si SiE"),
    ("szem\xa0[sɛm] kutya\xa0[kucɒ] hal\xa0/hɒl/", "ipa", "sEm kuTo hol"),
    ("yaku fiS ja3 th~u", "asjp", "yaku fiS ja3 th~u"),
    ("chien eau poisson", "", ""),
]

GLOSSES = {
    "English": {
        **{"to drink": 54, "THOU": 2, "Breasts": 51, "the sun": 72, "You (sg.)": 2, "*I": 1, "fly (v.)": 64},
        **{"road/path": 85, "to be full": 95, "75. water": 75, "name (n)": 100, "water (fresh)": 75},
        **{"you (sing.)": 2, "(he) died": 61, "come!": 66, "I [1st person]": 1, "we incl.": 3, "2sg": 2},
        **{
            "louse, head": 22,
            "horn (of a goat)": 34,
            "hand (not arm)": 48,
            "his nose": 41,
            "hear/listen": 58,
            "fish n.": 19,
            "‘full’": 95,
            "-ear": 39,
            "nose, his": 41,
            "bark of tree": 27,
        },
        **dict.fromkeys(["you (pl.)", "you pl", "we (dual)", "we two", "you and I", "to fish", "the fly"]),
        **dict.fromkeys(["bark (verb)", "hand/foot", "leech, water", "horn, trumpet", "water (salt)", "air"]),
        **dict.fromkeys(["tree (sp.)", "fish (eel)", "hand (left)", "full (after eating)", "breast milk"]),
        **dict.fromkeys(["ear (of corn)", "tongue (language)", "constructor", ""]),
    },
    "Spanish": {"el perro": 21, "ARBOL": 23, "tú": 2, "hoja (de árbol)": 25, "hoja (papel)": None},
    "French": {"l’eau": 75, "œil": 40, "nous (incl.)": 3, "la langue": 44, "vous": None},
    "Portuguese": {"mão": 48, "caminho, estrada": 85, "nós": 3, "vocês": None},
    "German": {"der Hund": 21, "hören": 58, "Zahn": 43, "die": None},
    "Russian": {"Собака": 21, "звезды": 74, "мы (инкл.)": 3, "вы": None},
    "Indonesian": {"air": 75, "kulit": 28, "kulit kayu": 27, "mata": 40, "matahari": 72},
    "Chinese": {"太阳": 72, "太陽": 72, "角（牛角）": 34, "我们": 3, "你们": None},
}
