from mushbot.app.messages import Message, Reply
from mushbot.net.dialects import relay_for
from mushbot.net.outbox import Outbox
from mushbot.render.text import Span, Style


def result(number):
    line = (Span(f"roll {number:03} "), Span("won", Style.GOOD))
    return Reply(messages=(Message("#5:1700000000", None, (line,)),))


def drained(outbox):
    return "".join(iter(lambda: outbox.take_command() if outbox else None, None))


def test_a_backlog_goes_without_colour_and_loses_no_word():
    outbox = Outbox(relay_for("tinymux"))
    for number in range(300):
        outbox.add_all(result(number))
    sent = drained(outbox)
    assert sent.count("won") == 300
    assert "roll 000%b%xh%xgwon" in sent
    assert "roll 299 won" in sent
    outbox.add_all(result(300))
    assert "%xgwon" in drained(outbox)
