"""The words of each language that say nothing about a subject, by Snowball's name for it."""

STOP_LISTS = {
    "english": """
a about above across actually after again against ago all almost along already also although always
am among an and another any anybody anyone anything anyway are aren't around as at away be because
been before being below between both but by can can't cannot cant could couldn't did didn't didnt do
does doesn't doesnt doing don't done dont down during e each eg either else enough etc even ever
every everybody everyone everything few for from further g get gets getting got had hadn't has
hasn't have haven't having he he'd he'll he's hello her here here's hers herself hey hi him himself
his how how's however i i'd i'll i'm i've ie if im in indeed instead into is isn't isnt it it'd
it'll it's its itself ive just least less let let's lol many may maybe me might mine more most much
must mustn't my myself neither never no nobody none nor not nothing now of off often oh ok okay on
once one only onto or other others otherwise ought our ours ourselves out over own per perhaps
please quite rather really same several shall she she'd she'll she's should shouldn't since so some
somebody someone something sometimes still such than thank thanks that that's thats the their theirs
them themselves then there there's therefore these they they'd they'll they're they've this those
though through thus to too toward towards under unless until up upon us very via was wasn't we we'd
we'll we're we've well were weren't what what's whatever when whenever where where's whereas whether
which while who who's whoever whom whose why will with within without won't would wouldn't yeah yep
yes yet you you'd you'll you're you've your yours yourself yourselves
""",
    "spanish": """
a acá además adonde ahí ahora al algo alguien algún alguna algunas alguno algunos allá allí ambos
ante antes apenas aquel aquella aquellas aquello aquellos aquí así aún aunque bastante bien buenas
cada casi cómo con conmigo contigo contra creo cuál cuáles cualquier cuándo cuánta cuántas cuánto
cuántos cuya cuyo de debe debemos deben debería debes debo del demás demasiado dentro desde después
dónde durante e él ella ellas ello ellos en entonces entre era eran eres es esa esas ese eso esos
está estaba estaban estamos están estar estará estaría estas estás este esté esto estos estoy estuvo
etc favor fue fuera fueron fui gracias ha haber había habían habrá habría hace hacemos hacen hacer
haces hacia hago han has hasta hay haya he hecho hemos hice hizo hola hubiera hubo igual incluso ja
jaja jamás la las le les lo los luego más me mediante menos mí mía mientras mío mis misma mismas
mismo mismos mucha muchas mucho muchos muy nada nadie ni ningún ninguna ninguno no nos nosotras
nosotros nuestra nuestras nuestro nuestros nunca o ok os otra otras otro otros para pero poca pocas
poco pocos podéis podemos podría podrías por porque puede pueden puedes puedo pues qué quién quiénes
quizá quizás saludos se sea sean según ser será sería sí sido siempre siendo sin sino sobre sólo
somos son soy su sus suya suyo tal también tampoco tan tanta tanto te tenéis tenemos tener tenga
tengo tenía ti tiene tienen tienes toda todas todavía todo todos tras tú tus tuve tuya tuyo u un una
unas uno unos usted ustedes va vale vamos van varias varios vas vez vos vosotros voy vuestra vuestro
y ya yo
""",
    "german": """
ab aber alle allem allen aller allerdings alles als also am an andere anderem anderen anderer
anderes ans auch auf aufs aus außer außerdem bei beide beiden beim bereits bevor bin bis bisschen
bist bitte bzw da dabei dadurch dafür dagegen daher damit danach dank danke dann daran darauf daraus
darf darin darüber darum das dass davon davor dazu dein deine deinem deinen deiner dem den denen
denn der deren des deshalb dessen deswegen dich die dies diese diesem diesen dieser dieses dir doch
dort du durch dürfen eben eher eigentlich ein eine einem einen einer eines einfach einige einmal er
erst es etc etwa etwas euch euer eure fast für ganz gar gegen gehabt geht genau gerade gern gerne
gewesen gibt gibt's gruß grüße hab habe haben habt halt hallo hast hat hatte hätte hatten hätten hi
hier hin hinter ich ihm ihn ihnen ihr ihre ihrem ihren ihrer im immer in indem ins irgendwie ist ja
je jede jedem jeden jeder jedes jedoch jemand jetzt kann kannst kaum kein keine keinem keinen keiner
keines können könnt konnte könnte könnten leider mal man manche mehr mein meine meinem meinen meiner
mich mir mit möchte muss müssen müsst musst musste müsste nach nachdem neben nein nicht nichts nie
niemals niemand noch nun nur ob obwohl oder oft ohne ok okay schon sehr sei seid sein seine seinem
seinen seiner seit selbst sich sie sind so sogar solche soll sollen sollte sollten sondern sonst
sowie statt trotzdem über um und uns unser unsere unserem unseren unserer unter usw viel viele
vielen vielleicht vom von vor während wann war wäre waren wären warum was weder wegen weil welche
welchem welchen welcher welches wem wen wenig wenn wer werde werden wie wieder wieso will wir wird
wirklich wirst wo wohl wollen wollte worden wurde würde wurden würden zu zum zur zwar zwischen
""",
    "french": """
à afin ai aie ainsi ait alors après as assez au aucun aucune aujourd'hui auquel aura aurais aurait
aussi autant autre autres aux avaient avais avait avant avec avez avoir avons ayant beaucoup bien
bon bonjour bonsoir ça car ce ceci cela celle celles celui cependant certaines certains ces cet
cette ceux chacun chaque chez ci combien comme comment contre cordialement dans de déjà depuis des
dès devez devrait dois doit doivent donc dont du duquel elle elles en encore enfin ensuite entre es
est et étaient étais était étant etc été êtes être eu eux faire fais faisait fait faites faudrait
faut font ici il ils jamais je juste la là laquelle le lequel les lesquels leur leurs lors lorsque
lui ma mais malgré me même mêmes merci mes moi moins mon ne ni non nos notre nous ok on ont ou où
oui par parce parfois parmi pas pendant peu peut peuvent peux plupart plus plusieurs plutôt pour
pourquoi pourrais pourrait pourtant pouvez pouvons presque puis puisque quand que quel quelle
quelles quelque quelques quelqu'un quels qui quoi rien sa salut sans sauf se selon sera serait
seront ses seulement si sinon soi soient soit sommes son sont sous souvent suis sur surtout svp ta
tandis tant te tel telle tes toi ton toujours tous tout toute toutes très trop tu un une va vais vas
vers veut veux voici voilà vont vos votre vous vraiment y
""",
    # Shorter lists. The first two also keep their boards from being taken for Spanish or French.
    "portuguese": """
a à agora ainda algo alguém algum alguma ao aos aqui as às assim até bem cada com como da das de
dela dele depois do dos e é ela elas ele eles em então entre era essa esse esta está estão este
estou eu foi há isso isto já mais mas me mesmo meu minha muito na nada não nas nem no nos nós nossa
num numa nunca o obrigada obrigado olá onde os ou outra outro para pela pelo pode por porque posso
pra qual quando que quem são se sem ser seu sim só sobre sua também tem têm tenho ter todo todos
tudo um uma vai você vocês vou
""",
    "italian": """
a abbiamo ad agli ai al alla alle allora altro anche ancora avere c'è che chi ci ciao come con cosa
così cui da dal dalla degli dei del della delle deve devo di dopo dove e è ed era essere fa fare già
gli grazie ha hai hanno ho i il in io la le lei lo loro lui ma mai me mi mia mio molto ne nei nel
nella noi non o ogni per perché però più poi posso può qualche qualcuno quale quando quella quello
questa questo quindi se sei sempre senza si sia siamo solo sono su sua sul sulla suo ti tra tu tutti
tutto un una uno voi
""",
    "dutch": """
aan al alle alleen als ben bedankt bij daar dan dat de deze die dit doen door dus een en er geen had
hallo heb hebben heeft het hier hij hoe hun iemand iets ik in is ja je jij jullie kan kun kunnen
maar me meer met mij mijn moet moeten na naar nee niet niets nog nu of om omdat ons ook op over te
toch tot u uit van veel voor waar waarom was wat we wel welke wie wij wil worden wordt zal ze zich
zij zijn zo zonder zou
""",
    "russian": """
а без бы был была были было быть в вам вас весь во вот все всё всем всех вы где да даже для до его
ее её если есть еще ещё же за здесь здравствуйте и из или им их к как какой когда который кто ли мне
меня может можно мой мы на надо нам нас не него нет ни никто ничего но ну нужно о об он она они оно
от очень по под пожалуйста после потом потому почему при привет про с себя со спасибо так также там
те тебя тем то того тоже только том тут ты у уже чем через что чтобы эта эти это этого этой этом
этот я
""",
    "arabic": """
أن إن ان أنا انا أنت أو او أي أيضا أين إذا اذا إلى الى التي الذي الذين بعد بعض به بها بين ثم جدا حتى
ذلك شكرا على عن عند عندما غير فقط في فيه فيها قبل قد كان كانت كل كما كيف لا لأن لكن لم لماذا لن له
لها لي ليس ما ماذا متى مرحبا مع من نحن نعم هذا هذه هل هم هنا هناك هو هي و ولا ولكن وهو يجب يكون يمكن
""",
    "hindi": """
अगर अपना अपनी अपने अब आप इस इसके इसलिए इसे उन उस उसके उसे एक और कब कर करता करते करना करने करें कहाँ
का कि किया किसी की कुछ के कैसे को कोई कौन क्या क्यों क्योंकि गई गया चाहिए जब जा जाता जो तक तब तो था
थी थे धन्यवाद न नमस्ते नहीं ने पर फिर बहुत बाद भी मुझे में मेरा मेरी मेरे मैं मैंने यह यहाँ या ये
रहा रही रहे लिए लेकिन वह वे सकता सकते सब सभी साथ से हम हाँ ही हुआ हूँ है हैं हो होगा होगी होता होती
""",
}

NEGATIONS = {
    "english": """
aren't can't cannot cant couldn't didn't didnt doesn't doesnt don't dont hadn't hasn't haven't isn't
isnt mustn't neither never no nobody none nor not nothing shouldn't wasn't weren't without won't
wouldn't
""",
    "spanish": "jamás nada nadie ni ningún ninguna ninguno no nunca sin tampoco",
    "german": """
kein keine keinem keinen keiner keines keinesfalls nein nicht nichts nie niemals niemand nirgends
ohne weder
""",
    "french": "aucun aucune guère jamais n' ne ni non nul nulle pas rien sans",
    "portuguese": "nada não nem nenhum nenhuma ninguém nunca sem",
    "italian": "mai né nessuno niente no non nulla senza",
    "dutch": "geen nee niemand niet niets nooit zonder",
    "russian": "без не нельзя нет ни никогда никто ничего",
    "arabic": "بدون غير لا لم لن ليس ولا",
    "hindi": "न नहीं बिना मत",
}
