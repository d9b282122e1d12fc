# Phrases for `pages`. `reading/phrases.rs` says how they are matched.

digits:
  - '(?:\b[seab]-?)?\d+'

spelled:
  - '(?:twent|thirt|fort|fift|sixt|sevent|eight|ninet)(?:ieth|y)|(?:thir|four|fif|six|seven|eigh|nine)teen(?:th)?|hundred(?:th)?'
  - 'first|second|third|fifth|eighth|ninth|twelfth|one|two|three|five|eight|nine|twelve|(?:four|six|seven|ten|eleven)(?:th)?'

# What a reader leaves on a document, in any program. A rubric adds what its own plugin calls these.
mark:
  - '\b(?:highlights?|annotations?)\b'
  - '批注|高亮'

# One page's label.
label:
  - '{digits}|[零〇一二两三四五六七八九十百千廿卅壹贰叁肆伍陆柒捌玖拾佰]+|\b{spelled}(?:[ -]{spelled}|\b and \b{spelled}){0,3}\b|\b[ivxlc]+\b'

more_pages:
  - '(?: ?(?:-+|—|~) ?|,? (?:and|to|through|or|&) |, ?){digits}'

# Surely a page. Its labels are those after the last colon.
page:
  - '第 ?{label} ?(?:(?:[-—~、,/至到和与及或]|以及) ?第? ?{label} ?)*两?[页頁]'
  - '(?:在|见|于|出自|来自|翻到|原文|原书) ?{digits}(?: ?[-—~、至到和] ?{digits})* ?[页頁]'
  - '[一二三四五六七八九][〇一二三四五六七八九]{2}(?:[-—~至到][〇一二三四五六七八九]{1,3})?[页頁]'
  - '[在见于书][一二三四五六七八九十百][零一二三四五六七八九十百]+[页頁]'
  - '[页頁][码碼](?:标签)? ?(?:分别|大概|大约|应该|应)?[:为是|]? ?约? ?(?:{digits}(?:[-—~、]{digits})*|[ivxl]{2,}\b)'
  - '(?:^|[(\[【,:|见书] ?)[页頁] ?:? ?(?:{digits}(?:[-—~]{digits})?|[〇一二三四五六七八九十百]{2,}|[二三四五六七八九十])'
  - '(?:pages[ :]*{label}{more_pages}|(?:pp|pgs)\.?[ :~]*{label}){more_pages}*'
  - '{digits}(?:[-—~]{digits})? ?[页頁](?:上?(?:有|提到|写[道着到]|说|指出|讲)|那[句段条])'
  - '(?:page(?: number| no\.?| label)?(?: is| was)?(?:[ :|#]+|": ?"?)|pg?\.[ ~]?|pg |page){label}(?:(?:-+|—|~){digits})?'
  - '(?:on|at|see|from|to|(?:top|bottom|foot|middle|end|start|margin) of|down) the (?:\d+(?:st|nd|rd|th)|(?:[a-z]+-)?(?:second|third|[a-z]+th)) page'
  - '"[页頁][码碼]?": ?"?{digits}'

# A page or a length.
page_or_length:
  - '{digits}(?: ?[-—~至到] ?{digits})? ?两?[页頁]'

# In the sentence of such a form: it is a length.
amount:
  - '篇幅|字数|[0-9千万]字|[天周月]|小时|分钟|[共剩余约需差]|左右|上下|以[内上下]|控制|压缩|打印|平均|读完|长度|页数|[多少厚薄长短]|只有|才|合计|总|各|占'

# A page or a name.
page_or_name:
  - 'pp? ?\d+(?:-p?\d+)?'

# A page, if the name in it is an author's or a work's.
named_page:
  - '[a-z-]{3,}(?: et al\.)?,? \(?(?:1[89]|20)\d\d[a-z]? ?: ?\d{1,4}(?:-\d{1,4})? ?\)'
  - '\([a-z-]{3,}(?: (?:and|&) [a-z-]+| et al\.)? \d{1,3}(?:-\d{1,3})?\)'

# Ends a footnote.
note_page:
  - '\d{1,3}(?:-\d{1,3})?\.?$'

# A page if it stands beside a passage.
perhaps_page:
  - '(?:1[89]|20)\d\d[a-z]? ?: ?\d{1,4}(?:-\d{1,4})? ?[)」】\]]'
  - 's\. ?\d+(?:-\d+)?f{0,2}\.?\)'
  - '[\[〔]\d{1,3}[\]〕]\d{1,4}(?:-\d{1,4})?(?:</sup>|[。,;^]|$)'
  - '["”」]\.? ?\([a-z-]+(?: (?:and|&) [a-z-]+| et al\.)? \d{1,3}(?:-\d{1,3})?\)'
  - 'on the first page'
  - '首页'

same_page:
  - '(?:on )?(?:the|that) same page|same page|ibid'
  - '同一?[页頁]'

# Looks like a page, and is a length, a pace or something else.
not_a_page:
  - '(?:共|总计|共计|一共|长达|多达|厚|全书|每天|每日|每周|前|后|最后|剩|不到|超过|有|了|读|写|个|篇幅|索引|覆盖|收录|页数)[:约有为 ]{0,3}\d+ ?[页頁]'
  - '(?:全文|pdf|论文|[^原]书|文档)[ (:,]{0,2}(?:大?约 ?)?\d+ ?[页頁][),。]'
  - '\d+ ?/ ?\d+ ?[页頁]|\d\.5 ?[页頁]'
  - '\d+ ?[页頁] ?(?:的 ?(?:pdf|论文|文章|全文|书|报告|文档|篇幅|小结|摘要)|[之以]?内|长|厚|全部|都|均|纸|/)'
  - '[页頁][码碼]? ?[:为是]? ?\d+ ?[条个处篇段项]'
  - '(?:web|home|per|each|every|a|one)[ -]page,? [a-z0-9]+'
  - 'p\. ?\d+\.\d+|p ?\d+ (?:latency|percentile)|p\. ?0\d+'
  - '\(\b(?:fig(?:ure)?|table|section|chapter|chunk|passage|part|item|{mark}|note|experiment|study|week|day|year|n|about|row|line|version|score) \d+'
  - '(?:total|of|indexed) pages: ?\d+'
  - '(?:10\.\d{4,9}|[a-z]+:/)/[a-z0-9._/=&?%-]+'

page_word:
  - 'pages?'
  - '[页頁]'

# In the user's message: a number in the answer is likely to be a page.
wants_page:
  - '(?:which|what) pages?|page (?:numbers?|refs?|references?)'
  - '[页頁][码碼]|哪一?[页頁]|第(?:几|多少)[页頁]|在多少[页頁]'

# Written as a page may be, but more often a priority or a percentile.
rank:
  - '^p ?(?:[0-3]|50|75|9[059]|999)$'

# In the user's message: a bare number that follows is a page.
open_at:
  - 'open (?:at|to|on) {digits}|(?:turn(?:ed|ing)?|flip(?:ped)?) to {digits}'
  - '[翻读]到了? ?{digits}'

# The heading of a column of pages.
page_column:
  - '(?:^|[ :/(])(?:page(?:\(s\)| no\.?| number| label| #)?|pg\.?|pp?\.)(?:$| ?[(/])'
  - '[页頁][码碼次]|^(?:所在|原文|pdf ?)?[页頁](?:$|[ (/])'

# The heading of a column that may hold lengths.
perhaps_page_column:
  - '^pages$'
  - '^页数$'

# In the clause of a page: it brings in another passage, to set beside the one just quoted.
comparison:
  - 'unlike|compare[ds]?|contrasts?|cf|see also|similar(?:ly)? to|echo(?:es)?|agrees? with|consistent with|alongside'
  - '对照|对比|相比|呼应|类似|印证|不同于|[和与跟同] ?你?在?第[^,;。]{1,8}页|页的?那[句条段]'

# Before a page in its clause: the model does not say that anything is there.
denial:
  - "(?:not|[a-z]+n't|cannot|no|never|nothing|without|rather than|instead of)(?: [a-z]+){0,4} ?$"
  - "(?:not|[a-z]+n't|cannot|unable to)(?: [a-z]+){0,2} (?:confirm|verify|say|tell|claim|mean|assume|cite|know|imply|treat|read|guess|vouch)|whether|if|mistake[a-z]*|wrongly"
  - 'e\.g\.?|for example|such as|would (?:be|look)'
  - '不是|并非|而非|不在|不等于|不代表|不意味|不表示|不表明|不说明|不见得|不算|不指|不对应|不能|不要|不应|不宜|别把|别写|别当|无法|没法|未能|不确定|是否|是不是|如果|假如|误[写标作当认以]|例如|比如|形如|编造|瞎|没有[^,;。]{0,4}$'

# In the sentence of a passage: it is said to have no page.
pageless:
  - 'no page|without (?:a )?page|unpaginated|page (?:unknown|unavailable|n/a)'
  - '[无没不未][^,;。]{0,4}页码|页码[:]?(?:未|无|不|缺)'

# The page is one of a list of results.
listing:
  - '(?:search|of|of the) (?:results?|hits|matches)|results? page|next page|more items|pagination|per page|offset|page \d+ ?(?:of|/) ?\d+|showing'
  - '搜索结果|检索结果|结果的?第|页的?结果(?:$|[^部一节章与和])|列表|下一页|上一页|翻页|分页|每页'

# In a sentence that speaks of no passage: it shows what a citation looks like.
sample:
  - '(?:e\.g\.?|example|for instance|like|such as|format|template)[ ,:]*[(\[][a-z]{3,}'
  - '(?:[例比形]如|示例|范例|样例|格式[为是如]?)[ ,:]*[(\[][^第见页p0-9)]'

# In the user's message: the answer will have pages of its own.
slides:
  - 'slides?|deck|pptx?|powerpoint|keynote|beamer|handout|(?:one|two|three|four|five|\d)[ -]page(?:r| (?:report|summary|memo|essay|brief|review))'
  - '幻灯片?|演示文稿|课件|讲义|[0-9一两三四五] ?页纸?的?[^,;。]{0,4}(?:报告|总结|小结|作业|综述|提纲|简报)'

# The page is where something begins or ends, such as a day's reading, or where nothing is.
extent:
  - '(?:(?:mon|tues|wednes|thurs|fri|satur|sun|to)day|tomorrow|(?:day|week) \d+)[ :|,-]+(?:read )?(?:pages |pp\.? ?)?\d+ ?(?:-+|—|to) ?\d+'
  - '(?:(?:周|星期)[一二三四五六日天末]|第 ?[0-9一二三四五六七八九十]+ ?[天周]|[今明后]天)[ :|]*[先再]?[读看]?完? ?第? ?\d+ ?[-—~至到] ?\d+'
  - 'indexed|index (?:covers|stops|ends)|coverage|(?:article|paper|pdf|book|chapter|it) (?:starts|begins|ends|runs|spans)|published|no {mark}'
  - '索引[^,;。]{0,4}(?:到|至|覆盖|只|前)|[未没已][^,;。]{0,3}(?:索引|收录)|覆盖[了到]?\s*第|起止|起始页|结束页|刊于|载于|发表[在于]|没有?(?:任何)?(?:{mark}|标注|划线)'

# The sentence points at words that stand outside it.
pointer:
  - "source|citation|cite|(?:that|this|the|same) (?:quote|sentence|line|passage|excerpt|statement|claim|one)|it's (?:on|from|at)|it (?:is|appears|comes)|find it|above|below"
  - '出处|来源|引自|出自|见于|位于|引用|(?:这|该|此|上|那)一?[句段]|上述|以上|如下|写道|原文|原话|指出$'

every:
  - 'both|all|each'
  - '都|均|皆'

# Words that any citation has, and numbers that are not a passage's own.
filler:
  - '(?:{mark}|片段)[ :]+[0-9] ?\('
  - '(?:1[89]|20)\d\d|(?:fig(?:ure)?|table|section|chapter|chunk|item|passage|row|no)\.? ?[0-9/.]+|\d+ (?:{mark}|passages)'
  - 'pages?|source|quote|highlighted|full[ -]?text|pdf|see|cited?'
  - '^ ?\d+ ?[|.、)]|第 ?[0-9一二三四五六七八九十]+ ?[条章节段处个点]|[图表] ?\d+|(?:共|这|那|有) ?[0-9一二三四五六七八九十]+ ?[条处篇段]'
  - '^(?:[a-z]+|[^ -~]{1,4}) ?[0-9] ?[·:—-]'
  - '页码|出处|来源|位置|原文|{mark}|全文|片段|作者|论文|位于|出自|写道|指出|提到'
  # A count, as in `批注（3）：第 4、7、9 页` or a cell of its own.
  - '\([0-9]\)|× ?[0-9]|[: ][0-9] ?[条处个]|(?:^|\|) ?[0-9] ?(?:\||$)'
