"""The one command table. Keys, typed and spoken words, the help and the manual all come from it."""

from __future__ import annotations

from collections.abc import Callable

from icare.navigator import lists, manual, tutorial
from icare.navigator.moving import (
    asides,
    boards,
    items,
    jumps,
    letters,
    levels,
    points,
    reading,
    searching,
    timeline,
    topics,
)
from icare.navigator.table import NUMBER as NUMBER
from icare.navigator.table import Command as Command
from icare.navigator.table import both_ways, row
from icare.navigator.tasks import (
    bookmarks,
    catching_up,
    exporting,
    habits,
    marking,
    planning,
    sites,
    taste,
    writing,
)
from icare.navigator.turn import Turn


def _listen(turn: Turn) -> None:
    from icare.navigator.requests import listen

    listen(turn)


def _step(turn: Turn, way: str) -> None:
    from icare.navigator.requests import obey_words

    obey_words(turn, f"{way} {levels.kind_in_focus(turn)}")


def _is_command(words: str) -> bool:
    from icare.navigator.phrases.phrasing import match

    return match(words) is not None


def _marks(what: str, run: Callable[..., None]) -> list[Command]:
    def phrases(*states: str) -> str:
        return ", ".join(f"mark {what} {as_}{state}" for state in states for as_ in ("", "as "))

    return [
        row("", phrases("heard", "read"), run, heard=True),
        row("", phrases("unheard", "unread"), run, heard=False),
    ]


def _switch(on: str, off: str, key: str, said_on: str, said_off: str) -> list[Command]:
    return [
        row("", on, habits.switch, setting=key, value=True, said=said_on),
        row("", off, habits.switch, setting=key, value=False, said=said_off),
    ]


_LINKS = "link", "attachment"

# fmt: off
GROUPS: dict[str, list[Command]] = {
    "Moving": [
        *both_ways("t", "topic, segment", topics.move_by_topic),
        *both_ways("h", "post, message, reply", reading.move_by_post),
        *both_ways("d", "thread, discussion", boards.move_by_thread),
        *both_ways("u", "unread, unread post, new post, unheard", catching_up.move_by_unread),
        *both_ways("b", "board, forum", boards.move_by_board),
        *both_ways("p", "paragraph", reading.move_by_paragraph),
        *both_ways("j", "sentence, line, row", letters.move_by_line),
        row("", "next, next one", _step, "the next of what you last moved to", way="next"),
        row("", "previous, previous one", _step, way="previous"),
        row("Enter", "open, open thread, enter, go there", levels.open_here,
            "open, or read this post"),
        row("Backspace", "back, go back, undo", timeline.go_back, "back to before the jump"),
    ],
    "Lists and numbers": [
        row("l", "list", lists.list_here, "list the threads or topics here"),
        row("", "list topics, topics, outline", lists.list_topics),
        row("", "list all topics", lists.list_all_topics, "a long thread's topics, not by group"),
        row("", "list threads, threads, list discussions", lists.list_threads),
        row("", "list boards, boards", lists.list_boards),
        row("", "go to N, N, open N, choose N", lists.choose, "choose from the list"),
        row("", "go to topic N, topic N, open topic N", topics.go_to_topic),
        row("", "go to thread N, thread N, open thread N", boards.go_to_thread),
        row("", "go to board N, board N, open board N", boards.go_to_board),
        row("", "go to post N, post N, read post N", reading.go_to_post, "a post of this topic"),
    ],
    "Topics and points": [
        row("", "first topic, top", topics.go_to_end_topic, index=0),
        row("", "last topic, final topic", topics.go_to_end_topic, index=-1),
        row("", "start of topic, entry point", topics.go_to_own_topic),
        row("Right", "right, next sibling", levels.go_sideways, "next topic at this level", by=1),
        row("Left", "left, previous sibling", levels.go_sideways, "previous topic at this level",
            by=-1),
        row("Down", "down, go down, narrower topic", levels.go_down, "the topic under this one"),
        row("Up", "up, go up, parent topic", levels.go_up, "the topic above this one"),
        row("L", "list points, points", lists.list_points, "list a big topic's points"),
        row("]", "next point", points.move_by_point, by=1),
        row("[", "previous point", points.move_by_point, by=-1),
        row("", "go to point N, point N", points.go_to_point),
    ],
    "Reading": [
        row("", "read, read post, read this, read this post, read that", reading.read_post,
            "read this post"),
        row("a", "read all, read on, say all, read everything", reading.read_all,
            "read all from here"),
        row("Space", "carry on, continue, resume, more, go on, keep reading", reading.carry_on,
            "pause, or carry on"),
        row("Escape", "stop, pause, stop reading, be quiet", asides.stop, "stop reading"),
        row("z", "summary, read summary, summarise, summarize", asides.say_summary),
        row("", "thread summary, summary of thread", asides.say_thread_summary),
        row("w", "where am I, where, who wrote this", asides.say_where),
        row(".", "repeat, again, say again, repeat that, say that again", asides.repeat),
        row("i", "in full, read in full, full text, unfold, symbol by symbol, line by line",
            asides.say_in_full, "what is folded, or a formula or code by its symbols"),
        row(")", "next word", letters.move_by_word, by=1),
        row("(", "previous word", letters.move_by_word, by=-1),
        row(";", "spell, spell that, spell it, spell this, spell word", letters.spell_here,
            "spell; again for the spelling alphabet"),
        row("", "spell author, spell name", letters.spell_author),
        row("", "spell WORDS, how do you spell WORDS", letters.spell_word,
            "spell a word as this post writes it"),
        row("", "how long is left, time left, how much is left, how long left",
            planning.say_time_left),
    ],
    "Catching up": [
        row("W", "what's new, news, digest, anything new, catch up", catching_up.say_whats_new),
        row("", "what changed, what has changed, what was edited", catching_up.say_what_changed,
            "what an edit changed"),
    ],
    "Marking and muting": [
        row("", "mark heard, mark as heard, mark read, mark as read", marking.mark_here,
            "mark the post, topic, thread or board that you are on", heard=True),
        row("", "mark unheard, mark as unheard, mark unread, mark as unread", marking.mark_here,
            heard=False),
        *_marks("post", marking.mark_post),
        *_marks("topic", marking.mark_topic),
        *_marks("thread", marking.mark_thread),
        *_marks("board", marking.mark_board),
        row("", "mute, mute this", marking.mute_here, "mute this topic or thread", muted=True),
        row("", "unmute, unmute this", marking.mute_here, muted=False),
        row("", "mute topic, mute this topic", marking.mute_topic, muted=True),
        row("", "unmute topic, unmute this topic", marking.mute_topic, muted=False),
        row("", "mute thread, mute this thread", marking.mute_thread, muted=True),
        row("", "unmute thread, unmute this thread", marking.mute_thread, muted=False),
        row("", "list muted, muted, muted threads", marking.list_muted),
    ],
    "Dates and bookmarks": [
        row("", "show deadlines, deadlines, dates, due dates", planning.show_deadlines,
            "the sentences here that name a date"),
        row("", "board deadlines", planning.show_deadlines, scope="board"),
        row("", "all deadlines", planning.show_deadlines, "on all your boards", scope="all"),
        row("#", "add bookmark, bookmark, bookmark this, bookmark that, add a bookmark,"
            " bookmark this post",
            bookmarks.add_bookmark),
        row("", "note WORDS, add bookmark WORDS, bookmark WORDS", bookmarks.add_bookmark,
            "bookmark with a note"),
        row("", "bookmarks, my bookmarks", bookmarks.list_bookmarks),
        row("", "delete bookmark, remove bookmark", bookmarks.delete_bookmark),
    ],
    "Jumping": [
        *both_ways("s", "staff answer, staff post, answer", jumps.move_by_answer,
            "staff answer, instructor's answer, find instructor's answer, teacher's answer,"
            " accepted answer, what did the instructor say"),
        *both_ways("m", "reply to me", jumps.move_by_reply_to_her,
            "replies to me, replies to my posts, my replies"),
        row("o", "parent post, parent, answered post, original post, what does this answer",
            reading.go_to_answered_post, "the post that this one answers"),
        row("*", "key post, next key post, best reply", reading.go_to_key_post, "next best reply"),
        *both_ways("", "post of mine, post by me", jumps.move_by_her_post, "my posts, my post"),
        *both_ways("", "by this author, by same author", jumps.move_by_author),
        *both_ways("", "post by WORDS, post from WORDS", jumps.move_by_author,
            "posts by WORDS, posts from WORDS"),
        *both_ways("", "unanswered, unanswered question", jumps.move_by_unanswered,
            "unanswered, unanswered questions"),
        row(",", "skip, skip this, skip branch, skip quote, skip code", jumps.go_past,
            "past this quotation, code or branch"),
    ],
    "Links, code and formulas": [
        *both_ways("k", "link", items.move_by_item, kinds=_LINKS),
        *both_ways("c", "code, code block", items.move_by_item, kinds=("code",)),
        *both_ways("e", "equation, formula", items.move_by_item, kinds=("equation",)),
        *both_ways("q", "quotation, quote", items.move_by_item, kinds=("quotation",)),
        *both_ways("g", "image, picture, graphic", items.move_by_item, kinds=("image",)),
        *both_ways("", "table", items.move_by_item, kinds=("table",)),
        *both_ways("", "attachment", items.move_by_item, kinds=("attachment",)),
        row("", "list links, links", items.list_items, kinds=_LINKS),
        row("", "list attachments, attachments", items.list_items, kinds=("attachment",)),
        row("y", "copy, copy that, copy this, copy it", items.copy_here,
            "copy this link, code, formula or post"),
        row("", "copy link, copy address", items.copy_kind, kinds=(*_LINKS, "image")),
        row("", "copy code", items.copy_kind, kinds=("code",)),
        row("", "copy equation, copy formula", items.copy_kind, kinds=("equation",)),
        row("", "copy post", items.copy_post),
        row("", "open link, open attachment, open image, follow link", items.open_link),
        row("", "save, save that, save attachment, save image, save link, download",
            items.save_item, "save this attachment, image or link"),
        row("", "open in browser, open page", items.open_page, "this post's page on the site"),
    ],
    "Search and voice": [
        row("/", "find, search", searching.ask_for_words, "search here"),
        row("", "find WORDS, search for WORDS, search WORDS", searching.find),
        *both_ways("f", "result, match", searching.move_by_result),
        row("", "list results, results", searching.list_results),
        row("", "search thread for WORDS, search this thread for WORDS", searching.find,
            scope="thread"),
        row("", "search board for WORDS, search this board for WORDS", searching.find,
            scope="board"),
        row("", "search all boards for WORDS, search everywhere for WORDS", searching.find,
            scope="all"),
        row("", "search staff for WORDS", searching.find, staff=True),
        row("", "search unread for WORDS", searching.find, unread=True),
        row("", "search wider, wider", searching.widen),
        row("", "only staff, staff only", searching.narrow, "narrow the search", staff=True),
        row("", "only unread, unread only", searching.narrow, "narrow the search", unread=True),
        row("", "only by WORDS, only from WORDS", searching.narrow, "narrow it to an author"),
        row("v", "listen", _listen, "speak a command"),
        row("V", "dictate, dictate search", searching.dictate, "speak a longer search"),
        *_switch("hands free on, hands free", "hands free off, stop listening",
            "listening.hands_free", "Hands free is on.", "Hands free is off."),
    ],
    "Writing": [
        row("r", "reply, reply to this, write a reply, answer this", writing.reply),
        row("", "reply with WORDS, reply WORDS", writing.reply),
        row("", "dictate reply, dictate a reply", writing.reply, means="dictation"),
        row("", "reply in editor, reply in my editor", writing.reply, means="editor"),
        row("n", "new thread, start a thread, new discussion", writing.start_thread),
        row("", "new thread called WORDS, new thread WORDS", writing.start_thread),
        row("", "drafts, my drafts", writing.list_drafts),
        row("", "send draft, send, send it, send reply", writing.send_draft),
        row("", "edit draft", writing.edit_draft),
        row("", "edit draft in editor, editor", writing.edit_draft, means="editor"),
        row("", "delete draft, discard draft", writing.delete_draft),
        row("", "my progress, progress, how am I doing", planning.say_progress,
            "what you have posted in a graded discussion"),
    ],
    "Timeline": [
        row("", "timeline, time line, what has been going on, what's been going on",
            timeline.open_timeline, "how the board's topics developed"),
        row("", "thread timeline", timeline.open_timeline, of_thread=True),
        *(row("", f"timeline by {unit}", timeline.open_timeline, unit=unit)
            for unit in ("post", "thread", "day", "week")),
        row("", "play curve, curve, tone", timeline.play_curve, "the timeline as a tone"),
    ],
    "Boards and sites": [
        row("", "add board, add a board", sites.ask_for_source, "add an address or a file"),
        row("", "add board WORDS", sites.add),
        row("", "all forums, add all forums, forums, my courses, courses", sites.add_all_forums,
            "add and list all your forums on this site"),
        row("", "remove board", sites.remove_board),
        row("", "sync, refresh, update, check for new posts", sites.sync, "fetch what changed"),
        row("R", "sign in, log in, login", sites.renew, "sign in again"),
        *(row("", f"export {what}, export {what} WORDS, export this {what}", exporting.export,
            "save it as a page; you may add: as text, with private posts", what=what)
            for what in ("topic", "thread", "board")),
    ],
    "Your habits": [
        row("<", "fewer topics, less topics", taste.change_detail, by=-1),
        row(">", "more topics", taste.change_detail, by=1),
        row("", "keep setting, keep this setting, keep, keep this, save setting",
            taste.keep_detail, "keep fewer or more topics for good"),
        row("", "start a topic here, start topic here, new topic here", taste.start_topic),
        row("", "join to previous topic, join previous topic, join topic", taste.join_topic,
            "make this topic part of the one that it grew from"),
        *_switch("skip thanks", "hear thanks, read thanks", "reading.skip_thanks",
            "Skipping posts that only say thanks.", "Reading every post."),
        row("+", "faster, speed up", habits.change_rate, by=1),
        row("-", "slower, slow down", habits.change_rate, by=-1),
        row("", "louder, volume up", habits.change_volume, by=1),
        row("", "quieter, softer, volume down", habits.change_volume, by=-1),
        row("", "less detail, less verbose", habits.change_verbosity, "shorter headers", by=-1),
        row("", "more detail, more verbose", habits.change_verbosity, "longer headers", by=1),
        *_switch("tones on", "tones off", "speech.tones", "Tones are on.", "Tones are off."),
        row("", "pronounce WORDS", habits.pronounce, "such as pronounce SQL as sequel"),
        row("", "bind WORDS, rebind WORDS", habits.bind, "such as bind j to next post",
            is_command=_is_command),
    ],
    "Help and leaving": [
        row("?", "help, keys, help me, what can I say", lambda turn: manual.say_keys(turn, GROUPS)),
        row("", "commands, list commands", lambda turn: manual.list_commands(turn, GROUPS),
            "list the typed commands"),
        row("", "help with WORDS, help WORDS",
            lambda turn, words: manual.explain(turn, words, GROUPS),
            "the commands that have those words, or that key"),
        row("", "tutorial, start tutorial", tutorial.begin, "two minutes on the demo"),
        row("", "end tutorial, stop tutorial", tutorial.end),
        row("x", "quit, exit, goodbye", asides.ask_to_exit, "exit, keeping your place"),
        row("", "yes, yeah, go ahead", asides.answer_question, "y does it too", yes=True),
        row("", "no, cancel", asides.answer_question, "n does it too", yes=False),
    ],
}
# fmt: on

COMMANDS = tuple(command for commands in GROUPS.values() for command in commands)
