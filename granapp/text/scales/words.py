"""Scales in words, in English and Chinese: degrees of one quality, rates, and fixed ladders."""

import re


def _steps(ladder: str) -> dict[str, float]:
    """Steps are parted by “<”, and the names of one step by “|”."""
    steps = enumerate(ladder.split("<"))
    return {name.strip(): place for place, names in steps for name in names.split("|")}


_LADDERS = [
    _steps(ladder)
    for ladder in (
        "never|none of the time|not at all < almost never|hardly ever|very rarely < rarely|seldom"
        "|infrequently|a little of the time < once in a while < occasionally < sometimes"
        "|some of the time < about half the time|half the time < fairly often < often|frequently"
        "|regularly < very often|very frequently < usually|most of the time|mostly < almost always"
        "|nearly always < always|all the time|all of the time|every time",
        "从不|从来不|从未|从来没有|没有 < 几乎不|几乎没有|极少 < 很少|较少 < 偶尔"
        " < 有时|有时候 < 一般 < 经常|常常|时常 < 频繁|通常 < 几乎总是 < 总是|一直|始终|每次",
        "terrible|awful < very poor|very bad < poor|bad < below average < fair < average|ok|okay"
        "|neutral|satisfactory|acceptable|adequate < above average < good < very good < great"
        " < premium < excellent < outstanding|exceptional|ideal",
        "极差 < 很差|非常差 < 差|不及格|不合格 < 较差 < 及格|合格 < 中|中等|一般 < 较好"
        " < 良|良好|好 < 很好|非常好 < 优|优秀|极好",
        "xxs < xs|extra small|x small < s|small < m|medium < l|large < xl|extra large|x large"
        " < xxl|2xl|xx large < xxxl|3xl < 4xl",
        "tiny < small < medium < large|big < huge",
        "特小号 < 小号|小杯|小型 < 中号|中杯|中型 < 大号|大杯|大型 < 特大号|加大号|超大杯|特大型",
        "none|no|absent|normal < minimal|trivial < slight < mild|minor|low|light < moderate|medium"
        " < major|high|serious|heavy < severe|very high < very severe|critical|urgent|extreme",
        "无|正常 < 轻|轻度|轻微|低 < 中|中度 < 重|重度|严重|高 < 极重|极重度|危重",
        "none|not at all < very little < a little < some|somewhat < a moderate amount|moderately"
        " < quite a bit < a lot|very much < a great deal|extremely",
        "definitely not|definitely no < probably not|probably no < maybe|possibly"
        "|might or might not < probably|probably yes < definitely|definitely yes",
        "肯定不会|一定不会 < 可能不会 < 不一定|一般 < 可能会 < 肯定会|一定会",
        "low < lower middle < middle < upper middle < high",
        "freezing < cold < cool < mild < warm < hot",
        "beginner|novice|basic < intermediate < advanced < expert",
        "初级 < 中级 < 高级",
        "less than high school < some high school < high school < some college"
        "|some college or associate < associate < bachelor < master < graduate|postgraduate"
        " < doctorate|doctoral|phd",
        "小学|小学及以下 < 初中|初中及以下 < 高中|中专|高中/中专|高中及以下 < 大专|专科|大专及以下"
        " < 本科|大学本科|本科及以上 < 硕士|研究生|硕士及以上|研究生及以上 < 博士|博士及以上",
    )
]
_DEGREES = {
    **dict.fromkeys(("not at all", "完全不", "一点也不", "一点都不", "根本不"), -4.5),
    "not": -2,
    **dict.fromkeys(("not very", "not too", "not so", "不太", "不是很", "不怎么", "不大"), -1.5),
    **dict.fromkeys(("slightly", "a little", "a bit", "mildly", "有点", "有些", "略", "稍微"), 1),
    **dict.fromkeys(("somewhat", "tend to", "基本", "偏", "还算"), 1.2),
    **dict.fromkeys(("moderately", "fairly", "rather", "比较", "较"), 1.5),
    "mostly": 1.8,
    "": 2,
    "quite": 2.2,
    **dict.fromkeys(("very", "much", "highly", "很"), 3),
    **dict.fromkeys(("strongly", "extra", "非常", "十分", "强烈", "特别", "特"), 3.5),
    **dict.fromkeys(("extremely", "极", "极其", "极度"), 4),
    **dict.fromkeys(("completely", "totally", "entirely", "definitely", "完全"), 4.5),
}
_LONGEST_FIRST = sorted(_DEGREES, key=len, reverse=True)
_DEGREE = re.compile("(" + "|".join(d + r"\b" * d.isascii() for d in _LONGEST_FIRST) + ") ?(.+)")
_MIDDLE = re.compile(
    r"neither .*|neutral|undecided|indifferent|medium|med|mid|middle|moderate|average|normal"
    r"|fair|ok|(about )?(the )?same|no change|(about|just) right"
    r"|一般|中|中等|适中|普通|中立|中性|无所谓|既不.*"
)
_OPPOSITES = {
    low: high
    for high, lows in {
        "high": "low",
        "good": "bad poor",
        "large": "small",
        "long": "short",
        "easy": "difficult hard",
        "fast": "slow",
        "strong": "weak",
        "positive": "negative",
        "support": "oppose",
        "better": "worse",
        "more": "less",
        "higher": "lower",
        "高": "低",
        "好": "差 坏",
        "大": "小",
        "多": "少",
        "强": "弱",
        "快": "慢",
        "长": "短",
        "容易": "困难 难",
        "同意": "反对",
    }.items()
    for low in lows.split()
}
_SYNONYMS = {"big": "large", "tall": "long", "favor": "support", "favour": "support"}
_SYNONYMS |= dict.fromkeys(("赞成", "赞同", "支持"), "同意")
_NEGATION = re.compile("dis|un|in|im|ir|不")

_DAYS = {"hour": 1 / 24, "day": 1, "week": 7, "fortnight": 14, "month": 30, "quarter": 91}
_DAYS |= {"year": 365, "天": 1, "日": 1, "周": 7, "星期": 7, "月": 30, "季度": 91, "年": 365}
_TIMES = {"": 1, "once": 1, "一": 1, "once or twice": 1.5, "twice": 2, "两": 2}
_TIMES |= {"a few": 3, "几": 3, "数": 3, "三": 3, "several": 4, "multiple": 4, "多": 4}
_RATE = re.compile(
    r"(?P<bound>less than |more than )?(?:about |at least )?(?P<times>.*?)(?: times?)? ?"
    r"\b(?:a|an|per|every|each) (?P<period>\w+)(?: or (?:less|more))?"
)
_CHINESE_RATE = re.compile(
    r"(?P<bound>)[每一]个?(?P<period>星期|季度|.)(?:(?P<times>.+)次)?(?:以上)?"
)
_ADVERBS = {f"{period}ly": f"every {period}" for period in _DAYS if period.isascii()}
_ADVERBS |= {"daily": "every day", "everyday": "every day", "annually": "every year"}
_SELDOM = {"never": 0, "从不": 0, "从未": 0, "rarely": 1e-4, "less often": 1e-4, "很少": 1e-4}


def word_places(texts: list[str]) -> list[float] | None:
    """Each text's place on a scale that holds them all."""
    texts = [re.sub(r"^(yes|no), ", "", text).replace("-", " ") for text in texts]
    names = [re.sub(r"('?s)? degree$|(?<=bachelor|..master)'?s$|'s$", "", text) for text in texts]
    for ladder in _LADDERS:
        if all(name in ladder for name in names):
            return [ladder[name] for name in names]
    rates = [rate for text in texts if (rate := _rate(text)) is not None]
    return rates if len(rates) == len(texts) else _degrees(texts)


def _degrees(texts: list[str]) -> list[float] | None:
    """For degrees of one quality and of its opposite: “very unlikely”, “neutral”, “likely”."""
    graded = {text: _graded(text) for text in texts if not _MIDDLE.fullmatch(text)}
    quality = min((quality for _, quality in graded.values()), key=len, default="")
    places = dict.fromkeys(texts, 0.0)
    for text, (degree, own) in graded.items():
        if not own.endswith(quality):
            return None
        if prefix := own.removesuffix(quality):
            if not _NEGATION.fullmatch(prefix):
                return None
            degree = -degree
        places[text] = degree
    return [places[text] for text in texts]


def _graded(text: str) -> tuple[float, str]:
    """The degree, and the quality that it is of."""
    text = re.sub(r"^v ?(?=high|low|good|bad)", "very ", text)
    text = re.sub(r"^not (.+) at all$", r"not at all \1", text)
    text = re.sub(r"^(\w+) (strongly|somewhat|slightly|completely|a little)$", r"\2 \1", text)
    found = _DEGREE.fullmatch(text)
    degree, quality = (_DEGREES[found[1]], found[2]) if found else (_DEGREES[""], text)
    if quality in _OPPOSITES:
        return -degree, _OPPOSITES[quality]
    if quality[:1] == "不" and len(quality) > 1:
        degree, quality = -degree, quality[1:]
    return degree, _SYNONYMS.get(quality, quality)


def _rate(text: str) -> float | None:
    """Times a day."""
    if text in _SELDOM:
        return _SELDOM[text]
    text = " ".join(_ADVERBS.get(word, word) for word in text.split())
    found = _RATE.fullmatch(text) or _CHINESE_RATE.fullmatch(text)
    if not found or found["period"] not in _DAYS:
        return None
    times = found["times"] or ""
    count = int(digits[0]) if (digits := re.match(r"\d+", times)) else _TIMES.get(times)
    factor = {"less than ": 0.9, "more than ": 1.1}.get(found["bound"], 1)
    return None if count is None else count * factor / _DAYS[found["period"]]
