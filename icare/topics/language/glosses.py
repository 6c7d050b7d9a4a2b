"""The English for the small words and phrases that show what a post is doing, by language code.

Each line is an English phrase, then what is said for it. Accents may be left out when typing.
"""

GLOSSES = {
    "es": """
thanks: gracias, agradezco, agradecido, agradecida
agreed: de acuerdo, exacto, exactamente, cierto, efectivamente, tienes razón, así es
same here: yo también, a mí también, me pasa lo mismo, me pasa igual
yes: claro, vale
solved: ya funciona, me funcionó, ha funcionado, resuelto, solucionado, era eso
makes sense: tiene sentido, entendido, ya lo entiendo, ahora lo entiendo
try: prueba a, prueba con, intenta, comprueba, asegúrate
you can: puedes, podrías, podéis
you should: deberías, debes, tienes que, tenéis que, necesitas
recommend: recomiendo, aconsejo, sugiero
good luck: suerte, ánimo
wonder: me pregunto, curiosidad, me gustaría saber
does anyone: alguien sabe, alguien ha, alguien tiene, alguien conoce, sabéis, saben si
is it possible: es posible
do you mean: quieres decir, te refieres a
question: pregunta, duda, consulta
by the way: por cierto, a propósito, aprovecho para preguntar, ya que estamos, ya que estoy
changing the subject: cambiando de tema, cambio de tema
changing the subject: en otro orden de cosas, hablando de otra cosa
unrelated: nada que ver, no tiene nada que ver, no tiene que ver, fuera de tema, no viene al caso
different question: pregunta aparte, duda aparte, pregunta distinta, pregunta diferente
more generally: más en general, de forma más general, de manera más general
more specifically: más concretamente, más en concreto, más específicamente
in general: en general, en términos generales
in particular: en concreto, en particular
regarding: respecto a, respecto al, en cuanto a, en cuanto al
also: también, además
another: otra, otro
but: pero, aunque, sin embargo
people: la gente, las personas, la sociedad
always: siempre
we could: podríamos, deberíamos
lol: jaja, jajaja, jeje
and: y
hi: hola, buenas
sorry: perdón, perdona, disculpad, disculpen, lo siento
a: un, una
a bit: un poco
i: yo, tengo, estoy, soy, he, creo, puedo
my: mi, mis
you: te, ti, usted, tienes, has
your: tu, tus
what: qué, cuál, cuáles
how: cómo, cuánto, cuánta, cuántos, cuántas
why: por qué
when: cuándo
where: dónde
who: quién
""",
    "de": """
thanks: danke, dank, dankeschön
agreed: stimmt, du hast recht, sehe ich auch so, ganz genau
same here: ich auch, bei mir auch, geht mir genauso
yes: ja
solved: hat geklappt, hat es geklappt, hat funktioniert, funktioniert jetzt, gelöst, erledigt
makes sense: ergibt sinn, macht sinn, alles klar, verstanden, gut zu wissen
try: versuch, versuche, probier, probiere, prüfe
you can: du kannst, kannst du, ihr könnt, könntest
you should: solltest, musst, müsst, solltet, brauchst
recommend: empfehle, empfehlen
good luck: viel erfolg, viel glück
wonder: frage mich, frage ich mich, neugierig, wüsste gern, mich interessiert
does anyone: weiß jemand, hat jemand, kennt jemand, kann jemand, wisst ihr
is there: gibt es, gibt's
is it possible: ist es möglich, kann man
do you mean: meinst du, meinen sie
question: frage, fragen
by the way: übrigens, nebenbei, apropos, wo wir gerade dabei sind, bei der gelegenheit
changing the subject: themenwechsel, anderes thema, was anderes, was ganz anderes
changing the subject: etwas ganz anderes
unrelated: hat nichts damit zu tun, hat damit nichts zu tun, gehört nicht hierher, nicht zum thema
different question: ganz andere frage
follow-up question: anschlussfrage, folgefrage
more generally: allgemeiner gefragt, allgemein gefragt, grundsätzlich gefragt, allgemeiner gesagt
more specifically: genauer gefragt, konkreter gefragt
in general: im allgemeinen, generell, grundsätzlich, überhaupt
in particular: insbesondere, speziell
regarding: bezüglich, hinsichtlich
also: auch, außerdem, zusätzlich
so: also
but: aber, allerdings, jedoch, obwohl
people: leute, menschen, gesellschaft
always: immer
we could: wir könnten, wir sollten, könnten wir
and: und
hi: hallo
sorry: entschuldigung
a: ein, eine
just: mal, ganz, kurz
i: ich
me: mir, mich
my: mein, meine, meinen, meinem, meiner
you: du, dir, dich, euch
your: dein, deine, deinen, deinem, deiner
what: was, welche, welcher, welches
how: wie
why: warum, wieso, weshalb
when: wann
where: wo
who: wer
""",
    "fr": """
thanks: merci, remercie
agreed: d'accord, exactement, tout à fait, tu as raison, c'est vrai, je confirme
same here: moi aussi, pareil, idem
yes: oui, ouais
solved: ça marche, ça fonctionne, ça a marché, résolu, réglé
makes sense: c'est clair, compris, c'est noté, je comprends mieux
try: essaie, essaye, essayez, vérifie, vérifiez
you can: tu peux, vous pouvez, tu pourrais
you should: tu devrais, tu dois, vous devez, il faut
recommend: conseille, recommande, suggère
good luck: bon courage, bonne chance
wonder: me demande, curiosité, curieux, curieuse, aimerais savoir
does anyone: quelqu'un sait, quelqu'un a, quelqu'un connaît, savez-vous
is there: y a-t-il, existe-t-il
is it possible: est-il possible, peut-on
should i: faut-il, dois-je
do you mean: tu veux dire, veux-tu dire, vous voulez dire
by the way: au fait, au passage, j'en profite, tant qu'on y est, pendant que j'y suis
changing the subject: pour changer de sujet, je change de sujet, autre sujet, dans un autre registre
unrelated: rien à voir, ça n'a rien à voir, cela n'a rien à voir, hors sujet, sans rapport
different question: tout autre question, question à part
follow-up question: question complémentaire, question subsidiaire
more generally: plus généralement, plus largement, de manière plus générale, de façon plus générale
more specifically: plus précisément, plus concrètement
in general: en général, généralement
in particular: en particulier, notamment
regarding: concernant, à propos de, à propos du, au sujet de, au sujet du
also: aussi, également, de plus
another: autre
but: mais, pourtant, cependant, par contre
goal: but
people: les gens, la société
always: toujours
we could: on pourrait, on devrait, nous pourrions
lol: mdr, ptdr
and: et
hi: bonjour, bonsoir, salut
sorry: désolé, désolée, pardon
a: un, une
a bit: un peu
i: je, j'
me: moi, m'
my: mon, ma, mes
you: tu, toi, te, t', vous
your: ton, ta, tes, votre, vos
what: quoi, quel, quelle, quels, quelles, qu'est-ce
how: comment, combien
why: pourquoi
when: quand
who: qui
""",
}
