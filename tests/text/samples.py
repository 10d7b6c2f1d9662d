"""The sample text as other programs would save it, with the names, notes and duplicates that they add."""

import csv
import io
import json
import tarfile
import zipfile
from pathlib import Path

SAMPLE = Path(__file__).parents[2] / "corpus" / "sample.txt"
TEXT = SAMPLE.read_text("utf-8")
WINDOWS_TEXT = TEXT.replace("ی", "ي").replace("\u0654", "")
LINES = [line for line in TEXT.splitlines() if line]
NOISE = "غضنفر"  # Stands wherever a format holds Persian that is no part of the text.


def each(template, separator=""):
    """Every line in the template. {a} and {b} are its two parts, cut inside the first word."""
    return separator.join(
        template.format(line=line, a=line[:1], b=line[1:], n=n + 1, noise=NOISE) for n, line in enumerate(LINES)
    )


def zipped(members, method=zipfile.ZIP_DEFLATED):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", method) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return archive.getvalue()


def tarred(members):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w") as file:
        for name, content in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            file.addfile(entry, io.BytesIO(content))
    return archive.getvalue()


def table(separator):
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator)
    writer.writerows([("date", "text", "price"), ()])
    writer.writerows(("2024-03-01 10:30", line, "-1.5") for line in LINES)
    return file.getvalue()


def docx(body):
    return zipped({"word/document.xml": f'<w:document xmlns:w="w"><w:body>{body}</w:body></w:document>'})


def odt(body, kind="text"):
    content = f"<office:document-content><office:text>{body}</office:text></office:document-content>"
    return zipped({"mimetype": f"application/vnd.oasis.opendocument.{kind}", "content.xml": content})


def epub(**more):
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="book/index.opf"/></container>',
            "book/index.opf": '<package><item id="n" href="nav.xhtml" properties="nav"/>'
            '<item id="c" href="a%20b.xhtml"/>'
            '<itemref idref="n"/><itemref idref="c"/></package>',
            "book/nav.xhtml": NOISE,
            "book/a b.xhtml": '<?xml version="1.0"?>' + HTML,
            **more,
        }
    )


def chat(message):
    return json.dumps({"name": NOISE, "messages": [message(line) for line in LINES]}, indent=1)


def telegram_message(line):
    runs = [{"type": "bold", "text": line[:1]}, line[1:]]
    return {"from": NOISE, "text": runs if len(line) % 2 else line, "text_entities": [{"text": line}]}


def instagram_message(line):
    return {"sender_name": NOISE, "timestamp_ms": 1, "content": line.encode().decode("latin-1")}


HTML = (
    f'<!DOCTYPE html><html><head><meta charset="windows-1256"><title>{NOISE}</title><style>p {{}}</style>'
    f'<script>if (a<b) x = "<p>{NOISE}"</script></head><body><!-- {NOISE} -->'
    + each('<p title="{noise}"><b>{a}</b>{b}').replace("\u200c", "&zwnj;").replace("ک", "&#1705;")
    + "</body></html>"
)
SRT = each('{n}\n00:00:01,000 --> 00:00:02,500\n{{\\an8}}<font color="#ff0"><i>{a}</i>{b}</font>\n\n')
WIKI = (
    f'<mediawiki xmlns="m"><siteinfo><sitename>{NOISE}</sitename></siteinfo>'
    f"<page><ns>10</ns><revision><text>{NOISE}</text></revision></page>"
    f"<page><ns>0</ns><redirect/><revision><text>{NOISE}</text></revision></page>"
) + (
    each(
        "<page><title>{noise}</title><ns>0</ns><revision><text>{noise}</text></revision><revision>"
        "<comment>{noise}</comment><text>{{{{{noise}|a={{{{{noise}}}}}}}}}[[پرونده:a.png|[[{noise}]]]]\n"
        ":'''[[{noise}|{a}]]'''{b}&lt;ref name=a/&gt;&lt;ref&gt;{noise}&lt;/ref&gt;&lt;!-- {noise} --&gt;"
        "[[رده:{noise}]]</text></revision></page>"
    )
    + "</mediawiki>"
)

TEXT_FORMATS = {
    "page.html": HTML,
    "fragment.htm": each("{line}<br>"),
    "records.xml": '<?xml version="1.0" encoding="windows-1256"?><rows>'
    + each('<row by="{noise}"><date>2024-03-01</date><t><b>{a}</b><![CDATA[{b}]]></t></row>')
    + "</rows>",
    "entities.xml": "<t>" + TEXT.replace("\u200c", "&zwnj;") + "</t>",
    "wiki.xml": WIKI,
    "film.srt": SRT,
    "film.vtt": f"WEBVTT\n\nNOTE {NOISE}\n\n"
    + each("{noise}\n00:01.000 --> 00:02.000 line:0\n<v {noise}><c.red>{a}</c><00:01.500>{b}\n\nNOTE\n{noise}\n\n"),
    "film.ass": f"[Script Info]\nTitle: {NOISE}\nScriptType: v4.00+\n\n[Events]\n"
    "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
    f"Comment: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{NOISE}\n"
    + each("Dialogue: 0,0:00:01.00,0:00:02.00,Default,{noise},0,0,0,,{{\\pos(1,2)}}{a}{{\\i1}}{b}\\N\n"),
    "film.sub": each("{{{n}0}}{{{n}9}}{{y:i}}{line}\n"),
    "notes.md": each("- [**{a}**{b}](https://example.org/{noise})\n\n---\n\n"),
    "comma.csv": table(","),
    "semicolon.csv": table(";"),
    "tab.tsv": table("\t"),
    "strings.json": json.dumps({NOISE: [{"date": "2024-03-01", "text": line, "n": 1.5} for line in LINES]}),
    "lines.jsonl": "\n\n".join(json.dumps({"text": line}, ensure_ascii=False) for line in LINES),
    "bare.jsonl": "\n".join(map(json.dumps, LINES)),
    "python.jsonl": "\n".join(json.dumps({"text": line, "score": float("nan"), "x": "\udc00"}) for line in LINES),
    "telegram.json": chat(telegram_message),
    "instagram.json": chat(instagram_message),
    "telegram.html": f'<html><div class="page_wrap"><div class="text bold">{NOISE}</div><div class="history">'
    + each('<div class="body"><div class="from_name">{noise}</div><div class="text">{line}</div></div>'),
    "android.txt": f"1/3/24, 9:05\u202fPM - {NOISE} joined\n"
    + each("1/3/24, 9:05\u202fPM - {noise}: <Media omitted>\n1/3/24, 9:05\u202fPM - {noise}: {line}\n"),
    "android_persian.txt": each("\u200f۱۴۰۲/۱۲/۱۱،\u200f ۹:۰۵ بعدازظهر - {noise}: {line}\n"),
    "ios.txt": each("[01.03.24, 21:05:09] {noise}: {line}\n\u200e[01.03.24, 21:05:09] {noise}: \u200e{noise}\n"),
}
DOCUMENTS = {
    "tracked.docx": docx(
        each(
            "<w:p><w:r><w:t>{a}</w:t></w:r>\n<w:del><w:r><w:br/><w:delText>{noise}</w:delText></w:r></w:del>"
            "<w:moveFrom><w:r><w:t>{noise}</w:t></w:r></w:moveFrom><w:r><w:instrText>{noise}</w:instrText></w:r>"
            "<w:ins><w:r><w:t>{b}</w:t></w:r></w:ins><mc:Fallback><w:t>{noise}</w:t></mc:Fallback></w:p>"
        )
    ),
    "tracked.odt": odt(
        f"<text:tracked-changes><text:p>{NOISE}</text:p></text:tracked-changes>"
        + each("<text:p><text:span>{a}</text:span>{b}</text:p>").replace(" ", "<text:s/>")
    ),
    "book.epub": epub(),
}
