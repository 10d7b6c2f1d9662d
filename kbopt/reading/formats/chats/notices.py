"""The words that apps write into a chat with no mark to tell them by, in English, Persian and Arabic."""

import re

MARKS = "[\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069\ufeff]*+"
"""A pattern for any run of direction marks."""
# Versions of one app differ in their spaces, half-spaces, direction marks and vowel marks, and in the forms of letters.
_UNSEEN = [*range(0x64B, 0x653), *range(0x200B, 0x2010), *range(0x202A, 0x2030), *range(0x2066, 0x206A)]
_CHANGED = {**dict.fromkeys(_UNSEEN), **str.maketrans("يىكأإ", "ییکاا", " \t\r\n\xa0")}
_FOLD = [_CHANGED.get(code, code) for code in range(max(_CHANGED) + 1)]  # A list translates faster than a dict.


class Wording:
    """Patterns for a whole line, which may end in a full stop."""

    def __init__(self, *patterns: str, longest: int = 250) -> None:
        self._longest = longest
        self._pattern = re.compile(f"(?:{'|'.join(patterns).translate(_FOLD)})\\.?", re.IGNORECASE)

    def fits(self, line: str) -> bool:
        return len(line) <= self._longest and bool(self._pattern.fullmatch(line.translate(_FOLD)))


WHATSAPP_NOTICE = Wording(
    "This message was deleted( by (an )?admin.*)?|You deleted this message( as admin)?",
    "این پیام حذف (شد|شده است)|(شما|یکی از مدیران) این پیام را حذف (کردید|کرد)|این پیام را مدیر .+ حذف کرد",
    "تم حذف هذه الرسالة|(لقد|أنت) حذفت هذه الرسالة|حذف (أحد المشرفين|المشرف .+) هذه الرسالة",
    "Missed (group )?(voice|video) call|تماس (صوتی|تصویری) (پاسخ داده نشده|بی پاسخ|از دست رفته)",
    "مكالمة (صوتية|فيديو) فائتة",
    "live location shared|مکان زنده به اشتراک گذاشته شد|تمت مشاركة الموقع المباشر",
    "Waiting for this message.*|در انتظار این پیام.*|في انتظار هذه الرسالة.*",
    r"[^:]{1,20}: https://maps\.google\.com/\?q=[\d.,-]+|null",
    # iOS marks these, but an editor or an encoding may have lost the mark.
    "(image|video|audio|sticker|GIF|Contact card|document) omitted",
    "(تصویر|ویدیو|صدا|استیکر|GIF|برگ مخاطب|سند) حذف شد",
    "لم يتم إدراج (الصورة|الفيديوهات|المقاطع الصوتية|صورة GIF|بطاقة جهة اتصال|المستند)|تم حذف الملصقات",
)
WHATSAPP_ENCRYPTED = Wording(
    "Messages .{0,40} end-to-end encrypt.*|پیام ها .{0,40} (سرتاسر رمزگذاری|رمزگذاری سرتاسر).*|الرسائل .{0,40} مشفرة.*"
)
# What iOS's notices speak of. These are broad, since a typed message that is lost skews less than a repeated notice.
WHATSAPP_TOPIC = Wording(
    "[^ء-ی]*",
    ".*(پیام|تماس|گروه|گفت و?گو|انجمن|مخاطب|مدیر|امنیت|رمز|شماره|حساب|مکان|موقعیت|نظرسنجی|رویداد|واتس|مشاهده).*",
    ".*(حذف|اضافه|افزود|تغییر|عوض|ترک کرد|خارج شد|پیوست|ملحق|ایجاد|دعوت|مسدود|سنجاق|اشتراک).*",
    ".*(تصویر|عکس|ویدیو|ویدئو|صدا|صوت|استیکر|برچسب|سند|رسانه).*",
    ".*(رسال|رسائل|مكالم|مجموع|مجتمع|دردش|مشرف|اتصال|رقم|الموقع|استطلاع|مناسبة|إدراج|مرفق).*",
    ".*(أضاف|أضفت|أزال|أزلت|غادر|انضم|غير|أنشأ|حظر|ثبت).*",
    longest=1000,
)
WHATSAPP_POLL = Wording("(POLL|نظرسنجی|استطلاع( رأي)?):", longest=20)
WHATSAPP_ATTACHED = Wording("file attached|(فایل|پرونده) (پیوست|ضمیمه)( شد| شده)?|(ال)?ملف مرفق|تم إرفاق (ال)?ملف")
WHATSAPP_OWNER = Wording("You|شما|أنت")

FORWARDED = Wording(
    "Forwarded( many times| message| from .+)?",
    "(پیام )?((هدایت|فوروارد|بازارسال) شده( از .+)?|(هدایت|فوروارد|بازارسال|ارسال شده) از .+)",
    "(رسالة )?(محولة?|معاد توجيهها?|تمت إعادة (التوجيه|توجيهها))( من .+)?",
)
IN_REPLY_TO = re.compile(r"(?:^|\s)(?:in reply to|در (?:پاسخ|جواب) به|رد[\u064b\u0627]{0,2} عل[ىي])\s", re.IGNORECASE)

META_NOTICE = Wording(
    r".+ sent (an attachment|a (photo|video|link|sticker|GIF|voice message|live location)|\d+ (photos|videos))",
    ".* (Liked a message|Reacted .{1,12} to your message|unsent a message)|.+ shared a (story|post|reel)",
    ".+ (named the group|set (the|your|his|her|their) (own )?nickname|changed the (chat )?theme|set the emoji) .+",
    ".+ (added|removed) .+ (to|from) the group|.+ (left|created|joined) the group|.+ changed the group photo",
    ".+ (started|missed|joined) (an?|the|your) (audio|video) (call|chat)|.+ missed (your call|a call from .+)",
    ".+ (یک پیوست|پیوستی) (ارسال کرد|فرستاد)(ید)?|(یک پیام|پیامی) را (پسندید|لایک کرد)",
    "(با )?.{0,12} به پیام شما (با .{1,12})?واکنش .{0,12}(نشان )?داد",
    ".* أرسلت? .* مرفقا|أعجبت? برسالة|تم الإعجاب برسالة|(تم ال)?تفاعلت? .{0,24}(مع|على) رسالتك.{0,20}",
)
