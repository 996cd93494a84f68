"""The roles of the parts of a post: its message, and what a forum puts around that."""

from .vocabulary import define

_POSTS = ("post", "comment", "message", "msg", "reply", "answer", "question")
_TEXTS = ("text", "body", "content", "message", "msg", "copy")

#: What a user wrote, or a wrapper of that.
MESSAGE = define(
    "message",
    rf"(?:{'|'.join(_POSTS)})(?:{'|'.join(_TEXTS)})",
    ", ".join(f"{post} {text}" for post in _POSTS for text in _TEXTS) + ", user content",
)
#: Text of any kind, which in a post is likely to be its message.
WRITING = define("writing", r"content|text|txt|body|message|msg|md|markdown|prose|post|comment")
#: What a message holds, however like a message it looks.
QUOTATION = define("quotation", r"<blockquote|<pre|.*quote.*|code(?:box|block)?|spoiler")
SIGNATURE = define("signature", r".*signatur.*")
#: Holds a user's name, and perhaps more.
USER = define("user", r"<cite|user(?:link|text)?|poster|commenter|pseudo")
#: What a forum says of a post's author.
PROFILE = define(
    "profile",
    r".*profile|.*avatar|user(?:info|title|stats)|rank|badges?|flair|reputation|location",
    "user info, user title, user extras, author info, post count",
)
JOIN_DATE = define("join date", r"join(?:ed|date)|regdate", "join date, member since, last seen")
#: What a reader can do with a post, and what others did.
ACTIONS = define(
    "actions",
    r"""<button | @button | btn | actions? | buttons? | controls | reply | permalink | report
    | (?:up|down)?vot(?:es?|ers|ing) | score | reactions? | likes? | thanks | rating | karma""",
)
EDIT_NOTE = define(
    "edit note", r"(?:last)?edited|lastedit|modified", "last edit, edit note, edit reason"
)
ATTACHMENT = define("attachment", r"attach(?:ments?|box|ed)?")
#: Holds the start of posts that stand elsewhere.
LATEST = define(
    "latest",
    r"recent(?:comments|posts)|pingback|trackback",
    "latest comments, recent comments, latest posts, recent posts, latest topics, recent topics",
)
#: Holds the replies to the post before it.
REPLIES = define("replies", r"child(?:ren)?|replies|indent(?:ed)?|nested|sub(?:tree|comments?)")
#: Marks a site whose pages are discussions, though it calls its posts comments.
DISCUSSION = define("discussion", r"<shreddit-(?:post|comment)")
