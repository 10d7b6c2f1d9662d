// Every word of the Persian report. en.typ defines the same names.

#import "style.typ": code, latin, name, note, num, page-of, phone, script, symbol

#let standard = if phone [پیش‌فرض] else [استاندارد]
#let keycaps = if phone [حرف‌ها] else [کلیدها]
#let sides = (standard: standard, new: [این چیدمان])
#let span(range) = [#num(range.first()) تا #num(range.last())]
#let percent(string) = [#num(string.trim("%")) درصد]
#let boards = (staggered: [معمولی], ortholinear: [ستونی], iso: [اروپایی (#latin[ISO])], split: [دوتکه])
#let board(keyboard) = boards.at(keyboard, default: name(keyboard))

// The answer

#let title = "چیدمانی برای صفحه‌کلید" + if script.language == "fa" { " فارسی" } + if phone { " گوشی" }
#let spent = if phone [زمان] else [زحمت]
#let meaning(answer) = [برابرِ هزینهٔ چیدمان #if answer.known == none { standard } else { name(answer.known) }: #strong(
  if answer.direction == "same" [همان‌قدر #spent] else [
    #percent(answer.change) #spent #if answer.direction == "less" [کمتر] else [بیشتر]
  ]
)]
#let candidates(run) = [#if run.constrained [با رعایت قیدها، ]هیچ آرایشی از این #keycaps]
#let verdict(answer, run) = if run == none [
  *فقط ارزیابی شده است.* این چیدمان بدون نتیجهٔ جست‌وجو داده شده و چیزی دربارهٔ آن اثبات نشده است.
] else if run.proved [
  *بهینه بودن آن اثبات شده است.* برای این مدل و این #if answer.blend == none [متن] else [متنِ ترکیبی]، #candidates(run) هزینهٔ کمتری ندارد.
] else [
  *بهینه بودن آن اثبات نشده است:*
  #if run.stopped_by == "time limit" [مهلت تمام شد.] else if run.stopped_by == "interrupt" [
    جست‌وجو نیمه‌کاره متوقف شد.
  ] else if run.outdated [
    اثباتِ ذخیره‌شده دیگر معتبر نیست، چون نسخهٔ پیشین kbopt شست‌ها یا جابه‌جایی‌ها را نادرست می‌شمرد.
  ] else [الگوریتم ژنتیک به‌تنهایی چیزی را اثبات نمی‌کند.]
  #if run.optimum == none [
    #candidates(run) به نسبتی کمتر از #num(run.least_ratio) (هزینهٔ #num(run.least_cost)) نمی‌رسد؛
    فاصله تا این کران #percent(run.gap) است.
  ] else [نسبتِ بهینهٔ اثبات‌شده #num(run.optimum.ratio) است و این چیدمان #percent(run.optimum.excess) بیشتر هزینه دارد.]
]
#let time(it, known) = [*زمان تایپ* پس از یادگیری: به تخمین #num(it.estimate) زمانِ #if known == none { standard } else { name(known) } (از #num(it.low) تا #num(it.high)).]
#let press-time(time) = [#time میلی‌ثانیه برای هر ضربه]
#let basis(answer) = (
  ([چیدمان], name(answer.layout)),
  ([متن], [#name(answer.corpus)، #box[#num(answer.letters) حرف]]),
  if answer.blend != none {
    ([ترکیب], [#num(answer.blend) حرف فارسیِ عمومی به متن افزوده شد. نسبت#if answer.known != none [ به #name(answer.known)] روی متن خودتان به‌تنهایی #num(answer.own_ratio) است.])
  },
  ([مدل], [#name(answer.model)، روی #if phone [
    صفحه‌ای به پهنای #num(str(script.screen.width)) میلی‌متر، با ردیف‌های #num(str(script.screen.row_height)) میلی‌متری
  ] else [صفحه‌کلید #board(answer.keyboard)]]),
  if answer.known != none {
    ([نسبت], [#num(answer.ratio) برابرِ هزینهٔ چیدمان #standard. صفحه‌های بعد با #standard مقایسه می‌کنند.])
  },
)
#let caveat = if phone [
  این زمان‌ها برآوردِ مدل از اوج سرعت یک کاربر ماهرند و زمانِ تایپِ هیچ‌کس اندازه‌گیری نشده است.
  پیشنهاد واژه، تایپ کشیدنی، خطاها و زمان یادگیری هم حساب نشده‌اند.
] else [هزینه، برآوردِ مدل از زحمت تایپ است، نه سرعتِ اندازه‌گیری‌شده؛ فاصله‌ها و زمان یادگیری هم در آن حساب نشده‌اند.]
#let use-full = [*برای تایپ روزمره* #code("--model full") *را به کار ببرید* که نیم‌فاصله را هم می‌شمارد و جای نقطه و ویرگول را تعیین می‌کند.]
#let left-out(symbols) = [*هر دو چیدمان بدون* #symbols *سنجیده شده‌اند،* چون یکی از آن دو آن را ندارد. سهم آن از متن کمتر از یک‌هزارم است.]
#let short-text = [*این متن کوتاه است* و این نسبت شاید اتفاقی باشد. نتیجهٔ متن‌های دیگر را در صفحهٔ #page-of(<robustness>) ببینید.]
#let few-moves(run) = [*جای #num(str(run.moves.len())) کلید عوض می‌شود.* فهرست آن‌ها در صفحهٔ #page-of(<sheet>) آمده است.]
#let ready(layout) = if phone [فایل آن را #code("kbopt export " + layout + " --format heliboard") می‌سازد.] else [فایل نصب آن حاضر است.]
#let advice(it) = if it.same [
  *این همان چیدمان آمادهٔ #name(it.published) است.* #ready(it.published)
] else if it.general_gain != none [
  *همین چیدمان را نگه دارید.* هزینهٔ آن حتی روی فارسیِ عمومی #percent(it.general_gain.text) کمتر از چیدمان آمادهٔ #name(it.published) است.
] else if it.gain == none [
  *چیدمان آمادهٔ #name(it.published) را بردارید.* متن کوتاه‌تر از آن است که برتری این چیدمان را نشان دهد.
] else [
  #if it.beats [*همین چیدمان را نگه دارید.*] else [*چیدمان آمادهٔ #name(it.published) را بردارید.* #ready(it.published)]
  در آزمون با متن کنارگذاشته، هزینهٔ چیدمانِ ویژهٔ شما #percent(it.gain.text)
  #if it.gain.value >= 0 [کمتر] else [بیشتر] از
  #if it.beats [#name(it.published) بود و این اختلاف اتفاقی نیست.] else if it.gain.value > 0 [
    آن بود و این اختلاف شاید اتفاقی باشد.
  ] else [آن بود.]
]
#let better(known) = [بهتر از #known]
#let worse(known) = [بدتر از #known]
#let no-change = [در این سنجه‌ها، هیچ.]
#let hands = (left_hand: [چپ], right_hand: [راست])
#let fingers = (little: [کوچک], ring: [حلقه], middle: [میانی], index: [اشاره], thumb: [شست])
#let rows = (number_row: [اعداد], top_row: [بالا], home_row: [پایه], bottom_row: [پایین], space_row: [فاصله]) + if phone {
  (home_row: [میانی], space_row: [چهارم])
}
#let metric-names = (
  thumbs: [بار شست‌ها], with_modifier: [ضربه با Shift یا AltGr],
  same_hand_bigrams: [دو ضربهٔ پیاپی با یک دست], same_finger_bigrams: [دو ضربهٔ پیاپی با یک انگشت],
  same_finger_skipgrams: [یک انگشت، یک‌درمیان], lateral_stretches: [کشش انگشت‌ها به پهلو], scissors: [حرکت قیچی],
  redirect: [برگشتِ جهت در یک دست],
  ..for (row, word) in rows { ((row): [سهم ردیف #word]) },
  ..for (hand, side) in hands {
    ((hand): [بار دست #side])
    for (finger, word) in fingers { ((hand.replace("hand", finger)): [بار انگشت #word، دست #side]) }
  },
) + if phone {(
  left_hand: [بار شست چپ], right_hand: [بار شست راست], same_hand_bigrams: [دو ضربهٔ پیاپی با یک شست],
  long_presses: [لمس طولانی],
)}
#let held-out-highlight = [نسبت در آزمون با متنی که برنامه ندیده بود]
#let genre-highlight = [بدترین نسبت در متن‌های نمونه، از خبر تا شعر]
#let layouts(answer) = (new: [این چیدمان], known: if answer.known != none [چیدمان کنونی شما، #name(answer.known)] else if phone [
  چیدمان پیش‌فرض، #if answer.standard == none [همان که در #latin[HeliBoard] و #latin[FUTO Keyboard] هست] else { name(answer.standard) }
] else [
  چیدمان استاندارد، #if answer.standard == none { latin[ISIRI 9147] } else { name(answer.standard) }#if answer.standard_keyboard != none [،
  روی صفحه‌کلید #board(answer.standard_keyboard)]
])
#let brackets = if script.right_to_left [پرانتز و گیومه در همان جهتی‌اند که در متن راست‌به‌چپ دیده می‌شوند.]
#let heat-note(half-space) = [
  رنگ و عدد هر کلید، سهم آن از ضربه‌ها به درصد است. #if phone [نویسه‌های ریز با لمس طولانی تایپ می‌شوند.] else [
    بالا چپ: حرف لاتین کلید. بالا راست: نویسهٔ آن با Shift. انگشت‌ها روی کلیدهای قاب‌دار قرار می‌گیرند. #brackets
  ]
  #if half-space [ZWNJ همان نیم‌فاصله است.]
]

// Why

#let why = [هزینه از کجا می‌آید؟]
#let costs = if phone [میلی‌ثانیه برای هر ضربه] else [هزینه به‌ازای هر نویسه]
#let formula(sum, (effort, long_press)) = if phone [
  هزینه = #sum. بنا بر قانون فیتس، هرچه کلید دورتر و کوچک‌تر باشد زدنش بیشتر طول می‌کشد.
  فاصله‌ها هم شمرده می‌شوند و هر لمس طولانی #num(long_press) میلی‌ثانیه می‌افزاید.
] else [
  هزینه = (#sum) ÷ شمار نویسه‌ها. هر مؤلفه روی همهٔ متن جمع زده می‌شود و فاصله‌ها شمرده نمی‌شوند.
  زحمت کلید = ضریب انگشت × (۱ + دوری از کلید پایه)، به‌اضافهٔ #num(effort.bottom_row) در ردیف پایین
  و #num(effort.modifier) برای هر کلید کمکی#if effort.own [، مگر آنکه مدل برای کلیدی عدد دیگری داده باشد].
]
#let cost-columns = ([مؤلفه], [بابتِ], [وزن], sides.standard, sides.new, [تغییر])
#let term-names = (
  hand: [دست], finger: [انگشت], jump: [پرش], stretch: [کشش], skip: [یک‌درمیان], ergonomic: [زحمت کلید], total: [جمع],
  table: [جدول], alternation: [تناوب], inward_roll: [غلتش به درون], outward_roll: [غلتش به بیرون],
  one_hand_run: [رشتهٔ یک‌دستی], redirect: [برگشتِ جهت], other_trigrams: [سه‌تایی‌های دیگر],
  one_finger: [یک انگشت], two_thumbs: [دو شست],
)
#let terms = (
  hand: [دو ضربهٔ پیاپی با یک دست],
  finger: [حرکت یک انگشت میان دو ضربهٔ پیاپی],
  jump: [اختلاف ردیفِ دو انگشتِ یک دست],
  stretch: [باز شدن انگشت اشاره و میانی از هم],
  skip: [حرکت یک انگشت، با یک ضربه فاصله],
  table: [دو ضربهٔ پیاپی، بنا بر جدول مدل],
  alternation: [سه ضربه با دو بار عوض شدن دست],
  inward_roll: [دو ضربه از سه با یک دست، به سوی شست],
  outward_roll: [دو ضربه از سه با یک دست، به سوی انگشت کوچک],
  one_hand_run: [سه ضربه با یک دست، در یک جهت],
  redirect: [سه ضربه با یک دست، با برگشت],
  other_trigrams: [سه ضربه با تکرار یک انگشت یا کلید فاصله],
  ergonomic: [هر ضربه: جای کلید و کلیدهای کمکی],
  one_finger: [راهِ هر کلید تا کلید بعدی],
  two_thumbs: [همان راه در یک نیمه؛ نوبتی زدن تندتر است],
)
#let loads = [تقسیم بار، به درصدِ ضربه‌ها]
#let load-captions = (hands: if phone [شست‌ها] else [دست‌ها], fingers: [انگشت‌ها، از چپ به راست], rows: [ردیف‌ها])
#let pairs = [پرهزینه‌ترین جفت‌ها]
#let pairs-note(skips) = [
  #if phone [زمانی که هر جفت به هر هزار ضربه می‌افزاید، به میلی‌ثانیه.] else [
    هزینه‌ای که هر جفت#if skips [، پیاپی یا با یک ضربه فاصله،] به هر هزار نویسه می‌افزاید.
  ]
  نویسهٔ اول در سمت #if script.right_to_left [راست] else [چپ] است.
]
#let no-pairs = [در این مدل، هیچ جفتی به هزینه نمی‌افزاید.]
#let worst-on = (standard: [بدترین‌های #standard], new: [بدترین‌های این چیدمان])
#let rivals = [در کنار چیدمان‌های دیگر]
#let rival-columns = ([چیدمان], [نسبت])
#let metric-columns = if phone {(
  one_finger: [یک انگشت], two_thumbs: [دو شست], same_hand_bigrams: [پیاپی با یک شست], long_presses: [لمس طولانی],
)} else {(
  home_row: [ردیف پایه], same_finger_bigrams: [با یک انگشت], same_hand_bigrams: [با یک دست], scissors: [قیچی],
)}
#let metrics-note = if phone [
  «یک انگشت» و «دو شست» زمان هر ضربه به میلی‌ثانیه‌اند. «پیاپی با یک شست» سهمی از جفت‌هاست و «لمس طولانی» سهمی از ضربه‌ها.
] else [
  «ردیف پایه» سهمی از ضربه‌هاست و بقیه سهمی از جفت‌ها. «قیچی» یعنی دو انگشت مجاور با دو ردیف فاصله.
]
#let unable(names) = [این چیدمان‌ها همهٔ نویسه‌های متن را ندارند و در جدول نیامده‌اند: #names.join[، ].]

// Whether it holds

#let holds = [آیا نتیجه پابرجا می‌ماند؟]
#let headline(answer) = [این چیدمان، #num(answer.ratio)]
#let held-out = [روی متن کنارگذاشته]
#let held-out-note(trial) = [
  بخشی از متن کنار گذاشته شد و با همان مدل و قیدها، چیدمان دومی از روی بقیهٔ متن به دست آمد و روی آن بخش سنجیده شد.
  این چیدمان #num(trial.keys) کلید را عوض می‌کند و چیدمان دوم #num(trial.same_keys) تا از آن‌ها را به همان شکل.
  #if trial.start_may_have_seen [*اگر چیدمان آغازین خودش از روی همین متن ساخته شده باشد، این آزمون اعتبار ندارد.*]
]
#let no-held-out(run) = if run == none [
  این آزمون انجام نشد، چون از خودِ چیدمان معلوم نیست از روی چه متنی ساخته شده است.
  برای انجام آن، پوشهٔ نتیجه را به #code("kbopt report") بدهید.
] else [
  این آزمون انجام نشد: متن کوتاه‌تر از آن است که بخشی از آن کنار گذاشته شود، یا شمارش‌های ذخیره‌شده چنین بخشی ندارند.
]
#let parts = (searched: [بقیهٔ متن], unseen: [بخش کنارگذاشته])
#let letters(count) = [#num(count) حرف]
#let genres = [روی گونه‌های مختلف متن]
#let genres-note(range) = [
  #if range != none [نسبتِ همین چیدمان، بدون تغییر، از #span(range) است.]
  هر یک از این متن‌ها ممکن است با متنی که چیدمان از روی آن ساخته شده هم‌پوشانی داشته باشد؛
  پس این، آزمونی روی متن تازه نیست.
]
#let genre-names = (
  general: [عمومی], news: [خبر], wiki: [ویکی‌پدیا], talk: [گفتار], tech: [رایانه], poetry: [شعر], mixed: [گوناگون],
)
#let genre-name(genre) = [#genre-names.at(genre, default: none) #note(latin(genre))]
#let searched = [در جست‌وجو به کار رفته است]
#let no-ratio(missing) = if missing == () [نسبت ندارد: هزینهٔ #standard در اینجا مثبت نیست.] else [
  نسبت ندارد: چیدمان این نویسه‌ها را ندارد: #missing.join[ ]
]
#let models(count) = if count == 1 [با مدل دیگر] else [با مدل‌های آماده]
#let models-note = [همان چیدمان، همان متن و همان صفحه‌کلید، با معیارهایی دیگر.]
#let model-notes = (classic: [با سه مؤلفه], full: [با شش مؤلفه])
#let weights = [با نصف و دو برابر کردن هر وزن]
#let weights-note(range, joint) = [
  #if phone [وزن‌ها سهم تایپ با یک انگشت و با دو شست‌اند.] else [وزن‌ها قطعی نیستند.]
  #if range != none [اگر هر بار یکی تغییر کند، نسبت از #span(range) می‌شود.]
  #if joint != none [اگر همه با هم میان نصف و دو برابر تغییر کنند، نسبت در بازهٔ #span(joint) می‌ماند.] else [
    با برخی از این وزن‌ها هزینهٔ #standard مثبت نیست و نسبت معنا ندارد.
  ]
]
#let halved = [نصف]
#let doubled = [دو برابر]

// How it was found

#let search = [چگونه پیدا شد؟]
#let no-search(answer) = [
  چیدمان به‌تنهایی نمودار جست‌وجو، کران پایین و بذر تصادفی ندارد، پس این بخش نیامده است.
  ارزیابی با #latin[kbopt #answer.version] انجام شده و شناسهٔ شمارش‌ها #code(answer.digest) است.
]
#let evolution = [جست‌وجو]
#let search-note(run) = [
  الگوریتم ژنتیک با جابه‌جا کردن #keycaps چیدمان‌های تازه ساخت.
  نمودار، هزینه‌های هر نسل را نسبت به هزینهٔ #standard نشان می‌دهد.
  #if run.search == "auto" [جست‌وجوی محلی از همان نسل اول هر چیدمان را بهتر کرده است، پس منحنی‌ها از پایین شروع می‌شوند.]
  #if run.outdated [منحنی‌ها هزینه‌ها را به حساب نسخهٔ پیشین نشان می‌دهند.]
  #if run.drift != none [
    میانگین بالا می‌ماند، چون در هر نسل #num(run.drift.children) چیدمان از #num(run.drift.population) چیدمان، فرزندِ
    چیدمان‌های غیرنخبه‌اند، چه خوب و چه بد. هر فرزند با #num(run.drift.swaps) جابه‌جایی تصادفی ساخته می‌شود که دستاورد
    والدش را از بین می‌برد، و گزینش چندانی هم در کار نیست. پیشرفت از چند چیدمان برتر می‌آید.
  ]
]
#let chart = (
  generation: [نسل], mean: [میانگین], elite: [میانگین نخبگان], best: [بهترین], standard: sides.standard,
  bound: [کران پایین], ratio: [نسبت به #standard],
)
#let bound = [کران پایین]
#let bound-note(run) = if run.proved [
  روش شاخه و کران نشان داد که #candidates(run) کم‌هزینه‌تر نیست. پس کران پایین همان هزینهٔ این چیدمان است:
  *#num(run.least_cost)*، یعنی نسبت #num(run.least_ratio).
] else [
  #candidates(run) هزینه‌ای کمتر از *#num(run.least_cost)*، یعنی نسبت #num(run.least_ratio)، ندارد.
  شاید چیدمان بهتری باشد، اما هزینه‌اش حداکثر #percent(run.gap) کمتر خواهد بود.
  #if run.search == "ga" [برای اثبات، #code("--search auto") را به کار ببرید.] else if run.outdated [
    برای اثباتی تازه، اجرا را با فرمان زیر تکرار کنید.
  ] else [جست‌وجوی طولانی‌تر این فاصله را کم می‌کند.]
]
#let optimum = [بهینهٔ اثبات‌شده]
#let optimum-note(run) = [
  برای این گزارش، روش شاخه و کران اثبات کرد که #if run.constrained [با رعایت قیدها، ]هزینهٔ بهترین آرایش این #keycaps
  *#num(run.optimum.cost)* است، یعنی نسبت #num(run.optimum.ratio). چیدمانِ الگوریتم ژنتیک #percent(run.optimum.excess)
  بیشتر هزینه دارد. برای یافتن خود چیدمان بهینه، #code("--search auto") را به کار ببرید.
]
#let run = [مشخصات اجرا]
#let run-rows(answer, run) = (
  ([نسخه], latin[kbopt #run.version]),
  ([بذر تصادفی], latin(run.seed)),
  ([شمارش‌ها], [#num(answer.letters) حرف، با شناسهٔ #code(answer.digest)]),
  if run.start != none { ([چیدمان آغازین], name(run.start)) },
  if run.max_moves != none { ([جابه‌جایی], [حداکثر #num(run.max_moves) کلید]) },
  if run.pins != () { ([کلیدهای ثابت], run.pins.map(pin => box[«#symbol(pin.char)» روی #latin(pin.key)]).join[، ]) },
  ..run.max_loads.map(limit => ([سقف بار], [#metric-names.at(limit.name): حداکثر #num(limit.most)])),
  ([جست‌وجو], [#num(run.generations) نسل در #num(run.search_seconds) ثانیه]),
  ([کران و اثبات], [#num(run.nodes) گره در #num(run.proof_seconds) ثانیه]),
)
#let repeat = [تکرار این اجرا]
#let repeat-note(run) = [
  این فرمان را در پوشهٔ نتیجه اجرا کنید. اگر فایل مدل یا صفحه‌کلیدِ خودتان را داده‌اید، آن را هم همان‌جا بگذارید.
  #if run.start_file != none [به‌جای #code(run.start_file) نام فایل چیدمان آغازین را بنویسید.]
  #if run.standard_file != none [به‌جای #code(run.standard_file) نام فایل چیدمان استاندارد را بنویسید.]
  #if run.stopped_by != none [این اجرا نیمه‌کاره ماند، پس اجرای دوباره شاید به چیدمان دیگری برسد.]
]

// The alternatives

#let alternatives = [چیدمان‌هایی برای انتخاب]
#let alternatives-note(least) = [
  بهترین چیدمان‌هایی که پیدا شد و هر دو تایشان دست‌کم در #num(least) کلید فرق دارند. کلیدهای تیره با چیدمان نخست فرق دارند.
]
#let alternative(it) = [
  #latin(it.file)#if it.changed != () [: #num(str(it.changed.len())) کلیدش فرق دارد و هزینه‌اش #num(it.excess) بیشتر است]
]

// The sheet

#let sheet = if phone [صفحه‌کلید، برای یادگیری] else [این برگه را کنار صفحه‌کلید بگذارید]
#let sheet-note(moved) = if phone [
  نویسهٔ درشت با یک ضربه تایپ می‌شود و نویسه‌های ریز با نگه داشتن کلید. #if moved [کلیدهای تیره عوض شده‌اند.]
] else [
  نویسهٔ درشت، نویسهٔ اصلی کلید است. سمت راست، از بالا به پایین: با Shift، با AltGr و Shift، با AltGr. بالا چپ: حرف لاتین کلید.
  هر نوار از کلیدها مال یک انگشت است و جای آن انگشت روی کلید قاب‌دار است.
  #if moved [کلیدهای تیره عوض شده‌اند.]
  #brackets
]
#let comma = [، ]
#let invisibles = (
  (("ZWNJ",), [نیم‌فاصله]),
  (("ZWJ",), [حرف را به شکل چسبان نشان می‌دهد]),
  (("NBSP", "NNBSP"), [فاصلهٔ نشکن، معمولی یا باریک]),
  (("LRM", "RLM", "LRE", "RLE", "LRO", "RLO", "PDF"), [نشانه‌های نامرئی برای تعیین جهت در متن دوزبانه]),
)
#let moves = if phone [حرف‌هایی که جابه‌جا می‌شوند، همراه نویسه‌های ریزشان] else [کلیدهایی که جابه‌جا می‌شوند، با نام لاتین کلید]
#let in-place-of(letter) = [به‌جای #letter]
#let relocations = [نویسه‌هایی که برای باز شدن جا منتقل شده‌اند، با نام لاتین کلید]
#let ctrl-shift = [با Ctrl و Shift]
#let layered = [این نویسه‌ها روی کلیدهایی‌اند که صفحه‌کلید ندارد و به لایه‌های خودِ آن سپرده شده‌اند]
