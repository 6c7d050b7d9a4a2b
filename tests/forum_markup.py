"""Threads in the manner of many forum programs. The templates are imitations, written for this."""

from html import escape

TITLE = "Enzyme lab results"
AUTHORS = ["Ana Ruiz", "bo_42", "Chidi", "bo_42"]
TEXTS = [
    "Our catalase sample stopped foaming above sixty degrees, and I cannot tell why.",
    "Heat unfolds the protein, so the active site loses its shape.",
    "Thanks!",
    "You could also check whether the buffer was still neutral at the end.",
]
SIGNATURE = "Second-year biology, and proud owner of three very loud parrots"
QUOTED = "stopped foaming above sixty"
WHO = '<a href="/member/{user}">{author}</a>'
TIME = '<time datetime="2026-03-1{n}T09:30:00">March 1{n}</time>'
BUTTONS = '<a href="/quote?p={id}">Quote</a> <a href="/report?p={id}">Report</a>'

# Each has a post, a quotation and, where that differs, the opening post.
ENGINES = {
    "phpBB": (
        '<div id="p{id}" class="post has-profile bg{odd}"><div class="inner">'
        '<dl class="postprofile">'
        '<dt><a href="./memberlist.php?mode=viewprofile&u={user}" class="username">{author}'
        "</a></dt>"
        "<dd><strong>Joined:</strong> Mon Jan 05, 2015 8:00 pm</dd></dl>"
        '<div class="postbody"><div id="post_content{id}"><h3><a href="#p{id}">Re: {title}</a></h3>'
        '<p class="author">by <strong>{author}</strong> » Tue Mar 1{n}, 2026 9:30 am</p>'
        '<div class="content">{text}</div><div id="sig{id}" class="signature">{sig}</div>'
        "</div></div></div></div>",
        "<blockquote><div><cite>Ana wrote:</cite>{}</div></blockquote>",
    ),
    "phpBB 2": (
        '<tr><td class="row{odd}"><span class="name"><a name="{id}"></a><b>{author}</b></span><br>'
        '<span class="postdetails">Joined: 05 Jan 2015<br>Posts: {user}</span></td>'
        '<td class="row{odd}"><table><tr><td><span class="postdetails">Posted: Tue Mar 1{n}, 2026'
        ' 9:30 am Post subject: </span></td></tr><tr><td colspan="2"><span class="postbody">{text}'
        f"</span></td></tr></table></td></tr><tr><td>Back to top</td><td>{BUTTONS}</td></tr>",
        '</span><table><tr><td><span class="genmed"><b>Ana wrote:</b></span></td></tr><tr>'
        '<td class="quote">{}</td></tr></table><span class="postbody">',
    ),
    "vBulletin": (
        '<li class="postbitlegacy postcontainer" id="post_{id}"><div class="posthead">'
        '<span class="date">03-1{n}-2026, <span class="time">09:30 AM</span></span></div>'
        '<div class="postdetails"><div class="userinfo">'
        '<a class="username" href="member.php?{user}">'
        "<strong>{author}</strong></a><dl><dt>Join Date</dt><dd>Jan 2015</dd></dl></div>"
        '<div class="postbody"><div class="postrow"><h2 class="title">Re: {title}</h2>'
        '<div class="content"><div id="post_message_{id}"><blockquote class="postcontent restore">'
        '{text}</blockquote></div></div></div><blockquote class="signature restore">{sig}'
        f'</blockquote></div></div><div class="postfoot">{BUTTONS}</div></li>',
        '<div class="bbcode_container"><div class="bbcode_quote"><div class="quote_container">'
        '<div class="bbcode_postedby">Originally Posted by Ana</div><div class="message">{}</div>'
        "</div></div></div>",
    ),
    "XenForo": (
        '<li id="post-{id}" class="message" data-author="{author}"><div class="messageUserInfo">'
        f'{WHO}</div><div class="messageInfo primaryContent"><div class="messageContent"><article>'
        '<blockquote class="messageText ugc baseHtml">{text}</blockquote></article></div>'
        '<div class="baseHtml signature">{sig}</div><div class="messageMeta"><span class="DateTime"'
        f' title="Mar 1{{n}}, 2026 at 9:30 AM">Mar 1{{n}}, 2026</span>{BUTTONS}</div></div></li>',
        '<div class="bbCodeBlock bbCodeQuote"><aside><div class="attribution type">Ana said:</div>'
        '<blockquote class="quoteContainer"><div class="quote">{}</div>'
        '<div class="quoteExpand">Click to expand...</div></blockquote></aside></div>',
    ),
    "Invision": (
        '<article id="elComment_{id}" class="cPost ipsComment"><aside class="ipsComment_author">'
        f'<h3>{WHO}</h3></aside><div class="ipsColumn"><div data-commentid="{{id}}"'
        f' class="ipsComment_content"><div class="ipsComment_meta">Posted {TIME}</div>'
        '<div class="cPost_contentWrap"><div data-role="commentContent" class="ipsType_richText">'
        f'{{text}}</div><ul class="ipsComment_controls"><li>{BUTTONS}</li></ul>'
        '<div data-role="memberSignature">{sig}</div></div></div></div></article>',
        '<blockquote class="ipsQuote"><div class="ipsQuote_citation">Ana said:</div>'
        '<div class="ipsQuote_contents"><p>{}</p></div></blockquote>',
    ),
    "SMF": (
        '<div class="windowbg{odd}"><div class="post_wrapper"><div class="poster"><h4>'
        '<a href="index.php?action=profile;u={user}">{author}</a></h4></div><div class="postarea">'
        '<div class="keyinfo"><h5 id="subject_{id}"><a href="index.php?topic=1.msg{id}#msg{id}">'
        'Re: {title}</a></h5><div class="smalltext">« <strong>Reply #{n} on:</strong> March 1{n},'
        ' 2026, 09:30:00 AM »</div></div><div class="post"><div class="inner" id="msg_{id}">{text}'
        '</div></div></div><div class="signature">{sig}</div></div></div>',
        '<div class="quoteheader"><div class="topslice_quote">Quote from: Ana</div></div>'
        '<blockquote class="bbc_standard_quote">{}</blockquote>',
    ),
    "MyBB": (
        f'<div class="post" id="post_{{id}}"><div class="post_author"><strong>{WHO}</strong></div>'
        '<div class="post_content"><div class="post_head"><span class="post_date">03-1{n}-2026,'
        ' 09:30 AM</span></div><div class="post_body scaleimages" id="pid_{id}">{text}</div>'
        f'<div class="signature">{{sig}}</div></div><div class="post_controls">{BUTTONS}'
        f"</div></div>",
        '<blockquote class="mycode_quote"><cite>Ana Wrote:</cite>{}</blockquote>',
    ),
    "Lithium": (
        '<div class="lia-linear-display-message-view"><div class="lia-message-view-wrapper"'
        f' data-message-id="{{id}}"><div class="lia-message-author-username">{WHO}</div>'
        '<span class="DateTime"><span class="local-date">\u200e03-1{n}-2026</span> '
        '<span class="local-time">09:30 AM</span></span><div class="lia-message-body">'
        '<div class="lia-message-body-content">{text}<div class="UserSignature">{sig}</div></div>'
        "</div></div></div>",
        "<blockquote><hr>@Ana wrote:<br>{}<hr></blockquote>",
    ),
    "bbPress": (
        '<div id="post-{id}" class="bbp-reply-header"><span class="bbp-reply-post-date">March 1{n},'
        ' 2026 at 9:30 am</span><a href="#post-{id}">#{id}</a></div>'
        '<div class="user-id-{user} topic-author post-{id} reply"><div class="bbp-reply-author">'
        f'{WHO}</div><div class="bbp-reply-content"><p>{{text}}</p></div></div>',
        "</p><blockquote><p>{}</p></blockquote><p>",
    ),
    "Drupal": (
        f'<article class="comment" id="comment-{{id}}"><footer>Submitted by {WHO} on {TIME}'
        f"</footer>"
        '<h3><a href="/comment/{id}#comment-{id}">Point {n}</a></h3><div class="content">'
        '<div class="field field--name-comment-body">{text}</div></div></article>',
        "<blockquote>{}</blockquote>",
        f'<article class="node node--type-forum" data-id="{{id}}">'
        f'<div class="submitted">By {WHO} on'
        f' {TIME}</div><div class="field field--name-body"><p>{{text}}</p></div></article>',
    ),
    "NodeBB": (
        f'<li component="post" data-pid="{{id}}"><div class="post-header">{WHO} '
        f'<span class="timeago"'
        ' title="2026-03-1{n}T09:30:00"></span></div><div class="content" itemprop="text">{text}'
        f'</div><div class="post-footer">{BUTTONS}</div></li>',
        "<blockquote><p>{}</p></blockquote>",
    ),
    "WoltLab": (
        '<li id="post{id}"><article class="wbbPost message" data-post-id="{id}">'
        f'<aside class="messageSidebar">{WHO}</aside><div class="messageContent"><header>'
        '<span class="datetime">1{n}. März 2026, 09:30</span></header><div class="messageBody">'
        '<div class="messageText">{text}</div></div><footer>{sig}</footer></div></article></li>',
        '<blockquote class="quoteBox"><div class="quoteBoxTitle">Zitat von Ana</div>{}'
        "</blockquote>",
    ),
    "questions and answers": (
        '<div class="answer" data-answerid="{id}"><div class="votecell">7</div><div class="cell">'
        f'<div class="s-prose">{{text}}</div><div class="user-info">answered {TIME} {WHO}</div>'
        "</div></div>",
        "<blockquote>{}</blockquote>",
        '<section id="question-{id}"><div class="question-text"><p>{text}</p></div>'
        f"<div>asked {TIME} {WHO}</div></section>",
    ),
    "Blackboard Original": (
        '<div class="dbThread"><input type="checkbox" name="formCBs" value="{id}"><dl>'
        "<dt>Thread:</dt><dd>{title}</dd><dt>Author:</dt><dd>{author}</dd><dt>Posted Date:</dt>"
        "<dd>March 1{n}, 2026 9:30 AM</dd><dt>Status:</dt><dd>Published</dd></dl>"
        '<div class="dbThreadBody"><div class="vtbegenerated">{text}</div></div>'
        '<div class="dbThreadFooter"><a href="#">Reply</a></div></div>',
        "<blockquote>{}</blockquote>",
    ),
    "misleading names": (
        f'<div class="post-details" data-id="{{id}}">{WHO} {TIME}<div class="text">{{text}}</div>'
        "</div>",
        "<blockquote>{}</blockquote>",
    ),
    "bare table": (
        '<tr><td bgcolor="#ccc"><a name="{id}"></a><b>{author}</b> - 1{n}.03.2026 09:30</td></tr>'
        '<tr><td valign="top">{text}</td></tr>',
        "<blockquote>{}</blockquote>",
    ),
}


def post(template, n, text, author, first_id=5000):
    fields = {"id": first_id + n, "n": n % 10, "odd": n % 2 + 1, "user": len(author)}
    return template.format(text=text, author=escape(author), title=TITLE, sig=SIGNATURE, **fields)


def framed(content, title=TITLE, head=""):
    related = "".join(
        f'<li><h4><a href="/threads/other.{n}/">Another subject entirely, number {n}</a></h4>'
        f'<a href="/member/{n}">Someone {n}</a> Feb {n}, 2026</li>'
        for n in (7, 8, 9)
    )
    return (
        f'<!DOCTYPE html><html lang="en"><head><title>{title} - Biology</title>{head}</head><body>'
        '<nav><a href="/">Home</a></nav><div class="notice">Please read the rules before you write,'
        " and be kind to one another. This site uses cookies to remember who you are.</div>"
        f'<h1>{title}</h1>{content}<a href="/reply">Reply</a><ul class="similar-threads">{related}'
        "</ul><footer>Copyright 2026, with all rights reserved</footer></body></html>"
    )


def thread(engine, count=4):
    reply, quotation, *opening = ENGINES[engine]
    texts = [TEXTS[0], quotation.format(QUOTED) + TEXTS[1], *TEXTS[2:]][:count]
    posts = "".join(
        post(opening[0] if opening and not n else reply, n, text, AUTHORS[n])
        for n, text in enumerate(texts)
    )
    return framed(f"<table>{posts}</table>" if reply.startswith("<tr") else f"<div>{posts}</div>")
