"""One small conversation, and the templates that forums and blogs would lay it out in."""

AUTHORS = ["gull_77", "Mara Quay", "oldtiller", "reefknot"]
MESSAGES = [
    "Our floating ramp squeals whenever the tide turns, and the neighbours have started to complain.",
    "Have you tried greasing the hinge at the top? Ours did the same until we did that.",
    "Thanks!",
    "Check that the pontoon is level first, because a twisted ramp wears out any bush you fit.",
]
DAYS = [f"2021-05-{day}" for day in (13, 14, 15, 16)]


def page(body, title="Ramp squeals at low tide"):
    return f"""<!DOCTYPE html><html lang="en"><head><title>{title} | Quay</title></head><body>
    <nav><a href="/">Home</a> <a href="/boats">Boats</a></nav>{body}
    <footer><a href="/terms">Terms of use</a></footer></body></html>"""


def filled(template, numbers=range(4)):
    """Repeat a template, with a post's number, author, day and message in each copy."""
    return "".join(
        template.format(n=n + 1, author=AUTHORS[n], day=13 + n, message=MESSAGES[n])
        for n in numbers
    )


HEADLINE = "<h1>Ramp squeals at low tide</h1>"
ARTICLE = f"""<article class="post">{HEADLINE}<p class="byline">By <a rel="author" href="/author/ann">Ann
Reed</a> on <time>May 1, 2021</time></p><div class="entry-content">
{"<p>The ferry company has replaced the old landing stage at the north quay, after forty winters of salt and wind had worn the timber down to half its thickness.</p>" * 5}
</div></article>"""

#: What goes around the posts, and the template of one.
THREADS = {
    "profile beside message": (
        "{}",
        """<article class="message message--post" id="post-{n}"><div class="message-cell--user">
        <a class="avatar" href="/members/{n}/"><img src="/a/{n}.jpg" alt="{author}"></a>
        <h4 class="message-name"><a class="username" href="/members/{n}/">{author}</a></h4>
        <h5 class="userTitle">Member</h5><dl><dt>Joined</dt><dd>Jan {n}, 2009</dd></dl></div>
        <div class="message-main"><header><ul><li><a href="#post-{n}"><time>May {day}, 2021</time></a></li>
        <li><a href="#post-{n}">#{n}</a></li></ul></header>
        <article class="message-body"><div class="bbWrapper">{message}</div></article>
        <aside class="message-signature"><div class="bbWrapper">Sailing a {n}0 foot sloop out of the north
        harbour since before the new pier was built, and still learning.</div></aside>
        <footer><a href="/reply">Reply</a></footer></div></article>""",
    ),
    "profile after message": (
        "{}",
        """<div class="post bg{n}" id="p{n}"><div class="postbody"><h3><a href="#p{n}">Re: Ramp</a></h3>
        <p class="author">by <strong><a href="./memberlist.php?mode=viewprofile&amp;u={n}">{author}</a></strong>
        » Thu May {day}, 2021 2:03 pm</p><div class="content">{message}</div>
        <div class="notice">Last edited by moderator on Jun 1, 2021 9:00 am, edited 1 time in total.</div>
        <div class="signature">Boat number {n}</div></div><dl class="postprofile"><dt>{author}</dt>
        <dd>Posts: {n}1</dd><dd>Joined: Mon Jan 0{n}, 2009 1:00 pm</dd></dl></div>""",
    ),
    "rows of one table": (
        '<table class="forumline"><tr><th>Author</th><th>Message</th></tr>{}</table>',
        """<tr><td class="row1"><span class="name"><a name="{n}"></a><b>{author}</b></span><br>
        <span class="postdetails">Deckhand<br>Joined: 0{n} Jan 2009<br>Posts: {n}1</span></td>
        <td class="row1"><table><tr><td><span class="postdetails">Posted: Thu May {day}, 2021 2:03 pm
        Post subject: </span></td></tr><tr><td><hr></td></tr><tr><td><span class="postbody">{message}</span>
        <span class="postbody"><br>_________________<br>Boat number {n}</span></td></tr></table></td></tr>
        <tr><td><a href="#top">Back to top</a></td><td><a href="profile.php?u={n}"><img src="p.gif"></a></td></tr>""",
    ),
    "a table for each": (
        '<div id="posts">{}</div>',
        """<table id="post{n}" class="tborder"><tr><td class="thead"><a name="post{n}"></a>05-{day}-2021, 02:03 PM</td>
        <td class="thead">#<a href="showpost.php?p={n}"><strong>{n}</strong></a></td></tr>
        <tr><td class="alt2"><div id="postmenu_{n}"><a class="bigusername" href="member.php?u={n}">{author}</a></div>
        <div class="smallfont">Senior Member</div><div class="smallfont"><div>Join Date: Jan 2009</div></div></td>
        <td class="alt1" id="td_post_{n}"><div id="post_message_{n}">{message}</div>
        <div>__________________<br>Sailing a {n}0 foot sloop out of the north harbour.</div></td></tr></table>""",
    ),
    "a row for the header and one for the message": (
        "<table>{}</table>",
        """<tr><td><b>{author}</b></td><td>{day}.05.2021 14:03</td></tr>
        <tr><td colspan="2">{message}</td></tr>""",
    ),
    "message in a quote": (
        '<ol id="posts">{}</ol>',
        """<li class="postbit" id="post_{n}"><div class="posthead"><span class="date">{day}/05/2021,
        <span class="time">14h03</span></span></div><div class="userinfo"><a class="username"
        href="members/{n}">{author}</a></div><div class="postbody"><div id="post_message_{n}">
        <blockquote class="postcontent restore">{message}</blockquote></div></div></li>""",
    ),
    "headings and paragraphs": (
        "<div>{}</div>",
        """<h4><a href="/user/{n}">{author}</a> wrote on {day} May 2021, 14:03</h4><p>{message}</p>""",
    ),
    "one paragraph each": (
        '<div class="forum">{}</div>',
        """<p><b>{author}</b> - May {day}, 2021 2:03 PM<br>{message}</p>""",
    ),
    "byline under the message": (
        '<div class="thread">{}</div>',
        """<div class="row"><p>{message}</p><p class="posted">Posted by: <a href="https://example.org/{n}">{author}</a>
        | May {day}, 2021 at 02:03 PM</p></div>""",
    ),
    "names that are hashes": (
        "<div>{}</div>",
        """<div class="css-1x9ab"><div class="css-77q1z"><a href="/profile/{n}">{author}</a>
        <span title="2021-05-{day}T14:03:00Z">{n} years ago</span></div><div class="css-k0o2p"><p>{message}</p></div>
        <div class="css-3mm8a"><button>Like</button><button>Reply</button><span>{n}</span></div></div>""",
    ),
    "issue tracker": (
        '<div class="js-discussion">{}</div>',
        """<div class="TimelineItem js-comment-container"><div class="timeline-comment comment" id="issuecomment-{n}">
        <div class="timeline-comment-header"><h3><strong><a class="author" href="/x{n}">{author}</a></strong> commented
        <a href="#issuecomment-{n}"><relative-time datetime="2021-05-{day}T14:03:00Z">May {day}, 2021</relative-time></a></h3>
        <span class="Label">Contributor</span></div><table><tr><td class="comment-body markdown-body"><p>{message}</p></td></tr></table>
        <div class="comment-reactions"><button>👍 {n}</button></div></div></div>
        <div class="TimelineItem"><div class="TimelineItem-body"><a class="author" href="/bot">harbourbot</a> added the
        <a href="/labels/{n}">ramp {n}</a> label <a href="#event-{n}"><relative-time>May {day}, 2021</relative-time></a></div></div>""",
    ),
    "dates that a script fills in": (
        '<ul class="topic">{}</ul>',
        """<li><div class="post-header"><a href="/user/{n}">{author}</a> <span class="timeago"
        title="2021-05-{day}T14:03:00Z"></span></div><div class="content" itemprop="text"><p>{message}</p></div></li>""",
    ),
    "chinese": (
        '<div id="postlist">{}</div>',
        """<div id="post_{n}"><table><tr><td class="pls"><div class="authi"><a href="space-uid-{n}.html">{author}</a></div>
        <p>积分 {n}20</p><p>注册时间 2009-1-{n}</p></td><td class="plc"><div class="authi"><em>发表于 2021-5-{day} 14:03:00</em></div>
        <table><tr><td class="t_f" id="postmessage_{n}">{message}</td></tr></table></td></tr>
        <tr><td></td><td><a href="/r">回复</a></td></tr></table></div>""",
    ),
    "mailing list": (
        '<div class="thread">{}</div>',
        """<div class="email"><div class="email-header"><span class="name">{author}</span>
        <span class="date">{day} May 2021</span></div><pre class="email-body">{message}</pre></div>""",
    ),
    "subject, name and time in a row": (
        '<table summary="posts">{}</table>',
        """<tr><td class="bold l pu"><a name="{n}"></a><a href="/9/ramp#{n}">Re: Ramp</a> by <a class="user"
        href="/{author}">{author}</a>(<span class="m">m</span>): <span class="s"><b>2:03pm</b> On <b>May
        {day}</b>, <b>2021</b></span></td></tr><tr><td id="pb{n}" class="l w pd"><div
        class="narrow">{message}</div><p class="s"><b>{n} Likes</b></p></td></tr>""",
    ),
    "name, message and date on one line": (
        '<table class="table">{}</table>',
        """<tr><td><a href="/u/{n}/x"><img src="a.png"></a> <a href="/u/{n}/x">{author}</a> {message} <small
        class="xgray"><span>5/{day}/2021</span> #{n}</small></td></tr>""",
    ),
    "edit beside the date": (
        '<table class="topic">{}</table>',
        """<tr id="post-{n}"><td class="author"><p class="username"><a
        href="/user/{n}/">{author}</a></p><p>Anmeldungsdatum:<br>{n}. Januar 2009</p><p>Beiträge:
        {n}3</p></td><td class="post"><div class="postinfo"><div class="linklist"><a
        href="/q">Zitieren</a></div><a href="/post/{n}/"><img src="i.png"></a> {day}. Mai 2021 14:03
        (zuletzt bearbeitet: 20. Mai 2021 10:00)</div><div class="text"><p>{message}</p></div><div
        class="signature">Mein Boot {n}</div></td></tr>""",
    ),
    "russian": (
        "<div>{}</div>",
        """<div class="soobsh"><div class="shapka"><a href="/polz/{n}">{author}</a> {day} мая 2021,
        14:03</div><div class="tekst">{message}</div><a href="#o">Ответить</a></div>""",
    ),
    "japanese": (
        '<dl class="thread">{}</dl>',
        """<dt>{n} ：<font color="green"><b>{author}</b></font>：2021/05/{day}(木) 14:03:00
        ID:ab{n}</dt><dd>{message}<br><br></dd>""",
    ),
    "image board": (
        '<div class="thread">{}</div>',
        """<div class="postContainer" id="pc{n}"><div class="post reply" id="p{n}"><div class="postInfo"><span
        class="nameBlock"><span class="name">{author}</span></span> <span
        class="dateTime">05/{day}/21(Thu)14:03:00</span> <a href="#p{n}">No.</a><a
        href="javascript:q">{n}</a></div><blockquote class="postMessage"
        id="m{n}">{message}</blockquote></div></div>""",
    ),
    "labels and rules": (
        "<div>{}</div>",
        """<b>From:</b> {author}<br><b>Date:</b> {day} May 2021 - 02:03 PM<br><br>{message}<hr>""",
    ),
    "mere lines and rules": (
        "<div>{}</div>",
        """<hr><b>{author}</b> <i>May {day}, 2021 2:03 pm</i><p>{message}</p>""",
    ),
    "numbered comments on a bug": (
        "<div>{}</div>",
        """<div class="comment" id="c{n}"><div class="comment_head"><span class="comment_number"><a
        href="show_bug.cgi?id=9#c{n}">Comment {n}</a></span> <span class="comment_user"><span
        class="vcard"><span class="fn">{author}</span></span></span> <span
        class="comment_time">2021-05-{day} 14:03:00 UTC</span></div><div
        class="comment_text">{message}</div></div>""",
    ),
    "date in two parts": (
        "<div>{}</div>",
        """<div class="message-view-wrapper"><div class="quilt-row"><div class="message-author-username"><a
        class="user-name-link"
        href="/t5/user/viewprofilepage/user-id/{n}"><span>{author}</span></a></div><div
        class="message-author-rank">Explorer</div><p class="message-dates"><span class="DateTime"><span
        class="local-date">&lrm;05-{day}-2021</span> <span class="local-time">02:03
        PM</span></span></p></div><div class="message-body"><div
        class="message-body-content"><p>{message}</p></div></div><div class="KudosButton">{n}
        Kudos</div></div>""",
    ),
    "header beside the post's box": (
        '<ul class="bbp-replies"><li class="bbp-body">{}</li></ul>',
        """<div id="post-{n}" class="reply-header"><div class="meta"><span class="reply-post-date">May {day},
        2021 at 2:03 pm</span><a href="/t/#post-{n}">#{n}</a></div></div><div class="loop-item-{n} post-{n}
        reply type-reply"><div class="reply-author"><a href="/users/{n}/" class="author-link"><span
        class="author-name">{author}</span></a><div class="author-role">Participant</div></div><div
        class="reply-content"><p>{message}</p></div></div>""",
    ),
    "profile that spans rows": (
        "<table>{}</table>",
        """<tr><td rowspan="2"><b>{author}</b><br>Regular Member<br>Date Joined Jan 2009<br>Total Posts :
        {n}1</td><td>Posted 5/{day}/2021 2:03 PM (GMT -7)</td></tr><tr><td>{message}</td></tr><tr><td><a
        href="#top">Back to Top</a></td><td></td></tr>""",
    ),
    "a row for the name and one for the date": (
        "<table>{}</table>",
        """<tr><td class="n"><a href="/profile/{n}">{author}</a></td></tr><tr><td class="d">May {day},
        2021</td></tr><tr><td class="m">{message}</td></tr>""",
    ),
    "picture and name link to one page": (
        "<div>{}</div>",
        """<div class="sc-1a2b"><div class="sc-9z"><a href="/{author}"><img src="a.png"></a><div><a
        href="/{author}">{author}</a><span> in reply to </span><a href="/gull_77">gull_77</a></div><time
        datetime="2021-05-{day}">{n} years ago</time></div><div class="sc-3c"><p>{message}</p></div><div
        class="sc-4d"><button>Reply</button><button>Like ({n})</button></div></div>""",
    ),
    "french": (
        "<div>{}</div>",
        """<div class="msg"><p class="entete">Par {author}, le {day}/05/2021 à 14h03</p><p>{message}</p></div>""",
    ),
}

COMMENTS = {
    "list with a box for the message": (
        '<div id="comments"><h2>4 thoughts</h2><ol class="comment-list">{}</ol></div>',
        """<li id="comment-{n}" class="comment depth-1"><article class="comment-body"><footer class="comment-meta">
        <div class="comment-author vcard"><img class="avatar" src="/a.png"><b class="fn">{author}</b>
        <span class="says">says:</span></div><div class="comment-metadata"><a href="#comment-{n}">
        <time datetime="2021-05-{day}T14:03:00+00:00">May {day}, 2021 at 2:03 pm</time></a></div></footer>
        <div class="comment-content"><p>{message}</p></div><div class="reply"><a href="?replytocom={n}">Reply</a></div>
        </article></li>""",
    ),
    "list without one": (
        '<ol class="commentlist">{}</ol>',
        """<li id="comment-{n}"><cite>{author}</cite> Says:<br><small class="commentmetadata">
        <a href="#comment-{n}">May {day}th, 2021 at 2:03 pm</a></small><p>{message}</p></li>""",
    ),
    "terms and definitions": (
        '<dl id="comments-block">{}</dl>',
        """<dt class="comment-author" id="c{n}"><a href="https://blog.example/profile/{n}">{author}</a> said...</dt>
        <dd class="comment-body"><p>{message}</p></dd><dd class="comment-footer"><span class="comment-timestamp">
        <a href="#c{n}">May {day}, 2021 at 2:03 PM</a></span></dd>""",
    ),
    "one line each": (
        '<ul class="comments">{}</ul>',
        """<li class="comment" id="c{n}"><span class="comment-text">{message}</span> –
        <a href="/users/{n}">{author}</a> <span class="comment-date">May {day}, 2021</span></li>""",
    ),
    "german": (
        '<section class="leserkommentare">{}</section>',
        """<div class="beitrag"><p class="kopf">{author} schrieb am {day}. Mai 2021 um 14:03 Uhr:</p>
        <div class="inhalt">{message}</div><a href="#form">Antworten</a></div>""",
    ),
}


def thread(name):
    around, template = THREADS[name]
    return page(HEADLINE + around.format(filled(template)))


def commented(name, numbers=range(4)):
    around, template = COMMENTS[name]
    return page(ARTICLE + around.format(filled(template, numbers)))
