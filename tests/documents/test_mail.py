"""EML, MBOX and MSG."""

import base64
import struct
from email.message import EmailMessage

import pytest

from cocite_gateway.readers.model import TooLarge
from tests.support.files import by_anchor, column, compound_file, pdf, read, tables_of, text_of, zipped


def letter(
    body="The ferry costs €40.", subject="Fares", subtype="plain", date="Tue, 05 Mar 2024 09:00:00 +0000", **files
):
    message = EmailMessage()
    message["From"], message["Subject"], message["Date"] = "Åsa Venn <asa@example.org>", subject, date
    message.set_content(body, subtype=subtype, cte="quoted-printable")
    for name, content in files.items():
        if isinstance(content, EmailMessage):
            message.add_attachment(content)
        else:
            message.add_attachment(content, "application", "octet-stream", filename=name.replace("_", "."))
    return message


@pytest.mark.parametrize(
    "save",
    [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"), lambda text: text.encode("utf-16")],
)
def test_a_letter_has_its_sender_date_and_subject(save):
    reading = read("saved", save(letter().as_bytes().decode()))
    about = reading.metadata
    assert (about.author, about.date, about.title) == ("Åsa Venn", "2024-03-05", "Fares")
    assert about.document_type == "mail"
    assert text_of(reading).endswith("\nThe ferry costs €40.")


def test_attachments_are_read_and_a_damaged_one_costs_nothing_else():
    files = {
        "plan_pdf": pdf([], column(["The pier is long."])),
        "bad_docx": b"PK\x03\x04",
        "fees_csv": b"Boat,Fee\nTern,4",
    }
    reading = read("a.eml", letter(**files, inner=letter("The inner note.", note_txt=b"Deep down.")).as_bytes())
    texts = by_anchor(reading, "attachment")
    assert (texts["plan.pdf"], texts["message.eml/note.txt"]) == ("The pier is long.", "Deep down.")
    assert [each.anchor.page for each in reading.passages if each.anchor.attachment == "plan.pdf"] == [2]
    assert tables_of(reading) == [[["Boat", "Fee"], ["Tern", "4"]]]
    assert reading.warning.startswith("attachment bad.docx: it was left out: it is damaged")


@pytest.mark.parametrize(
    ("body", "subtype"),
    [
        ("On 4 March 2024, Bo <bo@example.org>\nwrote:\n> It is €35.\n\nNo, it is €40.", "plain"),
        ("No, it is €40.\n\n-----Original Message-----\nFrom: Bo\nIt is €35.", "plain"),
        ("No, it is €40.\n\nFrom: Bo\nSent: Monday\n\nIt is €35.", "plain"),
        ('<p>No, it is €40.</p><div class="gmail_quote">Bo wrote:<blockquote>It is €35.</blockquote></div>', "html"),
        ("<p>No, it is €40.</p><p><b>From:</b> Bo<br><b>Sent:</b> Monday</p><p>It is €35.</p>", "html"),
    ],
)
def test_a_quoted_letter_is_not_counted_again_unless_it_is_forwarded(body, subtype):
    assert text_of(read("a.eml", letter(body, "Re: Fares", subtype).as_bytes())).endswith("Re: Fares\nNo, it is €40.")
    assert "It is €35." in text_of(read("a.eml", letter(body, "Fwd: Fares", subtype).as_bytes()))


def test_each_letter_of_a_mailbox_is_a_place():
    letters = letter("One.\nFrom here we sail."), letter("Two.", "Piers", date="6 Mar 2024 10:00 +0100")
    box = b"".join(b"From asa@example.org Tue Mar  5 09:00:00 2024\n" + each.as_bytes() + b"\n" for each in letters)
    texts = by_anchor(read("a.mbox", box), "heading")
    assert list(texts) == ["Åsa Venn, 2024-03-05, Fares", "Åsa Venn, 2024-03-06, Piers"]
    assert "From here we sail." in texts["Åsa Venn, 2024-03-05, Fares"]


def storage(header, streams, numbers=()):
    listed = [struct.pack("<IIQ", tag, 6, value) for tag, value in (*numbers, *((tag, 0) for tag in streams))]
    own = {
        f"__substg1.0_{tag:08X}": each.encode("utf-16-le") if isinstance(each, str) else each
        for tag, each in streams.items()
    }
    return own | {"__properties_version1.0": header + b"".join(listed)}


def test_an_outlook_message():
    texts = {
        0x0037001F: "Fares",
        0x1000001F: "The ferry costs €40.",
        0x0C1A001F: "Åsa Venn",
        0x0C1F001F: "asa@example.org",
    }
    message = storage(struct.pack("<8x4I8x", 0, 1, 0, 1), texts, [(0x00390040, 133541028000000000)])
    attached = storage(bytes(8), {0x3707001F: "note.txt", 0x37010102: b"The pier is long."}, [(0x37050003, 1)])
    reading = read("a.msg", compound_file(message | {"__attach_version1.0_#00000000": attached}))
    assert (reading.metadata.author, reading.metadata.date, reading.metadata.title) == (
        "Åsa Venn",
        "2024-03-05",
        "Fares",
    )
    assert text_of(reading).endswith("The ferry costs €40.\nThe pier is long.")


def test_limits_on_attachments_are_named():
    with pytest.raises(TooLarge, match="COCITE_MAX_ATTACHMENTS"):
        read("a.eml", letter(a_txt=b"A.", b_txt=b"B.").as_bytes(), max_attachments=1)
    reading = read("a.eml", letter(inner=letter(a_txt=b"Deep down.")).as_bytes(), max_attachment_depth=1)
    assert "COCITE_MAX_ATTACHMENT_DEPTH" in reading.warning
    assert "Deep down." not in text_of(reading)


@pytest.mark.parametrize(
    ("page", "codec", "text"),
    [(874, "cp874", "เรือ"), (936, "gbk", "渡輪票价"), (950, "cp950", "渡輪"), (38598, "iso8859_8", "מעבורת")],
)
def test_outlook_in_any_code_page_with_a_message_inside(page, codec, text):
    headers = "From: =?iso-8859-1?Q?M=F6ller=2C_Ida?= <ida@example.org>\r\n"
    message = storage(bytes(32), {0x1000001E: text.encode(codec), 0x007D001F: headers}, [(0x3FFD0003, page)])
    inner = storage(bytes(24), {0x1000001F: "The pier is long."})
    attached = storage(bytes(8), {0x3001001F: "Piers", 0x3701000D: inner})
    reading = read("a.msg", compound_file(message | {"__attach_version1.0_#00000000": attached}))
    assert text_of(reading).endswith(f"{text}\nThe pier is long.")
    assert reading.metadata.author == "Ida Möller"


def raw(body, subject="Fares", kind="text/plain"):
    return f"From: a@example.org\nSubject: {subject}\nMIME-Version: 1.0\nContent-Type: {kind}\n\n{body}"


def test_a_label_is_read_as_browsers_read_it():
    message = raw("It takes 3\x964 hours, for \x809.", "=?ISO-8859-1?Q?=809?=", "text/plain; charset=ISO-8859-1")
    assert text_of(read("a.eml", message.encode("latin-1"))).endswith("Subject: €9\nIt takes 3–4 hours, for €9.")


def parts(*bodies):
    return "".join(f"--B\nContent-Type: {kind}\n\n{body}\n" for kind, body in bodies) + "--B--\n"


PIER = "The pier is long."


@pytest.mark.parametrize(
    "message",
    [
        raw(f"See this.\n\nFrom: Bo\nSent: Monday\n\n{PIER}", "[EXT] FW: Piers"),
        raw(f"See this.\n\n--- Forwarded message ---\nFrom: Bo\nSubject: Piers\n\n{PIER}", "Re: Piers"),
        raw(f"Booked.\n\nFrom: Eldby\nDate: 2 May\nTo: Ulvik\n\n{PIER}", "Re: Booking"),
        raw(parts(("text/plain", PIER), ("text/html", "<p>&nbsp;</p>")), kind="multipart/alternative; boundary=B"),
        raw(
            parts(
                ("message/rfc822\nContent-Transfer-Encoding: base64", base64.encodebytes(raw(PIER).encode()).decode())
            ),
            kind="multipart/mixed; boundary=B",
        ),
        letter(pack_zip=zipped({"a.txt": PIER})).as_string(),
        f"From \n{raw('One.')}\n\nFrom \n{raw(PIER)}",
    ],
    ids=["tagged", "retitled", "booking", "empty page", "encoded letter", "zip", "bare separator"],
)
def test_no_text_is_dropped(message):
    assert text_of(read("a.eml", message)).endswith(PIER)


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("On 4 May, Bo wrote:\n> It is dear. What is\n> the fare?\n\n€9.\n\n> It sank.\n\nIt did not.", "text/plain"),
        (
            '<div class="gmail_quote"><div>On 4 May, Bo wrote:</div><blockquote>It is dear. What is the fare?'
            "</blockquote><div>€9.</div><blockquote>It sank.</blockquote><div>It did not.</div></div>",
            "text/html",
        ),
    ],
)
def test_a_reply_between_quotes_keeps_the_question_that_it_answers(body, kind):
    reading = read("a.eml", raw(body, "Re: Fares", f"{kind}; charset=utf-8"))
    assert text_of(reading).endswith("Re: Fares\nWhat is the fare?\n€9.\nIt did not.")
    assert "quotes were left out" in reading.warning


def test_each_letter_of_a_mailbox_is_a_document_of_its_writer(client):
    def boxed(name, status="0001"):
        return f"From \nX-Mozilla-Status: {status}\nFrom: {name} <x@example.org>\nDate: 4 May 2024 10:00\n\n{PIER}\n\n"

    ids = client.add_file("in.mbox", (boxed("Ida") + boxed("Deleted", "0009") + boxed("Bo")).encode())
    assert sorted(each.metadata.author for each in client.documents()) == ["Bo", "Ida"]
    assert client.add_file("in.mbox", boxed("Bo", "0000").encode(), wait=False) == ids[1:]


def test_an_invitation_keeps_its_time_and_place():
    event = """BEGIN:VCALENDAR\nBEGIN:VTIMEZONE\nDTSTART:16010101T030000\nEND:VTIMEZONE\nBEGIN:VEVENT
SUMMARY;LANGUAGE=en:Review\nDTSTART;TZID="(UTC+01:00) Oslo":20240312T140000\nDTEND:20240312T143000Z
LOCATION:Pier 4\\, El\n dby\nBEGIN:VALARM\nSUMMARY:Alarm\nEND:VALARM\nEND:VEVENT\nEND:VCALENDAR"""
    message = letter("Please come.")
    message.add_alternative(event, subtype="calendar")
    assert text_of(read("a.eml", message.as_bytes())).endswith(
        "Please come.\nEvent: Review\nStarts: 2024-03-12 14:00 (UTC+01:00) Oslo\nEnds: 2024-03-12 14:30 UTC"
        "\nPlace: Pier 4, Eldby"
    )


def test_a_letter_warns_of_hidden_text():
    message = letter("<p hidden>The old fare was nine pounds.<p>It is £7.", subtype="html")
    assert "The old fare" in read("a.eml", message.as_bytes()).warning


@pytest.mark.parametrize(("encoding", "is_in_doubt"), [("cp1252", True), ("utf-8", False)])
def test_a_letter_warns_of_a_guessed_encoding(encoding, is_in_doubt):
    reading = read("a.eml", "From: a@example.org\n\nThe café charges £7 for a crêpe.".encode(encoding))
    assert ("encoding is taken to be" in reading.warning) == is_in_doubt


@pytest.mark.parametrize(("label", "is_in_doubt"), [("utf-8", True), ("windows-1252", False)])
def test_an_attachment_whose_label_is_wrong_warns_of_the_guess(label, is_in_doubt):
    message, text = letter(), "The café charges £7 for a crêpe."
    message.add_attachment(text.encode("cp1252"), "text", "plain", filename="menu.txt", params={"charset": label})
    reading = read("a.eml", message.as_bytes())
    assert ("The café charges" if is_in_doubt else text) in text_of(reading)
    assert ("encoding is taken to be" in reading.warning) == is_in_doubt
