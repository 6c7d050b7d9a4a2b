"""The set phrases by which posters correct, confirm, thank and so on, in each language."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from icare.topics.language.languages import current_language


class Phrasings(NamedTuple):
    """Each is searched for in text that has been through `plain`."""

    courtesy: re.Pattern[str]
    asks: re.Pattern[str]
    """A question that lacks its mark."""
    open_question: re.Pattern[str]
    """Neither yes nor no can answer it."""
    wants_figure: re.Pattern[str]
    need: re.Pattern[str]
    plea: re.Pattern[str]
    """Plainly wants an answer, with no question."""
    advice: re.Pattern[str]
    suggests: re.Pattern[str]
    """Advice in the form of a question."""
    refuses: re.Pattern[str]
    """Says that it cannot be done."""
    anecdote: re.Pattern[str]
    refers: re.Pattern[str]
    aside: re.Pattern[str]
    """About the writer or the forum rather than the matter."""
    verdict: re.Pattern[str]
    """A yes or a no."""
    leans: re.Pattern[str]
    """Needs the sentence before it."""
    limits: re.Pattern[str]
    """Makes the sentence before it untrue when heard alone."""
    echo: re.Pattern[str]
    """Has the same question."""
    agrees: re.Pattern[str]
    concedes: re.Pattern[str]
    hearsay: re.Pattern[str]
    """What used to be so, or is only said to be."""
    objects: re.Pattern[str]
    """A "but" of any strength."""
    denies: re.Pattern[str]
    corrects: re.Pattern[str]
    retracts: re.Pattern[str]
    edit: re.Pattern[str]
    update: re.Pattern[str]
    worked: re.Pattern[str]
    failed: re.Pattern[str]
    solved: re.Pattern[str]
    private: re.Pattern[str]
    personal: re.Pattern[str]
    """What staff tell one student about her own case."""
    date: re.Pattern[str]


_IS = r"(?: is|'s| was| are| were)"
# A pattern that is searched for runs twice as fast with one leading \b as with several.
_ENGLISH = {
    "courtesy": r"\b(?:thanks?|thx|tia|appreciated?|grateful|regards|cheers|sincerely|best wishes"
    r"|good luck|i hope|congrat\w+|hope (?:this|that|it) helps|hth|please (?:help|advise)|help me"
    r"|any (?:help|advice|ideas?|suggestions?|thoughts|pointers)(?! (?:on|for|about|how|to) )"
    r"|any ?(?:one|body) (?:\w+ )?help|(?:sorry|apolog\w+)(?!.*\d)|you'?re welcome"
    r"|i(?: a|')m (?:\w+ )?new (?:to|here|in)|(?:a|quick|one|good|great) question(?!:)"
    r"|what a \w+ question|edited by(?<=^\(edited by)(?= ))\b",
    "asks": r"^(?:(?:how|what|when|where|why|which|who) (?:do|does|can|should|would|about)"
    r"|(?:does|is|can|could|has|will|should) (?:any\w+|some(?:one|body)|there|we|i|it|that)"
    r"|i(?: was| am|'m)? wonder(?:ing)?)\b",
    "open_question": r"(?:^|[,:] |but |so |and )(?:what|when|where|why|which|who|how)\b"
    r"| or (?!not\b)",
    "wants_figure": r"\b(?:when|how (?:many|much|long)|what (?:time|date|day)|due|deadline)\b",
    "plea": r"\b(?:any (?:help|advice|ideas?|suggestions?|pointers)|please (?:help|advise)"
    r"|in advance|i need help|help me|(?:would|i'd) like to know)\b",
    "need": r"\b(?:how (?:do|can|to|would|should)|is there|i(?: would|'d) like|i (?:need|want)"
    r"|(?:am|'m) (?:trying|looking|struggling|stuck)|wonder\w*|problem(?! set)|error|fail\w*"
    r"|crash\w*|i can(?:no|')t|unable|(?:does|do|did|wo)(?: not|n't) (?:work|run|open|know))\b",
    "advice": r"\b(?:^(?:yes|no|use|try|just|add|go|ask|talk|take|do|don't|make|check|see|set|get"
    r"|email)|you(?: can| could| should| need| must| have to| may| might| will|'ll| are not"
    r"|'re not)|i(?:'d| would) (?!like|love)\w+|recommend|suggest|due"
    r"|the (?:problem|reason|answer|fix|solution|deadline|trick)|should be|means|so use"
    r"|(?:one|best) way|(?:it|that|this)(?:'s| is) because|depends"
    r"|(?:perhaps|maybe) (?:you|try|use))\b",
    "suggests": r"^(?:have you (?:tried|seen|considered|looked)|(?:how|what) about|why not"
    r"|why don't you|did you try|(?:can|could)(?:n't|'t) you just)\b",
    "refuses": r"\b(?:(?:do not|don't) think|not possible|impossible|no way|unfortunately|can't"
    r"|cannot|i(?:'m| am) afraid)\b",
    "anecdote": r"^(?:when |as |but |and )?(?:i|my|we|our)\b(?!(?:'d| would| think| believe| guess"
    r"| recommend| suggest| don't think| usually| always| use| just| say| advice| suggestion)\b)",
    "refers": r"\b(?:it|they|them|this|that|these|those|he|she|him|her|one|there)\b",
    "aside": r"\b(?:cross-?post\w*|posting guide|reproducible|more (?:clear|specific)"
    r"|html (?:e?mail|format)|plain text e?m|(?:the|this|wrong|mailing|on) list(?! of)|sending it"
    r"|homework\?|(?:provide|post|send|show|give)\w* (?:\w+ ){0,3}(?:data|details|context|code"
    r"|example|information)|(?:did not|didn't) come through|attachments?|off.topic"
    r"|(?:not|n't) (?:\w+ )?(?:sure|clear|know|understand)|no idea|just to be clear|to clarify"
    r"|good (?:point|catch|idea)|let (?:me|us) know|(?:i|we)(?:'ll| will) (?:check|look|ask|find)"
    r"|see (?:below|above|inline)|in the meantime|for context|(?:the|see) title"
    r"|same boat|i second|to second|the (?:latter|former)|(?:this|your) question"
    r"|^(?:i(?: a|')m (?:also|a|an|currently|in my|on|using|running)|title))\b",
    "verdict": r"^(?:yes|yeah|yep|yup|no|nope|exactly|correct|indeed|sure|wrong|never)\b",
    "leans": r"^(?:it|its|this(?! (?:page|site|link|book|paper))|that|these|those|they|he|she|and"
    r"|or|but|so|then|also|otherwise|however|here|which|where(?!.*\?)|yet|instead|both|plus"
    r"|for (?:example|instance)|e\.g|such|in (?:that|this) case|in addition|additionally|after that"
    r"|therefore|thus|hence|because|if (?:so|not)|the (?:latter|former|other)|same|second(?:ly)?,"
    r"|another|again|finally|like|(?:do|try|use) (?:that|this|it))\b",
    "limits": r"^\(?(?:(?:but|however|though|although),? (?:\w+ ){0,3}(?:only|not(?= [io]n| for)"
    r"|if|unless|must)|only (?:if|when|for|with|after|those)|unless|except|provided|as long as"
    r"|(?:it|they|you) (?:is|are|do|does|can|will) ?(?:not|n't)\W*$|just kidding|jk|not!|(?:this"
    r"|that) (?:only|applies only|(?:does not|doesn't) apply)"
    rf"|(?:but )?(?:that|this|it){_IS} (?:wrong|false|a myth|not (?:true|so|the case)|only))\b",
    "echo": r"^\W*(?:\+1|same(?: here| problem| question| issue|[.,!]|$)|me too|bump"
    r"|(?:i'm |i was )?also wondering|(?:does )?any(?:one|body)(?: know)?\?|following\W*$"
    r"|i(?: also|'m| am)? (?:also )?(?:have|having|had|get|getting) (?:the|this) same"
    r"|i(?: would|'d) (?:also like to know|like to know (?:\w+ )?(?:too|as well)))",
    "agrees": r"^(?:yes|yep|exactly|correct|right|indeed|agreed|confirmed|spot on|good answer)"
    r"(?: right)?(?:[,.!:]|$)"
    rf"|^(?:\w+ )?\w+{_IS} (?:exactly |quite )?(?:right|correct)(?:[,.!:]|$)",
    "concedes": r"\b(?:you(?:'re| are) (?:\w+ )?(?:right|correct)|good catch|well spotted|sorry"
    r"|apologies|oops|my (?:mistake|bad))\b",
    "hearsay": r"\b(?:last (?:year|term|semester)|used to be|originally|rumou?r|have heard"
    r"|(?:many|some) (?:\w+ ){0,3}(?:think|believe|assume)|you (?:might|may) think)\b",
    "objects": r"\b(?:but|however|though|although|actually|instead|rather|except|only|not|no)\b"
    r"|n't\b",
    "denies": r"^(?:(?:actually|sorry|well|unfortunately|hm+|um+),? )?(?:no|nope|careful|wrong"
    r"|not really|not so|not any ?more)(?:[,.:;!]| -|$)|\bbut no[.!,]",
    "corrects": rf"\b(?:(?:that|this|it|above|answer|advice|date|^\w+){_IS} (?:\w+ )?(?:wrong"
    r"|incorrect|mistaken|outdated|out of date|false|untrue|a myth|no longer|last (?:year|term)'s"
    r"|not (?:\w+ )?(?:right|true|correct|accurate|the case|so\b|how))"
    r"|(?:that|this|it) isn't (?:\w+ )?(?:right|true|correct|accurate|the case|how)"
    r"|not (?:quite|exactly)[,.:;!]|not quite right|correction|you(?:'re| are) (?:wrong|mistaken)"
    r"|i(?:'m| am) afraid (?:not|that|it|this)|common (?:belief|mistake|misconception)"
    r"|(?:do not|don't) (?:do (?:that|this)|follow|listen to)|says otherwise|right idea|contrary to"
    r"|despite what"
    r"|(?:do not|don't) think (?:that|this)(?:'s| is) (?:\w+ )?(?:right|true|correct)"
    r"|please (?:ignore|disregard)|(?:that|this) (?:will not|won't) work|mixing (?:\w+ )?up"
    r"|you (?:may|might|must) be (?:thinking of|confusing|looking at))",
    "retracts": r"\b(?:(?:i was (?:wrong|mistaken)|i stand corrected"
    r"|i mis(?:read|spoke|typed|remembered)|(?:ignore|disregard|scratch) (?:my|that|this|what i)"
    r"|(?:the|my) (?:bad|wrong) (?:advice|answer|date|information)|i take (?:that|it) back"
    r"|my (?:\w+ )?(?:answer|post|reply|message) (?:\w+ )?(?:was|is) (?:wrong|incorrect))\b"
    r"|^(?:sorry|w?h?oops|(?:my )?apologies)[,.!] (?:no\b|wrong|actually|i (?:was thinking|mixed"
    r"|confused|got|gave|had the wrong|forgot))"
    r"|i meant (?:\w+ )?(?:\d|\w+day)|^correction\b|^(?:\w+[,.!] ){0,2}my (?:mistake|bad)\b)",
    "edit": r"^\W{0,2}(?:edit(?:ed)?|update|eta|correction)(?: ?\d| to add)?\W{0,2}[:,.-]",
    "update": r"^(?:update|correction)\b|\b(?:updated|(?:is|are) now"
    r"|now (?:due|closes|starts|on|in)|moved|moves|moving (?:it )?to|changed|change of \w+"
    r"|extend(?:ed|ing)|postponed|rescheduled|cancell?ed|brought forward|after all"
    r"|pushed (?:back|to)|no longer|new (?:date|deadline|time|room))\b",
    "worked": r"\b(?:that was it|(?:that|this|it) (?:\w+ )?(?:worked|works|fixed|solved|did it)"
    r"|did the (?:trick|job)|works (?:now|great|perfectly|fine|like a charm)"
    r"|(?:exactly|just|that's|that is) what i (?:needed|wanted|was looking for))\b",
    "failed": r"\b(?:(?:did|does)(?: not|n't) (?:\w+ ){0,2}(?:work|help|fix|solve)|no luck"
    r"|still (?:\w+ )?(?:get\w*|fail\w*|crash\w*|broken|wrong|diverges|happens|not|no|the same"
    r"|doesn't|can't|won't|stuck)|same (?:error|problem|result)|not (?:yet )?(?:solved|fixed))\b",
    "solved": r"\b(?:(?:solved|fixed|resolved) (?:\w+ ){0,3}(?:by|myself)|turn(?:s|ed) out"
    r"|the (?:problem|issue|cause|fix|solution|culprit|trick) was|figured (?:it|this) out"
    r"|found (?:the|a|my) (?:problem|solution|answer|cause|bug|fix|mistake|workaround)"
    r"|i(?:'ve| have)? (?:solved|fixed|resolved) (?:it|this|the (?:problem|issue))"
    r"|got it (?:working|to work))\b|^(?:\w+(?: mind)?[:,] )?(?:solved|fixed|resolved)\b",
    "private": r"(?:^|[.!?,] )\W*(?:private(?:ly)?|confidential(?:ly)?"
    r"|in (?:private|confidence))(?: (?:reply|message|note|answer))?(?: (?:to"
    r"|for) \w+)?\s?[:,.)\]—–-]|\b(?:this(?: \w+)? is (?:a )?(?:private|confidential)(?: reply"
    r"| message| note| to you|[,.:])|(?:replying|answering|writing|sending this"
    r"|telling you)(?: this| to you)? (?:privately|in private)|only you can (?:see|read)"
    r"|visible only to you|only visible to you|for your eyes only"
    r"|(?:just|keep this) between (?:us|you and me)|just for you[,:]"
    r"|(?:do not|don't) share this (?:reply|message|with))",
    "personal": r"\byour (?:own |personal |individual )?(?:extra time|extension|accommodations?"
    r"|adjustments?|(?:medical|doctor's|sick) (?:note|certificate)|diagnosis|appeal|resit"
    r"|(?:support|access|learning) plan|mitigating circumstances)(?: \w+){0,3} (?:is|are|has|have"
    r"|was|were) (?:been |now )?(?:confirmed|approved|granted|arranged|accepted|refused|received)"
    r"|\byour (?:mark|grade|score) (?:\w+ ){0,3}(?:is|was) (?:now )?\d"
    r"|\bi have (?:approved|granted) your\b",
    "date": r"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|june"
    r"|july|august|september|october|november|december|(?<=\d )may|may(?= \d)|noon|midnight"
    r"|tomorrow|\d\d?:\d\d|\d\d? ?[ap]m)\b",
}

_SPANISH = {
    "courtesy": r"\b(?:gracias|saludos|un saludo|perd[oó]n\w*|disculp\w+|buena pregunta)\b"
    r"|^\W*(?:hola|buen[oa]s)\b.{0,25}$",
    "asks": r"^¿",
    "open_question": r"\b(?:qué|cuándo|dónde|cómo|cuál\w*|quién|cuánt\w+|o)\b",
    "need": r"\b(?:necesito|problema|error|no (?:puedo|consigo|entiendo|funciona))\b",
    "advice": r"\b(?:puedes|debes|tienes que|hay que|prueba|usa|porque|recomiendo|plazo)\b",
    "verdict": r"^(?:sí|no|exacto|correcto|claro)\b",
    "leans": r"^(?:eso|esto|pero|y|también|además|entonces|sin embargo|por eso)\b",
    "limits": r"^(?:(?:pero )?s[oó]lo|salvo|excepto|a menos que|siempre que|pero no)\b",
    "echo": r"^\W*(?:\+1|yo también|me pasa lo mismo|tengo (?:la misma|el mismo))",
    "agrees": r"^(?:sí|exacto|correcto|así es|eso es)[,.!]",
    "objects": r"\b(?:pero|aunque|sin embargo|en realidad|s[oó]lo|no)\b",
    "denies": r"^(?:no|cuidado|ojo)[,.:!]",
    "corrects": r"\b(?:no es (?:correcto|cierto|así|verdad|exacto)|es (?:incorrecto|falso)"
    r"|te equivocas|corrección|me temo que no)\b",
    "retracts": r"\b(?:me (?:equivoqué|he equivocado)|error mío|quise decir)\b|^corrección",
    "edit": r"^\W{0,2}(?:edito|edit|actualización|corrección):",
    "update": r"\b(?:actualización|corrección|ahora es|aplaza\w*|cambia\w*|se amplía|pasa al?"
    r"|nueva fecha|nuevo plazo)\b",
    "worked": r"\b(?:ya funciona|funcionó|ha funcionado|era eso)\b",
    "failed": r"\b(?:no (?:me )?(?:funcion[aó]|ha funcionado)|sigue (?:sin|fallando|igual))\b",
    "solved": r"\b(?:lo (?:resolví|solucioné|arreglé|he resuelto)|el problema era|solucionado)\b",
    "private": r"\b(?:(?:respuesta|mensaje) privad[oa]|te (?:respondo|escribo) en privado)\b"
    r"|^en privado",
    "date": r"\b(?:lunes|martes|miércoles|jueves|viernes|sábado|domingo|enero|febrero|marzo|abril"
    r"|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre|\d\d?:\d\d)\b",
}

_GERMAN = {
    "courtesy": r"\b(?:danke|dank|grüße|gruß|entschuldig\w+|gute frage)\b"
    r"|^(?:hallo|moin|liebe[rs]?|guten)\b.{0,25}$",
    "open_question": r"^w(?:as|ann|o|ie|er|arum|elche)|\boder\b",
    "need": r"\b(?:brauche|möchte|problem|fehler\w*|funktioniert nicht)\b",
    "advice": r"\b(?:kannst|musst|solltest|müssen|versuch\w*|weil|empfehle|frist)\b",
    "verdict": r"^(?:ja|nein|doch|genau|richtig|falsch)\b",
    "leans": r"^(?:das ist|dies|aber|und|auch|außerdem|dann|deshalb|sonst|dort)\b",
    "limits": r"^(?:(?:aber |allerdings )?nur|außer|es sei denn|sofern|aber nicht)\b",
    "echo": r"^\W*(?:\+1|ich auch|geht mir (?:auch|genauso)|ich habe (?:das|die) (?:gleiche"
    r"|selbe))",
    "agrees": r"^(?:ja|genau|richtig|stimmt|korrekt)[,.!]",
    "objects": r"\b(?:aber|allerdings|jedoch|sondern|nur|nicht|kein\w*)\b",
    "denies": r"^(?:nein|vorsicht|achtung|falsch)[,.:!]",
    "corrects": r"\b(?:stimmt (?:\w+ ){0,2}nicht|ist (?:\w+ )?(?:falsch|veraltet)|nicht ganz"
    r"|nicht (?:richtig|korrekt)|korrektur)\b",
    "retracts": r"\b(?:mein fehler|mich (?:geirrt|vertan)|ich meinte)\b|^korrektur",
    "edit": r"^\W{0,2}(?:edit|nachtrag|update|korrektur):",
    "update": r"\b(?:update|korrektur|ist (?:jetzt|nun)|verschoben|verlängert|geändert|verlegt)\b",
    "worked": r"\b(?:hat (?:geklappt|funktioniert|geholfen)|jetzt (?:geht|klappt)|das war es)\b",
    "failed": r"\b(?:(?:funktioniert|klappt|hilft) (?:\w+ ){0,2}nicht|immer noch)\b",
    "solved": r"\b(?:gelöst|das problem war|es lag an)\b",
    "private": r"\b(?:private (?:antwort|nachricht)|antworte (?:dir |ihnen )?privat)\b"
    r"|^(?:privat|vertraulich)[:,]",
    "date": r"\b(?:(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch|januar|februar|märz|april|mai"
    r"|juni|juli|august|september|oktober|november|dezember|\d\d?:\d\d)\b",
}

_FRENCH = {
    "courtesy": r"\b(?:merci|cordialement|désolée?|bonne question)\b"
    r"|^(?:bonjour|bonsoir|salut)\b.{0,25}$",
    "asks": r"^est-ce qu",
    "open_question": r"\b(?:quand|où|comment|pourquoi|quel\w*|combien|ou)\b",
    "need": r"\b(?:besoin|voudrais|problème|erreur|n'arrive pas)\b",
    "advice": r"\b(?:tu (?:peux|dois)|vous (?:pouvez|devez)|il faut|essa[iy]ez?|parce que)\b",
    "verdict": r"^(?:oui|non|exactement|faux)\b",
    "leans": r"^(?:cela|ça|mais|et|aussi|donc|ensuite|sinon|cependant)\b",
    "limits": r"^(?:(?:mais )?(?:seulement|uniquement)|sauf|à moins|à condition|mais pas)\b",
    "echo": r"^\W*(?:\+1|moi aussi|pareil|(?:j'ai l[ea] )?même (?:question|problème))",
    "agrees": r"^(?:oui|exactement|tout à fait|c'est (?:ça|exact))\s?[,.!]",
    "objects": r"\b(?:mais|cependant|pourtant|en fait|seulement|pas|non)\b",
    "denies": r"^(?:non|attention|faux)\s?[,.:!]",
    "corrects": r"\b(?:c'est (?:faux|inexact|incorrect)|pas (?:tout à fait|exact|vrai|correct)"
    r"|tu te trompes|vous vous trompez|correction ?:|rectificatif)",
    "retracts": r"\b(?:je me suis trompée?|au temps pour moi|je voulais dire)\b|^rectificatif",
    "edit": r"^\W{0,2}(?:[eé]dit|mise à jour|correction)\s?:",
    "update": r"\b(?:mise à jour|rectificatif|désormais|est maintenant|nouvelle date"
    r"|(?:report|repouss|déplac|prolong)ée?)\b",
    "worked": r"\b(?:ça (?:marche|fonctionne)|a (?:marché|fonctionné)|c'était ça)\b",
    "failed": r"\b(?:(?:marche|fonctionne) (?:toujours )?pas|toujours (?:pas|la même))\b",
    "solved": r"\b(?:résolu|le problème (?:était|venait)|j'ai trouvé la solution)\b",
    "private": r"\b(?:(?:réponse|message) privée?|réponds en privé)\b|^en privé",
    "date": r"\b(?:(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|janvier|février|mars|avril|mai"
    r"|juin|juillet|août|septembre|octobre|novembre|décembre|\d\d?[:h]\d\d)\b",
}

_ELSEWHERE = {
    "courtesy": r"^\W*(?:谢谢|謝謝|多谢|你好|大家好|ありがとう|こんにちは|ขอบคุณ|สวัสดี|спасибо"
    r"|привет|здравствуйте|obrigad[oa]|grazie|ciao|bedankt|شكرا).{0,15}$",
    "asks": r"(?:[吗嗎呢]|(?:です|ます|ません|でしょう)か|(?:ไหม|มั้ย|หรือเปล่า|หรือไม่|เมื่อไหร่"
    r"|อย่างไร|อะไร|ที่ไหน)(?:ครับ|คะ)?)\W*$|[\u0370-\u03ff];$",
    "limits": r"^(?:但是?只|除非|ただし|แต่|только|но только)",
    "echo": r"^\W*(?:\+1|同问)",
    "corrects": r"不对|不對|不正确|你.?错了|違います|間違って|ไม่ถูก|ไม่ใช่|неверно|это не так",
    "date": r"\d\d?:\d\d|\d+[月日号]|(?:星期|周)[一二三四五六日天]|.曜日",
}

_BY_CODE = {"en": _ENGLISH, "es": _SPANISH, "de": _GERMAN, "fr": _FRENCH}
_NEVER = r"\A(?!)"


def phrasings() -> Phrasings:
    return _compiled(current_language().code)


def plain(text: str) -> str:
    return text.lower().replace("’", "'")


@cache
def _compiled(code: str) -> Phrasings:
    patterns = _BY_CODE.get(code, _ELSEWHERE)
    return Phrasings(*(re.compile(patterns.get(name, _NEVER)) for name in Phrasings._fields))
