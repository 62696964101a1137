"""The little Korean that the gates need: which words name a measurement, and a sentence's tense and mood."""

import re


def _syllables_ending_in(final: int) -> str:
    return "".join(chr(code) for code in range(0xAC00 + final, 0xD7A4, 28))


_RIEUL = _syllables_ending_in(8)
_PAST_SYLLABLES = _syllables_ending_in(20).replace("있", "").replace("겠", "")

METRIC = (
    r"(?i:roas|roi|cpa|cpc|cpm|ctr|cvr|aov|spend|cost|revenue|clicks?|impressions?|conversions?|purchases?|reach)"
    r"|로아스|클릭률|클릭율|전환율|전환률|수익률|객단가|단가|빈도|광고비|지출|비용|매출액?"
    r"|(?:노출|클릭|전환|구매|주문|판매|도달|조회|방문자?|유입|가입자?|설치|장바구니|팔로워)(?: ?건?수|량)?"
)
NAMES_METRIC = re.compile(METRIC + "|팔[렸리린]")
ENDS_IN_METRIC = re.compile(
    rf"(?:{METRIC})(?:[은는이가도을를의]|으?로)?[ (]*(?:(?:약|총|평균|각각|모두|겨우|무려) ?)*$"
)
STARTS_WITH_METRIC = re.compile(rf"(?:의|이나|나)? ?(?:{METRIC}|팔[렸리린])")
NAMES_PERIOD = re.compile(
    r"\d ?(?:일|주|개?월)|\d[-/.]\d+[-/.~]|(?:다음|이번|한|두) ?[주달]|내일|내주|담주|주말|월말|일주일|보름"
)

ENDS_IN_FREQUENCY = re.compile(r"(?:^|[ (])(?:매?[주월일]|하루|일주일|한 ?달|격주|연)에? ?$")
ENDS_IN_PLANNED_THING = re.compile(
    r"(?:소재|게시물|포스팅|콘텐츠|영상|릴스|쇼츠|카피|문구|시안|키워드|캠페인|가설|실험|테스트"
    r"|인플루언서|크리에이터|체험단|모델)[을를]? ?$"
)
ENDS_IN_HEDGE = re.compile(r"(?:^|[ (])(?:약|대략) ?$")
STARTS_WITH_HEDGE = re.compile(r" ?(?:정도|가량|쯤|안팎|내외)")

# Between a figure and its verb: particles and hedges, as in "20%씩만" or "5만 원 정도로".
_FILLER = r"(?: ?(?:정도|가량|쯤|안팎|내외|이내|씩|만|까지|부터|이나|나|을|를|으로|로|더|먼저|천천히))*+ ?"
_DESTINATION = r"(?:(?<=[을를] )(?:\S+ ){0,2}?\S+(?:로|에) )?"
STARTS_WITH_SETTING = re.compile(
    _FILLER + _DESTINATION + r"(?:늘[리려린]|줄[이여인]|올[리려린]|내[리려]|낮[추춰]|높[이여]"
    r"|옮[기겨]|나[누눠]|태[우워]|넣[고어으는]|잡[고아으는]|해 ?보|하[세시]"
    r"|(?:증액|감액|배정|배분|투입|설정|시작|테스트|제한|할인)(?![했됐된되])(?!하였))"
    r"(?![는] ?(?:중|동안))(?! ?(?:결과|뒤|후|탓|덕))"
)
PROPOSES = re.compile(
    r"[세셔]요|십시오|시죠|[합봅]시다|[권추제][장천안]?(?:합|해|드)|좋겠|좋습|좋아요|낫습|어떨까|어떠세|볼까요"
)
STARTS_WITH_CERTAINTY = re.compile(r" ?(?:확신|확실|장담|보장|안전|정확|일치)")

_DEGREE = r"(?: ?(?:정도|가량|쯤|이나|나|가|이|더))*+ ?"
STARTS_WITH_RISE = re.compile(_DEGREE + "(?:증가|상승|급등|올[랐라]|오[른르]|늘[었어]|높[아았]|뛰)")
STARTS_WITH_FALL = re.compile(_DEGREE + "(?:감소|하락|급락|내[렸려린]|떨어|줄[었어]|낮[아았]|빠[졌져진])")

PREDICTS = re.compile(
    rf"(?:예상|전망|예측|기대)(?!보다|에|와|과|했|대로)"
    rf"|[{_RIEUL}] ?(?:것(?:으로|입|이[다에라]| 같)|겁니|거[예에라야]|듯)"
)
ENDS_IN_PREDICTED_METRIC = re.compile(rf"(?:예상|전망|예측|기대)(?:치|값|되는| ?(?:{METRIC})).{{0,8}}$")
# A past tense or a connective between a figure and a prediction puts them in different clauses.
CLAUSE_BREAK = re.compile(
    rf"[{_PAST_SYLLABLES}]|[,;]|(?:[라어아해져여]서|니까?|므로|지만|면|[는인]데|이고|이며|[라여]|보다) "
)
# "22건은 더 늘어날 겁니다" starts from the figure and does not predict it.
STARTS_AS_SUBJECT_OF_CHANGE = re.compile(
    r"[은는이가] .{0,14}?(?:늘|줄|오를|올라|내[려릴]|떨어|회복|바[뀔뀌]|달라|채워)"
)
NAMES_BOUND = re.compile(
    "하한|상한|최[소대저고]|범위|아래|밑|미만|이[하상]|넘|못 ?미|보수적|낮[게아]|높[게아]|많아|적어"
)
NEGATES = re.compile(r"수[는가도]? ?없|지[는도]? ?(?:않|못)|어렵|어려[워울]|아[닙니]")
