"""Outlook's MSG, through python-oxmsg."""

from oxmsg import Message

from cocite_gateway.readers.mail.letters import Attachment, Letter

_CONTENT_ID = 0x3712


def letter_in(content: bytes) -> Letter:
    message = Message.load(content)
    letter = Letter(
        sender=message.sender or "",
        recipients=", ".join(each.name or each.email_address for each in message.recipients),
        subject=message.subject,
        date=message.sent_date.date().isoformat() if message.sent_date else "",
    )
    page = message.html_body or ""
    letter.bodies.append((page or message.body or "", bool(page)))
    for each in message.attachments:
        shown_as = each.properties.str_prop_value(_CONTENT_ID)
        if not (shown_as and f"cid:{shown_as}" in page):
            letter.attachments.append(Attachment(each.file_name or "an attached item", each.file_bytes))
    return letter
